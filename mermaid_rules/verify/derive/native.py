"""Leaves a call with plain arguments to Python, and refuses those that are plainly not pure."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from types import BuiltinFunctionType, MethodDescriptorType
from typing import Any, Final

from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.values import NotDerivable, Value, fixed

MOST_ITEMS: Final = 100_000
"""An iterator is read to its end at once, which must come within so many items."""

# fmt: off
_IMPURE: Final = frozenset({
    "datetime", "io", "logging", "os", "pathlib", "posix", "nt", "random", "secrets", "socket",
    "subprocess", "sys", "time", "uuid",
})
_EFFECTS: Final = frozenset({
    "breakpoint", "delattr", "dir", "eval", "exec", "globals", "hash", "id", "input", "locals",
    "print", "setattr", "super", "vars", "__import__",
})
_READING: Final = frozenset({
    "copy", "count", "difference", "fromkeys", "get", "index", "intersection", "isdisjoint",
    "issubset", "issuperset", "items", "keys", "symmetric_difference", "union", "values",
    "__contains__", "__getitem__",
})
# fmt: on
_MUTABLE: Final = (list, dict, set, deque, bytearray)


def run(m: Machine, function: Any, args: Sequence[Value], kwargs: Mapping[str, Value]) -> Value:
    """What a call gives. An iterator becomes one that may be used once."""
    watched = []
    for each in (function, *args, *kwargs.values()):
        if callable(each):
            check_purity(each)
            each = getattr(each, "__self__", each)
        if hasattr(type(each), "__next__"):
            raise NotDerivable("an iterator that was made elsewhere")
        if type(each).__hash__ is None:
            watched.append((each, _contents(each)))
    try:
        result = m.native(function, *args, **kwargs)
        return _drained(m, result) if hasattr(type(result), "__next__") else result
    finally:
        if any(_contents(each) != before for each, before in watched):
            raise NotDerivable("a call that changes its argument")


def _drained(m: Machine, iterator: Iterator[Value]) -> Value:
    found: list[Value] = []
    # Whoever uses it may stop before an error, so an error does not end the path.
    m.under(True, m.native, found.extend, islice(iterator, MOST_ITEMS + 1))
    if len(found) > MOST_ITEMS:
        raise NotDerivable(f"an iterator with more than {MOST_ITEMS} items")
    return fixed(Iterator, found)


def _contents(value: Value, depth: int = 3) -> object:
    """Something that stays equal for as long as a value is not changed."""
    if type(value).__hash__ is not None or not depth:
        return id(value) if type(value) not in (int, str) else value
    if isinstance(value, dict):
        parts = [*value, *value.values()]
    elif isinstance(value, _MUTABLE):
        parts = list(value)
    else:
        parts = list(getattr(value, "__dict__", {}).values())
        parts += [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
    return [_contents(part, depth - 1) for part in parts]


def check_purity(function: Any) -> None:
    """Refuse what reads or changes the world outside, or changes the object that it belongs to."""
    name, module = getattr(function, "__name__", ""), getattr(function, "__module__", None)
    owner = getattr(function, "__objclass__", None) or type(getattr(function, "__self__", None))
    is_built_in = isinstance(function, BuiltinFunctionType | MethodDescriptorType)
    if (
        (is_built_in and issubclass(owner, _MUTABLE) and name not in _READING)
        or (module or owner.__module__).lstrip("_").partition(".")[0] in _IMPURE
        or (module == "builtins" and name in _EFFECTS)
    ):
        raise NotDerivable(f"`{name}`, which is not a pure function")
