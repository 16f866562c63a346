"""No command writes over a user's file, or works for one that it cannot write."""

from importlib import import_module
from pathlib import Path

import pytest

from mermaid_rules.cli.saving import save

EXAMPLES = Path(__file__).parents[1] / "examples"
SOLO = ["--players", 1, "--workers", 1]
VECTORS = ["vectors", "--game", "abandon-ship", "--players", 3, "--games", 0, "--one-edition"]
FOLDERS = {
    "temple-washed-home-1.toml": ["check", "temple-washed-home", *SOLO, "--witnesses"],
    "one-rest-1.smt2": ["check", "one-rest", *SOLO, "--smt2"],
    "score.tiers.3-1.toml": ["dead", *SOLO, "--witnesses"],
}
FILES = [
    [*VECTORS, "--out"],
    ["init", "house", "--out"],
    ["repair", EXAMPLES / "book-example.toml", "--out"],
    ["report", "--out"],
    ["play", "--humans", 0, "--save"],
]
WORK = [
    "mermaid_rules.verify.checking.run",
    "mermaid_rules.workbench.dead.dead_rules",
    "mermaid_rules.workbench.vectors.suite.suite",
    "mermaid_rules.workbench.repair.records.repair_record",
    "mermaid_rules.workbench.report.document.report",
    "mermaid_rules.cli.playing.session.Session.run",
]
on_linux = pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs Linux")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def refusal(cli, monkeypatch):
    """The message of a command that must stop before its work."""
    import_module("mermaid_rules.workbench.report.document")  # Or it would keep the stand-ins.
    for name in WORK:
        monkeypatch.setattr(name, lambda *_, **__: pytest.fail("the work began"))

    def run(*arguments):
        done = cli(*arguments)
        assert (done.status, done.out) == (2, "")
        return done.err

    return run


def folder():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("name", "command"),
    [(name, [*command, "."]) for name, command in FOLDERS.items()]
    + [("mine", [*command, "mine"]) for command in FILES],
)
def test_a_users_file_stops_the_command_at_once(refusal, name, command):
    Path(name).write_text("precious")
    message = refusal(*command)
    assert name in message and "--force" in message
    assert folder() == {name: "precious"}


@on_linux
@pytest.mark.parametrize("command", FILES)
@pytest.mark.parametrize("path", ["/proc/out", "/dev/full", "no/out", ".", "out/", "x" * 300])
def test_a_file_that_cannot_be_written_stops_it_at_once(refusal, command, path):
    assert f"{path}: cannot be written: " in refusal(*command, path, "--force")
    assert folder() == {}


@on_linux
@pytest.mark.parametrize("command", FOLDERS.values())
def test_so_does_a_folder_that_takes_no_files(refusal, command):
    assert "/proc: cannot be used as a folder: " in refusal(*command, "/proc")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        *((name, [*command, "."]) for name, command in list(FOLDERS.items())[:2]),
        ("out.jsonl", [*VECTORS, "--out", "out.jsonl"]),
    ],
)
def test_a_second_run_leaves_its_own_file_and_keeps_an_edited_one(cli, monkeypatch, name, command):
    monkeypatch.setattr("mermaid_rules.workbench.vectors.suite._MOST_HUNTED_IF_FIXED", 1)
    path = Path(name)
    path.touch()  # As `mktemp` leaves it: there is nothing to lose.
    assert cli(*command).status == 0
    ours, inode = path.read_text(), path.stat().st_ino
    assert (cli(*command).status, path.stat().st_ino) == (0, inode)

    path.write_text(ours + "# my note\n")
    run, beside = cli(*command), f"{path.stem}.new{path.suffix}"
    assert (run.status, folder()) == (2, {name: ours + "# my note\n", beside: ours})
    assert f"the new file is {beside}" in run.err
    assert (cli(*command, "--force").status, path.read_text()) == (0, ours)


def test_init_twice_is_no_error(cli):
    assert [cli("init").status, cli("init").status] == [0, 0]


def test_the_file_beside_is_not_written_over_either():
    Path("a.toml").write_text("first")
    Path("a.new.toml").write_text("second")
    assert not save({Path("a.toml"): "third"}, False, "en")
    assert folder() == {"a.toml": "first", "a.new.toml": "second", "a.new2.toml": "third"}


def test_play_takes_force(cli):
    Path("g.toml").write_text("precious")
    assert cli("play", "--humans", 0, "--save", "g.toml", "--force").status == 0
    assert Path("g.toml").read_text().startswith("format = 1")
    assert list(folder()) == ["g.toml"]
