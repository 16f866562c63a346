"""Guesses the secrets of a game that has no `guess`, by replaying what one seat remembers.

The open picks are played as they were told, and the secret ones are drawn afresh. If the seat would
have seen something else, one secret pick is redrawn, and the change is kept unless the replay then
goes wrong sooner (a local search). So every guess fits all that the seat has seen, though the
guesses do not come with their exact odds.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, State
from mermaid_rules.define.bot import plain_guess
from mermaid_rules.define.definition import Definition
from mermaid_rules.define.state import Played
from mermaid_rules.verify.policies.playout import draw

MOST_STEPS: Final = 100_000
"""The work after which it gives up looking for a first guess."""
_MOST_GUESSES: Final = 64
_PATIENCE: Final = 100
"""It starts again after so many redraws, for each secret pick, that lead no further."""


class Seen(NamedTuple):
    """A seat's view after a step, and the step's events as it was told them."""

    view: Any
    events: tuple[Event, ...] = ()


def remember(memory: tuple[Seen, ...], view: Any, events: Sequence[Event]) -> tuple[Seen, ...]:
    """The memory after one more step. All before a view with nothing masked can be forgotten."""
    return (Seen(view),) if plain_guess(view) else (*memory, Seen(view, tuple(events)))


class Replays:
    """Finds states that fit a seat's memory."""

    def __init__(self, game: Definition[Any], memory: Sequence[Seen], rng: Random) -> None:
        first, *self._seen = memory
        self._seat, self._rng, self._steps = first.view.seat, rng, 0
        start = plain_guess(first.view) or game.start(
            _players(game, first.view), first.view.edition
        )
        self._start: State = start
        self._fits = start.view(self._seat) == first.view
        self._told = [_action_in(each.events) for each in self._seen]

    def guesses(self, steps: int) -> list[State]:
        """As many as so many steps will find; but it tries much harder for the first."""
        found: list[State] = []
        while self._fits and len(found) < _MOST_GUESSES:
            if (state := self._guess(steps if found else MOST_STEPS)) is None:
                break
            found.append(state)
        return found

    def _guess(self, limit: int) -> State | None:
        states: list[State] = []
        picks: list[Action | None] = []
        patience = 0
        while len(states) <= len(self._seen):
            if self._steps >= limit:
                return None
            secret = [at for at in range(len(states)) if self._told[at] is None]
            if patience <= 0 or not secret:
                states, picks = self._replay([self._start], list(self._told))
                patience = _PATIENCE * len(states)
                continue
            at = self._rng.choice(secret)
            tried = self._replay(states[: at + 1], [*picks[:at], None, *picks[at + 1 :]])
            patience = _PATIENCE * len(secret) if len(tried[0]) > len(states) else patience - 1
            if len(tried[0]) >= len(states):
                states, picks = tried
        return states[-1]

    def _replay(
        self, states: list[State], picks: list[Action | None]
    ) -> tuple[list[State], list[Action | None]]:
        """Play on from the last of `states`, for as long as the seat sees what it remembers."""
        for at in range(len(states) - 1, len(self._seen)):
            self._steps += 1
            state, pick = states[-1], picks[at]
            options = state.legal_actions()
            if pick is None or pick not in options:
                if self._told[at] is not None or not options:
                    break
                is_chosen = isinstance(state.actor, int)
                pick = picks[at] = (
                    self._rng.choice(options) if is_chosen else draw(state, self._rng)
                )
            state, events = state.step(pick)
            told = tuple([event.redacted(self._seat) for event in events])
            if Seen(state.view(self._seat), told) != self._seen[at]:
                break
            states.append(state)
        return states, picks


def _action_in(events: Sequence[Event]) -> Action | None:
    """The pick that a step's events tell, unless it is a secret."""
    return events[0].action if events and isinstance(events[0], Played) else None


def _players(game: Definition[Any], view: Any) -> int:
    """The player count whose start has this view; or any, if none has."""
    counts = [count for count in game.counts(view.edition) if count > view.seat]
    starts = (n for n in counts if game.start(n, view.edition).view(view.seat) == view)
    return next(starts, counts[0])
