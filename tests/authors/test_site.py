"""An author's own Sphinx project, with the pages of their own game."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("sphinx", reason="the site needs the docs extra")

from mermaid_rules.adapters.sphinx.site import links
from tests.authors.support import PIG, write_game
from tests.site.support import build, text
from tests.test_docs import blocks

MANUAL = Path(__file__).parents[2] / "docs" / "own-site.md"
ODD = "<b>odd</b> {{ 7*7 }} `tick` *star*"

BARE = '''
from typing import Literal

from attrs import evolve, frozen

from mermaid_rules import define


@frozen(slots=False)
class Table(define.State):
    count: int = 0

    def scores(self):
        return (self.count,)


@frozen
class Add(define.Action):
    n: int


@frozen
class Turn(define.Choice):
    """Add 1 or 2. ODD"""

    def options(self, state):
        return (Add(1), Add(2))

    def answer(self, state, action, tell):
        state = evolve(state, count=state.count + action.n)
        return state, (Turn(0),) * (state.count < 3)


class Count(define.Definition):
    name = "NAME"
    players = 1

    def setup(self, players, edition):
        return Table(edition), (Turn(0),)
'''.replace("ODD", ODD)

FULL = BARE.replace("< 3", "< state.edition.numbers.top + (state.edition.rulings.index == 'late')")
FULL += '''
    title = "ODD"
    rules = {"turn": ("ODD", "Count to {top}. ODD"), "manners": "Be kind."}

    @frozen
    class rulings(define.Rulings):
        index: Literal["early", "late"] = define.ruling(
            "ODD?", {"early": "ODD", "late": "One more."}, rule="turn"
        )

    @frozen
    class numbers(define.Numbers):
        top: int = define.number(5, 1, 9, "ODD")

    @define.invariant
    def small(state):
        """ODD"""
        if state.count > state.edition.numbers.top + 2:
            yield "too great"

    invariants = (small,)
'''.replace("ODD", ODD)

CLAIMS = f"""
format = 1
game = "NAME"

[[claim]]
id = "index"
says = '''{ODD}
on two lines'''
maximum = "p.score"

[[claim]]
id = "low"
says = "The count stays below 6."
always = 'p.score < 6 or not fired("turn")'
"""

TESTS = """
import pytest

class TestCounting:
    @pytest.mark.rule("turn")
    @pytest.mark.ruling("index", "late")
    def test_one_more(self): ...
"""

DERIVED = """
from mermaid_rules.island import MermaidIsland
from mermaid_rules.island.rules import rest

def hungry(usual, state, seat, tell):
    return False

class Hungry(MermaidIsland):
    name = "NAME"
    replaces = {rest.earns_bento: hungry}
"""


def site(tmp_path, index="", builder="html", **settings):
    """Builds the site of the game in `game`, which must raise no warning and have no dead link."""
    settings = {"extensions": ["mermaid_rules.adapters.sphinx"], "rulebook_games": ["../game"]} | (
        settings
    )
    assert build(tmp_path / "docs", index, builder, **settings) == (0, [])
    out = tmp_path / "docs" / "out"
    built = [page.relative_to(out).as_posix() for page in out.glob("[ez]*/**/*.html")]
    faults = links.faults(out, built, "index.html")
    assert [fault for fault in faults if not fault.endswith("link to #")] == []
    return out


def names(folder):
    return {page.relative_to(folder).as_posix()[:-5] for page in folder.rglob("*.html")}


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    files = {"claims.toml": CLAIMS, "test_count.py": TESTS}
    name = write_game(folder / "game", FULL, **files)
    small = f'format = 1\ngame = "{name}"\n[house]\ntop = 3\n[wording]\nmanners = "Say <b>please."'
    (folder / "game/small.toml").write_text(small)
    index = ":rule:`turn` :ruling:`index` :claim:`low` :claim:`zh/index`"
    houses = {name: "../game/small.toml"}
    return site(folder, index, rulebook_languages=["en", "zh"], rulebook_houses=houses), name


def test_the_pages_that_apply_are_built_and_the_roles_lead_to_them(full):
    out, name = full
    assert names(out / "en" / name) == {
        *("index", "rules", "quick", "invariants", "vocabulary"),
        *("rulings/index", "rulings/index~", "claims/index", "claims/index~", "claims/low"),
        *("source/game.game", "source/game.test_count"),
    }
    assert re.findall(r'href="(\w\w)/[\w-]+/(.*?)"', text(out / "index.html")) == [
        ("en", "rules.html#turn"),
        ("en", "rulings/index~.html"),
        ("en", "claims/low.html"),
        ("zh", "claims/index~.html"),
    ]


def test_a_rule_has_its_standard_numbers_and_links_to_its_code_tests_and_claims(full):
    out, name = full
    turn, manners = text(out / "en" / name / "rules.html").split('<section id="manners">')
    for part in ("Count to 5.", "game.html#Turn", "#TestCounting.test_one_more", "claims/low.html"):
        assert part in turn
    assert "Be kind." in manners
    assert "Book" not in turn


def test_a_rule_also_has_the_text_of_the_house_rule_file(full):
    out, name = full
    page = (out / "en" / name / "rules.html").read_text(encoding="utf-8")
    turn, manners = page.split('<section id="manners">')
    assert "Under small.toml: </strong>Count to 3." in turn
    assert "Under small.toml: </strong>Say &lt;b&gt;please." in manners


def test_a_verdict_says_how_and_under_which_edition_it_was_reached(full):
    out, name = full
    claim = text(out / "en" / name / "claims/low.html")
    assert "Proved with top=3: The count stays below 6." in claim  # With 5 it is false.
    assert "a search of every state" in claim
    assert "z3" not in claim
    for page in ("claims/low", "claims/index", "rules", "rulings/index~", "invariants"):
        assert "with top=3" in text(out / "en" / name / f"{page}.html"), page
    assert "badge proved" in text(out / "en" / name / "invariants.html")
    assert 'class="stepper"' in text(out / "en" / name / "rulings/index~.html")


def test_each_command_that_a_page_offers_runs(full, cli, monkeypatch):
    out, _ = full
    monkeypatch.chdir(out.parent.parent)
    pages = "".join(map(text, out.glob("en/**/*.html")))
    offered = set(re.findall("<pre>mermaid-rules (?!replay)(.*?)<", pages))
    assert "check low --game ./game --house game/small.toml" in offered
    for command in offered:
        one = [] if command.startswith("rulings") else ["--workers", "1"]
        assert cli(*shlex.split(command), *one).status == 0, command


def test_an_authors_words_stay_text_and_no_page_tells_where_it_was_built(full):
    out, name = full
    for page in out.rglob("*.html"):
        raw = page.read_text(encoding="utf-8")
        assert "<b>odd" not in raw, page
        assert str(out.parent.parent) not in raw, page
    for page in ("index", "rules", "invariants", "rulings/index~", "claims/index~"):
        assert ODD in text(out / "zh" / name / f"{page}.html").partition('"rulebook"')[2], page


def test_a_bare_game_in_a_chinese_project_leaves_the_authors_files_alone(tmp_path):
    name = write_game(tmp_path / "game", BARE)
    own = {
        "zh/notes.rst": ":orphan:\n\n札记\n====\n",
        "zh/mine.page": "mine",
        "en/.gitignore": "mine",
        "_static/site.css": "mine",
    }
    for file, content in own.items():
        (tmp_path / "docs" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "docs" / file).write_text(content, encoding="utf-8")
    settings = {"language": "zh_CN", "html_theme": "furo", "html_static_path": ["_static"]}
    out = site(
        tmp_path, f":rule:`turn`\n\n.. toctree::\n\n   zh/{name}/index", "dirhtml", **settings
    )
    pages = ("", "rules/", "quick/", "vocabulary/", "source/game.game/")
    assert names(out / "zh" / name) == {f"{page}index" for page in pages}
    assert not (out / "en").exists()
    assert not (tmp_path / "docs/zh/.gitignore").exists()
    assert {file: text(tmp_path / "docs" / file) for file in own} == own
    assert "rulebook" not in text(out / "zh/notes/index.html")


def test_a_page_that_links_to_a_claim_that_has_gone_is_warned_of(tmp_path):
    write_game(tmp_path / "game", BARE, **{"claims.toml": CLAIMS})
    site(tmp_path, ":claim:`low`")
    (tmp_path / "game/claims.toml").unlink()
    with pytest.raises(AssertionError, match="target not found: low"):
        site(tmp_path, ":claim:`low`")
    assert not list(tmp_path.glob("docs/en/*/claims/*"))


@pytest.mark.parametrize(
    ("files", "settings", "said"),
    [
        ({"game.py": BARE.replace("action.n", "action.m")}, {}, r"game\.py:\d+: .*AttributeError"),
        ({"game.py": f"{BARE}\n    def svg(*_): 1 / 0"}, {}, r"game\.py:\d+: .*ZeroDivisionError"),
        ({"claims.toml": CLAIMS.replace("p.score", "p.scor")}, {}, r"claims\.toml: .*scor"),
        ({"claims.toml": "format = 1\n[["}, {}, r"claims\.toml: "),
        ({"test_it.py": "\ndef ("}, {}, r"test_it\.py:2: SyntaxError"),
        ({"../docs/en/source/index.rst": ""}, {}, r"index\.rst: .*same address"),
        ({}, {"rulebook_games": ["../gone"]}, "gone: there is no such folder"),
        ({}, {"rulebook_games": ["gone"]}, "conf.py: rulebook_games 1: .*gone"),
        ({}, {"rulebook_houses": {"gone": "a.toml"}}, "conf.py: rulebook_houses: .*gone"),
        ({}, {"rulebook_languages": ["de"]}, "conf.py: rulebook_languages 1: .*de"),
        ({}, {"rulebook_workers": 0}, "conf.py: rulebook_workers: expected"),
    ],
)
def test_a_mistake_stops_the_build_with_its_place(tmp_path, files, settings, said):
    (tmp_path / "docs/en/source").mkdir(parents=True)
    write_game(tmp_path / "game", BARE, **files)
    with pytest.raises(SystemExit, match=said):
        site(tmp_path, **settings)


@pytest.mark.slow
def test_a_derived_game_shows_its_replacement_and_none_of_the_stored_verdicts(tmp_path):
    name = write_game(tmp_path / "game", DERIVED)
    game = site(tmp_path, ":rule:`rest.bento`") / "en" / name
    assert not names(game) & {"odds", "invariants", "claims/index"}
    rule = re.search('(?s)<section id="rest.bento">.*?</section>', text(game / "rules.html"))[0]
    assert re.findall('href="source/(.*?).html', rule)[:2] == [
        "game.game",
        "mermaid_rules.island.rules.rest",
    ]
    assert 'class="stepper"' not in text(game / "rulings/rest_card.html")


@pytest.mark.slow
def test_the_manuals_example_builds_with_workers_and_shows_an_edit(tmp_path):
    shutil.copytree(PIG, tmp_path / "pig")
    (tmp_path / "docs").mkdir()
    example = {block.language: block.text for block in blocks(text(MANUAL))}
    for language, file in {"python": "conf.py", "rst": "index.rst", "toml": "small.toml"}.items():
        (tmp_path / "docs" / file).write_text(example[language], encoding="utf-8")

    def rules():
        _, *arguments = shlex.split(example["sh"])
        command = [sys.executable, "-m", "sphinx", "-j2", "-Drulebook_workers=2", *arguments]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stderr
        return text(tmp_path / "docs/_build/en/pig/rules.html")

    assert "loses the pot" in rules()
    assert "Proved" in text(tmp_path / "docs/_build/en/pig/claims/one-winner.html")
    game = tmp_path / "pig/game.py"
    game.write_text(game.read_text().replace("loses the pot", "spills the pot"))
    assert "spills the pot" in rules()
