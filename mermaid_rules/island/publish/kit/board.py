"""The island: the dock, the cells with their numbers, and the tide's track beneath them."""

from typing import Final

from mermaid_rules.core.text import Language, Text
from mermaid_rules.drawing.svg import group
from mermaid_rules.island.numbers import Numbers, for_count
from mermaid_rules.island.pieces import Place
from mermaid_rules.island.publish.kit import icons
from mermaid_rules.workbench.publish.kit.art import GREY, PALE, SEA, WATER, icon, line, outline
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import Board, Size

TILE: Final = Size(28, 28)
"""A treasure or a monster."""
CELL: Final = Size(60, 64)
"""Has room for a treasure beside a monster, and for the feet of six pawns below them."""
_HEAD, _TRACK = 16, 24
_WOOD: Final = "#a1794a"

_DOCK: Final = Text("Dock", "码头")
_COLUMN: Final = Text("Column {n}", "第 {n} 列")
_TEMPLE: Final = Text("Temple · {column}", "神殿 · {column}")
_TIDE_TRACK: Final = Text("Tide track", "潮汐轨")


def board(numbers: Numbers, language: Language) -> Board:
    """The dock is column 0, and the columns' names are row 0."""
    lairs = {column for n in numbers.players for column in for_count(numbers.monster_columns, n)}

    def panel(column: int, row: int) -> str:
        if row == 0:
            return _heading(column, numbers, language)
        if row > numbers.rows:
            return _track(column, language)
        return (
            _cell(Place(column, row), column in lairs) if column else _dock(row, numbers, language)
        )

    widths = (CELL.wide,) * (numbers.columns + 1)
    return Board(widths, (_HEAD, *[CELL.high] * numbers.rows, _TRACK), panel)


def _heading(column: int, numbers: Numbers, language: Language) -> str:
    name = _COLUMN.format(n=column) if column else _DOCK
    if column < numbers.columns:
        return lettered(name[language], Box(5, 3, 50, 10), 5.5, bold=True)
    temple = _TEMPLE.format(column=name)[language]
    return icon(icons.TEMPLE, 9, 8, 8, "#b91c1c") + lettered(
        temple, Box(14, 4.5, 43, 7), 5, bold=True
    )


def _cell(place: Place, may_have_monster: bool) -> str:
    wide, high = CELL
    return group(
        line(f"M0 0h{wide}v{high}H0z", weight=0.4),
        lettered(place, Box(5, 1, 50, 6), 4, bold=True, fill=GREY),
        _space(1.5 if may_have_monster else 16, icons.TREASURES[1]),
        _space(30.5, icons.LURKER) if may_have_monster else "",
        icon(icons.RIPPLE, 44, 50, 8, PALE),
        icon(icons.RIPPLE, 18, 56, 8, PALE),
        data_cell=place,
    )


def _space(x: float, shape: str) -> str:
    return outline(Box(x, 8, *TILE), PALE, 0.2, "1 1") + icon(shape, x + 14, 22, 9, PALE)


def _dock(row: int, numbers: Numbers, language: Language) -> str:
    """A pier that runs beside the whole of column 1, with a gangway to each row."""
    high = CELL.high
    planks = "".join(f"M6 {y}h40" for y in range(0, int(high) + 1, 8) if y not in (24, 32, 40))
    pier = line(f"M6 0v{high}M46 0v24h14M46 {high}V40h14", _WOOD, 0.4) + line(planks, _WOOD, 0.15)
    gangway = line("M49 32h8m-6-2-2 2 2 2m4-4 2 2-2 2", GREY)
    if row != (numbers.rows + 1) // 2:
        return pier + gangway + icon(icons.BOAT, 26, 32, 14, PALE)
    name = lettered(_DOCK[language], Box(8, 38, 36, 8), 5, bold=True, fill=_WOOD)
    return pier + gangway + icon(icons.BOAT, 26, 29, 18, _WOOD) + name


def _track(column: int, language: Language) -> str:
    if not column:
        return lettered(_TIDE_TRACK[language], Box(6, 6, 46, 12), 4.5, bold=True, fill=SEA)
    return "".join(
        [
            outline(Box(19, 2, 22, 20), SEA, 0.3, "1 1"),
            lettered(column, Box(21, 6, 18, 12), 7, bold=True, fill=SEA),
            line("M55 12H45m3-3-3 3 3 3", SEA, 0.4),
            icon(WATER, 10, 12, 9, SEA),
        ]
    )
