from itertools import combinations, product
from random import Random

import pytest

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.verify import check, claim
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.workbench.readings.space import space_of
from mermaid_rules.workbench.repair import readings, rulings
from mermaid_rules.workbench.repair.changes import Range
from mermaid_rules.workbench.repair.claims import repair_claims
from tests.verify.conformance import derived

DEFINITION = definition_of("mermaid-island")
SHORT = Terms(house={"rounds": 3, "tides": ["calm", "normal", "spring", "rip"]})
RESTS = 'count(p.played == "rest")'


def mend(*proved, refuted=(), terms=SHORT, ranges=(), players=(1,), **more):
    repair = repair_claims(proved, refuted, terms, players=players, ranges=ranges, **more)
    assert repair.is_verified == (repair.changes is not None)
    return None if repair.changes is None else {c.key: c.new for c in repair.changes}


def test_making_a_given_impossible_is_no_repair():
    assert mend(claim(given='fired("trek.dock", p)', always="p.score == 99")) is None


def test_a_game_is_credited_only_to_readings_that_reach_its_target():
    asked = claim(possible=f"{RESTS} == 2 and p.banked == 1")
    edition = DEFINITION.edition(SHORT)
    space, backend = space_of(DEFINITION.spec), backend_of(DEFINITION.name)
    found, _ = readings.find(
        backend, derived(1, edition), asked.target(), space, space.all, {}, 500
    )
    assert found.bit_count() > 100 and not found & space.having["rest_card", "spent"]
    rng = Random(0)
    for index in rng.sample([n for n, bit in enumerate(bin(found)[::-1]) if bit == "1"], 8):
        reading = space.first(1 << index)
        (result,) = check(asked, players=1, rulings=reading, house=SHORT.house, examples=0)
        assert result.verdict == "proved"


@pytest.mark.slow
def test_the_fewest_rulings_are_those_that_a_loop_finds():
    wanted = [
        claim(id="a", possible=f"{RESTS} == 2"),
        claim(id="b", never="p.washed and p.reached == 1"),
    ]

    def holds(reading):
        return all(
            check(each, players=1, rulings=reading, house=SHORT.house, examples=0)[0].verdict
            == "proved"
            for each in wanted
        )

    found = mend(*wanted)
    assert len(found) == 2 and holds(found)
    for names in combinations(DEFINITION.spec.rulings, len(found) - 1):
        others = (list(DEFINITION.spec.rulings[name].options)[1:] for name in names)
        assert not any(holds(dict(zip(names, each, strict=True))) for each in product(*others))


@pytest.mark.slow
def test_a_number_may_have_to_go_down_or_to_stop_short():
    steps = [Range("trek_steps", 1, 5)]
    assert mend(claim(never="round == 1 and p.column == 2"), ranges=steps) == {"trek_steps": 1}
    exactly = claim(maximum="p.column", given="round == 1", equals=4)
    assert mend(exactly, ranges=steps) == {"trek_steps": 4}
    assert mend(exactly, ranges=steps, steps=1) is None
    least = claim(minimum="p.hand", given="round == 1", at_least=6)
    assert mend(least, ranges=[Range("hand.gather", 0, 4)]) == {"hand.gather": 3}


@pytest.mark.slow
def test_rulings_come_before_numbers_unless_they_are_held():
    rests, ranges = claim(possible=f"{RESTS} == 2"), [Range("hand.rest", 1, 2)]
    assert mend(rests, ranges=ranges) == {"rest_card": "returns"}
    held = Terms({"rest_card": "spent"}, house=SHORT.house)
    assert mend(rests, terms=held, ranges=ranges) == {"hand.rest": 2}
    own = claim(id="own", never=f"{RESTS} == 2", rulings={"rest_card": "spent"})
    assert mend(own, rests) == {"rest_card": "returns"}
    assert mend(rests, claim(id="not", never=f"{RESTS} == 2"), ranges=ranges) is None


def test_the_rough_trial_alone_gives_no_repair():
    rich = claim(possible="p.bento == 1 and round == 1 and p.score == 3")
    assert mend(rich, ranges=[Range("bento_points", 1, 4)]) == {"bento_points": 3}


def test_a_chance_can_be_repaired():
    assert mend(claim(probability="round == 4", at_least="1/2")) == {"solo_length": "until_flood"}


@pytest.mark.slow
def test_an_unknown_candidate_leaves_minimality_unproved(cli, monkeypatch):
    find = readings.find

    def undecided_at_first(backend, games, *more):
        decided = games.edition.numbers.trek_steps == 3
        return find(backend, games, *more) if decided else readings.Found()

    monkeypatch.setattr(rulings.readings, "find", undecided_at_first)
    arguments = "--refute", "temple-round-trip", "--players", 1, "--range", "trek_steps=3"
    run = cli("repair", *arguments, "--workers", 1)
    assert run.status == 1 and "not proved smallest" in run.out and "Unknown" in run.out


@pytest.mark.slow
def test_the_walk_to_the_temple_and_back(cli, tmp_path):
    out, mine = tmp_path / "out.toml", tmp_path / "mine.toml"
    mine.write_text(
        'format = 1\ngame = "mermaid-island"\n[rulings]\nwash_rounding = "down"\n'
        '[notes]\n"action.trek" = { en = "Too \\"short\\".", zh = "太短。" }\n',
        encoding="utf-8",
    )
    solo = "--players", 1, "--workers", 1
    run = cli(
        "repair", "--refute", "temple-round-trip", *solo, "--house", mine, "--out", out, "--json"
    )
    (line,) = run.lines
    assert run.status == 0 and line["smallest"] and line["verified"]
    assert [c["kind"] for c in line["changes"]].count("number") == 1
    assert DEFINITION.house(out).notes == DEFINITION.house(mine).notes
    assert DEFINITION.house(out).rulings["wash_rounding"] == "down"
    checked = cli("check", "temple-round-trip", *solo, "--house", out, "--json")
    assert [each["verdict"] for each in checked.lines] == ["refuted"]
    run = cli("repair", "--refute", "temple-round-trip", *solo, "--steps", 0, "--lang", "zh")
    assert run.status == 1 and "范围内没有修复方案" in run.out
