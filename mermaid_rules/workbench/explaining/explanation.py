"""Finds the step at which a witness makes its point, and says why it does."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Final

from attrs import field, frozen

from mermaid_rules.core.edition import Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Seat
from mermaid_rules.core.text import GAP, NOTHING, Text, sentences
from mermaid_rules.core.wording import MALFORMED, closed_up, every
from mermaid_rules.define.narration import stopped
from mermaid_rules.formats.records import Replay
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.game import Game
from mermaid_rules.language.now import Now
from mermaid_rules.language.parser import BARE
from mermaid_rules.verify.claim_terms import under
from mermaid_rules.verify.claims import BEST_PLAY, Claim
from mermaid_rules.verify.ledger import shipped_claims
from mermaid_rules.verify.moments import rounds_of
from mermaid_rules.verify.results import Result
from mermaid_rules.workbench.explaining.beats import Beat, Table, beats_of
from mermaid_rules.workbench.explaining.clauses import Clauses
from mermaid_rules.workbench.explaining.culprits import culprits, deciders, uncounted
from mermaid_rules.workbench.explaining.history import History, Point
from mermaid_rules.workbench.explaining.teller import COMMON, Teller, teller_of

_MOST_EVENTS: Final = 4
_MOST_PARTS: Final = 4
_UNREADABLE: Final = (BadInput, *MALFORMED, LookupError, RuntimeError, ArithmeticError)
"""What a name may raise in the middle of a round, since it is meant for the round's end."""
_OPENERS: Final = ("The ", "That ", "It ", "With ", "As ", "Only ", "No ", "Now ", "Column ")
"""First words that lose their capital after "In round 3,". Any other may be a name."""

_IN: Final = Text("In {unit} {n}, {it}", "第 {n} {unit}，{it}")
_AFTER: Final = Text("After {unit} {n}, {it}", "第 {n} {unit}之后，{it}")
_BY_THE_END: Final = Text("by the {unit}'s end, {it}", "到这一{unit}结束时，{it}")
_FAILS: Final = {
    False: Text("The part that fails is {parts}.", "不成立的部分是 {parts}。"),
    True: Text("The parts that fail are {parts}.", "不成立的部分是 {parts}。"),
}
_BREAKS: Final = Text("What breaks the claim is {parts}.", "使断言不成立的是 {parts}。")
_EARLIER: Final = Text("{it} in {unit} {n}", "第 {n} {unit}的 {it}")


@frozen
class Explanation:
    """A witness, and where and why it makes its point."""

    record: str
    replay: Replay[Any]
    beats: Sequence[Beat]
    seat: Seat | None
    """The player to follow."""
    beat: Beat | None
    """The one that decides the claim; `None` if no step does."""
    table: Table
    """What that left."""
    what: Text
    """What happens there, in sentences."""
    reason: Text
    """What the claim reads there, which of its parts fail, and why a stuck game is stuck."""

    @property
    def why(self) -> Text:
        """All that there is to say of the deciding step."""
        return sentences([self.what, self.reason])


def explain(result: Result) -> Explanation | None:
    """A result's witness explained, if it has one."""
    return _explain(_Asked(result.claim), result.witness, result.seat) if result.witness else None


def explain_all(result: Result) -> list[Explanation]:
    """The same, and then each of its others."""
    first = explain(result)
    others = (_explain(_Asked(result.claim), record, result.claim.seat) for record in result.others)
    return [first, *others] if first else []


@frozen
class _Asked:
    """A claim, as the key of a cache: all else that is explained comes from the record."""

    claim: Claim = field(
        eq=lambda claim: (
            claim.game,
            claim.kind,
            claim.expression,
            claim.given,
            claim.is_in_ledger and claim.instead,
        )
    )


@lru_cache(maxsize=256)  # A site asks once for each language.
def _explain(asked: _Asked, text: str, seat: Seat | None) -> Explanation:
    definition = definition_of(asked.claim.game)
    replay = definition.referee(parse_toml(text, asked.claim.id), Terms())
    game, edition = Game(replay.start, replay.actions), replay.start.edition
    rounds = [now for _, now in rounds_of(definition.closing, game.start, game.steps())]
    beats, teller = beats_of(definition, replay), teller_of(definition)
    history = History(definition.vocabulary_under(edition.numbers), rounds or [_opening(game)])
    claim = under(asked.claim, edition)
    point = _point(claim, history, seat)
    seat = _protagonist(point) if point else seat
    at = point.at if point else len(history.rounds) - 1
    own = [beat for beat in beats if beat.scene == at + 1] if point else []
    own = [beat for beat in own if not all(map(teller.is_minor, beat.events))] or own
    is_shown = point is not None and point.of(claim.showing()).value
    beat = (
        _turning(point, own, seat, teller)
        if point and is_shown and own
        else next(reversed(own), None)
    )
    opening: tuple[Event, ...] = ()
    if beat and (sequel := _sequel(beat, own, teller)):
        opening, beat = beat.events, sequel
    table = beat.after if beat else Table(history.rounds[at].state, ())
    reasons = [*_reasons(claim, point, table, teller)] if point else []
    if game.state.is_stuck:
        reasons.append(teller.why_stuck(game.state))
    movers = {event.seat for each in own if each is not beat for event in each.events} - {None}
    # The player who is stuck may be the next, whose turn has not begun.
    is_after = game.state.is_stuck and bool(movers) and game.state.actor not in movers
    whole = beat and beat._replace(events=opening + beat.events)
    what = _what(whole, claim, seat, teller, edition, is_after) if whole else NOTHING
    return Explanation(text, replay, beats, seat, beat, table, what, closed_up(GAP.join(reasons)))


def _opening(game: Game[Any]) -> Now[Any]:
    """A game that stops before its first round ends."""
    return Now(1, game.start, game.state, game.events())


def _point(claim: Claim, history: History, seat: Seat | None) -> Point | None:
    """The first round's end that shows the claim's point; or, for an extreme, its best value.

    A game in which best play misses its aim shows that by the aim's being false at its end.
    """
    showing = claim.showing()
    is_personal = showing.mentions(BARE) or claim.term.mentions(BARE)
    seats = history.seats if seat is None and is_personal else [seat]
    points = [
        Point(history, showing, () if each is None else ((BARE, each),), at)
        for at in range(len(history.rounds))
        for each in seats
    ]
    if not (shown := [point for point in points if point.value]):
        return points[-1].of(~showing) if claim.kind in BEST_PLAY else None
    if not claim.is_extreme:
        return shown[0]
    best = max(shown, key=lambda point: point.of(claim.term).value)
    return best.of(claim.showing(best.of(claim.term).value))


def _protagonist(point: Point) -> Seat | None:
    """The bare `p`; or else the player who makes an `any` true, or an `all` false."""
    return point.bindings[0][1] if point.bindings else _maker(point)


def _maker(point: Point) -> Seat | None:
    if point.term.operation == "any" and point.value:
        return deciders(point)[0].bindings[-1][1]
    parts = deciders(point) if point.term.operation in ("and", "or", "not") else []
    return next((seat for part in parts if (seat := _maker(part)) is not None), None)


def _midway(point: Point, table: Table) -> Point:
    """The same term, if its round had ended at this table."""
    now = point.now._replace(state=table.state, events=table.so_far)
    return point._replace(history=point.history.ending(point.at, now))


def _holds(point: Point, table: Table) -> bool:
    """Whether the point holds at a table, and by the same player's doing as at the round's end."""
    try:
        midway = _midway(point, table)
        return bool(midway.value) and _maker(midway) == _maker(point)
    except _UNREADABLE:
        return False


def _turning(point: Point, beats: Sequence[Beat], seat: Seat | None, teller: Teller) -> Beat:
    """The beat from which the point holds until its round ends.

    If it held before that beat began, something untold made it so, such as the cards being turned
    over. Then it is the player's own next beat, or else the round's last.
    """
    first = len(beats) - 1
    while first and _holds(point, beats[first - 1].after):
        first -= 1
    if not _holds(point, beats[first].before):
        return beats[first]
    for beat in beats[first:] if seat is not None else ():
        if any(e.seat == seat and e.rule not in teller.out_of_turn for e in beat.events):
            return beat
    return beats[-1]


def _sequel(beat: Beat, beats: Sequence[Beat], teller: Teller) -> Beat | None:
    """The next beat, if this one only makes way for it: room for a card, and then the card."""
    last, after = beat.events[-1], next((b for a, b in pairwise(beats) if a is beat), None)
    if after and isinstance(last, teller.preludes) and after.action != beat.action:
        return after if after.events[0].seat == last.seat else None
    return None


def _what(
    beat: Beat, claim: Claim, seat: Seat | None, teller: Teller, edition: Any, is_after: bool
) -> Text:
    """The beat's events; of many, those that the claim names or that befall the player."""
    definition = teller.definition
    terms = (*claim.term.walk(), *claim.condition.walk())
    named = {term.label for term in terms if term.operation == "fired"}
    events = [e for e in beat.events if not teller.is_minor(e)] or [*beat.events]
    if any(event.seat == seat for event in events) and seat is not None:
        events = [e for e in events if e.seat in (seat, None) or e.rule in named]
    if len(events) > _MOST_EVENTS:
        events = [e for e in events if not isinstance(e, teller.routine) or e.rule in named]
    ranked = sorted(range(len(events)), key=lambda n: events[n].rule not in named)
    kept = (events[n] for n in sorted(ranked[:_MOST_EVENTS]))
    told = [stopped(definition.sentence(event, edition)) for event in kept]
    words, scene = GAP.join(told), definition.scene_name(beat.scene)
    if words.en.startswith(scene.en + " "):
        return words
    if words.en.startswith(_OPENERS):
        words = Text(words.en[0].lower() + words.en[1:], words.zh)
    return (_AFTER if is_after else _IN).format(unit=definition.unit, n=beat.scene, it=words)


def _reasons(claim: Claim, point: Point, table: Table, teller: Teller) -> Iterator[Text]:
    clauses, unit = Clauses(teller), teller.definition.unit

    def facts(at: Point) -> Text:
        if not claim.is_extreme:
            return clauses.because(at, *_instead(claim, at))
        number = claim.term.parts[0] if claim.kind == "minimum" else claim.term
        return clauses.measure(at.of(claim.condition), at.of(number))

    words = facts(point)
    try:
        is_pictured = facts(_midway(point, table)) == words
    except _UNREADABLE:
        is_pictured = False
    if words.en and words != COMMON["stuck"].usual:  # The reason for that is told at length.
        words = words if is_pictured else _BY_THE_END.format(unit=unit, it=words)
        yield stopped(Text(words.en[0].upper() + words.en[1:], words.zh))
    whole = point.of(claim.condition if claim.is_extreme else claim.term)
    found = [*culprits(whole), *uncounted(point.of(claim.term))]
    failed = [part for part in found if not part.value]

    def listed(parts: Sequence[Point]) -> list[Text]:
        said = (
            _EARLIER.format(it=clauses.quoted(part), unit=unit, n=part.at + 1)
            if part.at < point.at
            else clauses.quoted(part)
            for part in parts
        )
        each = [*dict.fromkeys(said)]
        return each[:_MOST_PARTS] + [Text("more", "其他")] * (len(each) > _MOST_PARTS)

    if parts := listed(failed):
        yield _FAILS[len(parts) > 1].format(parts=every(parts))
    elif claim.kind in ("always", "never") and (parts := listed(found)):
        yield _BREAKS.format(parts=every(parts))


def _instead(claim: Claim, point: Point) -> Iterator[Point]:
    """What a ledger says is possible instead, where this very point shows it: that is the how."""
    edition = point.now.state.edition
    for other in shipped_claims(claim.game) if claim.is_in_ledger and claim.instead else ():
        if other.id in claim.instead and other.kind == "possible":
            showing = under(other, edition).showing()
            if (point.bindings or not showing.mentions(BARE)) and point.of(showing).value:
                yield point.of(showing)
