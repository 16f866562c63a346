"""The built site, as a reader uses it in Chromium."""

import re

import pytest

from mermaid_rules import Game
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from mermaid_rules.verify.stored import stored_results
from tests.site.conftest import ROOT
from tools import front_picture

expect = pytest.importorskip("playwright.sync_api", reason="needs the browser extra").expect
expect.set_options(timeout=30_000)

RULES = "en/mermaid-island/rules.html"
CLAIM = "en/mermaid-island/claims/temple-washed-home.html"
FOLDERS = {"engine": "mermaid_rules.island", "tests": "tests"}


def ends(text):
    return re.compile(f"{re.escape(text)}$")


@pytest.mark.parametrize(("language", "parts"), [("en", FOLDERS), ("zh", ["engine"])])
def test_from_a_rule_to_its_code_and_back_and_on_to_a_claim(visit, language, parts):
    page = visit(f"{language}/mermaid-island/rules.html")
    rule = page.locator('[id="rest.shared"]')
    title = definition_of("mermaid-island").spec.rules["rest.shared"].title[language]
    for part in parts:
        rule.locator(f".{part} a").first.click()
        expect(page).to_have_url(re.compile(f"/{language}/source/{FOLDERS[part]}"))
        function = page.locator(".passage:target")
        expect(function).to_be_in_viewport()
        expect(function.locator("pre")).to_contain_text('"rest.shared"')
        function.get_by_role("link", name=title).click()
        expect(page).to_have_url(ends(f"/{language}/mermaid-island/rules.html#rest.shared"))
        expect(rule).to_be_in_viewport()
    claim = rule.locator(".claims a").first
    says = claim.inner_text()
    claim.click()
    expect(page.locator("h1")).to_contain_text(says)
    expect(page.locator("dd.rules")).to_contain_text(title)


def test_a_witness_steps_by_buttons_and_keys_and_can_be_saved(visit):
    page = visit(CLAIM)
    stepper = page.locator(".stepper").first
    picture, now = stepper.locator("svg"), stepper.locator("[aria-current]")
    expect(now).to_contain_text("The table is set")
    start = picture.inner_html()
    stepper.get_by_role("button", name="Next").click()
    expect(now).to_have_id(ends("-1"))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    expect(now).to_have_id(ends("-2"))
    assert picture.inner_html() != start
    stepper.get_by_role("button", name="End").click()
    page.keyboard.press("ArrowRight")
    expect(now).to_contain_text("Washed home")

    with page.expect_download() as saving:
        page.locator("a[download]").first.click()
    stored = next(r for r in stored_results("mermaid-island") if r.claim.id in CLAIM)
    assert saving.value.suggested_filename == f"temple-washed-home-{stored.players}.toml"
    game = Game.load(saving.value.path())
    assert game == Game.loads(stored.witness)
    assert f"<title>{picture.locator('title').text_content()}<" in game.state._repr_svg_()

    now.get_by_role("link", name="Washed home").first.click()
    expect(page).to_have_url(ends("rules.html#flood.wash"))
    page.go_back()
    expect(now).to_contain_text("Washed home")


def test_the_ship_steps_too(visit):
    page = visit("en/abandon-ship/index.html#game-1")
    expect(page.locator("[aria-current]")).to_have_id("game-1")
    page.get_by_role("button", name="End").click()
    expect(page.locator(".stepper svg")).to_contain_text("Game over")


def test_without_javascript_a_witness_is_a_list_and_a_picture(visit):
    stepper = visit(CLAIM, java_script_enabled=False).locator(".stepper").first
    expect(stepper.locator("svg")).to_be_visible()
    expect(stepper.locator("button").first).to_be_hidden()
    expect(stepper.get_by_role("link", name="Washed home").first).to_be_visible()
    whole, last = stepper.bounding_box(), stepper.locator(".stepper-step").last.bounding_box()
    assert last["y"] + last["height"] <= whole["y"] + whole["height"] + 1


@pytest.mark.parametrize("width", [1400, 375])
def test_the_language_switch_keeps_the_place_in_a_page(visit, width):
    page = visit(f"{RULES}#action.trek", width)
    page.locator('[id="flood.wash"]').evaluate("rule => rule.scrollIntoView({behavior: 'instant'})")
    page.locator(".language-switch", has_text="中文").click()
    expect(page).to_have_url(ends("zh/mermaid-island/rules.html#flood.wash"))
    expect(page.locator("h3", has_text="被冲回码头")).to_be_in_viewport()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator(".sidebar-tree")).to_contain_text("速查表")
    page.locator(".language-switch", has_text="English").click()
    expect(page).to_have_url(ends(f"{RULES}#flood.wash"))


def test_the_language_switch_keeps_the_step_of_a_game(visit):
    page = visit(CLAIM)
    page.get_by_role("button", name="Next").first.click(click_count=3)
    page.get_by_role("link", name="中文").click()
    expect(page.get_by_role("button", name="下一步").first).to_be_in_viewport()
    expect(page.locator("[aria-current]").first).to_have_id(ends("-3"))


def test_a_rules_code_is_beside_its_text_and_on_a_phone_in_a_fold_below(visit):
    def parts(width):
        rule = visit(f"{RULES}#flood.loss", width).locator('[id="flood.loss"]')
        expect(rule.locator("h3")).to_be_in_viewport()
        return rule, rule.locator(".rule-text"), rule.locator(".rule-code pre")

    _, words, code = parts(1280)
    expect(code).to_contain_text("def wash_loss")
    expect(code).to_be_in_viewport()
    left, right = words.bounding_box(), code.bounding_box()
    assert left["x"] + left["width"] <= right["x"]
    assert abs(left["y"] - right["y"]) < 60

    rule, words, code = parts(320)
    expect(code).to_be_hidden()
    rule.get_by_text("Its code").click()
    assert code.bounding_box()["y"] > words.bounding_box()["y"] + words.bounding_box()["height"]
    words.get_by_role("link", name="Otter").click()
    expect(rule.page.locator('[id="character.otter"] .bends a')).to_be_in_viewport()


def test_on_a_phone_the_contents_close_over_the_rule_that_was_chosen(visit):
    page = visit(RULES, 375, 700)
    page.locator("label.toc-header-icon").click()
    page.locator(".toc-drawer").get_by_role("link", name="What a wash costs").click()
    expect(page.locator(".toc-drawer")).not_to_be_in_viewport()
    expect(page.locator('[id="flood.loss"] h3')).to_be_in_viewport()


def test_a_chinese_page_of_the_manual_has_a_chinese_menu_and_an_english_twin(visit):
    page = visit("zh/index.html")
    page.locator("article").get_by_role("link", name="编辑指南").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator(".sidebar-tree")).to_contain_text("命令参考")
    page.get_by_role("link", name="English").click()
    expect(page).to_have_url(re.compile(r"\d/editor\.html"))
    page.get_by_role("link", name="中文", exact=True).click()
    expect(page).to_have_url(re.compile(r"/zh/editor\.html"))


def test_the_front_pages_picture_opens_the_game_that_it_shows(visit):
    mark, picture = front_picture.follow(visit("index.html")), ROOT / front_picture.PICTURE
    assert mark in picture.read_bytes(), "run `python -m tools.front_picture` on the built site"


def test_no_page_is_wider_than_a_phone(visit, address):
    page = visit("index.html", 320)
    parts = ("index", "rules", "quick", "errata", "odds", "claims/index", "rulings/rest_card")
    pages = (CLAIM, "en/commands.html", "zh/commands.html", "zh/abandon-ship/rules.html")
    for path in (*pages, *(f"en/mermaid-island/{part}.html" for part in parts)):
        page.goto(address + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path


@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_quick_reference_prints_on_one_page(visit, game, language):
    page = visit(f"{language}/{game}/quick.html")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
