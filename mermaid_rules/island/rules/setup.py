"""Setting up: the island, its treasure and its monsters, then the players."""

from collections.abc import Sequence

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.events import Tell, ignore
from mermaid_rules.core.state import DONE, Agenda, Lottery, Task, each, proceed
from mermaid_rules.core.tags import rule
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import cached, evolve, minus, put
from mermaid_rules.island.actions import Deal, Lurk
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.events import Applied, Armed, Dealt, Laid, Lurked, Seated
from mermaid_rules.island.numbers import Numbers, for_count
from mermaid_rules.island.pieces import (
    EMPTY,
    SPEC,
    Cell,
    Character,
    Monster,
    Place,
    Player,
    Treasure,
)
from mermaid_rules.island.rules.round import FlipTide
from mermaid_rules.island.state import Outcome, State, with_cell


@rule("setup.players")
def cast(players: int | Sequence[str] | Node, numbers: Numbers) -> tuple[Character, ...]:
    """A different character for each seat: those named, or for a count, the first so many."""
    node = players if isinstance(players, Node) else Node(players, path=("players",))
    if isinstance(node.value, int) and not isinstance(node.value, bool):
        count, chosen = node.value, SPEC.ids("character")[: node.value]
    else:
        chosen = tuple(numbers.glossary.read_name("character", name) for name in node.items())
        count = len(chosen)
    numbers.seating(count, node)
    for character in chosen:
        if chosen.count(character) > 1:
            twice = Text("{name} is taken by two players", "{name}被两名玩家同时选用")
            node.fail(twice.format(name=numbers.glossary.name("character", character)))
    return chosen


@cached
@rule("setup.board", "setup.solo")
def start(characters: tuple[Character, ...], edition: Edition) -> State:
    """The table before the first card is dealt. One player sets up as the smallest party does."""
    numbers = edition.numbers
    state = State(
        edition=edition,
        players=tuple(
            Player(name, edition.hand_of(name), keeps=edition.adjusted("drops_avoided", name))
            for name in characters
        ),
        board=((EMPTY,) * numbers.rows,) * numbers.columns,
        round=0,
        tide=None,
        flooded=0,
        tide_deck=edition.tide_deck,
        undealt=tuple(group.cards for group in numbers.treasure),
        reserve=numbers.reserve,
        gone=(),
        monster_box=numbers.monsters.pile(),
        certificates=for_count(numbers.certificates, len(characters)),
        agenda=DONE,
    )
    deals = (
        DealTreasure(Place(column, row), index)
        for index, group in enumerate(numbers.treasure)
        for column in group.columns
        for row in range(1, numbers.rows + 1)
    )
    monsters = map(PlaceMonster, for_count(numbers.monster_columns, len(characters)))
    agenda: Agenda = (*deals, *monsters, TakeSeats(), FlipTide())
    return proceed(state, agenda, ignore)


@frozen
class DealTreasure(Lottery[State, Deal]):
    """Which card of its group does this cell get?"""

    under = "setup.treasure"
    place: Place
    group: int

    def options(self, state: State) -> tuple[Deal, ...]:
        return each(Deal, state.undealt[self.group])

    def tickets(self, state: State) -> tuple[Deal, ...]:
        return tuple(map(Deal, state.undealt[self.group]))

    @rule("setup.board", "setup.treasure")
    def answer(self, state: State, action: Deal, tell: Tell) -> Outcome:
        if self.place == (1, 1):
            tell(Laid, "setup.board", None, len(state.board), len(state.board[0]))
        tell(Dealt, "setup.treasure", None, self.place, action.value)
        board = with_cell(state.board, self.place, _dealt(action.value))
        undealt = put(state.undealt, self.group, minus(state.undealt[self.group], action.value))
        return evolve(state, board=board, undealt=undealt), DONE


@cached
def _dealt(value: int) -> Cell:
    return Cell((Treasure(value),))


@frozen
class PlaceMonster(Lottery[State, Lurk]):
    """Which monster comes out of the box, and to which free cell of this column?"""

    under = "setup.monsters"
    column: int

    def options(self, state: State) -> tuple[Lurk, ...]:
        return _lurks(tuple(dict.fromkeys(state.monster_box)), self.column, self._free_rows(state))

    def tickets(self, state: State) -> tuple[Lurk, ...]:
        return _lurks(state.monster_box, self.column, self._free_rows(state))

    @rule("setup.monsters")
    def answer(self, state: State, action: Lurk, tell: Tell) -> Outcome:
        tell(Lurked, "setup.monsters", None, action.place, action.monster)
        cell = Cell(state.cell(action.place).treasure, action.monster)
        board = with_cell(state.board, action.place, cell)
        return evolve(
            state, board=board, monster_box=minus(state.monster_box, action.monster)
        ), DONE

    def _free_rows(self, state: State) -> tuple[int, ...]:
        cells = state.board[self.column - 1]
        return tuple([row for row, cell in enumerate(cells, 1) if not cell.monster])


@cached
def _lurks(monsters: tuple[Monster, ...], column: int, rows: tuple[int, ...]) -> tuple[Lurk, ...]:
    return tuple(Lurk(monster, Place(column, row)) for monster in monsters for row in rows)


@frozen
class TakeSeats(Task[State]):
    """Set-up ends with every pawn at the dock and a starting hand for each."""

    @rule("setup.players", "setup.hand", "setup.solo", "variant.prank_fest")
    def run(self, state: State, tell: Tell) -> Outcome:
        for seat, player in enumerate(state.players):
            tell(Seated, "setup.players", seat, player.character)
            tell(Armed, "setup.hand", seat, player.hand)
            for character in state.edition.numbers.new_characters:
                if player.character == character and player.hand != state.edition.hand:
                    tell(Applied, f"character.{character}", seat)
            if "prank_fest" in state.edition.variants:
                tell(Applied, "variant.prank_fest", seat)
        if len(state.players) == 1:
            tell(Applied, "setup.solo", 0)
        return state, DONE
