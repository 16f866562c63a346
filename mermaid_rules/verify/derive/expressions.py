"""Turns an expression's tree into `Code`. It is read once, however often it is run."""

import ast
import builtins
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, Final

from mermaid_rules.verify.derive import calls, operators, piles, sequences, terms
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.operators import truth
from mermaid_rules.verify.derive.source import Scope
from mermaid_rules.verify.derive.terms import Cond, Symbolic, Truth, not_
from mermaid_rules.verify.derive.values import (
    Entry,
    Function,
    Items,
    Knows,
    NotDerivable,
    Opaque,
    Union,
    Value,
    fixed,
    sequence,
)
from mermaid_rules.verify.derive.variables import Code, Perhaps, Variables, fork

BINARY: Final[dict[type, Callable[[Any, Any], Any]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}
_COMPARISONS: Final[dict[type, Callable[[Machine, Value, Value], Truth]]] = {
    ast.Eq: operators.equal,
    ast.NotEq: lambda m, a, b: not_(operators.equal(m, a, b)),
    ast.Lt: operators.less,
    ast.LtE: lambda m, a, b: operators.less(m, a, b, or_equal=True),
    ast.Gt: lambda m, a, b: operators.less(m, b, a),
    ast.GtE: lambda m, a, b: operators.less(m, b, a, or_equal=True),
    ast.In: lambda m, a, b: operators.contains(m, b, a),
    ast.NotIn: lambda m, a, b: not_(operators.contains(m, b, a)),
    ast.Is: operators.identical,
    ast.IsNot: lambda m, a, b: not_(operators.identical(m, a, b)),
}
_TEXT: Final = Opaque("text that is formatted from numbers or records that differ by game")
Store = Callable[[Machine, Variables, Value], None]


def refusal(scope: Scope, node: ast.AST, what: str | None = None) -> Code:
    """Code that is outside the subset. That is an error only if some game may reach it."""

    def refuse(*_: object) -> None:
        raise scope.refuse(node, what)

    return refuse


def expression(scope: Scope, node: ast.expr | None) -> Code:
    match node:
        case None:
            return lambda m, names: None
        case ast.Constant(value):
            return lambda m, names: value
        case ast.Name(name):
            return _variable(scope, name)
        case ast.Attribute(inner, name):
            owner = expression(scope, inner)
            return lambda m, names: calls.attribute(m, owner(m, names), name)
        case ast.Subscript(inner, ast.Slice(lower, upper, None)):
            parts = [expression(scope, part) for part in (inner, lower, upper)]
            return lambda m, names: operators.cut(m, *[part(m, names) for part in parts])
        case ast.Subscript(inner, index):
            whole, key = expression(scope, inner), expression(scope, index)
            return lambda m, names: operators.subscript(m, whole(m, names), key(m, names))
        case ast.Call():
            return _call(scope, node)
        case ast.BinOp(left, op, right) if type(op) in BINARY:
            a, b, apply = expression(scope, left), expression(scope, right), BINARY[type(op)]
            return lambda m, names: operators.arithmetic(m, apply, a(m, names), b(m, names))
        case ast.UnaryOp(ast.USub(), inner):
            x = expression(scope, inner)
            return lambda m, names: _negated(m, x(m, names))
        case ast.UnaryOp(ast.Not()) | ast.Compare():
            return condition(scope, node)
        case ast.BoolOp(op, [first, *others]):
            return _short_circuit(scope, first, _rest(op, others), isinstance(op, ast.And))
        case ast.IfExp(test, yes, no):
            ask, choose = condition(scope, test), _chooser(node)
            one, other = expression(scope, yes), expression(scope, no)
            return lambda m, names: choose(m, names, ask(m, names), one, other)
        case ast.NamedExpr(ast.Name(name), inner):
            return _named(name, expression(scope, inner))
        case ast.Tuple(elements) | ast.List(elements):
            return _display(scope, tuple if isinstance(node, ast.Tuple) else list, elements)
        case ast.Dict(keys, values) if None not in keys:
            pairs = [
                (expression(scope, k), expression(scope, v))
                for k, v in zip(keys, values, strict=True)
            ]
            return lambda m, names: sequences.make_dict(
                m, dict, [(True, k(m, names), v(m, names)) for k, v in pairs]
            )
        case ast.ListComp() | ast.GeneratorExp() | ast.DictComp() if not _binds(node):
            return _comprehension(scope, node)
        case ast.JoinedStr(pieces):
            return _formatted(scope, pieces)
        case ast.Lambda() if not _binds(node):
            return _lambda(scope, node)
    return refusal(scope, node)


def condition(scope: Scope, node: ast.expr) -> Code:
    """Code for whether an expression is true."""
    match node:
        case ast.UnaryOp(ast.Not(), inner):
            test = condition(scope, inner)
            return lambda m, names: not_(test(m, names))
        case ast.BoolOp(op, [first, *others]):
            test, rest = condition(scope, first), condition(scope, _rest(op, others))
            choose = _chooser(node)
            if isinstance(op, ast.And):
                return lambda m, names: choose(m, names, test(m, names), rest, lambda *_: False)
            return lambda m, names: choose(m, names, test(m, names), lambda *_: True, rest)
        case ast.Compare(left, ops, operands):
            start, chain = (
                expression(scope, left),
                _comparison(scope, ops, operands, _chooser(node)),
            )
            return lambda m, names: m.path.decide(chain(start(m, names), m, names))
    value = expression(scope, node)
    return lambda m, names: m.path.decide(truth(value(m, names)))


def target(scope: Scope, node: ast.expr) -> Store:
    """Code that assigns to a name, or unpacks into several."""
    if isinstance(node, ast.Name):
        name = node.id
        return lambda m, names, value: names.__setitem__(name, value)
    if not isinstance(node, ast.Tuple | ast.List):
        return refusal(scope, node, f"an assignment to `{ast.unparse(node)}`")  # type: ignore[return-value]
    stores = [target(scope, element) for element in node.elts]

    def unpack(m: Machine, names: Variables, value: Value) -> None:
        found = calls.unpacked(m, value, len(stores))
        for store, item in zip(stores, found, strict=True):
            store(m, names, item)

    return unpack


def _variable(scope: Scope, name: str) -> Code:
    is_local, outer = name in scope.locals, scope.globals

    def load(m: Machine, names: Variables) -> Value:
        value = names.get(name, NOTHING)
        if type(value) is Union:
            return m.narrowed(value)
        if type(value) is Perhaps:
            m.fail(not_(value.is_set))
            return value.value
        if value is NOTHING and not is_local:
            value = outer[name] if name in outer else getattr(builtins, name, NOTHING)
        if value is NOTHING:
            m.fail()
        return value

    return load


def _named(name: str, inner: Code) -> Code:
    def assign(m: Machine, names: Variables) -> Value:
        names[name] = value = inner(m, names)
        return value

    return assign


def _negated(m: Machine, value: Value) -> Value:
    if isinstance(value, Symbolic) and operators.is_number(value):
        return terms.negate(operators.number(value))
    return operators.by_cases(m, operator.neg, value)


def _binds(node: ast.AST) -> bool:
    return any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))


def _chooser(node: ast.AST) -> Callable[[Machine, Variables, Truth, Code, Code], Value]:
    """Runs one piece of an expression or the other. Only a `:=` calls for joining variables."""
    binds = _binds(node)

    def choose(m: Machine, names: Variables, cond: Truth, yes: Code, no: Code) -> Value:
        if not isinstance(cond, Cond):
            return (yes if cond else no)(m, names)
        if binds:
            one, other = fork(m, cond, names, yes, no)
        else:
            one, other = m.under(cond, yes, m, names), m.under(cond.negation, no, m, names)
        return m.join([(cond, one), (cond.negation, other)])

    return choose


def _rest(op: ast.boolop, operands: list[ast.expr]) -> ast.expr:
    first = operands[0]
    return ast.copy_location(ast.BoolOp(op, operands), first) if operands[1:] else first


def _short_circuit(scope: Scope, first: ast.expr, rest: ast.expr, is_and: bool) -> Code:
    left, right, choose = expression(scope, first), expression(scope, rest), _chooser(rest)

    def run(m: Machine, names: Variables) -> Value:
        value = left(m, names)
        holds = m.path.decide(truth(value))
        kept = not is_and if isinstance(value, Cond) else value
        return choose(m, names, holds if is_and else not_(holds), right, lambda *_: kept)

    return run


def _comparison(
    scope: Scope, ops: Sequence[ast.cmpop], operands: Sequence[ast.expr], choose: Any
) -> Callable[[Value, Machine, Variables], Truth]:
    compare, right = _COMPARISONS[type(ops[0])], expression(scope, operands[0])
    if len(ops) == 1:
        return lambda left, m, names: compare(m, left, right(m, names))
    rest = _comparison(scope, ops[1:], operands[1:], choose)

    def chain(left: Value, m: Machine, names: Variables) -> Truth:
        middle = right(m, names)
        holds = m.path.decide(compare(m, left, middle))
        return truth(choose(m, names, holds, partial(rest, middle), lambda *_: False))

    return chain


def _parts(scope: Scope, elements: Sequence[ast.expr]) -> list[tuple[bool, Code]]:
    """Each element of a display or a call, with whether it has a star."""
    return [
        (True, expression(scope, e.value))
        if isinstance(e, ast.Starred)
        else (False, expression(scope, e))
        for e in elements
    ]


def _display(scope: Scope, kind: type, elements: Sequence[ast.expr]) -> Code:
    parts = _parts(scope, elements)
    if not any(star for star, _ in parts):
        return lambda m, names: fixed(kind, [part(m, names) for _, part in parts])
    return lambda m, names: sequences.chained(
        m,
        kind,
        [
            part(m, names) if star else Items(tuple, [(True, part(m, names))])
            for star, part in parts
        ],
    )


def _call(scope: Scope, node: ast.Call) -> Code:
    function, parts, site = (
        expression(scope, node.func),
        _parts(scope, node.args),
        scope.place(node),
    )
    keywords = [(each.arg, expression(scope, each.value)) for each in node.keywords]

    def run(m: Machine, names: Variables) -> Value:
        callee, args, kwargs = function(m, names), [], {}
        for star, part in parts:
            if star:
                args += calls.starred(m, part(m, names))
            else:
                args.append(part(m, names))
        for name, part in keywords:
            more = {name: part(m, names)} if name else calls.keywords(part(m, names))
            if kwargs.keys() & more.keys():
                m.fail()
            kwargs.update(more)
        m.site = site
        return calls.call(m, callee, args, kwargs)

    return run


def _comprehension(scope: Scope, node: ast.ListComp | ast.GeneratorExp | ast.DictComp) -> Code:
    is_lazy, is_dict = isinstance(node, ast.GeneratorExp), isinstance(node, ast.DictComp)
    if isinstance(node, ast.DictComp):
        key, value = expression(scope, node.key), expression(scope, node.value)
        element: Code = lambda m, names: [key(m, names), value(m, names)]  # noqa: E731
    else:
        element = expression(scope, node.elt)
    loops = [
        (
            target(scope, each.target),
            expression(scope, each.iter),
            [condition(scope, t) for t in each.ifs],
        )
        for each in node.generators
    ]
    checked = _once(scope, node) if isinstance(node, ast.GeneratorExp) else lambda: None
    need = Knows.ORDER if is_dict else Knows.MEMBERS

    def run(m: Machine, outer: Variables) -> Value:
        checked()
        names, start, told = dict(outer), m.path, len(m.events)
        found: list[Entry] = []
        knows = [Knows.ORDER]

        def loop(depth: int) -> None:
            if depth == len(loops):
                found.append((m.path.since(start), element(m, names)))
                return
            source = sequences.items(m, loops[depth][1](m, names), need)
            knows.append(source.knows)
            for cond, item in source.entries:
                if (cond := m.path.decide(cond)) is not False:
                    m.under(cond, visit, depth, item)

        def visit(depth: int, item: Value) -> None:
            store, _, tests = loops[depth]
            store(m, names, item)
            for test in tests:
                if (cond := test(m, names)) is False:
                    return
                m.path = m.path.then(cond)
            loop(depth + 1)

        loop(0)
        if len(m.events) > told and (is_lazy or min(knows) < Knows.ORDER):
            raise NotDerivable("an event that is told from a generator, or in no fixed order")
        if is_dict:
            return sequences.make_dict(m, dict, [(cond, *pair) for cond, pair in found])
        return sequence(Iterator if is_lazy else list, found, min(knows))

    return run


def _once(scope: Scope, node: ast.Lambda | ast.GeneratorExp) -> Callable[[], None]:
    """`check_capture`, put off until the code is reached, and then done once."""
    return cache(partial(scope.check_capture, node))


def _lambda(scope: Scope, node: ast.Lambda) -> Code:
    arguments = node.args
    if arguments.defaults or arguments.vararg or arguments.kwarg or arguments.kwonlyargs:
        return refusal(scope, node, "a lambda with anything but plain parameters")
    parameters = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
    body, checked = expression(scope, node.body), _once(scope, node)

    def make(m: Machine, outer: Variables) -> Function:
        checked()
        names = dict(outer)

        def call(m: Machine, *args: Value, **kwargs: Value) -> Value:
            if kwargs:
                raise scope.refuse(node, "a lambda that is called with keywords")
            m.fail(len(args) != len(parameters))
            return body(m, names | dict(zip(parameters, args, strict=True)))

        return Function(call)

    return make


def _formatted(scope: Scope, pieces: Sequence[ast.expr]) -> Code:
    shown = [piece for piece in pieces if isinstance(piece, ast.FormattedValue)]
    if any(piece.format_spec for piece in shown):
        return lambda m, names: _TEXT
    parts = [expression(scope, p.value if isinstance(p, ast.FormattedValue) else p) for p in pieces]
    by_letter: dict[int, Callable[[Any], str]] = {ord("r"): repr, ord("s"): str, ord("a"): ascii}
    writers = [by_letter.get(getattr(piece, "conversion", -1), format) for piece in pieces]

    def write(*values: object) -> str:
        return "".join([writer(value) for writer, value in zip(writers, values, strict=True)])

    def run(m: Machine, names: Variables) -> Value:
        values = [part(m, names) for part in parts]
        varying = [value for value in values if isinstance(value, Symbolic)]
        if all(isinstance(value, Union) for value in varying) and len(varying) < 3:  # noqa: SIM102
            if piles.combinations(varying) is not None:
                return operators.by_cases(m, write, *values)
        return _TEXT

    return run
