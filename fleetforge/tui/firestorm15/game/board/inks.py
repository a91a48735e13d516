"""The board's colours. An ink also has a letter, for terminals that have no braille."""

from typing import NamedTuple

Colour = tuple[int, int, int]


class Ink(NamedTuple):
    colour: Colour
    letter: str
    layer: int  # A cell has one colour, so it shows only the dots of its highest layer.


VOID, SPACE = (15, 20, 29), (7, 10, 19)
SIDE_COLOURS = ((104, 200, 255), (255, 158, 84))
WHITE, GOLD, RED, GREEN = (240, 244, 250), (250, 214, 100), (255, 105, 100), (127, 222, 140)

GRID = Ink((44, 56, 80), " ", 0)
EDGE = Ink((58, 74, 99), ".", 1)
BANDS = Ink((52, 72, 98), ".", 2)
NEBULA = Ink((146, 104, 190), "~", 3)
DISTORTION = Ink((80, 176, 160), "%", 3)
ASTEROIDS = Ink((158, 138, 112), ":", 4)
PLANETOID = Ink((112, 140, 128), "#", 5)
WELL = Ink((128, 112, 200), ",", 3)
ZONE = Ink((74, 140, 96), ".", 6)
REACH = Ink((96, 124, 160), ".", 6)
PATH = Ink(GREEN, "+", 9)
FOLLOWING = Ink((78, 146, 96), ".", 8)
DANGER = Ink(RED, "!", 9)
RISKY = Ink(GOLD, "+", 9)
BEAM = Ink(GOLD, "*", 9)
OLD_BEAM = Ink((140, 120, 66), ".", 7)
BLAST = Ink(RED, "*", 10)
HULL_LAYER = 12


def mixed(under: Colour, over: Colour, amount: float) -> Colour:
    (r, g, b), (red, green, blue) = under, over
    return (
        round(r + (red - r) * amount),
        round(g + (green - g) * amount),
        round(b + (blue - b) * amount),
    )


def wake(side: int) -> Ink:
    return Ink(mixed(SPACE, SIDE_COLOURS[side], 0.5), ".", 7)


def hex_of(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
