"""The ship: the places on its deck, and a row for each floor."""

from typing import Final

from mermaid_rules.core.text import Language, Text
from mermaid_rules.drawing.svg import group
from mermaid_rules.ship import captions
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.publish.kit import icons
from mermaid_rules.workbench.publish.kit.art import (
    GREY,
    PALE,
    SEA,
    WATER,
    icon,
    line,
    outline,
    ring,
)
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import Board, Size

MARKER: Final = Size(20, 11)
"""A cheese or the water marker, which lies on one floor."""
CHEDDAR: Final = "#a16207"
_WIDE, _DECK, _FLOOR, _KEEL = 182, 34, 11.5, 13
_PORT, _STARBOARD = 22, 181
"""The hull's sides. Between the floor's number and its cheese there is room for seven rats."""

_DECK_NAME: Final = Text("Deck", "甲板")
_ORDER: Final = Text("Places fill from left to right.", "位置从左到右依次占据。")
_RATS_START: Final = Text("Rats start here", "老鼠起点")
_WATER_STARTS: Final = Text("Water starts", "起始水位")


def board(numbers: Numbers, language: Language) -> Board:
    """Row 0 is the deck's places, and the last row lies under floor 1."""

    def panel(column: int, row: int) -> str:
        floor = numbers.deck_floor + 1 - row
        if row == 0:
            return _deck(numbers.places, language)
        hull = _floor(floor, numbers, language) if floor else _keel()
        return hull + (_water(language) if floor == numbers.start_water else "")

    return Board((_WIDE,), (_DECK, *[_FLOOR] * numbers.deck_floor, _KEEL), panel)


def _deck(places: tuple[int, ...], language: Language) -> str:
    wide = min(32, 150 / len(places))
    left = (_PORT + _STARBOARD - wide * len(places)) / 2
    spaces = [Box(left + index * wide + 1, 10, wide - 2, 21) for index in range(len(places))]
    return "".join(
        [
            line(f"M{_PORT} {_DECK}V8h{_STARBOARD - _PORT}V{_DECK}", weight=0.6),
            icon(icons.LIFEBUOY, 11, 20, 14, "#b91c1c"),
            lettered(_ORDER[language], Box(_PORT, 1.5, _STARBOARD - _PORT, 5.5), 3.2, fill=GREY),
            *(
                group(
                    outline(space, GREY),
                    lettered(captions.place(points), space, 11, bold=True),
                    data_place=points,
                )
                for space, points in zip(spaces, places, strict=True)
            ),
        ]
    )


def _floor(floor: int, numbers: Numbers, language: Language) -> str:
    middle = _FLOOR / 2
    marks = [
        line(f"M{_PORT} 0v{_FLOOR}M{_STARBOARD} 0v{_FLOOR}", weight=0.6),
        line(f"M1 {_FLOOR}H{_STARBOARD}", GREY, 0.4 if floor % 5 == 1 else 0.15),
        lettered(floor, Box(_PORT + 1, 1, 10, _FLOOR - 2), 5.5, bold=True),
    ]
    if name := {numbers.deck_floor: _DECK_NAME, numbers.start_floor: _RATS_START}.get(floor):
        marks.append(lettered(name[language], Box(50, 2.5, 82, 7), 4.5, bold=True, fill=GREY))
        marks.append(line(f"M{_PORT} 0H{_STARBOARD}M{_PORT} {_FLOOR}H{_STARBOARD}", weight=0.6))
    elif floor % 2:
        marks.append(line("".join(ring(x, middle, 2) for x in range(46, 150, 20)), PALE, 0.2))
    if floor in numbers.cheese_floors:
        space = outline(Box(_STARBOARD - 22, 0.75, 20, _FLOOR - 1.5), CHEDDAR)
        cheese = icon(icons.CHEESE, _STARBOARD - 12, middle, 8, CHEDDAR)
        marks.append(group(space, cheese, data_cheese=floor))
    return group(*marks, data_floor=floor)


def _keel() -> str:
    run = _STARBOARD - _PORT - 40
    return line(f"M{_PORT} 0q1 11 20 11h{run}q19 0 20-11z", weight=0.6)


def _water(language: Language) -> str:
    words = lettered(_WATER_STARTS[language], Box(1, 6.5, 20, 4), 2.6, fill=SEA)
    return icon(WATER, 11, 4, 7, SEA) + words
