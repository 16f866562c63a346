"""The ledger's plans and counter-plans as files.

Like a stored witness, one only saves the search for it: it is checked as a new one would be.
"""

import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.state import Action, letter
from mermaid_rules.verify.best_play.plans.countering import Beaten, beaten_by
from mermaid_rules.verify.best_play.plans.plan import Cue, Plan, Preference
from mermaid_rules.verify.best_play.plans.synthesis import Proved, Synthesis
from mermaid_rules.verify.best_play.plans.tree import Tree
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.ledger import witness_path
from mermaid_rules.verify.results import Result


def plan_path(claim: Claim, players: int) -> Path:
    """Where a shipped claim's plan or counter-plan is stored, if it has one."""
    return witness_path(claim, players).with_suffix(".json")


def plan_text(result: Result) -> str | None:
    """The file for a result that rests on one: the `strategy` of `--json`, less its games."""
    strategy = result.account.json.get("strategy", {}) if result.account else {}
    if "by_round" not in strategy:
        return None
    kept = {key: value for key, value in strategy.items() if key not in ("games", "replies")}
    return "{\n" + ",\n".join(f" {_line(k)}: {_lines(v)}" for k, v in kept.items()) + "\n}\n"


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _lines(value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"  {_line(each)}" for each in value) + "\n ]"
    return _line(value)


def recalled(claim: Claim, tree: Tree, synthesis: Synthesis) -> Proved | Beaten | None:
    """What is stored for a claim, if it can be read and holds of the tree's games."""
    try:
        stored = json.loads(plan_path(claim, tree.scope.players).read_text(encoding="utf-8"))
        if stored["counter"]:
            return None if tree.origin else _counter_plan(stored, tree)
        plan = Plan(preferences(stored, _parser(tree), synthesis.cues), tree.backend.closing)
        return synthesis.proof(plan, int(stored["by_round"]))
    except (OSError, LookupError, TypeError, ValueError, BadInput, IllegalAction):
        return None


def _parser(tree: Tree) -> Callable[[str], Action]:
    """A shipped game reads an action whether or not it is legal."""
    return partial(tree.backend.definition.parse_action, tree.backend.opening(tree.scope).state)


def preferences(
    strategy: Any, parse: Callable[[str], Action], cues: Iterable[Cue]
) -> tuple[Preference, ...]:
    """A plan's, from its JSON. Raises `KeyError` for a cue that is none of these."""
    tests = {cue.words(value).en: (cue, value) for cue in cues for value in (True, False)}
    return tuple(
        Preference(int(each["round"]), parse(each["pick"]), tuple(tests[t] for t in each["if"]))
        for each in strategy["preferences"]
    )


def _counter_plan(strategy: Any, tree: Tree) -> Beaten | None:
    """The opening must begin at a start of the scope, and make no move for the seat."""
    rules = tree.backend.definition
    starts = {_line(rules.seated(each)): each for each in tree.backend.starts(tree.scope)}
    node = tree.root(starts[_line(strategy["players"])])
    for text in strategy["opening"]:
        if node.state.actor == tree.seat:
            return None
        node = tree.child(node, node.state.parse_action(text))
    seats = {None: None} | {letter(seat): seat for seat in range(tree.scope.players)}
    moves = {
        (int(each["round"]), seats[each["seat"]]): [*map(_parser(tree), each["picks"])]
        for each in strategy["moves"]
    }
    return beaten_by(tree, node, moves, int(strategy["by_round"]))
