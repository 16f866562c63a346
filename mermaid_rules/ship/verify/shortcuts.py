"""What best play may forget of Abandon Ship: the secrets that a question does not read.

No rule but the scoring looks at a mission or at the value of a cheese. So where a question reads
none that the seat cannot see, the game has no secret that matters. And of a roll, only the die that
is used has any effect, so each face is tried once and not with every face of the other dice.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, permutations
from typing import Any, Final, TypeAlias

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat
from mermaid_rules.core.values import evolve
from mermaid_rules.ship.events import Rolled
from mermaid_rules.ship.pieces import RATS, Mission
from mermaid_rules.ship.rules.moving import TakeCheese
from mermaid_rules.ship.rules.setup import DealMission
from mermaid_rules.ship.rules.turn import ChooseDie, RollDie
from mermaid_rules.ship.state import State, unseen
from mermaid_rules.verify.best_play.shortcuts import GLIMPSE, Reads, Shortcuts

_FEW_RATS: Final = 3
_PATIENCE: Final = 200_000

Piles: TypeAlias = tuple[tuple[int, ...], ...]
"""Each seat's cheese, in the order in which it was taken."""


class ShipShortcuts(Shortcuts):
    """For a question about the shipped game, in its own names."""

    def __init__(self, reads: Reads, players: int) -> None:
        self._reads = reads
        is_ranked = reads.is_ranked
        self._missions = set(
            range(players) if is_ranked else reads.seats("score", "mission", *RATS)
        )
        self._eaters = set(range(players) if is_ranked else reads.seats("score", "cheese_points"))
        self._hears_rolls = "turn.roll" in reads.rules

    def is_told(self, event: Event) -> bool:
        return self._hears_rolls or not isinstance(event, Rolled)

    def is_kept(self, state: Any) -> bool:
        return not state.rolled

    def is_due(self, state: Any) -> bool:
        return not state.rolled

    def patience(self, state: State) -> int:
        """Each further rat multiplies the positions by its floors, and by two for its die."""
        return _PATIENCE if len(state.rats) <= _FEW_RATS else GLIMPSE

    def draws(self, state: State) -> list[tuple[int, int, Any]] | None:
        if type(state.agenda[0]) is not RollDie or self._hears_rolls or not state.rats:
            return None
        choice, found = ChooseDie(state.turn), []
        agenda = (choice, *state.agenda[1:])
        for n, die in enumerate(state.dice):
            sides = [roll.face for roll in state.edition.sides[die]]
            faces = state.rolled[n : n + 1] or sides
            for face in dict.fromkeys(faces):
                rolled = evolve(state, rolled=(face,) * len(state.dice), agenda=agenda)
                moves = tuple([move for move in choice.options(rolled) if move.die == die])
                found.append((n, faces.count(face), evolve(rolled, _options=moves)))
        return found

    def forget(self, state: State) -> State:
        """Unread missions, and unread cheese, become the first of their supplies."""
        task, numbers = type(state.agenda[0]), state.edition.numbers
        if task is DealMission:  # Those dealt so far decide the odds of the next.
            return state
        if len(self._missions) < state.players:
            missions = [
                mission if seat in self._missions else numbers.missions[0]
                for seat, mission in enumerate(state.missions)
            ]
            state = evolve(state, missions=tuple(missions))
        if self._eaters or not any(state.cheese):
            return state
        supply = iter(numbers.cheese)
        piles = tuple(tuple([next(supply) for _ in pile]) for pile in state.cheese)
        state = evolve(state, cheese=piles)
        question = state.agenda[0]
        is_taking = isinstance(question, TakeCheese)
        return evolve(state, _options=question.options(state)) if is_taking else state  # type: ignore[attr-defined]

    def alternatives(self, state: State) -> Iterator[Callable[[State], State]] | None:
        seat = self._reads.seat
        others = sorted(self._missions - {seat})
        # What the others took decides the odds of the next token, if a rat can still come to one.
        is_in_reach = max(state.cheese_floors, default=-1) >= min(state.rats.values(), default=0)
        matters = bool(self._eaters - {seat} or (self._eaters and is_in_reach))
        is_cheese_hidden = matters and state.edition.rulings.cheese_taken == "secret"
        if type(state.agenda[0]) in (DealMission, TakeCheese):
            return None
        pick = permutations if self._reads.looks_back and self._eaters - {seat} else combinations
        return (
            partial(_dealt, seat, missions, piles)
            for missions in _missions(state, seat, others)
            for piles in (_piles(state, seat, pick) if is_cheese_hidden else [None])
        )


def _dealt(seat: Seat, missions: tuple[Mission, ...], piles: Piles | None, state: State) -> State:
    """A state with these missions, and in which the other seats have drawn on any such piles."""
    cheese = [
        tuple(sorted(piles[at][: len(held)])) if piles and at != seat else held
        for at, held in enumerate(state.cheese)
    ]
    return evolve(state, missions=missions, cheese=tuple(cheese))


def _missions(state: State, seat: Seat, others: list[Seat]) -> Iterator[tuple[Mission, ...]]:
    """Each way to deal the `others` their missions. The unread seats take what is left."""
    free = unseen(state.edition.numbers.missions, [state.missions[seat]])
    for dealt in dict.fromkeys(permutations(free, len(others))):
        known = {seat: state.missions[seat], **dict(zip(others, dealt, strict=True))}
        rest = iter(unseen(free, dealt))
        yield tuple(known.get(each) or next(rest) for each in range(state.players))


def _piles(
    state: State, seat: Seat, pick: Callable[..., Iterable[tuple[int, ...]]], dealt: Piles = ()
) -> Iterator[Piles]:
    """Each way to give the other seats as much cheese as they have, after the piles `dealt`."""
    if (at := len(dealt)) == state.players:
        yield dealt
        return
    taken = [value for pile in (*dealt, *[state.cheese[seat]] * (at <= seat)) for value in pile]
    free = sorted(unseen(state.edition.numbers.cheese, taken))
    own = [state.cheese[seat]] if at == seat else pick(free, len(state.cheese[at]))
    for pile in dict.fromkeys(own):
        yield from _piles(state, seat, pick, (*dealt, pile))
