"""Guesses the shape of a field, which is the set of its values, from those that it was seen with.

A guess is proved before it is used. A rule can tell `True` from 1, and a named tuple from a plain
one, though `==` cannot. So a value fits these shapes only if its types are the same too.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Final

from attrs import frozen

from mermaid_rules.verify.derive import merging, sequences, terms
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.operators import equal, is_number
from mermaid_rules.verify.derive.shapes import (
    Between,
    Coded,
    Each,
    Fields,
    OneOf,
    Pile,
    Places,
    Shape,
    Subset,
)
from mermaid_rules.verify.derive.terms import Graph, Symbolic, Truth, all_, and_, any_, not_
from mermaid_rules.verify.derive.values import (
    Dict,
    Record,
    Union,
    Value,
    class_of,
    field_names,
    fixed,
    is_hashable,
    options_of,
    sequence,
)
from mermaid_rules.verify.search.interning import Interner, are_same

MOST_VALUES: Final = 400
"""A number with a wider range than this is taken to have no bound."""
MOST_OPTIONS: Final = 200
LONGEST: Final = 60


class Shapeless(Exception):
    """No shape of a reasonable size holds all the values."""


@frozen
class _Listed(OneOf):
    """One of some plain values, which may be equal so long as they are not the same."""

    def fit(self, m: Machine, value: Value) -> Coded:
        found = [_is_just(m, value, option) for option in self.options]
        return Coded(value, found[:-1], not_(any_(found)))


@frozen
class _AllOf(Shape):
    """The tuples of a shape whose items are all of one type."""

    kind: type
    shape: Shape

    def arbitrary(self, graph: Graph) -> Coded:
        return self.shape.arbitrary(graph)

    def fit(self, m: Machine, value: Value) -> Coded:
        fitted = self.shape.fit(m, value)
        strays = [
            and_(there, cond)
            for there, item in sequences.items(m, value).entries
            for cond, option in options_of(item)
            if class_of(option) is not self.kind
        ]
        return fitted._replace(misfit=any_([fitted.misfit, *strays]))


def _is_just(m: Machine, value: Value, plain: Any) -> Truth:
    """Whether a value is a plain one, with the same types and parts throughout."""
    if not isinstance(value, Symbolic):
        return is_hashable(value) and value == plain and are_same(value, plain)
    if isinstance(value, Union):
        return any_([and_(cond, _is_just(m, option, plain)) for cond, option in value.options])
    if class_of(value) is not type(plain):
        return False
    if is_number(value):
        return equal(m, value, plain)
    if isinstance(value, Record):
        return all_(_is_just(m, part, getattr(plain, name)) for name, part in value.fields.items())
    if isinstance(value, Dict):
        pairs = [(cond, fixed(tuple, pair)) for cond, *pair in merging.dict_entries(value)]
        return _is_just(m, sequence(tuple, pairs), tuple(plain.items()))
    parts = [terms.equals(sequences.size(m, value), len(plain))]
    for there, index, item in sequences.numbered(sequences.items(m, value).entries):
        for place in range(terms.least(index), min(terms.most(index) + 1, len(plain))):
            here = and_(there, terms.equals(index, place))
            parts.append(not_(and_(here, not_(_is_just(m, item, plain[place])))))
    return all_(parts)


def one_of(values: Sequence[Any]) -> Shape:
    """The shape that lists these values."""
    if not all(map(is_hashable, values)):
        raise Shapeless
    numbers = Interner(lenient=True).numbers(values)
    if len(options := dict(zip(numbers, values, strict=True))) > MOST_OPTIONS:
        raise Shapeless
    return _Listed(list(options.values()))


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
    if max(copies.values()) > 1:
        return _AllOf(type(items[0]), Pile(dict(sorted(copies.items()))))
    return _AllOf(type(items[0]), Subset(sorted(copies)))
