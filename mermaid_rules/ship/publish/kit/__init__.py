"""Abandon Ship's print-and-play kit."""

from typing import Final

from mermaid_rules.core.text import Language, Text
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.publish.kit.board import board
from mermaid_rules.ship.publish.kit.tokens import Tokens
from mermaid_rules.workbench.publish.kit.pieces import Kit

_CREDIT: Final = Text(
    "A game by Reiner Knizia. This kit is unofficial, and has our own drawings.",
    "Reiner Knizia 设计的游戏。这是非官方道具，图案由我们自绘。",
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
    return Kit(_CREDIT, board(edition.numbers, language), designs)
