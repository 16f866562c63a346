"""A moment in a game of Abandon Ship, and what one seat may know of it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from attrs import fields, frozen

from mermaid_rules.core import state as core
from mermaid_rules.core.state import Action, Agenda, Seat
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import FrozenDict, minus, plus
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.pieces import GAME, Die, Face, Mission, Rat

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")


@frozen(slots=False)
class Position(core.Position):
    """All that lies open on the table. Rats and dice are kept in the order of `RATS`."""

    game = core.GameName(GAME)

    edition: Edition
    players: int
    turn: Seat
    """Whose turn it is, or was when the game ended."""
    water: int
    """The floor that the water has reached."""
    rats: FrozenDict[Rat, int]
    """The floor of each rat that still flees. One that treads water is on the water's floor."""
    deck: tuple[Rat, ...]
    """The rats that climbed to the deck, in the order of their coming."""
    rescued: tuple[Rat, ...]
    """The last rats, which share the best free place when the game ends."""
    drowned: tuple[Rat, ...]
    dice: tuple[Die, ...]
    """The dice in play."""
    aside: tuple[Die, ...]
    """The dice that wait for the next sinking."""
    rolled: tuple[Face, ...]
    """What the first so many of `dice` show this turn."""
    sinkings: tuple[int, ...]
    """The sinking tokens that are still face down, sorted."""
    cheese_floors: tuple[int, ...]
    """The floors on which cheese still lies."""
    agenda: Agenda
    """The engine's own list of what comes next. Its contents are not public API."""

    if TYPE_CHECKING:

        @property
        def missions(self) -> tuple[Mission | None, ...]: ...

        @property
        def cheese(self) -> tuple[tuple[int | None, ...], ...]: ...

    @property
    def treading(self) -> tuple[Rat, ...]:
        """The rats that tread water."""
        return tuple([rat for rat, floor in self.rats.items() if floor == self.water])

    @property
    def places(self) -> tuple[tuple[int, tuple[Rat, ...]], ...]:
        """Each place on the deck, in the order in which they fill: its points, and its rats."""
        points, taken = self.edition.numbers.places, len(self.deck)
        shared = points.index(max(points[taken:]), taken) if self.rescued else None
        return tuple(
            (worth, self.rescued if index == shared else self.deck[index : index + 1])
            for index, worth in enumerate(points)
        )

    def points(self, rat: Rat) -> int:
        """What a rat's place on the deck is worth: 0 if it has none."""
        places = self.edition.numbers.places
        if rat in self.deck:
            return places[self.deck.index(rat)]
        return max(places[len(self.deck) :]) if rat in self.rescued else 0

    def _table(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Position)}


@frozen(slots=False)
class State(Position, core.State):
    """A moment in a game: the open table, and what the players hold face down.

    A token that nobody has looked at has no value yet: chance gives it one when it is turned.
    """

    missions: tuple[Mission, ...]
    """The missions dealt so far, from seat A."""
    cheese: tuple[tuple[int, ...], ...]
    """The values of each seat's cheese, sorted."""

    def scores(self) -> tuple[int, ...]:
        """Each seat's points so far: its mission's rats on the deck, and its cheese."""
        return scores(self)

    def view(self, seat: Seat) -> "View":
        """What the player at `seat` may know: not the others' missions or cheese, until the end."""
        if type(seat) is not int or not 0 <= seat < self.players:
            seat = core.read_seat(seat, self.players)
        shown = self.edition.rulings.cheese_taken == "shown"
        sees = [self.is_over or other == seat for other in range(self.players)]
        return View(
            **self._table(),
            seat=seat,
            missions=tuple(m if sees[other] else None for other, m in enumerate(self.missions)),
            cheese=tuple(
                values if shown or sees[other] else (None,) * len(values)
                for other, values in enumerate(self.cheese)
            ),
            actions=self.legal_actions() if self.actor == seat else (),
        )


@frozen(slots=False)
class View(Position):
    """A state as one seat knows it. `None` stands for each thing that it cannot see."""

    seat: Seat
    missions: tuple[Mission | None, ...]
    cheese: tuple[tuple[int | None, ...], ...]
    actions: tuple[Action, ...]

    def legal_actions(self) -> tuple[Action, ...]:
        """What this seat may pick; nothing unless it is the actor."""
        return self.actions

    def sample(self, rng: "Random") -> State:
        """A state that has this view, with the hidden things dealt afresh from the unseen ones."""
        numbers = self.edition.numbers
        missions = list(unseen(numbers.missions, self.missions))
        cheese = list(unseen(numbers.cheese, (value for pile in self.cheese for value in pile)))
        rng.shuffle(missions)
        rng.shuffle(cheese)
        return State(
            **self._table(),
            missions=tuple(mission or missions.pop() for mission in self.missions),
            cheese=tuple(
                plus((), *(cheese.pop() if value is None else value for value in pile))
                for pile in self.cheese
            ),
        )


Outcome: TypeAlias = tuple[State, Agenda]


@rule("score.mission", "score.cheese")
def scores(state: State) -> tuple[int, ...]:
    """Each seat scores its cheese, and the places of the rats that its mission names."""
    totals = [sum(values) for values in state.cheese]
    for seat, mission in enumerate(state.missions):
        totals[seat] = totals[seat] + sum(map(state.points, mission))
    return tuple(totals)


def unseen(supply: tuple[T, ...], taken: Iterable[T | None]) -> tuple[T, ...]:
    """What is left of a supply without the things taken from it."""
    for thing in taken:
        if thing is not None and thing in supply:
            supply = minus(supply, thing)
    return supply
