"""Rulings and numbers as an author declares them: one field for each."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple, TypeAlias

from attrs import field

from mermaid_rules.core.document import Node
from mermaid_rules.core.numbers import whole
from mermaid_rules.core.text import Text

Words: TypeAlias = str | Text
"""Words in one language, or in both."""

DECLARED: Final = "declared"
"""The key, in a field's metadata, of its `RulingField` or `NumberField`."""
MOST: Final = 999_999
"""No number is greater than this, or less than its negative."""
_LONGEST: Final = 200


class RulingField(NamedTuple):
    """The arguments of `ruling`."""

    question: Words
    options: Mapping[str, Words]
    rule: str
    evidence: Words


class NumberField(NamedTuple):
    """The arguments of `number`."""

    default: int | tuple[int, ...]
    least: int
    most: int
    means: Words


def ruling(
    question: Words, options: Mapping[str, Words], *, rule: str = "", evidence: Words = ""
) -> Any:
    """A field of your `Rulings`: a place where the rules can be read in more than one way.

    `options` gives each option's id with its answer to the question; the first is the default.
    `rule` is the id of the rule that it settles, and `evidence` says why there is doubt.
    """
    declared = RulingField(question, dict(options), rule, evidence)
    return field(default=next(iter(options), None), kw_only=True, metadata={DECLARED: declared})


def number(default: int | Sequence[int], least: int, most: int, means: Words = "") -> Any:
    """A field of your `Numbers`: a whole number, or a tuple of them, that a house rule may change.

    A house rule must keep each from `least` to `most`. `means` says what it is for.
    """
    value = tuple(default) if isinstance(default, Sequence) else default
    one = whole(least, most)

    def several(node: Node) -> tuple[int, ...]:
        return tuple(map(one, node.items(1, _LONGEST)))

    metadata = {
        "read": several if isinstance(value, tuple) else one,
        "partial": False,
        "spread": False,
        DECLARED: NumberField(value, least, most, means),
    }
    return field(default=value, kw_only=True, metadata=metadata)
