"""Figures against their targets, in one wording for every benchmark."""

from collections.abc import Sequence


def reported(results: Sequence[tuple[str, float, float]]) -> int:
    """Prints each (name, figure, highest allowed), and gives the exit code: 1 on a miss."""
    for name, figure, target in results:
        print(f"{name}: {figure:.3g} (target {target:g}){'' if figure <= target else ' MISSED'}")
    return int(any(figure > target for _, figure, target in results))
