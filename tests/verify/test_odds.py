"""Exact odds, against figures worked out apart and against the engine's own chance steps."""

from collections import Counter
from fractions import Fraction

import pytest

import mermaid_rules as mr
from mermaid_rules.island.events import Flipped
from mermaid_rules.verify import check, claim

FLOODS = {
    "5": "2/3 8/33 4/55 8/495 1/495 0 0",
    "4": "1/6 25/66 3/11 13/99 17/396 1/132 0",
    "3": "0 13/66 97/330 43/165 161/990 193/2772 5/308",
    "2": "0 1/66 1/6 26/99 17/66 505/2772 107/924",
    "1": "0 0 3/110 131/990 116/495 11/42 53/154",
}


def test_the_flood_table_game_lengths_and_rolls(cli):
    (line,) = cli("odds", "--players", 3, "--json").lines
    keys = [*"123456", "never"]
    assert {
        c: " ".join(row.get(k, "0") for k in keys) for c, row in line["floods"].items()
    } == FLOODS
    assert line["length"] == {"3": "3/110", "4": "131/990", "5": "116/495", "6": "20/33"}
    assert line["subdue"]["shark"] == {"none": "1/2", "armor": "2/3", "tide": "2/3", "both": "5/6"}
    assert line["subdue"]["seaweed"]["both"] == "1"


def test_odds_after_tides_already_seen(cli):
    (line,) = cli("odds", "--players", 3, "--seen", "Spring，离岸流", "--json").lines
    assert line["seen"] == ["spring", "rip"]
    assert line["floods"]["2"] == {"2": "1", "never": "0"}
    assert line["floods"]["1"]["3"] == "3/5"  # Six of the ten cards left flood a column.
    assert line["floods"]["1"]["never"] == "1/210"  # The four still tides come next.


def test_a_solo_game_until_the_flood_lasts_up_to_nine_rounds(cli):
    solo, party = cli(
        "odds", "--players", 1, "--players", 3, "--ruling", "solo_length=until_flood", "--json"
    ).lines
    assert (max(solo["length"]), max(party["length"])) == ("9", "6")
    assert sum(map(Fraction, solo["length"].values())) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seen", "calm,calm"], "round 2: the deck has no calm card left"),
        (["--seen", "spring,rip,fish,calm"], "the game ends with round 3"),
        (["--seen", "clam"], "did you mean 'calm'?"),
        (["--game", "abandon-ship"], "which abandon-ship lacks"),
    ],
)
def test_impossible_requests(cli, arguments, cause):
    run = cli("odds", *arguments)
    assert (run.status, cause in run.err) == (2, True)


def test_the_tables_for_a_person(cli):
    out = cli("odds").out
    assert "for 1, 3-6 players" in out
    assert "193/2772" in out
    assert "(66.7%)" in out
    assert "深海鮫" in cli("odds", "--lang", "zh").out


def histories(state, tides=(), chance=Fraction(1)):
    """Each tide order as the engine plays it, with its chance and the last state."""
    if state.is_over:
        yield tides, chance, state
        return
    first = state.legal_actions()[0]
    flips = any(isinstance(event, Flipped) for event in state.step(first)[1])
    for action, odds in state.chances() if flips else [(first, 1)]:
        yield from histories(
            state.apply(action), (*tides, action.tide) if flips else tides, chance * odds
        )


def test_a_probability_agrees_with_playing_out_every_tide_order():
    house = {"rounds": 4, "tides": {"dawn": 0, "moonlit": 0, "mischief": 0, "armor": 0, "shell": 0}}
    expected = Counter()
    for tides, chance, state in histories(mr.new_game("mermaid-island", 1, house=house)):
        expected['tide == "bento"'] += chance * ("bento" in tides)
        expected['count(tide == "fish") == 2'] += chance * (tides.count("fish") == 2)
        expected['over and flooded < 5 and not ever(tide in ("rip", "normal"))'] += chance * (
            state.flooded < 5 and not {"rip", "normal"} & set(tides)
        )
        expected["round == 4"] += chance * (len(tides) == 4)
    for text, chance in expected.items():
        assert 0 < chance < 1
        assert check(claim(probability=text), players=1, house=house)[0].value == chance
