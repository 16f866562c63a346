"""Perft: how many sequences of legal actions, chance's included, there are from a position."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mermaid_rules.core.state import CHANCE, State
from mermaid_rules.workbench.vectors.cover import MOST_STEPS

_STRIDE = 7


def perft(state: State, most_steps: int) -> Iterator[int]:
    """The count for one action, then two, and so on, while the work stays within `most_steps`."""
    level = Counter({state: 1})
    while True:
        yield sum(ways * len(state.legal_actions()) for state, ways in level.items())
        most_steps -= sum(len(state.legal_actions()) for state in level) or 1
        if most_steps < 0:
            return
        following: Counter[State] = Counter()
        for state, ways in level.items():
            for action in state.legal_actions():
                following[state.apply(action)] += ways
        level = following


def fixed_positions(start: State) -> list[State]:
    """The start, and the positions before a few of the players' picks in one unchanging game."""
    states = islice(_fixed_game(start), MOST_STEPS)
    picks = list(islice((state for state in states if state.actor is not CHANCE), 25))
    return [start, *picks[::12]]


def _fixed_game(state: State) -> Iterator[State]:
    """The states of a game that depends on no seed, nor on the order of the legal actions."""
    index = 0
    while actions := sorted(state.legal_actions(), key=str):
        yield state
        state = state.apply(actions[index % len(actions)])
        index += _STRIDE
