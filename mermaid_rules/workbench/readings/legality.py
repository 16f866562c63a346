"""Under which readings a record is legal, and who wins it under each."""

from collections import defaultdict
from typing import Any

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Terms
from mermaid_rules.core.games import definition_for
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.core.values import FrozenDict
from mermaid_rules.formats.house import fixed_by
from mermaid_rules.workbench.readings.default import methods
from mermaid_rules.workbench.readings.space import Condition, Readings, space_of


@frozen
class Ending:
    """The readings under which a record is legal and has these winners."""

    winners: tuple[Seat, ...]
    """Nobody, if the game is not over."""
    readings: int
    when: tuple[Condition, ...]
    changes: FrozenDict[str, str]
    """A smallest set of changes to the record's own reading that leads to one of them."""


@frozen
class Legality:
    """A record under every reading that the user has left open."""

    readings: int
    legal_when: tuple[Condition, ...]
    endings: tuple[Ending, ...]
    """Nearest to the record's own reading first."""
    winner_turns_on: tuple[str, ...]
    """The rulings that decide who wins: changing one alone gives a legal game other winners."""
    scores_turn_on: tuple[str, ...]

    @property
    def legal(self) -> int:
        """Under how many readings it is legal."""
        return sum(ending.readings for ending in self.endings)

    @property
    def winner_changes(self) -> bool:
        """Whether two of those have different winners."""
        return len(self.endings) > 1

    def as_json(self) -> dict[str, Any]:
        """What `replay --readings --json` has under `readings`."""
        return {
            "total": self.readings,
            "legal": self.legal,
            "legal_when": self.legal_when,
            "winner_changes": self.winner_changes,
            "winner_turns_on": self.winner_turns_on,
            "scores_turn_on": self.scores_turn_on,
            "endings": [
                {
                    "winners": [letter(seat) for seat in ending.winners],
                    "readings": ending.readings,
                    "when": ending.when,
                    "changes": ending.changes,
                }
                for ending in self.endings
            ],
        }


def legality(document: Node, terms: Terms | None = None) -> Legality:
    """Referee a record under every reading. The rulings in `terms` stay fixed; its own do not."""
    rules, asked = definition_for(document), terms or Terms()
    record = rules.read_record(document, lambda own: rules.edition(asked, own))
    space, base = (
        space_of(rules.spec, fixed_by(asked, rules.standard())),
        record.edition.rulings.as_dict(),
    )
    winners: defaultdict[tuple[Seat, ...], Readings] = defaultdict(int)
    scores: defaultdict[tuple[int, ...], Readings] = defaultdict(int)
    for state, readings in methods(rules.spec.game).endings(record, space):
        winners[tuple(state.winners())] |= readings
        scores[tuple(state.scores())] |= readings
    endings = [
        Ending(
            seats, readings.bit_count(), space.conditions(readings), space.nearest(readings, base)
        )
        for seats, readings in winners.items()
    ]
    return Legality(
        space.size,
        space.conditions(sum(winners.values())),
        tuple(sorted(endings, key=lambda ending: (len(ending.changes), ending.winners))),
        space.turning(list(winners.values())),
        space.turning(list(scores.values())),
    )
