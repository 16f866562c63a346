"""A moment in a game of Mermaid Island, and what one seat may know of it."""

from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import fields, frozen

from mermaid_rules.core import state as core
from mermaid_rules.core.state import Action, Agenda, Seat
from mermaid_rules.core.values import evolve_item, put_within
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import DOCK, EMPTY, GAME, Card, Cell, Monster, Place, Player, Tide
from mermaid_rules.island.scoring import score

if TYPE_CHECKING:
    from random import Random

Board: TypeAlias = tuple[tuple[Cell, ...], ...]


@frozen(slots=False)
class Position(core.Position):
    """All that lies open on the table. Piles are sorted: their order is never known or needed."""

    game = core.GameName(GAME)

    edition: Edition
    players: tuple[Player, ...]
    board: Board
    """The cells by column, then by row. `cell` looks one up by its place."""
    round: int
    """The number of tide cards flipped: 0 during set-up."""
    tide: Tide | None
    """This round's tide card, or `None` between rounds."""
    flooded: int
    """How many columns are under water."""
    tide_deck: tuple[Tide, ...]
    undealt: tuple[tuple[int, ...], ...]
    """The cards of each treasure group that set-up has yet to deal."""
    reserve: tuple[int, ...]
    gone: tuple[int, ...]
    """The printed values of the treasure that has left the game."""
    monster_box: tuple[Monster, ...]
    """The monsters that are not on the island."""
    certificates: int
    """The certificates left in the supply."""
    agenda: Agenda
    """The engine's own list of what comes next. Its contents are not public API."""

    @property
    def shore(self) -> int:
        """The last dry column."""
        return len(self.board) - self.flooded

    def cell(self, place: Place) -> Cell:
        """What lies at a place. Nothing ever lies at the dock."""
        return EMPTY if place == DOCK else self.board[place.column - 1][place.row - 1]

    def scores(self) -> tuple[int, ...]:
        """Each seat's points so far, which leave out what is still carried."""
        return tuple(score(player, self.edition.numbers) for player in self.players)

    def _open_fields(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Position)}


@frozen(slots=False)
class State(Position, core.State):
    """A moment in a game: the open table, and the cards that lie face down on it."""

    committed: tuple[Card | None, ...] = ()
    """The cards committed so far, from seat A, with `None` for a pass.

    Each also stays in its owner's hand until all are revealed, so no other field gives it away.
    """

    def view(self, seat: Seat) -> "View":
        """What the player at `seat` may know: everything but the others' committed cards."""
        if type(seat) is not int or not 0 <= seat < len(self.players):
            seat = core.read_seat(seat, len(self.players))
        return View(
            **self._open_fields(),
            seat=seat,
            commits=len(self.committed),
            committed=self.committed[seat] if seat < len(self.committed) else None,
            actions=self.legal_actions() if self.actor == seat else (),
        )


@frozen(slots=False)
class View(Position):
    """A state as one seat knows it."""

    seat: Seat
    commits: int
    """How many seats, from A, have committed or passed and await the reveal."""
    committed: Card | None
    """This seat's own face-down card."""
    actions: tuple[Action, ...]

    def legal_actions(self) -> tuple[Action, ...]:
        """What this seat may pick; nothing unless it is the actor."""
        return self.actions

    def sample(self, rng: "Random") -> State:
        """A state that has this view, with each hidden card drawn from its owner's hand."""
        hands = [player.hand for player in self.players[: self.commits]]
        committed = tuple(
            self.committed if seat == self.seat else rng.choice(hand) if hand else None
            for seat, hand in enumerate(hands)
        )
        return State(**self._open_fields(), committed=committed)


Outcome: TypeAlias = tuple[State, Agenda]


def with_player(state: State, seat: Seat, **changes: object) -> State:
    """The state with some of one player's fields changed."""
    return evolve_item(state, "players", seat, changes)


def with_cell(board: Board, place: Place, cell: Cell) -> Board:
    """The board with one cell changed."""
    return put_within(board, place.column - 1, place.row - 1, cell)
