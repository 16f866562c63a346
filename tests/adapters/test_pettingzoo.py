import copy
import inspect
import os
import pickle
import subprocess
import sys
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.games import SHIPPED
from tests.adapters.tables import COUNTS, ISLAND, SHIP, ZOO_REMARKS, ship_dice

pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
import numpy as np
from pettingzoo.test import api_test, render_test, seed_test, state_test
from pettingzoo.utils import TerminateIllegalWrapper
from pettingzoo.utils.conversions import turn_based_aec_to_parallel

from mermaid_rules.adapters.pettingzoo import env


def finish(table, seed=0):
    """Play to the end, and return all that the agents were shown."""
    rng, shown = Random(seed), []
    for agent in table.agent_iter():
        seen, reward, ended, cut_off, _ = table.last()
        shown.append((agent, seen["observation"].tobytes(), reward, ended, cut_off))
        table.step(None if ended or cut_off else rng.choice(np.flatnonzero(seen["action_mask"])))
    return shown


def started(*arguments, seed=0, **options):
    table = env(*arguments, **options)
    table.reset(seed=seed)
    return table


@pytest.mark.filterwarnings("error", *ZOO_REMARKS)
@pytest.mark.parametrize("perfect_recall", [False, True])
@pytest.mark.parametrize(("game", "players"), COUNTS)
def test_pettingzoos_own_suites(game, players, perfect_recall):
    def make():
        return env(players, game=game, perfect_recall=perfect_recall)

    table = make()
    for seat, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(seat)
    api_test(table)
    seed_test(make)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", SHIPPED)
def test_pettingzoos_state_test(game):
    """It ignores the mask, so it needs the wrapper that PettingZoo's own board games have."""
    forgiving = TerminateIllegalWrapper(env(game=game), illegal_reward=-1)
    state_test(forgiving, turn_based_aec_to_parallel(env(game=game)))


@pytest.mark.parametrize("game", SHIPPED)
def test_the_state_is_whole(game):
    """It tells apart any two engine states, even those that differ only in a secret."""
    table, states = started(game=game), {}
    for _ in table.agent_iter(25):
        ids = np.flatnonzero(table.last()[0]["action_mask"])
        for id in ids:
            branch = copy.deepcopy(table)
            branch.step(id)
            vector, state = branch.state(), branch.as_game().state
            assert table.state_space.contains(vector)
            assert states.setdefault(vector.tobytes(), state) == state
        table.step(ids[len(states) % len(ids)])
    assert len(states) == len(set(states.values())) > 50


def sampled(table, seed):
    table.reset(seed=seed)
    for agent in table.agent_iter():
        seen, _, ended, cut_off, _ = table.last()
        mask = seen["action_mask"]
        table.step(None if ended or cut_off else table.action_space(agent).sample(mask))
    return table.as_game().dumps()


@pytest.mark.parametrize("game", SHIPPED)
def test_a_seed_fixes_the_sampled_actions_too(game):
    table = env(game=game)
    assert sampled(table, 1) == sampled(env(game=game), 1) != sampled(table, 2)
    assert sampled(table, 1) == sampled(copy.deepcopy(table), 1) == sampled(env(game=game), 1)
    assert (
        len({table.action_space(agent).np_random.random() for agent in table.possible_agents}) == 3
    )


def test_a_space_that_its_user_has_seeded_is_left_alone():
    table, expected = env(), env().action_space("player_0")
    for space in (table.action_space("player_0"), expected):
        space.seed(5)
    table.reset(seed=1)
    assert all(table.action_space("player_0").sample() == expected.sample() for _ in range(5))


def test_threads_in_a_fresh_process_play_the_games_that_these_seeds_give_here():
    script = f"""
from concurrent.futures import ThreadPoolExecutor
from mermaid_rules.adapters.pettingzoo import env
{inspect.getsource(sampled)}
games = ThreadPoolExecutor(4).map(lambda game: sampled(env(game=game), 1), {[*SHIPPED] * 2})
print(*games, sep="", end="")
"""
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"}
    played = subprocess.check_output(
        [sys.executable, "-c", script], env=environment, encoding="utf-8"
    )
    assert played == "".join(sampled(env(game=game), 1) for game in SHIPPED) * 2


def test_the_wrapper_keeps_its_name_and_its_order():
    assert str(env()) == "mermaid_island_v0"
    with pytest.raises(AssertionError, match="reset"):
        env().state()


@pytest.mark.parametrize("game", SHIPPED)
def test_a_seed_fixes_this_game_and_the_next(game):
    def two_games(seed):
        table = started(game=game, seed=seed)
        first = finish(table)
        table.reset(options={"unknown": 1})
        return first, finish(table)

    first, second = two_games(7)
    assert two_games(7) == (first, second)
    assert second != first != two_games(8)[0]


@pytest.mark.parametrize("game", SHIPPED)
def test_each_agent_is_paid_its_score_once_at_the_end(game):
    table = started(4, game=game, seed=3)
    shown = finish(table)
    state = table.as_game().state
    assert state.is_over and any(state.scores())
    assert {step[2:] for step in shown[:-4]} == {(0, False, False)}
    paid = {agent: rest for agent, _, *rest in shown[-4:]}
    assert paid == {f"player_{s}": [n, True, False] for s, n in enumerate(state.scores())}


def test_an_endless_game_is_truncated():
    shown = finish(started(game=SHIP, max_turns=5, house=ship_dice("arrow x", "(arrow) x")))
    assert [step[3:] for step in shown] == [(False, False)] * 5 + [(False, True)] * 3


def test_a_deadlock_is_truncated():
    table = env(game=SHIP, rulings={"sink_trigger": "exactly_one"})
    for seed in range(200):
        table.reset(seed=seed)
        shown = finish(table, seed)
        if table.as_game().state.is_stuck:
            break
    assert table.as_game().state.is_stuck
    assert [step[3:] for step in shown[-3:]] == [(False, True)] * 3


def test_terms_reach_the_engine():
    terms = {"rulings": {"wash_rounding": "up"}, "variants": ["silent"], "house": {"players": [2]}}
    table = started(["otter", "usagi"], **terms)
    assert table.as_game().start == mr.new_game(ISLAND, ["otter", "usagi"], **terms)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 2}, "not 2"),
        ({"players": 7}, "not 7"),
        ({"game": "chess"}, "chess"),
        ({"rulings": {"wash": "up"}}, "wash"),
        ({"max_turns": 5}, "max_turns: this game always ends"),
        ({"render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        env(**options)


@pytest.mark.parametrize("game", SHIPPED)
def test_the_mask_is_the_engines_and_is_enforced(game):
    table = started(game=game)
    before, mask = table.as_game(), table.last()[0]["action_mask"]
    assert mask.dtype == np.int8
    assert {table.actions[id] for id in np.flatnonzero(mask)} == set(before.state.legal_actions())
    for agent in set(table.agents) - {table.agent_selection}:
        assert not table.observe(agent)["action_mask"].any()
    with pytest.raises(mr.IllegalAction, match="rule"):
        table.step(mask.argmin())
    for nonsense in (-1, len(mask), None, 1.0, "0", True):
        with pytest.raises(mr.BadInput, match="not an action id"):
            table.step(nonsense)
    assert table.as_game() == before
    table.step(np.array(mask.argmax()))
    assert table.as_game() != before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_plays_on_alike(duplicate):
    table = started(perfect_recall=True)
    assert finish(duplicate(table)) == finish(table)


@pytest.mark.parametrize("game", SHIPPED)
def test_rendering_shows_the_open_table(game, capsys):
    table = started(game=game, render_mode="ansi")
    assert table.render() == str(table.as_game().state)
    started(game=game, render_mode="human")
    assert capsys.readouterr().out == table.render() + "\n"
    render_test(lambda render_mode: env(game=game, render_mode=render_mode))
