"""A rule as it reads at one table: its numbers filled in, and its ambiguities settled."""

import re
from collections.abc import Mapping

from attrs import frozen

from mermaid_rules.core.spec import Rule, Ruling, Spec
from mermaid_rules.core.text import Text, as_text

PLACEHOLDER = re.compile(r"\{([\w.]+)(?::([a-z ]+))?\}")
"""`{carry_limit}`, `{refill.fish}`, or with an English noun to follow, `{trek_steps:step}`."""


@frozen
class Settled:
    """A ruling, and the option that was chosen."""

    ruling: Ruling
    option: str

    @property
    def says(self) -> Text:
        """The question, and its answer."""
        return Text(" ", "").join([self.ruling.question, self.ruling.options[self.option]])


@frozen
class RuleText:
    """One rule under one edition. Two editions agree on a rule if its readings are equal."""

    rule: Rule
    says: Text
    """The rule's statement, with the edition's numbers."""
    settled: tuple[Settled, ...]
    in_force: bool
    """False for the rule of a variant that the edition does not use."""

    @property
    def text(self) -> Text:
        """The whole rule as one paragraph: its statement, then each of its rulings."""
        return Text(" ", "").join([self.says, *(choice.says for choice in self.settled)])

    @property
    def numbers(self) -> tuple[str, ...]:
        """The keys of `components.toml` that the statement uses."""
        names = (found[1] for found in PLACEHOLDER.finditer(self.rule.says.en))
        return tuple(dict.fromkeys(name.partition(".")[0] for name in names))


def fill(text: Text, figures: Mapping[str, object]) -> Text:
    """`text` with each placeholder replaced by the figure of that name."""

    def english(found: re.Match[str]) -> str:
        figure, noun = figures[found[1]], found[2]
        return f"{figure} {noun}{'' if figure == 1 else 's'}" if noun else as_text(figure).en

    return Text(
        PLACEHOLDER.sub(english, text.en),
        PLACEHOLDER.sub(lambda found: as_text(figures[found[1]]).zh, text.zh),
    )


def readings(
    spec: Spec, figures: Mapping[str, object], rulings: Mapping[str, str], variants: tuple[str, ...]
) -> dict[str, RuleText]:
    """Every rule of a game by id, in order. A variant's rule has the id `variant.NAME`."""
    chosen = {f"variant.{variant}" for variant in variants}
    return {
        rule.id: RuleText(
            rule,
            fill(rule.says, figures),
            tuple(Settled(spec.rulings[name], rulings[name]) for name in rule.rulings),
            rule.id in chosen or not rule.id.startswith("variant."),
        )
        for rule in spec.rules.values()
    }
