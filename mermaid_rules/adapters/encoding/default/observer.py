"""What is known of a match under the default encoding, as a tensor and as text."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mermaid_rules.adapters.encoding.default.domain import Domain, written
from mermaid_rules.adapters.encoding.default.encoding import DefaultEncoding
from mermaid_rules.adapters.encoding.default.layout import Layout
from mermaid_rules.adapters.encoding.default.match import DefaultMatch, Frame
from mermaid_rules.adapters.encoding.default.sight import (
    Sight,
    Viewer,
    heard,
    secret_fields,
    sight,
)
from mermaid_rules.adapters.encoding.observer import BaseObserver, Tensor, Whose, step_text
from mermaid_rules.core.state import CHANCE, Action, Seat, letter


class DefaultObserver(BaseObserver):
    """Its planes are the fields of a view.

    In a game with secrets the steps do not tell all that a seat has seen. So perfect recall adds
    the plane `memory`, with a row for the start and for each step: the view, events and options.
    """

    def __init__(
        self,
        encoding: DefaultEncoding,
        perfect_recall: bool,
        secrets: Whose = "own",
        public: bool = True,
    ) -> None:
        super().__init__(encoding, perfect_recall, secrets, public)
        game, survey, seats = encoding.game.name, encoding.survey, range(encoding.players)
        kinds = {"own": ["private"], "all": ["private", "hidden"], "none": []}[secrets]
        self._names = survey.table if public else secret_fields(type(encoding.start), *kinds)
        domains = {"seat": _labels(*map(letter, seats))} if secrets == "own" else {}
        if public:
            domains["actor"] = _labels(*map(letter, seats), "chance", "nobody")
        domains |= {name: survey.table[name] for name in self._names}
        self._now = Layout(game, domains)
        self._remembers = perfect_recall and encoding.is_secretive
        self._row = Layout(game, domains | ({"events": survey.events} if public else {}))
        self._options = self._row.add("options", (len(encoding.actions),)).start
        self._size = self._now.size
        bounds = {name: part[1:] for name, part in self._now.parts.items()}
        if perfect_recall:
            bounds["history"] = self._history(encoding.most_decisions), 0, 1
        if self._remembers:
            parts = self._row.parts.values()
            least, most = min(p.least for p in parts), max(p.most for p in parts)
            bounds["memory"] = (encoding.most_decisions + 1, self._row.size), least, most
        self._allocate(bounds)

    def read(self, match: Any, seat: Seat) -> Tensor:
        tensor, viewer = np.zeros(self.tensor.shape, np.float32), self._viewer(seat)
        entries = self._now.entries(self._sight(match.state, viewer))
        tensor[list(entries)] = list(entries.values())
        if self._perfect_recall:
            self._write_history(tensor[self._size :], match, self._steps(match, viewer))
        if self._remembers:
            memory = tensor[-self.planes["memory"].size :].reshape(-1, self._row.size)
            for row, frame in zip(memory, match.frames, strict=False):
                offsets, values = self._remembered(frame, viewer)
                row[offsets] = values
        return tensor

    def describe(self, match: Any, seat: Seat) -> str:
        viewer = self._viewer(seat)
        if not self._perfect_recall:
            return "\n".join(_lines(self._sight(match.state, viewer)))
        lines = [f"seat {letter(seat)}"] if self._secrets == "own" else []
        if match.origin != self._encoding.start:
            lines += _lines(self._sight(match.origin, viewer))
        steps = self._steps(match, viewer)
        for n, actor in enumerate(match.actors):
            if n in steps:
                lines.append(("" if self._public else f"{n}: ") + step_text(actor, steps[n]))
            if self._remembers:
                lines += self._news(match.frames[n], match.frames[n + 1], viewer)
        return "\n".join(lines)

    def _viewer(self, seat: Seat) -> Viewer:
        return seat if self._secrets == "own" else self._secrets

    def _sight(self, state: Any, viewer: Viewer) -> Sight:
        seen: Sight = {"seat": letter(viewer)} if isinstance(viewer, int) else {}
        if self._public:
            actor = state.actor
            seen["actor"] = (
                "nobody" if actor is None else "chance" if actor is CHANCE else letter(actor)
            )
        return seen | {k: v for k, v in sight(state, viewer).items() if k in self._names}

    def _steps(self, match: DefaultMatch, viewer: Viewer) -> dict[int, Action | None]:
        """The steps that are recalled, by index. `None` stands for one that was not seen."""
        played: list[Any] = [heard(frame.events[:1], viewer)[0] for frame in match.frames[1:]]
        return {
            n: each.action
            for n, each in enumerate(played)
            if self._public or (each.is_secret and each.action is not None)
        }

    def _moment(self, frame: Frame, viewer: Viewer) -> tuple[Sight, list[int]]:
        """All that a viewer has from one step: the sight, the events, and the ids on offer."""
        seen, state = self._sight(frame.state, viewer), frame.state
        if self._public:
            seen["events"] = heard(frame.events[1:], viewer)
        options = state.legal_actions() if self._public and state.actor == viewer else ()
        return seen, sorted(self._encoding.id_of(action, False) for action in options)

    def _remembered(self, frame: Frame, viewer: Viewer) -> Any:
        if (key := ("row", viewer, self._public)) not in frame.memo:
            seen, ids = self._moment(frame, viewer)
            entries = self._row.entries(seen) | {self._options + id: 1 for id in ids}
            frame.memo[key] = np.array([*entries], np.int64), np.array([*entries.values()])
        return frame.memo[key]

    def _news(self, before: Frame, frame: Frame, viewer: Viewer) -> Any:
        """Lines for what a step has told and changed."""
        if (key := ("news", viewer, self._public)) not in frame.memo:
            old = self._sight(before.state, viewer) | {"events": ()}
            seen, ids = self._moment(frame, viewer)
            news = {name: value for name, value in seen.items() if value != old[name]}
            news |= {"options": tuple(ids)} if ids else {}
            frame.memo[key] = [f"  {line}" for line in _lines(news)]
        return frame.memo[key]


def _labels(*labels: str) -> Domain:
    domain = Domain()
    domain.labels = dict.fromkeys(labels)
    return domain


def _lines(seen: Sight) -> Iterator[str]:
    for name, value in seen.items():
        yield f"{name}: {value if name in ('seat', 'actor') else written(value)}"
