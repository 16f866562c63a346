"""The ledger's verdicts as last decided, for the site to read.

`check` never relies on a stored verdict. It takes only what is known of a stored witness's length,
and that only for the very question and record of which it was shown.
"""

import json
from fractions import Fraction
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.files import shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.ledger import shipped_claims, witness_path
from mermaid_rules.verify.results import Account, Result


def stored_results(game: str) -> list[Result]:
    """A result for each shipped claim and count, under the default rulings."""
    claims = {claim.id: claim for claim in shipped_claims(game)}
    results = []
    for line in map(json.loads, verdicts_path(game).read_text(encoding="utf-8").splitlines()):
        claim, value = claims[line["claim"]], line.get("value")
        witness = witness_path(claim, line["players"])
        results.append(
            Result(
                claim,
                line["players"],
                edition_for(claim, definition_of(game).standard()),
                line["verdict"],
                line["grounds"],
                Fraction(value) if isinstance(value, str) else value,
                witness.read_text(encoding="utf-8") if witness.is_file() else None,
                line.get("seat"),
                line.get("depth"),
                Text(*line["remark"]) if "remark" in line else None,
                method=line.get("method"),
                interval=(*line["interval"],) if "interval" in line else None,
                support=line.get("support"),
                error=line.get("error"),
                account=_account(*line["account"]) if "account" in line else None,
                start=claim.start,
                shortest=line.get("shortest", False),
                rounds=line.get("rounds"),
            )
        )
    return results


def witness_key(claim: Claim, players: int, edition: Edition[Any, Any], record: str) -> str:
    """A digest of a question, and of the record that answers it."""
    rules = edition.rulings.as_dict(), edition.variants, edition.numbers.changes()
    origin = claim.start and claim.start.game.dumps()
    asked = claim.game, claim.formula, players, rules, origin, record
    return sha256(json.dumps(asked, sort_keys=True, default=str).encode()).hexdigest()[:16]


def stored_length(claim: Claim, scope: Scope, record: str) -> bool | None:
    """Whether this record was proved a shortest one, if it is the one stored for this question."""
    if not claim.is_shipped or scope.origin != claim.start:
        return None
    key = witness_key(claim, scope.players, scope.edition, record)
    return _lengths(verdicts_path(claim.game)).get(key)


@cache
def _lengths(path: Path) -> dict[str, bool]:
    try:
        lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        return {line["key"]: line.get("shortest") is True for line in lines if "key" in line}
    except (OSError, ValueError):
        return {}


def _account(grounds: list[str], *lines: tuple[int, str, str]) -> Account:
    return Account(Text(*grounds), tuple((depth, Text(en, zh)) for depth, en, zh in lines))


def verdicts_path(game: str) -> Path:
    """Where a game's verdicts are stored."""
    return shipped("proofs", game, "verdicts.jsonl")
