"""What `matrix`, `diff` and `replay --readings` need of a game. It is private, and may change."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game
from mermaid_rules.verify.backend import OUT_OF_BUDGET, Scope
from mermaid_rules.verify.claims import Claim
from mermaid_rules.workbench.readings.space import Reading, Readings, Space

Compared = tuple[Edition[Any, Any], Edition[Any, Any]]


class Survey(NamedTuple):
    """How far a claim's target can be reached under each reading."""

    best: dict[int, Readings]
    """Where the claim's term has each greatest value. A claim with no value has 0 where shown."""
    never: Readings
    """Where no game reaches the target."""
    game: Callable[[Reading], Game[Any]]
    """A game that should show the best under a reading. The caller checks that it does."""
    bounded: dict[int, Readings] = {}  # noqa: RUF012
    """Where there is no witness within so many rounds. Of any other reading, nothing is known."""
    trouble: Text = OUT_OF_BUDGET
    """Why nothing is known of those."""


class Agreement(NamedTuple):
    """How far two editions are known to agree, after a search for a divergence."""

    record: str | None = None
    """A record on which they diverge."""
    agreed: int = -1
    """They are proved to agree on every record of up to so many rounds."""
    same: bool = False
    """They are proved to agree on every record."""
    remark: Text | None = None
    """What else a reader should know, such as why the search stopped."""


class Methods(Protocol):
    """How a game answers questions about many readings. `DefaultMethods` suits any game."""

    def survey(self, claim: Claim, scope: Scope, space: Space) -> Survey:
        """Decide a claim about play under every reading."""

    def question(self, claim: Claim, scope: Scope) -> str | None:
        """A digest of all that a survey's answer depends on, but for the readings."""

    def diverge(
        self, players: int, compared: Compared, budget: float, parts: Callable[[str], bool]
    ) -> Agreement:
        """Look for a shortest record on which two editions diverge, as `parts` confirms."""

    def endings(self, record: Any, space: Space) -> Iterable[tuple[Any, Readings]]:
        """The states in which a record ends, each with its readings. Under others it is illegal."""
