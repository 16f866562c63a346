"""`mermaid-rules rulings`."""

import pytest

from mermaid_rules.core.games import definition_of
from tests.specs_support import every_game


@pytest.fixture
def house(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(
        'format = 1\ngame = "mermaid-island"\n'
        '[rulings]\nrest_card = "returns"\n'
        '[notes]\nrest_card = "[red]{why}\\u001b[2J"\n'
    )
    return path


@every_game
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_ruling_is_listed(cli, game, language):
    rulings = definition_of(game).spec.rulings
    run = cli("rulings", "--game", game, "--lang", language)
    assert run.status == 0
    for ruling in rulings.values():
        for words in (ruling.question, ruling.evidence, *ruling.options.values()):
            assert words[language] in run.out
    lines = cli("rulings", "--game", game, "--lang", language, "--json").lines
    assert [(line["ruling"], line["chosen"], line["question"]) for line in lines] == [
        (ruling.id, ruling.default, ruling.question[language]) for ruling in rulings.values()
    ]


def test_the_readings_are_counted(cli):
    assert "14 rulings make 82,944 readings" in cli("rulings").out


def test_names_select(cli):
    (line,) = cli("rulings", "Rip-Timing", "rip_timing", "--json").lines
    assert list(line.pop("options")) == ["after_flood", "before_flood"]
    assert line.pop("question") and line.pop("evidence")
    assert line == {
        "ruling": "rip_timing",
        "default": "after_flood",
        "chosen": "after_flood",
        "note": None,
        "source": "L154",
        "citation": "Tide cards, Rip (line 154)",
        "rules": ["tide.rip"],
    }


def test_the_chosen_option_is_marked(cli):
    out = cli("rulings", "wash_rounding", "--ruling", "wash_rounding=up").out
    assert "  - down (default): " in out and "  * up: " in out
    assert "rest_card" not in out


def test_a_house_file_chooses_and_its_note_stays_text(cli, house):
    out = cli("rulings", "rest_card", "--house", house).out
    assert "  * returns: " in out
    assert "House note: [red]{why}\\x1b[2J" in out


def test_an_option_overrides_the_house_and_its_note(cli, house):
    run = cli("rulings", "rest_card", "--house", house, "--ruling", "rest_card=fatigued", "--json")
    assert [(line["chosen"], line["note"]) for line in run.lines] == [("fatigued", None)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rest_card", "rest_crad"], "did you mean 'rest_card'?"),
        (["--ruling", "rest_card=retruns"], "did you mean 'returns'?"),
        (["--game", "mermaid"], "unknown game"),
        (["--house", "nowhere.toml"], "nowhere.toml"),
    ],
)
def test_bad_input(cli, arguments, message):
    run = cli("rulings", "--json", *arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
