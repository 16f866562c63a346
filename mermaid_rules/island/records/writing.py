"""Writes a game as a record, and sums up where it stands."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.state import Action, letter
from mermaid_rules.core.text import Language, Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.formats.records import Cells, Section, cells_of, format_sections
from mermaid_rules.island import actions
from mermaid_rules.island.pieces import SPEC, Treasure
from mermaid_rules.island.records.record import Play, Record, Round
from mermaid_rules.island.rules import setup
from mermaid_rules.island.rules.round import FlipTide
from mermaid_rules.island.state import State

_NOT_A_START = Text(
    "a record starts before the deal: this game does not start at a state from new_game",
    "记录须从铺牌之前开始：这局游戏的起点不是 new_game 给出的状态",
)
_NOT_SET_UP = Text(
    "a record needs the whole set-up: this game stops before its last card or monster is placed",
    "记录须包含完整的布置：这局游戏的宝物或海怪还没有放完",
)


def write_record(start: State, played: Sequence[Action], language: Language = "en") -> str:
    """A legal game's finished rounds, as the text of a record."""
    return format_record(record_of(start, played), language)


def record_cells(start: State, played: Sequence[Action]) -> Cells:
    """The same, as cells for a table."""
    record = record_of(start, played)
    return cells_of(_body(record, "en"), _body(record, "zh"))


def record_of(start: State, played: Sequence[Action]) -> Record:
    """A legal game's finished rounds, with every choice written, even a forced one."""
    players = tuple(player.character for player in start.players)
    if start != setup.start(players, start.edition):
        raise BadInput(_NOT_A_START)
    if not (scenes := list(_scenes(start, played))):
        raise BadInput(_NOT_SET_UP)
    laid, *rounds = scenes
    dealt = {task.place: action.value for task, action in laid if isinstance(action, actions.Deal)}
    numbers = start.edition.numbers
    return Record(
        start.edition,
        players,
        tuple(
            tuple(dealt[column + 1, row + 1] for column in range(numbers.columns))
            for row in range(numbers.rows)
        ),
        tuple(action for _, action in laid if isinstance(action, actions.Lurk)),
        tuple(_round(steps, len(players)) for steps in rounds),
    )


def _scenes(state: State, played: Sequence[Action]) -> Iterator[list[tuple[Any, Action]]]:
    """The set-up and each finished round, as questions with their answers."""
    steps: list[tuple[Any, Action]] = []
    for action in played:
        before, state = state, state.apply(action)
        steps.append((before.agenda[0], action))
        if state.is_over or isinstance(state.agenda[0], FlipTide):
            yield steps
            steps = []


def _round(steps: list[tuple[Any, Action]], seats: int) -> Round:
    (_, flip), *later = steps
    assert isinstance(flip, actions.Flip)
    plays = [Play(None)] * seats
    refill: tuple[int, ...] = ()
    lost: dict[int, tuple[Treasure, ...]] = {}
    for question, action in later:
        match action:
            case actions.Draw(value):
                refill += (value,)
            case actions.Commit(card):
                plays[question.seat] = Play(card)
            case actions.Lose(treasure):
                lost[question.seat] = (*lost.get(question.seat, ()), treasure)
            case actions.Recover(card):
                play = plays[question.rester]
                plays[question.rester] = evolve(play, shares=(*play.shares, (question.seat, card)))
            case actions.Decline():
                pass
            case _:
                seat = question.thief if isinstance(action, actions.Give) else question.seat
                plays[seat] = evolve(plays[seat], details=(*plays[seat].details, action))
    return Round(flip.tide, tuple(plays), refill or None, FrozenDict(lost))


def format_record(record: Record, language: Language = "en") -> str:
    """A record as TOML, with every ruling written out."""
    players = [_thing(record, "character", who, language) for who in record.players]
    return format_sections(record.edition, players, _body(record, language), language)


def _body(record: Record, language: Language) -> list[Section]:
    monsters = {
        str(m.place): _thing(record, "monster", m.monster, language) for m in record.monsters
    }
    body: list[Section] = [
        ("[setup]", {"treasure": record.treasure, "monsters": monsters}),
        *(("[[round]]", _entries(record, written, language)) for written in record.rounds),
    ]
    if language == "en":
        return body
    return [(head, {SPEC.term("key", k).zh: v for k, v in table.items()}) for head, table in body]


def _entries(record: Record, written: Round, language: Language) -> dict[str, object]:
    lost = {letter(seat): list(map(str, cards)) for seat, cards in sorted(written.lost.items())}
    plays = {letter(seat): play.written(language) for seat, play in enumerate(written.plays)}
    tide = _thing(record, "tide", written.tide, language)
    return {"tide": tide, "refill": written.refill, **plays, "lost": lost or None}


def _thing(record: Record, kind: str, thing: str, language: Language) -> str:
    return thing if language == "en" else record.edition.numbers.glossary.called(kind, thing).zh


def summary(state: State) -> dict[str, Any]:
    """What `replay --json` says of a legal record that ends in this state."""
    return {
        "finished": state.is_over,
        "rounds": state.round,
        "winners": [letter(seat) for seat in state.winners()],
        "players": [
            {
                "seat": letter(seat),
                "place": str(player.place),
                "carry": _as_text(player.carry),
                "boat": _as_text(player.boat),
                "hand": _as_text(player.hand),
                "certificates": player.certificates,
                "bento": player.bento,
                "score": score,
            }
            for seat, (player, score) in enumerate(zip(state.players, state.scores(), strict=True))
        ],
    }


def _as_text(cards: Iterable[object]) -> list[str]:
    return sorted(map(str, cards))
