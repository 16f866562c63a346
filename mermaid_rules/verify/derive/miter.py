"""A miter: every game of one edition, beside another edition's account of the same moves.

Both share one graph, so all that the editions do alike is one term, and needs no solver.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

from mermaid_rules.core.edition import Edition
from mermaid_rules.game import Game
from mermaid_rules.verify.derive import calls, helpers, merging, operators, terms
from mermaid_rules.verify.derive.agenda import Decision, Round
from mermaid_rules.verify.derive.bounds import Bounds
from mermaid_rules.verify.derive.games import may_hold, scenery
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.rows import Row, same
from mermaid_rules.verify.derive.solving import Inquiry
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Truth, and_, any_, not_
from mermaid_rules.verify.derive.unrolling import Choices, Engine, Unrolling
from mermaid_rules.verify.derive.values import Items, Record, Value, fields_of


class Differences(NamedTuple):
    """When two games differ in a round. Each condition implies the next."""

    plain: Truth
    """A record shows it, whatever the cards in the piles are."""
    shown: Truth
    possible: Truth
    """They differ at all, perhaps only in what is on offer."""


class Miter:
    """Two games, round by round.

    `seen` gives what can be seen of a state, and keeps to the subset that can be derived. An action
    that is `unwritten` leaves no trace in a record, so it need not be on offer in both.
    """

    lemmas: Sequence[str] = ()

    def __init__(
        self,
        engine: Engine,
        players: int,
        sides: Sequence[Edition[Any, Any]],
        seen: Callable[[Any], Any],
        unwritten: Container[Hashable] = (),
    ) -> None:
        m = self._machine = Machine()
        self._seen, (one, self._other) = seen, sides
        self._unwritten = unwritten
        self._choices = Choices(m, engine, players, one, ())
        ours, theirs = one.rulings.as_dict(), self._other.rulings.as_dict()
        self._rulings = _Watched(
            m, one.rulings, {name for name in ours if ours[name] != theirs[name]}
        )
        self._leader = Unrolling(m, engine, *self._choices.start(m))
        self._choices.edition = self._other
        self._follower = Unrolling(m, engine, *self._choices.start(m))
        starts = [fields_of(each.state) for each in (self._leader, self._follower)]
        alike = (
            _differ(m, starts[0][n], starts[1][n]) is False for n in starts[0] if n != "edition"
        )
        self._is_in_step = self._other == one.changed(theirs) and all(alike)
        """Whether the editions differ only in rulings, and no game so far has read one of those."""
        watched = helpers.evolve(m, one, rulings=self._rulings)
        self._leader.state = helpers.evolve(m, self._leader.state, edition=watched)

    @property
    def scenery(self) -> set[Cond | Int]:
        return scenery(self._leader) | scenery(self._follower)

    @property
    def graph(self) -> Graph:
        return self._machine.graph

    @property
    def guessed(self) -> Bounds:
        return Bounds({label: 2 for _, label, _ in self.graph.watched})

    def settled(self, count: int, budget: float) -> Bounds:
        """A proof here takes no bounds."""
        return Bounds({}, ())

    def may_go_on(self) -> bool:
        """Whether some game may have another round."""
        return may_hold(self._leader.goes_on)[0]

    def play(self, budget: float) -> Differences:
        """Play one more round."""
        m, leader, follower = self._machine, self._leader, self._follower
        led, live = leader.play(), leader.live[-1]
        if self._is_in_step:
            reads, self._rulings.reads = any_(self._rulings.reads), []
            self._is_in_step = Inquiry(self, budget).find(and_(live, reads)).impossible
        if self._is_in_step:
            follower.waiting, follower.goes_on = leader.waiting, leader.goes_on
            if leader.waiting:
                follower.state = helpers.evolve(m, leader.state, edition=self._other)
            return Differences(False, False, False)
        if not follower.waiting:
            return Differences(live, live, live)
        followed = follower.play(partial(_Following, led))
        seen = [calls.call(m, self._seen, [now.state]) for now in (led, followed)]
        refused, hidden = list[Truth](), list[Truth]()
        for (_, key), (ours, theirs) in _side_by_side(led.decisions, followed.decisions).items():
            if key in self._unwritten:
                continue
            offers = any_([cond for cond, _, _ in ours]), any_([cond for cond, _, _ in theirs])
            refused.append(and_(any_([taken for _, taken, _ in ours]), not_(offers[1])))
            hidden.append(not_(operators.equal(m, *offers)))
            hidden += [
                terms.all_([cond, also, _differ(m, action, other)])
                for cond, _, action in ours
                for also, _, other in theirs
            ]
        plain = and_(live, any_([*refused, _differ(m, seen[0], seen[1], cards=False)]))
        shown = terms.or_(plain, and_(live, _differ(m, *seen)))
        return Differences(plain, shown, terms.or_(shown, and_(live, any_(hidden))))

    def game(self, run: Playthrough) -> Game[Any]:
        """The leading game in a run. Raises `IllegalAction` if the engine does not take it."""
        return self._choices.game(run, self._leader.decisions(run))


class _Watched(Record):
    """An edition's rulings, which note where any of those that matter is read."""

    def __init__(self, m: Machine, rulings: object, matter: Container[str]) -> None:
        self.kind, self.slot = type(rulings), None
        self._machine, self._plain, self._matter = m, fields_of(rulings), matter
        self.reads: list[Truth] = []

    def field(self, name: str) -> Value:
        if name in self._matter:
            self.reads.append(self._machine.path.whole)
        return self._plain[name]

    @property
    def fields(self) -> dict[str, Value]:  # type: ignore[override]
        return {name: self.field(name) for name in self._plain}


class _Following(Round):
    """A round that makes another's picks. Where it is not offered them, the two have parted."""

    def __init__(self, led: Round, *args: Any) -> None:
        super().__init__(*args)
        self._led: defaultdict[Hashable, list[dict[Hashable, Truth]]] = defaultdict(list)
        for decision in led.decisions:
            self._led[decision.place].append(dict(zip(decision.keys, decision.taken, strict=True)))

    def decide(self, question: Decision, available: Sequence[Truth]) -> Decision:
        led = self._led[question.place]
        return question._replace(
            taken=[any_([d.get(key, False) for d in led]) for key in question.keys]
        )


_Options = list[tuple[Truth, Truth, Value]]


def _side_by_side(*rounds: Sequence[Decision]) -> dict[Any, tuple[_Options, _Options]]:
    """For each option of each place, where each round offers it, takes it, and as what action."""
    found: defaultdict[Hashable, tuple[_Options, _Options]] = defaultdict(lambda: ([], []))
    for side, decisions in enumerate(rounds):
        for d in decisions:
            for key, *option in zip(d.keys, d.offered, d.taken, d.actions, strict=True):
                found[d.place, key][side].append((option[0], option[1], option[2]))
    return found


def _differ(m: Machine, one: Value, other: Value, cards: bool = True) -> Truth:
    """A condition that holds wherever two values differ. Like piles in another order may too.

    Without `cards`, only the sizes of such piles are compared.
    """
    if one is other:
        return False
    if isinstance(one, Record) and isinstance(other, Record) and one.kind is other.kind:
        return any_([_differ(m, x, other.field(name), cards) for name, x in one.fields.items()])
    if isinstance(one, Row) and isinstance(other, Row) and one.is_pile == other.is_pile:
        slots = range(min(one.room, other.room) if cards else 0)
        unlike = [not_(same(one.slot(n), other.slot(n))) for n in slots]
        held = [terms.at_least(one.size, n + 1) for n in slots]
        return any_([not_(terms.equals(one.size, other.size)), *map(and_, held, unlike)])
    if all(v.is_fixed if isinstance(v, Items) else type(v) in (tuple, list) for v in (one, other)):
        ours, theirs = merging.entries(one), merging.entries(other)
        if len(ours) == len(theirs):
            return any_([_differ(m, a[1], b[1], cards) for a, b in zip(ours, theirs, strict=True)])
    return not_(operators.equal(m, one, other))
