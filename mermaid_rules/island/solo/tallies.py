"""Lets the solo search play for a claim: what the claim reads of a turn, and of the game so far.

A turn is played once, on a bare table, and leaves a `Note`. A position carries a `Tally`. From the
two, this makes a state that agrees with the real one in all that the claim reads, and has the
claim judge that.
"""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, Final, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.values import evolve
from mermaid_rules.island.pieces import DOCK, Place, Player, Treasure
from mermaid_rules.island.scoring import score
from mermaid_rules.island.solo.reach import Stake
from mermaid_rules.island.solo.turns import Cards
from mermaid_rules.island.state import State
from mermaid_rules.verify.best_play.aims import Target
from mermaid_rules.verify.best_play.shortcuts import Reads

_NAMES: Final = frozenset(["round", "over", "flooded", "dry", "rise", "tide", "temple"])
_SUMMED: Final = ("score", "bento", "certificates", "banked")
_CARRIED: Final = ("carried", "carried_points", "gained")
_FIELDS: Final = frozenset([
    *_SUMMED, *_CARRIED, "best_unloaded", "seat", "wins", "character", "played", "hand", "fatigue",
    "column", "row", "action_column", "reached", "washed", "ripped", "jumped",
])  # fmt: skip
_UNTOLD: Final = ("score.", "tide.shell", "tide.fish")
"""The rules that a turn on a bare table does not tell as the real one does."""


class Note(NamedTuple):
    """What a claim reads of one turn. Whatever it does not read is blank."""

    events: tuple[Event, ...]
    is_over: bool
    flooded: int
    place: Place
    carry: tuple[Treasure, ...]
    gains: tuple[int, ...]


class Tally(NamedTuple):
    """What a claim reads of the rounds so far."""

    history: Hashable
    sums: tuple[int, ...]


def can_tally(reads: Reads) -> bool:
    """Whether notes and tallies hold all that a claim reads. They hold nothing of the board."""
    is_untold = any(rule.startswith(_UNTOLD) for rule in reads.rules)
    return reads.names <= _NAMES and reads.fields.keys() <= _FIELDS and not is_untold


def stake_of(reads: Reads, start: State) -> Stake:
    """How much of the treasure and the monsters a claim can tell."""
    boat_size = start.edition.adjusted("boat_size", start.players[0].character)
    if reads.rules or reads.seats(*_CARRIED) or not boat_size:
        return "everything"
    return (
        "points" if reads.seats("score", "certificates", "banked", "best_unloaded") else "nothing"
    )


class Tallies:
    """One claim's notes and tallies, each by its number."""

    def __init__(self, target: Target, reads: Reads, start: State) -> None:
        self._target, self._reads, self._start = target, reads, start
        self.stake = stake_of(reads, start)
        self.reads_tides = "tide" in reads.names
        self.reads_cards = bool(reads.seats("hand", "fatigue"))
        self._numbers: dict[Note | Tally, int] = {}
        self._notes: dict[int, Note] = {}
        self._tallies: dict[int, Tally] = {}
        self.after = cache(self._after)

    def tally(self, state: State, history: Hashable) -> int:
        """That of a real game, between rounds."""
        return self._numbered(Tally(history, self._sums(state.players[0])))

    def note(self, before: State, after: State, events: Sequence[Event]) -> int:
        """That of a turn, from its first state to its last."""
        reads, player = self._reads, after.players[0]
        sums = zip(self._sums(before.players[0]), self._sums(player), strict=True)
        note = Note(
            self._target.told(events),
            after.is_over,
            after.flooded if reads.names & {"flooded", "dry"} else 0,
            player.place if reads.seats("column", "row", "action_column") else DOCK,
            player.carry if reads.seats("carried", "carried_points") else (),
            tuple(new - old for old, new in sums),
        )
        self._notes[number := self._numbers.setdefault(note, len(self._numbers))] = note
        return number

    def ends_game(self, note: Any) -> bool:
        return self._notes[note].is_over

    def _after(self, tally: int, note: int, round: int, cards: Cards | None) -> int | bool:
        """The tally once a round has ended so; or, if that settles it, whether the claim is met."""
        (history, sums), turn = self._tallies[tally], self._notes[note]
        sums = tuple(old + gain for old, gain in zip(sums, turn.gains, strict=True))
        points, bento, certificates, banked = sums
        player = Player(
            self._start.players[0].character,
            *(cards or Cards((), ())),
            place=turn.place,
            carry=turn.carry,
            boat=(Treasure(0),) * banked,
            certificates=certificates,
            bento=bento,
        )
        player = evolve(player, bonus=points - score(player, self._start.edition.numbers))
        agenda = () if turn.is_over else self._start.agenda
        state = evolve(
            self._start, players=(player,), round=round, flooded=turn.flooded, agenda=agenda
        )
        history = self._target.end_round(self._target.hear(history, turn.events), state)
        if history == 1 or turn.is_over:
            return history == 1
        return self._numbered(Tally(history, sums))

    def _sums(self, player: Player) -> tuple[int, ...]:
        points = score(player, self._start.edition.numbers)
        held = points, player.bento, player.certificates, len(player.boat)
        return tuple(
            n * (name in self._reads.fields) for name, n in zip(_SUMMED, held, strict=True)
        )

    def _numbered(self, tally: Tally) -> int:
        self._tallies[number := self._numbers.setdefault(tally, len(self._numbers))] = tally
        return number
