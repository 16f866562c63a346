"""The checks of a game's rules: purity, invariants, odds and refusals."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

import attrs

from mermaid_rules.core.errors import BadInput, BrokenInvariant, IllegalAction
from mermaid_rules.core.invariants import odds_sum_to_one
from mermaid_rules.core.state import CHANCE, Action, Lottery
from mermaid_rules.testing.visits import Step, Visit, Wrong, difference, question_of

_NOT_ACTIONS: Final = (None, "keep", 0)
_IMPURE: Final = "A rule may depend on nothing but its state and its action"


def purity(visit: Visit) -> None:
    """A step gives the same result each time, and leaves the earlier state as it was."""
    _hashable(visit.state)
    if visit.steps:
        _repeat(visit.steps[-1])
    elif (again := _restart(visit)) != visit.start:
        cause = f"two set-ups differ: {difference(visit.start, again)}. Leave chance to a Lottery"
        raise Wrong(cause, visit.game.setup)
    state = visit.state
    if attrs.evolve(state).legal_actions() != state.legal_actions():
        raise Wrong(f"equal states have different options. {_IMPURE}", question_of(state))


def purity_later(visit: Visit) -> None:
    """Later play has changed nothing that an earlier step depends on."""
    for step in reversed(visit.steps):
        _repeat(step)
    if (again := _restart(visit)) != visit.start:
        raise Wrong(f"play changed the set-up: {difference(visit.start, again)}", visit.game.setup)


def _restart(visit: Visit) -> Any:
    return visit.game.start(visit.game.seated(visit.start), visit.start.edition)


def _hashable(state: Any) -> None:
    for field in attrs.fields(type(state)):
        try:
            hash(getattr(state, field.name))
        except TypeError as error:
            cause = f"{field.name} holds something that can change ({error}); use a tuple"
            raise Wrong(cause, type(state)) from None


def _repeat(step: Step) -> None:
    before, action, after, events = step
    at, dice, kept = question_of(before), random.getstate(), dict(vars(before))
    again, told = before.step(action)
    if random.getstate() != dice:
        raise Wrong(f"`{action}` draws on the `random` module. Leave chance to a Lottery", at)
    if again != after:
        raise Wrong(f"`{action}` gave two results: {difference(after, again)}. {_IMPURE}", at)
    if told != events:
        raise Wrong(f"`{action}` told {events}, and the next time {told}. {_IMPURE}", at)
    if (quiet := before.apply(action)) != after:
        raise Wrong(f"`apply` and `step` disagree on `{action}`: {difference(quiet, after)}", at)
    if again is before or again is after or not kept.items() <= vars(before).items():
        raise Wrong(f"`{action}` changed the state that it was given; use attrs.evolve", at)


def invariants(visit: Visit) -> None:
    """The game's own invariants hold, and so does what the tools assume of every game."""
    game, state, seats = visit.game, visit.state, visit.seats
    scores = state.scores()
    if not all(isinstance(score, int) for score in scores) or len(scores) != len(seats):
        raise Wrong(f"the scores are {scores}: each seat needs a whole number", type(state).scores)
    if state.actor not in (CHANCE, None, *seats):
        raise Wrong(f"seat {state.actor} is asked, but nobody sits there", question_of(state))
    if not set(state.winners()) <= set(seats if state.is_over else ()):
        cause = f"the winners are {state.winners()}: they must be seats, and none until the end"
        raise Wrong(cause, type(state).winners)
    for event in visit.steps[-1].events if visit.steps else ():
        at = question_of(visit.steps[-1].before)
        if event.rule not in state.edition.numbers.rule_ids:
            raise Wrong(f"{event!r} names a rule that the game lacks; add it to `rules`", at)
        if event.seat not in (None, *seats):
            raise Wrong(f"{event!r} names a seat at which nobody sits", at)
    try:
        game.check_state(state)
        if visit.steps:
            game.check_step(*visit.steps[-1])
    except BrokenInvariant as error:
        own = (each.breaches for each in game.invariants if each.name == error.invariant)
        raise Wrong(str(error), next(own, question_of(state))) from None


def odds(visit: Visit) -> None:
    """Chance's tickets are its options, and their odds sum to 1."""
    state, at = visit.state, question_of(visit.state)
    if state.actor is CHANCE and isinstance(question := state.agenda[0], Lottery):
        tickets, options = question.tickets(state), state.legal_actions()
        for action in [*tickets, *options]:
            if (action in tickets) != (action in options):
                raise Wrong(f"`{action}` must be both a ticket and an option, or neither", at)
    for breach in odds_sum_to_one.breaches(state):
        raise Wrong(breach, at)


def refusals(visit: Visit) -> None:
    """Each legal action reads as itself, and any other is refused under one of the game's rules."""
    state, legal = visit.state, visit.state.legal_actions()
    texts, kept = Counter(map(str, legal)), dict(vars(state))
    for action in visit.some(legal, 40):
        if texts[str(action)] > 1:
            raise Wrong(f"two legal actions are both written `{action}`", type(action))
        if (read := state.parse_action(str(action))) != action:
            raise Wrong(f"`{action}` is read as {read!r}, not {action!r}", type(action))
    asked, allowed = set(map(type, legal)), set(legal)
    near = [each for each in visit.known if type(each) in asked and each not in allowed]
    far = {type(each): each for each in visit.known if type(each) not in asked}
    wrong: list[Any] = [*visit.some(near, 8), *visit.some(far.values(), 4), *_NOT_ACTIONS]
    for action in wrong:
        refusal = _refusal(state.apply, action, state)
        if refusal.rule not in state.edition.numbers.rule_ids or not (
            refusal.reason.en and refusal.reason.zh
        ):
            cause = f"`{action}` must be refused with a reason and one of the game's rules"
            raise Wrong(f"{cause}, not with: {refusal}", question_of(state))
        if str(_refusal(state.step, action, state)) != str(refusal):
            raise Wrong(f"`apply` and `step` refuse `{action}` differently", question_of(state))
        with suppress(IllegalAction, BadInput):  # Its text must not end in any other error.
            state.parse_action(str(action))
    if not kept.items() <= vars(state).items():
        raise Wrong("a refused action changed the state", question_of(state))


def _refusal(play: Callable[[Action], object], action: Action, state: Any) -> IllegalAction:
    try:
        play(action)
    except IllegalAction as refusal:
        return refusal
    raise Wrong(f"`{action}` is not an option, but was accepted", question_of(state))
