"""Which rules a claim turns on, which cards bend a rule, and how the pages link them."""

import re
from pathlib import Path

import pytest

pytest.importorskip("sphinx", reason="the site needs the docs extra")

from mermaid_rules import Game, load_game
from mermaid_rules.adapters.sphinx.site.code import code_of
from mermaid_rules.adapters.sphinx.site.findings import Findings
from mermaid_rules.adapters.sphinx.site.rendering import Renderer
from mermaid_rules.adapters.sphinx.site.settings import Listed
from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.games import SHIPPED
from mermaid_rules.verify import check, claim, shipped_claims
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.workbench.bearing.links import links_of
from tests.site.support import text
from tests.stray import stray_in_page

EXAMPLES = Path(__file__).parents[2] / "examples"
ISLAND, SHIP = "mermaid-island", "abandon-ship"
FOG = """
format = 1
game = "mermaid-island"

[house.new_tides.fog]
name = { en = "Fog", zh = "海雾" }
copies = 1
floods = 0
adjust = { trek_steps = -1, wash_loss = 1 }
"""


def rules_in(html):
    return re.findall(r'href="(?:[^"]*rules(?:\.html)?)?#(\w+\.\w+)"', html)


def linked(site, game, name, language="en"):
    """The rules that a claim's page links to, each with how it was found."""
    page = text(site / language / game / "claims" / f"{name}.html")
    found = re.search('(?s)<details class="found">.*?</details>', page)
    ways = re.findall(r'(?s)<li class="(\w+)">(.*?)</li>', found[0]) if found else ()
    return {rule: how for how, html in ways for rule in rules_in(html)}


def sections(site, game, language="en"):
    page = text(site / language / game / "rules.html")
    return dict(re.findall(r'(?s)<section id="(\w+\.\w+)">(.*?)</section>', page))


@pytest.mark.parametrize("game", SHIPPED)
def test_every_claim_links_to_some_rules_and_just_those_link_back(site, game):
    forward = {each.id: linked(site, game, each.id) for each in shipped_claims(game)}
    rules = sections(site, game)
    assert [name for name, links in forward.items() if not links] == []
    assert sum(map(len, forward.values())) / len(forward) < len(rules) / 3
    assert {(name, rule) for name, links in forward.items() for rule in links} == {
        (name, rule)
        for rule, html in rules.items()
        for name in re.findall(r'href="claims/([\w-]+)\.html"', html)
    }


@pytest.mark.parametrize(
    ("game", "name", "ways", "not_linked"),
    [
        (
            ISLAND,
            "temple-needs-the-tide",
            {"action.trek": "witness", "action.prank": "witness", "setup.board": "number"},
            ["character.otter", "flood.loss", "dock.unload", "action.subdue"],
        ),
        (
            ISLAND,
            "temple-round-trip",
            {"action.trek": "changes", "flood.wash": "changes", "rest.card": "ruling"},
            ["character.otter", "score.treasure"],
        ),
        (
            ISLAND,
            "three-certificates",
            {"subdue.success": "changes", "setup.monsters": "behind", "action.trek": "behind"},
            ["score.certificates", "rest.bento"],
        ),
        (
            ISLAND,
            "solo-best",
            {"dock.unload": "witness", "score.treasure": "computes", "action.gather": "behind"},
            ["character.usagi", "score.thefts", "prank.steal"],
        ),
        (ISLAND, "no-early-theft", {"prank.step": "named", "prank.steal": "twin"}, ["action.rest"]),
        (ISLAND, "crown-home", {"flood.wash": "decides"}, ["prank.steal"]),
        (ISLAND, "six-rounds", {"end.rounds": "ending", "end.flood": "ending"}, ["end.winner"]),
        (ISLAND, "otter-saves-a-card", {"character.otter": "named", "flood.loss": "bent"}, []),
        (ISLAND, "solo-armor-sure-of-three", {"character.armor": "named"}, ["tide.armor"]),
        (
            ISLAND,
            "subdue-odds",
            {"action.subdue": "number", "tide.armor": "number"},
            ["subdue.drop", "setup.board"],
        ),
        (
            ISLAND,
            "late-flood-odds",
            {"flood.advance": "changes", "tide.flip": "behind"},
            ["flood.wash"],
        ),
        (SHIP, "never-stuck", {"sink.when": "ruling", "end.last": "ruling"}, ["cheese.take"]),
        (SHIP, "most-cheese", {"cheese.take": "witness"}, ["score.mission"]),
    ],
)
def test_a_claim_links_to_what_it_turns_on_and_says_how(site, game, name, ways, not_linked):
    links = linked(site, game, name)
    assert {rule: links.get(rule) for rule in ways} == ways
    assert links.keys().isdisjoint(not_linked)
    assert linked(site, game, name, "zh") == links


def test_an_authors_claims_are_linked_with_no_book_to_cite():
    game = definition_of(load_game(EXAMPLES / "pig"))
    terms = {"game": game.name, "players": [2], "house": {"goal": 4}}
    claims = {
        "score": claim(never="p.score == 1", **terms),
        "goal": claim(always="goal > 0", **terms),
        "stuck": claim(never="stuck", **terms),
        "end": claim(possible="over", **terms),
    }
    results = {name: check(each) for name, each in claims.items()}
    edition = game.edition(Terms(house={"goal": 4}))
    links = links_of(backend_of(game.name), edition, results, {}, [], Game.loads)
    assert dict(links["score"]) == {"turn": "changes", "throw": "behind", "bust": "behind"}
    assert dict(links["goal"]) == {"end": "number"}
    assert dict(links["stuck"]) == {"turn": "asks"}
    assert dict(links["end"]) == {"end": "ending"}


def test_a_rule_and_the_cards_that_bend_it_link_to_each_other(site):
    def pairs(kind):
        return {
            (rule, other)
            for rule, html in sections(site, ISLAND).items()
            for line in re.findall(f'<p class="aside {kind}">.*', html)
            for other in rules_in(line)
        }

    assert {(card, rule) for rule, card in pairs("bent-by")} == pairs("bends")
    assert pairs("bends") == {
        ("character.otter", "flood.loss"),
        ("character.momonga_wash", "flood.loss"),
        ("character.momonga_carry", "carry.limit"),
        ("character.chiikawa", "rest.shared"),
        ("character.hachiware", "subdue.drop"),
        ("character.usagi", "prank.steal"),
        ("character.armor", "action.subdue"),
        ("tide.armor", "action.subdue"),
        ("tide.moonlit", "carry.limit"),
        ("tide.mischief", "prank.steal"),
        ("tide.dawn", "action.gather"),
        ("tide.bento", "rest.bento"),
        ("tide.calm", "round.commit"),
    }


def test_a_house_files_new_card_bends_rules_and_has_its_claims(tmp_path):
    (house := tmp_path / "fog.toml").write_text(FOG, encoding="utf-8")
    game = definition_of(ISLAND)
    results = check(
        claim(says="海雾会生效。", possible='fired("tide.fog")', players=[1]), house=house
    )
    findings = Findings(game.edition(Terms(house=house)), False, results, [], [], {}, [])
    volume = Volume(Listed(game, house, {}), code_of(game, None), findings)
    page = Renderer("zh", False).page("rules", "rules", volume=volume).html
    rules = dict(re.findall(r'(?s)<h3 id="([\w.]+)">(.*?)(?=<h\d|$)', page))
    assert rules_in(rules["tide.fog"]) == ["action.trek", "flood.loss"]
    assert "海雾</a>（fog.toml）" in rules["action.trek"]
    assert "claims/claim" in rules["tide.fog"]
    assert "claims/claim" in rules["action.trek"]
    assert stray_in_page(page, skip=[".highlight-python"]) == []


@pytest.mark.parametrize(
    ("language", "assumed"),
    [
        ("en", ["You choose which to lose", "never into a flooded cell", "share the win"]),
        ("zh", ["由你", "不能进入被淹的格子", "共同获胜"]),
    ],
)
def test_the_quick_reference_keeps_what_is_assumed_and_points_to_the_cards(site, language, assumed):
    lines = re.findall("(?s)<p><strong>.*?</p>", text(site / language / ISLAND / "quick.html"))
    by_rule = {rules_in(line)[0]: line for line in lines}
    for rule, words in zip(("flood.loss", "action.trek", "end.winner"), assumed, strict=True):
        assert words in by_rule[rule]
        assert "◐" in by_rule[rule]
    assert {"character.otter", "character.momonga_wash"} < set(rules_in(by_rule["flood.loss"]))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_sampled_statement_links_to_its_rules_and_just_those_link_back(site, language):
    page = text(site / language / ISLAND / "claims" / "index.html")
    found = re.findall(r'(?s)<div class="option" id="([\w-]+)">(.*?)</dl>', page)
    forward = {name: rules_in(html) for name, html in found}
    assert "score.treasure" in forward["typical-score"]
    assert {"character.otter", "character.usagi"} <= {*forward["characters-balanced"]}
    assert {(name, rule) for name, rules in forward.items() for rule in rules} == {
        (name, rule)
        for rule, html in sections(site, ISLAND, language).items()
        for name in re.findall(r'href="claims/index\.html#([\w-]+)"', html)
    }
