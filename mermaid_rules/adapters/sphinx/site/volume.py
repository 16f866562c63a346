"""All that the site says of one game, and how its parts bear on each other."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from mermaid_rules.adapters.sphinx.site.code import Code
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.rulebook import RuleText
from mermaid_rules.core.spec import Erratum, Rule
from mermaid_rules.formats.records import Replay
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.verify import ledger
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.language.terms import Term
from mermaid_rules.verify.results import Result
from mermaid_rules.verify.stored import stored_results
from mermaid_rules.verify.wording import by_claim
from mermaid_rules.workbench import sampled
from mermaid_rules.workbench.stored import stored_divergences, stored_rows


class Volume:
    """`records` are the example games that its pages show, by their use."""

    def __init__(self, game: str, code: Sequence[Code], records: Mapping[str, Path]) -> None:
        self.game, self.code = game, code
        self.definition = definition_of(game)
        self.spec = self.definition.spec
        self.edition = self.definition.standard()
        self.readings = self.definition.rulebook(self.edition)
        self.records = {use: path.read_text(encoding="utf-8") for use, path in records.items()}
        self.results = _stored(game)
        self.claims = {name: results[0].claim for name, results in self.results.items()}
        self.chapters = {
            key: [claim for claim in claims if claim.id in self.claims]
            for key, claims in ledger.chapters(game).items()
        }
        self.sampled = sampled.statements(game)
        self.rows = {row.claim.id: row for row in stored_rows(game)}
        self.divergences = stored_divergences(game)
        self._replays: dict[str, Replay[Any]] = {}

    @property
    def undecided(self) -> list[str]:
        """A complaint for each claim that can have no page."""
        return [
            f"{self.game}: the claim {claim.id} has no stored verdict; "
            "run `python -m tools.generate verdicts`"
            for claim in ledger.shipped_claims(self.game)
            if claim.id not in self.claims
        ]

    def replay(self, record: str) -> Replay[Any]:
        if record not in self._replays:
            self._replays[record] = self.definition.referee(parse_toml(record, "record"), Terms())
        return self._replays[record]

    def entries(self, use: str) -> dict[tuple[int, str], object]:
        """What a record says, by round and key."""
        rounds = tomllib.loads(self.records[use])[self.definition.unit.en]
        return {(n, key): entry[key] for n, entry in enumerate(rounds, 1) for key in entry}

    def chapter(self, key: str) -> list[RuleText]:
        return [reading for reading in self.readings.values() if reading.rule.chapter == key]

    def code_for(self, subject: str, role: str, option: str | None = None) -> list[Code]:
        return [c for c in self.code if (c.subject, c.role, c.option) == (subject, role, option)]

    def rules_of(self, claim: Claim) -> list[Rule]:
        """The rules that a claim names, in `fired` or as a variant, or whose lines it cites."""
        return self._touched[claim.id]

    def claims_on(self, rule: Rule) -> list[Claim]:
        return [claim for claim in self.claims.values() if rule in self._touched[claim.id]]

    def turning_on(self, ruling: str) -> list[Claim]:
        """The claims whose verdict or value changes with a ruling."""
        rows = (row for name, row in self.rows.items() if name in self.claims)
        return [row.claim for row in rows if ruling in row.turns_on]

    def errata_on(self, rule: Rule) -> list[Erratum]:
        return [erratum for erratum in self.spec.errata.values() if rule.id in erratum.rules]

    @cached_property
    def _touched(self) -> dict[str, list[Rule]]:
        cited = {rule.id: _lines(rule.source) for rule in self.spec.rules.values()}
        touched = {}
        for claim in self.claims.values():
            named = {
                *_fired(claim.term & claim.condition),
                *map("variant.{}".format, claim.variants),
            }
            lines = _lines(claim.source)
            touched[claim.id] = [
                rule
                for rule in self.spec.rules.values()
                if rule.id in named or cited[rule.id] & lines
            ]
        return touched


def _stored(game: str) -> dict[str, list[Result]]:
    try:
        return {claim.id: results for claim, results in by_claim(stored_results(game))}
    except FileNotFoundError:
        return {}


def _lines(source: str) -> set[int]:
    spans = re.findall(r"L(\d+)(?:-(\d+))?", source)
    return {line for first, last in spans for line in range(int(first), int(last or first) + 1)}


def _fired(term: Term) -> Iterator[str]:
    if term.operation == "fired":
        yield str(term.label)
    for part in term.parts:
        yield from _fired(part)
