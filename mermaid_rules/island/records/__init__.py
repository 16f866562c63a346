"""Game records: reading one into a `Record`, refereeing it, and writing one.

Only reading can find a file unreadable. The referee takes any `Record` under any edition, and
reports what is wrong with it as faults.
"""

from mermaid_rules.island.records.reading import read_record
from mermaid_rules.island.records.record import Play, Record, Round
from mermaid_rules.island.records.refereeing import referee_record
from mermaid_rules.island.records.writing import (
    format_record,
    record_cells,
    record_of,
    summary,
    write_record,
)

__all__ = [
    "Play",
    "Record",
    "Round",
    "format_record",
    "read_record",
    "record_cells",
    "record_of",
    "referee_record",
    "summary",
    "write_record",
]
