"""Mermaid Island's print-and-play kit."""

from collections.abc import Mapping
from typing import Final

from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language, Text
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.publish.kit.board import board
from mermaid_rules.island.publish.kit.cards import Cards
from mermaid_rules.island.publish.kit.tokens import Tokens
from mermaid_rules.workbench.publish.kit.pieces import Kit

_CREDIT: Final = Text(
    "An unofficial kit, with our own drawings. The game belongs to the authors of its Chinese "
    "rulebook, and Chiikawa's characters to their owners.",
    "非官方道具，图案由我们自绘。游戏属于其中文规则书的作者，吉伊卡哇的角色属于其权利人。",
)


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
    return Kit(_CREDIT, board(edition.numbers, language), designs)
