"""Leaving the points out of a target never loses a game that meets it."""

import pytest

from mermaid_rules.island.verify.relaxation import is_costly, relaxed
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.witness import samples
from tests.verify.conformance import edition

BACKEND = backend_of("mermaid-island")


@pytest.mark.parametrize(
    "expression",
    [
        "p.washed and p.score >= 1",
        "p.washed and not p.score >= 1",
        "p.column > 0 and not (p.bento > 0 and p.score > 1)",
        "p.hand > 2 and not ever(p.carried_points > 1 and p.column > 0)",
        "ever(p.carried_points > 0 and p.column > 0) and (p.score > 9 or p.washed)",
        "p.column > 0 and all(q.score < 2 for q in players if q.column == 0)",
        "p.column > 0 and count(p.score > 1 and p.hand > 0) == 0",
    ],
)
def test_each_round_that_meets_a_target_meets_the_easier_one(expression):
    target = claim(possible=expression).target()
    easier = relaxed(target)
    assert is_costly(target) and not is_costly(easier)
    pairs = {
        pair
        for played in samples(BACKEND, Scope(3, edition(), 1.0))
        for pair in zip(played.values(target), played.values(easier), strict=True)
    }
    assert (True, True) in pairs and (True, False) not in pairs


@pytest.mark.parametrize(("score", "verdict"), [(3, "proved"), (40, "refuted")])
def test_a_game_that_meets_only_the_easier_target_decides_nothing(score, verdict, monkeypatch):
    monkeypatch.setattr("mermaid_rules.verify.prover.samples", lambda *_: ())
    asked = claim(possible=f"p.bento == 1 and p.score >= {score}")
    assert check(asked, players=1, house={"rounds": 4}, examples=0)[0].verdict == verdict
