"""What a shipped game adds to its printed edition."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language, Text
from mermaid_rules.define import Definition
from mermaid_rules.workbench.publish.components import Component

if TYPE_CHECKING:
    from mermaid_rules.workbench.publish.kit.pieces import Kit


class PublishParts:
    """The plain defaults. A game's `publish_parts` gives an instance of a subclass."""

    credit: Text | None = None
    """Whose game it is."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition = definition

    def components(self, edition: Any) -> Sequence[Component]:
        """All that the largest party needs. An author's game does not say."""
        return ()

    def kit(self, edition: Any, rules: Mapping[str, RuleText], language: Language) -> "Kit | None":
        """How those components look in print. An author's game has no kit."""
        return None


def parts_of(definition: Definition[Any]) -> PublishParts:
    """A game's own parts, or the defaults."""
    return definition.publish_parts() or PublishParts(definition)
