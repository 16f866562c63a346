"""Invariants of form: a state that breaks one of these cannot even be read as a position."""

from collections.abc import Iterator
from typing import Any

from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.state import letter
from mermaid_rules.island.pieces import DOCK, EMPTY, Place
from mermaid_rules.island.state import State


def cells(state: State) -> list[Place]:
    """Every cell of the island, wet or dry."""
    numbers = state.edition.numbers
    return [Place(c + 1, r + 1) for c in range(numbers.columns) for r in range(numbers.rows)]


@invariant
def board_has_its_shape(state: State) -> Iterator[str]:
    """The island has the edition's columns and rows, and each pawn is on it or at the dock."""
    numbers = state.edition.numbers
    if [len(column) for column in state.board] != [numbers.rows] * numbers.columns:
        yield f"the board is not {numbers.columns} columns of {numbers.rows} cells"
    if len(state.undealt) != len(numbers.treasure):
        yield f"there are {len(state.undealt)} treasure groups, not {len(numbers.treasure)}"
    for seat, player in enumerate(state.players):
        column, row = player.place
        if player.place != DOCK and not (0 < column <= numbers.columns and 0 < row <= numbers.rows):
            yield f"{letter(seat)} is at {player.place}, which is off the board"


@invariant
def characters_differ(state: State) -> Iterator[str]:
    """An allowed number of players sit at the table, each with a different character."""
    characters = [player.character for player in state.players]
    if len(characters) not in state.edition.numbers.players:
        yield f"the game is not for {len(characters)} players"
    for character in characters:
        if character not in state.edition.numbers.glossary.ids("character"):
            yield f"{character!r} is not a character"
        if characters.count(character) > 1:
            yield f"{character} is taken twice"


@invariant
def piles_are_sorted(state: State) -> Iterator[str]:
    """Every pile is sorted, so that equal positions are equal states."""
    piles: list[tuple[str, tuple[Any, ...]]] = [
        (name, getattr(state, name)) for name in ("tide_deck", "reserve", "gone", "monster_box")
    ]
    piles += [("undealt", group) for group in state.undealt]
    piles += [("a cell's treasure", cell.treasure) for column in state.board for cell in column]
    piles += [
        (f"{letter(seat)}'s {name}", getattr(player, name))
        for seat, player in enumerate(state.players)
        for name in ("hand", "fatigue", "spent", "carry", "boat")
    ]
    for name, pile in piles:
        if len(pile) > 1 and list(pile) != sorted(pile):
            yield f"{name} is out of order"


@invariant
def counts_are_in_range(state: State) -> Iterator[str]:
    """No count is negative, or more than the rounds played and the player's character allow."""
    edition, numbers = state.edition, state.edition.numbers
    limits = [
        ("round", state.round, len(edition.tide_deck)),
        ("flooded", state.flooded, numbers.columns),
        ("certificates", state.certificates, max(numbers.certificates.values())),
    ]
    piles = [cell.treasure for column in state.board for cell in column]
    for seat, player in enumerate(state.players):
        who = letter(seat)
        earns = edition.rulings.usagi_bonus == "player"
        theft = max(edition.values("theft_points", player.character))
        keeps = edition.adjusted("drops_avoided", player.character)
        limits += [
            (f"{who}'s certificates", player.certificates, state.round),
            (f"{who}'s bento", player.bento, state.round),
            (f"{who}'s bonus", player.bonus, state.round * theft * earns),
            (f"{who}'s keeps", player.keeps, keeps),
        ]
        piles += [player.carry, player.boat]
        for number, earned, extra in (
            ("bento_points", player.bento, player.bento_extra),
            ("certificate_points", player.certificates, player.certificate_extra),
        ):
            own, *by_tide = edition.values(number, player.character)
            gains = [0, *[worth - own for worth in by_tide]]
            if not earned * min(gains) <= extra <= earned * max(gains):
                yield f"no tides could have added {extra} to {who}'s {number}"
    for name, count, most in limits:
        if not 0 <= count <= most:
            yield f"{name} is {count}, not from 0 to {most}"
    profits = any(each.is_new for each in numbers.adjustments["theft_points"])
    thieves = len(state.players) if profits else 1
    most_marks = state.round * (len(state.players) + thieves * edition.extremes("theft_points")[1])
    for pile in piles:
        for card in pile:
            if not 0 <= card.marks <= most_marks:
                yield f"a card has {card.marks} marks, not from 0 to {most_marks}"


@invariant
def flooded_cells_are_bare(state: State) -> Iterator[str]:
    """No treasure and no monster lies under water."""
    for number, column in enumerate(state.board, 1):
        if number > state.shore and any(cell != EMPTY for cell in column):
            yield f"column {number} is under water, but not bare"


@invariant
def commits_are_in_hand(state: State) -> Iterator[str]:
    """A face-down card is one of its owner's hand, and only a player with no card passes."""
    if len(state.committed) > len(state.players):
        yield "there are more commits than players"
    for seat, (player, card) in enumerate(zip(state.players, state.committed, strict=False)):
        if card is None and player.hand:
            yield f"{letter(seat)} passed with cards in hand"
        if card is not None and card not in player.hand:
            yield f"{letter(seat)} committed a card that is not in hand"
