"""Names, shortened to fit beside a piece or in a narrow pane."""

_LONGEST_LABEL = 16
_SHORTER = (
    ("(fixed)", "fixed"),
    ("Starboard", "Stbd"),
    ("Broadside", "B'side"),
    ("Torpedo", "Torp."),
    ("Point Defence", "PD"),
)


def label_of(name: str) -> str:
    """Whole words, without the side's letter, which its colour tells."""
    words = name.removesuffix(" (A)").removesuffix(" (B)").split()
    while len(words) > 1 and len(" ".join(words)) > _LONGEST_LABEL:
        words.pop()
    return " ".join(words)[:_LONGEST_LABEL]


def tag_of(name: str) -> str:
    """`Pilgrim 3 (A)` is `Pi3`, and `Zenith` is `Zen`."""
    numbers = [word for word in name.split()[1:] if word.isdecimal()]
    return name[:2] + numbers[-1] if numbers else name[:3]


def weapon_within(name: str, width: int) -> str:
    for long, short in _SHORTER:
        name = name.replace(long, short) if len(name) > width else name
    return name
