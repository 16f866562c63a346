"""The tide cards that act by themselves. The others bend an action, and stand beside it."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Agenda, Lottery, Task, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import evolve, minus
from mermaid_rules.island.actions import Draw
from mermaid_rules.island.events import Dealt, Moved
from mermaid_rules.island.pieces import DOCK, Cell, Place, Treasure
from mermaid_rules.island.rules.cargo import arrive
from mermaid_rules.island.state import Outcome, State, with_cell


@rule("tide.shell", "tide.fish")
def refills(state: State) -> Agenda:
    """Shells refill column 1, and fish the last dry column: its bare cells, lowest row first."""
    if state.tide not in ("shell", "fish"):
        return DONE
    column = 1 if state.tide == "shell" else state.shore
    bare = [row for row, cell in enumerate(state.board[column - 1], 1) if not cell.treasure]
    return tuple(
        Refill(Place(column, row)) for row in bare[: state.edition.numbers.refill[state.tide]]
    )


@frozen
class Refill(Lottery[State, Draw]):
    """Which reserve card does this cell get? None, once the reserve has run out."""

    under = "tide.flip"
    place: Place

    def options(self, state: State) -> tuple[Draw, ...]:
        return each(Draw, state.reserve)

    def tickets(self, state: State) -> tuple[Draw, ...]:
        return tuple(map(Draw, state.reserve))

    @rule("tide.shell", "tide.fish")
    def answer(self, state: State, action: Draw, tell: Tell) -> Outcome:
        rule_id = "tide.shell" if state.tide == "shell" else "tide.fish"
        tell(Dealt, rule_id, None, self.place, action.value)
        cell = Cell((Treasure(action.value),), state.cell(self.place).monster)
        board = with_cell(state.board, self.place, cell)
        return evolve(state, board=board, reserve=minus(state.reserve, action.value)), DONE


@frozen
class Drift(Task[State]):
    """The rip current moves every pawn on the island one column toward the dock, in its row."""

    @rule("tide.rip")
    def run(self, state: State, tell: Tell) -> Outcome:
        if state.shore == 0:
            return state, DONE  # The last flood has washed everyone home, or ended the game.
        for seat, player in enumerate(state.players):
            column, row = origin = player.place
            if origin != DOCK:
                place = Place(column - 1, row) if column > 1 else DOCK
                tell(Moved, "tide.rip", seat, origin, place)
                state = arrive(state, seat, place, tell)
        return state, DONE
