import tomllib
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from mermaid_rules import Game
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.values import put
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.island.editor.moves import repair_moves
from mermaid_rules.island.records import Play, record_of, referee_record

DEFINITION = definition_of("mermaid-island")
EXAMPLES = Path(__file__).parents[2] / "examples"
BOOK = EXAMPLES / "book-example.toml"


def steered(seed):
    rng = Random(seed)
    rulings = {r.id: rng.choice(list(r.options)) for r in DEFINITION.spec.rulings.values()}
    cast = rng.sample(DEFINITION.spec.ids("character"), rng.choice([1, 3, 4]))
    game = Game(DEFINITION.start(cast, DEFINITION.standard().changed(rulings)))
    while not game.state.is_over:
        game = game.apply(DEFINITION.steer(game.state, rng))
    return record_of(game.start, game.actions)


def replaced(record, index, seat, play):
    written = record.rounds[index]
    changed = evolve(written, plays=put(written.plays, seat, play))
    return evolve(record, rounds=put(record.rounds, index, changed))


def slip(record, rng):
    """The record with one slip of the pen: a wrong move, lost details, or a lost entry."""
    index, seat = rng.randrange(len(record.rounds)), rng.randrange(len(record.players))
    written = record.rounds[index]
    if (written.lost or written.refill) and rng.random() < 0.7:
        gone = {"lost": type(written.lost)()} if written.lost else {"refill": None}
        return evolve(record, rounds=put(record.rounds, index, evolve(written, **gone)))
    other = rng.choice(rng.choice(record.rounds).plays)
    return replaced(record, index, seat, rng.choice([other, Play(written.plays[seat].card)]))


@pytest.mark.parametrize("seed", range(60))
def test_a_repair_is_legal_and_no_larger_than_the_slips(seed):
    rng, record, slips = Random(seed), steered(seed), 1 + seed % 2
    for _ in range(slips):
        record = slip(record, rng)
    repair = repair_moves(record)
    assert repair.is_fewest and len(repair.edits) <= slips
    assert bool(repair.edits) == bool(referee_record(record).faults)
    assert Game.loads(repair.record).state.is_over


@pytest.mark.slow
def test_the_shipped_example_is_what_the_command_writes(cli, tmp_path):
    out = tmp_path / "repaired.toml"
    run = cli("repair", BOOK, "--out", out, "--json", "--workers", 1)
    (line,) = run.lines
    assert run.status == 0
    assert (len(line["faults"]), len(line["moves"]["changes"])) == (5, 3)
    assert line["moves"]["fewest"]
    assert line["rules"]["options"] == []
    assert line["rules"]["nearest"] == [{"kind": "number", "key": "hand.trek", "from": 1, "to": 3}]
    shipped = EXAMPLES / "book-example-repaired.toml"
    assert tomllib.loads(out.read_text()) == tomllib.loads(shipped.read_text())
    assert "nothing to repair" in cli("repair", out, "--workers", 1).out
    assert cli("repair", BOOK, "--out", out).status == 2


def test_a_cut_search_says_so(cli):
    run = cli("repair", BOOK, "--effort", 0, "--range", "rounds=7", "--changes", 1, "--workers", 1)
    assert run.status == 1
    assert "The search was cut" in run.out and "proved" not in run.out


@pytest.fixture
def mend(cli, tmp_path):
    def run(rounds, *options, players='["otter"]', monster="3-3"):
        setup = BOOK.read_text().partition("[[round]]")[0].replace("3-3", monster)
        path = tmp_path / "record.toml"
        text = setup.replace('["hachiware", "chiikawa", "otter"]', players)
        for tide, move in rounds:
            text += f'[[round]]\ntide = "{tide}"\nA = "{move}"\n'
        path.write_text(text)
        (line,) = cli("repair", path, "--json", "--workers", 1, *options).lines
        found = [[(c["key"], c["to"]) for c in option] for option in line["rules"]["options"]]
        return line["moves"], found

    return run


def test_a_ruling_or_a_number_can_make_a_record_legal(mend):
    twice = [("calm", "rest"), ("dawn", "rest")]
    assert mend(twice)[1] == [[("rest_card", "returns")], [("hand.rest", 2)]]
    assert mend(twice, "--ruling", "rest_card=spent")[1] == [[("hand.rest", 2)]]
    pranks = [("calm", "prank 1-1"), ("dawn", "prank 2-1")]
    assert [("prank_fest", True)] in mend(pranks)[1]
    far = [("calm", "trek 3-1"), ("dawn", "trek dock")]
    assert mend(far)[1] == [[("trek_steps", 3), ("hand.trek", 2)]]
    assert mend(far, "--changes", 1)[1] == []


def test_the_nearest_of_the_fewest_moves_is_chosen(mend):
    moves, _ = mend([("calm", "trek 3-2")])
    assert [change["to"] for change in moves["changes"]] in (
        ["trek 2-1"],
        ["trek 2-2"],
        ["trek 2-3"],
    )


def test_faults_that_no_move_mends(mend):
    moves, options = mend([("calm", "trek 5-1"), ("calm", "rest")], "--changes", 1)
    assert (moves["record"], moves["obstacle"]["round"], options) == (None, 2, [])
    moves, options = mend([("calm", "rest"), ("calm", "gather")])
    assert (moves["record"], options) == (None, [[("tides.calm", 2)]])
    moves, _ = mend([], "--changes", 1, monster="1-1")
    assert moves["obstacle"]["rule"] == "setup.monsters"
    moves, options = mend([], players='["otter", "usagi"]')
    assert options == [[("players", [1, 2, 3, 4, 5, 6])]]


def test_a_round_after_the_end_is_an_obstacle():
    record = DEFINITION.read_record(load_toml(EXAMPLES / "three-players.toml"))
    longer = evolve(record, rounds=(*record.rounds, record.rounds[0]))
    assert repair_moves(longer).obstacle.round == len(longer.rounds)


def test_abandon_ship_gets_rules_but_no_moves(cli, tmp_path):
    text = (EXAMPLES / "ship-book-example.toml").read_text(encoding="utf-8")
    path = tmp_path / "ship.toml"
    path.write_text(text, encoding="utf-8")
    house = tmp_path / "house.toml"
    house.write_text('format = 1\ngame = "abandon-ship"\n[house]\nsinking_dice = 3\n')
    run = cli("repair", path, "--house", house, "--range", "sinking_dice=1-4", "--workers", 1)
    assert "does not apply to abandon-ship" in run.out
    assert "sinking_dice: 3 -> 1" in run.out


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        [BOOK, BOOK],
        [BOOK, "--steps", 1],
        [BOOK, "--range", "rounds=9-7"],
        [BOOK, "--range", "round=7"],
        [BOOK, "--range", "rounds=7-99"],
        [BOOK, "--game", "abandon-ship"],
        ["missing.toml"],
        ["scoring-exmple"],
        ["scoring-example", "--effort", 1],
        ["scoring-example", "--refute", "scoring-example"],
        ["solo-rating-24", "--players", 3],
        ["--refute", "solo-best"],
    ],
)
def test_bad_arguments(cli, arguments):
    run = cli("repair", *arguments, "--workers", 1)
    assert (run.status, run.out) == (2, "") and run.err.startswith("error: ")
