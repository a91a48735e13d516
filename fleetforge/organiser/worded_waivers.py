"""The waivers of release 1.0.0, which stored a finding's words and not its facts.

The table is that release's wording, and so never changes, however the rules come to be worded.
"""

import re
from functools import cache

from fleetforge.core.findings import Finding

# `{name}` stands for a fact, and `*` for words that follow from the facts or do not matter.
_WORDINGS = {
    "admiral.duplicate": ["{count} models carry the Star Admiral ({vessels}); a fleet has one."],
    "admiral.vessel": ["the Star Admiral needs a Large or Massive Capital model; {card} is a *"],
    "escort.class": ["{card} is a *; only Escorts can be attached."],
    "escort.parent": ["escorts need exactly one *; this squadron has {count}."],
    "escort.unattached": ["{cards} escorts must be attached to one Large or Massive model."],
    "event.admiral": ["*"],
    "event.banned": ["{card} is banned at *"],
    "event.faction": ["The fleet is {faction}; *", "{card} is {faction}; *"],
    "event.printed": ["* requires printed figures. Still to confirm: {unconfirmed}."],
    "friendly.size-cap": ["{label} cost {count}; * allows {limit}. Cut {over}."],
    "minimum.large": ["*"],
    "minimum.medium": ["*"],
    "minimum.small": ["*"],
    "option.limit": [
        "{card} takes {option} {count} times; the limit is {limit}. Drop {over}.",
        "{card} takes {count} from {group}; the limit is {limit}. Drop {over}.",
    ],
    "points.limit": ["The fleet costs {count}; the MFV is {limit}. Cut {over}."],
    "squadron.mixed": ["{cards} cannot share a squadron; *"],
    "squadron.size": [
        "has {count} {of}*; {card} squadrons need at least {limit}. Add {short}.",
        "has {count} {of}*; {card} squadrons hold at most {limit}. Remove {over}.",
    ],
    "squadron.uncommon": ["has {count} Uncommon Class models ({cards}); the limit is 1. *"],
    "starter.contents": ["the fleet has {count} x {card}; the * box has {limit}. Remove {over}."],
    "tournament.allies": ["{label} cost {count}; * allows {limit}. Cut {over}."],
    "tournament.designation-cap": ["{label} cost {count}; * allows {limit}. Cut {over}."],
    "tournament.faction": ["{card} is {faction}, which is not an ally of *"],
    "wings.capacity": ["{card} carries {count} Wing*; it has room for {limit}. Drop {over}."],
    "wings.flight-size": ["{card} has a Flight of {count} {wing}s; the limit is {limit}. *"],
    "wings.flights": ["{card} has {count} Flights; the limit is {limit}."],
    "wings.split-berth": [
        "Split Berth allows one type of Wing, not {types}.",
        "Split Berth launches its {count} Wings as one Flight; the limit is {limit}. *",
    ],
}


def describes(stored: str, finding: Finding) -> bool:
    """Whether release 1.0.0 would have worded this finding as `stored`."""
    place = rf"Squadron {finding.squadron} \(.*\): " if finding.squadron else ""
    facts = {
        name: re.escape(str(value)) if value else "(0|none)"
        for name, value in finding.facts.items()
    }
    for wording in _WORDINGS.get(finding.rule, ()):
        names, pattern = _pattern(wording)
        if names <= facts.keys() and re.fullmatch(place + pattern.format(**facts), stored, re.S):
            return True
    return False


@cache
def _pattern(wording: str) -> tuple[set[str], str]:
    """The facts that a wording names, and the wording as a regex with a slot for each."""
    pattern = re.sub(r"[.()]", r"\\\g<0>", wording).replace("*", ".*")
    return set(re.findall(r"{(\w+)}", wording)), pattern
