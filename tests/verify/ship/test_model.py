"""The derived circuit does what the engine does: no less, and no more."""

from random import Random

import pytest

from mermaid_rules import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.language.now import Now
from mermaid_rules.language.terms import ALWAYS
from mermaid_rules.ship.notation import MOST_FLOORS
from mermaid_rules.ship.numbers import MOST_MISSIONS, MOST_TOKENS, MOST_VALUE
from mermaid_rules.ship.pieces import DICE
from mermaid_rules.ship.verify.layout import cycle_of
from mermaid_rules.ship.verify.vocabulary import VOCABULARY
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive.chains import Link
from mermaid_rules.verify.derive.induction import Stretch
from mermaid_rules.verify.derive.tally import Tally
from mermaid_rules.verify.derive.unrolling import actions
from mermaid_rules.verify.logic.circuit import Bit, Pick, Run, all_of, any_of
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.logic.solver import solve
from mermaid_rules.verify.moments import Values
from tests.verify.ship.conformance import (
    RISKY,
    SMALL,
    Follower,
    closes_turn,
    edition,
    everything,
    state_in,
    steered_game,
)

DEFINITION = definition_of("abandon-ship")
BACKEND = backend_of("abandon-ship")
pytest.importorskip("z3", reason="the prover needs z3")


def follow(follower, base, seeds, longest=60):
    games = (steered_game(follower.players, base, seed, longest) for seed in seeds)
    return set().union(*map(follower.follow, games))


def in_run(symbols, run):
    def read(symbol):
        if isinstance(symbol, Bit):
            return run[symbol]
        return symbol.near.read(run) if isinstance(symbol, Tally) else run.which(symbol)

    return {key: read(symbol) for key, symbol in symbols.items()}


@pytest.mark.parametrize(("players", "any_components"), [(7, False), (4, True)])
def test_the_engines_turns_are_the_circuits(players, any_components):
    assert "end.winner" in follow(Follower(players, edition(), any_components), edition(), [10])


@pytest.mark.slow
def test_on_a_short_ship_every_rule_and_both_deadlocks_are_compared():
    seen = set()
    for house in (SMALL, RISKY, RISKY | {"sinking_dice": 3, "last_rats": 4}):
        base = edition(house)
        follower = Follower(3, base)
        for game in (steered_game(3, base, seed, 30) for seed in range(25)):
            stuck = ["no rat" if game.state.rolled else "no die"] * game.state.is_stuck
            if {*stuck, *(event.rule for event in game.events())} - seen:  # Only what adds to it.
                seen |= follower.follow(game)
    assert seen == {*VOCABULARY.rules, "no die", "no rat"}


@pytest.mark.parametrize("seed", range(4))
def test_under_house_rules(seed):
    house = DEFINITION.random_house(Random(seed))
    base = edition(house)
    assert follow(Follower(house["players"][0], base), base, [seed], 12)


def test_one_circuit_has_the_games_of_every_component_set():
    follower = Follower(3, edition(SMALL), any_components=True)
    for seed in range(3):
        rng = Random(seed)
        house = DEFINITION.random_house(rng)
        own = {
            "dice": house["dice"] | {"red": [MOST_FLOORS, "(anchor) x"]},
            "sinkings": [*house["sinkings"], MOST_VALUE],
            "cheese": [0, rng.randrange(MOST_VALUE), MOST_VALUE],
            "missions": (house["missions"] * 7)[:7],
        }
        assert follow(follower, edition(SMALL | own), [seed], 12)


@pytest.mark.parametrize(
    "beyond",
    [
        {"sinkings": [MOST_VALUE + 1]},
        {"sinkings": [1] * (MOST_TOKENS + 1)},
        {"missions": ["red blue green"] * (MOST_MISSIONS + 1)},
        {"sinkings": [0]},
        {"sinkings": []},
        {"cheese": [MOST_VALUE + 1] * 5},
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
    cycle = cycle_of(Scope(3, base, 1))
    link, leg = Link(cycle, cycle.later), cycle.later
    symbols = everything(link.frame(Tally(Number.of(6))))
    fired = {rule: symbols[rule, None] for rule in VOCABULARY.rules if "setup." not in rule}
    goals = [
        *fired.values(),
        symbols["stuck"] & fired["turn.order"],
        symbols["stuck"] & ~fired["turn.order"] & fired["sink.lone"],
        symbols["over"] & ~fired["turn.roll"],
        fired["sink.again"] & fired["sink.lone"],
        fired["sink.when"] & symbols["token"].near.at_least(0) & ~symbols["token"].near.at_least(1),
        fired["sink.stop"] & symbols["water_before"].near.at_least(7),
    ]
    given = all_of([link.bit(lemma) for lemmas in cycle.lemmas for lemma in lemmas])
    for index, goal in enumerate(goals):
        run = solve(given & goal & symbols["active", index % 3], link.assuming({})).run
        through = link.playthrough(run)
        played = base.changed(cycle.choices.reading(through))
        state = before = state_in(through, leg.before, played)
        told = []
        for action in actions(through, leg.decisions):
            assert not closes_turn(told)
            state, events = state.step(action)
            told += events
        assert closes_turn(told) and state == state_in(through, leg.state, played)
        values = Values(VOCABULARY, Now(6, before, state, told), 3)
        assert in_run(symbols, run) == everything(values.frame)


def test_however_the_picks_fall_a_run_is_a_whole_game():
    """The circuit is total, and no turn is read after a game is over or stuck."""
    house = RISKY | {"deck_floor": 5, "cheese_floors": [5], "cheese": [1]}
    cycle = cycle_of(Scope(3, edition(house), 1))
    stretch = Stretch(cycle, cycle.first, ALWAYS)
    played = stretch.hits(8)
    symbols = [everything(link.frame(Tally(Number.of(0))), ()) for link in stretch.links]
    first = stretch.links[0]
    for ending in ("over", "stuck"):
        goal = any_of([live & now[ending] for live, now in zip(played, symbols, strict=True)])
        game = stretch.game(solve(goal, first.assuming({})).run)
        assert any(moment.frame.name(ending) for moment in BACKEND.moments(game))
    picks = [n for n, node in enumerate(first.circuit.nodes) if isinstance(node, Pick)]
    for seed in range(5):
        run = Run(first.circuit, Random(seed).sample(picks, len(picks) // 3))
        game = stretch.game(run)
        moments = list(BACKEND.moments(game))
        assert [run[live] for live in played] == [n < len(moments) for n in range(8)]
        assert len(moments) == 8 or not game.state.legal_actions()
        for moment, symbolic in zip(moments, symbols, strict=False):
            assert in_run(symbolic, run) == everything(moment.frame, ())
