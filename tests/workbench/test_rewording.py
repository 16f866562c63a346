"""An editor's `[wording]` replaces ours, and warns when its rule changes under it."""

import re
from pathlib import Path

import pytest

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.workbench.house_file import house_file
from mermaid_rules.workbench.rewording import wording_warnings

ISLAND = definition_of("mermaid-island")
HEAD = 'format = 1\ngame = "mermaid-island"\n'
FOG = "[house.new_tides.fog]\nadjust = { trek_steps = -1 }\n"


@pytest.fixture
def house(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text, head=HEAD):
        Path("house.toml").write_text(head + text, encoding="utf-8")
        return ISLAND.house("house.toml")

    return read


def warned(filed, **terms):
    found = wording_warnings(ISLAND, filed, filed.edition.changed(**terms))
    return {rule: text.en for rule, text in found.items()}


def test_wording_replaces_the_rule_and_its_card_and_stays_text(house):
    filed = house(
        f'{FOG}[wording]\n"Tide.Fog" = "{{if x}} {{rounds}} <b>"\n'
        'table.ratings = { zh = "四分即合格。" }\n"tide.dawn" = { en = "Up!", zh = "起！" }'
    )
    book, ours = ISLAND.rulebook(filed.edition, filed.wording), ISLAND.rulebook(filed.edition)
    assert book["tide.fog"].says.zh == book["tide.fog"].card.en == "{if x} {rounds} <b>"
    assert book["tide.dawn"].says == book["tide.dawn"].card == Text("Up!", "起！")
    assert book["table.ratings"].says == Text(ours["table.ratings"].says.en, "四分即合格。")
    assert {name for name in book if book[name] != ours[name]} == set(filed.wording)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (
            '[wording]\n"tide.dwan" = "x"',
            "wording: unknown rule 'tide.dwan'; did you mean 'tide.dawn'",
        ),
        ('[wording]\ntide.fog = "x"', "wording: unknown rule 'tide.fog'"),
        ('[wording]\n"tide.dawn" = " "', "wording, tide.dawn: the text is empty"),
        ('[wording]\n"tide.dawn" = 3', "wording, tide.dawn: expected text in quotes"),
        ('[wording]\n"tide.dawn" = { fr = "x" }', "unknown key 'fr'"),
        ('[wording]\n"tide.dawn" = "x"\ntide.dawn = "y"', "'tide.dawn' is given twice"),
        ('[written_for]\n"tide.dawn" = {}', "this rule has no [wording]"),
        ('[wording]\n"tide.dawn" = "x"\n[written_for]\n"tide.dawn" = { dawn = 3 }', "key 'dawn'"),
        ('[wording]\n"tide.dawn" = "x"\n[written_for]\ntide.dawn.rows = 1.5', "'rows' is no value"),
    ],
)
def test_mistakes(house, text, error):
    with pytest.raises(mr.BadInput, match=re.escape(error)):
        house(text)


def test_a_later_layer_warns_only_of_the_rules_that_it_changes(house):
    filed = house('[house]\nrows = 3\ndie = 8\n[wording]\nflood.loss = "x"\nboat.limit = "y"')
    assert warned(filed) == warned(filed, rulings={"rest_card": "returns"}) == {}
    ((rule, words),) = warned(filed, rulings={"wash_rounding": "up"}).items()
    assert rule == "flood.loss" and 'wash_rounding was "down" and is now "up"' in words
    assert (
        "small_boat was false and is now true"
        in warned(filed, variants=["small_boat"])["boat.limit"]
    )
    assert "boat_size was 10 and is now 3" in warned(filed, house={"boat_size": 3})["boat.limit"]


@pytest.mark.parametrize(
    ("rule", "before", "after", "change"),
    [
        ("carry.limit", "carry_limit = 3", "carry_limit = 5", "carry_limit was 3 and is now 5"),
        ("carry.limit", "carry_limit = 3", "", "carry_limit was 3 and is now 4"),
        ("tide.flip", "tides.rip = 2", "tides.rip = 0", "tides.rip was 2 and is now 0"),
        ("score.tiers", "certificate_tiers = { 3 = 3 }", "", "is now { 3 = 3, 5 = 5 }"),
        ("tide.fog", FOG, FOG.replace("-1", "1"), "adjust.trek_steps was -1 and is now 1"),
    ],
)
def test_a_change_in_the_same_file_warns_until_it_is_recorded(house, rule, before, after, change):
    worded = f'\n[wording]\n"{rule}" = "x"\n'
    first = warned(house(f"[house]\n{before}{worded}"))[rule]
    assert ("of a new card" if rule == "tide.fog" else "differs from the standard rule") in first
    worded += "[written_for]\n" + first.partition("[written_for]: ")[2]
    assert warned(house(f"[house]\n{before}{worded}")) == {}
    assert change in warned(house(f"[house]\n{after}{worded}"))[rule]


def test_wording_does_not_bring_back_a_removed_rule(house):
    filed = house('[house]\ntides.dawn = 0\n[wording]\ntide.dawn = "x"\nvariant.silent = "y"')
    assert not ISLAND.rulebook(filed.edition, filed.wording)["tide.dawn"].says.en
    assert list(warned(filed)) == ["tide.dawn"] and "not printed" in warned(filed)["tide.dawn"]


def test_a_saved_file_keeps_the_wording_and_the_warning(house):
    filed = house('[rulings]\nwash_rounding = "up"\n[wording]\nflood.loss = { zh = "\\"一\\n半" }')
    assert house(house_file(filed.edition, (), None, filed), "") == filed
    saved = house(house_file(ISLAND.standard(), (), None, filed), "")
    assert saved.wording == filed.wording
    assert 'was "up" and is now "down"' in warned(saved)["flood.loss"]


@pytest.mark.slow
def test_the_report_prints_the_wording_as_text_and_warns_twice(house, cli):
    house(
        '[rulings]\nshared_rest = "off"\n[house]\nmomonga_loss = 0\ntides.moonlit = 0\n'
        '[wording]\nflood.loss = "Lose <script>{half}."'
    )
    asked = "report", "--only", "edition", "--house", "house.toml", "--workers", 1
    run = cli(*asked, "--ruling", "wash_rounding=up")
    page = Path("report.html").read_text(encoding="utf-8").partition('id="edition"')[2]
    warning = "the wording of flood.loss may no longer be true"
    assert run.status == 0 and warning in run.err and warning in page
    kept = re.sub("<[^>]*>", "", re.sub("<del>.*?</del>", "", page))
    assert "Lose &lt;script&gt;{half}." in kept and "mermaid-rules publish" in kept
    assert not re.findall("(?i)moonlit|share your rest|Who shares|0 more|In this variant", kept)
    assert "Lines 145, 196 of the book" in kept
    assert "<del>Moonlit</del>" in page and "%5Bwording%5D" in page


def test_replay_cites_a_reworded_rule(house, cli):
    record = Path(mr.__file__).parents[1] / "examples" / "book-example.toml"
    rule = re.search(r"rule (\S+);", cli("replay", record).out)[1]
    house(f'[wording]\n"{rule}" = "Mind [bold]it."')
    assert f"rule {rule}; Mind [bold]it." in cli("replay", record, "--house", "house.toml").out
