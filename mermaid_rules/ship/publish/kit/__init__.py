"""Abandon Ship's print-and-play kit."""

from typing import Final

from mermaid_rules.core.text import Language, Text
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.publish.kit.board import board
from mermaid_rules.ship.publish.kit.tokens import Tokens
from mermaid_rules.workbench.publish.kit.art import DICE_STEP
from mermaid_rules.workbench.publish.kit.pieces import Kit

_CREDIT: Final = Text(
    "A game by Reiner Knizia. This kit is unofficial, and has our own drawings.",
    "Reiner Knizia 设计的游戏。这是非官方道具，图案由我们自绘。",
)
_WATER_STEP: Final = Text(
    "This ship does not slide into the sea. The water marker climbs its left side instead.",
    "这张游轮图版不用往下拉，改让水位线标记沿它的左侧上升。",
)


def kit(edition: Edition, language: Language) -> Kit:
    """A design for each key of the list of components."""
    tokens = Tokens(edition, language)
    designs = {
        "water_marker": tokens.water_marker,
        "rat": tokens.rat,
        "die": tokens.die,
        "mission": tokens.mission,
        "sinking": tokens.sinking,
        "cheese": tokens.cheese,
    }
    steps = {"die": DICE_STEP, "water_marker": _WATER_STEP}
    return Kit(_CREDIT, board(edition.numbers, language), designs, steps)
