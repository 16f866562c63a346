"""The Mermaid Island model allows exactly the engine's games, and agrees on all that they show."""

from functools import lru_cache
from random import Random

import pytest

from mermaid_rules.island.steering import random_house
from mermaid_rules.verify.island.model.frames import Frames
from mermaid_rules.verify.island.model.games import Model
from mermaid_rules.verify.island.vocabulary import VOCABULARY
from mermaid_rules.verify.logic.circuit import Run, all_of, any_of
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.logic.solver import solve
from tests.verify.conformance import (
    assert_same_values,
    differs,
    edition,
    everything,
    follow,
    steered_game,
)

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
    """Random house rules and a count for them, but for those whose model would be very large."""
    rng = Random(seed)
    while True:
        rules = edition(house=random_house(rng))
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
    **{f"variants-{n}": lambda n=n: (n, edition((*BOTH, "silent"))) for n in (1, 3, 4, 5, 6)},
    **{f"house-{seed}": lambda seed=seed: modest_house(seed) for seed in range(17)},
    **{f"house-x{seed}": lambda seed=seed: extreme_house(seed) for seed in range(16)},
}


@lru_cache(maxsize=1)
def built(name):
    players, rules = TABLES[name]()
    model = Model(players, rules)
    return players, rules, model, [everything(frame) for frame in Frames(model).all]


def game_count(name, players):
    return 120 if name.startswith("crowded") else 8 if name.startswith("house") else 30 // players


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * n.startswith("variants")) for n in TABLES]
)
def test_engine_games_are_runs_of_the_model_with_the_same_values(name):
    players, rules, model, symbols = built(name)
    for seed in range(game_count(name, players)):
        game = steered_game(players, rules, seed)
        run, _ = follow(model, game)
        assert_same_values(model, symbols, run, game)
        assert model.game(run) == game


def test_every_rule_fires_in_the_games_that_are_compared():
    fired = set()
    for name in ("crowded-3", "crowded-1", "crowded-2"):
        players, rules = TABLES[name]()
        for seed in range(game_count(name, players)):
            fired |= {event.rule for event in steered_game(players, rules, seed).events()}
    assert fired == set(VOCABULARY.rules)


@pytest.mark.parametrize("name", ["crowded-3", "book-1", "book-3", "house-1", "house-2", "book-5"])
@pytest.mark.slow
def test_with_a_games_choices_fixed_z3_finds_no_other_outcome(name):
    players, rules, model, symbols = built(name)
    game = steered_game(players, rules, seed=1000)
    run, choices = follow(model, game)
    assert_same_values(model, symbols, run, game)
    free = model.assuming({})
    with model.circuit.scratch():
        played = [(now.live, values) for now, values in zip(model.rounds, symbols, strict=True)]
        other = [differs(live, run) for live, _ in played]
        other += [differs(s, run) for live, values in played if run[live] for s in values.values()]
        assert solve(all_of(choices), free).run is not None
        assert solve(all_of(choices) & any_of(other), free).impossible


@pytest.mark.parametrize(
    "name", ["crowded-3", "crowded-2", "book-1", "book-3", "variants-4", "book-6", "house-3"]
)
@pytest.mark.slow
def test_games_that_z3_makes_replay_in_the_engine_with_the_same_values(name):
    players, _, model, symbols = built(name)
    rng, free, found = Random(name), model.assuming({}), set()
    for _ in range(12):
        # Ask for three effects at once, in the later rounds, under a reading of z3's choosing.
        with model.circuit.scratch():
            wanted = [
                any_of(values[rule, rng.randrange(players)] for values in symbols[2:] or symbols)
                for rule in rng.sample(
                    [
                        "subdue.drop",
                        "flood.loss",
                        "dock.unload",
                        "tide.dawn",
                        "tide.rip",
                        "subdue.take",
                        "end.carry",
                        "trek.dock",
                        "rest.bento",
                        *["prank.steal", "rest.shared"] * (players > 1),
                    ],
                    3,
                )
            ]
            answer = solve(all_of(wanted), free)
            if answer.run:
                game = model.game(answer.run)
                assert game.state.is_over
                assert_same_values(model, symbols, answer.run, game)
                follow(model, game)
                found.add(game)
        if len(found) == (4 if players < 4 else 2):
            break
    assert len(found) >= 2


@pytest.mark.parametrize(
    "name", ["crowded-3", "book-1", "book-4", *(f"house-{n}" for n in range(4, 12))]
)
@pytest.mark.slow
def test_any_way_in_which_the_picks_fall_is_a_whole_legal_game(name):
    _, _, model, symbols = built(name)
    rng = Random(name)
    for _ in range(6):
        run = Run(model.circuit, (n for n in range(len(model.circuit.nodes)) if rng.random() < 0.3))
        game = model.game(run)
        assert game.state.is_over
        assert_same_values(model, symbols, run, game)


@pytest.mark.parametrize("name", ["crowded-3", "book-1", "book-3", "house-12", "house-13"])
@pytest.mark.slow
def test_every_legal_prefix_extends_to_a_whole_game(name):
    players, rules, model, _ = built(name)
    game = steered_game(players, rules, seed=2000)
    _, choices = follow(model, game)
    agreed = len(choices) - len(game.actions)  # The rulings and the characters.
    free = model.assuming({})
    for steps in Random(name).sample(range(len(game.actions)), 3):
        with model.circuit.scratch():
            ends = any_of(now.over for now in model.rounds)
            whole = model.game(solve(all_of(choices[: agreed + steps]) & ends, free).run)
        assert whole.state.is_over
        assert (whole.start, whole.actions[:steps]) == (game.start, game.actions[:steps])


@pytest.mark.parametrize(
    "name", ["crowded-2", "book-1", "book-3", *(f"house-{n}" for n in (14, 15, 16))]
)
@pytest.mark.slow
def test_z3_proves_that_every_run_ends_and_that_no_bound_is_ever_passed(name, monkeypatch):
    passed = []

    def watched(number, least, most):
        passed.append(~number.at_least(least) | number.at_least(most + 1))
        return number.clamp(least, most)

    monkeypatch.setattr(Number, "known_within", watched)
    model = Model(*TABLES[name]())
    free = model.assuming({})
    assert solve(~any_of(now.over for now in model.rounds), free).impossible
    assert solve(
        any_of(now.live & ~any_of(now.tide.values()) for now in model.rounds), free
    ).impossible
    assert solve(any_of(passed), free).impossible


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.slow
def test_z3_proves_that_no_score_passes_the_income_that_it_is_tied_to(players, monkeypatch):
    passed = []

    def watched(number, bound):
        passed.append(~bound.reaches(number))
        return number

    monkeypatch.setattr(Number, "known_at_most", watched)
    tides = dict.fromkeys(("calm", "moonlit", "shell", "normal", "fish", "spring", "armor"), 0)
    model = Model(players, edition((), CROWDED | {"rounds": 4, "carry_limit": 2, "tides": tides}))
    free = model.assuming({})
    for frame in Frames(model).all:
        frame.field(0, "score")
    assert len(passed) == 4
    assert solve(any_of(passed), free).impossible
