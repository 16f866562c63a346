"""Runs a Python function from its source."""

import ast
import inspect
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from types import FunctionType
from typing import Final

from mermaid_rules.verify.derive import statements
from mermaid_rules.verify.derive.machine import NOTHING, Machine, Path
from mermaid_rules.verify.derive.merging import merge
from mermaid_rules.verify.derive.source import Scope, definition
from mermaid_rules.verify.derive.values import (
    NotDerivable,
    Raised,
    Value,
    dictionary,
    fixed,
    sequence,
)
from mermaid_rules.verify.derive.variables import Variables

MOST_DEPTH: Final = 24
"""How deep calls may go. Recursion must plainly end before that."""


class _Compiled:
    def __init__(self, function: FunctionType) -> None:
        self.function, self.code = function, function.__code__
        node = definition(function)
        scope = Scope(node, self.code, function.__globals__)
        self.place = scope.place(node)
        if isinstance(node, ast.Lambda):
            self.body = statements.block(scope, [ast.copy_location(ast.Return(node.body), node)])
        else:
            self.body = statements.block(scope, node.body)
        self.signature = inspect.signature(function, follow_wrapped=False)
        parameters = self.signature.parameters.values()
        is_plain = all(each.kind is each.POSITIONAL_OR_KEYWORD for each in parameters)
        self.names = tuple(self.signature.parameters) if is_plain else None

    def bind(self, m: Machine, args: Sequence[Value], kwargs: Mapping[str, Value]) -> Variables:
        if self.names is not None and len(args) == len(self.names) and not kwargs:
            names = dict(zip(self.names, args, strict=True))
        else:
            names = m.bind(self.signature, args, kwargs)
            for name, parameter in self.signature.parameters.items():
                if parameter.kind is parameter.VAR_POSITIONAL:
                    names[name] = fixed(tuple, names[name])
                elif parameter.kind is parameter.VAR_KEYWORD:
                    names[name] = dictionary(dict, [(True, k, v) for k, v in names[name].items()])
        for name, cell in zip(self.code.co_freevars, self.function.__closure__ or (), strict=True):
            names[name] = cell.cell_contents
        return names


@lru_cache(maxsize=1024)
def _compiled(function: FunctionType, code: object) -> _Compiled:
    return _Compiled(function)


def interpret(
    m: Machine, function: FunctionType, args: Sequence[Value], kwargs: Mapping[str, Value]
) -> Value:
    """What a function returns. A generator is run to its end at once."""
    compiled = _compiled(function, function.__code__)
    if m.depth >= MOST_DEPTH:
        raise NotDerivable(f"calls that may go more than {MOST_DEPTH} deep", compiled.place)
    names = compiled.bind(m, args, kwargs)
    m.depth += 1
    try:
        if compiled.code.co_flags & inspect.CO_GENERATOR:
            return _generated(m, compiled, names)
        jump = compiled.body(m, names)
    except RecursionError:
        raise NotDerivable("calls that go too deep for Python's stack", compiled.place) from None
    finally:
        m.depth -= 1
    if jump is None or jump.returns is False:
        return None
    if jump.value is NOTHING:
        if jump.returns is True:
            raise Raised
        return None
    return merge(m.path.decide(jump.returns), jump.value, None)


def _generated(m: Machine, compiled: _Compiled, names: Variables) -> Value:
    yielded: list[tuple[Path, Value]] = []
    told = len(m.events)
    m.under(True, compiled.body, m, names | {statements.YIELDED: yielded})
    if len(m.events) > told:
        raise NotDerivable("an event that is told from a generator", compiled.place)
    return sequence(Iterator, [(path.since(m.path), item) for path, item in yielded])
