"""What ties the tasks on the agenda to the table. Each is proved along with what rests on it."""

from collections.abc import Iterator

from mermaid_rules.core.events import ignore
from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.state import Seat
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.pieces import Monster
from mermaid_rules.island.rules.cargo import has_room
from mermaid_rules.island.rules.ending import Score, SettleCarry, last_round
from mermaid_rules.island.rules.flood import Flood, Land, LoseCard, Wash
from mermaid_rules.island.rules.gather import TakeCard
from mermaid_rules.island.rules.prank import HandOver
from mermaid_rules.island.rules.round import EndRound, FlipTide
from mermaid_rules.island.rules.setup import DealTreasure, PlaceMonster
from mermaid_rules.island.rules.subdue import DropCard, RollDie
from mermaid_rules.island.rules.tides import Refill
from mermaid_rules.island.state import State


@invariant
def cards_go_to_bare_cells(state: State) -> Iterator[str]:
    """A cell that is to be dealt a card is dry and has none, and is dealt only one."""
    places = [task.place for task in state.agenda if isinstance(task, DealTreasure | Refill)]
    if any(state.cell(p).treasure or not 0 < p.column <= state.shore for p in places):
        yield "a card is to go to a cell that is wet, or not bare"
    if any(places.count(place) > 1 for place in places):
        yield "two cards are to go to one cell"
    if any(state.cell(t.place).monster for t in state.agenda if isinstance(t, DealTreasure)):
        yield "a card is to be dealt under a monster"


@invariant
def lairs_wait_for_their_monsters(state: State) -> Iterator[str]:
    """No column has more monsters, with those still to come, than set-up puts there."""
    lairs = for_count(state.edition.numbers.monster_columns, len(state.players))
    for column, cells in enumerate(state.board, 1):
        lurking = sum(cell.monster is not None for cell in cells)
        if lurking + state.agenda.count(PlaceMonster(column)) > lairs.count(column):
            yield "a column is to get too many monsters"


@invariant
def questions_fit_their_cells(state: State) -> Iterator[str]:
    """A player who rolls or drops a card faces a monster, and one who takes a card does not."""
    if any(_facing(state, t.seat) != t.monster for t in state.agenda if isinstance(t, RollDie)):
        yield "a roll is against a monster that is not there"
    if any(not _facing(state, t.seat) for t in state.agenda if isinstance(t, DropCard)):
        yield "a card is to be dropped with no monster there"
    if any(_facing(state, t.seat) for t in state.agenda if isinstance(t, TakeCard)):
        yield "a card is to be taken from under a monster"


def _facing(state: State, seat: Seat) -> Monster | None:
    return state.cell(state.players[seat].place).monster


@invariant
def takers_have_room(state: State) -> Iterator[str]:
    """Whoever is about to gain a card has room for it, and a thief stands with the victim."""
    if not all(has_room(state, t.seat, ignore) for t in state.agenda if isinstance(t, TakeCard)):
        yield "a gatherer has no room"
    if not all(_can_steal(state, task) for task in state.agenda if isinstance(task, HandOver)):
        yield "a thief cannot take the card"


def _can_steal(state: State, task: HandOver) -> bool:
    together = state.players[task.seat].place == state.players[task.thief].place
    return together and task.seat != task.thief and has_room(state, task.thief, ignore)


@invariant
def one_flood_a_round(state: State) -> Iterator[str]:
    """At most one flood is to come, under this round's tide; and play goes on only on dry land."""
    floods = state.agenda.count(Flood())
    if floods > (state.tide is not None):
        yield "too many floods are to come"
    if state.shore == 0 and (floods or FlipTide() in state.agenda):
        yield "play goes on under water"


@invariant
def no_round_after_the_last(state: State) -> Iterator[str]:
    """No tide card is flipped once the last round has begun."""
    if state.round + (FlipTide() in state.agenda) > last_round(state):
        yield "a round is to follow the last"


@invariant
def caught_pawns_are_washed(state: State) -> Iterator[str]:
    """While any of the island is dry, a pawn in the sea is about to be washed home."""
    for seat, player in enumerate(state.players):
        homeward = Wash(seat) in state.agenda or Land(seat) in state.agenda
        if player.place.column > state.shore > 0 and not homeward:
            yield "a pawn stays in the sea"


@invariant
def loads_are_settled(state: State) -> Iterator[str]:
    """Once no round is left to end, whoever carries treasure is about to lose or unload it."""
    if FlipTide() not in state.agenda and EndRound() not in state.agenda:
        last_things = SettleCarry | Wash | LoseCard | Land | Score
        if not all(isinstance(task, last_things) for task in state.agenda):
            yield "play goes on after the last round"
        for seat, player in enumerate(state.players):
            tasks = SettleCarry(seat), Wash(seat), Land(seat)
            if player.carry and not any(task in state.agenda for task in tasks):
                yield "a load stays unsettled"
