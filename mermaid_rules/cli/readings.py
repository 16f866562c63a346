"""Shows a matrix, and a diff, to a person."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from mermaid_rules.cli.output import Printer
from mermaid_rules.cli.verdicts import show_question
from mermaid_rules.cli.witnesses import show_witness
from mermaid_rules.core.choices import option_name, ruling_name
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text
from mermaid_rules.formats.house import fixed_by
from mermaid_rules.verify.claim_words import claim_name
from mermaid_rules.verify.wording import counts
from mermaid_rules.verify.wording import terms as terms_in_words
from mermaid_rules.workbench.readings import wording
from mermaid_rules.workbench.readings.accounts import Fork, differing, fork
from mermaid_rules.workbench.readings.changes import Comparison
from mermaid_rules.workbench.readings.divergence import Divergence
from mermaid_rules.workbench.readings.reversal import reversal
from mermaid_rules.workbench.readings.rows import Row, questions
from mermaid_rules.workbench.readings.space import space_of
from mermaid_rules.workbench.readings.survey import Compared

_CLAIM = Text("claim", "断言")
_BASES = {
    "decided": Text("{n} decided now", "{n} 项当场判定"),
    "stored": Text(
        "{n} from the stored results, which still apply", "{n} 项取自已存的结果（仍然适用）"
    ),
    "alike": Text(
        "{n} that fix for themselves what the two differ in", "{n} 项自己固定了两个版本的不同之处"
    ),
}


def show_matrix(printer: Printer, rows: Sequence[Row], terms: Terms, in_full: bool) -> None:
    """Each row that varies, or every row `in_full`, and then the questions for the designer."""
    rules = definition_of(rows[0].claim.game)
    space, edition = space_of(rules.spec, fixed_by(terms, rules.standard())), rules.edition(terms)
    line = Text(
        "Under {n}, for {counts}. Changes are counted from {terms}.",
        "共 {n}，{counts}。改动从{terms}算起。",
    ).format(
        n=wording.readings(space.size),
        counts=counts(sorted({row.players for row in rows})),
        terms=terms_in_words(edition),
    )
    printer.say(line)
    if space.fixed:
        fixed = wording.choices(space.fixed, rules.spec)
        printer.say(Text("Fixed: {c}.", "已固定：{c}。").format(c=fixed))
    if edition.caveat:
        printer.say(edition.caveat)
    printer.say()
    for row in rows:
        if in_full or row.varies or not row.is_decided:
            _show_row(printer, row, in_full)
    _show_questions(printer, rows, [name for name in space.options if name not in space.fixed])
    varying = sum(row.varies for row in rows)
    steady = sum(row.is_decided and not row.varies for row in rows)
    tally = Text(
        "By claim and player count: {a} the same under every reading, {b} varying, {c} undecided.",
        "按断言和人数计：{a} 项在每种读法下都相同，{b} 项随读法而变，{c} 项尚无定论。",
    )
    printer.say(tally.format(a=steady, b=varying, c=len(rows) - steady - varying), "bold")


def _show_row(printer: Printer, row: Row, witness: bool) -> None:
    title = Text("{id}, {counts}: {says}", "{id}，{counts}：{says}")
    name = claim_name(row.claim)
    printer.say(title.format(id=name, counts=counts([row.players]), says=row.says), "bold")
    show_question(printer, row.claim, row.edition)
    rules = definition_of(row.claim.game)
    for outcome in row.outcomes:
        printer.say(
            wording.outcome(outcome, rules.unit, rules.spec),
            None if outcome.is_decided else "yellow",
            indent=2,
        )
    for line in filter(None, (wording.dependence(row), wording.flip(row))):
        printer.say(line, indent=2)
    if witness and (shown := reversal(row)):
        terms = terms_in_words(shown.edition, spelled=True)
        printer.say(Text("Under {t}:", "按{t}：").format(t=terms), indent=2)
        show_witness(printer, shown)
    printer.say()


def _show_questions(printer: Printer, rows: Sequence[Row], free: Sequence[str]) -> None:
    spec, ranked = definition_of(rows[0].claim.game).spec, questions(rows)
    if not ranked:
        return
    printer.say(Text("Questions for the designer", "要问设计者的问题"), "bold underline")
    printer.table(
        [
            Text("ruling", "裁定"),
            Text("claims", "断言数"),
            Text("verdicts", "结论反转"),
            Text("question", "问题"),
        ],
        (
            (
                ruling_name(spec, q.ruling),
                len(q.claims),
                len(q.verdicts),
                spec.rulings[q.ruling].question,
            )
            for q in ranked
        ),
        indent=2,
    )
    if idle := [name for name in free if name not in {q.ruling for q in ranked}]:
        line = Text("None of these claims turns on {names}.", "这些断言都不取决于{names}。")
        if not all(row.is_decided for row in rows):
            line = Text("None is known to turn on {names}.", "尚未发现有断言取决于{names}。")
        printer.say(
            line.format(names=COMMA.join(ruling_name(spec, name) for name in idle)), indent=2
        )
    printer.say()


def show_divergences(printer: Printer, divergences: Sequence[Divergence]) -> None:
    """What is known for each count, and the shortest game of all, side by side."""
    compared = divergences[0].compared
    one, other = wording.labels(compared)
    printer.say(Text("{a} against {b}", "{a} 对比 {b}").format(a=one, b=other), "bold underline")
    for name in differing(compared):
        spec = compared[0].numbers.spec
        ruling = spec.rulings[name]
        printer.say(ruling.question)
        for option in (getattr(side.rulings, name) for side in compared):
            printer.say(
                COLON.join([option_name(spec, name, option), ruling.options[option]]), indent=2
            )
    if caveat := compared[0].caveat or compared[1].caveat:
        printer.say(caveat)
    printer.say()
    alike: dict[object, list[Divergence]] = {}
    for each in divergences:
        alike.setdefault((each.status, each.rounds, each.agreed, each.remark), []).append(each)
    for group in alike.values():
        printer.say(wording.divergence(group))
    printer.say()
    if games := [each for each in divergences if each.record]:
        _show_game(printer, min(games, key=lambda each: (each.rounds, each.players)))


def _show_game(printer: Printer, divergence: Divergence) -> None:
    found = fork(divergence.record or "", divergence.compared)
    assert found
    title = Text("The game, for {counts}", "对局（{counts}）")
    printer.say(title.format(counts=counts([divergence.players])), "bold")
    for paragraph in wording.paragraphs(found):
        printer.say(paragraph, indent=2, wrap=True)
    printer.say()
    rows = [*_aligned(*wording.stories(found)), *(("=", *c) for c in _contrasts(found))]
    printer.table(["", *wording.labels(divergence.compared)], rows, indent=2)
    printer.say(wording.rule(divergence), "bold", indent=2)
    printer.say()


def _aligned(left: list[Text], right: list[Text]) -> Iterator[tuple[object, ...]]:
    """Two stories side by side, with a mark where they differ."""
    for kind, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        for pair in zip_longest(left[a:b], right[c:d], fillvalue=""):
            yield ("" if kind == "equal" else "*", *pair)


def _contrasts(found: Fork) -> Iterator[list[Text]]:
    for name, *values in wording.contrasts(found):
        yield [COLON.join([name, value]) for value in values]


def show_comparisons(
    printer: Printer, compared: Compared, comparisons: Sequence[Comparison]
) -> None:
    """The claims that change, those that may, and what the comparison covered."""
    if not comparisons:
        return
    for changes, title in (
        (True, Text("Claims that change", "随之改变的断言")),
        (None, Text("Claims that are not decided under both", "没有在两个版本下都得出结论的断言")),
    ):
        listed = [each for each in comparisons if each.changes is changes]
        rows = [
            (
                claim_name(each.claim),
                each.players,
                *(wording.answer(*a) for a in each.answers or ()),
            )
            for each in listed
        ]
        if rows:
            printer.say(title, "bold")
            printer.table(
                [_CLAIM, Text("players", "人数"), *wording.labels(compared)], rows, indent=2
            )
            printer.say()
            for claim in dict.fromkeys(each.claim for each in listed):
                says = Text(" / ", " / ").join(wording.sentences(claim, compared))
                printer.say(COLON.join([claim_name(claim), says]))
                show_question(printer, claim)
            printer.say()
    bases = Counter(each.basis for each in comparisons)
    line = Text(
        "{k} of {n} verdicts and values change, for {counts}: {bases}.",
        "{n} 项结论和数值中有 {k} 项改变（{counts}）：{bases}。",
    ).format(
        k=sum(each.changes is True for each in comparisons),
        n=len(comparisons),
        counts=counts(sorted({each.players for each in comparisons})),
        bases=SEMICOLON.join(_BASES[basis].format(n=n) for basis, n in bases.items()),
    )
    printer.say(line, wrap=True)
    printer.say()
