"""`verdicts.jsonl` and `witnesses/`: every shipped claim, decided for every player count."""

import json
from collections.abc import Iterable
from typing import Any, Final

from attrs import evolve

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.files import shipped
from mermaid_rules.game import Game
from mermaid_rules.runtime.workers import sweep
from mermaid_rules.verify import checking
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play.plans.storing import plan_path, plan_text
from mermaid_rules.verify.improving.choosing import is_shortest
from mermaid_rules.verify.ledger import shipped_claims, witness_path
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.stored import stored_results, verdicts_path, witness_key
from mermaid_rules.verify.witness import Witness, best_witness, play
from tools import rotation
from tools.generate.findings import Fault, Findings, Run, Stale, compare

EFFORT: Final = 5
"""A stored witness is worth so many times the usual work."""
_SMALL_TABLE: Final = 3


def generate(game: str, run: Run) -> Findings:
    """The proofs are made again. A stored witness or plan stays while it makes its point."""
    claims = shipped_claims(game)
    jobs = checking.plan(claims, Terms(), None, DEFAULT_BUDGET)
    known = _left_aside(game, {job.scope.players for job in jobs}, run)
    asked = [job for job in jobs if (job.claim.id, job.scope.players) not in known]
    decided = _rechecked(checking.run(asked, run.executor, among=claims), run)
    known |= {(r.claim.id, r.players): r for r in decided}
    results = [known[job.claim.id, job.scope.players] for job in jobs]
    print(f"  decided {len(asked)} of {len(results)} verdicts")
    for result in results:
        if result.is_finding:
            yield Fault(f"not as expected: {_line(result)}")
        yield from (Fault(f"{warning} {_line(result)}") for warning in result.warnings)
    witnesses = {witness_path(r.claim, r.players): r.witness for r in results if r.witness}
    witnesses |= {plan_path(r.claim, r.players): text for r in results if (text := _plan(r))}
    for path, record in witnesses.items():
        yield from compare(path, record)
    for path in sorted(set(shipped("proofs", game, "witnesses").glob("*.*")) - set(witnesses)):
        yield Stale(path, ("no verdict rests on it",), None)
    yield from compare(verdicts_path(game), lines(results))


def lines(results: Iterable[Result]) -> str:
    """The text of `verdicts.jsonl`."""
    return "".join(f"{_line(result)}\n" for result in results)


def stored_witness(result: Result, effort: float = EFFORT) -> tuple[Witness, Scope]:
    """A result's witness, replayed, and its games with so many times the usual budget."""
    assert result.witness
    scope = Scope(result.players, result.edition, DEFAULT_BUDGET * effort, origin=result.start)
    played = play(backend_of(result.claim.game), Game.loads(result.witness))
    witness = best_witness(result.claim, [played], result.players, result.start)
    assert witness
    return witness, scope


def _rechecked(results: list[Result], run: Run) -> list[Result]:
    """Prove again that witnesses are shortest: every one, or in a plain check the one due."""
    due = [result for result in results if result.shortest]
    if run.check and not run.fresh:
        due = rotation.pick(due, 1, run.seed, lambda r: f"{r.claim.id} {r.players}")
    due.sort(key=lambda result: (result.players, repr(result.edition)))
    proofs = sweep(_is_shortest, due, run.executor)
    doubted = [result for result, is_proved in zip(due, proofs, strict=True) if not is_proved]
    return [evolve(r, shortest=False) if r in doubted else r for r in results]


def _is_shortest(result: Result) -> bool:
    return is_shortest(result.claim, *stored_witness(result))


def _plan(result: Result) -> str | None:
    """A result that was left aside keeps the plan that it has."""
    if result.account and not result.account.json:
        path = plan_path(result.claim, result.players)
        return path.read_text(encoding="utf-8") if path.is_file() else None
    return plan_text(result)


def _left_aside(game: str, counts: set[int], run: Run) -> dict[tuple[str, int], Result]:
    """The stored results that a check trusts: those of large tables, but for a part of one's."""
    large = sorted(count for count in counts if count > _SMALL_TABLE)
    if not run.check or run.fresh or not large:
        return {}
    (chosen,) = rotation.pick(large, 1, run.seed)
    print(f"  up to {_SMALL_TABLE} players, and with --seed {run.seed} also {chosen}")
    try:
        stored = stored_results(game)
    except (OSError, KeyError, ValueError):  # Then all is decided, and the file is found stale.
        return {}
    due = run.part_of([r.claim.id for r in stored if r.players == chosen])
    return {
        (r.claim.id, r.players): r
        for r in stored
        if r.players in large and not (r.players == chosen and r.claim.id in due)
    }


def _line(result: Result) -> str:
    line: dict[str, Any] = {
        key: result.as_json()[key] for key in ("claim", "players", "verdict", "value")
    }
    line |= {"grounds": result.grounds, "seat": result.seat, "depth": result.depth}
    line |= {"rounds": result.rounds, "shortest": result.shortest or None}
    if result.witness and result.rounds:
        line["key"] = witness_key(result.claim, result.players, result.edition, result.witness)
    line["method"] = result.method if result.has_proof else None  # A witness may be a stored one.
    line["remark"] = result.remark and [result.remark.en, result.remark.zh]
    line |= {"interval": result.interval, "support": result.support, "error": result.error}
    if account := result.account:
        lines = ([depth, words.en, words.zh] for depth, words in account.lines)
        line["account"] = [[account.grounds.en, account.grounds.zh], *lines]
    return json.dumps(
        {key: value for key, value in line.items() if value is not None}, ensure_ascii=False
    )
