"""Mermaid Island's own parts of a printed edition."""

from collections.abc import Mapping

from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language, Text
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.publish.components import components
from mermaid_rules.island.publish.kit import kit
from mermaid_rules.workbench.publish.components import Component
from mermaid_rules.workbench.publish.kit.pieces import Kit
from mermaid_rules.workbench.publish.parts import PublishParts


class IslandPublishing(PublishParts):
    credit = Text(
        "An unofficial edition of a game by the authors of its Chinese rulebook, in our own words. "
        "Chiikawa and its characters belong to their creator, Nagano.",
        "本游戏出自其中文规则书的作者，这是用我们自己的话写成的非官方版本。"
        "吉伊卡哇及其角色属于原作者 Nagano。",
    )

    def components(self, edition: Edition) -> list[Component]:
        return components(edition)

    def kit(self, edition: Edition, rules: Mapping[str, RuleText], language: Language) -> Kit:
        return kit(edition, rules, language)
