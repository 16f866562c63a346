"""Turns statements into `Code`. Each gives a `Jump`, or `None` if it always goes on."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any, Final, cast

from mermaid_rules.core.files import PACKAGE
from mermaid_rules.define.mistakes import shown_path
from mermaid_rules.verify.derive import merging, operators, sequences, terms, variables
from mermaid_rules.verify.derive.expressions import BINARY, condition, expression, refusal, target
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.patterns import pattern
from mermaid_rules.verify.derive.source import CHANGERS, Scope, free_names
from mermaid_rules.verify.derive.terms import Cond, Truth, and_, not_, or_
from mermaid_rules.verify.derive.values import (
    Items,
    NotDerivable,
    Union,
    Value,
    fewest,
    kind_of,
    no_shorter,
    options_of,
    sequence,
)
from mermaid_rules.verify.derive.variables import Code, Jump, Variables, fork

YIELDED: Final = "<yielded>"
"""The variable in which a generator's items gather, each with its path."""
MOST_PASSES: Final = 64
"""A `while` loop must plainly have ended after so many passes."""


def block(scope: Scope, body: Sequence[ast.stmt]) -> Code:
    steps = [_placed(scope, node, _statement(scope, node)) for node in body]
    return steps[0] if len(steps) == 1 else partial(_in_turn, steps)


def _placed(scope: Scope, node: ast.stmt, code: Code) -> Code:
    def run(m: Machine, names: Variables) -> Any:
        try:
            return code(m, names)
        except NotDerivable as error:
            # An author is shown the last line of their own, and not one of ours that it called.
            is_ours = (error.place or "").startswith(str(PACKAGE))
            if error.place and not (is_ours and shown_path(scope.file)):
                raise
            raise scope.refuse(node, error.what) from None

    return run


def _in_turn(steps: Iterable[Code], m: Machine, names: Variables) -> Jump | None:
    """Run each step in those runs that no earlier one has left."""
    so_far, start, are_needed = None, m.path, True
    parked: list[tuple[Truth, Variables]] = []  # The runs that break or continue, as they leave.
    try:
        for step in steps:
            jump = step(m, names) if so_far is None else m.under(True, step, m, names)
            if jump is None:
                continue
            jump = Jump(True) if jump is NOTHING else jump
            so_far = jump if so_far is None else _after(so_far, jump)
            if (stays := or_(jump.breaks, jump.continues)) is not False:
                parked.append((stays, dict(names)))
            if (goes_on := m.path.decide(not_(jump.leaves))) is False:
                are_needed = False
                break
            m.path = m.path.then(goes_on)
    finally:
        m.path = start
    if parked and not are_needed:
        names.clear()
        names.update(parked.pop()[1])
    for cond, theirs in reversed(parked):
        variables.join(cond, theirs, names)
    return so_far


def _after(so_far: Jump, jump: Jump) -> Jump:
    """The jumps of some steps, with those of one more, which only the other runs take."""
    goes_on, only_returns = (
        not_(so_far.leaves),
        so_far.breaks is False and so_far.continues is False,
    )
    return Jump(
        or_(so_far.returns, jump.returns if only_returns else and_(goes_on, jump.returns)),
        _either(so_far.returns, so_far.value, jump.value),
        or_(so_far.breaks, and_(goes_on, jump.breaks)),
        or_(so_far.continues, and_(goes_on, jump.continues)),
    )


def _either(cond: Truth, yes: Value, no: Value) -> Value:
    if yes is NOTHING or no is NOTHING:
        return no if yes is NOTHING else yes
    return merging.merge(cond, yes, no)


def _branch(cond: Truth, yes: Code, no: Code, m: Machine, names: Variables) -> Jump | None:
    if not isinstance(cond := m.path.decide(cond), Cond):
        return cast("Jump | None", (yes if cond else no)(m, names))
    one, other = fork(m, cond, names, yes, no)
    if one is NOTHING or other is NOTHING or one is other:
        return cast("Jump | None", other if one is NOTHING else one)
    one, other = one or Jump(), other or Jump()
    return Jump(
        terms.either(cond, one.returns, other.returns),
        _either(cond, one.value, other.value),
        terms.either(cond, one.breaks, other.breaks),
        terms.either(cond, one.continues, other.continues),
    )


def _skip(m: Machine, names: Variables) -> None:
    return None


def _statement(scope: Scope, node: ast.stmt) -> Code:
    match node:
        case ast.Return(result):
            value = expression(scope, result)
            return lambda m, names: Jump(True, value(m, names))
        case ast.If(test, body, otherwise):
            ask, yes, no = condition(scope, test), block(scope, body), block(scope, otherwise)
            return lambda m, names: _branch(ask(m, names), yes, no, m, names)
        case ast.Assign([ast.Subscript(ast.Name(name), index)], result):
            return _change(scope, node, name, _set_item, result, index)
        case ast.Assign(targets, result):
            return _assign(scope, targets, result)
        case ast.AnnAssign(name_node, _, result):
            return _assign(scope, [name_node], result) if result else _skip
        case ast.AugAssign(ast.Name(name), op, result) if type(op) in BINARY:
            return _augment(scope, node, name)
        case ast.AugAssign(ast.Subscript(ast.Name(name), index), op, result) if type(op) in BINARY:
            return _augment_item(scope, node, name, index)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), how), [item], [])) if how in CHANGERS:
            change = {"append": _append, "extend": _extend, "remove": _remove}[how]
            return _change(scope, node, name, change, item)
        case ast.Expr(ast.Yield(item) | ast.YieldFrom(item) as inner):
            return _yield(expression(scope, item), isinstance(inner, ast.YieldFrom))
        case ast.Expr(inner):
            return _assign(scope, [], inner)
        case ast.For(orelse=[]):
            return _for(scope, node)
        case ast.While(test, body, []):
            return _while(condition(scope, test), block(scope, body))
        case ast.Match():
            return _match(scope, node)
        case ast.Assert(test):
            ask = condition(scope, test)
            return lambda m, names: m.fail(not_(ask(m, names))) if __debug__ else None
        case ast.Raise() if "StopIteration" not in free_names(node):
            return lambda m, names: m.fail()
        case ast.Break():
            return lambda m, names: Jump(breaks=True)
        case ast.Continue():
            return lambda m, names: Jump(continues=True)
        case ast.Pass():
            return _skip
    return refusal(scope, node)


def _assign(scope: Scope, targets: Sequence[ast.expr], result: ast.expr) -> Code:
    stores, value = [target(scope, each) for each in targets], expression(scope, result)

    def run(m: Machine, names: Variables) -> None:
        found = value(m, names)
        for store in stores:
            store(m, names, found)

    return run


def _shared(name: str) -> str:
    return f"a change to `{name}`, which may not be a list or dict of this function's alone"


def _change(
    scope: Scope, node: ast.stmt, name: str, change: Callable[..., Value], *operands: ast.expr
) -> Code:
    if not scope.owns(name):
        return refusal(scope, node, _shared(name))
    parts = [expression(scope, each) for each in (ast.Name(name, ast.Load()), *operands)]

    def run(m: Machine, names: Variables) -> None:
        whole, *others = [part(m, names) for part in parts]
        names[name] = m.spread(options_of(whole), lambda option: change(m, option, *others))

    return run


def _append(m: Machine, whole: Value, item: Value) -> Value:
    return _extend(m, whole, Items(tuple, [(True, item)]))


def _extend(m: Machine, whole: Value, more: Value) -> Value:
    m.fail(kind_of(whole) is not list)
    return sequences.chained(m, list, [whole, more])


def _remove(m: Machine, whole: Value, item: Value) -> Value:
    m.fail(kind_of(whole) is not list)
    found = sequences.items(m, whole)
    same = [and_(cond, operators.equal(m, each, item)) for cond, each in found.entries]
    *hits, none = sequences.firsts(same)
    m.fail(none)
    kept = [(and_(c, not_(hit)), each) for (c, each), hit in zip(found.entries, hits, strict=True)]
    return no_shorter(sequence(list, kept), fewest(found) - 1)


def _set_item(m: Machine, whole: Value, item: Value, index: Value) -> Value:
    if operators.is_dict(whole):
        return sequences.make_dict(m, dict, [*merging.dict_entries(whole), (True, index, item)])
    return sequence(list, sequences.replaced(m, whole, index, lambda _: item))


def _augment(scope: Scope, node: ast.AugAssign, name: str) -> Code:
    old, operand = expression(scope, ast.Name(name, ast.Load())), expression(scope, node.value)
    extends = scope.owns(name) and isinstance(node.op, ast.Add)

    def run(m: Machine, names: Variables) -> None:
        whole, more = old(m, names), operand(m, names)
        if extends and all(kind_of(option) is list for _, option in options_of(whole)):
            names[name] = sequences.chained(m, list, [whole, more])
        else:
            names[name] = _in_place(m, node, whole, more)

    return run


def _augment_item(scope: Scope, node: ast.AugAssign, name: str, index: ast.expr) -> Code:
    def change(m: Machine, whole: Value, key: Value, more: Value) -> Value:
        item = _in_place(m, node, operators.subscript(m, whole, key), more)
        return _set_item(m, whole, item, key)

    return _change(scope, node, name, change, index, node.value)


def _in_place(m: Machine, node: ast.AugAssign, old: Value, more: Value) -> Value:
    """What an operator such as `+=` gives, where it leaves the old value as it was."""
    op = BINARY[type(node.op)]
    if any(hasattr(kind_of(each), f"__i{op.__name__.strip('_')}__") for _, each in options_of(old)):
        raise NotDerivable(_shared(ast.unparse(node.target)))
    return operators.arithmetic(m, op, old, more)


def _yield(value: Code, is_many: bool) -> Code:
    def run(m: Machine, names: Variables) -> None:
        found = value(m, names)
        entries = sequences.items(m, found).entries if is_many else [(True, found)]
        names[YIELDED].extend((m.path.then(cond), item) for cond, item in entries)

    return run


def _pass(body: Code, m: Machine, names: Variables) -> Jump | None:
    """One pass of a loop. A `continue` ends here."""
    jump = body(m, names)
    if jump is None or (jump.returns is False and jump.breaks is False):
        return None
    return Jump(jump.returns, jump.value, jump.breaks)


def _loop(passes: Iterable[Code], m: Machine, names: Variables) -> Jump | None:
    """All passes of a loop. A `break` ends here."""
    jump = _in_turn(passes, m, names)
    return None if jump is None or jump.returns is False else Jump(jump.returns, jump.value)


def _for(scope: Scope, node: ast.For) -> Code:
    source, store = expression(scope, node.iter), target(scope, node.target)
    body = block(scope, node.body)

    def visit(item: Value, m: Machine, names: Variables) -> Jump | None:
        store(m, names, item)
        return _pass(body, m, names)

    def over(value: Value, m: Machine, names: Variables) -> Jump | None:
        if isinstance(value, Union) and len(value.options) == 2:
            (cond, one), (_, other) = value.options
            return _branch(cond, partial(over, one), partial(over, other), m, names)
        entries = sequences.items(m, value).entries
        return _loop([partial(_branch, c, partial(visit, x), _skip) for c, x in entries], m, names)

    return lambda m, names: over(source(m, names), m, names)


def _while(test: Code, body: Code) -> Code:
    def check(m: Machine, names: Variables) -> Jump | None:
        ends = not_(test(m, names))
        return None if ends is False else Jump(breaks=ends)

    def passes() -> Iterator[Code]:
        for number in count():
            yield check
            if number == MOST_PASSES:
                raise NotDerivable(f"a `while` loop that may take more than {MOST_PASSES} passes")
            yield partial(_pass, body)

    return lambda m, names: _loop(passes(), m, names)


def _match(scope: Scope, node: ast.Match) -> Code:
    subject = expression(scope, node.subject)
    arms = [
        (
            pattern(scope, arm.pattern),
            arm.guard and condition(scope, arm.guard),
            block(scope, arm.body),
        )
        for arm in node.cases
    ]

    def arm_from(index: int, value: Value, m: Machine, names: Variables) -> Jump | None:
        if index == len(arms):
            return None
        fits, guard, body = arms[index]
        captured: Variables = {}
        cond = m.path.decide(fits(m, names, value, captured))
        if cond is not False and (captured or guard):

            def enter(m: Machine, names: Variables) -> Value:
                names.update(captured)
                return guard(m, names) if guard else True

            if isinstance(cond, Cond):
                holds, _ = fork(m, cond, names, enter, _skip)
                cond = and_(cond, holds is not NOTHING and holds)
            else:
                cond = enter(m, names)
        return _branch(cond, body, partial(arm_from, index + 1, value), m, names)

    return lambda m, names: arm_from(0, subject(m, names), m, names)
