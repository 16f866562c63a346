"""An edition's terms in words: its rulings as questions and answers, its variants and numbers."""

from collections.abc import Iterator
from typing import Any

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.settings import number_name
from mermaid_rules.core.text import Text
from mermaid_rules.workbench.readings.accounts import differing
from mermaid_rules.workbench.readings.wording import answered


def differences(edition: Edition[Any, Any], base: Edition[Any, Any]) -> list[Text]:
    """A sentence for each ruling, variant and number in which an edition differs from another."""
    options = edition.rulings.as_dict()
    rulings = (answered(edition.numbers.spec, {n: options[n]}) for n in differing((base, edition)))
    return [*rulings, *other_differences(edition, base)]


def other_differences(edition: Edition[Any, Any], base: Edition[Any, Any]) -> Iterator[Text]:
    """The same without the rulings."""
    spec, usual = edition.numbers.spec, base.numbers.changes()
    for variant in edition.variants:
        if variant not in base.variants:
            yield Text("Variant: {it}.", "变体：{it}。").format(it=spec.name("variant", variant))
    for key, value in edition.numbers.changes().items():
        if value != usual.get(key):
            line = Text("{key} is changed.", "{key}有改动。")
            if isinstance(value, int):
                line = Text("{key} is {n}.", "{key}为 {n}。")
            yield line.format(key=number_name(edition.numbers, key), n=value)
