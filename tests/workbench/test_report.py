"""The editor's report, read back as a designer's browser would read it."""

import json
import os
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.verify import ledger
from mermaid_rules.workbench.readings import matrix
from mermaid_rules.workbench.readings.stored import stored_rows
from mermaid_rules.workbench.report.questions import narrowed
from mermaid_rules.workbench.simulate import simulate

EXAMPLES = Path(__file__).parents[2] / "examples"
ISLAND = definition_of("mermaid-island")
HEAD = 'format = 1\ngame = "mermaid-island"\n'
HOUSE = f"""{HEAD}
[rulings]
wash_rounding = "up"
rest_card = "spent"
[house]
rounds = 2
[notes]
rounds = {{ en = "A short game.", zh = "短局。" }}
wash_rounding = "The sea is greedy."
"""
CLAIMS = f"""{HEAD}
[[claim]]
id = "third-round"
says = "There is a third round."
players = [1]
possible = "round == 3"
instead = ["second-round"]
[[claim]]
id = "second-round"
says = "There is a second round."
players = [1]
possible = "round == 2"
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.html = Path(path).read_text(encoding="utf-8")
        self.tags, self.words = [], []
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)

    def values(self, key):
        return [attributes[key] for _, attributes in self.tags if key in attributes]

    def section(self, name):
        return re.search(f'<section id="{name}">.*?</section>', self.html, re.DOTALL)[0]


@pytest.fixture
def report(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text(HOUSE, encoding="utf-8")
    Path("claims.toml").write_text(CLAIMS, encoding="utf-8")

    def run(*arguments, status=0):
        done = cli("report", "--workers", 1, "--force", "--json", *arguments)
        assert done.status == status, done.err
        (line,) = done.lines
        page = Page(line["file"])
        page.line = line
        return page

    return run


OURS = "--house", "house.toml", "--claims", "claims.toml", "--players", 1, "--games", 20


def test_a_whole_report_stands_alone_and_is_about_the_editors_rules(report):
    page = report(*OURS, "--setups", 1)
    order = ["verdicts", "questions", "changes", "dead", "numbers", "edition"]
    assert page.line == {
        "file": "report.html",
        "game": "mermaid-island",
        "language": "en",
        "sections": order,
        "findings": [],
        "ranked": page.line["ranked"],
        "mended": [],
    }
    assert [a["id"] for tag, a in page.tags if tag == "section"] == order
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert not page.values("src")
    assert not re.search(r"url\(|@import", page.html)
    assert all(link[1:] in ids or link.startswith("data:") for link in page.values("href"))

    false, true = page.section("verdicts").split("What is proved")
    assert "third round" in false and "third round" not in true
    assert "True instead: </b>There is a second round." in false
    assert "<svg" in false
    assert "13,824 readings" in page.section("questions")
    assert "play can differ in round 2, and no sooner" in page.section("changes")
    assert "this edition changes 1 claim." in page.html
    assert 'href="#rule-boat.limit"' in page.section("dead")
    run = simulate(ISLAND.house("house.toml").edition, 1, games=20)
    assert run.mean.points() in page.section("numbers")
    assert "solved for this report" in page.section("numbers")
    assert "Proposed for this edition" in page.section("edition")


@pytest.mark.parametrize(("language", "note"), [("en", "A short game."), ("zh", "短局。")])
def test_the_edition_marks_each_change_and_carries_each_note(report, language, note):
    page = report("--house", "house.toml", "--only", "edition", "--lang", language)
    text = page.section("edition")
    assert "<del>6</del><ins>2</ins>" in text
    assert {"en": "<del>down</del><ins>up</ins>", "zh": "<del>下</del><ins>上</ins>"}[
        language
    ] in text
    assert ISLAND.spec.rulings["wash_rounding"].question[language] not in text
    assert (text.count(note), text.count("The sea is greedy.")) == (1, 1)
    assert [i[5:] for i in page.values("id") if i.startswith("rule-")] == list(ISLAND.spec.rules)
    saved = next(link for link in page.values("href") if link.startswith("data:"))
    Path("saved.toml").write_text(unquote(saved.partition(",")[2]), encoding="utf-8")
    assert ISLAND.house("saved.toml") == ISLAND.house("house.toml")


@pytest.mark.parametrize("game", ["mermaid-island", "abandon-ship"])
def test_every_number_shows_in_some_rule_of_the_edition(game):
    book = definition_of(game).standard()
    shown = {
        key for reading in definition_of(game).rulebook(book).values() for key in reading.numbers
    }
    assert not set(book.numbers.keys()) - shown


@pytest.mark.slow
def test_the_books_example_is_repaired_unasked(report):
    text = report("--only", "repairs").section("repairs")
    assert "example: 5 faults" in text and "Changing 3 moves" in text and "<svg" in text


def test_the_books_own_edition_has_no_marks(report):
    assert not {"ins", "del"} & {tag for tag, _ in report("--only", "edition").tags}


@pytest.mark.parametrize(
    ("terms", "stored"), [((), True), (("--ruling", "wash_rounding=up"), False)]
)
def test_the_stored_ratings_are_shown_for_the_books_rules_alone(report, terms, stored):
    page = report("--only", "numbers", "--players", 1, "--games", 2, *terms)
    assert ("Earned in" in page.html, "None is proposed" in page.html) == (stored, not stored)


def test_the_stored_matrix_is_not_used_under_other_numbers(report):
    asked = "temple-round-trip", "--only", "questions"
    book, ours = report(*asked), report(*asked, "--house", "house.toml")
    assert "from the stored matrix" in book.html and "Ask first" in book.html
    assert "from the stored matrix" not in ours.html and "Ask first" not in ours.html


@pytest.mark.slow
def test_a_stored_row_cut_down_to_the_open_readings_is_the_row_that_the_solver_finds():
    claims = ledger.select(["temple-round-trip"], ledger.shipped_claims())
    (task,) = matrix.plan(claims, Terms({"rest_card": "returns"}), None, 100)
    whole = next(row for row in stored_rows("mermaid-island") if row.claim == claims[0])

    def facts(row):
        line = row.as_json()
        return line | {"outcomes": [o | {"witness": 0, "seat": 0} for o in line["outcomes"]]}

    assert facts(narrowed(whole, task)) == facts(matrix.row_for(task)) != facts(whole)


@pytest.mark.slow
def test_repairs_and_a_finding(report):
    Path("claims.toml").write_text(CLAIMS.replace("instead", 'expect = "proved"\ninstead'))
    asked = "--only", "verdicts,repairs", "--repair", "third-round", "--ruling", "solo_length=six"
    page = report(*OURS, *asked, status=1)
    assert page.line["findings"] == ["verdicts"]
    assert "Expected: proved." in page.section("verdicts")
    assert "rounds: 2 -&gt; 3" in page.section("repairs")


def test_users_text_stays_text(report):
    odd = '</script></style><i onclick="x">{0} & </title>'
    quoted, name = json.dumps(odd), "<u>{x}&amp;.toml"
    Path(name).write_text(
        f'{HEAD}[rulings]\nwash_rounding = "up"\n[house]\nrounds = 2\n'
        f'[notes]\nrounds = {quoted}\nwash_rounding = {quoted}\n"boat.limit" = {quoted}\n'
    )
    Path("claims.toml").write_text(
        f"{HEAD}[[claim]]\nid = {quoted}\nsays = {quoted}\nsource = {quoted}\n"
        'players = [1]\npossible = "round == 2"\n'
    )
    Path("<s>.toml").write_text(
        ISLAND.write_record(*_solo_start(ISLAND.house(name).edition)), encoding="utf-8"
    )
    asked = "--claims", "claims.toml", "--players", 1, "--skip", "dead,numbers"
    page = report("--house", Path(name).resolve(), "--record", "<s>.toml", *asked)
    assert not page.values("onclick")
    assert not {"u", "s"} & {tag for tag, _ in page.tags}
    words = "".join(page.words)
    assert words.count(odd) == 7
    assert name in words and "<s>.toml" in words
    assert str(Path.cwd()) not in page.html


def _solo_start(edition):
    state, actions = (start := ISLAND.start(1, edition)), []
    while not state.is_over:
        actions.append(state.legal_actions()[0])
        state = state.apply(actions[-1])
    return start, actions


def test_abandon_ship_gets_the_sections_that_apply(report):
    asked = "--only", "numbers", "--games", 3, "--players", 3
    page = report("--game", "abandon-ship", *asked, "--lang", "zh")
    assert page.line["sections"] == ["numbers", "edition"]
    assert definition_of("abandon-ship").standard().caveat.zh in page.html
    assert "各座位的胜率" in page.html and "单人评级" not in page.html


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--only", "verdict5"], "verdicts"),
        (["--skip", "edition"], "every report ends with it"),
        (["--players", 2], "--players 2"),
        (["--games", 0], "--games"),
        (["--record", "missing.toml"], "missing.toml"),
        (["--record", EXAMPLES / "ship-game.toml"], "ship-game.toml"),
        (["--repair", "no-such-claim"], "no-such-claim"),
        (["--only", "dead", "--setups", 1], "--setups"),
        (["--out", "nowhere/report.html"], "folder"),
    ],
)
def test_bad_input_leaves_the_old_report(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("report.html").write_text("old")
    done = cli("report", "--force", *arguments)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
    assert "--force" in cli("report").err
    assert Path("report.html").read_text() == "old"


@pytest.mark.slow
def test_it_fits_a_phone_and_needs_no_script(report):
    api = pytest.importorskip("playwright.sync_api", reason="needs the browser extra")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on the PATH")
    report(*OURS, "--skip", "dead,questions")
    address = Path("report.html").resolve().as_uri()
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium,
            chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
            args=["--disable-background-networking", "--no-proxy-server"],
        )
        for script in (True, False):
            size = {"width": 360, "height": 700}
            page = browser.new_page(viewport=size, java_script_enabled=script, offline=True)
            page.goto(address)
            assert page.locator("#game-1 svg").is_visible()
            assert page.locator("#game-1 button").first.is_visible() == script
            assert page.evaluate("document.documentElement.scrollWidth") == 360
