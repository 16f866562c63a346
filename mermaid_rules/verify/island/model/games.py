"""Every game for one player count, unrolled to the end, and how a run of it becomes a `Game`."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from typing import Final

from attrs import evolve, frozen

from mermaid_rules.core.lending import Lender, lasting_lock
from mermaid_rules.core.state import Seat
from mermaid_rules.game import Game
from mermaid_rules.island.edition import Edition, standard_edition
from mermaid_rules.island.pieces import Place, Tide
from mermaid_rules.island.rules.setup import start
from mermaid_rules.island.state import State
from mermaid_rules.verify.island.model.round import longest_game, play_round
from mermaid_rules.verify.island.model.setup import set_up
from mermaid_rules.verify.island.model.table import Litter, Pawn, Site, Table
from mermaid_rules.verify.logic.circuit import Bit, Run
from mermaid_rules.verify.logic.decisions import actions
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.logic.smtlib import Assumptions

_COLLECTOR = lasting_lock()


@frozen(eq=False)
class Snapshot:
    """The table at the end of a round. It means something only where the round is `live`."""

    round: int
    live: Bit
    over: Bit
    tide: Mapping[Tide, Bit]
    flooded: Number
    pawns: Sequence[Pawn]
    sites: Mapping[Place, Site]
    litter: Sequence[Litter]
    effects: Mapping[str, Sequence[tuple[Seat | None, Bit]]]
    decisions: int
    """How many of the table's decisions lead up to here."""


class Model:
    """The games of an edition's numbers and variants, with the rulings as variables."""

    def __init__(self, players: int, edition: Edition) -> None:
        self.edition = edition
        self.table = table = Table(players, edition)
        self.circuit = table.circuit
        self.rounds: list[Snapshot] = []
        self._assumed: dict[frozenset[tuple[str, str]], Assumptions] = {}
        with _no_collection():
            set_up(table)
            for _ in range(longest_game(table)):
                over = play_round(table)
                self.rounds.append(_snapshot(table, over))
                table.effects.clear()
                table.live &= ~over

    def assuming(self, rulings: Mapping[str, str]) -> Assumptions:
        """Fix these rulings, and leave the others free. Call it outside any `scratch`."""
        key = frozenset(rulings.items())
        if key not in self._assumed:
            if len(self._assumed) >= 32:
                self._assumed.clear()
            self._assumed[key] = Assumptions(self.circuit, (self.table.ruling(*r) for r in key))
        return self._assumed[key]

    def reading(self, run: Run) -> dict[str, str]:
        """The option of each ruling in a run."""
        return {name: run.which(options) for name, options in self.table.reading.items()}

    def game(self, run: Run) -> Game[State]:
        """A run, played by the engine. Raises `IllegalAction` if the two disagree."""
        characters = tuple(run.which(pawn.character) for pawn in self.table.pawns)
        edition = self.edition.changed(self.reading(run))
        return Game(start(characters, edition), actions(self.table.decisions, run))


MODELS: Final[Lender[Model]] = Lender(2)


def model(players: int, edition: Edition) -> AbstractContextManager[Model]:
    """The model for a count and an edition, for this thread alone: a question adds to its circuit.

    The last two are kept, since building one takes time.
    """
    edition = evolve(edition, rulings=standard_edition().rulings)
    return MODELS.lend((players, edition), lambda: Model(players, edition))


def _snapshot(table: Table, over: Bit) -> Snapshot:
    return Snapshot(
        table.round,
        table.live,
        over,
        table.tide,
        table.flooded,
        [evolve(pawn, hand=dict(pawn.hand)) for pawn in table.pawns],
        {place: copy(site) for place, site in table.sites.items()},
        [copy(item) for item in table.litter],
        dict(table.effects),
        len(table.decisions),
    )


@contextmanager
def _no_collection() -> Iterator[None]:
    """Building makes many objects and no garbage, so looking for cycles only slows it down.

    The switch is the whole process's, so only the thread that holds the lock touches it.
    """
    gc.collect()  # A circuit is full of cycles, so a model that was dropped is freed only by this.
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
