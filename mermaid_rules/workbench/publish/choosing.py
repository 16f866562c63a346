"""Finds a game that is worth printing, among games between bots."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, Lottery, State
from mermaid_rules.define import Definition
from mermaid_rules.game import Game

LONGEST: Final = 2500
"""The steps after which a game is given up, as some editions' games need never end."""

Merit = Callable[[State, Sequence[Event]], float]
"""How well a game teaches, by its last state and all its events."""


def best_game(definition: Definition[Any], begun: Game[Any], merit: Merit, steps: int) -> Game[Any]:
    """The best continuation of a game that is found in about so many steps. One that ends wins.

    The first third of the steps go on whole games. After that, the best so far is kept up to some
    point and played again from there. The same arguments always give the same game.
    """
    rng, fixed, spent = Random(0), len(begun.actions), 0
    opening = list(begun.steps())
    best, best_worth = opening, (False, float("-inf"))
    while spent < steps:
        kept = best[: rng.randint(fixed, len(best))] if 3 * spent > steps else opening
        played = [
            *kept,
            *_play_on(definition, kept[-1][1] if kept else begun.start, len(kept), rng),
        ]
        spent += 1 + len(played) - len(kept)
        end = played[-1][1] if played else begun.start
        worth = end.is_over, merit(end, [event for *_, events in played for event in events])
        if worth > best_worth:
            best, best_worth = played, worth
    return Game(begun.start, [action for action, *_ in best])


def _play_on(
    definition: Definition[Any], state: State, taken: int, rng: Random
) -> Iterator[tuple[Action, State, tuple[Event, ...]]]:
    for _ in range(taken, LONGEST):
        if not (options := state.legal_actions()):
            return
        question: Any = state.agenda[0]
        if isinstance(question, Lottery):
            action = rng.choice(question.tickets(state))
        elif len(options) == 1:
            (action,) = options
        else:
            action = definition.bot(state.view(question.actor), rng)
        state, events = state.step(action)
        yield action, state, events
