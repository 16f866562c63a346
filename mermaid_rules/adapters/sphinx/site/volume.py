"""All that the site says of one game, and how its parts bear on each other."""

import os
import re
import shlex
import tomllib
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, Final

from attrs import evolve

from mermaid_rules.adapters.site_parts import SiteParts
from mermaid_rules.adapters.sphinx.site.bends import bends
from mermaid_rules.adapters.sphinx.site.code import Code
from mermaid_rules.adapters.sphinx.site.findings import Findings
from mermaid_rules.adapters.sphinx.site.pages import file_name
from mermaid_rules.adapters.sphinx.site.settings import Listed
from mermaid_rules.core.choices import game_name, setting, variant_name
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.rulebook import RuleText, printed
from mermaid_rules.core.settings import house_in_chinese
from mermaid_rules.core.spec import Erratum, Rule
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import COMMA, Language, Text
from mermaid_rules.define.loading import FOLDERS
from mermaid_rules.formats.records import Replay
from mermaid_rules.formats.toml import load_toml, parse_toml
from mermaid_rules.game import Game
from mermaid_rules.games import DEFAULT_GAME
from mermaid_rules.verify import ledger
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import SAMPLED, Claim
from mermaid_rules.verify.wording import by_claim
from mermaid_rules.workbench import sampled
from mermaid_rules.workbench.bearing.links import HOWS, Link, links_of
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
        self.rules = {id: it.rule for id, it in (self.under_house | self.readings).items()}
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
        usual, numbers = self.edition.rulings.as_dict(), edition.numbers
        house = numbers.changes()
        pairs = zip(house.items(), house_in_chinese(numbers, house).items(), strict=True)
        changed = [
            *(Text(_setting(*en), _setting(*zh)) for en, zh in pairs),
            *(
                setting(self.spec, r, o)
                for r, o in edition.rulings.as_dict().items()
                if o != usual[r]
            ),
            *(variant_name(self.spec, variant) for variant in edition.variants),
        ]
        return COMMA.join(changed) if changed else None

    def options(self, command: str, language: Language) -> str:
        """What a command needs to reach this game and edition, from above the game's folder."""
        folder, words = self.definition.folder, []
        if folder in FOLDERS:
            words += ["--game", f"./{folder.name}"]
        elif self.game != DEFAULT_GAME and command != "replay":
            words += ["--game", game_name(self.spec)[language]]
        if self.house and command in ("check", "matrix", "diff"):
            near = os.path.relpath(self.house.resolve(), folder.parent)
            words += ["--house", self.house.name if near.startswith("..") else near]
        return "".join(f" {quote(word)}" for word in words)

    def listing(self, code: Code) -> str:
        """The name of the page that lists the file in which some code stands."""
        name = file_name(code.file.removesuffix(".py").replace("/", "."))
        return f"source/{name}" if self.definition.is_shipped else f"{self.game}/source/{name}"

    def replay(self, record: str) -> Replay[Any]:
        if record not in self._replays:
            self._replays[record] = self.definition.referee(parse_toml(record, "record"), Terms())
        return self._replays[record]

    def entries(self, use: str, language: Language) -> dict[tuple[int, str], object]:
        """What a record says, by round and key."""
        text = self.records[use]
        record = tomllib.loads(self.own.record_in_chinese(text) if language == "zh" else text)
        unit = self.definition.unit
        rounds = record.get(unit.en) or record.get(unit.zh, ())
        return {(n, key): entry[key] for n, entry in enumerate(rounds, 1) for key in entry}

    def chapter(self, key: str) -> list[RuleText]:
        return [reading for reading in self.readings.values() if reading.rule.chapter == key]

    def added(self, key: str) -> list[RuleText]:
        """The rules of a chapter that only the house-rule file has: those of its new cards."""
        new = (it for id, it in self.under_house.items() if id not in self.readings)
        return [it for it in new if it.rule.chapter == key]

    def code_for(self, subject: str, role: str, option: str | None = None) -> list[Code]:
        return [c for c in self.code if (c.subject, c.role, c.option) == (subject, role, option)]

    def claims_on(self, rule: Rule, directly: bool) -> list[Claim]:
        """The claims that turn on a rule directly, or the others. Samples come last."""
        found = [
            (
                self.claims[name].kind in SAMPLED,
                list(HOWS).index(link.how),
                len(links),
                self.claims[name],
            )
            for name, links in self.links.items()
            if name in self.claims
            for link in links
            if link.rule == rule.id and (link.how != "behind") == directly
        ]
        return [claim for *_, claim in sorted(found, key=lambda each: each[:3])]

    def samples_on(self, rule: Rule) -> list[sampled.Statement]:
        """The sampled statements that turn on a rule directly."""
        return [said for said in self.sampled if rule.id in self.direct_rules(said.id)]

    def direct_rules(self, name: str) -> list[str]:
        return [link.rule for link in self.links[name] if link.how != "behind"]

    def code_beside(self, rule: Rule) -> list[Code]:
        """A rule's code, without any method whose class is there. Plain functions come first."""
        own = self.code_for(rule.id, "engine")
        whole = {(each.file, each.name) for each in own}
        shown = (each for each in own if (each.file, each.name.rpartition(".")[0]) not in whole)
        return sorted(shown, key=lambda each: "." in each.name)

    def bent_by(self, rule: Rule) -> list[str]:
        return [card for card, bent in self._bends if bent == rule.id]

    def bent(self, rule: Rule) -> list[str]:
        return [bent for card, bent in self._bends if card == rule.id]

    def turning_on(self, ruling: str) -> list[Claim]:
        """The claims whose verdict or value changes with a ruling."""
        rows = (row for name, row in self.rows.items() if name in self.claims)
        return [row.claim for row in rows if ruling in row.turns_on]

    def errata_on(self, rule: Rule) -> list[Erratum]:
        return [erratum for erratum in self.spec.errata.values() if rule.id in erratum.rules]

    @cached_property
    def links(self) -> dict[str, list[Link]]:
        """By claim or sampled statement: its rules on the page of rules, and how each was found."""
        measured = {said.id: [sampled.measured(said, self.game)] for said in self.sampled}
        found = links_of(
            backend_of(self.game),
            self.findings.edition,
            self.results | measured,
            {name: row.turns_on for name, row in self.rows.items()},
            self._bends,
            lambda record: Game(self.replay(record).start, self.replay(record).actions),
        )
        return {name: [it for it in own if it.rule in self.rules] for name, own in found.items()}

    @cached_property
    def _bends(self) -> list[tuple[str, str]]:
        """Those of the standard edition, and those that the house-rule file adds."""
        pairs = (
            pair
            for edition in dict.fromkeys([self.edition, self.findings.edition])
            for pair in bends(
                self.definition.rulebook(edition),
                self.own.card_chapters,
                self.code,
                self.own.adjusted(edition),
            )
        )
        return list(dict.fromkeys(pairs))


def quote(word: str) -> str:
    """One argument of a command. A shell needs no quotes for Chinese."""
    return word if re.fullmatch(r"[\w=.-]+", word) else shlex.quote(word)


def _setting(key: str, value: object) -> str:
    return f"{key}={value}" if len(str(value)) < 20 else f"{key}=…"
