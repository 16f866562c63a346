"""Holds the Abandon Ship model and engine to each other, one turn at a time."""

from collections import Counter
from random import Random

from mermaid_rules import Game
from mermaid_rules.core.events import ignore
from mermaid_rules.core.state import proceed
from mermaid_rules.core.values import Table, evolve
from mermaid_rules.ship.actions import Cheese, Move, Roll, Sink
from mermaid_rules.ship.edition import standard_edition
from mermaid_rules.ship.events import Took
from mermaid_rules.ship.kit import KIT
from mermaid_rules.ship.pieces import RATS, SPEC
from mermaid_rules.ship.rules.turn import StartTurn
from mermaid_rules.verify.logic.circuit import Bit, Run
from mermaid_rules.verify.ship import trace
from mermaid_rules.verify.ship.model import lemmas
from mermaid_rules.verify.ship.model.box import AnyBox
from mermaid_rules.verify.ship.model.frames import frame
from mermaid_rules.verify.ship.model.turn import play_turn
from mermaid_rules.verify.ship.tally import Tally
from mermaid_rules.verify.ship.vocabulary import VOCABULARY

HORIZON = 100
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
    return standard_edition().changed(rulings, house=house)


def steered_game(players, base, seed):
    """Up to sixty steered turns, under a random reading."""
    rng = Random(seed)
    reading = {ruling.id: rng.choice(list(ruling.options)) for ruling in SPEC.rulings.values()}
    game, turns = Game(KIT.start(players, base.changed(reading))), 0
    while game.state.legal_actions() and turns < 60:
        action = KIT.steer(game.state, rng)
        turns += trace.closes_turn(game.state.step(action)[1])
        game = game.apply(action)
    return game


def everything(values):
    """The value of every name in the claim language."""
    seats = range(values.players)
    found = {name: values.name(name) for name in VOCABULARY.names}
    found |= {(f, seat): values.field(seat, f) for f in VOCABULARY.fields for seat in seats}
    return found | {(r, s): values.fired(r, s) for r in VOCABULARY.rules for s in (None, *seats)}


def read(symbol, run):
    if isinstance(symbol, Bit):
        return run[symbol]
    return symbol.near.read(run) if isinstance(symbol, Tally) else run.which(symbol)


def members(bits, run):
    return tuple(key for key, bit in bits.items() if run[bit])


def assert_same_values(symbols, run, values):
    engine = everything(values)
    differing = {k: (v, engine[k]) for k, s in symbols.items() if (v := read(s, run)) != engine[k]}
    assert not differing


class OneTurn:
    """The model that a step of the induction uses: a turn from anywhere."""

    def __init__(self, box):
        self.box, self.general = box, isinstance(box, AnyBox)
        self.turn = turn = play_turn(box, box.anywhere(HORIZON))
        self.symbols = everything(frame(turn))
        self.lemmas = lemmas.of_the_ship(box, turn.before) | lemmas.of_the_seats(turn.before)

    def follow(self, game):
        """Each turn of a game must be a run with the same options, values and next table.

        Gives what was seen: the rules that fired, and how the game stopped.
        """
        states, seen, begin = game.states(), set(), len(game.state.missions)
        took = {event.floor: event for event in game.events() if isinstance(event, Took)}
        for number, (end, values) in enumerate(trace.moments(game)):
            steps = list(zip(states[begin:end], game.actions[begin:end], strict=True))
            run = self._run(number, steps, took)
            assert self.state(self.turn.before, run, states[begin]) == states[begin]
            assert [name for name, bit in self.lemmas.items() if not run[bit]] == []
            self._assert_same_options(steps, run)
            self.assert_same_outcome(run, states[end], values)
            seen |= {rule for rule in VOCABULARY.rules if values.fired(rule, None)}
            begin = end
        if game.state.is_stuck:
            seen.add("no rat" if game.state.rolled else "no die")
        return seen

    def assert_same_outcome(self, run, after, values):
        assert_same_values(self.symbols, run, values)
        if after.legal_actions():
            assert self.state(self.turn.table, run, after) == after

    def state(self, table, run, like):
        """A table as the engine's state. Only a pile that the model lacks is taken from `like`."""
        box = self.box
        assert run[table.no_tokens] == (not like.sinkings) or not self.general
        tokens = [value for value, left in table.tokens.items() for _ in range(left.read(run))]
        state = evolve(
            like,
            turn=run.which(table.seat),
            water=table.water.read(run),
            rats=Table({rat: table.floor[rat].read(run) for rat in members(table.fleeing, run)}),
            deck=sum((members(place, run) for place in table.deck), ()),
            rescued=members(table.rescued, run),
            drowned=members(table.drowned, run),
            dice=members(table.dice, run),
            aside=members(table.aside, run),
            rolled=(),
            sinkings=like.sinkings if self.general else tuple(sorted(tokens)),
            cheese_floors=members(table.cheese, run),
            missions=tuple(run.which(mission) for mission in box.missions),
            cheese=tuple(
                tuple(
                    sorted(run.which(box.laid[at]) for at, by in table.holder.items() if run[by[s]])
                )
                for s in box.seats
            ),
        )
        assert members(table.treading, run) == state.treading
        return proceed(state, (StartTurn(),), ignore)

    def _run(self, number, steps, took):
        box, table, state = self.box, self.turn.before, steps[0][0]
        numbers = state.edition.numbers
        rest = (Counter(numbers.cheese) - Counter(e.value for e in took.values())).elements()
        counts = [(table.turns.near, number), (table.water, state.water)]
        counts += [(table.floor[rat], floor) for rat, floor in state.rats.items()]
        counts += [(left, state.sinkings.count(value)) for value, left in table.tokens.items()]
        bits = [count.at_least(n) for count, value in counts for n in range(value + 1)]
        bits += [box.ruling(*pair) for pair in state.edition.rulings.as_dict().items()]
        bits += [box.missions[seat][mission] for seat, mission in enumerate(state.missions)]
        bits += [box.laid[at][took[at].value if at in took else next(rest)] for at in box.laid]
        bits += [table.seat[state.turn], *([] if state.sinkings else [table.no_tokens])]
        bits += [place[rat] for place, rat in zip(table.deck, state.deck, strict=False)]
        bits += [table.fleeing[rat] for rat in state.rats]
        bits += [table.cheese[at] for at in state.cheese_floors]
        bits += [
            table.holder[at][e.seat] for at, e in took.items() if at not in state.cheese_floors
        ]
        for name in ("treading", "drowned", "dice", "aside"):
            bits += [getattr(table, name)[colour] for colour in getattr(state, name)]
        bits += [self.turn.choices[name].taken[key] for name, key in self._choices(steps)]
        run = Run(box.circuit, (bit.code >> 1 for bit in bits if not bit.code & 1))
        assert all(run[bit] for bit in bits)
        return run

    def _choices(self, steps):
        for state, action in steps:
            match action:
                case Sink(floors) if floors:
                    yield "token", floors
                    if self.general:
                        yield "last", len(state.sinkings) == 1
                case Move(die, rat):
                    face = state.rolled[state.dice.index(die)]
                    yield from [("die", die), ("rat", rat)]
                    if self.general:
                        yield from [(k, getattr(face, k)) for k in ("kind", "circled", "crossed")]
                        yield from [("pips", face.floors)] * (face.floors > 0)
                    else:
                        yield "face", face

    def _assert_same_options(self, steps, run):
        """Where the components are left open, the model offers more tokens and faces."""
        offered = {name: set(members(c.offered, run)) for name, c in self.turn.choices.items()}
        rolls = {}
        for state, action in steps:
            legal = state.legal_actions()
            match action:
                case Sink() if not self.general:
                    assert (offered["token"] or {0}) == {option.floors for option in legal}
                case Roll(die, _):
                    rolls[die] = {option.face for option in legal}
                case Move(die, _):
                    assert offered["die"] == {option.die for option in legal}
                    assert offered["rat"] == {option.rat for option in legal if option.die == die}
                    assert self.general or offered["face"] == rolls[die]
                case Cheese():
                    left = {run.which(self.box.laid[at]) for at in state.cheese_floors}
                    assert left == {option.value for option in legal}
        assert tuple(rolls) == members(self.turn.rolled, run)
        if not any(isinstance(action, Move) for _, action in steps):
            assert not offered["die"] and not any(run[self.turn.rat[rat]] for rat in RATS)
