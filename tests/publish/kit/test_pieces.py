"""The kit holds what the rulebook lists and what the engine deals."""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.rulebook import card_text
from mermaid_rules.island.events import Marked
from mermaid_rules.workbench.publish.kit import printables
from mermaid_rules.workbench.publish.parts import parts_of
from tests.publish.kit.support import EDITIONS, HOSTILE, SPEECH, made, squeezed

ISLANDS = [name for name in EDITIONS if "island" in name]
SHIPS = [name for name in EDITIONS if "ship" in name]


@pytest.mark.parametrize("name", EDITIONS)
def test_the_sheets_hold_the_list_of_components(name):
    kit = made(name)
    listed = parts_of(kit.definition).components(kit.edition)
    assert Counter(kit.marked("piece")) == {each.key: each.count for each in listed}
    for each in listed:
        assert not each.kinds or kit.kinds(each.key) == {k.id: k.count for k in each.kinds}


def test_the_standard_kits_have_the_numbers_that_the_books_give():
    island = {"action": 36, "treasure": 30, "tide": 12, "monster": 8, "certificate": 18}
    island |= {"board": 1, "pawn": 6, "boat": 6, "tide_marker": 1, "die": 1}
    ship = {"die": 8, "rat": 7, "mission": 7, "sinking": 7, "cheese": 5, "board": 1}
    assert island.items() <= Counter(made("island").marked("piece")).items()
    assert ship.items() <= Counter(made("ship").marked("piece")).items()


@pytest.mark.parametrize("name", ISLANDS)
def test_the_island_has_just_what_the_engine_deals_to_any_party(name):
    kit = made(name)
    numbers = kit.edition.numbers
    characters, seats = numbers.glossary.ids("character"), max(numbers.players)
    hands = Counter()
    for party in combinations(characters, seats):
        start = kit.definition.start(list(party), kit.edition)
        hands |= Counter(card for player in start.players for card in player.hand)
    assert kit.kinds("action") == hands
    assert kit.kinds("character") == Counter(characters)
    assert kit.kinds("tide") == Counter(start.tide_deck)
    values = Counter(kind.replace("shrimp", "2") for kind in kit.kinds("treasure").elements())
    assert values == Counter(map(str, sum(start.undealt, start.reserve)))
    assert len(kit.pieces("pawn")) == len(kit.pieces("boat")) == seats
    cells = [f"{c}-{r}" for c, rows in enumerate(start.board, 1) for r, _ in enumerate(rows, 1)]
    assert sorted(kit.marked("cell")) == cells
    largest = max(kit.edition.adjusted("boat_size", each) for each in characters)
    assert sum(map(int, kit.marked("holds"))) == seats * largest
    has_monsters = name != "bare island"
    assert kit.kinds("monster") == Counter(start.monster_box * has_monsters)
    assert len(kit.pieces("certificate")) == start.certificates * has_monsters


@pytest.mark.parametrize("name", ["island", "strange island"])
def test_play_finds_its_tokens_and_its_dice(name):
    kit, rng = made(name), Random(1)
    dice = {len(die.findall("*[@data-face]")) for die in kit.pieces("die")}
    bento = marks = 0
    rolled = set()
    for _ in range(12):
        party = rng.sample(kit.edition.numbers.glossary.ids("character"), 6)
        state, marked = kit.definition.start(party, kit.edition), 0
        while not state.is_over:
            if str((options := state.legal_actions())[0]).startswith("roll"):
                rolled.add(len(options))
            state, events = state.step(kit.definition.steer(state, rng))
            marked += sum(isinstance(event, Marked) for event in events)
        bento = max(bento, sum(player.bento for player in state.players))
        marks = max(marks, marked + sum(player.bonus for player in state.players))
    assert 0 < bento <= len(kit.pieces("bento"))
    assert 0 < marks <= len(kit.pieces("mark"))
    assert rolled and rolled <= dice == ({6} if name == "island" else {6, 20})


def test_the_treasures_are_those_of_the_book():
    names = {"Smallshell": 9, "Pearloyster": 9, "Sakurashrimp": 3, "Glowingshell": 6}
    faces = (squeezed(card) for card in made("island").pieces("treasure"))
    found = Counter(re.search("points?(.*?)(?:column|reserve)", face)[1] for face in faces)
    assert found == names | {"Mermaidscale": 2, "Crown": 1}


def test_an_action_card_counts_its_turn_among_the_cards_that_the_edition_has():
    faces = {card.get("data-kind"): squeezed(card) for card in made("bare island").pieces("action")}
    assert "Order:3of4" in faces["subdue"] and "Order:4of4" in faces["gather"]


def test_treasure_says_where_it_starts():
    ends = Counter(
        re.search("reserve|column.*", squeezed(t))[0] for t in made("island").pieces("treasure")
    )
    assert ends == {"columns1,2": 6, "column3": 3, "column4": 3, "column5": 3, "reserve": 15}


@pytest.mark.parametrize("name", SHIPS)
def test_the_ship_has_just_what_the_engine_deals(name):
    kit = made(name)
    start, numbers = kit.definition.start(7, kit.edition), kit.edition.numbers
    assert kit.kinds("rat") == Counter(list(start.rats))
    assert kit.kinds("die") == Counter(start.dice)
    assert kit.kinds("sinking") == Counter(map(str, start.sinkings))
    assert kit.kinds("cheese") == Counter(map(str, numbers.cheese))
    assert kit.kinds("mission") == Counter(" ".join(deal.mission) for deal in start.legal_actions())
    assert [*map(int, kit.marked("floor"))] == [*range(numbers.deck_floor, 0, -1)]
    assert sorted(map(int, kit.marked("cheese"))) == [*start.cheese_floors]
    assert [*map(int, kit.marked("place"))] == [*numbers.places]


@pytest.mark.parametrize("name", SHIPS)
def test_a_printed_die_has_the_odds_of_the_engines(name):
    kit = made(name)
    for die in kit.pieces("die"):
        sides = [str(roll.face) for roll in kit.edition.sides[die.get("data-kind")]]
        shown = [face.get("data-shows") for face in die.iterfind(".//*[@data-shows]")]
        assert Counter(shown * len(sides)) == Counter(sides * len(shown))
        assert len(shown) == (6 if len(sides) in (1, 2, 3, 6) else len(sides))


def test_a_colour_has_its_owners_name():
    kit = made("strange ship")
    for component in ("rat", "die", "mission"):
        for piece in kit.pieces(component):
            assert ("lightgreenishbrown" in squeezed(piece)) == ("purple" in piece.get("data-kind"))
    assert not any("purple" in squeezed(sheet) for sheet in kit.sheets)


def test_a_stand_in_is_called_one_until_the_owner_enters_theirs():
    for name, is_ours in ("ship", True), ("strange ship", False):
        kit = made(name)
        assert all(("stand-in" in squeezed(die)) == is_ours for die in kit.pieces("die"))
        assert all("stand-in" in squeezed(card) for card in kit.pieces("mission"))
        assert all(squeezed(kit.edition.caveat.en) in squeezed(sheet) for sheet in kit.sheets)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["island", "strange island"])
def test_a_card_has_its_name_and_the_whole_of_its_rule(name, language):
    kit = made(name, language)
    blank = set()
    for deck, kind in ("action", "card"), ("tide", "tide"), ("character", "character"):
        for card in kit.pieces(deck):
            thing = card.get("data-kind")
            says = card_text(kit.rules, deck, thing)[language]
            called = kit.edition.numbers.glossary.name(kind, thing)[language]
            assert squeezed(says) in squeezed(card)
            assert squeezed(called).lower() in squeezed(card).lower()
            blank |= set() if says else {thing}
    assert blank <= {"normal", "spring", "plain"}


def test_a_reference_too_long_for_a_sheet_runs_on_whole():
    kit = made("strange island")
    count = kit.marked("sheet").count("reference")
    words = "".join(map(squeezed, kit.sheets[-count:]))
    assert count > 1 and squeezed(SPEECH) in words and squeezed(HOSTILE) in words


def test_a_users_words_stay_words():
    kit = made("strange island")
    faces = {card.get("data-kind"): squeezed(card) for card in kit.pieces("tide")}
    assert squeezed(HOSTILE) in faces["fog"] and squeezed(SPEECH) in faces["calm"]
    assert "<script" not in kit.html


@pytest.mark.parametrize(
    ("name", "language", "says"),
    [
        ("island", "en", ["unofficial", "MermaidIsland", "belongsto"]),
        ("island", "zh", ["非官方", "人鱼岛", "属于"]),
        ("ship", "en", ["unofficial", "AbandonShip", "Knizia"]),
    ],
)
def test_every_sheet_says_whose_game_it_is(name, language, says):
    kit = made(name, language)
    says = [*says, squeezed(parts_of(kit.definition).credit[language])]  # As the rulebook does.
    assert all(word in squeezed(sheet) for sheet in kit.sheets for word in says)


@pytest.mark.parametrize("name", ["island", "ship"])
def test_the_last_sheet_is_the_quick_reference(name):
    kit = made(name)
    assert kit.marked("sheet")[-2:] == ["back", "reference"]
    assert squeezed(kit.rules["end.winner"].says.en) in squeezed(kit.sheets[-1])


@pytest.mark.parametrize(("language", "says"), [("en", "nothing to print"), ("zh", "没有可打印")])
def test_an_authors_game_gets_a_page_that_says_it_has_no_kit(language, says):
    pig = definition_of(mr.load_game(Path(__file__).parents[3] / "examples/pig/game.py"))
    html = printables(pig, pig.standard(), pig.rulebook(pig.standard()), language)
    assert says in html and "<svg" not in html
