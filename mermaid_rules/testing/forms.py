"""The checks of what is made from a game's values: files, pictures, sentences and a bot's moves."""

import copy
import pickle
from random import Random
from typing import Any, Final
from xml.etree import ElementTree

from mermaid_rules import data
from mermaid_rules.core.events import closes
from mermaid_rules.core.text import Language
from mermaid_rules.game import Game
from mermaid_rules.testing.visits import Visit, Wrong, difference

_LANGUAGES: Final[tuple[Language, ...]] = ("en", "zh")


def _positions(visit: Visit) -> list[Any]:
    """The state, and one seat's view of it."""
    return [visit.state, visit.state.view(visit.rng.choice(visit.seats))]


def _values(visit: Visit) -> list[Any]:
    return [*_positions(visit), *visit.some(visit.state.legal_actions(), 4), *visit.events]


def json(visit: Visit) -> None:
    """Each value is written, and read back strictly by the shapes that make up the schema."""
    if not visit.steps:
        data.schema(visit.game.name)
    for value in _values(visit):
        _same(value, data.loads(data.dumps(value, visit.game.name)), "JSON")


def pickled(visit: Visit) -> None:
    """Each value can be copied, and sent to another process."""
    for value in _values(visit):
        _same(value, pickle.loads(pickle.dumps(value)), "a pickle")
        _same(value, copy.deepcopy(value), "a copy")


def _same(value: Any, back: Any, form: str) -> None:
    if back != value or hash(back) != hash(value):
        cause = f"a {type(value).__name__} comes back changed from {form}"
        raise Wrong(f"{cause}: {difference(value, back)}", type(value))


def records(visit: Visit) -> None:
    """A record replays to the state at the end of its last whole round, or to a later one."""
    ends = [
        index
        for index, step in enumerate(visit.steps)
        if step.after.is_over or closes(step.events, visit.game.closing)
    ]
    if ends:
        back = Game.loads(Game(visit.start, visit.actions).dumps()).state
        if all(back != step.after for step in visit.steps[ends[-1] :]):
            raise Wrong(f"the record replays to another state: {difference(visit.state, back)}")


def bot(visit: Visit) -> None:
    """The bot picks a legal action, and the same one from the same seed."""
    state, choose = visit.state, visit.game.bot
    if isinstance(state.actor, int) and state.legal_actions():
        seed = visit.rng.random()
        first, second = (choose(state.view(state.actor), Random(seed)) for _ in range(2))
        if first not in state.legal_actions():
            raise Wrong(f"the bot picks `{first}`, which is not legal", choose)
        if first != second:
            cause = f"from one seed the bot picks `{first}`, then `{second}`; use only its `rng`"
            raise Wrong(cause, choose)


def narration(visit: Visit) -> None:
    """Each event has a sentence, as has each question that is put to a player."""
    game, state = visit.game, visit.state
    for event in visit.events:
        if game.narrate(event) is None or not game.sentence(event, state.edition).en.strip():
            raise Wrong(f"{event!r} has no sentence", game.narrate)
    if isinstance(state.actor, int) and state.legal_actions():
        view = state.view(state.actor)
        game.question(view)
        game.label(view, visit.rng.choice(state.legal_actions()))


def pictures(visit: Visit) -> None:
    """A state and a view can be drawn, as text and as well-formed SVG."""
    game = visit.game
    for position, language in zip(_positions(visit), visit.rng.sample(_LANGUAGES, 2), strict=True):
        if not isinstance(game.draw(position, language), str):
            raise Wrong("`draw` must return text", game.draw)
        markup = game.svg(position, language)
        try:
            ElementTree.fromstring(markup)
        except (ElementTree.ParseError, TypeError) as error:
            raise Wrong(f"`svg` must return well-formed XML: {error}", game.svg) from None
