"""Writes a repair of moves into the record, and leaves every other entry as it was."""

from attrs import evolve

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import Text, as_text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.island.editor.script import Entry
from mermaid_rules.island.pieces import SPEC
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
        for key, was in before.items():
            if (now := after[key]) != was:
                chinese = key.zh, was.zh, now.zh
                edits.append(Edit(number, key.en, was.en, now.en, chinese=chinese))
    repaired = evolve(record, rounds=tuple(rounds))
    if faults := referee_record(repaired).faults:
        raise AssertionError(f"the referee refuses a repaired record: {faults[0]}")
    return MoveRepair(tuple(edits), at_least, format_record(repaired))


def _entries(written: Round) -> dict[Text, Text]:
    def cards(listed: tuple[object, ...] | None) -> Text:
        return as_text("" if listed is None else f"[{', '.join(map(str, listed))}]")

    seats, lost = range(len(written.plays)), SPEC.term("key", "lost")
    return {
        SPEC.term("key", "refill"): cards(written.refill),
        **{as_text(letter(seat)): written.plays[seat].text for seat in seats},
        **{Text(".", ".").join([lost, letter(s)]): cards(written.lost.get(s)) for s in seats},
    }
