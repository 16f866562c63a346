"""Compares the circuit with the engine, along a game that the engine has played.

The circuit is derived from a state between two rounds, for a few rounds in every game at once.
Given that game's choices, it must offer the same actions at every step, and end each round with
the same events, the same state and the same value for each name that claims use.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, Final, NamedTuple

from mermaid_rules.core.state import Action, State
from mermaid_rules.define import State as AuthorsState
from mermaid_rules.game import Game
from mermaid_rules.language.vocabulary import Frame, Vocabulary
from mermaid_rules.verify.backend import Backend
from mermaid_rules.verify.default.rounds import AuthorsRound, raises
from mermaid_rules.verify.derive import frames
from mermaid_rules.verify.derive.agenda import Round, due_on
from mermaid_rules.verify.derive.games import may_hold
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.machine import Machine, Path
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.terms import Truth, and_
from mermaid_rules.verify.derive.unrolling import Engine, Unrolling

MOST_ROUNDS: Final = 4
"""The rounds that are derived from one state."""
_MOST_TERMS: Final = 4000
"""No round is added to a circuit that has more terms than this."""
_MOST_NODES: Final = 60_000


class Disagreement(NamedTuple):
    """Something that is not the same in the engine and in the circuit."""

    actions: int
    """How many of the game's actions come before it."""
    what: str
    engine: Any
    circuit: Any


def disagreement(backend: Backend, game: Game[Any]) -> Disagreement | None:
    """The first, in the first rounds of a game. It must start between two rounds.

    Raises `NotDerivable` or `TooLarge` if there is no circuit to compare.
    """
    return next((each for each in _pairs(backend, game) if each.engine != each.circuit), None)


def _pairs(backend: Backend, game: Game[Any]) -> Iterator[Disagreement]:
    """Everything that should be the same on both sides, in the order of play."""
    m, start, vocabulary = Machine(watches=False), game.start, backend.vocabulary
    engine = Engine(backend.definition.start, backend.closing)
    unrolling = Unrolling(m, engine, start, list(due_on(m, Path(), start.agenda)))

    def can_happen(cond: Truth) -> bool:
        return may_hold(and_(unrolling.goes_on, cond), _MOST_NODES)[0]

    is_authors = isinstance(start, AuthorsState)
    make = partial(AuthorsRound, can_happen=can_happen) if is_authors else Round
    steps, states = list(game.steps()), list(game.states())
    run, done, values = Playthrough({}), 0, None
    for number, moment in enumerate(islice(backend.moments(game), MOST_ROUNDS), 1):
        if len(m.graph.known) > _MOST_TERMS or not moment.actions:
            return
        now, first = unrolling.play(make), done
        for decision in now.decisions:
            offers = enumerate(zip(decision.offered, decision.actions, strict=True))
            options = {read(run, action): n for n, (cond, action) in offers if run.holds(cond)}
            if options:
                legal = states[done].legal_actions() if done < moment.actions else ()
                yield Disagreement(done, "the legal actions", set[Action](legal), set(options))
                if decision.pick:
                    run.wanted[decision.pick] = [options[game.actions[done]]]
                done += 1
        at = partial(Disagreement, moment.actions)
        state: State = states[moment.actions]
        events = tuple(event for *_, told in steps[first : moment.actions] for event in told)
        yield at("the steps in the round", moment.actions - first, done - first)
        yield at("whether a rule raises an error", False, run.holds(raises(now.errors)))
        yield at("the round's events", events, read(run, now.events))
        yield at("the state", state, read(run, now.state))
        yield at("whether play goes on", bool(state.legal_actions()), run.holds(unrolling.goes_on))
        values = frames.values(vocabulary, now, number, moment.frame.players, values)
        derived = _names(vocabulary, values.frame)
        for name, value in _names(vocabulary, moment.frame).items():
            yield at(f"the claims' name `{name}`", value, read(run, derived[name]))


def _names(vocabulary: Vocabulary, frame: Frame) -> dict[str, Any]:
    seats = range(frame.players)
    values = {name: frame.name(name) for name in vocabulary.names}
    fields = ((seat, name) for seat in seats for name in vocabulary.fields)
    return values | {f"players[{seat}].{name}": frame.field(seat, name) for seat, name in fields}
