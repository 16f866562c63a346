"""`best_chance` and `can_force`, as their user meets them."""

from fractions import Fraction

import pytest

import mermaid_rules as mr
from mermaid_rules.core.errors import BadInput
from mermaid_rules.verify.best_play import deciding, search
from mermaid_rules.verify.best_play.strategy import build
from tests.best_play.support import EXAMPLES, GOOFSPIEL, PIG, after, ask, island, ship, worth


def goofspiel(steps="", cards=3):
    return after(mr.Game(mr.new_game(GOOFSPIEL, 2, house={"cards": cards})), steps)


def pig(steps="", goal=4):
    return after(mr.Game(mr.new_game(PIG, 2, house={"goal": goal})), steps)


def test_the_seat_does_not_act_on_a_bid_that_it_cannot_see():
    """If it could see them, it would answer 1 with 2, 2 with 3, and be sure of a prize."""
    assert ask(goofspiel(), "p.score > 0", 1, "sure").verdict == "refuted"
    assert worth(ask(goofspiel(), "p.score > 0", 1, "helpful")) == 1


def test_a_secret_in_the_record_tells_the_seat_nothing():
    for others, value in ("hostile", 0), ("random", Fraction(2, 3)):
        games = (goofspiel(f"prize 3, bid {card}") for card in (1, 3))
        assert {worth(ask(g, "round == 1 and p.score == 3", 1, others)) for g in games} == {value}


def test_a_policy_is_played_with_its_exact_odds():
    matching = str(EXAMPLES / "goofspiel" / "match-the-prize.toml")
    assert worth(ask(goofspiel(), "p.score >= 3", others=matching)) == 1
    assert worth(ask(goofspiel(), "p.score >= 4", others=matching)) == 0


def test_a_policy_whose_odds_cannot_be_listed_is_refused():
    with pytest.raises(BadInput, match="odds of the policy bot cannot be worked out"):
        ask(pig(), "p.wins", others="bot")


def test_a_chance_that_turns_on_a_dealt_secret_is_refused():
    with pytest.raises(BadInput, match="what C cannot see"):
        ask(ship(3, rats=3), "p.wins", 2, "helpful")


def test_the_past_counts():
    dealt = island(["otter"], 0, house={"rounds": 2})
    for card, value in ("rest", 0), ("gather", 1):
        game = after(dealt, f"tide calm, commit {card}")
        assert worth(ask(game, 'count(p.played == "gather") == 2')) == value


def test_beyond_the_limit_there_are_only_bounds():
    result = ask(pig(goal=20), "p.wins", limits={"budget": 0.05})
    low, high = map(Fraction, result.as_json()["bounds"])
    assert (result.verdict, result.value) == ("unknown", None)
    assert low < 0.61556 < high and high - low < 1 and "--budget" in result.remark.en


def test_the_memory_is_a_limit_too(monkeypatch):
    monkeypatch.setattr(search, "_ENTRY", 2**16)
    result = ask(pig(goal=6), "p.wins", limits={"memory": 1})
    assert result.verdict == "unknown" and "--memory" in result.remark.en


def test_a_stated_figure_is_judged():
    def verdict(**stated):
        return ask(goofspiel(), "p.score > 0", **stated, others="random").verdict

    value = ask(goofspiel(), "p.score > 0", others="random").value
    assert verdict(equals=str(value)) == verdict(at_least="1/2") == "proved"
    assert verdict(at_most="1/2") == "refuted"


def test_the_strategy_in_the_json_attains_the_value():
    game = goofspiel()
    line = ask(game, "p.score >= 4", others="random").as_json()
    strategy = line["strategy"]

    def chance(state, to):
        if state.scores()[0] >= 4 or not isinstance(to, int) or not strategy["nodes"][to]["next"]:
            return int(state.scores()[0] >= 4)
        node, actions = strategy["nodes"][to], state.legal_actions()
        actions = [state.parse_action(node["pick"])] if state.actor == 0 else actions
        ends = {step: edge["to"] for edge in node["next"] for step in edge["steps"]}
        return Fraction(sum(chance(state.apply(a), ends[str(a)]) for a in actions), len(actions))

    assert strategy["complete"] and strategy["checked"]
    assert 0 < chance(game.state, strategy["starts"][0]["to"]) == Fraction(line["value"]) < 1


def test_a_strategy_that_falls_short_in_the_engine_proves_nothing(monkeypatch):
    def spoiled(analysis, is_counter):
        graph = build(analysis, is_counter)
        return graph._replace(nodes=[n._replace(pick=None) for n in graph.nodes])

    monkeypatch.setattr(deciding, "build", spoiled)
    assert ask(pig(), "p.wins").verdict == "unknown"


def test_a_refutation_has_a_reply_to_each_try():
    result = ask(goofspiel("prize 3"), "round == 1 and p.score > 0", others="sure")
    replies = [line.en for depth, line in result.account.lines if depth]
    assert result.verdict == "refuted" and result.as_json()["strategy"]["counter"]
    assert [reply.split(":")[0] for reply in replies] == ["bid 1", "bid 2", "bid 3"]
    assert "B bid 3" in replies[2]


def test_a_strategy_with_no_branch_is_a_witness_that_replays():
    result = ask(goofspiel("prize 2", cards=2), "p.score == 2", others="helpful")
    assert mr.Game.loads(result.witness).state.scores() == (2, 0)
