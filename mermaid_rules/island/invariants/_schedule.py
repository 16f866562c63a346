"""Checks a state's agenda: from the first question, it works out what the rest has to be."""

from collections.abc import Callable, Iterator

from mermaid_rules.core.events import ignore
from mermaid_rules.core.invariants import invariant
from mermaid_rules.core.state import Agenda, Seat, Task
from mermaid_rules.island.invariants._shape import cells
from mermaid_rules.island.pieces import Card
from mermaid_rules.island.rules.cargo import has_room
from mermaid_rules.island.rules.ending import Score, SettleCarry, last_round
from mermaid_rules.island.rules.flood import Flood, Land, LoseCard, Wash, wash_loss
from mermaid_rules.island.rules.gather import TakeCard
from mermaid_rules.island.rules.prank import HandOver, PickTarget, Step, prank
from mermaid_rules.island.rules.rest import ShareRest, neighbours
from mermaid_rules.island.rules.round import (
    ACTIONS,
    CommitCard,
    FlipTide,
    PutAway,
    Resolve,
    phases,
    resolutions,
)
from mermaid_rules.island.rules.setup import DealTreasure, PlaceMonster, start
from mermaid_rules.island.rules.subdue import DropCard, RollDie
from mermaid_rules.island.rules.tides import Refill, refills
from mermaid_rules.island.rules.trek import Walk
from mermaid_rules.island.state import State


@invariant
def agenda_fits(state: State) -> Iterator[str]:
    """What is left to do is what the rules would have left to do in this position."""
    head = state.agenda[0] if state.agenda else None
    finished = state.shore == 0 or state.round == last_round(state)
    seats = [
        getattr(task, role, 0) for task in state.agenda for role in ("seat", "thief", "rester")
    ]
    if not all(0 <= seat < len(state.players) for seat in seats):
        yield "a task names a seat that nobody has"
    elif state.committed and not isinstance(head, CommitCard):
        yield "cards lie face down, but nobody is committing"
    elif state.round > last_round(state):
        yield f"round {state.round} is after the last"
    elif state.shore == 0 and Flood() in state.agenda:
        yield "the island is under water, but play goes on"
    elif head is None:
        if state.tide or not finished:
            yield "nothing is left to do, but the game has not reached its end"
    elif not _fits(state, finished):
        yield f"{type(head).__name__} and what follows it cannot come next in this position"


def _fits(state: State, finished: bool) -> bool:
    agenda, head = state.agenda, state.agenda[0]
    if state.round == 0:
        return _setting_up(state)
    if isinstance(head, LoseCard):
        return _washing(state, head.seat, finished)
    if state.tide is None:
        return agenda == (FlipTide(),) and not finished
    if isinstance(head, Refill):
        waiting = sum(isinstance(task, Refill) for task in agenda)
        return agenda == refills(state)[:waiting] + phases(state)
    if isinstance(head, CommitCard):
        return agenda == phases(state)[len(state.committed) :]
    return _resolving(state)


def _setting_up(state: State) -> bool:
    """The agenda is the end of a new game's, and the table shows just the steps before it."""
    new = start(tuple(player.character for player in state.players), state.edition)
    done = new.agenda[: max(len(new.agenda) - len(state.agenda), 0)]
    dealt = [task.place for task in done if isinstance(task, DealTreasure)]
    lairs = [place.column for place in cells(state) if state.cell(place).monster]
    return (
        done + state.agenda == new.agenda
        and state.players == new.players
        and lairs == [task.column for task in done if isinstance(task, PlaceMonster)]
        and all(len(state.cell(place).treasure) == (place in dealt) for place in cells(state))
        and all(
            sorted([*undealt, *_values(state, group.columns)]) == list(group.cards)
            for group, undealt in zip(state.edition.numbers.treasure, state.undealt, strict=True)
        )
    )


def _values(state: State, columns: tuple[int, ...]) -> list[int]:
    return [card.value for c in columns for cell in state.board[c - 1] for card in cell.treasure]


def _washing(state: State, seat: Seat, finished: bool) -> bool:
    """One pawn is losing cards, and the later seats in the same plight wait their turn."""
    rulings = state.edition.rulings
    task: Callable[[Seat], Task[State]]
    after: Agenda
    if state.tide:
        safe = max(state.shore, rulings.final_flood == "ends_at_once")
        whole = phases(state)
        task, after = Wash, whole[whole.index(Flood()) + 1 :]
    elif finished and rulings.endgame_carry == "half":
        safe, task, after = 0, SettleCarry, (Score(),)
    else:
        return False
    caught = [s for s, player in enumerate(state.players) if player.place.column > safe]
    losses = state.agenda.count(LoseCard(seat))
    expected = (*[LoseCard(seat)] * losses, Land(seat), *map(task, caught[1:]), *after)
    return (
        caught[:1] == [seat]
        and losses <= wash_loss(state, seat, ignore)
        and state.agenda == expected
    )


def _resolving(state: State) -> bool:
    """One card is at work, and the other revealed cards follow in their order."""
    work = _at_work(state)
    if work is None:
        return False
    seat, card, questions = work
    played: list[Card | None] = [None] * len(state.players)
    for task in state.agenda:
        if isinstance(task, Resolve | PutAway) and task.card in ACTIONS:
            played[task.seat] = task.card
    played[seat] = card
    turns, whole = resolutions(state, played), phases(state)
    later = turns[turns.index(Resolve(seat, card)) + 1 :]
    return state.agenda == questions + later + whole[len(state.players) + 1 :]


def _at_work(state: State) -> tuple[Seat, Card, Agenda] | None:
    """Whose card asks the first question, which card, and all that it still has to ask."""
    head = state.agenda[0]
    match head:
        case ShareRest(seat, rester, taken) if taken >= 0:
            asked = neighbours(state, rester)
            if ShareRest(seat, rester) in asked:
                return rester, "rest", (head, *asked[asked.index(ShareRest(seat, rester)) + 1 :])
        case Walk(seat):
            return seat, "trek", (head,)
        case Step(seat) | PickTarget(seat):
            return seat, "prank", prank(state, seat, ignore)[1]
        case HandOver(seat, thief):
            together = state.players[seat].place == state.players[thief].place
            if seat != thief and together and has_room(state, thief, ignore):
                return thief, "prank", (head,)
        case RollDie(seat, monster) if monster and _monster_at(state, seat) == monster:
            return seat, "subdue", (head,)
        case DropCard(seat) if _monster_at(state, seat):
            return seat, "subdue", (head,)
        case TakeCard(seat, after_subdue):
            if not _monster_at(state, seat) and has_room(state, seat, ignore):
                return seat, "subdue" if after_subdue else "gather", (head,)
    return None


def _monster_at(state: State, seat: Seat) -> str | None:
    return state.cell(state.players[seat].place).monster
