"""The model does what the engine does: no less, and no more."""

from random import Random

import pytest

from mermaid_rules import BadInput
from mermaid_rules.ship.kit import KIT
from mermaid_rules.ship.notation import MOST_FLOORS
from mermaid_rules.ship.pieces import DICE
from mermaid_rules.verify.language.terms import ALWAYS
from mermaid_rules.verify.logic.circuit import Pick, Run, all_of
from mermaid_rules.verify.logic.solver import solve
from mermaid_rules.verify.ship import trace
from mermaid_rules.verify.ship.games import actions_of, game_of
from mermaid_rules.verify.ship.induction import Path
from mermaid_rules.verify.ship.model import rats, turn, water
from mermaid_rules.verify.ship.model.box import MOST_CHEESE, MOST_SINKING, AnyBox, Box
from mermaid_rules.verify.ship.model.frames import frame
from mermaid_rules.verify.ship.vocabulary import VOCABULARY
from mermaid_rules.verify.tags import MODELLED
from tests.verify.ship.conformance import (
    RISKY,
    SMALL,
    OneTurn,
    assert_same_values,
    edition,
    everything,
    steered_game,
)

pytest.importorskip("z3", reason="the prover needs z3")


def follow(model, base, seeds):
    players = len(model.box.seats)
    return set().union(*(model.follow(steered_game(players, base, seed)) for seed in seeds))


def test_every_coded_rule_is_modelled():
    tagged = {rule for rule, part in MODELLED if ".ship." in part.__module__}
    assert tagged == set(VOCABULARY.rules)


@pytest.mark.parametrize(("make", "players"), [(Box, 3), (Box, 7), (AnyBox, 4)])
def test_the_engines_turns_are_the_models(make, players):
    base = edition()
    assert "end.winner" in follow(OneTurn(make(players, base.numbers)), base, [players, 10])


def test_on_a_short_ship_every_rule_and_both_deadlocks_are_compared():
    seen = set()
    for house in (SMALL, RISKY, RISKY | {"sinking_dice": 3, "last_rats": 4}):
        base = edition(house)
        seen |= follow(OneTurn(Box(3, base.numbers)), base, range(25))
    assert seen == {*VOCABULARY.rules, "no die", "no rat"}


@pytest.mark.parametrize("seed", range(14))
def test_under_house_rules(seed):
    house = KIT.random_house(Random(seed))
    base = edition(house)
    assert follow(OneTurn(Box(house["players"][0], base.numbers)), base, [seed, seed + 100])


def test_one_model_has_the_games_of_every_component_set():
    model = OneTurn(AnyBox(3, edition(SMALL).numbers))
    for seed in range(10):
        rng = Random(seed)
        house = KIT.random_house(rng)
        own = {
            "dice": house["dice"] | {"red": [MOST_FLOORS, "(anchor) x"]},
            "sinkings": [*house["sinkings"], MOST_SINKING],
            "cheese": [0, rng.randrange(MOST_CHEESE), MOST_CHEESE],
            "missions": (house["missions"] * 7)[:7],
        }
        assert follow(model, edition(SMALL | own), [seed])


@pytest.mark.parametrize(
    "beyond",
    [
        {"sinkings": [MOST_SINKING + 1]},
        {"sinkings": [0]},
        {"sinkings": []},
        {"cheese": [MOST_CHEESE + 1] * 5},
        {"dice": {die: [f"({MOST_FLOORS + 1})"] for die in DICE}},
        {"dice": {die: ["(0)"] for die in DICE}},
        {"dice": {die: ["1"] for die in DICE}},
        {"missions": ["red blue"] * 7},
    ],
)
def test_no_house_goes_beyond_any_component_set(beyond):
    with pytest.raises(BadInput):
        edition(beyond)


def test_the_solvers_turns_are_the_engines():
    """From any table that the lemmas allow, even one to which no game leads."""
    base = edition(SMALL)
    model, rng = OneTurn(Box(3, base.numbers)), Random(0)
    box, one = model.box, model.turn
    goals = [bit for bit in one.fired.values() for _ in range(2)]
    goals += [
        one.stuck & one.fired["turn.order"],
        one.stuck & ~one.fired["turn.order"] & one.fired["sink.lone"],
        one.over & ~one.fired["turn.roll"],
        one.fired["sink.again"] & one.fired["sink.lone"],
        one.fired["sink.when"] & one.before.no_tokens,
        one.fired["sink.stop"] & one.before.water.at_least(8),
    ]
    given = all_of(model.lemmas.values()) & one.before.turns.near.exactly(5)
    for goal in goals:
        run = solve(given & goal & one.before.seat[rng.randrange(3)], box.assuming({})).run
        reading = {name: run.which(options) for name, options in box.reading.items()}
        state = before = model.state(one.before, run, KIT.start(3, base.changed(reading)))
        told = []
        for action in actions_of(one, run, base):
            assert not trace.closes_turn(told)
            state, events = state.step(action)
            told += events
        assert trace.closes_turn(told)
        model.assert_same_outcome(run, state, trace.Reading(6, before, state, told).frame())


def test_however_the_picks_fall_a_run_is_a_whole_game():
    """The model is total, and no turn is read after a game is over or stuck."""
    base = edition(RISKY)
    box = Box(3, base.numbers)
    path = Path(box, box.start(), ALWAYS)
    played = path.hits(24)
    symbols = [everything(frame(each)) for each in path.turns]
    picks = [n for n, node in enumerate(box.circuit.nodes) if isinstance(node, Pick)]
    endings = set()
    for seed in range(20):
        rng = Random(seed)
        run = Run(box.circuit, rng.sample(picks, len(picks) // 3))
        game = game_of(box, path.turns, run, base)
        moments = list(trace.moments(game))
        assert [run[live] for live in played] == [n < len(moments) for n in range(24)]
        assert len(moments) == 24 or not game.state.legal_actions()
        for moment, symbolic in zip(moments, symbols, strict=False):
            assert_same_values(symbolic, run, moment.frame)
        endings.add((game.state.is_over, game.state.is_stuck))
    assert {(True, False), (False, True)} <= endings


FAULTS = [
    (rats, "drown_if_alone", lambda *_: None),
    (rats, "below", rats.above),
    (rats, "take_cheese", lambda *_: None),
    (rats, "next_place", lambda table: [~taken for taken in table.taken()]),
    (water, "lowest", lambda table, _, ceiling: rats.lowest(table, {}, ceiling)),
    (turn, "can_roll", lambda *_: all_of([])),
]


@pytest.mark.parametrize(("module", "name", "wrong"), FAULTS, ids=[f[1] for f in FAULTS])
def test_a_fault_in_the_model_is_caught(monkeypatch, module, name, wrong):
    monkeypatch.setattr(module, name, wrong)
    base = edition(RISKY)
    with pytest.raises(AssertionError):
        follow(OneTurn(Box(3, base.numbers)), base, range(40))
