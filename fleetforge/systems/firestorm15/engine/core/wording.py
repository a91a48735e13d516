"""The core's events, in words."""

from collections.abc import Callable
from typing import TypeAlias

from fleetforge.files.words import counted, listed
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.criticals import CRITICALS
from fleetforge.systems.firestorm15.engine.core.decisions import Namer
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.core.repairs import COMPULSORY

Wording: TypeAlias = Callable[[Event, Namer], str]

ROLLS = {
    "attack": "Attack",
    "shields": "Shields",
    "defensive-fire": "Defensive Fire",
    "flak": "Point Defence",
    "mine": "Mine",
    "magazine": "Magazine blast",
    "cargo": "Cargo blast",
    "collision": "Collision",
    "anti-boarding": "Anti-boarding fire",
    "boarders": "Boarders",
    "defenders": "Defenders",
}
CANCELLING = ("shields", "defensive-fire")
# Several pieces may be struck at once, so these rolls say whose they are.
_WHOM = {"shields": " of {}", "mine": " on {}", "magazine": " on {}", "cargo": " on {}"}
_WEAPONS = {"run": "torpedoes", "barrage": "a Point Defence Barrage", "pd": "Point Defence"}
_LOSSES = {
    "destroyed": "is destroyed",
    "boarded": "falls to the boarders and is destroyed",
    "left-the-board": "leaves the board and is lost",
    "shunted-out": "shunts out of the battle",
    "committed": "is spent",
}
_ASSAULTS = {
    "captured": "succeeds",
    "sabotage": "fails, but may sabotage it",
    "repelled": "fails",
}
REMINDERS: dict[str, str] = {
    **{each.effect: each.reminder for each in CRITICALS.values() if each.effect},
    **dict.fromkeys(COMPULSORY, "Each failed repair costs 1 CP or AP"),
}
"""What each marker does while it stays."""


def _names(event: Event, name: Namer) -> str:
    return listed(map(name, dict.fromkeys(event["by"])))


def _roll(event: Event, name: Namer) -> str:
    faces = " ".join(map(str, sorted(event["faces"])))
    if event["extra"]:
        faces += " + " + " ".join(map(str, event["extra"]))
    if event["discarded"]:
        faces += f", after {counted(len(event['discarded']), 're-roll')}"
    cancels = event["purpose"] in CANCELLING
    score = f"{event['hits']} cancelled" if cancels else counted(event["hits"], "hit")
    pool = Pool(event["dice"], event["need"]).label
    shown = f" ({faces})" if faces else ""
    whom = _WHOM.get(event["purpose"], "").format(name(event["piece"]))
    return f"{ROLLS[event['purpose']]}{whom}, {pool}{shown}: {score}."


def _attack(event: Event, name: Namer) -> str:
    verb = "fires" if len(set(event["by"])) == 1 else "fire"
    weapons = _WEAPONS.get(event["weapon"]) or listed(dict.fromkeys(event["guns"]))
    return f"{_names(event, name)} {verb} {weapons} at {name(event['piece'])}."


def _damage(event: Event, name: Namer) -> str:
    if not event["hits"]:
        return f"{name(event['piece'])} is unharmed."
    harm = "a Hull Point" if event["hits"] >= event["dr"] else "no damage"
    if event["criticals"]:
        harm = counted(event["criticals"], "critical")
    hits = counted(event["hits"], "hit")
    return (
        f"{name(event['piece'])} takes {hits} against DR {event['dr']}, CR {event['cr']}: {harm}."
    )


def _crew(event: Event, name: Namer) -> str:
    lost = [f"{event[key]} {key.upper()}" for key in ("cp", "ap") if event[key]]
    return f"{name(event['piece'])} loses {listed(lost)}."


def _critical(event: Event, name: Namer) -> str:
    only = "" if event["damaging"] else " (effect only)"
    result = CRITICALS[event["total"]].name
    return f"Critical {event['total']} on {name(event['piece'])}: {result}{only}."


def _effect(event: Event, name: Namer) -> str:
    effect = event["effect"]
    return f"{name(event['piece'])} is marked with {titled(effect)}. {REMINDERS[effect]}."


def _reroll(event: Event, name: Namer) -> str:
    who = "The Admiral" if event["admiral"] else "As it is Vulnerable, the enemy"
    return f"{who} re-rolls {name(event['piece'])}'s {event['result']}."


def _shrugged(event: Event, name: Namer) -> str:
    effect = titled(event["effect"]) if event["effect"] else "the effect"
    return f"{MARS[event['mar']].name}: {name(event['piece'])} ignores {effect}."


def _repair(event: Event, name: Namer) -> str:
    verb = "repairs" if event["mended"] else "fails to repair"
    return f"{name(event['piece'])} {verb} {titled(event['effect'])} ({event['face']})."


def _restored(event: Event, name: Namer) -> str:
    what, points = event["what"], event["points"]
    if what not in ("hp", "cp", "ap", "wings"):
        return f"{name(event['piece'])} is rid of {titled(what)}."
    amount = counted(points, "Wing") if what == "wings" else f"{points} {what.upper()}"
    return f"{name(event['piece'])} regains {amount}."


def _disruptor(event: Event, name: Namer) -> str:
    result = "a hit" if event["face"] >= event["need"] else "a miss"
    attack = f"Disruptor from {_names(event, name)} at {name(event['piece'])}"
    return f"{attack}, needing {event['need']} ({event['face']}): {result}."


def _assault(event: Event, name: Namer) -> str:
    verb = "boards" if len(event["by"]) == 1 else "board"
    return f"{_names(event, name)} {verb} {name(event['piece'])} with {event['strength']} AP."


def _boarded(event: Event, name: Namer) -> str:
    left = f"{event['attackers']} left against {event['defenders']}"
    return f"The assault on {name(event['piece'])} {_ASSAULTS[event['outcome']]}: {left}."


def _test(event: Event, name: Namer) -> str:
    verb = "fails" if event["failed"] else "passes"
    return f"{name(event['piece'])} {verb} a {titled(event['test'])} Test ({event['face']})."


def _plain(sentence: str) -> Wording:
    return lambda event, name: f"{name(event['piece'])} {sentence.format_map(event)}."


WORDING: dict[str, Wording] = {
    "assault": _assault,
    "attack": _attack,
    "boarded": _boarded,
    "command": lambda e, name: f"{name(e['piece'])}, {titled(e['rule'])}: {e['choice']}.",
    "crew": _crew,
    "critical": _critical,
    "damage": _damage,
    "disruptor": _disruptor,
    "driven-off": _plain("is Driven Off"),
    "effect": _effect,
    "hull": _plain("loses {lost} HP, leaving {left}"),
    "lost": lambda e, name: f"{name(e['piece'])} {_LOSSES[e['how']]}.",
    "merged": lambda e, name: f"{name(e['piece'])} joins {name(e['into'])}: {e['wings']} Wings.",
    "repair": _repair,
    "reroll": _reroll,
    "restored": _restored,
    "roll": _roll,
    "rupture": _plain('is thrown {inches}" to {direction}'),
    "shrugged": _shrugged,
    "test": _test,
    "wings": lambda e, name: f"{name(e['piece'])} loses {counted(e['lost'], 'Wing')}.",
}


def word(event: Event, name: Namer) -> str:
    return WORDING[event["kind"]](event, name)
