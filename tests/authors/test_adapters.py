"""Both adapters and the strategies, on games from outside the package."""

import copy
import os
import pickle
import subprocess
import sys
import textwrap
from itertools import pairwise
from random import Random

import pytest
from hypothesis import Phase, find, settings

import mermaid_rules as mr
from mermaid_rules.adapters import strategies
from mermaid_rules.ship.actions import Cheese
from tests.adapters.tables import ISLAND, SHIP, SHORT_SHIP, ZOO_REMARKS, begin, playthrough
from tests.authors import odd_games
from tests.authors.support import GOOFSPIEL, PIG, write_game

pyspiel = pytest.importorskip("pyspiel", reason="needs the openspiel extra")
pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402
from open_spiel.python.observation import make_observation  # noqa: E402
from pettingzoo.test import api_test  # noqa: E402

from mermaid_rules.adapters.openspiel import load_from, load_game  # noqa: E402
from mermaid_rules.adapters.pettingzoo import env  # noqa: E402

SMALL = {"pig": '{"goal": 20}', "goofspiel": '{"cards": 3}'}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """Loads a game's source, and gives its name."""

    def load(source):
        write_game(folder := tmp_path_factory.mktemp("game"), source)
        return mr.load_game(folder)

    return load


@pytest.fixture(scope="module")
def names(written):
    odd = {name: written(getattr(odd_games, name.upper())) for name in ("nim", "debt", "peek")}
    return odd | {"pig": mr.load_game(PIG), "goofspiel": mr.load_game(GOOFSPIEL)}


@pytest.fixture
def small(names):
    return lambda name, **more: load_game(names[name], house=SMALL.get(name, ""), **more)


def play(state, *texts):
    state = state.new_initial_state() if isinstance(state, pyspiel.Game) else state.clone()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


def tree(state, depth):
    yield state
    for id in state.legal_actions() if depth else ():
        yield from tree(state.child(id), depth - 1)


def run(script, *arguments, given=b"", **variables):
    command = [sys.executable, "-c", textwrap.dedent(script), *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, env=os.environ | variables)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().splitlines()


@pytest.mark.filterwarnings(*ZOO_REMARKS)
@pytest.mark.parametrize("name", ["pig", "goofspiel", "nim", "debt", "peek"])
def test_each_library_passes_the_game_in_its_own_suite(names, name):
    game = load_game(names[name], max_turns=200)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    api_test(env(game=names[name]), 50)
    api_test(env(game=names[name], perfect_recall=True), 20)


@pytest.mark.parametrize(
    ("name", "chance", "information", "counts"),
    [
        ("pig", "EXPLICIT_STOCHASTIC", "PERFECT_INFORMATION", (2, 6)),
        ("goofspiel", "EXPLICIT_STOCHASTIC", "IMPERFECT_INFORMATION", (2, 4)),
        ("nim", "DETERMINISTIC", "PERFECT_INFORMATION", (2, 2)),
        ("debt", "DETERMINISTIC", "PERFECT_INFORMATION", (1, 1)),
    ],
)
def test_the_games_type_is_true_of_it(small, name, chance, information, counts):
    loaded = small(name).get_type()
    (listed,) = (
        kind for kind in pyspiel.registered_games() if kind.short_name == loaded.short_name
    )
    for kind in (loaded, listed):
        assert (kind.chance_mode.name, kind.information.name) == (chance, information)
        assert (kind.min_num_players, kind.max_num_players) == counts


def test_names_follow_the_pattern_and_replace_none_of_openspiels(names):
    assert load_game(names["nim"]).get_type().short_name == names["nim"].replace("-", "_")
    for name in ("pig", "goofspiel"):
        assert not hasattr(pyspiel.load_game(name), "actions")
        assert str(pyspiel.load_game(f"mermaid_rules_{name}")) == str(load_game(name))


def test_rulings_and_numbers_are_parameters(names, small):
    game = small("pig", players=3, ending="last_turn")
    expected = mr.new_game("pig", 3, rulings={"ending": "last_turn"}, house={"goal": 20})
    assert pyspiel.load_game(str(game)).new_initial_state().as_game().start == expected
    assert game.actions == small("pig").actions
    for option in ("1", "true"):  # OpenSpiel would read these as a number and a truth value.
        again = pyspiel.load_game(str(small("debt", ruling_start=option)))
        assert again.new_initial_state().as_game().start.edition.rulings.start == option
    with pytest.raises(mr.BadInput, match="not 7"):
        load_game("pig", players=7)


def test_ids_and_tensors_are_the_same_in_a_process_that_loads_the_game_first(small, tmp_path):
    write_game(tmp_path, odd_games.NIM)
    script = """
        import pickle, sys
        import mermaid_rules as mr
        nim, _ = map(mr.load_game, sys.argv[1:])
        import pyspiel, mermaid_rules.adapters.openspiel
        game = pyspiel.load_game(nim.replace("-", "_"))
        print(game, *game.actions, game.new_initial_state().observation_tensor(0))
        print(pickle.load(sys.stdin.buffer).information_state_tensor(1))
    """
    game = load_game(mr.load_game(tmp_path))
    state = play(small("goofspiel"), "prize 2", "bid 1", "bid 3", "prize 1", "bid 2")
    printed = run(script, tmp_path, GOOFSPIEL, given=pickle.dumps(state), PYTHONHASHSEED="7")
    facts = game, *game.actions, game.new_initial_state().observation_tensor(0)
    assert printed == [" ".join(map(str, facts)), str(state.information_state_tensor(1))]


def test_an_installed_game_is_registered_without_being_run(tmp_path):
    (tmp_path / "loans.py").write_text(odd_games.DEBT.replace("NAME", "my-debt"))
    (tmp_path / "broken.py").write_text("raise SystemExit('this must not run')")
    (about := tmp_path / "loans-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: loans\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[mermaid_rules.games]\nmy-debt = loans\nx = broken\n")
    script = """
        import sys
        sys.path.append(sys.argv[1])
        import pyspiel, mermaid_rules.adapters.openspiel
        print("loans" in sys.modules)
        print(pyspiel.load_game("my_debt(max_turns=5)"))
        print(pyspiel.load_game("my_debt(max_turns=5,ruling_start=never)"))
    """
    loaded = "my_debt(max_turns=5,players=1,ruling_start={})".format
    assert run(script, tmp_path) == ["False", loaded("%31"), loaded("never")]


@pytest.mark.parametrize(("name", "least"), [("goofspiel", 100), ("peek", 50)])
def test_a_seat_knows_just_what_it_has_seen(small, name, least):
    """In the first six steps of every game, no text or tensor leaks or forgets anything."""
    game, pairs = small(name), set()
    recalled = make_observation(game, pyspiel.IIGObservationType(True, True))
    present = make_observation(game)
    for node in tree(game.new_initial_state(), 6):
        played = node.as_game()
        for seat in range(2):
            views = tuple(state.view(seat) for state in played.states())
            seen = views, tuple(event.redacted(seat) for event in played.events())
            for observer, knowledge in [(recalled, seen), (present, views[-1])]:
                observer.set_from(node, seat)
                now = (
                    knowledge,
                    observer.string_from(node, seat),
                    hash(observer.tensor.tobytes()),
                )
                pairs.add((observer is recalled, *now))
    for has_recall in (True, False):
        rows = [row[1:] for row in pairs if row[0] == has_recall]
        assert [len(set(column)) for column in zip(*rows, strict=True)] == [len(rows)] * 3
        assert len(rows) > least


def test_a_glimpse_that_no_event_tells_is_remembered(small):
    one, other = (
        play(small("peek"), "pick (sun 1)", f"pick (moon {rank})", "look yes", "pick (sun 2)")
        for rank in (1, 2)
    )
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.information_state_tensor(0) != other.information_state_tensor(0)
    assert one.information_state_tensor(1) == other.information_state_tensor(1)


def test_each_kind_of_observer_sees_its_own_share(small):
    game = small("goofspiel", players=3)
    state = play(game, "prize 2", "bid 1", "bid 3")

    def seen(private, public=True, recall=False):
        kind = pyspiel.IIGObservationType(public, recall, getattr(pyspiel.PrivateInfoType, private))
        observer = make_observation(game, kind)
        observer.set_from(state, 1)
        assert observer.tensor.any() == (public or private != "NONE")
        return observer.string_from(state, 1).splitlines()

    assert "table.bids: (None, 3)" in seen("SINGLE_PLAYER")
    assert "table.bids: (None, None)" in seen("NONE")
    assert "table.bids: (1, 3)" in seen("ALL_PLAYERS")
    assert seen("SINGLE_PLAYER", public=False) == ["seat: B", "table.bids: (None, 3)"]
    assert seen("NONE", public=False, recall=True) == []
    for private, steps in [("NONE", ["A ?", "B ?"]), ("ALL_PLAYERS", ["A bid 1", "B bid 3"])]:
        assert [x for x in seen(private, recall=True) if x[0] != " "] == ["prize 2", *steps]
    assert "2: B bid 3" in seen("SINGLE_PLAYER", public=False, recall=True)


def test_planes_are_named_after_the_fields(small):
    game = small("pig")
    observation = make_observation(game)
    observation.set_from(play(game, "roll", "die 5", "hold", "roll", "die 3"), 0)
    planes = {name: plane.tolist() for name, plane in observation.dict.items()}
    assert (planes["table.banked[]"], planes["table.pot"]) == ([5, 0], [3])
    assert (planes["seat:is"], planes["actor:is"]) == ([1, 0], [0, 1, 0, 0])


def test_resampling_draws_the_secrets_afresh(small):
    rng, steps = Random(0), ("prize 2", "bid 1", "bid 3", "prize 1", "bid 2")
    whole = play(small("goofspiel"), *steps)
    starts = whole.as_game(), whole.as_game().state
    for state in (whole, *(load_from(start).new_initial_state() for start in starts)):
        samples = [state.resample_from_infostate(1, rng.random) for _ in range(20)]
        assert {s.information_state_string(1) for s in samples} == {
            state.information_state_string()
        }
        assert {s.as_game().state.bids for s in samples} == {(2,), (3,)}
    bot = ismcts.ISMCTSBot(whole.get_game(), mcts.RandomRolloutEvaluator(), 3.0, 10)
    assert bot.step(whole) in whole.legal_actions()


def test_a_start_with_secrets_cannot_be_resampled_without_a_guess(small):
    state = play(small("peek"), "pick (sun 1)", "pick (sun 2)", "look yes")
    samples = [state.resample_from_infostate(0, Random(seed).random) for seed in range(20)]
    assert len({s.as_game().state.cards for s in samples}) == 3
    with pytest.raises(mr.BadInput, match="needs a `guess`"):
        load_from(state.as_game().state).new_initial_state().resample_from_infostate(
            0, Random().random
        )


def test_a_game_starts_in_the_middle_and_is_copied_in_every_way(small):
    played = play(small("goofspiel"), "prize 2", "bid 1").as_game()
    game = load_from(played)
    state = play(game, "bid 3")
    loaded = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))[1]
    for same in (loaded, state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert same.as_game().state.scores() == (0, 2)
        assert same.information_state_tensor(0) == state.information_state_tensor(0)
    table = pickle.loads(pickle.dumps(env(start=played.state, perfect_recall=True)))
    table.reset()
    assert (table.agent_selection, table.as_game().state) == ("player_1", played.state)
    assert table.observation_space("player_1").contains(table.observe("player_1"))


def test_a_game_with_its_own_winners_pays_for_winning(small):
    state = play(small("nim"), "take left 3", "take right 1", "take right 3")
    assert (state.as_game().state.scores(), state.returns()) == ((6, 1), [-1, 1])
    assert play(small("nim", max_turns=1), "take left 3").returns() == [0, 0]


@pytest.mark.parametrize(
    ("option", "steps", "is_over"), [("1", 3, True), ("true", 3, False), ("never", 5, False)]
)
def test_play_stops_at_the_end_in_a_deadlock_or_at_max_turns(names, option, steps, is_over):
    state = play(
        load_game(names["debt"], ruling_start=option, max_turns=5), *["borrow 300"] * steps
    )
    assert (state.is_terminal(), state.returns()) == (True, [-300 * steps])
    table = env(game=names["debt"], rulings={"start": option}, max_turns=5)
    table.reset()
    for id in state.history():
        table.step(id)
    seen, *outcome, _ = table.last()
    assert outcome == [-300 * steps, is_over, not is_over]
    assert table.observation_space("player_0").contains(seen)


@pytest.mark.parametrize(
    ("vague", "message"),
    [
        ("GOLD", r"game\.py:\d+: the action `loot 5000` has no id.*Annotated\[int, range"),
        ("DOOR", r"no place for 'SHUT' in table\.door; .*Literal"),
        ("GEMS", r"no place for 30 items in table\.gems; .*range\(61\)"),
        ("CODE", r"no place for -1099511627776 in table\.code; .*range\(2\*\*40"),
        ("SCORES", r"a score of 5000 is outside .* `def scores"),
        (None, None),
    ],
)
def test_what_sampling_misses_is_refused_until_it_is_declared(written, vague, message):
    source = odd_games.VAULT
    for blank, hints in odd_games.VAULT_HINTS.items():
        source = source.replace(blank, hints[blank != vague])
    state = play(load_game(written(source)), *(f"dial {digit}" for digit in "31415926"))

    def loot():
        state.observation_tensor(0)
        return state.child(*state.legal_actions()).returns()

    if vague:
        with pytest.raises(mr.BadInput, match=message):
            loot()
    else:
        assert loot() == [5000]


@pytest.mark.filterwarnings(*ZOO_REMARKS)
@pytest.mark.parametrize(
    ("source", "shipped", "verb"), [("PICNIC", ISLAND, "eat"), ("WAVING", SHIP, "wave")]
)
def test_a_derived_game_keeps_the_shipped_ids_and_adds_its_own(written, source, shipped, verb):
    name = written(getattr(odd_games, source))
    limit = {"max_turns": 9} if shipped == SHIP else {}
    game, usual = pickle.loads(pickle.dumps(load_game(name, **limit))), load_game(shipped).actions
    assert game.actions[: len(usual)] == usual
    assert {str(action).split()[0] for action in game.actions[len(usual) :]} == {verb}
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    table, picked = env(game=name, perfect_recall=True, **limit), set()
    for seed in range(4):
        table.reset(seed)
        while not any((last := table.last())[2:4]):
            assert table.observation_space("player_0").contains(last[0])
            table.step(id := table.action_space("player_0").sample(last[0]["action_mask"]))
            picked.add(id)
    assert len(picked - set(range(len(usual)))) == 2


def test_a_question_that_comes_between_does_not_give_the_cheese_away(written):
    house = SHORT_SHIP | {"cheese_floors": [11, 12, 13, 14], "cheese": [1, 2, 3, 4]}
    line, taken = list(playthrough(begin(written(odd_games.WAVING), 3, house=house), 1)), 0
    for before, after in pairwise(line[:-1]):
        if isinstance(after.history[-1], Cheese):
            knows = [after.recall([seat])[-1] is not None for seat in range(3)]
            assert knows == [
                a != b for a, b in zip(before.state.cheese, after.state.cheese, strict=True)
            ]
            taken += 1
    assert taken > 1


def test_a_secret_that_is_added_to_a_shipped_game_is_refused(written):
    name = written(odd_games.PICNIC.replace("secret = False", "secret = True"))
    with pytest.raises(mr.BadInput, match=r"game\.py:\d+: the adapters cannot keep a secret"):
        env(game=name)


def first(strategy, condition, *phases):
    chosen = settings(max_examples=2000, phases=[Phase.generate, *phases], derandomize=True)
    return find(strategy, condition, settings=chosen)


def test_the_strategies_take_any_game(names):
    assert first(strategies.readings(names["nim"]), lambda _: True) == {}
    assert first(strategies.readings("pig"), bool) == {"ending": "at_once"}
    assert first(strategies.states("pig", max_steps=5), lambda s: s.pot, Phase.shrink).pot == 2
    game = first(strategies.games("goofspiel", house={"cards": 2}), lambda g: any(g.state.scores()))
    assert game.state.is_over and len(game.actions) == 2 + 2 * len(game.state.scores())


def test_the_strategies_reach_the_last_of_300_options(names):
    last = first(strategies.games(names["debt"]), lambda g: "borrow 300" in map(str, g.actions))
    assert len(last.start.legal_actions()) == 300
