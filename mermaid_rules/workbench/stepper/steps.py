"""Cuts a refereed record into the steps that are worth a picture."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import CHANCE, State
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.records import Fault, Replay
from mermaid_rules.workbench.explaining.beats import Beat, beats_of
from mermaid_rules.workbench.explaining.teller import teller_of


class Step(NamedTuple):
    """What happened, and the state that it left. `scene` is the round or turn; set-up is 0."""

    scene: int
    events: tuple[Event | Fault, ...]
    state: State
    anchors: tuple[str, ...]
    """Its number in an address, and then those of any steps that it stands for.

    `4` is the fourth action that tells something, or the fourth scene; `4.2` follows from it.
    """
    so_far: tuple[Event, ...] = ()
    """All that has happened in its scene, which a picture may show beside the state."""
    decides: bool = False


def steps_of(
    definition: Definition[Any], replay: Replay[Any], whole_scenes: bool = False
) -> list[Step]:
    """The set-up, then each thing that happens; or each scene, if there are faults."""
    if not (whole_scenes or replay.faults):
        return [_setup(replay)] + [
            _as_noted(step, replay) for step in _steps(beats_of(definition, replay), False)
        ]
    return [_setup(replay)] + [
        Step(
            n,
            tuple(e for e in scene.events if isinstance(e, Fault) or definition.is_told(e)),
            scene.state,
            (str(n),),
            tuple(e for e in scene.events if isinstance(e, Event)),
        )
        for n, scene in enumerate(replay.scenes[1:], 1)
    ]


def witness_steps(
    definition: Definition[Any],
    replay: Replay[Any],
    beats: Sequence[Beat],
    deciding: Beat | None,
    by_scene: bool,
) -> list[Step]:
    """As `steps_of`, less the minor events. Anchors count scenes or actions, as `by_scene` says."""
    is_minor = teller_of(definition).is_minor
    steps, waiting = [_setup(replay)], tuple[str, ...]()
    for step in _steps(beats, by_scene, deciding):
        major = tuple(e for e in step.events if isinstance(e, Fault) or not is_minor(e))
        waiting += step.anchors
        if major or step.decides:
            steps.append(step._replace(events=major or step.events, anchors=waiting))
            waiting = ()
    return [*steps[:-1], steps[-1]._replace(anchors=steps[-1].anchors + waiting)]


def _setup(replay: Replay[Any]) -> Step:
    return Step(0, replay.scenes[0].events, replay.scenes[0].state, ("0",))


def _as_noted(step: Step, replay: Replay[Any]) -> Step:
    """A step that pictures nothing which the referee supplied, such as a die that nobody noted."""
    noted = replay.scenes[step.scene].events
    return step._replace(so_far=tuple(event for event in step.so_far if event in noted))


def _steps(beats: Sequence[Beat], by_scene: bool, deciding: Beat | None = None) -> Iterator[Step]:
    number, part = 0, 0
    last: Beat | None = None
    for run in _runs(beats):
        first, beat = run[0], run[-1]
        if last and last.scene == first.scene and (by_scene or last.action == first.action):
            part += 1
        else:
            number, part = beat.scene if by_scene else number + 1, 1
        last = beat
        yield Step(
            beat.scene,
            tuple(event for each in run for event in each.events),
            beat.after.state,
            (f"{number}.{part}" if part > 1 else str(number),),
            beat.after.so_far,
            any(each is deciding for each in run),
        )


def _runs(beats: Sequence[Beat]) -> Iterator[list[Beat]]:
    """Each beat alone; but dice that are rolled together are one step."""
    for _, scene in groupby(beats, lambda beat: beat.scene):
        run: list[Beat] = []
        for beat in scene:
            is_drawn = run and run[-1].action != beat.action and beat.before.state.actor is CHANCE
            if run and not (is_drawn and _rules(beat) == _rules(run[-1])):
                yield run
                run = []
            run.append(beat)
        yield run


def _rules(beat: Beat) -> set[str]:
    return {event.rule for event in beat.events}
