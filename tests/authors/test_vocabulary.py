"""The names that claims about an author's game may use, and the mistakes in declaring them."""

import pytest

import mermaid_rules as mr
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.backends import backend_of
from tests.authors.support import write_game

GAME = '''
from enum import Enum
from typing import Literal
from attrs import evolve, frozen
from mermaid_rules import define
from mermaid_rules.define import Action, Choice, put

Phase = Enum("Phase", "EARLY LATE")

@frozen
class Numbers(define.Numbers):
    goal: int = define.number(3, 1, 9, "the points to reach")

@frozen(slots=False)
class Table(define.State):
    coins: tuple[int, ...]
    phase: Phase = Phase.EARLY
    side: Literal["sun", "moon"] = "sun"
    lit: bool = False
    note: str = ""
    def scores(self): return self.coins

@frozen
class Take(Action):
    coins: int

@frozen
class Turn(Choice):
    def options(self, state): return Take(1), Take(2)
    def answer(self, state, action, tell):
        coins = put(state.coins, self.seat, action.coins)
        return evolve(state, coins=coins, phase=Phase.LATE, lit=action.coins == 2), ()

def total(state) -> int:
    """The coins
    on the table.

    This is not part of its meaning.
    """
    return sum(state.coins)

def leads(state, seat) -> "bool": return state.coins[seat] > state.coins[1 - seat]

def sky(state) -> Literal["sun", "moon"]: return "moon" if state.lit else "sun"

# more

class Game(define.Definition):
    name = "NAME"
    numbers = Numbers
    names = (total, leads, sky, OTHERS)
    # own
    def setup(self, players, edition): return Table(edition, (0,) * players), (Turn(0), Turn(1))
'''


def load(folder, more="", others="", own=""):
    source = GAME.replace("# more", more).replace("OTHERS", others).replace("# own", own)
    write_game(folder, source)
    return mr.load_game(folder)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load(tmp_path_factory.mktemp("game"))


def test_the_names_come_from_the_numbers_the_fields_and_the_functions(game):
    vocabulary = backend_of(game).vocabulary
    own = {"goal", "phase", "side", "lit", "total", "sky"}
    assert set(vocabulary.names) == {"step", "over", "stuck", *own}
    assert set(vocabulary.fields) == {"seat", "score", "wins", "coins", "leads"}
    assert vocabulary.names["total"].means.en == "The coins on the table."
    assert vocabulary.names["goal"].means.en == "the points to reach"


@pytest.mark.parametrize("method", ["search", "unrolling", "induction"])
def test_each_kind_of_name_has_its_value(game, method):
    if method != "search":
        pytest.importorskip("z3", reason="the prover needs z3")
    true = [
        'phase == "late" and side == "sun" and goal == 3 and not stuck',
        "total == sum(q.coins for q in players) and p.score == p.coins",
        "over == (step == 2) and (sky == side) != lit",
        "not (over and p.leads) or p.wins",
        'over or p.leads == (p.seat == "A")',
    ]
    false = ["total < 4", "p.wins == over", 'sky == "sun"']
    results = check([claim(game, always=text) for text in true + false], method=method, examples=0)
    assert [r.verdict for r in results] == ["proved"] * len(true) + ["refuted"] * len(false)


def test_a_claim_without_play_reads_the_numbers_in_use(game):
    stated = claim(game, holds="goal > players")
    verdicts = [check(stated, house={"goal": n}, examples=0)[0].verdict for n in (2, 3)]
    assert verdicts == ["refuted", "proved"]


@pytest.mark.parametrize(
    ("text", "words"),
    [('note == ""', "note"), ("totl > 0", "total"), ('phase == "middle"', "middle")],
)
def test_a_name_or_a_word_that_the_game_lacks_is_refused(game, text, words):
    with pytest.raises(mr.BadInput, match=words):
        claim(game, always=text)


@pytest.mark.parametrize(("unit", "name"), [("turn", "turn"), ("half day", "round")])
def test_the_rounds_number_is_named_after_the_round(tmp_path, unit, name):
    game = load(tmp_path, own=f"round_name = {unit!r}")
    assert check(claim(game, maximum=name), method="search")[0].value == 2


def test_an_authors_function_comes_before_a_field_and_the_rounds_number(tmp_path):
    more = "def lit(state) -> int: return 7\ndef step(state) -> int: return 9"
    game = load(tmp_path, more, "lit, step")
    assert check(claim(game, always="lit + step == 16"), method="search")[0].verdict == "proved"


@pytest.mark.parametrize(
    ("more", "other", "words"),
    [
        ("def odd(state): return 1", "odd", "say what odd returns"),
        ("def odd(state) -> float: return 1.5", "odd", "say what odd returns"),
        ("def odd(state, seat, more) -> int: return 1", "odd", "must take the state"),
        ("def over(state) -> bool: return True", "over", "already have the name over"),
        ("def score(state, seat) -> int: return 1", "score", r"already have the name p\.score"),
        ("", "total", "already have the name total"),
        ("", "lambda state: 1", "made with `def`"),
        ("def odd(state) -> int: return None", "odd", "odd is None, which is not of the type"),
        ("def odd(state) -> Literal['a']: return 'b'", "odd", "odd is 'b', which is not of"),
    ],
)
def test_a_mistake_in_a_name_is_reported_with_its_line(tmp_path, more, other, words):
    with pytest.raises(mr.BadInput, match=rf"game\.py:\d+: .*{words}"):
        check(claim(load(tmp_path, more, other), always="odd == odd"), method="search")
