"""Reading texts of roster games, as a command does."""

from random import Random

import pytest

from fleetforge.core.doubts import DoubtfulLinesError
from fleetforge.errors import InputError
from fleetforge.exports.formats import export
from fleetforge.reading.loading import load_text

ODD_NAMES = [
    "Vader, no squads v2",
    "3 x Kestrel (135)",
    'The "Old" ~~Guard~~ *2* [b]x[/b] [*] <i>',
    "Ægir’s – wrath 😀 \\u0041 https://example.org/#a",
    "Total: 5",
    "Bob wrote:",
]


def read(text, context, meanings=None):
    return load_text(text.replace(" | ", "\n"), "list.txt", context, meanings)


def doubts(text, context):
    with pytest.raises(DoubtfulLinesError) as raised:
        read(text, context)
    return raised.value.doubts


def words(loaded):
    return [row.words for row in loaded.report.outline]


def assert_reads_back(report, context):
    """Returns the text export."""
    for form in ("markdown", "text"):
        text = export(report, form, True)
        loaded = load_text(text, "list.txt", context)
        again = loaded.report
        assert (again.seal, again.mfv, again.game) == (report.seal, report.mfv, report.game), text
        assert (again.fleet.name, again.fleet.player) == (report.fleet.name, report.fleet.player)
        assert _nicknames(again) == _nicknames(report)
        assert {each.rule for each in again.errors} == {each.rule for each in report.errors}
        assert loaded.typed.notes == []
    return text


def _nicknames(report):
    return sorted(each.pick.name for each in report.tree.nodes if each.pick.name)


def assert_survives_mutation(texts, context, rounds):
    """Each damaged text gives a verdict or a refusal, and so does each answer to a question."""
    random, outcomes = Random(7), set()
    pieces = [*'\n\t(){}[]",:x+-=•0', "99999", " 2x", "{/", "\n  ", "\n. . ", "1.5", " with "]
    for _ in range(rounds):
        text = random.choice(texts).replace(" | ", "\n")
        for _ in range(random.randint(1, 4)):
            at, lines = random.randrange(len(text)), text.split("\n")
            text = random.choice(
                (
                    text[:at] + random.choice(pieces) + text[at:],
                    text[:at] + text[at + random.randint(1, 6) :] + " ",
                    "\n".join([*lines, random.choice(lines)]),
                    "\n".join(random.sample(lines, len(lines))),
                )
            )
        meanings = {}
        for _ in range(2):
            try:
                outcomes.add(load_text(text, "list.txt", context, meanings).report.status)
                break
            except DoubtfulLinesError as error:
                outcomes.add("asked")
                offered = (each for each in error.doubts if each.candidates)
                meanings = {each.number: each.candidates[0].meaning for each in offered}
            except InputError as error:
                assert "list.txt" in str(error)
                break
    assert {"asked", "illegal"} <= outcomes
