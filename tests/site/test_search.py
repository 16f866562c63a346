"""The site's search, as a reader uses it in Chromium."""

import re
import tomllib
from pathlib import Path
from urllib.parse import quote

import pytest

from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from tests.authors.support import write_game
from tests.stray import stray, stray_in_page

expect = pytest.importorskip("playwright.sync_api", reason="needs the browser extra").expect
expect.set_options(timeout=30_000)
pytest.importorskip("sphinx", reason="the site needs the docs extra")

from tests.authors.test_site import BARE, FULL, ODD  # noqa: E402
from tests.site.support import build  # noqa: E402

QUESTIONS = tomllib.loads(Path(__file__).with_name("questions.toml").read_text(encoding="utf-8"))
ASK = """(questions) => questions.map((question) => {
    const form = document.querySelector("#search-page form");
    form.q.value = question;
    form.requestSubmit();
    return [...document.querySelectorAll("#search-results a")].map((link) => link.href);
})"""
LINKS = "#search-results a"


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for all that is opened from a file."""
    context = browser.new_context(viewport={"width": 1400, "height": 900}, reduced_motion="reduce")
    yield context.new_page()
    context.close()


@pytest.fixture
def page(tab):
    """Any error in the console fails the test."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: message.type != "error" or faults.append(message.text),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def open_file(page, site, path):
    page.goto(f"{site.as_uri()}/{path}")
    return page


def ask(page, *questions):
    """For each question, the addresses of its results."""
    return page.evaluate(ASK, questions)


def rules(links):
    """Each link to a rule as `game#id`, and any other as it is."""
    return [re.sub(r".*/([\w-]+)/rules(?:\.html|/)#", r"\1#", link) for link in links]


@pytest.mark.parametrize("path", ["search.html", "zh/search.html"])
def test_a_question_finds_its_rule_among_the_first_three(page, site, path):
    every = [question for questions in QUESTIONS.values() for question in questions]
    answers = ask(open_file(page, site, path), *(question for question, *_ in every))
    missed = {}
    for (question, *wanted), links in zip(every, answers, strict=True):
        if not {*wanted} & {*rules(links[:3])}:
            missed[question] = rules(links[:3])
        in_chinese = path.startswith("zh/") or not question.isascii()
        assert {link.startswith(f"{site.as_uri()}/zh/") for link in links} == {in_chinese}, question
    assert missed == {}


@pytest.mark.parametrize("game", SHIPPED)
def test_each_rule_is_found_first_by_its_title_and_its_id(page, site, game):
    open_file(page, site, f"search.html?game={game}")
    names = [
        (name, f"{game}#{rule.id}")
        for rule in definition_of(game).spec.rules.values()
        for name in (rule.title.en, rule.title.zh, rule.id)
    ]
    firsts = page.evaluate(
        """([names, game]) => {
            const words = new SearchWords(searchIndex, new Stemmer());
            const ranking = new SearchRanking(searchIndex, words);
            return names.map((name) => ranking.find(name, game).entries[0].en.link);
        }""",
        [[name for name, _ in names], game],
    )
    assert [(name, first) for (name, _), first in zip(names, rules(firsts), strict=True)] == names


def test_over_http_a_result_has_the_rule_and_opens_on_it(visit):
    game = definition_of("mermaid-island")
    page = visit("index.html")
    page.get_by_placeholder("Search").fill("How much do I lose when I'm swept away?")
    page.keyboard.press("Enter")
    first = page.locator("#search-results li").first
    expect(first).to_contain_text(game.rulebook(game.standard())["flood.loss"].says.en)
    expect(first).to_contain_text(f"Rule · {game.spec.book.title.en}")
    expect(first.locator("mark", has_text="washed")).to_be_visible()
    first.get_by_role("link").click()
    expect(page.get_by_role("heading", name="What a wash costs")).to_be_in_viewport()


def test_other_things_are_results_by_themselves_and_stories_are_not(page, site):
    wanted = {
        "temple-washed-home": "en/mermaid-island/claims/temple-washed-home.html",
        "打出的休整牌去哪里": "zh/mermaid-island/rulings/rest_card.html",
        "lone-rat-die": "en/abandon-ship/errata.html#lone-rat-die",
        "new_game": "api.html#mermaid_rules.new_game",
        "house rules": "house-rules.html",
        "鼯": "zh/mermaid-island/rules.html#character.momonga_carry",
        "carry limt": "en/mermaid-island/rules.html#carry.limit",
        "hachiw": "en/mermaid-island/rules.html#character.hachiware",
        "鯊魚有多強": "zh/mermaid-island/rules.html#action.subdue",
    }
    answers = ask(open_file(page, site, "search.html"), *wanted)
    assert [links[0] for links in answers] == [f"{site.as_uri()}/{to}" for to in wanted.values()]
    story = "The table is set"
    assert story in (site / "en/mermaid-island/index.html").read_text(encoding="utf-8")
    assert story not in (site / "searchindex.js").read_text(encoding="utf-8")
    ask(page, "literal-ending-never-sticks")
    expect(page.locator(LINKS).first).to_contain_text("Refuted")


def test_the_game_that_the_reader_came_from_or_names_is_first(page, site):
    for game in SHIPPED:
        open_file(page, site, f"en/{game}/quick.html")
        page.get_by_placeholder("Search").fill("what if we tie")
        page.keyboard.press("Enter")
        expect(page.locator(LINKS).first).to_have_attribute("href", re.compile(f"{game}/rules"))
    page.get_by_label("Any game").check()
    answers = ask(page, "who wins Mermaid Island", "who wins Abandon Ship", "鼠儿船难平局")
    assert [rules(links)[0] for links in answers] == [
        f"{game}#end.winner" for game in ("mermaid-island", "abandon-ship", "abandon-ship")
    ]


def test_from_a_chinese_page_all_stays_chinese_and_the_switch_keeps_the_question(page, site):
    open_file(page, site, "zh/mermaid-island/quick.html")
    page.get_by_placeholder("搜索").fill("海獺")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results li").first).to_contain_text("不会损失任何宝物")
    assert page.url.startswith(f"{site.as_uri()}/zh/search.html?")
    assert stray_in_page(page.content(), allow=["English", "Sphinx", "Furo"]) == []
    shown = page.evaluate(
        """searchIndex.entries.filter((it) => it.game && it.name)
            .flatMap(({ zh }) => [zh.title, zh.trail, zh.text, zh.note]).join("\\n")"""
    )
    assert stray(shown) == []
    assert ask(page, "pettingzoo gymnasium") == [[]]
    expect(page.get_by_role("status")).to_contain_text("没有找到结果")
    expect(page.get_by_role("link", name="英文手册里也有")).to_be_visible()
    ask(page, "otter")
    page.get_by_role("link", name="English").click()
    expect(page.locator(LINKS).first).to_have_text("Otter")


def test_a_question_is_text_and_the_page_fits_a_phone(visit):
    question = '<img src=x onerror="throw 1"> constructor __proto__ (otter ' + "x" * 200
    page = visit(f"search.html?game=%22]&q={quote(question)}", 320)
    expect(page.get_by_label("Your question")).to_have_value(question)
    expect(page.locator(LINKS, has_text="Otter").first).to_be_visible()
    expect(page.locator("#search-page img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert ask(page, "", "?!", "the", "xyzzy") == [[]] * 4
    assert len(ask(page, "treasure")[0]) == 10
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(LINKS)).to_have_count(20)


def test_highlighting_leaves_the_words_of_a_picture_readable(page, site):
    open_file(page, site, "en/mermaid-island/rules.html?highlight=dock")
    expect(page.locator("svg rect.highlighted").first).to_have_css("fill", "none")


WORDS = """
format = 1
game = "NAME"
alike = ["kind, polite"]
asked.turn = ["When is it my go?"]
"""
SETTINGS = {"extensions": ["mermaid_rules.adapters.sphinx"], "rulebook_games": ["../game"]}


@pytest.mark.slow
def test_an_authors_site_has_it_too_with_their_words_and_house_rules(page, tmp_path):
    small = 'format = 1\ngame = "NAME"\n[house]\ntop = 3\n'
    name = write_game(tmp_path / "game", FULL, **{"search.toml": WORDS, "small.toml": small})
    more = {"rulebook_houses": {name: "../game/small.toml"}, "rulebook_languages": ["en", "zh"]}
    index = "Shipping\n--------\n\nThe box weighs a kilogram."
    assert build(tmp_path / "docs", index, "dirhtml", **SETTINGS, **more) == (0, [])
    out = tmp_path / "docs/out"
    open_file(page, out, "search/index.html")
    answers = ask(page, "must I be polite?", "how many kilograms", "when is my go")
    assert [links[0].removeprefix(out.as_uri()) for links in answers] == [
        f"/en/{name}/rules/#manners",
        "/#shipping",
        f"/en/{name}/rules/#turn",
    ]
    expect(page.locator(LINKS).first).to_have_text(ODD)
    first = page.locator("#search-results li").first
    expect(first).to_contain_text(f"Count to 5. {ODD}")
    expect(first).to_contain_text("Under small.toml: Count to 3.")
    open_file(page, out, f"zh/{name}/rules/index.html")
    expect(page.locator("form.search")).to_have_attribute("action", "../../search/")
    open_file(page, out, "zh/search/index.html?q=polite")
    assert page.locator(LINKS).first.evaluate("a => a.href").endswith(f"zh/{name}/rules/#manners")


def test_a_mistake_in_an_authors_words_is_told_in_one_line(tmp_path):
    write_game(tmp_path / "game", BARE, **{"search.toml": WORDS.replace("turn", "trun")})
    with pytest.raises(SystemExit, match=r"search\.toml: asked: unknown rule 'trun'; did you mean"):
        build(tmp_path / "docs", "", **SETTINGS)
