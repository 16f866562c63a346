"""Abandon Ship as numbers. Players' ids are the same under any rules; chance's follow the set."""

from collections.abc import Iterator, Sequence

from mermaid_rules.adapters.encoding.base import Encoding, Fact, Plane, Secret
from mermaid_rules.core.state import Action, letter
from mermaid_rules.ship.actions import Cheese, Deal, Move, Sink
from mermaid_rules.ship.numbers import MOST_PLAYERS
from mermaid_rules.ship.pieces import DICE, MISSION_SIZE, RATS
from mermaid_rules.ship.rules.moving import TakeCheese
from mermaid_rules.ship.state import State, View


class ShipEncoding(Encoding[State, View]):
    title = "Abandon Ship"
    seats = range(1, MOST_PLAYERS + 1)
    default_turns = 200

    def __init__(self, start: State, max_turns: int) -> None:
        super().__init__(start, max_turns)
        self.players, numbers = start.players, start.edition.numbers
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

    def facts(self, view: View) -> Iterator[Fact]:
        yield ("seat", letter(view.seat)), 1
        yield ("turn", letter(view.turn)), 1
        yield ("water", view.water), 1
        yield from ((("rats", rat, floor), 1) for rat, floor in view.rats.items())
        yield from ((("deck", rat, place), 1) for place, rat in enumerate(view.deck, 1))
        yield from ((("rolled", *roll), 1) for roll in zip(view.dice, view.rolled, strict=False))
        for pile in ("rescued", "drowned", "dice", "aside", "sinkings", "cheese_floors"):
            yield from (((pile, thing), 1) for thing in getattr(view, pile))
        for seat, mission in enumerate(view.missions):
            yield from ((("missions", letter(seat), rat), 1) for rat in mission or ())
        for seat, values in enumerate(view.cheese):
            yield from ((("cheese", letter(seat), "?" if v is None else v), 1) for v in values)

    def secrets(self, state: State, history: Sequence[Action]) -> dict[int, Secret]:
        # A game opens with the deal, from seat A.
        secrets = {seat: Secret(seat, Deal(mission)) for seat, mission in enumerate(state.missions)}
        if state.edition.rulings.cheese_taken == "secret":
            piles, moves = [iter(values) for values in state.cheese], 0
            for step, action in enumerate(history):
                if type(action) is Move:
                    moves += 1
                elif type(action) is Cheese:
                    taker = (moves - 1) % self.players
                    secrets[step] = Secret(taker, Cheese(next(piles[taker])))
        return secrets

    def ends_turn(self, action: Action, after: State) -> bool:
        return isinstance(action, Move | Cheese) and not any(
            isinstance(task, TakeCheese) for task in after.agenda
        )
