"""Game records: reading one into a `Record`, refereeing it, and writing one.

Only reading can find a file unreadable. The referee reports all else that is wrong as faults.
"""

from mermaid_rules.ship.records.reading import Record, Turn, Use, read_record
from mermaid_rules.ship.records.refereeing import referee_record
from mermaid_rules.ship.records.writing import record_cells, summary, write_record

__all__ = [
    "Record",
    "Turn",
    "Use",
    "read_record",
    "record_cells",
    "referee_record",
    "summary",
    "write_record",
]
