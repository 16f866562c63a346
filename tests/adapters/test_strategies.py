"""The public Hypothesis strategies: what they draw, and what they shrink to."""

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import mermaid_rules as mr
from mermaid_rules.adapters.strategies import games, readings, states
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED

SET_UP = 19
"""The steps before the first tide card, with up to four players."""


def drawn(strategy, count):
    examples = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(example):
        examples.append(example)

    collect()
    return examples


def shrunk(strategy, condition):
    return find(
        strategy,
        condition,
        settings=settings(max_examples=2000, phases=[Phase.generate, Phase.shrink]),
    )


@pytest.mark.parametrize("game", SHIPPED)
def test_readings_cover_every_option_and_shrink_to_the_defaults(game):
    rulings = definition_of(game).spec.rulings
    seen = {pair for reading in drawn(readings(game), 60) for pair in reading.items()}
    assert seen == {(name, option) for name, r in rulings.items() for option in r.options}
    assert shrunk(readings(game), bool) == {name: r.default for name, r in rulings.items()}


def test_a_reading_keeps_the_rulings_given():
    examples = drawn(readings(rulings={"rest_card": "returns"}), 20)
    assert {reading["rest_card"] for reading in examples} == {"returns"}
    assert {reading["wash_rounding"] for reading in examples} == {"down", "up"}


@pytest.mark.parametrize("game", SHIPPED)
def test_games_are_legal_and_run_to_their_end_or_the_step_limit(game):
    for example in drawn(games(game, max_steps=150), 15):
        assert mr.Game(example.start, example.actions).state == example.state
        assert len(example.actions) == 150 or not example.state.legal_actions()


def test_states_range_over_rounds_counts_characters_and_variants():
    examples = drawn(states(), 600)
    assert {state.round for state in examples} >= set(range(7))
    assert {len(state.players) for state in examples} == {1, 3, 4, 5, 6}
    assert len({state.players[0].character for state in examples}) == 6
    assert len({state.edition.variants for state in examples}) == 8
    assert any(state.committed for state in examples)
    assert any(state.is_over for state in examples)


def test_values_are_kept_and_strategies_are_drawn_from():
    terms = {"rulings": {"wash_rounding": "up"}, "house": {"rounds": 2}}
    examples = drawn(games(players=["otter"], variants=iter(["silent"]), **terms), 5)
    start = mr.new_game("mermaid-island", ["otter"], variants=["silent"], **terms)
    assert {(game.start, game.state.round) for game in examples} == {(start, 2)}
    examples = drawn(states(players=st.sampled_from([3, 5]), rulings={}, variants=[]), 20)
    assert {len(state.players) for state in examples} == {3, 5}
    assert {state.edition for state in examples} == {
        definition_of("mermaid-island").edition(Terms())
    }


def test_a_variant_that_the_house_rules_leave_no_room_for_is_not_drawn():
    examples = drawn(states(house={"rounds": 12}, max_steps=0), 30)
    assert {v for state in examples for v in state.edition.variants} == {"silent", "small_boat"}


@pytest.mark.parametrize(
    "wrong",
    [
        {"game": "chess"},
        {"players": 2},
        {"rulings": {"a": "b"}},
        {"variants": "silent"},
        {"max_steps": -1},
    ],
    ids=str,
)
def test_a_bad_argument_is_refused_at_once(wrong):
    with pytest.raises(mr.BadInput):
        games(**wrong)


def test_a_state_shrinks_to_the_start_of_a_plain_solo_game():
    assert shrunk(states(), bool) == mr.new_game("mermaid-island", 1)


def test_a_game_shrinks_to_a_few_steps_that_show_the_point():
    game = shrunk(games(whole=False), lambda game: any(p.carry for p in game.state.players))
    # The fewest is 6 steps after a solo set-up: tide, commit, move, tide, commit, take.
    assert str(game.actions[-1]).startswith("take")
    assert len(game.actions) <= SET_UP + 20 and len(game.state.players) <= 3
    assert game.start.edition == definition_of("mermaid-island").standard()


def test_a_game_of_abandon_ship_shrinks_to_a_few_turns():
    game = shrunk(games("abandon-ship", whole=False), lambda game: any(game.state.cheese))
    # The fewest is 13 steps: three missions, eight dice, a move and the cheese.
    assert str(game.actions[-1]).startswith("cheese")
    assert len(game.actions) <= 40
    assert game.start.edition == definition_of("abandon-ship").standard()


def test_a_whole_game_shrinks_to_a_short_one_and_stays_whole():
    game = shrunk(games(), lambda game: game.state.round > 0)
    assert (game.state.is_over, len(game.state.players)) == (True, 1)
    assert len(game.actions) <= SET_UP + 15
