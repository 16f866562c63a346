"""Python's values where they differ from game to game. Numbers and truth values are `terms`."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import Any, Final, TypeAlias

import attrs

from mermaid_rules.verify.derive.terms import Cond, Int, Num, Symbolic, Truth
from mermaid_rules.verify.subset import NotDerivable as NotDerivable

Value: TypeAlias = Any
"""A plain Python value, or a `Symbolic` one."""
Entry: TypeAlias = tuple[Truth, Value]


class Raised(Exception):
    """Python raises an error in every run that takes the present path."""


class Union(Symbolic):
    """One of several values, such as names. No two of their conditions hold together."""

    __slots__ = ("options",)

    def __init__(self, options: Sequence[Entry]) -> None:
        self.options = options


class Record(Symbolic):
    """An attrs instance or a named tuple."""

    __slots__ = ("fields", "kind", "slot")

    def __init__(self, kind: type, fields: dict[str, Value]) -> None:
        self.kind, self.fields = kind, fields
        self.slot: tuple[Any, int] | None = None
        """The `Row` and the index, if it is the card in one of a row's slots."""

    def field(self, name: str) -> Value:
        return self.fields[name]


class Knows(IntEnum):
    """How much of a sequence its entries tell. A use that needs more is refused."""

    MEMBERS = 0
    COUNTS = 1
    ORDER = 2


class Items(Symbolic):
    """A tuple, list or iterator. Each entry is there only if its condition holds."""

    __slots__ = ("entries", "fewest", "is_fixed", "kind", "knows", "some", "spent")

    def __init__(self, kind: type, entries: Sequence[Entry], knows: Knows = Knows.ORDER) -> None:
        self.kind, self.entries = kind, entries
        self.is_fixed = knows is Knows.ORDER and all(cond is True for cond, _ in entries)
        self.knows = knows
        """Less than all, if the entries come from a `Row` that does not lie in its order."""
        self.some: Truth | None = None
        """Whether there is any entry, if that is known more simply than from the conditions."""
        self.fewest = 0
        """It has at least so many entries, though it may not be known which."""
        self.spent = False
        """Whether an iterator has been used."""


class View:
    """The `kind` of a dict's keys, values or items. It is no sequence, and equals none."""


class Bag(Symbolic):
    """A sorted tuple or list of plain values, as a count of each. Its size is kept apart."""

    __slots__ = ("counts", "kind", "size")

    def __init__(self, kind: type, counts: Mapping[Any, Num], size: Num) -> None:
        self.kind, self.counts, self.size = kind, counts, size


class Dict(Symbolic):
    """A dict. Each entry is a condition, a plain key and a value, and no key is there twice."""

    __slots__ = ("entries", "kind")

    def __init__(self, kind: type, entries: Sequence[tuple[Truth, Hashable, Value]]) -> None:
        self.kind, self.entries = kind, entries


class Opaque(Symbolic):
    """A value that may be passed around, but not looked at."""

    __slots__ = ("what",)

    def __init__(self, what: str) -> None:
        self.what = what


class Function(Symbolic):
    """Something to call that holds symbolic values: a lambda, a method, or `tell`."""

    __slots__ = ("call",)

    def __init__(self, call: Callable[..., Value]) -> None:
        self.call = call


# fmt: off
_HOOKS: Final = ("__bool__", "__getattr__", "__attrs_post_init__", "__attrs_pre_init__")
_OF_A_TUPLE: Final = (
    "__add__", "__contains__", "__eq__", "__ge__", "__getattribute__", "__getitem__", "__gt__",
    "__hash__", "__init__", "__iter__", "__le__", "__len__", "__lt__", "__mul__", "__ne__",
    "__radd__", "__reversed__", "__rmul__",
)
# fmt: on


@cache
def field_names(kind: type) -> tuple[str, ...] | None:
    """The fields of a class that is just its fields. Any other class has `None`."""
    if any(defined_by(kind, name) for name in _HOOKS) or type(kind).__call__ is not type.__call__:
        return None
    return _tuple_fields(kind) if issubclass(kind, tuple) else _attrs_fields(kind)


def _tuple_fields(kind: type) -> tuple[str, ...] | None:
    if not (maker := defined_by(kind, "_fields")):
        return None
    names: tuple[str, ...] = vars(maker)["_fields"]
    is_plain = all(defined_by(kind, name) in (tuple, object, None) for name in _OF_A_TUPLE)
    is_plain = is_plain and all(defined_by(kind, name) is maker for name in ("__new__", *names))
    return names if is_plain else None


def _attrs_fields(kind: type) -> tuple[str, ...] | None:
    if not attrs.has(kind) or defined_by(kind, "__len__"):
        return None
    maker, fields = defined_by(kind, "__attrs_attrs__"), attrs.fields(kind)
    is_plain = (
        all(defined_by(kind, name) is maker for name in ("__init__", "__eq__", "__ne__"))
        and all(is_generated(getattr(kind, name)) for name in ("__init__", "__eq__"))
        and all(defined_by(kind, name) is object for name in ("__new__", "__getattribute__"))
        and all(f.eq and f.init and f.alias == f.name for f in fields)
        and not any(f.converter or f.validator or f.eq_key for f in fields)
        and not any(isinstance(getattr(kind, f.name, None), property) for f in fields)
    )
    return tuple(f.name for f in fields) if is_plain else None


def defined_by(kind: type, name: str) -> type | None:
    """The class from which instances of a class get an attribute, if they get it from any."""
    return next((base for base in kind.__mro__ if name in vars(base)), None)


@cache
def is_sequence_class(kind: type) -> bool:
    """Whether a class is `tuple`, `list`, or a named tuple that behaves as a plain one does."""
    return kind in (tuple, list) or (issubclass(kind, tuple) and field_names(kind) is not None)


def is_hashable(value: Value) -> bool:
    """Whether a plain value can be a key."""
    try:
        hash(value)
    except TypeError:
        return False
    return True


def is_generated(method: Any) -> bool:
    """Whether attrs wrote a method."""
    return hasattr(method, "__code__") and method.__code__.co_filename.startswith("<attrs")


def kind_of(value: Value) -> type:
    """The class of a record or a collection, symbolic or not."""
    return getattr(value, "kind", type(value)) if isinstance(value, Symbolic) else type(value)


def class_of(value: Value) -> type:
    """What `type` gives. A value whose class is not known is refused."""
    kind = {Int: int, Cond: bool}.get(type(value)) or kind_of(value)
    is_known = kind in (int, bool, tuple, list, range) or isinstance(value, Record | Dict)
    if isinstance(value, Symbolic) and not is_known:
        raise NotDerivable(f"the class of a {describe(value)}")
    return kind


def fields_of(value: Value) -> dict[str, Value]:
    """The fields of a record, symbolic or not."""
    if isinstance(value, Record):
        return value.fields
    names = field_names(kind_of(value))
    if names is None:
        raise NotDerivable(f"the fields of a {describe(value)}")
    return {name: getattr(value, name) for name in names}


def record(kind: type, fields: dict[str, Value]) -> Value:
    """A record with these fields: a plain one, if they all are."""
    for value in fields.values():
        if isinstance(value, Symbolic):
            return Record(kind, fields)
    return kind(**fields)


def sequence(kind: type, entries: Iterable[Entry], knows: Knows = Knows.ORDER) -> Value:
    """A tuple or list with these entries: a plain one, if it is the same in every game."""
    kept = [entry for entry in entries if entry[0] is not False]
    knows = knows if len(kept) > 1 else Knows.ORDER
    if kind is not Iterator and knows is Knows.ORDER:
        for cond, value in kept:
            if cond is not True or isinstance(value, Symbolic):
                break
        else:
            return kind([value for _, value in kept])
    return Items(kind, kept, knows)


def fewest(items: Items) -> int:
    """How many entries a sequence is known to have in every game."""
    return max(items.fewest, sum(cond is True for cond, _ in items.entries))


def no_shorter(value: Value, length: int) -> Value:
    """A new sequence, with the note that it has at least so many entries."""
    if isinstance(value, Items):
        value.fewest = length
    return value


def fixed(kind: type, values: Iterable[Value]) -> Value:
    """A tuple or list with just these values."""
    return sequence(kind, [(True, value) for value in values])


def dictionary(kind: type, entries: Iterable[tuple[Truth, Hashable, Value]]) -> Value:
    """A dict with these entries: a plain one, if it is the same in every game."""
    kept = [entry for entry in entries if entry[0] is not False]
    if any(cond is not True or isinstance(value, Symbolic) for cond, _, value in kept):
        return Dict(kind, kept)
    return kind({key: value for _, key, value in kept})


def options_of(value: Value) -> Sequence[Entry]:
    """A union's options, or any other value as the only one."""
    return value.options if isinstance(value, Union) else ((True, value),)


def describe(value: Value) -> str:
    """What sort of value this is, for an error."""
    if isinstance(value, Opaque):
        return value.what
    names = {"Cond": "bool", "Int": "int", "Union": "choice of values", "Function": "function"}
    names |= {"View": "view of a dict", "Iterator": "iterator"}
    return names.get(kind_of(value).__name__, kind_of(value).__name__)
