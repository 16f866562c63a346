"""Mermaid Island as numbers.

Ids depend on the game's numbers alone: not on the player count, the rulings or the variants.
Every bound rests on one fact: in a round, a player resolves at most one card, and so gains at most
one treasure card, and puts marks on that card only.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import product
from typing import Any, cast

from attrs import evolve

from mermaid_rules.adapters.encoding.base import Encoding, Fact, Plane, Secret, Step
from mermaid_rules.core.state import Action, letter
from mermaid_rules.island import actions as act
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.numbers import MOST_PLAYERS, for_count
from mermaid_rules.island.pieces import DOCK, SPEC, Place, Treasure
from mermaid_rules.island.rules.ending import last_round
from mermaid_rules.island.rules.flood import Land, LoseCard, Wash
from mermaid_rules.island.rules.gather import TakeCard
from mermaid_rules.island.rules.prank import HandOver, PickTarget
from mermaid_rules.island.rules.prank import Step as PrankStep
from mermaid_rules.island.rules.rest import ShareRest
from mermaid_rules.island.rules.round import CommitCard, PutAway, Resolve
from mermaid_rules.island.rules.subdue import DropCard, RollDie
from mermaid_rules.island.rules.trek import Walk
from mermaid_rules.island.state import State, View

_TASKS: dict[type, str] = {
    CommitCard: "commit",
    Resolve: "resolve",
    ShareRest: "recover",
    Walk: "trek",
    PrankStep: "step",
    PickTarget: "jump",
    HandOver: "give",
    RollDie: "roll",
    DropCard: "drop",
    TakeCard: "take",
    Wash: "wash",
    LoseCard: "lose",
    Land: "land",
}
_EXTRAS = {"bento_extra": "bento_points", "certificate_extra": "certificate_points"}
"""A player's tallies of what tides have added to these numbers."""


def most_marks(edition: Edition) -> int:
    """The most marks that one card can bear, under any ruling, variant and player count.

    In a dawn round it is marked once, in any order of resolution: whoever takes or steals it has
    had their turn, and so cannot drop it. In any round each player may steal it once. That takes
    a second player, and such a game keeps to the round limit.
    """
    numbers = edition.numbers
    rounds = min(numbers.rounds + numbers.prank_fest_rounds, sum(numbers.tides.values()))
    dawns, mischiefs = (min(numbers.tides[tide], rounds) for tide in ("dawn", "mischief"))
    return max(
        numbers.tides["dawn"],  # A solo game may use the whole deck.
        dawns + mischiefs * max(numbers.players) + _theft_points(edition, rounds),
    )


def _theft_points(edition: Edition, rounds: int) -> int:
    """The most that all players together can be paid for thefts in so many rounds."""
    characters, seats = edition.numbers.glossary.ids("character"), max(edition.numbers.players)
    by_round = (
        sum(nlargest(seats, [edition.adjusted("theft_points", c, tide) for c in characters]))
        for tide in edition.tide_deck
    )
    return sum(nlargest(rounds, by_round))


class IslandEncoding(Encoding[State, View]):
    own_planes = ("committed",)
    face_down = (act.Commit,)

    def __init__(self, start: State, max_turns: None) -> None:
        super().__init__(start, max_turns)
        self._numbers = numbers = start.edition.numbers
        self._deck = sorted([*numbers.reserve, *(c for g in numbers.treasure for c in g.cards)])
        self._values = sorted(set(self._deck))
        self._marks = range(most_marks(start.edition) + 1)
        grid = product(range(1, numbers.columns + 1), range(1, numbers.rows + 1))
        self._cells = [Place(*cell) for cell in grid]
        self._number_actions()
        self._set_bounds()
        self._lay_planes()

    def _most(self, number: str) -> int:
        return self.start.edition.extremes(number)[1]

    def _number_actions(self) -> None:
        cards, cells, values = SPEC.ids("card"), self._cells, self._values
        names = self._numbers.glossary
        treasure = [Treasure(value, marks) for marks in self._marks for value in values]
        self.actions = (
            *map(act.Commit, cards),
            *map(act.Recover, cards),
            act.Decline(),
            act.Keep(),
            *map(act.Jump, range(MOST_PLAYERS)),
            *map(act.Move, (DOCK, *cells)),
            *(act.Move(cell, via_dock=True) for cell in cells),
            *(verb(card) for card in treasure for verb in (act.Take, act.Give, act.Drop, act.Lose)),
        )
        self.outcomes = (
            *map(act.Flip, names.ids("tide")),
            *map(act.Roll, range(1, self._most("die") + 1)),
            *map(act.Deal, values),
            *map(act.Draw, values),
            *(act.Lurk(monster, cell) for monster in names.ids("monster") for cell in cells),
        )

    def _set_bounds(self) -> None:
        numbers, players, rounds = self._numbers, self.players, last_round(self.start)
        chiikawa = max(numbers.chiikawa_cards - numbers.shared_cards, 0)
        self._shared = self._most("shared_cards") + chiikawa
        # A card leads to a commit, then to a jump and a gift or to the neighbours' recoveries.
        # It brings at most one treasure card into play, which a wash can take only once.
        self.most_decisions = rounds * players * (1 + max(2, (players - 1) * self._shared) + 1)
        # Set-up, then each round's tide card, a column's refills and a roll for each player.
        monsters = len(for_count(numbers.monster_columns, players))
        self.most_chances = len(self._cells) + monsters + rounds * (1 + numbers.rows + players)
        # Each round gives a card, and one of a certificate, a bento and a theft's bonus or marks.
        # Other players' marks may come on a card too: for thefts, and one each from a marking tide.
        extra = max(map(self._most, ("certificate_points", "bento_points", "theft_points")))
        marking = min(numbers.tides["dawn"] + numbers.tides["mischief"], rounds)
        self.most_points = (
            sum(self._deck[-rounds:])
            + rounds * extra
            + _theft_points(self.start.edition, rounds)
            + marking * players
            + sum(self._most(f"certificate_tiers.{n}") for n in numbers.certificate_tiers)
        )

    def _lay_planes(self) -> None:
        numbers, rounds = self._numbers, last_round(self.start)
        seats = [letter(seat) for seat in range(self.players)]
        cards, tides, monsters = map(numbers.glossary.ids, ("card", "tide", "monster"))
        treasure = [Treasure(value, marks) for value in self._values for marks in self._marks]
        # No pile holds more copies of a card than the game has.
        copies = max(map(self._deck.count, self._values))
        held = max(self._most(f"hand.{card}") for card in cards)
        self.planes = {
            "seat": Plane(seats),
            "actor": Plane(seats),
            "round": Plane(most=rounds),
            "flooded": Plane(most=numbers.columns),
            "tide": Plane(tides),
            "tide_deck": Plane(tides, most=max(numbers.tides.values())),
            "reserve": Plane(self._values, most=copies),
            "treasure": Plane(self._cells, treasure, most=copies),
            "monster": Plane(self._cells, monsters),
            "character": Plane(seats, numbers.glossary.ids("character")),
            "place": Plane(seats, [DOCK, *self._cells]),
            "hand": Plane(seats, cards, most=held),
            "fatigue": Plane(seats, cards, most=held),
            "carry": Plane(seats, treasure, most=copies),
            "boat": Plane(seats, treasure, most=copies),
            "certificates": Plane(seats, most=rounds),
            "bento": Plane(seats, most=rounds),
            "bonus": Plane(seats, most=rounds * self._most("theft_points")),
            "keeps": Plane(seats, most=self._most("drops_avoided")),
            "committed": Plane(cards),
            "revealed": Plane(seats, cards),
            "pending": Plane(seats, list(_TASKS.values()), most=rounds),
            "partner": Plane(seats),
            "recovered": Plane(most=self._shared),
            "after_subdue": Plane(),
        }
        for tally, number in _EXTRAS.items():  # Only an edition with such a tide has these planes.
            amounts = [each.amount for each in numbers.adjustments[number] if each.kind == "tide"]
            if amounts:
                least, most = rounds * min(0, *amounts), rounds * max(0, *amounts)
                self.planes[tally] = Plane(seats, least=least, most=most)

    @staticmethod
    def seating(state: State) -> tuple[str, ...]:
        return tuple(player.character for player in state.players)

    def open_facts(self, view: View) -> Iterator[Fact]:
        if isinstance(view.actor, int):
            yield ("actor", letter(view.actor)), 1
        yield ("round",), view.round
        yield ("flooded",), view.flooded
        yield ("tide", view.tide), view.tide is not None
        yield from ((("tide_deck", tide), 1) for tide in view.tide_deck)
        yield from ((("reserve", value), 1) for value in view.reserve)
        for place in self._cells:
            treasure, monster = view.cell(place)
            yield from ((("treasure", place, card), 1) for card in treasure)
            yield ("monster", place, monster), monster is not None
        for seat, player in enumerate(view.players):
            who = letter(seat)
            yield ("character", who, player.character), 1
            yield ("place", who, player.place), 1
            for pile in ("hand", "fatigue", "carry", "boat"):
                yield from (((pile, who, card), 1) for card in getattr(player, pile))
            for tally in ("certificates", "bento", "bonus", "keeps", *_EXTRAS):
                yield (tally, who), getattr(player, tally)
        yield from _still_to_come(view)

    def secret_facts(self, view: View) -> Iterator[Fact]:
        yield ("committed", view.committed), view.committed is not None

    def secret_steps(self, origin: State) -> list[Step]:
        return [(seat, act.Commit(card)) for seat, card in enumerate(origin.committed) if card]

    def with_secrets(self, origin: State, steps: Sequence[Action]) -> State:
        cards = (cast(act.Commit, step).card for step in steps)
        committed = tuple(next(cards) if card else None for card in origin.committed)
        return evolve(origin, committed=committed)

    def secrets(self, origin: State, state: State, history: Iterable[Step]) -> dict[int, Secret]:
        # Cards lie face down only while players commit, so each is its owner's last commit.
        last = {who: n for n, (who, action) in enumerate(history) if isinstance(action, act.Commit)}
        down = ((seat, card) for seat, card in enumerate(state.committed) if card)
        return {last[seat]: Secret(seat, act.Commit(card)) for seat, card in down}


def _still_to_come(view: View) -> Iterator[Fact]:
    """Where the round stands: whose cards lie face up, and what each seat has yet to do."""
    face_up = {(t.seat, t.card) for t in view.agenda if isinstance(t, Resolve | PutAway)}
    yield from ((("revealed", letter(seat), card), 1) for seat, card in face_up)
    task: Any
    for task in view.agenda:
        # A derived game's task counts as the one that it replaces.
        if name := next(filter(None, map(_TASKS.get, type(task).__mro__)), None):
            yield ("pending", letter(task.seat), name), 1
    match view.agenda[:1]:
        case (ShareRest(rester=rester, taken=taken),):
            yield ("partner", letter(rester)), 1
            yield ("recovered",), taken
        case (HandOver(thief=thief),):
            yield ("partner", letter(thief)), 1
        case (TakeCard(after_subdue=True),):
            yield ("after_subdue",), 1
