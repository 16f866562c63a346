"""What holds of every state and every step of Mermaid Island, under any rulings and house rules.

`check_state` and `check_step` check them all. Each can also be called alone, and has a `name` and
what it `says`.
"""

from collections.abc import Sequence
from typing import Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.invariants import Invariant, odds_sum_to_one, someone_can_act
from mermaid_rules.core.state import Action
from mermaid_rules.island.invariants._ledger import (
    action_cards_are_conserved,
    certificates_are_conserved,
    loads_fit,
    monsters_are_conserved,
    no_pawn_starts_in_the_sea,
    nobody_carries_at_the_dock,
    tide_cards_are_conserved,
    treasure_is_conserved,
    views_keep_secrets,
    water_follows_the_tides,
)
from mermaid_rules.island.invariants._schedule import agenda_fits
from mermaid_rules.island.invariants._shape import (
    board_has_its_shape,
    characters_differ,
    commits_are_in_hand,
    counts_are_in_range,
    flooded_cells_are_bare,
    piles_are_sorted,
)
from mermaid_rules.island.invariants._steps import (
    events_keep_secrets,
    no_card_beyond_the_limit,
    rounds_start_with_a_flip,
    scores_never_fall,
    terms_never_change,
    tide_never_falls,
)
from mermaid_rules.island.state import State

__all__ = [
    "STATE_INVARIANTS",
    "STEP_INVARIANTS",
    "Invariant",
    "action_cards_are_conserved",
    "agenda_fits",
    "board_has_its_shape",
    "certificates_are_conserved",
    "characters_differ",
    "check_state",
    "check_step",
    "commits_are_in_hand",
    "counts_are_in_range",
    "events_keep_secrets",
    "flooded_cells_are_bare",
    "loads_fit",
    "monsters_are_conserved",
    "no_card_beyond_the_limit",
    "no_pawn_starts_in_the_sea",
    "nobody_carries_at_the_dock",
    "odds_sum_to_one",
    "piles_are_sorted",
    "rounds_start_with_a_flip",
    "scores_never_fall",
    "someone_can_act",
    "terms_never_change",
    "tide_cards_are_conserved",
    "tide_never_falls",
    "treasure_is_conserved",
    "views_keep_secrets",
    "water_follows_the_tides",
]


STATE_INVARIANTS: Final[tuple[Invariant[[State]], ...]] = (
    board_has_its_shape,
    characters_differ,
    piles_are_sorted,
    counts_are_in_range,
    flooded_cells_are_bare,
    commits_are_in_hand,
    treasure_is_conserved,
    action_cards_are_conserved,
    tide_cards_are_conserved,
    monsters_are_conserved,
    certificates_are_conserved,
    water_follows_the_tides,
    no_pawn_starts_in_the_sea,
    nobody_carries_at_the_dock,
    loads_fit,
    agenda_fits,
    someone_can_act,
    odds_sum_to_one,
    views_keep_secrets,
)
"""Every invariant of a state. Each may take for granted those before it."""


def check_state(state: State) -> None:
    """Raise `BrokenInvariant` for the first of `STATE_INVARIANTS` that fails."""
    definition_of(state.game).check_state(state)


STEP_INVARIANTS: Final[tuple[Invariant[[State, Action, State, Sequence[Event]]], ...]] = (
    terms_never_change,
    tide_never_falls,
    rounds_start_with_a_flip,
    no_card_beyond_the_limit,
    scores_never_fall,
    events_keep_secrets,
)
"""Every invariant of a step."""


def check_step(before: State, action: Action, after: State, events: Sequence[Event]) -> None:
    """Raise `BrokenInvariant` for the first of `STEP_INVARIANTS` that fails.

    `after` and `events` are what `before.step(action)` returned. Use `check_state` on `after` too.
    """
    definition_of(before.game).check_step(before, action, after, events)
