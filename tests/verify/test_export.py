"""Proof obligations as files, a second solver, and stopping a proof half way."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import z3

from mermaid_rules.verify import check, claim, confirming
from mermaid_rules.verify.logic.solver import second_opinion

NEEDS_CVC5 = "needs the cvc5 extra"


def test_smt2_files_are_the_unsat_questions(cli, tmp_path):
    run = cli(
        "check",
        "temple-round-trip",
        "temple-washed-home",
        "one-rest",
        "--players",
        1,
        "--smt2",
        tmp_path,
        "--workers",
        1,
    )
    assert run.status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "one-rest-1.smt2",
        "temple-round-trip-1.smt2",
    ]
    for path in tmp_path.iterdir():
        solver = z3.Solver()
        solver.from_file(str(path))
        assert solver.check() == z3.unsat


@pytest.mark.slow
def test_cvc5_confirms_the_temple_proof(cli, tmp_path):
    pytest.importorskip("cvc5", reason=NEEDS_CVC5)
    counts = "--players", 1, "--players", 3
    run = cli(
        "check", "temple-round-trip", *counts, "--confirm", "--smt2", tmp_path, "--workers", 1
    )
    assert run.status == 0
    assert "proved for 1, 3 players" in run.out
    assert "cvc5 confirms the proof." in run.out
    assert second_opinion((tmp_path / "temple-round-trip-1.smt2").read_text()) == "unsat"


def test_a_proof_that_cvc5_does_not_confirm_is_unknown():
    pytest.importorskip("cvc5", reason=NEEDS_CVC5)
    from attrs import evolve

    (result,) = check(claim(never="p.jumped"), players=1)
    doubted = confirming.confirmed(evolve(result, obligations=("(set-logic QF_UF)(check-sat)",)))
    assert (result.verdict, doubted.verdict) == ("proved", "unknown")
    assert "It finds the opposite." in doubted.as_json()["reason"]


def test_confirm_from_python():
    pytest.importorskip("cvc5", reason=NEEDS_CVC5)
    (result,) = check(claim(never="p.carried > 0 and round == 1"), players=1, confirm=True)
    assert (result.verdict, str(result.remark)) == ("proved", "cvc5 confirms the proof.")


def test_confirm_says_how_to_get_cvc5(cli, monkeypatch):
    monkeypatch.setattr(confirming, "find_spec", lambda name: None)
    run = cli("check", "--confirm")
    assert (run.status, "mermaid-rules[cvc5]" in run.err) == (2, True)


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_stops_a_proof_and_leaves_no_worker(workers, tmp_path):
    claims = tmp_path / "hard.toml"
    claims.write_text(
        'format = 1\ngame = "mermaid-island"\n[[claim]]\nid = "hard"\nplayers = [3, 4]\n'
        'maximum = "sum(p.score for p in players)"\n'
    )
    command = [
        sys.executable,
        "-m",
        "mermaid_rules",
        "check",
        "--claims",
        claims,
        "--workers",
        workers,
    ]
    process = subprocess.Popen(
        command,
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert "Deciding claims" in process.stderr.readline()
        time.sleep(3)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    finally:
        process.kill()
    assert (process.returncode, out) == (130, "")
    assert "Traceback" not in err
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
