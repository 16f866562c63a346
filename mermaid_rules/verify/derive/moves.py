"""One task, done from any state of a stage's shape, and whether it can break an invariant."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any

from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.state import Question, Task
from mermaid_rules.verify.derive import calls, helpers, merging, sequences, terms
from mermaid_rules.verify.derive.balances import Balances, compared
from mermaid_rules.verify.derive.judging import heeded, is_of_steps, judge
from mermaid_rules.verify.derive.loosening import loosened
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.operators import truth
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.survey import Stage, Survey
from mermaid_rules.verify.derive.terms import Int, Pick, Truth, and_, not_
from mermaid_rules.verify.derive.values import (
    Bag,
    Entry,
    Items,
    Knows,
    Record,
    Value,
    options_of,
    sequence,
)


class Move:
    """The task at the head of the agenda is done, as `core.state` does it.

    Of the tasks behind it, only how many there are of each is known, and not their order.
    """

    def __init__(self, survey: Survey, stage: Stage) -> None:
        self.survey, self.machine = survey, Machine(watches=False)
        m, graph = self.machine, self.machine.graph
        self._given: list[Row] = []
        self._judged: dict[Invariant[...], Truth] = {}
        self.granted: Truth = True
        """That each pile has as many cards as its size says at the least."""
        self.loose: set[Int] = set()
        """Sums that the solver need not work out: all that matters of them is in `Balances`."""
        state = self._any_of(stage.states)
        heads = list(zip(Pick(graph, [True] * len(stage.tasks)).options, stage.tasks, strict=True))
        behind: list[Entry] = []
        for task, most in stage.behind.items():
            copies = terms.between(graph, 0, most)
            behind += [(terms.at_least(copies, n + 1), task) for n in range(most)]
        self.before = _with_tasks(m, state, [*heads, *behind])
        self._answers: list[Entry] = []
        outcome = m.under(True, m.spread, heads, lambda task: self._do(task, state))
        self.is_possible = outcome is not NOTHING
        """Whether the task can be done at all, without an error."""
        if self.is_possible:
            new, tasks = calls.unpacked(m, outcome, 2)
            more = sequences.plain_entries(sequences.items(m, tasks, Knows.COUNTS).entries)
            self.after = _with_tasks(m, new, [*more, *behind])

    def holds_before(self, invariant: Invariant[...]) -> Truth:
        """Whether an invariant of states holds before the task."""
        if invariant not in self._judged:
            self._judged[invariant] = not_(judge(self.machine, invariant, self.before)[0])
        return self._judged[invariant]

    def breaks(self, invariant: Invariant[...]) -> Truth:
        """A condition that can hold if the task can break an invariant that held so far."""
        if is_of_steps(invariant):
            return self._breaks_step(invariant)
        held = self.holds_before(invariant)
        fails, raises = judge(self.machine, invariant, self.after)
        links = self._links(not_(held), fails) if held is not not_(fails) else []
        return terms.all_([held, terms.or_(fails, raises), *links])

    def _breaks_step(self, invariant: Invariant[...]) -> Truth:
        """An answer begins a step. Each task that is run after it carries the step on."""
        m, kinds = self.machine, heeded(invariant)
        answers = terms.any_([cond for cond, _ in self._answers])
        told = [(path.whole, e) for path, e in m.events if calls.is_instance(e, kinds) is not False]
        ways: list[Truth] = []
        if answers is not False:
            step = self.before, merging.select(self._answers), self.after, sequence(tuple, told)
            ways.append(and_(answers, terms.or_(*judge(m, invariant, *step))))
        if answers is not True:
            heard = self.survey.heard(kinds)
            events = sequence(tuple, [(terms.free(m.graph), self._any_of([e])) for e in heard])
            held, _ = judge(m, invariant, *self._origin, self.before, events)
            fails = terms.or_(*judge(m, invariant, *self._origin, self.after, events))
            tells = terms.any_([cond for cond, _ in told])
            ways.append(terms.all_([not_(answers), not_(held), terms.or_(fails, tells)]))
        return terms.any_(ways)

    @cached_property
    def _origin(self) -> tuple[Value, Value]:
        """Any state from which a step is taken, and any action."""
        return self._any_of([self.survey.position]), self._any_of([self.survey.action])

    def _any_of(self, values: Sequence[Value]) -> Value:
        value = loosened(self.machine.graph, values, self.survey.machine.graph)
        for pile in _piles_in(value):
            if isinstance(pile, Row):
                self._given.append(pile)
            else:
                cards = terms.total(pile.counts.values())
                fewest = min(terms.least(pile.size), terms.most(cards))
                self.granted = and_(self.granted, terms.at_least(cards, fewest))
        return value

    def _do(self, task: Task[Any], state: Value) -> Value:
        m = self.machine

        def run() -> Value:
            return calls.call(m, task.run, [state, helpers.TELL])

        def answer() -> Value:
            offered: dict[Hashable, tuple[list[Truth], Value]] = {}
            for cond, some in options_of(options):
                for more, each in sequences.items(m, some, Knows.MEMBERS).entries:
                    offered.setdefault(merging.key(each), ([], each))[0].append(and_(cond, more))
            conds, actions = zip(*offered.values(), strict=True)
            taken = Pick(m.graph, [terms.any_(each) for each in conds]).options
            action = merging.select(list(zip(taken, actions, strict=True)))
            self._answers.append((m.path.whole, action))
            return calls.call(m, task.answer, [state, action, helpers.TELL])  # type: ignore[attr-defined]

        if not isinstance(task, Question):
            return run()
        options = calls.call(m, task.options, [state])
        return m.branch(truth(options), answer, run)

    def _links(self, before: Truth, after: Truth) -> list[Truth]:
        """Facts that tie each large sum in one condition to its like in the other."""
        old, new = compared(before), compared(after)
        self.loose |= old.keys() | new.keys()
        if old.keys() == new.keys():
            return []
        balances = Balances(self.machine.graph, self._given)
        facts = []
        for (x, bounds), (y, others) in zip(old.items(), new.items(), strict=False):
            gap = min(others) - min(bounds)
            tests = [(terms.at_least(x, n), terms.at_least(y, n + gap)) for n in bounds]
            agree = terms.all_([terms.either(a, b, not_(b)) for a, b in tests])
            facts.append(terms.or_(not_(balances.equal(terms.add(x, gap), y)), agree))
        return facts


def _with_tasks(m: Machine, state: Value, tasks: Sequence[Entry]) -> Value:
    kept = [entry for entry in tasks if entry[0] is not False]
    return helpers.evolve(m, state, agenda=Items(tuple, kept, Knows.COUNTS))


def _piles_in(value: Value) -> Iterator[Bag | Row]:
    for _, option in options_of(value):
        if isinstance(option, Bag | Row):
            yield option
        elif isinstance(option, Record | Items):
            parts = option.fields.items() if isinstance(option, Record) else option.entries
            for _, part in parts:
                yield from _piles_in(part)
