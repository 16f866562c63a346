"""Decides many claims, for each of their player counts, on any executor."""

import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from attrs import evolve

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.kit import Terms
from mermaid_rules.core.names import quoted
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.workers import Progress, sweep
from mermaid_rules.games import kit
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.ledger import is_shipped, shipped_claims
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET, MOST_BUDGET
from mermaid_rules.verify.prover import Job, decide
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.theory import Scope

_NO_SUCH_COUNT = Text(
    "the game is for {counts} players, not {n}", "本游戏限 {counts} 人，不能是 {n} 人"
)


def check(
    claims: Claim | Iterable[Claim],
    *,
    players: int | Iterable[int] | None = None,
    rulings: Mapping[str, str] | None = None,
    variants: Iterable[str] | None = None,
    house: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    budget: float = DEFAULT_BUDGET,
    fresh: bool = False,
    executor: Executor | None = None,
) -> list[Result]:
    """A result for each claim and each of its player counts, in order.

    `players` selects among a claim's counts. A claim's own rulings override `rulings`. `budget` is
    the solver's work for one question, in millions of z3's resource units. `fresh` leaves stored
    witnesses aside. The work runs in this process unless an `executor` is given.
    """
    chosen = [claims] if isinstance(claims, Claim) else list(claims)
    terms = Terms(
        rulings, None if variants is None else Node(_listed(variants), path=("variants",)), house
    )
    counts = None if players is None else Node(_listed(players), path=("players",))
    return run(plan(chosen, terms, counts, budget, fresh=fresh), executor, among=chosen)


def _listed(given: object) -> object:
    if isinstance(given, int):
        return [given]
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else given


def plan(
    claims: Sequence[Claim], terms: Terms, players: Node | None, budget: float, **options: bool
) -> list[Job]:
    """The jobs that decide these claims. All bad input is refused here, before any work starts."""
    if not isinstance(budget, int | float) or not 0 < budget <= MOST_BUDGET:
        wrong = Text(
            "budget: expected a number above 0, up to {most}",
            "budget：应为大于 0、不超过 {most} 的数",
        )
        raise BadInput(wrong.format(most=int(MOST_BUDGET)))
    editions = {game: kit(game).edition(terms) for game in {claim.game for claim in claims}}
    return [
        Job(claim, Scope(count, edition_for(claim, editions[claim.game]), budget), **options)
        for claim in claims
        for count in counts_for(claim, editions[claim.game], players)
    ]


def edition_for(claim: Claim, base: Edition[Any, Any]) -> Edition[Any, Any]:
    """An edition with the rulings and variants that a claim fixes for itself."""
    with claim.origin.blamed():
        return base.changed(claim.rulings, claim.variants)


def counts_for(claim: Claim, edition: Edition[Any, Any], players: Node | None = None) -> list[int]:
    """The player counts of a claim, or those among them that a list selects."""
    allowed = kit(claim.game).counts(edition)
    selected = [item.integer(0, 99) for item in players.items()] if players else []
    # A house rule may bar a count that a shipped claim lists. In a user's own claim it is a slip.
    own = [] if is_shipped(claim) else [*(claim.players or ())]
    for count, node in [*((n, players) for n in selected), *((n, claim.origin) for n in own)]:
        if node and count not in allowed:
            node.fail(_NO_SUCH_COUNT.format(counts=COMMA.join(allowed), n=count))
    return [n for n in allowed if n in (claim.players or allowed) and n in (selected or allowed)]


def run(
    jobs: Sequence[Job],
    executor: Executor | None = None,
    progress: Progress | None = None,
    among: Sequence[Claim] = (),
) -> list[Result]:
    """The jobs' results, in order. A twin is sought `among` these claims, then in the ledger."""
    twins = {job: twin for job in jobs if (twin := _twin(job, among))}
    # The largest games go first and together: they take longest, and a worker keeps its model.
    work = sorted(
        dict.fromkeys([*jobs, *twins.values()]),
        key=lambda job: (-job.scope.players, job.scope.edition.variants),
    )
    results = dict(zip(work, sweep(decide, work, executor, progress), strict=True))
    return [
        _vouched(results[job], results[twins[job]]) if job in twins else results[job]
        for job in jobs
    ]


def _twin(job: Job, among: Sequence[Claim]) -> Job | None:
    name = job.claim.twin
    if name is None:
        return None
    twin = next((c for c in among if c.id == name), None)
    twin = twin or next((c for c in shipped_claims(job.claim.game) if c.id == name), None)
    if twin is None:
        job.claim.origin.fail(
            Text("its twin {name} is not at hand", "找不到它的 twin {name}").format(
                name=quoted(name)
            )
        )
    return evolve(
        job, claim=twin, scope=evolve(job.scope, edition=edition_for(twin, job.scope.edition))
    )


def _vouched(result: Result, twin: Result) -> Result:
    """An `unsat` is worth more if a nearby claim has a witness. Say so where it has none."""
    if result.grounds != "unsat" or twin.witness:
        return result
    lonely = Text(
        "Its twin {name} has no witness here.", "它的对照断言 {name} 在这里没有见证对局。"
    )
    return evolve(result, warnings=(*result.warnings, lonely.format(name=quoted(twin.claim.id))))
