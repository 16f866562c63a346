"""The engines' invariants as theorems: true ones are proved, and false ones are not."""

import pytest

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.state import DONE
from mermaid_rules.games import SHIPPED
from mermaid_rules.island import invariants as island
from mermaid_rules.island.events import Stole, Took
from mermaid_rules.island.pieces import GAME
from mermaid_rules.island.rules import cargo, flood, gather, tides
from mermaid_rules.island.state import with_player
from mermaid_rules.island.verify import lemmas
from mermaid_rules.island.verify.breaches import breaches
from mermaid_rules.verify import theorems
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.derive.values import NotDerivable

SOLO = Scope(1, definition_of("mermaid-island").standard(), 50)
REQUIRED = (
    island.treasure_is_conserved,
    island.action_cards_are_conserved,
    island.tide_cards_are_conserved,
    island.monsters_are_conserved,
    island.certificates_are_conserved,
    island.nobody_carries_at_the_dock,
    island.no_pawn_starts_in_the_sea,
    island.flooded_cells_are_bare,
    island.water_follows_the_tides,
    island.loads_fit,
    island.no_card_beyond_the_limit,
)


@invariant
def nothing_is_ever_lost(state):
    if state.gone:
        yield "a card is gone"


@invariant
def cards_are_face_up_at_the_start(state):
    if not state.round:
        yield "it is set-up"


@invariant
def no_rest_is_fatigued(state):
    """This is false under one option of one ruling alone."""
    if "rest" in state.players[0].fatigue:
        yield "a rest card is fatigued"


@invariant
def raises_when_the_hand_is_small(state):
    if state.players[0].hand[2] == "none":
        yield "there is no such card"


@invariant
def no_card_is_taken(before, action, after, events):
    if any(True for event in events if isinstance(event, Took | Stole)):
        yield "a card was taken"


@invariant
def one_column_at_a_time(before, action, after, events):
    """Only a task that follows the answer breaks this."""
    if after.flooded > before.flooded + 1:
        yield "two columns were flooded"


@invariant
def steps_are_short(before, action, after, events):
    if len(events) > 30:
        yield "a step has many events"


@invariant
def hands_are_varied(state):
    if len({card for card in state.players[0].hand if state.tide}) > 9:
        yield "there are too many kinds of card"


FALSE = {
    nothing_is_ever_lost: "induction fails",
    cards_are_face_up_at_the_start: "does not hold at the start",
    no_rest_is_fatigued: "task PutAway",
    raises_when_the_hand_is_small: "induction fails",
    no_card_is_taken: "task TakeCard",
    one_column_at_a_time: "task Flood",
    steps_are_short: "every event of a step",
}


@pytest.mark.slow
def test_the_required_invariants_are_proved_and_false_ones_beside_them_are_not():
    found = breaches([*REQUIRED, *FALSE, hands_are_varied], SOLO)
    assert [each.name for each in REQUIRED if not found[each].impossible] == []
    for each, why in FALSE.items():
        assert not found[each].impossible and why in found[each].remark.en, each.name
    refusal = found[hands_are_varied]
    assert isinstance(refusal, NotDerivable) and refusal.place.startswith(f"{__file__}:")


def forget(state, cards):
    return state


def stay_in_the_sea(self, state, tell):
    return state, DONE


def always(state, seat, tell):
    return True


def keep_the_load(state, seat, place, tell):
    return with_player(state, seat, place=place)


@pytest.mark.slow
@pytest.mark.parametrize(
    "faults",
    [
        {
            (cargo, "discard", forget): {island.treasure_is_conserved: "induction fails"},
            (tides, "arrive", keep_the_load): {island.nobody_carries_at_the_dock: "task Drift"},
        },
        {
            (gather, "has_room", always): {
                lemmas.takers_have_room: "task Resolve",
                island.loads_fit: "rests on takers_have_room",
                island.no_card_beyond_the_limit: "rests on takers_have_room",
            },
            (flood.Land, "run", stay_in_the_sea): {island.no_pawn_starts_in_the_sea: "rests on"},
        },
    ],
    ids=["cargo", "limit and sea"],
)
def test_a_fault_in_a_rule_undoes_the_proof(faults, monkeypatch):
    for fault in faults:
        monkeypatch.setattr(*fault)
    broken = {each: why for effects in faults.values() for each, why in effects.items()}
    found = breaches([*broken, island.tide_cards_are_conserved], SOLO)
    for each, why in broken.items():
        assert not found[each].impossible and why in found[each].remark.en, each.name
    assert found[island.tide_cards_are_conserved].impossible


def test_the_required_invariants_are_stored_as_proved_for_every_count():
    proved = {(t.invariant, t.players) for t in theorems.stored_theorems(GAME) if t.is_proved}
    assert proved >= {(each.name, count) for each in REQUIRED for count in (1, 3, 4, 5, 6)}


@pytest.mark.parametrize("game", SHIPPED)
def test_each_invariant_is_stored_for_each_count_with_a_reason_that_fits_any_checkout(game):
    stored, counts = (
        theorems.stored_theorems(game),
        definition_of(game).counts(definition_of(game).standard()),
    )
    names = [each.name for group in theorems.invariants(game).values() for each in group]
    assert [(t.invariant, t.players) for t in stored] == [(n, c) for n in names for c in counts]
    assert all(t.why.en != t.why.zh and "/mermaid_rules/" not in t.why.en for t in stored)
