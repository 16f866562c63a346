"""A competent player, who sees only its own view.

It weighs each option on the real board, and leaves the later rounds to `planner`'s rough model.
It does not bluff, work out its rivals' cards, or guard against their pranks. A player has one card
a round, so the order of resolution matters to it only for what a prank may find to steal.
"""

from random import Random

from mermaid_rules.core.state import Action
from mermaid_rules.core.values import plus
from mermaid_rules.island import actions
from mermaid_rules.island.pieces import Card, Place, Player
from mermaid_rules.island.planner import HORIZON, Outlook, Pawn, Planner, planner
from mermaid_rules.island.rules.trek import Walk, walks
from mermaid_rules.island.state import View

_TIE = 1e-9


def choose(view: View, rng: Random, ahead: int = HORIZON - 1) -> Action:
    """One of the view's legal actions, by a plan for at most `ahead` later rounds.

    `rng` picks among those that seem equally good.
    """
    options = view.legal_actions()
    if not options:
        raise ValueError("it is not this seat's turn")
    if len(options) == 1:
        return options[0]
    plan = planner(view.edition, view.players[view.seat].character, len(view.players))

    def weigh(plan: Planner, left: int = 1) -> list[float]:
        return list(map(_Judge(view, plan, left).worth, options))

    worths = weigh(plan, plan.horizon(weigh, min(ahead, _rounds_left(view))))
    best = max(worths) - _TIE
    return rng.choice([a for a, worth in zip(options, worths, strict=True) if worth >= best])


def _rounds_left(view: View) -> int:
    """The rounds after this one that a full plan covers."""
    endless = len(view.players) == 1 and view.edition.rulings.solo_length == "until_flood"
    left = len(view.tide_deck) if endless else view.edition.rounds - view.round
    return min(left, HORIZON - 1)


class _Judge:
    """Says how many more points each option seems to promise, in this round and `left` more."""

    def __init__(self, view: View, plan: Planner, left: int) -> None:
        edition, self.view, self.me = view.edition, view, view.players[view.seat]
        self.rivals = {seat: p for seat, p in enumerate(view.players) if seat != view.seat}
        self.plan, self.can = plan, plan.powers(view.tide, view.cell(self.me.place).monster)
        self.now = Outlook(
            left,
            view.shore,
            edition.numbers.tide_columns[view.tide] if view.tide else 0,  # A last wash has none.
            view.tide == "rip",
            self.plan.thefts_from(view.round),
            self.can.wash,
        )
        carry = tuple(sorted(card.points for card in self.me.carry))
        fatigue = self.me.fatigue if "rest" in self.me.hand else ()
        self.pawn = self._at(Pawn(self.me.hand, fatigue, carry), self.me.place)

    def worth(self, action: Action) -> float:
        match action:
            case actions.Commit(card):
                return self._commit(card)
            case actions.Move():
                card = "trek" if isinstance(self.view.agenda[0], Walk) else "prank"
                return self._move(self._resolving(card), action)
            case actions.Jump(target):
                return self._jump(self._resolving("prank"), self.rivals[target])
            case actions.Recover(card):
                pawn = self.pawn._replace(hand=plus(self.pawn.hand, card))
                return self.plan.water(pawn, self.now)
            case actions.Take(treasure):
                return treasure.points
            case actions.Give(treasure) | actions.Drop(treasure) | actions.Lose(treasure):
                return -treasure.points
        return -1 if isinstance(action, actions.Decline) else 0

    def _commit(self, card: Card) -> float:
        if card not in ("trek", "prank"):
            return self.plan.play(self.pawn, card, self.now, self.can)
        pawn = self.plan.tired(self.pawn, card)
        return self._walk(pawn, self.can.steps) if card == "trek" else self._prank(pawn)

    def _prank(self, pawn: Pawn) -> float:
        if victims := [rival for rival in self.rivals.values() if rival.carry]:
            return max(self._jump(pawn, victim) for victim in victims)
        step = self._walk(pawn, 1)
        thefts = [
            self.plan.steal(there._replace(prize=0), there.prize, self.now, self.can)
            for rival in self.rivals.values()
            if self.plan.steals_finds and "gather" in rival.hand
            for there in [self._at(pawn, rival.place)]
            if there.prize and not there.guard
        ]
        return (step + max(thefts)) / 2 if thefts else step  # A rival may gather first, or not.

    def _walk(self, pawn: Pawn, steps: int) -> float:
        edition = self.view.edition
        past_dock = edition.rulings.dock_passage == "walk_on"
        moves = walks(self.me.place, steps, self.view.shore, edition.numbers.rows, past_dock)
        return max(self._move(pawn, move) for move in moves)

    def _move(self, pawn: Pawn, move: actions.Move) -> float:
        banked = sum(pawn.carry) if move.via_dock else 0
        pawn = self._at(pawn._replace(carry=()) if move.via_dock else pawn, move.place)
        worth = self.plan.water(pawn, self.now)
        if crowd := sum(rival.place == move.place for rival in self.rivals.values()):
            beaten = self.plan.water(pawn._replace(prize=0, guard=0), self.now)
            worth = beaten + (worth - beaten) / (crowd + 1)
        return banked + worth

    def _jump(self, pawn: Pawn, victim: Player) -> float:
        points = min([card.points for card in victim.carry], default=0)
        points += points > 0 and self.view.tide == "mischief"
        return self.plan.steal(self._at(pawn, victim.place), points, self.now, self.can)

    def _resolving(self, card: Card) -> Pawn:
        """The pawn once the card that is now resolving has tired."""
        if "rest" not in self.pawn.hand or self.view.edition.rulings.fatigue_timing == "on_reveal":
            return self.pawn
        return self.pawn._replace(fatigue=plus(self.pawn.fatigue, card))

    def _at(self, pawn: Pawn, place: Place) -> Pawn:
        treasure, monster = self.view.cell(place)
        prize = max([card.points for card in treasure], default=0)
        ferocity = f"ferocity.{monster}"
        guard = self.view.edition.adjusted(ferocity, self.me.character) if monster else 0
        return Pawn(pawn.hand, pawn.fatigue, pawn.carry, place.column, prize, guard)
