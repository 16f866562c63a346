"""Plays a round of one edition's game under another edition, which forbids some of it.

A referee that meets a fault undoes the whole move, or lets it stand, so as to find the next fault.
What it leaves on the table is then no game under any rules, and is not fit to be compared.
"""

from typing import Any, Final

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.events import closes
from mermaid_rules.core.state import Action, State
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.records import Replay, Scene
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.game import Game

_MOST_OWN_STEPS: Final = 200

Pick = tuple[object, Action]
"""An action, after the seat or the chance that took it."""


def followed(
    rules: Definition[Any], own: Replay[Any], model: Replay[Any], number: int
) -> Scene[Any]:
    """Round `number` of `own`, played legally, with each of `model`'s actions that is on offer.

    Where none is, the action that does least is taken. Both are legal before that round.
    """
    game = Game(own.start, [action for _, action in _picks(rules, own, number - 1)])
    picks = _picks(rules, model, number)[len(_picks(rules, model, number - 1)) :]
    state, actions = game.state, list(game.actions)
    for _ in range(len(picks) + _MOST_OWN_STEPS):
        if not state.legal_actions():
            break
        actions.append(action := _next(state, picks))
        state, events = state.step(action)
        if closes(events, rules.closing):
            break
    record = parse_toml(rules.write_record(own.start, actions), "record")
    return rules.referee(record, Terms()).scenes[-1]


def _picks(rules: Definition[Any], replay: Replay[Any], rounds: int) -> list[Pick]:
    """The actions of so many rounds. Those of the set-up count towards the first."""
    state, picks = replay.start, list[Pick]()
    for action in replay.actions:
        if not rounds:
            break
        picks.append((state.actor, action))
        state, events = state.step(action)
        rounds -= closes(events, rules.closing)
    return picks


def _next(state: State, picks: list[Pick]) -> Action:
    """The first pick that can be made now, which is taken off the list; or else a substitute."""
    options = state.legal_actions()
    for at, (actor, action) in enumerate(picks):
        if actor == state.actor and action in options:
            return picks.pop(at)[1]
    return min(options, key=lambda action: len(state.step(action)[1]))
