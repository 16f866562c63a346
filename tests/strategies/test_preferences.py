"""What each key of a strategy file means, in any game."""

import pickle
from fractions import Fraction
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules import verify
from mermaid_rules.verify.policies.playout import play, recall, steps
from tests.authors import odd_games
from tests.authors.support import GOOFSPIEL, PIG, write_game
from tests.strategies.support import ISLAND, SHIP, island, named, picks, played, strategy

CARDS = {f"commit {card}" for card in ("gather", "prank", "rest", "subdue", "trek")}
WALKING = "tide calm, commit trek, commit rest, commit rest"


@pytest.fixture(scope="module", autouse=True)
def examples():
    mr.load_game(PIG), mr.load_game(GOOFSPIEL)


def test_pig_holds_at_twenty():
    policy = named(str(PIG / "hold-at-20.toml"), "pig")
    state, pots = mr.new_game("pig", 2), {"roll": set(), "hold": set()}
    for action, after, _ in steps(state, [policy] * 2, Random(1), 1000):
        if len(state.legal_actions()) == 2:
            pots[str(action)].add(state.pot)
        state = after
    assert state.is_over
    assert (max(pots["roll"]), min(pots["hold"])) == (19, 20)
    assert (policy.name, policy.recalls) == ("hold-at-20", False)


def test_goofspiel_bids_the_prize_or_else_leaves_it_open():
    policy = strategy("goofspiel", 'pick = "bid {prize}"')
    start = mr.new_game("goofspiel", 2, house={"cards": 3})
    assert picks(policy, played(start, "prize 2")) == {"bid 2"}
    assert picks(policy, played(start, "prize 1, bid 2, bid 1, prize 2")) == {"bid 1", "bid 3"}
    above = strategy("goofspiel", 'pick = ["bid {prize + 1}", "bid {prize - 1}"]')
    assert picks(above, played(start, "prize 2")) == {"bid 1", "bid 3"}


@pytest.mark.parametrize(
    ("preferences", "left"),
    [
        (['pick = "commit trek"', 'pick = "commit rest"'], {"commit trek"}),
        (['pick = ["commit trek", "commit rest"]', 'avoid = "commit trek"'], {"commit rest"}),
        (['avoid = "commit *"', 'pick = "* rest"'], {"commit rest"}),
        (['pick = "keep"', 'avoid = "commit 休整"'], CARDS - {"commit rest"}),
        (['when = "round == 2", pick = "commit trek"'], CARDS),
        (['when = "tide == \'calm\' and rise == 0", pick = "Commit  TREK"'], {"commit trek"}),
        (['when = "p.character == \'armor\'", pick = "commit trek"'], CARDS),
    ],
)
def test_preferences_narrow_in_order_unless_none_would_be_left(preferences, left):
    assert picks(strategy(ISLAND, *preferences), island("tide calm")) == left


@pytest.mark.parametrize(
    ("preferences", "left"),
    [
        (['pick = "move 2-*"'], "2-1 2-2 2-3"),
        (['pick = "move *-1"'], "1-1 2-1"),
        (['pick = "move {round + 1}-{round}"'], "2-1"),
        (['pick = "move dock"'], "dock"),
        (['want = "p.row == 3"'], "1-3 2-3"),
        (['want = "p.column == 5"', 'minimum = "p.column"'], "dock"),
        (['maximum = "p.column"', 'minimum = "p.row"'], "2-1"),
        (['maximum = "p.underfoot"'], "2-2 2-3"),
        (['among = "move 2-*", maximum = "p.row"'], "dock 1-1 1-2 1-3 2-3"),
        (['among = "jump *", maximum = "p.row"', 'maximum = "p.reached"'], "2-1 2-2 2-3"),
    ],
)
def test_options_are_named_by_words_or_judged_one_step_on(preferences, left):
    expected = {f"move {place}" for place in left.split()}
    assert picks(strategy(ISLAND, *preferences), island(WALKING)) == expected


def test_a_whole_action_names_no_longer_one():
    game = island(f"{WALKING}, move 1-1, tide moonlit, commit rest, commit gather, commit gather")
    for move in ("tide dawn", "commit trek", "commit gather", "commit gather"):
        game = game.apply(game.state.parse_action(move))
    assert picks(strategy(ISLAND, 'pick = "move dock"'), game) == {"move dock"}
    assert len(picks(strategy(ISLAND, 'pick = "move dock *"'), game)) == 4


def test_the_ship_takes_the_die_that_helps_its_own_rat():
    policy = strategy(SHIP, 'when = "p.red", maximum = "red_floor"')
    state, tried = mr.new_game(SHIP, 3), 0
    for action, after, _ in steps(state, [policy] * 3, Random(2), 30):
        seat = state.actor
        if isinstance(seat, int) and "red" in state.missions[seat] and "red" in state.rats:
            floors = {a: state.apply(a).rats.get("red", 0) for a in state.legal_actions()}
            assert floors[action] == max(floors.values())
            tried += len(set(floors.values())) > 1
        state = after
    assert tried > 2


def test_the_island_bot_takes_its_second_best_if_the_best_is_barred():
    game = island(f"{WALKING}, move 1-1, tide moonlit", ["otter", "armor", "usagi"])
    (best,) = picks(named("bot"), game, 5)
    second = picks(strategy(ISLAND, f'avoid = "{best}"', otherwise="bot"), game, 20)
    assert len(second) == 1
    assert second < CARDS - {best, "commit subdue"}


def test_the_ship_bot_and_the_default_bot_judge_the_options_that_are_left():
    barred = strategy(SHIP, 'avoid = "use white *"', otherwise="bot")
    state, same = mr.new_game(SHIP, 3), 0
    for _, after, _ in steps(state, [named("bot", SHIP)] * 3, Random(0), 12):
        if isinstance(seat := state.actor, int) and len(state.dice) > 1:
            free = str(named("bot", SHIP).choose(state.view(seat), Random(0)))
            held = str(barred.choose(state.view(seat), Random(0)))
            assert "white" not in held
            same += free == held
        state = after
    assert same > 5
    game = played(mr.new_game("goofspiel", 2, house={"cards": 3}), "prize 3")
    assert picks(strategy("goofspiel", 'avoid = "bid 2"', otherwise="bot"), game, 5) == {"bid 3"}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "barred"), [(ISLAND, "commit trek"), ("goofspiel", "bid 3")])
def test_the_search_bot_picks_among_what_a_strategy_with_a_memory_leaves(game, barred):
    policy = strategy(game, f'when = "not ever(over)", avoid = "{barred}"', otherwise="search:1")
    if game == ISLAND:
        reached = island("tide calm", ["otter"])
    else:
        reached = played(mr.new_game(game, 2, house={"cards": 3}), "prize 3, bid 1")
    assert picks(policy, reached, 6) <= {*map(str, reached.state.legal_actions())} - {barred}


def test_an_author_s_bot_that_ignores_the_list_is_overruled(tmp_path):
    source = (PIG / "game.py").read_text("utf-8").replace('"pig"', '"NAME"')
    write_game(tmp_path, source + "\n    def bot(self, view, rng):\n        return Roll()\n")
    game = mr.load_game(tmp_path)
    policy = strategy(game, 'when = "pot > 0", avoid = "roll"', otherwise="bot")
    assert picks(policy, played(mr.new_game(game, 2), ""), 3) == {"roll"}
    assert picks(policy, played(mr.new_game(game, 2), "roll, die 2"), 3) == {"hold"}
    view = mr.new_game(game, 2).view(0)
    hold = view.legal_actions()[1:]
    assert named("bot", game).choose_among(hold, view, Random(0)) in hold


def test_a_derived_game_has_the_shipped_strategies_and_its_own_actions(tmp_path):
    write_game(tmp_path, odd_games.PICNIC)
    game = mr.load_game(tmp_path)
    policy = strategy(game, 'pick = "eat -3"', otherwise="plan-as-printed")
    eaten = {
        str(action)
        for seed in range(3)
        for action, _, _ in steps(mr.new_game(game, 1), [policy], Random(seed), 99)
        if str(action).startswith("eat")
    }
    assert eaten == {"eat -3"}


def test_it_is_a_value_and_so_is_its_memory():
    written = ("when = \"count(p.played == 'trek') > 0 and p.reached == 2\", pick = 'commit rest'",)
    policy, game = strategy(ISLAND, *written), island(f"{WALKING}, move 2-1, tide dawn")
    memory = recall([policy, None, None], game)[0]
    for twin in (strategy(ISLAND, *written), pickle.loads(pickle.dumps(policy))):
        assert (twin, hash(twin)) == (policy, hash(policy))
        assert {recall([twin, None, None], game)[0]} == {pickle.loads(pickle.dumps(memory))}
        assert str(twin.choose(game.state.view(0), Random(0), memory)) == "commit rest"
    assert policy != strategy(ISLAND, written[0].replace("2", "3"))
    with pytest.raises(ValueError, match="needs its memory"):
        policy.choose(game.state.view(0), Random(0))


def test_it_draws_only_through_choice():
    class First:
        def choice(self, options):
            return options[0]

    policy = strategy("goofspiel", 'avoid = "bid 1"', 'minimum = "p.cards_left"')
    view = played(mr.new_game("goofspiel", 2), "prize 5, bid 3").state.view(1)
    assert str(policy.choose(view, First())) == "bid 2"


def test_a_claim_finds_a_strategy_beside_its_file_and_otherwise_beside_that(tmp_path):
    (tmp_path / "deep").mkdir()
    head = 'format = 1\ngame = "pig"\n'
    files = {
        "deep/once.toml": 'otherwise = "roll.toml"\n[[prefer]]\nwhen = "pot > 0"\npick = "hold"',
        "deep/roll.toml": '[[prefer]]\npick = "roll"',
        "claims.toml": '[[claim]]\nid = "c"\npolicy = "deep/once.toml"\ngames = 20\n'
        'house = { goal = 9 }\nfrequency = "pot > 6 or (step == 1 and pot > 0)"',
    }
    for file, text in files.items():
        (tmp_path / file).write_text(head + text, encoding="utf-8")
    (claim,) = verify.load_claims(tmp_path / "claims.toml")
    (result,) = verify.check(claim, players=2)
    assert (result.value, claim.policies[0].otherwise.name) == (Fraction(0), "roll")
    assert play(mr.new_game("pig", 2), claim.policies * 2, Random(0), 999).is_over
