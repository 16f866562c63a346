"""The claims whose verdict or value differs between two editions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from itertools import chain, filterfalse
from typing import Any, Literal, NamedTuple

from attrs import evolve, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify.applying import counts_for, edition_for, obstacle
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.claim_terms import under
from mermaid_rules.verify.claims import Claim, Verdict
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.prover import Job, decide
from mermaid_rules.workbench.readings.branching import branches
from mermaid_rules.workbench.readings.eligible import why_not_compared
from mermaid_rules.workbench.readings.matrix import party_order
from mermaid_rules.workbench.readings.space import space_of
from mermaid_rules.workbench.readings.stored import current_row
from mermaid_rules.workbench.readings.survey import Compared

Basis = Literal["decided", "stored", "alike"]


class Answer(NamedTuple):
    """A verdict, with its value if it has one."""

    verdict: Verdict
    value: int | Fraction | float | None = None
    vacuous: bool = False
    """Whether no game is found in which the claim's `given` holds."""
    reason: Text | None = None
    """For `unknown`: why."""
    error: float = 0
    """How far the true value may lie from `value`."""


@frozen
class Comparison:
    """One claim, for one count, under two editions."""

    claim: Claim
    players: int
    basis: Basis
    """`stored`: the shipped matrix answers this very question. `alike`: the two ask the same."""
    answers: tuple[Answer, Answer] | None = None
    """Under each edition, unless they are `alike`."""

    @property
    def changes(self) -> bool | None:
        """Whether the verdict or the value differs.

        It is `None` if either side is not decided, or if two decimals agree to within their errors.
        """
        if self.answers is None:
            return False
        if any(answer.verdict not in ("proved", "refuted") for answer in self.answers):
            return None
        one, other = self.answers
        if one.verdict == other.verdict and (error := one.error + other.error):
            return abs(float(one.value or 0) - float(other.value or 0)) > error or None
        return one[:2] != other[:2]

    def as_json(self) -> dict[str, Any]:
        """The line that `diff --json` prints."""
        answers = self.answers or ()
        reasons = [answer.reason and answer.reason.en for answer in answers]
        return {
            "claim": self.claim.id,
            "players": self.players,
            "changes": self.changes,
            "verdicts": [answer.verdict for answer in answers],
            "values": [str(v) if isinstance(v, Fraction) else v for _, v, *_ in answers],
            "vacuous": [answer.vacuous for answer in answers],
            "basis": self.basis,
        } | ({"reasons": reasons} if any(reasons) else {})


@frozen
class _Task:
    claim: Claim
    scopes: tuple[Scope, Scope]
    fresh: bool


def compare(
    claims: Sequence[Claim],
    compared: Compared,
    players: Iterable[int] | None = None,
    budget: float = DEFAULT_BUDGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
    fresh: bool = False,
) -> list[Comparison]:
    """Each claim, for the counts that both editions allow: by default, its smallest party.

    `fresh` leaves the stored matrix aside.
    """
    return compare_each(claims, [compared], players, budget, executor, progress, fresh)[0]


def compare_each(
    claims: Sequence[Claim],
    pairs: Sequence[Compared],
    players: Iterable[int] | None = None,
    budget: float = DEFAULT_BUDGET,
    executor: Executor | None = None,
    progress: Progress | None = None,
    fresh: bool = False,
) -> list[list[Comparison]]:
    """`compare` for each pair of editions. One worker takes a claim under them all."""
    wanted = None if players is None else set(players)
    tasks = [list(_tasks(claims, compared, wanted, budget, fresh)) for compared in pairs]
    batches: defaultdict[tuple[int, tuple[str, ...], Claim], list[_Task]] = defaultdict(list)
    for task in chain(*tasks):
        batches[task.scopes[0].players, task.scopes[0].edition.variants, task.claim].append(task)
    work = [batches[key] for key in sorted(batches, key=lambda key: key[:2])]
    done = sweep(_compare_batch, work, executor, progress)
    found = dict(zip(chain(*work), chain(*done), strict=True))
    return [[found[task] for task in each] for each in tasks]


def _tasks(
    claims: Sequence[Claim], compared: Compared, wanted: set[int] | None, budget: float, fresh: bool
) -> Iterator[_Task]:
    for claim in filterfalse(why_not_compared, claims):
        counts = [n for n in counts_for(claim, compared[0]) if not obstacle(claim, compared[1], n)]
        smallest = sorted(counts, key=party_order)[:1]
        for n in smallest if wanted is None else [n for n in counts if n in wanted]:
            one, other = (Scope(n, edition_for(claim, side), budget) for side in compared)
            yield _Task(claim, (one, other), fresh)


def _compare_batch(tasks: Sequence[_Task]) -> list[Comparison]:
    return [_compare(task) for task in tasks]


def _compare(task: _Task) -> Comparison:
    claim, (one, other) = task.claim, task.scopes
    if one == other:
        return Comparison(claim, one.players, "alike")
    only_rulings = evolve(one.edition, rulings=other.edition.rulings) == other.edition
    if only_rulings and claim.kind in ("holds", "probability"):
        return Comparison(claim, one.players, "decided", _by_engine(claim, one, other))
    stored = [None if task.fresh else _stored(claim, scope) for scope in task.scopes]
    first, second = (a or _decide(claim, s) for a, s in zip(stored, task.scopes, strict=True))
    return Comparison(claim, one.players, "stored" if all(stored) else "decided", (first, second))


def _decide(claim: Claim, scope: Scope) -> Answer:
    result = decide(Job(under(claim, scope.edition), scope))
    reason = result.remark if result.verdict == "unknown" else None
    return Answer(result.verdict, result.value, bool(result.warnings), reason, result.error or 0)


def _by_engine(claim: Claim, one: Scope, other: Scope) -> tuple[Answer, Answer]:
    """Decided once, if the engine looks at no ruling on which the two differ."""
    shared = one.edition.rulings.as_dict().items() & other.edition.rulings.as_dict().items()
    space = space_of(definition_of(claim.game).spec, dict(shared))
    ours, theirs = (space.only(scope.edition.rulings.as_dict()) for scope in (one, other))

    def answer(edition: Edition[Any, Any]) -> Answer:
        return _decide(claim, evolve(one, edition=edition))

    found = list(branches(space, ours | theirs, one.edition, answer))
    first, second = (next(a for a, readings in found if readings & own) for own in (ours, theirs))
    return first, second


def _stored(claim: Claim, scope: Scope) -> Answer | None:
    standard = edition_for(claim, definition_of(claim.game).standard())
    if evolve(scope.edition, rulings=standard.rulings) != standard:
        return None
    row = current_row(claim, scope.players)
    outcome = row and row.under(scope.edition.rulings.as_dict())
    # What was too hard for the matrix takes minutes, so it stays open unless more work is allowed.
    if outcome and (outcome.is_decided or scope.budget <= DEFAULT_BUDGET):
        return Answer(outcome.verdict, outcome.value, outcome.vacuous)
    return None
