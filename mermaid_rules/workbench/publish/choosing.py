"""Finds a game that is worth printing, among games between bots."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, Lottery, State
from mermaid_rules.game import Game
from mermaid_rules.workbench.scenes import Played

LONGEST: Final = 2500
"""The steps after which a game is given up, as some editions' games need never end."""

_FRESH: Final = 0.25
"""The share of the steps that go on whole games."""
_KEPT: Final = 4

Bot = Callable[[Any, Random], Action]
Merit = Callable[[Any, Sequence[Event]], float]
"""How well a game teaches, by its last state and all its events."""


def best_game(begun: Game[Any], bot: Bot, merit: Merit, steps: int) -> Game[Any]:
    """The best continuation of a game that is found in about so many steps. One that ends wins.

    Whole games are played first. Then the best few so far are each kept up to some point, which
    moves from their start to their end, and are played again from there. The same arguments always
    give the same game.
    """
    rng, opening, spent = Random(0), list(begun.steps()), 0
    best: list[tuple[tuple[bool, float], list[Played]]] = []
    while spent < steps:
        kept, progress = opening, (spent / steps - _FRESH) / (1 - _FRESH)
        if progress > 0:
            _, parent = rng.choice(best)
            kept = parent[: len(opening) + round(progress * (len(parent) - len(opening)))]
        state = kept[-1][1] if kept else begun.start
        played = [*kept, *_play_on(bot, state, len(kept), rng)]
        spent += 1 + len(played) - len(kept)
        end = played[-1][1] if played else begun.start
        worth = end.is_over, merit(end, [event for *_, events in played for event in events])
        if all(worth != known for known, _ in best):
            best = sorted([*best, (worth, played)], key=lambda each: each[0])[-_KEPT:]
    return Game(begun.start, [action for action, *_ in best[-1][1]])


def _play_on(bot: Bot, state: State, taken: int, rng: Random) -> Iterator[Played]:
    for _ in range(taken, LONGEST):
        if not (options := state.legal_actions()):
            return
        question: Any = state.agenda[0]
        if isinstance(question, Lottery):
            action = rng.choice(question.tickets(state))
        elif len(options) == 1:
            (action,) = options
        else:
            action = bot(state.view(question.actor), rng)
        state, events = state.step(action)
        yield action, state, events
