"""Invariants of a step: what no action can do."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from mermaid_rules.core.events import Event
from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.state import Action, letter
from mermaid_rules.island.actions import Flip
from mermaid_rules.island.events import Stole, Took
from mermaid_rules.island.state import State

Events: TypeAlias = Sequence[Event]


@invariant
def tide_never_falls(before: State, action: Action, after: State, events: Events) -> Iterator[str]:
    """A flooded column stays flooded."""
    if after.flooded < before.flooded:
        yield f"the water fell from {before.flooded} columns to {after.flooded}"


@invariant
def no_card_beyond_the_limit(
    before: State, action: Action, after: State, events: Events
) -> Iterator[str]:
    """Whoever gains a card had room for it under this round's carry limit."""
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        taken = sum(event.seat == seat for event in events if isinstance(event, Took | Stole))
        gained = max(taken, len(now.carry) - len(was.carry))
        limit = before.edition.adjusted("carry_limit", was.character, before.tide)
        if gained and len(was.carry) + gained > limit:
            yield f"{letter(seat)} took a card beyond the limit of {limit}"


@invariant
def rounds_start_with_a_flip(
    before: State, action: Action, after: State, events: Events
) -> Iterator[str]:
    """The round goes up by one when a tide card is flipped, and changes at no other time."""
    if after.round != before.round + isinstance(action, Flip):
        yield f"{action} led from round {before.round} to round {after.round}"


@invariant
def scores_never_fall(before: State, action: Action, after: State, events: Events) -> Iterator[str]:
    """Points once scored are safe: even a full boat gives up only its worst cards."""
    for seat, (was, now) in enumerate(zip(before.scores(), after.scores(), strict=True)):
        if now < was:
            yield f"{letter(seat)}'s score fell from {was} to {now}"


@invariant
def terms_never_change(
    before: State, action: Action, after: State, events: Events
) -> Iterator[str]:
    """The edition and the characters stay as they were."""
    if after.edition != before.edition:
        yield "the edition changed"
    if [p.character for p in after.players] != [p.character for p in before.players]:
        yield "the characters changed"


@invariant
def events_keep_secrets(
    before: State, action: Action, after: State, events: Events
) -> Iterator[str]:
    """While cards lie face down, no event as another seat sees it names one."""
    for event in events if after.committed else ():
        for seat in range(len(after.players)):
            if seat != event.seat and getattr(event.redacted(seat), "card", None) is not None:
                yield f"{type(event).__name__} shows a face-down card to {letter(seat)}"
