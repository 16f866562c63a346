import shutil
import subprocess
import sys

import pytest

from mermaid_rules.core.files import PACKAGE, shipped
from mermaid_rules.games import SHIPPED
from mermaid_rules.workbench import cache_key

GAME = "mermaid-island"
MATRIX = f"proofs/{GAME}/matrix.jsonl"


def is_current():
    return cache_key.is_current.__wrapped__(GAME)


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """The code and data in another folder, with a current key."""
    unread = shutil.ignore_patterns("witnesses", "__pycache__", "_data")
    for part in ("specs", "proofs"):
        shutil.copytree(shipped(part, GAME), tmp_path / part / GAME, ignore=unread)
    shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=unread)
    monkeypatch.setattr(cache_key, "shipped", tmp_path.joinpath)
    monkeypatch.setattr(cache_key, "PACKAGE", tmp_path / PACKAGE.name)
    matrix = (tmp_path / MATRIX).read_text("utf-8")
    cache_key.path(GAME).write_text(cache_key.key(cache_key.inputs(GAME), matrix))
    return tmp_path


def append(path, text):
    with path.open("a") as file:
        file.write(f"\n{text}\n")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("mermaid_rules/island/rules/flood.py", "x = 1"),
        ("mermaid_rules/island/rules/new.py", "x = 1"),
        ("mermaid_rules/island/definition.py", "x = 1"),
        ("mermaid_rules/island/verify/vocabulary.py", "x = 1"),
        ("mermaid_rules/island/readings/all_readings.py", "x = 1"),
        ("mermaid_rules/verify/logic/circuit.py", "x = 1"),
        ("mermaid_rules/verify/logic/solver_program.py", "x = 1"),
        ("mermaid_rules/workbench/readings/matrix.py", "x = 1"),
        ("mermaid_rules/workbench/readings/stored.py", "no Python at all"),
        (f"specs/{GAME}/components.toml", "x = 1"),
        (f"proofs/{GAME}/1-temple.toml", "x = 1"),
        (MATRIX, "{}"),
    ],
)
def test_a_change_to_what_the_matrix_depends_on_makes_the_key_stale(copy, file, text):
    append(copy / file, text)
    assert not is_current()


def test_a_missing_key_is_stale(copy):
    cache_key.path(GAME).unlink()
    assert not is_current()


def test_comments_line_ends_and_other_code_leave_it_current(copy):
    for path in [*copy.rglob("*.py"), *copy.rglob("*.toml")]:
        append(path, "# A comment.")
    parts = ("bot.py", "picture.py", "site.py", "encoding.py", "editor/__init__.py")
    others = ("drawing/svg.py", "define/bot.py", "cli/output.py", "ship/state.py")
    for file in (*others, "workbench/simulate.py", *(f"island/{part}" for part in parts)):
        assert (copy / "mermaid_rules" / file).is_file()
        append(copy / "mermaid_rules" / file, "x = 1")
    for path in [path for path in copy.rglob("*") if path.is_file()]:
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert is_current()


@pytest.mark.slow
@pytest.mark.parametrize("game", SHIPPED)
def test_the_key_covers_every_module_that_working_out_a_row_runs(game):
    script = f"""
import sys
from mermaid_rules.verify import claim
from mermaid_rules.workbench.readings import stored
from mermaid_rules.workbench.readings.matrix import matrix
from mermaid_rules.core.games import definition_of
definition_of({game!r}).parts  # This loads the bot and the picture too, and runs neither.
run = set()
def note(frame, event, argument):
    if frame.f_code.co_flags & 1:  # A function's, not a module's or a class's.
        run.add(frame.f_globals.get("__name__") or "")
sys.settrace(note)
asked = claim(possible="True", game={game!r})
assert matrix([asked], players=[3])[0].outcomes[0].witness
stored.question(asked, 3)
sys.settrace(None)
print(*(name for name in run if name.startswith("mermaid_rules")))
"""
    command = [sys.executable, "-c", script]
    loaded = subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split()
    assert f"{SHIPPED[game]}.rules.setup" in loaded
    assert set(loaded) - set(cache_key.code(game)) == set()
