"""Lays a kit's pieces out on sheets, with the marks by which they are cut and joined."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from math import ceil
from string import ascii_uppercase
from typing import Final

from attrs import define, field, frozen

from mermaid_rules.drawing.svg import group, tag
from mermaid_rules.workbench.publish.kit.art import INK, moved
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import BOARD, Board, Design, Piece, Size

SHEET: Final = Size(190, 258)
"""What A4 and Letter have in common, less a margin of 10 mm all round."""
ROOM: Final = Box(4, 10, 182, 232)
"""The part of a sheet that is for pieces: below its heading, and above its ruler."""
_MARK: Final = (1, 3.5)
"""A cut mark starts and ends this far from its block."""
_GAP: Final = 8


@frozen
class Placed:
    """A piece, with its corner on a sheet."""

    piece: Piece
    x: float
    y: float
    is_counted: bool = True
    """False for each part of a board but the first."""

    @property
    def back_x(self) -> float:
        """Where it lies when the sheet is turned over its long edge."""
        return SHEET.wide - self.x - self.piece.design.size.wide


@define
class Sheet:
    """One page of pieces."""

    placed: list[Placed] = field(factory=list)
    marks: str = ""
    """Its cut marks, as a path."""
    free: list[Box] = field(factory=lambda: [ROOM])

    def capacity(self, size: Size) -> int:
        """How many more pieces of a size it can take."""
        return sum(int(room.wide // size.wide) * int(room.high // size.high) for room in self.free)

    def fill(self, pieces: Sequence[Piece]) -> Sequence[Piece]:
        """Place pieces of one size edge to edge, so that they share cuts. Returns those left."""
        wide, high = pieces[0].design.size
        for room in [room for room in self.free if room.wide >= wide and room.high >= high]:
            if not pieces:
                break
            columns = min(len(pieces), int(room.wide // wide))
            rows = min(ceil(len(pieces) / columns), int(room.high // high))
            block, pieces = pieces[: columns * rows], pieces[columns * rows :]
            for index, piece in enumerate(block):
                row, column = divmod(index, columns)
                self.placed.append(Placed(piece, room.x + column * wide, room.y + row * high))
            self.mark(
                [room.x + column * wide for column in range(columns + 1)],
                [room.y + row * high for row in range(rows + 1)],
            )
            across, down = columns * wide + _GAP, rows * high + _GAP
            at = self.free.index(room)
            beside = Box(room.x + across, room.y, room.wide - across, rows * high)
            below = Box(room.x, room.y + down, room.wide, room.high - down)
            self.free[at : at + 1] = [b for b in (beside, below) if b.wide > 0 and b.high > 0]
        return pieces

    def mark(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        """Mark both ends of each cut through a block."""
        near, far = _MARK
        for x in xs:
            self.marks += (
                f"M{x:g} {ys[0] - far:g}v{far - near}M{x:g} {ys[-1] + near:g}v{far - near}"
            )
        for y in ys:
            self.marks += (
                f"M{xs[0] - far:g} {y:g}h{far - near}M{xs[-1] + near:g} {y:g}h{far - near}"
            )


def packed(pieces: Sequence[Piece]) -> list[Sheet]:
    """The pieces on sheets, tallest first. A component is divided only if no sheet can hold it."""
    alike = groupby(pieces, lambda piece: (piece.component, piece.design.size))
    runs = sorted((list(run) for _, run in alike), key=lambda run: -run[0].design.size.high)
    sheets: list[Sheet] = []
    for run in runs:
        size = run[0].design.size
        if size.wide > ROOM.wide or size.high > ROOM.high:
            raise ValueError(f"no sheet has room for a {run[0].component} of {size}")
        roomy = next((sheet for sheet in sheets if sheet.capacity(size) >= len(run)), None)
        left = roomy.fill(run) if roomy else run
        while left:
            sheets.append(Sheet())
            left = sheets[-1].fill(left)
    return sheets


def tiled(board: Board) -> list[list[Sheet]]:
    """A board's sheets, in rows as they are joined. Two edges that meet have the same letter."""
    across, down = _spans(board.widths, ROOM.wide), _spans(board.heights, ROOM.high)
    joins: dict[frozenset[tuple[int, int]], str] = {}

    def sheet(i: int, j: int) -> Sheet:
        xs = [0, *accumulate(board.widths[column] for column in across[i])]
        ys = [0, *accumulate(board.heights[row] for row in down[j])]
        size = Size(xs[-1], ys[-1])
        face = [
            moved(x, y, board.panel(column, row))
            for y, row in zip(ys, down[j], strict=False)
            for x, column in zip(xs, across[i], strict=False)
        ]
        for right, below in ((-1, 0), (0, -1), (1, 0), (0, 1)):
            if 0 <= i + right < len(across) and 0 <= j + below < len(down):
                join = frozenset({(i, j), (i + right, j + below)})
                letter = joins.setdefault(join, ascii_uppercase[len(joins)])
                x = {-1: 0, 0: _middle(xs), 1: size.wide}[right]
                y = {-1: 0, 0: _middle(ys), 1: size.high}[below]
                face.append(moved(x, y, _join(letter, right, below)))
        part = Piece(BOARD, f"{i + 1}-{j + 1}", Design(size, "".join(face)))
        left = (SHEET.wide - size.wide) / 2
        made = Sheet([Placed(part, left, ROOM.y, is_counted=i == j == 0)], free=[])
        made.mark([left, left + size.wide], [ROOM.y, ROOM.y + size.high])
        return made

    return [[sheet(i, j) for i in range(len(across))] for j in range(len(down))]


def _spans(lengths: Sequence[float], room: float) -> list[list[int]]:
    """The panels that go on each sheet: on as few sheets as can be, and then evenly."""

    def within(limit: float) -> list[list[int]]:
        spans: list[list[int]] = [[]]
        for index, length in enumerate(lengths):
            if spans[-1] and sum(lengths[i] for i in spans[-1]) + length > limit:
                spans.append([])
            spans[-1].append(index)
        return spans

    fewest = len(within(room))
    limits = (*range(ceil(sum(lengths) / fewest), int(room)), room)
    return next(spans for spans in map(within, limits) if len(spans) == fewest)


def _middle(edges: Sequence[float]) -> float:
    """Where a join is marked along a side: between two panels, if it has more than one."""
    return edges[len(edges) // 2] if len(edges) > 2 else edges[-1] / 2


def _join(letter: str, right: int, below: int) -> str:
    """Half a disc with a letter in it, inside the edge that faces that way."""
    x, y = 4 * below, -4 * right
    return group(
        tag("path", d=f"M{x} {y}A4 4 0 0 0 {-x} {-y}", fill="#fff", stroke=INK, stroke_width=0.2),
        lettered(letter, Box(-1.8 * right - 1.5, -1.8 * below - 1.7, 3, 3.4), 2.6, bold=True),
        data_join=letter,
    )
