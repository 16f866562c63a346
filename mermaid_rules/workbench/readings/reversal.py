"""The game that a reader is shown for a claim whose verdict turns on the reading."""

from attrs import evolve

from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.polishing import polished
from mermaid_rules.workbench.readings.rows import Row


def reversal(row: Row) -> Result | None:
    """The witness under the change that reverses a row's verdict, or else under its own reading."""
    shown = next((o for o in (row.flip, row.outcomes[0]) if row.flip and o and o.witness), None)
    if not (shown and shown.witness):
        return None
    claim, edition = row.claim, row.edition.changed(shown.changes)
    record, best = polished(claim, shown.witness, Scope(row.players, edition, DEFAULT_BUDGET))
    result = Result(claim, row.players, edition, shown.verdict, "witness", shown.value, record)
    return evolve(result, seat=best.seat, rounds=best.rounds, shortest=best.is_shortest)
