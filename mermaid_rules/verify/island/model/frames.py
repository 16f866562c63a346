"""The claim language's values in every game at once, read from the model."""

from collections.abc import Callable
from functools import cache, partial, reduce

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.verify.island.model.games import Model
from mermaid_rules.verify.island.model.scoring import earnings, first, income, stow

EVER_FIRED = {"washed": "flood.wash", "ripped": "tide.rip", "jumped": "action.prank"}
from mermaid_rules.verify.language.evaluate import SYMBOLIC, evaluate
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.language.vocabulary import Frame
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, all_of, any_of
from mermaid_rules.verify.logic.number import ZERO, Number, total
from mermaid_rules.verify.tags import models


class Frames:
    """Adds to the circuit only what is asked for. Make it, and drop it, inside one `scratch`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.boat: Callable[[int, Seat], list[Number]] = cache(self._boat)
        self.earnings: Callable[[int, Seat], dict[str, Number]] = cache(self._earnings)
        self.field: Callable[[int, Seat, str], object] = cache(self._field)
        self.income: Callable[[int, Seat], Number] = cache(self._income)
        self.score: Callable[[int, Seat], Number] = cache(self._score)
        players = len(model.table.seats)
        self.all = [
            Frame(partial(self._name, r), partial(self.field, r), partial(self._fired, r), players)
            for r in range(len(model.rounds))
        ]

    def hits(self, target: Term) -> list[Bit]:
        """For each round, whether it is played and the target is true at its end."""
        values = evaluate(target, self.all, SYMBOLIC)
        return [now.live & value for now, value in zip(self.model.rounds, values, strict=True)]

    def _name(self, index: int, name: str) -> object:
        now, numbers = self.model.rounds[index], self.model.table.numbers
        if name == "dry":
            return -now.flooded + numbers.columns
        if name == "temple":
            return Number.of(numbers.columns)
        if name == "rise":
            return Number.select((bit, numbers.tide_columns[t]) for t, bit in now.tide.items())
        if name == "monsters":
            return total(site.guarded for site in now.sites.values())
        if name == "treasure":
            return total(
                [*(s.has_card for s in now.sites.values()), *(i.there for i in now.litter)]
            )
        return Number.of(now.round) if name == "round" else getattr(now, name)

    def _field(self, index: int, seat: Seat, name: str) -> object:
        so_far = [now.pawns[seat] for now in self.model.rounds[: index + 1]]
        pawn, copies = so_far[-1], self.model.table.copies
        match name:
            case "seat":
                return {letter(seat): TRUE}
            case "played":
                return pawn.played | {"pass": self._fired(index, "round.pass", seat)}
            case "column" | "row":
                return getattr(pawn.spot, name)
            case "hand":
                return total(pawn.hand.values())
            case "fatigue":
                tired = (-pawn.hand[card] + n for card, n in copies.items() if card != "rest")
                return total(tired) + pawn.tired_rests
            case "gained":
                return pawn.gained.value
            case "carried":
                return pawn.load
            case "carried_points":
                return total(card.value + card.marks for card in first(pawn.load, pawn.carry))
            case "best_unloaded":
                cards = (card for then in so_far for card in first(then.unloaded, then.carry))
                return reduce(Number.max, (card.value for card in cards), ZERO)
            case "score":
                return self.score(index, seat)
            case "washed" | "ripped" | "jumped":
                return any_of(self._fired(r, EVER_FIRED[name], seat) for r in range(index + 1))
        return getattr(pawn, name)

    @models("end.winner")
    def _fired(self, index: int, rule: str, seat: Seat | None) -> Bit:
        now, seats = self.model.rounds[index], self.model.table.seats
        if rule != "end.winner" and not rule.startswith("score."):
            return any_of(bit for who, bit in now.effects.get(rule, ()) if seat in (None, who))
        if seat is None:
            return any_of(self._fired(index, rule, each) for each in seats)
        if rule == "end.winner":
            ours = self.score(index, seat)
            return now.over & all_of(ours.reaches(self.score(index, s)) for s in seats if s != seat)
        return now.over & self.earnings(index, seat)[rule].at_least(1)

    def _boat(self, index: int, seat: Seat) -> list[Number]:
        rounds = self.model.rounds
        overflows = any_of(self._fired(r, "boat.limit", seat) for r in range(len(rounds)))
        # Where thefts can pile up marks, a running total has far more values than the cards do.
        by_card = overflows is not FALSE or len(self.model.table.seats) > 1
        before = self.boat(index - 1, seat) if index else []
        return stow(before, rounds[index].pawns[seat], by_card)

    def _earnings(self, index: int, seat: Seat) -> dict[str, Number]:
        pawn = self.model.rounds[index].pawns[seat]
        return earnings(self.boat(index, seat), pawn, self.model.table.numbers)

    def _score(self, index: int, seat: Seat) -> Number:
        earned = self.earnings(index, seat)
        score = total(sorted(earned.values(), key=lambda points: points.most))
        return score.known_at_most(self.income(index, seat) + earned["score.tiers"])

    def _income(self, index: int, seat: Seat) -> Number:
        table, fired = self.model.table, partial(self._fired, index, seat=seat)
        latest = income(
            self.model.rounds[index].pawns[seat],
            table.numbers,
            wins=fired("subdue.success"),
            eats=fired("rest.bento") | fired("tide.bento"),
            profits=fired("character.usagi") & table.ruling("usagi_bonus", "player"),
        )
        return self.income(index - 1, seat) + latest if index else latest
