"""On small editions of all four games, search agrees with the solver and with plain enumeration."""

from typing import NamedTuple

import pytest

import mermaid_rules as mr
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.witness import best_witness, play
from tests.authors.support import GOOFSPIEL, PIG

NO_TIDES = dict.fromkeys(definition_of("mermaid-island").spec.ids("tide"), 0)
ISLAND = {
    "rounds": 3,
    "columns": 2,
    "rows": 1,
    "hand": {"gather": 1, "trek": 1, "subdue": 1, "prank": 0, "rest": 0},
    "tides": NO_TIDES | {"calm": 2, "normal": 1},
    "treasure": [{"columns": [1, 2], "cards": [2, 2]}],
    "reserve": [1],
    "monsters": {"seaweed": 1, "crab": 0, "octopus": 0, "shark": 0},
    "die": 2,
    "monster_columns": {"4": [2]},
    "players": [1],
}
SLOW_RATS = ("orange", "yellow", "green", "blue", "purple", "black")
SHIP = {
    "players": [2],
    "start_floor": 2,
    "deck_floor": 4,
    "cheese_floors": [3],
    "cheese": [1],
    "sinkings": [1, 2],
    "last_rats": 6,
    "sinking_dice": 7,
    "dice": dict.fromkeys(SLOW_RATS, ("anchor",)) | {"red": ["1 x"], "white": ["(2)x"]},
    "missions": [["red", "orange", "green"], ["blue", "yellow", "black"]],
}


class Small(NamedTuple):
    """A small edition, with claims that are true of it and claims that are false."""

    game: str
    players: int
    house: dict
    solvers: tuple[str, ...]
    depth: int
    """The rounds to which all its histories can be listed."""
    claims: tuple[dict, ...]
    bounded: int = 0
    """How many of them are beyond the reach of induction."""

    def decide(self, method, rulings=None):
        stated = [claim(self.game, **keys) for keys in self.claims]
        return check(
            stated,
            players=self.players,
            house=self.house,
            rulings=rulings,
            method=method,
            examples=0,
        )


SMALL = {
    "island": Small(
        "mermaid-island",
        1,
        ISLAND,
        ("unrolling",),
        3,
        (
            {"maximum": "p.score"},
            {"maximum": 'count(p.played == "pass")'},
            {"minimum": "p.reached", "given": 'ever(fired("action.trek", p))'},
            {"never": 'p.character == "momonga" and p.washed'},
            {"possible": 'over and p.character == "usagi" and p.certificates > 0'},
            {"always": "p.score > 0 or not ever(p.score > 0)"},
            {"never": 'count(fired("flood.wash")) > 1'},
        ),
    ),
    "ship": Small(
        "abandon-ship",
        2,
        SHIP,
        ("induction",),
        2,
        (
            {"maximum": "p.cheese_points"},
            {"never": "ever(p.cheese > 0) and p.cheese == 0"},
            {"possible": "turn == 2 and p.active and p.cheese > 0"},
            {"never": 'count(fired("turn.choose", p)) == 2 and idle'},
            {"always": "water >= water_before"},
            {"never": "stuck"},
            {"always": "water == 0"},
        ),
        bounded=1,
    ),
    "pig": Small(
        "pig",
        2,
        {"goal": 3},
        ("induction",),
        6,
        (
            {"maximum": "p.score", "given": 'p.seat == "A"'},
            {"always": "p.score != 1"},
            {"never": "ever(p.score > 0) and p.score == 0"},
            {"possible": 'count(fired("bust", p)) == 2 and p.wins'},
            {"never": 'fired("end") and not over'},
            {"never": 'step == 5 and p.wins and ever(fired("bust"))'},
            {"never": "all(q.score >= 3 for q in players)"},
        ),
        bounded=1,
    ),
    "goofspiel": Small(
        "goofspiel",
        2,
        {"cards": 3},
        ("unrolling", "induction"),
        3,
        (
            {"maximum": "p.score"},
            {"minimum": "sum(q.score for q in players)", "given": 'over and ever(fired("award"))'},
            {"maximum": 'count(fired("award", p))'},
            {"never": 'over and count(fired("tie")) == 2'},
            {"possible": 'p.wins and not ever(fired("award", p))'},
            {"always": "p.cards_left + round == 3"},
            {"never": 'ever(fired("tie")) and p.score > 4'},
            {"never": 'count(fired("tie")) == 3'},
        ),
    ),
}


mr.load_game(PIG)
mr.load_game(GOOFSPIEL)


def readings():
    """For each game, a few readings among which every option of every ruling comes up."""
    for name, small in SMALL.items():
        rulings = definition_of(small.game).spec.rulings
        options = {key: list(ruling.options) for key, ruling in rulings.items()}
        for n in range(max(map(len, options.values()))):
            chosen = {key: each[n % len(each)] for key, each in options.items()}
            marks = () if name in ("pig", "goofspiel") else pytest.mark.slow
            yield pytest.param(small, chosen, id=f"{name}-{n}", marks=marks)


def length(result):
    """The rounds of a result's witness."""
    game = mr.Game.loads(result.witness)
    return len(list(backend_of(result.claim.game).moments(game)))


@pytest.mark.parametrize(("small", "rulings"), list(readings()))
def test_search_and_the_solver_agree(small, rulings):
    pytest.importorskip("z3", reason="the prover needs z3")
    searched = small.decide("search", rulings)
    assert {result.verdict for result in searched} == {"proved", "refuted"}
    for method in small.solvers:
        pairs = list(zip(searched, small.decide(method, rulings), strict=True))
        assert sum(other.verdict == "bounded" for _, other in pairs) <= small.bounded
        for one, other in pairs:
            assert (one.method, other.method) == ("search", method)
            if other.verdict == "bounded":  # It must not hide a game that the search has found.
                assert not one.witness or one.claim.is_extreme or length(one) > other.depth
                continue
            assert (one.verdict, one.value) == (other.verdict, other.value), one.claim.formula
            assert (one.witness is None) == (other.witness is None)
            assert not one.witness or length(one) <= length(other)


def histories(backend, start, depth):
    """Every game that ends, or has so many rounds. No two are merged."""
    waiting = [(mr.Game(start), 0)]
    while waiting:
        game, rounds = waiting.pop()
        if rounds == depth or not game.state.legal_actions():
            yield play(backend, game)
            continue
        for action in game.state.legal_actions():
            events = game.state.step(action)[1]
            ends = any(isinstance(event, backend.closing) for event in events)
            waiting.append((game.apply(action), rounds + ends))


@pytest.mark.parametrize(
    "name", [pytest.param("ship", marks=pytest.mark.slow), "island", "pig", "goofspiel"]
)
def test_search_finds_what_a_list_of_all_histories_has_and_no_later(name):
    small = SMALL[name]
    backend, definition = backend_of(small.game), definition_of(small.game)
    edition = definition.edition(Terms(house=small.house))
    starts = list(backend.starts(Scope(small.players, edition, 1)))
    assert all(
        backend.sample(Scope(small.players, edition, 1), n).start in starts for n in range(9)
    )
    games = [game for start in starts for game in histories(backend, start, small.depth)]
    for result in small.decide("search"):
        listed = best_witness(result.claim, games, small.players)
        if result.witness and length(result) <= small.depth:
            value = None if listed.value is None else result.claim.reported(listed.value)
            assert (listed.rounds, value) == (length(result), result.value), result.claim.formula
        elif result.claim.is_extreme:
            assert listed.value < result.claim.reported(result.value)
        else:
            assert listed is None, result.claim.formula
