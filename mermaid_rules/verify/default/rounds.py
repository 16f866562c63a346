"""One round of an author's game, in every game at once, as `define.State` plays it in one.

It adds three things to the `Round` of the shipped games. It notes each error that the engine's own
checks would raise. It keeps apart the different agendas that a round may leave, since an author's
may have nothing in common. And it may ask the solver whether a loop has ended, or whether a
question always has options.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, Deadlock, Task
from mermaid_rules.define.mistakes import place_of
from mermaid_rules.define.state import State, tell_move
from mermaid_rules.verify.derive import calls, helpers, merging, sequences, terms
from mermaid_rules.verify.derive.agenda import Due, Round, due_on
from mermaid_rules.verify.derive.machine import Machine, Path
from mermaid_rules.verify.derive.terms import Cond, Symbolic, Truth, and_, any_, not_
from mermaid_rules.verify.derive.values import (
    Entry,
    Knows,
    NotDerivable,
    Opaque,
    Raised,
    Union,
    Value,
    defined_by,
    fewest,
    kind_of,
    options_of,
    sequence,
)
from mermaid_rules.verify.logic.circuit import TooLarge

MOST_REPEATS: Final = 64
"""How often one class of task may be due in a round, not counting what is due in every game."""
MOST_QUESTIONS: Final = 1000
"""A round with more is taken for one that never closes."""
MOST_AGENDAS: Final = 256
MOST_TERMS: Final = 600_000
_ENGINES_OWN: Final = ("legal_actions", "apply", "step", "_advance", "_options", "_legal")


class AuthorsRound(Round):
    """A round that starts from the state's own agenda, whose first task is a question."""

    def __init__(
        self,
        m: Machine,
        state: Value,
        waiting: Sequence[Due],
        closing: tuple[type[Event], ...],
        can_happen: Callable[[Truth], bool] = lambda cond: True,
    ) -> None:
        """`can_happen` is false only of a condition that holds in no game that has this round."""
        kind = kind_of(state)
        for name in _ENGINES_OWN:
            if (owner := defined_by(kind, name)) not in State.__mro__:
                raise NotDerivable(f"a state with a `{name}` of its own", place_of(owner))
        super().__init__(m, state, list(_opened(m, calls.attribute(m, state, "agenda"))), closing)
        self._can_happen, self._repeats = can_happen, Counter[type]()
        self._agendas: list[Entry] = []
        self.can_start: Truth = False
        """Whether the first question has options, as it has in any state that a step leaves."""
        self.handed_on: Value = None
        """The state for the next round, in the runs in which there is one."""

    def do(self, due: Due, state: Value) -> list[Value]:
        m, kind = self.machine, kind_of(due.task)
        if len(m.graph.known) > MOST_TERMS:
            raise TooLarge
        if len(self.decisions) > MOST_QUESTIONS:
            what = f"a round that may ask over {MOST_QUESTIONS} questions"
            raise NotDerivable(what, place_of(kind))
        if due.path.whole is not True:
            self._repeats[kind] += 1
            if (count := self._repeats[kind]) > MOST_REPEATS:
                what = f"a round in which `{kind.__name__}` may come over {MOST_REPEATS} times"
                raise NotDerivable(what, place_of(kind))
            if count > 8 and count % 4 == 0 and not self._can_happen(due.path.whole):
                raise Raised  # The loop has ended in every game, so this branch is dropped.
        try:
            return super().do(due, state)
        except NotDerivable as error:
            raise NotDerivable(error.what, error.place or place_of(kind)) from None

    def rule(self, task: Value, name: str, *args: Value) -> Value:
        m = self.machine
        if name == "answer":
            calls.call(m, tell_move, [task, args[1], helpers.TELL])
        outcome = super().rule(task, name, *args)
        _expect_tuple(m, outcome)
        state, tasks = calls.unpacked(m, outcome, 2)
        state = self._like(state, args[0])
        self._expect(tasks, Task)
        return sequence(tuple, [(True, state), (True, tasks)])

    def _like(self, state: Value, given: Value) -> Value:
        """The state that a rule returns, checked against the one that it was given."""
        m, kind = self.machine, kind_of(self.before)
        m.fail(not_(calls.is_instance(state, kind)))
        state = calls.only(state, kind)
        if any(kind_of(each) is not kind for _, each in options_of(state)):
            raise NotDerivable("a rule that changes the class of the state")
        if isinstance(calls.attribute(m, state, "agenda"), Opaque):
            return state
        # A state that is built afresh has no agenda, but the engine will give it one.
        return helpers.evolve(m, state, agenda=calls.attribute(m, given, "agenda"))

    def options(self, question: Value, state: Value) -> Value:
        options = super().options(question, state)
        self._expect(options, Action)
        return options

    def _expect(self, value: Value, kind: type) -> None:
        """The engine raises an error unless a rule gives it a tuple of these."""
        m = self.machine
        _expect_tuple(m, value)
        for outer, option in options_of(value):
            for cond, item in sequences.items(m, option, Knows.MEMBERS).entries:
                if (is_right := calls.is_instance(item, kind)) is not True:
                    m.fail(terms.all_([outer, cond, not_(is_right)]))

    def has_options(self, due: Due, options: Value) -> Truth:
        m, some = self.machine, super().has_options(due, options)
        if due.has_options:
            self.can_start = terms.or_(self.can_start, and_(due.path.whole, some))
        if not isinstance(some, Cond):
            return some
        if due.has_options or fewest(sequences.items(m, options, Knows.MEMBERS)):
            return True
        return some if self._can_happen(and_(due.path.whole, not_(some))) else True

    def likeness(self, task: Value) -> Hashable:
        return kind_of(task) if isinstance(task, Symbolic) else merging.key(task)

    def _stop(self, due: Due) -> None:
        first = len(self.left)
        super()._stop(due)
        if due.path.whole is not False and not issubclass(kind_of(due.task), Deadlock):
            tasks = [(_given(due.path, each.path), each.task) for each in self.left[first:]]
            self._agendas.append((due.path.whole, sequence(tuple, tasks)))

    def onward(self) -> tuple[Truth, Value, list[Due]]:
        goes_on, state, _ = super().onward()
        if state is None:
            return False, None, []
        groups: dict[Hashable, list[Entry]] = {}
        for cond, agenda in self._agendas:
            alike = tuple(self.likeness(task) for _, task in merging.entries(agenda))
            groups.setdefault(alike, []).append((cond, agenda))
        if len(groups) > MOST_AGENDAS:
            raise TooLarge
        agendas = [(any_([c for c, _ in each]), merging.select(each)) for each in groups.values()]
        agenda = Union(agendas) if agendas[1:] else agendas[0][1]
        self.handed_on = helpers.evolve(self.machine, state, agenda=agenda)
        return goes_on, self.handed_on, []


def _expect_tuple(m: Machine, value: Value) -> None:
    m.fail(any_([cond for cond, each in options_of(value) if kind_of(each) is not tuple]))


def _opened(m: Machine, agenda: Value) -> Iterator[Due]:
    """The waiting tasks of each possible agenda, on paths that plainly exclude each other."""
    rest, options = Path(), options_of(agenda)
    for number, (cond, tasks) in enumerate(options, 1):
        path = rest if number == len(options) else rest.then(cond)
        rest = rest.then(not_(cond))
        entries = sequences.items(m, tasks).entries
        for due in due_on(m, path, sequence(tuple, entries[:1])):
            is_asked = entries[0][0] is True and not issubclass(kind_of(due.task), Deadlock)
            yield due._replace(has_options=is_asked or None)
        yield from due_on(m, path, sequence(tuple, entries[1:]))


def _given(path: Path, other: Path) -> Truth:
    """Whether a run that takes one path takes the other."""
    return other.whole is path.whole or path.implies(other) or other.whole


def raises(errors: Sequence[tuple[Path, Truth]]) -> Truth:
    """Whether Python may raise any of these errors."""
    return any_([and_(path.whole, cond) for path, cond in errors])
