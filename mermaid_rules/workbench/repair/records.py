"""Both ways to mend an illegal record: change its moves, or change the rules."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

from attrs import field, frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.edition import Edition, Terms
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.games import definition_for
from mermaid_rules.define import Definition
from mermaid_rules.formats.house import fixed_by
from mermaid_rules.formats.records import Fault
from mermaid_rules.runtime.workers import Progress
from mermaid_rules.workbench.editor import tools_of
from mermaid_rules.workbench.repair.changes import Range
from mermaid_rules.workbench.repair.edits import DEFAULT_EFFORT, MoveRepair
from mermaid_rules.workbench.repair.terms import DEFAULT_CHANGES, TermsRepair, repair_terms


@frozen
class RecordRepair:
    """A record's faults, and their repairs. A legal record has none of either."""

    file: str
    edition: Edition[Any, Any] = field(repr=False)
    faults: tuple[Fault, ...]
    moves: MoveRepair | None = None
    """Also `None` for a game whose moves cannot be searched."""
    terms: TermsRepair | None = None

    @property
    def is_finding(self) -> bool:
        """Whether it is illegal, and no repair was found or the fewest moves are not proved."""
        if self.moves and self.moves.record:
            return not self.moves.is_fewest
        return self.terms is not None and not self.terms.options


def repair_record(
    document: Node,
    terms: Terms = Terms(),  # noqa: B008
    *,
    ranges: Sequence[Range] | None = None,
    most: int = DEFAULT_CHANGES,
    effort: int = DEFAULT_EFFORT,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> RecordRepair:
    """Mend a record. The rulings that `terms` names stay as they are; the record's own may not."""
    definition = definition_for(document)
    replay = definition.referee(document, terms)
    edition = replay.start.edition
    if not replay.faults:
        return RecordRepair(document.source, edition, ())
    moves = tools_of(definition).repair_moves(document, edition, effort, progress)
    judge = partial(_judge, definition, document)
    players, settled = len(replay.start.scores()), tuple(fixed_by(terms, definition.standard()))
    changes = repair_terms(judge, edition, players, settled, ranges, most, executor, progress)
    return RecordRepair(document.source, edition, replay.faults, moves, changes)


def _judge(definition: Definition[Any], document: Node, edition: Any) -> tuple[int, int]:
    try:
        replay = definition.referee_record(definition.read_record(document, lambda _: edition))
    except BadInput:  # Under these numbers the record cannot even be read.
        return -1, 1
    states = [replay.start, *(scene.state for scene in replay.scenes)]
    return len(replay.scenes) - (states[-1] is states[-2]), len(replay.faults)
