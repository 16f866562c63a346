"""Holds Abandon Ship's derived circuit and its engine to each other, one turn at a time."""

from random import Random
from unittest.mock import patch

from attrs import evolve, fields

from mermaid_rules import Game
from mermaid_rules.core.games import definition_of
from mermaid_rules.ship.actions import Roll
from mermaid_rules.ship.pieces import SPEC
from mermaid_rules.ship.state import State
from mermaid_rules.ship.verify import components
from mermaid_rules.ship.verify.layout import ENGINE, layout
from mermaid_rules.ship.verify.vocabulary import CLOSING, VOCABULARY
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive import positions
from mermaid_rules.verify.derive.cycles import Cycle, picks_of
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.shapes import Fields
from mermaid_rules.verify.derive.values import fields_of

DEFINITION = definition_of("abandon-ship")
BACKEND = backend_of("abandon-ship")
SMALL = {
    "start_floor": 3,
    "deck_floor": 9,
    "cheese_floors": [3, 5, 9],
    "cheese": [0, 2, 2],
    "sinkings": [2, 4],
}
"""A short ship, on which rare things happen often."""
RISKY = SMALL | {"places": [0, 5, 3, 4, 1, 1, 1], "sinking_dice": 7, "last_rats": 3}
"""And on this one, the literal rulings often miss a sinking or the ending."""


def edition(house=None, **rulings):
    return DEFINITION.standard().changed(rulings, house=house)


def closes_turn(events):
    return any(isinstance(event, CLOSING) for event in events)


def steered_game(players, base, seed, longest=60):
    """Up to so many steered turns, under a random reading."""
    rng = Random(seed)
    reading = {ruling.id: rng.choice(list(ruling.options)) for ruling in SPEC.rulings.values()}
    game, turns = Game(DEFINITION.start(players, base.changed(reading))), 0
    while game.state.legal_actions() and turns < longest:
        action = DEFINITION.steer(game.state, rng)
        turns += closes_turn(game.state.step(action)[1])
        game = game.apply(action)
    return game


def everything(values, rules=VOCABULARY.rules):
    """The value of every name in the claim language but `turn`, which a chain counts itself."""
    seats = range(values.players)
    found = {name: values.name(name) for name in VOCABULARY.names if name != "turn"}
    found |= {(f, seat): values.field(seat, f) for f in VOCABULARY.fields for seat in seats}
    return found | {(r, s): values.fired(r, s) for r in rules for s in (None, *seats)}


def state_in(run, state, played):
    """A derived state as it is in a run, with the edition that is `played`."""
    parts = fields_of(state)
    names = [field.name for field in fields(State) if field.name != "edition"]
    return State(edition=played, **{name: read(run, parts[name]) for name in names})


def _wanting(arbitrary, bits):
    return {pick: {int(bit)} for pick, bit in zip(picks_of(arbitrary), bits, strict=True)}


class Follower:
    """Follows games through the two derived turns, each from the bits that the last one left."""

    def __init__(self, players, base, any_components=False, rules=("end.winner",)):
        """Events are compared whole, so `fired` is compared only for some `rules`."""
        self._rules = rules
        self.players, self._faces, arbitrary = players, [], Fields.arbitrary

        def noted(shape, graph):
            self._faces.append(arbitrary(shape, graph))
            return self._faces[-1]

        with patch.object(Fields, "arbitrary", noted):
            shape = layout(players, base.numbers, any_components)
            self.cycle = Cycle(ENGINE, VOCABULARY, shape, players, base)
        self._symbols = {leg: everything(frame, rules) for leg, frame in self.cycle.frames.items()}
        self._steps = {leg: [*positions.steps(leg)][::-1] for leg in self.cycle.frames}
        self.turns = 0

    def follow(self, game):
        """Each turn of a game must be a run with the same options, states, events and values.

        Gives what was seen: the rules that events name, and how the game stopped.
        """
        cycle, played = self.cycle, game.start.edition
        constants = cycle.choices.wanted(played.rulings.as_dict())
        for name, shape in components.piles(played.numbers).items() if cycle.components else ():
            fitted = shape.fit(cycle.machine, getattr(played.numbers, name))
            assert fitted.misfit is False
            constants |= _wanting(cycle.components[name], fitted.bits)
        states, seen, begin, leg, left = (
            game.states(),
            {e.rule for e in game.events()},
            0,
            cycle.first,
            {},
        )
        for end, values in BACKEND.moments(game):
            run = Playthrough(constants | left)
            if leg is cycle.later:
                assert all(run.holds(lemma) for lemmas in cycle.lemmas for lemma in lemmas)
            self._follow_turn(run, leg, states[begin : end + 1], game.actions[begin:end])
            engine, symbols = everything(values, self._rules), self._symbols[leg]
            assert {key: read(run, symbol) for key, symbol in symbols.items()} == engine
            left = {pick: {int(run.holds(bit))} for pick, bit in cycle.handed_on[leg].items()}
            begin, leg, self.turns = end, cycle.later, self.turns + 1
        if game.state.is_stuck:
            seen.add("no rat" if game.state.rolled else "no die")
        return seen

    def _follow_turn(self, run, leg, states, actions):
        played, told = states[0].edition, []
        steps = zip(leg.steps, leg.decisions, strict=True)
        taken = ((step, decision) for step, decision in steps if run.holds(step.when))
        for (step, decision), state, action in zip(taken, states[:-1], actions, strict=True):
            assert state_in(run, leg.position(step), played) == state
            is_unlisted = isinstance(action, Roll) and self.cycle.components
            if is_unlisted:
                self._show(run, action.face)
            offers = {
                read(run, decision.actions[index]): index
                for index, cond in enumerate(decision.offered)
                if run.holds(cond)
            }
            assert set(offers) == ({action} if is_unlisted else set(state.legal_actions()))
            run.wanted[decision.pick] = {offers[action]}
            told.append(state.step(action)[1])
        assert state_in(run, leg.state, played) == states[-1]
        assert read(run, leg.events) == sum(told, ())
        derived = [
            (read(run, action), state_in(run, after, played), read(run, events))
            for when, (_, action, after, events) in self._steps[leg]
            if run.holds(when)
        ]
        assert derived == list(zip(actions, states[1:], told, strict=True))
        assert run.holds(leg.goes_on) == bool(states[-1].legal_actions())
        assert not any(map(run.holds, leg.misfits.values()))

    def _show(self, run, face):
        """Have each die that is yet to be rolled show a face."""
        bits = components.FACE.fit(self.cycle.machine, evolve(face, floors=face.floors or 1)).bits
        for each in self._faces:
            run.wanted |= _wanting(each, bits)
