"""The table as text and as SVG."""

from xml.etree import ElementTree

import pytest
from attrs import evolve

import mermaid_rules as mr
from mermaid_rules.core.games import definition_of
from mermaid_rules.drawing import svg as canvas
from mermaid_rules.drawing.columns import width
from mermaid_rules.island import Cell, Place, Treasure
from mermaid_rules.island.drawing import draw
from mermaid_rules.island.picture import svg
from mermaid_rules.island.state import with_cell, with_player
from tests.specs_support import every_game, random_steps

SVG = "{http://www.w3.org/2000/svg}"


def dealt(players=3, **terms):
    state = mr.new_game("mermaid-island", players, **terms)
    while state.actor is mr.CHANCE:
        state = state.apply(state.legal_actions()[0])
    return state


@pytest.fixture
def known():
    state = evolve(dealt(), round=3, tide="fish", flooded=1)
    board = (*state.board[:4], (Cell(),) * 3)
    board = with_cell(board, Place(3, 1), Cell((Treasure(1), Treasure(2, 1)), "seaweed"))
    state = evolve(state, board=with_cell(board, Place(1, 2), Cell()))
    state = with_player(state, 0, place=Place(3, 1), carry=(Treasure(3),), certificates=1)
    state = with_player(state, 1, boat=(Treasure(1), Treasure(2)), hand=("rest",))
    return with_player(state, 2, place=Place(5, 3), hand=(), fatigue=("trek",))


def words(picture):
    return [element.text for element in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def test_a_drawing(known):
    assert str(known).split("\n") == [
        "Round 3: fish tide, floods 1",
        "    dock   1   2   3                   4        5 temple",
        "  +------+---+---+-------------------+--------+----------+",
        "1 |      | 1 | 1 | 1,2+1 seaweed [A] | 2 crab | ~~~~~~~~ |",
        "2 | [B]  | . | 2 | 2                 | 3      | ~~~~~~~~ |",
        "3 |      | 1 | 2 | 3                 | 3      | ~[C]~~~~ |",
        "  +------+---+---+-------------------+--------+----------+",
        "player       at    carry  boat  certs  score  hand                             fatigue",
        "A Chiikawa   3-1   3      -     1      2      gather*2 trek subdue prank rest  -",
        "B Hachiware  dock  -      1,2   0      3      rest                             -",
        "C Usagi      5-3   -      -     0      0      -                                trek",
    ]


def test_a_chinese_drawing_lines_up(known):
    lines = draw(known, "zh").split("\n")
    assert lines[2:4] == [
        "  +------+---+---+------------------+----------+--------+",
        "1 |      | 1 | 1 | 1,2+1 海藻怪 [A] | 2 寄居蟹 | ~~~~~~ |",
    ]
    assert lines[8].startswith("A 吉伊卡哇  3-1   3 ")
    assert lines[9].startswith("B 哈奇      码头  - ")


def test_a_picture_tells_all_in_words(known):
    shown = words(known._repr_svg_())
    assert {"Round 3", "fish tide, floods 1", "seaweed 2", "crab 3", "2+1", "5 temple"} <= set(
        shown
    )
    assert "hand: - | fatigue: trek" in shown
    assert [shown.count(seat) for seat in "ABC"] == [2, 2, 2]  # On the board, and in the table.
    assert ElementTree.fromstring(svg(known, "en")).findtext(f"{SVG}title") == (
        "Round 3: fish tide, floods 1. Columns under water: 1. A at 3-1, B at dock, C at 5-3."
    )
    assert {"海藻怪 2", "5 神殿"} <= set(words(svg(known, "zh")))


def test_no_die_of_the_ship_is_blank():
    state = mr.new_game("abandon-ship", 3)
    while len(state.missions) < 3:
        state = state.apply(state.legal_actions()[0])
    assert words(state._repr_svg_()).count("?") == len(state.dice) == 8
    rolled = state.apply(state.legal_actions()[0])
    assert words(rolled._repr_svg_()).count("?") == 7


def test_a_crowded_cell_loses_nothing():
    state = dealt(6)
    pile = Cell(tuple(map(Treasure, range(1, 6))), "shark")
    state = evolve(
        state,
        board=with_cell(state.board, Place(2, 2), pile),
        players=tuple(evolve(player, place=Place(2, 2)) for player in state.players),
    )
    assert {"1,2,3,4,5", "shark 4", "ABCDEF"} <= set(words(svg(state, "en")))


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (7, 4)])
def test_any_board_size(columns, rows):
    house = {
        "columns": columns,
        "rows": rows,
        "treasure": [{"columns": list(range(1, columns + 1)), "cards": [20] * columns * rows}],
        "monster_columns": {"4": [1], "6": [1]},
    }
    state = dealt(6, house=house)
    board = draw(state, "zh").split("\n")[2 : 4 + rows]
    assert len(set(map(width, board))) == 1
    assert "".join(board).count("20") == words(svg(state, "zh")).count("20") == columns * rows


@pytest.mark.parametrize("show", [draw, svg])
def test_a_committed_card_does_not_show(show):
    state = dealt()
    after = [state.apply(action) for action in state.legal_actions()]
    assert len(after) == 5
    assert len({show(s, "en") for s in (*after, after[0].view(0), after[0].view(1))}) == 1


@every_game
@pytest.mark.parametrize("language", ["en", "zh"])
def test_random_positions_give_small_pictures_that_can_share_a_page(game, language):
    definition = definition_of(game)
    for state, _ in random_steps(game)[::23]:
        assert definition.draw(state, language).strip()
        picture = definition.svg(state, language)
        root = ElementTree.fromstring(picture)
        assert len(picture.encode()) < 12_000
        assert root.get("role") == "img" and root.findtext(f"{SVG}title")
        for element in root.iter():
            assert element.tag.removeprefix(SVG) not in ("style", "script", "image", "use")
            assert not {"id", "class", "href"} & set(element.attrib)


def test_words_stay_words():
    odd = '</text><script>"&\x00'
    picture = canvas.picture(100, 50, odd, "en", canvas.text(0, 0, odd, aria_label=odd))
    text = ElementTree.fromstring(picture).find(f"{SVG}text")
    assert text.text == text.get("aria-label") == '</text><script>"&\ufffd'
    assert "<script" not in picture
