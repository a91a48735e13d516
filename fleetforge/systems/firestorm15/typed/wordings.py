"""Applying `wordings.toml`: words that have a meaning only in one place, or more than one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fleetforge.systems.firestorm15.typed.statements import Statement, UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token, tokenise
from fleetforge.systems.firestorm15.typed.vocabulary import Vocabulary
from fleetforge.systems.firestorm15.typed.words import table

Wording = dict[str, str]

WORDINGS: dict[str, list[Wording]] = table("wordings.toml")
_WORDS = {
    name: [{*e.get("words", "").split(", ")} - {""} for e in rows]
    for name, rows in WORDINGS.items()
}


def put_plainly(said: Statement, words: Vocabulary) -> None:
    """Puts plain words in place of each idiom."""
    tokens = list(said.tokens)
    for idiom, (start, end) in _found("idioms", tokens):
        first, last = tokens[start], tokens[end - 1]
        plain = tokenise(idiom.get("means", ""), words)
        tokens[start:end] = [
            replace(e, start=first.start, end=last.end, text=first.text) for e in plain
        ]
        said.labels.append(said.written([first, last]))
        said.take(tokens)


def check_wording(tokens: list[Token]) -> None:
    for wording, _ in _found("unclear", tokens):
        raise UnclearError(wording["reason"])


def _found(name: str, tokens: list[Token]) -> Iterator[tuple[Wording, tuple[int, int]]]:
    """Each wording with the span of its group. A wording's last comes first, so spans stay true."""
    written = {each.text.lower() for each in tokens}
    for wording, own in zip(WORDINGS[name], _WORDS[name], strict=True):
        if not (own and own.isdisjoint(written)):
            shape = "".join(["@" if each.text.lower() in own else each.kind for each in tokens])
            for found in reversed([*re.finditer(wording["pattern"], shape)]):
                yield wording, found.span(found.lastindex or 0)
