"""Starting from a given state or record, and the checks that it fits what else was asked for."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from mermaid_rules.adapters.encoding import begin, encode, encoding_of
from mermaid_rules.adapters.encoding.base import BaseEncoding, Encoding, total
from mermaid_rules.adapters.encoding.match import BaseMatch
from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BrokenInvariant
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import State
from mermaid_rules.core.text import Text
from mermaid_rules.game import Game

Players: TypeAlias = int | Sequence[str]

_START = Node(None, path=("start",))


def read_start(start: object) -> Game[Any]:
    """A user's state, game or path of a record, as a game that can go on."""
    if isinstance(start, str | os.PathLike):
        start = Game.load(start)
    if isinstance(start, State):
        start = Game(start)
    if not isinstance(start, Game):
        wrong = Text(
            "expected a State, a Game or the path of a record, found {found}",
            "应为 State、Game 或对局记录的路径，实为 {found}",
        )
        _START.fail(wrong.format(found=type(start).__name__))
    try:
        definition_of(start.start.game).check_state(start.start)
    except BrokenInvariant as error:
        broken = Text("no game can be in this state: {why}", "对局不可能处于这个状态：{why}")
        _START.fail(broken.format(why=error))
    if start.state.is_over:
        _START.fail(Text("this game is already over", "这一局已经结束"))
    if start.state.is_stuck:
        _START.fail(Text("this game is stuck: nobody can move", "这一局已陷入僵局，无人能够行动"))
    return start


def begin_at(
    start: Game[Any], game: str | None, players: Players | None, terms: Terms, max_turns: int | None
) -> BaseMatch:
    """A match under the rules of `start`, with which any other argument that is given agrees."""
    origin = start.start
    if game is not None:
        _check_game(origin, game)
    _check_edition(origin, definition_of(origin.game).edition(terms, origin.edition))
    seating = encoding_of(origin.game).seating(origin)
    return resume(encode(origin.game, seating, Terms(), max_turns, origin.edition), start, players)


def resume(encoding: BaseEncoding[Any], start: Game[Any], players: Players | None) -> BaseMatch:
    """The match that has been played as far as `start`, which must be one of this encoding's."""
    origin = start.start
    _check_game(origin, encoding.start.game)
    _check_edition(origin, encoding.start.edition)
    _check_players(origin, encoding.players if players is None else players)
    if isinstance(encoding, Encoding):
        _check_bounds(origin, encoding)
    match = begin(encoding, origin)
    for action in start.actions:
        match = match.apply(match.id_of(action))
        if match.is_cut_off:
            late = Text(
                "this game has already reached max_turns, which is {n}",
                "这一局已达到 max_turns，即 {n} 回合",
            )
            _START.fail(late.format(n=encoding.max_turns))
    return match


def _check_game(origin: Any, game: str) -> None:
    _agree("game", origin.game, definition_of(game).spec.game)


def _check_edition(origin: Any, asked: Edition[Any, Any]) -> None:
    for (name, found), (_, wanted) in zip(_terms(origin.edition), _terms(asked), strict=True):
        _agree(name, found, wanted)


def _terms(edition: Edition[Any, Any]) -> Iterator[tuple[str, object]]:
    yield from edition.rulings.as_dict().items()
    yield "variants", list(edition.variants)
    yield from ((f"house.{key}", value) for key, value in edition.numbers.as_table().items())


def _check_players(origin: Any, players: Players) -> None:
    asked = definition_of(origin.game).start(players, origin.edition)
    _agree("players", len(origin.scores()), len(asked.scores()))
    if isinstance(players, Sequence):
        seating = encoding_of(origin.game).seating
        _agree("characters", seating(origin), seating(asked))


def _check_bounds(origin: Any, encoding: Encoding[Any, Any]) -> None:
    """The invariants allow some states that no game reaches, and that have no place in a plane."""
    for (name, *labels), amount in total(encoding.open_facts(origin.view(0))).items():
        plane = encoding.planes[str(name)]
        has_place = all(x in axis for x, axis in zip(labels, plane.axes, strict=True))
        if not (has_place and plane.least <= amount <= plane.most):
            beyond = Text("no game reaches {name}: {what}", "任何对局都不会出现 {name}：{what}")
            _START.fail(beyond.format(name=name, what=" ".join(map(str, labels)) or amount))


def _agree(name: str, found: object, wanted: object) -> None:
    if found != wanted:
        differs = Text(
            "it has {name} = {found}, but {wanted} was asked for",
            "它的 {name} 是 {found}，而要求的是 {wanted}",
        )
        _START.fail(differs.format(name=name, found=repr(found), wanted=repr(wanted)))
