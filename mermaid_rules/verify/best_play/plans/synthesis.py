"""Counterexample-guided synthesis of a plan, or of a counter-plan.

A candidate plan is played against random opponents, and then put to z3. A game that beats it is
read backwards, to the step at which the restricted search's win became a loss. If that step is an
opponent's, the search gains the move. If it is the seat's, the learner gains an example. If there
never was a win, the seat is beaten: for good, or only for want of rounds.

The horizon grows by a round at a time. Before it grows, the same loop runs on the games that end
within it, where counter-plans are likeliest and cheapest.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import pairwise
from math import inf
from random import Random
from typing import Final, NamedTuple

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.state import CHANCE, Action
from mermaid_rules.core.text import Text
from mermaid_rules.verify.backend import NO_REPLAY, OUT_OF_BUDGET, STEPS_PER_UNIT, TOO_LARGE
from mermaid_rules.verify.best_play.plans.countering import Beaten
from mermaid_rules.verify.best_play.plans.learning import Learner
from mermaid_rules.verify.best_play.plans.plan import Plan
from mermaid_rules.verify.best_play.plans.proving import Check, Following
from mermaid_rules.verify.best_play.plans.restricted import Restricted
from mermaid_rules.verify.best_play.plans.support import Support
from mermaid_rules.verify.best_play.plans.tree import GiveUp, Node, Tree
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.subset import NotDerivable

MOST_ROUNDS: Final = 32
"""The most that a plan or a counter-plan may take."""
SAMPLES: Final = 8
"""The random games from which a game's length and its cues are judged."""
TRIALS: Final = 120
"""The random games that a plan must survive before it is put to z3."""
GLANCES: Final = 10
"""How often z3 is asked for a short game, before the horizon grows."""
PROOF_STEPS: Final = 5 * STEPS_PER_UNIT
"""What a question to z3 takes from the search's budget."""
_KEEPS_START, _KEEPS_MOVE, _SHUFFLES = 0.6, 0.7, 0.7
"""How closely a trial copies a game that beat an earlier plan."""

_NONE_FOUND: Final = Text(
    "Neither a plan nor a counter-plan was found.", "既没有找到必成的方案，也没有找到破解之法。"
)
_DISPROVED: Final = Text(
    "A plan that the solver proved fails in the engine. This is a fault: please report it.",
    "求解器证明的方案在引擎里失败了。这是程序错误，请报告。",
)
_UNPROVABLE: Final = Text(
    "A plan survived its trials, but plans cannot be proved here.",
    "有一个方案通过了试玩，但在这里无法证明方案。",
)
_OUTSIDE: Final = Text(
    "A plan survived its trials, but the solver cannot read these rules ({why}).",
    "有一个方案通过了试玩，但求解器读不懂这些规则（{why}）。",
)


class Proved(NamedTuple):
    """A plan that cannot fail by the end of round `horizon`."""

    plan: Plan
    horizon: int
    obligations: tuple[str, ...]


class Synthesis:
    """One search for a plan or a counter-plan. It is the same in every run."""

    def __init__(self, tree: Tree, support: Support) -> None:
        self._tree, self._support, self._rng = tree, support, Random(0)
        self._origin = origin = tree.origin
        self._starts = [origin] if origin else [*map(tree.root, tree.backend.starts(tree.scope))]
        first = self._starts[0].round
        self._horizons = range(first, first + MOST_ROUNDS)
        self._game = Restricted(tree, self._horizons[-1])
        self._losses: deque[Node] = deque(maxlen=20)
        anything = Plan((), tree.backend.closing)
        samples = [self._played(anything, to_the_end=True) for _ in range(SAMPLES)]
        self._shortest = min(end.round for end in samples) - first
        self.longest = max(end.past.rounds for end in samples)
        """The last round of the longest of the samples."""
        states = [node.state for end in samples for node in end.line()]
        self.cues = [*support.cues(states, tree.seat)]
        self._learner = Learner(self._game, self.cues)

    def proof(self, plan: Plan, horizon: int) -> Proved | None:
        """Check a plan that was found before. It is trusted no more than a new one."""
        self._game.aim(horizon, may_outlast=False)
        if horizon in self._horizons and not any(self._lost_trials(plan)):
            with suppress(GiveUp):
                if proof := self._check(plan).proof:
                    return Proved(plan, horizon, proof)
        return None

    def run(self) -> Proved | Beaten:
        """A plan, or a defeat that no further round would undo. Raises `GiveUp` for neither."""
        for rounds, horizon in enumerate(self._horizons, 1):
            self._game.aim(horizon, may_outlast=False)
            found = self._stage()
            if isinstance(found, Proved) or (found and found.defeat.until == inf):
                return found
            if found is None and rounds > 2 * self._shortest:
                break  # The cues are too few, and more rounds will hardly help.
            if 2 * rounds > self._shortest:
                self._game.aim(horizon, may_outlast=True)
                if isinstance(found := self._stage(), Beaten):
                    return found
        raise GiveUp(_NONE_FOUND)

    def _stage(self) -> Proved | Beaten | None:
        """Refine a plan for the present aim. Gives `None` if a loss teaches nothing new."""
        checks = 0
        while True:
            plan = self._game.guide = self._learner.plan()
            lesson = next(filter(None, map(self._learn, self._lost_trials(plan))), None)
            if not lesson:
                if (checks := checks + 1) > GLANCES and self._game.may_outlast:
                    return None
                plan = self._learner.tidied(plan)
                if (check := self._check(plan)).proof:
                    if not self._game.may_outlast and any(
                        self._lost_trials(plan)
                    ):  # The engine has the last word.
                        raise GiveUp(_DISPROVED)
                    return Proved(plan, self._game.horizon, check.proof)
                if not (check.game and (lesson := self._learn(self._replayed(check)))):
                    return None
            if isinstance(lesson, Beaten):
                return lesson

    def _lost_trials(self, plan: Plan) -> Iterator[Node]:
        """Most are like earlier losses: a rare tide order, say, on another board."""
        for trial in range(TRIALS):
            like = self._rng.choice(self._losses) if self._losses and trial % 3 != 2 else None
            if self._game.is_lost(end := self._played(plan, like)):
                yield end

    def _played(self, plan: Plan, like: Node | None = None, to_the_end: bool = False) -> Node:
        """A random game in which the seat follows a plan, to the horizon or the target."""
        tree, rng, line = self._tree, self._rng, like.line() if like else []
        copied: dict[Hashable, deque[Action]] = defaultdict(deque)
        made: dict[Hashable, list[Action]] = defaultdict(list)
        for before, after in pairwise(line):
            copied[before.round, before.state.actor].append(after.action)
            made[before.state.actor].append(after.action)
        is_kept = line and not self._origin and rng.random() < _KEEPS_START
        node = line[0] if is_kept else rng.choice(self._starts)
        while (legal := node.state.legal_actions()) and node.round <= self._game.horizon:
            if node.past.is_reached and not to_the_end:
                break
            if node.state.actor == tree.seat:
                action = rng.choice(plan.options(node.state.view(tree.seat), node.round))
            else:
                waiting = copied[node.round, node.state.actor]
                action = waiting.popleft() if waiting else rng.choice(legal)
                if action not in legal or rng.random() > _KEEPS_MOVE:
                    others = [each for each in legal if each in made[node.state.actor]]
                    action = rng.choice(others if others and rng.random() < _SHUFFLES else legal)
            node = tree.child(node, action, keep=False)
        return node

    def _check(self, plan: Plan) -> Check:
        """Where only counter-plans are sought, it does no harm if z3 cannot be asked."""
        tree, game, support, origin = self._tree, self._game, self._support, self._origin
        why = OUT_OF_BUDGET
        if not support.can_prove or (origin and support.hides(origin.state, tree.seat)):
            why = _UNPROVABLE  # A plan that fitted only the record's secrets would be no plan.
        else:
            tree.spend(PROOF_STEPS)
            try:
                games = Following(tree, support, plan, game.horizon, game.may_outlast)
                if (check := games.check(tree.scope.budget)).proof or check.game:
                    return check
            except NotDerivable as error:
                why = _OUTSIDE.format(why=error.message)
            except TooLarge:
                why = TOO_LARGE
        if game.may_outlast:
            return Check()
        raise GiveUp(why)

    def _replayed(self, check: Check) -> Node:
        """The solver's game, which the engine must lose too."""
        assert check.game
        try:
            end = self._tree.node(*check.game)
        except IllegalAction:
            raise GiveUp(NO_REPLAY) from None
        if not self._game.is_lost(end):
            raise GiveUp(NO_REPLAY)
        return end

    def _learn(self, end: Node) -> Beaten | bool:
        """What a lost game shows: a defeat, or else whether the next plan will differ for it."""
        game, line, is_new = self._game, self._from_opening(end), False
        self._losses.append(line[-1])
        while True:
            beliefs = game.along(line)
            won = (n for n in reversed(range(len(line))) if not game.defeat(beliefs[n]))
            turn = next(won, 0)
            number, actor = line[turn].round, line[turn].state.actor
            is_own = actor == self._tree.seat
            if is_own or not (line[1:] and game.admit(number, actor, line[turn + 1].action)):
                break
            is_new = True
        if defeat := game.defeat(beliefs[0]):
            return Beaten(line[0], defeat)
        return (is_own and self._learner.add(beliefs[turn])) or is_new

    def _from_opening(self, end: Node) -> list[Node]:
        """A game's nodes in the tree, from the first question that is put to a player."""
        first, *rest = end.line()
        line = self._tree.node(first.state, [node.action for node in rest]).line()
        line = line[line.index(self._origin) :] if self._origin else line
        return line[
            next((n for n, node in enumerate(line) if node.state.actor is not CHANCE), -1) :
        ]
