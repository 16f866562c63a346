"""Decides claims under every reading of the book."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from attrs import evolve, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.formats.house import fixed_by
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify import checking
from mermaid_rules.verify.backend import NO_REPLAY, TOO_LARGE, Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim, Verdict
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.prover import Job, decide, vacuity
from mermaid_rules.verify.witness import Witness, best_witness, play, witness_in
from mermaid_rules.workbench.readings.branching import branches
from mermaid_rules.workbench.readings.default import methods
from mermaid_rules.workbench.readings.eligible import why_not_surveyed
from mermaid_rules.workbench.readings.rows import Outcome, Row
from mermaid_rules.workbench.readings.space import Readings, Space, space_of
from mermaid_rules.workbench.readings.survey import Survey


@frozen
class Task:
    """One row to work out."""

    claim: Claim
    scope: Scope
    fixed: FrozenDict[str, str]


class _Finding(NamedTuple):
    verdict: Verdict
    value: int | Fraction | None = None
    depth: int | None = None
    shown: bool = False
    """Whether it rests on a witness."""


_UNKNOWN = _Finding("unknown")


def matrix(
    claims: Sequence[Claim],
    terms: Terms | None = None,
    players: Iterable[int] | None = None,
    budget: float = DEFAULT_BUDGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[Row]:
    """A row for each claim and count. The rulings in `terms` stay fixed, as do a claim's own.

    With no `players`, each claim is decided for its smallest party, or solo if it has none.
    """
    counts = None if players is None else Node(list(players), path=("players",))
    return run(plan(claims, terms or Terms(), counts, budget), executor, progress)


def plan(claims: Sequence[Claim], terms: Terms, players: Node | None, budget: float) -> list[Task]:
    """The tasks for those of these claims that can be surveyed. All bad input is refused here."""
    claims = [claim for claim in claims if not why_not_surveyed(claim)]
    jobs = checking.plan(claims, terms, players, budget)
    fixed = {
        game: fixed_by(terms, definition_of(game).standard())
        for game in {claim.game for claim in claims}
    }
    return [
        Task(job.claim, job.scope, FrozenDict(fixed[job.claim.game] | job.claim.rulings))
        for job in (jobs if players else _smallest_parties(jobs))
    ]


def party_order(players: int) -> tuple[bool, int]:
    """Sorts player counts from the smallest party up, with solo last."""
    return players == 1, players


def _smallest_parties(jobs: Iterable[Job]) -> list[Job]:
    return [
        min(group, key=lambda job: party_order(job.scope.players))
        for _, group in groupby(jobs, lambda job: job.claim)
    ]


def run(
    tasks: Sequence[Task], executor: Executor | None = None, progress: Progress | None = None
) -> list[Row]:
    """The tasks' rows, in order. Tasks that share a circuit are done together."""
    work = sorted(dict.fromkeys(tasks), key=circuit_of)
    solved = sweep(row_for, work, executor, progress, circuit_of)
    rows = dict(zip(work, solved, strict=True))
    return [rows[task] for task in tasks]


def circuit_of(task: Task) -> tuple[int, tuple[str, ...]]:
    """What tells apart the circuits that the tasks of one run need."""
    return task.scope.players, task.scope.edition.variants


def row_for(task: Task) -> Row:
    """Decide one claim for one count under every open reading."""
    claim, scope = task.claim, task.scope
    space = space_of(definition_of(claim.game).spec, task.fixed)
    base, survey = scope.edition.rulings.as_dict(), None
    parts: defaultdict[_Finding, Readings] = defaultdict(int)
    if claim.kind in ("holds", "probability"):
        found = _by_engine(task, space)
    else:
        with suppress(TooLarge):
            survey = methods(claim.game).survey(claim, scope, space)
        found = _findings(claim, survey) if survey else iter(())
    for finding, readings in found:
        parts[finding] |= readings
    outcomes, open_ = {}, space.all
    trouble = survey.trouble if survey else TOO_LARGE
    for finding, readings in parts.items():
        if readings and finding != _UNKNOWN:
            outcome = _outcome(finding, readings, space, base)
            if survey and finding.shown:
                if not (shown := _with_witness(task, outcome, survey, space.last(readings))):
                    trouble = NO_REPLAY
                    continue
                outcome = shown
            elif survey and outcome.is_decided:
                nearest = evolve(scope, edition=scope.edition.changed(outcome.changes))
                outcome = evolve(outcome, vacuous=bool(vacuity(Job(claim, nearest))))
            outcomes[outcome], open_ = readings, open_ & ~readings
    if open_:
        outcomes[evolve(_outcome(_UNKNOWN, open_, space, base), reason=trouble)] = open_
    decided = {outcome: readings for outcome, readings in outcomes.items() if outcome.is_decided}
    sides = [sum(r for o, r in decided.items() if o.verdict == v) for v in ("proved", "refuted")]
    ordered = sorted(outcomes, key=lambda o: (len(o.changes), space.only(base | o.changes)))
    turns_on = space.turning(list(decided.values()))
    return Row(claim, scope.players, scope.edition, (*ordered,), turns_on, space.turning(sides))


def _by_engine(task: Task, space: Space) -> Iterator[tuple[_Finding, Readings]]:
    """A claim that takes no solver is decided once for each case that the engine tells apart."""

    def finding(edition: Edition[Any, Any]) -> _Finding:
        result = decide(Job(task.claim, evolve(task.scope, edition=edition)))
        assert not isinstance(result.value, float)
        return _Finding(result.verdict, result.value)

    return branches(space, space.all, task.scope.edition, finding)


def _findings(claim: Claim, survey: Survey) -> Iterator[tuple[_Finding, Readings]]:
    for greatest, readings in survey.best.items():
        value = claim.reported(greatest) if claim.is_extreme else None
        true = claim.kind == "possible" if value is None else claim.admits(value)
        yield _Finding("proved" if true else "refuted", value, shown=True), readings
    yield _Finding("proved" if claim.kind in ("always", "never") else "refuted"), survey.never
    for depth, readings in survey.bounded.items():
        yield _Finding("bounded", depth=depth), readings


def _outcome(finding: _Finding, readings: Readings, space: Space, base: dict[str, str]) -> Outcome:
    when, changes = space.conditions(readings), space.nearest(readings, base)
    count = readings.bit_count()
    return Outcome(finding.verdict, finding.value, count, when, changes, depth=finding.depth)


def _with_witness(
    task: Task, outcome: Outcome, survey: Survey, farthest: dict[str, str]
) -> Outcome | None:
    """The outcome with its witness, if that replays, and so does one under a distant reading."""
    claim, game = task.claim, backend_of(task.claim.game)
    for changes in (farthest, outcome.changes):
        scope = evolve(task.scope, edition=task.scope.edition.changed(changes))
        try:
            played = play(game, survey.game(scope.edition.rulings.as_dict()))
        except IllegalAction:
            return None
        if (first := best_witness(claim, [played], scope.players)) is None:
            return None
        record = first.game.dumps()
        if (witness := shows(record, claim, scope, outcome.value)) is None:
            return None
    assert witness
    return evolve(outcome, witness=record, seat=witness.seat)


def shows(record: str, claim: Claim, scope: Scope, value: object) -> Witness | None:
    """The witness that a record is, if the referee finds that it makes the claim's point."""
    witness = witness_in(claim, parse_toml(record, "witness"), scope)
    right = witness and (witness.value is None or claim.reported(witness.value) == value)
    return witness if right else None
