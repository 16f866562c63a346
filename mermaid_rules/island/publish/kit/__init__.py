"""Mermaid Island's print-and-play kit."""

from collections.abc import Mapping

from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.publish.kit.board import board
from mermaid_rules.island.publish.kit.cards import Cards
from mermaid_rules.island.publish.kit.tokens import Tokens
from mermaid_rules.workbench.publish.kit.pieces import Kit


def kit(edition: Edition, rules: Mapping[str, RuleText], language: Language) -> Kit:
    """A design for each key of the list of components."""
    cards, tokens = Cards(edition, rules, language), Tokens(edition, language)
    designs = {
        "action": cards.action,
        "tide": cards.tide,
        "character": cards.character,
        "treasure": cards.treasure,
        "monster": cards.monster,
        "certificate": tokens.certificate,
        "boat": tokens.boat,
        "pawn": tokens.pawn,
        "tide_marker": tokens.tide_marker,
        "first_marker": tokens.first_marker,
        "bento": tokens.bento,
        "mark": tokens.mark,
        "die": tokens.die,
    }
    return Kit(board(edition.numbers, language), designs)
