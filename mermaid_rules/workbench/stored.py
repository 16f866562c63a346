"""The matrix of the shipped claims, and the game in which each option parts from the default.

`python -m mermaid_rules.workbench.stored [GAME]` works them out afresh and fails if any differs;
with `--write`, it stores them. The matrix takes minutes, so a row is worked out again only if its
question to the solver has changed, or with `--fresh`.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any

from attrs import frozen

from mermaid_rules.core.files import shipped, write_text
from mermaid_rules.core.values import Table
from mermaid_rules.core.workers import sweep, workers
from mermaid_rules.games import GAMES, kit
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.ledger import shipped_claims
from mermaid_rules.verify.logic.solver import DEFAULT_BUDGET
from mermaid_rules.verify.theory import Scope
from mermaid_rules.workbench import seal
from mermaid_rules.workbench.readings.accounts import fork
from mermaid_rules.workbench.readings.matrix import matrix, party_order, shows
from mermaid_rules.workbench.readings.parting import Parting, parting
from mermaid_rules.workbench.readings.rows import Outcome, Row
from mermaid_rules.workbench.readings.survey import Sides, methods

Line = dict[str, Any]


@frozen
class OptionParting:
    """How one option of a ruling parts from its default, all else being as by default."""

    ruling: str
    option: str
    parting: Parting
    """For the smallest party in which they part, or else solo, or else the smallest party."""


@cache
def stored_rows(game: str) -> tuple[Row, ...]:
    """A row for each shipped claim: for its smallest party, or solo if it has none."""
    claims = {claim.id: claim for claim in shipped_claims(game)}
    return tuple(_row(claims[n["claim"]], n) for n in _read(game, "matrix") if n["claim"] in claims)


def stored_partings(game: str) -> tuple[OptionParting, ...]:
    """A parting for each option that is not a default, in the rulings' order."""
    return tuple(_parting(game, line) for line in _read(game, "partings"))


def current_row(claim: Claim, players: int, *, trust_seal: bool = True) -> Row | None:
    """The stored row, only if the solver would today be put the very questions that it answers."""
    row = next(
        (r for r in stored_rows(claim.game) if (r.claim, r.players) == (claim, players)), None
    )
    asked = next(
        (n["question"] for n in _read(claim.game, "matrix") if n["claim"] == claim.id), None
    )
    if not (row and asked):
        return None
    sealed = trust_seal and seal.is_intact(claim.game)
    return row if sealed or asked == _question(claim, players) else None


@lru_cache(maxsize=4)
def _question(claim: Claim, players: int) -> str | None:
    if claim.kind in ("holds", "probability"):
        return None
    scope = Scope(players, edition_for(claim, kit(claim.game).standard()), DEFAULT_BUDGET)
    digest = methods(claim.game).question(claim, scope)
    terms = [
        claim.kind,
        *(f"{key}={value}" for key, value in (claim.rulings | claim.bounds).items()),
    ]
    return digest and " ".join([digest, *terms])


@cache
def _read(game: str, name: str) -> tuple[Line, ...]:
    path = shipped("proofs", game, f"{name}.jsonl")
    text = path.read_text(encoding="utf-8") if path.is_file() else ""
    return tuple(map(json.loads, text.splitlines()))


def _row(claim: Claim, line: Line) -> Row:
    outcomes = tuple(
        Outcome(
            entry["verdict"],
            Fraction(entry["value"]) if isinstance(entry["value"], str) else entry["value"],
            entry["readings"],
            tuple(Table({name: (*options,) for name, options in c.items()}) for c in entry["when"]),
            Table(entry["changes"]),
            entry["witness"],
            entry.get("seat"),
            entry.get("depth"),
            entry.get("vacuous", False),
        )
        for entry in line["outcomes"]
    )
    edition, turns_on = edition_for(claim, kit(claim.game).standard()), (*line["turns_on"],)
    return Row(claim, line["players"], edition, outcomes, turns_on, (*line["verdict_turns_on"],))


def _line(row: Row) -> Line:
    """A claim that never varies keeps no witness here: the ledger has one."""
    line = row.as_json()
    if not row.varies:
        line["outcomes"] = [entry | {"witness": None} for entry in line["outcomes"]]
    return line | {"question": _question(row.claim, row.players)}


def _sides(game: str, ruling: str, option: str) -> Sides:
    return kit(game).standard(), kit(game).standard().changed({ruling: option})


def _parting(game: str, line: Line) -> OptionParting:
    ruling, option = line["ruling"], line["option"]
    facts = (line[key] for key in ("status", "agreed", "rounds", "witness", "rule"))
    status, agreed, rounds, record, rule = facts
    sides, causes = _sides(game, ruling, option), (*line["rulings"],)
    found = Parting(line["players"], sides, status, agreed, rounds, record, rule, causes)
    return OptionParting(ruling, option, found)


def _fresh_parting(game: str, choice: tuple[str, str]) -> Line:
    sides = _sides(game, *choice)
    smallest, *others = sorted(kit(game).counts(sides[0]), key=party_order)
    found = parting(sides, smallest)
    if found.status != "parts" and 1 in others and (solo := parting(sides, 1)).status == "parts":
        found = solo
    return {"ruling": choice[0], "option": choice[1], **found.as_json()}


def fresh_lines(game: str, executor: Executor | None, fresh: bool) -> dict[str, list[Line]]:
    """What should be stored, by file. Unless `fresh`, a row that is current is kept."""
    claims = shipped_claims(game)
    kept = {
        line["claim"]: line
        for claim in claims
        for line in _read(game, "matrix")
        if not fresh
        and line["claim"] == claim.id
        and current_row(claim, line["players"], trust_seal=False)
    }
    rows = matrix([claim for claim in claims if claim.id not in kept], executor=executor)
    found = kept | {row.claim.id: _line(row) for row in rows}
    lines = [found[claim.id] for claim in claims]
    choices = [
        (r.id, option) for r in kit(game).spec.rulings.values() for option in [*r.options][1:]
    ]
    return {"matrix": lines, "partings": [*sweep(partial(_fresh_parting, game), choices, executor)]}


def differences(game: str, fresh: dict[str, list[Line]]) -> Iterator[str]:
    """How fresh lines differ from the stored ones. A stored game need only make its point."""
    for name, lines in fresh.items():
        stored, found = _facts(_read(game, name)), _facts(lines)
        yield from (f"stored, but not found: {line}" for line in stored if line not in found)
        yield from (f"found, but not stored: {line}" for line in found if line not in stored)
    yield from stale_games(game)


def stale_games(game: str) -> Iterator[str]:
    """Each stored game that the engine no longer plays to the same effect."""
    for row in stored_rows(game):
        for outcome in row.outcomes:
            scope = Scope(row.players, row.edition.changed(outcome.changes), DEFAULT_BUDGET)
            if outcome.witness and not shows(outcome.witness, row.claim, scope, outcome.value):
                yield f"stale witness: {row.claim.id} under {dict(outcome.changes)}"
    for each in stored_partings(game):
        if record := each.parting.record:
            found = fork(record, each.parting.sides)
            if not found or found.round != each.parting.rounds:
                yield f"stale parting: {each.ruling}={each.option}"


def _facts(lines: Iterable[Line]) -> list[str]:
    """The lines, without what depends on which of several games the solver came upon."""

    def plain(line: Line) -> Line:
        return {key: value for key, value in line.items() if key not in ("witness", "seat", "rule")}

    return [json.dumps(json.loads(json.dumps(line), object_hook=plain)) for line in lines]


def _refresh(game: str, write: bool, executor: Executor) -> list[str]:
    fresh = fresh_lines(game, executor, fresh="--fresh" in sys.argv)
    for name, lines in fresh.items() if write else ():
        text = "".join(f"{json.dumps(line)}\n" for line in lines)
        write_text(shipped("proofs", game, f"{name}.jsonl"), text)
    _read.cache_clear()
    stored_rows.cache_clear()
    print(f"{game}: {len(fresh['matrix'])} rows, {len(fresh['partings'])} partings")
    faults = list(differences(game, fresh))
    if write and not faults:
        seal.renew(game)
    return faults


def main() -> None:
    """Check the games named on the command line, or all."""
    with workers() as pool:
        games = [name for name in sys.argv[1:] if name in GAMES] or GAMES
        faults = [fault for game in games for fault in _refresh(game, "--write" in sys.argv, pool)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    from mermaid_rules.workbench import stored  # Workers know its functions by this name.

    stored.main()
