"""The print-and-play kit: every component of an edition, at true size, on sheets to cut up."""

from collections.abc import Mapping
from typing import Any

from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language
from mermaid_rules.define import Definition
from mermaid_rules.workbench.publish.kit import document
from mermaid_rules.workbench.publish.parts import parts_of


def printables(
    definition: Definition[Any], edition: Any, rules: Mapping[str, RuleText], language: Language
) -> str:
    """The whole of `printables.html`. `rules` is the edition's rulebook."""
    parts = parts_of(definition)
    title = definition.spec.book.title
    kit = parts.kit(edition, rules, language)
    if kit is None:
        return document.no_kit(title, language)
    return document.written(kit, parts.components(edition), title, edition.caveat, language)
