"""What `proofs/` holds for a shipped game: its matrix, and a divergence for each ruling's options.

There is nothing for any other game, even one that is derived from a shipped one.
"""

import json
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from attrs import frozen

from mermaid_rules.core.files import shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.ledger import shipped_claims
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.workbench import cache_key
from mermaid_rules.workbench.readings.default import methods
from mermaid_rules.workbench.readings.divergence import Divergence
from mermaid_rules.workbench.readings.rows import Outcome, Row
from mermaid_rules.workbench.readings.survey import Compared

Line = dict[str, Any]


@frozen
class OptionDivergence:
    """The divergence between a ruling's default and one other option, with no other change."""

    ruling: str
    option: str
    divergence: Divergence
    """For the smallest party in which they part, or else solo, or else the smallest party."""


@cache
def stored_rows(game: str) -> tuple[Row, ...]:
    """A row for each shipped claim: for its smallest party, or solo if it has none."""
    lines = _read(game, "matrix")
    claims = {claim.id: claim for claim in shipped_claims(game)} if lines else {}
    return tuple(row_of(claims[n["claim"]], n) for n in lines if n["claim"] in claims)


def stored_divergences(game: str) -> tuple[OptionDivergence, ...]:
    """A divergence for each option that is not a default, in the rulings' order."""
    return tuple(divergence_of(game, line) for line in _read(game, "divergences"))


def current_row(claim: Claim, players: int) -> Row | None:
    """The stored row, only if the solver would today be put the very questions that it answers."""
    row = next(
        (r for r in stored_rows(claim.game) if (r.claim, r.players) == (claim, players)), None
    )
    asked = next(
        (n["question"] for n in _read(claim.game, "matrix") if n["claim"] == claim.id), None
    )
    if not (row and asked):
        return None
    return row if cache_key.is_current(claim.game) or asked == question(claim, players) else None


@lru_cache(maxsize=4)
def question(claim: Claim, players: int) -> str | None:
    """A digest of what the solver is asked for a row, if the row has one."""
    if claim.kind in ("holds", "probability"):
        return None
    scope = Scope(players, edition_for(claim, definition_of(claim.game).standard()), DEFAULT_BUDGET)
    digest = methods(claim.game).question(claim, scope)
    terms = [
        claim.kind,
        *(f"{key}={value}" for key, value in (claim.rulings | claim.bounds).items()),
    ]
    return digest and " ".join([digest, *terms])


def stored_path(game: str, name: str) -> Path:
    """Where a game's `matrix` or `divergences` are stored."""
    return shipped("proofs", game, f"{name}.jsonl")


@cache
def _read(game: str, name: str) -> tuple[Line, ...]:
    if not definition_of(game).is_shipped:
        return ()
    path = stored_path(game, name)
    text = path.read_text(encoding="utf-8") if path.is_file() else ""
    return tuple(map(json.loads, text.splitlines()))


def row_of(claim: Claim, line: Line) -> Row:
    """The row that a line of the matrix stands for."""
    outcomes = tuple(
        Outcome(
            entry["verdict"],
            Fraction(entry["value"]) if isinstance(entry["value"], str) else entry["value"],
            entry["readings"],
            tuple(
                FrozenDict({name: (*options,) for name, options in c.items()})
                for c in entry["when"]
            ),
            FrozenDict(entry["changes"]),
            entry["witness"],
            entry.get("seat"),
            entry.get("depth"),
            entry.get("vacuous", False),
        )
        for entry in line["outcomes"]
    )
    edition, turns_on = (
        edition_for(claim, definition_of(claim.game).standard()),
        (*line["turns_on"],),
    )
    return Row(claim, line["players"], edition, outcomes, turns_on, (*line["verdict_turns_on"],))


def compared_in(game: str, ruling: str, option: str) -> Compared:
    """The standard edition, and the same with one option changed."""
    return definition_of(game).standard(), definition_of(game).standard().changed({ruling: option})


def divergence_of(game: str, line: Line) -> OptionDivergence:
    """The divergence that a stored line stands for."""
    ruling, option = line["ruling"], line["option"]
    facts = (line[key] for key in ("status", "agreed", "rounds", "witness", "rule"))
    status, agreed, rounds, record, rule = facts
    compared, causes = compared_in(game, ruling, option), (*line["rulings"],)
    found = Divergence(line["players"], compared, status, agreed, rounds, record, rule, causes)
    return OptionDivergence(ruling, option, found)
