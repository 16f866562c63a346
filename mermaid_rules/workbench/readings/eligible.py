"""The claims that cannot be followed from one reading, or edition, to another, and why not."""

from collections.abc import Callable, Iterable
from typing import Final

from mermaid_rules.core.text import COMMA, Text
from mermaid_rules.verify.claim_words import claim_name
from mermaid_rules.verify.claims import BEST_PLAY, SAMPLED, Claim

_RECORD: Final = Text("a record fixes the rules that it is played by", "对局记录已定下所用的规则")
_SAMPLE: Final = Text(
    "a sample proves nothing; `simulate` compares editions by sampling",
    "抽样不是证明；要抽样比较各版本，请用 mermaid-rules simulate --compare",
)
_BEST: Final = Text(
    "best play is worked out for one reading at a time, by `check --ruling`",
    "最佳玩法每次只按一种读法求解，请用 mermaid-rules check --ruling",
)
_LEFT_OUT: Final = Text("Left out: {claims}, as {why}.", "未列入：{claims}，因为{why}。")
_MOST_NAMED: Final = 4


def why_not_surveyed(claim: Claim) -> Text | None:
    """Why a claim cannot be decided under every reading at once, if it cannot."""
    if claim.kind in SAMPLED:
        return _SAMPLE
    return _RECORD if claim.start else _BEST if claim.kind in BEST_PLAY else None


def why_not_compared(claim: Claim) -> Text | None:
    """The same for two editions. A user's best play is decided under each; ours takes too long."""
    why = why_not_surveyed(claim)
    return None if why is _BEST and not claim.is_shipped else why


def notes(claims: Iterable[Claim], why_not: Callable[[Claim], Text | None]) -> list[Text]:
    """A sentence for each reason why some of these claims are left out."""
    ids: dict[Text, list[Text]] = {}
    for claim in claims:
        if why := why_not(claim):
            ids.setdefault(why, []).append(claim_name(claim))
    return [_LEFT_OUT.format(claims=_named(names), why=why) for why, names in ids.items()]


def _named(ids: list[Text]) -> Text:
    if len(ids) <= _MOST_NAMED:
        return COMMA.join(ids)
    more = Text("{first} and {n} more", "{first} 及另外 {n} 条")
    return more.format(first=ids[0], n=len(ids) - 1)
