"""Works through an agenda for one round, in every game at once, as `core.state` does in one.

The tasks that any game may have next wait in one list, each with the path on which it is due. One
state is threaded through them all, and each task changes it only on its own path.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Deadlock, Question
from mermaid_rules.verify.derive import calls, helpers, merging, sequences, terms
from mermaid_rules.verify.derive.machine import NOTHING, Machine, Path
from mermaid_rules.verify.derive.operators import truth
from mermaid_rules.verify.derive.terms import Pick, Symbolic, Truth, and_, not_
from mermaid_rules.verify.derive.values import (
    Entry,
    Items,
    Knows,
    NotDerivable,
    Opaque,
    Value,
    fields_of,
    is_hashable,
    kind_of,
    options_of,
    sequence,
)
from mermaid_rules.verify.search.interning import are_same

MOST_TASKS: Final = 20_000
"""A round must plainly be over after so many tasks."""
_UNSET: Final = Opaque("the agenda, which a rule cannot read while it runs")


class Due(NamedTuple):
    """A task that is waiting."""

    path: Path
    task: Value
    is_late: bool = False
    """Whether the round has been closed by then. If it is a question, it opens the next round."""
    has_options: bool | None = None
    """Whether it is a question with options, if that has been settled already."""


class Decision(NamedTuple):
    """A question. It is one step of the engine in the runs in which an option is on offer."""

    place: tuple[Hashable, int]
    """The task, and a number that tells it from any like it that a run may also be asked."""
    keys: Sequence[Hashable]
    """What each option is: a plain action, or its position among those that differ by game."""
    actions: Sequence[Value]
    offered: Sequence[Truth]
    taken: Sequence[Truth]
    pick: Pick | None


class Step(NamedTuple):
    """A position in the middle of a round, in the runs in which a question stops the game there."""

    when: Truth
    state: Value
    waiting: Sequence[Due]


class Round:
    """All that can happen from one position to the question after a closing event.

    A game that ends, or comes to a deadlock, ends its round there, with or without that event.
    """

    def __init__(
        self, m: Machine, state: Value, waiting: Sequence[Due], closing: tuple[type[Event], ...]
    ) -> None:
        self.machine, self._closing = m, closing
        self.before = state
        self.decisions: list[Decision] = []
        self.steps: list[Step] = []
        self.left: list[Due] = []
        """The agenda at the round's end."""
        self._state = helpers.evolve(m, state, agenda=_UNSET)
        self._changes: list[tuple[Path, Value, Value]] = []
        self._waiting = deque(waiting)
        self._stops: list[Due] = []
        self._asked: dict[Hashable, list[tuple[Path, int]]] = {}

    def play(self) -> None:
        m, root = self.machine, self.machine.path
        told, errors = len(m.events), len(m.errors)
        try:
            for _ in range(MOST_TASKS):
                if not self._waiting:
                    break
                self._next(self._waiting.popleft())
            else:
                raise NotDerivable(f"a round that may take more than {MOST_TASKS} tasks")
        finally:
            m.path = root
        self.errors = m.errors[errors:]
        """Where a rule may raise an error in this round."""
        self.events = Items(tuple, [(path.whole, event) for path, event in m.events[told:]])
        self.state = with_agenda(m, self._state, self.left)
        """The position at the round's end."""

    @property
    def states(self) -> list[Value]:
        """Each state that some task has read or left."""
        return [self._state, *(state for _, *both in self._changes for state in both)]

    def forget_work(self) -> None:
        """Keep only what claims and records need: the two ends, the events and the decisions."""
        self._changes, self._stops, self._asked, self.steps, self.left = [], [], {}, [], []
        self.errors = []

    def onward(self) -> tuple[Truth, Value, list[Due]]:
        """Whether the game goes on; and the state and the agenda, in the runs in which it does."""
        stops = [due for due in self._stops if not issubclass(kind_of(due.task), Deadlock)]
        if all(due.path.whole is False for due in stops):
            return False, None, []
        shared = set.intersection(*[due.path.known for due in stops])
        waiting = [
            Due(_without(due.path, shared), due.task)
            for due in self.left
            if not all(due.path.excludes(stop.path) for stop in stops)
        ]
        state = merging.select([(due.path.whole, self._state_on(due.path)) for due in stops])
        goes_on = terms.any_([due.path.whole for due in stops])
        return goes_on, with_agenda(self.machine, state, waiting), waiting

    def _next(self, due: Due) -> None:
        if self._is_put_off(due):
            return
        m, kind, state = self.machine, kind_of(due.task), self._state_on(due.path)
        m.path, told = due.path, len(m.events)
        if (due.is_late and issubclass(kind, Question)) or issubclass(kind, Deadlock):
            if (stops := m.under(True, self._is_stop, due, state)) is NOTHING:
                return
            if stops is not False:
                self._stop(due._replace(path=due.path.then(stops)))
            if stops is True:
                return
            due = due._replace(path=due.path.then(not_(stops)), has_options=False)
            m.path = due.path
        outcome = m.under(True, self.do, due, state)
        if outcome is NOTHING:
            return
        new, tasks = outcome
        if new is not state:
            self._changes.append((due.path, new, self._state))
            self._state = merging.update(due.path.whole, new, state, self._state)
        self._waiting.extendleft(reversed(list(due_on(m, due.path, tasks, due.is_late))))
        for path, event in m.events[told:]:
            if (closes := calls.is_instance(event, self._closing)) is not False:
                self._close(path.then(closes))

    def do(self, due: Due, state: Value) -> list[Value]:
        """The state after a task, and the tasks that follow from it."""
        m, task = self.machine, due.task

        def answer() -> Value:
            decision = self.decisions[-1]
            action = merging.select(list(zip(decision.taken, decision.actions, strict=True)))
            return self.rule(task, "answer", state, action)

        some: Truth = False
        if issubclass(kind_of(task), Question) and due.has_options is not False:
            options = self.options(task, state)
            if (some := self.has_options(due, options)) is not False:
                self.steps.append(Step(and_(m.path.whole, some), state, (due, *self._waiting)))
                self.decisions.append(self._ask(due, _distinct(m, options)))
        return calls.unpacked(m, m.branch(some, answer, lambda: self.rule(task, "run", state)), 2)

    def rule(self, task: Value, name: str, *args: Value) -> Value:
        """What a task's `run` or `answer` gives."""
        m = self.machine
        return calls.call(m, calls.attribute(m, task, name), [*args, helpers.TELL])

    def has_options(self, due: Due, options: Value) -> Truth:
        """Whether a question is asked, and not passed over."""
        return self.machine.path.decide(truth(options))

    def options(self, question: Value, state: Value) -> Value:
        """What a question offers."""
        return calls.call(self.machine, calls.attribute(self.machine, question, "options"), [state])

    def _ask(self, due: Due, options: dict[Hashable, Entry]) -> Decision:
        fields = fields_of(due.task).values()
        name = kind_of(due.task), *[each for each in fields if not isinstance(each, Symbolic)]
        earlier = self._asked.setdefault(name, [])
        place = name, max([n + 1 for path, n in earlier if not due.path.excludes(path)], default=0)
        earlier.append((due.path, place[1]))
        available, actions = zip(*options.values(), strict=True)
        offered = [and_(due.path.whole, cond) for cond in available]
        return self.decide(Decision(place, tuple(options), actions, offered, (), None), available)

    def decide(self, question: Decision, available: Sequence[Truth]) -> Decision:
        """The decision with its answer: any option that is available."""
        pick = Pick(self.machine.graph, available, self.machine.path.whole)
        return question._replace(taken=pick.options, pick=pick)

    def _is_stop(self, due: Due, state: Value) -> Truth:
        """Whether the engine waits at a question."""
        some = self.has_options(due, self.options(due.task, state))
        if not issubclass(kind := kind_of(due.task), Deadlock):
            return some
        if some is not False:
            raise NotDerivable(f"`{kind.__name__}`, a deadlock that may have options")
        return True

    def _stop(self, due: Due) -> None:
        """The step ends at this task. All that waits behind it is left for the next round."""
        self._stops.append(due)
        self.left.append(due)
        waiting, self._waiting = self._waiting, deque()
        for other in waiting:
            inside, outside = _split(other, due.path)
            self.left += inside
            self._waiting += outside

    def _close(self, path: Path) -> None:
        waiting, self._waiting = self._waiting, deque()
        for due in waiting:
            inside, outside = ([due], []) if due.is_late else _split(due, path)
            self._waiting += [*[each._replace(is_late=True) for each in inside], *outside]

    def _is_put_off(self, due: Due) -> bool:
        """Leave a task to be done once with the same one of other games, if that waits too."""
        wanted = self.likeness(due.task), due.is_late, due.has_options
        for index, other in enumerate(self._waiting):
            if not due.path.excludes(other.path):
                break
            if (self.likeness(other.task), other.is_late, other.has_options) == wanted:
                task = other.task
                if _key(due.task) != _key(task):
                    task = merging.merge(due.path.whole, due.task, task)
                self._waiting[index] = other._replace(path=_either(due.path, other.path), task=task)
                return True
        return False

    def likeness(self, task: Value) -> Hashable:
        """Equal for tasks that are done as one, where they are due in different games."""
        return _key(task)

    def _state_on(self, path: Path) -> Value:
        """The state in the runs that take a path, with no trace of the latest other branches."""
        state = self._state
        for changed_on, new, before in reversed(self._changes):
            if path.implies(changed_on):
                return new
            if not path.excludes(changed_on):
                break
            state = before
        return state


def due_on(m: Machine, path: Path, tasks: Value, is_late: bool = False) -> Iterator[Due]:
    """An agenda's tasks, each with its path."""
    for cond, entry in sequences.items(m, tasks).entries:
        for more, task in options_of(entry):
            if (there := path.decide(and_(path.decide(cond), path.decide(more)))) is not False:
                yield Due(path.then(there), task, is_late)


def with_agenda(m: Machine, state: Value, waiting: Sequence[Due]) -> Value:
    """A state whose agenda is what is waiting."""
    return helpers.evolve(
        m, state, agenda=sequence(tuple, [(d.path.whole, d.task) for d in waiting])
    )


def _key(task: Value) -> Hashable:
    """Equal for two tasks only if nothing can tell them apart."""
    return kind_of(task), *map(merging.key, fields_of(task).values())


def _distinct(m: Machine, options: Value) -> dict[Hashable, Entry]:
    """Each option once, by its key. Their order does not matter to a pick."""
    found: dict[Hashable, tuple[list[Truth], Value]] = {}
    for cond, some in options_of(options):
        for more, action in sequences.items(m, some, Knows.MEMBERS).entries:
            key = action if _is_own_key(action, found) else len(found)
            found.setdefault(key, ([], action))[0].append(and_(cond, more))
    return {key: (terms.any_(conds), action) for key, (conds, action) in found.items()}


def _is_own_key(action: Value, found: Mapping[Hashable, tuple[object, Value]]) -> bool:
    """Not if an equal but different action has that key, as `Bid(1)` and `Bid(True)` would."""
    if isinstance(action, Symbolic) or not is_hashable(action):
        return False
    other = found[action][1] if action in found else action
    return other is action or merging.key(other) == merging.key(action) or are_same(other, action)


def _split(due: Due, path: Path) -> tuple[list[Due], list[Due]]:
    """A task in the runs that take a path, and in the others. Either part may be missing."""
    if path.whole is True or due.path.implies(path):
        return [due], []
    if path.whole is False or due.path.excludes(path):
        return [], [due]
    parts = [due._replace(path=due.path.then(cond)) for cond in (path.whole, not_(path.whole))]
    return parts[:1], parts[1:]


def _either(one: Path, other: Path) -> Path:
    shared = one.known & other.known
    base = one
    while base.parent and not base.known <= shared:
        base = base.parent
    if base.known <= shared and _descends(other, base):
        path = base.then(terms.or_(one.since(base), other.since(base)))
    else:
        path = Path().then(terms.or_(one.whole, other.whole))
    if path is not base:
        path.known |= shared
    return path


def _descends(path: Path | None, ancestor: Path) -> bool:
    while path and path is not ancestor:
        path = path.parent
    return path is ancestor


def _without(path: Path, granted: set[terms.Cond]) -> Path:
    """A path, where some conditions are taken for granted."""
    if not path.parent:
        return Path()
    parent = _without(path.parent, granted)
    return parent if path.cond in granted else parent.then(path.cond)
