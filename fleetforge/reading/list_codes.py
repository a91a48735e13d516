"""Reading a list from its code or link, wherever in a message that stands."""

import re
from collections.abc import Callable
from dataclasses import replace

from fleetforge.core.codes import code_data, codes_in, without_codes
from fleetforge.core.context import Context, head_of
from fleetforge.core.doubts import NoListError
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.system import Loaded, system_of
from fleetforge.errors import InputError

_LINK = re.compile(r"https?://", re.I)


def load_coded(
    text: str, place: str, context: Context, load_typed: Callable[[str, Context], Loaded]
) -> Loaded | None:
    """The list of the one code in a text; None if it has none. Words around it are harmless."""
    if not (codes := codes_in(text)):
        return None
    own_words = newest_words(text, place)
    if not (codes := codes_in(own_words)):
        try:
            return load_typed(without_codes(text), context)
        except NoListError:
            raise InputError(
                f"{place}: a list's code is only quoted, or is struck out. If that list still "
                "counts, save its code as a file of its own."
            ) from None
    if len(codes) > 1:
        raise InputError(
            f"{place}: it holds the codes of {len(codes)} different lists. "
            "Save each that counts as a file of its own."
        )
    data = code_data(codes[0], place)
    system = system_of(head_of(data, place).system or DEFAULT_SYSTEM)
    loaded = system.read_data(data, "code", place, context)
    _refuse_a_rival(without_codes(own_words), loaded, place, context, load_typed)
    return loaded


def newest_words(text: str, place: str) -> str:
    """The lines of the newest message, without those that are struck out."""
    from fleetforge.reading.lines import RawLine, document_of

    # A line that is only a link is not on a page, so each gets a word.
    lines = text.split("\n")
    page = document_of([RawLine(n, _LINK.sub("link", x)) for n, x in enumerate(lines)], place).page
    newest = min(((each.age, each.quoting) for each in page), default=(0, 0))
    gone = {x.number for x in page if (x.age, x.quoting) > newest or x.mark == "struck"}
    return "\n".join(each for number, each in enumerate(lines) if number not in gone)


def _refuse_a_rival(
    words: str,
    coded: Loaded,
    place: str,
    context: Context,
    load_typed: Callable[[str, Context], Loaded],
) -> None:
    """Refuses a message that also spells out another list. A greeting may well name one ship."""
    if words.strip().count("\n") < 1:
        return
    report = coded.report
    terms = replace(context, catalogue=report.catalogue, game=report.game, mfv=report.stamped.mfv)
    try:
        typed = load_typed(words, terms).report
    except InputError:
        return
    if len(typed.outline) > 1 and typed.seal != report.seal:
        raise InputError(
            f"{place}: it holds a list's code ({report.points} points) and a typed list that "
            f"differs ({typed.points} points). Keep only the one that counts."
        )
