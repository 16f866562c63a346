"""Lets Python work out a cached function for each case of its arguments."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from math import prod
from typing import TypeAlias

from mermaid_rules.verify.derive import merging, piles, terms
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.terms import Cond, Int, Symbolic, Truth
from mermaid_rules.verify.derive.values import Record, Union, Value

_Table: TypeAlias = tuple[tuple[Truth, int], ...]
"""Conditions, each with the number of a result."""


def is_small(args: Sequence[Value]) -> bool:
    """Whether these are numbers, names and named tuples of them, with few enough cases in all."""
    leaves = list(_leaves(args))
    if any(isinstance(each, Record) and not issubclass(each.kind, tuple) for each in args):
        return False
    if not all(isinstance(leaf, Cond | Int | Union) for leaf in leaves):
        return False
    each = [piles.cases(leaf) for leaf in leaves]
    return None not in each and prod(len(found or ()) for found in each) <= piles.MOST_CASES


def tabulate(
    m: Machine, function: Hashable, work: Callable[[list[Value]], Value], args: Sequence[Value]
) -> Value:
    """The value of a function's work on plain arguments. Neighbouring cases that agree are one."""
    leaves = [
        (leaf, [(cond, value, m.number_of(value)) for cond, value in piles.listed(leaf)])
        for leaf in _leaves(args)
    ]
    known = m.tables.setdefault((function, _shape(m, args)), {})
    results: dict[int, Value] = {}

    def table(plain: tuple[Value, ...], marks: tuple[int, ...]) -> _Table:
        if len(plain) == len(leaves):
            if marks not in known:
                errors = len(m.errors)
                result = m.under(True, work, _filled(args, iter(plain)))
                del m.errors[errors:]
                known[marks] = m.number_of(result), result
            number, results[number] = known[marks]
            return ((True, number),)
        leaf, cases = leaves[len(plain)]
        rows = [(c, value, table((*plain, value), (*marks, mark))) for c, value, mark in cases]
        found: list[tuple[Truth, int]] = []
        for inner, run in groupby(rows, lambda row: row[2]):
            cond = _any_of(leaf, [row[:2] for row in run], len(rows))
            found += [(terms.and_(cond, more), number) for more, number in inner]
        return tuple(found)

    conds: dict[int, list[Truth]] = {}
    for cond, number in table((), ()):
        conds.setdefault(number, []).append(m.path.decide(cond))
    options = [(terms.any_(each), results[number]) for number, each in conds.items()]
    m.fail(terms.any_([cond for cond, result in options if result is NOTHING]))
    return merging.select([option for option in options if option[1] is not NOTHING])


def _any_of(leaf: Value, run: Sequence[tuple[Truth, Value]], whole: int) -> Truth:
    if len(run) == whole:
        return True
    if isinstance(leaf, Int) and len(run) > 1:
        return terms.and_(terms.at_least(leaf, run[0][1]), terms.reaches(run[-1][1], leaf))
    return terms.any_([cond for cond, _ in run])


def _leaves(values: Sequence[Value]) -> Iterator[Value]:
    for value in values:
        if isinstance(value, Record):
            yield from _leaves(list(value.fields.values()))
        elif isinstance(value, Symbolic):
            yield value


def _shape(m: Machine, values: Iterable[Value]) -> Hashable:
    """All that there is to some values but their leaves."""
    return tuple(
        (value.kind, _shape(m, value.fields.values()))
        if isinstance(value, Record)
        else None
        if isinstance(value, Symbolic)
        else m.number_of(value)
        for value in values
    )


def _filled(values: Sequence[Value], plain: Iterator[Value]) -> list[Value]:
    found = []
    for value in values:
        if isinstance(value, Record):
            fields = _filled(list(value.fields.values()), plain)
            found.append(value.kind(**dict(zip(value.fields, fields, strict=True))))
        else:
            found.append(next(plain) if isinstance(value, Symbolic) else value)
    return found
