"""Which of an engine's invariants are proved, and which only tested, as last found."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

from attrs import frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.files import PACKAGE, shipped
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.text import Text
from mermaid_rules.verify.backend import OUT_OF_BUDGET, TOO_LARGE, Scope, Search
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive.values import NotDerivable
from mermaid_rules.verify.logic.circuit import TooLarge

BUDGET: Final = 150.0
"""The work allowed for each question to z3, in millions of its resource units."""
_PROVED: Final = Text("z3 shows that no game breaks it.", "z3 证明没有对局能破坏它。")
_NO_BUDGET: Final = Text("The solver ran out of budget.", "求解器用完了预算。")
_BROKEN: Final = Text("A game breaks it.", "有对局破坏了它。")
_NO_PROOF: Final = Text("No proof was found.", "未找到证明。")
_OUTSIDE: Final = Text(
    "It is outside the subset of Python that can be derived, at {place}: {what}.",
    "它超出了可导出的 Python 子集，见 {place}：{what}。",
)


@frozen
class Theorem:
    """What came of trying to prove an invariant for one player count, under every reading."""

    invariant: str
    players: int
    is_proved: bool
    why: Text
    """How it was proved, or why it was not."""
    is_broken: bool = False
    """Whether the prover gave a game that is to break it. Such a result is never stored."""

    def as_json(self) -> dict[str, Any]:
        verdict = "proved" if self.is_proved else "tested"
        said = {"verdict": verdict, "why": [self.why.en, self.why.zh]}
        return {"invariant": self.invariant, "players": self.players, **said}


def invariants(game: str) -> dict[str, tuple[Invariant[...], ...]]:
    """A game's invariants: those of `states`, and those of `steps`."""
    definition = definition_of(game)
    return {"states": definition.state_invariants, "steps": definition.step_invariants}


def attempt(
    game: str,
    players: int,
    names: Sequence[str],
    edition: Edition[Any, Any] | None = None,
    budget: float = BUDGET,
) -> list[Theorem]:
    """Try to prove these invariants of a game, with an edition's numbers or the standard ones."""
    known = {each.name: each for group in invariants(game).values() for each in group}
    wanted = [known[name] for name in names]
    scope = Scope(players, edition or definition_of(game).standard(), budget)
    try:
        found = backend_of(game).breaches(wanted, scope)
    except NotDerivable as error:
        found = dict.fromkeys(wanted, error)
    except TooLarge:
        found = dict.fromkeys(wanted, Search(remark=TOO_LARGE))
    return [_theorem(each.name, players, found[each]) for each in wanted]


def stored_theorems(game: str) -> list[Theorem]:
    """Those in the game's file, whose first line is the key that ties it to the engine."""
    _, *lines = map(json.loads, theorems_path(game).read_text(encoding="utf-8").splitlines())
    return [
        Theorem(line["invariant"], line["players"], line["verdict"] == "proved", Text(*line["why"]))
        for line in lines
    ]


def theorems_path(game: str) -> Path:
    """Where a game's theorems are stored."""
    return shipped("proofs", game, "invariants.jsonl")


def _theorem(name: str, players: int, found: Search | NotDerivable) -> Theorem:
    if isinstance(found, NotDerivable):
        found = Search(remark=_OUTSIDE.format(place=found.place or name, what=found.what))
    why = _NO_BUDGET if found.remark == OUT_OF_BUDGET else found.remark
    why = why or (_PROVED if found.impossible else _BROKEN if found.game else _NO_PROOF)
    why = Text(*[_portable(words) for words in (why.en, why.zh)])
    return Theorem(name, players, found.impossible, why, found.game is not None)


def _portable(words: str) -> str:
    """Words in which each file is named from the package's folder on."""
    return words.replace(str(PACKAGE), PACKAGE.name).replace("\\", "/")
