"""Two tables in one circuit: one plays freely, and the other follows its record."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from mermaid_rules.core.state import Action, Seat
from mermaid_rules.island.edition import Edition
from mermaid_rules.verify.island.model.round import play_round
from mermaid_rules.verify.island.model.scoring import earnings, first, stow
from mermaid_rules.verify.island.model.table import Face, Table
from mermaid_rules.verify.logic.circuit import FALSE, Bit, Run, any_of, constant
from mermaid_rules.verify.logic.decisions import Decision
from mermaid_rules.verify.logic.number import Number, total

K = TypeVar("K")


class _Settled(Table):
    """A table whose rulings are constants."""

    def __init__(self, players: int, edition: Edition) -> None:
        super().__init__(players, edition)
        self.reading = {
            name: {option: constant(option == chosen) for option in self.reading[name]}
            for name, chosen in edition.rulings.as_dict().items()
        }
        self.boats: list[list[Number]] = [[] for _ in self.seats]
        self.over = FALSE

    def play_round(self) -> None:
        self.live &= ~self.over
        self.over = play_round(self)
        self.effects.clear()

    def places(self) -> defaultdict[Hashable, list[Decision]]:
        """The decisions, by the place in a record that each fills."""
        places = defaultdict(list)
        for decision in self.decisions:
            places[decision.about].append(decision)
        return places

    def seen(self, scores: bool) -> dict[object, Number]:
        """What a round adds to all that `replay --json` shows."""
        seen: dict[object, Number] = {"over": Number.of(self.over)}
        for seat, pawn in enumerate(self.pawns):
            counts = (
                *pawn.spot,
                pawn.load,
                pawn.banked,
                pawn.certificates,
                pawn.bento,
                pawn.thefts,
            )
            seen |= {(seat, key): n for key, n in (*enumerate(counts), *pawn.hand.items())}
            for pile, count in (("carry", pawn.load), ("boat", pawn.unloaded)):
                cards: list[Face] = first(count, pawn.carry)
                for slot, card in enumerate(cards):
                    seen |= {(seat, pile, slot, side): n for side, n in enumerate(card)}
            if scores:
                self.boats[seat] = stow(self.boats[seat], pawn, by_card=True)
                seen[seat, "score"] = total(earnings(self.boats[seat], pawn, self.numbers).values())
        return seen


class Leader(_Settled):
    """A table that chooses freely."""

    def __init__(self, players: int, edition: Edition) -> None:
        super().__init__(players, edition)
        self.asked: dict[tuple[Hashable, Bit], Decision] = {}
        """Each decision, by its place and when it is made."""

    def decide(
        self,
        when: Bit,
        available: Mapping[K, Bit],
        action: Callable[[K, Run], Action],
        about: Hashable,
    ) -> dict[K, Bit]:
        before = len(self.decisions)
        chosen = super().decide(when, available, action, about)
        self.asked |= {(made.about, when): made for made in self.decisions[before:]}
        return chosen


class Follower(_Settled):
    """A table that makes the leader's choices, wherever it is offered them."""

    def __init__(self, edition: Edition, leader: Leader) -> None:
        super().__init__(len(leader.seats), edition)
        self.circuit, self.leader, self.led = leader.circuit, leader, leader.places()

    def cast(self, seat: Seat, free: Mapping[str, Bit]) -> dict[str, Bit]:
        return self.leader.pawns[seat].character

    def decide(
        self,
        when: Bit,
        available: Mapping[K, Bit],
        action: Callable[[K, Run], Action],
        about: Hashable,
    ) -> dict[K, Bit]:
        place = self.round, about
        offered = {key: when & bit for key, bit in available.items()}
        written = {
            key: any_of(d.chosen.get(key, FALSE) for d in self.led[place]) for key in offered
        }
        taken = {key: bit & written[key] for key, bit in offered.items()}
        # If both are asked in the same runs, the leader's own bits keep the tables' circuits one.
        # They equal `taken` unless the tables differ here, which `taken` then shows.
        led = self.leader.asked.get((place, when))
        if led and led.available == offered:
            taken = dict(led.chosen)
        self.decisions.append(Decision(offered, taken, action, place))
        return {key: led.chosen.get(key, FALSE) for key in offered} if led else taken
