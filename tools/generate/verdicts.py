"""`verdicts.jsonl` and `witnesses/`: every shipped claim, decided for every player count."""

import json
from typing import Any

from mermaid_rules.core.files import shipped
from mermaid_rules.verify.checking import check
from mermaid_rules.verify.ledger import shipped_claims, witness_path
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.stored import verdicts_path
from tools.generate.findings import Fault, Findings, Run, Stale, compare


def generate(game: str, run: Run) -> Findings:
    """Every proof is made again. A stored witness stays for as long as it makes its point."""
    results = check(shipped_claims(game), executor=run.executor)
    print(f"  decided {len(results)} verdicts")
    for result in results:
        if result.is_finding:
            yield Fault(f"not as expected: {_line(result)}")
        yield from (Fault(f"{warning} {_line(result)}") for warning in result.warnings)
    witnesses = {witness_path(r.claim, r.players): r.witness for r in results if r.witness}
    for path, record in witnesses.items():
        yield from compare(path, record)
    for path in sorted(set(shipped("proofs", game, "witnesses").glob("*.toml")) - set(witnesses)):
        yield Stale(path, ("no verdict rests on it",), None)
    yield from compare(verdicts_path(game), "".join(f"{_line(r)}\n" for r in results))


def _line(result: Result) -> str:
    line: dict[str, Any] = {
        key: result.as_json()[key] for key in ("claim", "players", "verdict", "value")
    }
    line |= {"grounds": result.grounds, "seat": result.seat, "depth": result.depth}
    line["remark"] = result.remark and [result.remark.en, result.remark.zh]
    return json.dumps(
        {key: value for key, value in line.items() if value is not None}, ensure_ascii=False
    )
