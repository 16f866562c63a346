"""Takes proofs and witnesses out of the prover: to files, and to a second solver."""

import hashlib
import re
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from attrs import evolve

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text
from mermaid_rules.verify import wording
from mermaid_rules.verify.logic.solver import second_opinion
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
        status = "unsat" if result.grounds in ("unsat", "both") else "unknown"
        count, terms = wording.counts([result.players]), wording.terms(result.edition)
        about = f"{result.claim.id}, for {count}, under {terms}"
        for number, script in enumerate(result.obligations, 1):
            part = f".{number}" if len(result.obligations) > 1 else ""
            path = Path(folder, f"{stem(result.claim.id, result.players)}{part}.smt2")
            files[path] = f"; {about}\n(set-info :status {status})\n{script}"
    return files


def witness_files(results: Iterable[Result], folder: str) -> dict[Path, str]:
    """One record for each witness."""
    return {
        Path(folder, f"{stem(result.claim.id, result.players)}.toml"): result.witness
        for result in results
        if result.witness
    }


def require_cvc5() -> None:
    """Refuse to go on without the second solver."""
    if find_spec("cvc5") is None:
        install = "pip install 'mermaid-rules[cvc5]'"
        raise BadInput(Text(f"--confirm needs cvc5: {install}", f"--confirm 需要 cvc5：{install}"))


def confirmed(result: Result) -> Result:
    """A result whose obligations cvc5 has also checked. If it does not agree, nothing is known."""
    if result.grounds not in ("unsat", "both"):
        return result
    if result.obligations and all(second_opinion(text) == "unsat" for text in result.obligations):
        agrees = Text("cvc5 confirms the proof.", "cvc5 确认了这个证明。")
        return evolve(result, remark=Text(" ", "").join(filter(None, (result.remark, agrees))))
    doubt = Text("cvc5 does not confirm z3's proof.", "cvc5 没有确认 z3 的证明。")
    return evolve(result, verdict="unknown", grounds="none", value=None, witness=None, remark=doubt)
