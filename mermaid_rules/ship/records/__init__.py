"""Game records: reading one into a `Record`, refereeing it, and writing one.

Only reading can find a file unreadable. The referee reports all else that is wrong as faults.
"""

from collections.abc import Callable

from mermaid_rules.core.document import Node
from mermaid_rules.formats.records import Replay
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.records.reading import Record, Turn, Use, read_record
from mermaid_rules.ship.records.refereeing import referee_record
from mermaid_rules.ship.records.writing import summary, write_record
from mermaid_rules.ship.state import State

__all__ = [
    "Record",
    "Turn",
    "Use",
    "read_record",
    "referee",
    "referee_record",
    "summary",
    "write_record",
]


def referee(document: Node, override: Callable[[Edition], Edition] | None = None) -> Replay[State]:
    """Referee a record's file. `override` may change the edition that the file states."""
    return referee_record(read_record(document, override))
