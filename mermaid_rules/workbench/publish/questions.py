"""The rulings that matter in an edition, each as a question with this edition's answer."""

from mermaid_rules.core.text import Text
from mermaid_rules.workbench.publish.brief import Brief
from mermaid_rules.workbench.publish.document import Paragraph


def answers(brief: Brief) -> list[Paragraph]:
    """A ruling matters if another answer would change some rule's text, or if it has no rule."""
    spec, chosen = brief.definition.spec, brief.edition.rulings.as_dict()
    placed = {name for rule in spec.rules.values() for name in rule.rulings}
    ours = _texts(brief, {})
    return [
        Paragraph(ruling.options[chosen[name]], ruling.question)
        for name, ruling in spec.rulings.items()
        if name not in placed or any(_texts(brief, {name: it}) != ours for it in ruling.options)
    ]


def _texts(brief: Brief, rulings: dict[str, str]) -> dict[str, Text]:
    rules = brief.definition.rulebook(brief.edition.changed(rulings))
    return {rule: reading.says for rule, reading in rules.items() if reading.in_force}
