"""`publish`, and what it does to its folder."""

import re
from itertools import count
from pathlib import Path

import pytest

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.formats.files import write_folder
from tests.publish.books import SHIP, Page, hurry

FOLDER = "mermaid_rules.workbench.publish.folder"


@pytest.fixture
def publish(cli, monkeypatch):
    hurry(monkeypatch, definition_of(SHIP))
    return lambda out, *more: cli("publish", "--game", SHIP, "--out", out, *more)


def contents(folder):
    return {
        path.relative_to(folder): path.is_dir() or path.read_bytes() for path in folder.rglob("*")
    }


def test_the_folder_has_the_documents_their_pictures_and_a_record_that_replays(
    publish, cli, tmp_path
):
    out = tmp_path / "new" / "book"
    (line,) = publish(out, "--json").lines
    assert sorted(line["files"]) == sorted(path.name for path in out.iterdir())
    assert {"rulebook.html", "rulebook.md", "errata.html", "printables.html"} < set(line["files"])
    linked = re.findall(r"\]\((.+)\)", (out / "rulebook.md").read_text(encoding="utf-8"))
    assert sorted(linked) == sorted(path.name for path in out.glob("*.svg"))

    replayed = cli("replay", out / "rulebook-example.toml", "--json")
    page = Page((out / "rulebook.html").read_text(encoding="utf-8"))
    assert replayed.status == 0 and replayed.lines[-1]["finished"]
    for player in replayed.lines[-1]["players"]:
        assert page.row(player["seat"])[-1] == str(player["score"])


def test_force_replaces_only_its_own_files_and_leaves_none_stale(publish, tmp_path):
    assert publish(tmp_path).status == 0
    for name in ("notes.txt", "rulebook-999.svg"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "rulebook-998.svg").write_bytes((tmp_path / "rulebook-setup.svg").read_bytes())
    first = contents(tmp_path)

    refused = publish(tmp_path, "--lang", "zh")
    assert (refused.status, contents(tmp_path)) == (2, first) and "--force" in refused.err

    house = tmp_path / "notes.txt"
    house.write_text(f'format = 1\ngame = "{SHIP}"\n[house]\nplaces = [1]\n')
    (line,) = publish(tmp_path, "--force", "--house", house, "--json").lines
    theirs = {"notes.txt", "rulebook-998.svg", "rulebook-999.svg"}
    assert {path.name for path in tmp_path.iterdir()} == {*line["files"], *theirs}
    assert len(contents(tmp_path)) < len(first)

    house.write_text("mine")
    assert publish(tmp_path, "--force").status == 0
    assert contents(tmp_path) == first  # And so the same input gives the same book.


@pytest.mark.parametrize("out", ["file", "file/book", "taken", "odd", ""])
def test_a_bad_destination_is_refused_before_the_work(publish, tmp_path, monkeypatch, out):
    monkeypatch.setattr(f"{FOLDER}.files", lambda brief: pytest.fail("the work began"))
    monkeypatch.chdir(tmp_path)
    Path("odd/errata.html").mkdir(parents=True)
    Path("taken").mkdir()
    for name in ("file", "taken/rulebook-3.svg"):
        Path(name).write_text("mine")
    before = contents(tmp_path)
    run = publish(out, *["--force"] * (out != "taken"))
    assert (run.status, contents(tmp_path)) == (2, before)
    assert run.err.startswith(f"error: {out}")


def test_work_that_fails_leaves_no_folder(publish, tmp_path, monkeypatch):
    monkeypatch.setattr(f"{FOLDER}.errata", lambda *_: 1 / 0)
    assert publish(tmp_path / "new" / "book").status == 3
    assert not contents(tmp_path)


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(28, "No space left on device")])
@pytest.mark.parametrize("out", ["old", "new/book"])
def test_trouble_at_any_step_of_writing_leaves_all_as_it_was(tmp_path, trouble, out):
    (tmp_path / "old").mkdir()
    for name in ("a", "stale", "other"):
        (tmp_path / "old" / name).write_text("old")
    before = contents(tmp_path)

    def failing_after(real, steps, fatal):
        def step(*arguments):
            real(*arguments)
            if next(steps) == fatal:
                raise trouble

        return step

    for fatal in count():
        with pytest.MonkeyPatch.context() as patch:
            steps = count()
            for name in ("mkdir", "write_bytes", "rename"):
                patch.setattr(Path, name, failing_after(getattr(Path, name), steps, fatal))
            try:
                write_folder(tmp_path / out, {"a": "new", "b": "new"}, ["stale"])
                break
            except (KeyboardInterrupt, BadInput):
                assert contents(tmp_path) == before
    assert fatal >= 7
    kept = {Path("other"): b"old"} if out == "old" else {}
    assert contents(tmp_path / out) == {Path("a"): b"new", Path("b"): b"new"} | kept


def test_a_wording_is_printed_with_a_warning_if_its_rule_has_changed(publish, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text(f'format = 1\ngame = "{SHIP}"\n[wording]\n"cheese.take" = "Nibble it."\n')
    run = publish(tmp_path, "--house", house, "--ruling", "cheese_taken=shown")
    assert run.status == 0 and "cheese.take may no longer be true" in run.err
    assert "Nibble it." in (tmp_path / "rulebook.md").read_text(encoding="utf-8")
