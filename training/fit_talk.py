"""Fits the weights by which talk beside a list is judged.

Each line of `harmless.txt` and `harmful.txt` is something that a player might write beside LIST.
They are model-written and model-labelled. To mend a misjudged sentence, add it and some like it.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from fleetforge.core.context import Context
from fleetforge.reading.lines import document_of
from fleetforge.reading.read_page import ReadPage
from fleetforge.reading.typed import newest_list
from fleetforge.reading.weights import WEIGHTS, weight

LIST = """Terran Alliance
Razorthorn, Extra Shield, Admiral
Zenith, 4 bombers
3 Sentinels
2 Artemis
5 Pilgrims"""

_PASSES, _STEP, _SHRINKING = 30, 0.4, 0.3
_LEAST_WEIGHT = 0.03

Example = tuple[list[str], bool]  # Its features, and whether it changes the list.


def examples() -> Iterator[Example]:
    document = document_of(LIST, "the example")
    reading = newest_list(document, Context.of("house"))
    outliner = ReadPage(document, reading).talk.outliner
    for name in ("harmless", "harmful"):
        for line in Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines():
            found = [each.features for each in outliner.sentences(line)]
            for each in found if name == "harmless" else [set[str]().union(*found)]:
                yield sorted(each), name == "harmful"


def fitted(taught: Sequence[Example]) -> dict[str, float]:
    """Descends with a step for each feature (AdaGrad), and draws each weight towards 0."""
    seen = Counter(feature for found, _ in taught for feature in found)
    weights = {feature: 0.0 for feature, times in seen.items() if times > 1}
    squares, rng = dict.fromkeys(weights, 1.0), random.Random(0)
    known = [([each for each in found if each in weights], label) for found, label in taught]
    for _ in range(_PASSES):
        rng.shuffle(known)
        for found, is_harmful in known:
            error = 1 / (1 + math.exp(-weight(found, weights))) - is_harmful
            for each in found:
                slope = error + _SHRINKING * weights[each] / seen[each]
                squares[each] += slope**2
                weights[each] -= _STEP * slope / math.sqrt(squares[each])
    # Every single word stays, since the reader also takes them for a dictionary.
    kept = (key for key, each in weights.items() if " " not in key or abs(each) >= _LEAST_WEIGHT)
    return {key: round(weights[key], 2) for key in sorted(kept)}


def main() -> None:
    weights = fitted(list(examples()))
    rows = "".join(f"{feature}\t{value}\n" for feature, value in weights.items())
    WEIGHTS.write_text(rows, encoding="utf-8")
    print(f"Wrote {len(weights):,} weights.")


if __name__ == "__main__":
    main()
