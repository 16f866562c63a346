"""Turns an expression's tree into `Code`. It is read once, however often it is run."""

import ast
import builtins
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any, Final, NoReturn

from mermaid_rules.verify.derive import calls, operators, piles, sequences, terms
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.operators import truth
from mermaid_rules.verify.derive.source import Scope, reads_too_early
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
    fewest,
    fixed,
    no_shorter,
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
    ast.NotEq: operators.differs,
    ast.Lt: partial(operators.ordered, operator.lt),
    ast.LtE: partial(operators.ordered, operator.le),
    ast.Gt: partial(operators.ordered, operator.gt),
    ast.GtE: partial(operators.ordered, operator.ge),
    ast.In: lambda m, a, b: operators.contains(m, b, a),
    ast.NotIn: lambda m, a, b: not_(operators.contains(m, b, a)),
    ast.Is: operators.identical,
    ast.IsNot: lambda m, a, b: not_(operators.identical(m, a, b)),
}
_CONVERSIONS: Final = {ord("r"): repr, ord("s"): str, ord("a"): ascii}
_TEXT: Final = Opaque("text that is formatted from numbers or records that differ by game")
Store = Callable[[Machine, Variables, Value], None]


def refusal(scope: Scope, node: ast.AST, what: str | None = None) -> Callable[..., NoReturn]:
    """Code that is outside the subset. That is an error only if some game may reach it."""

    def refuse(*_: object) -> NoReturn:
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
        case ast.Attribute(ast.Call(ast.Name("super"), [], []), name) if scope.receiver(node):
            kind, own = _variable(scope, "__class__"), _variable(scope, scope.receiver(node))
            return lambda m, names: calls.inherited(m, kind(m, names), own(m, names), name)
        case ast.Attribute(inner, name):
            owner = expression(scope, inner)
            return lambda m, names: calls.attribute(m, owner(m, names), name)
        case ast.Subscript(inner, ast.Slice(lower, upper, step)):
            parts = [expression(scope, part) for part in (inner, lower, upper, step)]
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
        case ast.Set(elements):
            members = _display(scope, tuple, elements)
            return lambda m, names: operators.by_cases(m, set, members(m, names))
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
        return refusal(scope, node, f"an assignment to `{ast.unparse(node)}`")
    stores = [target(scope, e.value if isinstance(e, ast.Starred) else e) for e in node.elts]
    stars = [index for index, element in enumerate(node.elts) if isinstance(element, ast.Starred)]

    def unpack(m: Machine, names: Variables, value: Value) -> None:
        if stars:
            found = calls.unpacked_with_rest(m, value, stars[0], len(stores) - stars[0] - 1)
        else:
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
        callee, args = function(m, names), []
        kwargs: dict[str, Value] = {}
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
    if reads_too_early(node.generators):
        return refusal(scope, node, "a comprehension that reads a variable before its loop sets it")
    is_lazy, is_dict = isinstance(node, ast.GeneratorExp), isinstance(node, ast.DictComp)
    parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
    element = [expression(scope, part) for part in parts]
    loops = [
        (
            target(scope, each.target),
            expression(scope, each.iter),
            [condition(scope, t) for t in each.ifs],
        )
        for each in node.generators
    ]
    capture = _capture(scope, node) if isinstance(node, ast.GeneratorExp) else dict
    need = Knows.ORDER if is_dict else Knows.MEMBERS

    def run(m: Machine, outer: Variables) -> Value:
        names, start, told = capture(outer), m.path, len(m.events)
        found: list[Entry] = []
        knows = [Knows.ORDER]
        sources: list[Items] = []
        failed: list[Truth] = []

        def loop(depth: int) -> None:
            if depth == len(loops):
                found.append((m.path.since(start), [part(m, names) for part in element]))
                return
            source = sequences.items(m, loops[depth][1](m, names), need)
            knows.append(source.knows)
            sources.append(source)
            for cond, item in source.entries:
                if (cond := m.path.decide(cond)) is not False:
                    m.under(cond, visit, depth, item)

        def visit(depth: int, item: Value) -> None:
            store, _, tests = loops[depth]
            store(m, names, item)
            for test in tests:
                failed.append(not_(cond := test(m, names)))
                if cond is False:
                    return
                m.path = m.path.then(cond)
            loop(depth + 1)

        loop(0)
        if len(m.events) > told and (is_lazy or min(knows) < Knows.ORDER):
            raise NotDerivable("an event that is told from a generator, or in no fixed order")
        if is_dict:
            return sequences.make_dict(m, dict, [(cond, k, v) for cond, (k, v) in found])
        entries = [(cond, item) for cond, (item,) in found]
        made = sequence(Iterator if is_lazy else list, entries, min(knows))
        return made if loops[1:] else no_shorter(made, fewest(sources[0]) - _most_true(failed))

    return run


def _most_true(conds: Sequence[Truth]) -> int:
    """A bound on how many of these hold at once. `card != played` fails for one card at most."""
    open_ = [cond for cond in conds if isinstance(cond, Cond)]
    are_rivals = all(a.yes & b.no or a is b.negation for a, b in combinations(open_, 2))
    return sum(cond is True for cond in conds) + (min(len(open_), 1) if are_rivals else len(open_))


def _capture(scope: Scope, node: ast.Lambda | ast.GeneratorExp) -> Callable[[Variables], Variables]:
    """Copies the variables for code that runs later. They must all have their last value by now."""
    captured = cache(partial(scope.captured, node))

    def copy(names: Variables) -> Variables:
        for name in captured():
            if name not in names or type(names[name]) is Perhaps:
                raise scope.refuse(node, f"code that reads `{name}` later, before it is surely set")
        return dict(names)

    return copy


def _lambda(scope: Scope, node: ast.Lambda) -> Code:
    arguments = node.args
    is_generator = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node))
    if (
        is_generator
        or arguments.defaults
        or arguments.vararg
        or arguments.kwarg
        or arguments.kwonlyargs
    ):
        return refusal(scope, node, "a lambda that yields, or has anything but plain parameters")
    parameters = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
    body, capture = expression(scope, node.body), _capture(scope, node)

    def make(m: Machine, outer: Variables) -> Function:
        names = capture(outer)

        def call(m: Machine, /, *args: Value, **kwargs: Value) -> Value:
            if kwargs:
                raise scope.refuse(node, "a lambda that is called with keywords")
            m.fail(len(args) != len(parameters))
            return body(m, names | dict(zip(parameters, args, strict=True)))

        return Function(call)

    return make


def _formatted(scope: Scope, pieces: Sequence[ast.expr]) -> Code:
    """An f-string. Text that has too many cases may be passed around, but not looked at."""
    letters = [getattr(piece, "conversion", -1) for piece in pieces]
    writers = [_CONVERSIONS.get(letter, lambda value: value) for letter in letters]
    parts = []
    for piece in pieces:
        pair = (
            (piece.value, piece.format_spec)
            if isinstance(piece, ast.FormattedValue)
            else (piece, None)
        )
        parts += [expression(scope, each) for each in pair]

    def write(*values: Value) -> str:
        each = zip(writers, values[::2], values[1::2], strict=True)
        return "".join([format(writer(value), spec or "") for writer, value, spec in each])

    def run(m: Machine, names: Variables) -> Value:
        values = [part(m, names) for part in parts]
        varying = [value for value in values if isinstance(value, Symbolic)]
        are_few = len(varying) < 3 and all(isinstance(value, Union) for value in varying)
        if are_few and piles.combinations(varying) is not None:
            return operators.by_cases(m, write, *values)
        return _TEXT

    return run
