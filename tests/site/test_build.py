"""What the built site holds, what fails its build, and how another project links to it."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

pytest.importorskip("sphinx", reason="the site needs the docs extra")

from typer.main import get_command

from mermaid_rules.adapters.sphinx.site import code, contents, findings, pages
from mermaid_rules.cli import application
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from mermaid_rules.verify import shipped_claims, wording
from mermaid_rules.verify.stored import stored_results
from mermaid_rules.verify.theorems import stored_theorems
from mermaid_rules.workbench.readings.stored import stored_divergences, stored_rows
from tests.site.support import build, text
from tests.stray import stray_in_page

TESTS = Path(__file__).parents[1]
OURS = {"extensions": ["mermaid_rules.adapters.sphinx.site"], "rulebook_tests": str(TESTS)}


@pytest.fixture
def faults(tmp_path, monkeypatch):
    """Builds with our extension but only the given pages, and says why the build failed."""

    def run(*generated, **settings):
        monkeypatch.setattr(contents, "pages", lambda *_: generated)
        status, said = build(tmp_path, "", **OURS | settings)
        assert status == (1 if said else 0)
        return [line.removeprefix("ERROR: ") for line in said]

    return run


@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_rule_has_its_words_citation_code_and_tests(site, game, language):
    page, rules = text(site / language / game / "rules.html"), definition_of(game)
    shown = dict(re.findall(r'<section id="(\w+\.\w+)">(.*?)</section>', page, re.DOTALL))
    assert list(shown) == list(rules.spec.rules)
    for name, reading in rules.rulebook(rules.standard()).items():
        assert reading.says[language] in shown[name]
        assert rules.spec.cite(reading.rule.source)[language] in shown[name]
        assert f'class="badge {reading.rule.standing}"' in shown[name]
        assert reading.rule.table or re.search(
            "source/mermaid.*source/tests", shown[name], re.DOTALL
        )


@pytest.mark.parametrize("game", SHIPPED)
def test_each_claim_has_its_stored_verdicts_and_witnesses(site, game):
    for claim, results in wording.by_claim(stored_results(game)):
        page = text(site / "en" / game / "claims" / f"{claim.id}.html")
        rows = re.findall(r'<tr><td class="together">(.*?)</td> <td><span class="badge (\w+)', page)
        assert rows == [
            (wording.counts(result.players for result in group).en, group[0].standing)
            for group in wording.alike(results)
        ]
        assert " ".join(claim.expression.split()) in page
        assert f"mermaid-rules check {claim.id}" in page
        witnessed = [f"{claim.id}-{result.players}.toml" for result in results if result.witness]
        assert re.findall('download="(.*?)"', page) == witnessed
        assert ('class="stepper"' in page) == bool(witnessed)


@pytest.mark.parametrize("game", SHIPPED)
def test_rulings_and_claims_link_to_each_other_and_each_option_has_its_game(site, game):
    folder = site / "en" / game
    pairs = [(ruling, row.claim.id) for row in stored_rows(game) for ruling in row.turns_on]
    assert pairs or not (TESTS.parent / "proofs" / game / "matrix.jsonl").exists()
    for ruling, claim in pairs:
        assert f'href="../claims/{claim}.html"' in text(folder / "rulings" / f"{ruling}.html")
        assert f'href="../rulings/{ruling}.html"' in text(folder / "claims" / f"{claim}.html")
    records = {
        (each.ruling, each.option): each.divergence.record for each in stored_divergences(game)
    }
    for ruling in definition_of(game).spec.rulings.values():
        page = text(folder / "rulings" / f"{ruling.id}.html")
        assert ruling.evidence.en in page
        for option in [*ruling.options][1:]:
            assert (f'id="game-{option}"' in page) == bool(records[ruling.id, option])


@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.parametrize(("language", "tested"), [("en", "only tested"), ("zh", "仅经测试")])
def test_each_invariant_is_shown_as_proved_or_tested_with_the_reason(site, game, language, tested):
    page = text(site / language / game / "invariants.html")
    parts = dict(re.findall(r'(?s)<div class="option" id="(\w+)">(.*?)</div>', page))
    for theorem in stored_theorems(game):
        mark = wording.VERDICTS["proved"][language] if theorem.is_proved else tested
        lines = parts[theorem.invariant].split("<p>")
        why = theorem.why.en if language == "en" else re.match("[^ ]*", theorem.why.zh)[0]
        assert any(mark in line and why in line for line in lines)
    assert parts.keys() == definition_of(game).site_parts().invariants_in_chinese.keys()


def test_the_errata_set_the_books_example_beside_its_repair(site):
    page = text(site / "en/mermaid-island/errata.html")
    assert re.search("<td>C</td>\\s*<td>trek 3-3</td> <td>≠ ", page)
    book, repair = page.split('id="example-repair"')
    assert (book.count("✗ Fault"), repair.count("✗ Fault")) == (5, 0)


def test_the_command_line_accepts_each_command_that_a_page_offers(site):
    commands = get_command(application()).commands
    built = (text(path) for at in ("en", "zh") for path in (site / at).glob("*/**/*.html"))
    offered = {line for page in built for line in re.findall("<pre>mermaid-rules (.*?)<", page)}
    assert len(offered) > len(shipped_claims())
    for name, *arguments in map(shlex.split, offered):
        commands[name].make_context(name, arguments)
    assert re.findall('<section id="(.*?)"', text(site / "en/commands.html")) == ["top", *commands]


def test_a_page_and_its_twin_have_the_same_anchors(site):
    twins = [path.relative_to(site / "en") for path in (site / "en").glob("*/**/*.html")]
    assert len(twins) > len(shipped_claims())
    for name in twins:
        english, chinese = (
            re.findall(r' id="(.*?)"', text(site / at / name).partition("<article")[2])
            for at in ("en", "zh")
        )
        assert english == chinese, name


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_released_address_and_anchor_is_still_there(site, language):
    for name, *anchors in map(str.split, text(TESTS / "released/site.txt").splitlines()):
        page = (site / language / f"{name}.html").read_text(encoding="utf-8")
        assert [anchor for anchor in anchors if f' id="{anchor}"' not in page] == [], name


@pytest.mark.slow
def test_no_chinese_page_needs_english(site):
    """Source code stays as it is, and so do a few proper names, and the k of k-induction."""
    names = ("Sphinx", "Furo", "SHA-256", "k")
    code = (".highlight-python", ".digest")
    command_word = re.compile('<span class="(?:w|pre)">([^<]*)</span>')
    found = {}
    for path in sorted((site / "zh").rglob("*.html")):
        page = command_word.sub(r"\1", path.read_text(encoding="utf-8"))
        twins = ["code"] if path.stem == "glossary" else []  # It gives each term's English.
        for words in stray_in_page(page, names, (*code, *twins, ".language-switch")):
            found.setdefault(words, path.relative_to(site).as_posix())
    assert found == {}


@pytest.mark.parametrize(
    ("builder", "written"),
    [
        ("html", "index.html"),
        ("dirhtml", "index.html"),
        ("singlehtml", "index.html"),
        ("latex", "theirs.tex"),
    ],
)
def test_another_project_links_through_intersphinx(site, tmp_path, builder, written):
    links = {
        ":rule:`action.gather`": "en/mermaid-island/rules.html#action.gather",
        ":rule:`setup.players`": "en/mermaid-island/rules.html#setup.players",
        ":rule:`abandon-ship/setup.players`": "en/abandon-ship/rules.html#setup.players",
        ":rule:`沉船 <zh/sink.when>`": "zh/abandon-ship/rules.html#sink.when",
        ":ruling:`rest_card`": "en/mermaid-island/rulings/rest_card.html",
        ":rulebook:claim:`two-rests`": "en/mermaid-island/claims/two-rests.html",
    }
    _, (warning,) = build(
        tmp_path,
        " ".join([*links, ":rule:`no.such`"]),
        builder,
        project="theirs",
        extensions=["sphinx.ext.intersphinx", "mermaid_rules.adapters.sphinx"],
        intersphinx_mapping={"mermaid": ("https://example.org", str(site / "objects.inv"))},
    )
    page = text(tmp_path / "out" / written).replace("\\", "")
    assert re.findall('https://example.org/(.*?)["}]', page) == [*links.values()]
    assert "no.such" in warning


def test_a_rule_with_no_code_fails_the_build(faults, monkeypatch):
    assert faults() == []
    monkeypatch.setattr(code, "TAGGED", [tag for tag in code.TAGGED if tag[0] != "rest.bento"])
    assert faults() == ["mermaid-island: the rule rest.bento has no code"]


def test_a_rule_with_no_test_or_a_test_of_no_rule_fails_the_build(faults, tmp_path):
    for folder in ("island", "ship"):
        shutil.copytree(TESTS / folder, tmp_path / "tests" / folder)
    for path in tmp_path.glob("tests/ship/*.py"):
        path.write_bytes(path.read_bytes().replace(b'"sink.lone"', b'"sink.loan"'))
    untested, unknown, *_ = faults(rulebook_tests="tests")
    assert untested == "abandon-ship: the rule sink.lone has no test"
    assert re.fullmatch(r"tests/ship/\w+\.py:\d+: abandon-ship has no sink\.loan", unknown)


def test_a_claim_with_no_stored_verdict_fails_the_build(faults, monkeypatch):
    def all_but_one(game):
        return [result for result in stored_results(game) if result.claim.id != "two-rests"]

    monkeypatch.setattr(findings, "stored_results", all_but_one)
    (fault,) = faults()
    assert "the claim two-rests has no stored verdict" in fault


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<a href="gone.html">x</a>', "dead link to gone.html"),
        ('<a class="x" href="../index.html#gone">x</a>', "dead link to ../index.html#gone"),
        ('<img src="https://example.org/x.png">', "loads https://example.org/x.png from elsewhere"),
    ],
)
def test_a_dead_link_or_a_load_from_elsewhere_fails_the_build(faults, markup, fault):
    page = pages.Page("en/a", f'<h1 id="top">A</h1>\n<a href="../index.html#title">x</a>{markup}')
    assert faults(page) == [f"en/a.html: {fault}"]


@pytest.mark.parametrize(
    ("builder", "written", "links"),
    [
        ("html", "zh/game/leaf.html", ["index.html#top", "../../index.html", "index.html"]),
        ("dirhtml", "zh/game/leaf/index.html", ["../#top", "../../../", "../"]),
    ],
)
def test_links_and_menus_suit_the_builder(faults, tmp_path, builder, written, links):
    top, (parent, home) = '<h1 id="top">A</h1>\n', map(pages.link_to, ("zh/game/index", "index"))
    (tmp_path / "page.html").write_text("{{ body }}{{ toctree(includehidden=True) }}")
    (fault,) = faults(
        pages.Page("zh/index", top, ("zh/game/index", "zh/other")),
        pages.Page("zh/game/index", top),
        pages.Page("zh/other", f'{top}<a href="{pages.link_to("zh/gone/index")}">x</a>'),
        pages.Page(
            "zh/game/leaf",
            f'{top}<a href="{parent}#top">x</a><a href="{home}">x</a>',
            under="zh/game/index",
        ),
        builder=builder,
        templates_path=["."],
    )
    assert re.fullmatch("zh/other.*: dead link to .*gone/.*", fault)
    switch, *others = re.findall('href="([^#].*?)"', text(tmp_path / "out" / written))
    assert (switch, others[:3]) == (links[1], links)


@pytest.mark.parametrize("builder", ["singlehtml", "latex", "epub", "json", "text", "man"])
def test_a_builder_that_cannot_write_the_site_is_refused_before_any_work(tmp_path, builder):
    with pytest.raises(SystemExit, match=f"the {builder} builder cannot.*-b html or -b dirhtml"):
        build(tmp_path, "", builder, **OURS)
    assert not list(tmp_path.rglob(f"*{pages.SUFFIX}"))


def test_a_page_that_is_no_longer_generated_goes_and_an_unchanged_one_is_untouched(tmp_path):
    kept, dropped = pages.Page("en/kept", "a"), pages.Page("en/old/dropped", "b")
    pages.write(tmp_path, [kept, dropped])
    before = (tmp_path / f"en/kept{pages.SUFFIX}").stat()
    pages.write(tmp_path, [kept])
    assert list(tmp_path.rglob(f"*{pages.SUFFIX}")) == [tmp_path / f"en/kept{pages.SUFFIX}"]
    assert (tmp_path / f"en/kept{pages.SUFFIX}").stat().st_ino == before.st_ino
