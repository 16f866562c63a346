import os
import subprocess

import pytest

from tools.rotation import commit_seed, pick


def test_a_sample_depends_on_the_seed_and_not_on_the_order():
    sample = pick(range(50), 5, "a")
    assert len(set(sample)) == 5 and sample == sorted(sample)
    assert pick(reversed(range(50)), 5, "a") == sample[::-1]
    assert pick(range(50), 5, "b") != sample
    assert pick(range(3), 5, "a") == [0, 1, 2]


def test_every_item_has_its_turn():
    assert {n for seed in range(100) for n in pick(range(50), 5, str(seed))} == set(range(50))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    return tmp_path


def test_the_seed_is_the_commits(folder):
    git = ["git", "-C", folder, "-c", "user.name=a", "-c", "user.email=a@example.invalid"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-qm", "A", "--allow-empty", "--no-gpg-sign"], check=True)
    head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True)
    assert commit_seed(folder) == head[:12]


def test_there_is_a_seed_with_no_repository_and_with_no_git(folder, monkeypatch):
    seed = commit_seed(folder)
    monkeypatch.setenv("PATH", str(folder))
    assert len(seed) == 12 and commit_seed() == seed
