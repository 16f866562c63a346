"""A verdict depends on the question alone: not on threads, nor on the host program's doings."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
import z3

from mermaid_rules.core.edition import Terms
from mermaid_rules.language import source
from mermaid_rules.runtime.lending import Lender
from mermaid_rules.verify import check, claim, prover
from mermaid_rules.verify.derive import unrolling
from mermaid_rules.verify.derive.induction import Lemmas
from mermaid_rules.verify.logic import circuit, solver_process
from mermaid_rules.verify.logic.solver_process import SolverLost, SolverProcess
from mermaid_rules.workbench.readings.matrix import matrix
from tests.verify.ship.conformance import SMALL
from tests.workbench.stuck import hard_script

ROOT = Path(__file__).parents[2]
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and /proc")
SHORT = {"players": 1, "house": {"rounds": 3}, "examples": 0}
CLAIMS = [
    claim(
        id=f"{tide}-{column}",
        never=f'p.column == {column} and p.row == 3 and p.character == "armor"'
        f' and tide == "{tide}" and p.played == "prank" and p.fatigue == 3',
    )
    for tide in ("calm", "dawn", "moonlit", "shell")
    for column in (2, 5)
]


def facts(results):
    return [(result.claim.id, result.verdict, result.value, result.witness) for result in results]


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    """Each question reaches the solver, whatever earlier tests have asked."""
    monkeypatch.setattr("mermaid_rules.verify.logic.solver._REPLIES", {})


@pytest.fixture(scope="module")
def alone():
    results = check(CLAIMS, **SHORT)
    assert [result.verdict for result in results] == ["refuted", "proved"] * 4
    return facts(results)


@pytest.fixture
def threads():
    """Four threads, which take turns as often as Python lets them."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(4) as pool:
        yield pool
    sys.setswitchinterval(usual)


def test_threads_get_the_verdicts_and_witnesses_of_one_thread(alone, threads):
    for _ in range(2):
        assert facts(check(CLAIMS, **SHORT, executor=threads)) == alone
    assert facts(threads.map(lambda one: check(one, **SHORT)[0], CLAIMS)) == alone
    assert facts(check(CLAIMS, **SHORT)) == alone
    improved = SHORT | {"examples": 1}
    with ThreadPoolExecutor(4) as more:
        together = check(CLAIMS[:4], **improved, executor=more)
    assert facts(together) == facts(check(CLAIMS[:4], **improved))
    assert gc.isenabled()


@pytest.mark.slow
def test_threads_get_the_matrix_of_one_thread(threads):
    def rows(executor):
        found = matrix(CLAIMS[:4], Terms(house=SHORT["house"]), [1], executor=executor)
        return [row.as_json() for row in found]

    assert rows(threads) == rows(None)


def test_threads_get_the_inductions_of_one_thread():
    ship = [claim("abandon-ship", id=f"{n}", never=f"treading == {n}") for n in (1, 2, 8)]
    with ThreadPoolExecutor(3) as threads:
        together = check(ship, players=3, house=SMALL, executor=threads, examples=0)
    assert [result.verdict for result in together] == ["proved", "refuted", "proved"]
    assert facts(together) == facts(check(ship, players=3, house=SMALL, examples=0))


def test_reading_claims_in_threads_leaves_the_programs_warnings_alone(threads):
    with warnings.catch_warnings(action="error"):
        assert len(set(threads.map(lambda _: claim(never="round > 3and over"), range(200)))) == 1
        with pytest.raises(UserWarning):
            warnings.warn("still an error", stacklevel=1)


@pytest.mark.slow
def test_the_first_use_of_everything_may_come_from_threads_at_once():
    command = [sys.executable, "-m", "tests.verify.cold_threads"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.stderr, done.stdout) == ("", "alike\n")


def test_a_thing_is_lent_to_one_borrower_and_never_again_after_an_error():
    dropped = []
    lender = Lender(1, dropped.append)
    with lender.lend("a", list) as first, lender.lend("a", list) as second:
        assert first is not second
    assert dropped[0] is second
    with pytest.raises(KeyError), lender.lend("a", list) as again:
        assert again is first
        raise KeyError
    with lender.lend("a", list) as new, lender.lend("b", dict) as other:
        assert new is not first and dropped[1] is first and other == {}


@pytest.mark.parametrize(
    "settings",
    [
        {"timeout": 1},
        {"rlimit": 1, "sat.max_conflicts": 0},
        {"model": False},
        {"proof": True, "unsat_core": True},
        {"sat.random_seed": 99, "sat.phase": "random", "pp.single_line": True},
    ],
    ids=",".join,
)
def test_the_host_programs_z3_settings_change_nothing_and_are_kept(alone, settings):
    try:
        for name, value in settings.items():
            z3.set_param(name, value)
        before = [z3.get_param(name) for name in settings]
        solver_process._LENDER.clear()
        assert facts(check(CLAIMS, **SHORT)) == alone
        assert [z3.get_param(name) for name in settings] == before
    finally:
        z3.reset_params()


def test_neither_start_up_hooks_nor_an_embedding_host_reach_the_solver(monkeypatch, tmp_path):
    hook = "print('Using proxy', flush=True); import os; os._exit(9)"
    (tmp_path / "sitecustomize.py").write_text(hook)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "web-server"))
    solver_process._LENDER.clear()
    assert check(CLAIMS[1], **SHORT)[0].verdict == "proved"


@linux
@pytest.mark.parametrize(
    "lock", [source._PARSING, unrolling._COLLECTOR], ids=["parser", "collector"]
)
def test_a_fork_inherits_no_lock_that_another_thread_holds(lock):
    lock.acquire()
    (holder := threading.Timer(0.1, lock.release)).start()
    if not (child := os.fork()):
        os._exit(lock.locked())
    holder.join()
    assert os.waitpid(child, 0)[1] == 0


def solver_pid():
    with solver_process.solver_process() as solver:
        return solver._process.pid


@linux
def test_a_forked_process_leaves_its_parents_solvers_alone(alone):
    ours = solver_pid()
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(solver_pid).result() != ours == solver_pid()
        assert facts(check(CLAIMS, **SHORT, executor=pool)) == alone
    assert facts(check(CLAIMS, **SHORT)) == alone


def reason(one=claim(never="p.certificates == 1 and p.column == 1 and p.banked == 2"), **options):  # noqa: B008
    (result,) = check(one, **SHORT | options)
    assert result.verdict == "unknown"
    return result.as_json()["reason"]


def test_an_unknown_names_the_budget_only_if_that_ran_out(monkeypatch):
    assert "budget" in reason(budget=1e-6)
    call = SolverProcess.call
    with monkeypatch.context() as patch:
        patch.setattr(
            SolverProcess, "call", lambda s, m, text, n: call(s, m, "(assert nonsense)", n)
        )
        assert reason().startswith("The solver failed: Z3Exception")
        patch.setattr(SolverProcess, "call", lambda s, *a: (s._process.kill(), call(s, *a)))
        assert reason().startswith("The solver's process died")
        patch.setattr(SolverProcess, "call", lambda *_: ("sat", []))
        assert "does not fit the question" in reason()
        solver_process._LENDER.clear()
        patch.setattr(sys, "executable", str(ROOT / "python-that-is-missing"))
        assert reason().startswith("The solver could not be started")
    assert check(CLAIMS[1], **SHORT)[0].verdict == "proved"


def test_an_induction_that_is_too_large_does_not_blame_the_budget(monkeypatch):
    deep = claim("abandon-ship", never='count(fired("deck.board")) > 4')
    options = {"players": 3, "house": SMALL, "budget": 20}
    monkeypatch.setattr(prover, "samples", lambda *_: ())
    monkeypatch.setattr("mermaid_rules.ship.verify.search.hunt", lambda *_: None)
    monkeypatch.setattr("mermaid_rules.ship.verify.search.prove_lemmas", lambda *_: Lemmas(("",)))
    monkeypatch.setattr("mermaid_rules.verify.derive.induction.Stretch.hits", too_large)
    assert "too large" in reason(deep, **options)


def too_large(*_):
    raise circuit.TooLarge


def test_a_solver_that_died_while_idle_is_replaced():
    with solver_process.solver_process() as solver:
        pass
    solver._process.kill()
    solver._process.wait()
    assert check(CLAIMS[1], **SHORT)[0].verdict == "proved"


def test_a_lost_solver_is_an_error_where_there_is_no_verdict_to_carry_it(monkeypatch):
    monkeypatch.setattr(SolverProcess, "call", lambda *_: ("sat", []))
    monkeypatch.setattr("mermaid_rules.island.readings.all_readings.at_hand", lambda _: None)
    with pytest.raises(SolverLost):
        matrix(CLAIMS[1:2], Terms(house=SHORT["house"]), [1])


def is_at_work(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def cpu_ticks(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11])


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


HOST = """
import sys
from mermaid_rules.verify.logic import solver, solver_process as s
call = s.SolverProcess.call
s.SolverProcess.call = lambda self, *a: (print(self._process.pid, flush=True), call(self, *a))[1]
script = sys.stdin.read()
try:
    if sys.argv[1] == "cvc5":
        solver.second_opinion(script)
    else:
        with s.solver_process() as z3:
            z3.call("solve", script, 4 * 10**9)
except KeyboardInterrupt:
    print("stopped", flush=True)
    __import__("time").sleep(600)
"""


@linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_a_solver_stops_when_its_caller_is_interrupted_or_killed(solver, number):
    pytest.importorskip(solver, reason="needs the cvc5 extra")
    with subprocess.Popen(
        [sys.executable, "-c", HOST, solver],
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as host:
        watchdog = threading.Timer(120, host.kill)
        watchdog.start()
        try:
            host.stdin.write(hard_script())
            host.stdin.close()
            pid = int(host.stdout.readline())
            wait_until(lambda: cpu_ticks(pid) > os.sysconf("SC_CLK_TCK") / 2)
            host.send_signal(number)
            assert host.stdout.readline() == ("stopped\n" if number == signal.SIGINT else "")
            wait_until(lambda: not is_at_work(pid))
        finally:
            watchdog.cancel()
            host.kill()
