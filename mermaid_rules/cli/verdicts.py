"""Shows claims' results to a person."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence

from mermaid_rules.cli.output import Printer
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text
from mermaid_rules.define import Played
from mermaid_rules.game import Game
from mermaid_rules.verify import wording
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.results import Blame, Result
from mermaid_rules.workbench.readings.rescue import other_reading

_STYLES = {"proved": "green", "refuted": "red", "sampled": "blue"}
_UNDER = Text("under {terms}", "按{terms}")
_HERE = {
    "refuted": Text("False under your rules", "按你的规则不成立"),
    "proved": Text("True under your rules", "按你的规则成立"),
}
_ENDS = {
    False: Text("Unknown, or not as expected: {ids}.", "未知或不合预期：{ids}。"),
    True: Text("Changed by your rules: {ids}.", "因你的规则而改变：{ids}。"),
}
_RECORDED = Text("{name} ends with {unit} {n}.", "{name} 止于第 {n} {unit}。")
_MOVE = Text("move", "步")
_Line = tuple[Text, str | None, int]
"""A sentence, its style and its indent."""


def show_question(printer: Printer, claim: Claim) -> None:
    """What a verdict answers: the formula, and what it ranges over."""
    printer.say(claim.question, indent=2)
    printer.say(claim.formula, "cyan", indent=4)


def show_claim(printer: Printer, claim: Claim, results: Sequence[Result], witness: bool) -> None:
    """A claim in words and as a formula, its verdicts and their grounds, and perhaps a witness."""
    printer.say(COLON.join([claim.id, results[0].says]), "bold")
    notes = [definition_of(claim.game).spec.cite(claim.source)] if claim.source else []
    notes += _own_terms(results[0])
    if notes:
        printer.say(SEMICOLON.join(notes), "dim", indent=2)
    if ours := wording.ours(results):
        printer.say(ours, indent=2)
    show_question(printer, claim)
    for group in wording.alike(results):
        first = group[0]
        line = Text("{outcome}: {grounds}.", "{outcome}（{grounds}）。")
        line = line.format(outcome=wording.outcome(group), grounds=wording.grounds(first))
        printer.say(line, _STYLES.get(first.verdict, "yellow"), indent=2)
        for note in filter(None, (wording.method(first), first.remark)):
            printer.say(note, indent=4)
        for depth, words in first.account.lines if first.account else ():
            printer.say(words, indent=4 + 2 * depth)
        if surprise := wording.surprise(first):
            if first.is_changed:
                printer.say(surprise, "yellow", indent=4)
            else:
                printer.say(Text("! {it}", "! {it}").format(it=surprise), "bold red", indent=4)
        for warning in first.warnings:
            printer.say(Text("! Warning: {w}", "! 警告：{w}").format(w=warning), "yellow", indent=4)
    if witness and (shown := next((result for result in results if result.witness), None)):
        show_witness(printer, shown)
    printer.say()


def show_witness(printer: Printer, result: Result) -> None:
    """Every move, as its record has it, and then what they mean for the player who matters."""
    assert result.witness
    game, document = Game.loads(result.witness), tomllib.loads(result.witness)
    rules = definition_of(result.claim.game)
    printer.say(
        Text("The game, for {counts}:", "见证对局（{counts}）：").format(
            counts=wording.counts([result.players])
        ),
        indent=2,
    )
    entries = document.get(rules.unit.en, [])
    if "moves" in document:  # The default record has no rounds.
        printer.say(COMMA.join(document["moves"]) or "-", indent=4, wrap=True)
    keys = list(dict.fromkeys(key for entry in entries for key in entry))
    keys.sort(key=lambda key: any(key not in entry for entry in entries))
    rows = (
        [n, *(_plain(entry.get(key, "")) for key in keys)] for n, entry in enumerate(entries, 1)
    )
    if entries:
        printer.table([rules.unit, *keys], rows, indent=4)
    if result.start and (shared := _from_the_record(result.start, rules.unit)):
        printer.say(shared, indent=4)
    if result.seat is not None:
        own = (e for e in game.events() if e.seat == result.seat and not isinstance(e, Played))
        story = [rules.sentence(event, game.start.edition) for event in own if rules.is_told(event)]
        heading = Text("Follow {seat}:", "请看 {seat}：").format(seat=letter(result.seat))
        if not all(line.en.endswith((".", "!", "。", "！")) for line in story):
            who = COLON.join([letter(result.seat), ""])  # The default narration opens with it.
            bare = (Text(t.en.removeprefix(who.en), t.zh.removeprefix(who.zh)) for t in story)
            story = [SEMICOLON.join(bare)]
        if story:
            printer.say(Text(" ", "").join([heading, *story]), indent=4, wrap=True)


def _from_the_record(origin: Origin, unit: Text) -> Text | None:
    """How much of a witness is its origin, if that is more than a set-up."""
    document = tomllib.loads(origin.game.dumps())
    unit, key = (_MOVE, "moves") if "moves" in document else (unit, unit.en)
    played = len(document.get(key, ()))
    return _RECORDED.format(name=origin.name, unit=unit, n=played) if played else None


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_plain(entry)}" for key, entry in value.items())
    return " ".join(map(_plain, value)) if isinstance(value, list) else str(value)


def show_summary(printer: Printer, results: Sequence[Result]) -> None:
    """What is false, and by whose fault; what the user's rules change; the count of verdicts."""
    for blame, title in wording.BLAMES.items():
        if lines := [*(_changes(results) if blame == "edition" else _corrections(results, blame))]:
            printer.say(title, "bold underline")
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
    tally = Counter(result.verdict for result in results)
    verdicts = COMMA.join(
        Text("{n} {v}", "{v} {n} 项").format(n=n, v=wording.VERDICTS[v]) for v, n in tally.items()
    )
    findings = [result for result in results if result.is_finding]
    ends = [
        words.format(ids=COMMA.join(ids))
        for changed, words in _ENDS.items()
        if (ids := dict.fromkeys(r.claim.id for r in findings if r.is_changed == changed))
    ]
    total = Text(
        "Verdicts, one for each claim and player count: {verdicts}. {end}",
        "按断言和人数计：{verdicts}。{end}",
    )
    end = Text(" ", "").join(ends or [Text("Nothing unexpected.", "没有意外。")])
    printer.say(total.format(verdicts=verdicts, end=end), "bold red" if findings else "bold green")


def _corrections(results: Sequence[Result], blame: Blame) -> Iterator[_Line]:
    for wrong, instead in wording.corrections(results, blame):
        yield _statement(Text("False", "错"), wrong, cited=True), "red", 2
        if rescue := other_reading(wrong):
            yield rescue, None, 4
        for right in instead:
            yield _statement(Text("True", "对"), right, beside=wrong[0]), "green", 4


def _changes(results: Sequence[Result]) -> Iterator[_Line]:
    changed = [result for result in results if result.is_changed or result.blame == "edition"]
    for _, group in wording.by_claim(r for r in changed if not r.claim.is_figures):
        for verdict, label in _HERE.items():
            if alike := [result for result in group if result.verdict == verdict]:
                yield _statement(label, alike), "yellow", 2
    if figures := dict.fromkeys(r.claim.id for r in changed if r.claim.is_figures):
        line = Text(
            "The standard game's figures no longer apply in: {ids}.",
            "标准规则的数字在下列断言中不再适用：{ids}。",
        )
        yield line.format(ids=COMMA.join(figures)), None, 2


def _statement(
    label: Text, results: Sequence[Result], cited: bool = False, beside: Result | None = None
) -> Text:
    """A claim's sentence, with all that limits it: its counts, its rules, and its components."""
    first = results[0]
    where = [wording.counts(result.players for result in results)]
    if beside and beside.edition != first.edition:
        where.append(_UNDER.format(terms=wording.terms(first.edition)))
    else:
        where += _own_terms(first)
    where += [Text("from {it}", "自 {it} 起").format(it=first.start.name)] if first.start else []
    where += [Text("stand-in components", "代用配件")] if first.caveat else []
    if cited and first.claim.source:
        where.append(definition_of(first.claim.game).spec.cite(first.claim.source))
    line = Text("{label}: {says} [{where}]", "{label}：{says}［{where}］")
    return line.format(label=label, says=first.says, where=SEMICOLON.join(where))


def _own_terms(result: Result) -> list[Text]:
    has_own = result.claim.rulings or result.claim.variants or result.claim.house
    return [_UNDER.format(terms=wording.terms(result.edition))] if has_own else []
