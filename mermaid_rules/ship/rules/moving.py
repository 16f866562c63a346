"""What a chosen die does: it moves a rat, which may find cheese or reach the deck."""

from collections.abc import Callable
from typing import Final

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Lottery, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import FrozenDict, evolve, minus, plus, put
from mermaid_rules.ship.actions import Cheese
from mermaid_rules.ship.events import Aimed, Floated, Kept, Moved, SetAside, Took
from mermaid_rules.ship.pieces import Die, Face, Rat, in_order
from mermaid_rules.ship.rules.leaving import board, drown
from mermaid_rules.ship.state import Outcome, State, unseen


@rule("face.number")
def number(state: State, floor: int, face: Face) -> int:
    """Up by that many floors, but no further than the deck."""
    return min(floor + face.floors, state.edition.numbers.deck_floor)


@rule("face.arrow")
def arrow(state: State, floor: int, face: Face) -> int:
    """Up to the next rat that still flees, if there is one."""
    return min([other for other in state.rats.values() if other > floor], default=floor)


@rule("face.anchor")
def anchor(state: State, floor: int, face: Face) -> int:
    """Down to the next rat, if there is one, even into the water."""
    return max([other for other in state.rats.values() if other < floor], default=floor)


FACES: Final[dict[str, Callable[[State, int, Face], int]]] = {
    "number": number,
    "arrow": arrow,
    "anchor": anchor,
}
"""The floor to which each kind of face takes a rat."""


@rule("turn.choose", "face.circle")
def use_die(state: State, die: Die, face: Face, rat: Rat, tell: Tell) -> Outcome:
    """The die is spent and the rat moves. A rat that stays put changes nothing else."""
    if rat != die:
        tell(Aimed, "face.circle", state.turn, rat)
    start = state.rats[rat]
    end = FACES[face.kind](state, start, face)
    tell(Moved, f"face.{face.kind}", state.turn, rat, start, end)
    state = spend(state, die, face, tell)
    if end == start:
        return state, DONE
    state = arrive(state, rat, end, tell)
    if start == state.water:
        state = abandon(state, tell)
    return state, (TakeCheese(end),) if end in state.cheese_floors else DONE


@rule("die.aside", "face.cross")
def spend(state: State, die: Die, face: Face, tell: Tell) -> State:
    """The used die is set aside, unless its face has an X."""
    if face.crossed:
        tell(Kept, "face.cross", state.turn, die)
        return evolve(state, rolled=())
    tell(SetAside, "die.aside", state.turn, die)
    return evolve(
        state, rolled=(), dice=minus(state.dice, die), aside=in_order((*state.aside, die))
    )


@rule("deck.board", "sink.tread")
def arrive(state: State, rat: Rat, floor: int, tell: Tell) -> State:
    """A rat ends its move: on the deck, in the water, or on a floor between them."""
    if floor == state.edition.numbers.deck_floor:
        return board(state, rat, tell)
    if floor == state.water:
        tell(Floated, "sink.tread", state.turn, (rat,), floor)
    return evolve(state, rats=FrozenDict(state.rats | {rat: floor}))


@rule("water.last")
def abandon(state: State, tell: Tell) -> State:
    """A rat has climbed out of the water. If only one is left there, it drowns."""
    left = state.treading
    return drown(state, left[0], "water.last", tell) if len(left) == 1 else state


@frozen
class TakeCheese(Lottery[State, Cheese]):
    """What is the token on this floor worth? It goes to the player who moved a rat there."""

    under = "cheese.take"
    floor: int

    def options(self, state: State) -> tuple[Cheese, ...]:
        return each(Cheese, face_down_cheese(state))

    def tickets(self, state: State) -> tuple[Cheese, ...]:
        return tuple(map(Cheese, face_down_cheese(state)))

    @rule("cheese.take")
    def answer(self, state: State, action: Cheese, tell: Tell) -> Outcome:
        seat, secret = state.turn, state.edition.rulings.cheese_taken == "secret"
        tell(Took, "cheese.take", seat, self.floor, action.value, secret)
        cheese = put(state.cheese, seat, plus(state.cheese[seat], action.value))
        floors = minus(state.cheese_floors, self.floor)
        return evolve(state, cheese=cheese, cheese_floors=floors), DONE


def face_down_cheese(state: State) -> tuple[int, ...]:
    """The values of the tokens that nobody has taken."""
    return unseen(state.edition.numbers.cheese, sum(state.cheese, ()))
