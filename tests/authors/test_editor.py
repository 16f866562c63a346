"""`report`, `repair`, `odds` and `solve` on games from outside the package."""

import pytest

import mermaid_rules as mr
from mermaid_rules.core.errors import BadInput
from mermaid_rules.verify import claim
from mermaid_rules.workbench.repair import rulings
from mermaid_rules.workbench.repair.claims import repair_claims
from mermaid_rules.workbench.solve import random_setup, solve
from tests.authors.support import EXAMPLES, PIG, write_game
from tests.workbench.test_report import Page

BARE = """
from attrs import evolve, frozen
from mermaid_rules import define

@frozen(slots=False)
class Table(define.State):
    taken: tuple[int, ...]
    left: int = 4
    def scores(self):
        return tuple(-n for n in self.taken)

@frozen
class Take(define.Action):
    n: int

@frozen
class Turn(define.Choice):
    def options(self, state):
        return tuple(Take(n) for n in (1, 2) if n <= state.left)
    def answer(self, state, action, tell):
        taken = define.put(state.taken, self.seat, state.taken[self.seat] + action.n)
        state = evolve(state, taken=taken, left=state.left - action.n)
        return state, (Turn((self.seat + 1) % len(taken)),) if state.left else ()

class Bare(define.Definition):
    name = "NAME"
    def setup(self, players, edition):
        return Table(edition, taken=(0,) * players), (Turn(0),)
"""
STONES = '''
from attrs import evolve, frozen
from mermaid_rules import define

@frozen
class Rulings(define.Rulings):
    greed: str = define.ruling("可以拿<b>三</b>颗吗？", {"no": "不<b>可以</b>。", "yes": "可以。"})

@frozen
class Numbers(define.Numbers):
    heap: int = define.number(4, 1, 9, "<b>石子</b>数")

@frozen(slots=False)
class Table(define.State):
    taken: tuple[int, ...]
    left: int = 4
    def scores(self):
        return self.taken

@frozen
class Take(define.Action):
    n: int

@frozen
class Turn(define.Choice):
    """轮流拿一到<b>两</b>颗石子。"""
    def options(self, state):
        most = 3 if state.edition.rulings.greed == "yes" else 2
        return tuple(Take(n) for n in range(1, min(most, state.left) + 1))
    def answer(self, state, action, tell):
        taken = define.put(state.taken, self.seat, state.taken[self.seat] + action.n)
        state = evolve(state, taken=taken, left=state.left - action.n)
        return state, (Turn((self.seat + 1) % len(taken)),) if state.left else ()

class Stones(define.Definition):
    name, title = "NAME", "拿<b>石子</b>"
    players = (1, 2)
    rulings, numbers = Rulings, Numbers
    def setup(self, players, edition):
        return Table(edition, taken=(0,) * players, left=edition.numbers.heap), (Turn(0),)
'''
CLAIMS = """
format = 1
game = "NAME"
[[claim]]
id = "four"
says = "可以拿到<b>四</b>颗。"
players = [2]
possible = "p.score >= 4"
[[claim]]
id = "three"
says = "第一步就能拿三颗。"
possible = "step == 1 and p.score == 3"
"""
DERIVED = """
from mermaid_rules.island import MermaidIsland
from mermaid_rules.island.rules import flood

def nothing(usual, state, seat, tell):
    return 0

class Derived(MermaidIsland):
    name = "NAME"
"""
REPLACING = DERIVED + "    replaces = {flood.wash_loss: nothing}\n"


@pytest.fixture
def stones(tmp_path):
    """A game in Chinese only, with markup in all its words."""
    write_game(tmp_path / "stones", STONES, **{"claims.toml": CLAIMS})
    return mr.load_game(tmp_path / "stones")


@pytest.fixture
def report(cli, tmp_path):
    def run(game, *arguments):
        out = tmp_path / "report.html"
        done = cli("report", "--game", game, "--out", out, "--workers", 1, "--json", *arguments)
        assert done.status == 0, done.err
        page = Page(out)
        page.sections, page.text = done.lines[0]["sections"], "".join(page.words)
        return page

    return run


def greedy_record(game, path):
    """A record whose first move is legal only under the other ruling."""
    played = mr.Game(mr.new_game(game, 2, rulings={"greed": "yes"}))
    played = played.apply(played.state.legal_actions()[-1])
    path.write_text(played.dumps().replace('"yes"', '"no"'), encoding="utf-8")
    return path


def test_a_bare_games_report_says_what_it_lacks(report, tmp_path):
    write_game(tmp_path / "bare", BARE)
    page = report(tmp_path / "bare", "--games", 20)
    assert page.sections == ["dead", "numbers", "edition"]
    assert "The game has no claims" in page.text and "the game has no rulings" in page.text
    assert not [w for w in ("book", "Line numbers", "0 of 0", "Slips") if w in page.text]
    assert "<p></p>" not in page.html and "<tbody></tbody>" not in page.html


def test_a_whole_report_keeps_an_authors_words_as_text(report, stones, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text(f'format = 1\ngame = "{stones}"\n[house]\nheap = 5\n')
    record = greedy_record(stones, tmp_path / "record.toml")
    page = report(stones, "--house", house, "--record", record, "--games", 20, "--lang", "zh")
    assert len(page.sections) == 7
    for words in ("拿<b>石子</b>", "不<b>可以</b>", "<b>石子</b>数", "<b>两</b>颗", "<b>四</b>颗"):
        assert words in page.text and words not in page.html
    assert "首先要问：可以拿<b>三</b>颗吗？" in page.text
    assert "<del>4</del><ins>5</ins>" in page.section("edition")
    assert "原书" not in page.text
    ids = page.values("id")
    assert all(link[1:] in ids or link.startswith("data:") for link in page.values("href"))


def test_a_record_is_repaired_by_a_ruling_and_not_by_moves(cli, stones, tmp_path):
    run = cli("repair", greedy_record(stones, tmp_path / "record.toml"), "--workers", 1)
    assert run.status == 0 and "ruling greed: no -> yes" in run.out
    assert f"changed moves does not apply to {stones}" in run.out


@pytest.mark.parametrize(
    ("arguments", "changes"),
    [
        (["three"], {"greed": "yes"}),
        (["four"], {"heap": 5}),
        (["three", "four"], {"heap": 5, "greed": "yes"}),
        (["three", "--ruling", "greed=no"], None),
        (["four", "--range", "heap=6-9", "--steps", 1], None),
    ],
)
def test_claims_are_repaired_one_reading_at_a_time(cli, stones, arguments, changes):
    (line,) = cli("repair", "--game", stones, "--workers", 1, "--json", *arguments).lines
    assert (line["changes"] and {c["key"]: c["to"] for c in line["changes"]}) == changes
    assert line["smallest"] == line["verified"] == bool(changes) and not line["unknown"]


def test_no_repair_within_the_steps_is_not_called_none_within_the_ranges(cli, stones):
    run = cli("repair", "four", "--game", stones, "--range", "heap=9", "--steps", 4, "--workers", 1)
    assert "no repair within the ranges and 4 steps" in run.out


def test_making_a_given_impossible_is_no_repair(stones):
    asked = claim(stones, given="step == 1 and p.score == 3", always='p.seat == "B"')
    assert repair_claims([asked], players=[2], ranges=()).changes is None


def test_a_reading_that_is_not_decided_is_not_ruled_out(stones, monkeypatch):
    asked, is_met = claim(stones, possible="step == 1 and p.score == 3"), rulings._is_met

    def undecided_by_default(goal, edition, budget):
        return None if edition.rulings.greed == "no" else is_met(goal, edition, budget)

    monkeypatch.setattr(rulings, "_is_met", undecided_by_default)
    repair = repair_claims([asked], ranges=())
    assert repair.is_verified and repair.is_finding and repair.unknown == ((),)


@pytest.mark.parametrize("command", [["odds"], ["solve", "--setups", 1], ["report", "--setups", 1]])
def test_exact_figures_are_refused_in_one_sentence(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path / "derived", REPLACING)
    for game, cause in ((PIG, "pig"), (tmp_path / "derived", "replaces rules")):
        run = cli(*command, "--game", game)
        assert (run.status, run.out, run.err.count("\n")) == (2, "", 1) and cause in run.err


def test_a_game_that_replaces_a_rule_is_promised_nothing_exact(cli, report, tmp_path):
    name = write_game(tmp_path / "derived", REPLACING)
    page = report(tmp_path / "derived", "--only", "numbers", "--players", 1, "--games", 2)
    assert "label exact" not in page.section("numbers") and "replaces rules" in page.text
    with pytest.raises(BadInput, match="replaces rules"):
        solve(random_setup(mr.new_game(name, 1).edition, "otter"))
    record = tmp_path / "record.toml"
    text = (EXAMPLES / "book-example.toml").read_text(encoding="utf-8")
    record.write_text(text.replace("mermaid-island", name), encoding="utf-8")
    run = cli("repair", record, "--changes", 1, "--range", "rounds=7", "--workers", 1, "--json")
    assert run.lines[0]["faults"] and run.lines[0]["moves"] is None


def test_a_derived_game_with_the_books_rules_has_the_books_figures(cli, tmp_path):
    write_game(tmp_path / "derived", DERIVED)
    games = tmp_path / "derived", "mermaid-island"
    ours, book = (cli("odds", "--game", game, "--players", 1, "--json").lines for game in games)
    assert ours == book != []
    editions = (
        mr.new_game(g, 1, house={"rounds": 2}).edition for g in (mr.load_game(games[0]), games[1])
    )
    assert len({solve(random_setup(edition, "otter")).expected for edition in editions}) == 1
