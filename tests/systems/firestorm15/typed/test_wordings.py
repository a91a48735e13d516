"""Each entry of wordings.toml does what its example says."""

import pytest

from fleetforge.systems.firestorm15.typed.wordings import WORDINGS
from support.typed import brief, doubts_in, read


@pytest.mark.parametrize("idiom", WORDINGS["idioms"], ids=lambda each: each["example"])
def test_an_idiom_reads_as_its_plain_words(cards, idiom):
    example, plainly = (read(idiom[key], cards).report.fleet for key in ("example", "plainly"))
    assert brief(example) == brief(plainly)


@pytest.mark.parametrize("wording", WORDINGS["unclear"], ids=lambda each: each["example"])
def test_an_unclear_wording_is_asked_about(cards, wording):
    [doubt] = doubts_in(f"Paragon\n{wording['example']}\n4 Gnats", cards)
    assert (doubt.number, doubt.reason) == (2, wording["reason"])
