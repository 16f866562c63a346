"""Fits a shipped game's encoding to a game that an author has derived from it."""

from typing import Any, Final

from mermaid_rules.adapters.encoding.base import EXACT, Encoding
from mermaid_rules.adapters.encoding.default.actions import picks, questions
from mermaid_rules.adapters.encoding.default.encoding import declared_scores
from mermaid_rules.adapters.encoding.default.sampling import samples
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import cached
from mermaid_rules.define.mistakes import refuse

_BUDGET: Final = 1000
_MARGIN: Final = 4
_OWN_SECRET: Final = Text(
    "the adapters cannot keep a secret that is added to a shipped game",
    "适配器无法为自带游戏上新增的隐藏信息保密",
)


@cached
def widened(kind: Any, start: Any, max_turns: int | None) -> Encoding[Any, Any]:
    """New actions get the ids after the shipped ones, and games may be longer and score more."""
    encoding: Encoding[Any, Any] = kind(start, max_turns)
    encoding.maker = widened
    game = definition_of(start.game)
    for question in questions(game):
        if question.secret:
            refuse(question, _OWN_SECRET)
    found = picks(game, start.edition.numbers)
    encoding.actions = _joined(encoding.actions, found.actions, found.seen)
    encoding.outcomes = _joined(encoding.outcomes, found.outcomes, found.seen)
    for plane in encoding.planes.values():
        plane.least, plane.most = -EXACT, EXACT
    encoding.most_decisions *= 2
    encoding.most_chances *= 2
    played = samples([start], _BUDGET, encoding.most_decisions + encoding.most_chances)
    best = max(abs(score) for each in played for score in each.state.scores())
    most = max(2 * encoding.most_points, _MARGIN * best)
    encoding.least_points, encoding.most_points = declared_scores(start) or (-most, most)
    return encoding


def _joined(
    shipped: tuple[Action, ...], found: tuple[Action, ...], seen: frozenset[Action]
) -> tuple[Action, ...]:
    """A class keeps just its shipped ids, unless sampled play has gone beyond them."""
    complete = set(map(type, shipped)) - set(map(type, seen.difference(shipped)))
    return tuple(dict.fromkeys([*shipped, *(a for a in found if type(a) not in complete)]))
