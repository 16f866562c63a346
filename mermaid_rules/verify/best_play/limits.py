"""The work and the memory that a search may use. Both are counted, so every run stops alike."""

from typing import Final, Literal, TypeAlias

from mermaid_rules.verify.backend import STEPS_PER_UNIT

Lack: TypeAlias = Literal["memory", "budget"]

STEPS: Final = 4 * STEPS_PER_UNIT
"""The steps that best play may have the engine play, for each unit of the budget."""


class Allowance:
    """What is left. Whoever plays a step, or keeps a position, takes it from here."""

    def __init__(self, budget: float, megabytes: int) -> None:
        self.whole = max(1, round(budget * STEPS))
        self.steps = self.whole
        self.room = megabytes * 2**20
        """In bytes."""
        self.reserve = 0
        """The steps that are set aside for later."""
        self._was_full = False

    def lend(self, share: float) -> None:
        """From now on, allow only this share of the whole budget, or what is left if less."""
        self.reserve = max(0, self.steps - round(share * self.whole))
        self._was_full = False

    @property
    def lack(self) -> Lack | None:
        """What has run out, if anything has, since the last `lend`."""
        self._was_full = self._was_full or self.room < 0
        return "memory" if self._was_full else "budget" if self.steps <= self.reserve else None
