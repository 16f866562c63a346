"""The search, with all its shortcuts, against a plain one that forgets nothing."""

from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.values import evolve
from mermaid_rules.island.pieces import DOCK, Cell, Place, Treasure
from mermaid_rules.island.rules.ending import last_round
from mermaid_rules.island.rules.setup import cast, start
from mermaid_rules.island.solo.turns import between_rounds
from mermaid_rules.island.verify.backend import IslandBackend
from mermaid_rules.island.verify.shortcuts import KNOWN, shortcuts_for
from mermaid_rules.island.verify.vocabulary import VOCABULARY
from mermaid_rules.ship.events import TurnEnded
from mermaid_rules.verify.best_play.aims import Aim, reads_of
from mermaid_rules.verify.best_play.arena import Arena
from mermaid_rules.verify.best_play.limits import Allowance
from mermaid_rules.verify.best_play.search import Search
from mermaid_rules.verify.policies.policy import Uniform
from tests.best_play.plain import Goal, plain_chance
from tests.best_play.support import GOOFSPIEL, ask, played, scores, ship, wins, worth
from tests.workbench.games import CHARACTERS, small_edition

OTHERS = ["hostile", "sure", "helpful", "random"]
SLOW = pytest.mark.slow


def small_island(seed, players, rounds_left):
    rng = Random(seed)
    while True:
        edition = small_edition(rng)
        try:
            edition = edition.changed(house={"players": [1, 2, 3]})
            first = start(cast(rng.sample(CHARACTERS, players), edition.numbers), edition)
        except BadInput:
            continue
        game = played(
            first, rng, lambda s: between_rounds(s) and s.round >= last_round(s) - rounds_left
        )
        if not game.state.is_over:
            return game


def compare(game, seat, goal, others):
    expected = plain_chance(game.state, seat, goal, others)
    assert worth(ask(game, goal.expression, seat, others)) == expected, (goal, others)
    return expected


def compare_island(seed, players, rounds_left):
    game, seat = small_island(seed, players, rounds_left), seed % players
    more = scores(seat, game.state.scores()[seat] + 1 + seed % 2)
    goal = wins(seat) if players > 1 and seed % 3 else more
    return compare(game, seat, goal, OTHERS[seed // 3 % 4])


@pytest.mark.parametrize(
    ("players", "rounds_left", "seeds"),
    [
        (1, 3, range(12)),
        (3, 1, range(12)),
        pytest.param(3, 1, range(100, 140), marks=SLOW),
        pytest.param(2, 2, [0, 1, 2, 4, 8, 10], marks=SLOW),
    ],
)
def test_small_islands(players, rounds_left, seeds):
    values = {compare_island(seed, players, rounds_left) for seed in seeds}
    assert len(values) > 2


def crowded(state, rng):
    """The same island, with loaded pawns that share a few cells, and many a prank in hand."""

    def cards(*counts):
        return tuple(sorted(Treasure(rng.randint(1, 5)) for _ in range(rng.choice(counts))))

    rows, deck = len(state.board[0]), ["gather", "prank", "prank", "rest", "subdue", "trek"]
    board = [
        tuple(Cell(cards(0, 1, 1, 2), rng.choice([None, "crab"])) for _ in range(rows))
        for _ in range(state.shore)
    ]
    places = [Place(rng.randint(1, state.shore), rng.randint(1, rows)) for _ in range(2)]
    players = []
    for player in state.players:
        place = rng.choice([DOCK, *places * 3])
        carry = () if place == DOCK else cards(0, 0, 1, 2, state.edition.numbers.carry_limit)
        hand = tuple(sorted(rng.sample(deck, rng.choice([0, 1, 2, 2, 3]))))
        players.append(evolve(player, place=place, carry=carry, hand=hand))
    return evolve(state, players=tuple(players), board=(*board, *state.board[state.shore :]))


def crowded_scores(island, rng, tables):
    """The expected scores of crowded tables, each of which the shortcuts must leave as it is."""
    values = set()
    for _ in range(tables):
        state, seat = crowded(island, rng), rng.randrange(3)
        at_random = tuple(None if each == seat else Uniform() for each in range(3))
        others = rng.choice(["hostile", "helpful", at_random])
        reads = reads_of(None, seat, 3)._replace(at_random=others is at_random)
        found = set()
        for shortcuts in (shortcuts_for(reads, 3, state.edition.numbers), None):
            arena = Arena(state.game, Aim(seat), others, left := Allowance(9, 99), shortcuts)
            found.add(Search(arena, left).bounds(arena.adopted(arena.start(state))))
        assert len(found) == 1, state
        values |= found
    return values


@SLOW
def test_a_crowded_last_round_keeps_its_expected_score():
    values = set()
    for seed in range(12):
        values |= crowded_scores(small_island(seed, 3, 1).state, Random(seed), 12)
    assert len(values) > 10


QUESTIONS = [
    'tide == "shell" and rise == 0 and p.played == "gather" and p.gained > 1',
    "over and p.carried_points + p.best_unloaded > 2 and p.seat == p.seat",
    "over and p.hand > p.fatigue and p.bento > 0",
    "over and p.banked + p.certificates > 1",
    "p.washed or p.ripped or (p.jumped and p.carried > 0)",
    "over and p.underfoot > 1 and not p.blocked",
    "over and treasure + monsters < temple",
    "over and p.reached > p.column and p.action_column >= p.row",
    'count(p.played == "rest") == 1 and flooded > 0 and dry > 0 and round > 2',
    'ever(fired("action.gather", p)) and over and p.wins and p.character != "otter"',
    'fired("tide.shell") and p.score > 0',
]


def compare_without_shortcuts(monkeypatch, seed, players, rounds_left):
    game, expression = small_island(seed, players, rounds_left), QUESTIONS[seed % len(QUESTIONS)]
    asked = game, expression, seed % players, OTHERS[seed % 4]
    quick = worth(ask(*asked))
    with monkeypatch.context() as patch:
        patch.setattr(IslandBackend, "shortcuts", lambda *_: None)
        assert quick == worth(ask(*asked)), expression
    return quick


@SLOW
@pytest.mark.parametrize(("players", "rounds_left"), [(1, 3), (2, 1)])
def test_the_island_forgets_nothing_that_a_name_reads(monkeypatch, players, rounds_left):
    seeds = range(2 * len(QUESTIONS))
    assert {compare_without_shortcuts(monkeypatch, n, players, rounds_left) for n in seeds} > {0, 1}


def test_those_questions_read_every_name():
    names = {*VOCABULARY.names, *VOCABULARY.fields}
    assert names == KNOWN and all(name in " ".join(QUESTIONS) for name in names)


def compare_ship(seed):
    game, seat = ship(seed), seed % 3
    rat = next(iter(game.state.rats))
    turns = sum(isinstance(event, TurnEnded) for event in game.events())
    goals = [
        scores(seat, game.state.scores()[seat] + 3),
        Goal(f"{rat}_points == 5", lambda state, _: state.points(rat) == 5),
        Goal(
            f'turn > {turns} and fired("deck.board", p)',
            lambda _, told: any(e.seat == seat for e in told),
            "deck.board",
        ),
    ]
    return compare(game, seat, goals[seed // 4 % 3], OTHERS[seed % 4])


@SLOW
def test_ship_endgames():
    assert len(set(map(compare_ship, range(12)))) > 2


@pytest.mark.parametrize("others", OTHERS)
@pytest.mark.parametrize("seat", [0, 1])
def test_goofspiel(seat, others):
    game = mr.Game(mr.new_game(GOOFSPIEL, 2, house={"cards": 3}))
    for goal in wins(seat), scores(seat, 2):
        compare(game, seat, goal, others)
