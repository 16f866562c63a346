"""Which actions of a legal record belong to its set-up, and which to each of its rounds."""

from typing import Any, TypeAlias

from mermaid_rules.core.events import Event, closes
from mermaid_rules.core.state import Action, State
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.records import Replay
from mermaid_rules.game import Game

Played: TypeAlias = tuple[Action, State, tuple[Event, ...]]


def steps_by_scene(definition: Definition[Any], replay: Replay[Any]) -> list[list[Played]]:
    """The steps of each scene. The set-up may have none, and a state may come up many times."""
    steps, state = Game(replay.start, replay.actions).steps(), replay.start
    scenes: list[list[Played]] = [[], []]
    while state != replay.scenes[0].state and (step := next(steps, None)):
        scenes[0].append(step)
        state = step[1]
    for step in steps:
        scenes[-1].append(step)
        if closes(step[2], definition.closing):
            scenes.append([])
    return scenes if scenes[-1] else scenes[:-1]
