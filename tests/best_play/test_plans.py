"""Plans and counter-plans, held to the engine and to a plain search."""

import json
from functools import cache
from random import Random

import pytest
from attrs import evolve

import mermaid_rules as mr
from mermaid_rules import verify
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.island.actions import Commit, Flip
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.verify import checking, witness
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play.plans import proving, settle, storing
from mermaid_rules.verify.best_play.plans.learning import Learner
from mermaid_rules.verify.best_play.plans.plan import Cue, Plan, Preference
from mermaid_rules.verify.best_play.plans.support import support_of
from mermaid_rules.verify.best_play.plans.synthesis import Synthesis
from mermaid_rules.verify.best_play.plans.tree import Tree
from mermaid_rules.verify.ledger import chapters
from mermaid_rules.verify.logic.solver import second_opinion
from mermaid_rules.verify.origin import as_origin
from mermaid_rules.verify.policies.playout import play
from mermaid_rules.verify.policies.policy import Policy
from mermaid_rules.verify.subset import NotDerivable
from tests.authors.support import GOOFSPIEL, PIG

ISLAND = "mermaid-island"
TINY = {
    "columns": 2,
    "rows": 1,
    "rounds": 3,
    "hand": {"gather": 1, "subdue": 0},
    "treasure": [{"columns": [1, 2], "cards": [1, 2]}],
    "monster_columns": {"4": [], "6": []},
    "tides": {tide: int(tide in ("calm", "dawn", "bento")) for tide in SPEC.ids("tide")},
}
SURE = {claim.id: claim for claim in chapters()["sure"]}
slow = pytest.mark.slow


def job_of(claim, players, budget=300, origin=None):
    counts = evolve(claim, players=(players,))
    (job,) = checking.plan([counts], Terms(), None, budget, origin=origin and as_origin(origin))
    return job


def asked(game, expression, players, seat="A", budget=300, origin=None, **keys):
    game = game if isinstance(game, str) else mr.load_game(game)
    return job_of(
        verify.claim(game, can_force=expression, seat=seat, **keys), players, budget, origin
    )


def settled(*arguments, **keys):
    job = asked(*arguments, **keys)
    return settle(job.claim, job.scope)


def can_force(start, seat, goal):
    """Minimax, for a seat that has nothing to guess. `goal` must stay true once it is."""

    @cache
    def wins(state):
        if goal(state):
            return True
        after = (wins(state.apply(action)) for action in state.legal_actions())
        return bool(state.legal_actions()) and (any if state.actor == seat else all)(after)

    return wins(start)


def plan_of(result, start):
    """The plan that `--json` gives, read back."""
    backend, rng, states = backend_of(result.claim.game), Random(0), []
    for _ in range(30):
        states.append(start)
        while legal := states[-1].legal_actions():
            states.append(states[-1].apply(rng.choice(legal)))
    actions = {str(action): action for state in states for action in state.legal_actions()}
    cues = support_of(backend, Scope(result.players, result.edition, 0)).cues(
        states, result.claim.seat
    )
    strategy = json.loads(json.dumps(result.as_json()))["strategy"]
    return Plan(storing.preferences(strategy, actions.get, cues), backend.closing)


def every_end(plan, state, seat, memory=1):
    """The end of each game in which the seat makes any move that its plan allows."""
    legal = state.legal_actions()
    if not legal:
        yield state
    for action in (
        plan.options(state.view(seat), memory) if legal and state.actor == seat else legal
    ):
        after, events = state.step(action)
        yield from every_end(plan, after, seat, plan.notice(memory, None, events))


def assert_defeats_every_try(result):
    """The counter-plan is legal, answers each option of the seat, and plays on to the end."""
    strategy, seat = result.as_json()["strategy"], result.claim.seat
    backend, ends = backend_of(result.claim.game), 0

    def walk(game, replies):
        nonlocal ends
        legal = {str(action): action for action in game.state.legal_actions()}
        assert replies.keys() <= legal.keys()
        assert replies.keys() == legal.keys() if game.state.actor == seat else replies or not legal
        if not legal:
            ends += 1
            played = witness.play(backend, game)
            assert not any(played.values(result.claim.showing(), seat))
        for text, rest in replies.items():
            walk(game.apply(legal[text]), rest)

    game = mr.Game(backend.definition.start(strategy["players"], result.edition))
    for text in strategy["opening"]:
        game = game.apply(game.state.parse_action(text))
    walk(game, strategy["replies"])
    assert ends == strategy["games"]
    assert mr.Game.loads(result.witness).state.is_over


@pytest.mark.parametrize(
    ("points", "house", "rulings"),
    [
        (2, {}, {}),
        (3, {}, {"rest_card": "returns"}),
        pytest.param(1, {"bento_points": 0}, {}, marks=slow),
        pytest.param(2, {"bento_points": 0}, {}, marks=slow),
        pytest.param(2, {"bento_points": 0}, {"wash_rounding": "up"}, marks=slow),
        pytest.param(4, {}, {"rest_card": "returns"}, marks=slow),
    ],
)
def test_a_tiny_island_is_decided_as_a_plain_search_decides_it(points, house, rulings):
    result = settled(ISLAND, f"p.score >= {points}", 1, house=TINY | house, rulings=rulings)
    starts = [definition_of(ISLAND).start([c], result.edition) for c in SPEC.ids("character")]
    is_true = all(can_force(each, 0, lambda s: s.scores()[0] >= points) for each in starts)
    assert result.verdict == ("proved" if is_true else "refuted")
    if is_true:
        plan = plan_of(result, starts[0])
        assert min(e.scores()[0] for each in starts for e in every_end(plan, each, 0)) >= points
    else:
        assert_defeats_every_try(result)


def test_a_seat_cannot_force_what_it_could_only_by_seeing_the_others_bid():
    result = settled(GOOFSPIEL, "p.score >= 1", 2, "B", house={"cards": 3})
    start = definition_of("goofspiel").start(2, result.edition)
    assert can_force(start, 1, lambda state: state.won[1] >= 1)  # This search lets B see.
    assert result.verdict == "refuted"


@pytest.mark.parametrize("seat", "AB")
def test_a_plan_in_an_authors_game_holds_in_every_game(seat):
    """Bid the highest card for the highest prize, and nobody takes that prize."""
    result = settled(
        GOOFSPIEL,
        "over and all(q.score <= 3 for q in players if q != p)",
        2,
        seat,
        house={"cards": 3},
    )
    start, own = definition_of("goofspiel").start(2, result.edition), "AB".index(seat)
    assert result.verdict == "proved"
    assert max(end.won[1 - own] for end in every_end(plan_of(result, start), start, own)) == 3


@slow
def test_a_plan_on_the_ship():
    result = settled("abandon-ship", "turn == 1 and die == 'red'", 3)
    assert result.as_json()["strategy"]["preferences"] == [
        {"round": 1, "pick": "use red", "if": []}
    ]


def test_a_counter_plan_may_need_chance_and_the_others_together():
    result = settled(PIG, "p.score >= 1", 2, house={"goal": 2})
    assert result.verdict == "refuted"
    assert_defeats_every_try(result)


def test_what_is_secured_early_counts_at_the_end_only_if_it_lasts():
    for rest in ("round == 1", "p.score >= 2"):
        assert_defeats_every_try(settled(ISLAND, f"over and {rest}", 1, house=TINY))
    result = settled(ISLAND, "over and p.fatigue == 1", 1, house=TINY)
    start = definition_of(ISLAND).start(1, result.edition)
    assert {len(e.players[0].fatigue) for e in every_end(plan_of(result, start), start, 0)} == {1}


@slow
def test_a_point_is_sure_to_last_to_the_end():
    result = settled(ISLAND, "p.score > 0 and over", 3, "B")
    assert (result.verdict, result.as_json()["strategy"]["by_round"]) == ("proved", 6)


def check_of(job, *preferences, horizon=1):
    backend = backend_of(job.claim.game)
    tree = Tree(backend, job.scope, job.claim.showing(), job.claim.seat)
    plan = Plan(preferences, backend.closing)
    return proving.Following(tree, support_of(backend, job.scope), plan, horizon).check(300)


def cue(read):
    return ((Cue(read, (), Text("yes", "是"), Text("no", "否")), True),)


def first_card_is_rest(table):
    return table.committed[0] == "rest"


def someone_has_committed(table):
    return len(table.committed) > 0


def first_bid_is_one(table):
    return table.bids[0] == 1


def test_a_plan_whose_moves_are_illegal_proves_nothing_by_leaving_no_game():
    job = asked(ISLAND, "p.score >= 1", 1)
    assert check_of(job, Preference(1, Commit("rest"))).proof
    for stray in (Preference(1, Flip("calm")), Preference(2, Commit("rest"))):
        start, actions = check_of(job, stray).game
        assert mr.Game(start, actions).state.scores() == (0,)


def test_a_plan_binds_only_its_own_seat():
    job = asked(ISLAND, "all(q.score >= 1 for q in players)", 3)
    assert check_of(job, Preference(1, Commit("rest"))).game


@pytest.mark.parametrize("read", [first_card_is_rest, someone_has_committed])
def test_a_plan_that_peeks_at_a_committed_card_is_refused(read):
    with pytest.raises(NotDerivable, match=r"`committed`, which the seat cannot see"):
        check_of(asked(ISLAND, "p.score >= 1", 3, "B"), Preference(1, Commit("rest"), cue(read)))


def test_a_plan_that_peeks_at_anothers_private_entry_is_refused():
    job = asked(GOOFSPIEL, "p.score >= 1", 2, "B", house={"cards": 2})
    state = definition_of("goofspiel").start(2, job.scope.edition)
    bid = state.apply(state.legal_actions()[0]).legal_actions()[-1]
    with pytest.raises(NotDerivable, match=r"`bids`, which the seat cannot see"):
        check_of(job, Preference(1, bid, cue(first_bid_is_one)))


def test_no_plan_is_proved_from_a_record_whose_secrets_it_might_fit():
    game = mr.Game(mr.new_game(mr.load_game(GOOFSPIEL), 2, house={"cards": 3}))
    for text in ("prize 3", "bid 1"):
        game = game.apply(game.state.parse_action(text))
    assert settled(GOOFSPIEL, "p.score >= 3", 2, "B", origin=game).verdict == "unknown"


def test_the_engine_overrules_a_solver_that_proves_a_false_plan(monkeypatch):
    monkeypatch.setattr(proving.Following, "check", lambda *_: proving.Check(proof=("",)))
    monkeypatch.setattr(Learner, "tidied", lambda _, plan: evolve(plan, preferences=()))
    result = settled(ISLAND, "p.score >= 1", 1)
    assert (result.verdict, "This is a fault" in result.remark.en) == ("unknown", True)


@pytest.mark.parametrize(
    ("limit", "advice"), [({"budget": 0.1}, "--budget"), ({"memory": 1}, "--memory")]
)
def test_at_a_limit_nothing_is_known(limit, advice):
    job = asked(ISLAND, "p.score >= 2", 1)
    result = settle(job.claim, evolve(job.scope, **limit))
    assert (result.verdict, result.witness) == ("unknown", None)
    assert advice in result.remark.en


def test_a_stored_plan_is_proved_again_and_never_trusted(monkeypatch, tmp_path):
    claim = SURE["sure-of-one-point"]
    stored = storing.plan_path(claim, 1).read_text(encoding="utf-8")
    monkeypatch.setattr(storing, "plan_path", lambda *_: tmp_path / "plan.json")
    for text in (stored.replace("rest", "gather"), stored.replace("rest", "nap"), "[", "[]"):
        (tmp_path / "plan.json").write_text(text, encoding="utf-8")
        assert storing.plan_text(settle(claim, job_of(claim, 1).scope)) == stored
    (tmp_path / "plan.json").write_text(stored, encoding="utf-8")
    other = evolve(claim, house={**TINY, "bento_points": 0, "rounds": 1})
    assert settle(other, job_of(other, 1).scope).verdict == "refuted"


def test_a_stored_counter_plan_is_searched_again_and_may_not_move_for_the_seat(
    monkeypatch, tmp_path
):
    path = storing.plan_path(SURE["sure-of-two-points"], 1)
    stored, claim = json.loads(path.read_text(encoding="utf-8")), SURE["sure-of-one-point"]
    monkeypatch.setattr(storing, "plan_path", lambda *_: tmp_path / "plan.json")
    second, third = (each["picks"][0] for each in stored["moves"])
    for more in ([], ["commit subdue", second, "commit gather", third, "commit gather"]):
        wrong = stored | {"opening": stored["opening"] + more}
        (tmp_path / "plan.json").write_text(json.dumps(wrong), encoding="utf-8")
        assert settle(claim, job_of(claim, 1).scope).verdict == "proved"


@slow
def test_the_command_shows_the_plan_and_keeps_its_obligations(cli, tmp_path):
    asking = "check", "sure-of-one-point", "--players", 1, "--workers", 1
    assert "Round 1: commit rest." in cli(*asking, "--smt2", tmp_path).out
    assert "休整" in cli(*asking, "--lang", "zh").out
    assert cli(*asking, "--json").lines[0]["strategy"]["preferences"] == [
        {"round": 1, "pick": "commit rest", "if": []}
    ]
    pytest.importorskip("cvc5")
    assert [second_opinion(file.read_text()) for file in tmp_path.iterdir()] == ["unsat"]


class Spoiler(Policy):
    """Pranks whenever it can, and goes for seat A."""

    name, means = "spoiler", Text("pranks", "捣蛋")

    def choose(self, view, rng, memory=None):
        legal = view.legal_actions()
        return rng.choice([a for a in legal if str(a) in ("commit prank", "jump A")] or legal)


@slow
def test_the_last_seat_is_sure_of_a_point_against_spoilers():
    result = settled(ISLAND, "p.bento > 0", 3, "C", variants=["prank_fest"])
    start = definition_of(ISLAND).start(3, result.edition)
    seated = [Spoiler(), Spoiler(), plan_of(result, start)]
    assert all(play(start, seated, Random(n), 999).players[2].bento for n in range(50))


@slow
def test_the_ledgers_solo_plan_wins_under_the_worst_tides_but_for_momonga(monkeypatch):
    monkeypatch.setattr(Synthesis, "run", lambda _: pytest.fail("it was searched for again"))
    claim = SURE["solo-sure-of-two"]
    result, rng, least = settle(claim, job_of(claim, 1).scope), Random(0), {}
    starts = {c: mr.new_game(ISLAND, [c]) for c in SPEC.ids("character")}
    plan = plan_of(result, starts["otter"])
    for name, start in [*starts.items()] * 100:
        state, number = start, 1
        while legal := state.legal_actions():
            high = [each for each in legal if each in (Flip("spring"), Flip("rip"))]
            options = plan.options(state.view(0), number) if state.actor == 0 else legal
            state, events = state.step(rng.choice(high if high and rng.random() < 0.6 else options))
            number = plan.notice(number, None, events)
        least[name] = min(least.get(name, 99), state.scores()[0])
    assert least.pop("momonga") < 2
    assert set(least.values()) == {2}


@slow
@pytest.mark.parametrize(("name", "players"), [("sure-of-two-points", 1), ("otter-sure-of-two", 3)])
def test_a_stored_counter_plan_needs_no_search_and_defeats_every_try(name, players, monkeypatch):
    monkeypatch.setattr(Synthesis, "run", lambda _: pytest.fail("it was searched for again"))
    claim = SURE[name]
    assert_defeats_every_try(settle(claim, job_of(claim, players).scope))
