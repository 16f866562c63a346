"""What a seat cannot see must not be taken for the worst, or for settled, where it is neither."""

from fractions import Fraction
from textwrap import dedent

import pytest

import mermaid_rules as mr
from mermaid_rules.ship.events import TurnEnded
from tests.best_play.support import GOOFSPIEL, after, ask, ship, worth
from tests.best_play.test_solve import roll, solve, values  # noqa: F401

COIN = '''
    from attrs import evolve, frozen

    from mermaid_rules import define

    @frozen(slots=False)
    class Table(define.State):
        sides: tuple[int, ...] = define.hidden(())

        def scores(self):
            return int(len(self.sides) == 2 and self.sides[0] == self.sides[1]), 0

    @frozen
    class Side(define.Action):
        side: int

    @frozen
    class Toss(define.Lottery):
        """A bent coin is tossed out of sight."""

        under, secret = "toss", True

        def tickets(self, state):
            return Side(0), Side(1), Side(1)

        def answer(self, state, action, tell):
            return evolve(state, sides=(action.side,)), ()

    @frozen
    class Call(define.Choice):
        """A scores by calling it."""

        under = "call"

        def options(self, state):
            return Side(0), Side(1)

        def answer(self, state, action, tell):
            return evolve(state, sides=(*state.sides, action.side)), ()

    def tails(state) -> bool:
        """whether the coin fell on side 0"""
        return state.sides[0] == 0

    class Coin(define.Definition):
        name, names = "bent-coin", (tails,)

        def setup(self, players, edition):
            return Table(edition), (Toss(), Call(0))
'''


@pytest.fixture(scope="module")
def coin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coin")
    (folder / "game.py").write_text(dedent(COIN), encoding="utf-8")
    return folder


@pytest.mark.parametrize("others", ["hostile", "helpful"])
@pytest.mark.parametrize("aim", ["p.score == 1", "score"])
def test_solve_does_not_take_a_hidden_draw_for_the_worst(cli, coin, others, aim):
    run = cli("solve", "--game", coin, "--others", others, "--aim", aim)
    assert run.status == 2 and "cannot see" in run.err


def test_solve_counts_a_success_that_the_seat_has_not_seen(cli, coin):
    aim = "tails or p.score == 1"
    (line,) = cli("solve", "--game", coin, "--others", "random", "--aim", aim, "--json").lines
    assert values(*line["cases"]) == {"side 1": 1, "side 0": Fraction(1, 3)}


def test_solve_knows_what_a_helpful_seat_has_laid(solve):  # noqa: F811
    game = after(mr.Game(mr.new_game(GOOFSPIEL, 2, house={"cards": 3})), "prize 3")
    aim = "round == 1 and p.score == 3"
    (line,) = solve(game, "--seat", "B", "--others", "helpful", "--aim", aim, "--json").lines
    sure = {case["after"][0]: sum(values(case).values()) for case in line["cases"]}
    assert sure == {"A bid 1": 2, "A bid 2": 1, "A bid 3": 0}


@pytest.mark.parametrize(
    ("expression", "is_sure"),
    [
        ("{later} and not {secret}", 0),
        ("({now} and {secret}) or ({later} and not {secret})", 1),
        ("{later} and (ever({now} and {secret}) or not {secret})", 1),
    ],
)
@pytest.mark.parametrize("kind", ["mission", "cheese"])
def test_the_record_is_read_again_under_each_deal(kind, expression, is_sure):
    game = ship(15, rats=3, cheese_floors=[3, 4], cheese=[1, 2])
    game, state = after(game, roll(game)), game.state
    owner = next(seat for seat, pile in enumerate(state.cheese) if pile)
    seat, turns = (owner + 1) % 3, sum(isinstance(event, TurnEnded) for event in game.events())
    rat = next(rat for rat in state.missions[seat] if rat not in state.missions[owner])
    untrue = f"q.{rat}" if kind == "mission" else f"q.cheese_points != {sum(state.cheese[owner])}"
    secret = f'any(q.seat == "{"ABC"[owner]}" and {untrue} for q in players)'
    asked = expression.format(secret=secret, now=f"turn == {turns}", later=f"turn > {turns}")
    assert worth(ask(game, asked, seat, "sure")) == is_sure
