"""What the matrix says of one claim for one player count."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from attrs import field, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.verify.claims import Claim, Verdict
from mermaid_rules.workbench.readings.space import Condition, Reading, meets


@frozen
class Outcome:
    """A verdict and value, with all the readings that give them."""

    verdict: Verdict
    value: int | Fraction | None
    readings: int
    """How many readings give it."""
    when: tuple[Condition, ...]
    """Which: those that meet one or more of these conditions."""
    changes: FrozenDict[str, str]
    """A smallest set of changes to the reading in force that gives it."""
    witness: str | None = field(default=None, repr=False)
    """A record under those changes, which the engine has replayed."""
    seat: int | None = None
    depth: int | None = None
    """For `bounded`: the rounds within which there is no witness."""
    vacuous: bool = False
    """Whether, under those changes, no game is found in which the claim's `given` holds."""
    reason: Text | None = None
    """For `unknown`: why."""

    @property
    def is_decided(self) -> bool:
        """Whether it is `proved` or `refuted`."""
        return self.verdict in ("proved", "refuted")

    def as_json(self) -> dict[str, Any]:
        """Its entry in a line of `matrix --json`."""
        line = {
            "verdict": self.verdict,
            "value": str(self.value) if isinstance(self.value, Fraction) else self.value,
            "readings": self.readings,
            "when": [{name: list(options) for name, options in c.items()} for c in self.when],
            "changes": dict(self.changes),
            "witness": self.witness,
        } | ({"vacuous": True} if self.vacuous else {})
        line |= {"reason": self.reason.en} if self.reason else {}
        return line | {
            k: v for k, v in (("seat", self.seat), ("depth", self.depth)) if v is not None
        }


@frozen
class Row:
    """A claim's outcomes under every reading that its own and the user's rulings leave open."""

    claim: Claim
    players: int
    edition: Edition[Any, Any] = field(repr=False)
    """The edition in force, from which changes are counted."""
    outcomes: tuple[Outcome, ...]
    """That of the reading in force, and then the others, nearest first."""
    turns_on: tuple[str, ...]
    """The rulings that matter: changing one alone can change the verdict or the value."""
    verdict_turns_on: tuple[str, ...]
    """Those among them that can change the verdict."""

    @property
    def says(self) -> Text:
        """The claim's sentence, with the numbers in force."""
        return self.claim.says_under(self.edition)

    @property
    def readings(self) -> int:
        """How many readings it covers."""
        return sum(outcome.readings for outcome in self.outcomes)

    @property
    def is_decided(self) -> bool:
        """Whether every reading is. If not, the claim may turn on more rulings than are listed."""
        return all(outcome.is_decided for outcome in self.outcomes)

    @property
    def varies(self) -> bool:
        """Whether two readings are known to give different verdicts or values."""
        return sum(outcome.is_decided for outcome in self.outcomes) > 1

    @property
    def flip(self) -> Outcome | None:
        """The nearest outcome with the opposite verdict to that of the reading in force."""
        own = self.outcomes[0]
        others = (o for o in self.outcomes if o.is_decided and o.verdict != own.verdict)
        return next(others, None) if own.is_decided else None

    def under(self, reading: Reading) -> Outcome:
        """The outcome under one of the readings that it covers."""
        return next(outcome for outcome in self.outcomes if meets(reading, outcome.when))

    def as_json(self) -> dict[str, Any]:
        """The line that `matrix --json` prints."""
        line = {
            "claim": self.claim.id,
            "players": self.players,
            "readings": self.readings,
            "same": False if self.varies else True if self.is_decided else None,
            "turns_on": list(self.turns_on),
            "verdict_turns_on": list(self.verdict_turns_on),
            "flip": dict(self.flip.changes) if self.flip else None,
            "outcomes": [outcome.as_json() for outcome in self.outcomes],
        }
        return line | ({"caveat": self.edition.caveat.en} if self.edition.caveat else {})


@frozen
class Question:
    """A ruling as a question for the designer, with the claims that depend on the answer."""

    ruling: str
    claims: tuple[str, ...]
    """The claims whose verdict or value turns on it."""
    verdicts: tuple[str, ...]
    """Those among them whose verdict does."""

    def as_json(self) -> dict[str, Any]:
        """The line that `matrix --json` prints."""
        return {"ruling": self.ruling, "claims": [*self.claims], "verdicts": [*self.verdicts]}


def questions(rows: Iterable[Row]) -> list[Question]:
    """The rulings on which some claim turns, those with the most claims first."""
    claims: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    for row in rows:
        for name in row.turns_on:
            flips = claims[name].get(row.claim.id, False) or name in row.verdict_turns_on
            claims[name][row.claim.id] = flips
    found = [Question(name, (*ids,), (*filter(ids.get, ids),)) for name, ids in claims.items()]
    return sorted(found, key=lambda q: (-len(q.claims), -len(q.verdicts), q.ruling))
