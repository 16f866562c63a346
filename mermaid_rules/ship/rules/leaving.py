"""How a rat stops fleeing: it reaches the deck, or it drowns. Either way its die goes too."""

from mermaid_rules.core.events import Tell
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import FrozenDict, evolve
from mermaid_rules.ship.events import Boarded, Boxed, Drowned
from mermaid_rules.ship.pieces import Rat, in_order
from mermaid_rules.ship.state import State


@rule("deck.board")
def board(state: State, rat: Rat, tell: Tell) -> State:
    """A rat takes the next place on the deck."""
    state = evolve(state, deck=(*state.deck, rat))
    tell(Boarded, "deck.board", state.turn, rat, state.points(rat))
    return retire(state, rat, tell)


@rule("sink.lone", "water.last")
def drown(state: State, rat: Rat, why: str, tell: Tell) -> State:
    """A rat is swept away, under the rule `why`."""
    tell(Drowned, why, state.turn, rat)
    return retire(evolve(state, drowned=in_order((*state.drowned, rat))), rat, tell)


@rule("die.box")
def retire(state: State, rat: Rat, tell: Tell) -> State:
    """The rat leaves its floor, and its die goes back in the box, even if it was set aside."""
    tell(Boxed, "die.box", state.turn, rat)
    return evolve(
        state,
        rats=FrozenDict({other: floor for other, floor in state.rats.items() if other != rat}),
        dice=tuple([die for die in state.dice if die != rat]),
        aside=tuple([die for die in state.aside if die != rat]),
    )
