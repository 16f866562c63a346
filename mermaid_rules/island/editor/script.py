"""A written round of Mermaid Island, as answers to the engine's questions."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from mermaid_rules.core.state import Action, Seat
from mermaid_rules.island import actions
from mermaid_rules.island.records import Round
from mermaid_rules.island.rules.flood import LoseCard
from mermaid_rules.island.rules.prank import HandOver
from mermaid_rules.island.rules.rest import ShareRest
from mermaid_rules.island.rules.tides import Refill
from mermaid_rules.island.state import State

Entry: TypeAlias = tuple[str, Seat | None]
"""`("play", seat)`, `("lost", seat)` or `("refill", None)`."""
Script: TypeAlias = Mapping[tuple[Entry, Seat | None], tuple[Action, ...]]
"""The actions that each entry has yet to take; for a rest, also those of each neighbour."""


def script_of(written: Round) -> Script:
    """What a round has written for each entry."""
    script: dict[tuple[Entry, Seat | None], tuple[Action, ...]] = {}
    for seat, play in enumerate(written.plays):
        commit = (actions.Commit(play.card),) if play.card else ()
        script[("play", seat), None] = (*commit, *play.details)
        for taker, card in play.shares:
            key = ("play", seat), taker
            script[key] = (*script.get(key, ()), actions.Recover(card))
    for seat, cards in written.lost.items():
        script[("lost", seat), None] = tuple(map(actions.Lose, cards))
    if written.refill is not None:
        script[("refill", None), None] = tuple(map(actions.Draw, written.refill))
    return script


def asked(question: Any) -> tuple[Entry, Seat | None]:
    """The part of the script that answers a question."""
    if isinstance(question, ShareRest):
        return ("play", question.rester), question.seat
    if isinstance(question, Refill):
        return ("refill", None), None
    if isinstance(question, LoseCard):
        return ("lost", question.seat), None
    return ("play", question.thief if isinstance(question, HandOver) else question.seat), None


def answer(
    state: State, options: tuple[Action, ...], part: tuple[Action, ...] | None
) -> tuple[Any, tuple[Action, ...] | None]:
    """The record's answer, if it has or implies one, and what is then left of this part."""
    question, kind = state.agenda[0], type(options[0])
    kinds = (actions.Drop, actions.Keep) if kind is actions.Drop else kind
    if part and isinstance(part[0], kinds):
        return part[0], part[1:]
    if isinstance(question, ShareRest):
        return actions.Decline(), None
    if kind is actions.Commit or (kind in (actions.Lose, actions.Draw) and part is not None):
        return None, None
    forced = sum(not isinstance(option, actions.Keep) for option in options) == 1
    if isinstance(question, LoseCard):
        forced |= state.agenda.count(question) == len(state.players[question.seat].carry)
    return options[0] if forced else None, None


def hands_allow(state: State, rounds: tuple[Round, ...]) -> bool:
    """False if these rounds, unchanged, play some card more often than it can be in hand."""
    for seat, player in enumerate(state.players):
        hand = list(player.hand)
        for written in rounds:
            card = written.plays[seat].card
            if card and card not in hand:
                return False
            if card == "rest":
                break
            hand += [back for play in written.plays for taker, back in play.shares if taker == seat]
            if card:
                hand.remove(card)
    return True
