"""Builds a position between two rounds, and plays on from it in words.

The island is bare but for the cells given, and a pawn has no ability unless it is given a
character. Such a position need not be reachable: it holds just what one example needs.
"""

from attrs import evolve

import mermaid_rules as mr
from mermaid_rules.island import Cell, Player
from mermaid_rules.island.notation import parse_place as place
from mermaid_rules.island.notation import parse_treasure
from mermaid_rules.island.rules.round import FlipTide

HAND = "gather gather prank rest subdue trek"
MONSTERS = ("seaweed", "crab", "octopus", "shark")


def pile(text):
    return tuple(sorted(text.split()))


def card(text):
    return parse_treasure(text)


def cards(text):
    return tuple(sorted(map(card, text.split())))


def cell(text):
    """`"1 2+1 crab"`: treasure, and perhaps a monster."""
    monster = next((word for word in text.split() if word in MONSTERS), None)
    return Cell(cards(text.replace(monster or "?", "")), monster)


def pawn(at="dock", carry="", *, who="plain", boat="", fatigue="", hand=None, **counts):
    """A player. Unless `hand` is given, it holds the usual cards that are not fatigued."""
    rest = HAND.split()
    for tired in fatigue.split():
        rest.remove(tired)
    hand = tuple(rest) if hand is None else pile(hand)
    return Player(who, hand, pile(fatigue), (), place(at), cards(carry), cards(boat), **counts)


class Table:
    """A game in progress, with every event since it was built. Other keywords are rulings."""

    def __init__(
        self, *pawns, cells=None, after=0, flooded=0, house=None, variants=None, **rulings
    ):
        new = mr.new_game("mermaid-island", 3, rulings=rulings, variants=variants, house=house)
        given = {place(at): cell(text) for at, text in (cells or {}).items()}
        board = tuple(
            tuple(given.get((column, row), Cell()) for row in range(1, len(cells) + 1))
            for column, cells in enumerate(new.board, 1)
        )
        self.state = evolve(
            new,
            players=pawns,
            board=board,
            round=after,
            flooded=flooded,
            undealt=(),
            monster_box=(),
            agenda=(FlipTide(),),
        )
        self.events = []

    def do(self, *moves):
        for move in moves:
            self.state, events = self.state.step(self.state.parse_action(move))
            self.events += events
        return self

    def play(self, tide, commits, *moves):
        """Flip a tide card, commit a card for each seat, and answer the questions that follow."""
        return self.do(f"tide {tide}", *(f"commit {card}" for card in commits.split()), *moves)

    def __getitem__(self, seat):
        return self.state.players["ABCDEF".index(seat)]

    def cell(self, at):
        return self.state.cell(place(at))

    @property
    def asks(self):
        """`"A: take 1, take 2"`; or `"next round"`, or `"over"`."""
        state = self.state
        if state.is_over:
            return "over"
        if state.actor is mr.CHANCE and state.tide is None:
            return "next round"
        who = "chance" if state.actor is mr.CHANCE else "ABCDEF"[state.actor]
        return f"{who}: {', '.join(map(str, state.legal_actions()))}"

    @property
    def odds(self):
        return {str(action): str(odds) for action, odds in self.state.chances()}

    def told(self, *rules):
        """The events under these rules, in order."""
        return [event for event in self.events if event.rule in rules]
