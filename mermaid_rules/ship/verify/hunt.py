"""Looks for a witness by steered play, keeping whichever game has come nearest to the target.

What it finds counts only once it is replayed, and finding nothing proves nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random
from typing import Final, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import Memory, advance
from mermaid_rules.language.now import Now
from mermaid_rules.language.terms import Term
from mermaid_rules.ship.actions import Move, Roll
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.state import State
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.moments import Values, ends_round
from mermaid_rules.verify.nearness import NEARNESS, gaps
from mermaid_rules.verify.past import Past

LONGEST: Final = 200
"""The turns after which steered play gives up on a game."""
_LONGEST_TURN: Final = 200
"""The steps after which it gives up on a turn, which in a derived game may never end."""
_PATIENCE = 600
"""The tries that come no nearer, after which the hunt starts afresh."""


def steered_turn(
    state: State, rng: Random, liked: Sequence[Action] = ()
) -> tuple[list[Action], list[Event], State]:
    """The next turn of a game that goes on: its actions, its events, and the state after it.

    The `liked` actions are taken wherever they are legal.
    """
    actions: list[Action] = []
    told: list[Event] = []
    definition = definition_of(state.game)
    while len(actions) < _LONGEST_TURN:
        legal = state.legal_actions()
        actions.append(next((a for a in liked if a in legal), None) or definition.steer(state, rng))
        state, events = state.step(actions[-1])
        told += events
        if ends_round(state, events, definition.closing):
            break
    # Under a replaced rule, even a die that is not used may matter.
    return actions if definition.replaces else plain(actions, state.edition), told, state


def plain(actions: list[Action], edition: Edition) -> list[Action]:
    """The same turn with each unused die on its first face, which a record need not note."""
    used = [action.die for action in actions if isinstance(action, Move)]
    return [
        edition.rolls[a.die][0] if isinstance(a, Roll) and a.die not in used else a for a in actions
    ]


class _Point(NamedTuple):
    actions: list[Action]
    state: State
    memory: Memory
    gap: int


def hunt(target: Term, start: State | Past, turns: int) -> Game[State] | None:
    """A game that reaches the target, if one turns up within so many turns of play in all.

    Each try plays some turn of the best game anew. Half of them then follow it again, where legal.
    From a past, only the turns that follow it are played, and read.
    """
    if not isinstance(past := start, Past):
        backend = backend_of(past.game)
        past = Past(backend.vocabulary, backend.closing, Game(past))
    root = _Point([], past.game.state, past.memory(target), 1)
    rng = Random(0)
    best: list[_Point] = []
    stale = 0
    while turns > 0:
        kept = max(0, len(best) - 1 - int(len(best) * rng.random() ** 2))
        script = [[], *(point.actions for point in best[kept + 1 :])] if rng.random() < 0.5 else []
        line = [*best[:kept], *_play_on(target, past, root, best[:kept], script, rng)]
        turns -= len(line) - kept
        gap, length = min((point.gap, -n) for n, point in enumerate(line, 1))
        if not gap:
            return past.followed_by(action for point in line for action in point.actions)
        record = min((point.gap for point in best), default=gap + 1)
        stale = 0 if gap < record else stale + 1
        if gap <= record:
            best = line[: 1 - length]
        if stale > _PATIENCE:
            best = []
    return None


def _play_on(
    target: Term,
    past: Past,
    root: _Point,
    line: Sequence[_Point],
    script: list[list[Action]],
    rng: Random,
) -> Iterator[_Point]:
    _, before, memory, _ = line[-1] if line else root
    vocabulary = backend_of(before.game).vocabulary
    for number, liked in zip_longest(range(len(line) + 1, LONGEST + 1), script):
        actions, events, after = steered_turn(before, rng, liked or ())
        now = Now(past.rounds + number, before, after, events)
        now = past.now(after, events) if number == 1 else now
        frame = Values(vocabulary, now, after.players).frame
        truth, memory = advance(target, frame, memory, NEARNESS)
        yield _Point(actions, after, memory, gap := gaps(truth)[0])
        if not gap or not after.legal_actions():
            return
        before = after
