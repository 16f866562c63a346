"""Decides `best_chance` and `can_force`: by the exact search, and where that fails, by z3."""

from fractions import Fraction
from functools import partial
from typing import Any, Final

from attrs import evolve

from mermaid_rules.core.state import letter
from mermaid_rules.core.text import GAP, Text
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.best_play import plans, showing, words
from mermaid_rules.verify.best_play.analysis import Analysis, Problem, Value, analyse
from mermaid_rules.verify.best_play.arena import Opposition
from mermaid_rules.verify.best_play.draws import Unlistable
from mermaid_rules.verify.best_play.following import followed
from mermaid_rules.verify.best_play.forks import Number
from mermaid_rules.verify.best_play.outset import TooManySecrets
from mermaid_rules.verify.best_play.strategy import build
from mermaid_rules.verify.claims import Claim, Verdict
from mermaid_rules.verify.policies.naming import by_seat
from mermaid_rules.verify.results import Account, Result
from mermaid_rules.verify.wording import figure

_LOOK: Final = 1 / 100
"""The share of the budget for a search that is unlikely to succeed."""
_FROM_A_RECORD: Final = 1 / 10
"""That for a first search from a record."""

_GROUNDS: Final = {
    "exact": Text("by an exact search of the play", "对各种走法作了精确搜索"),
    "decimal": Text(
        "by a search of the play, which can go round in circles; the error is guaranteed",
        "对各种走法作了搜索；对局可能循环，误差范围有保证",
    ),
    "bounds": Text(
        "by bounds on the chance, whose value is not known", "依据概率的上下界，其确切值未知"
    ),
    "forced": Text("a search finds a strategy that cannot fail", "搜索找到了必定成功的策略"),
    "defeated": Text("a search finds a reply to every try", "搜索表明每种走法都可能落空"),
    "past": Text("it is already true in the record", "在记录里已经成立"),
}
_LACKS: Final = {
    "budget": Text(
        "The search stopped at its limit of work; --budget lets it go on.",
        "搜索达到工作量上限后停止；可用 --budget 让它继续。",
    ),
    "memory": Text(
        "The search filled its {memory} MB; --memory gives it more.",
        "搜索用完了 {memory} MB 内存；可用 --memory 增加。",
    ),
}
_TOO_CLOSE: Final = Text(
    "The chance is {value}, which is too near the stated figure to tell.",
    "概率为 {value}，与所述数值过于接近，无法判断。",
)
_UNSEEN: Final = Text(
    "What {seat} cannot see keeps it from being exact.", "{seat} 看不到的信息使它无法精确求出。"
)
_WORST_START: Final = Text(
    "The game can start in {n} ways, and the worst for {seat} counts.",
    "对局有 {n} 种开局方式，按对 {seat} 最不利的一种计。",
)
_CHECKED: Final = Text(
    "The engine has followed the strategy through every game, from {seat}'s view alone.",
    "引擎已仅凭 {seat} 所见，按此策略走完了所有对局。",
)
_NOT_FOLLOWED: Final = Text(
    "The search's strategy does not do the same in the engine. This is a fault: please report it.",
    "搜索给出的策略在引擎里结果不同。这是程序错误，请报告。",
)
_REFUSED: Final = Text(
    "{why}.{bounds} `frequency` gives a sampled figure",
    "{why}。{bounds}可用“频率”断言得到抽样数值",
)


def decide(claim: Claim, scope: Scope, fresh: bool = False) -> Result:
    """The verdict on a claim of best play. Raises `BadInput` where it could only guess."""
    if claim.kind != "can_force" or scope.method == "search":
        return _searched(claim, scope)
    if scope.method:
        return plans.settle(claim, scope, fresh) or _searched(claim, scope)
    # From the very start the search seldom gets to the end, so at first it has only a little work.
    # A shipped game at its full size gets none. A record, too, may stop far from the end.
    searched, is_hopeful = None, backend_of(claim.game).searches_first
    if is_hopeful or scope.origin or scope.edition.numbers.changes():
        share = 1 if is_hopeful else _FROM_A_RECORD if scope.origin else _LOOK
        searched = _searched(claim, evolve(scope, budget=scope.budget * share))
        if searched.verdict != "unknown":
            return searched
    if (planned := plans.settle(claim, scope, fresh)) and planned.verdict != "unknown":
        return planned
    searched = searched if searched and is_hopeful else _searched(claim, scope)
    if searched.verdict != "unknown" or not (planned and planned.remark and searched.remark):
        return searched
    return evolve(searched, remark=GAP.join([searched.remark, planned.remark]))


def _searched(claim: Claim, scope: Scope) -> Result:
    assert claim.seat is not None
    problem = Problem(
        backend_of(claim.game), scope, claim.seat, claim.showing(), _opposition(claim, scope)
    )
    try:
        return analyse(problem, partial(_judged, claim))
    except TooManySecrets:
        claim.origin.fail(words.many_secrets(claim.seat))
    except Unlistable as error:
        claim.origin.fail(words.unlistable(error))


def _opposition(claim: Claim, scope: Scope) -> Opposition:
    if claim.kind == "can_force":
        return "sure"
    if not claim.policies:
        return claim.others or "hostile"
    with claim.origin.blamed():
        policies = by_seat(claim.policies, scope.players)
    return tuple(None if seat == claim.seat else each for seat, each in enumerate(policies))


def _judged(claim: Claim, analysis: Analysis) -> Result:
    value, scope = analysis.overall(), analysis.problem.scope
    if not value.is_settled:
        return _bounded(claim, analysis, value)
    if claim.kind == "can_force":
        verdict: Verdict = "proved" if value.low == 1 else "refuted"
        return _shown(claim, analysis, value, verdict, "forced" if value.low else "defeated")
    if (verdict := _verdict(claim, value.low, value.high)) == "unknown":
        remark = _TOO_CLOSE.format(value=figure(value.figure, value.error))
        bounds = words.readable(value.low, value.high)
        return _result(claim, scope, verdict, remark=remark, bounds=bounds)
    result = _shown(claim, analysis, value, verdict, "decimal" if value.error else "exact")
    if result.verdict == "unknown":
        return result
    return evolve(
        result, value=value.figure if value.error else Fraction(value.low), error=value.error
    )


def _verdict(claim: Claim, low: Number, high: Number) -> Verdict:
    """What these bounds say of the figures that a claim states."""
    if claim.admits(Fraction(low)) and claim.admits(Fraction(high)):
        return "proved"
    stated = claim.bounds
    least = max([low, *[stated[key] for key in ("equals", "at_least") if key in stated]])
    most = min([high, *[stated[key] for key in ("equals", "at_most") if key in stated]])
    return "refuted" if least > most else "unknown"


def _bounded(claim: Claim, analysis: Analysis, value: Value) -> Result:
    """A chance that a limit, or a secret, leaves between two bounds."""
    scope, seat = analysis.problem.scope, analysis.problem.seat
    why = _LACKS[value.lack] if value.lack else _UNSEEN
    why = why.format(memory=scope.memory, seat=letter(seat))
    if claim.kind == "can_force":
        return _result(claim, scope, "unknown", remark=why)
    low, high = bounds = words.readable(value.low, value.high)
    between = words.between(low, high)
    remark = GAP.join([why, between])
    if claim.bounds and (verdict := _verdict(claim, value.low, value.high)) != "unknown":
        account = Account(_GROUNDS["bounds"], json={"bounds": [str(low), str(high)]})
        return _result(claim, scope, verdict, remark=remark, bounds=bounds, account=account)
    if value.turns_on_secrets:
        said = GAP.join(["", between]) if high - low < 1 else ""
        claim.origin.fail(_REFUSED.format(why=words.secrets(seat), bounds=said))
    return _result(claim, scope, "unknown", remark=remark, bounds=bounds)


def _shown(claim: Claim, analysis: Analysis, value: Value, verdict: Verdict, how: str) -> Result:
    """A result with its strategy, which is followed in the engine if all of it is at hand."""
    scope, seat, starts = analysis.problem.scope, analysis.problem.seat, analysis.outset.positions
    graph = build(analysis, is_counter=how == "defeated")
    is_checked = is_wrong = False
    if graph.is_counter:
        is_wrong = any(edge.to == "reached" for node in graph.nodes for edge in node.edges)
        is_checked = graph.is_complete
    elif graph.is_complete:
        secured = followed(analysis, graph)
        is_wrong = secured.high < value.low or secured.low > value.high
        is_checked = not secured.is_cut
    if is_wrong:
        return _result(claim, scope, "unknown", remark=_NOT_FOLLOWED)
    lines = (
        [*showing.lines(graph, seat, claim.kind == "best_chance")]
        if value.high or graph.is_counter
        else []
    )
    if len(starts) > 1:
        lines.insert(0, (0, _WORST_START.format(n=len(starts), seat=letter(seat))))
    if is_checked and value.high and graph.nodes:
        lines.append((0, _CHECKED.format(seat=letter(seat))))
    json = {"strategy": showing.as_json(graph, seat, claim.game, is_checked)}
    is_past = scope.origin and starts == [1]
    account = Account(_GROUNDS["past" if is_past else how], tuple(lines), json)
    game = showing.only_game(graph, scope.origin)
    witness = {"witness": game.dumps(), "seat": seat} if game else {}
    return _result(claim, scope, verdict, account=account, **witness)


def _result(claim: Claim, scope: Scope, verdict: Verdict, **more: Any) -> Result:
    grounds: Any = "none" if verdict == "unknown" else "best_play"
    return Result(claim, scope.players, scope.edition, verdict, grounds, method="search", **more)
