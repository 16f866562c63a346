"""Results in words, for the command line, the report and the site."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, Final, NamedTuple

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.results import Result

VERDICTS: Final = {
    "proved": Text("proved", "已证明"),
    "refuted": Text("refuted", "已否证"),
    "unknown": Text("unknown", "未知"),
    "bounded": Text("bounded", "有界"),
}
_GROUNDS = {
    "witness": Text("by a game that the engine has replayed", "有引擎重放过的对局为证"),
    "both": Text(
        "a replayed game reaches it, and z3 shows that none goes beyond",
        "有重放过的对局达到此值，z3 证明无法超越",
    ),
    "enumeration": Text("exact, over every tide order", "穷举所有潮汐顺序的精确值"),
    "arithmetic": Text("by arithmetic on the components", "按配件数据计算"),
    "none": Text("nothing is known", "没有结论"),
}
_NO_GAME = Text("z3 shows that no game has this", "z3 证明没有这样的对局")
_NO_EXCEPTION = Text("z3 shows that no game breaks it", "z3 证明没有任何对局违反它")
_STAND_IN_GAME = Text("the game uses stand-in components", "对局用的是代用配件")
_STAND_IN_ALONE = Text("for the stand-in components alone", "仅限代用配件")


def counts(players: Iterable[int]) -> Text:
    """Player counts, as in `1, 3-6 players`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(players), lambda p: p[1] - p[0])]
    spans = COMMA.join(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs)
    return Text("{n} player{s}", "{n} 人").format(n=spans, s="" if runs == [[1]] else "s")


def figure(value: int | Fraction) -> str:
    """A value. A chance also gets its percentage."""
    return (
        f"{value} ({float(value):.1%})"
        if isinstance(value, Fraction) and 0 < value < 1
        else str(value)
    )


def grounds(result: Result) -> Text:
    """What a verdict rests on, and which components it is about if the game has stand-ins."""
    parts = [_evidence(result)]
    if result.claim.any_components and (result.grounds in ("unsat", "both") or result.depth):
        parts.append(Text("for any component set", "适用于任何配件"))
    if result.caveat and result.verdict != "unknown":
        parts.append(_STAND_IN_GAME if result.witness else _STAND_IN_ALONE)
    return Text("; ", "；").join(parts)


def _evidence(result: Result) -> Text:
    if result.verdict == "bounded":
        return Text(
            "no witness within {n} turns; longer games are open",
            "{n} 回合内没有见证对局，更长的对局尚无结论",
        ).format(n=result.depth)
    if result.grounds == "unsat":
        return _NO_EXCEPTION if result.verdict == "proved" else _NO_GAME
    return _GROUNDS[result.grounds]


def outcome(results: Sequence[Result]) -> Text:
    """One verdict that several counts share, as in `proved for 3-6 players: 2`."""
    first = results[0]
    said = Text("{verdict} for {counts}", "{counts}：{verdict}").format(
        verdict=VERDICTS[first.verdict], counts=counts(result.players for result in results)
    )
    if first.value is None:
        return said
    return Text("{said}, with value {value}", "{said}，值为 {value}").format(
        said=said, value=figure(first.value)
    )


def alike(results: Iterable[Result]) -> list[list[Result]]:
    """One claim's results, with the counts that have the same outcome together."""
    groups: dict[object, list[Result]] = {}
    for r in results:
        groups.setdefault(
            (r.verdict, r.value, r.expected, r.remark, r.warnings, r.depth), []
        ).append(r)
    return list(groups.values())


def by_claim(results: Iterable[Result]) -> Iterator[tuple[Claim, list[Result]]]:
    """Each claim, with its results."""
    return ((claim, list(group)) for claim, group in groupby(results, lambda r: r.claim))


def terms(edition: Edition[Any, Any]) -> Text:
    """How an edition differs from the book's under the default rulings."""
    defaults = edition.numbers.spec.rulings
    changes: list[object] = [
        f"{name}={option}"
        for name, option in edition.rulings.as_dict().items()
        if option != defaults[name].default
    ]
    parts = [
        Text("rulings {list}", "裁定 {list}").format(list=COMMA.join(changes))
        if changes
        else Text("the default rulings", "默认裁定")
    ]
    if edition.variants:
        parts.append(
            Text("variant {list}", "变体 {list}").format(list=COMMA.join(edition.variants))
        )
    if house := edition.numbers.changes():
        parts.append(
            Text("house numbers for {list}", "自定数值 {list}").format(list=COMMA.join(house))
        )
    return Text("; ", "；").join(parts)


class Correction(NamedTuple):
    """A refuted claim's results, and those of each claim that is proved in its place."""

    wrong: list[Result]
    instead: list[list[Result]]


def corrections(results: Sequence[Result]) -> list[Correction]:
    """What these results show to be false, and what they show to be true instead."""
    proved = {
        claim.id: [r for r in group if r.verdict == "proved"] for claim, group in by_claim(results)
    }
    return [
        Correction(wrong, [proved[name] for name in claim.instead if proved.get(name)])
        for claim, group in by_claim(results)
        if (wrong := [result for result in group if result.verdict == "refuted"])
    ]
