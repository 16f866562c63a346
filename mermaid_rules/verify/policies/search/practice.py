"""The search bot's instinct: what it learns by playing a game against itself, with Q(λ).

Practice has a fixed seed and deals its own games. So it depends on the edition, the player count
and its length alone, and never on a game in progress.

Left to itself, a learner settles on the first safe habit that pays. So it begins too hopeful,
favours options that it has seldom taken, and starts most games again from some unusual position.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from random import Random
from typing import Any, Final, NamedTuple

from mermaid_rules.core.games import definition_under
from mermaid_rules.core.state import Action, Seat, State
from mermaid_rules.verify.policies.search.facts import Facts, Reader
from mermaid_rules.verify.policies.search.network import Lesson, Network
from mermaid_rules.verify.policies.search.rewards import Rewards

_SAMPLES: Final = 16
"""The random games that show a game's shapes and the spread of its scores."""
_SAMPLED_VIEWS: Final = 400
_MOST_STEPS: Final = 600
"""A game of practice is cut off after so many."""
_GAMES_A_DEAL: Final = 3
_DEEPEST: Final = 30
"""Landmarks that lie deeper than so many picks a seat are not told apart by depth."""
_REPLAYS: Final = 2
"""After each game it learns from that, and from so many earlier ones."""
_KEPT_PICKS: Final = 20_000
_LAMBDA: Final = 0.5
_RATE: Final = 0.4, 0.02
_WHIM: Final = 1.5, 0.3
"""The noise on each option's worth. Like the rate, it falls from the first figure to the last."""
_FIRST_WHIM: Final = 8
"""How many times as much noise a game's first pick has."""
_CURIOSITY: Final = 3
_SOLO_HOPE: Final = 3.0


class Instinct(NamedTuple):
    """A quick opinion of any view: for each option, the reward that seems still to come."""

    reader: Reader
    network: Network
    rewards: Rewards


class _Pick(NamedTuple):
    seat: Seat
    lesson: Lesson
    earned: float


@lru_cache(maxsize=16)
def practise(edition: Any, players: int, steps: int) -> Instinct:
    """The instinct that so many steps of practice give."""
    return _Practice(edition, players).run(steps)


class _Practice:
    def __init__(self, edition: Any, players: int) -> None:
        self._game, self._edition, self._players = definition_under(edition), edition, players
        self._rng = Random(0)
        games = [list(self._random_game()) for _ in range(_SAMPLES)]
        turns = [(s, s.actor) for game in games for s in game if isinstance(s.actor, int)]
        turns = self._rng.sample(turns, min(len(turns), _SAMPLED_VIEWS))
        self._reader = Reader([s.view(seat) for s, seat in turns], self._game.fields_by_seat)
        self._rewards = Rewards([game[-1] for game in games])
        self._network = Network(_SOLO_HOPE if players == 1 else 0)  # Leads add up to nothing.
        self._landmarks: dict[tuple[str, int], State] = {}
        """For a seat's own fact and a count of picks, a recent state that had both."""
        self._visited: list[tuple[str, int]] = []

    def run(self, steps: int) -> Instinct:
        games: deque[tuple[list[_Pick], list[float]]] = deque()
        done = count = kept = 0
        while done < steps:
            rate, whim = (first + (last - first) * done / steps for first, last in (_RATE, _WHIM))
            if count % _GAMES_A_DEAL and self._visited:
                landmark = self._rng.choice(self._visited)
                end, picks, taken = self._play(self._landmarks[landmark], landmark[1], whim)
            else:
                end, picks, taken = self._play(self._start(), 0, whim)
            games.append((picks, [self._rewards.earned(end, s) for s in range(self._players)]))
            for game in (games[-1], *self._rng.choices(games, k=_REPLAYS)):
                self._learn(*game, rate)
            done, count, kept = done + taken + 1, count + 1, kept + len(picks) + 1
            while kept > _KEPT_PICKS:
                kept -= len(games.popleft()[0]) + 1
        return Instinct(self._reader, self._network, self._rewards)

    def _start(self) -> State:
        game, kind = self._game, self._game.character_kind
        names, count = self._edition.numbers.glossary, self._players
        seats = self._rng.sample(names.ids(kind), count) if kind else count
        start: State = game.start(seats, self._edition)
        return start

    def _any_action(self, state: State) -> Action:
        question: Any = state.agenda[0]
        is_chosen = isinstance(question.actor, int)
        return self._rng.choice(state.legal_actions() if is_chosen else question.tickets(state))

    def _random_game(self) -> Iterator[State]:
        state = self._start()
        for _ in range(_MOST_STEPS):
            yield state
            if not state.legal_actions():
                return
            state = state.apply(self._any_action(state))

    def _play(self, state: State, depth: int, whim: float) -> tuple[State, list[_Pick], int]:
        """A game's last state, its picks, and its steps. `depth` is the picks a seat so far."""
        picks: list[_Pick] = []
        steps = 0
        while (options := state.legal_actions()) and (steps := steps + 1) < _MOST_STEPS:
            if len(options) == 1 or not isinstance(seat := state.actor, int):
                state = state.apply(self._any_action(state))
                continue
            facts = self._reader.read(state.view(seat))
            if picks:
                self._mark(state, facts, min(depth + len(picks) // self._players, _DEEPEST))
            at = self._explore(facts, whim, whim if picks else whim * _FIRST_WHIM)
            earned = self._rewards.earned(state, seat)
            picks.append(_Pick(seat, self._network.meet(facts, at), earned))
            state = state.apply(options[at])
        return state, picks, steps

    def _mark(self, state: State, facts: Facts, depth: int) -> None:
        for fact in self._rng.choices(facts.view[: facts.own] or [""], k=2):
            if (fact, depth) not in self._landmarks:
                self._visited.append((fact, depth))
            self._landmarks[fact, depth] = state

    def _explore(self, facts: Facts, whim: float, noise: float) -> int:
        network, random = self._network, self._rng.random
        seen = [network.experience(option) + 1 for option in facts.options]
        least, curiosity = min(seen), _CURIOSITY * whim
        hopes = [
            worth + noise * random() * random() + curiosity * random() * sqrt(least / count)
            for worth, count in zip(network.worths(facts), seen, strict=True)
        ]
        return hopes.index(max(hopes))

    def _learn(self, picks: list[_Pick], rewards: list[float], rate: float) -> None:
        """From last to first, move each pick's worth toward what followed it."""
        totals = list(rewards)
        for seat, lesson, earned in reversed(picks):
            target = totals[seat] - earned
            worths = self._network.learn(lesson, target, rate)
            totals[seat] = earned + max(worths) + _LAMBDA * (target - worths[lesson.taken])
