"""A finished game as `play --format json` gives it."""

from collections.abc import Sequence
from typing import Any

from fleetforge.core.verdict import verdict_data
from fleetforge.core.verdict_records import Verdict
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.engine.initial_state import ignored_rules
from fleetforge.systems.firestorm15.play.loading import Entrant
from fleetforge.systems.firestorm15.play.saves import Entered


def game_summary(game: Game, lists: Sequence[Entered]) -> dict[str, Any]:
    result, state = game.result, game.state
    assert result is not None
    ignored = ignored_rules(state)
    return {
        "winner": result.winner,
        "turns": state.turn,
        "victory_points": list(result.victory_points),
        "margin": result.margin.value,
        "seed": game.seed,
        "sides": [
            {
                "name": each.name,
                **each.verdict.model_dump(mode="json", exclude_unset=True),
                "order": state.sides[side].order,
                "ignored": [
                    {"card": name, "rules": list(rules)}
                    for owner, name, rules in ignored
                    if owner == side
                ],
            }
            for side, each in enumerate(lists)
        ],
    }


def entry_lines(entrant: Entrant) -> list[str]:
    """What a player should know about a list before it plays."""
    report = entrant.report
    lines = [
        f"{entrant.force.name}: {report.points} points, {report.status} ({report.terms}).",
        f"  {report.provenance.summary}",
    ]
    lines += [f"  Allowed: {each.message} [{each.rule}]" for each in report.errors]
    if not report.priced.is_fully_known:
        lines.append("  Models whose cards are unknown are left out.")
    return lines


def entered(entrant: Entrant) -> Entered:
    verdict = Verdict.model_validate(verdict_data(entrant.report))
    return Entered(name=entrant.force.name, verdict=verdict, remarks=tuple(entry_lines(entrant)))
