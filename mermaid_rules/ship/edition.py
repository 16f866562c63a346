"""Which game is being played: a reading of the book, and a set of components."""

from functools import cached_property, partial
from typing import Literal

from attrs import frozen

from mermaid_rules.core import edition as core
from mermaid_rules.core.state import each
from mermaid_rules.ship.actions import Roll
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.pieces import Die


@frozen(cache_hash=True)
class Rulings(core.Rulings):
    """One option of each ruling in `rulings.toml`: a reading of the book."""

    sink_trigger: Literal["one_or_none", "exactly_one"]
    end_trigger: Literal["two_or_fewer", "exactly_two"]
    second_sinking: Literal["stays", "sinks_on"]
    sudden_end: Literal["at_once", "after_move"]
    tokens_out: Literal["reshuffle", "no_more"]
    cheese_taken: Literal["secret", "shown"]


@frozen(cache_hash=True, slots=False, getstate_setstate=True)
class Edition(core.Edition[Rulings, Numbers]):
    """All that is agreed before a game starts, but for how many play."""

    @property
    def stand_ins(self) -> tuple[str, ...]:
        return self.numbers.stand_ins()

    @cached_property
    def sides(self) -> dict[Die, tuple[Roll, ...]]:
        """A roll for each side of each die.

        :meta private:
        """
        dice = self.numbers.dice
        return {die: tuple(Roll(die, face) for face in faces) for die, faces in dice.items()}

    @cached_property
    def rolls(self) -> dict[Die, tuple[Roll, ...]]:
        """The different ways in which each die can fall."""
        return {die: each(partial(Roll, die), faces) for die, faces in self.numbers.dice.items()}
