import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from mermaid_rules.cli.failures import Unfinished
from mermaid_rules.cli.workers import open_executor
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text
from mermaid_rules.runtime.workers import InProcess, WorkerLost, sweep, usable_cores, workers

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's affinity and signals")


def pid(_):
    return os.getpid()


def refuse(_):
    raise BadInput(Text("no", "不"))


class Awkward(Exception):
    def __init__(self, a, b):
        super().__init__(a + b)


def be_awkward(_):
    raise Awkward("cannot be ", "unpickled")


@pytest.mark.parametrize("count", [1, 3])
def test_a_sweep_keeps_its_order_and_tells_its_progress(count):
    told = []
    with workers(count) as executor:
        results = list(sweep(abs, [-3, 2, -1], executor, lambda *n: told.append(n)))
        assert executor.submit(int, "11", base=2).result() == 3
        assert (os.getpid() in sweep(pid, range(3), executor)) == (count == 1)
    assert results == [3, 2, 1]
    assert told == [(0, 3), (1, 3), (2, 3), (3, 3)]
    assert not multiprocessing.active_children()


def meet(item):
    """Wait until the other group has begun as many items, so that no worker runs ahead."""
    folder, group, index = item
    (folder / f"{group}{index}").touch()
    while not all((folder / f"{each}{index}").exists() for each in "ab"):
        time.sleep(0.01)
    return group, index, os.getpid()


def test_each_worker_keeps_to_its_group_while_that_lasts(tmp_path):
    items = [(tmp_path, group, index) for group in "ab" for index in range(4)]
    with workers(2) as executor:
        results = list(sweep(meet, items, executor, group=lambda item: item[1]))
    assert [result[:2] for result in results] == [item[1:] for item in items]
    assert len({(group, worker) for group, _, worker in results}) == 2


def test_workers_share_a_group_when_there_is_no_other(tmp_path):
    with workers(2) as executor:
        results = sweep(meet, [(tmp_path, each, 0) for each in "ab"], executor, group=len)
        assert len({worker for *_, worker in results}) == 2


def test_an_error_in_a_group_comes_back_and_leaves_the_pool_fit_for_work():
    with workers(2) as executor:
        with pytest.raises(BadInput):
            list(sweep(refuse, range(9), executor, group=bool))
        assert list(sweep(abs, [-1, 0, -2], executor, group=bool)) == [1, 0, 2]


def test_a_sweep_takes_any_executor_or_none():
    with ThreadPoolExecutor(2) as threads:
        assert list(sweep(abs, [-1, -2], threads)) == list(sweep(abs, [-1, -2])) == [1, 2]


@linux
def test_the_default_follows_cpu_affinity():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        with workers() as executor:
            assert usable_cores() == 1
            assert isinstance(executor, InProcess)
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize("count", [1, 2])
def test_a_task_s_error_comes_back_as_itself(count):
    with workers(count) as executor:
        assert executor.submit(refuse, 0).exception().message.zh == "不"
        with pytest.raises(Exception, match="cannot be unpickled"):
            executor.submit(be_awkward, 0).result()


def test_an_error_in_the_block_kills_busy_workers():
    with pytest.raises(KeyError), workers(2) as executor:
        futures = [executor.submit(time.sleep, 600) for _ in range(5)]
        raise KeyError
    assert all(future.done() for future in futures)
    assert not multiprocessing.active_children()
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_a_crashed_worker_is_a_clear_error():
    with pytest.raises(WorkerLost, match=r"died \(exit status 7\)"), workers(2) as executor:
        list(sweep(os._exit, [7] * 5, executor))
    with pytest.raises(Unfinished, match="fewer workers"), open_executor(2, None) as executor:
        executor.submit(os._exit, 7).result()


def test_the_command_line_s_executor_leaves_no_thread():
    before = threading.active_count()
    with open_executor(1, None):
        pass
    assert threading.active_count() == before


@pytest.mark.parametrize(
    ("count", "scheduler", "cause"),
    [(0, None, "from 1 to 256"), (10**6, None, "from 1 to 256"), (2, "x:1", "not both")],
)
def test_bad_arguments(count, scheduler, cause):
    with pytest.raises(BadInput, match=cause), workers(count, scheduler):
        pass


@linux
@pytest.mark.parametrize(
    ("method", "count", "task", "number", "status"),
    [
        ("fork", 2, "pigeons", "SIGINT", 130),
        ("fork", 1, "pigeons", "SIGINT", 130),
        ("fork", 1, "hold_the_gil", "SIGTERM", -15),
        ("fork", 2, "hold_the_gil", "SIGTERM", 143),
        ("fork", 2, "hold_the_gil", "SIGKILL", -9),
        ("spawn", 2, "hold_the_gil", "SIGINT", 130),
        ("spawn", 2, "hold_the_gil", "SIGKILL", -9),
        ("forkserver", 2, "pigeons", "SIGKILL", -9),
    ],
)
def test_a_signal_stops_everything_quietly(method, count, task, number, status):
    program = subprocess.Popen(
        [sys.executable, "-m", "tests.workbench.stuck", method, str(count), task],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert len({int(program.stdout.readline()) for _ in range(count)}) == count
        time.sleep(0.1)
        # A terminal sends Ctrl-C to the whole group; the other signals reach the parent alone.
        (os.killpg if number == "SIGINT" else os.kill)(program.pid, getattr(signal, number))
        # Every worker holds these pipes, so they close only when the last is gone.
        assert program.communicate(timeout=60) == ("", "")
        assert program.returncode == status
    finally:
        with suppress(ProcessLookupError):
            os.killpg(program.pid, signal.SIGKILL)
