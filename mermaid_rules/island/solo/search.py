"""Expectimax, in whole numbers of `Turns.scale`: exact, and with no `Fraction` to slow it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, TypeAlias

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_under
from mermaid_rules.core.state import CHANCE, Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import DOCK, EMPTY, Card, Cell, Character, Tide
from mermaid_rules.island.solo.reach import Position, Reaches
from mermaid_rules.island.solo.turns import Cards, End, Pawn, Turn, Turns, between_rounds
from mermaid_rules.island.state import State, with_cell
from mermaid_rules.runtime.workers import Progress

Values: TypeAlias = list[int]
"""One value for each deck of a layer; or, where the game ends, a single value."""

_REPLACED = Text(
    "solve does not apply to {game}, which replaces rules: its search is exact only for the book's",
    "solve 不适用于 {game}：该游戏替换了规则，而求解只对原书规则是精确的",
)
_TOO_BIG = Text(
    "the search needs more than {n} positions: raise the limit, or start later in the game",
    "待搜索的局面超过 {n} 个：请提高上限，或从更靠后的局面开始",
)


def require_book_rules(definition: Definition[Any]) -> None:
    """Refuse a derived game that replaces a rule: what the search forgets might matter in it."""
    if definition.replaces:
        raise BadInput(_REPLACED.format(game=definition.name))


class Search:
    """Best play for one character under one edition. What it learns serves every set-up."""

    def __init__(self, edition: Edition, character: Character, limit: int) -> None:
        require_book_rules(definition_under(edition))
        self._limit = Node(limit, path=("limit",)).integer(1, 10**12)
        self._turns = Turns(edition, character)
        self._essence = Reaches(self._turns).essence
        self._to_come: dict[Position, Values] = {}
        self.positions = 0
        """How many positions it holds, counting each deck apart."""

    def forget(self) -> None:
        """Free the memory of the positions."""
        self._to_come.clear()
        self._turns.refill.cache_clear()
        self.positions = 0

    def value(self, state: State) -> Fraction:
        """The expected final score under best play."""
        if state.is_over:
            return Fraction(state.scores()[0])
        if between_rounds(state):
            index = self._turns.decks.index(state.round, state.flooded, state.tide_deck)
            to_come = self._values(self._position(state))[index]
            return state.scores()[0] + Fraction(to_come, self._turns.scale)
        if state.actor is CHANCE:
            return sum((p * self.value(state.apply(a)) for a, p in state.chances()), Fraction())
        return max(self.value(state.apply(action)) for action in state.legal_actions())

    def best(self, state: State) -> Action:
        """The first of the player's picks that keep the best expected score."""
        actions = state.legal_actions()
        if len(actions) == 1:
            return actions[0]
        return max(actions, key=lambda action: self.value(state.apply(action)))

    def prepare(self, state: State, progress: Progress) -> None:
        """Search what follows a state in many small parts, so as to tell how far it has got."""
        parts = [state]
        for _ in range(2):
            ends = (end for part in parts for end in _round_ends(part))
            parts = list({self._position(end): end for end in ends}.values())
        for done, part in enumerate(parts):
            progress(done, len(parts))
            self.value(part)
        progress(len(parts), len(parts))

    def _position(self, state: State) -> Position:
        player = state.players[0]
        cards, pawn = Cards(player.hand, player.fatigue), Pawn.of(player)
        return self._essence(state.round, state.flooded, cards, pawn, state.board, state.reserve)

    def _values(self, position: Position) -> Values:
        """The points still to come, for each deck of the position's layer."""
        if (values := self._to_come.get(position)) is not None:
            return values
        shares, plain = [], _Round(self, position)
        for tide, flips in self._turns.decks.flips(position.round, position.flooded).items():
            values = self._refilled(position, tide, plain)
            if len(values) == 1:
                shares.append([n * values[0] for n in flips.copies])
            else:
                shares.append([n * values[index] for n, index in zip(*flips, strict=True)])
        cards = len(self._turns.edition.tide_deck) - position.round
        values = [total // cards for total in map(sum, zip(*shares, strict=True))]
        if self.positions + len(values) > self._limit:
            raise BadInput(_TOO_BIG.format(n=self._limit))
        self.positions += len(values)
        self._to_come[position] = values
        return values

    def _refilled(self, position: Position, tide: Tide, plain: "_Round") -> Values:
        if not position.reserve or tide not in self._turns.edition.numbers.refill:
            return plain.best(tide)
        draws = self._turns.refill(tide, position.board, position.reserve, position.flooded)
        if draws[0][2] == position.reserve:
            return plain.best(tide)
        return _mean(
            (odds, _Round(self, position._replace(board=board, reserve=reserve)).best(tide))
            for odds, board, reserve in draws
        )


class _Round:
    """The round that follows a position. Tides under which a card plays alike share the work."""

    def __init__(self, search: Search, position: Position) -> None:
        self._search, self._at, turns = search, position, search._turns
        round, flooded, cards, pawn, board, _ = position
        place = pawn.place
        self._cell = EMPTY if place == DOCK else board[place.column - 1][place.row - 1]
        self._plays = [
            (
                turns.play(
                    card, pawn, _touched(card, self._cell), flooded, round + 1 == turns.rounds
                ),
                card,
                turns.cards_after(cards, card),
                dict[int, Values](),
            )
            for card in dict.fromkeys(cards.hand or (None,))
        ]

    def best(self, tide: Tide) -> Values:
        options = []
        for by_tide, card, cards, known in self._plays:
            if (values := known.get(id(turn := by_tide[tide]))) is None:
                values = known[id(turn)] = self._values(turn, card, cards)
            options.append(values)
        return _best(options)

    def _values(self, turn: Turn, card: Card | None, cards: Cards) -> Values:
        if isinstance(turn, int):
            return [turn]
        if not isinstance(turn, End):
            options = [self._values(branch, card, cards) for branch in turn.branches]
            return _mean(zip(turn.odds, options, strict=True)) if turn.odds else _best(options)
        round, _, _, pawn, board, reserve = self._at
        if turn.cell != _touched(card, self._cell):
            board = with_cell(board, pawn.place, turn.cell)
        after = self._search._essence(round + 1, turn.flooded, cards, turn.pawn, board, reserve)
        values = self._search._values(after)
        return [value + turn.gain for value in values] if turn.gain else values


def _touched(card: Card | None, cell: Cell) -> Cell:
    """As much of the pawn's cell as a card can see or change."""
    return cell if card in ("gather", "subdue") else EMPTY


def _best(options: list[Values]) -> Values:
    return options[0] if len(options) == 1 else list(map(max, *options))


def _mean(outcomes: Iterable[tuple[Fraction, Values]]) -> Values:
    shares = []
    for odds, values in outcomes:
        above, below = odds.as_integer_ratio()
        shares.append([value * above // below for value in values])
    return list(map(sum, zip(*shares, strict=True)))


def _round_ends(state: State) -> Iterator[State]:
    """Each way in which the round in hand, or the next, can end with the game still on."""
    for action in state.legal_actions():
        if not between_rounds(after := state.apply(action)):
            yield from _round_ends(after)
        elif not after.is_over:
            yield after
