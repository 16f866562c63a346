"""A plan or a counter-plan in a player's words, and as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, Final

from mermaid_rules.core.state import Action, letter
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text, as_text
from mermaid_rules.core.wording import closed_up, either
from mermaid_rules.verify.best_play.plans.countering import Beaten, Moves
from mermaid_rules.verify.best_play.plans.plan import Plan, Preference
from mermaid_rules.verify.best_play.plans.support import Support
from mermaid_rules.verify.best_play.plans.tree import Node, Tree
from mermaid_rules.verify.results import Account

MOST_GAMES: Final = 5000
"""A counter-plan with more has none of them listed in its JSON."""
MOST_REPLIES: Final = 4
"""The most of an opponent's moves that one line names."""

_PROVED: Final = Text("no game beats this plan", "没有对局能破解下面的方案")
_REFUTED: Final = Text(
    "a search in the engine shows that every try fails against this counter-plan",
    "引擎中的搜索表明，面对下面的破解之法，每种走法都会落空",
)
_ANY_PLAY: Final = Text(
    "Any play will do: it is true by the end of {unit} {n}.",
    "怎么走都可以：最迟在第 {n} {unit}结束时成立。",
)
_PLAN: Final = Text(
    "{seat} succeeds by the end of {unit} {n} like this:",
    "{seat} 这样走，最迟在第 {n} {unit}结束时成功：",
)
_HOW: Final = Text(
    "At each choice, take the {unit}'s first move that is legal and fits; if none is, any.",
    "每次选择时，取该{unit}所列的第一个合法且符合条件的走法；如果没有，怎么走都可以。",
)
_IF: Final = Text("{move} if {cues}", "如果 {cues}，就{move}")
_AND, _ELSE = Text(" and ", "，且 "), Text("; else ", "；否则")
_STOP: Final = Text("{it}.", "{it}。")
_OPENING: Final = Text("The game opens like this:", "对局这样开始：")
_THEN: Final = Text(
    "The replies to {seat} are these, as they arise and to suit each try:",
    "此后视 {seat} 的走法，在需要时这样应对：",
)
_MANY: Final = Text("{move} or one of {n} like it", "{move} 等 {all} 种走法之一")
_CHANCE: Final = Text("chance", "运气")
_WHO: Final = Text("{round}, {who}", "{round}，{who}")
_ALL_FAIL: Final = Text(
    "That leaves {seat} {n} ways to play, and each game ends without it.",
    "这样 {seat} 共有 {n} 种走法，每一种都到终局也未能成立。",
)
_NO_CHOICE: Final = Text(
    "That leaves {seat} no choice, and the game ends without it.",
    "这样 {seat} 别无选择，到终局也未能成立。",
)


def of_plan(tree: Tree, support: Support, plan: Plan, horizon: int) -> Account:
    """Each line has one round's preferences among moves of one kind."""
    rules, seat = tree.backend.definition, letter(tree.seat)
    heading = _PLAN if plan.preferences else _ANY_PLAY
    lines = [(0, heading.format(seat=seat, unit=rules.unit, n=horizon))]
    for (number, _), alike in groupby(plan.preferences, lambda p: (p.round, type(p.action))):
        moves = _ELSE.join(_preference(support, each) for each in alike)
        lines.append((1, _STOP.format(it=COLON.join([rules.scene_name(number), closed_up(moves)]))))
    lines += [(0, _HOW.format(unit=rules.unit))] if plan.preferences else []
    preferences = [
        {"round": each.round, "pick": str(each.action), "if": [cue.en for cue in _cues(each)]}
        for each in plan.preferences
    ]
    json = {"seat": seat, "counter": False, "by_round": horizon, "preferences": preferences}
    return Account(_PROVED, tuple(lines), {"strategy": json})


def _cues(preference: Preference) -> list[Text]:
    return [cue.words(value) for cue, value in preference.when]


def _preference(support: Support, preference: Preference) -> Text:
    move = support.label(preference.action)
    return _IF.format(move=move, cues=_AND.join(_cues(preference))) if preference.when else move


def of_counter_plan(tree: Tree, support: Support, found: Beaten) -> Account:
    """The opening, and each round's replies. The JSON also has every game that they lead to."""
    rules, seat, origin = tree.backend.definition, letter(tree.seat), tree.origin
    before, games, moves = found.opening.line(), found.games(), found.moves(tree.seat)
    lines: list[tuple[int, Text]] = []
    if opening := [node.action for node in before[len(origin.line()) if origin else 1 :]]:
        said = [SEMICOLON.join(map(support.label, opening))]
        if not (origin and origin.past.rounds):
            said = [*support.opening(found.opening.state)] or said
        lines += [(0, _OPENING), *[(1, _STOP.format(it=each)) for each in said]]
    if replies := [*_replies(tree, support, moves)]:
        lines += [(0, _THEN.format(seat=seat)), *[(1, _STOP.format(it=each)) for each in replies]]
    lines.append((0, (_ALL_FAIL if games[1:] else _NO_CHOICE).format(seat=seat, n=len(games))))
    json = {
        "seat": seat,
        "counter": True,
        "by_round": found.last_round,
        "players": rules.seated(before[0].state),
        "opening": [str(node.action) for node in before[1:]],
        "moves": [
            {"round": n, "seat": None if who is None else letter(who), "picks": [*map(str, picks)]}
            for (n, who), picks in moves.items()
        ],
        "games": len(games),
        "replies": _trie(games) if len(games) <= MOST_GAMES else None,
    }
    return Account(_REFUTED, tuple(lines), {"strategy": json})


def _replies(tree: Tree, support: Support, moves: Moves) -> Iterator[Text]:
    """For each round and opponent, the moves of each kind. Seats that play alike share a line."""
    alike: dict[tuple[int, bool, Text], list[Text]] = {}
    for (number, who), picks in moves.items():
        kinds = dict.fromkeys(map(type, picks))
        said = SEMICOLON.join(_choice(support, [a for a in picks if type(a) is k]) for k in kinds)
        name = _CHANCE if who is None else as_text(letter(who))
        alike.setdefault((number, who is None, said), []).append(name)
    for (number, _, said), names in alike.items():
        scene = tree.backend.definition.scene_name(number)
        yield COLON.join([_WHO.format(round=scene, who=COMMA.join(names)), closed_up(said)])


def _choice(support: Support, moves: Sequence[Action]) -> Text:
    if len(moves) > MOST_REPLIES:
        return _MANY.format(move=support.label(moves[0]), n=len(moves) - 1, all=len(moves))
    return either([*map(support.label, moves)])


def _trie(games: Iterable[Sequence[Node]]) -> dict[str, Any]:
    """The games by their moves, each of which leads to those that may follow it."""
    trie: dict[str, Any] = {}
    for line in games:
        branch = trie
        for node in line[1:]:
            branch = branch.setdefault(str(node.action), {})
    return trie
