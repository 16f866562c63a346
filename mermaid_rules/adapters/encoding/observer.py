"""What a player, a spectator or a referee knows of a match, as a tensor and as text."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mermaid_rules.adapters.encoding.base import Encoding, Fact, Key, Plane, total
from mermaid_rules.adapters.encoding.match import BaseMatch, Match
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import CHANCE, Action, Chance, Seat, letter
from mermaid_rules.core.text import Text

Tensor: TypeAlias = NDArray[np.float32]
Whose: TypeAlias = Literal["own", "all", "none"]
_HIDDEN = 1
_OUTSIDE = Text(
    "{game}: its rules go beyond the shipped game's tensor, which has no place for `{what}`",
    "{game}：其规则超出了自带游戏的张量范围，其中没有 `{what}` 的位置",
)


class BaseObserver(ABC):
    """Writes into one flat `tensor`, of which each of `planes` is a named part.

    It sees the open table unless `public` is false, and the `secrets` of its own seat, of all
    seats or of none.

    With perfect recall it has the plane `history`: a row for each step, holding the binary digits
    of 1 for a hidden step, 2 + id for an action, and 2 + the number of actions + id for an outcome.
    """

    def __init__(self, encoding: Any, perfect_recall: bool, secrets: Whose, public: bool) -> None:
        self._encoding, self._perfect_recall = encoding, perfect_recall
        self._secrets, self._public = secrets, public
        self._digits = np.arange((_HIDDEN + len(encoding.actions + encoding.outcomes)).bit_length())

    def __reduce__(self) -> tuple[Any, ...]:
        # A plain copy would cut `planes` loose from `tensor`.
        return type(self), (self._encoding, self._perfect_recall, self._secrets, self._public)

    @property
    def lows(self) -> Tensor:
        """The least that each entry can be."""
        return np.repeat(np.array([b[1] for b in self._bounds], np.float32), self._sizes)

    @property
    def highs(self) -> Tensor:
        """The most that each entry can be."""
        return np.repeat(np.array([b[2] for b in self._bounds], np.float32), self._sizes)

    def write(self, match: BaseMatch, seat: Seat) -> None:
        """Fill `tensor` with what is seen from `seat`."""
        self.tensor[:] = self.read(match, seat)

    @abstractmethod
    def read(self, match: Any, seat: Seat) -> Tensor:
        """As `write`, into a new array, so that threads may share the observer."""

    @abstractmethod
    def describe(self, match: Any, seat: Seat) -> str:
        """The same knowledge as `write` gives, as text."""

    def _allocate(self, bounds: Mapping[str, tuple[tuple[int, ...], int, int]]) -> None:
        """Make the tensor, from each plane's shape and the least and most of its entries."""
        self._bounds = list(bounds.values())
        self._sizes = sizes = np.array([prod(shape) for shape, _, _ in self._bounds], np.int64)
        self.tensor: Tensor = np.zeros(sizes.sum(), np.float32)
        self.planes = {
            name: self.tensor[end - size : end].reshape(bounds[name][0])
            for name, size, end in zip(bounds, sizes, sizes.cumsum(), strict=True)
        }

    def _history(self, steps: int) -> tuple[int, ...]:
        """The shape of the plane `history`."""
        return steps, len(self._digits)

    def _write_history(self, into: Tensor, match: BaseMatch, steps: dict[int, Any]) -> None:
        """Write some steps, by index, into the part of a tensor that begins with `history`."""
        encoding, rows, codes = self._encoding, self.planes["history"], []
        if len(match.history) > len(rows):
            raise BadInput(
                _OUTSIDE.format(game=match.origin.game, what=f"history: {len(rows) + 1}")
            )
        for n, action in steps.items():
            is_chance = match.actors[n] is CHANCE
            first = _HIDDEN + 1 + is_chance * len(encoding.actions)
            codes.append(_HIDDEN if action is None else first + encoding.id_of(action, is_chance))
        digits = np.array(codes, np.int64)[:, None] >> self._digits & 1
        into[: rows.size].reshape(rows.shape)[list(steps)] = digits


class Observer(BaseObserver):
    """An observer of a game whose encoding has planes of its own."""

    _encoding: Encoding[Any, Any]

    def __init__(
        self,
        encoding: Encoding[Any, Any],
        perfect_recall: bool,
        secrets: Whose = "own",
        public: bool = True,
    ) -> None:
        super().__init__(encoding, perfect_recall, secrets, public)
        self._layout = dict(self._planes_seen())
        bounds = {name: (p.shape, p.least, p.most) for name, p in self._layout.items()}
        if perfect_recall:
            bounds["history"] = self._history(encoding.most_decisions + encoding.most_chances), 0, 1
        self._allocate(bounds)

    def read(self, match: Match, seat: Seat) -> Tensor:
        entries, tensor = self._entries(match.state, seat), np.zeros_like(self.tensor)
        tensor[[self._offsets[key] for key in entries]] = list(entries.values())
        if self._perfect_recall:
            self._write_history(tensor[len(self._offsets) :], match, self._steps(match, seat))
        return tensor

    def describe(self, match: Match, seat: Seat) -> str:
        """Every step, or a line for each plane in use."""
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
        # Without the open facts, there are no placeholders to take back.
        entries = total(fact for fact in facts if self._public or fact[1] > 0)
        for key, amount in entries.items():
            plane = self._layout[str(key[0])]
            if key not in self._offsets or not plane.least <= amount <= plane.most:
                raise BadInput(_OUTSIDE.format(game=state.game, what=self._item(key, amount)))
        return entries

    @staticmethod
    def _item(key: Key, amount: int) -> str:
        name, *labels = key
        label = " ".join(map(str, labels))
        return f"{name}: {amount if not labels else label if amount == 1 else f'{label} x{amount}'}"

    def _text(self, entries: dict[Key, int]) -> str:
        lines: dict[object, list[str]] = {}
        for key in sorted(entries, key=self._offsets.__getitem__):
            name, _, item = self._item(key, entries[key]).partition(": ")
            lines.setdefault(name, []).append(item)
        return "\n".join(f"{name}: {', '.join(items)}" for name, items in lines.items())


def step_text(actor: Seat | Chance, action: Action | None) -> str:
    """A step as a line: `B commit trek`, `roll 4`, or `B ?` if it is hidden."""
    text = "?" if action is None else str(action)
    return text if isinstance(actor, Chance) else f"{letter(actor)} {text}"
