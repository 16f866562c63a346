"""Puts into words the values that give a term its own. Each clause is read from the game itself."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.text import COMMA, SEMICOLON, Text
from mermaid_rules.core.wording import closed_up, either, every
from mermaid_rules.language.terms import Term
from mermaid_rules.workbench.explaining.culprits import deciders
from mermaid_rules.workbench.explaining.formulas import equation, formula, membership, translated
from mermaid_rules.workbench.explaining.history import Point
from mermaid_rules.workbench.explaining.teller import MORE_THAN, Fact, Teller

_MOST_CLAUSES: Final = 12
_MOST_ROUNDS_LISTED: Final = 8
_LONGEST_SUM: Final = 30
"""A longer one is not quoted."""
_NAMED: Final = ("name", "field")

_FIRED: Final = {
    True: Text("the rule{s} {rules} take{es} effect{on}", "规则{rules}{on}生效"),
    False: Text("the rule{s} {rules} {do} not take effect{on}", "规则{rules}没有{on}生效"),
}
_TITLE: Final = Text("“{it}”", "“{it}”")
_ON: Final = Text(" for {who}", "对 {who} ")
_THEN: Final = Text("in {unit} {n}, {it}", "第 {n} {unit}时，{it}")
_NEVER: Final = Text("there has been no {unit} in which {it}", "至今没有一{unit}满足：{it}")
_ONCE: Final = Text("{it} in {unit} {rounds} alone", "仅在第 {rounds} {unit}，{it}")
_LISTED: Final = Text(
    "{it} in {unit}s {rounds}, which makes {n}", "在第 {rounds} {unit}，{it}，共 {n} {unit}"
)
_OFTEN: Final = Text("{it} in {n} {unit}s", "{it}，共 {n} {unit}")
_MAKES: Final = Text("that makes {n}", "算下来是 {n}")
_COMES_TO: Final = Text("`{it}` is {n}", "`{it}` 为 {n}")
_ASIDE: Final = Text("{it} ({aside})", "{it}（{aside}）")
_BOUNDS: Final = {
    (True, True): Text("at least {n}", "不少于 {n}"),
    (True, False): Text("less than {n}", "少于 {n}"),
    (False, True): Text("at most {n}", "不超过 {n}"),
    (False, False): MORE_THAN,
}
"""By whether the number is the left side of `>=`, and whether that holds."""
_NOT: Final = Text("it is not so that {it}", "并非{it}")
_HOLDS: Final = {
    True: Text("{it} is true", "{it} 成立"),
    False: Text("{it} is false", "{it} 不成立"),
}
_WHERE: Final = Text("{variable} is {who}", "{variable} 为 {who}")
_AND, _OR = Text(" and ", "，且"), Text(" or ", "，或")
_BRACKETS: Final = Text("({it})", "（{it}）")
_MORE: Final = Text("and so on", "等等")


class Clause(NamedTuple):
    """Words with no capital and no full stop."""

    words: Text
    is_plain: bool = False
    """Whether it goes without saying, as the number of the round does."""
    rule: Text | None = None
    effect: tuple[bool, Seat | None] | None = None
    """If it speaks of a `rule`: whether that takes effect, and for whom."""
    is_past: bool = False
    """Whether it opens with an earlier round, which a clause after it would seem to share."""


class Clauses:
    """Words for the terms of one game."""

    def __init__(self, teller: Teller) -> None:
        self._teller, self._unit = teller, teller.definition.unit

    def because(self, *points: Point) -> Text:
        """Facts that are enough to give these terms their values; no words, if they need none."""
        return _joined(clause for point in points for clause in self._reasons(point))

    def quoted(self, point: Point) -> Text:
        """A term as a formula, with the players that its variables stand for."""
        players, known = point.players(), point.history.vocabulary
        text, *variables = translated(point.term, [formula(point.term), *players], known)
        text = Text("`{it}`", "`{it}`").format(it=text)
        pairs = zip(variables, players.values(), strict=True)
        who = [_WHERE.format(variable=variable, who=letter(seat)) for variable, seat in pairs]
        return _ASIDE.format(it=text, aside=COMMA.join(who)) if who else text

    def _reasons(self, point: Point) -> Iterator[Clause]:
        term = point.term
        if sides := equation(term):
            yield from self._equation(point, *sides)
        elif term.operation == "at_least":
            yield from self._order(point)
        elif term.operation in _NAMED:
            yield self._fact(point, point.value)
        elif term.operation == "fired":
            yield self._fired(point, point.value)
        elif term.operation in ("ever", "count"):
            yield self._past(point)
        elif term.operation in ("sum", "max"):
            for counts, number in point.cases():
                yield from self._reasons(counts)
                yield from self._reasons(number) if counts.value else ()
        else:
            for part in deciders(point):
                yield from self._reasons(part)

    def _amount(self, point: Point) -> Iterator[Clause]:
        """Where a number comes from; and what it comes to, if that takes a sum."""
        found = [*self._reasons(point)]
        if not (found and _is_sum(point.term)):
            yield from found
            return
        yield from (clause._replace(is_plain=False) for clause in found)
        (text,) = translated(point.term, [formula(point.term)], point.history.vocabulary)
        form = _COMES_TO if len(text.en) <= _LONGEST_SUM else _MAKES
        yield Clause(form.format(it=text, n=point.value))

    def measure(self, condition: Point, number: Point) -> Text:
        """As `because`, for the number of a maximum or a minimum, and its condition."""
        return _joined([*self._reasons(condition), *self._amount(number)])

    def _equation(self, point: Point, *sides: Term) -> Iterator[Clause]:
        for side in sides:
            if not (
                point.value and side.operation == "name" and side.label in self._teller.landmarks
            ):
                yield from self._amount(point.of(side))

    def _order(self, point: Point) -> Iterator[Clause]:
        left, right = point.parts
        if is_mirrored := left.term.operation == "constant":
            left, right = right, left
        bound = _BOUNDS[not is_mirrored, bool(point.value)].format(n=right.value)
        is_evident = left.value == right.value or right.value == 0
        clauses = [*self._amount(left)]
        if clauses and not is_evident:
            words = _ASIDE.format(it=clauses[-1].words, aside=bound)
            words = Text(words.en.replace(") (", ", "), words.zh.replace("）（", "，"))
            clauses[-1] = Clause(words, clauses[-1].is_plain)
        yield from (*clauses, *self._amount(right))

    def _fact(self, point: Point, value: object) -> Clause:
        term, vocabulary = point.term, point.history.vocabulary
        name, seat = str(term.label), _seat(point)
        entry = (vocabulary.names if seat is None else vocabulary.fields)[name]
        is_round = seat is None and name in (self._unit.en, "round") and point.value == point.at + 1
        if is_round:
            words = Text("the {unit} is {it}", "{unit}数为 {it}").format(unit=self._unit, it=value)
            return Clause(words, is_plain=True)
        words = self._teller.clause(Fact(name, entry, seat, value, point.now.state))
        return Clause(words, is_plain=seat is not None and name == "seat")

    def _fired(self, point: Point, holds: bool) -> Clause:
        rule = self._teller.definition.rule_of(str(point.term.label), point.now.state.edition)
        effect = bool(holds), _seat(point)
        return Clause(_effects([rule.title], *effect), rule=rule.title, effect=effect)

    def _past(self, point: Point) -> Clause:
        (inner,) = point.parts
        rounds = [number for number, value in enumerate(inner.so_far, 1) if value]
        if rounds and point.term.operation == "ever":
            then = self.because(inner._replace(at=rounds[0] - 1))
            words = _THEN.format(unit=self._unit, n=rounds[0], it=then)
            return Clause(words, not then.en, is_past=True)
        form = _NEVER if not rounds else _ONCE if len(rounds) == 1 else _LISTED
        form = _OFTEN if len(rounds) > _MOST_ROUNDS_LISTED else form
        it = self._condition(inner, True)
        return Clause(form.format(it=it, unit=self._unit, rounds=every(rounds), n=len(rounds)))

    def _condition(self, point: Point, holds: bool) -> Text:
        """What it would be for a term to be true, or false, whatever it is now."""
        term = point.term
        if term.operation == "not":
            return self._condition(point.parts[0], not holds)
        if term.operation in _NAMED:
            return self._fact(point, holds).words
        if term.operation == "fired":
            return self._fired(point, holds).words
        if (among := membership(term)) or (sides := equation(term)):
            name, items = among or (sides[0], [sides[1]])  # type: ignore[index]
            if name.operation in _NAMED and all(_is_steady(point.of(item)) for item in items):
                said = [self._fact(point.of(name), point.of(item).value).words for item in items]
                return either(said) if holds else _NOT.format(it=either(said))
        elif term.operation == "at_least":
            for is_left, (name, bound) in ((True, point.parts), (False, point.parts[::-1])):
                if name.term.operation in _NAMED and _is_steady(bound):
                    return self._fact(name, _BOUNDS[is_left, holds].format(n=bound.value)).words
        elif term.operation in ("and", "or"):
            parts = [self._condition(part, holds) for part in point.parts]
            is_all = (term.operation == "and") == holds
            return _AND.join(parts) if is_all else _BRACKETS.format(it=_OR.join(parts))
        return _HOLDS[holds].format(it=self.quoted(point))


def _seat(point: Point) -> Seat | None:
    """The player whom a field or a `fired` is about."""
    return point.parts[0].value if point.term.parts else None


def _is_steady(point: Point) -> bool:
    return point.term.operation in ("constant", "name") and len(set(point.so_far)) == 1


def _is_sum(term: Term) -> bool:
    return term.operation in ("add", "negate", "sum", "max")


def _effects(titles: Sequence[object], holds: bool, seat: Seat | None) -> Text:
    rules = every([_TITLE.format(it=title) for title in titles])
    on = "" if seat is None else _ON.format(who=letter(seat))
    s, es, do = ("s", "", "do") if titles[1:] else ("", "s", "does")
    return _FIRED[holds].format(rules=rules, on=on, s=s, es=es, do=do)


def _joined(clauses: Iterable[Clause]) -> Text:
    """Each clause once, with a player named only at the first of a run that is about them."""
    found: list[Clause] = []
    ordered = sorted(dict.fromkeys(clauses), key=lambda clause: clause.is_past)
    for effect, run in groupby(ordered, lambda clause: clause.effect):
        alike = list(run)
        found += [Clause(_effects([each.rule for each in alike], *effect))] if effect else alike
    said = [*dict.fromkeys(clause.words for clause in found if not clause.is_plain)]
    said = said or [*dict.fromkeys(clause.words for clause in found if clause.words.en)]
    said = [it for it in said if not any(other.en.startswith(f"{it.en} (") for other in said)]
    runs = [_run(who, [*run]) for who, run in groupby(said[:_MOST_CLAUSES], _subject)]
    return closed_up(SEMICOLON.join(runs + [_MORE] * (len(said) > _MOST_CLAUSES)))


def _subject(clause: Text) -> str:
    """`A `, if the clause begins so in both languages."""
    who = clause.en[:2]
    return who if who[0].isupper() and who[1:] == " " and clause.zh.startswith(who) else ""


def _run(who: str, clauses: list[Text]) -> Text:
    if not who:
        return SEMICOLON.join(clauses)
    *most, last = [clauses[0], *(Text(c.en[2:], c.zh[2:]) for c in clauses[1:])]
    conjunction = Text(", and " if most[1:] else " and ", "，")
    return conjunction.join([Text(", ", "，").join(most), last]) if most else last
