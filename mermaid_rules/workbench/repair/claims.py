"""The smallest change of numbers and rulings that gives claims the verdicts that a designer wants.

Smallest means the fewest steps of numbers, with the fewest changed rulings that those numbers need:
a ruling only chooses among readings of the printed book, while a number has to be printed anew. No
number is taken to help in one direction only, so each nearer set of numbers gets its own proof.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, Final, TypeAlias

from attrs import define, evolve, field, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.formats.house import fixed_by
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify import checking
from mermaid_rules.verify.applying import edition_for, obstacle
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.claim_words import claim_name
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.prover import Job
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.readings.eligible import why_not_surveyed
from mermaid_rules.workbench.repair.changes import (
    Change,
    Range,
    applied,
    at_distance,
    default_ranges,
)
from mermaid_rules.workbench.repair.rulings import Goal, Outcome, Trial, fewest_rulings

DEFAULT_STEPS: Final = 6
_MOST_CANDIDATES: Final = 20_000
_SCREENED_COUNTS: Final = 2
_BATCH: Final = 24

Changes: TypeAlias = tuple[Change, ...]


@frozen
class ClaimRepair:
    """What makes the goals hold, and what the search proved on the way."""

    goals: tuple[Goal, ...]
    ranges: tuple[Range, ...]
    steps: int
    """The most steps of numbers that were allowed."""
    settled: tuple[str, ...]
    """The rulings that were not allowed to change."""
    changes: Changes | None
    """`None` if no repair was found."""
    edition: Edition[Any, Any] = field(repr=False)
    """The edition with the changes made."""
    results: tuple[Result, ...] = field(repr=False)
    """What `check` says of each goal under that edition."""
    is_cut: bool
    """Whether the ranges hold sets of numbers that take more than `steps`."""
    ruled_out: int
    """The sets of numbers that are proved to give no repair under any reading."""
    unknown: tuple[Changes, ...]
    """The sets of numbers that were left undecided, and might give a smaller repair."""

    @property
    def is_verified(self) -> bool:
        verdicts = [result.verdict for result in self.results]
        return verdicts == [goal.verdict for goal in self.goals]

    @property
    def is_finding(self) -> bool:
        """Whether anything is short of a verified repair that is proved smallest."""
        return not self.is_verified or bool(self.unknown)


def repair_claims(
    proved: Iterable[Claim] = (),
    refuted: Iterable[Claim] = (),
    terms: Terms = Terms(),  # noqa: B008
    *,
    players: Sequence[int] | None = None,
    ranges: Sequence[Range] | None = None,
    steps: int = DEFAULT_STEPS,
    budget: float = DEFAULT_BUDGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> ClaimRepair:
    """Make some claims proved and others refuted, each for all its counts or those selected."""
    goals = _goals(list(proved), list(refuted), terms, players, budget)
    definition = definition_of(goals[0].claim.game)
    base, settled = definition.edition(terms), tuple(fixed_by(terms, definition.standard()))
    ranges = default_ranges(base.numbers) if ranges is None else tuple(ranges)
    # To move a number that each claim fixes for itself would only repeat the same questions.
    ranges = tuple(r for r in ranges if not all(r.key in goal.claim.house for goal in goals))
    levels = _levels(Trial(goals, base, settled, budget), ranges, steps)
    search = _Search(executor, progress or (lambda done, total: None))
    numbers, rulings = next(filter(None, map(search.level, levels)), (None, {}))
    changes, edition, results = None, base, []
    if numbers is not None:
        old = base.rulings.as_dict()
        changes = (*numbers, *(Change("ruling", k, old[k], new) for k, new in rulings.items()))
        edition = applied(base, changes) or base
        jobs = [_job(goal, edition, budget) for goal in goals]
        results = checking.run(jobs, executor, progress)
    farthest = (max((c.steps for c in each.changes(base.numbers)), default=0) for each in ranges)
    found = changes, edition, tuple(results), sum(farthest) > steps
    return ClaimRepair(goals, ranges, steps, settled, *found, search.ruled_out, (*search.unknown,))


def _goals(
    proved: list[Claim],
    refuted: list[Claim],
    terms: Terms,
    players: Sequence[int] | None,
    budget: float,
) -> tuple[Goal, ...]:
    """A goal for each claim and count, the smallest games first."""
    for claim in (*proved, *refuted):
        if why := why_not_surveyed(claim):
            claim.origin.fail(
                Text("it cannot be repaired: {why}", "无法修复：{why}").format(why=why)
            )
        if claim in refuted and claim in proved:
            claim.origin.fail(Text("it cannot be both proved and refuted", "不能既证明又否证"))
        if claim in refuted and claim.is_extreme:
            claim.origin.fail(
                Text(
                    "a maximum or minimum can only be made true: state the figure that you want",
                    "最大值或最小值断言只能修成成立：请写明想要的数值",
                )
            )
    counts = Node(list(players), path=("--players",)) if players else None
    jobs = checking.plan([*proved, *refuted], terms, counts, budget)
    for claim in (*proved, *refuted):
        if all(job.claim != claim for job in jobs):
            for skipped in checking.left_out([claim], terms, counts):
                cannot = Text("{id} cannot apply: {why}", "“{id}”无法适用：{why}")
                raise BadInput(cannot.format(id=claim_name(claim), why=skipped.why))
            none = Text("{id} is not about that number of players", "“{id}”不适用于这个人数")
            raise BadInput(none.format(id=claim_name(claim)))
    goals = (
        Goal(job.claim, job.scope.players, "refuted" if job.claim in refuted else "proved")
        for job in jobs
    )
    return tuple(sorted(goals, key=lambda goal: goal.players))


def _job(goal: Goal, edition: Edition[Any, Any], budget: float) -> Job:
    scope = Scope(goal.players, edition_for(goal.claim, edition), budget)
    return Job(evolve(goal.claim, twin=None), scope)


def _levels(start: Trial, ranges: Sequence[Range], steps: int) -> list[dict[Changes, Trial]]:
    """For each number of steps, the sets of numbers under which every goal's claim applies."""
    levels: list[dict[Changes, Trial]] = []
    count = 0
    for distance in range(steps + 1):
        levels.append({})
        for changes in at_distance(distance, ranges, start.edition.numbers):
            if (count := count + 1) > _MOST_CANDIDATES:
                many = Text(
                    "more than {n} sets of numbers: narrow --range, or lower --steps",
                    "数值组合超过 {n} 种：请缩小 --range 或减少 --steps",
                )
                raise BadInput(many.format(n=_MOST_CANDIDATES))
            edition = applied(start.edition, changes)
            if edition and not any(obstacle(g.claim, edition, g.players) for g in start.goals):
                levels[-1][changes] = evolve(start, edition=edition)
    return levels


@define
class _Search:
    executor: Executor | None
    progress: Callable[[int, int], None]
    total: int = 0
    """The trials so far. How many more it will take is not known in advance."""
    ruled_out: int = 0
    unknown: list[Changes] = field(factory=list)

    def level(self, trials: dict[Changes, Trial]) -> tuple[Changes, dict[str, str]] | None:
        """Find a repair among these sets of numbers, with the fewest changed rulings."""
        undecided = []
        for batch in self.hopeful(trials):
            for changes, outcome in self.outcomes({c: trials[c] for c in batch}):
                if outcome.rulings is not None:
                    self.unknown += [changes] if outcome.unknown else []
                    return changes, dict(outcome.rulings)
                if outcome.unknown:
                    undecided.append(changes)
                else:
                    self.ruled_out += 1
        self.unknown += undecided
        return None

    def hopeful(self, trials: dict[Changes, Trial]) -> Iterator[list[Changes]]:
        """The sets of numbers that a quick, rough trial does not rule out, to be tried in full.

        The promising come one by one, since the first will probably do. Those that it leaves open
        come last, and all at once.
        """
        changed = [changes for changes in trials if changes]
        open_ = [changes for changes in trials if not changes]
        for start in range(0, len(changed), _BATCH):
            promising = {}
            screens = {c: _screen(trials[c]) for c in changed[start : start + _BATCH]}
            for changes, outcome in self.outcomes(screens):
                if outcome.rulings is not None:
                    promising[changes] = len(outcome.rulings)
                elif outcome.unknown:
                    open_.append(changes)
                else:
                    self.ruled_out += 1
            yield from ([changes] for changes in sorted(promising, key=promising.__getitem__))
        yield open_

    def outcomes(self, trials: dict[Changes, Trial]) -> Iterator[tuple[Changes, Outcome]]:
        done, self.total = self.total, self.total + len(trials)

        def report(more: int, _: int) -> None:
            self.progress(done + more, self.total)

        work = sweep(fewest_rulings, trials.values(), self.executor, report if trials else None)
        return zip(trials, work, strict=True)


def _screen(trial: Trial) -> Trial:
    counts = sorted({goal.players for goal in trial.goals})[:_SCREENED_COUNTS]
    return evolve(trial, goals=tuple(g for g in trial.goals if g.players in counts), rough=True)
