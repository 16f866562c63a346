"""Any worker loads the authors' games that its work is about, and the cache stays out of it."""

import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from operator import methodcaller

import pytest

import mermaid_rules as mr
from mermaid_rules.core.errors import BadInput
from mermaid_rules.runtime.workers import sweep
from tests.authors.support import PIG, write_game

SOURCE = (PIG / "game.py").read_text(encoding="utf-8").replace('"pig"', '"NAME"')
OPTIONS = methodcaller("legal_actions")


@contextmanager
def stranger():
    """A user's own pool, whose worker has heard of no game."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def pool():
    with stranger() as executor:
        yield executor


def loaded(folder, source=SOURCE):
    write_game(folder, source)
    return mr.load_game(folder)


def start(game):
    return mr.new_game(game, 3)


def test_a_worker_loads_a_game_of_which_it_gets_a_state_a_name_or_an_action(pool, tmp_path):
    first, second, third = (start(loaded(tmp_path / folder)) for folder in "abc")
    assert list(sweep(OPTIONS, [first], pool)) == [first.legal_actions()]
    assert list(sweep(start, [second.game], pool)) == [second]
    assert list(sweep(str, third.legal_actions(), pool)) == ["roll", "hold"]


def test_a_game_that_was_edited_or_deleted_is_refused_and_spoils_no_other(pool, tmp_path):
    edited, deleted, sound = (loaded(tmp_path / folder) for folder in "abc")
    with (tmp_path / "a" / "game.py").open("a", encoding="utf-8") as file:
        file.write("# changed\n")
    shutil.rmtree(tmp_path / "b")
    with pytest.raises(BadInput, match=f"copy of {edited} is not the one"):
        list(sweep(start, [edited], pool))
    with pytest.raises(BadInput, match=f"cannot load {deleted}: .*no such folder"):
        list(sweep(start, [deleted], pool))
    others = [sound, "mermaid-island"]
    assert [state.game for state in sweep(start, others, pool)] == others


def test_an_error_in_an_author_s_code_comes_back_with_its_place(pool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    broken = "    def odd(self):\n        return 1 // 0\n\n    def scores("
    source = SOURCE.replace("    def scores(", broken)
    write_game(tmp_path / "mine", source)
    state = start(mr.load_game("mine"))
    line = source.splitlines().index("        return 1 // 0") + 1
    for executor in (pool, None):
        with pytest.raises(BadInput, match=rf"^mine.game\.py:{line}: in Table.odd: ZeroDivision"):
            list(sweep(methodcaller("odd"), [state], executor))


@pytest.mark.slow
def test_a_dask_worker_loads_a_game(tmp_path):
    dask = pytest.importorskip("distributed", reason="needs the dask extra")
    from tests.workbench.test_cluster import local_cluster, worker_in

    state = start(loaded(tmp_path / "game"))
    with (
        local_cluster(dask, 0) as cluster,
        worker_in(PIG.parents[1], cluster, tmp_path),
        dask.Client(cluster, set_as_default=False) as client,
    ):
        assert list(sweep(OPTIONS, [state], client.get_executor())) == [state.legal_actions()]


INSTALLED = """
import multiprocessing, sys
import mermaid_rules as mr
from mermaid_rules.runtime import cache
from mermaid_rules.runtime.workers import sweep, workers

cache.is_unchanged = lambda: True
cache.use(True)
print(cache.kept("key", lambda: "old"), cache.kept("key", lambda: "new"))
state = mr.new_game(sys.argv[1], 2)
print(cache.kept("key", lambda: "new"), cache.kept("other", lambda: "new"))
multiprocessing.set_start_method("spawn")
with workers(2) as pool:
    print(*sweep(str, state.legal_actions()[:1], pool))
"""


def test_an_installed_game_reaches_workers_and_turns_the_cache_off(tmp_path):
    name = write_game(tmp_path, SOURCE)
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info" / "METADATA").write_text("Name: mine\nVersion: 1\n")
    entry = f"[mermaid_rules.games]\n{name} = game\n"
    (tmp_path / "mine-1.dist-info" / "entry_points.txt").write_text(entry)
    paths = {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, PIG.parents[1])))}
    paths |= dict.fromkeys(("XDG_CACHE_HOME", "LOCALAPPDATA"), str(tmp_path))
    command = [sys.executable, "-c", INSTALLED, name]
    printed = subprocess.check_output(command, env=os.environ | paths, text=True)
    assert printed.split() == ["old", "old", "new", "new", "roll"]
    assert len(list((tmp_path / "mermaid-rules").iterdir())) == 1
