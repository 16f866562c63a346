"""A bare `check`, `--detail` and `--list`. The shipped games' verdicts are the stored ones."""

import re
from functools import cache
from pathlib import Path

import pytest
from attrs import evolve

from mermaid_rules import Game
from mermaid_rules.cli.output import Printer
from mermaid_rules.cli.overview import MOST_LINES
from mermaid_rules.drawing.columns import width
from mermaid_rules.verify import checking, ledger
from mermaid_rules.verify.claim_words import claim_name
from mermaid_rules.verify.stored import stored_results
from tests.stray import stray

GAMES = ["mermaid-island", "abandon-ship"]
SOLVERS_WORDS = ["z3", "unsat", "induction", "unrolling", "lemma", "budget"]


@cache
def stored(game):
    return {(result.claim.id, result.players): result for result in stored_results(game)}


@pytest.fixture
def check(cli, monkeypatch):
    def run(*arguments, edit=lambda result: result, columns=100):
        def decided(jobs, *_, **__):
            return [edit(stored(j.claim.game)[j.claim.id, j.scope.players]) for j in jobs]

        monkeypatch.setattr(checking, "run", decided)
        monkeypatch.setattr(Printer, "room", lambda _, indent: columns - indent)
        return cli("check", "--workers", 1, *arguments)

    return run


def main_claims(game):
    return next(iter(ledger.chapters(game).values()))


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize("columns", [80, 100])
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("game", GAMES)
def test_a_bare_check_has_every_verdict_and_one_game_in_sixty_lines(check, game, language, columns):
    run = check("--game", game, "--lang", language, columns=columns)
    lines = run.out.splitlines()
    assert run.status == 0
    assert len(lines) <= MOST_LINES == 60
    assert max(map(width, lines)) <= columns
    for claim in main_claims(game):
        assert sum(line.startswith(f"  {claim_name(claim)[language]}") for line in lines) >= 1
    if language == "zh":
        assert stray(run.out) == []
    else:
        assert run.out.count("A game against") == 1
        assert [word for word in SOLVERS_WORDS if word in run.out] == []


def test_the_books_mistakes_come_first_and_ours_are_not_among_them(check):
    wrong, rest = flat(check().out).split("A game against “Nobody gets to the temple and back")
    assert "What the book gets wrong False: Nobody gets to the temple and back" in wrong
    assert "rip current" not in wrong
    assert "temple-needs-the-tide: proved for 1 player; refuted for 3-6 players" in rest
    assert "proved for 5-6 players; our sentence, not the book's" in rest
    assert "temple-shortest-trip: proved for 3-6 players (the least is 3)" in rest


def test_the_ships_game_is_one_that_gets_stuck(check):
    said = flat(check("--game", "abandon-ship").out)
    assert "someone can always move.”" in said
    assert "True with a changed rule: Someone can always move until the game is over." in said


def test_an_open_verdict_is_never_left_out(check):
    def undecided(result):
        if (result.claim.id, result.players) != ("temple-round-trip", 6):
            return result
        return evolve(result, verdict="unknown", grounds="none")

    run = check(edit=undecided)
    assert run.status == 1
    assert "temple-round-trip: proved for 1, 3-5 players; unknown for 6 players" in run.out
    assert "neither shown true nor shown false" in run.out


def test_a_surprise_is_the_game_that_matters(check):
    def surprising(result):
        is_chosen = result.claim.id == "temple-late-start"
        return evolve(result, verdict="refuted") if is_chosen else result

    said = flat(check(edit=surprising).out)
    assert "A game against “A player who idles in round 1" in said
    assert "! Expected: proved." in said


def test_detail_shows_every_formula_game_and_method(check):
    said = flat(check("--detail", "--players", 1).out)
    assert "proved for 1 player: z3 shows that no game breaks it. Method: unrolling" in said
    solo = [claim for claim in main_claims(GAMES[0]) if (claim.id, 1) in stored(GAMES[0])]
    assert all(flat(claim.formula) in said for claim in solo)
    games = sum(bool(stored(GAMES[0])[claim.id, 1].witness) for claim in solo)
    assert said.count("The game, for 1 player") == games > 1


def test_an_authors_verdicts_have_their_sentences_and_their_range(cli, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('format = 1\ngame = "pig"\n[house]\ngoal = 6\n')
    pig = Path(__file__).parent.parent / "examples" / "pig"
    said = flat(cli("check", "--game", pig, "--house", house, "--workers", 1).out)
    assert (
        "goal-wins: proved for 2 players Whoever has banked the goal wins. (in every game)" in said
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_list_has_every_claim_and_decides_none(cli, game, monkeypatch):
    monkeypatch.delattr(checking, "run")
    listed = cli("check", "--list", "--game", game, "--json").lines
    assert [line["claim"] for line in listed] == [c.id for c in ledger.shipped_claims(game)]
    assert [line["claim"] for line in listed if line["main"]] == [c.id for c in main_claims(game)]
    chinese = cli("check", "--list", "--game", game, "--lang", "zh").out
    assert stray(chinese) == []
    names = [line.partition("：")[0] for line in chinese.splitlines() if "：" in line[:30]]
    names = [name for name in names if not name.startswith(" ")]
    assert ledger.select(names, ledger.shipped_claims(game)) == ledger.shipped_claims(game)


def test_the_list_follows_the_house_rules(cli, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('format = 1\ngame = "mermaid-island"\n[house]\ncarry_limit = 1\n')
    usual, changed = (
        cli("check", "--list", "momonga-fifth-card", *more).out for more in ([], ["--house", house])
    )
    assert usual.startswith("momonga-fifth-card: ")
    assert usual != changed


def test_the_count_of_examples_is_checked(cli):
    run = cli("check", "--examples", 0)
    assert run.status == 2
    assert "--examples" in run.err


def test_the_game_that_matters_says_how_it_was_done(check):
    assert "and has made a prank jump." in flat(check().out)
    assert re.search(r"After turn \d+, . has no die", flat(check("--game", "abandon-ship").out))


def test_witnesses_are_saved_in_the_language_of_the_output(check, tmp_path):
    for _ in range(2):  # The second run finds its own file, and keeps it.
        run = check("temple-washed-home", "--players", 1, "--lang", "zh", "--witnesses", tmp_path)
        assert run.status == 0
    (saved,) = tmp_path.iterdir()
    assert stray(saved.read_text(encoding="utf-8")) == []
    assert Game.load(saved) == Game.loads(stored(GAMES[0])["temple-washed-home", 1].witness)
