"""Puts findings in order, each matter once, and sets aside those that an edition has mended."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple, get_args

from attrs import evolve

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.rulebook import printed
from mermaid_rules.core.spec import Rule, cited_lines
from mermaid_rules.core.text import SPACE, Text
from mermaid_rules.define.definition import Definition
from mermaid_rules.workbench.findings.finding import BOOK, KINDS, Basis, Finding

_OF_A_PASSAGE: Final = ("unreachable", "never_applies")
"""The kinds that are about what a passage sets up, such as a table of ratings or of bonuses."""
_NOT_SO: Final = Text("Not so: “{says}”", "不成立：“{says}”")
_REWRITTEN: Final = Text(
    "This edition rewrites the rule “{rule}”, so the book's words no longer stand. That does not "
    "show that the new words are true.",
    "本版改写了规则“{rule}”，原书的说法已不再适用；但这不表示新的说法一定成立。",
)


class Ranking(NamedTuple):
    open: tuple[Finding, ...]
    """The worst first."""
    mended: tuple[Finding, ...]


def rank(
    found: Iterable[Finding],
    definition: Definition[Any],
    edition: Edition[Any, Any],
    wording: Mapping[str, Text],
) -> Ranking:
    """By kind; then by how firm the evidence is, by weight, and by the book's order."""
    rewritten = _rewritten(definition, edition, wording)
    every = [_superseded(each, definition, rewritten) for each in found]
    standing = (each for each in _merged(f for f in every if not f.mended) if each.facts)
    mended = _merged(f for f in every if f.mended and (f.says or f.facts))
    return Ranking(
        *(
            tuple(_finished(each, definition) for each in sorted(group, key=_order))
            for group in (standing, mended)
        )
    )


def _order(finding: Finding) -> tuple[float, ...]:
    firmest = min((get_args(Basis).index(fact.basis) for fact in finding.facts), default=0)
    return [*KINDS].index(finding.kind), firmest, -finding.weight, min(finding.lines, default=0)


def _finished(finding: Finding, definition: Definition[Any]) -> Finding:
    """With a title, and with numbers on links that would read alike."""
    labels = [each.label for each in finding.evidence]
    evidence = (
        each._replace(label=SPACE.join([each.label, labels[: at + 1].count(each.label)]))
        if labels.count(each.label) > 1
        else each
        for at, each in enumerate(finding.evidence)
    )
    finding = evolve(finding, evidence=tuple(evidence))
    if finding.title:
        return finding
    if finding.says and finding.claims and not finding.mended:
        return evolve(finding, title=_NOT_SO.format(says=finding.says))
    is_cited = finding.lines and definition.spec.book.lines
    return evolve(
        finding, title=definition.spec.cite(finding.source) if is_cited else KINDS[finding.kind]
    )


def _merged(found: Iterable[Finding]) -> list[Finding]:
    """A verdict joins the erratum, dead rule or sample that is about the same matter."""
    kept: list[Finding] = []
    for each in sorted(found, key=lambda finding: (not finding.says, bool(finding.restated))):
        at = next((at for at, host in enumerate(kept) if _takes_in(host, each)), None)
        if at is None:
            kept.append(each)
        else:
            kept[at] = _joined(kept[at], each)
    return kept


def _takes_in(host: Finding, other: Finding) -> bool:
    if other.erratum or other.dead_rule:
        return False
    if host.erratum:
        return bool({*host.claims} & {*other.claims})
    return host.kind == other.kind and host.kind in _OF_A_PASSAGE and bool(host.lines & other.lines)


def _joined(host: Finding, other: Finding) -> Finding:
    """The host keeps its own words and its fix, and gains the other's facts and evidence."""
    facts = other.restated or other.facts
    if host.restated:  # Two verdicts: the fix of either is now among the facts.
        host = evolve(host, facts=host.restated, restated=(), fix=None, note=None)
    every = sorted(dict.fromkeys([*host.facts, *facts]), key=lambda fact: fact.basis == "sampled")
    return evolve(
        host,
        facts=tuple(every),
        note=host.note or (None if other.fix else other.note),
        evidence=tuple(dict.fromkeys([*host.evidence, *other.evidence])),
        claims=tuple(dict.fromkeys([*host.claims, *other.claims])),
    )


def _rewritten(
    definition: Definition[Any], edition: Edition[Any, Any], wording: Mapping[str, Text]
) -> set[str]:
    """The rules that read differently for the edition's numbers or wording, not for its rulings."""
    standard = definition.standard()
    ours = definition.rulebook(evolve(edition, rulings=standard.rulings), wording)
    book = definition.rulebook(evolve(standard, variants=edition.variants))
    return {name for name in book if printed(ours.get(name)) != printed(book[name])}


def _superseded(finding: Finding, definition: Definition[Any], rewritten: set[str]) -> Finding:
    """What the book sets up in a passage is gone once the rule of that passage is rewritten."""
    if finding.kind not in _OF_A_PASSAGE or finding.speaker != BOOK or not finding.lines:
        return finding

    def overlap(rule: Rule) -> float:
        lines = cited_lines(rule.source)
        return len(lines & finding.lines) / len(lines | finding.lines)

    rule = max(definition.spec.rules.values(), key=overlap)
    if finding.mended or finding.dead_rule or rule.id not in rewritten or overlap(rule) <= 0.5:
        return finding
    return evolve(finding, mended=_REWRITTEN.format(rule=rule.title))
