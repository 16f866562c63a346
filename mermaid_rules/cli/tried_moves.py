"""`solve --effort`: an estimate of each move's worth, which says that it is one."""

from collections.abc import Sequence
from typing import Any, Final

from mermaid_rules.cli.best_moves import (
    MOVE,
    OVER,
    SCORE,
    Asked,
    attitude,
    begin,
    is_score,
    not_yet,
    seat_named,
    writer,
)
from mermaid_rules.cli.output import Printer, emit, progress
from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import COMMA, Language, Text
from mermaid_rules.define import Definition
from mermaid_rules.verify.best_play.trials import MOST_STEPS, KnowsTooMuch, Trials, try_moves
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.policies.naming import read_policy
from mermaid_rules.verify.policies.playout import MOST_SEED, recall, stream
from mermaid_rules.verify.policies.policy import Bot, Policy
from mermaid_rules.verify.policies.search.bot import SearchBot, rank, read_effort
from mermaid_rules.verify.sampling.estimates import Estimate
from mermaid_rules.workbench.simulate import edition_json

_ONLY_SCORE: Final = Text("with --effort, it can only be score", "使用 --effort 时只能是“得分”")
_ONLY_POLICY: Final = Text(
    "with --effort, it must be a policy, such as bot or random",
    "使用 --effort 时须为策略，如“电脑”或“随机”",
)
_NEEDS_POLICY: Final = Text(
    "this game has no bot of its own, so with --effort it needs --others",
    "此游戏没有自带的电脑玩家，使用 --effort 时须同时给出 --others",
)
_LEAKS: Final = Text(
    "{name} recalls the record, which may hold what {seat} cannot see. Use bot or random",
    "策略“{name}”会记住记录的内容，其中可能有 {seat} 看不到的信息。请改用“电脑”或“随机”",
)
_ESTIMATES: Final = Text("{seat}'s moves, {label}.", "{seat} 的各种行动，{label}。")
_TRIED: Final = Text(
    "estimated, not exact: each was played out {n} times, on the same luck",
    "估计值，并非精确值：每种行动以相同的运气试玩 {n} 局",
)
_BY_ONE: Final = Text("Every seat plays on by {name}.", "此后各座位均按策略“{name}”行动。")
_BY_TWO: Final = Text(
    "{seat} plays on by {own}, and the others by {name}.",
    "此后 {seat} 按策略“{own}”行动，其他玩家按策略“{name}”行动。",
)
_METHOD: Final = Text(
    "Intervals are 95%. Anything that {seat} cannot see is guessed anew for each trial.",
    "区间为 95% 置信区间。{seat} 看不到的信息在每次试玩时重新猜测。",
)
_CLEAR: Final = Text("With such play, {move} is clearly best.", "按这种走法，{move} 明显最佳。")
_CLOSE: Final = Text(
    "These games do not show that {move} beats: {others}. A greater --effort may.",
    "这些对局尚不能表明 {move} 优于：{others}。可加大 --effort 再试。",
)
_CUT_OFF: Final = Text(
    "{n} games did not end in {steps} steps. Nobody won them, and they score as they stood.",
    "有 {n} 局在 {steps} 步内未结束，按无人获胜、得分维持当时的数值计。",
)
_PLAYED: Final = Text("Trial games", "试玩局数")
_MEAN, _WON = Text("Mean score", "平均得分"), Text("Won", "胜率")
_FEWER_WINS, _FEWER_POINTS = Text("Fewer wins", "胜率差"), Text("Fewer points", "得分差")


def show_estimate(
    origin: Origin, asked: Asked, effort: int, seed: int, lang: Language, json: bool
) -> None:
    """Print how each move did in trial games: by the game's own bot, or else by the search bot."""
    state, effort = origin.game.state, read_effort(Node(effort, "--effort"))
    seed, seat = Node(seed, "--seed").integer(0, MOST_SEED), seat_named(state, asked.seat)
    if asked.aim is not None and not is_score(asked.aim):
        Node(asked.aim, "--aim").fail(_ONLY_SCORE)
    policies = _policies(state.game, asked)
    if not state.legal_actions():
        raise BadInput(OVER)
    if state.actor != seat:
        not_yet(state, seat)
    head = edition_json(origin.edition) | {"seat": letter(seat), "seed": seed}
    if policies is None:
        _show_searched(origin, seat, effort, seed, lang, head if json else None)
        return
    (own, other), by_score = policies, asked.aim is not None or origin.players == 1
    seated = [own if each == seat else other for each in range(origin.players)]
    try:
        with progress(_PLAYED, lang) as tell:
            trials = try_moves(origin.game, seated, effort, seed, by_score, tell)
    except KnowsTooMuch:
        Node(asked.others, "--others").fail(_LEAKS.format(name=other.called, seat=letter(seat)))
    if json:
        emit(_as_json(trials, seated, by_score) | head)
        return
    out, who = begin(state, lang), letter(seat)
    out.say(_ESTIMATES.format(seat=who, label=_TRIED.format(n=f"{trials.games:,}")), "bold")
    by = _BY_ONE if len({*seated}) == 1 else _BY_TWO
    out.say(by.format(seat=who, own=own.called, name=seated[seat - 1].called))
    out.say()
    _table(out, trials, by_score, origin)
    out.say(_METHOD.format(seat=who), "dim")


def _policies(game: str, asked: Asked) -> tuple[Policy, Policy] | None:
    """The seat's own and the others'; or `None`, if it falls to the search bot."""
    own = None if type(definition_of(game)).bot is Definition.bot else Bot(game)
    if asked.others is None:
        if own is None and asked.aim is not None:
            Node(asked.aim, "--aim").fail(_NEEDS_POLICY)
        return (own, own) if own else None
    node = Node(asked.others, "--others")
    if attitude(asked.others):
        node.fail(_ONLY_POLICY)
    other = read_policy(node, game)
    return own or other, other


def _table(out: Printer, trials: Trials, by_score: bool, origin: Origin) -> None:
    players, written = origin.players, writer(origin.game.state)
    first, *others = trials.moves
    rows: list[list[Any]] = [[MOVE, _WON, _MEAN, _FEWER_POINTS if by_score else _FEWER_WINS]]
    for move in trials.moves:
        gap = "" if move is first else move.behind.points() if by_score else _gap(move.behind)
        rows.append([written(move.action), move.wins.percent(), move.score.points(), gap])
    heads, *rows = rows if players > 1 else [[move, *rest] for move, _, *rest in rows]
    out.table(heads, rows)
    if close := [written(move.action) for move in others if move.behind.low <= 0]:
        out.say(_CLOSE.format(move=written(first.action), others=COMMA.join(close)))
    elif others:
        out.say(_CLEAR.format(move=written(first.action)))
    if trials.cut_off:
        out.say(_CUT_OFF.format(n=f"{trials.cut_off:,}", steps=f"{MOST_STEPS:,}"), "yellow")


def _gap(gap: Estimate) -> str:
    return f"{gap.value:.1%} ({100 * gap.low:.1f}..{100 * gap.high:.1f})"


def _as_json(trials: Trials, seated: Sequence[Policy], by_score: bool) -> dict[str, Any]:
    options = [
        {"action": str(move.action)}
        | {key: getattr(move, key).as_json() for key in ("wins", "score", "behind")}
        for move in trials.moves
    ]
    return {
        "label": "estimated",
        "aim": SCORE if by_score else "p.wins",
        "policy": [policy.name for policy in seated],
        "playouts": trials.games * len(options),
        "cut_off": trials.cut_off,
        "options": options,
    }


def _show_searched(
    origin: Origin, seat: Seat, effort: int, seed: int, lang: Language, head: dict[str, Any] | None
) -> None:
    """The search bot's ranking. It learns as it goes, so its games give no interval."""
    state = origin.game.state
    bots = [SearchBot(state.game) if each == seat else None for each in range(origin.players)]
    memory = recall(bots, origin.game)[seat]
    ranking = rank(state.view(seat), effort, stream(seed, "solve"), memory)
    if head:
        emit(ranking.as_json() | head)
        return
    written = writer(state)
    out, columns = begin(state, lang), 3 if origin.players > 1 else 2
    out.say(_ESTIMATES.format(seat=letter(seat), label=ranking.label), "bold")
    out.say()
    out.table(
        [MOVE, _MEAN, _WON][:columns],
        ([written(r.action), f"{r.score:.1f}", f"{r.wins:.0%}"][:columns] for r in ranking.options),
    )
