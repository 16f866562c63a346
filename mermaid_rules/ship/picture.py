"""The open table as an SVG picture: the ship above, with a lane for each rat; the rest below."""

from typing import Final

from mermaid_rules.core.text import COMMA, SEMICOLON, Language, Text
from mermaid_rules.drawing.svg import FAINT, INK, LINE, box, group, pawns, picture, tag, text
from mermaid_rules.ship import captions
from mermaid_rules.ship.colours import swatch
from mermaid_rules.ship.pieces import DICE, RATS, Die, Face, Rat
from mermaid_rules.ship.state import Position
from mermaid_rules.ship.swatches import is_dark

# The hull's corner is at (_LEFT, _DECK). Cheese has a lane of its own, left of the rats'.
_WIDE, _LEFT, _RIGHT, _DECK = 376, 30, 360, 104
_FLOOR, _LANE, _PLAYER = 10, 43, 22
_SEA: Final = "#1d6fa5"
_BODY: Final = "M-14 6q-1-13 12-13q6 0 9 3a3.2 3.2 0 1 1 4 3l7 6q-1 1-3 1z"
_TAIL: Final = "M-14 5q-8 0-5-7"
_SIGNS: Final = {
    "arrow": "M0 6v-12m-4 4 4-4 4 4",
    "anchor": "M0-7v13m-3-10h6m-9 5q1 5 6 5t6-5",
}


def svg(position: Position, language: Language) -> str:
    """A self-contained picture, legible on a phone. Nothing in it is told by colour alone."""
    keel = _height(position, 0) + 22
    seats = keel + 86
    bottom = seats + _PLAYER * position.players
    caveat = position.edition.caveat
    left = {"text_anchor": "start"}
    return picture(
        _WIDE,
        bottom + (12 if caveat else 0),
        _title(position)[language],
        language,
        text(
            10,
            21,
            captions.stage(position)[language],
            (14, 180),
            font_size=14,
            font_weight=700,
            **left,
        ),
        text(_WIDE - 10, 21, captions.water(position)[language], text_anchor="end"),
        _hull(position, keel),
        _deck(position, language),
        _water(position, keel),
        *(_cheese(_height(position, floor)) for floor in position.cheese_floors),
        *(_lane(position, rat, language, keel) for rat in RATS),
        *(_die(position, die, language, keel + 48) for die in DICE),
        *(
            pawns(20, seats + _PLAYER * seat, [seat], 20)
            + text(
                36,
                seats + _PLAYER * seat + 4,
                captions.holdings(position, seat)[language],
                (12, _WIDE - 46),
                **left,
            )
            for seat in range(position.players)
        ),
        text(10, bottom + 2, caveat[language], (9, _WIDE - 20), font_size=9, fill=FAINT, **left)
        if caveat
        else "",
    )


def _paint(position: Position, die: Die) -> tuple[str, str]:
    """A colour's swatch, and the ink that can be read on it."""
    paint = swatch(position.edition.numbers.colours, die)
    return paint, "#fff" if is_dark(paint) else INK


def _name(position: Position, die: Die, language: Language, x: float, y: float) -> str:
    name = captions.colour(position.edition, die)[language]
    return text(x, y, name, (10, _LANE - 2), font_size=10)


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


def _hull(position: Position, keel: int) -> str:
    top = position.edition.numbers.deck_floor
    outline = (
        f"M{_LEFT} {_DECK}H{_RIGHT + 9}q-9 20-9 60V{keel - 20}q0 16-24 16H{_LEFT + 16}q-16 0-16-16z"
    )
    floors = "".join(f"M{_LEFT} {_height(position, n)}H{_RIGHT}" for n in range(1, top))
    marked = sorted({*range(5, top - 1, 5), top})
    return (
        tag("path", d=outline, fill="#f3ead4", stroke=INK, stroke_width=1.5)
        + tag("path", d=floors, stroke=LINE, fill="none")
        + group(*(text(18, _height(position, n) + 3, n) for n in marked), font_size=10, fill=FAINT)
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
            text(x, _DECK - 47, captions.place(points), fill="#fff", font_size=15, font_weight=700),
            box(x - room / 2 + 2, _DECK - 37, room - 4, 37, 3, fill="#fff", stroke=INK),
            text(x, _DECK - 25, names, (10, room - 8), font_size=10) if rats else "",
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


def _cheese(y: int) -> str:
    wedge = tag("path", d=f"M{_LEFT + 4} {y}v-6l17-6v12z", fill="#f6c431", stroke="#8a6a00")
    return wedge + tag("circle", cx=_LEFT + 15, cy=y - 4, r=1.8, fill="#8a6a00")


def _lane(position: Position, rat: Rat, language: Language, keel: int) -> str:
    """A rat on its floor, with the floor's number; a cross at the keel if it has drowned."""
    x = _LEFT + 28 + _LANE * (RATS.index(rat) + 0.5)
    name = _name(position, rat, language, x, keel + 13)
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
        text(-2, 4, floor, fill=ink, font_size=10, font_weight=700) if floor else "",
        transform=f"translate({x:.1f} {y:.1f})",
    )


def _die(position: Position, die: Die, language: Language, y: int) -> str:
    """A die in play is solid, and one set aside is an outline. White stands under the cheese."""
    x = 30 if die not in RATS else _LEFT + 28 + _LANE * (RATS.index(die) + 0.5)
    paint, ink = _paint(position, die)
    name = "" if die in RATS else _name(position, die, language, x, y - 35)
    if die in position.aside:
        aside = text(x, y + 16, Text("aside", "搁置")[language], font_size=9, fill=FAINT)
        return (
            name
            + aside
            + box(x - 14, y - 24, 28, 28, 5, fill="none", stroke=FAINT, stroke_dasharray="3 2")
        )
    if die not in position.dice:
        return name
    shown = dict(zip(position.dice, position.rolled, strict=False)).get(die)
    face = group(_face(shown, ink), transform=f"translate({x:.1f} {y - 10})") if shown else ""
    return name + box(x - 14, y - 24, 28, 28, 5, fill=paint, stroke=INK) + face


def _face(face: Face, ink: str) -> str:
    lines = [
        tag("path", d=_SIGNS[face.kind]) if face.kind in _SIGNS else "",
        tag("circle", r=10) if face.circled else "",
        tag("path", d="M8-12l4 4m0-4-4 4") if face.crossed else "",
    ]
    figure = text(0, 4, face.floors, fill=ink, font_weight=700) if face.floors else ""
    return group(*lines, fill="none", stroke=ink, stroke_width=1.3) + figure
