"""The ledger's verdicts as last decided, for the site to read. `check` never relies on them.

`python -m mermaid_rules.verify.stored` decides them afresh and fails if any differs; with
`--write`, it stores them, and their witnesses.
"""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import Executor
from fractions import Fraction
from pathlib import Path
from typing import Any

from mermaid_rules.core.files import shipped, write_text
from mermaid_rules.core.text import Text
from mermaid_rules.core.workers import workers
from mermaid_rules.games import GAMES, kit
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.checking import check
from mermaid_rules.verify.ledger import shipped_claims, witness_path
from mermaid_rules.verify.results import Result


def stored_results(game: str) -> list[Result]:
    """A result for each shipped claim and count, under the default rulings."""
    claims = {claim.id: claim for claim in shipped_claims(game)}
    results = []
    for line in map(json.loads, _path(game).read_text(encoding="utf-8").splitlines()):
        claim, value = claims[line["claim"]], line.get("value")
        witness = witness_path(claim, line["players"])
        results.append(
            Result(
                claim,
                line["players"],
                edition_for(claim, kit(game).standard()),
                line["verdict"],
                line["grounds"],
                Fraction(value) if isinstance(value, str) else value,
                witness.read_text(encoding="utf-8") if witness.is_file() else None,
                line.get("seat"),
                line.get("depth"),
                Text(*line["remark"]) if "remark" in line else None,
            )
        )
    return results


def differences(game: str, results: Sequence[Result]) -> list[str]:
    """How fresh results differ from the stored ones, and any that is a finding or has a warning."""
    stored = {_line(result): result for result in stored_results(game)}
    fresh = {_line(result): result for result in results}
    return [
        *(f"stored, but not found: {line}" for line in stored if line not in fresh),
        *(f"found, but not stored: {line}" for line in fresh if line not in stored),
        *(f"stale witness: {k}" for k, r in fresh.items() if stored.get(k, r).witness != r.witness),
        *(f"not as expected: {line}" for line, result in fresh.items() if result.is_finding),
        *(f"{warning} {line}" for line, result in fresh.items() for warning in result.warnings),
    ]


def store(game: str, results: Sequence[Result]) -> None:
    """Replace what is stored with these results."""
    witnesses = {witness_path(r.claim, r.players): r.witness for r in results if r.witness}
    folder = shipped("proofs", game, "witnesses")
    folder.mkdir(exist_ok=True)
    for path, record in witnesses.items():
        write_text(path, record)
    for path in set(folder.iterdir()) - set(witnesses):
        path.unlink()
    write_text(_path(game), "".join(f"{_line(result)}\n" for result in results))


def _path(game: str) -> Path:
    return shipped("proofs", game, "verdicts.jsonl")


def _line(result: Result) -> str:
    line: dict[str, Any] = {
        key: result.as_json()[key] for key in ("claim", "players", "verdict", "value")
    }
    line |= {"grounds": result.grounds, "seat": result.seat, "depth": result.depth}
    line["remark"] = result.remark and [result.remark.en, result.remark.zh]
    return json.dumps(
        {key: value for key, value in line.items() if value is not None}, ensure_ascii=False
    )


def _refresh(game: str, write: bool, executor: Executor) -> list[str]:
    results = check(shipped_claims(game), executor=executor)
    if write:
        store(game, results)
    print(f"{game}: {len(results)} verdicts")
    return differences(game, results)


if __name__ == "__main__":
    with workers() as pool:
        games = [name for name in sys.argv[1:] if name in GAMES] or GAMES
        faults = [fault for game in games for fault in _refresh(game, "--write" in sys.argv, pool)]
    sys.exit("\n".join(faults) or None)
