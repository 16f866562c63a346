"""An example of each option of each ruling."""

import pickle

import pytest

import mermaid_rules as mr
from mermaid_rules.ship import events, invariants
from tests.ship.tables import DEFINITION, EXAMPLES, play, rolled, rules, table, use

PAIR = {"red": 18, "blue": 18, "yellow": 20, "green": 24}


def last_two_dice(option):
    start = table(PAIR, water=18, dice=["red", "blue"], rulings={"sink_trigger": option})
    return use(start, "red", 1)


@pytest.mark.ruling("sink_trigger", "one_or_none")
def test_no_die_sinks_the_ship():
    state, _ = last_two_dice("one_or_none")
    assert state.dice == () and not state.is_stuck
    assert play(state, "sink 3")[0].water == 19


@pytest.mark.ruling("sink_trigger", "exactly_one")
def test_no_die_is_a_deadlock():
    state, told = last_two_dice("exactly_one")
    assert state.is_stuck and state.view(0).is_stuck and not state.is_over
    assert (state.actor, state.legal_actions(), state.chances(), state.winners()) == (1, (), (), ())
    assert told[-1] == events.Stuck("turn.roll", 1)
    assert pickle.loads(pickle.dumps(state)) == state and "Stuck" in str(state)
    with pytest.raises(mr.IllegalAction, match="stuck: B has no die"):
        state.parse_action("sink 3")
    with pytest.raises(mr.BrokenInvariant, match="not over, yet it has no legal action"):
        invariants.someone_can_act(state)


def leap(option, deck=()):
    rats = {"red": 27, "blue": 27, "green": 31}
    start = table(rats, water=27, deck=deck, rulings={"end_trigger": option})
    return use(start, "white", "(11)x", "red", "cheese 1")[0]


@pytest.mark.ruling("end_trigger", "two_or_fewer")
def test_three_rats_that_become_one_end_the_game():
    state = leap("two_or_fewer")
    assert state.is_over and state.rescued == ("green",) and state.points("green") == 5


@pytest.mark.ruling("end_trigger", "exactly_two")
def test_three_rats_that_become_one_skip_the_ending():
    state = leap("exactly_two")
    assert not state.is_over and state.rats == {"green": 31}
    state, _ = use(state, "green", 5)
    state = rolled(play(state, "sink 8")[0])
    assert state.is_stuck and not state.is_over and state.legal_actions() == ()
    assert use(leap("exactly_two", ["black", "purple"]), "green", 5)[0].is_over


@pytest.mark.parametrize(
    ("name", "option", "over"),
    [
        ("deadlock", "sink_trigger=one_or_none", False),
        ("skipped-ending", "end_trigger=two_or_fewer", True),
    ],
)
def test_the_letter_fails_in_whole_games_and_the_default_does_not(cli, name, option, over):
    path = EXAMPLES / f"ship-{name}.toml"
    [literal] = cli("replay", path, "--json").lines
    assert literal["legal"] and not literal["finished"]
    assert literal["stuck"] if name == "deadlock" else len(literal["rats"]) == 1
    [default] = cli("replay", path, "--json", "--ruling", option).lines
    assert (default["legal"], default["stuck"], default["finished"]) == (True, False, over)


def sink_again(option, rats=PAIR, water=18):
    start = table(rats, water=water, dice=["white"], rulings={"second_sinking": option})
    return play(start, "sink 6")[0]


@pytest.mark.rule("sink.again")
@pytest.mark.ruling("second_sinking", "stays")
def test_treading_rats_hold_the_water():
    state = sink_again("stays")
    assert (state.water, state.rats) == (18, PAIR) and 6 not in state.sinkings


@pytest.mark.rule("sink.again")
@pytest.mark.ruling("second_sinking", "sinks_on")
def test_the_ship_sinks_on_beneath_treading_rats():
    state = sink_again("sinks_on")
    assert (state.water, state.rats) == (20, {"red": 20, "blue": 20, "green": 24})
    assert sink_again("sinks_on", PAIR | {"green": 20}).treading == (
        "red",
        "yellow",
        "green",
        "blue",
    )
    state = sink_again("sinks_on", dict.fromkeys(PAIR, 32), 32)
    assert (state.water, len(state.treading), state.deck) == (35, 4, ())


def third_drowns(option):
    rats = {"red": 12, "blue": 20, "green": 33}
    return play(table(rats, water=9, dice=["white"], rulings={"sudden_end": option}), "sink 3")


@pytest.mark.ruling("sudden_end", "at_once")
def test_a_drowning_ends_the_game_before_the_roll():
    state, told = third_drowns("at_once")
    assert state.is_over and "sink.recall" not in rules(told) and "turn.order" in rules(told)


@pytest.mark.ruling("sudden_end", "after_move")
def test_the_player_still_moves_after_a_drowning():
    state, _ = third_drowns("after_move")
    assert not state.is_over
    state, _ = use(state, "green", 3, None, "cheese 1")
    assert state.is_over and (state.points("green"), state.points("blue")) == (0, 5)


def last_token(option):
    return play(table(dice=["red"], sinkings=(4,), rulings={"tokens_out": option}), "sink 4")[0]


@pytest.mark.rule("sink.tokens")
@pytest.mark.ruling("tokens_out", "reshuffle")
def test_the_last_token_brings_all_back():
    assert play(table(dice=["red"]), "sink 5")[0].sinkings == (3, 4, 5, 6, 7, 8)
    assert last_token("reshuffle").sinkings == (3, 4, 5, 5, 6, 7, 8)


@pytest.mark.ruling("tokens_out", "no_more")
def test_without_tokens_only_the_dice_come_back():
    assert last_token("no_more").sinkings == ()
    start = table(dice=["red"], sinkings=(), water=4, rulings={"tokens_out": "no_more"})
    assert list(map(str, start.legal_actions())) == ["sink 0"]
    state, _ = play(start, "sink 0")
    assert state.water == 4 and len(state.dice) == 8


def nibble(option):
    state, told = use(table(PAIR, rulings={"cheese_taken": option}), "red", 3, None, "cheese 3")
    [took] = [event for event in told if isinstance(event, events.Took)]
    assert state.view(0).cheese[0] == (3,) and took.redacted(0) == took
    return state.view(1).cheese[0], took.redacted(1).value, "cheese 3" in str(state)


@pytest.mark.ruling("cheese_taken", "secret")
def test_only_the_taker_knows_the_cheese():
    assert nibble("secret") == ((None,), None, False)


@pytest.mark.ruling("cheese_taken", "shown")
def test_everyone_knows_the_cheese():
    assert nibble("shown") == ((3,), 3, True)


def test_the_defaults_of_format_1_never_change():
    assert DEFINITION.standard().rulings.as_dict() == {
        "sink_trigger": "one_or_none",
        "end_trigger": "two_or_fewer",
        "second_sinking": "stays",
        "sudden_end": "at_once",
        "tokens_out": "reshuffle",
        "cheese_taken": "secret",
    }
