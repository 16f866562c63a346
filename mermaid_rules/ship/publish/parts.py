"""Abandon Ship's own parts of a printed edition."""

from collections.abc import Mapping

from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language, Text
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.publish.components import components
from mermaid_rules.ship.publish.kit import kit
from mermaid_rules.workbench.publish.components import Component
from mermaid_rules.workbench.publish.kit.pieces import Kit
from mermaid_rules.workbench.publish.parts import PublishParts


class ShipPublishing(PublishParts):
    credit = Text(
        "A game by Reiner Knizia. This unofficial edition is in our own words, and follows a "
        "player's summary, not the publisher's rulebook.",
        "本游戏由 Reiner Knizia 设计。这是用我们自己的话写成的非官方版本，"
        "依据的是一位玩家写的摘要，而非出版方的规则书。",
    )

    def components(self, edition: Edition) -> list[Component]:
        return components(edition)

    def kit(self, edition: Edition, rules: Mapping[str, RuleText], language: Language) -> Kit:
        return kit(edition, language)
