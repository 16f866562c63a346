"""Any dice, sinking tokens, cheese values and missions that a house may have, as one value each.

Every game with every such set is a run. There are further runs, since a die's faces may differ from
roll to roll.
"""

from itertools import combinations
from typing import Final

from attrs import evolve

from mermaid_rules.core.values import FrozenDict
from mermaid_rules.ship.notation import MOST_FLOORS
from mermaid_rules.ship.numbers import MOST_MISSIONS, MOST_TOKENS, MOST_VALUE, Numbers
from mermaid_rules.ship.pieces import DICE, MISSION_SIZE, RATS, WHITE, Face
from mermaid_rules.verify.derive import terms
from mermaid_rules.verify.derive.shapes import Between, Coded, Fields, Hand, OneOf, Pile, Shape
from mermaid_rules.verify.derive.terms import Graph
from mermaid_rules.verify.derive.unlisted import Unlisted
from mermaid_rules.verify.derive.values import Bag, dictionary

MISSIONS: Final = tuple(combinations(RATS, MISSION_SIZE))
SINKINGS: Final = Pile(dict.fromkeys(range(1, MOST_VALUE + 1), MOST_TOKENS))
CHEESE: Final = Between(0, MOST_VALUE)
_MARK: Final = OneOf((True, False))
FACE: Final = Fields(
    Face,
    {
        "kind": OneOf(("number", "arrow", "anchor")),
        "floors": Between(1, MOST_FLOORS),
        "circled": _MARK,
        "crossed": _MARK,
    },
)


def piles(numbers: Numbers) -> dict[str, Shape]:
    """The shape of each unlisted pile. There is a cheese token for each of its floors."""
    return {
        "sinkings": Hand(Between(1, MOST_VALUE), 1, MOST_TOKENS),
        "cheese": Hand(CHEESE, len(numbers.cheese), len(numbers.cheese)),
        "missions": Pile(dict.fromkeys(MISSIONS, MOST_MISSIONS)),
    }


def any_set(players: int, numbers: Numbers, graph: Graph) -> dict[str, Coded]:
    """The unlisted components. There are missions enough for all."""
    found = {name: shape.arbitrary(graph) for name, shape in piles(numbers).items()}
    missions, bits, _ = found["missions"]
    enough = Bag(tuple, missions.counts, terms.greater(missions.size, players))
    dice = [(True, die, Unlisted(FACE, [_white if die == WHITE else _coloured])) for die in DICE]
    return found | {
        "missions": Coded(enough, bits),
        "dice": Coded(dictionary(FrozenDict, dice), ()),
    }


def _coloured(face: Face) -> Face:
    return evolve(face, floors=face.floors if face.kind == "number" else 0)


def _white(face: Face) -> Face:
    return evolve(_coloured(face), circled=True)
