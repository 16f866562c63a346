"""The cache saves time, and nothing else about a run depends on it."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from mermaid_rules.island.verify import backend
from mermaid_rules.runtime import cache
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.derive import games, solving
from tests.verify.conformance import edition

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(cache, "is_unchanged", lambda: True)
    monkeypatch.setattr(cache, "TRIED", set())  # Other tests may have loaded games.
    cache.use(True)
    yield tmp_path / "mermaid-rules"
    cache.use(False)
    games.MODELS.clear()


def test_a_value_is_made_once_for_each_key(folder):
    assert [cache.kept(key, lambda n=n: n) for n, key in enumerate("aba")] == [0, 1, 0]


def test_other_code_has_other_entries(folder, monkeypatch):
    cache.kept("key", lambda: "old")
    monkeypatch.setattr(cache, "package_digest", lambda: "other")
    assert cache.kept("key", lambda: "new") == "new"


def test_code_that_has_changed_since_it_was_loaded_has_no_cache(folder, monkeypatch):
    cache.kept("key", lambda: "old")
    monkeypatch.setattr(cache, "is_unchanged", lambda: False)
    assert cache.kept("key", lambda: "new") == "new"


class Terse(SimpleNamespace):
    def __repr__(self):
        return "the same"


def test_keys_that_only_look_alike_are_kept_apart(folder):
    assert [cache.kept(Terse(n=n), lambda n=n: n) for n in range(2)] == [0, 1]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-1], lambda data: bytes([data[0] ^ 1]) + data[1:]],
    ids=["emptied", "cut", "flipped"],
)
def test_a_damaged_file_is_made_again(folder, damage):
    cache.kept("key", lambda: "old")
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [cache.kept("key", lambda v=value: v) for value in ("new", "newer")] == ["new", "new"]


def test_a_folder_that_cannot_be_made_is_no_error(folder):
    folder.write_text("in the way")
    assert [cache.kept("key", lambda n=n: n) for n in range(2)] == [0, 1]
    assert folder.read_text() == "in the way"


@posix
def test_a_folder_in_which_others_may_write_is_not_trusted(folder):
    cache.kept("key", lambda: "old")
    assert folder.stat().st_mode & 0o777 == 0o700
    folder.chmod(0o777)
    assert cache.kept("key", lambda: "new") == "new"


def test_what_was_used_longest_ago_makes_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    values = {key: os.urandom(1000) for key in "abc"}
    for key in "ab":
        cache.kept(key, lambda key=key: values[key])
    for file in folder.iterdir():
        os.utime(file, (0, 0))
    (folder / "notes.txt").write_text("not ours")
    for key in "ac":
        cache.kept(key, lambda key=key: values[key])
    assert [cache.kept(key, lambda: None) for key in "acb"] == [values["a"], values["c"], None]
    assert (folder / "notes.txt").exists()


def test_kept_games_and_bounds_give_the_very_same_results(folder, monkeypatch):
    monkeypatch.setattr(solving, "SMALL", 1)
    asked = [claim(maximum="p.score"), claim(never="p.washed and p.banked > 3")]

    def results(rounds=3):
        games.MODELS.clear()
        return check(asked, players=1, house={"rounds": rounds}, fresh=True, examples=0)

    first = results()
    assert [result.verdict for result in first] == ["proved", "proved"]
    for work in ("_derive", "guess", "settle"):
        monkeypatch.setattr(games, work, None)
    assert results() == first
    with pytest.raises(TypeError, match="not callable"):
        results(rounds=2)


def test_the_games_of_every_reading_are_kept_too(folder):
    games.MODELS.clear()
    with backend.games(1, edition(house={"rounds": 2}), tuple(edition().rulings.as_dict())):
        assert len(list(folder.iterdir())) == 1


def test_a_value_that_cannot_be_kept_is_still_given(folder):
    assert cache.kept("key", lambda: lambda: 1)() == 1


@pytest.mark.parametrize(
    "start",
    ["mermaid_rules.cli.main()", "runpy.run_module('mermaid_rules', run_name='__main__')"],
)
def test_a_program_that_may_have_replaced_a_rule_keeps_nothing(folder, start):
    cache.use(False)
    program = f"import runpy, mermaid_rules.cli, mermaid_rules.island.rules.rest; {start}"
    command = [sys.executable, "-c", program, "check", "two-rests", "--players", "1", "--json"]
    run = subprocess.run(command, capture_output=True, check=True)
    assert json.loads(run.stdout)["verdict"] == "refuted" and not folder.exists()


def test_the_library_keeps_nothing(folder):
    cache.use(False)
    games.MODELS.clear()
    assert check(claim(never="p.column > 4"), players=1, house={"rounds": 2})[0].grounds == "unsat"
    assert not folder.exists()


@pytest.mark.slow
def test_the_command_keeps_its_circuit_unless_it_is_told_to_start_afresh(folder):
    def run(*more):
        command = [sys.executable, "-m", "mermaid_rules", "check", "two-rests", "--players", "1"]
        return subprocess.run([*command, "--json", *more], capture_output=True, check=True).stdout

    fresh = run("--fresh")
    assert json.loads(fresh)["verdict"] == "refuted" and not folder.exists()
    assert run() == fresh
    (file,) = folder.iterdir()
    written = file.stat().st_ino
    assert (run(), file.stat().st_ino) == (fresh, written)
