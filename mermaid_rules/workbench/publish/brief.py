"""What is being published."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from mermaid_rules.core.events import Event
from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import NOTHING, Language, Text
from mermaid_rules.define import Definition
from mermaid_rules.workbench.publish.document import Paragraph, Picture


@frozen
class Brief:
    """One edition of one game, with its rules as they are to be printed, in one language."""

    definition: Definition[Any]
    edition: Any
    rules: Mapping[str, RuleText]
    language: Language

    def has(self, rule: str) -> bool:
        """Whether a rule is in the edition."""
        return rule in self.rules and self.rules[rule].in_force

    def says(self, rule: str) -> Text:
        """A rule's text; nothing if it is not in the edition."""
        return self.rules[rule].says if self.has(rule) else NOTHING

    def chapter(self, key: str) -> list[str]:
        """The rules of a chapter that are in the edition."""
        return [id for id, it in self.rules.items() if it.in_force and it.rule.chapter == key]

    def paragraphs(self, *rules: str) -> list[Paragraph]:
        """Each of these rules that is in the edition, after its title."""
        return [Paragraph(self.says(r), self.rules[r].rule.title) for r in rules if self.has(r)]

    def sentence(self, event: Event) -> Text:
        """An event, with the edition's names for things."""
        return self.definition.sentence(event, self.edition)

    def picture(self, name: str, state: Any, caption: Text) -> Picture:
        """The game's own picture of a state."""
        return Picture(name, self.definition.svg(state, self.language), caption)
