"""Samples, best play and claims from a record, in the tools that take any claim."""

import html
from pathlib import Path

import pytest

from mermaid_rules.workbench.readings.changes import Answer, Comparison
from tests.authors.support import PIG, write_game

RECORD = """
format = 1
game = "NAME"
players = 2
moves = ["A: roll", "die 2", "A: hold"]
"""
CLAIMS = """
format = 1
game = "NAME"

[[claim]]
id = "busts"
says = "Busts are <b>common</b>."
frequency = 'fired("bust")'
policy = "random"
games = 100
at_least = "1/20"

[[claim]]
id = "first"
best_chance = "p.wins"
seat = "A"

[[claim]]
id = "late"
from = "ahead.toml"
always = 'step <= 3 or any(q.score >= 2 for q in players)'

[[claim]]
id = "plain"
never = "p.score == 1"
"""
LEFT_OUT = {
    "busts": "Left out: busts, as a sample proves nothing",
    "first": "Left out: first, as best play is worked out for one reading at a time",
    "late": "Left out: late, as a record fixes the rules",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Pig for two, to 3 points."""
    source = (PIG / "game.py").read_text(encoding="utf-8").replace('"pig"', '"NAME"')
    source = source.replace("number(100,", "number(3,").replace("range(2, 7)", "2")
    folder = tmp_path_factory.mktemp("questions")
    write_game(folder / "game", source, **{"claims.toml": CLAIMS, "ahead.toml": RECORD})
    return folder


@pytest.fixture
def run(cli, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("COLUMNS", "300")
    return lambda *arguments: cli(*arguments, "--game", "./game", "--workers", 1)


@pytest.mark.parametrize("start", [(), ("--from", "game/ahead.toml")])
def test_check_speaks_of_proofs_only_if_it_has_one(run, start):
    assert "A proof covers" in run("check", "plain", *start).out
    assert "A proof covers" not in run("check", "busts", *start).out


def test_the_matrix_says_what_it_leaves_out(run):
    done = run("matrix", "--json")
    assert done.status == 0
    assert {line["claim"] for line in done.lines if "claim" in line} == {"plain"}
    assert all(note in done.err for note in LEFT_OUT.values())


def test_diff_compares_best_play_and_leaves_out_the_rest(run):
    done = run("diff", "ending", "--json")
    changes = {line["claim"]: line["changes"] for line in done.lines if "claim" in line}
    assert changes == {"first": True, "plain": False}
    assert {name for name, note in LEFT_OUT.items() if note in done.err} == {"busts", "late"}


@pytest.mark.parametrize(("other", "changes"), [(0.5015, None), (0.503, True)])
def test_decimals_within_their_errors_are_not_called_the_same(other, changes):
    answers = Answer("proved", 0.5, error=0.001), Answer("proved", other, error=0.001)
    assert Comparison(None, 2, None, answers).changes is changes


@pytest.mark.parametrize("claim", LEFT_OUT)
def test_repair_refuses_them(run, claim):
    done = run("repair", claim)
    assert done.status == 2
    assert f"claim '{claim}': it cannot be repaired" in done.err


def test_the_report_keeps_samples_apart_from_proofs(run):
    assert run("report", "--force", "--games", 5).status == 0
    page = Path("report.html").read_text(encoding="utf-8")
    assert "<b>common" not in page
    samples, proofs = html.unescape(page).split("What is proved</h3>")
    samples = samples.split("Measured on sampled games, not proved</h3>")[1]
    assert "95% interval" in samples
    assert "Busts are" in samples
    assert "A's first move" in proofs
    assert "ahead.toml" in proofs


def test_the_site_shows_the_interval_the_strategy_and_the_record(folder):
    pytest.importorskip("sphinx", reason="the site needs the docs extra")
    from tests.authors.test_site import site
    from tests.site.support import text

    pages = {page.stem: text(page) for page in site(folder).glob("en/*/claims/*.html")}
    assert "Sampled: supported: Busts are" in pages["busts"]
    assert "95% interval" in pages["busts"]
    assert "badge proved" not in pages["busts"]
    assert "A's first move" in pages["first"]
    assert 'class="stepper"' in pages["late"]
    assert "The claim ranges over" not in pages["late"]
    assert [name for name in (*LEFT_OUT, "plain") if f"matrix {name}" in pages[name]] == ["plain"]
