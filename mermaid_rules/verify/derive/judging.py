"""What an invariant makes of symbolic states and steps."""

import ast
import inspect
from functools import cache
from types import FunctionType
from typing import Final, cast

from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.text import Text
from mermaid_rules.verify.derive import calls, sequences, terms
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.source import definition
from mermaid_rules.verify.derive.terms import Truth, and_
from mermaid_rules.verify.derive.values import (
    Knows,
    NotDerivable,
    Value,
)

_ORDER: Final = Text(
    "It reads the order of the agenda or of a pile ({place}), and the induction keeps only counts.",
    "它要读取待办事项或牌堆的顺序（{place}），而归纳只记录数量。",
)
_EVERY_EVENT: Final = Text(
    "It reads every event of a step ({place}), and the induction follows only chosen classes.",
    "它要读取一步中的每个事件（{place}），而归纳只跟踪选定的几类事件。",
)


class OutOfReach(Exception):
    """An invariant reads something that the induction does not keep. It holds the reason."""


def is_of_steps(invariant: Invariant[...]) -> bool:
    """Whether an invariant is given a step, and not a state."""
    return len(inspect.signature(invariant.breaches).parameters) > 1


def judge(m: Machine, invariant: Invariant[...], *arguments: Value) -> tuple[Truth, Truth]:
    """Whether an invariant reports a breach, and whether it may raise an error."""
    first = len(m.errors)
    try:
        found = m.under(True, calls.call, m, invariant.breaches, arguments)
    except NotDerivable as error:
        if error.what.startswith("the order of"):
            raise OutOfReach(_ORDER.format(place=error.place)) from None
        raise
    entries = () if found is NOTHING else sequences.items(m, found, Knows.MEMBERS).entries
    raises = terms.any_([and_(path.whole, cond) for path, cond in m.errors[first:]])
    return terms.any_([cond for cond, _ in entries]), found is NOTHING or raises


@cache
def heeded(invariant: Invariant[...]) -> tuple[type, ...]:
    """The classes of the only events that an invariant of steps can tell from no event at all.

    It may use `events` just in comprehensions that filter by `isinstance` before all else.
    """
    function = cast(FunctionType, invariant.breaches)
    tree, name = definition(function), list(inspect.signature(function).parameters)[-1]
    nodes, file = list(ast.walk(tree)), function.__code__.co_filename
    code = function.__code__
    own = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)}
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
    kinds: list[type] = []
    for node in nodes:
        match node:
            case ast.comprehension(
                ast.Name(item),
                ast.Name() as source,
                [
                    ast.Call(ast.Name("isinstance"), [ast.Name(tested), ast.Name() | ast.BinOp()]),
                    *_,
                ],
            ) if source in uses and item == tested:
                names = ast.unparse(cast(ast.Call, node.ifs[0]).args[1]).split(" | ")
                found = [function.__globals__.get(each) for each in names if each not in own]
                if len(found) == len(names) and all(isinstance(each, type) for each in found):
                    kinds += cast(list[type], found)
                    uses.remove(source)
    if uses:
        raise OutOfReach(_EVERY_EVENT.format(place=f"{file}:{uses[0].lineno}"))
    return tuple(kinds)
