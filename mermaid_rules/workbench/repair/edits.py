"""A repair of moves: the entries that change, and the record that results."""

from typing import Final

from attrs import field, frozen

from mermaid_rules.core.text import Text
from mermaid_rules.formats.records import Fault

DEFAULT_EFFORT: Final = 3_000_000
"""The engine steps allowed for proving that no fewer changes will do."""


@frozen
class Edit:
    """One changed move, as a record writes it. An entry that is absent is empty."""

    round: int
    entry: str
    """Its key in the round's table."""
    old: str
    new: str
    chinese: tuple[str, str, str] = field(kw_only=True, eq=False, repr=False)
    """The entry, the old and the new, as a record in Chinese writes them."""


@frozen
class MoveRepair:
    """A legal record near an illegal one; or the fault that leaves none."""

    edits: tuple[Edit, ...]
    at_least: int
    """It is proved that fewer changes will not do."""
    record: str | None = field(repr=False)
    obstacle: Fault | None = None
    why: Text | None = None
    """Why no move bears on the obstacle."""

    @property
    def is_fewest(self) -> bool:
        return self.record is not None and len(self.edits) == self.at_least
