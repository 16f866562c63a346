"""Lets a derived game replace a rule's function, in its own games and in no others.

A function that some game replaces becomes a switch, which looks at the edition among its arguments
and calls that game's version. The function object stays the same, so each import of it and each
table that holds it sees the switch. A function that no loaded game replaces is left as it is.

The switch keeps to the subset of Python that can be derived, so a circuit is made from the very
code by which the engine chooses.
"""

import inspect
import threading
from collections.abc import Callable, Container, Mapping
from functools import partial
from types import FunctionType
from typing import Any, Final, NamedTuple, TypeAlias

from mermaid_rules.core.tags import TAGGED
from mermaid_rules.core.text import Text
from mermaid_rules.define.mistakes import refuse

Replacements: TypeAlias = Mapping[Callable[..., Any], Callable[..., Any]]
"""Functions of a shipped game, each with the one that is called in its place."""

_INSTALLING: Final = threading.Lock()
_NO_TABLE: Final = Text(
    "`replaces` must be a dict from a rule's function to your own",
    "`replaces` 须为字典：键是规则的函数，值是你自己的函数",
)
_CANNOT: Final = Text("{name} cannot be replaced: {why}", "{name} 不能替换：{why}")
_CACHED: Final = Text(
    "its results are cached; replace a rule that uses it", "它的结果有缓存；请替换用到它的规则"
)
_UNTAGGED: Final = Text(
    "it is not a function that is tagged @rule in the game that this one derives from",
    "它不是原游戏中标有 @rule 的函数",
)
_NO_EDITION: Final = Text(
    "it takes no `state` or `numbers`, so it cannot tell which game is being played; "
    "replace a rule that uses it",
    "它的参数里没有 `state` 或 `numbers`，无从知道正在玩哪个游戏；请替换用到它的规则",
)
_BEFORE_PLAY: Final = Text(
    "it runs before the game starts, where no proof would see the change",
    "它在游戏开始之前运行，证明看不到对它的改动",
)
_WRONG_SIGNATURE: Final = Text(
    "the replacement of {name} must be a plain function that takes ({parameters})",
    "{name} 的替代须为普通函数，参数为 ({parameters})",
)


class _Rule(NamedTuple):
    """What a switch knows of the function that it stands in."""

    function: FunctionType
    usual: FunctionType
    parameter: str
    """The one that leads to the edition's numbers."""
    position: int


def _switch(*args: Any, _rule: _Rule, **kwargs: Any) -> Any:
    given = args[_rule.position] if _rule.position < len(args) else kwargs[_rule.parameter]
    numbers = given if _rule.parameter == "numbers" else given.edition.numbers
    return numbers.replaced.get(_rule.function, _rule.usual)(*args, **kwargs)


def switched(
    at: str, replaces: Replacements, package: str, fixed: Container[object]
) -> Replacements:
    """A game's `Numbers.replaced`: its replacements, each with the usual function filled in.

    Any rule in `package` may be replaced but those that are `fixed`. A mistake is laid at the
    replacement, or else `at` the table.
    """
    if not isinstance(replaces, Mapping):
        refuse(at, _NO_TABLE)
    for old, new in replaces.items():
        name = getattr(getattr(old, "func", old), "__qualname__", repr(old))
        place = new if inspect.isfunction(new) else at
        if why := _obstacle(old, package, fixed):
            refuse(place, _CANNOT.format(name=name, why=why))
        parameters = ["usual", *inspect.signature(old).parameters]
        if not _takes(new, len(parameters)):
            refuse(place, _WRONG_SIGNATURE.format(name=name, parameters=", ".join(parameters)))
    return {old: partial(new, _install(old)) for old, new in replaces.items()}


def _obstacle(old: Any, package: str, fixed: Container[object]) -> Text | None:
    """Why a function cannot be replaced, if it cannot."""
    tagged = [each for _, each in TAGGED if each.__module__.startswith(f"{package}.")]
    if old not in tagged:
        inner = getattr(old, "__wrapped__", None) or getattr(old, "func", None)
        return _CACHED if inner in tagged else _UNTAGGED
    if old in fixed:
        return _BEFORE_PLAY
    return None if _parameter(old) else _NO_EDITION


def _parameter(function: Any) -> str:
    parameters = inspect.signature(function).parameters
    return next((name for name in ("state", "numbers") if name in parameters), "")


def _takes(function: object, count: int) -> bool:
    if not inspect.isfunction(function) or inspect.isgeneratorfunction(function):
        return False
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


def _install(function: Any) -> FunctionType:
    """Turn a function into a switch, unless it is one. Gives a copy of what it was."""
    with _INSTALLING:
        if function.__code__ is not _switch.__code__:
            usual = FunctionType(function.__code__, function.__globals__)
            usual.__defaults__ = function.__defaults__
            name = _parameter(usual)
            position = usual.__code__.co_varnames.index(name)
            function.__kwdefaults__ = {"_rule": _Rule(function, usual, name, position)}
            function.__wrapped__ = usual  # So `inspect` still finds the rule's own source.
            function.__code__ = _switch.__code__  # Last, as another thread may be calling it.
        original: FunctionType = function.__wrapped__
        return original
