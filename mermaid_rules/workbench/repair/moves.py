"""The fewest changed moves that make a record of Mermaid Island legal.

A move is one entry of a round: a seat's play, a seat's `lost` cards, or the `refill`. The search
plays the engine, and at each question either follows the record or pays for a changed move.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, Final, NamedTuple, TypeAlias

from attrs import define, evolve, field, frozen

from mermaid_rules.core.kit import Fault
from mermaid_rules.core.state import Action, Seat, letter
from mermaid_rules.core.values import Table
from mermaid_rules.core.workers import Progress
from mermaid_rules.island import actions
from mermaid_rules.island.records import Record, Round, format_record, record_of, referee_record
from mermaid_rules.island.records.refereeing import referee_round, referee_setup
from mermaid_rules.island.rules import setup
from mermaid_rules.island.rules.flood import LoseCard
from mermaid_rules.island.rules.prank import HandOver
from mermaid_rules.island.rules.rest import ShareRest
from mermaid_rules.island.rules.round import FlipTide
from mermaid_rules.island.rules.tides import Refill
from mermaid_rules.island.state import State

DEFAULT_EFFORT: Final = 3_000_000
"""The engine steps allowed for proving that no fewer changes will do."""
_POLISH: Final = 60_000
"""The further steps spent on looking for a closer repair of the same size."""
_BEAM, _BRANCHES = 4, 100

Entry: TypeAlias = tuple[str, Seat | None]
"""`("play", seat)`, `("lost", seat)` or `("refill", None)`."""
Script: TypeAlias = Mapping[tuple[Entry, Seat | None], tuple[Action, ...]]
"""The actions that each entry has yet to take; for a rest, also those of each neighbour."""


@frozen
class Edit:
    """One changed move, as a record writes it. An entry that is absent is empty."""

    round: int
    entry: str
    """`A`, `lost.A` or `refill`."""
    old: str
    new: str


@frozen
class MoveRepair:
    """A legal record near an illegal one; or the fault that leaves none."""

    edits: tuple[Edit, ...]
    at_least: int
    """It is proved that fewer changes will not do."""
    record: str | None = field(repr=False)
    obstacle: Fault | None = None

    @property
    def is_fewest(self) -> bool:
        return self.record is not None and len(self.edits) == self.at_least


def repair_moves(
    record: Record, effort: int = DEFAULT_EFFORT, progress: Progress | None = None
) -> MoveRepair:
    """Change as few moves as possible, and among such repairs stay near what was written."""
    if obstacle := _obstacle(record):
        return MoveRepair((), 0, None, obstacle)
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
    return _repair(record, record_of(replay.start, best.actions), best.changed, at_least)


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
        self.scripts = [_script(written) for written in self.record.rounds]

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
        elif not _hands_allow(path.state, self.record.rounds[len(path.changed) :]):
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
        entry, _ = key = _asked(state.agenda[0])
        options = state.legal_actions()
        written, rest = _written(state, options, script.get(key))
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


def _script(written: Round) -> Script:
    script: dict[tuple[Entry, Seat | None], tuple[Action, ...]] = {}
    for seat, play in enumerate(written.plays):
        commit = (actions.Commit(play.card),) if play.card else ()
        script[("play", seat), None] = (*commit, *play.details)
        for taker, card in play.shares:
            key = ("play", seat), taker
            script[key] = (*script.get(key, ()), actions.Recover(card))
    for seat, cards in written.lost.items():
        script[("lost", seat), None] = tuple(map(actions.Lose, cards))
    if written.refill is not None:
        script[("refill", None), None] = tuple(map(actions.Draw, written.refill))
    return script


def _asked(question: Any) -> tuple[Entry, Seat | None]:
    """The part of the script that answers a question."""
    if isinstance(question, ShareRest):
        return ("play", question.rester), question.seat
    if isinstance(question, Refill):
        return ("refill", None), None
    if isinstance(question, LoseCard):
        return ("lost", question.seat), None
    return ("play", question.thief if isinstance(question, HandOver) else question.seat), None


def _written(
    state: State, options: tuple[Action, ...], part: tuple[Action, ...] | None
) -> tuple[Any, tuple[Action, ...] | None]:
    """The record's answer, if it has or implies one, and what is then left of this part."""
    question, kind = state.agenda[0], type(options[0])
    kinds = (actions.Drop, actions.Keep) if kind is actions.Drop else kind
    if part and isinstance(part[0], kinds):
        return part[0], part[1:]
    if isinstance(question, ShareRest):
        return actions.Decline(), None
    if kind is actions.Commit or (kind in (actions.Lose, actions.Draw) and part is not None):
        return None, None
    forced = sum(not isinstance(option, actions.Keep) for option in options) == 1
    if isinstance(question, LoseCard):
        forced |= state.agenda.count(question) == len(state.players[question.seat].carry)
    return options[0] if forced else None, None


def _hands_allow(state: State, rounds: tuple[Round, ...]) -> bool:
    """False if these rounds, unchanged, play some card more often than it can be in hand."""
    for seat, player in enumerate(state.players):
        hand = list(player.hand)
        for written in rounds:
            card = written.plays[seat].card
            if card and card not in hand:
                return False
            if card == "rest":
                break
            hand += [back for play in written.plays for taker, back in play.shares if taker == seat]
            if card:
                hand.remove(card)
    return True


def _repair(
    record: Record, played: Record, changed: tuple[frozenset[Entry], ...], at_least: int
) -> MoveRepair:
    """The record with the changed entries as played, and every other as it was written."""
    edits, rounds = [], []
    for number, (old, new, entries) in enumerate(
        zip(record.rounds, played.rounds, changed, strict=True), 1
    ):
        plays = [(new if ("play", s) in entries else old).plays[s] for s in range(len(old.plays))]
        lost = {s: cards for s, cards in old.lost.items() if ("lost", s) not in entries}
        lost |= {s: cards for s, cards in new.lost.items() if ("lost", s) in entries}
        refill = (new if ("refill", None) in entries else old).refill
        rounds.append(Round(old.tide, tuple(plays), refill, Table(lost)))
        before, after = _entries(old), _entries(rounds[-1])
        edits += [Edit(number, k, before[k], after[k]) for k in before if before[k] != after[k]]
    repaired = evolve(record, rounds=tuple(rounds))
    if faults := referee_record(repaired).faults:
        raise AssertionError(f"the referee refuses a repaired record: {faults[0]}")
    return MoveRepair(tuple(edits), at_least, format_record(repaired))


def _entries(written: Round) -> dict[str, str]:
    def cards(listed: tuple[object, ...] | None) -> str:
        return "" if listed is None else f"[{', '.join(map(str, listed))}]"

    seats = range(len(written.plays))
    return {
        "refill": cards(written.refill),
        **{letter(seat): str(written.plays[seat]) for seat in seats},
        **{f"lost.{letter(seat)}": cards(written.lost.get(seat)) for seat in seats},
    }
