"""What holds of every state and every step of Abandon Ship, under any rulings and components.

`check_state` and `check_step` check them all, and each can be called alone. `someone_can_act` is
not among them: it holds under the default rulings, but a literal ruling can break it.
"""

from collections.abc import Sequence
from typing import Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.invariants import Invariant, odds_sum_to_one, someone_can_act
from mermaid_rules.core.state import Action
from mermaid_rules.ship.invariants._states import (
    agenda_fits,
    dice_leave_with_their_rats,
    no_rat_treads_water_alone,
    only_the_letter_gets_stuck,
    piles_are_in_order,
    rats_are_above_water,
    rats_are_conserved,
    rolls_fit_the_dice,
    seats_are_in_range,
    the_end_comes_on_time,
    tokens_are_conserved,
    views_keep_secrets,
)
from mermaid_rules.ship.invariants._steps import (
    events_keep_secrets,
    no_points_are_lost,
    no_rat_comes_back,
    one_rat_moves,
    only_a_sinking_raises_water,
    the_deal_stands,
    turns_go_round,
)
from mermaid_rules.ship.state import State

__all__ = [
    "STATE_INVARIANTS",
    "STEP_INVARIANTS",
    "Invariant",
    "agenda_fits",
    "check_state",
    "check_step",
    "dice_leave_with_their_rats",
    "events_keep_secrets",
    "no_points_are_lost",
    "no_rat_comes_back",
    "no_rat_treads_water_alone",
    "odds_sum_to_one",
    "one_rat_moves",
    "only_a_sinking_raises_water",
    "only_the_letter_gets_stuck",
    "piles_are_in_order",
    "rats_are_above_water",
    "rats_are_conserved",
    "rolls_fit_the_dice",
    "seats_are_in_range",
    "someone_can_act",
    "the_deal_stands",
    "the_end_comes_on_time",
    "tokens_are_conserved",
    "turns_go_round",
    "views_keep_secrets",
]

STATE_INVARIANTS: Final[tuple[Invariant[[State]], ...]] = (
    seats_are_in_range,
    rats_are_conserved,
    dice_leave_with_their_rats,
    piles_are_in_order,
    rats_are_above_water,
    no_rat_treads_water_alone,
    tokens_are_conserved,
    rolls_fit_the_dice,
    the_end_comes_on_time,
    agenda_fits,
    only_the_letter_gets_stuck,
    odds_sum_to_one,
    views_keep_secrets,
)
"""Every invariant of a state. Each may take for granted those before it."""

STEP_INVARIANTS: Final[tuple[Invariant[[State, Action, State, Sequence[Event]]], ...]] = (
    the_deal_stands,
    only_a_sinking_raises_water,
    one_rat_moves,
    no_rat_comes_back,
    turns_go_round,
    no_points_are_lost,
    events_keep_secrets,
)
"""Every invariant of a step."""


def check_state(state: State) -> None:
    """Raise `BrokenInvariant` for the first of `STATE_INVARIANTS` that fails."""
    definition_of(state.game).check_state(state)


def check_step(before: State, action: Action, after: State, events: Sequence[Event]) -> None:
    """As `check_state`, for `STEP_INVARIANTS` and what `before.step(action)` returned."""
    definition_of(before.game).check_step(before, action, after, events)
