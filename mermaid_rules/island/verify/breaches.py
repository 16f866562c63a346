"""Proves Mermaid Island's invariants: which facts each one's induction may take for granted."""

from collections.abc import Iterable
from typing import Any, Final

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.glossary import Glossary
from mermaid_rules.island import invariants as island
from mermaid_rules.island.events import RoundEnded
from mermaid_rules.island.rules.setup import start
from mermaid_rules.island.verify import lemmas
from mermaid_rules.verify.backend import Scope, Search
from mermaid_rules.verify.derive.invariants import Fact, prove
from mermaid_rules.verify.derive.survey import Survey
from mermaid_rules.verify.derive.unrolling import Engine
from mermaid_rules.verify.derive.values import NotDerivable

_SHAPE: Final = island.board_has_its_shape
_BARE: Final = lemmas.cards_go_to_bare_cells
_CELLS: Final = lemmas.questions_fit_their_cells
_ROOM: Final = lemmas.takers_have_room
_FLOOD: Final = lemmas.one_flood_a_round
_LAIRS: Final = lemmas.lairs_wait_for_their_monsters
_TIDES: Final = lemmas.no_round_after_the_last, island.tide_cards_are_conserved
RESTS_ON: Final[dict[Fact, tuple[Fact, ...]]] = {
    island.counts_are_in_range: _TIDES,
    island.flooded_cells_are_bare: (_SHAPE, _BARE, _CELLS),
    island.treasure_is_conserved: (_SHAPE, _BARE, _CELLS),
    island.action_cards_are_conserved: (island.commits_are_in_hand,),
    island.monsters_are_conserved: (_SHAPE, _BARE, _CELLS, _LAIRS),
    island.certificates_are_conserved: (_SHAPE, _CELLS, _LAIRS),
    island.water_follows_the_tides: (_FLOOD, island.tide_cards_are_conserved),
    island.no_pawn_starts_in_the_sea: (_SHAPE, _FLOOD, lemmas.caught_pawns_are_washed),
    island.nobody_carries_at_the_dock: (_SHAPE, _ROOM, lemmas.loads_are_settled, *_TIDES),
    island.loads_fit: (_ROOM, island.tide_cards_are_conserved),
    island.no_card_beyond_the_limit: (_ROOM,),
    _BARE: (_FLOOD,),
    _CELLS: (_SHAPE,),
    _LAIRS: (_SHAPE,),
    _ROOM: (_SHAPE,),
    lemmas.caught_pawns_are_washed: (_SHAPE, _FLOOD),
    lemmas.loads_are_settled: (_SHAPE, island.nobody_carries_at_the_dock, *_TIDES),
}


def characters(edition: Edition[Any, Any]) -> tuple[str, ...]:
    """All over whom a proof must range, an edition's own included."""
    names: Glossary = edition.numbers.glossary
    return names.ids("character")


def breaches(invariants: Iterable[Fact], scope: Scope) -> dict[Fact, Search | NotDerivable]:
    """What comes of each invariant, and of the lemmas. Together they cost less than one by one."""
    engine = Engine(start, (RoundEnded,), characters)
    survey = Survey(engine, scope.players, scope.edition)
    return prove(survey, invariants, RESTS_ON, scope.budget)


def breach(invariant: Fact, scope: Scope) -> Search:
    """Whether it is `impossible` for any game, under any reading, to break an invariant.

    A failed proof gives no game. Raises `NotDerivable` if the invariant is outside the subset.
    """
    found = breaches([invariant], scope)[invariant]
    if isinstance(found, NotDerivable):
        raise found
    return found
