"""The game of fewest rounds in which two editions part, or a proof that there is none."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, Literal

from attrs import field, frozen

from mermaid_rules.core.games import definition_of
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.workbench.readings.accounts import blame, fork
from mermaid_rules.workbench.readings.survey import Compared, Split, methods

Status = Literal["parts", "same", "bounded", "unknown"]

SAMPLES = 60
"""Steered random games tried where the solver finds no game and proves nothing."""


@frozen
class Divergence:
    """Whether two editions part, for one player count."""

    players: int
    compared: Compared = field(repr=False)
    status: Status
    """`same` is a proof that no record parts them. `bounded` is one for up to `agreed` rounds."""
    agreed: int | None = None
    """They are proved to agree on every record of up to so many rounds."""
    rounds: int | None = None
    record: str | None = field(default=None, repr=False)
    """A record, legal under the edition that it states, whose last round parts them."""
    rule: str | None = None
    """The rule at which they part."""
    rulings: tuple[str, ...] = ()
    """The rulings that make them part on this record."""

    @property
    def is_shortest(self) -> bool:
        """Whether no game of fewer rounds parts them, with proof."""
        return self.rounds == (0 if self.agreed is None else self.agreed + 1)

    def as_json(self) -> dict[str, Any]:
        """The line that `diff --json` prints."""
        line = {
            "players": self.players,
            "status": self.status,
            "rounds": self.rounds,
            "shortest": self.is_shortest,
            "agreed": self.agreed,
            "rule": self.rule,
            "rulings": list(self.rulings),
            "witness": self.record,
        }
        caveat = self.compared[0].caveat or self.compared[1].caveat
        return line | ({"caveat": caveat.en} if caveat else {})


def divergences(
    pairs: Sequence[Compared],
    players: Iterable[int] | None = None,
    budget: float = DEFAULT_BUDGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[list[Divergence]]:
    """For each pair of editions, a divergence for each count.

    With no `players`: solo and the smallest party, and the other counts too if neither parts.
    """
    found: dict[Compared, list[Divergence]] = {compared: [] for compared in pairs}
    chosen = None if players is None else set(players)
    for first in (True, False):
        tasks = [
            (compared, count, budget)
            for compared in found
            if all(each.status != "parts" for each in found[compared])
            for count in _counts(compared, chosen, first)
        ]
        for each in sweep(_divergence, tasks, executor, progress if tasks else None):
            found[each.compared].append(each)
    return [sorted(found[compared], key=lambda each: each.players) for compared in pairs]


def _counts(compared: Compared, chosen: set[int] | None, first: bool) -> list[int]:
    """The counts to try first, or next: the largest first, as it takes longest."""
    allowed = {
        count for side in compared for count in definition_of(side.numbers.spec.game).counts(side)
    }
    if chosen is not None:
        return sorted(allowed & chosen, reverse=True) if first else []
    usual = {1, min(allowed - {1}, default=1)}
    return sorted(allowed & usual if first else allowed - usual, reverse=True)


def _divergence(task: tuple[Compared, int, float]) -> Divergence:
    return divergence(*task)


def divergence(compared: Compared, players: int, budget: float = DEFAULT_BUDGET) -> Divergence:
    """A game counts only once the referee has told it differently under the two editions."""
    game, split = compared[0].numbers.spec.game, Split()
    rules = definition_of(game)
    if compared[0] == compared[1]:
        return Divergence(players, compared, "same")
    playable = [side for side in compared if players in rules.counts(side)]
    if len(playable) == 2:
        with suppress(TooLarge):
            split = methods(game).split(
                players, compared, budget, lambda r: bool(fork(r, compared))
            )
    if split.same:
        return Divergence(players, compared, "same")
    best = split.record
    found = fork(best, compared) if best else None
    for seed in range(SAMPLES):
        if found and found.round <= split.agreed + 1:
            break
        scope = Scope(players, playable[seed % len(playable)], budget)
        record = backend_of(game).sample(scope, seed).dumps()
        if (other := fork(record, compared)) and (not found or other.round < found.round):
            best, found = record, other
    agreed = split.agreed if split.agreed >= 0 else None
    if not best or not found:
        return Divergence(players, compared, "bounded" if agreed else "unknown", agreed)
    if found.round <= split.agreed:  # The circuit and the engine disagree: trust the engine.
        agreed = None
    header = f"\n[[{rules.unit.en}]]\n"
    best = header.join(best.split(header)[: found.round + 1])
    return Divergence(
        players, compared, "parts", agreed, found.round, best, *blame(best, compared, found)
    )
