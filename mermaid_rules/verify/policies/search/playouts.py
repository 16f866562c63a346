"""Monte Carlo search from one view: it plays each option out many times, and learns as it goes."""

from collections.abc import Callable, Hashable, Sequence
from math import fsum, isqrt, sqrt
from random import Random
from typing import Any, Final, NamedTuple

from mermaid_rules.core.state import Action, Lottery, Seat, State
from mermaid_rules.define.definition import Definition
from mermaid_rules.verify.policies.search.learning import Learner, Pick

_STAGES: Final = 4
_WIN: Final = 2.0
"""What a win is worth, in standard deviations of the lead."""
_CLEAR: Final = 3.0
"""An option is out once it trails by so many standard errors."""
_FEWEST: Final = 6
"""The playouts that it takes to tell that."""
_HORIZON: Final = 16
"""A playout is cut off after so many of the seat's own picks; or more, in a long search."""
_STEPS_A_PICK: Final = 100
"""Or after so many steps for each of those, in case the seat's turn never comes."""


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
        self._drawn: dict[Hashable, list[float]] = {}
        self._asked: dict[Hashable, int] = {}

    def rewind(self) -> None:
        self._asked.clear()

    def numbers(self, kind: Hashable, count: int) -> list[float]:
        """At least `count` numbers in [0, 1), for the next question of a kind."""
        nth = self._asked[kind] = self._asked.get(kind, 0) + 1
        drawn = self._drawn.setdefault((kind, nth), [])
        while len(drawn) < count:
            drawn.append(self._random())
        return drawn


class _Rewards:
    """Turns results into rewards: the lead over the average rival, and a bonus for the win.

    The lead is far less noisy than the win. Its scale is learnt from the playouts; and so is its
    sign, in a game where the best score need not win.
    """

    def __init__(self, highest_wins: bool) -> None:
        self._highest_wins = highest_wins
        self._count, self._sum, self._squares, self._agreement = 0, 0.0, 0.0, 0.0

    @property
    def spread(self) -> float:
        """The standard deviation of the searching seat's lead; or 1 if it has none."""
        variance = (self._squares - self._sum * self._sum / (self._count or 1)) / (self._count or 1)
        return sqrt(variance) if variance > 1e-9 else 1.0

    def notice(self, end: State, seat: Seat) -> None:
        leads = _leads(end.scores())
        self._count += 1
        self._sum += leads[seat]
        self._squares += leads[seat] * leads[seat]
        if not self._highest_wins and len(leads) > 1:
            self._agreement += fsum(leads[winner] for winner in end.winners())

    def wins(self, end: State) -> list[float]:
        """Each seat's share of the win. Whoever leads a game that was cut off has won it."""
        scores = end.scores()
        best = min(scores) if self._agreement < 0 else max(scores)
        leaders = [seat for seat, score in enumerate(scores) if score == best]
        winners = end.winners() if end.is_over else () if end.is_stuck else leaders
        return [1 / len(winners) if seat in winners else 0 for seat in range(len(scores))]

    def of(self, end: State, wins: Sequence[float]) -> list[float]:
        sign, bonus = -1 if self._agreement < 0 else 1, _WIN * self.spread
        leads = _leads(end.scores())
        return [sign * lead + bonus * win for lead, win in zip(leads, wins, strict=True)]


def _leads(scores: Sequence[int]) -> list[float]:
    total, rivals = sum(scores), max(len(scores) - 1, 1)
    return [score - (total - score) / rivals for score in scores]


class Search:
    """One decision. `guess` gives a state that fits the view, afresh for each set of playouts."""

    def __init__(
        self, game: Definition[Any], view: Any, guess: Callable[[], State], effort: int, rng: Random
    ) -> None:
        self._seat: Seat = view.seat
        self._guess, self._effort, self._rng = guess, effort, rng
        self._horizon = max(_HORIZON, isqrt(effort) // 2)
        self._learner = Learner(game, view, len(guess().scores()))
        self._rewards = _Rewards(game.state_class.winners is State.winners)
        self.trials: dict[Action, list[Trial]] = {action: [] for action in view.legal_actions()}

    def best(self) -> Action:
        """The best option, by sequential halving. It stops early if the rest are clearly worse."""
        left, budget = list(self.trials), self._effort
        self._rng.shuffle(left)
        for stage in range(_STAGES, 0, -1):
            sets = max(budget // stage // len(left), stage == _STAGES)
            budget -= sets * len(left)
            for _ in range(sets):
                self.try_each(left)
            left.sort(key=self.worth, reverse=True)
            close = [action for action in left[1:] if not self._is_beaten(action, left[0])]
            left = [left[0], *close][: max(2, (2 * len(left) + 2) // 3)]
            if len(left) == 1:
                break
        return left[0]

    def worth(self, action: Action) -> float:
        """An option's mean reward. The nth playout weighs n, as the play in them gets better."""
        return _weighted([trial.reward for trial in self.trials[action]])

    def _is_beaten(self, action: Action, leader: Action) -> bool:
        pairs = zip(self.trials[leader], self.trials[action], strict=True)
        gaps = [ahead.reward - behind.reward for ahead, behind in pairs]
        gap = _weighted(gaps)
        variance = _weighted([(each - gap) * (each - gap) for each in gaps])
        return len(gaps) >= _FEWEST and gap >= _CLEAR * sqrt(variance * 4 / 3 / len(gaps))

    def try_each(self, options: Sequence[Action]) -> None:
        """Play each option out once, from one guess and with one luck; and only then learn."""
        state, luck, rewards = self._guess(), _Luck(self._rng), self._rewards
        playouts = [self._play_out(state.apply(action), luck) for action in options]
        for end, _ in playouts:
            rewards.notice(end, self._seat)
        for action, (end, picks) in zip(options, playouts, strict=True):
            wins, seat = rewards.wins(end), self._seat
            reward = self._learner.learn(picks, rewards.of(end, wins))[seat]
            is_cut_off = bool(end.legal_actions())
            self.trials[action].append(Trial(reward, end.scores()[seat], wins[seat], is_cut_off))

    def _play_out(self, state: State, luck: _Luck) -> tuple[State, list[Pick]]:
        luck.rewind()
        picks: list[Pick] = []
        left, spread = self._horizon, self._rewards.spread
        for _ in range(left * _STEPS_A_PICK):
            if not (options := state.legal_actions()):
                break
            question: Any = state.agenda[0]
            if len(options) == 1:
                action = options[0]
            elif isinstance(question, Lottery):
                tickets = question.tickets(state)
                action = tickets[int(luck.numbers(type(question), 1)[0] * len(tickets))]
            else:
                seat = question.actor
                if seat == self._seat and (left := left - 1) < 0:
                    break
                noise = luck.numbers((type(question), seat), len(options))
                picks.append(pick := self._learner.pick(state, seat, noise, spread))
                action = options[pick.option]
            state = state.apply(action)
        return state, picks


def _weighted(values: Sequence[float]) -> float:
    count = len(values)
    return fsum(n * value for n, value in enumerate(values, 1)) * 2 / (count * (count + 1))
