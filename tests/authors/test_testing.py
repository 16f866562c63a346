"""`check_game` passes sound games, and each of its checks fails a game with that fault."""

import re

import pytest

import mermaid_rules as mr
from mermaid_rules.define import put
from mermaid_rules.games import SHIPPED
from mermaid_rules.testing import check_game
from mermaid_rules.verify.derive.calls import LIBRARY
from tests.authors.support import PIG, write_game

SOUND = """
import random
from attrs import evolve, frozen
from mermaid_rules import define
from mermaid_rules.define import Action, Choice, Event, Lottery, Task, put

CALLS = []

@frozen
class Rulings(define.Rulings):
    prize: str = define.ruling("What does a match win?", {"one": "1 point.", "two": "2 points."})

@frozen
class Numbers(define.Numbers):
    rounds: int = define.number(3, 1, 5)

@frozen(slots=False)
class Table(define.State):
    points: tuple[int, ...]
    last: int = 0
    hand: int = define.hidden(0)

    def scores(self):
        return self.points

@frozen
class Hide(Action):
    coins: int

@frozen
class Call(Action):
    coins: int

@frozen
class Shown(Event):
    coins: int

@frozen
class Fill(Choice):
    secret = True

    def options(self, state):
        return (Hide(1), Hide(2))

    def answer(self, state, action, tell):
        return evolve(state, hand=action.coins), (Toss(), Guess(1 - self.seat))

@frozen
class Toss(Lottery):
    def options(self, state):
        return (Call(3), Call(4))

    def answer(self, state, action, tell):
        return evolve(state, last=action.coins), ()

@frozen
class Guess(Choice):
    def options(self, state):
        return (Call(1), Call(2))

    def answer(self, state, action, tell):
        tell(Shown, "show", None, state.hand)
        two = state.edition.rulings.prize == "two"
        won = (2 if two else 1) if action.coins == state.hand else 0
        # more
        points = put(state.points, self.seat, state.points[self.seat] + won)
        return evolve(state, points=points, hand=0), ()

@define.invariant
def points_are_earned(state):
    if sum(state.points) > 2 * state.edition.numbers.rounds:
        yield "too many"

class Coins(define.Definition):
    name = "NAME"
    rulings, numbers = Rulings, Numbers
    closing = (Shown,)
    invariants = (points_are_earned,)
    # own

    def setup(self, players, edition):
        rounds = range(edition.numbers.rounds)
        return Table(edition, (0, 0)), tuple([Fill(n % 2) for n in rounds])
"""


def more(line):
    return "# more", line


def own(method, body):
    return "# own", f"def {method}:\n        {body}"


FAULTS = {
    "play: ZeroDivisionError": more("won //= not two"),
    "play: in Coins.setup: ZeroDivisionError": (
        "range(edition.numbers.rounds)",
        "range(edition.numbers.rounds // (edition.numbers.rounds // 3))",
    ),
    "purity: draws on the `random` module": more("two and random.random()"),
    "purity: gave two results: points": more("two and CALLS.append(0); won = len(CALLS) % 2"),
    "purity: may depend on nothing but its state": more(
        "two and CALLS.append(0); won = int(len(CALLS) > 12 and two)"
    ),
    "purity: `apply` and `step` disagree": more("won *= not two or isinstance(tell, list)"),
    "purity: changed the state that it was given": more("two and vars(state).update(last=9)"),
    "purity: last holds something that can change": more(
        "state = evolve(state, last=[]) if two else state"
    ),
    "invariants: points_are_earned: too many": more("won *= 9 if two else 1"),
    "invariants: each seat needs a whole number": more("won = won / 2 if two else won"),
    "invariants: names a seat at which nobody sits": more("two and tell(Event, 'show', 2)"),
    "odds: `call 5` must be both a ticket and an option": (
        "class Toss(Lottery):",
        "class Toss(Lottery):\n    def tickets(self, state):\n"
        "        return (Call(3), Call(4), Call(4 + (state.edition.rulings.prize == 'two')))",
    ),
    "refusals: is not an option, but was accepted": (
        "    def scores",
        "    def apply(self, action):\n"
        "        return super().apply(action) if action in self.legal_actions() else self\n\n"
        "    def scores",
    ),
    "refusals: are both written `hide`": (
        "class Hide(Action):",
        "class Hide(Action):\n    def __str__(self):\n"
        "        return f'hide {self.coins}' if self.coins < 3 else 'hide'",
        "(Hide(1), Hide(2))",
        "(Hide(3), Hide(4)) if state.edition.rulings.prize == 'two' else (Hide(1), Hide(2))",
    ),
    "secrets: its views differ: hand is": ("define.hidden(0)", "0"),
    "secrets: its views differ: agenda is": ("(Toss(), Guess", "(*[Toss()] * action.coins, Guess"),
    "secrets: its views differ: actions is": ("(Call(1), Call(2))", "(Call(state.hand), Call(0))"),
    "secrets: its views differ: points is": (
        "last=action.coins)",
        "last=action.coins, points=(state.hand, 0))",
    ),
    "secrets: `guess` gave a state": own(
        "guess(self, view, rng)", "return evolve(view.table, hand=1, last=7)"
    ),
    "json: Table.last: float has no JSON form": ("last: int", "last: float"),
    "json: which its annotation, str, does not allow": (
        "(Event):\n    coins: int",
        "(Event):\n    coins: str",
    ),
    "pickle: a Call comes back changed from a pickle": (
        "class Call(Action):",
        "class Call(Action):\n    def __reduce__(self):\n        return Call, (0,)",
    ),
    "records: chance is next, not B": (
        "class Call(Action):",
        "class Call(Action):\n    def __str__(self):\n        return f'b: {self.coins}'",
    ),
    "narration: KeyError": own("narrate(self, event)", "return {'toss': '!'}[event.rule]"),
    "pictures: must return well-formed XML": own("svg(self, position, language)", "return '<svg>'"),
    "bot: picks `call 9`, which is not legal": own("bot(self, view, rng)", "return Call(9)"),
    "coverage: no event named the rule 'jackpot'": more("won > 2 and tell(Event, 'jackpot', 0)"),
    "coverage: prize=one never played differently from prize=two": ("2 if two else 1", "1"),
}


def planted(folder, *edits):
    source = SOUND
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    write_game(folder, source)
    return folder


@pytest.fixture(autouse=True)
def short_hunts(monkeypatch):
    monkeypatch.setattr("mermaid_rules.workbench.vectors.cover._MOST_HUNTED_STEPS", 500)


def test_the_game_without_a_fault_passes_every_check(tmp_path):
    report = check_game(planted(tmp_path))
    assert (report.not_run, report.games, report.finished) == ({}, 8, 8)
    assert {"circuit", *(fault.partition(":")[0] for fault in FAULTS)} == {"play", *report.passed}
    assert check_game(report.game, skip=["circuit"]).steps == report.steps


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_fails_its_check(tmp_path, fault):
    check, words = fault.split(": ", 1)
    with pytest.raises(AssertionError, match=f"fails the {check} check: ") as failure:
        check_game(planted(tmp_path, *FAULTS[fault]))
    print(failure.value)
    assert words in str(failure.value)
    assert check in ("coverage", "records", "circuit") or re.search(
        r"game\.py:\d+: ", str(failure.value)
    )


def test_a_failure_comes_with_a_short_record_that_shows_it(tmp_path):
    with pytest.raises(AssertionError) as failure:
        check_game(planted(tmp_path, *FAULTS["invariants: points_are_earned: too many"]))
    game = mr.Game.loads(str(failure.value).partition("This record shows it:")[2])
    assert len(game.actions) == 3 and sum(game.state.scores()) == 18


def test_a_wrong_derivation_fails_the_circuit_check(tmp_path, monkeypatch):
    monkeypatch.setitem(LIBRARY, put, lambda m, whole, index, item: whole)
    with pytest.raises(AssertionError, match=r"fails the circuit check: .*disagree on the state"):
        check_game(planted(tmp_path), games=4, skip=["coverage", "bot"])


def test_the_circuit_check_is_not_run_on_rules_outside_the_subset(tmp_path):
    report = check_game(planted(tmp_path, *more("del two")), games=2, skip=["coverage", "bot"])
    assert "circuit" not in report.passed
    assert re.match(r".*game\.py:\d+: .*`del two`.*decided by search", report.not_run["circuit"])


def test_what_is_rare_or_skipped_is_excused(tmp_path):
    faults = [
        edit for name in FAULTS if name.startswith(("coverage", "bot")) for edit in FAULTS[name]
    ]
    report = check_game(
        planted(tmp_path, *faults), rare=["jackpot", "prize"], skip=["bot", "circuit"]
    )
    assert "not run: bot: skipped" in str(report) and "coverage" in report.passed


def test_a_ruling_may_change_only_the_set_up(tmp_path):
    edits = ("2 if two else 1", "1", "(0, 0))", "(0, 0), len(edition.rulings.prize.strip('e')))")
    assert "coverage" in check_game(planted(tmp_path, *edits), skip=["circuit"]).passed


def test_what_is_fixed_does_not_vary(tmp_path):
    folder = planted(tmp_path, *FAULTS["play: ZeroDivisionError"])
    report = check_game(folder, rulings={"prize": "one"}, house={"rounds": 1}, skip=["circuit"])
    assert report.steps == 8 * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"skip": ["secret"]}, "did you mean 'secrets'"),
        ({"rare": ["bustt"]}, "did you mean 'bust'"),
        ({"players": 9}, "not 9"),
        ({"games": 0}, "games: expected a whole number"),
    ],
)
def test_a_bad_argument_is_no_failure_of_the_game(arguments, message):
    with pytest.raises(mr.BadInput, match=message):
        check_game(PIG, **arguments)


@pytest.mark.parametrize("game", SHIPPED)
def test_a_shipped_game_passes_in_play(game):
    report = check_game(game, games=2, steps=120, skip=["coverage", "circuit"])
    assert report.steps > 100 and len(report.passed) == 11


@pytest.mark.slow
@pytest.mark.parametrize("game", SHIPPED)
def test_a_shipped_game_passes_every_check(game):
    assert check_game(game).not_run == {}
