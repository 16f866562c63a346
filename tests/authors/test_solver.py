"""Unrolling and induction on small, odd games. A search of the same game gives the right answer."""

import textwrap

import pytest

import mermaid_rules as mr
from mermaid_rules.core.edition import Terms
from mermaid_rules.verify import check, checking, claim, theorems
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.logic.solver import steps
from mermaid_rules.verify.logic.solver_process import solver_process
from mermaid_rules.verify.subset import NotDerivable
from tests.authors.support import write_game

pytest.importorskip("z3", reason="the prover needs z3")

SOLVERS = ("unrolling", "induction")
GAME = """
from typing import NamedTuple
from attrs import evolve, frozen
from mermaid_rules import define
from mermaid_rules.define import Action, Choice, Deadlock, Event, Task, put

@frozen
class Go(Action):
    n: int | bool

@frozen
class Done(Event): ...

{before}

@frozen(slots=False)
class Table(define.State):
    x: int = 0
{fields}
    def scores(self): return {scores}

@frozen
class Ask(Choice):
    def options(self, state): return {options}
    def answer(self, state, action, tell):
{answer}

{after}

class Game(define.Definition):
    name = "NAME"
    players = 1
{own}
    def setup(self, players, edition): return Table(edition), {tasks}
"""
USUAL = {
    **dict.fromkeys(("before", "fields", "after", "own"), ""),
    "answer": "return state, ()",
    "options": "(Go(0), Go(1))",
    "scores": "(self.x,)",
    "tasks": "(Ask(0),)",
}
LOCK = """
@frozen
class Dial(Choice):
    left: int
    def options(self, state): return tuple(Go(n) for n in range(10))
    def answer(self, state, action, tell):
        if action.n != 7:
            return state, ()
        return (state, (Dial(0, self.left - 1),)) if self.left else ({opened}, ())

@frozen
class End(Task):
    def run(self, state, tell):
        tell(Done, "done", None)
        return state, (Ask(0),)
"""


@pytest.fixture
def load(tmp_path):
    def load(**parts):
        parts = {key: textwrap.dedent(text) for key, text in (USUAL | parts).items()}
        for key, depth in {"fields": 1, "own": 1, "answer": 2}.items():
            parts[key] = textwrap.indent(parts[key], "    " * depth)
        write_game(tmp_path, GAME.format(**parts))
        return mr.load_game(tmp_path)

    return load


@pytest.fixture(autouse=True)
def brief_scouting(monkeypatch):
    monkeypatch.setattr("mermaid_rules.verify.default.scouting.STEPS", 400)


def locked(opened, test="False", **parts):
    """A game whose rare turn of events needs seven right answers in a round: no sample has it."""
    return parts | {
        "options": "(Go(0),)",
        "answer": f"return evolve(state, x=1 if {test} else 0), (Dial(0, 6), End())",
        "after": LOCK.format(opened=opened) + parts.get("after", ""),
        "own": "closing = (Done,)\n" + parts.get("own", ""),
    }


def decide(game, method, **keys):
    (result,) = check(claim(game, **keys), method=method, budget=5, examples=0)
    return result


ODD = {
    "over at set-up": (
        {"tasks": "()"},
        [({"always": "over and step == 1"}, "proved"), ({"never": "p.wins"}, "refuted")],
    ),
    "stuck at set-up": (
        {"tasks": "(Deadlock(0),)"},
        [({"always": "stuck"}, "proved"), ({"possible": "over"}, "refuted")],
    ),
    "an automatic start, negative numbers and a deadlock": (
        {
            "after": """
                @frozen
                class Lend(Task):
                    def run(self, state, tell): return evolve(state, x=-1), (Ask(0),)
            """,
            "tasks": "(Lend(),)",
            "options": "(Go(1), Go(2))",
            "answer": """
                x = state.x - action.n
                return evolve(state, x=x), (Ask(0),) if x > -4 else (Deadlock(0),) * (x == -5)
            """,
        },
        [
            ({"minimum": "x"}, -5),
            ({"maximum": "step"}, 3),
            ({"never": "stuck and x != -5"}, "proved"),
            ({"never": "over and count(x < 0) == 2"}, "refuted"),
        ],
    ),
    "a question that may have no options": (
        {
            "after": """
                @frozen
                class Maybe(Choice):
                    def options(self, state): return tuple(Go(n) for n in range(state.x))
                    def answer(self, state, action, tell): return evolve(state, x=5), ()
                    def run(self, state, tell): return evolve(state, x=-3), ()
            """,
            "answer": "return evolve(state, x=action.n), (Maybe(0),)",
        },
        [({"minimum": "x"}, -3), ({"always": "x != -3 or over and step == 1"}, "proved")],
    ),
    "a filter that takes out two equal cards": (
        {
            "after": """
                @frozen
                class Last(Choice):
                    def options(self, state): return tuple([Go(n) for n in (1, 1) if n != state.x])
                    def answer(self, state, action, tell): return state, ()
                    def run(self, state, tell): return evolve(state, x=9), ()
            """,
            "answer": "return evolve(state, x=action.n), (Last(0),)",
        },
        [({"maximum": "x"}, 9)],
    ),
    "a hand of records": (
        {
            "before": "@frozen\nclass Card:\n    rank: int\n    suit: str",
            "fields": "hand: tuple = (Card(1, 'b'), Card(2, 'a'), Card(3, 'b'))",
            "options": "tuple(Go(card.rank) for card in state.hand)",
            "answer": """
                left = (card for card in state.hand if card.rank != action.n)
                hand = tuple(sorted(left, key=lambda card: card.suit))
                state = evolve(state, hand=hand, x=sum(card.rank for card in hand))
                return state, (Ask(0),) if hand else ()
            """,
        },
        [({"maximum": "x"}, 5), ({"never": "over and step < 3"}, "proved")],
    ),
    "winners that build on super()": (
        {
            "fields": "def winners(self): return tuple(s for s in super().winners() if self.x)",
            "answer": "return evolve(state, x=action.n), ()",
        },
        [({"always": "p.wins == (x == 1)"}, "proved"), ({"always": "p.wins"}, "refuted")],
    ),
    "actions that are equal but not the same": (
        {
            "fields": "turn: int = 0",
            "options": "[(Go(0), Go(1)), (Go(1),), (Go(True),)][state.turn]",
            "answer": """
                if state.turn:
                    return evolve(state, x=2 if action.n is True else 1), ()
                return evolve(state, turn=1 + action.n), (Ask(0),)
            """,
        },
        [({"maximum": "x"}, 2), ({"minimum": "x", "given": "over"}, 1)],
    ),
}


@pytest.mark.parametrize("name", ODD)
def test_every_method_gives_the_right_answer(load, name):
    parts, claims = ODD[name]
    game = load(**parts)
    for keys, right in claims:
        for method in ("search", *SOLVERS):
            result = decide(game, method, **keys)
            found = result.value if result.verdict == "proved" and right != "proved" else None
            assert (result.verdict if found is None else found) == right, (keys, method)


@pytest.mark.parametrize(
    ("usual", "rare", "test"),
    [
        ("0", "False", "state.odd is False"),
        ("(0, 0)", "Spot(0, 0)", "isinstance(state.odd, Spot)"),
        ("(0, 1)", "(0, True)", "state.odd[1] is True"),
        ("3", "40", "state.odd > 3"),
    ],
)
def test_a_guessed_shape_leaves_out_no_value_that_a_game_reaches(load, usual, rare, test):
    parts = {
        "before": "class Spot(NamedTuple):\n    a: int\n    b: int",
        "fields": f"odd: object = {usual}",
    }
    game = load(**locked(f"evolve(state, odd={rare})", test, **parts))
    result = decide(game, "induction", never="x == 1")
    assert result.verdict == "refuted"
    assert len(mr.Game.loads(result.witness).actions) >= 10


@pytest.mark.parametrize("method", SOLVERS)
def test_an_error_that_no_sample_meets_is_raised_with_its_moves(load, method):
    game = load(**locked("evolve(state, x=1 // state.x)"))
    with pytest.raises(mr.BadInput, match=r"(?s)game\.py:\d+: .*ZeroDivision.*go 0(, go 7){7}$"):
        decide(game, method, never="x < 0")


@pytest.mark.parametrize("method", SOLVERS)
def test_so_is_an_error_in_a_name_of_the_claim(load, method):
    share = "def share(state) -> int: return 6 // (2 - state.x)"
    game = load(**locked("evolve(state, x=2)", before=share, own="names = (share,)"))
    with pytest.raises(mr.BadInput, match=r"(?s)in share: ZeroDivision.*(, go 7){7}$"):
        decide(game, method, never="share < 0")


REFUSED = {
    "over 1000 questions": {"own": "closing = (Done,)", "answer": "return state, (Ask(0),)"},
    "changes the class of the state": {
        "after": "@frozen(slots=False)\nclass Late(Table): ...",
        "answer": "return Late(state.edition), ()",
    },
    "the agenda": {
        "own": "closing = (Done,)",
        "after": """
            @frozen
            class Peek(Choice):
                def options(self, state): return (Go(0),)
                def answer(self, state, action, tell):
                    return evolve(state, x=int(state.is_over)), ()
        """,
        "answer": "return Table(state.edition), (Peek(0),)",
    },
    r"game\.py:\d+: .*`try:`": {
        "answer": "try:\n    return state, ()\nexcept KeyError:\n    return state, ()"
    },
}


@pytest.mark.parametrize("why", REFUSED)
def test_what_cannot_be_derived_is_refused_and_left_to_search(load, monkeypatch, why):
    monkeypatch.setattr("mermaid_rules.verify.default.backend.SAMPLES", 1)
    game = load(**REFUSED[why])
    for _ in range(2):
        with pytest.raises(NotDerivable, match=why):
            decide(game, "unrolling", never="x == 1")
    result = decide(game, None, never="x == 1")
    assert (result.verdict, result.method) == ("proved", "search")


def test_a_refusal_in_a_late_round_does_not_spoil_an_early_witness(load):
    answer = """
        if state.x == 6:
            print("late")
        return evolve(state, x=state.x + 1), (Ask(0),)
    """
    game = load(answer=answer)
    with pytest.raises(NotDerivable, match="print"):
        decide(game, "unrolling", never="x < 0")
    assert decide(game, "unrolling", never="x == 2").verdict == "refuted"


def test_an_endless_game_is_bounded_until_induction_proves_it(load):
    even = "@define.invariant\ndef even(state):\n    if state.x % 2:\n        yield 'odd'"
    answer = "return evolve(state, x=(state.x + 2 * action.n) % 4), (Ask(0),)"
    game = load(answer=answer, before=even, own="invariants = (even,)")
    unrolled = decide(game, "unrolling", never="x == 3")
    assert (unrolled.verdict, unrolled.depth) == ("bounded", 128)
    assert decide(game, "induction", never="x == 3").verdict == "proved"
    for late in ("step == 200", "count(x == 0) == 200"):
        result = decide(game, "induction", never=late)
        assert (result.verdict, result.depth) == ("bounded", 5)


def test_a_loop_that_only_the_solver_can_see_the_end_of_is_left_to_unrolling(load, monkeypatch):
    halve = """
        @frozen
        class Halve(Task):
            def run(self, state, tell):
                if state.x % 2:
                    return state, ()
                return evolve(state, x=state.x // 2), (Halve(),)
    """
    answer = "return evolve(state, x=action.n), (Halve(),)"
    game = load(after=halve, options="(Go(8), Go(12))", answer=answer)
    with pytest.raises(NotDerivable, match="`Halve` may come over 64 times"):
        decide(game, "induction", never="x == 2")
    monkeypatch.setattr(backend_of(game), "searches_first", False)
    monkeypatch.setattr(backend_of(game), "methods", ("induction", "unrolling"))
    result = decide(game, None, maximum="x")
    assert (result.verdict, result.value, result.method) == ("proved", 3, "unrolling")


def test_a_score_may_become_a_bool(load):
    game = load(**locked("evolve(state, x=state.x < action.n)") | {"tasks": "(Dial(0, 6),)"})
    assert decide(game, "unrolling", maximum="p.score").value == 1


def test_a_question_on_a_path_that_contradicts_itself_is_never_asked(load):
    parts = {
        "fields": "odd: bool = False\nboth: bool = False",
        "options": "(Go(0), Go(1), Go(2), Go(3))",
        "answer": """
            odd, high = action.n % 2 == 1, action.n > 1
            return evolve(state, odd=odd, both=high & odd), (Next(0),) if high else ()
        """,
        "after": """
            @frozen
            class Next(Task):
                stage: int
                def run(self, state, tell):
                    if self.stage:
                        return state, () if state.both else (Ask(0),)
                    return state, (Next(1),) if state.odd else ()
        """,
    }
    assert decide(load(**parts), "unrolling", always="over").verdict == "proved"


def test_a_number_that_doubles_is_too_large_and_no_hang(load):
    game = load(answer="return evolve(state, x=2 * state.x + action.n), (Ask(0),)")
    result = decide(game, "unrolling", never="x < 0")
    assert (result.verdict, result.depth) == ("bounded", 8)
    assert "too large" in result.remark.en


def test_so_are_agendas_that_multiply(load, monkeypatch):
    monkeypatch.setattr("mermaid_rules.verify.default.rounds.MOST_WAITING", 8)
    game = load(answer="return state, (Ask(0),) * (1 + action.n)")
    result = decide(game, "unrolling", never="x < 0")
    assert (result.verdict, result.depth) == ("bounded", 8)
    assert "too large" in result.remark.en


def test_a_set_in_the_state_does_not_multiply_its_cases(load):
    answer = (
        "seen = state.seen | {action.n}\nreturn evolve(state, seen=seen, x=len(seen)), (Ask(0),)"
    )
    game = load(fields="seen: frozenset = frozenset()", answer=answer)
    assert decide(game, "unrolling", never="x == 3").depth == 128


@pytest.mark.parametrize("method", SOLVERS)
def test_every_script_of_a_proof_is_unsat(load, method):
    game = load(**ODD["a hand of records"][0])
    jobs = checking.plan([claim(game, never="x > 5")], Terms(), None, 5, method, export=True)
    (result,) = checking.run(jobs)
    assert result.verdict == "proved" and len(result.obligations) > 1
    with solver_process() as solver:
        assert {solver.call("solve", text, steps(5))[0] for text in result.obligations} == {"unsat"}


INVARIANTS = """
@frozen
class Rulings(define.Rulings):
    prize: str = define.ruling("What is in the safe?", {"two": "2 points.", "three": "3 points."})

@define.invariant
def never_one(state):
    if state.x == 1:
        yield "one"

@define.invariant
def never_three(state):
    if state.x == 3:
        yield "three"

@define.invariant
def always_something(state):
    if not state.x:
        yield "nothing"

@define.invariant
def only_sevens_pay(before, action, after, events):
    if after.x > before.x and action != Go(7):
        yield "paid"

@define.invariant
def nothing_pays(before, action, after, events):
    if after.x > before.x:
        yield "paid"

@define.invariant
def divides(state):
    if 6 // (2 - state.x) > 9:
        yield "much"

@define.invariant
def unreadable(state):
    del state
    yield from ()
"""


def test_an_invariant_is_a_theorem_only_if_it_holds_under_every_reading(load):
    true, false = ["never_one", "only_sevens_pay"], ["never_three", "nothing_pays", "divides"]
    names = [*true, *false, "always_something", "unreadable"]
    own = f"rulings = Rulings\ninvariants = ({', '.join(names)})"
    opened = "evolve(state, x=2 if state.edition.rulings.prize == 'two' else 3)"
    game = load(**locked(opened, before=INVARIANTS, own=own))
    found = theorems.attempt(game, 1, names, budget=5)
    assert [each.invariant for each in found if each.is_proved] == true
    assert [each.invariant for each in found if each.is_broken] == [*false, "always_something"]
    assert "outside the subset" in found[-1].why.en
