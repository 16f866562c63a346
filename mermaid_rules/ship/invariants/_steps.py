"""Invariants of a step: what no action can do."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from mermaid_rules.core.events import Event
from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.state import Action, letter
from mermaid_rules.ship.actions import Move, Sink
from mermaid_rules.ship.events import Dealt, Took, TurnEnded
from mermaid_rules.ship.state import State

Events: TypeAlias = Sequence[Event]


@invariant
def the_deal_stands(before: State, action: Action, after: State, events: Events) -> Iterator[str]:
    """The edition, the players, and the missions already dealt stay as they were."""
    kept = after.edition, after.players, after.missions[: len(before.missions)]
    if kept != (before.edition, before.players, before.missions):
        yield f"{action} changed the terms of the game"


@invariant
def only_a_sinking_raises_water(
    before: State, action: Action, after: State, events: Events
) -> Iterator[str]:
    """The water never falls, and rises by no more than the token that was turned."""
    if not 0 <= after.water - before.water <= (action.floors if isinstance(action, Sink) else 0):
        yield f"{action} took the water from {before.water} to {after.water}"


@invariant
def one_rat_moves(before: State, action: Action, after: State, events: Events) -> Iterator[str]:
    """No rat changes floor but the one that a die is used on, and those that float on the water."""
    for rat, floor in after.rats.items():
        floats = (before.rats.get(rat), floor) == (before.water, after.water)
        chosen = isinstance(action, Move) and action.rat == rat
        if floor != before.rats.get(rat) and not floats and not chosen:
            yield f"{action} moved the {rat} rat"


@invariant
def no_rat_comes_back(before: State, action: Action, after: State, events: Events) -> Iterator[str]:
    """A rat on the deck keeps its place, and a drowned one stays drowned."""
    if after.deck[: len(before.deck)] != before.deck:
        yield f"the deck went from {before.deck} to {after.deck}"
    if any(rat not in after.drowned for rat in before.drowned):
        yield f"the drowned went from {before.drowned} to {after.drowned}"


@invariant
def turns_go_round(before: State, action: Action, after: State, events: Events) -> Iterator[str]:
    """Play passes to the next seat just when a turn ends. The last turn ends with the game."""
    ends = [event.seat for event in events if isinstance(event, TurnEnded)]
    following = (before.turn + len(ends)) % before.players
    if ends not in ([], [before.turn]) or (after.is_over and not ends):
        yield f"{action} ended the turns of {ends}"
    elif after.turn != (before.turn if after.is_over else following):
        yield f"{action} passed play from {letter(before.turn)} to {letter(after.turn)}"


@invariant
def no_points_are_lost(
    before: State, action: Action, after: State, events: Events
) -> Iterator[str]:
    """No score ever falls."""
    if any(now < was for was, now in zip(before.scores(), after.scores(), strict=True)):
        yield f"the scores went from {before.scores()} to {after.scores()}"


@invariant
def events_keep_secrets(
    before: State, action: Action, after: State, events: Events
) -> Iterator[str]:
    """As another seat sees them, a deal names no mission, and secret cheese has no value."""
    secret = before.edition.rulings.cheese_taken == "secret"
    for event in events:
        for seat in [seat for seat in range(before.players) if seat != event.seat]:
            match event.redacted(seat):
                case Dealt(mission=tuple()):
                    yield f"{letter(seat)} is told another player's mission"
                case Took(value=int()) if secret:
                    yield f"{letter(seat)} is told another player's cheese"
