"""Makes a game that a survey came upon fit to be shown."""

from mermaid_rules.game import Game
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.improving.choosing import improved
from mermaid_rules.verify.witness import Witness, best_witness, play, read_back


def polished(claim: Claim, record: str, scope: Scope) -> tuple[str, Witness]:
    """A claim's witness, shortened and tidied as `check` would, but with no help from a solver."""
    found = best_witness(claim, [play(backend_of(claim.game), Game.loads(record))], scope.players)
    assert found  # The survey has replayed it.
    return read_back(claim, improved(claim, found, scope, ask=False), scope) or (record, found)
