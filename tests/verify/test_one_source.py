"""A proof is about the engine's own code, and rests on no bound that is not proved."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from mermaid_rules.core.files import PACKAGE, shipped
from mermaid_rules.island.verify import backend
from mermaid_rules.verify import check, claim, prover, shipped_claims
from mermaid_rules.verify.backend import OUT_OF_BUDGET, Scope, Search
from mermaid_rules.verify.derive import games, solving
from mermaid_rules.verify.derive.bounds import Bounds
from mermaid_rules.verify.logic.solver_process import solver_process
from tests.verify.conformance import edition

SHORT = {"rounds": 4}
BEST = 10
"""The best solo score in four rounds."""


def check_in_a_copy(tmp_path, file, old, new, *arguments):
    """Run `check` on a copy of the project in which one piece of the engine is changed."""
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=ignore)
    for folder in ("specs", "proofs"):
        if not (PACKAGE / folder).exists():
            shutil.copytree(shipped(folder), tmp_path / folder)
    path = tmp_path / PACKAGE.name / file
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")
    command = [sys.executable, "-m", "mermaid_rules", "check", *arguments, "--json"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")


def test_a_rule_that_is_changed_in_the_engine_alone_changes_a_proof(tmp_path):
    """A longer trek lets a pawn walk home from the temple."""
    (stock,) = check([c for c in shipped_claims() if c.id == "temple-round-trip"], players=1)
    assert (stock.verdict, stock.grounds) == ("proved", "unsat")
    old, arguments = (
        "origin, steps,",
        ("temple-round-trip", "--players", "1", "--fresh"),
    )
    run = check_in_a_copy(tmp_path, "island/rules/trek.py", old, "origin, 5,", *arguments)
    assert json.loads(run.stdout)["verdict"] == "refuted"


def test_a_rule_outside_the_subset_is_refused_with_its_file_and_line(tmp_path):
    old = "    return state, (Walk(seat),)\n"
    new = f"    try:\n    {old}    finally:\n        pass\n"
    arguments = "two-rests", "--players", "1", "--method", "unrolling"
    run = check_in_a_copy(tmp_path, "island/rules/trek.py", old, new, *arguments)
    text = (PACKAGE / "island/rules/trek.py").read_text(encoding="utf-8")
    line = text[: text.index(old)].count("\n") + 1
    assert (run.returncode, run.stdout) == (2, "")
    assert f"trek.py:{line}: no circuit can be derived from `try:`" in run.stderr
    assert "Traceback" not in run.stderr


@pytest.fixture
def tight(monkeypatch):
    """Every question about cards takes bounds, and each is first guessed far too low."""
    monkeypatch.setattr(solving, "SMALL", 1)
    monkeypatch.setattr(solving, "SLACKS", ())
    monkeypatch.setattr(games, "_SAMPLES", 0)
    monkeypatch.setattr(prover, "samples", lambda *_: ())
    games.MODELS.clear()
    yield
    games.MODELS.clear()


@pytest.mark.slow
def test_a_bound_that_is_too_low_is_widened(tight):
    with backend.games(1, edition(house=SHORT)) as every:
        guessed, settled = every.guessed, every.settled(len(every.graph.watched), 300.0)
    assert set(guessed.limits.values()) == {1} and guessed.proof is None
    assert max(settled.limits.values()) > 1 and settled.proof
    (result,) = check(claim(maximum="p.score"), players=1, house=SHORT, examples=0)
    assert (result.verdict, result.value) == ("proved", BEST)


@pytest.mark.slow
def test_bounds_that_are_not_proved_give_no_proof(tight, monkeypatch):
    monkeypatch.setattr(games, "settle", lambda _, guessed, n, __: Bounds(guessed.limits, None, n))
    for false_or_true in (BEST, BEST + 1):
        (result,) = check(
            claim(never=f"p.score >= {false_or_true}"), players=1, house=SHORT, examples=0
        )
        assert result.verdict != "proved"


@pytest.mark.parametrize("slacks", [(), solving.SLACKS])
def test_an_unknown_is_exported_with_the_bounds_that_it_would_rest_on(tight, slacks, monkeypatch):
    """They are too low here, so a solver with more time would not take the files for a proof."""
    monkeypatch.setattr(solving, "SLACKS", slacks)
    monkeypatch.setattr(games, "settle", lambda _, guessed, n, __: Bounds(guessed.limits, None, n))
    scope = Scope(1, edition(house=SHORT), 0.001)
    result = prover.decide(prover.Job(claim(never=f"p.score >= {BEST}"), scope, export=True))
    with solver_process() as solver:
        said = [solver.call("solve", text, 10**8)[0] for text in result.obligations]
    assert result.verdict == "unknown" and (said[0], said[-1]) == ("sat", "unsat")


def test_the_proof_of_the_bounds_is_among_a_verdicts_obligations(tight):
    scope = Scope(1, edition(house=SHORT), 300.0)
    result = prover.decide(prover.Job(claim(never=f"p.score > {BEST}"), scope, export=True))
    with backend.games(1, scope.edition) as every:
        assert result.verdict == "proved"
        assert every.settled(len(every.graph.watched), 300.0).proof[0] in result.obligations


@pytest.mark.parametrize(("kind", "sign"), [("maximum", 1), ("minimum", -1)])
def test_an_extreme_that_is_not_settled_gives_its_bounds(kind, sign, monkeypatch):
    ask = prover._ask

    def hard_nearby(job, at_least=None):
        is_hard = at_least is not None and at_least < 8
        return (None, Search(remark=OUT_OF_BUDGET)) if is_hard else ask(job, at_least)

    monkeypatch.setattr(prover, "_ask", hard_nearby)
    asked = claim(**{kind: "round" if sign > 0 else "-round"})
    (result,) = check(asked, players=1, house=SHORT, examples=0)
    assert result.verdict == "unknown"
    assert result.as_json()["bounds"] == sorted([4 * sign, 11 * sign])
    assert f"The best found is {4 * sign}." in result.remark.en
    assert f"{'at most' if sign > 0 else 'at least'} {11 * sign}" in result.remark.en
