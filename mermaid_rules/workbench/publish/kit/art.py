"""Line drawings, and the designs that any game's pieces may have. Lengths are in millimetres.

Everything is drawn in outline, to spare ink, and nothing is told by colour alone.
"""

from collections.abc import Sequence
from math import ceil
from typing import Final

from mermaid_rules.core.text import Text
from mermaid_rules.drawing.svg import INK as INK
from mermaid_rules.drawing.svg import box, group, tag
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import Design, Size

GREY: Final = "#59636e"
PALE: Final = "#b4bcc4"
SEA: Final = "#1d6fa5"
CARD: Final = Size(44, 68)
"""Fits the sleeves that are sold as "mini European"."""
STANDEE: Final = Size(18, 68)
ICON: Final = 24
"""An icon is a path in a square of this side."""
_FOOT: Final = 10
_DIE: Final = 16
_FLAP: Final = 4

_TENT: Final = Text(
    "Fold a strip that has three dashed lines into a tent, and glue one foot over the other.",
    "有三道虚线的长条折成三角立牌，两个底边叠起来粘住。",
)
_CUBE: Final = Text(
    "Cut round a die's net, fold it on the dashed lines, and glue the flaps inside. Or stick its "
    "faces on a blank {side} mm die.",
    "骰子沿展开图的实线剪下，按虚线折起，把小翼粘在里面；"
    "也可以把各面贴在 {side} 毫米的空白骰子上。",
).format(side=_DIE)
_LOTS: Final = Text(
    "A die that cannot be a cube comes as squares. To roll it, draw one from a cup and return it.",
    "做不成立方体的骰子印成一组方签：掷骰时从杯里抽一张，再放回去。",
)


def moved(x: float, y: float, *markup: str) -> str:
    """Drawings with their origin at a point."""
    return group(*markup, transform=f"translate({x:g} {y:g})")


def line(path: str, colour: str = INK, weight: float = 0.3, dashes: str | None = None) -> str:
    """A path, unfilled."""
    return tag(
        "path",
        d=path,
        fill="none",
        stroke=colour,
        stroke_width=f"{weight:.3g}",
        stroke_dasharray=dashes,
    )


def fold(path: str) -> str:
    """A line along which to fold."""
    return line(path, GREY, 0.2, "1.2 1")


def icon(path: str, x: float, y: float, side: float, colour: str = INK, fill: str = "none") -> str:
    """An icon of that side, centred on a point."""
    scale = side / ICON
    return tag(
        "path",
        d=path,
        transform=f"translate({x - side / 2:g} {y - side / 2:g}) scale({scale:.3g})",
        fill=fill,
        stroke=colour,
        stroke_width=f"{(0.22 + side / 60) / scale:.3g}",
    )


def ring(x: float, y: float, radius: float) -> str:
    """A circle, as part of a path."""
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0"


def waves(*levels: int) -> str:
    """Wavy lines across an icon."""
    return "".join(f"M1 {y}q2.75-3.5 5.5 0t5.5 0t5.5 0t5.5 0" for y in levels)


WATER: Final = waves(7, 12, 17)


def outline(area: Box, colour: str, weight: float = 0.3, dashes: str | None = None) -> str:
    """A rectangle with round corners."""
    return box(
        *area, 2, fill="none", stroke=colour, stroke_width=f"{weight:g}", stroke_dasharray=dashes
    )


def frame(size: Size, colour: str, inset: float = 1.5) -> str:
    """A border far enough inside a piece to survive a careless cut."""
    return outline(Box(inset, inset, size.wide - 2 * inset, size.high - 2 * inset), colour, 0.4)


def card(kind: str, title: str, drawing: str, says: str, colour: str, note: str = "") -> str:
    """A card's face. The `drawing` is centred on the origin, and at most 17 mm high."""
    return "".join(
        [
            frame(CARD, colour, 2),
            lettered(title, Box(4, 3, 36, 8), 4.6, bold=True),
            moved(22, 19.5, drawing),
            line("M5 29.5h34", colour, 0.2),
            lettered(says, Box(4, 30.5, 36, 30.5), 3.4),
            lettered(kind, Box(4, 61.5, 14 if note else 36, 3.5), 2.1, align="start", fill=GREY),
            lettered(note, Box(19, 61.5, 21, 3.5), 2.1, align="end", fill=GREY),
        ]
    )


def back(size: Size, path: str, colour: str) -> str:
    """A back. It has no border, which would show how each piece was cut."""
    return icon(path, size.wide / 2, size.high / 2, min(size) / 2, colour)


def standee(drawing: str, name: str) -> Design:
    """A strip that folds into a tent on two feet. The `drawing` is at most 13 mm each way."""
    wide, high = STANDEE
    side = moved(wide / 2, high / 2 + 9, drawing) + lettered(
        name, Box(1, high / 2 + 16, wide - 2, 7), 3, bold=True
    )
    folds = "".join(f"M0 {y:g}h{wide}" for y in (_FOOT, high / 2, high - _FOOT))
    other = group(side, transform=f"rotate(180 {wide / 2} {high / 2})")
    return Design(STANDEE, fold(folds) + side + other, step=_TENT)


def die(label: str, faces: Sequence[str], note: str = "") -> Design:
    """A die, from drawings that are centred on the origin and at most 14 mm each way.

    It is the net of a cube if its faces go evenly into six, and otherwise lots to draw from a cup.
    """
    step = _LOTS if 6 % len(faces) else _CUBE
    if step is _LOTS:
        columns = min(len(faces), 5)
        size = Size(5 * _DIE + 4, ceil(len(faces) / columns) * _DIE + 10)
        corners = [(2 + i % columns * _DIE, 8 + i // columns * _DIE) for i in range(len(faces))]
        edges = line("".join(f"M{x} {y}h{_DIE}v{_DIE}h-{_DIE}z" for x, y in corners), weight=0.2)
        caption, aside = Box(2, 1, 55, 6), Box(58, 1, 24, 6)
    else:
        size = Size(4 * _DIE + _FLAP + 4, 3 * _DIE + 2 * _FLAP)
        # In this order, the first face is opposite the last, as on a common die.
        cells = ((0, 1), (1, 1), (1, 0), (1, 2), (3, 1), (2, 1))
        corners = [(2 + _FLAP + column * _DIE, _FLAP + row * _DIE) for column, row in cells]
        edges = moved(2 + _FLAP, _FLAP, _net())
        caption = Box(2 * _DIE + _FLAP + 5, 2, 2 * _DIE - 4, 11)
        aside = caption._replace(y=size.high - 13)
        faces = [*faces] * (6 // len(faces))
    drawn = (
        group(moved(x + _DIE / 2, y + _DIE / 2, face), data_face=index)
        for index, (face, (x, y)) in enumerate(zip(faces, corners, strict=True))
    )
    words = lettered(label, caption, 3.4, bold=True) + lettered(note, aside, 2.6, fill=GREY)
    return Design(size, edges + words + "".join(drawn), step=step)


def _net() -> str:
    """A cross of six squares, with a flap on one of each two edges that meet."""
    side, flap, top = _DIE, _FLAP, _DIE - 2 * _FLAP
    up, down = f"l{flap}-{flap}h{top}l{flap} {flap}", f"l-{flap} {flap}h-{top}l-{flap}-{flap}"
    left = f"l-{flap}-{flap}v-{top}l{flap}-{flap}"
    cuts = f"M0 {side}{up}V0h{side}v{side}{up}{up}v{side}{down}{down}v{side}h-{side}v-{side}{down}"
    folds = f"M0 {side}h{4 * side}M0 {2 * side}h{4 * side}"
    folds += "".join(f"M{column * side} {side}v{side}" for column in range(4))
    return line(f"{cuts}{left}z", weight=0.25) + fold(folds)
