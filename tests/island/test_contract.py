"""What the Python API promises to those who import it."""

import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from attrs.exceptions import FrozenInstanceError

import mermaid_rules as mr
from mermaid_rules.island import events
from tests.island.scenario import Table, pawn


def random_game(seed=0):
    rng, game = Random(seed), mr.Game(mr.new_game("mermaid-island", 3))
    while not game.state.is_over:
        game = game.apply(rng.choice(game.state.legal_actions()))
    return game


@pytest.mark.parametrize(
    "wrong",
    [
        {"game": "mermaid"},
        {"game": None},
        *({"players": n} for n in (0, 2, 7, -1, True, 3.0, None, "otter", [], [1, 2, 3])),
        {"players": ["otter", "usagi", "siren"]},
        {"rulings": {"wash_rounding": "sideways"}},
        {"rulings": {"wash_rounding": 1}},
        {"rulings": {"wash": "up"}},
        {"rulings": ["wash_rounding"]},
        {"variants": "silent"},
        {"variants": ["loud"]},
        {"variants": 3},
        {"house": {"rounds": 13}},
        {"house": {"rounds": 12}, "variants": ["prank_fest"]},
        {"house": {"players": [7]}},
        {"house": {"round": 3}},
        {"house": 3},
        {"house": "no-such-file.toml"},
    ],
    ids=str,
)
def test_bad_arguments_raise_value_error(wrong):
    with pytest.raises(ValueError, match=r"\w"):
        mr.new_game(**{"game": "mermaid-island", "players": 3} | wrong)


@pytest.mark.parametrize("seat", [-1, 3, "A", None, 1.5])
@pytest.mark.parametrize("game", ["mermaid-island", "abandon-ship"])
def test_a_view_needs_a_seat_at_the_table(game, seat):
    with pytest.raises(ValueError, match="seat"):
        mr.new_game(game, 3).view(seat)


def test_the_actor_is_chance_a_seat_or_nobody():
    actors = set()
    for state in random_game().states():
        actors.add(state.actor)
        assert (state.actor is None) == state.is_over == (not state.legal_actions())
        assert bool(state.winners()) == state.is_over
        if state.actor is mr.CHANCE:
            outcomes, odds = zip(*state.chances(), strict=True)
            assert (outcomes, sum(odds)) == (state.legal_actions(), 1)
            assert all(type(chance) is Fraction for chance in odds)
        else:
            assert state.chances() == ()
    assert actors == {mr.CHANCE, 0, 1, 2, None}
    assert pickle.loads(pickle.dumps(mr.CHANCE)) is mr.CHANCE


def test_a_pick_with_one_option_is_still_a_step():
    table = Table(pawn("1-1", hand="gather"), cells={"1-1": "2"}).do("tide calm")
    assert table.asks == "A: commit gather"
    assert table.do("commit gather").asks == "A: take 2"


def test_states_views_actions_and_events_are_frozen():
    state = mr.new_game("mermaid-island", 3)
    action = state.legal_actions()[0]
    values = {
        state: "round",
        state.view(0): "seat",
        action: "value",
        state.step(action)[1][0]: "rule",
    }
    for value, name in values.items():
        with pytest.raises(FrozenInstanceError):
            setattr(value, name, 1)


def test_equal_positions_are_equal_whatever_led_to_them():
    one = Table(pawn()).play("calm", "trek", "move 1-2").play("normal", "gather").state
    other = Table(pawn()).play("normal", "gather").play("calm", "trek", "move 1-2").state
    assert (one, hash(one)) == (other, hash(other))
    assert one != Table(pawn()).play("calm", "trek", "move 1-1").play("normal", "gather").state


def test_equal_terms_give_equal_games():
    plain = mr.new_game("mermaid-island", 3, variants=["silent", "small_boat"])
    assert plain == mr.new_game(
        "mermaid-island",
        ("chiikawa", "hachiware", "usagi"),
        rulings={"rest_card": "spent"},
        variants=iter(["small_boat", "silent", "silent"]),
        house={"rounds": 6},
    )


def test_a_view_hides_only_the_other_seats_committed_cards():
    trek, rest = (Table(pawn(), pawn(), pawn()).play("calm", c).state for c in ("trek", "rest"))
    assert trek != rest
    assert (trek.view(1), trek.view(2)) == (rest.view(1), rest.view(2))
    assert (trek.view(0).committed, rest.view(0).committed) == ("trek", "rest")
    assert [trek.view(seat).legal_actions() for seat in range(3)] == [(), trek.legal_actions(), ()]
    assert (trek.view(2).actor, trek.view(2).players) == (1, trek.players)


def test_a_state_sampled_from_a_view_has_that_view():
    view = Table(pawn(), pawn(), pawn()).play("calm", "trek rest").state.view(1)
    rng = Random(0)
    samples = {view.sample(rng) for _ in range(60)}
    assert {state.view(1) for state in samples} == {view}
    assert {state.committed for state in samples} == {(c, "rest") for c in view.players[0].hand}


def test_a_commit_is_redacted_for_other_seats():
    event = Table(pawn(), pawn()).play("calm", "trek").events[-1]
    assert event.redacted(0) == events.Committed("round.commit", 0, "trek")
    assert event.redacted(1) == events.Committed("round.commit", 0, None)


def test_a_game_gives_every_state_and_event():
    game = random_game()
    states = game.states()
    assert (states[0], states[-1], len(states)) == (game.start, game.state, len(game.actions) + 1)
    steps = [state.step(action) for state, action in zip(states, game.actions, strict=False)]
    assert tuple(after for after, _ in steps) == states[1:]
    assert tuple(event for _, told in steps for event in told) == game.events()
    assert game == mr.Game(game.start, list(game.actions)) == pickle.loads(pickle.dumps(game))
    with pytest.raises(mr.IllegalAction):
        mr.Game(game.start, game.actions[::-1])


def test_a_game_is_saved_and_loaded(tmp_path):
    game = random_game(1)
    game.save(tmp_path / "game.toml")
    assert mr.Game.load(tmp_path / "game.toml") == game


def test_playing_a_game_loads_none_of_the_heavy_libraries():
    script = """
import sys
import mermaid_rules as mr
state = mr.new_game("mermaid-island", 3)
while not state.is_over:
    state, events = state.step(state.parse_action(str(state.legal_actions()[-1])))
    state.view(0), state.chances(), state.scores()
print(*sys.modules)
"""
    root = Path(mr.__file__).parent.parent
    output = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    loaded = {name.partition(".")[0] for name in output.split()}
    assert "attrs" in loaded
    assert not loaded & {"z3", "typer", "rich", "hypothesis", "numpy"}
