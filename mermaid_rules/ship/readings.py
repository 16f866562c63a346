"""Abandon Ship's methods. Induction can leave rulings free, so a proof covers many readings."""

from collections.abc import Callable

from attrs import evolve

from mermaid_rules.core.values import FrozenDict
from mermaid_rules.language.terms import Term
from mermaid_rules.ship.verify.search import DEEP, DEEP_SHARE, SHALLOW, Inquiry
from mermaid_rules.verify.backend import Scope, Search
from mermaid_rules.verify.claims import Claim
from mermaid_rules.workbench.readings.default import DefaultMethods, SearchOverReadings
from mermaid_rules.workbench.readings.space import Reading, Readings, Space
from mermaid_rules.workbench.readings.survey import Agreement, Compared, Survey


class ShipMethods(DefaultMethods):
    def survey(self, claim: Claim, scope: Scope, space: Space) -> Survey:
        return _Cover(claim, scope, space).survey()

    def diverge(
        self, players: int, compared: Compared, budget: float, parts: Callable[[str], bool]
    ) -> Agreement:
        """Under the book's rules no ruling bears on the deal. Beyond it, games are only sampled.

        A search of the states would not get through the deals and rolls of the first turn.
        """
        one, other = (evolve(edition.numbers, colours=FrozenDict()) for edition in compared)
        return Agreement(agreed=0 if one == other and not one.replaced else -1)


class _Cover(SearchOverReadings):
    _hunting = True
    """Whether deciding one reading in full has paid so far."""

    def settle(self, value: int | None, readings: Readings) -> None:
        space = self.space
        target = self.claim.target(None if value is None else value + 1)
        widest = {name: only[0] for name, only in space.conditions(readings)[0].items()}
        asked: Reading = space.fixed | widest
        search = self._inquire(target, asked, SHALLOW)
        if search is None and self._hunting:
            asked, search = self._one_at_a_time(target, readings & space.only(asked), asked)
        elif search is None:
            inquiry = Inquiry(target, self.scope, asked)
            depths = (*SHALLOW, *DEEP)
            search = inquiry.deepen(depths, self.scope.budget * DEEP_SHARE) or inquiry.so_far()
        if search.game is None or not self.add(search.game) & readings:
            self.close(readings & space.only(asked), search)

    def _one_at_a_time(
        self, target: Term, readings: Readings, kept: Reading
    ) -> tuple[Reading, Search]:
        """Decide one reading in full. If that gives a proof, free each ruling that it allows."""
        asked = self.nearest(readings)
        search = self.backend.search(
            target, evolve(self.scope, edition=self.scope.edition.changed(asked))
        )
        self._hunting = search.impossible or search.game is not None
        if not search.impossible:
            return asked, search
        tries = (SHALLOW[:1], SHALLOW, (*SHALLOW, *DEEP))
        depths = next((d for d in tries if self._proves(target, asked, d)), ())
        for name in [name for name in asked if name not in kept]:
            fewer = {other: option for other, option in asked.items() if other != name}
            if self._proves(target, fewer, depths):
                asked = fewer
        return asked, search

    def _proves(self, target: Term, rulings: Reading, depths: tuple[int, ...]) -> bool:
        search = self._inquire(target, rulings, depths)
        return search is not None and search.impossible

    def _inquire(self, target: Term, rulings: Reading, depths: tuple[int, ...]) -> Search | None:
        """A plain induction soon fails if it is going to, so it alone gets the whole budget."""
        inquiry, budget = Inquiry(target, self.scope, rulings), self.scope.budget
        return inquiry.deepen(depths[:1], budget) or inquiry.deepen(depths[1:], budget * DEEP_SHARE)
