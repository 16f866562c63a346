"""`divergences.jsonl`: the game in which each option of a ruling parts from the default."""

from functools import partial

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.runtime.workers import sweep
from mermaid_rules.workbench.readings.accounts import fork
from mermaid_rules.workbench.readings.divergence import divergence
from mermaid_rules.workbench.readings.matrix import party_order
from mermaid_rules.workbench.readings.stored import (
    Line,
    OptionDivergence,
    compared_in,
    divergence_of,
    stored_path,
)
from tools.generate import lines
from tools.generate.findings import Findings, Run, compare


def generate(game: str, run: Run) -> Findings:
    """Finds the run's part of them again. A stored game stays while it makes its point."""
    path, rulings = stored_path(game, "divergences"), definition_of(game).spec.rulings.values()
    choices = [(ruling.id, option) for ruling in rulings for option in [*ruling.options][1:]]
    stored, kept = lines.load(path), []
    by_choice = {(old.get("ruling"), old.get("option")): old for old in stored}
    due = run.part_of(choices)
    due += [
        choice
        for choice in choices
        if choice not in due
        and not (choice in by_choice and replays(divergence_of(game, by_choice[choice])))
    ]
    by_choice |= zip(due, sweep(partial(_found, game), due, run.executor), strict=True)
    for new in (by_choice[choice] for choice in choices):
        same = (
            old for old in stored if lines.agree(old, new) and replays(divergence_of(game, old))
        )
        kept.append(next(same, new))
    print(f"  found {len(due)} of {len(kept)} divergences")
    yield from compare(path, lines.dump(kept))


def replays(stored: OptionDivergence) -> bool:
    """Whether the engine plays the divergence's game, if it has one, to the same effect."""
    record = stored.divergence.record
    try:
        found = fork(record, stored.divergence.compared) if record else None
    except BadInput:
        return False
    return found.round == stored.divergence.rounds if found else not record


def _found(game: str, choice: tuple[str, str]) -> Line:
    compared = compared_in(game, *choice)
    smallest, *others = sorted(definition_of(game).counts(compared[0]), key=party_order)
    found = divergence(compared, smallest)
    if (
        found.status != "parts"
        and 1 in others
        and (solo := divergence(compared, 1)).status == "parts"
    ):
        found = solo
    return {"ruling": choice[0], "option": choice[1], **found.as_json()}
