"""Plays many audited games, and reports how often each rule fired and which never did.

    python -m benchmarks.long_run [--games 2000] [--first 0] [--cards DIR]

A MAR has fired once some game goes differently without it.
"""

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.random_games import Match, house_deck, play_audited, random_match
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.engine.core import wording as core_wording
from fleetforge.systems.firestorm15.engine.core.criticals import CRITICALS
from fleetforge.systems.firestorm15.engine.core.decisions import Decision
from fleetforge.systems.firestorm15.engine.core.length import Arrival
from fleetforge.systems.firestorm15.engine.core.pieces import Loss
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.core.victory import ORDERS, Margin
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.engine.wording import WORDING, word
from fleetforge.systems.firestorm15.play.bots.protocol import play_to_end

# The fact that tells one rule from another within a kind of event.
_DETAIL = {
    "arrival": "outcome",
    "attack": "weapon",
    "boarded": "outcome",
    "command": "rule",
    "crash": "terrain",
    "critical": "total",
    "declared": "what",
    "lost": "how",
    "move": "cause",
    "placed": "how",
    "reserve": "why",
    "result": "margin",
    "roll": "purpose",
    "test": "test",
}
_NOT_IN_PLAY = {"mar uncommon-class", "event start", "event ignored"}


def _decision_kinds(base: type[Decision]) -> Iterator[str]:
    for each in base.__subclasses__():
        if "kind" in vars(each) and each.__module__.startswith(
            "fleetforge.systems.firestorm15.engine"
        ):
            yield each.kind
        yield from _decision_kinds(each)


def expected_rules() -> set[str]:
    return {
        *(f"event {kind}" for kind in (*WORDING, *core_wording.WORDING)),
        *(f"decision {kind}" for kind in _decision_kinds(Decision)),
        *(f"mar {mar}" for mar in MARS),
        *(f"card {card.name}" for card in house_deck()),
        *(f"critical {total}" for total in CRITICALS),
        *(f"roll {purpose}" for purpose in core_wording.ROLLS),
        *(f"lost {how}" for how in Loss),
        *(f"arrival {outcome}" for outcome in Arrival),
        *(f"result {margin}" for margin in Margin),
        *(f"order {order} met" for order in ORDERS),
    } - _NOT_IN_PLAY


def rules_in(event: Event, game: Game) -> Iterator[str]:
    kind = event["kind"]
    yield f"event {kind}"
    if kind in _DETAIL:
        yield f"{kind} {event[_DETAIL[kind]]}"
    if kind == "card":
        yield f"card {game.state.name(event['card'])}"
    if kind == "result" and event["margin"] == Margin.CRUSHING:
        yield f"order {event['orders'][event['winner']]} met"


def _mars_that_mattered(match: Match, game: Game, fired: Counter[str]) -> Iterator[str]:
    present = {mar for ship in game.state.ships for mar in ship.profile.mars}
    present |= {mar for ship in game.state.ships for gun in ship.profile.guns for mar in gun.mars}
    for mar in sorted(present):
        if (rule := f"mar {mar}") not in fired and rule not in _NOT_IN_PLAY:
            twin = Game.start(match.without(mar).forces, match.settings, match.seed)
            play_to_end(twin, match.bots())
            if twin.events[-len(game.events) :] != game.events:
                yield rule


def count_rules(match: Match, fired: Counter[str]) -> None:
    game = play_audited(match, lambda decision: fired.update([f"decision {decision.kind}"]))
    for event in game.events:
        word(event, game.state)
        fired.update(rules_in(event, game))
    fired.update(_mars_that_mattered(match, game, fired))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--cards", type=Path, help="a catalogue other than the bundled one")
    args = parser.parse_args()
    catalogue = load_catalogue(args.cards) if args.cards else None
    fired: Counter[str] = Counter()
    failed = []
    for seed in range(args.first, args.first + args.games):
        try:
            count_rules(random_match(seed, catalogue), fired)
        except Exception:
            failed.append(seed)
            print(f"Seed {seed}: {traceback.format_exc(limit=-3)}", file=sys.stderr)
    for rule, count in sorted(fired.items()):
        print(f"{'fired' if rule.startswith('mar ') else count:>9}  {rule}")
    never = sorted(expected_rules() - fired.keys())
    print(f"{args.games} games; failed seeds: {failed or 'none'}")
    print(f"Never fired: {', '.join(never) or 'none'}")
    return int(bool(failed or never))


if __name__ == "__main__":
    sys.exit(main())
