"""Work on a Dask cluster: the same answers as here, or else a clear refusal."""

import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.files import PACKAGE, shipped
from mermaid_rules.runtime import cluster as module
from mermaid_rules.runtime.digests import package_digest
from mermaid_rules.runtime.workers import WorkerLost, sweep, workers
from mermaid_rules.verify import check, shipped_claims
from tests.verify.test_isolation import CLAIMS, SHORT, facts
from tests.workbench.test_workers import refuse


def test_dask_is_optional(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"mermaid-rules\[dask\]"), workers(scheduler="x:1"):
        pass


@pytest.fixture
def dask():
    return pytest.importorskip("distributed", reason="needs the dask extra")


def local_cluster(dask, size, threads=1):
    return dask.LocalCluster(
        n_workers=size,
        threads_per_worker=threads,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def test_a_dask_cluster_does_the_work(dask):
    with local_cluster(dask, 2) as cluster, workers(scheduler=cluster.scheduler_address) as pool:
        assert list(sweep(len, [(abs, -1), (), "abc"], pool)) == [2, 0, 3]
        with pytest.raises(BadInput, match="no"):
            list(sweep(refuse, [0], pool))


def test_a_command_prints_the_same_on_a_cluster(dask, cli):
    arguments = ("simulate", "--players", 3, "--policy", "random", "--games", 60, "--json")
    with local_cluster(dask, 2) as cluster:
        remote = cli(*arguments, "--scheduler", cluster.scheduler_address)
    assert remote.lines == cli(*arguments, "--workers", 1).lines != []


def test_a_cluster_without_workers_is_refused(dask, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE_SECONDS", 3)
    with (
        local_cluster(dask, 0) as cluster,
        pytest.raises(BadInput, match="no workers"),
        workers(scheduler=cluster.scheduler_address),
    ):
        pass


def test_a_scheduler_that_does_not_answer(dask, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(BadInput, match="no Dask scheduler"), workers(scheduler=address):
            pass


@pytest.mark.parametrize("address", ["", "tcp://", "nonsense://", "tcp://:port"])
def test_a_malformed_address(dask, address):
    with pytest.raises(BadInput, match="HOST:PORT"), workers(scheduler=address):
        pass


def test_a_worker_with_several_threads_gives_the_verdicts_of_one(dask):
    with local_cluster(dask, 1, 4) as cluster, workers(scheduler=cluster.scheduler_address) as pool:
        remote = check(CLAIMS, **SHORT, executor=pool)
    assert facts(remote) == facts(check(CLAIMS, **SHORT))


@pytest.fixture
def copy(tmp_path):
    """Another copy of the package, in another place."""
    shutil.copytree(PACKAGE, tmp_path / "mermaid_rules")
    for part in ("specs", "proofs"):
        if not (PACKAGE / "_data").is_dir():
            shutil.copytree(shipped(part), tmp_path / part)
    return tmp_path


@contextmanager
def worker_in(folder, cluster, scratch=None):
    """A worker process that imports the package from a folder."""
    program = (
        "import sys, runpy; sys.path.insert(0, ''); runpy.run_module('dask', run_name='__main__')"
    )
    options = ["--nthreads", "2", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
    options += ["--dashboard-address", "127.0.0.1:0", "--local-directory", scratch or folder]
    command = [sys.executable, "-c", program, "worker", cluster.scheduler_address, *options]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            cluster.wait_for_workers(1, timeout=120)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("file", ["rules/trek.py", "mermaid-island/components.toml"])
def test_a_worker_with_other_code_or_data_is_refused(dask, cli, copy, file):
    (path,) = copy.rglob(file)
    path.write_text(path.read_text(encoding="utf-8") + "# changed\n", encoding="utf-8")
    with local_cluster(dask, 0) as cluster, worker_in(copy, cluster):
        run = cli("check", "hand-counts", "--scheduler", cluster.scheduler_address)
        assert (run.status, run.out) == (2, "")
        assert "other code or data" in run.err
        with (
            dask.Client(cluster, set_as_default=False) as own,
            pytest.raises(BadInput, match="other code or data"),
        ):
            check(CLAIMS, **SHORT, executor=own.get_executor())


def test_a_process_whose_files_changed_after_it_loaded_them_is_no_true_copy(copy):
    def digest(then=""):
        program = (
            f"import mermaid_rules.runtime.digests as d, time; {then}print(d.package_digest())"
        )
        return subprocess.check_output([sys.executable, "-c", program], cwd=copy, text=True).strip()

    assert digest() == package_digest()
    assert digest("time.sleep(0.1); (d.PACKAGE / 'game.py').touch(); ") != package_digest()


def test_a_true_copy_elsewhere_does_the_work_until_its_worker_dies(dask, copy, monkeypatch):
    for path in copy.rglob("*.toml"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    stored = next(claim for claim in shipped_claims() if claim.id == "temple-washed-home")
    with (
        local_cluster(dask, 0) as cluster,
        worker_in(copy, cluster) as process,
        pytest.raises(WorkerLost, match="its last worker is gone"),
        workers(scheduler=cluster.scheduler_address) as pool,
    ):
        assert facts(check(stored, players=1, executor=pool)) == facts(check(stored, players=1))
        monkeypatch.setattr(module, "_PATIENCE_SECONDS", 1)
        threading.Timer(0.2, process.kill).start()
        list(sweep(time.sleep, [600], pool))
