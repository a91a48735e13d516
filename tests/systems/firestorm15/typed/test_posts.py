"""The lists of posts.txt, each with the verdict that it should get."""

import re
from pathlib import Path

import pytest

from fleetforge.core.doubts import DoubtfulLinesError
from support.typed import read

TEXT = Path(__file__).with_name("posts.txt").read_text(encoding="utf-8").replace("→", "\t")
POSTS = [
    pytest.param(*head.split()[1:], text, id=head.split()[0])
    for head, text in (each.split("\n", 1) for each in re.split("(?m)^@@ ", TEXT)[1:])
]


def verdict_of(text, catalogue):
    try:
        report = read(text, catalogue).report
    except DoubtfulLinesError:
        return "unreadable"
    return ":".join([str(report.points), *sorted({each.rule for each in report.errors})])


@pytest.mark.parametrize(("catalogue", "verdict", "text"), POSTS)
def test_a_post_gets_its_verdict(request, catalogue, verdict, text):
    assert verdict_of(text, request.getfixturevalue(catalogue)) == verdict
