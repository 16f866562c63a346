"""The circuit derived for Mermaid Island has exactly the engine's games, and all that they show."""

from functools import lru_cache
from random import Random

import pytest

from mermaid_rules.island.steering import random_numbers
from mermaid_rules.island.verify.vocabulary import VOCABULARY
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.operators import equal
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.solving import Inquiry
from mermaid_rules.verify.logic.circuit import Run
from tests.verify.conformance import assert_same, derived, edition, everything, follow, steered_game

BACKEND = backend_of("mermaid-island")
BOTH = ("prank_fest", "small_boat")
# A small, crowded island, on which the rules that are rare in the book's game fire often.
CROWDED = {
    "players": [1, 2, 3],
    "columns": 3,
    "rows": 2,
    "treasure": [{"columns": [1, 2], "cards": [1, 2, 2, 3]}, {"columns": [3], "cards": [1, 4]}],
    "reserve": [1, 2, 3],
    "refill": {"shell": 1},
    "monster_columns": {4: [1, 2]},
    "ferocity": {"seaweed": 3, "crab": 4, "shark": 6},
    "tide_columns": {"mischief": 0, "armor": 0, "bento": 0, "fish": 0, "rip": 1},
    "certificate_tiers": {1: 2, 2: 3},
    "carry_limit": 1,
    "small_boat_size": 1,
}
SHORT_HANDED = CROWDED | {"hand": {"subdue": 0, "prank": 0}, "carry_limit": 3, "trek_steps": 3}


def modest_house(seed):
    """Random house rules and a count for them, but for those whose circuit would be very large."""
    rng = Random(seed)
    while True:
        rules = edition(house=random_numbers(rng))
        players = rng.choice(rules.numbers.players)
        if players * (len(rules.tide_deck) if players == 1 else rules.rounds) ** 2 <= 110:
            return players, rules


def extreme_house(seed):
    """A tiny island on which most numbers are at an end of their range, zero included."""
    rng = Random(seed)
    columns, rows = rng.choice([1, 2, 3]), rng.choice([1, 2])
    group = {"columns": [*range(1, columns + 1)], "cards": rng.choices([1, 2, 5], k=columns * rows)}
    zeroable = ["shared_cards", "chiikawa_cards", "moonlit_carry", "usagi_points", "bento_points"]
    zeroable += ["hachiware_keeps", "momonga_carry", "momonga_loss", "small_boat_size", "boat_size"]
    house = {key: rng.choice([0, 1, 3]) for key in zeroable} | {
        "players": [1, 2, 3],
        "columns": columns,
        "rows": rows,
        "treasure": [group],
        "rounds": rng.choice([1, 3, 5]),
        "trek_steps": rng.choice([1, 2, 5]),
        "carry_limit": rng.choice([0, 1, 4]),
        "die": rng.choice([1, 6]),
        "reserve": rng.choice([[], [1], [2, 3, 3]]),
        "monster_columns": {4: rng.choice([[], [1], [columns]]), 6: []},
        "hand": {card: rng.choice([0, 1, 3]) for card in ("gather", "subdue", "prank", "rest")},
        "tides": {"calm": 0, "normal": 0, "spring": 0, "fish": 1},
        "tide_columns": {tide: rng.choice([0, 0, 1]) for tide in ("fish", "mischief", "rip")},
    }
    return rng.choice([1, 2, 3]), edition(rng.choice([(), BOTH]), house)


TABLES = {
    "crowded-3": lambda: (3, edition(BOTH, CROWDED)),
    "crowded-1": lambda: (1, edition((), SHORT_HANDED)),
    "crowded-2": lambda: (2, edition((), CROWDED | {"carry_limit": 3})),
    **{f"book-{n}": lambda n=n: (n, edition()) for n in (1, 3, 4, 5, 6)},
    **{f"variants-{n}": lambda n=n: (n, edition((*BOTH, "silent"))) for n in (1, 3)},
    **{f"house-{seed}": lambda seed=seed: modest_house(seed) for seed in range(6)},
    **{f"house-x{seed}": lambda seed=seed: extreme_house(seed) for seed in range(12)},
}


RARE = {"crowded-3": [294]}
"""Seeds of games in which a rule fires that the others miss."""
QUICK = ("crowded-1", "book-1", "house-x1")


@lru_cache(maxsize=1)
def built(name):
    players, rules = TABLES[name]()
    return players, rules, derived(players, rules)


def seeds(name, players):
    usual = 15 if name.startswith("crowded") else 3 if name.startswith("house") else 12 // players
    return [*range(usual), *RARE.get(name, ())]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (not n.startswith(QUICK))) for n in TABLES]
)
def test_engine_games_are_runs_of_the_circuit_with_the_same_states_events_and_values(name):
    players, rules, games = built(name)
    for seed in seeds(name, players):
        game = steered_game(players, rules, seed)
        run, _ = follow(games, game)
        assert_same(games, run, game)
        assert games.game(run) == game


def test_every_rule_fires_in_the_games_that_are_compared():
    fired = set()
    for name, table in TABLES.items():
        players, rules = table()
        for seed in seeds(name, players):
            fired |= {event.rule for event in steered_game(players, rules, seed).events()}
    assert fired == set(VOCABULARY.rules)


@pytest.mark.parametrize("name", ["book-1", "house-x1", "house-x2"])
@pytest.mark.slow
def test_with_a_games_choices_fixed_z3_finds_no_other_outcome(name):
    players, rules, games = built(name)
    run, choices = follow(games, steered_game(players, rules, seed=1000))
    same = [equal(games.machine, ends, run.holds(ends)) for ends in games.ends]
    for ends, frame in zip(games.ends, games.frames, strict=True):
        values = everything(frame).values() if run.holds(ends) else ()
        same += [equal(games.machine, value, read(run, value)) for value in values]
    inquiry, chosen = Inquiry(games, 300), terms.all_(choices)
    assert inquiry.find(chosen).run
    assert inquiry.find(terms.and_(chosen, terms.not_(terms.all_(same)))).impossible


@pytest.mark.parametrize("name", ["crowded-2", "book-1", "book-3"])
@pytest.mark.slow
def test_games_that_z3_makes_replay_in_the_engine_with_the_same_values(name):
    players, _, games = built(name)
    rules = ["subdue.drop", "flood.loss", "dock.unload", "tide.rip", "subdue.take", "end.carry"]
    rules += ["trek.dock", "rest.bento", *["prank.steal", "rest.shared"] * (players > 1)]
    rng, inquiry, found = Random(name), Inquiry(games, 300), set()
    rounds = list(zip(games.ends, games.frames, strict=True))
    for _ in range(8):
        # Ask for three effects at once, under a reading of z3's choosing.
        wanted = [
            terms.any_([terms.and_(ends, frame.fired(rule, seat)) for ends, frame in rounds])
            for rule, seat in [(rule, rng.randrange(players)) for rule in rng.sample(rules, 3)]
        ]
        if run := inquiry.find(terms.all_(wanted)).run:
            game = games.game(run)
            assert game.state.is_over
            assert_same(games, run, game)
            found.add(game)
        if len(found) == 2:
            break
    assert len(found) == 2


@pytest.mark.parametrize("name", ["crowded-3", "book-1", "house-4", "house-x3", "house-x4"])
@pytest.mark.slow
def test_any_way_in_which_the_picks_fall_is_a_whole_legal_game(name):
    _, _, games = built(name)
    rng, picks = Random(name), [decision.pick for decision in games.unrolling.decisions()]
    picks += [*games.choices.cast, *(pick for pick, _ in games.choices.rulings.values())]
    for _ in range(6):
        wanted = {p: [n for n in range(len(p.options)) if rng.random() < 0.3] for p in picks}
        game = games.game(run := Playthrough(wanted))
        assert game.state.is_over
        assert_same(games, run, game)


@pytest.mark.parametrize("name", ["book-1", "house-x5"])
def test_a_run_of_the_boolean_circuit_agrees_with_the_engine(name):
    players, _, games = built(name)
    lowering, rng = Lowering(), Random(name)
    numbers = [
        (index, seat, field, frame.field(seat, field))
        for index, frame in enumerate(games.frames[:4])
        for seat in range(players)
        for field in ("column", "hand", "carried_points", "score")
    ]
    bits = [[lowering.at_least(number, n) for n in range(1, 12)] for *_, number in numbers]
    for _ in range(8):
        nodes = range(len(lowering.circuit.nodes))
        run = Run(lowering.circuit, (n for n in nodes if rng.random() < 0.3))
        moments = list(BACKEND.moments(games.game(lowering.playthrough(run))))
        for (index, seat, field, _), steps in zip(numbers, bits, strict=True):
            if index < len(moments):
                assert sum(run[bit] for bit in steps) == min(
                    moments[index].frame.field(seat, field), 11
                )


@pytest.mark.parametrize("name", ["book-1", "house-x6", "house-x7"])
@pytest.mark.slow
def test_z3_proves_that_every_run_ends(name):
    _, _, games = built(name)
    overs = [frame.name("over") for frame in games.frames]
    ends = terms.any_(map(terms.and_, games.ends, overs))
    assert Inquiry(games, 300).find(terms.not_(ends)).impossible
