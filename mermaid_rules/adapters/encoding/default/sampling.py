"""Seeded games, the same in every process, from which an encoding learns what can come up."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Final, NamedTuple

from mermaid_rules.adapters.encoding.default.domain import written
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import CHANCE, Action, State

_TILTS: Final = (1, 4, 1 / 4)
"""The powers of a random number by which a style favours no option, the first ones or the last."""


class Sample(NamedTuple):
    """A state in a sampled game."""

    game: int
    steps: int
    state: Any
    events: tuple[Event, ...]
    """What the step that led to it told."""


def samples(
    starts: Sequence[State], budget: int, longest: int, is_even: bool = False
) -> Iterator[Sample]:
    """The states of at least one game from each start, and of more until there are `budget`.

    No game goes beyond `longest` steps. Unless `is_even`, only the first game from each start is
    played evenly, and each later one in a style of its own, so that extremes come up.
    """
    rng, game, texts = Random(0), 0, _Texts()
    while budget > 0 or game < len(starts):
        state, events = starts[game % len(starts)], tuple[Event, ...]()
        style = _Style(rng, is_even or game < len(starts))
        for steps in range(longest + 1):
            yield Sample(game, steps, state, events)
            budget -= 1
            # Sorted, since the options may come from a set, whose order differs among processes.
            if not (options := sorted(state.legal_actions(), key=texts.__getitem__)):
                break
            state, events = state.step(style.pick(options, state.actor is CHANCE))
        game += 1


class _Texts(dict[Action, str]):
    def __missing__(self, action: Action) -> str:
        return self.setdefault(action, written(action))


class _Style:
    """A way to play one game, with a taste for some classes of action and for early or late ones.

    It calls only `Random.random`, whose results Python keeps the same from release to release.
    """

    def __init__(self, rng: Random, is_even: bool) -> None:
        self._random, self._is_even = rng.random, is_even
        self._tastes: dict[type, float] = {}
        self._tilts = [1 if is_even else _TILTS[int(rng.random() * 3)] for _ in range(2)]

    def pick(self, options: list[Action], is_chance: bool) -> Action:
        if not self._is_even and len(kinds := dict.fromkeys(map(type, options))) > 1:
            kind = max(kinds, key=lambda kind: self._taste(kind) * self._random())
            options = [each for each in options if type(each) is kind]
        share = self._random() ** self._tilts[is_chance]
        return options[min(int(share * len(options)), len(options) - 1)]

    def _taste(self, kind: type) -> float:
        return self._tastes.setdefault(kind, 0.02 + self._random() ** 2)
