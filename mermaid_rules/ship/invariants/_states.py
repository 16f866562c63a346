"""Invariants of a state: what is true at every moment."""

from collections.abc import Iterator
from random import Random

from mermaid_rules.core.invariants import invariant, someone_can_act
from mermaid_rules.core.state import Agenda, letter
from mermaid_rules.core.values import evolve
from mermaid_rules.ship.pieces import RATS, WHITE, in_order
from mermaid_rules.ship.rules.ending import end_reason
from mermaid_rules.ship.rules.moving import TakeCheese
from mermaid_rules.ship.rules.setup import DealMission, start
from mermaid_rules.ship.rules.sinking import sinking_due
from mermaid_rules.ship.rules.turn import (
    END_TURN,
    SINKING,
    ChooseDie,
    NoDie,
    NoRat,
    RollDie,
    StartTurn,
)
from mermaid_rules.ship.state import State


@invariant
def seats_are_in_range(state: State) -> Iterator[str]:
    """The edition allows so many players, each has a cheese pile, and it is the turn of one."""
    if state.players not in state.edition.numbers.players:
        yield f"the game is not for {state.players} players"
    if not 0 <= state.turn < state.players:
        yield f"it is the turn of seat {state.turn}"
    if len(state.cheese) != state.players or len(state.missions) > state.players:
        yield f"the missions and cheese are not those of {state.players} players"


@invariant
def rats_are_conserved(state: State) -> Iterator[str]:
    """Each rat is in just one place: fleeing, on the deck, or drowned."""
    found = (*state.rats, *state.deck, *state.rescued, *state.drowned)
    if sorted(found) != sorted(RATS):
        yield f"the rats are {found}"


@invariant
def dice_leave_with_their_rats(state: State) -> Iterator[str]:
    """The dice in play or set aside are the white one and those of the fleeing rats, once each."""
    if sorted(state.dice + state.aside) != sorted((*state.rats, WHITE)):
        yield f"the dice are {state.dice} and {state.aside}, but the rats {tuple(state.rats)}"


@invariant
def piles_are_in_order(state: State) -> Iterator[str]:
    """Colours are in their fixed order and tokens sorted, so that equal tables are equal."""
    for pile in (tuple(state.rats), state.rescued, state.drowned, state.dice, state.aside):
        if pile != in_order(pile):
            yield f"{pile} is out of order"
    for tokens in (state.sinkings, state.cheese_floors, *state.cheese):
        if list(tokens) != sorted(tokens):
            yield f"{tokens} is not sorted"


@invariant
def rats_are_above_water(state: State) -> Iterator[str]:
    """The water is between its start and the deck. A fleeing rat is between those two."""
    numbers = state.edition.numbers
    if not numbers.start_water <= state.water < numbers.deck_floor:
        yield f"the water is at {state.water}"
    for rat, floor in state.rats.items():
        if not max(state.water, numbers.start_floor) <= floor < numbers.deck_floor:
            yield f"the {rat} rat is on floor {floor}, with the water at {state.water}"


@invariant
def no_rat_treads_water_alone(state: State) -> Iterator[str]:
    """The water holds no rat, or at least two."""
    if len(state.treading) == 1:
        yield f"the {state.treading[0]} rat is alone in the water"


@invariant
def tokens_are_conserved(state: State) -> Iterator[str]:
    """Missions, sinking tokens and cheese come from the set. Each cheese is on a floor or held."""
    yield from missions_come_from_the_set(state)
    yield from sinkings_come_from_the_set(state)
    yield from _extra("cheese_floors", state.cheese_floors, state.edition.numbers.cheese_floors)
    yield from cheese_comes_from_the_set(state)
    yield from cheese_is_laid_or_held(state)
    yield from sinkings_are_reshuffled(state)


def missions_come_from_the_set(state: State) -> Iterator[str]:
    return _extra("missions", state.missions, state.edition.numbers.missions)


def sinkings_come_from_the_set(state: State) -> Iterator[str]:
    return _extra("sinkings", state.sinkings, state.edition.numbers.sinkings)


def cheese_comes_from_the_set(state: State) -> Iterator[str]:
    return _extra("cheese", sum(state.cheese, ()), state.edition.numbers.cheese)


def cheese_is_laid_or_held(state: State) -> Iterator[str]:
    held = sum(map(len, state.cheese))
    if held + len(state.cheese_floors) != len(state.edition.numbers.cheese):
        yield f"{held} cheese tokens are held and {len(state.cheese_floors)} lie on the ship"


def sinkings_are_reshuffled(state: State) -> Iterator[str]:
    if not state.sinkings and state.edition.rulings.tokens_out == "reshuffle":
        yield "the sinking tokens were not reshuffled"


def _extra(key: str, pile: tuple[object, ...], supply: tuple[object, ...]) -> Iterator[str]:
    if extra := [thing for thing in pile if pile.count(thing) > supply.count(thing)]:
        yield f"{key}: {extra} is more than the set has"


@invariant
def rolls_fit_the_dice(state: State) -> Iterator[str]:
    """Only dice in play are rolled, and each shows a face that it has."""
    if len(state.rolled) > len(state.dice):
        yield f"{len(state.rolled)} faces are shown by {len(state.dice)} dice"
    for die, face in zip(state.dice, state.rolled, strict=False):
        if face not in state.edition.numbers.dice[die]:
            yield f"the {die} die shows {face}"


@invariant
def the_end_comes_on_time(state: State) -> Iterator[str]:
    """The game is over only for a reason, and no turn starts while there is one."""
    places, reason = len(state.edition.numbers.places), end_reason(state)
    if len(state.deck) + bool(state.rescued) > places:
        yield f"{len(state.deck)} rats have boarded, and the deck has {places} places"
    elif state.is_over and not reason:
        yield "the game is over for no reason"
    elif state.rescued and not state.is_over:
        yield "the last rats are on the deck, yet the game goes on"
    elif state.is_over and reason == "end.last" and state.rats:
        yield "the last rats were not put on the deck"
    elif reason and not state.is_over and not isinstance(state.agenda[0], TakeCheese):
        late = state.edition.rulings.sudden_end == "after_move" and reason == "end.last"
        if not (late and not state.aside and isinstance(state.agenda[0], RollDie | ChooseDie)):
            yield f"the game goes on despite {reason}"


@invariant
def agenda_fits(state: State) -> Iterator[str]:
    """The game waits for the one thing that its table calls for."""
    if undealt := state.players - len(state.missions):
        fresh = evolve(start(state.players, state.edition), missions=state.missions)
        if state != evolve(fresh, agenda=(*[DealMission()] * undealt, StartTurn())):
            yield "play has begun before every mission is dealt"
    elif state.agenda not in _possible_agendas(state):
        yield f"the table does not call for {state.agenda}"


def _possible_agendas(state: State) -> Iterator[Agenda]:
    if not state.rolled:
        yield ()
        stops = (*state.rats.values(), *[state.edition.numbers.deck_floor] * bool(state.deck))
        yield from ((TakeCheese(f), *END_TURN) for f in state.cheese_floors if f in stops)
        if sinking_due(state):
            yield SINKING
        elif not state.dice:
            yield (NoDie(state.turn),)
    if not sinking_due(state) or not state.aside:  # A sinking leaves no die aside.
        if len(state.rolled) < len(state.dice):
            yield (RollDie(),)
        elif state.dice:
            yield (ChooseDie(state.turn) if state.rats else NoRat(state.turn),)


@invariant
def only_the_letter_gets_stuck(state: State) -> Iterator[str]:
    """Someone can act until the game is over, unless a literal ruling has led to its deadlock."""
    rulings = state.edition.rulings
    if not state.is_stuck:
        yield from someone_can_act.breaches(state)
    elif isinstance(state.agenda[0], NoDie) and rulings.sink_trigger != "exactly_one":
        yield "no die is left, and the ship does not sink"
    elif isinstance(state.agenda[0], NoRat) and rulings.end_trigger != "exactly_two":
        yield "no rat is left, and the game does not end"


@invariant
def views_keep_secrets(state: State) -> Iterator[str]:
    """Until the end, a view is the same whatever missions and secret cheese the others hold."""
    for seat in range(state.players) if not state.is_over else ():
        view = state.view(seat)
        secret = state.edition.rulings.cheese_taken == "secret"
        for other in set(range(state.players)) - {seat}:
            if any(view.missions[other : other + 1]):
                yield f"{letter(seat)} sees {letter(other)}'s mission"
            if secret and any(value is not None for value in view.cheese[other]):
                yield f"{letter(seat)} sees {letter(other)}'s cheese"
        if seat == state.turn and view.sample(Random(seat)).view(seat) != view:
            yield f"{letter(seat)}'s view depends on what is hidden"
