"""The rulings that matter in an edition, each as a question with this edition's answer."""

from functools import lru_cache
from typing import Any

from mermaid_rules.core.spec import Ruling
from mermaid_rules.core.text import Text, sentences
from mermaid_rules.define import Definition
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import Paragraph


def answers(brief: Brief) -> list[Paragraph]:
    """Each question, and its answer."""
    rulings = brief.definition.spec.rulings.values()
    return [Paragraph(_answer(brief, it), it.question) for it in rulings if _matters(brief, it)]


def _matters(brief: Brief, ruling: Ruling) -> bool:
    """Whether another answer would change some rule's text. One with no rule may always matter."""
    readings = [_texts(brief, brief.edition, ruling, option) for option in ruling.options]
    return not _rules_of(brief, ruling) or any(each != readings[0] for each in readings)


def _answer(brief: Brief, ruling: Ruling) -> Text:
    """The option's own short words were written for the standard rule. Any other rule is quoted."""
    option = brief.edition.rulings.as_dict()[ruling.id]
    usual = _texts(brief, brief.definition.standard(), ruling, option)
    rules = [rule for rule in _rules_of(brief, ruling) if brief.has(rule)]
    if all(brief.says(rule) == usual.get(rule) for rule in rules):
        return ruling.options[option]
    return sentences(map(brief.says, rules))


def _rules_of(brief: Brief, ruling: Ruling) -> list[str]:
    return [rule.id for rule in brief.definition.spec.rules.values() if ruling.id in rule.rulings]


def _texts(brief: Brief, edition: Any, ruling: Ruling, option: str) -> dict[str, Text]:
    return _in_force(brief.definition, edition.changed({ruling.id: option}))


@lru_cache(maxsize=64)
def _in_force(definition: Definition[Any], edition: Any) -> dict[str, Text]:
    return {rule: it.says for rule, it in definition.rulebook(edition).items() if it.in_force}
