"""Repairs in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from mermaid_rules.core import choices
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, COMMA, GAP, SEMICOLON, Text
from mermaid_rules.core.wording import listed
from mermaid_rules.formats.records import Fault
from mermaid_rules.verify import wording
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.claim_words import claim_name, formula_keys
from mermaid_rules.workbench.naming import setting_called
from mermaid_rules.workbench.repair.changes import Change, Range
from mermaid_rules.workbench.repair.claims import ClaimRepair
from mermaid_rules.workbench.repair.edits import Edit, MoveRepair
from mermaid_rules.workbench.repair.records import RecordRepair
from mermaid_rules.workbench.repair.terms import TermsRepair

Line = tuple[int, Text]
"""A depth of indentation, and a sentence."""

_UNWRITTEN = Text("(not written)", "（不写）")
_FROM_TO = Text("{name}: {old} -> {new}", "{name}：{old} → {new}")


def change(made: Change, edition: Edition[Any, Any]) -> Text:
    """One change to an edition, as in `hand.trek: 1 -> 3`. A ruling's has its question too."""
    spec, name = edition.numbers.spec, setting_called(edition, made.key)
    if made.kind == "variant":
        return Text("variant {name}", "变体“{name}”").format(name=name)
    if made.kind == "number":
        old, new = (list(v) if isinstance(v, tuple) else v for v in (made.old, made.new))
        return _FROM_TO.format(name=name, old=old, new=new)
    old, new = (choices.option_name(spec, made.key, option) for option in (made.old, made.new))
    return Text("ruling {it} ({answer})", "裁定 {it}（{answer}）").format(
        it=_FROM_TO.format(name=name, old=old, new=new),
        answer=choices.answered(spec, made.key, made.new),
    )


def changes(made: Sequence[Change], edition: Edition[Any, Any]) -> Text:
    """Several changes on one line."""
    if not made:
        return Text("as they are", "保持原样")
    return SEMICOLON.join(change(each, edition) for each in made)


def edit(made: Edit) -> Text:
    """One changed move."""
    entry, old, new = map(Text, (made.entry, made.old, made.new), made.chinese)
    old, new = (each if each.en else _UNWRITTEN for each in (old, new))
    return Text("Round {n}, {it}", "第 {n} 轮，{it}").format(
        n=made.round, it=_FROM_TO.format(name=entry, old=old, new=new)
    )


def _ranges(ranges: Sequence[Range], edition: Edition[Any, Any]) -> Text:
    return listed([each.written(edition.numbers) for each in ranges])


def record_lines(repair: RecordRepair) -> Iterator[Line]:
    """All that there is to say of a record's repairs."""
    if not repair.terms:
        legal = Text("{file}: legal; there is nothing to repair.", "{file}：合法，无需修复。")
        yield 0, legal.format(file=repair.file)
        return
    count = Text("{file}: {n} fault{s}", "{file}：{n} 处违规")
    yield 0, count.format(file=repair.file, **_plural(len(repair.faults)))
    yield from ((1, _fault(fault, repair.edition)) for fault in repair.faults)
    yield from _move_lines(repair.moves, repair.edition)
    yield from _terms_lines(repair.terms, repair.edition)
    if repair.edition.caveat:
        yield 0, repair.edition.caveat


def _plural(n: int) -> dict[str, object]:
    return {"n": n, "s": "" if n == 1 else "s"}


def _fault(fault: Fault, edition: Edition[Any, Any]) -> Text:
    where = definition_of(edition.numbers.spec.game).scene_name(fault.round)
    return Text("{where}: {why}.", "{where}：{why}。").format(where=where, why=fault.message)


def _move_lines(moves: MoveRepair | None, edition: Edition[Any, Any]) -> Iterator[Line]:
    if moves is None:
        cannot = Text(
            "The search for changed moves does not apply to {game}: only other rules are tried.",
            "改动走法的搜索不适用于{game}：只尝试改动规则。",
        )
        yield 0, cannot.format(game=choices.game_name(edition.numbers.spec))
        return
    if moves.obstacle:
        fixed = Text(
            "No change of moves can mend it: {why}. Correct this first:",
            "改动走法无法修复：{why}。请先改正这一处：",
        ).format(why=moves.why)
        yield from ((0, fixed), (1, _fault(moves.obstacle, edition)))
        return
    fewest = Text(
        "Changing {n} move{s} makes it legal, and no fewer will do (proved):",
        "改动 {n} 步即合法，且不能更少（已证明）：",
    )
    cut = Text(
        "Changing {n} move{s} makes it legal. The search was cut: it takes at least {least}, and "
        "--effort allows a longer one.",
        "改动 {n} 步即合法。搜索被截断：至少需要 {least} 步；可用 --effort 延长搜索。",
    )
    said = fewest if moves.is_fewest else cut
    yield 0, said.format(least=moves.at_least, **_plural(len(moves.edits)))
    yield from ((1, edit(each)) for each in moves.edits)


def _terms_lines(terms: TermsRepair, edition: Edition[Any, Any]) -> Iterator[Line]:
    if terms.options:
        one = Text("As it stands, it is legal with this change:", "不改走法，作如下改动即合法：")
        any_of = Text(
            "As it stands, it is legal with any one of these:", "不改走法，作下列任一项改动即合法："
        )
        yield 0, any_of if terms.options[1:] else one
        yield from ((1, changes(option, edition)) for option in terms.options)
    elif not terms.tried:
        yield 0, Text("There is no ruling or number to change.", "没有可改动的裁定或数值。")
        return
    else:
        none = Text(
            "No change of rules that was tried makes it legal as it stands.",
            "试过的规则改动都不能使它原样合法。",
        )
        yield 0, none
        if terms.nearest:
            nearest = Text(
                "Nearest, with {n} fault{s} left: {it}", "最接近的（还剩 {n} 处违规）：{it}"
            )
            yield (
                1,
                nearest.format(it=changes(terms.nearest, edition), **_plural(terms.faults_left)),
            )
    spec = edition.numbers.spec
    kinds = [Text("the rulings", "裁定")] * bool(spec.rulings)
    kinds += [Text("the variants", "变体")] * bool(spec.ids("variant"))
    ranges = Text("the ranges ({it})", "数值范围（{it}）").format(it=_ranges(terms.ranges, edition))
    kinds += [ranges] * bool(terms.ranges)
    some = Text("up to {most} at once of {kinds}", "{kinds}中至多同时改 {most} 项")
    parts = [some.format(most=terms.most, kinds=COMMA.join(kinds))] * bool(kinds)
    if terms.any_one_number and edition.numbers.wholes():
        parts.append(Text("any one whole number, moved by up to 12", "任一整数单独增减至多 12"))
    tried = Text("Tried {n}: {what}.", "共试 {n} 种：{what}。")
    if parts:
        yield 1, tried.format(n=terms.tried, what=SEMICOLON.join(parts))


def claim_lines(repair: ClaimRepair) -> Iterator[Line]:
    """All that there is to say of a repair of claims."""
    yield 0, Text("Wanted", "目标")
    goals = sorted(repair.goals, key=lambda goal: goal.claim.id)
    for (claim, verdict), group in groupby(goals, lambda goal: (goal.claim, goal.verdict)):
        wanted = Text("{id} {verdict} for {counts}: {says}", "{id}（{counts}）{verdict}：{says}")
        counts = wording.counts(goal.players for goal in group)
        verdict_ = wording.VERDICTS[verdict]
        says = claim.says_under(edition_for(claim, repair.edition))
        yield 1, wanted.format(id=claim_name(claim), verdict=verdict_, counts=counts, says=says)
        keys = formula_keys(claim, edition_for(claim, repair.edition)).items()
        yield 2, GAP.join([claim.question, SEMICOLON.join(map(COLON.join, keys))])
    yield 0, _headline(repair)
    yield from ((1, change(each, repair.edition)) for each in repair.changes or ())
    if repair.changes is not None:
        yield 0, _VERIFIED if repair.is_verified else _UNVERIFIED
    for claim, results in wording.by_claim(sorted(repair.results, key=lambda r: r.claim.id)):
        outcomes = SEMICOLON.join(map(wording.outcome, wording.alike(results)))
        yield 1, Text("{id}: {it}", "{id}：{it}").format(id=claim_name(claim), it=outcomes)
    if repair.changes != ():
        yield 0, Text("The search", "搜索范围")
        yield from ((1, each) for each in _search(repair))
    if repair.edition.caveat:
        yield 0, repair.edition.caveat


_VERIFIED = Text("Verified by check:", "已重新判定，验证无误：")
_UNVERIFIED = Text("Not verified: check gives other verdicts.", "未通过验证：重新判定的结论不同。")


def _headline(repair: ClaimRepair) -> Text:
    if repair.changes is None and repair.unknown:
        return Text("No repair was found, but one may exist.", "没有找到修复方案，但它可能存在。")
    if repair.changes is None and repair.is_cut:
        return Text(
            "There is no repair within the ranges and {n} step{s} (proved); --steps allows more.",
            "{n} 步之内，范围内没有修复方案（已证明）；可用 --steps 放宽。",
        ).format(**_plural(repair.steps))
    if repair.changes is None:
        return Text(
            "There is no repair within the ranges (proved).", "范围内没有修复方案（已证明）。"
        )
    if not repair.changes:
        return Text("Nothing needs to change.", "无需任何改动。")
    if repair.unknown:
        return Text("A change that does it, not proved smallest:", "可行的改动（未证明最小）：")
    return Text("The smallest change within the ranges (proved):", "范围内最小的改动（已证明）：")


def _search(repair: ClaimRepair) -> Iterator[Text]:
    yield Text(
        "Smallest means the fewest steps of numbers, with the fewest rulings that they need.",
        "最小指数值增减的总步数最少，且在这组数值下改动的裁定最少。",
    )
    ranges = Text(
        "Ranges: {ranges}; up to {n} step{s} in all.", "范围：{ranges}；总共至多 {n} 步。"
    )
    still = Text("No number was allowed to move.", "没有允许改动的数值。")
    yield (ranges if repair.ranges else still).format(
        ranges=_ranges(repair.ranges, repair.edition), **_plural(repair.steps)
    )
    if own := dict.fromkeys(k for g in repair.goals for k in (*g.claim.rulings, *g.claim.house)):
        fixed = Text(
            "A claim keeps what it fixes for itself: {ids}.", "断言自带的条件不变：{ids}。"
        )
        yield fixed.format(ids=COMMA.join(setting_called(repair.edition, k) for k in own))
    if repair.settled:
        held = Text("Rulings held as you chose them: {ids}.", "按你的选择固定的裁定：{ids}。")
        yield held.format(ids=COMMA.join(setting_called(repair.edition, k) for k in repair.settled))
    yield Text("Sets of numbers ruled out by proof: {n}.", "经证明排除的数值组合：{n} 种。").format(
        n=repair.ruled_out
    )
    for numbers in repair.unknown:
        undecided = Text(
            "Unknown, and --budget may decide it: numbers {it}",
            "未知（增加 --budget 或可判定）：数值 {it}",
        )
        yield undecided.format(it=changes(numbers, repair.edition))
