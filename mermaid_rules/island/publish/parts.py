"""Mermaid Island's own parts of a printed edition."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mermaid_rules.core.events import Event
from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language, Text
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.publish import chapters, corrections, example, pictures, story
from mermaid_rules.island.publish.components import components
from mermaid_rules.island.publish.kit import kit
from mermaid_rules.island.publish.reference import reference
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.choosing import Bot
from mermaid_rules.workbench.publish.components import Component
from mermaid_rules.workbench.publish.document import Block, Picture, Section
from mermaid_rules.workbench.publish.example import Example
from mermaid_rules.workbench.publish.kit.pieces import Kit
from mermaid_rules.workbench.publish.parts import Corrections, PublishParts


class IslandPublishing(PublishParts):
    credit = Text(
        "An unofficial edition, with our own words and drawings. The game belongs to the authors "
        "of its Chinese rulebook, and Chiikawa's characters to their owners.",
        "这是非官方版本，文字和图案都由我们自己编写、绘制。"
        "游戏属于其中文规则书的作者，吉伊卡哇的角色属于其权利人。",
    )

    def components(self, edition: Edition) -> list[Component]:
        return components(edition)

    def kit(self, edition: Edition, rules: Mapping[str, RuleText], language: Language) -> Kit:
        return kit(edition, rules, language)

    def cover(self, brief: Brief) -> Picture:
        return pictures.cover(brief)

    def introduction(self, brief: Brief) -> Sequence[Block]:
        return chapters.introduction(brief)

    def chapter(self, brief: Brief, key: str, example: Example) -> Sequence[Block]:
        return chapters.chapter(brief, key, example.setup.state)

    def reference(self, brief: Brief) -> Sequence[Section]:
        return reference(brief)

    def players(self, edition: Edition) -> Any:
        return example.cast(edition, super().players(edition))

    def bot(self, edition: Edition) -> Bot:
        return example.example_bot(self.definition, edition)

    def effort(self, edition: Edition) -> int:
        return example.effort(edition)

    def merit(self, end: Any, events: Sequence[Event]) -> float:
        return example.merit(end, events)

    def story(self, brief: Brief, example: Example) -> Iterable[Block]:
        return story.story(brief, example)

    def corrections(self, brief: Brief) -> Corrections:
        return corrections.corrections(brief)
