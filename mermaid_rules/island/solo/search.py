"""Whole rounds of best play, for every tide deck at once, in whole numbers of `Turns.scale`."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Final, TypeAlias

from mermaid_rules.core.choices import game_name
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_under
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.pieces import DOCK, EMPTY, Card, Cell, Character, Tide
from mermaid_rules.island.solo.reach import Position, Reaches
from mermaid_rules.island.solo.tallies import Tallies
from mermaid_rules.island.solo.turns import Cards, End, Pawn, Turn, Turns, between_rounds
from mermaid_rules.island.state import State, with_cell
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.verify.best_play import search as general
from mermaid_rules.verify.best_play.aims import Aim
from mermaid_rules.verify.best_play.arena import Arena, World
from mermaid_rules.verify.best_play.forks import Number, ratio
from mermaid_rules.verify.best_play.limits import Allowance
from mermaid_rules.verify.best_play.shortcuts import Shortcuts

Values: TypeAlias = list[int]
"""One value for each deck of a layer; or, where the game ends, a single value."""

_STEPS: Final = 20
"""A position takes about as long as so many of the engine's steps."""
_POSITION, _VALUE = 1500, 50
"""The bytes counted for a position, with its share of the turns; and for each of its values."""

_REPLACED = Text(
    "the solo search does not apply to {game}, which replaces rules: it is exact for the book's",
    "单人局求解不适用于 {game}：该游戏替换了规则，而它只对原书规则是精确的",
)
_TOO_BIG = Text(
    "the search needs more than {n} positions: raise the limit, or start later in the game",
    "待搜索的局面超过 {n} 个：请提高上限，或从更靠后的局面开始",
)


def require_book_rules(definition: Definition[Any]) -> None:
    """Refuse a derived game that replaces a rule: what the search forgets might matter in it."""
    if definition.replaces:
        raise BadInput(_REPLACED.format(game=game_name(definition.spec)))


class Beyond(Exception):
    """The search has used up its allowance."""


class Search:
    """Best play for one character under one edition. What it learns serves every set-up."""

    def __init__(
        self,
        edition: Edition,
        character: Character,
        limit: int | Allowance,
        tallies: Tallies | None = None,
    ) -> None:
        """It plays for points, or with `tallies` for their claim.

        Past a `limit` of positions it raises `BadInput`, and past an allowance `Beyond`.
        """
        require_book_rules(definition_under(edition))
        if not isinstance(limit, Allowance):
            limit = Node(limit, path=("limit",)).integer(1, 10**12)
        self.character, self._limit, self._tallies = character, limit, tallies
        self._turns = Turns(edition, character, tallies)
        if tallies:
            reaches = Reaches(Turns(edition, character), tallies.stake, tallies.reads_cards)
        self._essence = (reaches if tallies else Reaches(self._turns)).essence
        self._to_come: dict[Position, Values] = {}
        self._settled = cache(self._constant)
        self._held = 0
        self.positions = 0
        """How many positions it holds, counting each deck apart."""

    def forget(self) -> None:
        """Free the memory of the positions."""
        self._to_come.clear()
        self._turns.refill.cache_clear()
        if isinstance(self._limit, Allowance):
            self._limit.room += self._held
        self.positions = self._held = 0

    def value(self, state: State) -> Fraction:
        """The expected final score under best play."""
        if state.is_over:
            return Fraction(state.scores()[0])
        return Fraction(self._steps.bounds(World(state, ())).low)

    def between_rounds(self, state: State, history: Hashable) -> int | Fraction:
        """The expected final score, or the claim's chance, in a game that waits for a flip."""
        tallies, scale = self._tallies, self._turns.scale
        index = self._turns.decks.index(state.round, state.flooded, state.tide_deck)
        position = self._position(state, tallies.tally(state, history) if tallies else None)
        banked = 0 if tallies else state.scores()[0] * scale
        return ratio(banked + self._values(position)[index], scale)

    @cached_property
    def _steps(self) -> general.Search:
        """The search that serves any game, for the steps up to the end of the round in hand."""
        game, ample = self._turns.edition.numbers.spec.game, Allowance(10**12, 10**12)
        return general.Search(Arena(game, Aim(0), (None,), ample, _WholeRounds(self)), ample)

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

    def _position(self, state: State, tally: int | None = None) -> Position:
        player = state.players[0]
        cards, pawn = Cards(player.hand, player.fatigue), Pawn.of(player)
        return self._essence(
            state.round, state.flooded, cards, pawn, state.board, state.reserve, tally
        )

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
        is_shared = self._tallies is not None and min(values) == max(values)
        self._count(len(values), _POSITION + _VALUE * len(values) * (not is_shared))
        values = self._settled(values[0], len(values)) if is_shared else values
        self._to_come[position] = values
        return values

    def _count(self, positions: int, size: int) -> None:
        if isinstance(limit := self._limit, Allowance):
            if limit.lack:
                raise Beyond
            limit.steps, limit.room = limit.steps - _STEPS, limit.room - size
        elif self.positions + positions > limit:
            raise BadInput(_TOO_BIG.format(n=limit))
        self.positions, self._held = self.positions + positions, self._held + size

    @staticmethod
    def _constant(value: int, decks: int) -> Values:
        return [value] * decks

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


class _WholeRounds(Shortcuts):
    """Hands each state between rounds back to a solo search."""

    def __init__(self, search: Search) -> None:
        self._search = search

    def is_kept(self, state: Any) -> bool:
        return False

    def solves(self, state: Any) -> bool:
        return between_rounds(state)

    def value(self, state: State, history: Any, aim: Aim, allowance: Allowance) -> Number:
        return self._search.between_rounds(state, history)


class _Round:
    """The round that follows a position. Tides under which a card plays alike share the work."""

    def __init__(self, search: Search, position: Position) -> None:
        self._search, self._at, turns = search, position, search._turns
        round, flooded, cards, pawn, board, _, _ = position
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
        search, (round, _, _, pawn, board, reserve, tally) = self._search, self._at
        if tallies := search._tallies:
            tally = tallies.after(
                tally, turn.note, round + 1, cards if tallies.reads_cards else None
            )
            if isinstance(tally, bool):
                is_over = tallies.ends_game(turn.note)
                decks = 1 if is_over else search._turns.decks.count(round + 1, turn.flooded)
                return search._settled(tally * search._turns.scale, decks)
        if turn.cell != _touched(card, self._cell):
            board = with_cell(board, pawn.place, turn.cell)
        after = search._essence(round + 1, turn.flooded, cards, turn.pawn, board, reserve, tally)
        values = search._values(after)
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
