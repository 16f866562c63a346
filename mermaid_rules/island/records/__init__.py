"""Game records: reading one into a `Record`, refereeing it, and writing one.

Only reading can find a file unreadable. The referee takes any `Record` under any edition, and
reports what is wrong with it as faults.
"""

from collections.abc import Callable

from mermaid_rules.core.document import Node
from mermaid_rules.formats.records import Replay
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.records.reading import read_record
from mermaid_rules.island.records.record import Play, Record, Round
from mermaid_rules.island.records.refereeing import referee_record
from mermaid_rules.island.records.writing import format_record, record_of, summary, write_record
from mermaid_rules.island.state import State

__all__ = [
    "Play",
    "Record",
    "Round",
    "format_record",
    "read_record",
    "record_of",
    "referee",
    "referee_record",
    "summary",
    "write_record",
]


def referee(document: Node, override: Callable[[Edition], Edition] | None = None) -> Replay[State]:
    """Read a record and play it through, under what `override` makes of its own edition."""
    return referee_record(read_record(document, override))
