"""Equal things of different classes must not come back as each other."""

from typing import NamedTuple

import pytest
from attrs import frozen

from mermaid_rules.core.state import Action, each
from mermaid_rules.core.values import minus, plus
from mermaid_rules.island import Place, Treasure


class Card(NamedTuple):
    rank: int
    suit: int


@frozen
class Play(Action):
    thing: object


@pytest.mark.parametrize("alike", [(1, True), (Treasure(1, 1), Place(1, 1), Card(1, 1), (1, 1))])
def test_a_pile_keeps_its_own_things(alike):
    for thing in alike:
        found = [*plus((thing,)), *plus((), thing), *minus((thing, thing), alike[0])]
        found += [action.thing for action in each(Play, (thing, thing))]
        assert list(map(type, found)) == [type(thing)] * 4
