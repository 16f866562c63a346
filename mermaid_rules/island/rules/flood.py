"""The water rises, and washes pawns home."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Choice, Seat, Task, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import evolve, minus, plus, put
from mermaid_rules.island.actions import Lose
from mermaid_rules.island.events import Applied, Flooded, Lost, Moved
from mermaid_rules.island.pieces import DOCK, EMPTY
from mermaid_rules.island.rules.cards import shift
from mermaid_rules.island.rules.cargo import arrive, discard
from mermaid_rules.island.state import Outcome, State, with_player


@frozen
class Flood(Task[State]):
    """The tide advances from the temple toward the dock, and catches the pawns in its way."""

    @rule("flood.advance", "flood.wash")
    def run(self, state: State, tell: Tell) -> Outcome:
        assert state.tide
        for _ in range(state.edition.numbers.tide_columns[state.tide]):
            if state.shore > 0:
                state = flood_column(state, tell)
        # If the game ends as soon as column 1 floods, nobody is washed from there.
        spared = 1 if state.edition.rulings.final_flood == "ends_at_once" else 0
        safe = max(state.shore, spared)
        return state, tuple([Wash(s) for s, p in enumerate(state.players) if p.place.column > safe])


@rule("flood.advance")
def flood_column(state: State, tell: Tell) -> State:
    """The last dry column goes under, with its treasure and its monsters."""
    column = state.shore
    tell(Flooded, "flood.advance", None, column)
    cells = state.board[column - 1]
    return evolve(
        discard(state, tuple([card for cell in cells for card in cell.treasure])),
        flooded=state.flooded + 1,
        board=put(state.board, column - 1, (EMPTY,) * len(cells)),
        monster_box=plus(state.monster_box, *[cell.monster for cell in cells if cell.monster]),
    )


@frozen
class Wash(Task[State]):
    """A pawn loses some of its cards, one at a time, and then lands at the dock."""

    seat: Seat

    @rule("flood.wash")
    def run(self, state: State, tell: Tell) -> Outcome:
        losses = (LoseCard(self.seat),) * wash_loss(state, self.seat, tell)
        return state, (*losses, Land(self.seat))


@rule("flood.loss", "character.otter", "character.momonga_wash")
def wash_loss(state: State, seat: Seat, tell: Tell) -> int:
    """A wash costs half the load. The otter loses nothing, and Momonga more, if there is more."""
    player = state.players[seat]
    load = len(player.carry)
    half = (load + 1) // 2 if state.edition.rulings.wash_rounding == "up" else load // 2
    tide_takes_more = state.edition.adjusted("wash_loss", None, state.tide) > 0 and load > 0
    if player.character == "otter" and (half or tide_takes_more):
        tell(Applied, "character.otter", seat)
        return 0
    extra = shift(state, seat, "wash_loss", half, load, tell)
    if extra > 0 and (more := min(max(extra, 1), load - half)):  # `max` keeps the circuit small.
        return half + more
    return max(half + extra, 0) if extra < 0 else half


@frozen
class LoseCard(Choice[State, Lose]):
    """Which card does the water take?"""

    under = "flood.loss"

    @rule("flood.loss")
    def options(self, state: State) -> tuple[Lose, ...]:
        return each(Lose, state.players[self.seat].carry)

    @rule("flood.loss")
    def answer(self, state: State, action: Lose, tell: Tell) -> Outcome:
        tell(Lost, "flood.loss", self.seat, (action.card,))
        carry = minus(state.players[self.seat].carry, action.card)
        return with_player(discard(state, (action.card,)), self.seat, carry=carry), DONE


@frozen
class Land(Task[State]):
    """A washed pawn reaches the dock."""

    seat: Seat

    @rule("flood.wash")
    def run(self, state: State, tell: Tell) -> Outcome:
        tell(Moved, "flood.wash", self.seat, state.players[self.seat].place, DOCK)
        return arrive(state, self.seat, DOCK, tell), DONE
