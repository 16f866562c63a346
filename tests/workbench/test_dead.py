import pytest

from mermaid_rules import Game
from mermaid_rules.core.edition import Terms
from mermaid_rules.island.verify.backend import IslandBackend
from mermaid_rules.verify.backend import Search
from mermaid_rules.workbench import dead
from tests.authors.support import EXAMPLES


@pytest.fixture
def few_samples(monkeypatch):
    monkeypatch.setattr(dead, "_SAMPLES", 8)


def having(status, lives):
    return {life.id for life in lives if life.status == status}


@pytest.mark.slow
def test_the_dead_rules_of_the_book_and_a_witness_of_each_other():
    lives = {life.id: life for life in dead.dead_rules("mermaid-island", players=[3])}
    assert having("dead", lives.values()) == {
        "round.pass",
        "boat.limit",
        "score.tiers",
        "score.tiers.3",
        "score.tiers.5",
    }
    assert having("not_in_force", lives.values()) == {
        "setup.solo",
        "variant.small_boat",
        "variant.prank_fest",
    }
    assert not having("unknown", lives.values())
    live = [life for life in lives.values() if life.status == "live"]
    assert len(live) > 50
    for life in live:
        assert life.rule in {event.rule for event in Game.loads(life.witness).events()}


def test_each_tier_stands_by_itself_and_a_variant_in_force_can_be_dead(few_samples):
    terms = Terms(variants=["small_boat"], house={"certificate_tiers": {1: 2, 3: 3}})
    lives = {life.id: life for life in dead.dead_rules("mermaid-island", terms, [1])}
    statuses = [lives[f"score.tiers{tier}"].status for tier in ("", ".1", ".3")]
    assert statuses == ["live", "live", "dead"]
    assert Game.loads(lives["score.tiers.1"].witness).state.players[0].certificates >= 1
    assert lives["variant.small_boat"].status == "dead"
    assert lives["setup.solo"].status == "live"


@pytest.mark.parametrize(
    ("search", "status", "code"), [(Search(depth=4), "bounded", 0), (Search(), "unknown", 1)]
)
def test_nothing_is_dead_without_a_proof(cli, monkeypatch, few_samples, search, status, code):
    monkeypatch.setattr(IslandBackend, "search", lambda *_: search)
    run = cli("dead", "--players", 1, "--json")
    assert {line["status"] for line in run.lines} == {"live", "not_in_force", status}
    assert run.status == code


def test_the_command_speaks_chinese_and_writes_witnesses(cli, tmp_path, few_samples):
    house = tmp_path / "short.toml"
    house.write_text(
        'format = 1\ngame = "mermaid-island"\n[house]\nrounds = 2\ntides = ["calm", "rip"]'
    )
    run = cli("dead", "--players", 1, "--lang", "zh", "--witnesses", tmp_path, "--house", house)
    assert run.status == 0
    assert "满 5 张讨伐证加 5 分：1 人：从不生效" in run.out
    assert cli("replay", tmp_path / "tide.rip-1.toml").status == 0
    assert not (tmp_path / "boat.limit-1.toml").exists()
    assert cli("dead", "--players", 2).status == 2


def test_the_games_that_are_saved_are_short_and_still_show_their_rule(cli, tmp_path):
    house = tmp_path / "short.toml"
    house.write_text('format = 1\ngame = "pig"\n[house]\ngoal = 12\n')
    asked = "--game", EXAMPLES / "pig", "--house", house, "--players", 2
    assert cli("dead", *asked, "--witnesses", tmp_path).status == 0
    ending, bust = (Game.load(tmp_path / f"{rule}-2.toml") for rule in ("end", "bust"))
    assert [*map(str, ending.actions)] == ["roll", "die 6", "roll", "die 6", "hold"]
    assert [*map(str, bust.actions)] == ["roll", "die 1"]
