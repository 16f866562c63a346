"""One thing to fix: what is said, what is true, what to print instead, and how grave it is."""

import re
from typing import Any, Final, Literal, NamedTuple

from attrs import frozen

from mermaid_rules.core.spec import cited_lines
from mermaid_rules.core.text import Language, Text

Kind = Literal[
    "stuck",
    "ending",
    "unreachable",
    "contradiction",
    "unfair",
    "never_applies",
    "changed",
    "figure",
    "slip",
]
KINDS: Final[dict[Kind, Text]] = {
    "stuck": Text("The game can get stuck", "游戏可能卡死"),
    "ending": Text("The game does not end as stated", "终局与所说的不符"),
    "unreachable": Text("Out of reach", "达不到的目标"),
    "contradiction": Text("Contradiction", "自相矛盾"),
    "unfair": Text("Unfair", "不公平"),
    "never_applies": Text("Never happens", "永远不会发生"),
    "changed": Text("No longer true", "不再成立"),
    "figure": Text("Wrong figure", "数字有误"),
    "slip": Text("Slip in an example, a tip or the text", "示例、建议或文字有误"),
}
"""From the gravest to the least: by how much of a game at the table each can spoil."""

Basis = Literal["proved", "sampled", "read", "inferred"]
"""What a fact rests on, the firmest first. `read` is from the text itself."""

SETTLED: Final = Text("You have settled it. {ruling}", "你已作出裁定。{ruling}")
BOOK: Final = Text("The book says", "原书说")
RULES: Final = Text("The rules say", "规则说")
EDITION: Final = Text("This edition says", "本版说")


class Fact(NamedTuple):
    basis: Basis
    text: Text


class Evidence(NamedTuple):
    """A place in a report."""

    anchor: str
    label: Text


def anchor(*parts: object) -> str:
    """An id for a place in a page. A user's own words may be among its parts."""
    return re.sub(r"[^\w.-]", lambda odd: f"~{ord(odd[0]):x}~", "-".join(map(str, parts)))


def rule_evidence(rule: str, title: Text) -> Evidence:
    return Evidence(f"rule-{rule}", Text("the rule “{it}”", "规则“{it}”").format(it=title))


@frozen(kw_only=True)
class Finding:
    kind: Kind
    title: Text | None = None
    """By default, the passage that it cites."""
    speaker: Text = BOOK
    says: Text | None = None
    source: str = ""
    facts: tuple[Fact, ...] = ()
    """What is true."""
    restated: tuple[Fact, ...] = ()
    """The same in words that need no `says`, for a finding that takes this one in."""
    fix: Text | None = None
    """What to print instead, if we have a text that is true."""
    note: Text | None = None
    """What the fix rests on; or with none, what can be done."""
    evidence: tuple[Evidence, ...] = ()
    claims: tuple[str, ...] = ()
    erratum: str | None = None
    dead_rule: str | None = None
    weight: float = 0
    """Among findings of one kind and basis, the heavier goes first."""
    mended: Text | None = None
    """Why it is not open under this edition, if it is not."""

    @property
    def lines(self) -> frozenset[int]:
        return cited_lines(self.source)

    def as_json(self, language: Language) -> dict[str, Any]:
        """Its entry in `report --json`."""
        texts = {"title": self.title, "says": self.says}
        texts |= {"mended": self.mended} if self.mended else {"print": self.fix, "note": self.note}
        line: dict[str, Any] = {"kind": self.kind, "source": self.source or None}
        line |= {key: text and text[language] for key, text in texts.items()}
        if not self.mended:
            line["true"] = [{"basis": f.basis, "text": f.text[language]} for f in self.facts]
            line["evidence"] = [each.anchor for each in self.evidence]
        return line | {"claims": [*self.claims], "erratum": self.erratum, "rule": self.dead_rule}
