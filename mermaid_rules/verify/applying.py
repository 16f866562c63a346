"""Where a claim applies: under which edition, and for which player counts."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claims import Claim, one_line
from mermaid_rules.verify.language.evaluate import CONCRETE, advance

_Edition: TypeAlias = Edition[Any, Any]
_NO_SUCH_COUNT = Text(
    "the game is for {counts} players, not {n}", "本游戏限 {counts} 人，不能是 {n} 人"
)
_BARRED = Text("these rules do not allow that many players", "这套规则不允许这个人数")
_UNPLAYABLE = Text(
    "the variant {names} cannot be played with these numbers ({why})",
    "变体 {names} 无法按这些数值进行（{why}）",
)
_CLASH = Text(
    "its own numbers do not fit these rules ({why})", "它自带的数值与这套规则冲突（{why}）"
)
_UNMET = Text("that takes {needs} ({figures})", "须有 {needs}（{figures}）")


class Skipped(NamedTuple):
    """A claim that cannot apply for these counts, and so gets no verdict for them."""

    claim: Claim
    players: tuple[int, ...]
    why: Text


def edition_for(claim: Claim, base: _Edition) -> _Edition:
    """An edition with the rulings, variants and numbers that a claim fixes for itself."""
    return base.changed(claim.rulings, claim.variants, claim.house or None)


def obstacle(claim: Claim, base: _Edition, players: int) -> Text | None:
    """Why a claim cannot apply to so many players under an edition, if it cannot."""
    allowed = definition_of(claim.game).counts
    if players not in allowed(base) and "players" not in claim.house:
        return _BARRED
    try:
        edition = edition_for(claim, base)
    except BadInput as error:
        unfit = _CLASH if claim.house else _UNPLAYABLE
        return unfit.format(names=COMMA.join(claim.variants), why=error.message)
    if players not in allowed(edition):
        return _BARRED
    if claim.requires is None:
        return None
    game = backend_of(claim.game)
    figures = game.figure(Scope(players, edition, 0))
    if advance(claim.requirement, figures, {}, CONCRETE)[0]:
        return None
    found = (
        COLON.join([game.figures.names[name].means, figures.name(name)])
        for name in sorted(claim.requirement.names())
    )
    return _UNMET.format(needs=one_line(claim.requires), figures=SEMICOLON.join(found))


def counts_for(claim: Claim, base: _Edition, selected: Sequence[int] = ()) -> list[int]:
    """The player counts for which a claim applies: all of them, or those that are `selected`."""
    return [n for n in _asked(claim, base, selected) if not obstacle(claim, base, n)]


def skipped(claims: Iterable[Claim], base: _Edition, selected: Sequence[int] = ()) -> list[Skipped]:
    """What `counts_for` leaves out. A barred count is told only if the claim has no other."""
    found = []
    for claim in claims:
        causes = {n: obstacle(claim, base, n) for n in _asked(claim, base, selected)}
        allowed = {n: why for n, why in causes.items() if why != _BARRED} or causes
        for why in filter(None, dict.fromkeys(allowed.values())):
            found.append(Skipped(claim, tuple(n for n in allowed if allowed[n] == why), why))
    return found


def refuse_stray_counts(claim: Claim, *editions: _Edition) -> None:
    """A count that neither the book nor any of these editions allows is a slip in the claim."""
    rules = definition_of(claim.game)
    own = rules.standard().changed(house=claim.house or None)
    known = {count for each in (rules.standard(), own, *editions) for count in rules.counts(each)}
    for count in claim.players or ():
        if count not in known:
            claim.origin.fail(_NO_SUCH_COUNT.format(counts=COMMA.join(sorted(known)), n=count))


def _asked(claim: Claim, base: _Edition, selected: Sequence[int]) -> list[int]:
    rules = definition_of(claim.game)
    seating = rules.standard().changed(house=claim.house) if "players" in claim.house else base
    counts = claim.players or rules.counts(seating)
    return [count for count in counts if not selected or count in selected]
