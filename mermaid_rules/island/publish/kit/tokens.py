"""The island's boats, pawns, markers and die."""

from math import ceil
from typing import Final

from attrs import frozen

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Language, Text
from mermaid_rules.drawing.svg import group, seat_colour
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.publish.components import die_sizes
from mermaid_rules.island.publish.kit import icons
from mermaid_rules.island.publish.kit.board import TILE
from mermaid_rules.workbench.publish.components import Kind
from mermaid_rules.workbench.publish.kit import art
from mermaid_rules.workbench.publish.kit.art import GREY, PALE, SEA, icon, line, outline, ring
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import Design, Size

_TOKEN: Final = Size(18, 18)
_BOAT: Final = Size(182, 68)
_BERTHS: Final = 5
"""The spaces in each of a boat's two rows."""
_PITCH: Final = TILE.wide + 1

_BOAT_NAME: Final = Text("Boat", "小舟")
_HOLDS: Final = Text("holds {n}", "可装 {n} 张")
_VARIES: Final = Text("holds {n}, or as your character says", "可装 {n} 张，或依角色而定")
_TIDE: Final = Text("Tide", "潮水")
_FIRST: Final = Text("First", "起始玩家")
_BENTO: Final = Text("Bento", "便当")
_CERTIFICATE: Final = Text("Certificate", "讨伐证")
_PENCIL: Final = Text(
    "Where a tide changes what a piece is worth, pencil the change on its ± line as you take it.",
    "潮汐改变某个标记的分值时，领取时用铅笔把增减写在它的 ± 横线上。",
)


@frozen
class Tokens:
    """The designs of one edition's other pieces, in one language."""

    edition: Edition
    language: Language

    def boat(self, kind: Kind, seat: int) -> Design:
        """A hull with a space for each card; or in a large boat, for each small pile."""
        least, size = self.edition.extremes("boat_size")
        holds = _HOLDS.format(n=size) if least == size else _VARIES.format(n=self.edition.boat_size)
        colour = seat_colour(seat)
        pile = ceil(size / (2 * _BERTHS)) or 1
        berths = [range(n, min(n + pile, size + 1)) for n in range(1, size + 1, pile)]
        across = ceil(len(berths) / 2) if len(berths) > _BERTHS else _BERTHS
        spaces = []
        for index, cards in enumerate(berths):
            row, column = divmod(index, across)
            space = Box(6 + column * _PITCH, 5.5 + row * _PITCH, *TILE)
            label = f"{cards[0]}–{cards[-1]}" if cards[1:] else cards[0]
            drawn = outline(space, PALE, 0.25) + lettered(label, space, 5, fill=GREY)
            spaces.append(group(drawn, data_holds=len(cards)))
        face = [
            line("M6 3h140q24 4 34 31q-10 27-34 31H6q-3 0-3-3V6q0-3 3-3z", colour, 0.6),
            lettered(_BOAT_NAME[self.language], Box(152, 19, 18, 6), 4, bold=True),
            lettered(letter(seat), Box(152, 25, 18, 16), 12, bold=True, fill=colour),
            lettered(holds[self.language], Box(152, 41, 18, 12), 3, top=True),
        ]
        return Design(_BOAT, "".join([*face, *spaces]))

    def pawn(self, kind: Kind, seat: int) -> Design:
        """Lettered and coloured as in the rulebook's pictures."""
        colour = seat_colour(seat)
        name = lettered(letter(seat), Box(-5, -3, 10, 12), 9, bold=True, fill=colour)
        return art.standee(line(ring(0, 3, 7), colour, 1) + name, "")

    def tide_marker(self, kind: Kind, copy: int) -> Design:
        return self._token(icons.TIDES["spring"], _TIDE, SEA)

    def first_marker(self, kind: Kind, copy: int) -> Design:
        return self._token(icons.FLAG, _FIRST, art.INK)

    def bento(self, kind: Kind, copy: int) -> Design:
        return self._earned(self._token(icons.BENTO, _BENTO, "#b45309"), "bento_points")

    def certificate(self, kind: Kind, copy: int) -> Design:
        green = "#15803d"
        name = lettered(_CERTIFICATE[self.language], Box(3, 19, 22, 6), 3.2, bold=True)
        face = art.frame(TILE, green) + icon(icons.CERTIFICATE, 14, 11, 14, green) + name
        return self._earned(Design(TILE, face), "certificate_points")

    def mark(self, kind: Kind, copy: int) -> Design:
        """Small enough to lie on a treasure without hiding its value."""
        plus = lettered("+1", Box(2, 2, 9, 9), 5, bold=True)
        return Design(Size(13, 13), line(ring(6.5, 6.5, 5.3), "#a16207", 0.4) + plus)

    def die(self, kind: Kind, copy: int) -> Design:
        sides = int(kind.id) if kind.id else die_sizes(self.edition)[0]
        # A dot tells a 6 from a 9, whichever way up it lies.
        figures = (f"{n}." if n in (6, 9) and sides >= 9 else n for n in range(1, sides + 1))
        faces = [lettered(figure, Box(-6, -6, 12, 12), 9, bold=True) for figure in figures]
        return art.die(kind.name[self.language], faces)

    def _earned(self, design: Design, number: str) -> Design:
        """With a line to write on, if the worth of the piece depends on the tide."""
        adjustments = self.edition.numbers.tide_adjustments
        if not any(number in adjustments[tide] for tide in self.edition.tide_deck):
            return design
        wide, high = design.size
        blank = lettered("±", Box(2, high, 4, 5), 3.5) + line(f"M6 {high + 4.5}H{wide - 2}", GREY)
        return Design(Size(wide, high + 6), design.face + blank, step=_PENCIL)

    def _token(self, shape: str, name: Text, colour: str) -> Design:
        label = lettered(name[self.language], Box(1, 12.5, 16, 4.5), 2.8, bold=True)
        return Design(_TOKEN, icon(shape, 9, 7, 10, colour) + label)
