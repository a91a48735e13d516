"""What a page's style sheets say of an element."""

import re
from collections import defaultdict
from collections.abc import Mapping

Style = dict[str, str]

_MOST_RULES = 2_000
_SIMPLE = re.compile(r"(\w*)([.#][\w-]+)?")
_ZERO = re.compile(r"0(?:\.0*)?[a-z%]*")
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255, ?255, ?255\)")
_NO_GROUND = re.compile(rf"{_WHITE.pattern}|transparent|none|initial|inherit|")
_MARGIN = re.compile(r"(?:(?:margin|padding)-left:|margin:(?:0\w* ){3})(\d*\.?\d+)(\w*)")
_POINTS_IN = {"in": 72.0, "cm": 28.0, "mm": 2.8, "pt": 1.0, "px": 0.75, "em": 12.0}


class StyleSheet:
    def __init__(self, page: str) -> None:
        # By the last part of the selector. A rule is unsure if it depends on more than that.
        self._sure: dict[str, Style] = defaultdict(dict)
        self._unsure: dict[str, Style] = defaultdict(dict)
        text = " ".join(re.findall(r"(?is)<style[^<>]*>((?:[^<]|<!--)*)", page))
        text = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->", " ", text)
        heads: list[str] = []
        for words, brace in re.findall(r"([^{}]*)([{}]|\Z)", text)[: 2 * _MOST_RULES]:
            if brace == "{":
                heads.append(words.rpartition(";")[2])
            elif heads:
                style = _declared(words)
                for selector in heads.pop().split(",")[:50]:
                    self._add(selector.strip(), style, is_nested=bool(heads))

    def _add(self, selector: str, style: Style, is_nested: bool) -> None:
        if last := _SIMPLE.match(re.split(r"[\s>+~]", selector)[-1]):
            is_sure = last[0] == selector and not is_nested
            (self._sure if is_sure else self._unsure)[last[1].lower() + (last[2] or "")] |= style

    def styles(self, tag: str, values: Mapping[str, str]) -> tuple[Style, Style]:
        """An element's style, and what further rules may add to it."""
        names = [*(f".{each}" for each in values.get("class", "").split()), f"#{values.get('id')}"]
        keys = [tag, *(prefix + each for each in names for prefix in ("", tag))]
        sure, unsure = (
            {name: value for key in keys for name, value in rules.get(key, {}).items()}
            for rules in (self._sure, self._unsure)
        )
        own = {"color": values.get("color"), "background": values.get("bgcolor")}
        stated = {name: value.lower() for name, value in own.items() if value}
        return stated | sure | _declared(values.get("style", "")), unsure


def _declared(text: str) -> Style:
    pairs = (each.partition(":") for each in text.lower().replace("!important", "").split(";")[:99])
    return {name.strip(): " ".join(value.split()) for name, _, value in pairs if value}


def strikes(style: Style) -> bool:
    return any("line-through" in each for each in style.values())


def hides(style: Style) -> bool:
    is_cut = style.get("overflow") == "hidden"
    sizes = ("opacity", "height", "max-height") if is_cut else ("opacity",)
    hiding = {"display": "none", "visibility": "hidden", "mso-hide": "all"}
    return bool(hiding.items() & style.items()) or any(is_zero(style.get(e, "")) for e in sizes)


def is_zero(size: str) -> bool:
    return bool(_ZERO.fullmatch(size))


def ground_of(style: Style) -> str:
    """Empty if it is white, or that of the element around it."""
    ground = style.get("background-color") or style.get("background", "")
    return "" if _NO_GROUND.fullmatch(ground) else ground


def blends(colour: str, ground: str) -> bool:
    return colour == "transparent" or (colour == ground if ground else bool(_WHITE.match(colour)))


def margin_of(style: Style) -> int:
    """In spaces, four to the half inch. Outlook gives a list's levels in a style of its own."""
    if level := re.match(r"l\d+ level(\d)", style.get("mso-list", "")):
        return 4 * (int(level[1]) - 1)
    found = _MARGIN.search(";".join(f"{name}:{value}" for name, value in reversed(style.items())))
    return round(min(float(found[1]), 999) * _POINTS_IN.get(found[2], 0) / 9) if found else 0
