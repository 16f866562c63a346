"""Asks z3 for a game in which the seat follows a plan and misses its target.

The plan is no constraint on a circuit, which might leave it without any run. The rounds are derived
afresh, and each of the seat's picks is offered just the options that the plan allows. There is
always one, so the circuit is total, as every circuit is. A plan's cues are read from a state whose
secrets are sealed, so one that peeks cannot be derived.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from mermaid_rules.core.state import Action, State
from mermaid_rules.language.evaluate import advance
from mermaid_rules.verify.best_play.plans.plan import Cue, Plan
from mermaid_rules.verify.best_play.plans.support import Support
from mermaid_rules.verify.best_play.plans.tree import Node, Tree
from mermaid_rules.verify.default.rounds import AuthorsRound, raises
from mermaid_rules.verify.derive import calls, frames, helpers, operators, sequences
from mermaid_rules.verify.derive.agenda import Decision, Round, due_on
from mermaid_rules.verify.derive.algebra import algebra
from mermaid_rules.verify.derive.games import may_hold
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.machine import NOTHING, Machine, Path
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.terms import Truth, all_, and_, any_, either, not_, or_
from mermaid_rules.verify.derive.unrolling import Choices, Engine, Unrolling, actions, no_collection
from mermaid_rules.verify.derive.values import Items, Opaque, Value
from mermaid_rules.verify.logic.circuit import FALSE
from mermaid_rules.verify.logic.smtlib import Assumptions, script
from mermaid_rules.verify.logic.solver import solve


class Check(NamedTuple):
    """A game that should beat the plan, or a proof that none does, or else: out of budget."""

    game: tuple[State, Sequence[Action]] | None = None
    proof: tuple[str, ...] = ()
    """The scripts whose being `unsat` is the proof."""


class _Planned(Round):
    """A round in which one seat keeps to a plan."""

    plan: Plan
    seat: int
    number: int
    secrets: Mapping[str, bool]

    def decide(self, question: Decision, available: Sequence[Truth]) -> Decision:
        m, (_, state, (due, *_)) = self.machine, self.steps[-1]
        is_own = operators.equal(m, calls.attribute(m, due.task, "actor"), self.seat)
        if is_own is False:
            return super().decide(question, available)

        table = cache(partial(self._sealed, state))

        @cache
        def sees(cue: Cue) -> Truth:
            seen = m.under(True, calls.call, m, cue.read, [table(), *cue.arguments])
            return seen is not NOTHING and operators.truth(seen)  # The machine notes an error.

        def matches(action: Action) -> list[Truth]:
            return [operators.equal(m, option, action) for option in question.actions]

        allowed = self.plan.allows(self.number, available, matches, sees)
        return super().decide(question, list(map(partial(either, is_own), allowed, available)))

    def _sealed(self, state: Value) -> Value:
        m, changes = self.machine, dict[str, Value]()
        for name, is_private in self.secrets.items():
            changes[name] = seal = Opaque(f"`{name}`, which the seat cannot see")
            if is_private:
                entries = sequences.numbered(
                    sequences.items(m, calls.attribute(m, state, name)).entries
                )
                changes[name] = Items(
                    tuple,
                    [(cond, item if at == self.seat else seal) for cond, at, item in entries],
                )
        return helpers.evolve(m, state, **changes)


class _PlannedAuthors(_Planned, AuthorsRound):
    """The same, in an author's game."""


class Following:
    """Every game in which the seat follows a plan, to the end of round `horizon`."""

    def __init__(
        self, tree: Tree, support: Support, plan: Plan, horizon: int, may_outlast: bool = False
    ) -> None:
        """If the seat `may_outlast` the horizon, only a game that has ended is a failure."""
        origin, engine, self._secrets = tree.origin, support.engine, support.secrets()
        self._tree, self._plan, self._is_authors = tree, plan, engine is None
        self._lemmas: list[str] = []
        m, scope, rules = Machine(watches=False), tree.scope, tree.backend.definition
        self._start: Callable[[Playthrough], tuple[State, Sequence[Action]]]
        if origin is None and engine:
            choices = Choices(m, engine, scope.players, scope.edition, ())
            self.unrolling = Unrolling(m, engine, *choices.start(m))
            self._start = lambda run: (
                choices.engine.start(read(run, choices.players), scope.edition),
                (),
            )
        else:
            origin = origin or tree.root(rules.start(scope.players, scope.edition))
            waiting = list(due_on(m, Path(), origin.state.agenda))
            engine = engine or Engine(rules.start, rules.closing)
            self.unrolling, game = Unrolling(m, engine, origin.state, waiting), origin.game()
            self._start = lambda run: (game.start, game.actions)
        with no_collection():
            self.fails = self._derive(origin, horizon, may_outlast)
        """Whether the target is missed, or an author's code raises an error before it is met."""

    def _derive(self, origin: Node | None, horizon: int, may_outlast: bool) -> Truth:
        tree, unrolling, m = self._tree, self.unrolling, self.unrolling.machine
        values, memory = (origin.past.values, origin.past.memory) if origin else (None, {})
        missed: Truth = not (origin and origin.past.is_reached)
        errors: list[Truth] = []
        if origin and not origin.state.legal_actions():
            return missed
        for number in range(origin.round if origin else 1, horizon + 1):
            if (live := unrolling.goes_on) is False:
                break
            now = unrolling.play(partial(self._round, number))
            if origin and number == origin.round:  # It may have begun before the origin.
                earlier: list[Any] = [(True, event) for event in origin.so_far()]
                now.before = origin.past.state
                now.events = Items(tuple, [*earlier, *now.events.entries])
            first = len(m.errors)
            values = frames.values(tree.backend.vocabulary, now, number, tree.scope.players, values)
            holds, memory = advance(tree.target, values.frame, memory, algebra(m), tree.bindings)
            if self._is_authors:
                errors.append(all_([live, missed, raises([*now.errors, *m.errors[first:]])]))
            missed = and_(missed, not_(and_(live, holds)))
        return or_(and_(missed, not_(and_(may_outlast, unrolling.goes_on))), any_(errors))

    def _round(self, number: int, *arguments: Any) -> Round:
        now: _Planned
        if self._is_authors:
            now = _PlannedAuthors(*arguments, can_happen=self._can_happen)  # type: ignore[misc]
        else:
            now = _Planned(*arguments)
        now.plan, now.seat, now.number = self._plan, self._tree.seat, number
        now.secrets = self._secrets
        return now

    def _can_happen(self, cond: Truth) -> bool:
        may, scripts = may_hold(and_(self.unrolling.goes_on, cond))
        self._lemmas += scripts
        return may

    def game(self, run: Playthrough) -> tuple[State, Sequence[Action]]:
        """A run's start, and its actions."""
        start, played = self._start(run)
        return start, [*played, *actions(run, self.unrolling.decisions(run))]

    def check(self, budget: float) -> Check:
        """The cards' values are left free at first, which is far quicker, and often enough."""
        for lowering in (Lowering(any_cards=True), Lowering()):
            with no_collection():
                bit, assumed = lowering.bit(self.fails), Assumptions(lowering.circuit)
            if bit is FALSE:
                return Check(proof=(*self._lemmas, script(bit, assumed)))
            answer = solve(bit, assumed, budget)
            if answer.impossible:
                return Check(proof=(*self._lemmas, answer.script))
            if answer.run and (run := lowering.playthrough(answer.run)).holds(self.fails):
                return Check(self.game(run))
            if lowering.is_exact:
                break
        return Check()
