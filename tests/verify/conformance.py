"""Holds Mermaid Island's derived circuit to its engine, in both directions."""

from random import Random

from mermaid_rules import Game
from mermaid_rules.core.games import definition_of
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.island.verify.backend import ENGINE
from mermaid_rules.island.verify.vocabulary import VOCABULARY
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive.games import AllGames
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.reading import read
from tests.records.tables import random_rulings

DEFINITION = definition_of("mermaid-island")
BACKEND = backend_of("mermaid-island")


def edition(variants=(), house=None):
    return DEFINITION.standard().changed(variants=variants, house=house)


def steered_game(players, edition, seed, characters=None):
    """A steered game with these characters or random ones, under a random reading."""
    rng = Random(seed)
    characters = characters or rng.sample(edition.numbers.glossary.ids("character"), players)
    game = Game(DEFINITION.start(characters, edition.changed(random_rulings(rng))))
    while not game.state.is_over:
        game = game.apply(DEFINITION.steer(game.state, rng))
    return game


def derived(players, edition):
    """Every game, with every ruling open."""
    return AllGames(ENGINE, VOCABULARY, players, edition, tuple(SPEC.rulings))


def follow(games, game):
    """The run that makes a game's choices, and the condition that each is made.

    At every step the circuit must offer exactly the engine's legal actions, and it must have no
    other steps: so it allows neither less nor more than the engine does.
    """
    settled = games.choices.wanted(game.start.edition.rulings.as_dict(), ENGINE.cast_of(game.start))
    run, choices = Playthrough(settled), [p.options[n] for p, (n,) in settled.items()]
    steps = iter(zip(game.states(), game.actions, strict=False))
    for now, live in zip(games.unrolling.rounds, games.unrolling.live, strict=True):
        for decision in now.decisions if run.holds(live) else ():
            offers = zip(decision.offered, decision.actions, strict=True)
            options = {read(run, a): n for n, (cond, a) in enumerate(offers) if run.holds(cond)}
            if options:
                state, action = next(steps, (game.state, None))
                assert set(options) == set(state.legal_actions()), f"round {state.round}"
                run.wanted[decision.pick] = [options[action]]
                choices.append(decision.taken[options[action]])
    assert next(steps, None) is None, "the engine has steps that the circuit lacks"
    assert all(map(run.holds, choices))
    return run, choices


def everything(frame):
    """The value of every name in the claim language, and whether some rules have fired."""
    seats = range(frame.players)
    values = {name: frame.name(name) for name in VOCABULARY.names}
    values |= {(f, seat): frame.field(seat, f) for f in VOCABULARY.fields for seat in seats}
    rules = ("prank.steal", "tide.dawn", "end.winner")
    return values | {(r, seat): frame.fired(r, seat) for r in rules for seat in (None, seats[-1])}


def assert_same(games, run, game):
    """Each round has the same events, last state and named values in the run as in the game."""
    steps, moments, start = list(game.steps()), list(BACKEND.moments(game)), 0
    assert sum(map(run.holds, games.ends)) == len(moments)
    for moment, now, frame in zip(moments, games.unrolling.rounds, games.frames, strict=False):
        ours, start = steps[start : moment.actions], moment.actions
        assert read(run, now.events) == tuple(event for *_, events in ours for event in events)
        assert read(run, now.state) == ours[-1][1]
        assert {key: read(run, v) for key, v in everything(frame).items()} == everything(
            moment.frame
        )
