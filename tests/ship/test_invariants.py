"""Each invariant can fail."""

import pytest

import mermaid_rules as mr
from mermaid_rules.core.values import FrozenDict, evolve
from mermaid_rules.ship import Face, State, events, invariants
from mermaid_rules.ship.rules.turn import NoDie, RollDie
from tests.ship.tables import dealt, rolled, table

START = dealt()
PAIR = table({"red": 18, "blue": 18, "yellow": 20, "green": 24}, water=18)
TWO = {
    "rats": FrozenDict(red=10, blue=10),
    "drowned": ("orange", "yellow", "green", "purple", "black"),
}


class Leaky(State):
    def view(self, seat):
        return evolve(super().view(seat), missions=self.missions)


class Loaded(State):
    def chances(self):
        return super().chances()[1:]


def as_a(kind, state):
    return kind(**state._table(), missions=state.missions, cheese=state.cheese)


BROKEN_STATES = [
    ("seats_are_in_range", evolve(START, turn=3)),
    ("rats_are_conserved", evolve(START, drowned=("red",))),
    ("dice_leave_with_their_rats", evolve(START, dice=START.dice[1:])),
    ("piles_are_in_order", evolve(START, dice=START.dice[::-1])),
    ("rats_are_above_water", evolve(START, water=11)),
    ("no_rat_treads_water_alone", evolve(PAIR, rats=FrozenDict(PAIR.rats | {"red": 19}))),
    ("tokens_are_conserved", evolve(START, cheese=((1,), (), ()))),
    ("tokens_are_conserved", evolve(START, sinkings=(6, 6))),
    ("rolls_fit_the_dice", evolve(START, rolled=(Face("number", 6),))),
    ("the_end_comes_on_time", evolve(START, agenda=())),
    ("the_end_comes_on_time", evolve(START, dice=("red", "blue", "white"), **TWO)),
    ("agenda_fits", evolve(table(dice=["red"]), agenda=(RollDie(),))),
    ("agenda_fits", evolve(START, missions=())),
    ("odds_sum_to_one", as_a(Loaded, START)),
    ("only_the_letter_gets_stuck", evolve(START, _options=())),
    ("views_keep_secrets", as_a(Leaky, START)),
]


@pytest.mark.parametrize(("name", "state"), BROKEN_STATES, ids=[name for name, _ in BROKEN_STATES])
def test_a_broken_state_is_caught(name, state):
    with pytest.raises(mr.BrokenInvariant) as broken:
        invariants.check_state(state)
    assert broken.value.invariant == name


def test_a_deadlock_under_the_default_rulings_is_caught():
    stuck = evolve(table(dice=[]), agenda=(NoDie(0),), _options=())
    with pytest.raises(mr.BrokenInvariant, match="does not sink"):
        invariants.only_the_letter_gets_stuck(stuck)


class Blurted(events.Dealt):
    def redacted(self, seat):
        return self


BEFORE = rolled(
    table(
        {"red": 18, "blue": 19, "yellow": 20},
        deck=["black"],
        water=5,
        cheese=((1,), (), ()),
        cheese_floors=(21, 25, 30, 36),
    )
)
MOVE = BEFORE.parse_action("use red")
AFTER, TOLD = BEFORE.step(MOVE)
BROKEN_STEPS = [
    ("the_deal_stands", evolve(AFTER, missions=AFTER.missions[::-1]), TOLD),
    ("only_a_sinking_raises_water", evolve(AFTER, water=6), TOLD),
    ("one_rat_moves", evolve(AFTER, rats=FrozenDict(AFTER.rats | {"blue": 20})), TOLD),
    ("no_rat_comes_back", evolve(AFTER, deck=()), TOLD),
    ("no_rat_comes_back", evolve(AFTER, drowned=()), TOLD),
    ("turns_go_round", evolve(AFTER, turn=2), TOLD),
    ("turns_go_round", AFTER, TOLD[:-1]),
    ("no_points_are_lost", evolve(AFTER, cheese=((), (), ())), TOLD),
    ("events_keep_secrets", AFTER, (*TOLD, events.Took("cheese.take", 0, 17, 1, secret=False))),
    ("events_keep_secrets", AFTER, (*TOLD, Blurted("setup.missions", 0, AFTER.missions[0]))),
]


@pytest.mark.parametrize(("name", "after", "told"), BROKEN_STEPS, ids=[s[0] for s in BROKEN_STEPS])
def test_a_broken_step_is_caught(name, after, told):
    invariants.check_step(BEFORE, MOVE, AFTER, TOLD)
    with pytest.raises(mr.BrokenInvariant) as broken:
        invariants.check_step(BEFORE, MOVE, after, told)
    assert broken.value.invariant == name


def test_every_invariant_is_shown_failing():
    assert {name for name, _ in BROKEN_STATES} == {i.name for i in invariants.STATE_INVARIANTS}
    assert {name for name, *_ in BROKEN_STEPS} == {i.name for i in invariants.STEP_INVARIANTS}
