"""What the engine does in one round of a solo game, asked once and remembered.

A round falls into three parts that do not meet. The refill turns on the board and the reserve. The
cards left to play turn on the card played. All else turns on the card, the tide, the water, the
pawn, the pawn's own cell, and whether this is the last round.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import factorial, lcm
from typing import NamedTuple, Protocol, TypeAlias

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import CHANCE, Action
from mermaid_rules.core.values import evolve
from mermaid_rules.island.actions import Commit, Flip
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import (
    DOCK,
    EMPTY,
    Card,
    Cell,
    Character,
    Place,
    Player,
    Tide,
    Treasure,
)
from mermaid_rules.island.rules.ending import last_round
from mermaid_rules.island.rules.setup import start
from mermaid_rules.island.solo.decks import Decks, bends
from mermaid_rules.island.state import Board, State, with_cell

Reserve: TypeAlias = tuple[int, ...]


class Cards(NamedTuple):
    hand: tuple[Card, ...]
    fatigue: tuple[Card, ...]


class Pawn(NamedTuple):
    """The fields of a `Player` that can affect later points, other than its cards."""

    place: Place
    carry: tuple[Treasure, ...] = ()
    boat: tuple[Treasure, ...] = ()
    certificates: int = 0
    keeps: int = 0

    @classmethod
    def of(cls, player: Player) -> "Pawn":
        return cls(player.place, player.carry, player.boat, player.certificates, player.keeps)


class End(NamedTuple):
    """A round's end, with the game still on or a `note`. `cell` is where the pawn began it."""

    gain: int
    flooded: int
    pawn: Pawn
    cell: Cell
    note: int | None = None
    """What a claim reads of the round, if the search is for a claim and not for points."""


class Fork(NamedTuple):
    """A roll, with the odds of each branch; or, with no odds, the player's choice."""

    branches: tuple["Turn", ...]
    odds: tuple[Fraction, ...] = ()


Turn: TypeAlias = Fork | End | int
"""How a round can go. A number is the points gained in a round that ends the game."""


class Notes(Protocol):
    """Says what a claim reads of a round."""

    reads_tides: bool

    def note(self, before: State, after: State, events: Sequence[Event]) -> int: ...


def between_rounds(state: State) -> bool:
    """Whether the next step, if there is one, is the flip of a tide card."""
    return not state.agenda or isinstance(state.legal_actions()[0], Flip)


def endings(turn: Turn) -> Iterator[End | int]:
    """Every way in which a turn can end."""
    if isinstance(turn, Fork):
        for branch in turn.branches:
            yield from endings(branch)
    else:
        yield turn


class Turns:
    """The rounds of one character under one edition."""

    def __init__(self, edition: Edition, character: Character, notes: Notes | None = None) -> None:
        self._notes, self._by_name = notes, bool(notes and notes.reads_tides)
        self.edition, self.decks, numbers = edition, Decks(edition, self._by_name), edition.numbers
        self.character, state = character, start((character,), edition)
        self._bare = state.board
        while not between_rounds(state):
            state = state.apply(state.legal_actions()[0])
        self._blank: State = evolve(state, board=self._bare, reserve=())
        self.rounds = last_round(state)
        dice = (edition.adjusted("die", character, tide) for tide in edition.tide_deck)
        rolls: int = lcm(*dice) ** self.rounds
        self.scale = factorial(len(edition.tide_deck)) * rolls * factorial(len(numbers.reserve))
        """Points are counted in units of 1/scale. Any game's odds are a whole number of them."""
        self._interned: dict[Turn, Turn] = {}
        self.play = cache(self._play)
        self.cards_after = cache(self._cards_after)
        self.refill = cache(self._refill)

    def _play(
        self, card: Card | None, pawn: Pawn, cell: Cell, flooded: int, last: bool
    ) -> dict[Tide, Turn]:
        """The turn under each tide. Equal turns are one object. No card means a pass."""
        player = self._blank.players[0]
        state = evolve(
            self._blank,
            players=(evolve(player, hand=(card,) if card else (), **pawn._asdict()),),
            board=self._bare if pawn.place == DOCK else with_cell(self._bare, pawn.place, cell),
            flooded=flooded,
            round=self.rounds - 1 if last else 0,
        )
        kinds: dict[object, Turn] = {}
        turns = {}
        for tide in self.decks.tides:
            is_special = self._by_name or bends(self.edition.numbers, tide, card)
            if (
                kind := (self.edition.numbers.tide_columns[tide], is_special and tide)
            ) not in kinds:
                turn = self._unfold(state, Flip(tide), state, ())
                kinds[kind] = self._interned.setdefault(turn, turn)
            turns[tide] = kinds[kind]
        return turns

    def _unfold(self, state: State, action: Action, first: State, told: tuple[Event, ...]) -> Turn:
        """What follows an action, in a round that began at `first` and has told so much."""
        state, events = state.step(action) if self._notes else (state.apply(action), ())
        told += events
        if between_rounds(state):
            return self._end(state, first, told)
        branches = [self._unfold(state, each, first, told) for each in state.legal_actions()]
        if state.actor is CHANCE:
            odds: dict[Turn, Fraction] = {}
            for branch, (_, chance) in zip(branches, state.chances(), strict=True):
                odds[branch] = odds.get(branch, 0) + chance
            return Fork(tuple(odds), tuple(odds.values()))
        if finals := [branch for branch in branches if isinstance(branch, int)]:
            branches = [max(finals), *(b for b in branches if not isinstance(b, int))]
        distinct = tuple(dict.fromkeys(branches))
        return Fork(distinct) if len(distinct) > 1 else distinct[0]

    def _end(self, state: State, first: State, told: tuple[Event, ...]) -> End | int:
        if self._notes:
            gain, note = 0, self._notes.note(first, state, told)
        else:
            gain, note = (state.scores()[0] - first.scores()[0]) * self.scale, None
        if state.is_over:
            return gain if note is None else End(0, 0, Pawn(DOCK), EMPTY, note)
        cell = state.cell(first.players[0].place)
        return End(gain, state.flooded, Pawn.of(state.players[0]), cell, note)

    def _cards_after(self, cards: Cards, card: Card | None) -> Cards:
        """The hand and the fatigue pile at the end of a round in which `card` is played."""
        if card is None:
            return cards
        player = evolve(self._blank.players[0], **cards._asdict())
        state = evolve(self._blank, players=(player,)).apply(Flip(self.decks.tides[0]))
        state = state.apply(Commit(card))
        while not between_rounds(state):
            state = state.apply(state.legal_actions()[0])
        return Cards(state.players[0].hand, state.players[0].fatigue)

    def _refill(
        self, tide: Tide, board: Board, reserve: Reserve, flooded: int
    ) -> list[tuple[Fraction, Board, Reserve]]:
        """The board and the reserve once a tide card has refilled what it does, with their odds."""
        state = evolve(self._blank, board=board, reserve=reserve, flooded=flooded)
        drawn = [(Fraction(1), state.apply(Flip(tide)))]
        while drawn[0][1].actor is CHANCE:
            drawn = [(p * q, s.apply(draw)) for p, s in drawn for draw, q in s.chances()]
        return [(odds, state.board, state.reserve) for odds, state in drawn]

    def refilled_columns(self, tide: Tide, flooded: int) -> set[int]:
        """The columns to which a tide card can bring treasure."""
        ((_, board, _),) = self.refill(tide, self._bare, (1,), flooded)
        return {n for n, column in enumerate(board, 1) if set(column) != {EMPTY}}
