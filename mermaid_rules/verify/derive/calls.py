"""Calls and attributes.

A function whose arguments are all plain is left to Python. Any other is looked up in `library`, or
worked out case by case if it is cached, or else run from its source.
"""

import inspect
from collections import namedtuple
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, Final

import attrs

from mermaid_rules.verify.derive import merging, native, operators, sequences, tables, terms
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.terms import Symbolic, Truth
from mermaid_rules.verify.derive.values import (
    Dict,
    Function,
    Items,
    Knows,
    NotDerivable,
    Record,
    Union,
    Value,
    class_of,
    defined_by,
    describe,
    field_names,
    fixed,
    is_hashable,
    kind_of,
    options_of,
    record,
)

LIBRARY: Final[dict[Any, Callable[..., Value]]] = {}
"""What stands in for a function, or for a method by its class and name. `library` fills it."""
VARIADIC: Final[set[Any]] = set()
"""The functions among them that take `Many`."""

_CACHED: Final = type(cache(len))
_REPLACE: Final = vars(namedtuple("_", ()))["_replace"].__code__
_IN_ORDER: Final = (tuple, list, enumerate, zip, map, iter, dict.fromkeys)
"""Functions whose result shows the order of their argument, which a set does not fix."""


class Many(Symbolic):
    """A starred argument whose length differs by game."""

    def __init__(self, value: Value) -> None:
        self.value = value


def call(
    m: Machine, function: Value, args: Sequence[Value], kwargs: Mapping[str, Value] = {}
) -> Value:
    """What a call gives."""
    if isinstance(function, Union):
        return m.spread(function.options, lambda option: call(m, option, args, kwargs))
    if any(type(each) is Many for each in args) and not _is_among(function, VARIADIC):
        raise NotDerivable("a starred argument whose length differs by game")
    if isinstance(function, Function):
        return function.call(m, *args, **kwargs)
    if isinstance(function, Symbolic):
        raise NotDerivable(f"a call of a {describe(function)}")
    if isinstance(function, partial):
        return call(m, function.func, [*function.args, *args], {**function.keywords, **kwargs})
    if any(isinstance(each, Symbolic) for each in (*args, *kwargs.values())):
        return _symbolically(m, function, args, kwargs)
    if function in _IN_ORDER and any(isinstance(each, set | frozenset) for each in args):
        return _symbolically(m, function, [_unordered(m, each) for each in args], kwargs)
    return native.run(m, function, args, kwargs)


def _unordered(m: Machine, value: Value) -> Value:
    return sequences.items(m, value, Knows.COUNTS) if isinstance(value, set | frozenset) else value


def _is_among(function: Value, functions: Container[Any]) -> bool:
    return is_hashable(function) and function in functions


def _symbolically(
    m: Machine, function: Any, args: Sequence[Value], kwargs: Mapping[str, Value]
) -> Value:
    """A call of a plain function, of whose arguments some are symbolic."""
    if isinstance(function, MethodType):
        return call(m, function.__func__, [function.__self__, *args], kwargs)
    if _is_among(function, LIBRARY):
        return _from_library(m, LIBRARY[function], function, args, kwargs)
    if isinstance(function, BuiltinFunctionType):
        owner = function.__self__
        if known := _method(owner, function.__name__):
            return _from_library(m, known, function, [owner, *args], kwargs)
    if isinstance(function, type) and field_names(function):
        return _construct(m, function, args, kwargs)
    if isinstance(function, _CACHED):
        return _cached(m, function, args, kwargs)
    native.check_purity(function)
    if isinstance(function, FunctionType):
        if function.__code__ is _REPLACE:
            return call(m, attrs.evolve, args, kwargs)
        from mermaid_rules.verify.derive.functions import interpret  # It makes calls in its turn.

        return interpret(m, function, args, kwargs)
    return _by_cases(m, function, args, kwargs)


def _cached(m: Machine, function: Any, args: Sequence[Value], kwargs: Mapping[str, Value]) -> Value:
    if not kwargs and tables.is_small(args):
        return tables.tabulate(m, function, partial(native.run, m, function, kwargs={}), args)
    check_hashable(m, *args, *kwargs.values())
    told, result = len(m.events), call(m, function.__wrapped__, args, kwargs)
    if len(m.events) > told:
        raise NotDerivable("an event that is told from a cached function")
    return result


def check_hashable(m: Machine, *args: Value) -> None:
    """A cached function raises an error if it is given a list or a dict."""
    for cond, option in (each for value in args for each in options_of(value)):
        if kind_of(option).__hash__ is None:
            m.fail(cond)


def _by_cases(
    m: Machine, function: Any, args: Sequence[Value], kwargs: Mapping[str, Value]
) -> Value:
    """Let Python make the call for each case of the arguments."""
    values = [*args, *kwargs.values()]
    once = [kind_of(value) is Iterator for value in values]
    listed = [
        Items(tuple, sequences.items(m, value).entries) if is_once else value
        for value, is_once in zip(values, once, strict=True)
    ]

    def apply(*plain: Value) -> Value:
        given = [iter(x) if is_once else x for x, is_once in zip(plain, once, strict=True)]
        return function(*given[: len(args)], **dict(zip(kwargs, given[len(args) :], strict=True)))

    apply.__qualname__ = getattr(function, "__qualname__", None) or repr(function)
    return operators.by_cases(m, apply if kwargs or any(once) else function, *listed)


def _from_library(
    m: Machine,
    known: Callable[..., Value],
    name: Any,
    args: Sequence[Value],
    kwargs: Mapping[str, Value],
) -> Value:
    if not _accepts(known, len(args), tuple(kwargs)):
        raise NotDerivable(f"`{getattr(name, '__name__', name)}` with these arguments")
    return known(m, *args, **kwargs)


@cache
def _accepts(function: Callable[..., Value], count: int, names: tuple[str, ...]) -> bool:
    try:
        inspect.signature(function).bind(*[None] * (count + 1), **dict.fromkeys(names))
    except TypeError:
        return False
    return True


def _construct(m: Machine, kind: type, args: Sequence[Value], kwargs: Mapping[str, Value]) -> Value:
    names = field_names(kind) or ()
    if len(args) == len(names) and not kwargs and not _has_keyword_fields(kind):
        return record(kind, dict(zip(names, args, strict=True)))
    bound = m.bind(_signature(kind), args, kwargs)
    if any(value is attrs.NOTHING for value in bound.values()):
        raise NotDerivable(f"a `{kind.__name__}` with a field that is left to its factory")
    return record(kind, {name: bound[name] for name in names})


_signature: Final[Callable[[type], inspect.Signature]] = cache(inspect.signature)


@cache
def _has_keyword_fields(kind: type) -> bool:
    return any(each.kind is each.KEYWORD_ONLY for each in _signature(kind).parameters.values())


def _method(owner: Value, name: str) -> Callable[..., Value] | None:
    """What stands in for a method that a value has from `tuple`, `list` or `dict`."""
    if not (operators.is_dict(owner) or sequences.is_sequence(owner)):
        return None
    base = defined_by(kind_of(owner), name)
    return LIBRARY.get((tuple if base is list else base, name))


def attribute(m: Machine, value: Value, name: str) -> Value:
    """What `value.name` gives."""
    if not isinstance(value, Symbolic):
        return m.native(getattr, value, name)
    if isinstance(value, Record) and name in (field_names(value.kind) or ()):
        return value.field(name)
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: attribute(m, option, name))
    if known := _method(value, name):
        return Function(lambda m, /, *args, **kw: _from_library(m, known, name, [value, *args], kw))
    if isinstance(value, Record | Dict):
        return _of_class(m, value, name)
    raise NotDerivable(f"`.{name}` of a {describe(value)}")


def inherited(m: Machine, kind: type, value: Value, name: str) -> Value:
    """What `super().name` gives in a method that the class `kind` defines."""
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: inherited(m, kind, option, name))
    if not isinstance(value, Symbolic):
        return m.native(getattr, m.native(super, kind, value), name)
    bases = class_of(value).__mro__
    later = bases[bases.index(kind) + 1 :] if kind in bases else ()
    found = next((vars(base)[name] for base in later if name in vars(base)), None)
    if type(found) is property:
        return call(m, found.fget, [value])
    if not isinstance(found, FunctionType):
        raise NotDerivable(f"`super().{name}`, which is no plain method or property")
    return Function(lambda m, /, *args, **kwargs: call(m, found, [value, *args], kwargs))


def _of_class(m: Machine, value: Record | Dict, name: str) -> Value:
    owner = defined_by(value.kind, name)
    m.fail(owner is None)
    found = vars(owner)[name]
    if type(found) in (property, cached_property):
        return call(m, found.fget if isinstance(found, property) else found.func, [value])
    if isinstance(found, FunctionType | _CACHED):
        return Function(lambda m, /, *args, **kwargs: call(m, found, [value, *args], kwargs))
    if hasattr(found, "__get__") and not isinstance(found, staticmethod | classmethod):
        raise NotDerivable(f"`.{name}` of a {describe(value)}")
    return getattr(value.kind, name)


def is_instance(value: Value, kinds: Any) -> Truth:
    """What `isinstance` gives."""
    if isinstance(kinds, Symbolic):
        raise NotDerivable("`isinstance` with a class that differs by game")
    if isinstance(value, Union):
        return terms.any_([terms.and_(c, is_instance(each, kinds)) for c, each in value.options])
    if isinstance(value, Symbolic):
        return issubclass(class_of(value), kinds)
    return isinstance(value, kinds)


def only(value: Value, kind: type) -> Value:
    """A value, in the runs in which it is of a class."""
    kept = [(cond, each) for cond, each in options_of(value) if is_instance(each, kind) is True]
    return kept[0][1] if len(kept) == 1 else Union(kept)


def starred(m: Machine, value: Value) -> list[Value]:
    """The arguments that `*value` gives."""
    is_fixed = isinstance(value, Record) or (isinstance(value, Items) and value.is_fixed)
    if isinstance(value, Symbolic | set | frozenset) and not is_fixed:
        return [Many(value)]
    return [item for _, item in sequences.items(m, value).entries]


def keywords(value: Value) -> dict[str, Value]:
    """The arguments that `**value` gives."""
    if operators.is_dict(value):
        entries = merging.dict_entries(value)
        found = {key: each for cond, key, each in entries if cond is True and type(key) is str}
        if len(found) == len(entries):
            return found
    raise NotDerivable("keywords that differ by game")


def unpacked_with_rest(m: Machine, value: Value, before: int, after: int) -> list[Value]:
    """The items of a value that is assigned to some names, of which one has a star."""
    found = Items(list, sequences.items(m, value).entries)
    m.fail(terms.not_(terms.at_least(sequences.size(m, found), before + after)))
    first = [sequences.item_at(m, found, index) for index in range(before)]
    last = [sequences.item_at(m, found, index) for index in range(-after, 0)]
    return [*first, sequences.sliced(m, found, before, -after or None), *last]


def unpacked(m: Machine, value: Value, count: int) -> list[Value]:
    """The items of a value that is assigned to so many names."""
    if isinstance(value, Union):
        value = m.spread(value.options, lambda option: fixed(list, unpacked(m, option, count)))
        if isinstance(value, Union):
            return [operators.subscript(m, value, index) for index in range(count)]
    found = sequences.items(m, value)
    if found.is_fixed:
        m.fail(len(found.entries) != count)
        return [item for _, item in found.entries]
    found = Items(tuple, found.entries)
    m.fail(terms.not_(terms.equals(sequences.size(m, found), count)))
    return [sequences.item_at(m, found, index) for index in range(count)]
