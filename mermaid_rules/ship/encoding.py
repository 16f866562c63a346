"""Abandon Ship as numbers. Players' ids are the same under any rules; chance's follow the set."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from attrs import evolve

from mermaid_rules.adapters.encoding.base import Encoding, Fact, Plane, Secret, Step
from mermaid_rules.core.state import CHANCE, Action, letter
from mermaid_rules.ship.actions import Cheese, Deal, Move, Sink
from mermaid_rules.ship.pieces import DICE, MISSION_SIZE, RATS
from mermaid_rules.ship.rules.moving import TakeCheese
from mermaid_rules.ship.state import State, View


class ShipEncoding(Encoding[State, View]):
    default_turns = 200
    secret_planes = ("missions", "cheese")

    def __init__(self, start: State, max_turns: int) -> None:
        super().__init__(start, max_turns)
        numbers = start.edition.numbers
        rolls = [roll for die in DICE for roll in start.edition.rolls[die]]
        sinkings, cheese = sorted(set(numbers.sinkings)), sorted(set(numbers.cheese))
        self.actions = tuple(Move(die, rat) for die in DICE for rat in RATS)
        self.outcomes = (
            *rolls,
            *map(Deal, dict.fromkeys(numbers.missions)),
            *map(Sink, (0, *sinkings)),
            *map(Cheese, cheese),
        )
        # A turn has at most a sinking and a roll of each die, then one decision.
        self.most_decisions = max_turns
        self.most_chances = self.players + max_turns * (1 + len(DICE)) + len(numbers.cheese)
        # The last rats can share a place, so all of a mission's may stand on the best.
        self.most_points = max(1, MISSION_SIZE * max(numbers.places) + sum(numbers.cheese))

        seats, floors = [letter(s) for s in range(self.players)], range(numbers.deck_floor)
        self.planes = {
            "seat": Plane(seats),
            "turn": Plane(seats),
            "water": Plane(floors),
            "rats": Plane(RATS, floors),
            "deck": Plane(RATS, range(1, len(numbers.places) + 1)),
            "rescued": Plane(RATS),
            "drowned": Plane(RATS),
            "dice": Plane(DICE),
            "aside": Plane(DICE),
            "rolled": Plane(DICE, list(dict.fromkeys(roll.face for roll in rolls))),
            "sinkings": Plane(sinkings, most=len(numbers.sinkings)),
            "cheese_floors": Plane(numbers.cheese_floors),
            "missions": Plane(seats, RATS),
            "cheese": Plane(seats, [*cheese, "?"], most=len(numbers.cheese)),
        }

    def open_facts(self, view: View) -> Iterator[Fact]:
        yield ("turn", letter(view.turn)), 1
        yield ("water", view.water), 1
        yield from ((("rats", rat, floor), 1) for rat, floor in view.rats.items())
        yield from ((("deck", rat, place), 1) for place, rat in enumerate(view.deck, 1))
        yield from ((("rolled", *roll), 1) for roll in zip(view.dice, view.rolled, strict=False))
        for pile in ("rescued", "drowned", "dice", "aside", "sinkings", "cheese_floors"):
            yield from (((pile, thing), 1) for thing in getattr(view, pile))
        for seat, mission in enumerate(view.missions if view.is_over else ()):
            yield from ((("missions", letter(seat), rat), 1) for rat in mission or ())
        hidden = _hides_cheese(view)
        for seat, values in enumerate(view.cheese):
            yield from ((("cheese", letter(seat), "?" if hidden else v), 1) for v in values)

    def secret_facts(self, view: View) -> Iterator[Fact]:
        who = letter(view.seat)
        if view.seat < len(view.missions) and not view.is_over:
            yield from ((("missions", who, rat), 1) for rat in view.missions[view.seat] or ())
        if _hides_cheese(view):
            yield from ((("cheese", who, value), 1) for value in view.cheese[view.seat])
            yield ("cheese", who, "?"), -len(view.cheese[view.seat])

    def secret_steps(self, origin: State) -> list[Step]:
        cheese = [value for pile in origin.cheese for value in pile if _hides_cheese(origin)]
        return [(CHANCE, step) for step in (*map(Deal, origin.missions), *map(Cheese, cheese))]

    def with_secrets(self, origin: State, steps: Sequence[Action]) -> State:
        origin = evolve(origin, missions=tuple(s.mission for s in steps if isinstance(s, Deal)))
        if not _hides_cheese(origin):
            return origin
        values = (step.value for step in steps if isinstance(step, Cheese))
        piles = tuple(tuple(sorted(islice(values, len(pile)))) for pile in origin.cheese)
        return evolve(origin, cheese=piles)

    def secrets(self, origin: State, state: State, history: Iterable[Step]) -> dict[int, Secret]:
        # A history opens with the deal, from seat A, and then the cheese that is already held.
        secrets, mover, missions = {}, origin.turn, enumerate(state.missions)
        holders = (seat for seat, pile in enumerate(origin.cheese) for _ in pile)
        piles = [iter(values) for values in state.cheese]
        for step, (actor, action) in enumerate(history):
            if isinstance(actor, int) and isinstance(action, Move):
                mover = actor
            elif isinstance(action, Deal):
                seat, mission = next(missions)
                secrets[step] = Secret(seat, Deal(mission))
            elif isinstance(action, Cheese) and _hides_cheese(origin):
                taker = next(holders, mover)
                secrets[step] = Secret(taker, Cheese(next(piles[taker], action.value)))
        return secrets

    def ends_turn(self, action: Action, after: State) -> bool:
        return isinstance(action, Move | Cheese) and not _is_taking_cheese(after)


def _hides_cheese(table: State | View) -> bool:
    return table.edition.rulings.cheese_taken == "secret" and not table.is_over


def _is_taking_cheese(state: State) -> bool:
    return any(isinstance(task, TakeCheese) for task in state.agenda)
