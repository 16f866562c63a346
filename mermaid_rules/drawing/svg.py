"""Small SVG pictures that can be inlined in any page, any number of times.

They use presentation attributes alone: no id, class or style sheet, and nothing from elsewhere.
Each stands on its own opaque paper, so that it reads the same on a light page and a dark one.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from typing import Any, Final, TypeVar, cast

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import Language
from mermaid_rules.drawing.columns import width

F = TypeVar("F", bound=Callable[..., Any])

PAPER: Final = "#fdfaf2"
INK: Final = "#22303c"
FAINT: Final = "#5b6672"
LINE: Final = "#ddd3bc"
_SEATS: Final = ("#c2410c", "#1d4ed8", "#15803d", "#7e22ce", "#be185d", "#0f766e", "#854d0e")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LEGIBLE: Final = 13
"""The least size of text that can be read when a picture 376 wide is shown on a small phone."""
_ZOOM = 1.25


def _remembered(function: F) -> F:
    """The pictures of one game are mostly the same parts over again."""
    return cast(F, lru_cache(maxsize=8192, typed=True)(function))


def well_formed(words: str) -> str:
    """Words without the control codes that no page or picture may hold."""
    return _NOT_XML.sub("\ufffd", words)


def escaped(words: object) -> str:
    """Words as the content of an element, or the value of an attribute."""
    return escape(well_formed(str(words)))


def tag(name: str, *markup: str, **attributes: object) -> str:
    """An element around some markup. `font_size` is `font-size`, and `None` is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(markup)}</{name}>" if markup else f"<{name}{written}/>"


@_remembered
def _value(value: object) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else escaped(value)


def group(*markup: str, **attributes: object) -> str:
    """Elements that share attributes; nothing, if there are none."""
    return tag("g", *markup, **attributes) if any(markup) else ""


@_remembered
def box(x: float, y: float, wide: float, high: float, radius: int, **attributes: object) -> str:
    """A rectangle with round corners."""
    return tag("rect", x=x, y=y, width=wide, height=high, rx=radius, **attributes)


@_remembered
def length(words: str, size: float) -> float:
    """About how wide words are in an ordinary sans-serif font."""
    return sum(size if width(c) == 2 else size * (0.3 if c in " ,.:il" else 0.58) for c in words)


@_remembered
def text(
    x: float, y: float, words: object, fit: tuple[float, float] | None = None, **attributes: object
) -> str:
    """Words on a baseline. `fit` is their size (more, if bold) and the room that they must fit."""
    if fit and length(str(words), fit[0]) > fit[1]:
        attributes |= {"textLength": fit[1], "lengthAdjust": "spacingAndGlyphs"}
    return tag("text", escaped(words), x=x, y=y, **attributes)


def seat_colour(seat: Seat) -> str:
    """The colour of a seat's pawn."""
    return _SEATS[seat % len(_SEATS)]


def pawns(x: float, y: float, seats: Sequence[Seat], room: float) -> str:
    """Lettered discs in a row around a point; or, if they do not fit, their letters on one bar."""
    if len(seats) * 19 > room:
        letters = text(x, y + 4, "".join(map(letter, seats)), (14, room - 6), fill="#fff")
        return box(x - room / 2, y - 9, room, 18, 9, fill=INK) + letters
    spots = [(x + 19 * (index - (len(seats) - 1) / 2), seat) for index, seat in enumerate(seats)]
    return "".join(
        tag("circle", cx=at, cy=y, r=9, fill=seat_colour(seat))
        + text(at, y + 4, letter(seat), fill="#fff")
        for at, seat in spots
    )


def picture(wide: float, high: float, title: str, language: Language, *markup: str) -> str:
    """A whole picture, which shrinks to fit its page. Text is 12 units high, and centred."""
    return tag(
        "svg",
        tag("title", escaped(title)),
        box(0.5, 0.5, wide - 1, high - 1, 10, fill=PAPER, stroke=LINE),
        *markup,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_value(wide)} {_value(high)}",
        width=round(wide * _ZOOM),
        height=round(high * _ZOOM),
        style="max-width:100%;height:auto",
        role="img",
        lang="zh-Hans" if language == "zh" else "en",
        font_family="system-ui,sans-serif",
        font_size=12,
        text_anchor="middle",
        fill=INK,
    )
