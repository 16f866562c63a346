"""Whether a mistake of the book's hangs on one of our rulings."""

from collections.abc import Sequence

from mermaid_rules.core.text import Text
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.wording import counts
from mermaid_rules.workbench.readings.stored import stored_rows
from mermaid_rules.workbench.readings.wording import answered

_HOLDS = Text(
    "Under another reading it holds, for {counts}. {changes}",
    "换一种读法则成立（{counts}）。{changes}",
)


def other_reading(results: Sequence[Result]) -> Text | None:
    """Name the nearest reading under which the book is right about a claim, if one is stored."""
    claim = results[0].claim
    blamed = [r.players for r in results if r.blame == "book" and r.edition == r.books_edition]
    for row in stored_rows(claim.game) if blamed else ():
        if row.claim == claim and row.players in blamed and row.flip:
            changes = answered(row.edition.numbers.spec, row.flip.changes)
            return _HOLDS.format(counts=counts([row.players]), changes=changes)
    return None
