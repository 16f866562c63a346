"""All that the site says of one game, and how its parts bear on each other."""

import os
import re
import shlex
import tomllib
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, Final

from attrs import evolve

from mermaid_rules.adapters.site_parts import SiteParts
from mermaid_rules.adapters.sphinx.site.code import Code
from mermaid_rules.adapters.sphinx.site.findings import Findings
from mermaid_rules.adapters.sphinx.site.pages import file_name
from mermaid_rules.adapters.sphinx.site.settings import Listed
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.rulebook import RuleText, printed
from mermaid_rules.core.spec import Erratum, Rule
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.define.loading import FOLDERS
from mermaid_rules.formats.records import Replay
from mermaid_rules.formats.toml import load_toml, parse_toml
from mermaid_rules.games import DEFAULT_GAME
from mermaid_rules.language.terms import Term
from mermaid_rules.verify import ledger
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.wording import by_claim
from mermaid_rules.workbench import sampled
from mermaid_rules.workbench.readings.matrix import party_order

_MOST_STEPS: Final = 400
"""A random game that is shown as an example is cut off here, since it need not end."""


class Volume:
    """What one game's templates read."""

    def __init__(self, listed: Listed, code: Sequence[Code], findings: Findings) -> None:
        self.definition, self.house = listed.definition, listed.house
        self.game, self.spec = self.definition.name, self.definition.spec
        self.code, self.findings = code, findings
        self.own = self.definition.site_parts() or SiteParts(self.definition)
        self.edition = self.definition.standard()
        self.readings = self.definition.rulebook(self.edition)
        self.under_house = self._under_house()
        self.has_book = bool(self.spec.book.lines)
        self.records: dict[str, str] = {}
        self._replays: dict[str, Replay[Any]] = {}
        for use, path in listed.records.items():
            replay = self.definition.referee(load_toml(path), Terms())
            self.records[use] = path.read_text(encoding="utf-8")
            self._replays[self.records[use]] = replay
        self.example = self.records.get("game") or self._random_game()
        self.results = {claim.id: results for claim, results in by_claim(findings.results)}
        self.claims = {
            name: evolve(first.claim, says=first.says) if self.house else first.claim
            for name, (first, *_) in self.results.items()
        }
        skipped = (each.claim for each in findings.skipped)
        self.inapplicable = [c for c in dict.fromkeys(skipped) if c.id not in self.claims]
        self.chapters = {
            key: [self.claims[claim.id] for claim in claims if claim.id in self.claims]
            for key, claims in ledger.chapters(self.game).items()
        }
        self.sampled = sampled.statements(self.game) if findings.is_stored else ()
        self.rows = {row.claim.id: row for row in findings.rows}

    def _under_house(self) -> dict[str, RuleText]:
        """The rules that the house-rule file changes, rewords, adds or removes, as it has them."""
        if not self.house:
            return {}
        wording = self.definition.house(self.house).wording
        rules = self.definition.rulebook(self.findings.edition, wording)
        return {id: it for id, it in rules.items() if printed(it) != printed(self.readings.get(id))}

    def _random_game(self) -> str:
        game, rng, actions = self.definition, Random(0), list[Action]()
        state = start = game.start(min(game.counts(self.edition), key=party_order), self.edition)
        while state.legal_actions() and len(actions) < _MOST_STEPS:
            actions.append(game.steer(state, rng))
            state = state.apply(actions[-1])
        return game.write_record(start, actions)

    @property
    def undecided(self) -> list[str]:
        """A complaint for each claim whose verdict should be stored, and is not."""
        return [
            f"{self.game}: the claim {claim.id} has no stored verdict; "
            "run `python -m tools.generate verdicts`"
            for claim in ledger.shipped_claims(self.game)
            if self.findings.is_stored and claim.id not in self.claims
        ]

    def changes(self, edition: Edition[Any, Any]) -> Text | None:
        """How an edition differs from the standard one, as in `goal=10`."""
        usual = self.edition.rulings.as_dict()
        rulings = {name: o for name, o in edition.rulings.as_dict().items() if o != usual[name]}
        settings = [
            f"{key}={value}" if len(str(value)) < 20 else f"{key}=…"
            for key, value in (edition.numbers.changes() | rulings).items()
        ]
        changed = [*settings, *edition.variants]
        return COMMA.join(changed) if changed else None

    def options(self, command: str) -> str:
        """What a command needs to reach this game and edition, from above the game's folder."""
        folder, words = self.definition.folder, []
        if folder in FOLDERS:
            words += ["--game", f"./{folder.name}"]
        elif self.game != DEFAULT_GAME and command != "replay":
            words += ["--game", self.game]
        if self.house and command in ("check", "matrix", "diff"):
            near = os.path.relpath(self.house.resolve(), folder.parent)
            words += ["--house", self.house.name if near.startswith("..") else near]
        return "".join(f" {shlex.quote(word)}" for word in words)

    def listing(self, code: Code) -> str:
        """The name of the page that lists the file in which some code stands."""
        name = file_name(code.file.removesuffix(".py").replace("/", "."))
        return f"source/{name}" if self.definition.is_shipped else f"{self.game}/source/{name}"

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

    def added(self, key: str) -> list[RuleText]:
        """The rules of a chapter that only the house-rule file has: those of its new cards."""
        new = (it for id, it in self.under_house.items() if id not in self.readings)
        return [it for it in new if it.rule.chapter == key]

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


def _lines(source: str) -> set[int]:
    spans = re.findall(r"L(\d+)(?:-(\d+))?", source)
    return {line for first, last in spans for line in range(int(first), int(last or first) + 1)}


def _fired(term: Term) -> Iterator[str]:
    if term.operation == "fired":
        yield str(term.label)
    for part in term.parts:
        yield from _fired(part)
