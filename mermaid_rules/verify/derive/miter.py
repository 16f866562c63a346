"""A miter: every game of one edition, beside another edition's account of the same moves.

Both share one graph, so all that the editions do alike is one term, and needs no solver.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from functools import partial
from itertools import product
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
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Num, Truth, and_, any_, not_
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
        editions: Sequence[Edition[Any, Any]],
        seen: Callable[[Any], Any],
        unwritten: Container[Hashable] = (),
    ) -> None:
        m = self._machine = Machine()
        self._seen, (one, self._other) = seen, editions
        self._unwritten = unwritten
        self._choices = Choices(m, engine, players, one, ())
        ours, theirs = one.rulings.as_dict(), self._other.rulings.as_dict()
        self._rulings = _Watched(
            m, one.rulings, {name for name in ours if ours[name] != theirs[name]}
        )
        self._leader = Unrolling(m, engine, *self._choices.start(m))
        self._choices.edition = self._other
        self._follower = Unrolling(m, engine, *self._choices.start(m))
        self._is_in_step = self._other == one.changed(theirs) and self._states_differ() is False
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
            self._adopt()
            return Differences(False, False, False)
        if not follower.waiting:
            return Differences(live, live, live)
        followed = follower.play(partial(_Following, led))
        seen = [calls.call(m, self._seen, [now.state]) for now in (led, followed)]
        refused, hidden = [and_(leader.goes_on, not_(follower.goes_on))], list[Truth]()
        answers = _answers(led.decisions), _answers(followed.decisions)
        for place in answers[0] | answers[1]:
            ours, theirs = (side.get(place, {}) for side in answers)
            for key in ours | theirs:
                one, other = ours.get(key, []), theirs.get(key, [])
                offers = [any_([option.offered for option in side]) for side in (one, other)]
                lacks = and_(any_([option.taken for option in one]), not_(offers[1]))
                if key in self._unwritten:  # It is refused only where a record must say something.
                    asked = any_([option.offered for each in theirs.values() for option in each])
                    refused.append(and_(lacks, asked))
                    continue
                refused.append(lacks)
                hidden.append(not_(operators.equal(m, *offers)))
                hidden += [
                    terms.all_([a.offered, b.offered, _differ(m, a.action, b.action)])
                    for a, b in product(one, other)
                ]
        plain = and_(live, any_([*refused, _differ(m, seen[0], seen[1], cards=False)]))
        shown = terms.or_(plain, and_(live, _differ(m, *seen)))
        return Differences(plain, shown, terms.or_(shown, and_(live, any_(hidden))))

    def _states_differ(self) -> Truth:
        ours, theirs = fields_of(self._leader.state), fields_of(self._follower.state)
        return any_([_differ(self._machine, ours[n], theirs[n]) for n in ours if n != "edition"])

    def _adopt(self) -> None:
        """The games are alike so far, so the follower goes on from the leader's own terms."""
        leader, follower = self._leader, self._follower
        follower.waiting, follower.goes_on = leader.waiting, leader.goes_on
        if leader.waiting:
            follower.state = helpers.evolve(self._machine, leader.state, edition=self._other)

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
    """A round that makes another's picks. Where it is not offered them, the two have parted.

    The nth time that it is asked a question, it answers as the other did its nth time.
    """

    def __init__(self, led: Round, *args: Any) -> None:
        super().__init__(*args)
        self._led = list(_numbered(led.decisions))

    def decide(self, question: Decision, available: Sequence[Truth]) -> Decision:
        name = question.place[0]
        *_, (_, number) = _numbered([*(d for d in self.decisions if d.place[0] == name), question])
        led = [(decision, n) for decision, n in self._led if decision.place[0] == name]
        asked = any_(question.offered)
        twins = [(d, n) for d, n in led if n is number and any_(d.offered) is asked]
        taken: defaultdict[Hashable, list[Truth]] = defaultdict(list)
        for decision, n in twins or led:
            for key, cond in zip(decision.keys, decision.taken, strict=True):
                taken[key].append(and_(terms.equals(n, number), cond))
        return question._replace(taken=[any_(taken[key]) for key in question.keys])


def _numbered(decisions: Sequence[Decision]) -> Iterator[tuple[Decision, Num]]:
    """Each decision, with how often a run has been asked the same question before."""
    counts: dict[Hashable, Num] = {}
    for decision in decisions:
        yield decision, (before := counts.get(decision.place[0], 0))
        counts[decision.place[0]] = terms.add(before, terms.count(any_(decision.offered)))


class _Option(NamedTuple):
    offered: Truth
    taken: Truth
    action: Value


def _answers(decisions: Sequence[Decision]) -> dict[Hashable, dict[Hashable, list[_Option]]]:
    """For the nth asking of each question, by key, the options that may be on offer."""
    found: dict[Hashable, dict[Hashable, list[_Option]]] = {}
    for d, number in _numbered(decisions):
        for cond, n in terms.cases(number):
            options = found.setdefault((d.place[0], n), {})
            for key, offered, taken, action in zip(
                d.keys, d.offered, d.taken, d.actions, strict=True
            ):
                option = _Option(and_(cond, offered), and_(cond, taken), action)
                options.setdefault(key, []).append(option)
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
