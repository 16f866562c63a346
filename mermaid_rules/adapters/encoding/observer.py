"""What a player, a spectator or a referee knows of a match, as a tensor and as text."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mermaid_rules.adapters.encoding.base import Encoding, Fact, Key, Plane, total
from mermaid_rules.adapters.encoding.match import Match
from mermaid_rules.core.state import Action, Chance, Seat, letter

Tensor: TypeAlias = NDArray[np.float32]
Whose: TypeAlias = Literal["own", "all", "none"]
_HIDDEN = 1


class Observer:
    """Writes into one flat `tensor`, of which each of `planes` is a named part.

    It sees the open table unless `public` is false, and the `secrets` of its own seat, of all
    seats or of none.

    With perfect recall the last plane is `history`: a row for each step, holding the binary digits
    of 1 for a hidden step, 2 + id for an action, and 2 + the number of actions + id for an outcome.
    """

    def __init__(
        self,
        encoding: Encoding[Any, Any],
        perfect_recall: bool,
        secrets: Whose = "own",
        public: bool = True,
    ) -> None:
        self._encoding, self._perfect_recall = encoding, perfect_recall
        self._secrets, self._public = secrets, public
        self._layout = dict(self._planes_seen())
        planes = dict(self._layout)
        if perfect_recall:
            picks = (None, *encoding.actions, *encoding.outcomes)
            self._codes: dict[Action | None, int] = {a: n for n, a in enumerate(picks, _HIDDEN)}
            self._digits = np.arange(len(picks).bit_length())
            steps = encoding.most_decisions + encoding.most_chances
            planes["history"] = Plane(range(steps), range(len(self._digits)))
        sizes = np.array([prod(plane.shape) for plane in planes.values()], np.int64)
        self.highs: Tensor = np.repeat([p.most for p in planes.values()], sizes).astype(np.float32)
        self.tensor: Tensor = np.zeros_like(self.highs)
        self.planes = {
            name: self.tensor[end - size : end].reshape(plane.shape)
            for (name, plane), size, end in zip(planes.items(), sizes, sizes.cumsum(), strict=True)
        }

    def __reduce__(self) -> tuple[Any, ...]:
        # A plain copy would cut `planes` loose from `tensor`.
        return type(self), (self._encoding, self._perfect_recall, self._secrets, self._public)

    def write(self, match: Match, seat: Seat) -> None:
        """Fill `tensor` with what is seen from `seat`."""
        self.tensor[:] = self.read(match, seat)

    def read(self, match: Match, seat: Seat) -> Tensor:
        """As `write`, into a new array, so that threads may share the observer."""
        entries, tensor = self._entries(match.state, seat), np.zeros_like(self.highs)
        tensor[[self._offsets[key] for key in entries]] = list(entries.values())
        if self._perfect_recall:
            steps = self._steps(match, seat)
            codes = np.array([self._codes[action] for action in steps.values()], np.int64)
            history = tensor[len(self._offsets) :].reshape(-1, len(self._digits))
            history[list(steps)] = codes[:, None] >> self._digits & 1
        return tensor

    def describe(self, match: Match, seat: Seat) -> str:
        """The same knowledge as `write` gives: every step, or a line for each plane in use."""
        if not self._perfect_recall:
            return self._text(self._entries(match.state, seat))
        steps = {n: step_text(match.actors[n], a) for n, a in self._steps(match, seat).items()}
        lines = [f"seat {letter(seat)}"] if self._secrets == "own" else []
        if not self._public:
            return "\n".join([*lines, *(f"{n}: {step}" for n, step in steps.items())])
        # The steps tell all, but for a table that was given and what is turned over at the end.
        if match.origin != self._encoding.start:
            lines.append(self._text(total(self._encoding.open_facts(match.origin.view(0)))))
        lines += steps.values()
        if match.state.is_over:
            lines.append(self._text(self._entries(match.state, seat)))
        return "\n".join(lines)

    def _planes_seen(self) -> Iterator[tuple[str, Plane]]:
        encoding = self._encoding
        for name, plane in encoding.planes.items():
            if name == "seat":
                seen = self._secrets == "own"
            elif name in encoding.own_planes:
                seen = self._secrets != "none"
                if self._secrets == "all":
                    plane = Plane(*encoding.planes["seat"].axes, *plane.axes, most=plane.most)
            else:
                seen = self._public or (self._secrets != "none" and name in encoding.secret_planes)
            if seen:
                yield name, plane

    @cached_property
    def _offsets(self) -> dict[Key, int]:
        """Where each entry lies in the tensor."""
        keys = ((name, *at) for name, plane in self._layout.items() for at in product(*plane.axes))
        return {key: offset for offset, key in enumerate(keys)}

    def _knowers(self, seat: Seat) -> list[Seat]:
        """The seats whose secrets are seen."""
        if self._secrets == "own":
            return [seat]
        return list(range(self._encoding.players)) if self._secrets == "all" else []

    def _steps(self, match: Match, seat: Seat) -> dict[int, Action | None]:
        """The steps that are recalled, by index. `None` stands for one that is still hidden."""
        if self._public:
            return dict(enumerate(match.recall(self._knowers(seat))))
        return dict(match.private_steps(self._knowers(seat)))

    def _entries(self, state: Any, seat: Seat) -> dict[Key, int]:
        encoding, facts = self._encoding, list[Fact]()
        views = [state.view(knower) for knower in self._knowers(seat)]
        if self._public:
            facts += encoding.open_facts(views[0] if views else state.view(0))
        if "seat" in self._layout:
            facts.append((("seat", letter(seat)), 1))
        for view in views:
            for (name, *labels), amount in encoding.secret_facts(view):
                if self._secrets == "all" and name in encoding.own_planes:
                    labels.insert(0, letter(view.seat))
                facts.append(((name, *labels), amount))
        return total(facts)

    def _text(self, entries: dict[Key, int]) -> str:
        lines: dict[object, list[str]] = {}
        for key in sorted(entries, key=self._offsets.__getitem__):
            name, *labels = key
            label, amount = " ".join(map(str, labels)), entries[key]
            item = str(amount) if not labels else label if amount == 1 else f"{label} x{amount}"
            lines.setdefault(name, []).append(item)
        return "\n".join(f"{name}: {', '.join(items)}" for name, items in lines.items())


def step_text(actor: Seat | Chance, action: Action | None) -> str:
    """A step as a line: `B commit trek`, `roll 4`, or `B ?` if it is hidden."""
    text = "?" if action is None else str(action)
    return text if isinstance(actor, Chance) else f"{letter(actor)} {text}"
