"""The lines that `repair --json` prints."""

from collections.abc import Iterable
from typing import Any

from mermaid_rules.core.text import Language
from mermaid_rules.workbench.house_file import house_file
from mermaid_rules.workbench.repair.changes import Change
from mermaid_rules.workbench.repair.claims import ClaimRepair
from mermaid_rules.workbench.repair.records import RecordRepair


def _as_json(made: Iterable[Change]) -> list[dict[str, Any]]:
    return [each.as_json() for each in made]


def record_json(repair: RecordRepair, language: Language) -> dict[str, Any]:
    """The line that `repair --json` prints for a record."""
    moves, terms = repair.moves, repair.terms
    return {
        "file": repair.file,
        "legal": not repair.faults,
        "faults": [each.as_json(language) for each in repair.faults],
        "moves": moves
        and {
            "changes": [
                {"round": e.round, "entry": e.entry, "from": e.old, "to": e.new}
                for e in moves.edits
            ],
            "fewest": moves.is_fewest,
            "at_least": moves.at_least,
            "obstacle": moves.obstacle and moves.obstacle.as_json(language),
            "record": moves.record,
        },
        "rules": terms
        and {
            "options": [_as_json(option) for option in terms.options],
            "nearest": _as_json(terms.nearest),
            "ranges": [str(each) for each in terms.ranges],
            "tried": terms.tried,
        },
    }


def claims_json(repair: ClaimRepair) -> dict[str, Any]:
    """The line that `repair --json` prints for claims."""
    found = repair.changes is not None
    return {
        "goals": [
            {"claim": goal.claim.id, "players": goal.players, "verdict": goal.verdict}
            for goal in repair.goals
        ],
        "changes": _as_json(repair.changes or ()) if found else None,
        "verified": repair.is_verified,
        "smallest": not repair.is_finding,
        "ranges": [str(each) for each in repair.ranges],
        "steps": repair.steps,
        "ruled_out": repair.ruled_out,
        "unknown": [_as_json(numbers) for numbers in repair.unknown],
        "results": [result.as_json() for result in repair.results],
        "house": house_file(repair.edition, repair.settled) if found else None,
    }
