"""What the prover says of one claim for one player count."""

from collections.abc import Mapping
from fractions import Fraction
from math import isfinite
from typing import Any, Literal

from attrs import field, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.verify.applying import edition_for
from mermaid_rules.verify.backend import Method
from mermaid_rules.verify.claims import Claim, Support, Verdict
from mermaid_rules.verify.origin import Origin

Grounds = Literal[
    "unsat", "search", "witness", "both", "enumeration", "arithmetic", "sample", "best_play", "none"
]
Blame = Literal["book", "ours", "edition", "author"]
"""The book's; ours, for a stronger sentence; the user's rules'; or that of a user's own claim."""


@frozen
class Account:
    """What a sample, or best play, has to say for itself beyond the verdict."""

    grounds: Text
    """What the verdict rests on: a phrase that follows it."""
    lines: tuple[tuple[int, Text], ...] = ()
    """A few lines for a reader, such as a strategy's first moves, each with its depth."""
    json: Mapping[str, Any] = field(factory=dict, hash=False, repr=False)
    """More keys for `--json`, such as the whole strategy."""


@frozen
class Result:
    """A verdict, with all that it rests on."""

    claim: Claim
    players: int
    edition: Edition[Any, Any] = field(repr=False)
    verdict: Verdict
    grounds: Grounds
    """What the verdict rests on. That no game has a thing is shown by the solver's `unsat`, or by a
    `search` of every state. A maximum rests on `both` a witness and such a proof beyond it."""
    value: int | Fraction | float | None = None
    """A `float` is a sample's figure, or a chance that is known to within `error`."""
    witness: str | None = field(default=None, repr=False)
    """A record that `replay` accepts. It stops at the round that shows the point."""
    seat: int | None = None
    """The player who shows the point in the witness, if the claim is about one."""
    depth: int | None = None
    """For `bounded`: the rounds within which there is no witness."""
    remark: Text | None = None
    warnings: tuple[Text, ...] = ()
    obligations: tuple[str, ...] = field(default=(), repr=False)
    """The SMT-LIB scripts whose being `unsat` is the proof, if they were asked for."""
    bounds: tuple[int | Fraction | None, int | Fraction | None] = (None, None)
    """For an extreme that is not settled: the least and the most that it can be, where known.

    One end is the best game found, and the other is proved.
    """
    method: Method | None = None
    """`search`, `unrolling` or `induction`; for a settled extreme, that which proved the limit.

    It is `None` if none was needed: for arithmetic, a chance, or a stored or random witness.
    """
    interval: tuple[float, float] | None = None
    """For `sampled`: the 95% confidence interval of `value`."""
    support: Support | None = None
    """For `sampled`: what the interval says of the claim's stated figure, if it states one."""
    error: float | None = None
    """For a `best_chance` in a game with cycles: the true chance is within so much of `value`."""
    account: Account | None = field(default=None, repr=False)
    """:meta private:"""
    start: Origin | None = field(default=None, repr=False)
    """The record whose continuations the verdict is about.

    :meta private:
    """
    shortest: bool = False
    """Whether it is proved that no game shows the point in fewer rounds than `witness` does.

    For a maximum or a minimum, the point is that value.
    """
    others: tuple[str, ...] = field(default=(), repr=False)
    """More witnesses, as records, if several were asked for. Each makes the point another way."""
    rounds: int | None = field(default=None, repr=False)
    """The round at whose end `witness` shows the point. Best play's games have none.

    :meta private:
    """

    @property
    def has_proof(self) -> bool:
        """Whether the verdict rests on a proof about all games.

        :meta private:
        """
        return self.grounds in ("unsat", "search", "both")

    @property
    def says(self) -> Text:
        """The claim's sentence. A shipped one takes its numbers from this edition."""
        return self.claim.says_under(self.edition)

    @property
    def expected(self) -> str | None:
        """The verdict that the claim expects for this count, if it expects one."""
        return self.claim.expect.get(self.players)

    @property
    def standing(self) -> Verdict | Support:
        """The verdict; or for a sample that tests a figure, what it says of that.

        :meta private:
        """
        return self.support or self.verdict

    @property
    def is_surprise(self) -> bool:
        """Whether the claim expects something else.

        :meta private:
        """
        return self.expected not in (None, self.verdict, self.support)

    @property
    def is_finding(self) -> bool:
        """Whether the verdict is `unknown`, or not the one expected.

        That other rules change one of the book's own figures is no finding.
        """
        if self.is_changed and self.claim.is_figures:
            return False
        return self.verdict == "unknown" or self.is_surprise

    @property
    def is_changed(self) -> bool:
        """Whether the caller's rulings, variants or house rules overturn a game's own claim."""
        decided = self.verdict in ("proved", "refuted", "sampled")
        if not (decided and self.claim.is_in_ledger) or self.edition == self.books_edition:
            return False
        return self.is_surprise

    @property
    def blame(self) -> Blame | None:
        """Whose fault it is that the claim is refuted, if it is.

        :meta private:
        """
        if self.verdict != "refuted":
            return None
        if self.is_changed:
            return "edition"
        if not self.claim.is_shipped:
            return "author"
        if self.players in self.claim.ours:
            return "ours"
        return "book" if self.is_books_count and self.says == self.claim.says else "edition"

    @property
    def is_books_count(self) -> bool:
        """Whether the book has a game for so many players.

        :meta private:
        """
        return self.players in self.books_edition.numbers.players

    @property
    def books_edition(self) -> Edition[Any, Any]:
        """The edition under which the claim is decided if the caller changes nothing.

        :meta private:
        """
        return edition_for(self.claim, definition_of(self.claim.game).standard())

    @property
    def caveat(self) -> Text | None:
        """What to show if the verdict rests on stand-in components, as any witness does."""
        general = self.claim.any_components and (self.grounds == "unsat" or self.depth is not None)
        return None if general else self.edition.caveat

    def as_json(self) -> dict[str, Any]:
        """The line that `check --json` prints."""
        line: dict[str, Any] = {
            "claim": self.claim.id,
            "players": self.players,
            "verdict": self.verdict,
            "value": _written(self.value),
            "witness": self.witness,
            "method": self.method,
        }
        if self.rounds is not None:
            line["shortest"] = self.shortest
        if self.others:
            line["others"] = list(self.others)
        if self.claim.house:
            line["house"] = dict(self.claim.house)
        if self.depth is not None:
            line["depth"] = self.depth
        if self.verdict in ("unknown", "bounded") and self.remark:
            line["reason"] = self.remark.en
        has_bounds = self.claim.is_extreme or self.claim.kind == "best_chance"
        if has_bounds and self.verdict in ("unknown", "bounded"):
            line["bounds"] = [_written(end) for end in self.bounds]
        if self.interval:
            line["interval"] = [end if isfinite(end) else None for end in self.interval]
        if self.support:
            line["support"] = self.support
        if self.error is not None:
            line["error"] = self.error
        if self.start:
            line["from"] = self.start.name
        line |= self.account.json if self.account else {}
        if self.is_changed:
            line["changed"] = True
        if self.warnings:
            line["warning"] = " ".join(warning.en for warning in self.warnings)
        if caveat := self.caveat:
            line["caveat"] = caveat.en
        return line


def _written(number: int | Fraction | float | None) -> int | str | float | None:
    return str(number) if isinstance(number, Fraction) else number
