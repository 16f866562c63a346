"""Sets of readings, and a record under all of them, against plain enumeration."""

import tomllib
from itertools import product
from pathlib import Path
from random import Random

import pytest

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_for, definition_of
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.workbench.readings.branching import branches
from mermaid_rules.workbench.readings.legality import legality
from mermaid_rules.workbench.readings.space import Space, meets, space_of

EXAMPLES = Path(__file__).parents[2] / "examples"
ISLAND = definition_of("mermaid-island")
SMALL = Space(
    FrozenDict(a=("0", "1", "2"), b=("0",), c=("0", "1"), d=("0", "1", "2"), e=("0", "1"))
)


def every(space):
    return [dict(zip(space.options, o, strict=True)) for o in product(*space.options.values())]


def distance(one, other):
    return sum(one[name] != other[name] for name in one)


def test_the_book_has_82944_readings():
    assert space_of(ISLAND.spec).size == 82_944
    assert space_of(ISLAND.spec, {"rest_card": "spent"}).all.bit_count() == 27_648


@pytest.mark.parametrize("seed", range(30))
def test_a_set_is_described_exactly(seed):
    rng, readings = Random(seed), every(SMALL)
    names = rng.sample(list(SMALL.options), rng.randint(1, 5))
    chosen = {key: rng.random() < 0.4 for key in product(*(SMALL.options[n] for n in names))}
    inside = [r for r in readings if chosen[tuple(r[n] for n in names)]] or readings[-1:]
    outside = [r for r in readings if r not in inside]
    members, base = sum(map(SMALL.only, inside)), rng.choice(readings)

    assert [r for r in readings if meets(r, SMALL.conditions(members))] == inside
    assert SMALL.first(members) in inside
    assert SMALL.last(members) in inside
    changes = SMALL.nearest(members, base)
    assert base | changes in inside
    assert len(changes) == min(distance(base, r) for r in inside)
    edges = [(a, b) for a in inside for b in outside if distance(a, b) == 1]
    turning = {name for a, b in edges for name in a if a[name] != b[name]}
    assert set(SMALL.turning([members, SMALL.all & ~members])) == turning


def test_a_run_is_made_once_for_each_case_that_it_tells_apart():
    def run(edition):
        rulings = edition.rulings
        return rulings.first_seat if rulings.wash_rounding == "up" else None

    space = space_of(ISLAND.spec)
    found = dict(branches(space, space.all, ISLAND.standard(), run))
    assert found == {
        None: space.only({"wash_rounding": "down"}),
        "fixed": space.only({"wash_rounding": "up", "first_seat": "fixed"}),
        "rotating": space.only({"wash_rounding": "up", "first_seat": "rotating"}),
    }


@pytest.mark.parametrize(
    "name", ["three-players", "six-players", "ship-game", "ship-skipped-ending"]
)
def test_legality_agrees_with_the_referee(name):
    record, rng = load_toml(EXAMPLES / f"{name}.toml"), Random(0)
    rules, found = definition_for(record), legality(record)
    options = space_of(rules.spec).options
    own = rules.referee(record, Terms()).start.edition.rulings.as_dict()
    seen = set()
    for _ in range(60):
        reading = own | {n: rng.choice(options[n]) for n in rng.sample(list(options), 5)}
        replay = rules.referee(record, Terms(reading))
        winners = [] if replay.faults else [tuple(replay.scenes[-1].state.winners())]
        assert [e.winners for e in found.endings if meets(reading, e.when)] == winners
        assert meets(reading, found.legal_when) == (not replay.faults)
        seen.add(bool(winners))
    assert seen == {True, False} or found.legal == found.readings


@pytest.fixture
def cliffhanger(tmp_path):
    """A ends the game on the island with a card, and B has a bento."""
    setup = (EXAMPLES / "three-players.toml").read_text(encoding="utf-8")
    setup = tomllib.loads(setup)["setup"]
    monsters = ", ".join(f'"{place}" = "{kind}"' for place, kind in setup["monsters"].items())
    row, column = next((r, c) for r in (0, 1, 2) for c in (0, 1) if setup["treasure"][r][c] == 2)
    path = tmp_path / "cliffhanger.toml"
    path.write_text(
        'format = 1\ngame = "mermaid-island"\nplayers = ["otter", "armor", "usagi"]\n'
        f"[house]\nrounds = 2\n[setup]\ntreasure = {setup['treasure']}\n"
        f"monsters = {{ {monsters} }}\n"
        f'[[round]]\ntide = "calm"\nA = "trek {column + 1}-{row + 1}"\nB = "rest"\nC = "gather"\n'
        '[[round]]\ntide = "normal"\nA = "gather"\nB = "gather"\nC = "gather"\n'
    )
    return path


def test_replay_says_that_the_winner_changes(cli, cliffhanger):
    (line,) = cli("replay", cliffhanger, "--readings", "--json").lines
    found = line["readings"]
    assert (found["legal"], found["winner_turns_on"]) == (82_944, ["endgame_carry"])
    assert [(e["winners"], e["readings"], e["changes"]) for e in found["endings"]] == [
        (["B"], 27_648, {}),
        (["A"], 55_296, {"endgame_carry": "half"}),
    ]
    assert "A wins under 55,296 readings" in cli("replay", cliffhanger, "--readings").out
    assert "胜者随读法而变" in cli("replay", cliffhanger, "--readings", "--lang", "zh").out


def test_a_ruling_given_to_replay_stays_fixed(cli, cliffhanger):
    run = cli("replay", cliffhanger, "--readings", "--json", "--ruling", "endgame_carry=lost")
    assert (run.lines[0]["readings"]["total"], run.lines[0]["readings"]["winner_changes"]) == (
        27_648,
        False,
    )


def test_replay_names_the_reading_that_makes_a_record_legal(cli, tmp_path):
    text = (EXAMPLES / "three-players.toml").read_text(encoding="utf-8")
    path = tmp_path / "up.toml"
    path.write_text(text.replace("[setup]", '[rulings]\nwash_rounding = "up"\n[setup]'), "utf-8")
    run = cli("replay", path, "--readings")
    assert run.status == 1
    assert "Fewest changes that make it legal: wash_rounding=down." in run.out


def test_no_reading_saves_the_books_example(cli):
    run = cli("replay", EXAMPLES / "book-example.toml", "--readings")
    assert "Illegal under all 82,944 readings." in run.out
