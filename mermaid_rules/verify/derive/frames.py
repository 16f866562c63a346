"""A vocabulary's values in derived rounds."""

from collections.abc import Callable, Sequence
from typing import Any

from mermaid_rules.language.now import Now
from mermaid_rules.language.vocabulary import Vocabulary
from mermaid_rules.verify.derive import calls
from mermaid_rules.verify.derive.agenda import Round
from mermaid_rules.verify.derive.machine import NOTHING
from mermaid_rules.verify.derive.values import Items, Value, record
from mermaid_rules.verify.moments import Values
from mermaid_rules.verify.past import Past


def values(
    vocabulary: Vocabulary, now: Round, number: Value, players: int, earlier: Values | None = None
) -> Values:
    """A vocabulary's values at the end of a round."""
    fields = {"number": number, "before": now.before, "state": now.state, "events": now.events}
    return _values(vocabulary, now, fields, players, earlier)


def opening(
    vocabulary: Vocabulary, now: Round, players: int, past: Past | None, number: Value
) -> Values:
    """As `values`, for the first round that is derived: round 1, or that which follows a past."""
    if past is None:
        return values(vocabulary, now, number, players)
    events = Items(tuple, [*[(True, event) for event in past.events], *now.events.entries])
    fields = {"number": number, "before": past.before, "state": now.state, "events": events}
    return _values(vocabulary, now, fields, players, past.values)


def in_turn(
    vocabulary: Vocabulary, rounds: Sequence[Round], players: int, past: Past | None
) -> list[Values]:
    """The values at the end of each round, from the first that is derived."""
    first = past.rounds + 1 if past else 1
    found = [opening(vocabulary, now, players, past, first) for now in rounds[:1]]
    for number, now in enumerate(rounds[1:], first + 1):
        found.append(values(vocabulary, now, number, players, found[-1]))
    return found


def _values(
    vocabulary: Vocabulary,
    now: Round,
    fields: dict[str, Value],
    players: int,
    earlier: Values | None,
) -> Values:
    def apply(function: Callable[..., Any], *args: Value) -> Value:
        found = now.machine.under(True, calls.call, now.machine, function, args)
        return False if found is NOTHING else found  # The machine has noted the error.

    return Values(vocabulary, record(Now, fields), players, earlier, apply)
