"""The fewest changed moves that make a record of Mermaid Island legal.

A move is one entry of a round: a seat's play, a seat's `lost` cards, or the `refill`. The search
plays the engine, and at each question either follows the record or pays for a changed move.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, Final, NamedTuple

from attrs import define, field

from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.formats.records import Fault
from mermaid_rules.island import actions
from mermaid_rules.island.editor.edits import edited
from mermaid_rules.island.editor.script import (
    Entry,
    Script,
    answer,
    asked,
    hands_allow,
    script_of,
)
from mermaid_rules.island.records import Record, record_of, referee_record
from mermaid_rules.island.records.refereeing import referee_round, referee_setup
from mermaid_rules.island.rules import setup
from mermaid_rules.island.rules.round import FlipTide
from mermaid_rules.island.state import State
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.workbench.repair.edits import DEFAULT_EFFORT, MoveRepair

_FIXED: Final = Text(
    "moves decide neither the set-up, nor the tide cards, nor when the game ends",
    "布置、潮汐卡和终局时间都不由走法决定",
)
_POLISH: Final = 60_000
"""The further steps spent on looking for a closer repair of the same size."""
_BEAM, _BRANCHES = 4, 100


def repair_moves(
    record: Record, effort: int = DEFAULT_EFFORT, progress: Progress | None = None
) -> MoveRepair:
    """Change as few moves as possible, and among such repairs stay near what was written."""
    if obstacle := _obstacle(record):
        return MoveRepair((), 0, None, obstacle, _FIXED)
    replay, dealt = referee_record(record), list[Action]()
    laid = _Path(referee_setup(replay.start, record, dealt).state, tuple(dealt))
    search = _Search(record, [scene.state for scene in replay.scenes[1:]])
    best, at_least = search.quickly(laid), 0
    search.left = effort
    with suppress(_Cut):
        while at_least < best.size:
            if progress:
                progress(at_least, best.size)
            if found := next(search.repairs(laid, at_least, {}), None):
                best = found
            else:
                at_least += 1
    search.left, search.nearest = _POLISH, best.distance
    with suppress(_Cut):
        for best in search.repairs(laid, best.size, {}):  # noqa: B020
            search.nearest = best.distance
    return edited(record, record_of(replay.start, best.actions), best.changed, at_least)


def _obstacle(record: Record) -> Fault | None:
    """A fault in the set-up or the tides. No move bears on those, nor on when the game ends."""
    start = setup.start(record.players, record.edition)
    scene = referee_setup(start, record, [])
    state = scene.state
    for written in record.rounds if state is not start else ():
        if actions.Flip(written.tide) not in state.legal_actions():
            scene = referee_round(state, written, [])
            break
        state = state.apply(actions.Flip(written.tide))
        while not _between_rounds(state):
            state = state.apply(state.legal_actions()[0])
    return next((event for event in scene.events if isinstance(event, Fault)), None)


class _Cut(Exception):
    pass


class _Path(NamedTuple):
    """Some whole rounds of a legal game, with the entries changed in each."""

    state: State
    actions: tuple[Action, ...]
    changed: tuple[frozenset[Entry], ...] = ()
    size: int = 0
    distance: int = 0


@define
class _Search:
    record: Record
    intended: list[State]
    """Each round's end as the referee has it, who plays on through faults."""
    left: float = float("inf")
    nearest: float = float("inf")
    scripts: list[Script] = field(init=False)

    def __attrs_post_init__(self) -> None:
        self.scripts = [script_of(written) for written in self.record.rounds]

    def quickly(self, start: _Path) -> _Path:
        """Some repair, by keeping only the best few paths after each round."""
        paths = [start]
        for _ in self.scripts:
            longer = (p for path in paths for p in islice(self.longer(path, 99), _BRANCHES))
            paths = sorted(longer, key=lambda path: (path.size, path.distance))[:_BEAM]
        return paths[0]

    def repairs(self, path: _Path, size: int, seen: dict[Any, int]) -> Iterator[_Path]:
        """Repairs of at most this size, each nearer than `nearest`. Late changes come first."""
        if path.distance >= self.nearest:
            return
        if len(path.changed) == len(self.scripts):
            yield path
            return
        if path.size < size:
            key, distance = (path.state, path.size), path.distance * (self.nearest < float("inf"))
            if seen.get(key, distance + 1) <= distance:
                return
            seen[key] = distance
        elif not hands_allow(path.state, self.record.rounds[len(path.changed) :]):
            return
        for more in range(size - path.size + 1):
            for longer in self.longer(path, more):
                if longer.size == path.size + more:
                    yield from self.repairs(longer, size, seen)

    def longer(self, path: _Path, most: int) -> Iterator[_Path]:
        """Every way to play one more round with at most so many changed moves."""
        index = len(path.changed)
        flip = actions.Flip(self.record.rounds[index].tide)
        ends = self.play(path.state.apply(flip), self.scripts[index], frozenset(), (flip,), most)
        for state, changed, taken in ends:
            yield _Path(
                state,
                path.actions + taken,
                (*path.changed, changed),
                path.size + len(changed),
                path.distance + self.distance(index, state, taken),
            )

    def play(
        self,
        state: State,
        script: Script,
        changed: frozenset[Entry],
        taken: tuple[Action, ...],
        most: int,
    ) -> Iterator[tuple[State, frozenset[Entry], tuple[Action, ...]]]:
        self.left -= 1
        if self.left < 0:
            raise _Cut
        if _between_rounds(state):
            changed |= {entry for (entry, _), unplayed in script.items() if unplayed}
            if len(changed) <= most:
                yield state, changed, taken
            return
        entry, _ = key = asked(state.agenda[0])
        options = state.legal_actions()
        written, rest = answer(state, options, script.get(key))
        if written in options:
            after = script if rest is None else {**script, key: rest}
            yield from self.play(state.apply(written), after, changed, (*taken, written), most)
        if entry in changed or len(changed) < most:
            for option in options:
                if option != written:
                    after_it = state.apply(option)
                    yield from self.play(
                        after_it, script, changed | {entry}, (*taken, option), most
                    )

    def distance(self, index: int, state: State, taken: tuple[Action, ...]) -> int:
        """The written picks that are not made, and how far pawns and loads end from the intent."""
        written = Counter(action for part in self.scripts[index].values() for action in part)
        distance = 2 * (written - Counter(taken)).total()
        plays = self.record.rounds[index].plays
        for intended in self.intended[index : index + 1]:
            for ours, theirs, play in zip(state.players, intended.players, plays, strict=True):
                # The referee leaves a pawn where it was after an impossible walk.
                walks = (each.place for each in play.details if isinstance(each, actions.Move))
                aim = next(walks, theirs.place)
                distance += abs(ours.place.column - aim.column) + (ours.place.row != aim.row)
                distance += (ours.carry != theirs.carry) + (ours.boat != theirs.boat)
        return distance


def _between_rounds(state: State) -> bool:
    return state.is_over or isinstance(state.agenda[0], FlipTide)
