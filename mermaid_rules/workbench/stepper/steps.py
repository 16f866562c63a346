"""Cuts a refereed record into the steps that are worth a picture."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import CHANCE, State
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.records import Fault, Replay
from mermaid_rules.workbench.scenes import steps_by_scene


class Step(NamedTuple):
    """What happened, and the state that it left. `scene` is the round or turn; set-up is 0."""

    scene: int
    events: tuple[Event | Fault, ...]
    state: State


def steps_of(
    definition: Definition[Any], replay: Replay[Any], whole_scenes: bool = False
) -> list[Step]:
    """The set-up, then each action that tells something; or each scene, if there are faults."""
    steps = [Step(0, replay.scenes[0].events, replay.scenes[0].state)]
    if not (whole_scenes or replay.faults):
        return [*steps, *_by_action(definition, replay)]
    return steps + [
        Step(
            n,
            tuple(e for e in scene.events if isinstance(e, Fault) or definition.is_told(e)),
            scene.state,
        )
        for n, scene in enumerate(replay.scenes[1:], 1)
    ]


def _by_action(definition: Definition[Any], replay: Replay[Any]) -> Iterator[Step]:
    """Only what the referee tells is told. Dice that are rolled together are one step."""
    before = replay.scenes[0].state
    scenes = zip(replay.scenes, steps_by_scene(definition, replay), strict=False)
    for number, (scene, played) in list(enumerate(scenes))[1:]:
        steps: list[Step] = []
        for _, state, events in played:
            told: tuple[Event | Fault, ...]
            told = tuple(e for e in events if definition.is_told(e) and e in scene.events)
            if (
                told
                and steps
                and before.actor is CHANCE
                and _rules(told) == _rules(steps[-1].events)
            ):
                told = (*steps.pop().events, *told)
            if told:
                steps.append(Step(number, told, state))
            before = state
        if steps:
            yield from (*steps[:-1], steps[-1]._replace(state=scene.state))


def _rules(events: tuple[Event | Fault, ...]) -> set[str]:
    return {event.rule for event in events}
