"""The default record: the players, the edition, and one list of all the moves.

The file does not group the moves into rounds, so it outlives a change to what ends a round.
"""

import re
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeVar

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.events import Event, closes
from mermaid_rules.core.keys import key_text
from mermaid_rules.core.names import narrow
from mermaid_rules.core.state import Action, Seat, State, letter
from mermaid_rules.core.text import COLON, COMMA, Language, Text
from mermaid_rules.core.values import evolve
from mermaid_rules.define import notation, picture
from mermaid_rules.formats.records import Cells, Fault, Replay, Rows, Scene, format_sections
from mermaid_rules.formats.toml import MOST_BYTES

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition

S = TypeVar("S", bound=State)

_SEAT: Final = re.compile(r"\s*([A-Za-z])\s*:\s*(.*)", re.DOTALL)
_OUT_OF_TURN: Final = Text("{duty}, not {who}", "{duty}，而不是 {who}")
_NOT_FROM_THE_START: Final = Text(
    "a record needs the whole game: it must start at a state from new_game",
    "记录须包含整局游戏：须从 new_game 给出的状态开始",
)


class Move(NamedTuple):
    """One entry of `moves`, such as `A: bid 3`. The seat may be left out."""

    seat: Seat | None
    text: str


@frozen
class Record:
    """What a record says, legal or not."""

    edition: Edition[Any, Any]
    players: int
    moves: tuple[Move, ...]


def read_record(
    game: "Definition[Any]", document: Node, override: Callable[[Any], Any] | None
) -> Record:
    """The record in a file, under what `override` makes of its own edition, or `BadInput`."""
    top = document.document(game.name, ["players"], ["moves", "rulings", "variants", "house"])
    for heading in ("rulings", "house"):
        if heading in top and top[heading].get("moves"):
            stray = Text(
                "'moves' belongs above the first [heading]", "'走法' 应写在第一个 [标题] 之前"
            )
            top[heading].fail(stray)
    edition = game.standard().changed(top.get("rulings"), top.get("variants"), top.get("house"))
    edition = override(edition) if override else edition
    players = edition.numbers.seating(top["players"].integer(0, 999), top["players"])
    items = top["moves"].items(0, sys.maxsize) if "moves" in top else []
    known: dict[str, Move] = {}
    for item in items:
        if item.string() not in known:
            known[item.string()] = _move(game, item, edition)
    return Record(edition, players, tuple(known[item.string()] for item in items))


def _move(game: "Definition[Any]", item: Node, edition: Any) -> Move:
    named = _SEAT.fullmatch(narrow(item.string()))
    move = Move(ord(named[1].upper()) - ord("A"), named[2]) if named else Move(None, item.string())
    with item.blamed():
        game.check_readable(move.text, edition)
    return move


def referee_record(game: "Definition[S]", record: Record) -> Replay[S]:
    """Play a record up to its first fault. A round at which play stops changes nothing."""
    start = game.start(record.players, record.edition)
    scenes: list[Scene[S]] = [Scene((), evolve(start))]
    state, played = start, list[Action]()
    told: list[Event | Fault] = []
    for move in record.moves:
        try:
            action = _legal(game, state, move)
        except IllegalAction as error:
            seat = state.actor if move.seat is None and isinstance(state.actor, int) else move.seat
            told.append(Fault(len(scenes), seat, error.rule, error.reason))
            state = scenes[-1].state
            break
        played.append(action)
        state, events = state.step(action)
        told += events
        if closes(events, game.closing) or not state.legal_actions():
            scenes.append(Scene(tuple(told), state))
            told = []
    if told:
        scenes.append(Scene(tuple(told), state))
    return Replay(start, tuple(played), tuple(scenes))


def _legal(game: "Definition[S]", state: S, move: Move) -> Action:
    if state.legal_actions() and move.seat not in (None, state.actor, _subject(state)):
        why = _OUT_OF_TURN.format(duty=notation.duty(state), who=letter(move.seat or 0))
        raise IllegalAction(why, notation.rule_at(state, game.spec))
    return state.parse_action(move.text)


def _subject(state: State) -> Seat | None:
    """The seat that is asked, or for whom chance is."""
    return getattr(state.agenda[0], "seat", None)


def write_record(
    game: "Definition[S]", start: S, actions: Sequence[Action], language: Language = "en"
) -> str:
    """A legal game, with a line for each round."""
    edition = start.edition  # type: ignore[attr-defined]
    rounds = _rounds(game, start, actions, language)
    text = format_sections(edition, len(start.scores()), (), language, moves=rounds)
    if len(text.encode()) > MOST_BYTES:
        raise BadInput(
            Text("this game's records cannot be larger than 1 MB", "本游戏的记录不能超过 1 兆字节")
        )
    return text


def record_cells(game: "Definition[S]", start: S, actions: Sequence[Action]) -> Cells:
    """The same, as cells for a table: one for each round, with all its moves."""
    both = zip(
        _rounds(game, start, actions, "en"), _rounds(game, start, actions, "zh"), strict=True
    )
    cells = (Text(COMMA.en.join(english), COMMA.zh.join(chinese)) for english, chinese in both)
    return Cells({}, [{key_text("moves"): moves} for moves in cells])


def _rounds(game: "Definition[S]", start: S, actions: Sequence[Action], language: Language) -> Rows:
    edition = start.edition  # type: ignore[attr-defined]
    if start != game.start(len(start.scores()), edition):
        raise BadInput(_NOT_FROM_THE_START)
    rounds, state, is_new = Rows(), start, True
    for action in actions:
        if is_new:
            rounds.append([])
        actor = state.actor
        move = str(action) if language == "en" else game.action_text(action, edition).zh
        who = f"{letter(actor)}{COLON[language]}" if isinstance(actor, int) else ""
        rounds[-1].append(who + move)
        state, events = state.step(action)
        is_new = closes(events, game.closing)
    return rounds


def summary(state: State) -> dict[str, Any]:
    """What `replay --json` says of a legal record that ends in this state."""
    return {
        "finished": state.is_over,
        "stuck": state.is_stuck,
        "winners": [letter(seat) for seat in state.winners()],
        "players": [{"seat": letter(at), "score": n} for at, n in enumerate(state.scores())],
        "table": picture.plain_fields(state),
    }
