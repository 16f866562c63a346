"""One record as the referee tells it under each of two editions, up to where they diverge."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.events import Event
from mermaid_rules.core.games import definition_of, definition_under
from mermaid_rules.define import records
from mermaid_rules.define.definition import Definition
from mermaid_rules.formats.records import Fault, Replay, Scene
from mermaid_rules.formats.toml import parse_toml
from mermaid_rules.workbench.readings.following import followed
from mermaid_rules.workbench.readings.survey import Compared


@frozen
class Account:
    """How the referee tells, under one edition, the round in which two editions diverge.

    If the edition forbids the round as it is written, a legal one that follows it is told.
    """

    events: tuple[Event | Fault, ...]
    """With the first fault of the written round, if it has one, in its place."""
    state: Any
    summary: dict[str, Any] | None
    """What `replay --json` says at its end, or `None` if the game cannot even be set up."""


@frozen
class Fork:
    """The first round that two editions tell differently. Set-up is round 0."""

    round: int
    earlier: tuple[tuple[Event | Fault, ...], ...]
    """The events of the set-up and of each round before it, under the first edition."""
    accounts: tuple[Account, Account]


def fork(record: str, compared: Compared) -> Fork | None:
    """Where a record is first legal under only one edition, or `replay --json` first differs."""
    rules = definition_of(compared[0].numbers.spec.game)
    read = rules.read_record(parse_toml(record, "record"))
    replays = _replays(rules, read, compared)
    for number, (one, other) in enumerate(
        zip(*(_accounts(rules, r) for r in replays), strict=False)
    ):
        if one.summary != other.summary:
            earlier = tuple(scene.events for scene in replays[0].scenes[:number])
            if number and one.summary is None:
                one = _made_legal(rules, replays[0], replays[1], number)
            elif number and other.summary is None:
                other = _made_legal(rules, replays[1], replays[0], number)
            return Fork(number, earlier, (one, other))
        if one.summary is None:
            break
    return None


def _replays(rules: Definition[Any], record: Any, compared: Compared) -> list[Replay[Any]]:
    """A record under each edition, which need not be its own."""
    if isinstance(record, records.Record):
        return [_moves_under(rules, record, side) for side in compared]
    try:
        return [rules.referee_record(evolve(record, edition=side)) for side in compared]
    except BadInput:  # A derived game may ask what the shipped game's records cannot say.
        own = rules.referee_record(record)
        moves = parse_toml(records.write_record(rules, own.start, own.actions), "record")
        return _replays(rules, records.read_record(rules, moves, None), compared)


def _moves_under(
    rules: Definition[Any], record: records.Record, edition: Edition[Any, Any]
) -> Replay[Any]:
    """A record refereed under an edition. A player count that it forbids is a set-up fault."""
    try:
        rules.seating(record.players, edition.numbers)
    except BadInput as error:
        start = rules.start(record.players, record.edition)
        fault = Fault(0, None, next(iter(rules.spec.rules)), error.message)
        return Replay(start, (), (Scene((fault,), start),))
    return rules.referee_record(evolve(record, edition=edition))


def _accounts(rules: Definition[Any], replay: Replay[Any]) -> Iterator[Account]:
    return (_account(rules, scene) for scene in replay.scenes)


def _account(rules: Definition[Any], scene: Scene[Any]) -> Account:
    summary = None
    if not any(isinstance(event, Fault) for event in scene.events):
        summary = rules.summary(scene.state)
        summary.pop("stand_ins", None)  # It describes the edition, not the game.
    return Account(scene.events, scene.state, summary)


def _made_legal(
    rules: Definition[Any], faulty: Replay[Any], model: Replay[Any], number: int
) -> Account:
    written = faulty.scenes[number].events
    at = next(at for at, event in enumerate(written) if isinstance(event, Fault))
    legal = _account(rules, followed(rules, faulty, model, number))
    return evolve(legal, events=(*legal.events[:at], written[at], *legal.events[at:]))


def differing(compared: Compared) -> tuple[str, ...]:
    """The rulings on which two editions differ."""
    one, other = (side.rulings.as_dict() for side in compared)
    return tuple(name for name in one if one[name] != other[name])


def blame(record: str, compared: Compared, found: Fork) -> tuple[str, tuple[str, ...]]:
    """The rule at which two editions diverge on a record, and the rulings that cause it."""
    spec = compared[0].numbers.spec

    def is_enough(name: str) -> bool:
        pairs = (
            (a, a.changed({name: getattr(b.rulings, name)})) for a, b in (compared, compared[::-1])
        )
        return any((f := fork(record, pair)) and f.round <= found.round for pair in pairs)

    rulings = tuple(filter(is_enough, differing(compared)))
    if not rulings and compared[1] == evolve(compared[0], rulings=compared[1].rulings):
        rulings = differing(compared)  # It takes several together.
    one, other = (account.events for account in found.accounts)
    faults = [event.rule for event in (*one, *other) if isinstance(event, Fault)]
    unshared = (Counter(one) - Counter(other)) + (Counter(other) - Counter(one))
    in_order = sorted(unshared, key=lambda event: (one if event in one else other).index(event))
    seen = [*faults, *(event.rule for event in in_order)]
    ruled = [rule.id for rule in spec.rules.values() if set(rule.rulings) & set(rulings)]
    candidates = [*(rule for rule in seen if rule in ruled), *ruled, *_only_change(compared), *seen]
    return next(iter(candidates), next(iter(spec.rules))), rulings


def _only_change(compared: Compared) -> list[str]:
    """The rule that two editions word differently, if there is just one."""
    one, other = map(definition_under(compared[0]).rulebook, compared)
    changed = [rule for rule in one | other if one.get(rule) != other.get(rule)]
    return changed if len(changed) == 1 else []


def differences(found: Fork) -> list[tuple[str | None, str, object, object]]:
    """Each seat (or none) and key of `replay --json` that differs, with its two values."""
    one, other = (account.summary for account in found.accounts)
    if one is None or other is None:
        return []
    tables = [(None, one, other), (None, one.get("table", {}), other.get("table", {}))]
    tables += [(a["seat"], a, b) for a, b in zip(one["players"], other["players"], strict=True)]
    return [
        (seat, key, ours[key], theirs[key])
        for seat, ours, theirs in tables
        for key in ours
        if not (ours is one and key in ("players", "table")) and ours[key] != theirs[key]
    ]
