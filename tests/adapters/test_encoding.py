"""Ids, bounds and what an observation holds."""

from pathlib import Path
from random import Random

import pytest

from mermaid_rules import CHANCE
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from mermaid_rules.island.encoding import most_marks
from tests.adapters.tables import (
    COUNTS,
    ISLAND,
    SHIP,
    SHORT_SHIP,
    begin,
    play,
    playthrough,
    ship_dice,
)

pytest.importorskip("numpy", reason="needs the openspiel or pettingzoo extra")
from mermaid_rules.adapters.encoding.observer import Observer

NO_TIDES = dict.fromkeys(definition_of(ISLAND).spec.ids("tide"), 0)
ONE_CELL = {
    "columns": 1,
    "rows": 1,
    "treasure": [{"columns": [1], "cards": [2]}],
    "monster_columns": {4: [], 6: []},
}
HOUSES = [
    (ISLAND, {}),
    (ISLAND, {"players": [2, 6], "rounds": 11, "shared_cards": 6, "hand": {"rest": 4}}),
    (ISLAND, {**ONE_CELL, "rounds": 1, "carry_limit": 0, "boat_size": 0, "die": 1}),
    (
        ISLAND,
        {
            **ONE_CELL,
            "rounds": 12,
            "tides": NO_TIDES | {"mischief": 6, "dawn": 3, "shell": 4},
            "tide_columns": {"mischief": 0},
            "hand": {"prank": 8, "gather": 4},
            "usagi_points": 3,
        },
    ),
    (
        ISLAND,
        {
            "columns": 2,
            "rows": 4,
            "treasure": [{"columns": [1, 2], "cards": [20] * 8}],
            "monster_columns": {4: [1, 1, 1, 1], 6: [1, 1, 1, 1, 2, 2]},
            "rounds": 11,
            "tide_columns": NO_TIDES,
            "hand": {"subdue": 4, "gather": 4, "trek": 3},
            "trek_steps": 12,
            "die": 4,
            "certificate_points": 20,
            "carry_limit": 12,
        },
    ),
    (SHIP, {"players": [3, 7]}),
    (SHIP, {**SHORT_SHIP, "players": [1, 2], "places": [20, 0], "last_rats": 6}),
    (SHIP, {**SHORT_SHIP, "players": [4], "cheese_floors": [], "cheese": [], "sinking_dice": 7}),
    (SHIP, {**ship_dice("arrow x", "(anchor) x"), "players": [3], "places": [0]}),
]


def layout(encoding):
    yield from (f"action {id}: {action}" for id, action in enumerate(encoding.actions))
    yield from (f"outcome {id}: {action}" for id, action in enumerate(encoding.outcomes))
    yield from (f"plane {name}: {plane.shape}" for name, plane in encoding.planes.items())


@pytest.mark.parametrize("game", SHIPPED)
def test_ids_and_planes_are_pinned(game):
    """Trained agents depend on these, so the pinned file must never change."""
    pinned = Path(__file__).with_name(f"{game}.txt").read_text(encoding="utf-8")
    assert list(layout(begin(game, 3).encoding)) == pinned.splitlines()


def any_terms(game, rng):
    spec = definition_of(game).spec
    terms = {"rulings": {id: rng.choice(list(r.options)) for id, r in spec.rulings.items()}}
    if game == ISLAND:
        terms["variants"] = rng.sample(spec.ids("variant"), rng.randrange(3))
    return terms


@pytest.mark.parametrize(("game", "players"), COUNTS)
def test_ids_ignore_the_count_rulings_and_variants(game, players):
    usual = begin(game, 3).encoding
    other = begin(game, players, **any_terms(game, Random(players))).encoding
    assert (other.actions, other.outcomes) == (usual.actions, usual.outcomes)
    assert len({*other.actions, *other.outcomes}) == len(other.actions) + len(other.outcomes)


@pytest.mark.parametrize(("game", "house"), HOUSES)
def test_games_stay_within_every_bound(game, house):
    rng = Random(0)
    for players in definition_of(game).counts(definition_of(game).edition(Terms(house=house))):
        for seed in range(3):
            turns = 60 if game == SHIP else None
            start = begin(game, players, turns, house=house, **any_terms(game, rng))
            encoding, observer = start.encoding, Observer(start.encoding, False)
            for match in playthrough(start, seed):
                assert (
                    len(match.legal_ids()) == len(match.state.legal_actions()) or match.is_cut_off
                )
                observer.write(match, rng.randrange(players))
                assert (observer.tensor <= observer.highs).all()
                assert observer.tensor.min() == 0
            chances = match.actors.count(CHANCE)
            assert chances <= encoding.most_chances
            assert len(match.history) - chances <= encoding.most_decisions
            assert 0 <= min(match.returns()) <= max(match.returns()) <= encoding.most_points


def test_a_card_passed_round_the_table_comes_near_the_bound_on_marks():
    """It falls two short, as Usagi has nothing to steal in the first two rounds."""
    house = {
        **ONE_CELL,
        "players": [3],
        "rounds": 8,
        "prank_fest_rounds": 0,
        "tides": NO_TIDES | {"calm": 1, "dawn": 1, "mischief": 6},
        "tide_columns": {"mischief": 0},
        "hand": {"prank": 6},
    }
    match = begin(ISLAND, 3, house=house, rulings={"usagi_bonus": "card"})
    match = play(match, "deal 2", "tide calm", *["commit trek"] * 3, *["move 1-1"] * 3)
    match = play(match, "tide dawn", *["commit subdue"] * 2, "commit gather", "take 2")
    for _ in range(6):
        match = play(match, "tide mischief", *["commit prank"] * 3)
        for victim in "CAB":
            match = play(match, f"jump {victim}")
            gift = match.state.legal_actions()[0]
            match = match.apply(*match.legal_ids())
    assert gift.card.marks + 2 == 1 + 6 * (3 + 1)  # The last theft is Usagi's, and adds two.
    assert most_marks(match.state.edition) == 1 + 6 * (3 + 1) + 2


@pytest.mark.parametrize("game", SHIPPED)
def test_different_decisions_look_different(game):
    """Along every branch of a game's decisions, the tensor and the text tell views apart."""
    start = begin(game, 4)
    observer, by_tensor, by_text = Observer(start.encoding, False), {}, {}
    for seed in range(2):
        for parent in playthrough(start, seed):
            for match in map(parent.apply, parent.legal_ids()):
                if isinstance(match.actor, int):
                    view = match.state.view(match.actor)
                    observer.write(match, match.actor)
                    assert by_tensor.setdefault(observer.tensor.tobytes(), view) == view
                    assert by_text.setdefault(observer.describe(match, match.actor), view) == view
    assert len(by_tensor) == len(by_text) > 100


def test_an_observation_holds_the_table():
    match = begin(ISLAND, 3, house=ONE_CELL)
    match = play(match, "deal 2", "tide calm", *["commit trek"] * 3, *["move 1-1"] * 3)
    match = play(match, "tide dawn", "commit gather", "commit subdue", "commit gather", "take 2")
    match = play(match, "tide moonlit", "commit prank")
    observer = Observer(match.encoding, False)
    observer.write(match, 0)
    planes = observer.planes
    assert planes["round"].tolist() == [3]
    assert (planes["seat"].tolist(), planes["actor"].tolist()) == ([1, 0, 0], [0, 1, 0])
    assert planes["place"].tolist() == [[0, 1]] * 3
    assert planes["carry"].sum(axis=1).tolist() == [1, 0, 0]
    assert not planes["treasure"].any()
    lines = observer.describe(match, 0).splitlines()
    assert {"round: 3", "carry: A 2+1", "committed: prank", "tide: moonlit"} <= set(lines)


def test_a_ship_observation_hides_what_others_hold():
    house = ship_dice("7", "(7)")
    match = begin(SHIP, 3, house=house)
    while match.actor is CHANCE:
        match = match.apply(match.legal_ids()[0])
    match = play(match, "use white on blue", "cheese 3")
    observer = Observer(match.encoding, False)
    ours, theirs = (set(observer.describe(match, seat).splitlines()) for seat in (0, 1))
    assert ours - theirs == {
        "seat: A",
        f"missions: {', '.join(f'A {rat}' for rat in match.state.missions[0])}",
        "cheese: A 3",
    }
    assert {"cheese: A ?", "aside: white", "turn: B", "cheese_floors: 21, 25, 30, 36"} <= theirs
    observer.write(match, 1)
    assert observer.planes["rats"].argmax(axis=1).tolist() == [10, 10, 10, 10, 17, 10, 10]


def test_the_last_turns_cheese_is_taken_before_the_cut():
    *_, match = playthrough(begin(SHIP, 3, 1, house=ship_dice("7", "(7)")), 0)
    assert match.is_cut_off
    assert match.returns() == [sum(match.state.cheese[0]), 0, 0] != [0, 0, 0]
