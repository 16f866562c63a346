"""An example of each rule."""

from fractions import Fraction

import pytest

import mermaid_rules as mr
from mermaid_rules.ship import RATS, events
from tests.ship.tables import EXAMPLES, GAME, dealt, play, rolled, rules, table, use

FOUR = {"red": 12, "orange": 15, "yellow": 20, "green": 33}
PAIR = {"red": 18, "blue": 18, "yellow": 20, "green": 24}


@pytest.mark.rule("setup.players")
def test_three_to_seven_play():
    assert [len(mr.new_game(GAME, n).scores()) for n in range(3, 8)] == [3, 4, 5, 6, 7]
    for wrong in (2, 8, -1, True, None, 3.0, ["red", "blue", "green"]):
        with pytest.raises(mr.BadInput, match="players"):
            mr.new_game(GAME, wrong)


@pytest.mark.rule("setup.ship", "setup.tokens")
def test_the_ship_is_set_up():
    state = mr.new_game(GAME, 3)
    assert (state.water, state.rats) == (0, dict.fromkeys(RATS, 10))
    assert (len(state.rats), len(state.dice), len(state.sinkings)) == (7, 8, 7)
    assert state.cheese_floors == (17, 21, 25, 30, 36)


@pytest.mark.rule("setup.ship")
def test_the_water_and_the_rats_start_where_the_numbers_say():
    state = mr.new_game(GAME, 3, house={"start_water": 4, "start_floor": 7})
    assert (state.water, state.rats) == (4, dict.fromkeys(RATS, 7))


@pytest.mark.rule("setup.missions")
def test_each_player_draws_a_different_mission():
    state = mr.new_game(GAME, 7)
    for left in range(7, 0, -1):
        assert [odds for _, odds in state.chances()] == [Fraction(1, left)] * left
        state = state.apply(state.legal_actions()[0])
    assert sorted(state.missions) == list(state.edition.numbers.missions)


@pytest.mark.rule("turn.order")
def test_turns_go_round_from_a():
    state, seats = dealt(), []
    for die in RATS[:4]:
        seats.append(rolled(state).actor)
        state, told = use(state, die, 1)
        assert told[-1] == events.TurnEnded("turn.order", seats[-1])
    assert seats == [0, 1, 2, 0]


@pytest.mark.rule("turn.roll")
def test_the_dice_in_play_are_rolled_one_at_a_time_and_afresh():
    state = table(dice=["blue", "white"])
    assert {(a.die, odds) for a, odds in state.chances()} == {("blue", Fraction(1, 6))}
    state, _ = play(state, "roll blue 4")
    assert {a.die for a in state.legal_actions()} == {"white"}
    state, _ = play(state, "roll white (11)x", "use white on red", "cheese 1")
    assert state.rolled == () and state.legal_actions()[0].die == "blue"


@pytest.mark.rule("turn.roll")
def test_a_face_that_a_die_has_twice_comes_up_twice_as_often():
    dice = {die: ["1", "1", "2"] for die in RATS} | {"white": ["(1)"]}
    odds = {str(action): odds for action, odds in dealt({"dice": dice}).chances()}
    assert odds == {"roll red 1": Fraction(2, 3), "roll red 2": Fraction(1, 3)}


@pytest.mark.rule("turn.choose", "face.number", "die.aside")
def test_a_red_three_takes_the_red_rat_up_three():
    state, _ = use(dealt(), "red", 3)
    assert state.rats == dict.fromkeys(RATS, 10) | {"red": 13}
    assert state.aside == ("red",) and "red" not in state.dice


@pytest.mark.rule("face.arrow")
@pytest.mark.parametrize(("rat", "floor"), [("red", 15), ("yellow", 33), ("green", 33)])
def test_an_arrow_goes_to_the_next_rat_and_never_to_the_deck(rat, floor):
    state, _ = use(table(FOUR, deck=["black"]), "white", "(arrow)", rat)
    assert state.rats == FOUR | {rat: floor} and state.aside == ("white",)


@pytest.mark.rule("face.arrow", "face.anchor")
def test_a_rat_on_the_same_floor_is_neither_above_nor_below():
    start = table(PAIR | {"black": 11})
    assert use(start, "white", "(arrow)", "red")[0].rats["red"] == 20
    assert use(start, "red", "anchor")[0].rats["red"] == 11


@pytest.mark.rule("face.anchor")
@pytest.mark.parametrize(("rat", "floor"), [("yellow", 15), ("red", 12)])
def test_an_anchor_goes_to_the_next_rat_down(rat, floor):
    state, _ = use(table(FOUR), rat, "anchor")
    assert state.rats == FOUR | {rat: floor} and state.aside == (rat,)


@pytest.mark.rule("face.circle")
def test_a_circled_face_moves_any_fleeing_rat():
    state = rolled(table(FOUR, dice=["red", "white"]))
    assert list(map(str, state.legal_actions())) == [
        "use red",
        *(f"use white on {r}" for r in FOUR),
    ]


@pytest.mark.rule("face.circle")
def test_a_coloured_die_may_have_a_circle_too():
    dice = {die: ["1", "(2)"] for die in RATS} | {"white": ["(1)"]}
    state, _ = use(dealt({"dice": dice}), "red", "(2)", "blue")
    assert (state.rats["red"], state.rats["blue"], state.aside) == (10, 12, ("red",))


@pytest.mark.rule("face.cross")
def test_an_x_keeps_the_die_in_play():
    state, _ = use(table(FOUR), "white", "(11)x", "red")
    assert state.rats["red"] == 23 and state.aside == () and "white" in state.dice


@pytest.mark.rule("cheese.take")
def test_cheese_goes_to_whoever_stops_a_rat_on_it():
    state, _ = use(table(FOUR), "orange", 2)
    odds = {action.value: odds for action, odds in state.chances()}
    assert odds == {1: Fraction(2, 5), 2: Fraction(2, 5), 3: Fraction(1, 5)}
    state, _ = play(state, "cheese 3")
    assert state.cheese == ((3,), (), ()) and state.cheese_floors == (21, 25, 30, 36)
    assert use(table(FOUR), "orange", 3)[0].turn == 1


@pytest.mark.rule("deck.board", "die.box")
def test_rats_fill_the_deck_in_order_and_their_dice_go():
    start = table(dict.fromkeys(RATS, 33))
    state, told = use(start, "red", 5, None, "cheese 1")
    assert events.Boarded("deck.board", 0, "red", 0) in told
    state, _ = use(state, "blue", 1)
    state, told = use(state, "white", "(2)", "blue")
    assert events.Boarded("deck.board", 2, "blue", 5) in told
    assert state.deck == ("red", "blue") and state.cheese == ((1,), (), ())
    assert state.aside == ("white",) and not {"red", "blue"} & {*state.dice, *state.rats}


@pytest.mark.rule("sink.when", "sink.rise", "sink.recall")
def test_one_die_sinks_the_ship_and_brings_the_dice_back():
    assert str(table(dice=["red", "blue"]).legal_actions()[0]) == "roll red 1"
    start = table(dice=["red"])
    assert dict(start.chances())[start.parse_action("sink 5")] == Fraction(2, 7)
    state, _ = play(start, "sink 5")
    assert (state.water, len(state.dice), state.aside, state.turn) == (5, 8, (), 0)


@pytest.mark.rule("sink.stop", "sink.lone", "die.box")
@pytest.mark.parametrize(("token", "stopped"), [(3, False), (8, True)])
def test_a_rat_caught_alone_drowns(token, stopped):
    state, told = play(table(FOUR, water=9, dice=["white"]), f"sink {token}")
    assert state.water == 12 and "red" in state.drowned
    assert state.dice == ("orange", "yellow", "green", "white")
    assert ("sink.stop" in rules(told)) == stopped


@pytest.mark.rule("sink.stop", "sink.tread", "water.last")
def test_the_books_example():
    game = mr.Game.load(EXAMPLES / "ship-book-example.toml")
    states = game.states()
    sinking = max(n for n, action in enumerate(game.actions) if str(action) == "sink 6")
    before, after = states[sinking : sinking + 2]
    assert (before.water, len(before.dice)) == (14, 1)
    assert (after.water, after.treading, after.drowned) == (18, ("red", "blue"), ())
    assert len(after.dice) == 8 and after.turn == before.turn
    for mover, partner in (("red", "blue"), ("blue", "red")):
        state, _ = use(after, mover, 1)
        assert state.drowned == (partner,) and partner not in state.dice + state.aside
    assert game.state.drowned == ("blue",)


@pytest.mark.rule("sink.tread", "water.last")
def test_an_anchor_pulls_a_third_rat_into_the_water():
    state, _ = use(table(PAIR, water=18), "yellow", "anchor")
    assert state.treading == ("red", "yellow", "blue")
    state, _ = use(state, "red", 1)
    assert state.treading == ("yellow", "blue")
    state, told = use(state, "blue", 1)
    assert events.Drowned("water.last", 2, "yellow") in told


@pytest.mark.rule("water.last", "turn.choose")
def test_a_move_of_nothing_drowns_nobody():
    state, _ = use(table(PAIR, water=18), "red", "anchor")
    assert state.treading == ("red", "blue") and state.aside == ("red",)


@pytest.mark.rule("end.deck")
def test_the_fourth_rat_ends_the_game_and_the_last_two_get_nothing():
    start = table({"red": 35, "orange": 20, "green": 20}, deck=["blue", "black", "yellow"])
    state, told = use(start, "red", 1, None, "cheese 1")
    assert state.is_over and "end.deck" in rules(told) and state.rescued == ()
    assert state.scores() == (2 + 1, 5, 3)


@pytest.mark.rule("end.last", "end.share")
@pytest.mark.parametrize(
    ("deck", "points"),
    [((), 5), (("black",), 5), (("black", "purple"), 3), (("black", "purple", "blue"), 2)],
)
def test_the_last_two_share_the_best_free_place(deck, points):
    start = table({"red": 20, "orange": 33, "yellow": 12}, deck=deck, water=9, dice=["red"])
    state, _ = play(start, "sink 3")
    assert state.is_over and state.rescued == ("red", "orange")
    assert state.scores()[0] == 2 * points and 36 in state.cheese_floors
    assert (points, ("red", "orange")) in state.places


@pytest.mark.rule("score.mission", "score.cheese", "end.winner")
def test_missions_and_cheese_add_up():
    state = mr.Game.load(EXAMPLES / "ship-game.toml").state
    assert (state.deck, state.rescued) == (("black", "orange"), ("red", "green"))
    assert state.cheese == ((), (1, 1, 3), (2, 2))
    assert state.scores() == (3 + 5 + 3, 3 + 0 + 5, 5 + 4) and state.winners() == (0,)


@pytest.mark.rule("end.winner")
def test_a_tie_is_shared():
    start = table({"red": 20, "black": 33, "purple": 12}, water=9, dice=["red"])
    state, told = play(start, "sink 3")
    assert state.scores() == (5, 5, 0) and state.winners() == (0, 1)
    assert rules(told).count("end.winner") == 2
