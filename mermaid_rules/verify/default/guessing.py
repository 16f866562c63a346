"""Guesses the shape of a field from the values that it has been seen to have."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Final

from mermaid_rules.verify.derive.shapes import (
    Between,
    Each,
    Fields,
    Just,
    OneOf,
    Pile,
    Places,
    Shape,
    Subset,
)
from mermaid_rules.verify.derive.values import field_names, is_hashable

MOST_VALUES: Final = 400
"""A number with a wider range than this is taken to have no bound."""
MOST_OPTIONS: Final = 200
LONGEST: Final = 60


class Shapeless(Exception):
    """No shape of a reasonable size holds all the values."""


def one_of(values: Sequence[Any]) -> Shape:
    """The shape that lists these values."""
    if not all(map(is_hashable, values)) or len(options := [*dict.fromkeys(values)]) > MOST_OPTIONS:
        raise Shapeless
    return OneOf(options) if options[1:] else Just(options[0])


def shape_of(values: Sequence[Any]) -> Shape:
    """A small shape that holds all of these."""
    kind, *other_kinds = set(map(type, values))
    if other_kinds or all(value == values[0] for value in values):
        return one_of(values)
    if kind is int:
        if max(values) - min(values) > MOST_VALUES:
            raise Shapeless
        return Between(min(values), max(values))
    if kind is tuple:
        return _tuples(values)
    if names := field_names(kind):
        return Fields(kind, {n: shape_of([getattr(each, n) for each in values]) for n in names})
    return one_of(values)


def _tuples(values: Sequence[tuple[Any, ...]]) -> Shape:
    least, most = min(map(len, values)), max(map(len, values))
    if most > LONGEST:
        raise Shapeless
    if least == most:
        return Places([shape_of(column) for column in zip(*values, strict=True)])
    items = [item for value in values for item in value]
    is_plain = set(map(type, items)) in ({int}, {str})
    if not (is_plain and all(a <= b for value in values for a, b in pairwise(value))):
        return Each(shape_of(items), least, most)
    copies = Counter[Any]()
    for value in set(values):
        copies |= Counter(value)
    return (
        Pile(dict(sorted(copies.items()))) if max(copies.values()) > 1 else Subset(sorted(copies))
    )
