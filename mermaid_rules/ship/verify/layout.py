"""What the derivation is told of Abandon Ship: the shape of the table between two turns."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Final

from attrs import evolve

from mermaid_rules.core.games import definition_under
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.invariants import _states as facts
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.pieces import DICE, RATS
from mermaid_rules.ship.rules.ending import end_reason
from mermaid_rules.ship.rules.setup import start
from mermaid_rules.ship.rules.sinking import sinking_due
from mermaid_rules.ship.rules.turn import SINKING, RollDie
from mermaid_rules.ship.state import State
from mermaid_rules.ship.verify import components
from mermaid_rules.ship.verify.vocabulary import CLOSING
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive.cycles import Cycle, Layer, Layout
from mermaid_rules.verify.derive.induction import building
from mermaid_rules.verify.derive.shapes import (
    Between,
    Each,
    Hand,
    Just,
    Keyed,
    OneOf,
    Pile,
    Shape,
    Subset,
)
from mermaid_rules.verify.derive.unrolling import Engine
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.past import Past

ENGINE: Final = Engine(start, CLOSING)


def a_turn_can_start(state: State) -> Iterator[str]:
    """Between turns the game has not ended, and a sinking or else a roll is next."""
    if end_reason(state):
        yield "the game has ended"
    if (state.agenda == SINKING) != sinking_due(state):
        yield "the ship sinks out of time"
    if not state.dice and not sinking_due(state):
        yield "there is no die to roll"


def the_first_aboard_finds_cheese(state: State) -> Iterator[str]:
    """Between turns, cheese that was laid on the deck is there until a rat boards."""
    numbers = state.edition.numbers
    there = numbers.deck_floor in state.cheese_floors
    if numbers.deck_floor in numbers.cheese_floors and there == bool(state.deck):
        yield "the deck's cheese does not fit its rats"


def layout(players: int, numbers: Numbers, any_components: bool) -> Layout:
    """The ship, which is the same for any number of players; then the missions; then the cheese."""
    water = [facts.rats_are_above_water.breaches, facts.no_rat_treads_water_alone.breaches]
    ship = [
        facts.rats_are_conserved.breaches,
        facts.dice_leave_with_their_rats.breaches,
        *water,
        facts.sinkings_are_reshuffled,
        a_turn_can_start,
    ]
    cheese = [facts.cheese_is_laid_or_held]
    held: Shape
    if any_components:
        sinkings, mission = components.SINKINGS, OneOf(components.MISSIONS)
        held, dealt = Hand(components.CHEESE, 0, len(numbers.cheese)), []
    else:
        sinkings, mission = Pile(Counter(numbers.sinkings)), OneOf([*Counter(numbers.missions)])
        held, dealt = Pile(Counter(numbers.cheese)), [facts.missions_come_from_the_set]
        cheese += [facts.cheese_comes_from_the_set, the_first_aboard_finds_cheese]
    table = {
        "players": Just(players),
        "water": Between(numbers.start_water, numbers.deck_floor - 1),
        "rats": Keyed(FrozenDict, RATS, Between(numbers.start_floor, numbers.deck_floor - 1)),
        "deck": Each(OneOf(RATS), 0, len(numbers.places)),
        "rescued": Just(()),
        "drowned": Subset(RATS),
        "dice": Subset(DICE),
        "aside": Subset(DICE),
        "rolled": Just(()),
        "sinkings": sinkings,
        "cheese_floors": Subset(numbers.cheese_floors),
        "agenda": OneOf([SINKING, (RollDie(),)]),
    }
    return Layout(
        [
            Layer(table, ship),
            Layer({"missions": Each(mission, players, players)}, dealt),
            Layer({"turn": Between(0, players - 1)}),
            Layer({"cheese": Each(held, players, players)}, cheese),
        ],
        tidied=("water", "rats", "deck", "drowned", "dice", "aside"),
        midway=water,
        recast=("cheese",) if any_components else (),
        components=partial(components.any_set, players, numbers) if any_components else None,
    )


def cycle_of(scope: Scope) -> Cycle:
    """The games of a scope: under every reading, unless an origin has fixed one."""
    standard = definition_under(scope.edition).standard()
    edition = scope.edition if scope.origin else evolve(scope.edition, rulings=standard.rulings)
    with building():
        return _derived(scope.players, edition, scope.any_components, scope.origin)


@lru_cache(maxsize=4)
def _derived(players: int, edition: Edition, any_components: bool, origin: Origin | None) -> Cycle:
    backend = backend_of(edition.numbers.spec.game)
    shape = layout(players, edition.numbers, any_components)
    waived = [each.breaches for each in backend.definition.waives]
    layers = [Layer(shapes, [f for f in own if f not in waived]) for shapes, own in shape.layers]
    shape = shape._replace(layers=layers, midway=[f for f in shape.midway if f not in waived])
    if origin is None:
        return Cycle(ENGINE, backend.vocabulary, shape, players, edition)
    past = Past(backend.vocabulary, CLOSING, origin.game)
    return Cycle(ENGINE, backend.vocabulary, shape, players, edition, open_=(), past=past)
