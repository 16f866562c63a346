"""Findings from verdicts. A sentence of ours that goes beyond the book's is never one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from attrs import evolve

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.spec import cited_lines
from mermaid_rules.core.text import COLON, GAP, SEMICOLON, Text, sentences
from mermaid_rules.game import Game
from mermaid_rules.verify import wording
from mermaid_rules.verify.claim_words import claim_name
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.explaining import explain
from mermaid_rules.workbench.findings.finding import (
    BOOK,
    EDITION,
    SETTLED,
    Evidence,
    Fact,
    Finding,
    Kind,
    anchor,
)
from mermaid_rules.workbench.readings.rescue import other_reading
from mermaid_rules.workbench.readings.wording import answered

_ENDING: Final = frozenset({"over", "wins"})
_GOAL: Final = _ENDING | {"score"}
_ABOUT_PLAY: Final = ("always", "never", "possible", "can_force")
_FALSE: Final = Text("Proved false for {counts}: {why}.", "{counts}，已证明不成立：{why}。")
_UNSUPPORTED: Final = Text(
    "A sample for {counts} contradicts it: {why}.", "{counts}，与样本不符：{why}。"
)
_FALSE_SENTENCE: Final = Text(
    "Proved false for {counts}: “{says}”", "{counts}，已证明不成立：“{says}”"
)
_TRUE: Final = Text("Proved for {counts}: {says}", "{counts}，已证明：{says}")
_STUCK: Final = Text(
    "A game for {counts} comes to a point where it is not over, and yet nobody can move.",
    "有一局 {counts}对局走到了这样的局面：游戏尚未结束，却谁也无法行动。",
)
_AS_WRITTEN: Final = Text("The rules as written can get stuck", "照原文的规则，游戏可能卡死")
_STICKS: Final = Text("These rules can get stuck", "按这套规则，游戏可能卡死")
_NAMED: Final = Text("The claim “{name}” fails", "断言“{name}”不成立")
_FAILS: Final = Text("The rules as written fail", "照原文的规则行不通")
_CHANGE: Final = Text("This changes a rule. {ruling}", "这改动了规则。{ruling}")
_ONLY_CHANGED: Final = Text(
    "Proved for {counts}, but only with a change to the rule {rules}: {says}",
    "{counts}，已证明，但前提是改动规则{rules}：{says}",
)
_PROVED_FOR: Final = Text("Proved for {counts}.", "已就 {counts}证明。")
_HOLDS: Final = Text("Under this edition it is proved for {counts}.", "按本版，已就 {counts}证明。")


def standing(result: Result) -> str:
    """The group in which a result is shown: its blame, or why it has none."""
    if result.is_changed or result.blame == "edition":
        return "figures" if result.claim.is_figures else "edition"
    if result.is_finding:
        return "finding"
    if result.verdict == "sampled":
        return "sampled"
    return result.blame or ("open" if result.verdict == "bounded" else "true")


def from_verdicts(
    asked: Sequence[Result], results: Sequence[Result], settled: Mapping[str, str]
) -> Iterator[Finding]:
    """`results` has those `asked` for, and those of the claims that say what is true instead."""
    instead = {each.wrong[0].claim.id: each.instead for each in wording.corrections(results)}
    for claim, every in wording.by_claim(asked):
        groups: dict[str, list[Result]] = {}
        for result in filter(_is_wrong, every):
            groups.setdefault(standing(result), []).append(result)
        for group in groups.values():
            yield _finding(group, instead.get(claim.id, []), settled)
        if not groups and (mended := [result for result in every if _is_mended(result)]):
            why = _HOLDS.format(counts=_counts(mended))
            yield evolve(_plain(mended), kind=_kind_of(claim), mended=why)


def _is_wrong(result: Result) -> bool:
    if _is_stuck(result):
        return True
    if standing(result) in ("figures", "ours"):
        return False
    if result.support == "contradicted":
        return not result.claim.is_shipped or result.is_changed
    return result.verdict == "refuted"


def _is_mended(result: Result) -> bool:
    """Whether it is proved here, though in the book's own edition it is a mistake of the book's."""
    is_books = result.claim.is_shipped and result.players not in result.claim.ours
    return is_books and result.verdict == "proved" and result.expected == "refuted"


def _is_stuck(result: Result) -> bool:
    if not result.witness or "stuck" not in _names(result.claim):
        return False
    return bool(Game.loads(result.witness).state.is_stuck)


def _names(claim: Claim) -> set[str]:
    """What a claim's expression speaks of."""
    kinds = "name", "field", "fired"
    return {str(term.label) for term in claim.term.walk() if term.operation in kinds}


def _kind_of(claim: Claim) -> Kind:
    """How grave it is that a claim is false, by where the book says it and what it speaks of."""
    names, lines = _names(claim), cited_lines(claim.source)
    if lines and lines <= cited_lines(definition_of(claim.game).spec.asides):
        return "slip"
    if claim.kind not in _ABOUT_PLAY:
        return "figure"
    if claim.kind in ("possible", "can_force"):
        return "unreachable" if names and names <= _GOAL else "never_applies"
    return "ending" if names & _ENDING else "contradiction"


def _counts(results: Sequence[Result]) -> Text:
    return wording.counts(result.players for result in results)


def _plain(results: Sequence[Result]) -> Finding:
    first, claim = results[0], results[0].claim
    return Finding(kind=_kind_of(claim), says=first.says, source=claim.source, claims=(claim.id,))


def _speaker(result: Result) -> Text:
    if not result.claim.is_shipped:
        return Text("The claim says", "断言说")
    if result.is_changed:
        return Text("In the standard game", "标准规则下")
    return BOOK if result.blame == "book" else EDITION


def _finding(
    wrong: Sequence[Result], instead: Sequence[Sequence[Result]], settled: Mapping[str, str]
) -> Finding:
    first, claim = wrong[0], wrong[0].claim
    label = Text("the game that shows it", "见证对局")
    label = label if any(result.witness for result in wrong) else Text("verdict", "判定结论")
    found = evolve(
        _plain(wrong),
        title=None if claim.is_shipped else _NAMED.format(name=claim_name(claim)),
        speaker=_speaker(first),
        facts=(*map(_refutation, wording.alike(wrong)), *_shown(wrong)),
        note=wording.surprise(first) if first.is_changed else None,
        evidence=(Evidence(anchor("claim", claim.id, standing(first)), label),),
    )
    if stuck := [result for result in wrong if _is_stuck(result)]:
        facts = (Fact("proved", _STUCK.format(counts=_counts(stuck))), *_shown(stuck))
        title = _AS_WRITTEN if first.blame == "book" else _STICKS
        found = evolve(found, kind="stuck", title=title, facts=facts)
    elif first.is_changed and claim.is_shipped and found.kind != "ending":
        found = evolve(found, kind="changed")
    if first.blame == "book" and (mends := _mending_rulings(first)):
        return _by_the_letter(found, first, mends, instead, settled)
    return _with_instead(found, wrong, instead)


def _refutation(alike: Sequence[Result]) -> Fact:
    first = alike[0]
    why, is_qualified = wording.grounds(first), first.caveat or first.start or first.account
    if measure := wording.measure(first):
        why = SEMICOLON.join([measure, why]) if is_qualified else measure
    elif first.grounds == "witness" and not is_qualified:
        why = Text("a replayed game shows otherwise", "有一局重放过的对局与之相反")
    if first.verdict == "sampled":
        return Fact("sampled", _UNSUPPORTED.format(counts=_counts(alike), why=why))
    return Fact("proved", _FALSE.format(counts=_counts(alike), why=why))


def _shown(results: Sequence[Result]) -> Iterator[Fact]:
    """Why the first witness decides it, if that can be said without a formula."""
    shown = next((result for result in results if result.witness), None)
    if shown and (told := explain(shown)) and "`" not in told.why.en:
        yield Fact("proved", told.why)


def _with_instead(
    found: Finding, wrong: Sequence[Result], instead: Sequence[Sequence[Result]]
) -> Finding:
    """What is proved in its place is what to print, if it is proved under the same rules."""
    first = wrong[0]
    same = [group for group in instead if group[0].edition == first.edition]
    if not same:  # One that holds of the whole edition also holds of a claim's own variant.
        same = [group for group in instead if not group[0].claim.rulings]
    rescue = [Fact("proved", words)] if (words := other_reading(wrong)) else []
    false = Fact("proved", _FALSE_SENTENCE.format(counts=_counts(wrong), says=first.says))
    true = [Fact("proved", _TRUE.format(counts=_counts(g), says=g[0].says)) for g in instead]
    others = [fact for fact, group in zip(true, instead, strict=True) if group not in same]
    found = evolve(
        found,
        facts=(*found.facts, *others, *rescue),
        restated=(*true, false, *rescue) if first.verdict == "refuted" else (),
    )
    if not same:
        return found
    shared = {r.players for r in same[0]}
    group = [g for g in same if {r.players for r in g} == shared]
    fix = GAP.join(g[0].says for g in group)
    note = sentences([_PROVED_FOR.format(counts=_counts(same[0])), found.note])
    return evolve(found, fix=fix, note=note)


def _mending_rulings(result: Result) -> dict[str, str]:
    """The defaults of the rulings that a claim fixes otherwise, to follow the book's letter."""
    rulings = definition_of(result.claim.game).spec.rulings
    own = result.claim.rulings.items()
    return {name: rulings[name].default for name, option in own if option != rulings[name].default}


def _by_the_letter(
    found: Finding,
    wrong: Result,
    mends: Mapping[str, str],
    instead: Sequence[Sequence[Result]],
    settled: Mapping[str, str],
) -> Finding:
    """The book's letter fails, and another option of a ruling is what mends it."""
    definition = definition_of(wrong.claim.game)
    spec = definition.spec
    chosen = {n: settled[n] for n in mends if settled.get(n) not in (None, wrong.claim.rulings[n])}
    if len(chosen) == len(mends):
        return evolve(found, mended=SETTLED.format(ruling=answered(spec, chosen)))
    before, after = map(definition.rulebook, (wrong.edition, wrong.edition.changed(mends)))
    changed = [new for name, new in after.items() if new.says != before[name].says]
    titles = Text(" and ", "和").join(
        Text("“{it}”", "“{it}”").format(it=each.rule.title) for each in changed
    )
    holds = (
        Fact("proved", _ONLY_CHANGED.format(says=g[0].says, rules=titles, counts=_counts(g)))
        for g in instead
        if g[0].edition == wrong.edition.changed(mends)
    )
    letter = GAP.join(before[each.rule.id].says for each in changed)
    own = found.facts
    if found.kind != "stuck":
        false = _FALSE_SENTENCE.format(counts=_counts([wrong]), says=wrong.says)
        own = (Fact("proved", false), *own[1:])
    return evolve(
        found,
        title=COLON.join([found.title or _FAILS, titles]),
        speaker=Text("By the book's letter", "照原书的字面"),
        says=letter,
        facts=(*own, *holds),
        fix=GAP.join(each.says for each in changed),
        note=_CHANGE.format(ruling=answered(spec, mends)),
    )
