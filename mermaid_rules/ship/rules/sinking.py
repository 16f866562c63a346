"""The ship sinks: the water rises, and catches the lowest rats."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Lottery, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import FrozenDict, evolve, minus
from mermaid_rules.ship.actions import Sink
from mermaid_rules.ship.events import Flipped, Floated, Halted, Recalled, Rose, Shuffled
from mermaid_rules.ship.pieces import Rat, in_order
from mermaid_rules.ship.rules.leaving import drown
from mermaid_rules.ship.state import Outcome, State


@rule("sink.when")
def sinking_due(state: State) -> bool:
    """The ship sinks when the dice in play are down to one. A rat's loss can leave none."""
    dice, few = len(state.dice), state.edition.numbers.sinking_dice
    return dice == few if state.edition.rulings.sink_trigger == "exactly_one" else dice <= few


@frozen
class FlipToken(Lottery[State, Sink]):
    """Which sinking token is turned up? With none left, the ship sinks by nothing."""

    under = "sink.when"

    def options(self, state: State) -> tuple[Sink, ...]:
        return each(Sink, state.sinkings or (0,))

    def tickets(self, state: State) -> tuple[Sink, ...]:
        return tuple(map(Sink, state.sinkings or (0,)))

    @rule("sink.when")
    def answer(self, state: State, action: Sink, tell: Tell) -> Outcome:
        tell(Flipped, "sink.when", state.turn, action.floors)
        if action.floors:
            state = discard_token(sink(state, action.floors, tell), action.floors, tell)
        return state, DONE


@rule("sink.rise", "sink.again")
def sink(state: State, floors: int, tell: Tell) -> State:
    """The water rises. Rats that already tread water hold it where it is, or float up on it."""
    floating = state.treading
    if floating and state.edition.rulings.second_sinking == "stays":
        tell(Halted, "sink.again", state.turn, state.water)
        return state
    water = reach(state, floors)
    tell(Rose, "sink.rise", state.turn, state.water, water)
    if water < state.water + floors and water in state.rats.values():
        tell(Halted, "sink.stop", state.turn, water)
    if floating:
        tell(Floated, "sink.again", state.turn, floating, water)
    risen = evolve(state, water=water, rats=FrozenDict(state.rats | dict.fromkeys(floating, water)))
    return catch(risen, tuple(rat for rat in risen.treading if rat not in floating), tell)


@rule("sink.stop")
def reach(state: State, floors: int) -> int:
    """The water stops at the first floor with a rat on it, and never covers the deck."""
    dry = [floor for floor in state.rats.values() if floor > state.water]
    return min(state.water + floors, state.edition.numbers.deck_floor - 1, *dry)


@rule("sink.lone", "sink.tread")
def catch(state: State, caught: tuple[Rat, ...], tell: Tell) -> State:
    """A rat caught alone on its floor drowns. Two or more tread water."""
    if len(caught) == 1:
        return drown(state, caught[0], "sink.lone", tell)
    if caught:
        tell(Floated, "sink.tread", state.turn, caught, state.water)
    return state


@rule("sink.tokens")
def discard_token(state: State, floors: int, tell: Tell) -> State:
    """A turned token is spent. After the last one, all are shuffled again, or none are."""
    sinkings = minus(state.sinkings, floors)
    if not sinkings and state.edition.rulings.tokens_out == "reshuffle":
        sinkings = state.edition.numbers.sinkings
        tell(Shuffled, "sink.tokens", state.turn, len(sinkings))
    return evolve(state, sinkings=sinkings)


@rule("sink.recall")
def recall_dice(state: State, tell: Tell) -> State:
    """Every die that was set aside comes back into play."""
    dice = in_order(state.dice + state.aside)
    tell(Recalled, "sink.recall", state.turn, dice)
    return evolve(state, dice=dice, aside=())
