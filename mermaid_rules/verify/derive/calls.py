"""Calls and attributes.

A function whose arguments are all plain is left to Python. Any other is looked up in `library`, or
worked out case by case if it is cached, or else run from its source.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from random import Random
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, Final

import attrs

from mermaid_rules.verify.derive import operators, sequences, tables, terms
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.terms import Cond, Int, Symbolic, Truth
from mermaid_rules.verify.derive.values import (
    Dict,
    Function,
    Items,
    NotDerivable,
    Opaque,
    Record,
    Union,
    Value,
    describe,
    field_names,
    fixed,
    kind_of,
    options_of,
    record,
)

LIBRARY: Final[dict[Any, Callable[..., Value]]] = {}
"""What stands in for a function, or for a method by its class and name. `library` fills it."""
VARIADIC: Final[set[Any]] = set()
"""The functions among them that take `Many`."""

_IMPURE: Final = {"random", "time", "os", "posix", "io", "_io", "secrets", "datetime", "uuid"}
_EFFECTS: Final = (
    print,
    input,
    open,
    id,
    hash,
    setattr,
    delattr,
    exec,
    eval,
    globals,
    locals,
    vars,
)
_MUTABLE: Final = (list, dict, set)
_READING: Final = {"count", "index", "get", "items", "keys", "values", "copy", "elements", "total"}


class Many(Symbolic):
    """A starred argument whose length differs by game."""

    def __init__(self, value: Value) -> None:
        self.value = value


def call(
    m: Machine, function: Value, args: Sequence[Value], kwargs: Mapping[str, Value] = {}
) -> Value:
    if isinstance(function, Union):
        return m.spread(function.options, lambda option: call(m, option, args, kwargs))
    is_plain = not any(isinstance(each, Symbolic) for each in (*args, *kwargs.values()))
    if not is_plain and any(type(each) is Many for each in args) and function not in VARIADIC:
        raise NotDerivable("a starred argument whose length differs by game")
    if isinstance(function, Function):
        return function.call(m, *args, **kwargs)
    if isinstance(function, Symbolic):
        raise NotDerivable(f"a call of a {describe(function)}")
    if is_plain:
        return _natively(m, function, args, kwargs)
    if isinstance(function, MethodType):
        return call(m, function.__func__, [function.__self__, *args], kwargs)
    if isinstance(function, partial):
        return call(m, function.func, [*function.args, *args], {**function.keywords, **kwargs})
    if known := LIBRARY.get(function):
        return _from_library(m, known, function, args, kwargs)
    if isinstance(function, BuiltinFunctionType):
        owner = function.__self__
        if known := _method(owner, function.__name__):
            return _from_library(m, known, function, [owner, *args], kwargs)
    if isinstance(function, type) and field_names(function):
        return _construct(m, function, args, kwargs)
    if hasattr(function, "cache_info"):
        if not kwargs and tables.is_small(args):
            return tables.tabulate(m, function, partial(_natively, m, function, kwargs={}), args)
        function = function.__wrapped__
    if isinstance(function, FunctionType):
        _check_purity(function)
        from mermaid_rules.verify.derive.functions import interpret  # It makes calls in its turn.

        return interpret(m, function, args, kwargs)
    _check_purity(function)
    if kwargs:
        raise NotDerivable(f"`{function.__qualname__}` with keywords")
    return operators.by_cases(m, function, *args)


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


def _natively(
    m: Machine, function: Any, args: Sequence[Value], kwargs: Mapping[str, Value]
) -> Value:
    _check_purity(function)
    mutable = [(each, each.copy()) for each in args if type(each) in _MUTABLE]
    result = m.native(function, *args, **kwargs)
    if any(now != before for now, before in mutable):
        raise NotDerivable("a call that changes its argument")
    if not isinstance(result, Iterator):
        return result
    found: list[Value] = []
    m.under(True, m.native, found.extend, result)  # Its user may stop before an error.
    return fixed(Iterator, found)


def _check_purity(function: Any) -> None:
    owner, name = getattr(function, "__self__", None), getattr(function, "__name__", "")
    changes = isinstance(owner, _MUTABLE) and isinstance(function, BuiltinFunctionType)
    if (
        (changes and name not in _READING)
        or isinstance(owner, Random)
        or getattr(function, "__module__", None) in _IMPURE
        or function in _EFFECTS
    ):
        raise NotDerivable(f"`{name}`, which is not a pure function")


def _construct(m: Machine, kind: type, args: Sequence[Value], kwargs: Mapping[str, Value]) -> Value:
    names = field_names(kind) or ()
    if len(args) == len(names) and not kwargs and not _has_keyword_fields(kind):
        return record(kind, dict(zip(names, args, strict=True)))
    bound = m.native(_signature(kind).bind, *args, **kwargs)
    bound.apply_defaults()
    if any(value is attrs.NOTHING for value in bound.arguments.values()):
        raise NotDerivable(f"a `{kind.__name__}` with a field that is left to its factory")
    return record(kind, {name: bound.arguments[name] for name in names})


_signature: Final[Callable[[type], inspect.Signature]] = cache(inspect.signature)


@cache
def _has_keyword_fields(kind: type) -> bool:
    return any(each.kind is each.KEYWORD_ONLY for each in _signature(kind).parameters.values())


def _method(owner: Value, name: str) -> Callable[..., Value] | None:
    if operators.is_dict(owner):
        return LIBRARY.get((dict, name))
    return LIBRARY.get((tuple, name)) if sequences.is_sequence(owner) else None


def attribute(m: Machine, value: Value, name: str) -> Value:
    if not isinstance(value, Symbolic):
        return m.native(getattr, value, name)
    if isinstance(value, Record):
        is_field = name in (field_names(value.kind) or ())
        return value.field(name) if is_field else _of_class(m, value, name)
    if isinstance(value, Union):
        return m.spread(value.options, lambda option: attribute(m, option, name))
    if known := _method(value, name):
        return Function(lambda m, *args, **kw: _from_library(m, known, name, [value, *args], kw))
    if isinstance(value, Dict) and isinstance(own := getattr(value.kind, name, None), FunctionType):
        return Function(lambda m, *args, **kwargs: call(m, own, [value, *args], kwargs))
    raise NotDerivable(f"`.{name}` of a {describe(value)}")


def _of_class(m: Machine, value: Record, name: str) -> Value:
    found = inspect.getattr_static(value.kind, name, _of_class)
    m.fail(found is _of_class)
    if isinstance(found, property | cached_property):
        return call(m, found.fget if isinstance(found, property) else found.func, [value])
    if isinstance(found, FunctionType):
        return Function(lambda m, *args, **kwargs: call(m, found, [value, *args], kwargs))
    if known := _method(value, name):
        return Function(lambda m, *args, **kw: _from_library(m, known, name, [value, *args], kw))
    if hasattr(found, "__get__") and not isinstance(found, staticmethod | classmethod):
        raise NotDerivable(f"`.{name}` of a {describe(value)}")
    return getattr(value.kind, name)


def is_instance(value: Value, kinds: Any) -> Truth:
    """What `isinstance` gives."""
    if isinstance(value, Opaque | Function) or isinstance(kinds, Symbolic):
        raise NotDerivable(f"the class of a {describe(value)}")
    if isinstance(value, Union):
        return terms.any_([terms.and_(c, is_instance(each, kinds)) for c, each in value.options])
    if not isinstance(value, Symbolic):
        return isinstance(value, kinds)
    return issubclass({Int: int, Cond: bool}.get(type(value)) or kind_of(value), kinds)


def only(value: Value, kind: type) -> Value:
    """A value, in the runs in which it is of a class."""
    kept = [(cond, each) for cond, each in options_of(value) if is_instance(each, kind) is True]
    return kept[0][1] if len(kept) == 1 else Union(kept)


def starred(m: Machine, value: Value) -> list[Value]:
    """The arguments that `*value` gives."""
    if isinstance(value, Symbolic) and not isinstance(value, Record):  # noqa: SIM102
        if not (isinstance(value, Items) and value.is_fixed):
            return [Many(value)]
    return [item for _, item in sequences.items(m, value).entries]


def keywords(value: Value) -> dict[str, Value]:
    """The arguments that `**value` gives."""
    if isinstance(value, dict):
        return dict(value)
    if isinstance(value, Dict) and all(cond is True for cond, _, _ in value.entries):
        return {str(key): each for _, key, each in value.entries}
    raise NotDerivable("keywords that differ by game")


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
