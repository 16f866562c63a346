"""Abandon Ship's own parts of a printed edition."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mermaid_rules.core.events import Event
from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language, Text
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.publish import chapters, story
from mermaid_rules.ship.publish.components import components
from mermaid_rules.ship.publish.kit import kit
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.components import Component
from mermaid_rules.workbench.publish.document import Block, Picture, Section
from mermaid_rules.workbench.publish.example import Example
from mermaid_rules.workbench.publish.kit.pieces import Kit
from mermaid_rules.workbench.publish.parts import PublishParts


class ShipPublishing(PublishParts):
    credit = Text(
        "A game by Reiner Knizia. This unofficial edition has our own words and drawings, and "
        "follows a player's summary, not the publisher's rulebook.",
        "本游戏由 Reiner Knizia 设计。这是非官方版本，文字和图案都由我们自己编写、绘制，"
        "依据的是一位玩家写的摘要，而非出版方的规则书。",
    )
    errata_for = Text(
        "Errata and changes, for readers of the player's summary", "规则摘要的勘误与改动"
    )

    def components(self, edition: Edition) -> list[Component]:
        return components(edition)

    def kit(self, edition: Edition, rules: Mapping[str, RuleText], language: Language) -> Kit:
        return kit(edition, language)

    def cover(self, brief: Brief) -> Picture:
        return chapters.cover(brief)

    def introduction(self, brief: Brief) -> Sequence[Block]:
        return chapters.introduction()

    def chapter(self, brief: Brief, key: str, example: Example) -> Sequence[Block]:
        return chapters.chapter(brief, key, example.setup.state)

    def reference(self, brief: Brief) -> Sequence[Section]:
        return chapters.reference(brief)

    def effort(self, edition: Edition) -> int:
        return 8000

    def merit(self, end: Any, events: Sequence[Event]) -> float:
        return story.merit(end, events)

    def story(self, brief: Brief, example: Example) -> Iterable[Block]:
        return story.story(brief, example)
