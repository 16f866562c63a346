"""Pig: roll as often as you dare. A 1 loses all that you have rolled this turn."""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve, frozen

from mermaid_rules import define
from mermaid_rules.define import Action, Choice, Event, Lottery, Outcome, Task, Tell, put, rule


@frozen
class Rulings(define.Rulings):
    ending: Literal["at_once", "last_turn"] = define.ruling(
        "Does the first player to bank the goal win at once?",
        {"at_once": "Yes.", "last_turn": "No: each of the others gets a last turn."},
        rule="end",
    )


@frozen
class Numbers(define.Numbers):
    goal: int = define.number(100, 1, 1000, "the points that end the game")


@frozen(slots=False)
class Table(define.State[Rulings, Numbers]):
    banked: tuple[int, ...]
    pot: int = 0
    first_home: int | None = None  # The seat that was the first to bank the goal.

    def scores(self) -> tuple[int, ...]:
        return self.banked


@frozen
class Roll(Action): ...


@frozen
class Hold(Action): ...


@frozen
class Die(Action):
    face: int


@frozen
class Turn(Choice[Table, Roll | Hold]):
    """Roll the die, or hold: bank the pot and pass the die on.

    You must hold once that would give you both the goal and the lead.
    """

    def options(self, state: Table) -> tuple[Roll | Hold, ...]:
        total = state.banked[self.seat] + state.pot
        wins = total >= state.edition.numbers.goal and total > max(state.banked)
        return (Hold(),) if wins else (Roll(), Hold())

    def answer(self, state: Table, action: Roll | Hold, tell: Tell) -> Outcome[Table]:
        if action == Roll():
            return state, (Throw(self.seat),)
        banked = put(state.banked, self.seat, state.banked[self.seat] + state.pot)
        return evolve(state, banked=banked), (EndTurn(self.seat),)


@frozen
class Throw(Lottery[Table, Die]):
    """What the die shows goes into the pot, and your turn goes on."""

    seat: int

    def options(self, state: Table) -> tuple[Die, ...]:
        return tuple(Die(face) for face in range(1, 7))

    @rule("bust")
    def answer(self, state: Table, action: Die, tell: Tell) -> Outcome[Table]:
        """But a 1 loses the pot, and ends your turn."""
        if action.face == 1:
            tell(Event, "bust", self.seat)
            return state, (EndTurn(self.seat),)
        return evolve(state, pot=state.pot + action.face), (Turn(self.seat),)


@frozen
class EndTurn(Task[Table]):
    seat: int

    @rule("end")
    def run(self, state: Table, tell: Tell) -> Outcome[Table]:
        """Banking {goal:point} ends the game
        {if ending.at_once}at once{else}after each of the others has had a last turn{end}.
        The best score wins.
        """
        state, following = evolve(state, pot=0), (self.seat + 1) % len(state.banked)
        if state.first_home is None and state.banked[self.seat] >= state.edition.numbers.goal:
            state = evolve(state, first_home=self.seat)
        at_once = state.edition.rulings.ending == "at_once"
        if state.first_home is not None and (at_once or following == state.first_home):
            tell(Event, "end", None)
            return state, ()
        return state, (Turn(following),)


@define.invariant
def the_pot_is_never_one(state: Table) -> Iterator[str]:
    """A 1 never goes into the pot."""
    if state.pot == 1:
        yield "the pot is 1"


CHINESE = {
    "pig": "贪心猪",
    "roll": "掷骰",
    "hold": "停手",
    "die": "点数",
    "goal": "目标分",
    "ending": "结束方式",
    "at_once": "立即获胜",
    "last_turn": "各有最后一回合",
    "turn": "轮到你",
    "throw": "累计点数",
    "bust": "爆掉",
    "end": "终局",
    "banked": "已存分",
    "pot": "本回合分",
    "first_home": "最先达标者",
}


class Pig(define.Definition[Table]):
    name = "pig"
    players = range(2, 7)
    rulings, numbers = Rulings, Numbers
    invariants = (the_pot_is_never_one,)
    chinese = CHINESE

    def setup(self, players: int, edition: define.Edition[Rulings, Numbers]) -> Outcome[Table]:
        return Table(edition, banked=(0,) * players), (Turn(0),)
