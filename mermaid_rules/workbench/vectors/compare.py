"""Compares a port's answer to one step with the engine's, and names the rule of a difference."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, Final, NamedTuple, cast

from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.events import Event, Log
from mermaid_rules.core.state import Action, Question, State
from mermaid_rules.core.text import Text
from mermaid_rules.data.documents import read
from mermaid_rules.data.positions import DERIVED, same
from mermaid_rules.formats.shapes import Fields, Shape, shown
from mermaid_rules.formats.wire import Wire
from mermaid_rules.workbench.vectors.cover import Step
from mermaid_rules.workbench.vectors.lines import step_answer

Path = tuple[str | int, ...]
_ABSENT: Final = object()
_NOTHING: Final = Text("nothing", "无")


class Difference(NamedTuple):
    at: str
    rule: str | None
    message: Text


def compare_step(
    wire: Wire, step: Step, line: dict[str, Any], skipped: Collection[str]
) -> Iterator[Difference]:
    """The differences, from the most basic. Only the first may be asked for."""
    ours, asks = step_answer(wire, step), _question(step).under
    theirs = {key: line.get(key, None if key == "odds" else _ABSENT) for key in ours}
    for key in ours:
        if theirs[key] is _ABSENT and key not in skipped:
            yield Difference(key, asks, Text("the port gives no answer", "移植版没有给出答案"))
    try:
        legal = [
            read(wire, "action", action, f"legal[{index}]")
            for index, action in enumerate(theirs["legal"])
        ]
    except (BadInput, TypeError):
        yield from differences(("legal",), ours["legal"], theirs["legal"], asks)
        return
    yield from _legal(step, legal)
    yield from _odds(step, legal, theirs["odds"])
    if "events" not in skipped:
        for path, mine, other in _walk(("events",), ours["events"], theirs["events"]):
            told = ours["events"][int(path[1]) :] if path[1:] else ours["events"]
            yield _difference(path, mine, other, told[0]["rule"] if told else asks)
    tidy = _tidied(wire.shapes["state"], theirs["next"])
    stored_first = dict(sorted(ours["next"].items(), key=lambda entry: entry[0] in DERIVED))
    for path, mine, other in _walk(("next",), stored_first, tidy):
        yield _difference(path, mine, other, _blame(wire, step, path[1:]))
    if "view" not in skipped:
        tidy = _tidied(wire.shapes["view"], theirs["view"])
        for path, mine, other in _walk(("view",), _unordered(ours["view"]), _unordered(tidy)):
            rule = wire.secrets.get(str(path[1]), asks) if path[1:] else asks
            yield _difference(path, mine, other, rule)
    last = ours["events"][-1]["rule"] if ours["events"] else asks
    yield from differences(("winners",), ours["winners"], theirs["winners"], last)


def differences(path: Path, ours: Any, theirs: Any, rule: str | None) -> Iterator[Difference]:
    """Where two pieces of data differ."""
    return (_difference(*found, rule) for found in _walk(path, ours, theirs))


def _question(step: Step) -> Question[Any, Any]:
    question = step.state.agenda[0]
    assert isinstance(question, Question)
    return question


def _legal(step: Step, legal: list[Action]) -> Iterator[Difference]:
    asks = _question(step).under
    for action in legal:
        try:
            step.state.apply(action)
        except IllegalAction as error:
            wrong = Text("the port allows {action}, but {why}", "移植版允许 {action}，但{why}")
            yield Difference("legal", error.rule, wrong.format(action=action, why=error.reason))
    for action in step.state.legal_actions():
        if (count := legal.count(action)) != 1:
            wrong = Text("the port lists {action} {n} times", "移植版把 {action} 列了 {n} 次")
            lacks = Text("the port lacks {action}", "移植版缺少 {action}")
            yield Difference(
                "legal", asks, (wrong if count else lacks).format(action=action, n=count)
            )


def _odds(step: Step, legal: list[Action], theirs: Any) -> Iterator[Difference]:
    """In the order of the port's own `legal`. A fraction need not be in its lowest terms."""
    chances = dict(step.state.chances())
    ours = [str(chances[action]) for action in legal] if chances else None
    tidy = [_lowest(odds) for odds in theirs] or None if isinstance(theirs, list) else theirs
    return differences(("odds",), ours, tidy, _question(step).under)


def _lowest(odds: Any) -> Any:
    try:
        return str(Fraction(*map(int, odds.split("/"))))
    except (AttributeError, TypeError, ValueError, ZeroDivisionError):
        return odds


def _tidied(shape: Shape, state: Any) -> Any:
    """A port's state or view with its piles sorted, if it is well formed. It may be unsound."""
    if not isinstance(state, dict):
        return state
    stored = {key: part for key, part in state.items() if key not in DERIVED}
    with suppress(Exception):  # An author's own validators may raise anything.
        return state | shape.write(shape.read(stored, ""))
    fields = cast(Fields, shape).fields
    if "edition" not in fields:
        return state
    with suppress(BadInput):  # A ruling that an older port lacks is not where it goes wrong.
        edition = fields["edition"]
        return state | {"edition": edition.write(edition.read(state.get("edition"), ""))}
    return state


def _unordered(view: Any) -> Any:
    """A view's legal actions may come in any order."""
    if isinstance(view, dict) and isinstance(view.get("actions"), list):
        return view | {"actions": sorted(view["actions"], key=shown)}
    return view


def _walk(path: Path, ours: Any, theirs: Any) -> Iterator[tuple[Path, Any, Any]]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        if ours.get("type") != theirs.get("type"):
            yield path, ours, theirs
        for key in ours | theirs:
            yield from _walk((*path, key), ours.get(key, _ABSENT), theirs.get(key, _ABSENT))
    elif isinstance(ours, list) and isinstance(theirs, list) and _is_nested(ours + theirs):
        for index in range(max(len(ours), len(theirs))):
            yield from _walk((*path, index), _at(ours, (index,)), _at(theirs, (index,)))
    elif not same(theirs, ours):
        yield path, ours, theirs


def _is_nested(items: list[Any]) -> bool:
    return any(isinstance(item, dict | list) for item in items)


def _at(data: Any, path: Path) -> Any:
    try:
        for key in path:
            data = data[key]
    except (LookupError, TypeError):
        return _ABSENT
    return data


def _difference(path: Path, ours: Any, theirs: Any, rule: str | None) -> Difference:
    at = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)[1:]
    ours, theirs = (_NOTHING if part is _ABSENT else shown(part) for part in (ours, theirs))
    wrong = Text("expected {ours}, found {theirs}", "应为 {ours}，实为 {theirs}")
    return Difference(at[:200], rule, wrong.format(ours=ours, theirs=theirs))


def _blame(wire: Wire, step: Step, path: Path) -> str:
    """The rule of the last task that changed this part of the state; else, of the question.

    Of a task's events, the last that speaks of this player and of the things that moved is taken.
    """
    rule, shape = _question(step).under, wire.shapes["state"]

    def part(state: State) -> Any:
        return _at(shape.write(state) | {"scores": state.scores()}, path)

    def mentions(things: Counter[str], event: Event) -> bool:
        return bool(_leaves(wire.shapes["event"].write(event) | {"seat": []}) & things)

    before = part(step.state)
    for state, events in _tasks(step):
        now = part(state)
        if now != before and events:
            own = [event for event in events if path[:2] == ("players", event.seat)]
            moved = (_leaves(now) - _leaves(before)) + (_leaves(before) - _leaves(now))
            rule = max(reversed(own or events), key=partial(mentions, moved)).rule
        before = now
    return rule


def _leaves(data: Any) -> Counter[str]:
    if isinstance(data, dict | list):
        return sum(map(_leaves, data.values() if isinstance(data, dict) else data), Counter())
    return Counter([repr(data)])


def _tasks(step: Step) -> Iterator[tuple[Any, list[Event]]]:
    """A step, task by task: the state after each, and the events that it told."""
    last = step.state.apply(step.action).agenda
    log = Log()
    state, agenda = _question(step).answer(step.state, step.action, log)
    agenda += step.state.agenda[1:]
    yield state, log
    while agenda and agenda != last:
        log = Log()
        state, tasks = agenda[0].run(state, log)
        agenda = tasks + agenda[1:]
        yield state, log
