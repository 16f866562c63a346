"""Referees a record under every reading. Readings that leave the same table go on together."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from mermaid_rules.core.games import definition_under
from mermaid_rules.core.values import evolve
from mermaid_rules.formats.records import Fault, Scene
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.records import Record
from mermaid_rules.island.records.refereeing import referee_round, referee_setup
from mermaid_rules.island.rules.setup import start
from mermaid_rules.island.state import State
from mermaid_rules.workbench.readings.branching import branches
from mermaid_rules.workbench.readings.default import DefaultMethods
from mermaid_rules.workbench.readings.space import Readings, Space

_Play = Callable[..., Scene[State]]


def endings(record: Any, space: Space) -> Iterable[tuple[State, Readings]]:
    """The states in which a record ends, each with its readings. Under others it is illegal."""
    definition = definition_under(record.edition)
    if definition.replaces or not isinstance(record, Record):
        return DefaultMethods(definition).endings(record, space)
    scenes: list[_Play] = [partial(referee_setup, record=record)]
    scenes += [partial(referee_round, written=written) for written in record.rounds]
    tables = {start(record.players, record.edition): space.all}
    for scene in scenes:
        later: defaultdict[State, Readings] = defaultdict(int)
        for state, readings in tables.items():
            for after, alike in branches(
                space, readings, state.edition, partial(_play, scene, state)
            ):
                if after:
                    later[after] |= alike
        tables = later
    return tables.items()


def _play(play: _Play, state: State, edition: Edition) -> State | None:
    scene = play(evolve(state, edition=edition), played=[])
    if any(isinstance(event, Fault) for event in scene.events):
        return None
    return evolve(scene.state, edition=state.edition)
