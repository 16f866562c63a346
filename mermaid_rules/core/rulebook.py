"""A rule as it reads at one table: its numbers filled in, and its ambiguities settled."""

import re
from collections.abc import Iterable, Iterator, Mapping

from attrs import evolve, frozen

from mermaid_rules.core.clauses import Condition, condition, passage
from mermaid_rules.core.spec import Rule, Ruling, Spec
from mermaid_rules.core.text import GAP, NOTHING, Text, as_text

PLACEHOLDER = re.compile(r"\{([\w.]+)(?::([a-z ]+))?\}")
"""`{carry_limit}`, `{refill.fish}`, or with an English noun to follow, `{trek_steps:step}`."""

_VARIANT = "variant."
_HAN = "[\u4e00-\u9fff]"
_NEEDLESS_SPACE = re.compile(f"(?<={_HAN}) (?={_HAN})|(?<=[，。：；、（）]) | (?=[，。：；、（）])")


@frozen
class Settled:
    """A ruling, and the option that was chosen."""

    ruling: Ruling
    option: str

    @property
    def says(self) -> Text:
        """The question, and its answer."""
        return GAP.join([self.ruling.question, self.ruling.options[self.option]])


@frozen
class RuleText:
    """One rule under one edition. Two editions agree on a rule if its readings are equal."""

    rule: Rule
    says: Text
    """The whole rule, with the edition's numbers and rulings written in. It is empty if the rule
    is not in force, but for a variant that could be chosen."""
    settled: tuple[Settled, ...]
    in_force: bool
    """False for the rule of a card, ability, variant or player count that the edition lacks."""
    card: Text = NOTHING
    """For the rule of a tide, character or action: the same in brief, for the card's face."""
    is_reworded: bool = False
    """Whether the words are a user's own, in either language."""

    @property
    def text(self) -> Text:
        """The whole rule as one paragraph."""
        return self.says

    @property
    def numbers(self) -> tuple[str, ...]:
        """The keys of `components.toml` whose values the rule states."""
        printed = (name.partition(".")[0] for name in placeholders_in(self.rule.says.en))
        return tuple(dict.fromkeys([*printed, *self.rule.numbers]))


def printed(reading: RuleText | None) -> Text:
    """What an edition prints of a rule: nothing, unless it has it."""
    return reading.says if reading and reading.in_force else NOTHING


def fill(text: Text, figures: Mapping[str, object]) -> Text:
    """`text` with each placeholder replaced by the figure of that name."""

    def english(found: re.Match[str]) -> str:
        figure, noun = figures[found[1]], found[2]
        return f"{figure} {noun}{'' if figure == 1 else 's'}" if noun else as_text(figure).en

    return Text(
        PLACEHOLDER.sub(english, text.en),
        PLACEHOLDER.sub(lambda found: as_text(figures[found[1]]).zh, text.zh),
    )


def placeholders_in(written: str) -> Iterator[str]:
    """The names of a text's placeholders, in all its clauses."""
    for words in passage(written).everything():
        if isinstance(words, str):
            yield from (found[1] for found in PLACEHOLDER.finditer(words))


def conditions_in(written: str) -> Iterator[str]:
    """The names on which a text's clauses depend."""
    for when in passage(written).everything():
        if isinstance(when, Condition):
            yield from when.names()


class Reader:
    """Reads a game's rules under one edition.

    A condition may name a figure; a ruling's option, as in `ending.at_once`; or a rule, which
    holds if it is in force.
    """

    def __init__(
        self,
        spec: Spec,
        figures: Mapping[str, object],
        rulings: Mapping[str, str],
        variants: tuple[str, ...],
    ) -> None:
        self._spec, self._figures, self._rulings, self._variants = spec, figures, rulings, variants
        self._facts = {
            f"{ruling.id}.{option}": option == rulings[ruling.id]
            for ruling in spec.rulings.values()
            for option in ruling.options
        } | dict(figures)
        self._in_force: dict[str, bool] = {}

    def names(self) -> list[str]:
        """All that a condition may name."""
        return [*self._facts, *self._spec.rules]

    def reading(self, rule: Rule) -> RuleText:
        """One rule. If no clause of it names one of its rulings, question and answer are added."""
        settled = tuple(Settled(self._spec.rulings[n], self._rulings[n]) for n in rule.rulings)
        in_force = self._is_in_force(rule)
        if not in_force and not rule.id.startswith(_VARIANT):
            return RuleText(rule, NOTHING, settled, in_force)
        named = {name.partition(".")[0] for name in conditions_in(rule.says.en)}
        unwritten = (choice.says for choice in settled if choice.ruling.id not in named)
        says = GAP.join([self.written(rule.says), *unwritten])
        return RuleText(rule, says, settled, in_force, self.written(rule.card))

    def holds(self, when: str) -> bool:
        """Whether a condition holds of the edition."""
        return condition(when).holds(self._fact)

    def _fact(self, name: str) -> object:
        if name in self._facts:
            return self._facts[name]
        return self._is_in_force(self._spec.rules[name])

    def _is_in_force(self, rule: Rule) -> bool:
        if rule.id not in self._in_force:
            self._in_force[rule.id] = False  # No rule is in force merely because it is.
            self._in_force[rule.id] = (
                (not rule.id.startswith(_VARIANT) or rule.id[len(_VARIANT) :] in self._variants)
                and (not rule.when or condition(rule.when).holds(self._fact))
                and (not rule.says.en or any(map(str.strip, self._clauses(rule.says.en))))
            )
        return self._in_force[rule.id]

    def _clauses(self, written: str) -> Iterator[str]:
        return passage(written).read(self._fact)

    def written(self, text: Text) -> Text:
        """The clauses that hold, closed up into one paragraph and filled in."""
        en, zh = (
            _NEEDLESS_SPACE.sub("", " ".join("".join(self._clauses(written)).split()))
            for written in (text.en, text.zh)
        )
        return fill(Text(en, zh), self._figures)


def readings(
    spec: Spec, figures: Mapping[str, object], rulings: Mapping[str, str], variants: tuple[str, ...]
) -> dict[str, RuleText]:
    """Every rule of a game by id, in order. A variant's rule has the id `variant.NAME`."""
    reader = Reader(spec, figures, rulings, variants)
    return {rule.id: reader.reading(rule) for rule in spec.rules.values()}


def extended(rules: Mapping[str, RuleText], more: Iterable[RuleText]) -> dict[str, RuleText]:
    """The rules, with each of `more` at the end of its chapter."""
    every = list(rules.values())
    for new in more:
        last = max(at for at, old in enumerate(every) if old.rule.chapter == new.rule.chapter)
        every.insert(last + 1, new)
    return {reading.rule.id: reading for reading in every}


def reworded(reading: RuleText, words: Text) -> RuleText:
    """A rule in a user's words, on its card too. A language that is left empty keeps ours."""

    def over(ours: Text) -> Text:
        return Text(ours.en and (words.en or ours.en), ours.zh and (words.zh or ours.zh))

    if not reading.says.en:
        return reading
    return evolve(reading, says=over(reading.says), card=over(reading.card), is_reworded=True)


def card_text(rules: Mapping[str, RuleText], kind: str, thing: str) -> Text:
    """All that stands on the card of a `"tide"`, `"character"` or `"action"`. It may be nothing."""
    name = f"{kind}.{thing}"
    return GAP.join(
        reading.card
        for reading in rules.values()
        if reading.card.en and name == (reading.rule.card_of or reading.rule.id)
    )
