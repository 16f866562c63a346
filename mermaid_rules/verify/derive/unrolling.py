"""Every game for one player count, round after round, to the end of the longest."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Final, NamedTuple

from mermaid_rules.core import state as core
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.locks import lasting_lock
from mermaid_rules.game import Game
from mermaid_rules.verify.derive import calls, helpers, merging, piles, terms
from mermaid_rules.verify.derive.agenda import Decision, Due, Round, due_on
from mermaid_rules.verify.derive.library import stands_for
from mermaid_rules.verify.derive.lowering import Playthrough
from mermaid_rules.verify.derive.machine import Machine, Path
from mermaid_rules.verify.derive.operators import truth
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.terms import Pick, Truth
from mermaid_rules.verify.derive.values import NotDerivable, Value, fields_of, fixed

_COLLECTOR: Final = lasting_lock()
_NO_PILES: Final = ("edition", "agenda")


class Engine(NamedTuple):
    """All that the derivation is told of a game."""

    start: Callable[[Any, Any], core.State]
    """The first state, from the players and the edition."""
    closing: tuple[type[Event], ...]
    """The events that close a round. Claims are read after the step that tells one."""
    characters: Callable[[Any], tuple[str, ...]] = lambda edition: ()
    """An edition's. If it has any, `start` is given a different one for each seat; else a count."""
    cast_of: Callable[[Any], Sequence[str]] = lambda state: ()
    """The characters in a state, by seat."""
    scenery: tuple[str, ...] = ()
    """Fields of the state that most proofs can do without. A wrong guess costs only time."""
    sample: Callable[[int, Any, int, Game[Any] | None], Game[Any]] | None = None
    """A steered random game for a count, an edition and a seed, that continues any game given."""


@stands_for(core.proceed)
def _proceed(m: Machine, state: Value, agenda: Value, tell: Value) -> Value:
    """A game must start at a question, so that there is nothing to work through."""
    first = next(due_on(m, m.path, agenda), None)
    if not (
        first and first.path is m.path and calls.is_instance(first.task, core.Question) is True
    ):
        raise NotDerivable("a game whose first task is not a question")
    options = calls.call(m, calls.attribute(m, first.task, "options"), [state])
    if truth(options) is not True:
        raise NotDerivable("a game whose first question may have no options")
    return helpers.evolve(m, state, agenda=agenda)


class Choices:
    """What is settled before a game starts: an option of each ruling, and the characters."""

    def __init__(
        self,
        m: Machine,
        engine: Engine,
        players: int,
        edition: Edition[Any, Any],
        open_: Sequence[str],
        opening: Game[Any] | None = None,
    ) -> None:
        """The rulings that are `open_` are variables. The others are as in the edition.

        An `opening` has settled all this, and play starts from its position.
        """
        if opening and open_:
            raise ValueError("a game that has begun has no open rulings")
        self.engine, self._edition, self.opening = engine, edition, opening
        options = {name: tuple(edition.numbers.spec.rulings[name].options) for name in open_}
        self.rulings = {name: (Pick(m.graph, [True] * len(o)), o) for name, o in options.items()}
        chosen = {name: _one_of(pick, o) for name, (pick, o) in self.rulings.items()}
        self.edition = helpers.evolve(
            m, edition, rulings=helpers.evolve(m, edition.rulings, **chosen)
        )
        self.characters = engine.characters(edition)
        self.cast: list[Pick] = []
        free: list[Truth] = [] if opening else [True] * len(self.characters)
        for _ in range(players if free else 0):
            self.cast.append(pick := Pick(m.graph, free))
            free = [terms.and_(a, terms.not_(b)) for a, b in zip(free, pick.options, strict=True)]
        names = [_one_of(pick, self.characters) for pick in self.cast]
        self.players = fixed(tuple, names) if names else players

    def start(self, m: Machine) -> tuple[Value, list[Due]]:
        """The first state, and its agenda."""
        if self.opening:
            position: Any = self.opening.state
            table = fields_of(position).items()
            laid = {n: piles.with_rows(m.graph, v) for n, v in table if n not in _NO_PILES}
            state = helpers.evolve(m, position, **laid)
        else:
            state = calls.call(m, self.engine.start, [self.players, self.edition])
        return state, list(due_on(m, Path(), calls.attribute(m, state, "agenda")))

    def reading(self, run: Playthrough) -> dict[str, str]:
        """The option of each open ruling in a run."""
        return {name: read(run, _one_of(*each)) for name, each in self.rulings.items()}

    def option(self, name: str, option: str) -> Truth:
        """Whether an open ruling has this option."""
        pick, options = self.rulings[name]
        return pick.options[options.index(option)]

    def fixed(self, reading: Mapping[str, str]) -> dict[Pick, int]:
        """The option that gives each of these rulings, if it is open."""
        return {p: o.index(reading[n]) for n, (p, o) in self.rulings.items() if n in reading}

    def wanted(
        self, reading: Mapping[str, str], characters: Sequence[str] = ()
    ) -> dict[Pick, set[int]]:
        """The options that give these rulings and characters."""
        found = {pick: {index} for pick, index in self.fixed(reading).items()}
        seats = zip(self.cast, characters, strict=False)
        return found | {pick: {self.characters.index(name)} for pick, name in seats}

    def game(self, run: Playthrough, decisions: Sequence[Decision]) -> Game[Any]:
        """A run, played by the engine. Raises `IllegalAction` if the two disagree."""
        if self.opening:
            return Game(self.opening.start, (*self.opening.actions, *actions(run, decisions)))
        start = self.engine.start(read(run, self.players), self._edition.changed(self.reading(run)))
        return Game(start, actions(run, decisions))


def _one_of(pick: Pick, values: Sequence[Value]) -> Value:
    return merging.select(list(zip(pick.options, values, strict=True)))


def actions(run: Playthrough, decisions: Sequence[Decision]) -> Iterator[core.Action]:
    """The actions that a run takes, in order. Those after an error in a rule mean nothing."""
    return (
        read(run, action)
        for decision in decisions
        for taken, action in zip(decision.taken, decision.actions, strict=True)
        if run.holds(taken)
    )


def follow(run: Playthrough, decisions: Sequence[Decision], played: Sequence[core.Action]) -> int:
    """Have a run take these actions, for as long as they are on offer. Gives how many it took."""
    done = 0
    for decision in decisions:
        offers = [index for index, cond in enumerate(decision.offered) if run.holds(cond)]
        if offers:
            same = [
                n
                for n in offers
                if done < len(played) and read(run, decision.actions[n]) == played[done]
            ]
            if not same:
                break
            if decision.pick:
                run.wanted[decision.pick] = same[:1]
            done += 1
    return done


class Unrolling:
    """Rounds, one after the other, from a state. A round means something only where it is live."""

    def __init__(self, m: Machine, engine: Engine, state: Value, waiting: Sequence[Due]) -> None:
        self.machine, self.engine = m, engine
        self.rounds: list[Round] = []
        self.live: list[Truth] = []
        """For each round, whether the game has lasted to its start."""
        self.goes_on: Truth = True
        """Whether the game lasts beyond the rounds so far."""
        self.state, self.waiting = state, waiting

    def play(self, make: Callable[..., Round] = Round) -> Round:
        """Add a round."""
        now = make(self.machine, self.state, self.waiting, self.engine.closing)
        self.machine.live = self.goes_on
        with no_collection():
            now.play()
            onward, self.state, self.waiting = now.onward()
        self.rounds.append(now)
        self.live.append(self.goes_on)
        self.goes_on = terms.and_(self.goes_on, onward)
        self.machine.live = True
        return now

    def decisions(self, run: Playthrough | None = None) -> list[Decision]:
        """Those of all rounds, or of the rounds that a run plays."""
        played = zip(self.rounds, self.live, strict=True)
        return [d for now, live in played if run is None or run.holds(live) for d in now.decisions]


@contextmanager
def no_collection() -> Iterator[None]:
    """Building makes many objects and little garbage, so looking for cycles only slows it down.

    The switch is the whole process's, so only the thread that holds the lock touches it.
    """
    if not _COLLECTOR.acquire(blocking=False):
        yield
        return
    enabled = gc.isenabled()
    try:
        gc.disable()
        yield
    finally:
        if enabled:
            gc.enable()
        _COLLECTOR.release()
