"""A claim: a sentence about a game, and the formula that is decided in its place."""

from fractions import Fraction
from typing import Any, Final, Literal, get_args

from attrs import field, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.rulebook import fill
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.language.parser import BARE
from mermaid_rules.language.source import one_line as one_line
from mermaid_rules.language.terms import ALWAYS, Term
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.policies.policy import Policy
from mermaid_rules.verify.questions import question

Kind = Literal[
    "always",
    "never",
    "possible",
    "maximum",
    "minimum",
    "probability",
    "holds",
    "frequency",
    "average",
    "best_chance",
    "can_force",
]
Verdict = Literal["proved", "refuted", "unknown", "bounded", "sampled"]
Support = Literal["supported", "contradicted", "undecided"]
"""What a sample's interval says of a stated figure."""
Others = Literal["hostile", "helpful"]
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)
EXTREMES: Final = ("maximum", "minimum")
SAMPLED: Final = ("frequency", "average")
SUPPORTS: Final[tuple[Support, ...]] = get_args(Support)
BEST_PLAY: Final = ("best_chance", "can_force")


@frozen
class Claim:
    """One statement about a game. Make one with `claim` or `load_claims`, which check it."""

    game: str
    id: str
    says: Text
    """Its author's words, with the book's numbers. Nothing checks them against the formula."""
    kind: Kind
    expression: str
    given: str | None
    players: tuple[int, ...] | None
    """The counts that it is about; `None` for all that the game allows."""
    rulings: FrozenDict[str, str]
    variants: tuple[str, ...]
    bounds: FrozenDict[str, Fraction]
    """The figures stated under `equals`, `at_least` and `at_most`."""
    expect: FrozenDict[int, str]
    source: str
    twin: str | None
    instead: tuple[str, ...]
    """The claims that say what is true, if this one is false."""
    origin: Node = field(eq=False, repr=False)
    """Where it was written.

    :meta private:
    """
    term: Term = field(eq=False, repr=False)
    """The term of the expression; for a `minimum`, its negation, which is then maximised.

    :meta private:
    """
    condition: Term = field(eq=False, repr=False)
    """The term of `given`.

    :meta private:
    """
    any_components: bool = False
    """Whether it is about every component set within the game's bounds, or only the one in use."""
    template: Text | None = None
    """`says` with placeholders for an edition's numbers, if it has any.

    :meta private:
    """
    requires: str | None = None
    """What must hold of the components for the claim to apply.

    :meta private:
    """
    requirement: Term = field(default=ALWAYS, eq=False, repr=False)
    """The term of `requires`.

    :meta private:
    """
    ours: FrozenDict[int, Text] = field(factory=FrozenDict)
    """For each count at which the sentence goes beyond the book's, what the book says.

    :meta private:
    """
    is_figures: bool = False
    """Whether it only checks the book's own figures, which house rules are meant to change.

    :meta private:
    """
    house: FrozenDict[str, Any] = field(factory=FrozenDict)
    """The numbers that it fixes for itself, as a `[house]` table would."""
    is_in_ledger: bool = field(default=False, eq=False)
    """Whether it is one of its game's own claims, whose `expect` is for the standard edition.

    :meta private:
    """
    is_shipped: bool = field(default=False, eq=False)
    """Whether it is one of ours: it quotes a rulebook, and its witnesses are stored.

    :meta private:
    """
    start: Origin | None = None
    """The record that its key `from` names.

    :meta private:
    """
    seat: int | None = None
    """The player who is the bare `p`, if the claim names one."""
    policies: tuple[Policy, ...] = ()
    """Who plays sampled games, or the other seats of a `best_chance`: one for all, or one each.

    :meta private:
    """
    others: Others | None = None
    """How the other seats play against best play, unless by `policies`."""
    games: int | None = None
    """How many games are sampled, if the claim says."""
    seed: int = 0
    names_new_cards: bool = field(default=False, eq=False)
    """Whether it has names that only a house rule can give, so that its terms depend on that.

    :meta private:
    """
    chinese: str = field(default="", eq=False)
    """A short Chinese name, which is printed in the place of its id and accepted like it."""

    @property
    def formula(self) -> str:
        """All that a verdict is about, with a line for each key, as in `never: p.jumped`."""
        return "\n".join(f"{k}: {one_line(str(v))}" for k, v in self.formula_keys.items())

    @property
    def formula_keys(self) -> dict[str, object]:
        """The keys of `formula`, with their values. Policies go by both their names.

        :meta private:
        """
        keys: dict[str, object] = {"given": self.given, self.kind: self.expression, **self.bounds}
        keys |= {"components": "any" if self.any_components else None}
        keys |= {"seat": None if self.seat is None else letter(self.seat), "others": self.others}
        if self.policies:
            played_by = "policy" if self.kind in SAMPLED else "others"
            keys[played_by] = COMMA.join(policy.called for policy in self.policies)
        keys |= {"from": self.start.name if self.start else None}
        return {key: value for key, value in keys.items() if value is not None}

    @property
    def question(self) -> Text:
        """What is asked of the formula, in plain words: over which games, times and players."""
        personal = self.term.mentions(BARE) or self.condition.mentions(BARE)
        unit = definition_of(self.game).unit
        seat = None if self.seat is None else letter(self.seat)
        given = self.given is not None
        return question(self.kind, unit, personal, given, self.bounds, seat, self.others)

    def says_under(self, edition: Edition[Any, Any]) -> Text:
        """Its sentence, with an edition's numbers.

        :meta private:
        """
        if self.template is None:
            return self.says
        return fill(self.template, definition_of(self.game).placeholders(edition))

    @property
    def is_extreme(self) -> bool:
        """Whether it asks for a greatest or a least value.

        :meta private:
        """
        return self.kind in EXTREMES

    def reported(self, greatest: int) -> int:
        """The claim's value, if its term's greatest value is this.

        :meta private:
        """
        return -greatest if self.kind == "minimum" else greatest

    def showing(self, at_least: int | None = None) -> Term:
        """What is true, with `p` still free, at the round's end where a witness makes its point.

        For an extreme, that is where its term is `at_least` so much, or has any value at all.

        :meta private:
        """
        if self.is_extreme:
            return self.condition & (ALWAYS if at_least is None else self.term.at_least(at_least))
        return self.condition & (~self.term if self.kind == "always" else self.term)

    def target(self, at_least: int | None = None) -> Term:
        """As `showing`, for some player.

        :meta private:
        """
        return self.showing(at_least).for_some(BARE)

    def is_passed_by(self, greatest: int) -> bool:
        """Whether a game in which the term is this great is enough to refute an extreme.

        :meta private:
        """
        caps = ("equals", "at_least" if self.kind == "minimum" else "at_most")
        return any(greatest > self.reported(int(self.bounds[k])) for k in caps if k in self.bounds)

    def admits(self, value: Fraction | int) -> bool:
        """Whether a value agrees with every figure that the claim states.

        :meta private:
        """
        stated = self.bounds
        return stated.get("at_least", value) <= value <= stated.get("at_most", value) and (
            stated.get("equals", value) == value
        )
