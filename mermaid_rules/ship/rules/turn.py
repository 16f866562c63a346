"""A turn: sink the ship if the dice have run low, roll the dice, and use one of them."""

from typing import Final

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import Choice, Deadlock, Lottery, Task
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import cached, evolve
from mermaid_rules.ship.actions import Move, Roll
from mermaid_rules.ship.events import Chose, Rolled, Stuck, TurnEnded
from mermaid_rules.ship.pieces import Die, Rat
from mermaid_rules.ship.rules.ending import ending
from mermaid_rules.ship.rules.moving import use_die
from mermaid_rules.ship.rules.sinking import FlipToken, recall_dice, sinking_due
from mermaid_rules.ship.state import Outcome, State


@frozen
class StartTurn(Task[State]):
    """A turn starts with a sinking if one is due, and otherwise with the roll."""

    @rule("sink.when", "turn.roll")
    def run(self, state: State, tell: Tell) -> Outcome:
        if sinking_due(state):
            return state, SINKING
        if not state.dice:
            tell(Stuck, "turn.roll", state.turn)
            return state, (NoDie(state.turn),)
        return state, _ROLL


@frozen
class AfterSinking(Task[State]):
    """The dice come back and are rolled, unless a drowning has just ended the game."""

    @rule("sink.recall", "end.last")
    def run(self, state: State, tell: Tell) -> Outcome:
        if state.edition.rulings.sudden_end == "at_once" and (last_things := ending(state, tell)):
            return state, last_things
        return recall_dice(state, tell), _ROLL


@frozen
class RollDie(Lottery[State, Roll]):
    """What does the next die show? Every die in play is rolled afresh in every turn."""

    under = "turn.roll"

    def options(self, state: State) -> tuple[Roll, ...]:
        return state.edition.rolls[state.dice[len(state.rolled)]]

    def tickets(self, state: State) -> tuple[Roll, ...]:
        die = state.dice[len(state.rolled)]
        return state.edition.sides[die]

    @rule("turn.roll")
    def answer(self, state: State, action: Roll, tell: Tell) -> Outcome:
        tell(Rolled, "turn.roll", state.turn, action.die, action.face)
        rolled = (*state.rolled, action.face)
        following = _ROLL if len(rolled) < len(state.dice) else (ChooseDie(state.turn),)
        return evolve(state, rolled=rolled), following


@frozen
class ChooseDie(Choice[State, Move]):
    """Which die does this player use, and on which rat? Any will do, even one that moves none."""

    under = "turn.choose"

    @rule("turn.choose", "face.circle")
    def options(self, state: State) -> tuple[Move, ...]:
        moves: tuple[Move, ...] = ()
        for die, face in zip(state.dice, state.rolled, strict=True):
            moves += _moves(die, tuple(state.rats) if face.circled else (die,))
        return moves

    @rule("turn.choose")
    def answer(self, state: State, action: Move, tell: Tell) -> Outcome:
        face = state.rolled[state.dice.index(action.die)]
        tell(Chose, "turn.choose", self.seat, action.die, face)
        state, tasks = use_die(state, action.die, face, action.rat, tell)
        return state, tasks + END_TURN

    def run(self, state: State, tell: Tell) -> Outcome:
        """Only a game that has missed its ending can run out of rats."""
        tell(Stuck, "turn.choose", self.seat)
        return state, (NoRat(self.seat),)


@cached
def _moves(die: Die, rats: tuple[Rat, ...]) -> tuple[Move, ...]:
    return tuple(Move(die, rat) for rat in rats)


@frozen
class EndTurn(Task[State]):
    """Play passes to the next seat, unless the game ends."""

    @rule("turn.order")
    def run(self, state: State, tell: Tell) -> Outcome:
        if last_things := ending(state, tell):
            return state, last_things
        tell(TurnEnded, "turn.order", state.turn)
        return evolve(state, turn=(state.turn + 1) % state.players), _NEXT_TURN


@frozen
class NoDie(Deadlock[State]):
    """The player must roll and has no die. It takes `sink_trigger=exactly_one`."""

    under = "turn.roll"


@frozen
class NoRat(Deadlock[State]):
    """The player must move a rat and none is left. It takes `end_trigger=exactly_two`."""

    under = "turn.choose"


_ROLL: Final = (RollDie(),)
_NEXT_TURN: Final = (StartTurn(),)
SINKING: Final = (FlipToken(), AfterSinking())
END_TURN: Final = (EndTurn(),)
