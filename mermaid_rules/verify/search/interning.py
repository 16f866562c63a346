"""Numbers for values, so that states share their parts and are compared exactly and quickly."""

import copy
import dataclasses
import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from itertools import chain
from operator import attrgetter
from typing import Any, Final, NamedTuple

import attrs

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.values import FrozenDict

_ENTRY: Final = 400
"""The bytes counted for a value: its object, its key, and its entries in tables that may double."""
_SLOT: Final = 16
"""The bytes for each item of a tuple: one reference in the tuple, and one in its key."""
_HASHED: Final = 120
"""The bytes for each part of a value that is kept in a hash table, as a set's and a dict's are."""


class Changeable(TypeError):
    """A value that can change in place, so that it cannot stand for a moment in a game."""


class _Shape(NamedTuple):
    """How to take values of one type apart, and to make an equal one from equal parts."""

    split: Callable[[Any], Iterable[Any]]
    join: Callable[[Any, Sequence[Any]], Any]
    part_size: int = _HASHED
    is_ordered: bool = True


class Interner:
    """Gives two values the same number only if they have the same types and parts throughout.

    That is stricter than `==`, which takes `True` for 1, and overlooks the order of a table and
    any field with `eq=False`. A rule could tell those apart. Nothing is hashed down to a digest.
    """

    def __init__(self, lenient: bool = False) -> None:
        """If `lenient`, lists, sets and dicts are taken too: for values that no rule sees again."""
        self.values: list[Any] = []
        """The one copy that is kept of each value, by its number."""
        self.size = 0
        """The bytes in use, at most. It is counted, so it is the same in every run."""
        self._lenient = lenient
        self._by_key: dict[Hashable, int] = {}
        self._by_id: dict[int, int] = {}

    def numbers(self, values: Iterable[Any]) -> list[int]:
        """The number of each value. Most are the kept copies, which are known at a glance."""
        known, found = self._by_id.get, []
        for value in values:  # They are so few that a comprehension's own cost would show.
            found.append(self.number(value) if (n := known(id(value))) is None else n)
        return found

    def number(self, value: Any) -> int:
        """A value's number. Raises `Changeable` for one that has no hash."""
        kind: Any = type(value)
        if (shape := _shape(kind, self._lenient)) is None:
            key: Hashable = kind, value.hex() if kind is float else value
        else:
            parts = self.numbers(shape.split(value))
            key = kind, *(parts if shape.is_ordered else sorted(parts))
        try:
            number = self._by_key.get(key)
        except TypeError:
            if not self._lenient:
                raise Changeable(kind.__name__) from None
            number = self._by_key.get(key := (kind, object()))
        if number is None:
            if shape:
                value = shape.join(value, [self.values[part] for part in parts])
            self.size += _ENTRY + (shape.part_size * len(parts) if shape else _leaf_size(value))
            number = self._by_key[key] = self._by_id[id(value)] = len(self.values)
            self.values.append(value)
        return number


def are_same(one: object, other: object) -> bool:
    """Whether two values have the same types and parts throughout, as `Interner` compares them."""
    return one is other or len(set(Interner(lenient=True).numbers([one, other]))) == 1


def attribute_names(value: object) -> tuple[str, ...]:
    """All that an attrs or dataclass instance holds, but for what it has worked out and kept."""
    kind: Any = type(value)
    declared = _declared(kind)
    if not hasattr(value, "__dict__"):
        return declared
    if (accounted := _accounted(kind)).issuperset(vars(value)):
        return declared
    return *declared, *sorted(vars(value).keys() - accounted)


@cache
def _declared(kind: Any) -> tuple[str, ...]:
    fields = attrs.fields(kind) if attrs.has(kind) else dataclasses.fields(kind)
    return tuple(each.name for each in fields)


@cache
def _accounted(kind: Any) -> frozenset[str]:
    members = chain.from_iterable(vars(base).items() for base in kind.__mro__)
    kept = (name for name, member in members if isinstance(member, cached_property))
    return frozenset([*_declared(kind), *kept, "_attrs_cached_hash"])


@cache
def _shape(kind: Any, lenient: bool) -> _Shape | None:
    """`None` for a type whose own `==` is relied on: a number, a text, an enum, an edition."""
    if issubclass(kind, Edition):
        return None
    if issubclass(kind, tuple):
        return _Shape(iter, lambda _, parts: tuple.__new__(kind, parts), _SLOT)
    if kind is frozenset or (lenient and kind in (set, list)):
        return _Shape(iter, lambda _, parts: kind(parts), is_ordered=kind is list)
    if kind is FrozenDict or (lenient and kind is dict):
        return _Shape(
            lambda table: chain.from_iterable(table.items()),
            lambda _, parts: kind(zip(parts[::2], parts[1::2], strict=True)),
        )
    is_record = attrs.has(kind) or dataclasses.is_dataclass(kind)
    if not (is_record and (kind.__hash__ or lenient)):
        return None
    if not kind.__dictoffset__ and (names := _declared(kind)):  # The usual case, and quick.
        read = attrgetter(*names)
        return _Shape(read if names[1:] else lambda value: (read(value),), _with_attributes)
    return _Shape(_attributes, _with_attributes)


def _attributes(value: object) -> list[object]:
    """The values, and then the names of any that are not fields."""
    kind: Any = type(value)
    names = attribute_names(value)
    return [*[getattr(value, name) for name in names], *names[len(_declared(kind)) :]]


def _with_attributes(value: object, parts: Sequence[object]) -> object:
    twin = copy.copy(value)
    for name, part in zip(attribute_names(value), parts, strict=False):
        object.__setattr__(twin, name, part)
    return twin


def _leaf_size(value: object) -> int:
    if isinstance(value, str | bytes):
        return 4 * len(value)
    return value.bit_length() // 7 if isinstance(value, int) else sys.getsizeof(value)
