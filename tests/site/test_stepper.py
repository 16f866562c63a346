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
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.island.verify.odds import forecast
from mermaid_rules.island.verify.plots import flood_plot
from mermaid_rules.workbench.stepper import record_link, stepper, steps_of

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
    assert pictures == [definition.svg(step.state, language) for step in steps]
    assert len(data) < sum(map(len, pictures)) / 3
    items = re.findall('<li class="stepper-step".*?</li>', html)
    for item, step in zip(items, steps, strict=True):
        assert set(re.findall('href="#(.*?)"', item)) == {e.rule for e in step.events} != set()


def test_a_record_with_faults_goes_by_rounds_and_shows_each_fault():
    definition, replay = refereed("book-example")
    steps = steps_of(definition, replay)
    assert [step.scene for step in steps] == [0, 1, 2, 3, 4]
    assert stepper(definition, steps, "en", "game", "#{}".format).count("✗ Fault") == 5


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
