"""The values that a field can hold, as far as its annotation and some samples tell."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from mermaid_rules.core.state import Task
from mermaid_rules.core.values import cached


class Domain:
    """What one field may hold: numbers, labels, records, or tuples of any of these.

    A label is a value with no parts: text, a member of an enum, a truth value or `None`.
    """

    def __init__(self) -> None:
        self.numbers: set[Any] = set()
        self.is_numeric = False
        self.declared: list[Sequence[int]] = []
        """The runs of numbers that an annotation allows, if it lists them."""
        self.is_text = False
        """Whether its annotation allows any text at all."""
        self.labels: dict[Any, None] = {}
        self.classes: dict[type, None] = {}
        self.fields: dict[str, Domain] = {}
        """The fields of all its classes of record, by name."""
        self.containers: dict[type, None] = {}
        self.item: Domain | None = None
        self.lengths: set[int] = set()
        self.declared_lengths: set[int] = set()
        self.is_sorted = True
        """Whether every tuple that was seen was in ascending order."""
        self._seen: set[Any] = set()

    def field(self, name: str) -> "Domain":
        """The domain of a field of its records."""
        return self.fields.get(name) or self.fields.setdefault(name, Domain())

    def items(self) -> "Domain":
        """The domain of the items of its tuples."""
        self.item = self.item or Domain()
        return self.item

    def within(self) -> Iterator["Domain"]:
        """This domain, and those of all its parts."""
        yield self
        for part in (*self.fields.values(), *filter(None, [self.item])):
            yield from part.within()

    @property
    def bounds(self) -> tuple[int, int] | None:
        """The least and the greatest of the declared numbers and 0, if any are declared."""
        ends = [end for run in self.declared for end in (run[0], run[-1])]
        return (min(0, *ends), max(0, *ends)) if ends else None

    def add(self, value: Any) -> None:
        """Take in a value that has come up."""
        kind = type(value)
        if is_number(kind):
            self.is_numeric = True
            self.numbers.add(value)
        elif (kind, value) not in self._seen:
            self._seen.add((kind, value))
            if (names := field_names(kind)) is not None:
                self.classes[kind] = None
                for name in names:
                    self.field(name).add(getattr(value, name))
            elif (items := items_of(value)) is not None:
                self.containers[kind] = None
                self.lengths.add(len(items))
                self.is_sorted &= _ascends(items)
                domain = self.items()
                for item in items:
                    domain.add(item)
            else:
                self.labels[value] = None

    def declare(self, hint: Any, around: tuple[type, ...] = ()) -> None:
        """Take in all that an annotation says. `around` holds the records that enclose it."""
        origin, inner = get_origin(hint) or hint, get_args(hint)
        if origin is Annotated:
            self.declare(inner[0], around)
            is_tuple = (get_origin(inner[0]) or inner[0]) in (tuple, frozenset)
            for span in (each for each in inner[1:] if isinstance(each, range) and each):
                (self.declared_lengths.update if is_tuple else self.declared.append)(span)
        elif origin in (Union, UnionType):
            for each in inner:
                self.declare(each, around)
        elif origin in (tuple, frozenset):
            self.containers[origin] = None
            if origin is tuple and inner and ... not in inner:
                self.declared_lengths.add(len(inner))
            domain = self.items()
            for each in inner:
                domain.declare(each, around)
        elif origin is Literal:
            self.declared += [(each,) for each in inner if type(each) is int]
            for each in inner:
                self.add(each)
        elif origin is None or origin is NoneType:
            self.add(None)
        elif isinstance(origin, type):
            self._declare_class(origin, around)

    def _declare_class(self, kind: type, around: tuple[type, ...]) -> None:
        if kind is bool:
            self.labels |= {False: None, True: None}
        elif issubclass(kind, Enum):
            self.labels |= dict.fromkeys(kind.__members__.values())
        elif kind is str:
            self.is_text = True
        elif is_number(kind):
            self.is_numeric = True
        elif (names := field_names(kind)) is not None and kind not in around:
            self.classes[kind] = None
            for name in names:
                self.field(name).declare(hints_of(kind).get(name, object), (*around, kind))


@cached
def is_number(kind: type) -> bool:
    """Whether values of a class are amounts."""
    return issubclass(kind, int | float | Fraction) and not issubclass(kind, bool | Enum)


@cached
def field_names(kind: Any) -> tuple[str, ...] | None:
    """The fields of an attrs class, a dataclass or a named tuple; `None` for any other class."""
    if attrs.has(kind):
        return tuple(each.name for each in attrs.fields(kind))
    if dataclasses.is_dataclass(kind):
        return tuple(each.name for each in dataclasses.fields(kind))
    return getattr(kind, "_fields", None) if issubclass(kind, tuple) else None


@cached
def hints_of(owner: Any) -> dict[str, Any]:
    """A class's or a function's annotations; none if they name something that cannot be found."""
    with suppress(NameError, TypeError):  # `Agenda` names `Task` in quotes.
        return get_type_hints(owner, localns={"Task": Task}, include_extras=True)
    return {}


def items_of(value: object) -> tuple[Any, ...] | None:
    """What a collection holds, in an order that is the same in every process."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, frozenset | Mapping):
        return in_order(value.items() if isinstance(value, Mapping) else value)
    return None


def in_order(values: Iterable[Any]) -> tuple[Any, ...]:
    """Values of any kinds, sorted: numbers first, and the rest by their text."""
    return tuple(sorted(values, key=_rank))


def _rank(value: object) -> tuple[int, Any]:
    return (0, value) if is_number(type(value)) else (1, written(value))


def written(value: Any) -> str:
    """A value as text that tells it from any other, and is the same in every process."""
    if isinstance(value, Enum):
        return value.name
    if (names := field_names(type(value))) is not None:
        parts = ", ".join([written(getattr(value, name)) for name in names])
        return f"{type(value).__name__}({parts})"
    if (items := items_of(value)) is not None:
        return f"({', '.join(map(written, items))})"
    return repr(value)


def _ascends(items: tuple[Any, ...]) -> bool:
    try:
        return list(items) == sorted(items)
    except TypeError:
        return False
