"""Random play that goes looking for trouble, for tests and for finding witnesses.

Uniform play seldom leaves rats in the water together for long. Here every legal action keeps some
chance, but the eventful ones get more. The odds are not the game's: never measure with them.
"""

from itertools import combinations
from random import Random
from typing import Any

from mermaid_rules.core.state import Action
from mermaid_rules.ship.actions import Move, Roll
from mermaid_rules.ship.numbers import MOST_PLAYERS
from mermaid_rules.ship.pieces import DICE, MISSION_SIZE, RATS, WHITE, Face
from mermaid_rules.ship.rules.moving import FACES
from mermaid_rules.ship.state import State


def steer(state: State, rng: Random) -> Action:
    """A random legal action, in a game that is neither over nor stuck."""
    actions = state.legal_actions()
    return rng.choices(actions, [_weight(state, action) for action in actions])[0]


def _weight(state: State, action: Action) -> float:
    match action:
        case Roll(_, face):
            return 1 + (face.kind != "number") + face.crossed
        case Move(die, rat):
            face, start = state.rolled[state.dice.index(die)], state.rats[rat]
            end = FACES[face.kind](state, start, face)
            if start == end:
                return 1
            aboard = end == state.edition.numbers.deck_floor
            if start == state.water:  # Keep pairs afloat, for a second sinking or a leap.
                return 30 if aboard else 0.1
            company = end in state.rats.values()
            return 1 + 4 * company + 2 * (end in state.cheese_floors) + 2 * aboard
    return 1


def random_house(rng: Random) -> dict[str, Any]:
    """A valid `[house]` table that sets every number. Its `players` lists who may play."""
    deck = rng.choice((2, 5, 9, 14, 20, 36))
    start = rng.randint(1, deck - 1)
    floors = rng.sample(range(1, deck + 1), rng.randint(0, min(deck, 6)))
    players = rng.sample(range(1, MOST_PLAYERS + 1), rng.randint(1, 3))
    missions = rng.choices(
        list(combinations(RATS, MISSION_SIZE)), k=max(players) + rng.randint(0, 2)
    )
    return {
        "players": players,
        "start_water": rng.randint(0, start - 1),
        "start_floor": start,
        "deck_floor": deck,
        "cheese_floors": floors,
        "places": rng.choices(range(7), k=rng.choice((1, 3, 4, 4, 4, 7))),
        "sinking_dice": rng.choice((1, 1, 1, 2, 5, 7)),
        "last_rats": rng.choice((1, 2, 2, 2, 3, 6)),
        "dice": {die: _random_die(rng, die == WHITE) for die in DICE},
        "sinkings": rng.choices(range(1, 9), k=rng.randint(1, 7)),
        "cheese": rng.choices(range(5), k=len(floors)),
        "missions": [list(mission) for mission in missions],
    }


def _random_die(rng: Random, white: bool) -> list[str]:
    """Up to six faces. The first is a number, so that a game can end."""
    kinds: list[Any] = ["number", *rng.choices(["number", *FACES], k=rng.randint(0, 5))]
    return [
        str(
            Face(
                kind,
                rng.randint(1, 7) * (kind == "number"),
                white or rng.random() < 0.2,
                rng.random() < 0.2,
            )
        )
        for kind in kinds
    ]
