"""Where a claim applies: under which edition, from which record, and for which player counts."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from attrs import evolve

from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import letter
from mermaid_rules.core.text import COLON, COMMA, SEMICOLON, Text
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.language.evaluate import CONCRETE, advance
from mermaid_rules.verify.backend import Scope
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.claim_terms import under
from mermaid_rules.verify.claims import Claim, one_line
from mermaid_rules.verify.origin import Origin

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
_NO_SUCH_CARD = Text("it names a card that these rules do not have", "它提到了这套规则里没有的牌")
_UNMET = Text("that takes {needs} ({figures})", "须有 {needs}（{figures}）")
_OTHER_RECORD = Text("the record {name} differs: {why}", "与记录 {name} 不符：{why}")
_NO_SEAT = Text("a game for {n} has no seat {seat}", "{n} 人局没有 {seat} 座")
_NOT_ONE_EACH = Text(
    "it lists {listed} policies for {n} seat{s}", "它列了 {listed} 个策略，而座位有 {n} 个"
)
_ONE_SET = Text(
    'a record has one set of components, so `from` takes no `components = "any"`',
    "记录只用一套配件，所以写了“起点”，“配件”就不能是“任意”",
)
_NO_COUNT_FITS = Text("it fits no number of players: {why}", "它不适用于任何人数：{why}")


class Skipped(NamedTuple):
    """A claim that cannot apply for these counts, and so gets no verdict for them."""

    claim: Claim
    players: tuple[int, ...]
    why: Text


def edition_for(claim: Claim, base: _Edition) -> _Edition:
    """An edition with the rulings, variants and numbers that a claim fixes for itself.

    Its own record, if it has one, fixes them all.
    """
    if claim.start:
        return claim.start.edition
    return base.changed(claim.rulings, claim.variants, claim.house or None)


def origin_for(claim: Claim, asked: Origin | None) -> Origin | None:
    """The record from which a claim is decided: its own, or else the one that is asked for."""
    return None if claim.kind == "holds" else claim.start or asked


def narrowed(claim: Claim, origin: Origin | None) -> Claim:
    """A claim as it stands when it is decided from a record, which has one set of components.

    A ledger's claim was written about other games. So it expects nothing of these, and if it is
    false of them, that is no fault of the book's.
    """
    if origin is None:
        return claim
    claim = evolve(claim, any_components=False)
    if not claim.is_in_ledger or claim.start:
        return claim
    return evolve(claim, expect=FrozenDict(), is_in_ledger=False, is_shipped=False)


def obstacle(
    claim: Claim, base: _Edition, players: int, origin: Origin | None = None
) -> Text | None:
    """Why a claim cannot apply to so many players under an edition, if it cannot.

    With an `origin`, `base` is its edition.
    """
    allowed = definition_of(claim.game).counts
    if record := claim.start or origin:
        if why := _disagreement(claim, record, players):
            return why
    elif players not in allowed(base) and "players" not in claim.house:
        return _BARRED
    try:
        edition = edition_for(claim, base)
    except BadInput as error:
        unfit = _CLASH if claim.house else _UNPLAYABLE
        return unfit.format(names=COMMA.join(claim.variants), why=error.message)
    if players not in allowed(edition):
        return _BARRED
    if why := _unseated(claim, players):
        return why
    try:
        claim = under(claim, edition)
    except BadInput:
        return _NO_SUCH_CARD
    if claim.requires is None:
        return None
    game = backend_of(claim.game)
    figures = game.figure(Scope(players, edition, 0))
    if advance(claim.requirement, figures, {}, CONCRETE)[0]:
        return None
    found = (
        COLON.join([game.vocabularies(edition).figures.names[name].means, figures.name(name)])
        for name in sorted(claim.requirement.names())
    )
    return _UNMET.format(needs=one_line(claim.requires), figures=SEMICOLON.join(found))


def _disagreement(claim: Claim, record: Origin, players: int) -> Text | None:
    """How the rules that a claim fixes for itself, or a count, differ from a record's."""
    try:
        own = Terms(claim.rulings, claim.variants, claim.house or None)
        why = record.disagreement(own, [players], claim.game)
    except BadInput as error:
        why = error.message
    return _OTHER_RECORD.format(name=record.name, why=why) if why else None


def _unseated(claim: Claim, players: int) -> Text | None:
    """Why a claim's seat, or its list of policies, does not fit so many players."""
    if claim.seat is not None and claim.seat >= players:
        return _NO_SEAT.format(n=players, seat=letter(claim.seat))
    if len(claim.policies) not in (0, 1, players):
        plural = "" if players == 1 else "s"
        return _NOT_ONE_EACH.format(listed=len(claim.policies), n=players, s=plural)
    return None


def counts_for(
    claim: Claim, base: _Edition, selected: Sequence[int] = (), origin: Origin | None = None
) -> list[int]:
    """The player counts for which a claim applies: all of them, or those that are `selected`."""
    asked = _asked(claim, base, selected, origin)
    return [count for count in asked if not obstacle(claim, base, count, origin)]


def skipped(
    claims: Iterable[Claim],
    base: _Edition,
    selected: Sequence[int] = (),
    origin: Origin | None = None,
) -> list[Skipped]:
    """What `counts_for` leaves out.

    A count that is barred, or that its seats do not fit, is told only if the claim has no other.
    """
    found = []
    for claim in claims:
        asked = _asked(claim, base, selected, origin)
        causes = {n: obstacle(claim, base, n, origin) for n in asked}
        allowed = {n: why for n, why in causes.items() if why != _BARRED} or causes
        allowed = {n: why for n, why in allowed.items() if not _unseated(claim, n)} or allowed
        if record := claim.start or origin:  # One note will do for all the counts.
            others = [n for n in allowed if n != record.players]
            why = record.disagreement(Terms(), others)
            allowed |= dict.fromkeys(others, _OTHER_RECORD.format(name=record.name, why=why))
        for why in filter(None, dict.fromkeys(allowed.values())):
            found.append(Skipped(claim, tuple(n for n in allowed if allowed[n] == why), why))
    return found


def refuse_slips(claim: Claim, *editions: _Edition, origin: Origin | None = None) -> None:
    """Refuse a claim whose names or players fit none of these editions."""
    _refuse_stray_names(claim, editions)
    _refuse_stray_counts(claim, editions, origin)


def _refuse_stray_names(claim: Claim, editions: Sequence[_Edition]) -> None:
    errors = []
    for base in editions if claim.names_new_cards else ():
        try:
            edition = edition_for(claim, base)
        except BadInput:  # That is an `obstacle`.
            continue
        try:
            under(claim, edition)
            return
        except BadInput as error:
            errors.append(error)
    if errors:
        raise errors[-1]


def _refuse_stray_counts(claim: Claim, editions: Sequence[_Edition], origin: Origin | None) -> None:
    """Refuse a slip in a claim's players.

    That is a count that neither the book nor any of these editions allows, or that its seat or its
    policies do not fit; and any count or rule of its own that its own record does not have. A
    user's claim that names no counts has that of the `origin`.
    """
    rules = definition_of(claim.game)
    if record := claim.start:
        for count in claim.players or [record.players]:
            if why := _disagreement(claim, record, count) or _unseated(claim, count):
                claim.origin.fail(why)
        if claim.any_components:
            claim.origin.fail(_ONE_SET)
        return
    is_for_origin = not (claim.players or claim.is_in_ledger)
    if origin and is_for_origin and (why := _unseated(claim, origin.players)):
        claim.origin.fail(_OTHER_RECORD.format(name=origin.name, why=why))
    own = rules.standard().changed(house=claim.house or None)
    known = {count for each in (rules.standard(), own, *editions) for count in rules.counts(each)}
    for count in claim.players or ():
        if count not in known:
            claim.origin.fail(_NO_SUCH_COUNT.format(counts=COMMA.join(sorted(known)), n=count))
        if why := _unseated(claim, count):
            claim.origin.fail(why)
    if all(_unseated(claim, count) for count in known):
        claim.origin.fail(_NO_COUNT_FITS.format(why=_unseated(claim, max(known))))


def _asked(
    claim: Claim, base: _Edition, selected: Sequence[int], origin: Origin | None
) -> list[int]:
    if claim.start:
        count = claim.start.players
        return [count] if origin or not selected or count in selected else []
    if origin:
        fits = not claim.players or origin.players in claim.players
        return [origin.players] if fits else list(claim.players or ())
    rules = definition_of(claim.game)
    seating = rules.standard().changed(house=claim.house) if "players" in claim.house else base
    counts = claim.players or rules.counts(seating)
    return [count for count in counts if not selected or count in selected]
