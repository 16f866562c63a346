"""Turns terms into a Boolean circuit. Only what is asked for is built.

An integer becomes a bit for each "at least this much" that something needs. A condition that folds
to a constant cuts off all that hangs on it.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Container, Hashable, Mapping, Sequence
from typing import Any, Final

from mermaid_rules.verify.derive.terms import Cond, Int, Num, Pick, Truth, one_by_one
from mermaid_rules.verify.logic.circuit import (
    FALSE,
    TRUE,
    Bit,
    Circuit,
    Run,
    all_of,
    any_of,
    constant,
)

_DEEPEST: Final = 150
"""Terms nest far deeper than Python's stack, so work that lies deeper than this is done first."""


class _TooDeep(Exception):
    """Holds the work to do before trying again."""


class Lowering:
    """One circuit, which grows as more is asked for."""

    def __init__(
        self,
        limit: Callable[[Hashable], int | None] | None = None,
        any_cards: bool = False,
        loose: Container[Cond | Int] = (),
        most_nodes: int | None = None,
        fixed: Mapping[Pick, int] = {},
    ) -> None:
        """`limit` gives the bound, if any, for each label of a watched integer. A pick
        that is `fixed` takes that option, which must always be available.

        With `any_cards`, each card in a pile may show anything in its range, and so may each term
        that is `loose`. The circuit then has every game's run, and further runs too.
        """
        self.circuit = Circuit(most_nodes)
        self.picks: dict[Pick, list[Bit]] = {
            pick: [constant(n == index) for n in range(len(pick.options))]
            for pick, index in fixed.items()
        }
        """The bit of each option of the picks that have been needed."""
        self.cut: set[tuple[Hashable, Truth]] = set()
        """The label and the path of each watched integer that a bound has cut off."""
        self.reads_cards = self.reads_loose = False
        self._limit, self._any_cards, self._loose = limit, any_cards, loose
        self._bits: dict[Any, Bit] = {}

    @property
    def is_exact(self) -> bool:
        """Whether nothing has been left free."""
        return not (self.reads_loose or (self.reads_cards and self._any_cards))

    def bit(self, cond: Truth) -> Bit:
        return self._finish(self._cond, cond)

    def at_least(self, number: Num, bound: int) -> Bit:
        return self._finish(self._at_least, number, bound)

    def playthrough(self, run: Run) -> "Playthrough":
        """The game that makes a run's picks, wherever it is offered them."""
        picks = self.picks.items()
        return Playthrough({p: [n for n, bit in enumerate(bits) if run[bit]] for p, bits in picks})

    def _finish(self, *task: Any) -> Bit:
        waiting = [task]
        while True:
            work, *args = waiting[-1]
            try:
                result: Bit = work(*args, 0)
            except _TooDeep as deeper:
                waiting.append(deeper.args)
                continue
            waiting.pop()
            if not waiting:
                return result

    def _cond(self, cond: Truth, depth: int) -> Bit:
        if not isinstance(cond, Cond):
            return TRUE if cond else FALSE
        op = cond.op
        if op == "not":
            return self._cond(cond.negation, depth).negation
        if op == "at_least":
            return self._at_least(cond.args[0], cond.args[1], depth)
        bit = self._bits.get(cond)
        if bit is not None:
            return bit
        if depth > _DEEPEST:
            raise _TooDeep(self._cond, cond)
        depth += 2
        if cond in self._loose:
            self.reads_loose, bit = True, self.circuit.free()
        elif op == "and":
            parts = []
            for part in cond.args:
                parts.append(bit := self._cond(part, depth))
                if bit is FALSE:
                    break
            bit = parts[0] & parts[1] if len(parts) == 2 else all_of(parts)
        elif op == "option":
            pick, index = cond.args
            if pick not in self.picks:
                when = self._cond(pick.when, depth)
                available = [
                    FALSE if when is FALSE else self._cond(c, depth) for c in pick.available
                ]
                self.picks[pick] = self._pick(pick, available, when)
            bit = self.picks[pick][index]
        elif op == "reaches":
            bit = self._reaches(cond.args[0], cond.args[1], depth)
        else:
            bit = self._cond(cond.args.term, depth)
        self._bits[cond] = bit
        return bit

    def _pick(self, pick: Pick, available: Sequence[Bit], when: Bit) -> list[Bit]:
        return list(self.circuit.pick(dict(enumerate(available)), when).values())

    def _reaches(self, a: Int, b: Int, depth: int) -> Bit:
        parts = []
        for value in one_by_one(max(a.least + 1, b.least), min(a.most + 1, b.most)):
            if (theirs := self._at_least(b, value, depth)) is FALSE:
                break
            parts.append(theirs.negation | self._at_least(a, value, depth))
        return all_of(parts)

    def _at_least(self, x: Num, bound: int, depth: int) -> Bit:
        if not isinstance(x, Int):
            return TRUE if x >= bound else FALSE
        if bound <= x.least or bound > x.most:
            return TRUE if bound <= x.least else FALSE
        bit = self._bits.get((x, bound))
        if bit is None:
            if depth > _DEEPEST:
                raise _TooDeep(self._at_least, x, bound)
            bit = self._bits[x, bound] = self._step(x, bound, depth + 2)
        return bit

    def _step(self, x: Int, bound: int, depth: int) -> Bit:
        op, args, at_least = x.op, x.args, self._at_least
        if x in self._loose:
            self.reads_loose = True
            return self._any_number(x, bound)
        if op == "choose":
            cond = self._cond(args[0], depth)
            if cond is TRUE or cond is FALSE:
                return at_least(args[1] if cond is TRUE else args[2], bound, depth)
            return cond.choose(at_least(args[1], bound, depth), at_least(args[2], bound, depth))
        if op == "add":
            return self._sum(args[0], args[1], bound, depth)
        if op == "shift":
            return at_least(args[0], bound - args[1], depth)
        if op == "fewer":
            cond = self._cond(args[1], depth)
            kept = FALSE if cond is TRUE else cond.negation & at_least(args[0], bound, depth)
            return kept if cond is FALSE else kept | at_least(args[0], bound + 1, depth)
        if op == "select" or op == "cases":
            parts = []
            for guard, value in args:
                if (value.most if isinstance(value, Int) else value) >= bound:  # noqa: SIM102
                    if (cond := self._cond(guard, depth)) is not FALSE:
                        parts.append(cond & at_least(value, bound, depth))
            return any_of(parts)
        if op == "later":
            if args.is_card:
                self.reads_cards = True
                if self._any_cards:
                    return self._any_number(x, bound)
            return at_least(args.term, bound, depth)
        if op == "watched":
            limit = self._limit(args[1]) if self._limit else None
            if limit is not None and bound > limit >= x.least:
                self.cut.add((args[1], args[2]))
                return FALSE
            return at_least(args[0], bound, depth)
        if op == "max":
            first = at_least(args[0], bound, depth)
            return first if first is TRUE else first | at_least(args[1], bound, depth)
        if op == "min":
            first = at_least(args[0], bound, depth)
            return first if first is FALSE else first & at_least(args[1], bound, depth)
        if op == "negate":
            return at_least(args, 1 - bound, depth).negation
        if op == "rising":
            return at_least(args[0], args[0].least + bisect_left(args[1], bound), depth)
        return self._cond(args[bound - x.least], depth)

    def _sum(self, a: Int, b: Int, bound: int, depth: int) -> Bit:
        """Whether one is at least some number, and the other at least the rest."""
        if a.most - a.least < b.most - b.least:
            a, b = b, a
        ways = []
        last = min(b.most, bound - a.least)
        for part in one_by_one(max(b.least, bound - a.most), last):
            if (ours := self._at_least(b, part, depth)) is FALSE:
                break
            if part == last or ours is not self._at_least(b, part + 1, depth):
                ways.append(ours & self._at_least(a, bound - part, depth))
        return any_of(ways)

    def _any_number(self, x: Int, bound: int) -> Bit:
        bit = TRUE
        for value in one_by_one(x.least + 1, bound):
            if (x, value) not in self._bits:
                self._bits[x, value] = self.circuit.pick({False: TRUE, True: bit})[True]
            bit = self._bits[x, value]
        return bit


class Playthrough(Lowering):
    """One run, in which every bit is a constant.

    Each pick takes the first available option that is `wanted`, or else its first available one.
    """

    def __init__(self, wanted: Mapping[Pick, Collection[int]]) -> None:
        super().__init__()
        self.wanted = dict(wanted)

    def _pick(self, pick: Pick, available: Sequence[Bit], when: Bit) -> list[Bit]:
        open_ = [index for index, bit in enumerate(available) if bit is TRUE]
        taken = [*(index for index in open_ if index in self.wanted.get(pick, ())), *open_][:1]
        return [TRUE if index in taken else FALSE for index in range(len(available))]

    def holds(self, cond: Truth) -> bool:
        return self.bit(cond) is TRUE

    def number(self, x: Num) -> int:
        if not isinstance(x, Int):
            return x
        low, high = x.least, x.most
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self.at_least(x, middle) is TRUE else (low, middle - 1)
        return low
