"""Findings from the rules that never take effect."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.rulebook import printed
from mermaid_rules.core.text import GAP, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.verify.wording import counts
from mermaid_rules.workbench import dead
from mermaid_rules.workbench.findings.finding import (
    BOOK,
    EDITION,
    RULES,
    Evidence,
    Fact,
    Finding,
    rule_evidence,
)

DEAD: Final = Evidence("dead-rules", Text("the dead rules", "不生效的规则"))
_TITLE: Final = Text("“{rule}” never applies", "“{rule}”从不生效")
_NEVER: Final = Text(
    "Proved for {counts}: it takes effect in no game.", "{counts}，已证明：它在任何对局里都不生效。"
)
_UNCHECKED: Final = Text("This report did not check {counts}.", "本报告没有检查 {counts}。")
_IGNORE: Final = Text("With {counts}, “{rule}” never applies.", "{counts}局里，“{rule}”不会生效。")
_ADVICE: Final = Text(
    "Add this to the rule; or strike it out, or change the numbers so that it can apply.",
    "把这句话加在该规则之后；也可以删去它，或调整数值让它能够生效。",
)


def from_dead_rules(
    lives: Sequence[dead.Life],
    definition: Definition[Any],
    edition: Edition[Any, Any],
    wording: Mapping[str, Text],
) -> Iterator[Finding]:
    """One for each rule that is dead at every count checked; or for a dead tier of a live rule."""
    ours, book = definition.rulebook(edition, wording), definition.rulebook(definition.standard())
    groups = dead.sections(lives)["dead"]
    whole = {group[0].rule for group in groups if group[0].tier is None}
    unchecked = sorted({*definition.counts(edition)} - {life.players for life in lives})
    for group in groups:
        life = group[0]
        if life.tier is not None and life.rule in whole:
            continue
        reading = ours[life.rule]
        speaker = BOOK if reading.says == printed(book.get(life.rule)) else EDITION
        if speaker == BOOK and (reading.rule.standing != "stated" or reading.rule.assumes):
            speaker = Text("We read the book as", "我们对原书的理解")
        dead_for = counts(each.players for each in group if each.status == "dead")
        never = [_NEVER.format(counts=dead_for)]
        never += [_UNCHECKED.format(counts=counts(unchecked))] if unchecked else []
        yield Finding(
            kind="never_applies",
            title=_TITLE.format(rule=life.title),
            speaker=speaker if reading.rule.source else RULES,
            says=reading.says,
            source=reading.rule.source,
            facts=(Fact("proved", GAP.join(never)),),
            fix=_IGNORE.format(counts=dead_for, rule=life.title),
            note=_ADVICE,
            evidence=(DEAD, rule_evidence(life.rule, reading.rule.title)),
            dead_rule=life.id,
        )
