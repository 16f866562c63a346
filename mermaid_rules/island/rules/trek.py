"""Trek: walk the island."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Choice, Seat
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import cached
from mermaid_rules.island.actions import Move
from mermaid_rules.island.events import Moved
from mermaid_rules.island.pieces import DOCK, Place
from mermaid_rules.island.rules.cargo import arrive
from mermaid_rules.island.state import Outcome, State


@rule("setup.board")
def adjacent(place: Place, shore: int, rows: int) -> list[Place]:
    """The dry places one step away. Steps are never diagonal; the dock touches all of column 1."""
    if place == DOCK:
        return [Place(1, row) for row in range(1, rows + 1)]
    column, row = place
    around = (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)
    dry = [(c, r) for c, r in around if 0 <= c <= shore and 1 <= r <= rows]
    return [DOCK if c == 0 else Place(c, r) for c, r in dry]


@cached
@rule("action.trek", "trek.dock")
def walks(origin: Place, steps: int, shore: int, rows: int, past_dock: bool) -> tuple[Move, ...]:
    """Where a walk of one step, up to `steps`, can end, and whether it unloads on the way."""
    ends: set[tuple[Place, bool]] = set()
    frontier = {(origin, False)}
    for step in range(steps):
        frontier = {
            (there, there != DOCK != origin and (via_dock or here == DOCK))
            for here, via_dock in frontier
            if here != DOCK or step == 0 or past_dock
            for there in adjacent(here, shore, rows)
        }
        ends |= frontier
    return tuple(Move(place, via_dock) for place, via_dock in sorted(ends))


@rule("action.trek")
def trek(state: State, seat: Seat, tell: Tell) -> Outcome:
    """The player must walk."""
    return state, (Walk(seat),)


@frozen
class Walk(Choice[State, Move]):
    """Where does the trek end?"""

    under = "action.trek"

    def options(self, state: State) -> tuple[Move, ...]:
        numbers, origin = state.edition.numbers, state.players[self.seat].place
        past_dock = state.edition.rulings.dock_passage == "walk_on"
        return walks(origin, numbers.trek_steps, state.shore, numbers.rows, past_dock)

    @rule("action.trek", "trek.dock")
    def answer(self, state: State, action: Move, tell: Tell) -> Outcome:
        origin = state.players[self.seat].place
        if action.via_dock:
            tell(Moved, "action.trek", self.seat, origin, DOCK)
            state = arrive(state, self.seat, DOCK, tell)
            tell(Moved, "trek.dock", self.seat, DOCK, action.place)
        else:
            tell(Moved, "action.trek", self.seat, origin, action.place)
        return arrive(state, self.seat, action.place, tell), DONE
