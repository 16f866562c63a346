"""Holds the Mermaid Island model and engine to each other, in both directions."""

from random import Random

from mermaid_rules import Game
from mermaid_rules.island.edition import standard_edition
from mermaid_rules.island.kit import KIT
from mermaid_rules.island.pieces import SPEC
from mermaid_rules.verify.island import trace
from mermaid_rules.verify.island.vocabulary import VOCABULARY
from mermaid_rules.verify.logic.circuit import Bit, Run, any_of
from mermaid_rules.verify.logic.number import Number


def random_reading(rng):
    return {ruling.id: rng.choice(list(ruling.options)) for ruling in SPEC.rulings.values()}


def edition(variants=(), house=None):
    return standard_edition().changed(variants=variants, house=house)


def steered_game(players, edition, seed):
    """A steered game with random characters, under a random reading."""
    rng = Random(seed)
    characters = rng.sample(SPEC.ids("character"), players)
    game = Game(KIT.start(characters, edition.changed(random_reading(rng))))
    while not game.state.is_over:
        game = game.apply(KIT.steer(game.state, rng))
    return game


def follow(model, game):
    """The run that makes a game's choices, and their bits.

    At every step the model must offer exactly the engine's legal actions, and it must have no
    other steps: so the model allows neither less nor more than the engine does.
    """
    table, run = model.table, Run(model.circuit)
    choices = [table.ruling(*pair) for pair in game.start.edition.rulings.as_dict().items()]
    choices += [
        pawn.character[p.character] for pawn, p in zip(table.pawns, game.start.players, strict=True)
    ]
    for bit in choices:
        run.want(bit)
    steps = iter(zip(game.states(), game.actions, strict=False))
    for decision in table.decisions:
        if options := decision.options(run):
            state, action = next(steps, (game.state, None))
            assert set(options) == set(state.legal_actions()), f"round {state.round}"
            run.want(options[action])
            choices.append(options[action])
    assert next(steps, None) is None, "the engine has steps that the model lacks"
    assert all(run[bit] for bit in choices)
    return run, choices


def everything(frame):
    """The value of every name in the claim language."""
    seats = range(frame.players)
    values = {name: frame.name(name) for name in VOCABULARY.names}
    values |= {(f, seat): frame.field(seat, f) for f in VOCABULARY.fields for seat in seats}
    rules = VOCABULARY.rules
    return values | {(r, seat): frame.fired(r, seat) for r in rules for seat in (None, *seats)}


def read(symbol, run):
    if isinstance(symbol, Bit):
        return run[symbol]
    return symbol.read(run) if isinstance(symbol, Number) else run.which(symbol)


def assert_same_values(model, symbols, run, game):
    """Every name has the same value in the run and in the game, round by round."""
    moments = list(trace.moments(game))
    assert [run[now.live] for now in model.rounds].count(True) == len(moments)
    for number, (moment, symbolic) in enumerate(zip(moments, symbols, strict=False), 1):
        engine = everything(moment.frame)
        differing = {k: v for k, s in symbolic.items() if (v := read(s, run)) != engine[k]}
        assert not differing, f"round {number}: {[(k, v, engine[k]) for k, v in differing.items()]}"


def differs(symbol, run):
    """Whether a symbol has another value than it has in this run."""
    if isinstance(symbol, Bit):
        return ~symbol if run[symbol] else symbol
    bits = symbol.bits if isinstance(symbol, Number) else symbol.values()
    return any_of(differs(bit, run) for bit in bits)
