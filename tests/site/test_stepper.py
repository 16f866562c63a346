"""The stepper and the flood plot, which need no Sphinx."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from mermaid_rules import Game, new_game
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_for
from mermaid_rules.formats.toml import load_toml, parse_toml
from mermaid_rules.island.verify.odds import forecast
from mermaid_rules.island.verify.plots import flood_plot
from mermaid_rules.workbench.explaining.teller import teller_of
from mermaid_rules.workbench.stepper import ASSETS, record_link, stepper, steps_of, witness_html
from tests.stray import stray_in_page
from tests.witness_support import HOME, STUCK, TEMPLE, rolled, shown_by

EXAMPLES = Path(__file__).parents[2] / "examples"
LEGAL = ["three-players", "six-players", "ship-game", "ship-deadlock"]


def refereed(name):
    record = load_toml(EXAMPLES / f"{name}.toml")
    return definition_for(record), definition_for(record).referee(record, Terms())


@pytest.mark.parametrize("name", LEGAL)
def test_the_steps_tell_each_scene_as_the_referee_does(name):
    definition, replay = refereed(name)
    steps = steps_of(definition, replay)
    assert len(steps) > len(replay.scenes)
    for number, scene in enumerate(replay.scenes[1:], 1):
        own = [step for step in steps if step.scene == number]
        assert [e for step in own for e in step.events] == list(
            filter(definition.is_told, scene.events)
        )
        assert own[-1].state == scene.state
    assert steps[-1].state == Game.load(EXAMPLES / f"{name}.toml").state


@pytest.mark.parametrize("name", ["three-players", "ship-game"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_packed_pictures_are_the_engines_and_each_step_links_its_rules(name, language):
    definition, replay = refereed(name)
    steps = steps_of(definition, replay)
    html = stepper(definition, steps, language, "game", "#{}".format)
    data = re.search("<script[^>]*>(.*?)</script>", html)[1]
    parts, frames = json.loads(data).values()
    pictures = ["".join("".join(parts[start:end]) for start, end in runs) for runs in frames]
    teller = teller_of(definition)
    assert pictures == [teller.svg(step.state, step.so_far, language) for step in steps]
    assert len(data) < sum(map(len, pictures)) / 3
    items = re.findall('<li class="stepper-step".*?</li>', html)
    for item, step in zip(items, steps, strict=True):
        assert set(re.findall('href="#(.*?)"', item)) == {e.rule for e in step.events} != set()


def test_a_record_with_faults_goes_by_rounds_and_shows_each_fault():
    definition, replay = refereed("book-example")
    steps = steps_of(definition, replay)
    assert [step.scene for step in steps] == [0, 1, 2, 3, 4]
    assert stepper(definition, steps, "en", "game", "#{}".format).count("✗ Fault") == 5


@pytest.mark.parametrize(("name", "released"), [("three-players", 30), ("ship-game", 39)])
def test_an_address_counts_actions_however_finely_they_are_cut(name, released):
    anchors = [anchor for step in steps_of(*refereed(name)) for anchor in step.anchors]
    assert [each for each in anchors if "." not in each] == list(map(str, range(released)))
    assert released < len(anchors) == len(set(anchors))


def html_of(result, language="en", **options):
    return witness_html(result, language, "w", "#{}".format, **options)


@pytest.mark.parametrize("whole_scenes", [False, True])
def test_a_move_does_not_share_its_step_with_the_water(whole_scenes):
    html = html_of(shown_by(TEMPLE, never=HOME), whole_scenes=whole_scenes)
    (deciding,) = re.findall("<li[^>]* data-decides>.*?</li>", html)
    assert re.findall('href="#(.*?)"', deciding) == ["action.trek"]
    assert ('id="w-6.2" data-decides' in html) == whole_scenes
    assert ('id="w-7"' in html) != whole_scenes


def test_the_ships_witness_has_its_moves_and_leaves_the_dice_to_the_pictures():
    record = parse_toml(rolled(), "record")
    ship, html = definition_for(record), html_of(shown_by(rolled(), possible="turn == 2"))
    story = stepper(ship, steps_of(ship, ship.referee(record, Terms())), "en", "w", "#{}".format)
    assert "die shows" in story and "die shows" not in html
    assert html.partition("</figure>")[2].count(" picks the ") == story.count(" picks the ") > 0
    assert set(re.findall(' id="(.*?)"', story)) <= set(re.findall(' id="(.*?)"', html))
    picture = html.partition("</svg>")[0]
    assert ">used<" in picture and ">?<" not in picture


def test_others_have_their_own_ids_and_records_and_no_english():
    result = shown_by(TEMPLE, (TEMPLE,), always="p.hand > 0 and p.carried < 1")
    assert "<code>p.carried &lt; 1</code>" in html_of(result)
    html = html_of(result, "zh")
    ids = re.findall(' id="(.*?)"', html)
    assert len(ids) == len(set(ids)) and {"w-why", "w-other2-why", "w-other2-1"} <= set(ids)
    assert unquote(re.search('utf-8,(.*?)" download="claim.2.toml"', html)[1]) == TEMPLE
    assert stray_in_page(html) == []


@pytest.fixture
def shown(browser, tmp_path):
    """Opens a witness on a page 320 wide, with a phone's usual margins."""
    contexts = []

    def open_page(result, language="en", anchor="", **options):
        style, script = ((ASSETS / f"stepper.{end}").read_text("utf-8") for end in ("css", "js"))
        (path := tmp_path / "page.html").write_text(
            f"<meta charset=utf-8><style>body {{ margin: 16px; font: 16px sans-serif }} {style}"
            f"</style>{html_of(result, language)}<script>{script}</script>",
            encoding="utf-8",
        )
        contexts.append(browser.new_context(viewport={"width": 320, "height": 568}, **options))
        page = contexts[-1].new_page()
        page.goto(path.as_uri() + anchor)
        return page

    yield open_page
    for context in contexts:
        context.close()


SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll("svg text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""
STEPS_CUT_OFF = """() => [...document.querySelectorAll(".stepper-step")].filter((step) => {
    step.click();
    const [own, box] = [step, step.closest(".stepper-story")].map((e) => e.getBoundingClientRect());
    return !own.height || own.top < box.top || own.bottom > box.bottom;
}).length"""


@pytest.mark.parametrize(
    ("record", "keys", "language"),
    [(TEMPLE, {"never": HOME}, "zh"), (STUCK, {"never": "stuck"}, "en")],
    ids=["island", "ship"],
)
def test_a_phone_shows_every_button_label_and_line(shown, record, keys, language):
    page = shown(shown_by(record, **keys), language)
    assert page.evaluate(STEPS_CUT_OFF) == 0
    assert page.evaluate(SMALLEST_LABEL) > 9.9
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for button in page.locator("button").all():
        assert button.evaluate("b => b.scrollWidth <= b.clientWidth")
        assert button.evaluate("b => b.getBoundingClientRect().right") <= 304.5
    assert page.locator(".stepper-step:visible").count() == 1
    page.get_by_role("checkbox").check()
    assert page.locator(".stepper-step:visible").count() == page.locator(".stepper-step").count()


def test_the_deciding_picture_needs_no_script_and_prints(shown):
    page = shown(shown_by(TEMPLE, never=HOME), java_script_enabled=False)
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        assert page.locator(".deciding svg").is_visible()
        assert "A treks from 1-3 to the dock" in page.locator("figcaption").inner_text()
    assert (
        page.locator(".deciding title")
        .text_content()
        .endswith("Columns under water: 1. A at dock, B at 1-3, C at 1-3.")
    )


def test_an_address_finds_a_folded_step_and_one_past_the_end(shown):
    page = shown(shown_by(TEMPLE, never=HOME), anchor="#w-999")
    assert "wins" in page.locator("[aria-current]").inner_text()
    result = shown_by(rolled(), possible="turn == 2")
    folded = re.findall('<span id="(.*?)">', html_of(result))[0]
    page = shown(result, anchor=f"#{folded}")
    assert page.locator(f'[aria-current] [id="{folded}"]').count() == 1


def test_a_record_link_holds_any_text_as_text():
    text = '# <b>"宝物" & 100%\n'
    link = ElementTree.fromstring(record_link(text, 'a"<.toml', "<save>"))
    assert unquote(link.get("href").partition(",")[2]) == text
    assert (link.get("download"), link.text) == ('a"<.toml', "<save>")


def test_the_flood_plot_labels_every_chance():
    odds = forecast(new_game("mermaid-island", 3))
    plot = flood_plot(odds, "en")
    ElementTree.fromstring(plot)
    labels = re.findall(">([^<>]*%)<", plot)
    assert list(map(unescape, labels[:5])) == ["67%", "24%", "7%", "2%", "<1%"]
    assert len(labels) == sum(len(c) + (sum(c.values()) < 1) for c in odds.floods.values())
