"""A few short random games, the same in every run, from which a definition is first judged."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, Any, Final

import attrs

from mermaid_rules.core import state as core
from mermaid_rules.core.events import Event, ignore
from mermaid_rules.core.names import quoted, unknown
from mermaid_rules.core.text import Text
from mermaid_rules.define import stepping
from mermaid_rules.define.mistakes import is_authored, place_in, refuse
from mermaid_rules.define.state import SECRECY, State, own_fields

if TYPE_CHECKING:
    from mermaid_rules.define.definition import Definition

_STEPS: Final = 150
"""How far each game is played."""

_NO_SCORES = Text(
    "`scores` must return a tuple with a whole number for each of the {n} seats",
    "`scores` 须返回一个元组，{n} 个座位各有一个整数",
)
_NO_WINNERS = Text(
    "`winners` must return a tuple of seats, as in `return (0,)`, and `()` until `self.is_over`",
    "`winners` 须返回座位的元组，如 `return (0,)`；在 `self.is_over` 之前须返回 `()`",
)
_NO_TEXT = Text("`{name}` must return text", "`{name}` 须返回文字")
_NOT_A_SEAT = Text(
    "a {kind} is told with {found} for its seat. Write tell({kind}, rule, seat, ...), with a "
    "seat's number or None",
    "{kind} 事件的座位是 {found}。应写成 tell({kind}, 规则, 座位, ...)，座位是编号或 None",
)
_OTHER_EDITION = Text(
    "the first state must be given the `edition` that `setup` is given",
    "初始状态须使用传给 `setup` 的那个 `edition`",
)
_CHANGEABLE = Text(
    "{name} holds a {kind}, which can change; use a tuple, a frozenset or a frozen class",
    "{name} 里有可变的 {kind}；请改用元组、frozenset 或冻结的类",
)
_NOT_BY_SEAT = Text(
    "a private field is a tuple with an entry for each seat, from A; use hidden() for any other",
    "private 字段须是按座位（从 A 起）排列的元组；其他情形请用 hidden()",
)
_NO_SEAT = Text(
    "{kind} asks seat {seat}, but the seats of {n} players are 0 to {last}",
    "{kind} 询问座位 {seat}，但 {n} 人游戏的座位是 0 至 {last}",
)
_TWICE = Text(
    "{kind} offers {action} twice. List each option once; in a Lottery, `tickets` may repeat one",
    "{kind} 把 {action} 列了两次。每个选项只列一次；Lottery 的 `tickets` 则可以重复",
)
_IMPURE = Text(
    "the same answer to {kind} led to two different results. A rule may depend only on what it "
    "is given: leave all luck to a Lottery",
    "对 {kind} 的同一个回答得到了两种结果。规则只能依赖它的参数：一切随机都应交给 Lottery",
)


def states(game: "Definition[Any]") -> Iterator[core.State]:
    """The states of one game for the fewest players, and of one for the most."""
    for players in _counts(game):
        yield from (state for state, _ in _played(game, players))


def _counts(game: "Definition[Any]") -> list[int]:
    counts = game.counts(game.standard())
    return sorted({min(counts), max(counts)})


def _played(
    game: "Definition[Any]", players: int
) -> Iterator[tuple[core.State, core.Action | None]]:
    """Each state of a game, with the action that is taken there."""
    state, rng = game.start(players, game.standard()), Random(0)
    for _ in range(_STEPS):
        action = game.steer(state, rng) if state.legal_actions() else None
        yield state, action
        if action is None:
            break
        state = state.apply(action)


def fields_by_seat(game: "Definition[Any]") -> list[str]:
    """The fields that are a tuple as long as the scores in each of those states."""
    names = [each.name for each in own_fields(game.state_class)]
    for state in states(game):
        values, players = vars(state), len(state.scores())
        names = [n for n in names if type(values[n]) is tuple and len(values[n]) == players]
    return names


def check(game: "Definition[Any]") -> None:
    """Raise `BadInput` at the first thing in those games that no tool could work with."""
    for players in _counts(game):
        if is_authored(game.setup):
            state, tasks = stepping.outcome(game.setup, players, game.standard(), kind=State)
            if state.edition is not game.standard():
                refuse(game.setup, _OTHER_EDITION)
            stepping.work_through(state, tasks, ignore)
        for before, action in _played(game, players):
            _check_state(before, players)
            if action is not None:
                _check_step(game, before, action)
        _check_pictures(game, before)


def _check_pictures(game: "Definition[Any]", state: core.State) -> None:
    for name in ("draw", "svg"):
        if is_authored(picture := getattr(game, name)):
            for position in (state, state.view(0)):
                if not isinstance(picture(position, "en"), str):
                    refuse(place_in(type(game), name), _NO_TEXT.format(name=name))


def _check_state(state: core.State, players: int) -> None:
    kind = type(state)
    scores = None if kind.scores is core.State.scores else state.scores()
    if type(scores) is not tuple or [type(each) for each in scores] != [int] * players:
        refuse(place_in(kind, "scores"), _NO_SCORES.format(n=players))
    winners, seats = state.winners(), range(players if state.is_over else 0)
    if type(winners) is not tuple or not all(seat in seats for seat in winners):
        refuse(place_in(kind, "winners"), _NO_WINNERS)
    for holder in (state, *state.agenda, *state.legal_actions()):
        _check_hashable(holder)
    for each in own_fields(kind):
        value = getattr(state, each.name)
        is_by_seat = type(value) is tuple and len(value) <= players
        if each.metadata.get(SECRECY) == "private" and not is_by_seat:
            refuse(place_in(kind, each.name), _NOT_BY_SEAT)
    if state.agenda:
        _check_question(state.agenda[0], state.legal_actions(), players)


def _check_hashable(holder: Any) -> None:
    for each in own_fields(type(holder)):
        try:
            hash(getattr(holder, each.name))
        except TypeError as error:
            name, kind = f"{type(holder).__name__}.{each.name}", str(error).split("'")[-2:][0]
            refuse(place_in(type(holder), each.name), _CHANGEABLE.format(name=name, kind=kind))


def _check_question(question: object, options: tuple[core.Action, ...], players: int) -> None:
    kind, seat = type(question), getattr(question, "seat", 0)
    if type(seat) is not int or not 0 <= seat < players:
        refuse(kind, _NO_SEAT.format(kind=kind.__name__, seat=seat, n=players, last=players - 1))
    seen = set[str]()
    for words in map(_written, options):
        if words in seen:
            refuse(kind, _TWICE.format(kind=kind.__name__, action=quoted(words)))
        seen.add(words)


def _written(value: object) -> str:
    words: object = value.__str__()
    if not isinstance(words, str):
        refuse(place_in(type(value), "__str__"), _NO_TEXT.format(name="__str__"))
    return words


def _check_step(game: "Definition[Any]", before: core.State, action: core.Action) -> None:
    kind, (after, events) = type(before.agenda[0]), before.step(action)
    if (after, events) != before.step(action):
        refuse(kind, _IMPURE.format(kind=kind.__name__))
    for event in events:
        if not isinstance(event, Event) or not attrs.has(type(event)):
            no_event = Text("`tell` takes an event's class first", "`tell` 的第一个参数须是事件类")
            refuse(kind, no_event)
        if not isinstance(event.seat, int | None):
            found = quoted(repr(event.seat))[1:-1]
            refuse(kind, _NOT_A_SEAT.format(kind=type(event).__name__, found=found))
        _written(event)
        if event.rule not in game.spec.rules:
            refuse(kind, unknown(event.rule, Text("rule", "规则"), list(game.spec.rules)))
