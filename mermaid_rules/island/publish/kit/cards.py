"""The island's cards. What a card does is told in the words of the edition's rulebook."""

from collections.abc import Mapping
from typing import Final

from attrs import frozen

from mermaid_rules.core.rulebook import RuleText, card_text
from mermaid_rules.core.text import COMMA, NOTHING, Language, Text
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.publish.components import SHRIMP, treasure_cards
from mermaid_rules.island.publish.kit import icons
from mermaid_rules.island.publish.kit.board import TILE
from mermaid_rules.workbench.publish.components import Kind
from mermaid_rules.workbench.publish.document import capital
from mermaid_rules.workbench.publish.kit.art import (
    CARD,
    GREY,
    SEA,
    WATER,
    back,
    card,
    frame,
    icon,
    line,
)
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import Design

_ACTION, _CHARACTER, _TREASURE, _MONSTER = "#b45309", "#7e22ce", "#a16207", "#b91c1c"

_KINDS: Final = {
    "action": Text("Action", "行动"),
    "tide": Text("Tide", "潮汐"),
    "character": Text("Character", "角色"),
}
_ORDER: Final = Text("Order: {n} of {all}", "结算顺序 {n}/{all}")
_FLOODS: Final = Text("column{s} flood{verb}", "列被淹")
_NO_EVENT: Final = Text("No event.", "没有事件。")
_NO_ABILITY: Final = Text("No ability.", "没有特殊能力。")
_DEALT: Final = Text("column{s} {columns}", "第 {columns} 列")
_RESERVE: Final = Text("reserve", "备用")
_FEROCITY: Final = Text("ferocity", "凶暴度")


@frozen
class Cards:
    """The designs of one edition's cards, in one language."""

    edition: Edition
    rules: Mapping[str, RuleText]
    language: Language

    def action(self, kind: Kind, copy: int) -> Design:
        kinds = self.edition.numbers.resolution
        order = [card for card in kinds if self.rules[f"action.{card}"].in_force]
        note = _ORDER.format(n=order.index(kind.id) + 1, all=len(order))[self.language]
        drawing = icon(icons.ACTIONS[kind.id], 0, 0, 16, _ACTION)
        face = self._card("action", kind, drawing, _NO_EVENT, _ACTION, note)
        return Design(CARD, face, back(CARD, icons.BOAT, _ACTION))

    def tide(self, kind: Kind, copy: int) -> Design:
        columns = self.edition.numbers.tide_columns[kind.id]
        floods = _FLOODS.format(s="s" * (columns != 1), verb="s" * (columns == 1))[self.language]
        drawing = (
            icon(icons.TIDES.get(kind.id, WATER), -9, 0, 15, SEA)
            + lettered(columns, Box(1, -9.5, 17, 13), 10, bold=True)
            + lettered(floods, Box(1, 3.5, 17, 4), 2.6)
        )
        face = self._card("tide", kind, drawing, _NO_EVENT, SEA)
        return Design(CARD, face, back(CARD, WATER, SEA))

    def character(self, kind: Kind, copy: int) -> Design:
        """Its emblem, and a box to tick for each use of an ability that runs out."""
        names = self.edition.numbers.glossary
        shape = icons.emblem(names.ids("character").index(kind.id))
        uses = self.edition.adjusted("drops_avoided", kind.id)
        boxes = "".join(f"M{9 + i // 3 * 4} {i % 3 * 4 - 5}h3v3h-3z" for i in range(uses))
        drawing = icon(shape, 0, 0, 15, _CHARACTER) + (line(boxes) if uses else "")
        return Design(CARD, self._card("character", kind, drawing, _NO_ABILITY, _CHARACTER))

    def treasure(self, kind: Kind, copy: int) -> Design:
        """It says where it starts, by which the cards are sorted for a game."""
        alike = [card for card in treasure_cards(self.edition) if card.face.id == kind.id]
        (_, value, name), columns = alike[copy]
        shape = icons.SHRIMP if kind.id == SHRIMP else icons.TREASURES.get(value, icons.GEM)
        unit = Text("point" if value == 1 else "points", "分")
        dealt = _DEALT.format(s="s" * (len(columns) > 1), columns=COMMA.join(columns))
        name = name or SPEC.name("kind", "treasure")
        face = self._tile(name, shape, value, unit, _TREASURE, dealt if columns else _RESERVE)
        return Design(TILE, face, back(TILE, icons.SPARKLE, _TREASURE))

    def monster(self, kind: Kind, copy: int) -> Design:
        shape = icons.MONSTERS.get(kind.id, icons.LURKER)
        ferocity = self.edition.numbers.ferocity[kind.id]
        face = self._tile(kind.name, shape, ferocity, _FEROCITY, _MONSTER)
        return Design(TILE, face + frame(TILE, _MONSTER, 0.8), back(TILE, icons.LURKER, _MONSTER))

    def _card(
        self, deck: str, kind: Kind, drawing: str, otherwise: Text, colour: str, note: str = ""
    ) -> str:
        language = self.language
        says = card_text(self.rules, deck, kind.id)[language] or otherwise[language]
        return card(
            _KINDS[deck][language], capital(kind.name)[language], drawing, says, colour, note
        )

    def _tile(
        self, name: Text, shape: str, figure: object, unit: Text, colour: str, note: Text = NOTHING
    ) -> str:
        return "".join(
            [
                frame(TILE, colour),
                icon(shape, 9, 10.5, 11.5, colour),
                lettered(figure, Box(15.5, 2.5, 10, 12), 9, bold=True),
                lettered(unit[self.language], Box(15.5, 13.7, 10, 3.5), 2.4, fill=GREY),
                lettered(
                    capital(name)[self.language],
                    Box(2.5, 17.5, 23, 5.5 if note.en else 8.5),
                    3.1,
                    bold=True,
                ),
                lettered(note[self.language], Box(3, 22.8, 22, 3.2), 2.1, fill=GREY),
            ]
        )
