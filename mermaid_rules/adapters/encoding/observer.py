"""What one seat knows of a match, as a tensor and as text."""

from collections import Counter
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mermaid_rules.adapters.encoding.base import Encoding, Key, Plane
from mermaid_rules.adapters.encoding.match import Match
from mermaid_rules.core.state import Action, Chance, Seat, letter

Tensor: TypeAlias = NDArray[np.float32]
_HIDDEN = 1


class Observer:
    """Writes into one flat `tensor`, of which each of `planes` is a named part.

    With perfect recall the last plane is `history`: a row for each step, holding the binary digits
    of 1 for a hidden step, 2 + id for an action, and 2 + the number of actions + id for an outcome.
    """

    def __init__(self, encoding: Encoding[Any, Any], perfect_recall: bool) -> None:
        self._encoding, self._perfect_recall = encoding, perfect_recall
        planes = dict(encoding.planes)
        if perfect_recall:
            picks = (None, *encoding.actions, *encoding.outcomes)
            self._codes: dict[Action | None, int] = {a: n for n, a in enumerate(picks, _HIDDEN)}
            self._digits = np.arange(len(picks).bit_length())
            steps = encoding.most_decisions + encoding.most_chances
            planes["history"] = Plane(range(steps), range(len(self._digits)))
        sizes = [prod(plane.shape) for plane in planes.values()]
        self.highs: Tensor = np.repeat([p.most for p in planes.values()], sizes).astype(np.float32)
        self.tensor: Tensor = np.zeros_like(self.highs)
        parts = np.split(self.tensor, np.cumsum(sizes)[:-1])
        self.planes = {
            name: part.reshape(plane.shape)
            for (name, plane), part in zip(planes.items(), parts, strict=True)
        }

    def __reduce__(self) -> tuple[Any, ...]:
        # A plain copy would cut `planes` loose from `tensor`.
        return type(self), (self._encoding, self._perfect_recall)

    def write(self, match: Match, seat: Seat) -> None:
        """Fill `tensor` with what `seat` knows."""
        entries = self._entries(match, seat)
        self.tensor.fill(0)
        self.tensor[[self._encoding.offsets[key] for key in entries]] = list(entries.values())
        if self._perfect_recall:
            codes = np.array([self._codes[action] for _, action in match.recall(seat)], np.int64)
            self.planes["history"][: len(codes)] = codes[:, None] >> self._digits & 1

    def describe(self, match: Match, seat: Seat) -> str:
        """The same knowledge as `write` gives: every step, or a line for each plane in use."""
        if not self._perfect_recall:
            return self._table(match, seat)
        steps = [step_text(actor, action) for actor, action in match.recall(seat)]
        # The steps tell all, but for what is turned over when the game ends.
        shown = [self._table(match, seat)] if match.state.is_over else []
        return "\n".join([f"seat {letter(seat)}", *steps, *shown])

    def _table(self, match: Match, seat: Seat) -> str:
        entries = self._entries(match, seat)
        lines: dict[object, list[str]] = {}
        for key in sorted(entries, key=self._encoding.offsets.__getitem__):
            name, *labels = key
            label, amount = " ".join(map(str, labels)), entries[key]
            item = str(amount) if not labels else label if amount == 1 else f"{label} x{amount}"
            lines.setdefault(name, []).append(item)
        return "\n".join(f"{name}: {', '.join(items)}" for name, items in lines.items())

    def _entries(self, match: Match, seat: Seat) -> Counter[Key]:
        entries: Counter[Key] = Counter()
        for key, amount in self._encoding.facts(match.state.view(seat)):
            if amount:
                entries[key] = entries.get(key, 0) + amount
        return entries


def step_text(actor: Seat | Chance, action: Action | None) -> str:
    """A step as a line: `B commit trek`, `roll 4`, or `B ?` if it is hidden."""
    text = "?" if action is None else str(action)
    return text if isinstance(actor, Chance) else f"{letter(actor)} {text}"
