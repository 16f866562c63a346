"""The ledger's plans as files. Like a stored witness, one only saves the search for it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mermaid_rules.core.state import Action
from mermaid_rules.verify.best_play.plans.plan import Cue, Preference
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.ledger import witness_path
from mermaid_rules.verify.results import Result


def plan_path(claim: Claim, players: int) -> Path:
    """Where a shipped claim's plan is stored, if it has one."""
    return witness_path(claim, players).with_suffix(".json")


def plan_text(result: Result) -> str | None:
    """The file for a result that rests on a plan. It holds what `--json` calls `strategy`."""
    if result.claim.kind != "can_force" or result.grounds != "unsat" or not result.account:
        return None
    return json.dumps(result.account.json["strategy"], ensure_ascii=False, indent=1) + "\n"


def stored_plan(
    claim: Claim, players: int, actions: Iterable[Action], cues: Iterable[Cue]
) -> tuple[tuple[Preference, ...], int] | None:
    """Its preferences and its last round, if there is a plan of these actions and cues."""
    try:
        stored = json.loads(plan_path(claim, players).read_text(encoding="utf-8"))
        return read_plan(stored, actions, cues)
    except (OSError, LookupError, TypeError, ValueError):
        return None


def read_plan(
    strategy: Any, actions: Iterable[Action], cues: Iterable[Cue]
) -> tuple[tuple[Preference, ...], int]:
    """The same, from JSON. Raises `KeyError` for another action or cue."""
    picks = {str(action): action for action in actions}
    tests = {cue.words(value).en: (cue, value) for cue in cues for value in (True, False)}
    preferences = tuple(
        Preference(int(each["round"]), picks[each["pick"]], tuple(tests[t] for t in each["if"]))
        for each in strategy["preferences"]
    )
    return preferences, int(strategy["by_round"])
