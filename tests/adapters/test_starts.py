"""Both adapters start from a given state, game or record."""

import copy
import pickle
from functools import cache
from pathlib import Path
from random import Random

import attrs
import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.games import SHIPPED
from mermaid_rules.island.pieces import Treasure
from mermaid_rules.island.state import with_player
from mermaid_rules.ship.actions import Cheese
from tests.adapters.tables import ISLAND, SHIP, SHORT_SHIP, ZOO_REMARKS, begin, playthrough

pyspiel = pytest.importorskip("pyspiel", reason="needs the openspiel extra")
pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402
from pettingzoo.test import api_test, seed_test  # noqa: E402

from mermaid_rules.adapters.openspiel import load_from  # noqa: E402
from mermaid_rules.adapters.pettingzoo import env  # noqa: E402

EXAMPLES = Path(__file__).parents[2] / "examples"
SEATS = {ISLAND: ["otter", "usagi", "armor", "momonga"], SHIP: 4}
TERMS = {
    ISLAND: {"rulings": {"wash_rounding": "up"}, "variants": ["silent"], "house": {"rounds": 5}},
    SHIP: {"house": SHORT_SHIP | {"cheese_floors": [11, 12, 13, 14], "cheese": [1, 2, 3, 4]}},
}


@cache
def line(game):
    return list(playthrough(begin(game, SEATS[game], **TERMS[game]), 1))


def with_secrets(game):
    """A game in which a player is to move, and two others hold a face-down card or cheese."""
    for match in line(game):
        held = match.state.committed if game == ISLAND else match.state.cheese
        if isinstance(match.actor, int) and sum(map(bool, held)) >= 2:
            return match.as_game()


@pytest.fixture(
    params=[(game, kind) for game in SHIPPED for kind in ("state", "game")], ids="-".join
)
def start(request):
    """A start with its history or without, as a `Game`."""
    game, kind = request.param
    return with_secrets(game) if kind == "game" else mr.Game(with_secrets(game).state)


def test_openspiel_begins_there_and_passes_its_own_suite(start):
    game = load_from(start if start.actions else start.state)
    state = game.new_initial_state()
    assert (state.as_game(), state.history()) == (start, [])
    assert state.current_player() == start.state.actor
    state.apply_action(id := state.legal_actions()[0])
    assert (state.as_game(), state.history()) == (start.apply(game.actions[id]), [id])
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_start_survives_every_way_of_copying(start):
    game = load_from(start)
    for same in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert same.new_initial_state().as_game() == start
    state = game.new_initial_state().resample_from_infostate(start.state.actor, Random(0).random)
    state.apply_action(state.legal_actions()[0])
    text = pyspiel.serialize_game_and_state(game, state)
    loaded = pyspiel.deserialize_game_and_state(text)[1]
    for same in (loaded, state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (same.as_game(), same.history()) == (state.as_game(), state.history())
        assert same.information_state_tensor(0) == state.information_state_tensor(0)


def test_a_search_cannot_see_the_secrets_of_the_start(start):
    game, seat, rng = load_from(start), start.state.actor, Random(0)
    state = game.new_initial_state()
    samples = [state.resample_from_infostate(seat, rng.random) for _ in range(10)]
    assert {sample.as_game().state.view(seat) for sample in samples} == {start.state.view(seat)}
    assert {s.information_state_string(seat) for s in samples} == {state.information_state_string()}
    assert len({sample.as_game().state for sample in samples}) > 3
    for other in range(4):  # Each knows what they hold in the sample, not what they really hold.
        known = {
            (s.as_game().state.view(other), s.information_state_string(other)) for s in samples
        }
        assert len({view for view, _ in known}) <= len({text for _, text in known}) == len(known)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), uct_c=3.0, max_simulations=5)
    assert bot.step(state) in state.legal_actions()


@pytest.mark.parametrize("game", SHIPPED)
def test_from_any_state_secrets_stay_with_their_owners(game):
    """Wherever play began, each step is hidden from the seats that it is in the whole game."""
    rng, whole = Random(0), line(game)
    encoding, forks = whole[0].encoding, range(0, len(whole) - 1, 1 if game == SHIP else 3)
    assert game == ISLAND or sum(type(step) is Cheese for step in whole[-1].history) > 1
    for fork in forks:
        match = whole[0].begin(encoding, whole[fork].state)
        for later in whole[fork + 1 : fork + 1 + rng.randrange(1, 30)]:
            match = match.apply(match.id_of(later.history[-1]))
        steps, seat = len(match.played), rng.randrange(4)
        assert match.recall([seat])[-steps:] == later.recall([seat])[-steps:]
        assert match.recall([seat]).count(None) == later.recall([seat]).count(None)
        sample, ids = match.resample(seat, rng)
        for id in ids:
            sample = sample.apply(id)
        assert sample.state.view(seat) == later.state.view(seat)
        assert sample.recall([seat]) == match.recall([seat])


@pytest.mark.parametrize("game", SHIPPED)
def test_observations_are_those_of_the_whole_game(game):
    start, whole = with_secrets(game), load_from(line(game)[0].state).new_initial_state()
    for action in start.actions:
        whole.apply_action(whole.string_to_action(str(action)))
    resumed, bare = (load_from(given).new_initial_state() for given in (start, start.state))
    for seat in range(4):
        assert resumed.information_state_tensor(seat) == whole.information_state_tensor(seat)
        assert bare.observation_tensor(seat) == whole.observation_tensor(seat)
        assert len(bare.information_state_tensor(seat)) == len(whole.information_state_tensor(seat))
    assert ("round: 1" if game == ISLAND else "water: ") in bare.information_state_string(0)


@pytest.mark.parametrize("game", SHIPPED)
def test_a_record_is_a_start_that_outlives_its_file(game, tmp_path):
    path = tmp_path / "[draft] so far (2), a=b.toml"
    line(game)[len(line(game)) // 2].as_game().save(path)
    start, name = mr.Game.load(path), game.replace("-", "_")
    games = load_from(path), pyspiel.load_game(name, {"start": str(path), "players": 4})
    table = env(start=path)
    path.unlink()
    assert [pyspiel.load_game(str(g)).new_initial_state().as_game() for g in games] == [start] * 2
    table.reset(seed=0)
    assert table.as_game().actions[: len(start.actions)] == start.actions
    by_json = pyspiel.load_game(name, {"start": data.dumps(start.state), "players": 4})
    assert by_json.new_initial_state().as_game() == mr.Game(start.state)


@pytest.mark.filterwarnings(*ZOO_REMARKS)
def test_pettingzoo_begins_each_episode_there_and_passes_its_own_suites(start):
    table = env(start=start if start.actions else start.state, perfect_recall=True)
    api_test(table)
    seed_test(lambda: env(start=start))
    table = pickle.loads(pickle.dumps(table))
    table.reset()
    assert (table.as_game(), table.agent_selection) == (start, f"player_{start.state.actor}")


def test_reset_takes_a_start_for_one_episode(start):
    game = start.start.game
    table = env(4, game=game, **TERMS[game])
    table.reset(options={"start": start})
    assert table.as_game() == start
    with pytest.raises(mr.BadInput, match="start: it has players = 4, but 3 was asked for"):
        env(game=game, **TERMS[game]).reset(options={"start": start})
    with pytest.raises(mr.BadInput, match=r"start: it has (wash_rounding|house\.)"):
        env(4, game=game).reset(options={"start": start})
    table.reset()
    assert table.as_game().start == mr.new_game(game, 4, **TERMS[game])


def test_arguments_may_repeat_what_the_start_says():
    start = with_secrets(ISLAND)
    table = env(SEATS[ISLAND], game=ISLAND, start=start, **TERMS[ISLAND])
    table.reset()
    game = load_from(start, players=4, silent=True, wash_rounding="up", house='{"rounds": 5}')
    assert table.as_game() == game.new_initial_state().as_game() == start


@pytest.mark.parametrize(
    ("arguments", "parameters", "message"),
    [
        ({"players": 3}, {"players": 3}, "players = 4, but 3"),
        (
            {"players": SEATS[ISLAND][::-1]},
            {"characters": "+".join(SEATS[ISLAND][::-1])},
            r"characters = \('otter', .* but \('momonga', ",
        ),
        (
            {"rulings": {"wash_rounding": "down"}},
            {"wash_rounding": "down"},
            "wash_rounding = 'up', but 'down'",
        ),
        ({"variants": ["small_boat"]}, {"small_boat": True}, "variants = .* but .*small_boat"),
        ({"house": {"rounds": 6}}, {"house": '{"rounds": 6}'}, "house.rounds = 5, but 6"),
    ],
)
def test_arguments_may_not_contradict_the_start(arguments, parameters, message):
    with pytest.raises(mr.BadInput, match=f"start: it has {message}"):
        env(start=with_secrets(ISLAND), **arguments)
    with pytest.raises(mr.BadInput, match=f"start: it has {message}"):
        load_from(with_secrets(ISLAND), **parameters)


def test_a_start_of_the_other_game_is_refused():
    start, message = with_secrets(SHIP).state, "game = 'abandon-ship', but 'mermaid-island'"
    with pytest.raises(mr.BadInput, match=message):
        env(game=ISLAND, start=start)
    with pytest.raises(mr.BadInput, match=message):
        env().reset(options={"start": start})
    with pytest.raises(mr.BadInput, match=message):
        pyspiel.load_game("mermaid_island", {"start": data.dumps(start), "players": 4})


def overmarked():
    """The invariants allow it, but no card can gain so many marks, so they have no id."""
    for match in reversed(line(ISLAND)[:-1]):
        for seat, player in enumerate(match.state.players):
            if player.carry:
                *others, card = player.carry
                return with_player(match.state, seat, carry=(*others, Treasure(card.value, 15)))


@pytest.mark.parametrize("adapter", [load_from, lambda start: env(start=start)])
@pytest.mark.parametrize(
    ("start", "message"),
    [
        (lambda: line(ISLAND)[-1].state, "start: this game is already over"),
        (lambda: EXAMPLES / "ship-game.toml", "start: this game is already over"),
        (lambda: EXAMPLES / "ship-deadlock.toml", "start: this game is stuck"),
        (lambda: EXAMPLES / "book-example.toml", r"book-example\.toml: round"),
        (lambda: "no-such-file.toml", "no-such-file.toml"),
        (lambda: with_secrets(SHIP).state.view(0), "start: expected a State.* found View"),
        (lambda: attrs.evolve(with_secrets(SHIP).state, dice=()), "start: no game can be in"),
        (overmarked, r"start: no game reaches carry: \w \d\+15"),
    ],
)
def test_a_start_that_cannot_be_played_on_is_refused(adapter, start, message):
    with pytest.raises(ValueError, match=message):
        adapter(start())


@pytest.mark.parametrize(
    "text", ["{state", '{"format": 1}', '[{"state": 1}]', "[%s, 7]", '[%s, "x"]']
)
def test_a_start_parameter_that_cannot_be_read_is_refused(text):
    text = text.replace("%s", data.dumps(mr.new_game(ISLAND, 3)))
    with pytest.raises(mr.BadInput, match=r"^start: "):
        pyspiel.load_game("mermaid_island", {"start": text})


def test_max_turns_counts_the_turns_of_a_history_but_none_before_a_state():
    start = with_secrets(SHIP)
    turns = line(SHIP)[len(start.actions)].turns
    with pytest.raises(mr.BadInput, match=f"already reached max_turns, which is {turns}"):
        env(start=start, max_turns=turns)
    for table in (env(start=start, max_turns=turns + 1), env(start=start.state, max_turns=1)):
        table.reset(seed=0)
        table.step(table.last()[0]["action_mask"].argmax())
        assert all(table.truncations.values())
