"""Shows claims' results to a person."""

import tomllib
from collections import Counter
from collections.abc import Sequence

from mermaid_rules.cli.output import Printer
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.game import Game
from mermaid_rules.games import kit
from mermaid_rules.verify import wording
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.results import Result

_STYLES = {"proved": "green", "refuted": "red", "unknown": "yellow", "bounded": "yellow"}


def show_claim(printer: Printer, claim: Claim, results: Sequence[Result], witness: bool) -> None:
    """A claim in words, its verdicts and their grounds, and perhaps one witness."""
    printer.say(Text("{id}: {says}", "{id}：{says}").format(id=claim.id, says=claim.says), "bold")
    notes = [kit(claim.game).spec.cite(claim.source)] if claim.source else []
    if claim.rulings or claim.variants:
        notes.append(
            Text("under {terms}", "按{terms}").format(terms=wording.terms(results[0].edition))
        )
    if notes:
        printer.say(SEMICOLON.join(notes), "dim", indent=2)
    for group in wording.alike(results):
        first = group[0]
        line = Text("{outcome}: {grounds}.", "{outcome}（{grounds}）。")
        line = line.format(outcome=wording.outcome(group), grounds=wording.grounds(first))
        printer.say(line, _STYLES[first.verdict], indent=2)
        if first.remark:
            printer.say(first.remark, indent=4)
        if first.expected not in (None, first.verdict):
            surprise = Text("! Expected: {verdict}.", "! 预期是：{verdict}。")
            printer.say(
                surprise.format(verdict=wording.VERDICTS[first.expected or ""]),
                "bold red",
                indent=4,
            )
        for warning in first.warnings:
            printer.say(Text("! Warning: {w}", "! 警告：{w}").format(w=warning), "yellow", indent=4)
    if witness and (shown := next((result for result in results if result.witness), None)):
        show_witness(printer, shown)
    printer.say()


def show_witness(printer: Printer, result: Result) -> None:
    """Every move, as its record has it, and then what they mean for the player who matters."""
    assert result.witness
    game, document = Game.loads(result.witness), tomllib.loads(result.witness)
    rules = kit(result.claim.game)
    printer.say(
        Text("The game, for {counts}:", "见证对局（{counts}）：").format(
            counts=wording.counts([result.players])
        ),
        indent=2,
    )
    entries = document.get(rules.unit.en, [])
    keys = list(dict.fromkeys(key for entry in entries for key in entry))
    keys.sort(key=lambda key: any(key not in entry for entry in entries))
    rows = (
        [n, *(_plain(entry.get(key, "")) for key in keys)] for n, entry in enumerate(entries, 1)
    )
    printer.table([rules.unit, *keys], rows, indent=4)
    if result.seat is not None:
        story = [
            rules.narrate(e) for e in game.events() if e.seat == result.seat and rules.is_told(e)
        ]
        heading = Text("Follow {seat}:", "请看 {seat}：").format(seat=letter(result.seat))
        printer.say(Text(" ", "").join([heading, *story]), indent=4, wrap=True)


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_plain(entry)}" for key, entry in value.items())
    return " ".join(map(_plain, value)) if isinstance(value, list) else str(value)


def show_summary(printer: Printer, results: Sequence[Result], book: bool) -> None:
    """What is false and what is true instead, then the count of verdicts."""
    if corrections := wording.corrections(results):
        title = (
            Text("What the book gets wrong", "规则书说错了什么")
            if book
            else Text("What is false", "不成立的断言")
        )
        printer.say(title, "bold underline")
    for wrong, instead in corrections:
        printer.say(_statement(Text("False", "错"), wrong), "red", indent=2)
        for right in instead:
            printer.say(_statement(Text("True", "对"), right), "green", indent=4)
    if corrections:
        printer.say()
    tally = Counter(result.verdict for result in results)
    verdicts = COMMA.join(
        Text("{n} {v}", "{v} {n} 项").format(n=n, v=wording.VERDICTS[v]) for v, n in tally.items()
    )
    findings = list(dict.fromkeys(result.claim.id for result in results if result.is_finding))
    end = Text("Unknown, or not as expected: {ids}.", "未知或不合预期：{ids}。").format(
        ids=COMMA.join(findings)
    )
    total = Text(
        "Verdicts, one for each claim and player count: {verdicts}. {end}",
        "按断言和人数计：{verdicts}。{end}",
    )
    end = end if findings else Text("Nothing unexpected.", "没有意外。")
    printer.say(total.format(verdicts=verdicts, end=end), "bold red" if findings else "bold green")


def _statement(label: Text, results: Sequence[Result]) -> Text:
    claim = results[0].claim
    where = [wording.counts(result.players for result in results)]
    where += (
        [kit(claim.game).spec.cite(claim.source)] if claim.source and label.en == "False" else []
    )
    line = Text("{label}: {says} [{where}]", "{label}：{says}［{where}］")
    return line.format(label=label, says=claim.says, where=SEMICOLON.join(where))
