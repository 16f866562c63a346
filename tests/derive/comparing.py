"""Derives a program, and compares it with Python on every input."""

import linecache
import os
from itertools import count, product

import attrs
from hypothesis import Phase, settings

from mermaid_rules.core.events import Log
from mermaid_rules.verify.derive import calls, helpers, merging, terms
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.logic.circuit import Run

IMPORTS = """\
from mermaid_rules.core.state import each
from mermaid_rules.core.values import *
from tests.derive.pieces import *
from tests.derive import pieces
"""
DOMAINS = {"a": (-1, 0, 1, 2), "b": (0, 1, 2), "p": (False, True), "w": ("red", "blue", None)}
HEADER = "def f(a, b, p, w, nums, words, cards, seat, tell):"
_files = count()


def effort(examples):
    """Hypothesis's settings.

    `MERMAID_FUZZ=20` tries 20 times as many examples, and new ones, and shrinks a failure.
    """
    if times := int(os.environ.get("MERMAID_FUZZ", "0")):
        return settings(max_examples=examples * times, derandomize=False)
    return settings(max_examples=examples, phases=[Phase.generate])


def load(source):
    """The names of a module with this text, whose first line is line 1 of its file."""
    file, names = f"program_{next(_files)}.py", {"__name__": "program"}
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(IMPORTS, names)
    exec(compile(source, file, "exec"), names)
    return names


def program(body, before=""):
    """The text of a module in which `f` has this body."""
    return "\n".join([*before.splitlines(), HEADER, *[f"    {x}" for x in body.splitlines()], ""])


def typed(value):
    """Equal for two values only if they are of the same types throughout, and in the same order."""
    if isinstance(value, dict):
        return type(value), [typed(pair) for pair in value.items()]
    if isinstance(value, tuple | list):
        return type(value), [typed(item) for item in value]
    if attrs.has(type(value)):
        return type(value), typed(attrs.astuple(value, recurse=False))
    return type(value), value


class Shared(Lowering):
    """A circuit for many runs, which notes the bits that it leaves free."""

    def __init__(self, picks, any_cards=False):
        super().__init__(any_cards=any_cards)
        self.free = {}
        self.options = {pick: [self.bit(option) for option in pick.options] for pick in picks}

    def _any_number(self, x, bound):
        bit = super()._any_number(x, bound)
        self.free.update({(x, n): self._bits[x, n] for n in range(x.least + 1, bound + 1)})
        return bit


class CircuitRun:
    """A circuit's run with a playthrough's picks. Each free card shows what it does there."""

    def __init__(self, lowering, truth):
        self._lowering, self._truth, self._known = lowering, truth, 0
        self._run = Run(lowering.circuit)
        for pick, indexes in truth.wanted.items():
            for index in indexes:
                self._run.want(lowering.options[pick][index])

    def _value(self, bit):
        free = self._lowering.free
        if len(free) > self._known:
            for (x, bound), own in list(free.items())[self._known :]:
                if self._truth.number(x) >= bound:
                    self._run.want(own)
            self._known = len(free)
        return self._run[bit]

    def holds(self, cond):
        return self._value(self._lowering.bit(cond))

    def number(self, x):
        bounds = range(terms.least(x) + 1, terms.most(x) + 1)
        bits = [self._value(self._lowering.at_least(x, bound)) for bound in bounds]
        assert bits == sorted(bits, reverse=True)
        return terms.least(x) + sum(bits)


class Derived:
    """A module's `f`, on all inputs at once."""

    def __init__(self, source):
        self.source, self.names = source, load(source)
        self.false_alarms = 0
        """On how many inputs an error is reported that Python does not raise."""
        self.machine = m = Machine()
        self.picks = [terms.Pick(m.graph, [True] * len(each)) for each in DOMAINS.values()]
        pairs = zip(self.picks, DOMAINS.values(), strict=True)
        args = [merging.select(list(zip(p.options, each, strict=True))) for p, each in pairs]
        # A test of `b` is one of its pick's options. One of `a` is a bound, which narrows ranges.
        args[0] = terms.watched(args[0], "a", True)
        args += calls.unpacked(m, calls.call(m, self.names["inputs"], args), 4)
        self.value = m.under(True, calls.call, m, self.names["f"], [*args, helpers.TELL])

    @staticmethod
    def _runs(truth, circuits):
        exact, any_cards = circuits
        yield from (truth, CircuitRun(exact, truth))
        if exact.reads_cards:
            yield CircuitRun(any_cards, truth)

    def compare(self):
        """Gives the share of the inputs on which Python returns a value."""
        m, returned = self.machine, []
        raises, circuits = m.raises, [Shared(self.picks), Shared(self.picks, any_cards=True)]
        for case in product(*map(enumerate, DOMAINS.values())):
            wanted = {pick: {index} for pick, (index, _) in zip(self.picks, case, strict=True)}
            args, log = [value for _, value in case], Log()
            try:
                expected = self.names["f"](*args, *self.names["inputs"](*args), log)
            except Exception:
                expected = NOTHING
            returned.append(expected is not NOTHING)
            truth, where = Playthrough(wanted), f"a, b, p, w = {args} in\n{self.source}"
            self.false_alarms += returned[-1] and truth.holds(raises)
            for run in self._runs(truth, circuits):
                if expected is NOTHING:
                    assert run.holds(raises), f"no error for {where}"
                    continue
                assert self.value is not NOTHING, f"no value for {where}"
                told = [read(run, event) for path, event in m.events if run.holds(path.whole)]
                found = read(run, self.value), told
                assert typed(found) == typed((expected, list(log))), (
                    f"{found} is not {expected, log} for {where}"
                )
        return sum(returned) / len(returned)
