"""What a list says of itself: its name, player, faction, catalogue, game, MFV and total."""

import re
from dataclasses import dataclass, field
from typing import Literal

from fleetforge.core.catalogue import CatalogueRef
from fleetforge.core.stored_list import MAX_MFV, STARTER
from fleetforge.files.text import printable
from fleetforge.systems.firestorm15.fleet.model import GameType
from fleetforge.systems.firestorm15.typed.lines import Line

Mfv = int | Literal["starter"]

_FIELDS = {
    "player": r"player(?:'?s)?(?: name)?|your name|submitted by|author",
    "name": r"(?:fleet|list|army|roster) name|fleet|title",
    "either": r"name",
    "sender": r"from",
    "faction": r"(?:core |main )?(?:faction|race|nation)|core fleet|army",
    "catalogue": r"catalog(?:ue)?",
    "terms": r"game(?: type| size)?|format|mfv|max(?:imum)? fleet value|(?:points? )?limit|terms",
    "other": r"to|cc|bcc|sent|date|datum|gesendet|reply-to|e-?mail|phone|tel|mobile|club|team|"
    r"event|venue|type|designation|commander|seal|activations|posts|posted|joined|location|"
    r"(?:fleet )?tactics(?: bonus)?|command distance",
    "aside": r"subject|categories|rules|profiles|attachments?",  # These may well name ships.
}
_FIELD = re.compile(
    r"(?:{})\s*(?:[:=\t|]|- )[\s|]*(?P<value>.*)".format(
        "|".join(f"(?P<{name}>{labels})" for name, labels in _FIELDS.items())
    ),
    re.I,
)
_STAT_LINE = re.compile(r'(?:(?:dr|cr|mv|hp|cp|ap|pd|mn|sh|wc|tl)[ :=]{0,2}\d+"?[ ,;|]*){3,}', re.I)
_FIGURE = r"(?<![\w./])(?<!\d,)(\d{1,3}(?:[,.']\d{3})+|\d{1,7})(?![\d/]|[.,:]\d)"
_POINTS = r"(?:pts?|points?|p)\b"
_OUT_OF = re.compile(
    rf"(?<![\w/])(\d[\d,]{{0,6}})\s*(?:{_POINTS})?\s*"
    r"(?:/|(?:out )?of(?: an? | )(?:possible )?)\s*(\d{1,3}(?:,\d{3})+|\d{1,7})(?![\d/])",
    re.I,
)
_LIMIT = re.compile(
    rf"\b(?:mfv|max(?:imum)?(?: fleet value)?|limit|game size)\b(?:\W|of|is){{0,6}}{_FIGURE}"
    rf"|{_FIGURE}\W{{0,2}}(?:{_POINTS})?\W{{0,2}}(?:mfv|max|limit|game)\b",
    re.I,
)
_IN_POINTS = re.compile(rf"{_FIGURE}[ -]?{_POINTS}|\b{_POINTS}\W{{0,3}}{_FIGURE}", re.I)
_GAME = re.compile(
    r"\b(?:(tournament|tourney)|(friendly)|(open)(?= game| play| list| fleet))", re.I
)
_OPEN_ALONE = re.compile(
    r"(?:^|[,:|(\[-]\s*|\d\s+|pts\s+|points?\s+)open\s*(?:$|[,:|(\[)\]-]|\d|mfv)", re.I
)
_LEAST_FLEET = 100


@dataclass(slots=True)
class Header:
    name: str | None = None
    player: str | None = None
    either: str | None = None  # Under "Name:", which is the player's unless that is given too.
    sender: str | None = None
    faction: str | None = None
    has_no_faction: bool = False
    catalogue: CatalogueRef | None = None
    total: int | None = None
    # What a line states outright outranks what a title or a sentence suggests.
    games: list[GameType] = field(default_factory=list)
    hinted_games: list[GameType] = field(default_factory=list)
    mfvs: list[Mfv] = field(default_factory=list)
    hinted_mfvs: list[Mfv] = field(default_factory=list)
    hinted_factions: list[str] = field(default_factory=list)

    @property
    def game(self) -> GameType | None:
        found = set(self.games or self.hinted_games)
        return found.pop() if len(found) == 1 else None

    @property
    def mfv(self) -> Mfv | None:
        found = set(self.mfvs or self.hinted_mfvs)
        return found.pop() if len(found) == 1 else None

    @property
    def author(self) -> str | None:
        return self.player if self.player is not None else self.either or self.sender

    def note_terms(self, text: str, is_outright: bool) -> None:
        games = self.games if is_outright else self.hinted_games
        games += [list(GameType)[3 - (each.lastindex or 1)] for each in _GAME.finditer(text)]
        games += [GameType.OPEN] if _OPEN_ALONE.search(text) else []
        if re.search(r"\bstarter\b", text, re.I):
            (self.mfvs if is_outright or "mfv" in text.lower() else self.hinted_mfvs).append(
                STARTER
            )
        if (share := out_of(text)) and share[1] <= MAX_MFV:
            self.total = share[0]
            self.mfvs.append(share[1])
        elif (found := _LIMIT.search(text)) and 1 <= (limit := _number(found)) <= MAX_MFV:
            self.mfvs.append(limit)

    def note_figure(self, figure: int, is_outright: bool) -> None:
        """A title's figure is the size of the game if it is a round one, and else the total."""
        if 1 <= figure <= MAX_MFV and (is_outright or figure % 50 == 0):
            self.hinted_mfvs.append(figure)
        elif self.total is None:
            self.total = figure

    def note_field(self, label: str, value: str) -> None:
        value = printable(value).strip(" _.|")[:200]
        if label == "terms":
            known = len(self.mfvs)
            self.note_terms(value, is_outright=True)
            figures = [each for each in figures_in(value) if 1 <= each <= MAX_MFV]
            self.mfvs += figures[:1] if len(self.mfvs) == known else []
        elif label == "catalogue" and value:
            self.catalogue = catalogue_named(value)
        elif label == "sender":
            self.sender = self.sender or re.sub(r"\s*[<\[].*", "", value).strip('"') or None
        elif label in ("name", "player", "either") and value and getattr(self, label) is None:
            setattr(self, label, value.strip('"') or value)


def field_of(line: Line) -> tuple[str, str] | None:
    """`Player: Sam` as its kind and its value."""
    if _STAT_LINE.fullmatch(line.text):
        return "other", ""
    found = _FIELD.fullmatch(line.text.strip("| "))
    if found is None:
        return None
    return next(name for name in _FIELDS if found[name]), found["value"]


def catalogue_named(label: str) -> CatalogueRef:
    found = re.fullmatch(r"(.*\S)(?:@| +v?(?=\d))(\S+)", label)
    return CatalogueRef(name=found[1], version=found[2]) if found else CatalogueRef(name=label)


def out_of(text: str) -> tuple[int, int] | None:
    """`795/800`: a total and a limit, as against a date or a page's number."""
    for found in _OUT_OF.finditer(text):
        total, limit = (int(re.sub(r"\D", "", each)) for each in found.groups())
        if limit >= _LEAST_FLEET and total >= limit // 5:
            return total, limit
    return None


def figures_in(text: str) -> list[int]:
    return [_number(each) for each in re.finditer(_FIGURE, text)]


def points_in(text: str) -> list[int]:
    return [_number(each) for each in _IN_POINTS.finditer(text)]


def _number(found: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", next(filter(None, found.groups())))[:9])
