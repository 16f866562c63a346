"""Seeding and judging, on a project of one function."""

import pytest

from tests.faults.judging import trial
from tests.faults.kinds import Fault, Group, Judge
from tests.faults.running import run
from tests.faults.seeding import misfits

FILE = "mermaid_rules/__init__.py"
SOURCE = "def double(n):\n    return n * 2\n"
TESTS = """
import os, subprocess, sys

from mermaid_rules import double

def test_zero():
    assert double(0) == 0

def test_three_elsewhere(tmp_path):
    code = "import mermaid_rules as m; assert m.double(3) == 6"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)

def test_wrong():
    assert double(1) == 1

def test_pinned():
    assert os.environ.get("REGENERATE") or double(1) == 2
"""
TRIPLE = Fault("triple", FILE, "* 2", "* 3")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    for name, text in {FILE: SOURCE, "tests/test_it.py": TESTS}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


def toy(fault, *tests):
    judges = tuple(Judge(test, (f"tests/test_it.py::test_{test}",)) for test in tests)
    return [Group("toy", (fault,), judges)]


def test_the_first_judge_to_object_is_named_and_the_project_is_only_read(project, capsys):
    before = sorted(project.rglob("*"))
    assert run(toy(TRIPLE, "zero", "three_elsewhere", "pinned"), project) == []
    assert "toy:triple: caught by three_elsewhere (tests/test_it.py::" in capsys.readouterr().out
    assert sorted(project.rglob("*")) == before and (project / FILE).read_text("utf-8") == SOURCE


def test_a_fault_that_no_judge_sees_survives(project):
    (problem,) = run(toy(TRIPLE, "zero"), project)
    assert problem.startswith("toy:triple: SURVIVED")


@pytest.mark.parametrize("test", ["wrong", "missing"])
def test_a_judge_must_pass_with_no_fault(project, capsys, test):
    (problem,) = run(toy(TRIPLE, test), project)
    assert problem.startswith(f"toy, with no fault: {test}")
    assert "caught" not in capsys.readouterr().out


def test_a_fault_that_keeps_the_tests_from_starting_is_not_caught(project):
    (problem,) = run(toy(Fault("gone", FILE, "def double", "def twice"), "zero"), project)
    assert problem.startswith("toy:gone: BROKE zero")


def test_a_judge_that_takes_too_long_has_caught_nothing(project):
    hasty = Judge("hasty", ("tests",), seconds=0.001)
    assert trial(TRIPLE, [hasty], project).outcome == "broken"


def test_golden_files_are_not_regenerated_to_fit_a_fault(project, monkeypatch):
    monkeypatch.setenv("REGENERATE", "1")
    assert run(toy(TRIPLE, "pinned"), project) == []


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"file": "moved.py"}, "there is no moved.py"),
        ({"right": "* 4"}, "stands 0 times"),
        ({"right": "d"}, "stands 2 times"),
        ({"wrong": "*  2"}, "changes nothing"),
        ({"wrong": "*"}, "is not Python"),
    ],
)
def test_a_fault_that_does_not_apply_is_refused(project, change, why):
    (problem,) = run(toy(TRIPLE._replace(**change), "pinned"), project)
    assert why in problem


def test_line_breaks_do_not_matter(project):
    assert list(misfits([TRIPLE._replace(right=": return n", wrong=": return -n")], project)) == []
