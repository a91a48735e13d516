from types import SimpleNamespace

import pytest
from rich.segment import Segment

from fleetforge.tui.common.glyphs import GlyphFilter, terminal_has_unicode
from fleetforge.tui.common.rows import key_hint, key_line


def test_what_cannot_be_shown_leaves_a_line_as_wide_as_it_was():
    name = Segment("caf\udce9\x1b[2J.toml")
    (shown,) = GlyphFilter(unicode=True).apply([name], None)
    assert (shown.text, shown.cell_length) == ("caf?[2J.toml", name.cell_length)


def test_a_key_hint_is_shown_whole_or_not_at_all():
    hints = [key_hint(key, "terms", "") for key in "abcdefgh"]
    lines = [key_line(hints, width).plain for width in range(20, 100)]
    assert [each for each in lines if "…" in each] == []


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, False),  # As Python leaves it.
        ({"LANG": "en_GB.UTF-8", "LC_ALL": "POSIX"}, False),
        ({"LANG": "C", "LC_CTYPE": "en_GB.UTF-8"}, True),
        ({"LANG": "C", "LC_ALL": "C.UTF-8"}, True),
        ({"LANG": "C", "PYTHONUTF8": "1"}, True),
        ({"LC_CTYPE": "C.UTF-8"}, True),  # Containers state no locale, and have Unicode.
    ],
)
def test_a_terminal_that_states_the_c_locale_gets_ascii(monkeypatch, settings, expected):
    for name in ("LANG", "LC_ALL", "LC_CTYPE", "PYTHONUTF8", "FLEETFORGE_ASCII"):
        monkeypatch.setenv(name, settings.get(name, ""))
    terminal = SimpleNamespace(encoding="utf-8", isatty=lambda: True)
    python = SimpleNamespace(__stdout__=terminal, flags=SimpleNamespace(utf8_mode=1))
    monkeypatch.setattr("fleetforge.tui.common.glyphs.sys", python)
    assert terminal_has_unicode() is expected
