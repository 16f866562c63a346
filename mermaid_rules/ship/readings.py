"""Abandon Ship's methods. Its games have no fixed length, so an answer may be `bounded`."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import evolve

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.games import definition_under
from mermaid_rules.game import Game
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.records import Record
from mermaid_rules.ship.state import State
from mermaid_rules.ship.verify.search import DEEP, DEEP_SHARE, SHALLOW, Inquiry
from mermaid_rules.verify.backend import NO_REPLAY, OUT_OF_BUDGET, Scope, Search
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.prover import Job, at_hand
from mermaid_rules.verify.witness import best_witness, play
from mermaid_rules.workbench.readings.branching import branches
from mermaid_rules.workbench.readings.space import Reading, Readings, Space
from mermaid_rules.workbench.readings.survey import Compared, Split, Survey


def survey(claim: Claim, scope: Scope, space: Space) -> Survey:
    """A game settles the readings under which the engine replays it; a proof, all it allows."""
    cover = _Cover(claim, evolve(scope, any_components=claim.any_components), space)
    if known := at_hand(Job(claim, scope)):
        cover.add(known.game)
    while cover.open:
        value, readings = next((v, r & cover.open) for v, r in cover.best.items() if r & cover.open)
        cover.settle(value, readings)
    best = {v: r & cover.settled for v, r in cover.best.items() if v is not None}
    return Survey(best, cover.best[None] & cover.settled, cover.game, cover.bounded, cover.trouble)


def question(claim: Claim, scope: Scope) -> None:
    """No one circuit stands for an induction, so no stored answer is ever reused."""


def split(players: int, compared: Compared, budget: float, parts: Callable[[str], bool]) -> Split:
    """Under the book's rules no ruling bears on the deal. Beyond it, games are only sampled."""
    one, other = (edition.numbers for edition in compared)
    return Split(agreed=0 if one == other and not one.replaced else -1)


def endings(record: Record, space: Space) -> Iterator[tuple[State, Readings]]:
    """The states in which a record ends, each with its readings. Under others it is illegal."""

    def ending(edition: Edition) -> State | None:
        replay = definition_under(edition).referee_record(evolve(record, edition=edition))
        return None if replay.faults else replay.scenes[-1].state

    for state, readings in branches(space, space.all, record.edition, ending):
        if state:
            yield state, readings


class _Cover:
    """What is known so far. Under `best[None]`, no game has yet shown the claim's point."""

    def __init__(self, claim: Claim, scope: Scope, space: Space) -> None:
        self.claim, self.scope, self.space = claim, scope, space
        self.backend = backend_of(claim.game)
        self.best: defaultdict[int | None, Readings] = defaultdict(int, {None: space.all})
        self.open, self.settled = space.all, 0
        self.bounded: defaultdict[int, Readings] = defaultdict(int)
        self.trouble = OUT_OF_BUDGET
        self._games: list[tuple[Game[Any], Readings]] = []
        self._hunting = True

    def add(self, game: Game[Any]) -> Readings:
        """Count a game under every reading. Gives those under which it is the best so far."""
        gained = 0
        values = branches(
            self.space, self.space.all, self.scope.edition, partial(self._value, game)
        )
        for value, readings in values:
            if value is not None:
                for lower in [v for v in self.best if v is None or v < value]:
                    moved = self.best[lower] & readings
                    self.best[lower] ^= moved
                    self.best[value] |= moved
                    gained |= moved
        self._games.append((game, gained))
        self.open, self.settled = self.open | gained, self.settled & ~gained
        for depth in self.bounded:
            self.bounded[depth] &= ~gained
        return gained

    def settle(self, value: int | None, readings: Readings) -> None:
        """Learn something of these readings, whose best so far is `value`."""
        space = self.space
        if value is not None and not self.claim.is_extreme:
            self._close(readings, Search(impossible=True))
            return
        target = self.claim.target(None if value is None else value + 1)
        widest = {name: only[0] for name, only in space.conditions(readings)[0].items()}
        asked: Reading = space.fixed | widest
        search = self._inquire(target, asked, SHALLOW)
        if search is None and self._hunting:
            asked, search = self._one_at_a_time(target, readings & space.only(asked), asked)
        elif search is None:
            inquiry = Inquiry(target, self.scope, asked)
            depths = (*SHALLOW, *DEEP)
            search = inquiry.deepen(depths, self.scope.budget * DEEP_SHARE) or inquiry.so_far()
        if search.game is None or not self.add(search.game) & readings:
            self._close(readings & space.only(asked), search)

    def game(self, reading: Reading) -> Game[Any]:
        """The best game under a reading."""
        one = self.space.only(reading)
        game = next(game for game, gained in reversed(self._games) if gained & one)
        return self._under(game, self.scope.edition.changed(reading))

    def _one_at_a_time(
        self, target: Term, readings: Readings, kept: Reading
    ) -> tuple[Reading, Search]:
        """Decide one reading in full. If that gives a proof, free each ruling that it allows."""
        base = self.scope.edition.rulings.as_dict()
        asked = base | self.space.nearest(readings, base)
        search = self.backend.search(
            target, evolve(self.scope, edition=self.scope.edition.changed(asked))
        )
        self._hunting = search.impossible or search.game is not None
        if not search.impossible:
            return asked, search
        tries = (SHALLOW[:1], SHALLOW, (*SHALLOW, *DEEP))
        depths = next((d for d in tries if self._proves(target, asked, d)), ())
        for name in [name for name in asked if name not in kept]:
            fewer = {other: option for other, option in asked.items() if other != name}
            if self._proves(target, fewer, depths):
                asked = fewer
        return asked, search

    def _proves(self, target: Term, rulings: Reading, depths: tuple[int, ...]) -> bool:
        search = self._inquire(target, rulings, depths)
        return search is not None and search.impossible

    def _inquire(self, target: Term, rulings: Reading, depths: tuple[int, ...]) -> Search | None:
        """A plain induction soon fails if it is going to, so it alone gets the whole budget."""
        inquiry, budget = Inquiry(target, self.scope, rulings), self.scope.budget
        return inquiry.deepen(depths[:1], budget) or inquiry.deepen(depths[1:], budget * DEEP_SHARE)

    def _close(self, readings: Readings, search: Search) -> None:
        self.open &= ~readings
        if search.impossible:
            self.settled |= readings
        elif search.depth is not None:
            self.bounded[search.depth] |= readings
        else:
            self.trouble = search.remark or NO_REPLAY

    def _value(self, game: Game[Any], edition: Edition) -> int | None:
        played = play(self.backend, self._under(game, edition))
        witness = best_witness(self.claim, [played], self.scope.players)
        return (witness.value or 0) if witness else None

    def _under(self, game: Game[Any], edition: Any) -> Game[Any]:
        """As much of a game as is legal under an edition."""
        again = Game(self.backend.definition.start(self.scope.players, edition))
        with suppress(IllegalAction):
            for action in game.actions:
                again = again.apply(action)
        return again
