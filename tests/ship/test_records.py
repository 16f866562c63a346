"""Records: as people type them, as we write them, and with every kind of fault."""

import re
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.files import shipped
from mermaid_rules.formats.toml import load_toml, parse_toml
from mermaid_rules.ship import RATS, events
from tests.ship.tables import DEFINITION, EXAMPLES, GAME, dealt

HEAD = """format = 1
game = "abandon-ship"
players = 3
setup.missions = ["red orange green", "green blue black", "orange yellow blue"]
"""
ROUND = [f'{"ABC"[n % 3]} = "{rat} 1"' for n, rat in enumerate(RATS)]
BOOK = (EXAMPLES / "ship-book-example.toml").read_text(encoding="utf-8")
WHOLE = (EXAMPLES / "ship-game.toml").read_text(encoding="utf-8")
STUCK = (EXAMPLES / "ship-deadlock.toml").read_text(encoding="utf-8")


def record(*turns, head=HEAD):
    return head + "".join(f"\n[[turn]]\n{turn}\n" for turn in turns)


def referee(text):
    return DEFINITION.referee(parse_toml(text, "game.toml"), Terms())


def faults(text):
    return [(fault.round, fault.seat, fault.rule) for fault in referee(text).faults]


@pytest.mark.parametrize(
    "turn",
    [
        'A = "white 11 red"',
        'a = "WHITE  ( 11 ) X  on  Red"',
        'A = "white circled 11x, red rat"',
        "Ａ ＝ “白⑪×紅”",
        'A = "白色骰子１１移动红色老鼠"',
        'A = "white on red"\nroll = { white = 11 }',
        'A = "white (11)x → red"\n擲骰 = { 白骰 = "11", 红 = 1 }',
    ],
)
def test_a_move_may_be_typed_in_many_ways(turn):
    clean = mr.Game.loads(record('A = "white (11)x on red"\ncheese = 2'))
    assert clean.state.rats["red"] == 21
    assert mr.Game.loads(record(turn + "\n起司 = '２'")) == clean


def test_turns_may_stand_one_to_a_line():
    assert mr.Game.loads(HEAD + 'turn = [{ A = "red 1" }, { B = "orange 1" }]') == mr.Game.loads(
        record(*ROUND[:2])
    )


def test_dice_that_nobody_noted_are_neither_told_nor_written():
    told = [event for scene in referee(BOOK).scenes for event in scene.events]
    assert not any(isinstance(event, events.Rolled) for event in told)
    assert "roll" not in mr.Game.loads(BOOK).dumps()
    noted = referee(record('A = "red 3"\nroll = { blue = "anchor" }')).scenes[1].events
    assert [event.die for event in noted if isinstance(event, events.Rolled)] == ["red", "blue"]


def test_what_has_one_possibility_may_be_left_out():
    house = HEAD + "house = { sinkings = [4], cheese_floors = [12], cheese = [2] }\n"
    state = mr.Game.loads(record(*ROUND, 'B = "red 1"', head=house)).state
    assert (state.water, state.cheese) == (4, ((), (2,), ()))


def test_marks_are_needed_only_where_two_faces_differ_by_them():
    dice = "".join(f'house.dice.{rat} = ["2", "(2)", "(3)", "3x"]\n' for rat in RATS)
    head = HEAD + dice + 'house.dice.white = ["(1)"]\n'
    assert faults(record('A = "red 2 blue"', 'B = "blue 2"', 'C = "green 3 red"', head=head)) == []
    assert faults(record('A = "red 3"', head=head)) == [(1, 0, "turn.roll")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HEAD.replace("green blue black", "red orange green"), [(0, 1, "setup.missions")]),
        (record('B = "red 1"', 'C = "blue 1"'), [(1, 1, "turn.order")]),
        (record('A = "red 6"', 'B = "blue 1"'), [(1, 0, "turn.roll")]),
        (record('A = "red 1"\nroll = { blue = 9 }'), [(1, 0, "turn.roll")]),
        (record('A = "red 1"\nroll = { red = 2 }'), [(1, 0, "turn.choose")]),
        (record('A = "red 1 blue"'), [(1, 0, "face.circle")]),
        (record('A = "white 1"', 'B = "red 1"'), [(1, 0, "face.circle")]),
        (record('A = "red 1"', 'B = "red 1"', 'C = "blue 1"'), [(2, 1, "die.aside")]),
        (record('A = "red 1"', 'B = "blue 1"\nroll = { red = 1 }'), [(2, 1, "die.aside")]),
        (record('sink = 3\nA = "red 1"'), [(1, 0, "sink.when")]),
        (record(*ROUND, 'B = "red 1"', 'C = "red 9"'), [(8, 1, "sink.when")]),
        (record(*ROUND, 'sink = 9\nB = "red 1"', 'C = "blue 1"'), [(8, 1, "sink.tokens")]),
        (record(*ROUND, "sink = 3"), [(8, 1, "turn.choose")]),
        (record('A = "white 11 red"', 'B = "red 1"'), [(1, 0, "cheese.take")]),
        (record('A = "white 11 red"\ncheese = 7'), [(1, 0, "cheese.take")]),
        (record('A = "red 1"\ncheese = 1'), [(1, 0, "cheese.take")]),
        (
            record('C = "blue 1"', 'A = "white 1 blue"', head=BOOK),
            [(30, 2, "die.box"), (31, 0, "face.circle")],
        ),
        (record('C = "red 1"', 'A = "red 1"', head=WHOLE), [(30, 2, "end.last")]),
        (record('sink = 3\nA = "red 1"', head=STUCK), [(22, 0, "turn.roll")]),
    ],
    ids=range(19),
)
def test_each_fault_is_found_once(text, expected):
    assert faults(text) == expected
    with pytest.raises(mr.IllegalAction):
        mr.Game.loads(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (record('A = "read 1"'), "turn 1, A: unknown colour 'read'; did you mean 'red'"),
        (record('A = "white 1 blu"'), "did you mean 'blue'"),
        (record('A = "red ancor"'), "did you mean 'anchor'"),
        (record('A = "red"'), "lacks the die's face"),
        (record('A = "red 1 2"'), "is not a face"),
        (record('A = ""'), "unknown colour"),
        (record("A = 3"), "expected text"),
        (record('D = "red 1"'), "unknown key 'D'"),
        (record('A = "red 1"\nB = "blue 1"'), "one player's move"),
        (record(""), "one player's move"),
        (record('A = "red 1"\nsink = "six"'), "turn 1, sink: expected a whole number"),
        (HEAD.replace("= 3", "= 4"), "missions: expected 4 items"),
        (HEAD.replace("= 3", "= 2"), "players: the game is for 3, 4, 5, 6, 7"),
        (BOOK.replace("missions.C", "#"), "missions: 'C' is missing"),
    ],
    ids=range(14),
)
def test_an_unreadable_record_names_the_place_and_cause(text, why):
    with pytest.raises(mr.BadInput, match=f"game.toml: .*{why}"):
        referee(text)


def test_no_slip_of_the_pen_upsets_the_referee():
    rng, faulty = Random(0), 0
    texts = [WHOLE, STUCK, (EXAMPLES / "ship-skipped-ending.toml").read_text(encoding="utf-8")]
    for _ in range(120):
        head, *turns = rng.choice(texts).split("[[turn]]")
        for _ in range(rng.randint(1, 6)):
            turns.insert(rng.randrange(len(turns) + 1), rng.choice(turns))
        replay = referee("[[turn]]".join([head, *turns]))
        faulty += bool(replay.faults)
        assert DEFINITION.draw(replay.scenes[-1].state, "zh")
    assert faulty > 100


def test_any_game_is_written_and_read_back_with_its_house_rules():
    rng = Random(0)
    for number in range(30):
        house = DEFINITION.random_house(rng) if number % 2 else {}
        rulings = {name: rng.choice(list(r.options)) for name, r in DEFINITION.spec.rulings.items()}
        game = mr.Game(
            mr.new_game(
                GAME, rng.choice(house.get("players", [3, 7])), rulings=rulings, house=house
            )
        )
        while game.state.legal_actions() and len(game.actions) < 400:
            game = game.apply(DEFINITION.steer(game.state, rng))
        text = game.dumps()
        assert ("[house]" in text) == bool(house)
        again = mr.Game.loads(text)
        assert again.start == game.start and again.actions == game.actions[: len(again.actions)]
        assert again == game or 0 < len(game.actions) - len(again.actions) <= 10


def test_a_game_without_its_set_up_cannot_be_written():
    for start in (mr.new_game(GAME, 3), dealt()):
        with pytest.raises(mr.BadInput, match="whole set-up"):
            mr.Game(start).dumps()


def test_replay_tells_the_books_example(cli):
    run = cli("replay", EXAMPLES / "ship-book-example.toml")
    assert run.status == 0
    story = (
        r"Turn 29.*token: 6.*from 14 to 18.*floor 18: red, blue.*blue rat is left alone.*Stand-in"
    )
    assert re.search(story, run.out, re.DOTALL)
    assert (
        "水位从 14 升到 18"
        in cli("replay", EXAMPLES / "ship-book-example.toml", "--lang", "zh").out
    )


def test_replay_sums_up_as_json(cli, tmp_path):
    (tmp_path / "bad.toml").write_text(record('A = "red 6"'))
    run = cli("replay", EXAMPLES / "ship-game.toml", tmp_path / "bad.toml", "--json")
    good, bad = run.lines
    assert run.status == 1 and (good["finished"], good["winners"]) == (True, ["A"])
    assert good["players"][1] == {
        "seat": "B",
        "mission": ["green", "blue", "black"],
        "cheese": [1, 1, 3],
        "score": 8,
    }
    assert good["stand_ins"] == ["dice", "sinkings", "cheese", "missions"]
    assert "stand-in" in bad["faults"][0]["message"]


def test_a_game_that_sticks_for_want_of_a_rat_keeps_its_last_turn():
    path = shipped("proofs", "abandon-ship", "witnesses", "literal-ending-never-sticks-3.toml")
    game = mr.Game.load(path)
    assert game.state.is_stuck and not game.state.rats
    assert mr.Game.loads(game.dumps()) == game
    with pytest.raises(mr.IllegalAction):
        mr.Game.loads(game.dumps() + 'C = "white (1) on red"\n')


def test_a_record_of_any_length_is_read(tmp_path):
    dice = {die: ["(anchor)x"] for die in DEFINITION.standard().numbers.dice}
    state = start = mr.new_game("abandon-ship", 3, house={"dice": dice})
    actions = []
    while len(actions) < 3 + 9:
        actions.append(state.legal_actions()[0])
        state = state.apply(actions[-1])
    head, turn = mr.Game(start, actions).dumps().split("[[turn]]")
    turns = (turn.replace("A =", f"{'ABC'[n % 3]} =") for n in range(10_001))
    text = head + "".join(f"[[turn]]{each}{'#' * 100}\n" for each in turns)
    (path := tmp_path / "long.toml").write_text(text)
    assert path.stat().st_size > 1_000_000
    assert len(DEFINITION.read_record(load_toml(path)).turns) == 10_001
