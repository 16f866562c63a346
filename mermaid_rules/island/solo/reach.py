"""Shrinks a solo position by forgetting whatever can no longer affect what is at stake.

Alone, where a pawn can go and what it can play never turn on treasure or monsters. So a walk over
a bare island shows every cell on which each card can still be played, and whether anything can
still be brought home. Only a gather or a subdue touches a cell, and each adds at most one treasure.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, NamedTuple, TypeAlias

from mermaid_rules.core.values import cached, plus
from mermaid_rules.island.pieces import DOCK, EMPTY, Card, Cell, Place, Treasure
from mermaid_rules.island.solo.turns import Cards, End, Pawn, Reserve, Turns, endings
from mermaid_rules.island.state import Board

Stake: TypeAlias = Literal["nothing", "points", "everything"]
"""What matters of treasure and monsters: nothing, what can score, or all that a card can touch."""

_OUT_OF_REACH: Final = (Treasure(0),)


class Position(NamedTuple):
    """What decides the points still to come in a game between rounds, apart from its deck."""

    round: int
    flooded: int
    cards: Cards
    pawn: Pawn
    board: Board
    reserve: Reserve
    tally: int | None
    """What a claim reads of the rounds so far, if the search is for a claim."""


class Reach(NamedTuple):
    """What may yet happen, in at least one game. Sets of cells are bit masks."""

    gathers: int = 0
    """The cells on which a gather can be played, with a way home after it."""
    fights: int = 0
    """The cells on which a subdue can be played."""
    twice: int = 0
    """The cells on which two such cards can be played."""
    fed: int = 0
    """The cells on which one can be played once a refill has come to their column."""
    takes: int = 0
    """The most such cards in one game."""
    home: bool = False
    """Whether anything carried can reach the boat."""


class Reaches:
    """Strips positions down to what can still score."""

    def __init__(self, turns: Turns, stake: Stake = "points", keeps_cards: bool = False) -> None:
        """`turns` count points."""
        self._stake, self._keeps_cards = stake, keeps_cards
        self._turns, self._numbers = turns, turns.edition.numbers
        edition, who = turns.edition, turns.character
        self._room = edition.adjusted("boat_size", who)
        loss = max(edition.adjusted("wash_loss", who, tide) for tide in (None, *edition.tide_deck))
        self._load = (Treasure(1),) * (2 * max(loss, 0) + 2)
        """So many cards that no wash takes them all."""
        self._reach = cache(self._explore)

    def essence(
        self,
        round: int,
        flooded: int,
        cards: Cards,
        pawn: Pawn,
        board: Board,
        reserve: Reserve,
        tally: int | None,
    ) -> Position:
        """A position with the same points to come as the one given, and nothing more."""
        place, carry, boat, certificates, keeps = pawn
        playable, stake = _playable(cards, self._turns.rounds - round), self._stake
        cards = cards if self._keeps_cards else playable
        reach = Reach() if stake == "nothing" else self._reach(round, flooded, playable, place)
        board, refilled, guarded = _relevant(board, flooded, reach, bool(reserve), stake)
        may_overflow = len(boat) + len(carry) + reach.takes > self._room
        pawn = Pawn(
            place,
            carry if reach.home else (),
            boat if may_overflow else (),
            certificates if guarded else 0,
            keeps if guarded else 0,
        )
        return Position(round, flooded, cards, pawn, board, reserve if refilled else (), tally)

    def _explore(self, round: int, flooded: int, cards: Cards, place: Place) -> Reach:
        turns, rows, found = self._turns, self._numbers.rows, []
        here = 0 if place == DOCK else 1 << (place.column - 1) * rows + place.row - 1
        for card in dict.fromkeys(cards.hand or (None,)):
            left = _playable(turns.cards_after(cards, card), turns.rounds - round - 1)
            by_tide = turns.play(
                card, Pawn(place, self._load), EMPTY, flooded, round + 1 == turns.rounds
            )
            known: dict[int, Reach] = {}
            for tide in turns.decks.flips(round, flooded):
                if (reach := known.get(id(turn := by_tide[tide]))) is None:
                    later = _union(self._beyond(end, round + 1, left) for end in endings(turn))
                    reach = known[id(turn)] = _after(card, here, later)
                if tide in self._numbers.refill:
                    columns = turns.refilled_columns(tide, flooded)
                    fed = sum((1 << rows) - 1 << (column - 1) * rows for column in columns)
                    reach = reach._replace(fed=reach.fed | fed & (reach.gathers | reach.fights))
                found.append(reach)
        return _union(found)

    def _beyond(self, end: End | int, round: int, cards: Cards) -> Reach:
        if isinstance(end, int):
            return Reach(home=end > 0 or self._stake == "everything")
        reach = self._reach(round, end.flooded, cards, end.pawn.place)
        return reach._replace(home=True) if end.gain > 0 else reach


@cached
def _playable(cards: Cards, rounds: int) -> Cards:
    """The cards without the copies that there is no time, or no rest, to play."""
    hand: list[Card] = []
    for card in cards.hand:
        if hand.count(card) < rounds:
            hand.append(card)
    fatigue: list[Card] = []
    for card in cards.fatigue if "rest" in hand else ():
        # A rest takes a round, so no card is played in all that are left. But the rest itself may.
        if hand.count(card) + fatigue.count(card) < rounds - (card != "rest"):
            fatigue.append(card)
    return Cards(plus((), *hand), plus((), *fatigue))


def _after(card: Card | None, here: int, later: Reach) -> Reach:
    """What may yet happen if `card` is played on the cell `here`, and then `later`."""
    if not here or not (card == "subdue" or (card == "gather" and later.home)):
        return later
    return later._replace(
        gathers=later.gathers | here * (card == "gather"),
        fights=later.fights | here * (card == "subdue"),
        twice=later.twice | here & (later.gathers | later.fights),
        takes=later.takes + 1,
    )


def _union(reaches: Iterable[Reach]) -> Reach:
    gathers = fights = twice = fed = takes = 0
    home = False
    for reach in set(reaches):
        gathers |= reach.gathers
        fights |= reach.fights
        twice |= reach.twice
        fed |= reach.fed
        takes = max(takes, reach.takes)
        home |= reach.home
    return Reach(gathers, fights, twice, fed, takes, home)


@cached
def _relevant(
    board: Board, flooded: int, reach: Reach, stocked: bool, stake: Stake
) -> tuple[Board, bool, bool]:
    """The board without what is out of reach; whether refills matter; whether a monster does."""
    rows = len(board[0])
    cells = [cell for column in board for cell in column]
    bare = sum(1 << n for n, cell in enumerate(cells) if not cell.treasure)
    monsters = sum(1 << n for n, cell in enumerate(cells) if cell.monster)
    usable = reach.fights & monsters | reach.gathers & ~monsters
    if stake == "everything":  # A card that does nothing says why.
        usable = reach.fights | reach.gathers
    refilled = stocked and bool(usable & reach.fed & (bare | reach.twice))
    # While refills matter, so does which dry cells are bare: all draw on the same reserve.
    drawing = len(cells) - flooded * rows if refilled else 0
    for n, cell in enumerate(cells):
        if not usable >> n & 1:
            cells[n] = Cell(cell.treasure and _OUT_OF_REACH, cell.monster) if n < drawing else EMPTY
    columns = tuple(tuple(cells[n : n + rows]) for n in range(0, len(cells), rows))
    return columns, refilled, bool(usable & monsters)
