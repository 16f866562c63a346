"""Learns a short plan that makes none of the mistakes seen so far.

It is Rivest's greedy learning of decision lists. Nothing here has to be right: a plan counts only
once it has been proved.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter, itemgetter
from typing import Final, NamedTuple

from attrs import astuple, evolve

from mermaid_rules.core.state import Action
from mermaid_rules.verify.best_play.plans.plan import Cue, Plan, Preference
from mermaid_rules.verify.best_play.plans.restricted import Belief, Restricted

MOST_CUES: Final = 4
"""The most that one preference may depend on."""
ASIDE: Final = 4
"""How many times as many examples a cue must explain if it is about something else."""


class _Test(NamedTuple):
    cue: Cue
    value: bool
    passed: int
    cost: int


class _Draft(NamedTuple):
    """The conditions of a preference, and the examples that meet them."""

    covered: int
    tests: tuple[_Test, ...] = ()

    @property
    def merit(self) -> float:
        """With many cues to choose from, some will fit by luck. So each must earn its place."""
        cost = sum(test.cost for test in self.tests) * len(self.tests)
        return self.covered.bit_count() / max(0.9, cost)

    def narrowed(self, test: _Test) -> "_Draft":
        return _Draft(self.covered & test.passed, (*self.tests, test))


class Example:
    """A question at which some plan threw a win away."""

    def __init__(self, belief: Belief, seat: int, cues: Sequence[Cue]) -> None:
        self.belief, node = belief, belief[0]
        self.round, self.view = node.round, node.state.view(seat)
        self.legal = node.state.legal_actions()
        self.seen = [cue.is_seen(self.view) for cue in cues]
        self.way = [
            (before.round, before.state.view(seat), after.action)
            for before, after in pairwise(node.line())
            if before.state.actor == seat
        ]

    def may_follow(self, plan: Plan, first: int) -> bool:
        """Whether a plan allows all of the seat's moves on the way here, but for the `first`."""
        return all(action in plan.options(view, n) for n, view, action in self.way[first:])


class Learner:
    """The examples so far. What is right in each is asked anew, as the opponents gain moves."""

    def __init__(self, game: Restricted, cues: Sequence[Cue]) -> None:
        self._game, self._cues = game, cues
        self._examples: dict[Belief, Example] = {}
        tree = game.tree
        recorded = tree.origin.line()[:-1] if tree.origin else []
        self._recorded = sum(node.state.actor == tree.seat for node in recorded)
        """How many of the seat's moves were made before any plan."""

    def add(self, belief: Belief) -> bool:
        """Note a question that the plan must get right. Says whether it is new."""
        if belief in self._examples:
            return False
        self._examples[belief] = Example(belief, self._game.tree.seat, self._cues)
        return True

    def plan(self) -> Plan:
        """Each round is learnt from the examples to which the earlier rounds still lead."""
        plan = Plan((), self._game.tree.backend.closing)
        self._game.tree.spend(len(self._examples))
        for number in sorted({each.round for each in self._examples.values()}):
            examples = [each for each in self._met(plan, number) if self._is_won(each)]
            plan = evolve(plan, preferences=(*plan.preferences, *self._learnt(number, examples)))
        return plan

    def tidied(self, plan: Plan) -> Plan:
        """A plan that does the same in each example that it meets, but is easier to read.

        Preferences that are never used go. The rest are put in the order of their questions.
        """
        rounds = sorted({each.round for each in plan.preferences})
        met = [example for number in rounds for example in self._met(plan, number)]
        asked = [question for example in met for question in example.way[self._recorded :]]
        questions = [(n, view) for n, view, _ in asked] + [(e.round, e.view) for e in met]
        answers = [plan.options(view, n) for n, view in questions]

        def is_same(preferences: Iterable[Preference]) -> bool:
            other = evolve(plan, preferences=tuple(preferences))
            return all(
                other.options(v, n) == a for (n, v), a in zip(questions, answers, strict=True)
            )

        kept = list(plan.preferences)
        for each in reversed(plan.preferences):
            if is_same(fewer := [other for other in kept if other is not each]):
                kept = fewer
        places: dict[tuple[int, type], int] = {}
        for example in sorted(met, key=lambda example: len(example.way)):
            for action in example.legal:
                places.setdefault((example.round, type(action)), len(places))
        ordered = sorted(kept, key=lambda p: (p.round, places.get((p.round, type(p.action)), 0)))
        return evolve(plan, preferences=tuple(ordered if is_same(ordered) else kept))

    def _met(self, plan: Plan, number: int) -> list[Example]:
        """The examples of a round to which a plan may lead."""
        examples = (each for each in self._examples.values() if each.round == number)
        return [each for each in examples if each.may_follow(plan, self._recorded)]

    def _is_won(self, example: Example) -> bool:
        return example.round <= self._game.horizon and not self._game.defeat(example.belief)

    def _learnt(self, number: int, examples: Sequence[Example]) -> Iterator[Preference]:
        """Sets of examples are bit masks. An action is taken to be good until it is searched."""
        everyone = left = (1 << len(examples)) - 1
        seen = [_mask(flags) for flags in zip(*[each.seen for each in examples], strict=True)]
        actions = dict.fromkeys(action for each in examples for action in each.legal)
        legal = {action: _mask(action in each.legal for each in examples) for action in actions}
        bad = {a: _mask(self._game.is_beaten(each.belief, a) for each in examples) for a in actions}
        tests = {action: self._tests(action, seen, everyone) for action in actions}
        drafts: dict[Action, _Draft] = {}
        while left:
            for action in actions.keys() - drafts.keys():
                drafts[action] = _draft(legal[action] & left, bad[action], tests[action])
            action = max(actions, key=lambda action: drafts[action].merit)
            if not (draft := drafts.pop(action)).covered:
                return  # No cue tells the rest apart.
            if wrong := self._wrong(action, draft.covered, examples):
                bad[action] |= wrong
            else:
                yield Preference(number, action, tuple((t.cue, t.value) for t in draft.tests))
                left, drafts = left & ~draft.covered, {}

    def _tests(self, action: Action, seen: Sequence[int], everyone: int) -> list[_Test]:
        """For each set of examples that a cue can pick out, the plainest way to do so."""
        named, tests = astuple(action, recurse=False), dict[int, _Test]()
        for value in (True, False):
            for cue, mask in zip(self._cues, seen, strict=False):
                is_apt = cue.about is None or (value and cue.about in named)
                test = _Test(cue, value, mask if value else everyone ^ mask, 1 if is_apt else ASIDE)
                if test.passed not in tests or test.cost < tests[test.passed].cost:
                    tests[test.passed] = test
        return list(tests.values())

    def _wrong(self, action: Action, covered: int, examples: Sequence[Example]) -> int:
        """The first of some examples in which an action loses."""
        for index, each in enumerate(examples):
            if covered >> index & 1 and self._game.defeat_after(each.belief, action):
                return 1 << index
        return 0


def _draft(offered: int, bad: int, tests: Sequence[_Test]) -> _Draft:
    """The best way found to pick out some of the examples in which an action is good."""
    best, so_far = _Draft(0), _Draft(offered)
    while so_far.covered & bad and len(so_far.tests) < MOST_CUES:
        good, wrong = so_far.covered & ~bad, so_far.covered & bad
        gains = [
            ((each.passed & good).bit_count() / each.cost, (each.passed & wrong).bit_count(), each)
            for each in tests
            if each.passed & good and wrong & ~each.passed
        ]
        if pure := [gain for gain in gains if not gain[1]]:
            whole = so_far.narrowed(max(pure, key=itemgetter(0))[2])
            best = max(best, whole, key=attrgetter("merit"))
        if not (impure := [gain for gain in gains if gain[1]]):
            break
        *_, test = max(impure, key=lambda gain: gain[0] ** 2 / (gain[0] + gain[1]))
        so_far = so_far.narrowed(test)
    return best if so_far.covered & bad else so_far


def _mask(flags: Iterable[bool]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)
