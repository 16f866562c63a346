import copy
import json
import pickle
import re
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.games import SHIPPED
from tests.adapters.tables import COUNTS, ISLAND, SHIP, SHORT_SHIP, ship_dice

pyspiel = pytest.importorskip("pyspiel", reason="needs the openspiel extra")
import numpy as np  # noqa: E402
from open_spiel.integration_tests import api_test  # noqa: E402
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts, sample_some_states  # noqa: E402
from open_spiel.python.observation import make_observation  # noqa: E402

from mermaid_rules.adapters.openspiel import load_from  # noqa: E402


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


@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.parametrize("steps", [0, 21])
def test_openspiels_checks_on_part_of_the_tree(game, steps, monkeypatch):
    monkeypatch.setattr(sample_some_states, "random", Random(0))
    table = load(game, **({"max_turns": 9} if game == SHIP else {}))
    table = load_from(after(table, steps).as_game().state, **table.get_parameters())
    checks = type("Checks", (api_test.EnforceAPIOnPartialTreeBase,), {"game": table})
    checks.game_name = game
    result = unittest.defaultTestLoader.loadTestsFromTestCase(checks).run(unittest.TestResult())
    assert (result.errors, result.failures) == ([], [])
    assert result.testsRun >= 5


@pytest.mark.parametrize("name", ["mermaid_island", "abandon_ship(max_turns=5)"])
def test_openspiels_playthrough(name):
    text = generate_playthrough.playthrough(name, None, seed=1)
    assert 'PublicObservationString() = "' in text and "IsTerminal() = True" in text
    actions = list(map(int, re.findall(r"(?m)^action: (\d+)$", text)))
    assert generate_playthrough.playthrough(name, actions) == text


@pytest.mark.parametrize(("game", "usual"), [(ISLAND, range(3, 7)), (SHIP, range(3, 8))])
def test_declared_player_counts_are_accepted(game, usual):
    def declared(kind):
        return range(kind.min_num_players, kind.max_num_players + 1)

    (kind,) = (k for k in pyspiel.registered_games() if k.short_name == game.replace("-", "_"))
    assert declared(kind) == usual
    assert {declared(load(game, players=n).get_type()) for n in usual} == {usual}
    for players, around in [(1, range(1, 3)), (2, range(1, 3)), (5, range(5, 6))]:
        table = load(game, players=players, house='{"players": [1, 2, 5]}')
        assert declared(table.get_type()) == around


def test_the_solo_game_declares_its_own_count():
    kind = load(players=1).get_type()
    assert (kind.min_num_players, kind.max_num_players) == (1, 1)


@pytest.mark.parametrize("game", SHIPPED)
def test_a_game_loads_from_its_string_and_from_its_parameters(game):
    table = load(game)
    assert table.get_parameters()["house"] == ""
    assert str(pyspiel.load_game(str(table))) == str(load(game, **table.get_parameters()))
    assert not re.search("=[,)]", str(table))


def test_a_state_saved_without_an_origin_begins_at_the_deal():
    state = after(load(), 25)
    played = state.as_game()
    del vars(state._match)["origin"]
    assert state.get_game().deserialize_state(state.serialize()).as_game() == played


@pytest.mark.parametrize("game", SHIPPED)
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


@pytest.mark.parametrize("game", SHIPPED)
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
    with pytest.raises(ValueError, match="no parameters"):
        make_observation(game, params={"colour": 1})


def lines_seen(state, seat, private, public=True, recall=False):
    kind = pyspiel.IIGObservationType(public, recall, getattr(pyspiel.PrivateInfoType, private))
    return make_observation(state.get_game(), kind).string_from(state, seat).splitlines()


def test_the_islands_secrets_are_its_face_down_cards():
    state = after(load(), 0)
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    first = len(state.history())
    for card in ("trek", "gather"):
        state.apply_action(state.string_to_action(f"commit {card}"))
    table = set(lines_seen(state, 0, "NONE"))
    assert {"round: 1", "actor: C"} <= table
    assert set(lines_seen(state, 1, "SINGLE_PLAYER")) ^ table == {"seat: B", "committed: gather"}
    assert set(lines_seen(state, 1, "ALL_PLAYERS")) ^ table == {"committed: A trek, B gather"}
    private = [lines_seen(state, seat, "SINGLE_PLAYER", public=False) for seat in range(3)]
    assert private == [
        ["seat: A", "committed: trek"],
        ["seat: B", "committed: gather"],
        ["seat: C"],
    ]
    assert lines_seen(state, 0, "NONE", recall=True)[-2:] == ["A ?", "B ?"]
    state.apply_action(state.string_to_action("commit trek"))
    assert lines_seen(state, 1, "SINGLE_PLAYER", public=False) == ["seat: B"]
    recalled = lines_seen(state, 1, "SINGLE_PLAYER", False, True)
    assert recalled == ["seat B", f"{first + 1}: B commit gather"]


def test_the_ships_secrets_are_its_missions_and_cheese_until_the_end():
    house = json.dumps(ship_dice("7", "(7)") | {"players": [1]})
    state = after(load(SHIP, players=1, house=house), 1 + 8)
    for step in ("use white on blue", "cheese 3"):
        state.apply_action(state.string_to_action(step))
    mission = state.as_game().state.missions[0]
    held = [f"missions: {', '.join(f'A {rat}' for rat in mission)}", "cheese: A 3"]
    assert lines_seen(state, 0, "SINGLE_PLAYER", public=False) == ["seat: A", *held]
    assert lines_seen(state, 0, "ALL_PLAYERS")[-2:] == held
    assert lines_seen(state, 0, "NONE")[-2:] == ["cheese_floors: 21, 25, 30, 36", "cheese: A ?"]
    recalled = lines_seen(state, 0, "SINGLE_PLAYER", False, True)
    assert recalled == ["seat A", f"0: mission {' '.join(mission)}", "10: cheese 3"]
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert held[0] in lines_seen(state, 0, "NONE")
    assert lines_seen(state, 0, "NONE") == lines_seen(state, 0, "ALL_PLAYERS")


@pytest.mark.parametrize("game", SHIPPED)
def test_every_observation_type_is_served_to_python_and_to_cpp(game):
    table = load(game)
    state, whose = after(table, 0), pyspiel.PrivateInfoType.__members__.values()
    while state.current_player() != 1:
        state.apply_action(state.legal_actions()[0])
    seen = set()
    for public, recall, private in product((True, False), (True, False), whose):
        kind = pyspiel.IIGObservationType(public, recall, private)
        ours = make_observation(table, kind)
        theirs = pyspiel._Observation(table, table.make_observer(kind, {}))
        for observation in (ours, theirs):
            observation.set_from(state, 0)
        text = ours.string_from(state, 0)
        assert theirs.string_from(state, 0) == text
        assert np.frombuffer(theirs, np.float32).tolist() == ours.tensor.tolist()
        is_blind = not public and private == pyspiel.PrivateInfoType.NONE
        assert bool(text) == ours.tensor.any() == (not is_blind)
        seen.add(ours.tensor.tobytes())
    assert len(seen) == 12


@pytest.fixture
def eager_threads():
    """Python switches between threads as often as it can."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.parametrize("game", SHIPPED)
def test_threads_that_share_a_game_each_see_their_own_seat(game, eager_threads):
    def look(state, seat):
        return state.observation_tensor(seat), state.information_state_tensor(seat)

    options = {"players": 4} | ({"max_turns": 9} if game == SHIP else {})
    alone, shared = after(load(game, **options), 25), after(load(game, **options), 25)
    expected = [look(alone, seat) for seat in range(4)]
    with ThreadPoolExecutor(4) as pool:
        same = pool.map(lambda s: all(look(shared, s) == expected[s] for _ in range(150)), range(4))
    assert list(same) == [True] * 4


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
@pytest.mark.slow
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
