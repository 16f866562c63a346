"""Pieces on sheets, and words in boxes, whatever the game."""

import re
from itertools import combinations
from random import Random
from xml.etree.ElementTree import fromstring, tostring

import pytest

from mermaid_rules.workbench.publish.kit.layout import ROOM, SHEET, packed, tiled
from mermaid_rules.workbench.publish.kit.lettering import Box, lettered
from mermaid_rules.workbench.publish.kit.pieces import Board, Design, Piece, Size
from tests.publish.kit.support import made, squeezed


@pytest.mark.parametrize("seed", range(10))
def test_every_piece_is_placed_once_inside_the_margins_and_clear_of_the_others(seed):
    rng, pieces = Random(seed), []
    for component in "abcdefg":
        size = Size(rng.randint(10, rng.choice([50, 182])), rng.randint(10, rng.choice([50, 232])))
        pieces += [Piece(component, str(n), Design(size, "")) for n in range(rng.randint(1, 25))]
    sheets = packed(pieces)
    placed = [each.piece for sheet in sheets for each in sheet.placed]
    assert len(placed) == len(pieces) and set(placed) == set(pieces)
    for sheet in sheets:
        boxes = [Box(each.x, each.y, *each.piece.design.size) for each in sheet.placed]
        for x, y, wide, high in boxes:
            assert ROOM.x <= x <= ROOM.x + ROOM.wide - wide
            assert ROOM.y <= y <= ROOM.y + ROOM.high - high
            assert all(f"M{edge:g} " in sheet.marks for edge in (x, x + wide))
            assert all(f" {edge:g}h" in sheet.marks for edge in (y, y + high))
        for a, b in combinations(boxes, 2):
            across = min(a.x + a.wide, b.x + b.wide) - max(a.x, b.x)
            assert across <= 0 or min(a.y + a.high, b.y + b.high) <= max(a.y, b.y)


def test_a_board_is_divided_evenly_and_each_join_has_a_letter_of_its_own():
    grid = tiled(Board((60,) * 4, (64,) * 4, lambda column, row: f"<g>{column},{row}</g>"))
    parts = [[sheet.placed[0].piece.design for sheet in row] for row in grid]
    assert [[part.size for part in row] for row in parts] == [[(120, 128)] * 2] * 2
    joins = [[set(re.findall('data-join="(.)"', part.face)) for part in row] for row in parts]
    assert joins == [[{"A", "B"}, {"A", "C"}], [{"B", "D"}, {"C", "D"}]]
    assert re.findall(r"<g>(\d,\d)", parts[1][0].face) == ["0,2", "1,2", "0,3", "1,3"]


@pytest.mark.parametrize(
    ("name", "decks"),
    [
        ("island", {"action", "tide", "treasure", "monster"}),
        ("ship", {"mission", "sinking", "cheese"}),
    ],
)
def test_a_deck_has_one_back_which_lies_behind_each_of_its_cards(name, decks):
    def corner(element):
        return [*map(float, re.findall(r"[\d.]+", element.get("transform")))]

    kit = made(name)
    looks = set()
    for sheet in kit.sheets:
        if backs := sheet.findall("*[@data-back]"):
            front = kit.sheets[
                int(re.search(r"Back of sheet (\d+)", "|".join(sheet.itertext()))[1]) - 1
            ]
            cards = [piece for piece in front if piece.get("data-piece") in decks]
            for card, back in zip(cards, backs, strict=True):
                (x, y), wide = corner(card), float(card[0].get("width"))
                assert corner(back) == [SHEET.wide - x - wide, y]
                looks.add((card.get("data-piece"), tostring(back[0])))
    assert sorted(deck for deck, _ in looks) == sorted(decks)
    assert len(kit.marked("back")) == sum(len(kit.pieces(deck)) for deck in decks)


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("one two three four", ["one two", "three four"]),
        ("一二三四五六，七八", ["一二三四五", "六，七八"]),
        ("一二三四五（六）", ["一二三四五", "（六）"]),
        ("a\n\tb", ["a b"]),
    ],
)
def test_lines_break_where_a_reader_expects(words, lines):
    assert [*fromstring(lettered(words, Box(0, 0, 18, 20), 3, align="start")).itertext()] == lines


def test_centred_lines_strand_no_character():
    assert [*fromstring(lettered("一二三四五六七八", Box(0, 0, 21, 20), 3)).itertext()] == [
        "一二三四",
        "五六七八",
    ]


@pytest.mark.parametrize("words", ["W" * 500, "，" * 99, "（（（", "a <b> & c " * 99, "鹤。" * 300])
def test_no_character_is_lost_and_all_fit(words):
    block = fromstring(lettered(words, Box(0, 0, 20, 8), 4))
    scale = float(re.search(r"scale\((.*)\)", block.get("transform"))[1])
    assert squeezed(block) == squeezed(words)
    assert max(float(line.get("textLength")) for line in block) * scale <= 20.01
    assert float(block[-1].get("y")) * scale <= 8
