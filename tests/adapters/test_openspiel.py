import copy
import json
import pickle
import subprocess
import sys
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.games import GAMES
from tests.adapters.tables import COUNTS, ISLAND, SHIP, SHORT_SHIP, ship_dice

pyspiel = pytest.importorskip("pyspiel", reason="needs the openspiel extra")
import numpy as np  # noqa: E402
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402
from open_spiel.python.observation import make_observation  # noqa: E402

import mermaid_rules.adapters.openspiel  # noqa: E402


def load(game=ISLAND, **parameters):
    return pyspiel.load_game(game.replace("-", "_"), parameters)


def random_action(state, rng):
    if state.is_chance_node():
        return rng.choices(*zip(*state.chance_outcomes(), strict=True))[0]
    return rng.choice(state.legal_actions())


def after(game, steps):
    state, rng = game.new_initial_state(), Random(0)
    for _ in range(steps):
        state.apply_action(random_action(state, rng))
    return state


@pytest.mark.parametrize(("game", "players"), COUNTS)
def test_openspiels_own_suite(game, players):
    pyspiel.random_sim_test(load(game, players=players), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_the_engines_game(game):
    state, ours, rng = load(game, players=4).new_initial_state(), mr.new_game(game, 4), Random(1)
    texts = set()
    while not ours.is_over:
        assert state.returns() == [0] * 4
        texts.add(str(state))
        named = {ours.parse_action(state.action_to_string(id)): id for id in state.legal_actions()}
        assert set(named) == set(ours.legal_actions())
        if ours.actor is mr.CHANCE:
            assert dict(state.chance_outcomes()) == {named[a]: float(p) for a, p in ours.chances()}
        else:
            assert state.current_player() == ours.actor
            assert all(state.get_game().actions[id] == action for action, id in named.items())
        action = rng.choice(ours.legal_actions())
        state.apply_action(named[action])
        ours = ours.apply(action)
    assert state.is_terminal()
    assert (state.returns(), state.as_game().state) == (list(ours.scores()), ours)
    assert len(texts) == len(state.history())


def test_parameters_reach_the_engine_and_outlive_their_file(tmp_path):
    house = tmp_path / "ours (v2), final=1.toml"
    house.write_text(
        'format = 1\ngame = "mermaid-island"\nvariants = ["small_boat"]\n'
        '[rulings]\nrest_card = "returns"\nfirst_seat = "rotating"\n'
        "[house]\nplayers = [2]\nhand = { trek = 2 }\ncertificate_tiers = { 2 = 4 }\n"
    )
    expected = mr.new_game(
        ISLAND,
        ["otter", "usagi"],
        rulings={"first_seat": "fixed"},
        variants=["prank_fest"],
        house=house,
    )
    game = load(
        players=2, characters="otter+Usagi", first_seat="fixed", prank_fest=True, house=str(house)
    )
    house.unlink()
    for same in (game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert same.new_initial_state().as_game().start == expected
    assert game.get_parameters()["rest_card"] == "returns"
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_house_rules_as_json():
    start = load(house=json.dumps({"rounds": 8})).new_initial_state().as_game().start
    assert start == mr.new_game(ISLAND, 3, house={"rounds": 8})


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"players": 2}, "not 2"),
        ({"players": 7}, "not 7"),
        ({"players": -1}, "not -1"),
        ({"wash_rounding": "upp"}, "wash_rounding.*upp"),
        ({"characters": "otter"}, "1 are named, but players is 3"),
        ({"characters": "otter+otter+usagi"}, "two players"),
        ({"house": "{rounds"}, "house: not valid JSON"),
        ({"house": '{"rounds": 99}'}, "rounds"),
        ({"house": "no-such-file.toml"}, "no-such-file.toml"),
    ],
)
def test_bad_parameters_are_refused(parameters, message):
    with pytest.raises(ValueError, match=message):
        load(**parameters)


@pytest.mark.parametrize("game", GAMES)
def test_an_illegal_action_changes_nothing(game):
    state, rng = load(game).new_initial_state(), Random(0)
    while True:
        before = str(state), state.history()
        illegal = min(set(range(99)) - set(state.legal_actions()))
        for id, error in [(illegal, mr.IllegalAction), (-2, mr.BadInput), (10**6, mr.BadInput)]:
            with pytest.raises(error):
                state.apply_action(id)
        assert (str(state), state.history()) == before
        if state.is_terminal():
            break
        state.apply_action(random_action(state, rng))


def test_an_endless_game_stops_at_max_turns():
    game = load(SHIP, max_turns=5, house=json.dumps(ship_dice("arrow x", "(arrow) x")))
    pyspiel.random_sim_test(pyspiel.load_game(str(game)), num_sims=1, serialize=True, verbose=False)
    state = after(game, 3 + 5 * (8 + 1))
    assert state.is_terminal() and not state.as_game().state.is_over
    assert state.legal_actions() == state.chance_outcomes() == []
    with pytest.raises(ValueError, match="cut off"):
        state.apply_action(0)
    with pytest.raises(ValueError, match="max_turns"):
        load(SHIP, max_turns=0)


@pytest.mark.parametrize("duplicate", [pyspiel.State.clone, copy.deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    state = after(copy.deepcopy(load()), 21)
    before, other = state.information_state_tensor(0), duplicate(state)
    assert other.information_state_tensor(0) == before
    other.apply_action(other.legal_actions()[0])
    assert state.information_state_tensor(0) == before != other.information_state_tensor(0)


def test_a_state_goes_to_another_process_which_exits_cleanly():
    state = after(load(), 30)
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).information_state_string(1))"
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, check=True
    )
    assert done.stdout.decode().splitlines() == state.information_state_string(1).splitlines()


def test_observations_have_named_planes():
    game = load()
    state, observation = after(game, 25), make_observation(game)
    observation.set_from(state, 2)
    assert observation.dict["seat"].tolist() == [0, 0, 1]
    assert observation.tensor.tolist() == state.observation_tensor(2)
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    with pytest.raises(ValueError, match="only observation"):
        make_observation(game, public)


def lead_of_search(game, seed, simulations):
    """How far one ISMCTS seat finishes above the mean of the random ones."""
    rng, numpy_rng, seat = Random(seed), np.random.RandomState(seed), seed % game.num_players()
    evaluator = mcts.RandomRolloutEvaluator(random_state=numpy_rng)
    bot = ismcts.ISMCTSBot(
        game,
        evaluator,
        uct_c=3.0,
        max_simulations=simulations,
        random_state=numpy_rng,
        final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VALUE,
    )
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.random))
    state = game.new_initial_state()
    while not state.is_terminal():
        searching = state.current_player() == seat
        state.apply_action(bot.step(state) if searching else random_action(state, rng))
    scores = state.returns()
    return scores.pop(seat) - np.mean(scores)


@pytest.mark.parametrize(
    ("game", "house", "games", "simulations"), [(ISLAND, {}, 15, 30), (SHIP, SHORT_SHIP, 24, 40)]
)
def test_ismcts_beats_random_play(game, house, games, simulations):
    table = load(game, house=json.dumps(house))
    leads = [lead_of_search(table, seed, simulations) for seed in range(games)]
    standard_error = np.std(leads, ddof=1) / games**0.5
    assert np.mean(leads) > 2 * standard_error


def test_ismcts_needs_no_resampler_of_its_own():
    game = load()
    state = after(game, 20)
    while state.current_player() != 2:
        state.apply_action(state.legal_actions()[0])
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), uct_c=3.0, max_simulations=10)
    assert bot.step(state) in state.legal_actions()
