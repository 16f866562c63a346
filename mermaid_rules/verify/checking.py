"""Decides many claims, for each of their player counts, on any executor."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from numbers import Integral, Real
from typing import Any, Final, cast

from attrs import evolve

from mermaid_rules.core.choices import game_name
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.names import quoted, spellings_of
from mermaid_rules.core.text import Text
from mermaid_rules.formats.toml import pipes_kept
from mermaid_rules.game import Game
from mermaid_rules.runtime.workers import Progress, sweep
from mermaid_rules.verify.applying import (
    Skipped,
    counts_for,
    edition_for,
    narrowed,
    obstacle,
    origin_for,
    refuse_slips,
    skipped,
)
from mermaid_rules.verify.backend import DEFAULT_MEMORY, MOST_MEMORY, Method, Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claim_terms import under
from mermaid_rules.verify.claims import SAMPLED, Claim
from mermaid_rules.verify.confirming import confirmed, require_cvc5
from mermaid_rules.verify.ledger import shipped_claims
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET, MOST_BUDGET
from mermaid_rules.verify.origin import Origin, as_origin, load_origin
from mermaid_rules.verify.prover import Job, decide
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.sampling.deciding import decide_together
from mermaid_rules.verify.wording import skip_notes

MOST_EXAMPLES: Final = 10
_LOG = logging.getLogger("mermaid_rules")
_NO_SUCH_METHOD = Text(
    "method: {method} cannot decide claims about {game}; use {methods}",
    "方法：{method}不能判定关于{game}的断言；请用{methods}",
)
_METHODS: Final = {"search": "搜索", "unrolling": "展开", "induction": "归纳"}


@pipes_kept()
def check(
    claims: Claim | Iterable[Claim],
    *,
    players: int | Iterable[int] | None = None,
    rulings: Mapping[str, str] | None = None,
    variants: Iterable[str] | None = None,
    house: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    budget: float = DEFAULT_BUDGET,
    fresh: bool = False,
    confirm: bool = False,
    executor: Executor | None = None,
    method: Method | None = None,
    memory: int = DEFAULT_MEMORY,
    start: str | os.PathLike[str] | Game[Any] | None = None,
    examples: int = 1,
) -> list[Result]:
    """A result for each claim and each of its player counts, in order.

    `players` selects among a claim's counts. A claim's own rulings override `rulings`. `budget` is
    the work for one question: a unit is a million of z3's resource units, or 10,000 steps of a
    search. `method` insists on `"search"`, `"unrolling"` or `"induction"`. `memory` is the
    megabytes that a search may hold. `fresh` leaves stored witnesses aside, and `confirm` has cvc5
    check each of z3's proofs too. The work is done for the calling thread unless an `executor` is
    given. A claim that cannot apply under these rules has no result, and the logger
    `mermaid_rules` gets a warning that says why.

    With `start`, a record's path or a `Game`, only the games that continue it count. It fixes the
    players and the rules, so the other arguments must agree with it. A claim's own `from` wins.

    `examples` asks for so many different witnesses, where a verdict has one: `witness`, and then
    `others`. Fewer may be found. Each is made as short and as sensibly played as a bounded search
    can make it. With 0, the first game that was found is given as it is, which is quicker.
    """
    chosen = [claims] if isinstance(claims, Claim) else list(claims)
    terms = Terms(
        rulings, None if variants is None else Node(_listed(variants), path=("variants",)), house
    )
    counts = None if players is None else Node(_listed(players), path=("players",))
    origin = None if start is None else _origin(start)
    jobs = plan(
        chosen,
        terms,
        counts,
        budget,
        method,
        memory,
        fresh=fresh,
        export=confirm,
        origin=origin,
        examples=examples,
    )
    if confirm:
        require_cvc5()
    for note in skip_notes(left_out(chosen, terms, counts, origin)):
        _LOG.warning("%s", note)
    results = run(jobs, executor, among=chosen)
    return list(sweep(confirmed, results, executor)) if confirm else results


def _origin(start: object) -> Origin:
    if isinstance(start, Game):
        return as_origin(start)
    return load_origin(
        start if isinstance(start, os.PathLike) else Node(start, path=("start",)).string()
    )


def _listed(given: object) -> object:
    if isinstance(given, Integral):
        return [given]
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else given


def plan(
    claims: Sequence[Claim],
    terms: Terms,
    players: Node | None,
    budget: float,
    method: str | None = None,
    memory: int = DEFAULT_MEMORY,
    *,
    fresh: bool = False,
    export: bool = False,
    origin: Origin | None = None,
    examples: int = 1,
) -> list[Job]:
    """The jobs that decide these claims. All bad input is refused here, before any work starts.

    A claim that cannot apply gets no job: `left_out` says why.
    """
    if not isinstance(budget, Real) or not 0 < float(budget) <= MOST_BUDGET:
        wrong = Text(
            "budget: expected a number above 0, up to {most}",
            "--budget：应为大于 0、不超过 {most} 的数",
        )
        raise BadInput(wrong.format(most=int(MOST_BUDGET)))
    memory = Node(memory, path=("memory",)).integer(1, MOST_MEMORY)
    examples = Node(examples, path=("examples",)).integer(0, MOST_EXAMPLES)
    editions, jobs = _editions(claims, terms, players, origin), []
    forced = None if method is None else _method(method, editions)
    for claim in claims:
        base = editions[claim.game]
        selected = _selected(players, base)
        refuse_slips(claim, base, origin=origin)
        for count in counts_for(claim, base, selected, origin):
            edition, record = edition_for(claim, base), origin_for(claim, origin)
            scope = Scope(
                count, edition, float(budget), method=forced, memory=memory, origin=record
            )
            jobs.append(Job(under(claim, edition), scope, fresh, export, examples))
    return jobs


def _method(name: str, games: Iterable[str]) -> Method:
    """The method of this name, which each of these games must have."""
    spellings = spellings_of({each: [chinese] for each, chinese in _METHODS.items()})
    method = cast(Method, Node(name, path=("method",)).name(Text("method", "方法"), spellings))
    for game in games:
        if method not in (known := ("search", *backend_of(game).methods)):
            asked, *others = (Text(each, _METHODS[each]) for each in (method, *known))
            methods, title = Text(" or ", "或").join(others), game_name(definition_of(game).spec)
            raise BadInput(_NO_SUCH_METHOD.format(method=asked, game=title, methods=methods))
    return method


def left_out(
    claims: Sequence[Claim], terms: Terms, players: Node | None, origin: Origin | None = None
) -> list[Skipped]:
    """The claims that cannot apply under these terms."""
    return [
        each
        for game, base in _editions(claims, terms, players, origin).items()
        for each in skipped(
            (c for c in claims if c.game == game), base, _selected(players, base), origin
        )
    ]


def _editions(
    claims: Sequence[Claim], terms: Terms, players: Node | None, origin: Origin | None
) -> dict[str, Edition[Any, Any]]:
    games = dict.fromkeys(claim.game for claim in claims)
    if origin is None:
        return {game: definition_of(game).edition(terms) for game in games}
    for game in games:
        origin.require(terms, [n.integer(0, 99) for n in players.items()] if players else (), game)
    return dict.fromkeys(games, origin.edition)


def _selected(players: Node | None, edition: Edition[Any, Any]) -> list[int]:
    if players is None:
        return []
    return [edition.numbers.seating(item.integer(0, 99), players) for item in players.items()]


def run(
    jobs: Sequence[Job],
    executor: Executor | None = None,
    progress: Progress | None = None,
    among: Sequence[Claim] = (),
) -> list[Result]:
    """The jobs' results, in order. A twin is sought `among` these claims, then in the ledger."""
    shown = {evolve(job, examples=0): job for job in jobs}  # A twin may be among them.
    twins = {job: shown.get(twin, twin) for job in jobs if (twin := _twin(job, among))}
    work = list(dict.fromkeys([*jobs, *twins.values()]))
    sampled = [job for job in work if job.claim.kind in SAMPLED]
    questions = [(narrowed(job.claim, job.scope.origin), job.scope) for job in sampled]
    measured = decide_together(questions, executor, progress)
    results = dict(zip(sampled, measured, strict=True))
    work = [job for job in work if job not in results]
    # The largest games go first and together: they take longest, and a worker reuses them.
    rank = {scope: n for n, scope in enumerate(dict.fromkeys(job.scope for job in work))}
    work.sort(key=lambda job: (-job.scope.players, job.scope.edition.variants, rank[job.scope]))
    decided = sweep(decide, work, executor, progress, lambda job: job.scope)
    results |= zip(work, decided, strict=True)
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
            Text("its twin {name} is not at hand", "找不到它的对照断言 {name}").format(
                name=quoted(name)
            )
        )
    scope = job.scope
    if twin.start != scope.origin:  # It vouches only for the games that the claim is about.
        twin = evolve(twin, start=None)
    if obstacle(twin, scope.edition, scope.players, scope.origin):
        return None
    edition, origin = edition_for(twin, scope.edition), origin_for(twin, scope.origin)
    return Job(
        under(twin, edition), evolve(scope, edition=edition, origin=origin), job.fresh, job.export
    )


def _vouched(result: Result, twin: Result) -> Result:
    """A proof is worth more if a nearby claim has a witness. Say so where it has none."""
    if result.grounds not in ("unsat", "search") or twin.witness:
        return result
    lonely = Text(
        "Its twin {name} has no witness here.", "它的对照断言 {name} 在这里没有见证对局。"
    )
    return evolve(result, warnings=(*result.warnings, lonely.format(name=quoted(twin.claim.id))))
