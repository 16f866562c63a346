"""The bot's rough idea of what a pawn's future is worth. It guides play, and decides no rule.

The island is blurred to its columns, the tide deck never runs down, and rivals are ignored. So one
table of values serves every game of an edition. It leaves out boats, tiers of certificates, shared
rests and avoided drops, and so also what cards add to those.

Under large house numbers the positions multiply too fast for a full plan, so a plan stops short of
any round that has too many. They are counted whether or not the table already has them: a move
must not depend on which games this process, or another thread, has played.
"""

from collections import Counter
from collections.abc import Callable
from copy import copy
from functools import cache, lru_cache
from statistics import fmean
from typing import Final, NamedTuple

from mermaid_rules.core.values import minus, plus
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.numbers import for_count
from mermaid_rules.island.pieces import Card, Character, Monster, Tide

HORIZON: Final = 6
"""The most rounds that a plan covers, this one included."""

MOST_TRIALS: Final = (15_000, 15_000, 20_000, 40_000, 80_000)
"""The limit on the work for each later round of a plan, nearest first.

A trial is one card, played from one position under one kind of tide. The limits grow as the book's
own game does, and leave room for every plan of that game.
"""

_REMEMBERED = 1 << 17
_UNPLANNED: Final = ("shared_cards", "drops_avoided", "boat_size", "certificate_tiers")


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


class Powers(NamedTuple):
    """What one character's cards can do under one tide."""

    steps: int
    limit: int
    die: int
    roll: int
    """What is added to a roll, less what the tide adds to the monster's ferocity."""
    wash: int
    """The cards lost in a wash, beyond half."""
    theft: int
    certificate: int
    bento: int
    eats_anywhere: bool
    marked_from: int
    """The least card that is marked when it is taken; 0 if none is."""


class Outlook(NamedTuple):
    """A round whose tide card is known."""

    left: int
    """The rounds that follow this one."""
    shore: int
    floods: int
    rip: bool
    thefts_from: int
    """How many rounds from now a prank starts to steal; until then it steps."""
    wash: int = 0
    """As in `Powers`."""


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
        self.edition, self.rulings, self.character = edition, edition.rulings, character
        self.solo = solo
        self.steals_finds = numbers.resolution.index("gather") < numbers.resolution.index("prank")
        """Whether a card can be stolen in the round in which it is gathered."""
        self.guard = self._ferocity(None, None)
        self.powers = cache(self._powers)
        self._usual = self.powers(None)
        self._by_the_book = numbers == numbers.standard()
        hand = edition.hand_of(character)
        self._opening = Position(Pawn(hand, ()), numbers.columns, self.thefts_from(1))
        # The book's tides are too mild to plan for, but for their water. A new one may not be.
        deck, new = edition.tide_deck, {tide: self.powers(tide) for tide in numbers.new_tides}
        tides = Counter(
            (numbers.tide_columns[tide], tide == "rip", new.get(tide, self._usual)) for tide in deck
        )
        self.tides = [(*tide, count / len(deck)) for tide, count in sorted(tides.items())]
        self.prizes = {c: round(fmean(g.cards)) for g in numbers.treasure for c in g.columns}
        self.guarded = Counter(monsters)
        self.water: Callable[[Pawn, Outlook], float] = lru_cache(_REMEMBERED)(self._water)
        self._future: Callable[..., float] = lru_cache(_REMEMBERED)(self._next_round)
        self._affordable = lru_cache(_REMEMBERED // 8)(self._rounds_that_fit)
        self._onward = lru_cache(_REMEMBERED // 8)(self._successors)
        self._position = lru_cache(_REMEMBERED)(Position)  # Shares equal ones, to save memory.

    def _powers(self, tide: Tide | None, monster: Monster | None = None) -> Powers:
        """Under a tide, against one monster or the average. Moonlight's room is not counted on."""

        def number(name: str) -> int:
            return self.edition.adjusted(name, self.character, None if tide == "moonlit" else tide)

        fiercer = self._ferocity(monster, tide) - self._ferocity(monster, None)
        return Powers(
            steps=number("trek_steps"),
            limit=number("carry_limit"),
            die=number("die"),
            roll=number("roll_bonus") - fiercer,
            wash=number("wash_loss"),
            theft=number("theft_points"),
            certificate=number("certificate_points"),
            bento=number("bento_points"),
            eats_anywhere=tide == "bento",
            marked_from=number("dawn_value") if tide == "dawn" else 0,
        )

    def _ferocity(self, monster: Monster | None, tide: Tide | None) -> int:
        met = [monster] if monster else self.numbers.monsters.pile()
        each = [self.edition.adjusted(f"ferocity.{m}", self.character, tide) for m in met]
        return round(fmean(each or [0]))

    def thefts_from(self, round: int) -> int:
        """For `Outlook`: nobody has anything to steal in the first rounds, or when alone."""
        first = 2 if self.steals_finds else 3  # A rival walks in round 1, and gathers in round 2.
        return HORIZON if self.solo else max(first - round, 0)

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

    def play(self, pawn: Pawn, card: Card, now: Outlook, can: Powers) -> float:
        """The worth of playing a card from hand."""
        _, _, carry, column, prize, guard = pawn
        if card == "rest":
            return self._rest(pawn, now, can)
        pawn = self.tired(pawn, card)
        if card == "trek":
            return self._walk(pawn, can.steps, now)
        if card == "prank" and now.thefts_from:
            return self._walk(pawn, 1, now)
        if card == "prank":
            jumped = pawn._replace(column=min(2, now.shore), prize=0, guard=0)
            return self.steal(jumped, 1, now, can)
        if (card == "subdue") != bool(guard):
            return self.water(pawn, now)
        if prize and len(carry) < can.limit:
            prize += 0 < can.marked_from <= prize
            carry = plus(carry, prize)
        won = self.water(Pawn(pawn.hand, pawn.fatigue, carry, column), now)
        if card == "gather":
            return won
        odds = min(max((can.die + can.roll - guard + 1) / can.die, 0), 1)
        lost = self.water(pawn._replace(carry=pawn.carry[1:]), now)
        return odds * (can.certificate + won) + (1 - odds) * lost

    @staticmethod
    def tired(pawn: Pawn, card: Card) -> Pawn:
        """The pawn after playing a card. Without a rest to come, its fatigue is forgotten."""
        fatigue = plus(pawn.fatigue, card) if "rest" in pawn.hand else ()
        return Pawn(minus(pawn.hand, card), fatigue, *pawn[2:])

    def steal(self, pawn: Pawn, points: int, now: Outlook, can: Powers) -> float:
        """The worth of having jumped to a player who hands over a card of so many points."""
        if not points or len(pawn.carry) >= can.limit:
            return self.water(pawn, now)
        return can.theft + self.water(pawn._replace(carry=plus(pawn.carry, points)), now)

    def _rest(self, pawn: Pawn, now: Outlook, can: Powers) -> float:
        hand = plus(pawn.hand, *pawn.fatigue)
        if self.rulings.rest_card != "returns":
            hand = minus(hand, "rest")
        bento = can.bento if not pawn.column or can.eats_anywhere else 0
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
            banked = self._washed(carry, now.wash) if column else sum(carry)
            pawn = Pawn(hand, fatigue)
        if shore and now.left:
            return banked + self._future(pawn, now.left - 1, shore, max(now.thefts_from - 1, 0))
        if self.rulings.endgame_carry == "half":
            return banked + self._washed(pawn.carry, self._usual.wash)
        return banked + sum(pawn.carry) * (self.rulings.endgame_carry == "kept")

    def _washed(self, carry: tuple[int, ...], more: int) -> int:
        loss = max((len(carry) + (self.rulings.wash_rounding == "up")) // 2 + more, 0)
        return sum(carry if self.character == "otter" else carry[loss:])

    def _next_round(self, pawn: Pawn, left: int, shore: int, thefts_from: int) -> float:
        total = 0.0
        for floods, rip, can, odds in self.tides:
            now = Outlook(left, shore, floods, rip, thefts_from, can.wash)
            worths = [self.play(pawn, card, now, can) for card in dict.fromkeys(pawn.hand)]
            total += odds * (max(worths) if worths else self.water(pawn, now))
        return total


_shared = lru_cache(maxsize=18)(Planner)  # Enough for a sample that deals every character.


def planner(edition: Edition, character: Character, players: int) -> Planner:
    """The planner for a player, with all that it has worked out in earlier games."""
    solo = players == 1
    idle = (*_UNPLANNED, "theft_points") if solo else _UNPLANNED
    adjusted = edition.numbers.character_adjustments[character]
    is_plain = character != "otter" and all(number.startswith(idle) for number in adjusted)
    monsters = for_count(edition.numbers.monster_columns, players)
    return _shared(edition, "" if is_plain else character, solo, monsters)
