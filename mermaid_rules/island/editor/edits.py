"""Writes a repair of moves into the record, and leaves every other entry as it was."""

from attrs import evolve

from mermaid_rules.core.state import letter
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.island.editor.script import Entry
from mermaid_rules.island.records import Record, Round, format_record, referee_record
from mermaid_rules.workbench.repair.edits import Edit, MoveRepair


def edited(
    record: Record, played: Record, changed: tuple[frozenset[Entry], ...], at_least: int
) -> MoveRepair:
    """The record with the changed entries as played, and every other as it was written."""
    edits, rounds = [], []
    for number, (old, new, entries) in enumerate(
        zip(record.rounds, played.rounds, changed, strict=True), 1
    ):
        plays = [(new if ("play", s) in entries else old).plays[s] for s in range(len(old.plays))]
        lost = {s: cards for s, cards in old.lost.items() if ("lost", s) not in entries}
        lost |= {s: cards for s, cards in new.lost.items() if ("lost", s) in entries}
        refill = (new if ("refill", None) in entries else old).refill
        rounds.append(Round(old.tide, tuple(plays), refill, FrozenDict(lost)))
        before, after = _entries(old), _entries(rounds[-1])
        edits += [Edit(number, k, before[k], after[k]) for k in before if before[k] != after[k]]
    repaired = evolve(record, rounds=tuple(rounds))
    if faults := referee_record(repaired).faults:
        raise AssertionError(f"the referee refuses a repaired record: {faults[0]}")
    return MoveRepair(tuple(edits), at_least, format_record(repaired))


def _entries(written: Round) -> dict[str, str]:
    def cards(listed: tuple[object, ...] | None) -> str:
        return "" if listed is None else f"[{', '.join(map(str, listed))}]"

    seats = range(len(written.plays))
    return {
        "refill": cards(written.refill),
        **{letter(seat): str(written.plays[seat]) for seat in seats},
        **{f"lost.{letter(seat)}": cards(written.lost.get(seat)) for seat in seats},
    }
