"""Goofspiel: bid for prizes with cards of your own, each of which you can play only once."""

from collections.abc import Iterator
from random import Random
from typing import Literal

from attrs import evolve, frozen

from mermaid_rules import define
from mermaid_rules.define import Action, Choice, Event, Lottery, Outcome, Task, Tell, put, rule


@frozen
class Rulings(define.Rulings):
    tie: Literal["discard", "carry_over"] = define.ruling(
        "What becomes of a prize for which the highest bids are equal?",
        {"discard": "It is discarded.", "carry_over": "It is added to the next prize."},
        rule="tie",
    )


@frozen
class Numbers(define.Numbers):
    cards: int = define.number(13, 1, 20, "the cards in each hand, and the prizes")


@frozen(slots=False)
class Table(define.State[Rulings, Numbers]):
    deck: tuple[int, ...]  # The prizes that are still face down, in no order that matters.
    hands: tuple[tuple[int, ...], ...]  # A card stays here until the bids are shown.
    won: tuple[int, ...]
    prize: int = 0  # What this round is for, with anything that was carried over.
    bids: tuple[int, ...] = define.private(())

    def scores(self) -> tuple[int, ...]:
        return self.won


@frozen
class Prize(Action):
    card: int


@frozen
class Bid(Action):
    card: int


@frozen
class Shown(Event):
    bids: tuple[int, ...]


@frozen
class Took(Event):
    points: int


def without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    return tuple([other for other in cards if other != card])


@frozen
class TurnUp(Lottery[Table, Prize]):
    """The prizes are worth 1 to {cards}, and are shuffled. Each round, one is turned up."""

    under = "prize"

    def options(self, state: Table) -> tuple[Prize, ...]:
        return tuple([Prize(card) for card in state.deck])

    def answer(self, state: Table, action: Prize, tell: Tell) -> Outcome[Table]:
        deck, prize = without(state.deck, action.card), state.prize + action.card
        bidding = [LayBid(seat) for seat in range(len(state.hands))]
        return evolve(state, deck=deck, prize=prize), (*bidding, Showdown())


@frozen
class LayBid(Choice[Table, Bid]):
    """Each player starts with the cards 1 to {cards}, and lays one face down as a bid."""

    under = "bid"
    secret = True

    def options(self, state: Table) -> tuple[Bid, ...]:
        return tuple([Bid(card) for card in state.hands[self.seat]])

    def answer(self, state: Table, action: Bid, tell: Tell) -> Outcome[Table]:
        return evolve(state, bids=(*state.bids, action.card)), ()


@frozen
class Showdown(Task[Table]):
    @rule("show")
    def run(self, state: Table, tell: Tell) -> Outcome[Table]:
        """The bids are shown, and leave the game. After the last, the best score wins."""
        bids = state.bids
        tell(Shown, "show", None, bids)
        hands = tuple([without(hand, bids[seat]) for seat, hand in enumerate(state.hands)])
        state = evolve(state, hands=hands, bids=())
        if bids.count(max(bids)) == 1:
            return award(state, bids.index(max(bids)), tell), ()
        return tie(state, tell), ()


@rule("award")
def award(state: Table, seat: int, tell: Tell) -> Table:
    """The highest bid takes the prize. A player's score is the sum of their prizes."""
    tell(Took, "award", seat, state.prize)
    return evolve(state, won=put(state.won, seat, state.won[seat] + state.prize), prize=0)


@rule("tie")
def tie(state: Table, tell: Tell) -> Table:
    """If the highest bids are equal, nobody takes the prize."""
    tell(Event, "tie", None)
    return state if state.edition.rulings.tie == "carry_over" else evolve(state, prize=0)


@define.invariant
def no_points_are_made_up(state: Table) -> Iterator[str]:
    """What is won, on offer and face down is at most what all the prizes are worth."""
    total = sum(state.won) + state.prize + sum(state.deck)
    if total > sum(range(state.edition.numbers.cards + 1)):
        yield f"there are {total} points"


def cards_left(state: Table, seat: int) -> int:
    """the cards in the player's hand"""
    return len(state.hands[seat])


CHINESE = {
    "goofspiel": "暗标夺分",
    "prize": "奖牌",
    "bid": "出价",
    "card": "点数",
    "cards": "牌数",
    "tie": "同价",
    "discard": "弃掉",
    "carry_over": "并入下一张",
    "show": "亮牌",
    "award": "得奖",
    "cards_left": "剩余手牌",
    "points": "分数",
    "deck": "牌堆",
    "hands": "手牌",
    "won": "已得分",
    "bids": "各家出价",
}


class Goofspiel(define.Definition[Table]):
    name = "goofspiel"
    players = range(2, 5)
    rulings, numbers = Rulings, Numbers
    closing = (Shown,)
    names = (cards_left,)
    invariants = (no_points_are_made_up,)
    chinese = CHINESE

    def setup(self, players: int, edition: define.Edition[Rulings, Numbers]) -> Outcome[Table]:
        cards = tuple(range(1, edition.numbers.cards + 1))
        table = Table(edition, deck=cards, hands=(cards,) * players, won=(0,) * players)
        return table, (TurnUp(),) * len(cards)

    def guess(self, view: define.View[Table], rng: Random) -> Table:
        """For the bot: a bid that it cannot see may be any card in that player's hand."""
        bids = zip(view.table.bids, view.table.hands, strict=False)
        return evolve(view.table, bids=tuple(bid or rng.choice(hand) for bid, hand in bids))
