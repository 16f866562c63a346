"""Components of one's own, and the label on ours."""

import pickle
from itertools import combinations
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules import data
from mermaid_rules.core.edition import Terms
from mermaid_rules.ship import RATS, Face
from mermaid_rules.workbench.house_file import house_file
from tests.ship.tables import DEFINITION, EXAMPLES, GAME

OWN = EXAMPLES / "ship-house.toml"
DICE = {die: ["(1)"] for die in (*RATS, "white")}


def shown(state):
    laid_out = [DEFINITION.draw(state, "en"), DEFINITION.svg(state, "en")]
    return [*laid_out, DEFINITION.rulebook(state.edition)["turn.roll"].says.en]


def test_the_stand_in_fits_the_known_facts():
    numbers = DEFINITION.standard().numbers
    assert [len(faces) for faces in numbers.dice.values()] == [6] * 8
    assert Face("number", 11, circled=True, crossed=True) in numbers.dice["white"]
    assert {f.kind for faces in numbers.dice.values() for f in faces} == {
        "number",
        "arrow",
        "anchor",
    }
    assert (len(numbers.sinkings), len(numbers.cheese), len(numbers.missions)) == (7, 5, 7)
    assert 6 in numbers.sinkings
    assert all(len({*a} & {*b}) == 1 for a, b in combinations(numbers.missions, 2))


def test_the_stand_in_is_labelled_until_it_is_replaced():
    assert all("stand-in" in text.lower() for text in shown(mr.new_game(GAME, 3)))
    partly = mr.new_game(GAME, 3, house={"sinkings": [6], "start_floor": 9}).edition
    assert partly.stand_ins == ("dice", "cheese", "missions")
    own = mr.new_game(GAME, 3, house=OWN)
    assert own.edition.stand_ins == () and own.edition.caveat is None
    assert not any("stand-in" in text.lower() for text in shown(own))


def test_changes_give_the_same_numbers_back():
    assert DEFINITION.standard().numbers.changes() == {}
    rng = Random(0)
    for _ in range(30):
        edition = DEFINITION.edition(Terms(house=DEFINITION.random_house(rng)))
        assert DEFINITION.edition(Terms(house=edition.numbers.changes())) == edition


@pytest.mark.parametrize(
    ("house", "why"),
    [
        ({"dice": {"red": [1]}}, "all eight dice; missing: orange"),
        ({"dice": DICE | {"white": [3]}}, "must be circled"),
        ({"dice": DICE | {"red": []}}, "dice, red: expected 1 to 12"),
        ({"dice": DICE | {"red": ["ancor"]}}, "red 1: .*did you mean 'anchor'"),
        ({"dice": DICE | {"red": [0]}}, "from 1 to 60"),
        ({"dice": DICE | {"red": [True]}}, "from 1 to 60"),
        ({"missions": ["red red blue"]}, "three different rats"),
        ({"missions": ["red white blue"]}, "no white rat"),
        ({"missions": ["red green blue"]}, "only 1 for 7 players"),
        ({"cheese": [1]}, "1 tokens for 5 floors"),
        ({"deck_floor": 30}, "no higher than 30"),
        ({"start_water": 10}, "above the water"),
        ({"sinkings": []}, "1 to 12"),
        ({"sinking": [3]}, "did you mean 'sinkings'"),
    ],
)
def test_an_impossible_set_is_refused(house, why):
    with pytest.raises(mr.BadInput, match=why):
        mr.new_game(GAME, 3, house=house)


def test_there_are_no_variants():
    with pytest.raises(mr.BadInput, match="abandon-ship has no variants"):
        mr.new_game(GAME, 3, variants=["prank_fest"])


def test_another_games_house_file_is_refused():
    with pytest.raises(
        mr.BadInput, match=r"ship-house.toml: .* for abandon-ship, but the game is mermaid"
    ):
        mr.new_game("mermaid-island", 3, house=OWN)


def test_a_house_files_numbers_and_variants_are_checked_together(tmp_path):
    path = tmp_path / "long.toml"
    head = 'format = 1\ngame = "mermaid-island"\nvariants = ["prank_fest"]\n[house]\nrounds = 12\n'
    path.write_text(head)
    with pytest.raises(mr.BadInput, match=r"long.toml: .*13 rounds need 13 tide cards"):
        mr.new_game("mermaid-island", 3, house=path)
    path.write_text(head + "tides.calm = 2\n")
    assert mr.new_game("mermaid-island", 3, house=path).edition.rounds == 13


def test_what_an_owner_enters_is_theirs_even_if_it_equals_the_stand_in(tmp_path):
    start = mr.new_game(GAME, 3, house={"cheese": [1, 1, 2, 2, 3]})
    game = mr.Game(start)
    while game.state.actor is mr.CHANCE:
        game = game.apply(game.state.legal_actions()[0])
    (path := tmp_path / "house.toml").write_text(house_file(start.edition))
    copies = [
        start.edition,
        start.edition.changed({"cheese_taken": "shown"}, house={"start_floor": 9}),
        mr.Game.loads(game.dumps()).state.edition,
        data.loads(data.dumps(game.state.view(0))).edition,
        pickle.loads(pickle.dumps(game.state)).edition,
        DEFINITION.house(path).edition,
    ]
    assert {edition.stand_ins for edition in copies} == {("dice", "sinkings", "missions")}
    assert "cheese" in mr.new_game(GAME, 3).edition.stand_ins


def test_no_copy_of_an_edition_makes_a_stand_in_anyones(tmp_path):
    edition = mr.new_game(GAME, 3, house={"start_floor": 9, "sinkings": [6]}).edition
    (path := tmp_path / "house.toml").write_text(house_file(edition))
    assert DEFINITION.house(path).edition.stand_ins == ("dice", "cheese", "missions")


def test_owning_the_same_cheese_is_no_difference_in_play(cli, tmp_path):
    edition = mr.new_game(GAME, 3, house={"cheese": [1, 1, 2, 2, 3]}).edition
    (path := tmp_path / "house.toml").write_text(house_file(edition))
    assert "nothing to compare" in cli("diff", path).err


def test_a_second_sinking_in_a_turn_is_not_blamed_on_the_number_of_dice():
    state = mr.new_game("abandon-ship", 3, house={"sinking_dice": 7})
    while len(state.dice + state.aside) > 7 or not str(state.legal_actions()[0]).startswith("sink"):
        state = state.apply(state.legal_actions()[0])
    state = state.apply(sink := state.legal_actions()[0])
    with pytest.raises(mr.IllegalAction, match="must roll the next die"):
        state.apply(sink)
