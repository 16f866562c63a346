"""The print-and-play kit: every component of an edition, at true size, on sheets to cut up."""

from collections.abc import Mapping
from typing import Any

from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.text import Language
from mermaid_rules.define import Definition
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.kit import document
from mermaid_rules.workbench.publish.parts import parts_of


def printables(
    definition: Definition[Any], edition: Any, rules: Mapping[str, RuleText], language: Language
) -> str:
    """The whole of `printables.html`. `rules` is the edition's rulebook."""
    brief, parts = Brief(definition, edition, rules, language), parts_of(definition)
    kit = parts.kit(edition, rules, language)
    if kit is None:
        return document.no_kit(brief)
    reference = [section for section in parts.reference(brief) if section.blocks]
    return document.written(brief, kit, parts.credit, parts.components(edition), reference)
