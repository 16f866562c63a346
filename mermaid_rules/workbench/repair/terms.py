"""The smallest change of rulings, variants and numbers under which a record is legal as written."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations, product
from typing import Any, Final, TypeAlias

from attrs import frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.workbench.repair.changes import Change, Range, applied, around, default_ranges

Judge: TypeAlias = Callable[[Edition[Any, Any]], tuple[int, int]]
"""Gives the rounds that are played under an edition before play stops, and the faults in them."""

DEFAULT_CHANGES: Final = 2
_BATCH: Final = 200
_FARTHEST: Final = 12


@frozen
class TermsRepair:
    """Every smallest change that makes a record legal: fewest things changed, then fewest steps."""

    options: tuple[tuple[Change, ...], ...]
    most: int
    """How many things were allowed to change at once."""
    ranges: tuple[Range, ...]
    any_one_number: bool
    """Whether each number by itself was also tried outside `ranges`."""
    tried: int
    nearest: tuple[Change, ...] = ()
    """If there are no options: the smallest change that leaves the fewest faults, if any helps."""
    faults_left: int = 0


def repair_terms(
    judge: Judge,
    edition: Edition[Any, Any],
    players: int,
    settled: Sequence[str] = (),
    ranges: Sequence[Range] | None = None,
    most: int = DEFAULT_CHANGES,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> TermsRepair:
    """Referee the record under each change of one thing, then of two, and so on up to `most`."""
    numbers, wide = edition.numbers, ranges is None
    ranges = default_ranges(numbers) if ranges is None else tuple(ranges)
    every = tuple(around(numbers, key, _FARTHEST, _FARTHEST) for key in numbers.wholes())
    things = list(_choices(edition, players, settled))
    rounds, faults = judge(edition)
    nearest: tuple[Change, ...] = ()
    tried = 0
    for size in range(1, most + 1):
        movable = every if wide and size == 1 else ranges
        groups = combinations([*things, *(each.changes(numbers) for each in movable)], size)
        candidates = sorted((c for group in groups for c in product(*group)), key=_steps)
        batches = [candidates[n : n + _BATCH] for n in range(0, len(candidates), _BATCH)]
        work = sweep(partial(_judge_all, judge, edition), batches, executor, progress)
        judged = [pair for batch in work for pair in batch]
        tried += len(judged)
        if legal := [changes for changes, (_, left) in judged if not left]:
            options = tuple(changes for changes in legal if _steps(changes) == _steps(legal[0]))
            return TermsRepair(options, most, ranges, wide, tried)
        for changes, (played, left) in judged:
            if played >= rounds and left < faults:
                nearest, faults = changes, left
    return TermsRepair((), most, ranges, wide, tried, nearest, faults)


def _steps(changes: Sequence[Change]) -> int:
    return sum(change.steps for change in changes)


def _choices(
    edition: Edition[Any, Any], players: int, settled: Sequence[str]
) -> Iterator[list[Change]]:
    """For each ruling and variant, and for the player counts, the ways in which it can change."""
    spec, counts = edition.numbers.spec, tuple(edition.numbers.players)
    for name, old in edition.rulings.as_dict().items():
        if name not in settled:
            yield [Change("ruling", name, old, o) for o in spec.rulings[name].options if o != old]
    for variant in spec.ids("variant"):
        if variant not in edition.variants:
            yield [Change("variant", variant, False, True)]
    if players not in counts:
        yield [Change("number", "players", counts, tuple(sorted((*counts, players))))]


def _judge_all(
    judge: Judge, edition: Edition[Any, Any], batch: Sequence[tuple[Change, ...]]
) -> list[tuple[tuple[Change, ...], tuple[int, int]]]:
    return [(changes, judge(each)) for changes in batch if (each := applied(edition, changes))]
