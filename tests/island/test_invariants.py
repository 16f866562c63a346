"""Each invariant fails on a state, or a step, that was broken on purpose."""

from random import Random

import pytest
from attrs import evolve, frozen

import mermaid_rules as mr
from mermaid_rules.core.state import Lottery
from mermaid_rules.core.values import evolve as forge
from mermaid_rules.core.values import put
from mermaid_rules.island import Cell, Place, State, Treasure, actions, events, invariants
from mermaid_rules.island.invariants import check_state, check_step
from mermaid_rules.island.state import with_cell
from mermaid_rules.island.steering import random_house, steer
from tests.island.scenario import cards, cell, pile


def played(state, moves):
    for move in moves.split(", "):
        state = state.apply(state.parse_action(move))
    return state


NEW = mr.new_game("mermaid-island", 3)
READY = played(
    NEW,
    ", ".join(f"deal {value}" for value in "211121322323534")
    + ", monster crab 3-2, monster seaweed 4-1, monster shark 5-3, monster crab 5-1",
)
# After round 1: column 5 is under water, A is at 1-1, B at 2-1, and C at the dock.
BETWEEN = played(READY, "tide normal, commit trek, commit trek, commit gather, move 1-1, move 2-1")
COMMITTING = played(BETWEEN, "tide calm, commit gather")
TAKING = played(COMMITTING, "commit gather, commit subdue")
LOADED = played(TAKING, "take 2, take 1")


def seat(state, number, **changes):
    return evolve(
        state, players=put(state.players, number, evolve(state.players[number], **changes))
    )


def laid(state, column, row, text):
    return evolve(state, board=with_cell(state.board, Place(column, row), cell(text)))


def recast(state, kind):
    return kind(**state._open_fields(), committed=state.committed)


@frozen(slots=False)
class Leaky(State):
    def view(self, seat):
        return evolve(State.view(self, seat), committed=self.committed[0])


@frozen
class LoadedDie(Lottery):
    faces: tuple

    def options(self, state):
        return actions.Roll(1), actions.Roll(2)

    def tickets(self, state):
        return tuple(map(actions.Roll, self.faces))


BROKEN_STATES = {
    "board_has_its_shape": [
        evolve(BETWEEN, board=BETWEEN.board[:4]),
        evolve(BETWEEN, board=put(BETWEEN.board, 0, (Cell(),))),
        evolve(BETWEEN, undealt=()),
        *(seat(BETWEEN, 0, place=Place(*at)) for at in [(6, 1), (1, 4), (0, 1), (1, 0), (-1, 1)]),
    ],
    "characters_differ": [
        evolve(BETWEEN, players=BETWEEN.players[:2]),
        seat(BETWEEN, 0, character="usagi"),
        seat(BETWEEN, 0, character="siren"),
    ],
    "piles_are_sorted": [
        seat(BETWEEN, 1, hand=BETWEEN.players[1].hand[::-1]),
        evolve(BETWEEN, reserve=BETWEEN.reserve[::-1]),
    ],
    "counts_are_in_range": [
        evolve(BETWEEN, round=-1),
        evolve(BETWEEN, flooded=6),
        seat(BETWEEN, 0, bento=2),
        seat(BETWEEN, 0, bonus=1),
        seat(BETWEEN, 0, keeps=1),
        seat(BETWEEN, 1, keeps=2),
        seat(LOADED, 0, carry=(Treasure(2, -1),)),
    ],
    "flooded_cells_are_bare": [laid(BETWEEN, 5, 1, "5"), laid(BETWEEN, 5, 1, "shark")],
    "commits_are_in_hand": [
        evolve(COMMITTING, committed=("trek",)),
        evolve(COMMITTING, committed=(None,)),
        evolve(COMMITTING, committed=("rest",) * 4),
    ],
    "treasure_is_conserved": [
        laid(BETWEEN, 1, 1, ""),
        laid(BETWEEN, 1, 1, "3"),
        seat(BETWEEN, 2, boat=cards("5")),
        evolve(BETWEEN, gone=()),
        evolve(laid(BETWEEN, 1, 1, ""), undealt=((2,), (), (), ())),
    ],
    "action_cards_are_conserved": [
        seat(BETWEEN, 0, fatigue=()),
        seat(BETWEEN, 0, fatigue=pile("trek trek")),
        seat(BETWEEN, 0, fatigue=(), spent=("trek",)),
        seat(BETWEEN, 0, fatigue=pile("rest trek"), hand=pile("gather gather prank subdue")),
        seat(TAKING, 0, hand=BETWEEN.players[0].hand),
    ],
    "tide_cards_are_conserved": [
        evolve(BETWEEN, tide_deck=READY.tide_deck),
        evolve(BETWEEN, tide_deck=(*BETWEEN.tide_deck, "spring")),
        evolve(COMMITTING, tide="dawn"),
    ],
    "monsters_are_conserved": [
        laid(BETWEEN, 3, 2, "2"),
        laid(laid(BETWEEN, 3, 2, "2"), 1, 1, "2 crab"),
    ],
    "certificates_are_conserved": [
        seat(BETWEEN, 0, certificates=1),
        evolve(seat(seat(LOADED, 0, certificates=2), 1, certificates=1), certificates=9),
    ],
    "water_follows_the_tides": [evolve(BETWEEN, flooded=0), evolve(COMMITTING, flooded=0)],
    "no_pawn_starts_in_the_sea": [
        seat(BETWEEN, 0, place=Place(5, 1)),
        seat(COMMITTING, 0, place=Place(5, 1)),
    ],
    "nobody_carries_at_the_dock": [seat(LOADED, 0, place=Place(0, 0)), evolve(LOADED, agenda=())],
    "loads_fit": [
        evolve(seat(BETWEEN, 0, carry=cards("1 " * 5)), reserve=BETWEEN.reserve[5:]),
        evolve(seat(BETWEEN, 0, boat=cards("1 " * 5 + "2 " * 6)), reserve=BETWEEN.reserve[11:]),
    ],
    "agenda_fits": [
        evolve(BETWEEN, agenda=()),
        evolve(BETWEEN, agenda=BETWEEN.agenda * 2),
        evolve(NEW, agenda=NEW.agenda[1:]),
        evolve(READY, agenda=NEW.agenda),
        seat(READY, 0, place=Place(1, 1)),
        evolve(COMMITTING, committed=()),
        evolve(BETWEEN, committed=("gather",)),
        evolve(TAKING, agenda=TAKING.agenda[:-1]),
        evolve(TAKING, agenda=(evolve(TAKING.agenda[0], seat=7), *TAKING.agenda[1:])),
        seat(TAKING, 0, place=Place(3, 2)),
    ],
    "someone_can_act": [
        seat(TAKING, 0, place=Place(0, 0)),
        forge(BETWEEN, _options=BETWEEN.legal_actions() * 2),
    ],
    "views_keep_secrets": [recast(COMMITTING, Leaky)],
}


def test_the_states_are_sound_before_they_are_broken():
    for state in (NEW, READY, BETWEEN, COMMITTING, TAKING, LOADED):
        check_state(state)


@pytest.mark.parametrize("name", BROKEN_STATES)
def test_a_broken_state_fails_its_invariant(name):
    for state in BROKEN_STATES[name]:
        for check in (getattr(invariants, name), check_state):
            with pytest.raises(mr.BrokenInvariant) as broken:
                check(state)
            assert broken.value.invariant == name


@pytest.mark.parametrize(("faces", "detail"), [((1, 2, 3), "sum to 2/3"), ((1,), "chance is 0")])
def test_a_loaded_die_fails_the_odds(faces, detail):
    with pytest.raises(mr.BrokenInvariant, match=f"odds_sum_to_one: .*{detail}"):
        invariants.odds_sum_to_one(evolve(BETWEEN, agenda=(LoadedDie(faces),)))


@frozen
class Blurted(events.Committed):
    def redacted(self, seat):
        return self


TAKE = actions.Take(Treasure(2))
FULL = seat(TAKING, 0, carry=cards("1 1 1 1"))
BROKEN_STEPS = {
    "terms_never_change": [
        (TAKING, TAKE, seat(TAKING, 0, character="otter"), ()),
        (TAKING, TAKE, evolve(TAKING, edition=TAKING.edition.changed(variants=["silent"])), ()),
    ],
    "tide_never_falls": [(TAKING, TAKE, evolve(TAKING, flooded=0), ())],
    "rounds_start_with_a_flip": [
        (TAKING, TAKE, evolve(TAKING, round=3), ()),
        (BETWEEN, actions.Flip("calm"), BETWEEN, ()),
    ],
    "no_card_beyond_the_limit": [
        (FULL, TAKE, FULL.apply(TAKE), ()),
        (FULL, TAKE, FULL, FULL.step(TAKE)[1]),
    ],
    "scores_never_fall": [(seat(TAKING, 0, bento=1), TAKE, TAKING, ())],
    "events_keep_secrets": [
        (COMMITTING, actions.Commit("gather"), COMMITTING, [Blurted("round.commit", 0, "gather")])
    ],
}


@pytest.mark.parametrize("name", BROKEN_STEPS)
def test_a_broken_step_fails_its_invariant(name):
    for step in BROKEN_STEPS[name]:
        with pytest.raises(mr.BrokenInvariant) as broken:
            check_step(*step)
        assert broken.value.invariant == name


def test_every_invariant_is_public_described_and_shown_failing():
    every = (*invariants.STATE_INVARIANTS, *invariants.STEP_INVARIANTS)
    assert {one.name for one in every} == {*BROKEN_STATES, *BROKEN_STEPS, "odds_sum_to_one"}
    assert all(one.says and one.name in invariants.__all__ for one in every)


def is_sound(state):
    try:
        check_state(state)
    except mr.BrokenInvariant:
        return False
    return True


def test_a_spliced_state_is_either_refused_or_plays_on_soundly():
    """A loader trusts `check_state`: what it lets through must never break the engine."""
    rng, passed = Random(0), 0
    for _ in range(25):
        house = random_house(rng)
        history = [mr.new_game("mermaid-island", rng.choice(house["players"]), house=house)]
        while not history[-1].is_over:
            history.append(history[-1].apply(steer(history[-1], rng)))
        for _ in range(60):
            state, donor = rng.choices(history, k=2)
            number = rng.randrange(len(state.players))
            field = rng.choice(["agenda", "board", "committed", "tide", "round", "place", "head"])
            if field == "place":
                spliced = seat(state, number, place=donor.players[number].place)
            elif field == "head":
                spliced = evolve(state, agenda=donor.agenda[:1] + state.agenda[1:])
            else:
                spliced = evolve(state, **{field: getattr(donor, field)})
            if spliced != state and is_sound(spliced):
                passed += 1
                for _ in range(15):
                    if not spliced.is_over:
                        spliced = spliced.apply(steer(spliced, rng))
                        check_state(spliced)
    assert passed > 20
