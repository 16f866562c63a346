"""The rats, dice, missions and tokens. Each colour is also written out."""

from typing import Final

from attrs import frozen

from mermaid_rules.core.text import Language, Text
from mermaid_rules.drawing.svg import group
from mermaid_rules.ship.colours import swatch
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.pieces import Face
from mermaid_rules.ship.publish.kit import icons
from mermaid_rules.ship.publish.kit.board import CHEDDAR, MARKER
from mermaid_rules.workbench.publish.components import Kind
from mermaid_rules.workbench.publish.kit import art
from mermaid_rules.workbench.publish.kit.art import CARD, GREY, SEA, WATER, back, frame, icon, line
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import Design, Size

_SINKING: Final = Size(28, 28)
_MISSION: Final = Text("Mission", "任务")
_STAND_IN: Final = Text("stand-in", "代用")
_WATER: Final = Text("Water", "水位")
_CLIMBS: Final = Text(
    "This ship does not slide into the sea. The water marker climbs its left side instead.",
    "这张游轮图版不用往下拉，改让水位线标记沿它的左侧上升。",
)


@frozen
class Tokens:
    """The designs of one edition's pieces, in one language."""

    edition: Edition
    language: Language

    def rat(self, kind: Kind, copy: int) -> Design:
        return art.standee(self._rat(kind.id, 0, 0, 13), kind.name[self.language])

    def die(self, kind: Kind, copy: int) -> Design:
        name = kind.name[self.language]
        faces = [self._face(face, kind.id, name) for face in self.edition.numbers.dice[kind.id]]
        return art.die(name, faces, self._admission("dice"))

    def mission(self, kind: Kind, copy: int) -> Design:
        names = self.edition.numbers.glossary
        face = [
            frame(CARD, GREY, 2),
            lettered(_MISSION[self.language], Box(4, 3, 36, 8), 4.6, bold=True),
            lettered(self._admission("missions"), Box(4, 61.5, 36, 3.5), 2.1, fill=GREY),
        ]
        for index, rat in enumerate(kind.id.split()):
            y = 20 + 16 * index
            name = names.name("colour", rat)[self.language]
            face.append(self._rat(rat, 12, y - 1, 15))
            face.append(lettered(name, Box(21, y - 7, 19, 14), 4.4, bold=True, align="start"))
        return Design(CARD, "".join(face), back(CARD, icons.LIFEBUOY, GREY))

    def sinking(self, kind: Kind, copy: int) -> Design:
        face = [
            frame(_SINKING, SEA),
            lettered(kind.id, Box(4, 2, 20, 14), 10.5, bold=True),
            icon(WATER, 14, 18.5, 8, SEA),
            lettered(self._admission("sinkings"), Box(3, 22.7, 22, 3.2), 2.1, fill=GREY),
        ]
        return Design(_SINKING, "".join(face), back(_SINKING, WATER, SEA))

    def cheese(self, kind: Kind, copy: int) -> Design:
        value = lettered(kind.id, Box(11, 1, 8, 9), 6.5, bold=True)
        face = icon(icons.CHEESE, 6, 5.5, 8, CHEDDAR) + value
        return Design(MARKER, face, back(MARKER, icons.CHEESE, CHEDDAR))

    def water_marker(self, kind: Kind, copy: int) -> Design:
        name = lettered(_WATER[self.language], Box(1, 6.3, 13, 4), 2.8, bold=True)
        pointer = line("M15 2l4 3.5-4 3.5z", SEA, 0.5)
        return Design(MARKER, icon(WATER, 7.5, 3.8, 7, SEA) + name + pointer, step=_CLIMBS)

    def _face(self, face: Face, die: str, name: str) -> str:
        if face.kind == "number":
            sign = lettered(face.floors, Box(-3.3, -5.5, 6.6, 7.6), 5.8, bold=True)
        else:
            sign = icon(icons.SIGNS[face.kind], 0, -1.7, 6)
        return group(
            line("M-7-7h14v14h-14z", self._paint(die), 0.8),
            sign,
            line(art.ring(0, -1.7, 4.3), weight=0.35) if face.circled else "",
            line("M4-6l2 2m0-2-2 2", weight=0.5) if face.crossed else "",
            lettered(name, Box(-6.2, 3, 12.4, 3.4), 2.4, bold=True),
            data_shows=face,
        )

    def _rat(self, rat: str, x: float, y: float, side: float) -> str:
        body = icon(icons.RAT_BODY, x, y, side, fill=self._paint(rat))
        return body + icon(icons.RAT_TAIL, x, y, side)

    def _paint(self, colour: str) -> str:
        return swatch(self.edition.numbers.colours, colour)

    def _admission(self, key: str) -> str:
        """What a piece says of itself if we made up what it shows."""
        return _STAND_IN[self.language] if key in self.edition.stand_ins else ""
