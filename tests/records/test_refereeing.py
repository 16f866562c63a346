import pytest
from attrs import evolve

from mermaid_rules.core.edition import Terms
from mermaid_rules.formats.toml import load_toml
from mermaid_rules.island import DOCK, Place, Treasure
from mermaid_rules.island.records import referee_record
from tests.records.tables import BOOK, ISLAND, ROOMY, THREE, faults, refereed

OUT = "calm | trek 2-1 | trek 2-2 | trek 2-3"
LOADED = [OUT, "calm | gather | gather | gather"]
TOGETHER = "calm | trek 1-1 | trek 1-1 | trek 1-1"
FIGHT = [*LOADED, "calm | trek 3-3 | trek 3-3 | gather"]
"""Hachiware carries a 2 and Chiikawa a 1, and both face the seaweed."""
HEAVY = [*LOADED, "calm | trek 5-1 | rest | rest", "calm | gather | rest | rest"]
"""Hachiware carries a 2 and a 5 in column 5."""
UNARMED = ["calm | trek 3-3 | rest | rest"]


def test_the_books_example_has_five_faults():
    assert faults(ISLAND.referee(load_toml(BOOK), Terms())) == [
        (2, "C", "round.commit"),
        (3, "A", "round.commit"),
        (3, "C", "gather.blocked"),
        (4, "B", "round.commit"),
        (4, "C", "round.commit"),
    ]


@pytest.mark.parametrize(
    ("before", "move", "rule", "words"),
    [
        ([], "trek", "action.trek", "does not choose among: dock, 1-1"),
        ([], "trek 6-1", "setup.board", "no cell 6-1"),
        ([], "trek dock 1-1", "trek.dock", "through the dock"),
        (["normal | rest | rest | rest"], "trek 5-1", "action.trek", "under water"),
        ([], "pass", "round.commit", "cannot pass"),
        ([], "gather 1", "gather.empty", "no treasure lies at the dock"),
        ([OUT], "gather 1", "action.gather", "no 1 lies at 2-1"),
        ([OUT], "gather 2+1", "action.gather", "no 2+1 lies at 2-1"),
        (FIGHT, "gather 2", "gather.blocked", "a monster guards 3-3"),
        ([], "subdue roll 4", "subdue.nothing", "no die is rolled"),
        ([], "subdue keep", "subdue.nothing", "no monster"),
        (FIGHT, "subdue", "action.subdue", "must be rolled"),
        (FIGHT, "subdue take 2", "action.subdue", "must be rolled"),
        (FIGHT, "subdue roll 7", "action.subdue", "never 7"),
        (FIGHT, "subdue roll 0", "action.subdue", "never 0"),
        (FIGHT, "subdue roll 1 take 2", "subdue.failure", "the roll fails"),
        (FIGHT, "subdue roll 1 drop 1", "subdue.drop", "carries no 1"),
        (FIGHT, "subdue roll 2 drop 2", "subdue.success", "the roll succeeds"),
        (FIGHT, "subdue roll 2 keep", "subdue.success", "the roll succeeds"),
        (FIGHT, "subdue roll 2 take 3", "subdue.take", "no 3 lies"),
        (UNARMED, "subdue roll 1 keep", "subdue.drop", "carries nothing"),
        (UNARMED, "subdue roll 1 drop 1", "subdue.drop", "carries nothing"),
        ([], "prank", "prank.step", "does not choose"),
        ([], "prank 2-1", "prank.step", "not exactly one step"),
        ([], "prank B", "prank.step", "must step"),
        ([], "prank take 1", "prank.step", "must step"),
        (LOADED, "prank 1-1", "action.prank", "must jump"),
        (LOADED, "prank take 1", "action.prank", "does not choose among: B, C"),
        (LOADED, "prank A", "action.prank", "another player"),
        (LOADED, "prank E", "action.prank", "nobody sits"),
        (LOADED, "prank B take 2", "prank.steal", "carries no 2"),
        ([OUT, "calm | rest | rest | gather"], "prank B take 1", "prank.steal", "carries nothing"),
        ([OUT], "rest B trek", "rest.shared", "not in the same cell"),
        ([OUT], "rest A trek", "rest.shared", "other players"),
        ([OUT], "rest F trek", "rest.shared", "nobody sits"),
        (["calm | gather | gather | gather"], "rest B gather", "rest.shared", "at the dock"),
        ([TOGETHER], "rest C gather", "rest.shared", "no gather card"),
        ([TOGETHER], "rest B trek trek", "rest.shared", "no trek card"),
        ([TOGETHER, TOGETHER], "rest C trek trek", "rest.shared", "at most 1, not 2"),
    ],
)
def test_a_faulty_move_is_named_and_does_nothing(before, move, rule, words):
    replay = refereed(*before, f"calm | {move} | gather | gather")
    assert faults(replay) == [(len(before) + 1, "A", rule)]
    assert words in replay.faults[0].message.en
    was, now = (scene.state.players[0] for scene in replay.scenes[-2:])
    assert now == evolve(was, hand=now.hand, fatigue=now.fatigue, spent=now.spent)
    card = move.split()[0]
    assert sorted(was.hand) == sorted([*now.hand, *[card] * (card != "pass")])
    assert sorted(now.fatigue + now.spent + now.hand) == sorted(was.fatigue + was.spent + was.hand)


@pytest.mark.parametrize("move", ["gather 1", "subdue roll 6 take 2", "prank B take 1"])
def test_a_full_load_takes_nothing(move):
    place = {"gather": "1-1", "subdue": "3-3", "prank": "1-1"}[move.split()[0]]
    rounds = [*LOADED, f"calm | trek {place} | rest | rest"]
    house = ROOMY + "carry_limit = 1"
    replay = refereed(*rounds, f"calm | {move} | rest | rest", house=house)
    assert faults(replay) == [(4, "A", "carry.limit")]
    without = move.removesuffix(" take 2").removesuffix(" take 1").removesuffix(" 1")
    assert not refereed(*rounds, f"calm | {without} | rest | rest", house=house).faults


def test_only_hachiware_keeps_and_only_once_and_only_if_written():
    keep = "calm | subdue roll 1 keep | subdue roll 1 keep | rest"
    assert faults(refereed(*FIGHT, keep, keep)) == [
        (4, "B", "character.hachiware"),
        (5, "A", "character.hachiware"),
        (5, "B", "character.hachiware"),
    ]
    replay = refereed(*FIGHT, "calm | subdue roll 1 | rest | rest")
    assert not replay.faults
    assert replay.scenes[-1].state.players[0].carry == ()


def test_a_shared_rest_is_declined_unless_written():
    state = (
        refereed(TOGETHER, TOGETHER, "calm | rest B trek trek | gather | gather").scenes[-1].state
    )
    assert [player.fatigue.count("trek") for player in state.players] == [0, 0, 2]


def test_a_forced_target_and_theft_may_be_left_out():
    rounds = ["calm | rest | trek 2-2 | rest", "calm | rest | gather | rest"]
    short, whole = (
        refereed(*rounds, f"calm | {move} | rest | rest") for move in ("prank", "prank B take 1")
    )
    assert not short.faults
    assert short == whole


@pytest.mark.parametrize("timing", ["on_resolve", "on_reveal"])
def test_a_card_not_in_hand_acts_and_is_not_copied(timing):
    rounds = ["calm | trek 2-1", "dawn | trek 4-1", "moonlit | rest", "shell | rest"]
    replay = refereed(*rounds, players="otter", house="", fatigue_timing=timing)
    assert faults(replay) == [(2, "A", "round.commit"), (4, "A", "round.commit")]
    player = replay.scenes[-1].state.players[0]
    assert player.place == Place(4, 1)
    assert (player.hand.count("trek"), player.fatigue, player.spent) == (1, (), ("rest",))


def test_faults_come_in_order_of_play():
    second = "dawn | gather 5 | rest C trek | trek 5-1 | refill = [1] | lost = { A = [1] }"
    assert faults(refereed(OUT, second, house="")) == [
        (2, None, "tide.flip"),
        (2, "C", "round.commit"),
        (2, "B", "rest.shared"),
        (2, "C", "action.trek"),
        (2, "A", "action.gather"),
        (2, "A", "flood.loss"),
    ]


def test_an_empty_hand_passes():
    house = "hand = { gather = 0, trek = 0, subdue = 0, prank = 0 }"
    rounds = ["calm | rest", "dawn | pass", "moonlit | trek 1-1"]
    replay = refereed(*rounds, players="otter", house=house)
    assert faults(replay) == [(3, "A", "round.commit")]


@pytest.mark.parametrize(
    ("lost", "legal"),
    [
        ("[2]", True),
        ('["5"]', True),
        (None, False),
        ("[]", False),
        ("[2, 5]", False),
        ("[3]", False),
    ],
)
def test_play_goes_on_after_a_wash_however_it_is_written(lost, legal):
    wash = "normal | rest | gather | gather" + (f" | lost = {{ A = {lost} }}" if lost else "")
    replay = refereed(*HEAVY, wash, "calm | trek 1-1 | gather | gather")
    assert faults(replay) == ([] if legal else [(5, "A", "flood.loss")])
    washed = replay.scenes[5].state.players[0]
    assert (washed.place, len(washed.boat), replay.scenes[-1].state.round) == (DOCK, 1, 6)


def test_a_loss_that_is_forced_as_a_whole_may_be_left_out():
    replay = refereed(*HEAVY, "normal | rest | gather | gather", players="momonga usagi armor")
    assert not replay.faults
    assert replay.scenes[-1].state.players[0].boat == ()


@pytest.mark.parametrize(("ruling", "legal"), [("half", True), ("lost", False), ("kept", False)])
def test_lost_lists_only_what_a_wash_takes(ruling, legal):
    last = "calm | rest | gather | gather | lost = { A = [2] }"
    replay = refereed(*HEAVY, last, house=ROOMY + "rounds = 5", endgame_carry=ruling)
    assert faults(replay) == ([] if legal else [(5, "A", "flood.loss")])
    assert replay.scenes[-1].state.is_over


@pytest.mark.parametrize(
    ("refill", "reserve", "legal", "goes_on"),
    [
        ("[3, 1]", "[1, 3]", True, True),
        ("[3]", "[3]", True, True),
        (None, "[3, 3]", True, True),
        (None, "[]", True, True),
        ("[3, 1, 1]", "[1, 1, 3]", False, True),
        (None, "[1, 3]", False, False),
        ("[3]", "[3, 3]", False, False),
        ("[3, 3]", "[1, 3]", False, False),
    ],
)
def test_play_stops_at_a_refill_that_is_unknown(refill, reserve, legal, goes_on):
    replay = refereed(
        "calm | trek 1-3 | trek 1-2 | rest",
        "calm | gather | gather | rest",
        "shell | rest | rest | rest" + (f" | refill = {refill}" if refill else ""),
        "calm | rest | rest | rest",
        house=ROOMY + f"reserve = {reserve}",
    )
    assert faults(replay) == ([] if legal else [(3, None, "tide.shell")])
    state = replay.scenes[-1].state
    assert state.round == (4 if goes_on else 2)
    if goes_on and reserve != "[]":
        assert state.cell(Place(1, 2)).treasure == (Treasure(3),)


def test_play_stops_at_a_spent_tide():
    rounds = ["dawn | rest | rest | rest", "dawn | pass | pass | pass", "calm | pass | pass | pass"]
    assert faults(refereed(*rounds)) == [(2, None, "tide.flip")]


@pytest.mark.parametrize(
    ("house", "rule"), [("rounds = 1", "end.rounds"), ("tide_columns.calm = 5", "end.flood")]
)
def test_play_stops_at_a_round_after_the_end(house, rule):
    replay = refereed("calm | rest", "dawn | pass", "rip | pass", players="otter", house=house)
    assert faults(replay) == [(2, None, rule)]


@pytest.mark.parametrize(
    ("setup", "rule"),
    [
        ({"players": "otter usagi"}, "setup.players"),
        ({"players": "otter usagi otter"}, "setup.players"),
        ({"treasure": "[[2, 2, 2, 3, 5], [1, 1, 3, 2, 4], [2, 1, 2, 3, 3]]"}, "setup.treasure"),
        ({"treasure": "[[1, 2, 2, 3, 9], [1, 1, 3, 2, 4], [2, 1, 2, 3, 3]]"}, "setup.treasure"),
        ({"monsters": "{}"}, "setup.monsters"),
        ({"monsters": '{3-1="crab",4-1="crab",5-1="crab",5-2="shark"}'}, "setup.monsters"),
        ({"monsters": '{3-1="crab",4-1="crab",5-9="seaweed",5-2="shark"}'}, "setup.monsters"),
        ({"monsters": '{dock="crab",4-1="crab",5-1="seaweed",5-2="shark"}'}, "setup.monsters"),
        ({"players": "otter usagi armor momonga chiikawa"}, "setup.monsters"),
    ],
)
def test_play_stops_at_a_wrong_setup(setup, rule):
    passes = " | pass" * len(setup.get("players", "a b c").split())
    assert faults(refereed("calm" + passes, **setup)) == [(0, None, rule)]


def test_one_record_is_refereed_under_any_edition():
    record = ISLAND.read_record(load_toml(THREE))
    changed = record.edition.changed
    assert not referee_record(record).faults
    stops = referee_record(record, changed({"dock_passage": "stops"}))
    assert faults(stops)[0] == (3, "B", "trek.dock")
    flat = {"rows": 1, "treasure": [{"columns": [1, 2, 3, 4, 5], "cards": [1] * 5}]}
    small = changed(house=flat | {"monster_columns": {4: [], 6: []}})
    assert faults(referee_record(record, small)) == [(0, None, "setup.board")]
