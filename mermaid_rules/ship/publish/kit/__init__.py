"""Abandon Ship's print-and-play kit."""

from mermaid_rules.core.text import Language
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.publish.kit.board import board
from mermaid_rules.ship.publish.kit.tokens import Tokens
from mermaid_rules.workbench.publish.kit.pieces import Kit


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
    return Kit(board(edition.numbers, language), designs)
