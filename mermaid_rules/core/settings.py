"""A house rule's numbers by name: as we print them in Chinese, and as users type them."""

from collections.abc import Mapping
from typing import Any

from mermaid_rules.core.names import spellings_of
from mermaid_rules.core.numbers import Numbers
from mermaid_rules.core.text import Text


def number_name(numbers: Numbers, key: str) -> Text:
    """`carry_limit` or `tides.moonlit`, with its Chinese."""
    first, dot, entry = key.partition(".")
    if isinstance(table := numbers.as_table().get(first), dict) and entry in table:
        (entry,) = numbers.stated_in_chinese(first, {entry: table[entry]})
    return Text(key, numbers.spec.term("number", first).zh + dot + entry)


def number_spellings(numbers: Numbers) -> dict[str, str]:
    """Each way to name one of `numbers.wholes()`, with its key."""
    return spellings_of({key: [number_name(numbers, key).zh] for key in numbers.wholes()})


def house_in_chinese(numbers: Numbers, table: Mapping[str, Any]) -> dict[str, Any]:
    """A `[house]` table such as `numbers.changes()`, in Chinese. It reads back as the same."""
    name = numbers.spec.term
    return {name("number", k).zh: numbers.stated_in_chinese(k, v) for k, v in table.items()}
