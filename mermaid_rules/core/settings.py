"""A house rule's numbers by name: as we print them in Chinese, and as users type them."""

from collections.abc import Mapping
from typing import Any

from mermaid_rules.core import choices
from mermaid_rules.core.names import spellings_of
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.text import Text
from mermaid_rules.core.ties import criterion, tie_break_of


def number_name(numbers: Numbers, key: str) -> Text:
    """`carry_limit` or `tides.moonlit`, with its Chinese."""
    first, dot, entry = key.partition(".")
    if isinstance(table := numbers.as_table().get(first), dict) and entry in table:
        (entry,) = numbers.stated_in_chinese(first, {entry: table[entry]})
    elif "." in entry:  # A part of a card, such as `fog.adjust.trek_steps`.
        card, *parts = entry.split(".")
        entry = ".".join([card, *(_part_in_chinese(numbers, part) for part in parts)])
    return Text(key, numbers.spec.term("number", first).zh + dot + entry)


def _part_in_chinese(numbers: Numbers, part: str) -> str:
    spec = numbers.spec
    return (*spec.key_names(part), *spec.number_names(part), part)[0]


def number_spellings(numbers: Numbers) -> dict[str, str]:
    """Each way to name one of `numbers.wholes()`, with its key."""
    return spellings_of({key: [number_name(numbers, key).zh] for key in numbers.wholes()})


def house_in_chinese(
    numbers: Numbers, table: Mapping[str, Any], is_exact: bool = False
) -> dict[str, Any]:
    """A `[house]` table such as `numbers.changes()`, in Chinese. It reads back as the same rules.

    An edition keeps the text of its tie-break, so an exact table leaves that as it was written.
    """
    name = numbers.spec.term
    if not is_exact and (entries := tie_break_of(numbers)) and "tie_break" in table:
        own = {entry: criterion(numbers, entry).written.zh for entry in entries}
        table = {**table, "tie_break": [own.get(entry, entry) for entry in table["tie_break"]]}
    return {name("number", k).zh: numbers.stated_in_chinese(k, v) for k, v in table.items()}


def edition_rule_name(numbers: Numbers, rule: str) -> Text:
    """As `rule_name`, for any rule of an edition. A new card's rule goes by the card's name."""
    if rule not in numbers.new_rules:
        return choices.rule_name(numbers.spec, rule)
    kind, _, card = rule.partition(".")
    return Text(rule, numbers.glossary.name(kind, card).zh)


def rule_spellings(numbers: Numbers) -> dict[str, str]:
    """Each way to name a rule of an edition, with its id."""
    new = spellings_of({r: [edition_rule_name(numbers, r).zh] for r in numbers.new_rules})
    usual = choices.rule_spellings(numbers.spec, numbers.rule_ids)
    return usual | {name: rule for name, rule in new.items() if name not in usual}
