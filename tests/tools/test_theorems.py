"""The stored theorems cannot outlive a change of the engine."""

import shutil

import pytest
from attrs import evolve

from mermaid_rules.core.files import PACKAGE
from mermaid_rules.games import SHIPPED
from mermaid_rules.verify import theorems as stored
from tools.generate import theorems
from tools.generate.command import main

GAME = "mermaid-island"


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A copy of the file. The theorems as first stored stand in for the prover."""
    true = stored.stored_theorems(GAME)
    monkeypatch.setattr(stored, "shipped", lambda *parts: tmp_path / parts[-1])
    monkeypatch.setattr(theorems, "engine_digest", lambda _: "engine")
    monkeypatch.setattr(
        theorems,
        "attempt",
        lambda _, players, names: [
            t for t in true if t.players == players and t.invariant in names
        ],
    )
    stored.theorems_path(GAME).write_text(theorems.text("engine", true), "utf-8")
    return stored.theorems_path(GAME)


def generate(*arguments):
    return main(["invariants", *arguments, "--game", GAME, "--workers", "1"])


@pytest.mark.parametrize("game", SHIPPED)
def test_the_stored_key_is_that_of_the_engine(game):
    text = theorems.text(theorems.engine_digest(game), stored.stored_theorems(game))
    assert stored.theorems_path(game).read_text("utf-8") == text, "run tools.generate invariants"


@pytest.mark.parametrize(
    "damage", [('"tested"', '"proved"'), ("{", "<<<"), ('"key": "', '"key": "0')]
)
def test_a_changed_file_is_stale_until_it_is_renewed(path, damage):
    right = path.read_text("utf-8")
    assert generate("--check") == 0
    path.write_text(right.replace(*damage, 1), "utf-8")
    assert generate("--check") == 1
    assert generate() == 0 and path.read_text("utf-8") == right


def test_a_theorem_that_is_not_proved_again_fails_the_check(path, monkeypatch, capsys):
    prover = theorems.attempt
    monkeypatch.setattr(
        theorems, "attempt", lambda *question: [evolve(prover(*question)[0], is_proved=False)]
    )
    assert generate("--check") == 1
    assert "tried afresh, it comes out differently" in capsys.readouterr().err


def test_the_key_follows_the_rules_and_invariants_but_not_comments(tmp_path, monkeypatch):
    copy = tmp_path / PACKAGE.name
    for folder in ("core", "island"):
        shutil.copytree(PACKAGE / folder, copy / folder, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(theorems, "PACKAGE", copy)
    digests = [theorems.engine_digest(GAME)]
    for name, line in [
        ("island/rules/flood.py", "# A comment."),
        ("island/bot.py", "choose = None"),
        ("island/verify/backend.py", "ENGINE = None"),
        ("island/scoring.py", "score = None"),
        ("island/rules/flood.py", "DONE = None"),
        ("island/invariants/_ledger.py", "DOCK = None"),
        ("core/values.py", "plus = None"),
    ]:
        (copy / name).write_text(f"{(copy / name).read_text('utf-8')}{line}\n", "utf-8")
        digests.append(theorems.engine_digest(GAME))
    assert len(set(digests[:4])) == 1 and len(set(digests)) == 5
