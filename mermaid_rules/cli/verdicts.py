"""Shows claims' results to a person."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from mermaid_rules.cli.output import Printer
from mermaid_rules.cli.witnesses import show_witness
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, COMMA, GAP, SEMICOLON, Text
from mermaid_rules.verify import wording
from mermaid_rules.verify.claim_words import claim_name, formula
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.improving.wording import shortfall
from mermaid_rules.verify.results import Blame, Result
from mermaid_rules.workbench.readings.rescue import other_reading

STYLES = dict.fromkeys(wording.VERDICTS, "yellow")
STYLES |= {"proved": "green", "refuted": "red", "sampled": "blue"}
_UNDER = Text("under {terms}", "按{terms}")
_HERE = {
    "refuted": Text("False under your rules", "按你的规则不成立"),
    "proved": Text("True under your rules", "按你的规则成立"),
}
_TRUE = {False: Text("True", "对"), True: Text("True with a changed rule", "改规则后才对")}
_ENDS = {
    False: Text("Unknown, or not as expected: {ids}.", "未知或不合预期：{ids}。"),
    True: Text("Changed by your rules: {ids}.", "因你的规则而改变：{ids}。"),
}
_Line = tuple[Text, str | None, int]
"""A sentence, its style and its indent."""


def show_question(printer: Printer, claim: Claim, edition: Edition[Any, Any] | None = None) -> None:
    """What a verdict answers: the formula, and what it ranges over."""
    printer.say(claim.question, indent=2)
    printer.say(formula(claim, edition), "cyan", indent=4)


def show_each(printer: Printer, results: Sequence[Result], games: int, detail: bool) -> None:
    """Each claim in full, with so many witnesses, and then the findings.

    `detail` adds the solver and its method.
    """
    printer.say(wording.ONLY_THE_FORMULA, wrap=True)
    printer.say()
    for _, group in wording.by_claim(results):
        _show_claim(printer, group, games, detail)
    show_findings(printer, results)
    show_tally(printer, results)


def _show_claim(printer: Printer, results: Sequence[Result], games: int, detail: bool) -> None:
    claim = results[0].claim
    printer.say(COLON.join([claim_name(claim), results[0].says]), "bold")
    notes = [definition_of(claim.game).spec.cite(claim.source)] if claim.source else []
    notes += own_terms(results[0])
    if notes:
        printer.say(SEMICOLON.join(notes), "dim", indent=2)
    if ours := wording.ours(results):
        printer.say(ours, indent=2)
    show_question(printer, claim, results[0].edition)
    for group in wording.alike(results, detail):
        first = group[0]
        line = Text("{outcome}: {grounds}.", "{outcome}（{grounds}）。")
        line = line.format(outcome=wording.outcome(group), grounds=wording.grounds(first, detail))
        printer.say(line, STYLES[first.verdict], indent=2)
        if detail and (method := wording.method(first)):
            printer.say(method, indent=4)
        for depth, words in first.account.lines if first.account else ():
            printer.say(words, indent=4 + 2 * depth)
        show_notes(printer, first, detail)
    if games and (shown := next((result for result in results if result.witness), None)):
        show_witness(printer, shown)
        if fewer := shortfall(shown, games):
            printer.say(fewer, "yellow", indent=2)
    printer.say()


def show_notes(printer: Printer, result: Result, detail: bool = False) -> None:
    """What must not be missed beside a verdict: a remark, a surprise, and any warning."""
    if remark := wording.remark(result, detail):
        printer.say(remark, indent=4)
    if surprise := wording.surprise(result):
        if result.is_changed:
            printer.say(surprise, "yellow", indent=4)
        else:
            printer.say(Text("! {it}", "! {it}").format(it=surprise), "bold red", indent=4)
    for warning in result.warnings:
        printer.say(Text("! Warning: {w}", "! 警告：{w}").format(w=warning), "yellow", indent=4)


def show_findings(
    printer: Printer,
    results: Sequence[Result],
    blames: Iterable[Blame] = tuple(wording.BLAMES),
    spelled: bool = True,
) -> None:
    """What is false, by whose fault; what the user's rules change; and what samples say.

    If `spelled`, a ruling is given by its question and answer.
    """
    for blame in blames:
        found = _changes(results) if blame == "edition" else _corrections(results, blame, spelled)
        if lines := list(found):
            printer.say(wording.BLAMES[blame], "bold underline")
            for line in lines:
                printer.say(*line)
            printer.say()
    if len(tested := [result for result in results if result.support]) > 1:
        printer.say(wording.SAMPLES, "bold underline")
        for support, words in wording.SUPPORTS.items():
            for _, group in wording.by_claim(r for r in tested if r.support == support):
                label = Text(words.en.capitalize(), words.zh)
                printer.say(_statement(label, group, cited=True), indent=2)
        printer.say()


def show_tally(printer: Printer, results: Sequence[Result]) -> None:
    """The count of verdicts, and which claims are not as expected."""
    tally = Counter(result.verdict for result in results)
    verdicts = COMMA.join(
        Text("{n} {v}", "{v} {n} 项").format(n=n, v=wording.VERDICTS[v]) for v, n in tally.items()
    )
    findings = [result for result in results if result.is_finding]
    ends = [
        words.format(ids=COMMA.join(ids))
        for changed, words in _ENDS.items()
        if (ids := dict.fromkeys(claim_name(r.claim) for r in findings if r.is_changed == changed))
    ]
    total = Text(
        "Verdicts, one for each claim and player count: {verdicts}. {end}",
        "按断言和人数计：{verdicts}。{end}",
    )
    end = GAP.join(ends or [Text("Nothing unexpected.", "没有意外。")])
    printer.say(total.format(verdicts=verdicts, end=end), "bold red" if findings else "bold green")


def _corrections(results: Sequence[Result], blame: Blame, spelled: bool) -> Iterator[_Line]:
    for wrong, instead in wording.corrections(results, blame):
        yield _statement(Text("False", "错"), wrong, True, spelled), "red", 2
        if rescue := other_reading(wrong):
            yield rescue, None, 4
        for right in instead:
            is_mended = right[0].edition != wrong[0].edition
            label = _TRUE[is_mended]
            yield (
                _statement(label, right, False, spelled, wrong[0] if is_mended else None),
                "green",
                4,
            )


def _changes(results: Sequence[Result]) -> Iterator[_Line]:
    changed = [result for result in results if result.is_changed or result.blame == "edition"]
    for _, group in wording.by_claim(r for r in changed if not r.claim.is_figures):
        for verdict, label in _HERE.items():
            if alike := [result for result in group if result.verdict == verdict]:
                yield _statement(label, alike), "yellow", 2
    if figures := dict.fromkeys(claim_name(r.claim) for r in changed if r.claim.is_figures):
        line = Text(
            "The standard game's figures no longer apply in: {ids}.",
            "标准规则的数字在下列断言中不再适用：{ids}。",
        )
        yield line.format(ids=COMMA.join(figures)), None, 2


def _statement(
    label: Text,
    results: Sequence[Result],
    cited: bool = False,
    spelled: bool = True,
    beside: Result | None = None,
) -> Text:
    """A claim's sentence, with all that limits it: its counts, its rules, and its components.

    Its rules are set against those of the result that it stands `beside`.
    """
    first = results[0]
    where = [wording.counts(result.players for result in results)]
    if beside:
        where.append(_UNDER.format(terms=wording.terms(first.edition, spelled, beside.edition)))
    else:
        where += own_terms(first, spelled)
    where += [Text("from {it}", "自 {it} 起").format(it=first.start.name)] if first.start else []
    where += [Text("stand-in components", "代用配件")] if first.caveat else []
    if cited and first.claim.source:
        where.append(definition_of(first.claim.game).spec.cite(first.claim.source))
    line = Text("{label}: {says} [{where}]", "{label}：{says}［{where}］")
    return line.format(label=label, says=first.says, where=SEMICOLON.join(where))


def own_terms(result: Result, spelled: bool = True) -> list[Text]:
    """The rules that a claim fixes for itself, if it fixes any."""
    has_own = result.claim.rulings or result.claim.variants or result.claim.house
    return [_UNDER.format(terms=wording.terms(result.edition, spelled))] if has_own else []
