"""The bot's rough idea of what a pawn's future is worth. It guides play, and decides no rule.

The island is blurred to its columns, the tide deck never runs down, and rivals are ignored. So one
table of values serves every game of an edition.

Under large house numbers the positions multiply too fast for a full plan, so a plan stops short of
any round that has too many. They are counted whether or not the table already has them: a move
must not depend on which games this process, or another thread, has played.
"""

from collections import Counter
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from statistics import fmean
from typing import Final, NamedTuple

from mermaid_rules.core.values import minus, plus
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.pieces import Card, Character

HORIZON: Final = 6
"""The most rounds that a plan covers, this one included."""

MOST_TRIALS: Final = (15_000, 15_000, 20_000, 40_000, 80_000)
"""The limit on the work for each later round of a plan, nearest first.

A trial is one card, played from one position under one kind of tide. The limits grow as the book's
own game does, and leave room for every plan of that game.
"""

_REMEMBERED = 1 << 17
_FIRST_THEFT = 3


class Pawn(NamedTuple):
    """A player, blurred. Treasure is its points."""

    hand: tuple[Card, ...]
    fatigue: tuple[Card, ...]
    carry: tuple[int, ...] = ()
    column: int = 0
    prize: int = 0
    """The best card on the pawn's cell, or 0."""
    guard: int = 0
    """The ferocity of the monster there, or 0."""


class Outlook(NamedTuple):
    """A round whose tide card is known."""

    left: int
    """The rounds that follow this one."""
    shore: int
    floods: int
    rip: bool
    thefts_from: int
    """How many rounds from now a prank starts to steal; until then it steps."""


class Position(NamedTuple):
    """A pawn between two rounds. See `Outlook`."""

    pawn: Pawn
    shore: int
    thefts_from: int


class Planner:
    """Expected points still to come, for one kind of player under one edition."""

    def __init__(
        self, edition: Edition, character: Character, solo: bool, monsters: tuple[int, ...]
    ) -> None:
        self.numbers = numbers = edition.numbers
        self.rulings, self.character = edition.rulings, character
        self.limit = numbers.carry_limit + numbers.momonga_carry * (character == "momonga")
        self.roll = numbers.armor_roll * (character == "armor")
        self.bonus = numbers.usagi_points * (character == "usagi")
        self.solo = solo
        self._by_the_book = numbers == numbers.standard()
        self._opening = Position(Pawn(edition.hand, ()), numbers.columns, self.thefts_from(1))
        deck = edition.tide_deck
        tides = Counter((numbers.tide_columns[tide], tide == "rip") for tide in deck)
        self.tides = [(*tide, count / len(deck)) for tide, count in sorted(tides.items())]
        self.prizes = {c: round(fmean(g.cards)) for g in numbers.treasure for c in g.columns}
        self.guarded = Counter(monsters)
        self.guard = round(fmean([numbers.ferocity[m] for m in numbers.monsters.pile()] or [0]))
        self.water: Callable[[Pawn, Outlook], float] = lru_cache(_REMEMBERED)(self._water)
        self._future: Callable[..., float] = lru_cache(_REMEMBERED)(self._next_round)
        self._affordable = lru_cache(_REMEMBERED // 8)(self._rounds_that_fit)
        self._onward = lru_cache(_REMEMBERED // 8)(self._successors)
        self._position = lru_cache(_REMEMBERED)(Position)  # Shares equal ones, to save memory.

    def thefts_from(self, round: int) -> int:
        """For `Outlook`: nobody has anything to steal in the first rounds, or when alone."""
        return HORIZON if self.solo else max(_FIRST_THEFT - round, 0)

    def horizon(self, weigh: Callable[["Planner"], object], left: int) -> int:
        """How many of the `left` later rounds a plan can cover, if `weigh` is to use it."""
        if self._by_the_book or not left:
            return left  # The book's plans all fit, and counting would double the bot's time.
        # What does not fit from the dock seldom fits later, and finding that out is work too.
        left = self._affordable(self._onward(self._opening), left)
        return self._affordable(self._reached(weigh), left)

    def _reached(self, weigh: Callable[["Planner"], object]) -> frozenset[Position]:
        """The positions whose futures `weigh` needs, found by giving it a planner that has none."""
        found = set()

        def note(pawn: Pawn, left: int, shore: int, thefts_from: int) -> float:
            found.add(self._position(pawn, shore, thefts_from))
            return 0

        scout = copy(self)
        scout.water, scout._future = scout._water, note
        weigh(scout)
        return frozenset(found)

    def _rounds_that_fit(self, positions: frozenset[Position], left: int) -> int:
        """How many of the `left` rounds from these positions on are each within `MOST_TRIALS`."""
        for rounds, most in enumerate(MOST_TRIALS[:left]):
            if rounds:
                positions = frozenset().union(*map(self._onward, positions))
            cards = sum([len(set(position.pawn.hand)) or 1 for position in positions])
            if cards * len(self.tides) > most:
                return rounds
        return left

    def _successors(self, position: Position) -> frozenset[Position]:
        pawn, shore, thefts_from = position
        return self._reached(lambda scout: scout._next_round(pawn, 1, shore, thefts_from))

    def play(self, pawn: Pawn, card: Card, now: Outlook, tide: str | None = None) -> float:
        """The worth of playing a card from hand."""
        _, _, carry, column, prize, guard = pawn
        if card == "rest":
            return self._rest(pawn, now, tide)
        pawn = self.tired(pawn, card)
        if card == "trek":
            return self._walk(pawn, self.numbers.trek_steps, now)
        if card == "prank" and now.thefts_from:
            return self._walk(pawn, 1, now)
        if card == "prank":
            return self.steal(pawn._replace(column=min(2, now.shore), prize=0, guard=0), 1, now)
        if (card == "subdue") != bool(guard):
            return self.water(pawn, now)
        if prize and len(carry) < self.limit:
            prize += tide == "dawn" and prize >= self.numbers.dawn_value
            carry = plus(carry, prize)
        won = self.water(Pawn(pawn.hand, pawn.fatigue, carry, column), now)
        if card == "gather":
            return won
        roll = self.roll + self.numbers.armor_tide_roll * (tide == "armor")
        odds = min(max((self.numbers.die + roll - guard + 1) / self.numbers.die, 0), 1)
        lost = self.water(pawn._replace(carry=pawn.carry[1:]), now)
        return odds * (self.numbers.certificate_points + won) + (1 - odds) * lost

    @staticmethod
    def tired(pawn: Pawn, card: Card) -> Pawn:
        """The pawn after playing a card. Without a rest to come, its fatigue is forgotten."""
        fatigue = plus(pawn.fatigue, card) if "rest" in pawn.hand else ()
        return Pawn(minus(pawn.hand, card), fatigue, *pawn[2:])

    def steal(self, pawn: Pawn, points: int, now: Outlook) -> float:
        """The worth of having jumped to a player who hands over a card of so many points."""
        if not points or len(pawn.carry) >= self.limit:
            return self.water(pawn, now)
        return self.bonus + self.water(pawn._replace(carry=plus(pawn.carry, points)), now)

    def _rest(self, pawn: Pawn, now: Outlook, tide: str | None) -> float:
        hand = plus(pawn.hand, *pawn.fatigue)
        if self.rulings.rest_card != "returns":
            hand = minus(hand, "rest")
        bento = self.numbers.bento_points if not pawn.column or tide == "bento" else 0
        return bento + self.water(Pawn(hand, (), *pawn[2:]), now)

    def _walk(self, pawn: Pawn, steps: int, now: Outlook) -> float:
        hand, fatigue, carry, start, _, _ = pawn
        worths = []
        for column in range(max(start - steps, 0), min(start + steps, now.shore) + 1):
            if column == 0:
                worths.append(self.water(Pawn(hand, fatigue, carry), now))
                continue
            prize, risk = self.prizes[column], self.guarded[column] / self.numbers.rows
            worth = self.water(Pawn(hand, fatigue, carry, column, prize), now)
            if risk:
                fight = self.water(Pawn(hand, fatigue, carry, column, prize, self.guard), now)
                picks_row = abs(column - start) < steps and risk < 1
                worth = max(worth, fight) if picks_row else worth + risk * (fight - worth)
            worths.append(worth)
        return max(worths)

    def _water(self, pawn: Pawn, now: Outlook) -> float:
        """The worth of a pawn whose card has resolved, before the tide advances."""
        hand, fatigue, carry, column, _, _ = pawn
        shore = max(now.shore - now.floods, 0)
        early = self.rulings.rip_timing == "before_flood"
        spared = self.rulings.final_flood == "ends_at_once"
        if now.rip and column and (early or column <= shore):
            column -= 1
            pawn = Pawn(hand, fatigue, carry, column, self.prizes.get(column, 0))
        banked = 0
        if column == 0 or column > max(shore, spared):
            banked = self._washed(carry) if column else sum(carry)
            pawn = Pawn(hand, fatigue)
        if shore and now.left:
            return banked + self._future(pawn, now.left - 1, shore, max(now.thefts_from - 1, 0))
        if self.rulings.endgame_carry == "half":
            return banked + self._washed(pawn.carry)
        return banked + sum(pawn.carry) * (self.rulings.endgame_carry == "kept")

    def _washed(self, carry: tuple[int, ...]) -> int:
        loss = (len(carry) + (self.rulings.wash_rounding == "up")) // 2
        loss += self.numbers.momonga_loss * (self.character == "momonga")
        return sum(carry if self.character == "otter" else carry[loss:])

    def _next_round(self, pawn: Pawn, left: int, shore: int, thefts_from: int) -> float:
        total = 0.0
        for floods, rip, odds in self.tides:
            now = Outlook(left, shore, floods, rip, thefts_from)
            worths = [self.play(pawn, card, now) for card in dict.fromkeys(pawn.hand)]
            total += odds * (max(worths) if worths else self.water(pawn, now))
        return total


_shared = lru_cache(maxsize=12)(Planner)


def planner(edition: Edition, character: Character, players: int) -> Planner:
    """The planner for a player, with all that it has worked out in earlier games."""
    solo = players == 1
    unplanned = character in ("chiikawa", "hachiware") or (solo and character == "usagi")
    monsters = for_count(edition.numbers.monster_columns, players)
    return _shared(edition, "" if unplanned else character, solo, monsters)
