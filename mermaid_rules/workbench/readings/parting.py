"""The game of fewest rounds in which two editions part, or a proof that there is none."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, Literal

from attrs import field, frozen

from mermaid_rules.core.workers import Progress, sweep
from mermaid_rules.games import kit
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.theory import Scope, theory
from mermaid_rules.workbench.readings.accounts import blame, fork
from mermaid_rules.workbench.readings.survey import Sides, Split, methods

Status = Literal["parts", "same", "bounded", "unknown"]

SAMPLES = 60
"""Steered random games tried where the solver finds no game and proves nothing."""


@frozen
class Parting:
    """Whether two editions part, for one player count."""

    players: int
    sides: Sides = field(repr=False)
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
        caveat = self.sides[0].caveat or self.sides[1].caveat
        return line | ({"caveat": caveat.en} if caveat else {})


def partings(
    pairs: Sequence[Sides],
    players: Iterable[int] | None = None,
    budget: float = DEFAULT_BUDGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[list[Parting]]:
    """For each pair of editions, a parting for each count.

    With no `players`: solo and the smallest party, and the other counts too if neither parts.
    """
    found: dict[Sides, list[Parting]] = {sides: [] for sides in pairs}
    chosen = None if players is None else set(players)
    for first in (True, False):
        tasks = [
            (sides, count, budget)
            for sides in found
            if all(each.status != "parts" for each in found[sides])
            for count in _counts(sides, chosen, first)
        ]
        for each in sweep(_parting, tasks, executor, progress if tasks else None):
            found[each.sides].append(each)
    return [sorted(found[sides], key=lambda each: each.players) for sides in pairs]


def _counts(sides: Sides, chosen: set[int] | None, first: bool) -> list[int]:
    """The counts to try first, or next: the largest first, as it takes longest."""
    allowed = {count for side in sides for count in kit(side.numbers.spec.game).counts(side)}
    if chosen is not None:
        return sorted(allowed & chosen, reverse=True) if first else []
    usual = {1, min(allowed - {1}, default=1)}
    return sorted(allowed & usual if first else allowed - usual, reverse=True)


def _parting(task: tuple[Sides, int, float]) -> Parting:
    return parting(*task)


def parting(sides: Sides, players: int, budget: float = DEFAULT_BUDGET) -> Parting:
    """A game counts only once the referee has told it differently under the two editions."""
    game, split = sides[0].numbers.spec.game, Split()
    rules = kit(game)
    if sides[0] == sides[1]:
        return Parting(players, sides, "same")
    playable = [side for side in sides if players in rules.counts(side)]
    if len(playable) == 2:
        with suppress(TooLarge):
            split = methods(game).split(players, sides, budget, lambda r: bool(fork(r, sides)))
    if split.same:
        return Parting(players, sides, "same")
    best = split.record
    found = fork(best, sides) if best else None
    for seed in range(SAMPLES):
        if found and found.round <= split.agreed + 1:
            break
        scope = Scope(players, playable[seed % len(playable)], budget)
        record = theory(game).sample(scope, seed).dumps()
        if (other := fork(record, sides)) and (not found or other.round < found.round):
            best, found = record, other
    agreed = split.agreed if split.agreed >= 0 else None
    if not best or not found:
        return Parting(players, sides, "bounded" if agreed else "unknown", agreed)
    if found.round <= split.agreed:  # The circuit and the engine disagree: trust the engine.
        agreed = None
    header = f"\n[[{rules.unit.en}]]\n"
    best = header.join(best.split(header)[: found.round + 1])
    return Parting(players, sides, "parts", agreed, found.round, best, *blame(best, sides, found))
