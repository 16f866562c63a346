"""The game that a reader is shown for a claim whose verdict turns on the reading."""

from attrs import evolve

from mermaid_rules.game import Game
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.improving.choosing import improved
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.witness import best_witness, play, read_back
from mermaid_rules.workbench.readings.rows import Row


def reversal(row: Row) -> Result | None:
    """The witness under the change that reverses a row's verdict, or else under its own reading.

    It is shortened and tidied as `check` would, but no solver is asked whether it is shortest.
    """
    shown = next((o for o in (row.flip, row.outcomes[0]) if row.flip and o and o.witness), None)
    if not (shown and shown.witness):
        return None
    claim, edition = row.claim, row.edition.changed(shown.changes)
    scope = Scope(row.players, edition, DEFAULT_BUDGET, method="search")
    played = play(backend_of(claim.game), Game.loads(shown.witness))
    found = best_witness(claim, [played], row.players)
    assert found  # The row has replayed it.
    record, best = read_back(claim, improved(claim, found, scope), scope) or (shown.witness, found)
    result = Result(claim, row.players, edition, shown.verdict, "witness", shown.value, record)
    return evolve(result, seat=best.seat, rounds=best.rounds, shortest=best.is_shortest)
