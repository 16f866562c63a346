"""Proof obligations and witnesses as files."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from mermaid_rules.core.names import quoted
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.verify import wording
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.results import Result


def stem(claim: str, players: int) -> str:
    """A file name for a result. An id that is not safe as one gets a digest, to stay distinct."""
    if not re.fullmatch("[a-z0-9][a-z0-9_-]*", claim):
        safe = re.sub(r"[^\w-]+", "_", claim)[:40].strip("_-") or "claim"
        claim = f"{safe}.{hashlib.sha256(claim.encode()).hexdigest()[:8]}"
    return f"{claim}-{players}"


def obligation_files(results: Iterable[Result], folder: str) -> dict[Path, str]:
    """One SMT-LIB file for each `unsat` that a verdict rests on, or that it still lacks."""
    files = {}
    for result in results:
        status = "unsat" if result.has_proof else "unknown"
        count, terms = wording.counts([result.players]), wording.terms(result.edition)
        about = f"{result.claim.id}, for {count}, under {terms}"
        heading = [about, *(_only_from(result.start) if result.start else ())]
        comments = "".join(f"; {line}".rstrip() + "\n" for line in heading)
        for number, script in enumerate(result.obligations, 1):
            part = f".{number}" if len(result.obligations) > 1 else ""
            path = Path(folder, f"{stem(result.claim.id, result.players)}{part}.smt2")
            files[path] = f"{comments}(set-info :status {status})\n{script}"
    return files


def _only_from(origin: Origin) -> list[str]:
    """The record is copied in, since its file may change."""
    limit = f"Only for the games that continue {quoted(origin.name)}, which was this record:"
    return [limit, *(f"  {line}" for line in origin.game.dumps().splitlines())]


def without_obligations(results: Iterable[Result]) -> Text | None:
    """Which proofs `obligation_files` has no file for, and why, if there are any."""
    ids = dict.fromkeys(r.claim.id for r in results if r.has_proof and r.method == "search")
    note = Text(
        "A proof by search has no obligations, so no SMT-LIB file is written for it: {ids}. "
        "--method can ask for the solver instead.",
        "搜索得出的证明没有待证公式，所以不为它写 SMT-LIB 文件：{ids}。可用 --method 改用求解器。",
    )
    return note.format(ids=COMMA.join(ids)) if ids else None


def witness_files(results: Iterable[Result], folder: str) -> dict[Path, str]:
    """One record for each witness. A result's `others` are numbered from 2."""
    files = {}
    for result in results:
        name = stem(result.claim.id, result.players)
        for number, record in enumerate(filter(None, (result.witness, *result.others)), 1):
            files[Path(folder, f"{name}.{number}.toml" if number > 1 else f"{name}.toml")] = record
    return files
