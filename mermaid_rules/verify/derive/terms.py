"""Conditions and integers that depend on the picks made in a game.

A term is a node in a graph, and equal terms are one node. Constants are Python's own `bool` and
`int`. Each term knows a little about itself, which lets impossible cases fold away:

- An integer knows its range. Ranges are worked out, never assumed, so nothing is cut off.
- A condition knows some options that must be taken (`yes`) or passed over (`no`) for it to hold,
  as bit masks. An integer knows the same of being at the top of its range. So a count that any one
  of a player's five cards may raise is known to rise by one, and not by five.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from typing import Any, Final, Literal, NoReturn, TypeAlias

from mermaid_rules.verify.logic.circuit import TooLarge

MOST_VALUES: Final = 20_000
"""No more of an integer's values than this are gone through one by one."""


class Symbolic:
    """A value that differs from game to game. No plain Python value ever holds one."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("a symbolic value has no truth value of its own")


class Graph:
    """The terms made so far, by what they are made of."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Any] = {}
        self.changes: dict[tuple[Cond, Cond], tuple[Truth, Truth]] = {}
        """For a choice between conditions and either of the two: when it is the other, and that."""
        self.watched: list[tuple[Int, Hashable, Truth]] = []
        """Each integer that may be given a bound, with its label and when it is worked out."""
        self.picks = 0
        self.tracked = 0
        """How many options have a bit in the masks."""


class Cond(Symbolic):
    """A truth value. Of a condition and its negation, one has the operation `not`."""

    __slots__ = ("args", "graph", "negation", "no", "op", "yes")
    graph: Graph
    op: Literal["and", "not", "option", "at_least", "reaches", "later"]
    args: Any
    negation: "Cond"
    yes: int
    no: int


class Int(Symbolic):
    """An integer from `least` to `most`."""

    __slots__ = ("args", "graph", "least", "most", "no", "op", "yes")

    def __init__(self, graph: Graph, op: str, args: Any, span: "Span") -> None:
        self.graph, self.op, self.args = graph, op, args
        self.least, self.most, self.yes, self.no = span


Truth: TypeAlias = Cond | bool
Num: TypeAlias = Int | int
Span: TypeAlias = tuple[int, int, int, int]
"""A range, and the masks that hold at its top."""


def _cond(graph: Graph, op: Any, args: Any, yes: int = 0, no: int = 0) -> Cond:
    cond, other = Cond(), Cond()
    cond.graph = other.graph = graph
    cond.op, cond.args, cond.yes, cond.no, cond.negation = op, args, yes, no, other
    other.op, other.args, other.yes, other.no, other.negation = "not", None, 0, 0, cond
    return cond


def not_(a: Truth) -> Truth:
    return a.negation if isinstance(a, Cond) else not a


def and_(a: Truth, b: Truth) -> Truth:
    if not isinstance(a, Cond):
        return a and b
    if not isinstance(b, Cond):
        return b and a
    if a is b:
        return a
    return False if a is b.negation else _conjunction((a, b))


def or_(a: Truth, b: Truth) -> Truth:
    return not_(and_(not_(a), not_(b)))


def all_(parts: Iterable[Truth]) -> Truth:
    kept: dict[Cond, None] = {}
    for part in parts:
        if isinstance(part, Cond):
            if part.negation in kept:
                return False
            kept[part] = None
        elif not part:
            return False
    needed = tuple([part for part in kept if not _follows(part, kept)])
    return _conjunction(needed) if len(needed) > 1 else next(iter(needed), True)


def _follows(part: Cond, others: Container[Cond]) -> bool:
    """Whether another is an alternative of this `or`, or says that an integer is smaller still."""
    inner = part.negation
    if inner.op == "at_least":
        tighter = part.graph.known.get((inner.args[0], inner.args[1] - 1))
        return isinstance(tighter, Cond) and tighter.negation in others
    return inner.op == "and" and any(each.negation in others for each in inner.args)


def any_(parts: Iterable[Truth]) -> Truth:
    return not_(all_(map(not_, parts)))


def _conjunction(parts: tuple[Cond, ...]) -> Truth:
    graph = parts[0].graph
    found: Truth | None = graph.known.get(parts)
    if found is None:
        yes = no = 0
        yes_if_not = no_if_not = -1
        for part in parts:
            yes, no, other = yes | part.yes, no | part.no, part.negation
            yes_if_not, no_if_not = yes_if_not & other.yes, no_if_not & other.no
        if yes & no:
            found = False
        else:
            found = _cond(graph, "and", parts, yes, no)
            found.negation.yes, found.negation.no = yes_if_not, no_if_not
        graph.known[parts] = found
    return found


def either(c: Truth, yes: Truth, no: Truth, depth: int = 8) -> Truth:
    """`yes` if `c` holds, else `no`."""
    if yes is no:
        return yes
    if yes is True:
        return or_(c, no)
    if no is True:
        return or_(not_(c), yes)
    if not (isinstance(c, Cond) and isinstance(yes, Cond) and isinstance(no, Cond)):
        return or_(and_(c, yes), and_(not_(c), no))
    for cond, changed, kept in ((c, yes, no), (c.negation, no, yes)):
        if depth and (change := _change(changed, kept)) is not None:
            return either(and_(cond, change[0]), change[1], kept, depth - 1)
    found = or_(and_(c, yes), and_(c.negation, no))
    if isinstance(found, Cond):
        c.graph.changes[found, no] = c, yes
        c.graph.changes[found, yes] = c.negation, no
    return found


def _change(changed: Cond, kept: Cond) -> tuple[Truth, Truth] | None:
    """When, and to what, one condition differs from another, if it was made from that."""
    for whole, part, value in ((changed, kept, False), (changed.negation, kept.negation, True)):
        if whole.op == "and" and len(whole.args) == 2 and part in whole.args:
            return whole.args[whole.args[0] is part].negation, value
    return changed.graph.changes.get((changed, kept))


class Pick:
    """A free choice of one available option. It is made only `when`, and if there is any."""

    __slots__ = ("available", "number", "options", "when")

    def __init__(self, graph: Graph, available: Sequence[Truth], when: Truth = True) -> None:
        self.available, self.when = tuple(available), when
        self.number = graph.picks = graph.picks + 1
        offered = [and_(when, each) for each in available]
        self.options: list[Truth] = offered
        """For each option, whether it is taken."""
        if sum(each is not False for each in offered) < 2:
            return
        # Masks grow with each option that they track, so only a pick that is always made has bits.
        first, count = graph.tracked, len(offered) if when is True else 0
        graph.tracked += count
        every = ((1 << count) - 1) << first
        for index, each in enumerate(offered):
            if each is not False:
                own = (1 << first + index) & every
                yes, no = (each.yes, each.no) if isinstance(each, Cond) else (0, 0)
                option = _cond(graph, "option", (self, index), yes | own, no | (every ^ own))
                option.negation.no = own
                self.options[index] = option


def free(graph: Graph, when: Truth = True) -> Truth:
    """A condition that may be either `when`, and is false otherwise."""
    return Pick(graph, (True, when)).options[1]


def between(graph: Graph, least: int, most: int) -> Num:
    """An integer that may be any from `least` to `most`."""
    steps: list[Truth] = [True]
    for _ in range(least, most):
        steps.append(free(graph, steps[-1]))
    return _int(graph, "steps", tuple(steps), (least, most, 0, 0))


class Later:
    """A term that is made only if some question turns out to need it."""

    __slots__ = ("_make", "_term", "is_card")

    def __init__(self, make: Callable[[], Any], is_card: bool = False) -> None:
        self._make: Callable[[], Any] | None = make
        self.is_card = is_card
        """Whether it is what some card in a pile shows."""

    @property
    def term(self) -> Any:
        if make := self._make:
            self._term = make()
            self._make = None
        return self._term


def later(graph: Graph, make: Callable[[], Truth]) -> Cond:
    """A condition that is made only when needed."""
    return _cond(graph, "later", Later(make))


def later_int(graph: Graph, make: Callable[[], Num], known: Span, is_card: bool = False) -> Num:
    """An integer that is made only when needed, and is known to lie in a span."""
    if known[0] == known[1]:
        return known[0]
    return Int(graph, "later", Later(make, is_card), known)


def span(x: Num) -> Span:
    return (x.least, x.most, x.yes, x.no) if isinstance(x, Int) else (x, x, 0, 0)


def least(x: Num) -> int:
    return x.least if isinstance(x, Int) else x


def most(x: Num) -> int:
    return x.most if isinstance(x, Int) else x


def _int(graph: Graph, op: str, args: Any, known: Span) -> Num:
    if known[0] >= known[1]:
        return known[0]
    found: Int | None = graph.known.get((op, args))
    if found is None:
        found = graph.known[op, args] = Int(graph, op, args, known)
    return found


def split(x: Int) -> tuple[Int, int]:
    """An integer as another plus a constant."""
    return x.args if x.op == "shift" else (x, 0)


def at_least(x: Num, bound: int) -> Truth:
    if not isinstance(x, Int):
        return x >= bound
    if bound <= x.least or bound > x.most:
        return bound <= x.least
    if x.op == "shift":
        return at_least(x.args[0], bound - x.args[1])
    found: Truth | None = x.graph.known.get((x, bound))
    if found is None:
        if x.op == "cases":
            found = any_([cond for cond, value in x.args if value >= bound])
        elif x.op == "negate":
            found = not_(at_least(x.args, 1 - bound))
        elif x.op == "min":
            found = and_(at_least(x.args[0], bound), at_least(x.args[1], bound))
        elif x.op == "steps":
            found = x.args[bound - x.least]
        else:
            masks = (x.yes, x.no) if bound == x.most else (0, 0)
            found = _cond(x.graph, "at_least", (x, bound), *masks)
        x.graph.known[x, bound] = found
    return found


def reaches(a: Num, b: Num) -> Truth:
    """Whether `a >= b`."""
    if not isinstance(b, Int):
        return at_least(a, b)
    if not isinstance(a, Int):
        return not_(at_least(b, a + 1))
    if a.least >= b.most or a.most < b.least:
        return a.least >= b.most
    if split(a)[0] is split(b)[0]:
        return split(a)[1] >= split(b)[1]
    found: Cond | None = a.graph.known.get(("reaches", a, b))
    if found is None:
        found = a.graph.known["reaches", a, b] = _cond(a.graph, "reaches", (a, b))
    return found


def equals(a: Num, b: Num) -> Truth:
    if isinstance(b, Int) and not isinstance(a, Int):
        a, b = b, a
    if isinstance(a, Int) and not isinstance(b, Int):
        a, offset = split(a)
        b -= offset
        if a.op == "cases":
            return any_([cond for cond, value in a.args if value == b])
    return and_(reaches(a, b), reaches(b, a))


def one_by_one(low: int, high: int) -> Iterable[int]:
    """The integers from `low` to `high`. Raises `TooLarge` once too many have been taken."""
    return range(low, high + 1) if high - low < MOST_VALUES else _too_many(low)


def _too_many(low: int) -> Iterator[int]:
    yield from range(low, low + MOST_VALUES)
    raise TooLarge


def cases(x: Num) -> list[tuple[Truth, int]]:
    """Each value that an integer may have, with whether it is the one."""
    found = [(equals(x, value), value) for value in one_by_one(least(x), most(x))]
    return [case for case in found if case[0] is not False]


def count(c: Truth) -> Num:
    """1 if a condition holds, else 0."""
    if not isinstance(c, Cond):
        return int(c)
    return _int(c.graph, "cases", ((c, 1), (c.negation, 0)), (0, 1, c.yes, c.no))


def add(a: Num, b: Num) -> Num:
    if not isinstance(a, Int):
        return add(b, a) if isinstance(b, Int) else a + b
    a, offset = split(a)
    if isinstance(b, Int):
        b, more = split(b)
        if a.op == "negate" and a.args is b or b.op == "negate" and b.args is a:  # noqa: RUF021
            return offset + more
        yes, no = a.yes | b.yes, a.no | b.no
        top = (a.most + b.most - 1, 0, 0) if yes & no else (a.most + b.most, yes, no)
        return add(_int(a.graph, "add", (a, b), (a.least + b.least, *top)), offset + more)
    offset += b
    known = a.least + offset, a.most + offset, a.yes, a.no
    return _int(a.graph, "shift", (a, offset), known) if offset else a


def total(parts: Iterable[Num]) -> Num:
    result: Num = 0
    for part in parts:
        result = add(result, part)
    return result


def negate(x: Num) -> Num:
    if not isinstance(x, Int):
        return -x
    x, offset = split(x)
    turned = x.args if x.op == "negate" else _int(x.graph, "negate", x, (-x.most, -x.least, 0, 0))
    return add(turned, -offset)


def fewer(x: Num, c: Truth) -> Num:
    """A count, less one if `c` holds, but never below 0."""
    if c is False or not most(x):
        return x
    if least(x) > 0 and c is True:
        return add(x, -1)
    if not isinstance(x, Int):
        return choose(c, x - 1, x)
    _, high, yes, no = _span_if(x, c)
    taken = (0, high - 1, yes, no) if high > 1 else (0, 0, 0, 0)
    top = taken[1:] if c is True else hull([taken, _span_if(x, not_(c))])[1:]
    return _int(x.graph, "fewer", (x, c), (max(x.least - 1, 0), *top))


def mapped(x: Num, function: Callable[[int], int]) -> Num:
    """A function of an integer."""
    if not isinstance(x, Int):
        return function(x)
    table = tuple(map(function, one_by_one(x.least, x.most)))
    if x.op == "cases" or list(table) != sorted(table):
        return select([(cond, table[value - x.least]) for cond, value in cases(x)])
    masks = (x.yes, x.no) if table[-1] > table[-2] else (0, 0)
    return _int(x.graph, "rising", (x, table), (table[0], table[-1], *masks))


def greater(a: Num, b: Num) -> Num:
    """The greater of two."""
    if isinstance(ahead := reaches(a, b), bool):
        return a if ahead else b
    if reaches(b, a) is True:
        return b
    _, *top = hull([span(a), span(b)])
    return _int(ahead.graph, "max", (a, b), (max(least(a), least(b)), top[0], top[1], top[2]))


def lesser(a: Num, b: Num) -> Num:
    """The lesser of two."""
    if isinstance(ahead := reaches(a, b), bool):
        return b if ahead else a
    if reaches(b, a) is True:
        return a
    _, *top = min(span(a), span(b), key=lambda known: known[1])
    return _int(ahead.graph, "min", (a, b), (min(least(a), least(b)), top[0], top[1], top[2]))


def hull(spans: Iterable[Span]) -> Span:
    """A span that holds each of these."""
    (low, high, yes, no), *others = spans
    for other in others:
        low = min(low, other[0])
        if other[1] > high:
            _, high, yes, no = other
        elif other[1] == high:
            yes, no = yes & other[2], no & other[3]
    return low, high, yes, no


def narrowed(known: Span, c: Truth) -> Span:
    """A span, in the runs in which a condition holds."""
    if not isinstance(c, Cond):
        return known
    low, high, yes, no = known
    yes, no = yes | c.yes, no | c.no
    return (low, max(high - 1, low), c.yes, c.no) if yes & no else (low, high, yes, no)


def _span_if(x: Num, c: Truth) -> Span:
    low, high, yes, no = span(x)
    if isinstance(x, Int) and isinstance(c, Cond):
        base, offset = split(x)
        for bound, is_reached in _tests(c, base):
            if is_reached:
                low = min(max(low, bound + offset), high)
            elif bound + offset <= high:
                high, yes, no = max(bound + offset - 1, low), 0, 0
    return narrowed((low, high, yes, no), c)


def _tests(c: Cond, x: Int) -> list[tuple[int, bool]]:
    """Each bound that a condition, or a part of it, says that an integer reaches or does not."""
    tests = [(threshold(part), part.op != "not") for part in (c.args if c.op == "and" else (c,))]
    return [(test[1], is_reached) for test, is_reached in tests if test and test[0] is x]


def threshold(c: Cond) -> tuple[Int, int] | None:
    """The integer and the bound, if a condition says that the one is at least the other, or not."""
    plain = c.negation if c.op == "not" else c
    return plain.args if plain.op == "at_least" else None


def choose(c: Truth, yes: Num, no: Num) -> Num:
    """`yes` if `c` holds, else `no`."""
    if not isinstance(c, Cond):
        return yes if c else no
    if yes is no or yes == no:
        return yes
    if isinstance(yes, Int) and (plainer := _given(yes, c)) is not yes:
        return choose(c, plainer, no)
    for cond, changed, kept in ((c, yes, no), (c.negation, no, yes)):
        if isinstance(changed, Int) and not _bounds(c, changed, kept):
            found = _changed_if(cond, changed, kept)
            if found is not None:
                return found
    known = hull([_span_if(yes, c), _span_if(no, c.negation)])
    if isinstance(yes, Int) or isinstance(no, Int):
        return _int(c.graph, "choose", (c, yes, no), known)
    return _int(c.graph, "cases", ((c, yes), (c.negation, no)), known)


def _bounds(c: Cond, *numbers: Num) -> bool:
    """Whether a condition narrows the range of one of these integers."""
    return any(isinstance(x, Int) and _tests(c, split(x)[0]) for x in numbers)


def _given(x: Num, c: Cond) -> Num:
    """An integer where a condition holds, without the choices that the condition settles.

    So to write back a changed item of a tuple, at the index that was read, involves no other item.
    """
    if not isinstance(x, Int):
        return x
    op, args = x.op, x.args
    if op == "select":
        return next((_given(value, c) for cond, value in args if has_part(c, cond)), x)
    if op == "choose":
        if has_part(c, args[0]):
            return _given(args[1], c)
        return _given(args[2], c) if has_part(c, args[0].negation) else x
    if op == "shift" or op == "watched" or (op == "fewer" and args[1] is True):
        inner = _given(args[0], c)
        if inner is not args[0]:
            if op == "watched":
                return _watched(inner, *args[1:])
            return add(inner, args[1]) if op == "shift" else fewer(inner, True)
    return x


def has_part(c: Cond, part: Cond, depth: int = 2) -> bool:
    """Whether a condition is another, or a conjunction that has it."""
    if c is part or c.op != "and" or not depth:
        return c is part
    return any(has_part(each, part, depth - 1) for each in c.args)


def _changed_if(c: Cond, changed: Int, kept: Num) -> Num | None:
    """A smaller term for the choice, if `changed` was made from `kept` in one step."""
    op, args = changed.op, changed.args
    if op == "shift" and args[0] is kept:
        return add(kept, choose(c, args[1], 0))
    if op == "fewer" and args[0] is kept:
        return fewer(kept, and_(c, args[1]))
    if op == "add" and args[0] is kept and args[1].op == "cases":
        return add(kept, choose(c, args[1], 0))
    if op == "choose" and not _bounds(*args):
        if args[2] is kept:
            return choose(and_(c, args[0]), args[1], kept)
        if args[1] is kept:
            return choose(and_(c, args[0].negation), args[2], kept)
    if op == "cases" and len(args) == 2 and args[0][0] is not_(args[1][0]):
        for (cond, value), (_, other) in (args, args[::-1]):
            if other == kept:
                return choose(and_(c, cond), value, kept)
    return None


def select(options: Iterable[tuple[Truth, Num]]) -> Num:
    """The integer whose condition holds. No two of the conditions hold together."""
    groups: dict[Num, list[Truth]] = {}
    for cond, value in options:
        if cond is not False:
            groups.setdefault(value, []).append(cond)
    if len(groups) < 2:
        return next(iter(groups), 0)
    if len(groups) == 2:
        (one, conds), (other, _) = sorted(groups.items(), key=lambda group: len(group[1]))
        return choose(any_(conds), one, other)
    found = tuple((any_(conds), value) for value, conds in groups.items())
    for cond, value in found:
        if cond is True:
            return value
    graph = next(cond.graph for cond, _ in found if isinstance(cond, Cond))
    op = "select" if any(isinstance(value, Int) for value in groups) else "cases"
    return _int(graph, op, found, hull(_span_if(value, cond) for cond, value in found))


def watched(x: Num, label: Hashable, path: Truth) -> Num:
    """The same integer, marked as one for which the lowering may guess, and then prove, a bound."""
    if isinstance(x, Int):
        x.graph.watched.append((x, label, path))
    return _watched(x, label, path)


def _watched(x: Num, label: Hashable, path: Truth) -> Num:
    return _int(x.graph, "watched", (x, label, path), span(x)) if isinstance(x, Int) else x
