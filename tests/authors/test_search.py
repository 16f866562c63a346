"""The breadth-first search: what it keeps apart, its limits and errors, and its use in `check`."""

import gc
import tracemalloc

import pytest
from attrs import field, frozen

import mermaid_rules as mr
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.backend import OUT_OF_BUDGET, Search
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.search import walking
from mermaid_rules.verify.search.graph import Graph
from mermaid_rules.verify.search.interning import Interner
from tests.authors.support import GOOFSPIEL, PIG, write_game
from tests.authors.test_methods import ISLAND, SHIP

GAME = """
from attrs import evolve, frozen
from mermaid_rules import define

@frozen(slots=False)
class Table(define.State):
    points: int = 0
    note: object = 0

    def scores(self):
        return (self.points,)

@frozen
class Pick(define.Action):
    n: int

@frozen
class Ended(define.Event): ...

@frozen
class Turn(define.Choice):
    def options(self, state):
        return (Pick(0), Pick(1))

    def answer(self, state, action, tell):
        {answer}

class Game(define.Definition):
    name, players = "NAME", 1
    rules = {{"left": "Left.", "right": "Right."}}
    {more}

    def setup(self, players, edition):
        return Table(edition), {tasks}
"""
ANSWER_LINE = GAME.splitlines().index("        {answer}") + 1
SIDES = 'tell(define.Event, ("left", "right")[action.n], 0); return state, (self,)'


def write(tmp_path, answer, more="", tasks="(Turn(0),)"):
    source = GAME.format(answer=answer, more=more, tasks=tasks)
    write_game(tmp_path / "game", source)
    return mr.load_game(tmp_path / "game")


def search(game, players=None, house=None, budget=1, memory=64, **keys):
    limits = {"budget": budget, "memory": memory, "method": "search"}
    (result,) = check(claim(game, **keys), players=players, house=house, **limits, examples=0)
    return result


def moves(result):
    return [str(action) for action in mr.Game.loads(result.witness).actions]


@pytest.fixture
def pig():
    return mr.load_game(PIG)


def test_values_get_one_number_only_if_no_rule_could_tell_them_apart():
    tables = FrozenDict(a=1, b=2), FrozenDict(b=2, a=1)

    @frozen
    class Noted:
        note: int = field(eq=False)

    different = [
        Noted(0),
        Noted(1),
        1,
        True,
        1.0,
        0.0,
        -0.0,
        (1,),
        (True,),
        frozenset([1]),
        frozenset([True]),
        *tables,
    ]
    interner = Interner()
    assert len(set(interner.numbers(different))) == len(different)
    one, other = ((10**30, frozenset(order)) for order in ([0, 8], [8, 0]))
    assert interner.number(one) == interner.number(other)


def test_states_that_are_equal_but_differ_are_both_followed(tmp_path):
    answer = "return evolve(state, note=(1, True)[action.n], points=int(state.note is True)), ()"
    game = write(tmp_path, answer, tasks="(Turn(0), Turn(0))")
    assert moves(search(game, never="p.score == 1")) == ["pick 1", "pick 0"]


def test_an_endless_game_is_closed_though_the_claim_counts(tmp_path):
    game = write(tmp_path, SIDES)
    assert search(game, always='step > 5 or count(fired("left")) <= 5').verdict == "proved"
    assert search(game, always='count(fired("left")) >= p.score').verdict == "proved"
    late = search(game, never='count(fired("left")) == 9 + 9 + 9 and not ever(fired("right"))')
    assert moves(late) == ["pick 0"] * 27
    assert len(moves(search(game, possible="step - 9 - 9 == 9"))) == 27


def test_counts_that_grow_for_ever_are_never_taken_for_equal(tmp_path):
    game = write(tmp_path, SIDES)
    true = search(game, always='count(fired("left")) + count(fired("right")) == step', budget=0.1)
    assert true.verdict == "bounded" and true.depth > 20
    most = search(game, maximum='count(fired("left"))', budget=0.01)
    assert (most.verdict, most.value, most.bounds[1]) == ("bounded", None, None)
    assert most.bounds[0] >= most.depth > 100


def test_a_round_that_can_go_on_for_ever_is_closed(tmp_path):
    answer = (
        'tell(*[(define.Event, "left", 0), (Ended, "right", 0)][action.n]); return state, (self,)'
    )
    game = write(tmp_path, answer, more="closing = (Ended,)")
    assert search(game, always='fired("right")').verdict == "proved"
    twice = search(game, never='count(fired("left", p)) == 2')
    assert moves(twice) == ["pick 0", "pick 1"] * 2


def test_the_last_step_ends_a_round_and_so_does_a_start_with_no_move(tmp_path):
    answer = "return evolve(state, points=action.n), ()"
    game = write(tmp_path / "a", answer, more="closing = (Ended,)")
    assert moves(search(game, possible="over and p.score == 1")) == ["pick 1"]
    idle = write(tmp_path / "b", answer, tasks="(define.Deadlock(0),)")
    assert search(idle, never="stuck").verdict == "refuted"


def test_a_depth_is_covered_in_full_and_does_not_depend_on_earlier_claims(tmp_path):
    game = write(tmp_path, "return evolve(state, points=2 * state.points + action.n), (self,)")
    first = search(game, never="p.score < 0", budget=0.01)
    assert (first.verdict, first.depth, first.grounds) == ("bounded", 6, "none")
    assert "--budget" in first.remark.en
    assert search(game, never="p.score == 63", budget=0.01).verdict == "refuted"
    assert search(game, never="p.score == 127", budget=0.01).verdict == "bounded"
    assert search(game, never="p.score == 127", budget=0.1).verdict == "refuted"
    assert search(game, never="p.score < 0", budget=0.01).as_json() == first.as_json()


@pytest.mark.parametrize(
    ("game", "players", "house", "keys"),
    [
        ("pig", 4, None, {"never": "p.score < 0"}),
        ("pig", 2, {"goal": 4}, {"always": 'count(fired("bust")) <= step'}),
        ("goofspiel", 2, None, {"never": "p.score < 0"}),
        ("abandon-ship", 3, None, {"never": "pips < 0"}),
        ("mermaid-island", 3, None, {"never": "p.gained < 0"}),
    ],
)
def test_a_search_holds_no_more_memory_than_it_is_given(pig, game, players, house, keys):
    mr.load_game(GOOFSPIEL)
    search(game, players, house, budget=0.01, **keys)
    gc.collect()
    tracemalloc.start()
    try:
        result = search(game, players, house, budget=100, memory=1, **keys)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert result.verdict in ("bounded", "unknown") and "1 MB" in result.remark.en
    assert peak < 2**20


def test_claims_share_one_graph_and_an_extreme_takes_one_pass(pig, monkeypatch):
    calls = []
    for owner, name in ((Graph, "__init__"), (walking, "_walk")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, f=real, n=name: calls.append(n) or f(*a))
    results = check(
        [claim(pig, maximum="p.score"), claim(pig, never="p.score == 1")],
        players=2,
        house={"goal": 7},
    )
    assert [(r.verdict, r.value, r.method) for r in results] == [
        ("proved", 12, "search"),
        ("proved", None, "search"),
    ]
    assert calls == ["__init__", "_walk", "_walk"]


def test_an_error_in_a_rule_is_reported_with_its_line_and_moves(tmp_path):
    points = "(state.points + 1) * action.n + 0 // (20 - state.points)"
    answer = f"return evolve(state, points={points}), (self,)"
    with pytest.raises(mr.BadInput) as caught:
        search(write(tmp_path, answer), never="p.score < 0")
    assert f"game.py:{ANSWER_LINE}: in Turn.answer: ZeroDivisionError" in str(caught.value)
    assert str(caught.value).endswith("The moves that lead there: " + "pick 1, " * 20 + "pick 0")


def test_a_rule_that_is_not_pure_is_refused(tmp_path):
    answer = (
        "Game.calls += 1; points = (state.points + 1) * action.n % 40; "
        "return evolve(state, points=points, note=points > 20 and Game.calls % 2), (self,)"
    )
    game = write(tmp_path, answer, more="calls = 0")
    with pytest.raises(mr.BadInput, match=r"game\.py:\d+: the same move .* two outcomes"):
        search(game, never="p.score < 0")


def test_a_state_that_can_change_is_refused(tmp_path):
    fields = "points=(state.points + 1) * action.n, note=([],) * (state.points > 20)"
    answer = f"return evolve(state, {fields}), (self,)"
    with pytest.raises(mr.BadInput, match="list"):
        search(write(tmp_path, answer), never="p.score < 0")


def test_rules_outside_the_subset_are_searched_and_the_verdict_says_why(tmp_path):
    answer = "return evolve(state, points=int(f'{state.points + action.n:x}', 16) % 600), (self,)"
    game = write(tmp_path, answer)
    (result,) = check(claim(game, never="p.score >= 600"), budget=1)
    assert (result.verdict, result.method, result.grounds) == ("proved", "search", "search")
    assert f"game.py:{ANSWER_LINE}" in result.remark.en and "600 in all" in result.remark.en
    with pytest.raises(mr.BadInput, match=rf"game\.py:{ANSWER_LINE}"):
        check(claim(game, never="p.score >= 600"), method="unrolling")


def test_a_search_settles_what_the_solver_leaves_open_on_a_small_island(monkeypatch):
    backend = backend_of("mermaid-island")
    monkeypatch.setattr(backend, "solve", lambda *_: Search(remark=OUT_OF_BUDGET))
    asked = claim(never="p.certificates > 1")
    (small,) = check(asked, house=ISLAND)
    assert (small.verdict, small.method) == ("proved", "search")
    monkeypatch.setattr(backend, "explore", None)
    (usual,) = check(claim(never="p.column > 5"), players=1)
    assert (usual.verdict, usual.remark) == ("unknown", OUT_OF_BUDGET)


def test_a_search_proves_nothing_of_other_components():
    keys = {"house": SHIP, "components": "any", "budget": 10}
    result = search("abandon-ship", never="p.cheese_points > 1", **keys)
    assert (result.verdict, result.depth) == ("unknown", None)
    assert "another set" in result.remark.en
    assert search("abandon-ship", never="p.cheese_points > 0", **keys).verdict == "refuted"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--method", "induction"), "induction cannot decide claims about mermaid-island"),
        (("--method", "serch"), "did you mean 'search'"),
        (("--memory", "0"), "memory"),
    ],
)
def test_a_method_or_a_cap_that_cannot_apply_is_refused(cli, arguments, said):
    run = cli("check", *arguments)
    assert run.status == 2 and said in run.err


CLAIMS = """
format = 1
game = "NAME"

[[claim]]
id = "calm"
never = "p.score > 0"

[[claim]]
id = "left"
never = 'count(fired("left")) == 2'
"""


def test_check_says_what_a_search_has_shown_and_that_it_has_no_obligations(cli, tmp_path):
    folder, source = (
        tmp_path / "game",
        GAME.format(answer=SIDES, more="", tasks="(Turn(0),)"),
    )
    write_game(folder, source, **{"claims.toml": CLAIMS})
    saved = "--smt2", tmp_path / "smt", "--witnesses", tmp_path / "w"
    run = cli("check", "--game", folder, "--detail", *saved)
    text = " ".join(run.out.split())
    assert run.status == 0 and "z3" not in text
    assert "proved for 1 player: a search of every state shows that no game breaks it." in text
    assert "No game shows this in fewer than 2 steps." in text
    assert "has no obligations" in run.err and not list(tmp_path.glob("smt/*"))
    assert len(mr.Game.load(tmp_path / "w" / "left-1.toml").actions) == 2
    lines = cli("check", "--game", folder, "--json", "--workers", 2).lines
    assert [(line["verdict"], line["method"]) for line in lines] == [
        ("proved", "search"),
        ("refuted", "search"),
    ]


def test_a_proof_by_search_is_not_called_confirmed(pig):
    pytest.importorskip("cvc5")
    (result,) = check(claim(pig, never="p.score == 1"), players=2, house={"goal": 3}, confirm=True)
    assert result.verdict == "proved" and "nothing to confirm" in result.as_json()["warning"]


def test_a_game_with_no_claims_is_told_where_to_write_them(cli, tmp_path):
    write(tmp_path, SIDES)
    run = cli("check", "--game", tmp_path / "game")
    assert run.status == 2 and "claims.toml" in run.err
