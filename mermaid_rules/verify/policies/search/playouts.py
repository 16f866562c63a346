"""Monte Carlo search from one view: it plays each option out many times, on the real engine.

In a playout every seat picks by instinct, from its own view. Where the searching seat meets the
same facts again, it goes more and more by what came of its picks there (as in information-set
MCTS). A short search cuts its playouts short, and trusts the instinct for the rest.
"""

from collections.abc import Callable, Sequence
from math import fsum, isqrt, sqrt
from random import Random
from statistics import fmean
from typing import Any, Final, NamedTuple

from mermaid_rules.core.state import Action, Lottery, Seat, State
from mermaid_rules.verify.policies.search.facts import Facts
from mermaid_rules.verify.policies.search.practice import Instinct

_STAGES: Final = 4
_CLEAR: Final = 2.5
"""An option is out once it trails by so many standard errors."""
_FEWEST: Final = 6
"""The playouts that it takes to tell that."""
_PRIOR: Final = 4
"""The instinct's opinion of an option counts as so many playouts."""
_TRUST: Final = 60
"""At this effort, the instinct's opinion of a position and what follows it count alike."""
_EXPLORE: Final = 0.5
_OPEN: Final = 8
"""It explores only where it has been so often."""
_RIVALS_WHIM: Final = 0.3
_STEPS_A_PICK: Final = 100
"""A playout has so many steps for each pick of its horizon, in case the turn never comes back."""
_MOST_NODES: Final = 200_000


class Trial(NamedTuple):
    """How one playout went for the seat that searches."""

    reward: float
    score: int
    win: float
    is_cut_off: bool


class _Luck:
    """The random numbers that all options meet, each in one playout (common random numbers).

    Each kind of question has its own series, so that one more roll does not change the next card.
    """

    def __init__(self, rng: Random) -> None:
        self._random = rng.random
        self._drawn: dict[object, list[float]] = {}
        self._asked: dict[object, int] = {}

    def rewind(self) -> None:
        self._asked.clear()

    def numbers(self, kind: object, count: int) -> list[float]:
        """At least `count` numbers in [0, 1), for the next question of a kind."""
        nth = self._asked[kind] = self._asked.get(kind, 0) + 1
        drawn = self._drawn.setdefault((kind, nth), [])
        while len(drawn) < count:
            drawn.append(self._random())
        return drawn


class _Node:
    """The searching seat's picks at one set of facts, and how far they beat its instinct."""

    __slots__ = ("counts", "priors", "surprises")

    def __init__(self, priors: list[float]) -> None:
        self.priors, self.counts, self.surprises = priors, [0] * len(priors), [0.0] * len(priors)

    def worths(self) -> list[float]:
        """A surprise that all options share says nothing about which is best."""
        shared = _PRIOR * fsum(self.surprises) / (sum(self.counts) + _PRIOR)
        return [
            prior + (surprise + shared) / (count + _PRIOR)
            for prior, surprise, count in zip(self.priors, self.surprises, self.counts, strict=True)
        ]

    def pick(self, explores: bool) -> int:
        hopes, visits = self.worths(), sum(self.counts)
        if explores and visits >= _OPEN:
            reach = _EXPLORE * sqrt(sqrt(visits))
            hopes = [h + reach / sqrt(n + 1) for h, n in zip(hopes, self.counts, strict=True)]
        return hopes.index(max(hopes))

    def note(self, at: int, reward: float) -> None:
        self.counts[at] += 1
        self.surprises[at] += reward - self.priors[at]


class Search:
    """One decision. `guess` gives a state that fits the view, afresh for each set of playouts."""

    def __init__(
        self, instinct: Instinct, view: Any, guess: Callable[[], State], effort: int, rng: Random
    ) -> None:
        self._reader, self._network, self._rewards = instinct
        self._seat: Seat = view.seat
        self._guess, self._effort, self._rng = guess, effort, rng
        self._lambda = effort / (effort + _TRUST)
        self._nodes: dict[Facts, _Node] = {}
        options, priors = view.legal_actions(), self._network.worths(self._reader.read(view))
        self._priors: dict[Action, float] = dict(zip(options, priors, strict=True))
        self.explores = True
        """Whether the seat's picks in a playout may be experiments."""
        self.trials: dict[Action, list[Trial]] = {action: [] for action in options}

    def best(self) -> Action:
        """The best option, by sequential halving. It stops early if the rest are clearly worse."""
        left, budget = list(self.trials), self._effort
        self._rng.shuffle(left)
        left = sorted(left, key=self._worth, reverse=True)[: max(2, isqrt(budget))]
        horizon = isqrt(budget) // 4
        for stage in range(_STAGES, 0, -1):
            for _ in range(budget // stage // len(left)):
                self.try_each(left, horizon)
                budget -= len(left)
            left.sort(key=self._worth, reverse=True)
            close = [action for action in left[1:] if not self._is_beaten(action, left[0])]
            left = [left[0], *close][: max(2, (2 * len(left) + 2) // 3)]
            if len(left) == 1:
                break
        return left[0]

    def _worth(self, action: Action) -> float:
        """It compares only options that have been played out equally often."""
        return _PRIOR * self._priors[action] + fsum(trial.reward for trial in self.trials[action])

    def _is_beaten(self, action: Action, leader: Action) -> bool:
        pairs = zip(self.trials[leader], self.trials[action], strict=True)
        gaps = [ahead.reward - behind.reward for ahead, behind in pairs]
        if len(gaps) < _FEWEST:
            return False
        gap = fmean(gaps)
        return gap >= _CLEAR * sqrt(fmean([(it - gap) * (it - gap) for it in gaps]) / len(gaps))

    def try_each(self, options: Sequence[Action], horizon: int) -> None:
        """Play each option out once, from one guess and with one luck.

        A playout stops before it passes `horizon` more picks of the seat's own.
        """
        state, luck = self._guess(), _Luck(self._rng)
        for action in options:
            luck.rewind()
            self.trials[action].append(self._play_out(state.apply(action), luck, horizon))

    def _play_out(self, state: State, luck: _Luck, horizon: int) -> Trial:
        seat, earned, to_come = self._seat, self._rewards.earned, 0.0
        path: list[tuple[_Node, int, float]] = []
        for _ in range((horizon + 1) * _STEPS_A_PICK):
            if not (options := state.legal_actions()):
                break
            question: Any = state.agenda[0]
            if len(options) == 1:
                action = options[0]
            elif isinstance(question, Lottery):
                tickets = question.tickets(state)
                action = tickets[int(luck.numbers(type(question), 1)[0] * len(tickets))]
            elif question.actor != seat:
                action = options[self._rivals_pick(state, question.actor, luck)]
            else:
                node = self._node(state)
                if len(path) == horizon:
                    to_come = max(node.worths())
                    break
                path.append((node, at := node.pick(self.explores), earned(state, seat)))
                action = options[at]
            state = state.apply(action)
        reward = earned(state, seat) + to_come
        for node, at, before in reversed(path):
            node.note(at, reward - before)
            worths = node.worths()
            reward = before + max(worths) + self._lambda * (reward - before - worths[at])
        win = self._rewards.win(state, seat)
        return Trial(reward, state.scores()[seat], win, bool(state.legal_actions()))

    def _rivals_pick(self, state: State, seat: Seat, luck: _Luck) -> int:
        worths = self._network.worths(self._reader.read(state.view(seat)))
        noise = luck.numbers((type(state.agenda[0]), seat), len(worths))
        hopes = [worth + _RIVALS_WHIM * it for worth, it in zip(worths, noise, strict=False)]
        return hopes.index(max(hopes))

    def _node(self, state: State) -> _Node:
        facts = self._reader.read(state.view(self._seat))
        if (node := self._nodes.get(facts)) is None:
            node = _Node(self._network.worths(facts))
            if len(self._nodes) < _MOST_NODES:
                self._nodes[facts] = node
        return node
