"""A strategy's graph as JSON, as a few lines for a reader, and as one game where that is all."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Final

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import CHANCE, Seat, State, letter
from mermaid_rules.core.text import COMMA, SEMICOLON, SPACE, Text
from mermaid_rules.data.documents import wire_of, write
from mermaid_rules.game import Game
from mermaid_rules.verify.best_play.analysis import Value
from mermaid_rules.verify.best_play.arena import Step, World, first_state
from mermaid_rules.verify.best_play.strategy import MOST_NODES, Edge, Graph, Node
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.wording import figure

MOST_LINES: Final = 12
_LONGEST_LINE: Final = 12
"""The steps that one line tells."""

_FIRST: Final = Text("{seat}'s first move:", "{seat} 的第一步：")
_AFTER: Final = Text("after {steps}: {then}", "若 {steps}：{then}")
_CHANCE: Final = Text("{picks}, for a chance of {chance}", "{picks}，把握为 {chance}")
_HOPELESS: Final = Text("nothing helps", "怎么走都不行")
_UNSEEN: Final = Text("{who}'s hidden pick", "{who} 暗中选择")
_UNSEEN_DRAW: Final = Text("a hidden draw", "暗中抽取")
_MORE: Final = Text("... and more, which --json lists", "……其余见 --json")
_TRIES: Final = Text("What defeats each of {seat}'s tries:", "{seat} 的每种走法如何落空：")
_TRIES_AFTER: Final = Text(
    "After {steps}, what defeats each of {seat}'s tries:",
    "{steps} 之后，{seat} 的每种走法如何落空：",
)
_TRY: Final = Text("{pick}: {reply}", "{pick}：{reply}")
_NO_SAY: Final = Text("{seat} cannot prevent: {reply}", "{seat} 无法阻止：{reply}")
_FAILS: Final = Text("the game ends without it", "对局结束，未能达成")
_STILL: Final = Text("{seat} is no nearer to being sure", "{seat} 仍然没有把握")

Line = tuple[int, Text]


def as_json(graph: Graph, seat: Seat, game: str, is_checked: bool) -> dict[str, Any]:
    """Each event is written once, and edges refer to it by number."""
    wire, events = wire_of(game), list[dict[str, Any]]()
    numbers: dict[str, int] = {}

    def seen(step: Step) -> list[int]:
        found = []
        for event in step.events:
            if (key := repr(told := event.redacted(seat))) not in numbers:
                numbers[key] = len(events)
                events.append(write(wire, "event", told))
            found.append(numbers[key])
        return found

    def view(state: State) -> dict[str, Any]:
        return {"view": write(wire, "view", state.view(seat))}

    def node_json(node: Node) -> dict[str, Any]:
        sights = [seen(edge.steps[0]) for edge in node.edges]
        edges = [
            {"steps": [*dict.fromkeys(str(step.action) for step in edge.steps)], "sees": sight}
            | (view(edge.steps[0].result.state) if sights.count(sight) > 1 else {})
            | {"to": edge.to}
            for edge, sight in zip(node.edges, sights, strict=True)
        ]
        pick = {"pick": str(node.pick)} if node.pick else {}
        return {"actor": _who(first_state(node.position)), **pick, "next": edges}

    is_plain = len(graph.starts) == 1 and not graph.is_counter
    starts = [
        ({} if is_plain or isinstance(first, int) else view(first_state(first))) | {"to": to}
        for first, to in graph.starts
    ]
    nodes = [node_json(node) for node in graph.nodes]
    return {
        "seat": letter(seat),
        "counter": graph.is_counter,
        "complete": graph.is_complete,
        "checked": is_checked,
        "limit": MOST_NODES,
        "starts": starts,
        "nodes": nodes,
        "events": events,
    }


def lines(graph: Graph, seat: Seat, with_chances: bool) -> tuple[Line, ...]:
    """The first moves of a strategy that has one start; or the replies to the first tries."""
    (_, to), *others = graph.starts
    if others or not isinstance(to, int):
        return ()
    if graph.is_counter:
        return tuple(_replies(graph, graph.nodes[to], seat))
    found = list(islice(_first_moves(graph, to, seat, with_chances), MOST_LINES + 1))
    shown = [*found[:MOST_LINES], *[_MORE] * (len(found) > MOST_LINES)]
    return ((0, _FIRST.format(seat=letter(seat))), *[(1, each) for each in shown]) if found else ()


def only_game(graph: Graph, origin: Origin | None) -> Game[Any] | None:
    """The game that a graph holds, if it has no branch, and continues the record."""
    (first, to), *others = graph.starts
    if isinstance(first, int) and to is not None:
        return origin.game if origin else None
    if others or not isinstance(first, World) or not isinstance(to, int):
        return None
    edges, last = _line(graph, graph.nodes[to], len(graph.nodes))
    if last is not None or not edges or edges[-1].to is None:
        return None
    if not graph.is_counter and any(len(edge.steps) > 1 for edge in edges):
        return None
    game = origin.game if origin else Game(first.state)
    if game.state != first.state:
        return None
    return Game(game.start, [*game.actions, *[step.action for step in _traced(edges)]])


def sight(steps: Sequence[Step], seat: Seat) -> Text:
    """Steps that look alike to a seat, as it would tell them."""
    if len({step.action for step in steps}) == 1:
        return _told(steps[0], seat)
    state = steps[0].source.state
    return _UNSEEN_DRAW if state.actor is CHANCE else _UNSEEN.format(who=_who(state))


def _who(state: State) -> str:
    return letter(state.actor) if isinstance(state.actor, int) else "chance"


def _written(step: Step) -> Text:
    state: Any = step.source.state
    return definition_of(state.game).action_text(step.action, state.edition)


def _told(step: Step, seat: Seat) -> Text:
    state, words = step.source.state, _written(step)
    return words if state.actor in (CHANCE, seat) else SPACE.join([_who(state), words])


def _first_moves(graph: Graph, start: int, seat: Seat, with_chances: bool) -> Iterator[Text]:
    waiting, met = deque([(start, tuple[Text, ...]())]), {start}
    while waiting:
        number, steps = waiting.popleft()
        node = graph.nodes[number]
        state = first_state(node.position)
        if node.value and (not node.edges or (state.actor == seat and state.legal_actions()[1:])):
            then = COMMA.join(_picks(graph, node, seat)) if node.edges else _HOPELESS
            if with_chances and node.edges:
                value = Value(node.value.low, node.value.high)
                then = _CHANCE.format(picks=then, chance=figure(value.figure, value.error))
            yield _AFTER.format(steps=COMMA.join(steps), then=then) if steps else then
            continue
        for edge in node.edges if len(steps) < _LONGEST_LINE else ():
            if isinstance(edge.to, int) and edge.to not in met:
                met.add(edge.to)
                waiting.append((edge.to, (*steps, sight(edge.steps, seat))))


def _picks(graph: Graph, node: Node, seat: Seat) -> list[Text]:
    """The picks from a node on, for as long as nothing else comes between."""
    picks: list[Text] = []
    while node.pick and len(picks) < _LONGEST_LINE:
        picks.append(_told(node.edges[0].steps[0], seat))
        if len(node.edges) > 1 or not isinstance(to := node.edges[0].to, int):
            break
        node = graph.nodes[to]
    return picks


def _replies(graph: Graph, start: Node, seat: Seat) -> Iterator[Line]:
    opening, node = _line(graph, start, 4 * _LONGEST_LINE)
    name = letter(seat)
    if node is None or len(node.edges) == 1:
        yield 0, _NO_SAY.format(seat=name, reply=_reply(opening, 0, seat))
        return
    is_open = all(len(edge.steps) == 1 for edge in opening[-1:])
    before = COMMA.join(_brief([sight(edge.steps, seat) for edge in opening]))
    yield 0, (_TRIES_AFTER if opening else _TRIES).format(seat=name, steps=before)
    hidden = (
        0
        if is_open
        else next(
            (n for n, edge in enumerate(reversed(opening)) if len(edge.steps) == 1), len(opening)
        )
    )
    for edge in node.edges[:MOST_LINES]:
        later, _ = (
            _line(graph, graph.nodes[edge.to], _LONGEST_LINE)
            if type(edge.to) is int
            else ([], None)
        )
        edges = [*opening[len(opening) - hidden :], edge, *later]
        yield 1, _TRY.format(pick=_written(edge.steps[0]), reply=_reply(edges, hidden + 1, seat))
    if len(node.edges) > MOST_LINES:
        yield 1, _MORE


def _reply(edges: Sequence[Edge], own: int, seat: Seat) -> Text:
    """One way along these edges, but for the `own`th step, with how it leaves the seat."""
    steps = [_told(step, seat) for n, step in enumerate(_traced(edges), 1) if n != own]
    end = _FAILS if edges and edges[-1].to == "missed" else _STILL.format(seat=letter(seat))
    return SEMICOLON.join([COMMA.join(_brief(steps)), end]) if steps else end


def _brief(steps: list[Text]) -> list[Text]:
    return steps if len(steps) <= _LONGEST_LINE else [Text("...", "……"), *steps[-_LONGEST_LINE:]]


def _line(graph: Graph, node: Node, most: int) -> tuple[list[Edge], Node | None]:
    """The edges from a node up to the next branching, and the node there, if there is one."""
    edges: list[Edge] = []
    while len(node.edges) == 1 and len(edges) < most:
        edges.append(node.edges[0])
        if not isinstance(to := node.edges[0].to, int):
            return edges, None
        node = graph.nodes[to]
    return edges, node


def _traced(edges: Sequence[Edge]) -> list[Step]:
    """One step of each edge, such that each leads to the next, and the last misses if any does."""
    steps: list[Step] = []
    for edge in reversed(edges):
        if steps:
            steps.append(next(step for step in edge.steps if step.result == steps[-1].source))
        else:
            steps.append(next((s for s in edge.steps if s.result.history != 1), edge.steps[0]))
    return steps[::-1]
