"""Trek: walk the island."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Choice, Seat
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import cached
from mermaid_rules.island.actions import Move
from mermaid_rules.island.events import Moved
from mermaid_rules.island.pieces import DOCK, Place
from mermaid_rules.island.rules.cards import current, use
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
    """Where a walk of 1 to `steps` steps can end, and whether it unloads on the way."""
    ends: set[Move] = set()
    so_far = {Move(origin)}
    for _ in range(steps):
        so_far = {
            Move(there, passes_dock(origin, walk, there))
            for walk in so_far
            for there in adjacent(walk.place, shore, rows)
        }
        ends |= so_far
        if not past_dock:  # A walk that has come to the dock stops there.
            so_far = {walk for walk in so_far if walk.place != DOCK}
    return tuple(sorted(ends, key=lambda walk: (walk.place, walk.via_dock)))


def passes_dock(origin: Place, walk: Move, there: Place) -> bool:
    """Whether a walk from `origin`, after one more step to `there`, has passed through the dock."""
    if DOCK in (origin, there):
        return False  # It starts or ends at the dock, so it has nothing more to unload.
    return walk.via_dock or walk.place == DOCK


@rule("action.trek")
def trek(state: State, seat: Seat, tell: Tell) -> Outcome:
    """The player must walk."""
    return state, (Walk(seat),)


@frozen
class Walk(Choice[State, Move]):
    """Where does the trek end?"""

    under = "action.trek"

    @rule("action.trek")
    def options(self, state: State) -> tuple[Move, ...]:
        numbers, origin = state.edition.numbers, state.players[self.seat].place
        past_dock = state.edition.rulings.dock_passage == "walk_on"
        steps = current(state, self.seat, "trek_steps")
        return walks(origin, steps, state.shore, numbers.rows, past_dock)

    @rule("action.trek", "trek.dock")
    def answer(self, state: State, action: Move, tell: Tell) -> Outcome:
        origin = state.players[self.seat].place
        use(state, self.seat, "trek_steps", tell)
        if action.via_dock:
            tell(Moved, "action.trek", self.seat, origin, DOCK)
            state = arrive(state, self.seat, DOCK, tell)
            tell(Moved, "trek.dock", self.seat, DOCK, action.place)
        else:
            tell(Moved, "action.trek", self.seat, origin, action.place)
        return arrive(state, self.seat, action.place, tell), DONE
