"""The methods of a game that has none of its own: they need only its engine and its backend."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Final

from attrs import evolve

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.files import shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.game import Game
from mermaid_rules.verify.backend import NO_REPLAY, OUT_OF_BUDGET, Scope, Search
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.ledger import witness_path
from mermaid_rules.verify.prover import Job, at_hand, decide
from mermaid_rules.verify.witness import Witness, best_witness, play, witness_in
from mermaid_rules.workbench.readings import pairs
from mermaid_rules.workbench.readings.branching import branches, watching
from mermaid_rules.workbench.readings.space import Reading, Readings, Space, too_many
from mermaid_rules.workbench.readings.survey import Agreement, Compared, Methods, Survey

MOST_PROOFS: Final = 256
"""The separate proofs that one claim may take."""
MOST_REPLAYS: Final = 4096
"""The ways in which one game may be played under different readings."""
_FEW: Final = 8
"""So few open readings are decided one by one, with no search for those that share a proof."""


def methods(game: str) -> Methods:
    """A game's own methods, or else the default."""
    definition = definition_of(game)
    return definition.reading_methods() or DefaultMethods(definition)


class DefaultMethods:
    """`Methods` for any game. A game may derive its own from this."""

    def __init__(self, definition: Definition[Any]) -> None:
        self.definition = definition

    def survey(self, claim: Claim, scope: Scope, space: Space) -> Survey:
        return SearchOverReadings(claim, scope, space).survey()

    def question(self, claim: Claim, scope: Scope) -> str | None:
        return None

    def diverge(
        self, players: int, compared: Compared, budget: float, parts: Callable[[str], bool]
    ) -> Agreement:
        return pairs.diverge(self.definition, players, compared, budget, parts)

    def endings(self, record: Any, space: Space) -> Iterable[tuple[Any, Readings]]:
        def ending(edition: Edition[Any, Any]) -> Any:
            replay = self.definition.referee_record(evolve(record, edition=edition))
            return None if replay.faults else replay.scenes[-1].state

        found = branches(
            space, space.all, record.edition, lambda e: _asked(ending(e)), MOST_REPLAYS
        )
        return [(state, readings) for state, readings in found if state is not None]


def _asked(state: Any) -> Any:
    """A state, after asking for its scores and winners: they may read rulings too."""
    if state is not None:
        state.scores(), state.winners()
    return state


def _spare(claim: Claim, scope: Scope) -> Witness | None:
    """A stored game for readings under which the claim's own, shorter witness misses its point."""
    name = witness_path(claim, scope.players).name
    if claim.is_shipped and (path := shipped("proofs", claim.game, "spares", name)).is_file():
        return witness_in(claim, load_toml(path), scope)
    return None


class SearchOverReadings:
    """Decides a claim under every reading, from the nearest one outwards.

    A game that shows the claim's point is replayed under every reading, and counts wherever it
    still does. `best` has the readings by the greatest value shown so far, or else under `None`.
    """

    def __init__(self, claim: Claim, scope: Scope, space: Space) -> None:
        self.claim, self.space, self.backend = claim, space, backend_of(claim.game)
        self.scope = evolve(scope, any_components=claim.any_components)
        self.best: defaultdict[int | None, Readings] = defaultdict(int, {None: space.all})
        self.open, self.settled = space.all, 0
        self.bounded: defaultdict[int, Readings] = defaultdict(int)
        self.trouble = OUT_OF_BUDGET
        self._given = scope
        self._games: list[tuple[Game[Any], Readings]] = []

    def survey(self) -> Survey:
        """Settle readings until none is open."""
        if known := at_hand(Job(self.claim, self._given)):
            self.add(known.game)
        if spare := _spare(self.claim, self._given):
            self.add(spare.game)
        while self.open:
            value = next(value for value, readings in self.best.items() if readings & self.open)
            if value is not None and not self.claim.is_extreme:
                self.close(self.best[value], Search(impossible=True))  # One witness is enough.
            else:
                self.settle(value, self.best[value] & self.open)
        best = {v: r & self.settled for v, r in self.best.items() if v is not None}
        return Survey(best, self.best[None] & self.settled, self.game, self.bounded, self.trouble)

    def settle(self, value: int | None, readings: Readings) -> None:
        """Prove that no game beats `value` under some of these readings, or find one that does."""
        reading = self.nearest(readings)
        scope = evolve(self._given, edition=self.scope.edition.changed(reading))
        result, one = decide(Job(self.claim, scope)), self.space.only(reading)
        if result.witness:
            self.add(Game.loads(result.witness))
        value = next(value for value, known in self.best.items() if known & one)
        shown = value if value is None or not self.claim.is_extreme else self.claim.reported(value)
        if value is not None and not self.claim.is_extreme:
            return
        if result.grounds in ("witness", "none"):
            search = Search(depth=result.depth, remark=result.remark)
        elif result.value == shown:
            search = Search(impossible=True)
        else:  # A game that replays has beaten the proof.
            search = Search(remark=NO_REPLAY)
        self.close(one | self._sharing(reading, value, search), search)

    def nearest(self, readings: Readings) -> dict[str, str]:
        """The member of a set that differs least from the reading in force."""
        base: dict[str, str] = self.scope.edition.rulings.as_dict()
        return base | self.space.nearest(readings, base)

    def _sharing(self, reading: Reading, value: int | None, known: Search) -> Readings:
        """The readings that share a result, as they differ only in rulings that it never read."""
        left = self.open & next(r for v, r in self.best.items() if v == value)
        if left.bit_count() <= _FEW:
            return 0
        target = self.claim.target(None if value is None else value + 1)
        again, alike = watching(
            self.space,
            reading,
            self.scope.edition,
            lambda edition: self.backend.search(target, evolve(self.scope, edition=edition)),
        )
        agrees = (again.game, again.impossible, again.depth) == (
            None,
            known.impossible,
            known.depth,
        )
        alike = alike if agrees else self.space.only(reading)
        if left.bit_count() > MOST_PROOFS * alike.bit_count():
            raise too_many(self.space.size)
        return alike & left

    def add(self, game: Game[Any]) -> Readings:
        """Count a game under every reading. Gives those under which it is the best so far."""
        gained, space = 0, self.space
        value_under = partial(self._value, game)
        for value, readings in branches(
            space, space.all, self.scope.edition, value_under, MOST_REPLAYS
        ):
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

    def close(self, readings: Readings, search: Search) -> None:
        """Note what a search for a better game has shown of these readings."""
        self.open &= ~readings
        if search.impossible:
            self.settled |= readings
        elif search.depth is not None:
            self.bounded[search.depth] |= readings
        else:
            self.trouble = search.remark or NO_REPLAY

    def game(self, reading: Reading) -> Game[Any]:
        """The best game under a reading."""
        one = self.space.only(reading)
        game = next(game for game, gained in reversed(self._games) if gained & one)
        return self._under(game, self.scope.edition.changed(reading))

    def _value(self, game: Game[Any], edition: Edition[Any, Any]) -> int | None:
        played = play(self.backend, self._under(game, edition))
        witness = best_witness(self.claim, [played], self.scope.players)
        return (witness.value or 0) if witness else None

    def _under(self, game: Game[Any], edition: Edition[Any, Any]) -> Game[Any]:
        """As much of a game as is legal under an edition."""
        definition = self.backend.definition
        again = Game(definition.start(definition.seated(game.start), edition))
        with suppress(IllegalAction):
            for action in game.actions:
                again = again.apply(action)
        return again
