"""Results in words, for the command line, the report and the site."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil, floor, log10
from typing import Any, Final, NamedTuple

from mermaid_rules.core.choices import answered, setting, variant_name
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.settings import number_name
from mermaid_rules.core.text import COMMA, NOTHING, SEMICOLON, Text
from mermaid_rules.core.wording import every
from mermaid_rules.verify.applying import Skipped
from mermaid_rules.verify.claim_words import claim_name
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.questions import RANGES
from mermaid_rules.verify.results import Blame, Result
from mermaid_rules.verify.sampling.estimates import SAMPLED

VERDICTS: Final = {
    "proved": Text("proved", "已证明"),
    "refuted": Text("refuted", "已否证"),
    "unknown": Text("unknown", "未知"),
    "bounded": Text("bounded", "有界"),
    "sampled": SAMPLED,
}
SUPPORTS: Final = {
    "supported": Text("supported", "得到支持"),
    "contradicted": Text("contradicted", "与样本不符"),
    "undecided": Text("undecided", "尚无定论"),
}
"""What a sample says of a stated figure. It is never `proved`."""
STANDINGS: Final = VERDICTS | {
    kind: Text("sampled: {it}", "抽样：{it}").format(it=words) for kind, words in SUPPORTS.items()
}
"""The words for each `Result.standing`."""
SAMPLES: Final = Text("Measured on sampled games, not proved", "抽样测得，并非证明")
OURS: Final = Text("our sentence, not the book's", "我们的说法，不是原书的")
NO_CLAIM: Final = Text("No claim is about that number of players.", "没有适用于这个人数的断言。")
ONLY_THE_FORMULA: Final = Text(
    "Each verdict answers the question about the formula shown. Nothing checks that the sentence "
    "above it says the same.",
    "每个结论回答的是关于所列式子的问题；上面那句话是否与式子同义，程序并不检查。",
)
_GROUNDS = {
    "witness": Text("by a game that the engine has replayed", "有引擎重放过的对局为证"),
    "both": Text(
        "a replayed game reaches it, and {shows}none goes beyond",
        "有重放过的对局达到此值，{shows}没有对局能超越",
    ),
    "enumeration": Text("exact, over every tide order", "穷举所有潮汐顺序的精确值"),
    "arithmetic": Text("by arithmetic on the components", "按配件数据计算"),
    "none": Text("neither shown true nor shown false", "既未证明成立，也未证明不成立"),
}
_NO_GAME = Text("{shows}no game has this", "{shows}没有这样的对局")
_NO_EXCEPTION = Text("{shows}no game breaks it", "{shows}没有任何对局违反它")
_SOLVER = Text("z3 shows that ", "z3 证明")
_SEARCH = Text("a search of every state shows that ", "穷举全部状态证明")
_VALUES = {
    "maximum": Text("the most is {value}", "最大为 {value}"),
    "minimum": Text("the least is {value}", "最小为 {value}"),
    "probability": Text("the chance is {value}", "概率为 {value}"),
    "best_chance": Text("the best chance is {value}", "最大把握为 {value}"),
    "frequency": Text("in {value} of games", "占 {value} 的对局"),
    "average": Text("the average is {value}", "平均为 {value}"),
}
_BEST_FOUND = Text("the best found is {value}", "已找到的最佳值为 {value}")
_METHODS = {
    "search": Text(
        "Method: search, which plays every move in the engine.",
        "方法：搜索，即在引擎里试遍每种走法。",
    ),
    "unrolling": Text(
        "Method: unrolling, which gives the solver the games from their start.",
        "方法：展开，即把对局从开局起交给求解器。",
    ),
    "induction": Text(
        "Method: induction, which reasons from one {unit} to the next.",
        "方法：归纳，即从每一{unit}推到下一{unit}。",
    ),
}
_UNROLLED_FROM = Text(
    "Method: unrolling, which gives the solver the games from the record's position.",
    "方法：展开，即把对局从记录的局面起交给求解器。",
)
_CONTINUING = Text("only for the games that continue {record}", "仅限接续 {record} 的对局")
_STAND_IN_GAME = Text("the game uses stand-in components", "对局用的是代用配件")
_STAND_IN_ALONE = Text("for the stand-in components alone", "仅限代用配件")


def counts(players: Iterable[int]) -> Text:
    """Player counts, as in `1, 3-6 players`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(players), lambda p: p[1] - p[0])]
    spans = COMMA.join(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs)
    return Text("{n} player{s}", "{n} 人").format(n=spans, s="" if runs == [[1]] else "s")


def figure(value: int | Fraction | float, error: float | None = None) -> str:
    """A value. An exact chance also gets its percentage, and a decimal one its `error`."""
    if error:
        places = min(12, max(2, -floor(log10(error))))
        slack = Fraction(error) + abs(round(Fraction(value), places) - Fraction(value))
        return f"{value:.{places}f} ± {ceil(slack * 10**places) / 10**places:.{places}f}"
    return (
        f"{value} ({float(value):.1%})"
        if isinstance(value, Fraction) and 0 < value < 1
        else str(value)
    )


def value(result: Result) -> str | None:
    """A result's value, if it has one."""
    if result.value is None:
        return None
    if result.verdict != "sampled":
        return figure(result.value, result.error)
    return f"{result.value:.2{'%' if result.claim.kind == 'frequency' else 'f'}}"


def measure(result: Result) -> Text | None:
    """A result's value, with what it is the value of, as in `the least is 3`."""
    if result.value is None:
        return None
    is_open = result.claim.is_extreme and result.grounds != "both"
    return (_BEST_FOUND if is_open else _VALUES[result.claim.kind]).format(value=value(result))


def grounds(result: Result, detail: bool = False) -> Text:
    """What a verdict rests on, and which components it is about if the game has stand-ins.

    Only in `detail` does it name the solver.
    """
    parts = [_evidence(result, detail)]
    if result.start:
        parts.append(_CONTINUING.format(record=result.start.name))
    if result.claim.any_components and (result.has_proof or result.depth):
        parts.append(Text("for any component set", "适用于任何配件"))
    if result.caveat and result.verdict != "unknown":
        parts.append(_STAND_IN_GAME if result.witness else _STAND_IN_ALONE)
    return SEMICOLON.join(parts)


def _evidence(result: Result, detail: bool) -> Text:
    if result.account:
        return result.account.grounds
    if result.verdict == "bounded":
        unit = definition_of(result.claim.game).unit
        within = Text(
            "no witness within {n} {unit}{s}; longer games are open",
            "{n} {unit}内没有见证对局，更长的对局尚无结论",
        )
        if result.bounds != (None, None):
            within = Text(
                "no game goes beyond the best found within {n} {unit}{s}; longer games are open",
                "{n} {unit}内没有对局超过已找到的最佳值，更长的对局尚无结论",
            )
        return within.format(n=result.depth, unit=unit, s="" if result.depth == 1 else "s")
    no_game = _NO_EXCEPTION if result.verdict == "proved" else _NO_GAME
    shows = _SEARCH if result.method == "search" else _SOLVER if detail else NOTHING
    return _GROUNDS.get(result.grounds, no_game).format(shows=shows)


def method(result: Result) -> Text | None:
    """Which method gave a verdict, if one did. It is for those who ask for detail."""
    if result.method is None or result.verdict == "unknown" or result.account:
        return None
    how = _METHODS[result.method]
    if result.start and result.method == "unrolling":
        how = _UNROLLED_FROM
    return how.format(unit=definition_of(result.claim.game).unit)


def remark(result: Result, detail: bool = False) -> Text | None:
    """A result's remark. How an induction went is only for those who ask for `detail`."""
    is_technical = result.has_proof and result.method == "induction"
    return result.remark if detail or not is_technical else None


def outcome(results: Sequence[Result]) -> Text:
    """One verdict that several counts share, as in `proved for 3-6 players (the most is 2)`."""
    first = results[0]
    said = Text("{verdict} for {counts}", "{counts}：{verdict}").format(
        verdict=VERDICTS[first.verdict], counts=counts(result.players for result in results)
    )
    found = measure(first)
    return Text("{said} ({it})", "{said}，{it}").format(said=said, it=found) if found else said


def alike(results: Iterable[Result], detail: bool = False) -> list[list[Result]]:
    """One claim's results, with the counts that have the same outcome together."""
    groups: dict[object, list[Result]] = {}
    for r in results:
        notes = (
            surprise(r),
            grounds(r),
            detail and method(r),
            remark(r, detail),
            r.warnings,
            r.account,
        )
        groups.setdefault((r.verdict, r.value, r.expected, r.depth, notes), []).append(r)
    return list(groups.values())


def by_claim(results: Iterable[Result]) -> Iterator[tuple[Claim, list[Result]]]:
    """Each claim, with its results."""
    return ((claim, list(group)) for claim, group in groupby(results, lambda r: r.claim))


def terms(
    edition: Edition[Any, Any], spelled: bool = False, beside: Edition[Any, Any] | None = None
) -> Text:
    """How an edition differs from the book's under the default rulings.

    If `spelled`, one or two rulings are given by their questions and answers. A default ruling is
    named too, if the edition that it stands `beside` has another option.
    """
    spec = edition.numbers.spec
    chosen, other = edition.rulings.as_dict(), (beside or edition).rulings.as_dict()
    changes = [
        (name, option)
        for name, option in chosen.items()
        if not option == other[name] == spec.rulings[name].default
    ]
    parts = []
    if spelled and 0 < len(changes) <= 2:
        reading = Text("the reading “{it}”", "读法“{it}”")
        parts += [reading.format(it=answered(spec, *change)) for change in changes]
    elif changes:
        listed = COMMA.join(setting(spec, *change) for change in changes)
        parts.append(Text("rulings {list}", "裁定 {list}").format(list=listed))
    elif spec.rulings:
        parts.append(Text("the default rulings", "默认裁定"))
    if edition.variants:
        listed = COMMA.join(variant_name(spec, name) for name in edition.variants)
        parts.append(Text("variant {list}", "变体 {list}").format(list=listed))
    if house := edition.numbers.changes():
        names = [number_name(edition.numbers, key) for key in house]
        is_own = not definition_of(spec.game).is_shipped
        if is_own and not any(isinstance(value, dict) for value in house.values()):
            listed = COMMA.join(
                map(Text(" = ", " = ").join, zip(names, house.values(), strict=True))
            )
            parts.append(Text("{list}", "数值 {list}").format(list=listed))
        else:
            listed = COMMA.join(names)
            parts.append(Text("house numbers for {list}", "自定数值 {list}").format(list=listed))
    return SEMICOLON.join(parts or [Text("the usual rules", "通常的规则")])


def skip_notes(skipped: Iterable[Skipped]) -> list[Text]:
    """A sentence for each reason why claims cannot apply."""
    ids: dict[tuple[Text, tuple[int, ...]], list[Text]] = {}
    for claim, players, why in skipped:
        ids.setdefault((why, players), []).append(claim_name(claim))
    note = Text(
        "Skipped for {counts}: {ids}. {cause}: {why}.",
        "已跳过（{counts}）：{ids}。{cause}：{why}。",
    )
    return [
        note.format(
            counts=counts(players),
            ids=COMMA.join(names),
            cause=Text("They cannot apply" if names[1:] else "It cannot apply", "无法适用"),
            why=why,
        )
        for (why, players), names in ids.items()
    ]


def ours(results: Sequence[Result]) -> Text | None:
    """That a claim's sentence goes beyond the book's, if it does for any of these counts."""
    beyond = results[0].claim.ours
    players = [result.players for result in results if result.players in beyond]
    if not players:
        return None
    line = Text(
        "This sentence is ours, not the book's. {book}", "这句话是我们的，不是原书的。{book}"
    )
    if len(players) < len(results):
        line = Text(
            "For {counts} this sentence is ours, not the book's. {book}",
            "就 {counts}而言，这句话是我们的，不是原书的。{book}",
        )
    return line.format(counts=counts(players), book=beyond[players[0]])


def reach(results: Sequence[Result]) -> Text:
    """What a claim ranges over, and whose it is, in a few words for a list of claims."""
    claim = results[0].claim
    parts = [RANGES[claim.kind]]
    if claim.start:
        parts.append(Text("from {record}", "自 {record} 起").format(record=claim.start.name))
    if claim.players:
        parts.append(counts(result.players for result in results))
    if claim.rulings or claim.variants or claim.house:
        parts.append(Text("under {terms}", "按{terms}").format(terms=terms(results[0].edition)))
    if all(result.players in claim.ours for result in results):
        parts.append(OURS)
    return Text("({it})", "（{it}）").format(it=SEMICOLON.join(parts))


def surprise(result: Result) -> Text | None:
    """That a verdict is not the one expected; and if the user's rules are the cause, that."""
    if not result.is_surprise:
        return None
    usual = STANDINGS[result.expected or ""]
    if not result.is_changed:
        return Text("Expected: {verdict}.", "预期是：{verdict}。").format(verdict=usual)
    own, book = result.edition, result.books_edition
    differences = (
        (Text("rulings", "裁定"), own.rulings != book.rulings),
        (Text("variants", "变体"), own.variants != book.variants),
        (Text("house rules", "房规"), own.numbers != book.numbers),
    )
    cause = every([name for name, differs in differences if differs])
    line = Text(
        "Your {cause} change this: in the book's own edition it is {verdict}.",
        "你的{cause}改变了这个结论：原书版本下是{verdict}。",
    )
    if not result.claim.is_shipped:
        line = Text(
            "Your {cause} may be why: under the game's usual rules it is expected to be {verdict}.",
            "原因可能是你的{cause}：按游戏通常的规则，预期是{verdict}。",
        )
        return line.format(cause=cause, verdict=usual)
    if book.caveat:
        line = Text(
            "Your {cause} change this: in the book's game with our stand-in set it is {verdict}.",
            "你的{cause}改变了这个结论：按原书规则和我们的代用配件是{verdict}。",
        )
    if not result.is_books_count:
        line = Text(
            "Your {cause} change this: for the book's own player counts it is {verdict}.",
            "你的{cause}改变了这个结论：按原书的人数是{verdict}。",
        )
    return line.format(cause=cause, verdict=usual)


BLAMES: Final[dict[Blame, Text]] = {
    "book": Text("What the book gets wrong", "规则书说错了什么"),
    "ours": Text(
        "Sentences of our own that are false; the book says less",
        "我们自己的说法中不成立的（原书没有说到这个程度）",
    ),
    "author": Text("What is false", "不成立的断言"),
    "edition": Text("What your rulings and house rules change", "你的裁定和房规改变了什么"),
}
"""The heading under which a refuted claim stands."""


class Correction(NamedTuple):
    """A refuted claim's results, and those of each claim that is proved in its place."""

    wrong: list[Result]
    instead: list[list[Result]]


def corrections(results: Sequence[Result], blame: Blame | None = None) -> list[Correction]:
    """What these results show to be false, by anyone's fault or by one's, and what is true."""
    proved = {
        claim.id: [r for r in group if r.verdict == "proved"] for claim, group in by_claim(results)
    }
    return [
        Correction(wrong, [proved[name] for name in claim.instead if proved.get(name)])
        for claim, group in by_claim(results)
        if (wrong := [r for r in group if r.blame and blame in (None, r.blame)])
    ]
