"""The open table as an SVG picture: the ship above, with a lane for each rat; the rest below."""

from collections.abc import Mapping
from math import ceil
from textwrap import wrap
from typing import Final, NamedTuple

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import COMMA, SEMICOLON, Language, Text
from mermaid_rules.core.values import cached
from mermaid_rules.drawing.svg import (
    FAINT,
    INK,
    LEGIBLE,
    LINE,
    box,
    group,
    length,
    pawns,
    picture,
    tag,
    text,
)
from mermaid_rules.ship import captions
from mermaid_rules.ship.colours import Colours, swatch
from mermaid_rules.ship.pieces import DICE, RATS, Die, Face, Rat
from mermaid_rules.ship.state import Position
from mermaid_rules.ship.swatches import is_dark

# The hull's corner is at (_LEFT, _DECK). Cheese has a lane of its own, left of the rats'.
_WIDE, _LEFT, _RIGHT, _DECK = 376, 30, 360, 104
_FLOOR, _LANE, _PLAYER, _LINE = 10, 43, 22, 16
_SEA: Final = "#1d6fa5"
_BODY: Final = "M-14 6q-1-13 12-13q6 0 9 3a3.2 3.2 0 1 1 4 3l7 6q-1 1-3 1z"
_TAIL: Final = "M-14 5q-8 0-5-7"
_SIGNS: Final = {
    "arrow": "M0 6v-12m-4 4 4-4 4 4",
    "anchor": "M0-7v13m-3-10h6m-9 5q1 5 6 5t6-5",
}


class Throw(NamedTuple):
    """The dice of a turn that has been played, as they still lie."""

    seat: Seat
    faces: Mapping[Die, Face]
    used: Die


def svg(position: Position, language: Language, throw: Throw | None = None) -> str:
    """A self-contained picture, legible on a phone. Nothing in it is told by colour alone."""
    keel = _height(position, 0) + 22
    seats = keel + 92
    bottom = seats + _PLAYER * position.players
    caveat = position.edition.caveat
    small_print = _lines(caveat[language]) if caveat else []
    stage = captions.stage(position)
    if throw and not (position.is_over or position.is_stuck):
        stage = Text("{who} has played", "{who} 已走完").format(who=letter(throw.seat))
    room = _WIDE - 28 - length(stage[language], 15)
    words = group(
        text(10, 21, stage[language], font_size=14, font_weight=700),
        *(
            text(
                36,
                seats + _PLAYER * seat + 4,
                captions.holdings(position, seat)[language],
                (LEGIBLE, _WIDE - 46),
            )
            for seat in range(position.players)
        ),
        *(
            text(10, bottom + 4 + _LINE * n, line, (LEGIBLE, _WIDE - 20), fill=FAINT)
            for n, line in enumerate(small_print)
        ),
        text_anchor="start",
    )
    drawn = group(
        words,
        text(
            _WIDE - 10, 21, captions.water(position)[language], (LEGIBLE, room), text_anchor="end"
        ),
        _hull(position.edition.numbers.deck_floor, keel),
        _deck(position, language),
        _water(position, keel),
        *(_cheese(_height(position, floor)) for floor in position.cheese_floors),
        *(_lane(position, rat, language, keel) for rat in RATS),
        *(_die(position, die, language, keel + 51, throw) for die in DICE),
        *(pawns(20, seats + _PLAYER * seat, [seat], 20) for seat in range(position.players)),
        font_size=LEGIBLE,
    )
    high = bottom + _LINE * len(small_print)
    return picture(_WIDE, high, _title(position)[language], language, drawn)


def _lines(words: str) -> list[str]:
    """Words in lines of about one length, as few as the picture's width allows."""
    count = ceil(length(words, LEGIBLE) / (_WIDE - 20))
    return wrap(words, ceil(len(words) / count) + 4) if count > 1 else [words]


def _paint(position: Position, die: Die) -> tuple[str, str]:
    """A colour's swatch, and the ink that can be read on it."""
    return _inked(position.edition.numbers.colours, die)


@cached
def _inked(colours: Colours, die: Die) -> tuple[str, str]:
    paint = swatch(colours, die)
    return paint, "#fff" if is_dark(paint) else INK


def _name(position: Position, die: Die, language: Language, x: float, y: float) -> str:
    name = captions.colour(position.edition, die)[language]
    return text(x, y, name, (LEGIBLE, _LANE - 3))


def _title(position: Position) -> Text:
    """The picture in words, for those who cannot see it."""
    rats = COMMA.join(
        Text("{rat} on {floor}", "{rat}鼠在 {floor} 层").format(
            rat=captions.colour(position.edition, rat), floor=at
        )
        for rat, at in position.rats.items()
    )
    parts = [captions.stage(position), captions.water(position), rats]
    return SEMICOLON.join(part for part in parts if part.en)


def _height(position: Position, floor: int) -> int:
    return _DECK + _FLOOR * (position.edition.numbers.deck_floor - floor)


@cached
def _hull(top: int, keel: int) -> str:
    outline = (
        f"M{_LEFT} {_DECK}H{_RIGHT + 9}q-9 20-9 60V{keel - 20}q0 16-24 16H{_LEFT + 16}q-16 0-16-16z"
    )
    floors = "".join(f"M{_LEFT} {_DECK + _FLOOR * (top - n)}H{_RIGHT}" for n in range(1, top))
    marked = sorted({*range(5, top - 1, 5), top})
    return (
        tag("path", d=outline, fill="#f3ead4", stroke=INK, stroke_width=1.5)
        + tag("path", d=floors, stroke=LINE, fill="none")
        + group(*(text(17, _DECK + _FLOOR * (top - n) + 4, n) for n in marked), fill=FAINT)
    )


def _deck(position: Position, language: Language) -> str:
    """Each place is a funnel with its points. Its rats stand before it, with their names."""
    parts = []
    room = (_RIGHT - _LEFT - 20) / len(position.places)
    for index, (points, rats) in enumerate(position.places):
        x = _LEFT + 20 + room * (index + 0.5)
        names = Text("+", "+").join(captions.colour(position.edition, rat) for rat in rats)[
            language
        ]
        step = min(34, (room - 10) / max(len(rats), 1))
        parts += [
            box(x - 13, _DECK - 68, 26, 32, 3, fill=INK),
            text(
                x,
                _DECK - 47,
                captions.place(points, language),
                fill="#fff",
                font_size=15,
                font_weight=700,
            ),
            box(x - room / 2 + 2, _DECK - 37, room - 4, 37, 3, fill="#fff", stroke=INK),
            text(x, _DECK - 24, names, (LEGIBLE, room - 8)) if rats else "",
            *(
                _rat(position, r, x + step * (n - (len(rats) - 1) / 2), _DECK - 8)
                for n, r in enumerate(rats)
            ),
        ]
    return "".join(parts)


def _water(position: Position, keel: int) -> str:
    waves = "q5-4 10 0t10 0" * ((_WIDE - 16) // 20)
    sea = f"M8 {_height(position, position.water)}{waves}V{keel}H8z"
    return tag("path", d=sea, fill=_SEA, fill_opacity=0.3, stroke=_SEA)


@cached
def _cheese(y: int) -> str:
    wedge = tag("path", d=f"M{_LEFT + 4} {y}v-6l17-6v12z", fill="#f6c431", stroke="#8a6a00")
    return wedge + tag("circle", cx=_LEFT + 15, cy=y - 4, r=1.8, fill="#8a6a00")


def _lane(position: Position, rat: Rat, language: Language, keel: int) -> str:
    """A rat on its floor, with the floor's number; a cross at the keel if it has drowned."""
    x = _LEFT + 28 + _LANE * (RATS.index(rat) + 0.5)
    name = _name(position, rat, language, x, keel + 14)
    if rat in position.rats:
        floor = position.rats[rat]
        return name + _rat(position, rat, x, _height(position, floor) - 6, floor)
    if rat in position.drowned:
        cross = tag("path", d=f"M{x - 9} {keel - 22}l16 16m0-16-16 16", stroke=INK, stroke_width=2)
        return name + group(_rat(position, rat, x, keel - 13), opacity=0.45) + cross
    return name


def _rat(position: Position, rat: Rat, x: float, y: float, floor: int | None = None) -> str:
    paint, ink = _paint(position, rat)
    return group(
        tag("path", d=_TAIL, fill="none", stroke=INK),
        tag("path", d=_BODY, fill=paint, stroke=INK, stroke_width=0.7),
        text(-1, 5, floor, fill=ink, font_weight=700) if floor else "",
        transform=f"translate({x:.1f} {y:.1f})",
    )


def _die(position: Position, die: Die, language: Language, y: int, throw: Throw | None) -> str:
    """A die shows its face, or `?` until it is rolled. The one that was just used is marked.

    One that was set aside earlier is an outline. White stands under the cheese.
    """
    x = 30 if die not in RATS else _LEFT + 28 + _LANE * (RATS.index(die) + 0.5)
    paint, ink = _paint(position, die)
    name = "" if die in RATS else _name(position, die, language, x, y - 37)
    is_used = throw is not None and die == throw.used
    if die in position.aside and not is_used:
        outline = box(x - 15, y - 26, 30, 30, 5, fill="none", stroke=FAINT, stroke_dasharray="3 2")
        return name + outline + text(x, y + 20, Text("aside", "搁置")[language], fill=FAINT)
    if die not in position.dice and not is_used:
        return name
    faces = throw.faces if throw else dict(zip(position.dice, position.rolled, strict=False))
    face = _face(faces[die], ink) if die in faces else text(0, 5, "?", fill=ink)
    return "".join(
        [
            name,
            box(
                x - 15, y - 26, 30, 30, 5, fill=paint, stroke=INK, stroke_width=3 if is_used else 1
            ),
            group(face, transform=f"translate({x:.1f} {y - 11})"),
            text(x, y + 20, Text("used", "选用")[language], font_weight=700) if is_used else "",
        ]
    )


@cached
def _face(face: Face, ink: str) -> str:
    lines = [
        tag("path", d=_SIGNS[face.kind]) if face.kind in _SIGNS else "",
        tag("circle", r=11) if face.circled else "",
        tag("path", d="M9-13l4 4m0-4-4 4") if face.crossed else "",
    ]
    figure = text(0, 4.5, face.floors, fill=ink, font_weight=700) if face.floors else ""
    return group(*lines, fill="none", stroke=ink, stroke_width=1.3) + figure
