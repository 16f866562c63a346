"""The patterns of a `match` statement."""

import ast
from collections.abc import Callable, Sequence
from typing import TypeAlias

from mermaid_rules.verify.derive import calls, operators, terms
from mermaid_rules.verify.derive.expressions import expression, refusal
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.source import Scope
from mermaid_rules.verify.derive.terms import Truth
from mermaid_rules.verify.derive.values import NotDerivable, Value, field_names
from mermaid_rules.verify.derive.variables import Variables, join

Matcher: TypeAlias = Callable[[Machine, Variables, Value, Variables], Truth]
"""Whether a value fits. It puts what it captures in its last argument."""


def pattern(scope: Scope, node: ast.pattern) -> Matcher:
    match node:
        case ast.MatchValue(constant):
            wanted = expression(scope, constant)
            return lambda m, names, value, _: operators.equal(m, value, wanted(m, names))
        case ast.MatchSingleton(single):
            return lambda m, names, value, _: operators.identical(m, value, single)
        case ast.MatchAs(inner, name):
            return _capture(pattern(scope, inner) if inner else lambda *_: True, name)
        case ast.MatchOr(alternatives):
            return _any([pattern(scope, each) for each in alternatives])
        case ast.MatchClass():
            return _instance(scope, node)
    return refusal(scope, node, f"the pattern `{ast.unparse(node)}`")


def _capture(inner: Matcher, name: str | None) -> Matcher:
    def fits(m: Machine, names: Variables, value: Value, captured: Variables) -> Truth:
        if name:
            captured[name] = value
        return inner(m, names, value, captured)

    return fits


def _any(alternatives: Sequence[Matcher]) -> Matcher:
    def fits(m: Machine, names: Variables, value: Value, captured: Variables) -> Truth:
        found: Truth = False
        for alternative in reversed(alternatives):
            own = dict(captured)
            if (cond := alternative(m, names, value, own)) is not False:
                join(cond if found is not False else True, own, captured)
                found = terms.or_(cond, found)
        return found

    return fits


def _instance(scope: Scope, node: ast.MatchClass) -> Matcher:
    wanted = expression(scope, node.cls)
    inner = [pattern(scope, each) for each in (*node.patterns, *node.kwd_patterns)]

    def fits(m: Machine, names: Variables, value: Value, captured: Variables) -> Truth:
        kind = wanted(m, names)
        if not isinstance(kind, type):
            raise NotDerivable("a pattern whose class differs by game")
        fields = [*getattr(kind, "__match_args__", ())[: len(node.patterns)], *node.kwd_attrs]
        if len(fields) < len(inner) or not set(fields) <= set(field_names(kind) or ()):
            raise NotDerivable(f"a pattern for anything but the fields of `{kind.__name__}`")
        found = m.path.decide(calls.is_instance(value, kind))
        for name, matcher in zip(fields, inner, strict=True):
            if found is not False:
                field = m.under(found, calls.attribute, m, calls.only(value, kind), name)
                found = terms.and_(found, matcher(m, names, field, captured))
        return found

    return fits
