"""Plays a record through and lists its faults.

The referee knows no rules. It runs the engine's own tasks and answers their questions from the
record. It works through the agenda itself so that it can go on where the engine would refuse.
"""

from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from attrs import define, field

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput, IllegalAction
from mermaid_rules.core.events import Log, ignore
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action, Agenda, Question, Seat, Task, proceed
from mermaid_rules.core.values import evolve, plus
from mermaid_rules.formats.records import Fault, Replay, Scene
from mermaid_rules.island import actions
from mermaid_rules.island.edition import Edition
from mermaid_rules.island.events import RoundEnded
from mermaid_rules.island.pieces import Treasure
from mermaid_rules.island.records import faults
from mermaid_rules.island.records.record import Play, Record, Round
from mermaid_rules.island.rules import setup
from mermaid_rules.island.rules.flood import LoseCard
from mermaid_rules.island.rules.prank import PickTarget
from mermaid_rules.island.rules.rest import ShareRest
from mermaid_rules.island.rules.round import CommitCard, FlipTide, PutAway, Resolve
from mermaid_rules.island.rules.subdue import DropCard, RollDie
from mermaid_rules.island.rules.tides import Refill
from mermaid_rules.island.state import State, with_player

Picker = Callable[[Question[Any, Any], tuple[Action, ...]], Action]
"""Answers a question that has these options, rightly or not, or raises `IllegalAction`."""


def referee_record(record: Record, edition: Edition | None = None) -> Replay[State]:
    """Play a record under `edition`, or its own. A scene at which play stops changes nothing."""
    start = setup.start(record.players, edition or record.edition)
    played: list[Action] = []
    scenes = [referee_setup(start, record, played)]
    before = start
    for written in record.rounds:
        if scenes[-1].state is before:
            break
        before = scenes[-1].state
        scenes.append(referee_round(before, written, played))
    return Replay(start, tuple(played), tuple(scenes))


def referee_setup(start: State, record: Record, played: list[Action]) -> Scene[State]:
    """Lay out the island, and add the actions to `played`. After a fault, the state is `start`."""
    table = _Table(start, 0, played)
    return table.scene(lambda: _set_up(table, record))


def referee_round(state: State, written: Round, played: list[Action]) -> Scene[State]:
    """Play the next round, and add its actions to `played`. If play stops, the state is `state`."""
    table = _Table(state, state.round + 1, played)
    return table.scene(lambda: _play_round(table, written))


@define
class _Table:
    """One scene in progress."""

    state: State
    round: int
    played: list[Action]
    log: Any = field(factory=Log)
    """The events so far, with the faults in their places."""

    def scene(self, play: Callable[[], Agenda]) -> Scene[State]:
        """Play the scene. `play` returns what follows it, or raises if play cannot go on."""
        before = self.state
        try:
            agenda = play()
        except IllegalAction as error:
            self.log.append(self.fault(None, error))
            return Scene(tuple(self.log), before)
        return Scene(tuple(self.log), proceed(self.state, agenda, ignore))

    def fault(self, seat: Seat | None, error: IllegalAction) -> Fault:
        return Fault(self.round, seat, error.rule, error.reason)

    def do(self, task: Task[State]) -> Agenda:
        """Run a task, and return those that follow from it."""
        self.state, tasks = task.run(self.state, self.log)
        return tasks

    def answer(self, question: Question[Any, Any], action: Action) -> Agenda:
        """Answer a question, or raise the engine's own refusal."""
        if action not in (options := question.options(self.state)):
            asked = evolve(self.state, agenda=(question,), _options=options)
            raise definition_of(asked.game).refusal(asked, action)
        self.played.append(action)
        self.state, tasks = question.answer(self.state, action, self.log)
        return tasks

    def work(self, agenda: Agenda, pick: Picker) -> None:
        """Do these tasks, and all that follow from them."""
        for task in agenda:
            if isinstance(task, Question) and (options := task.options(self.state)):
                self.work(self.answer(task, pick(task, options)), pick)
            else:
                self.work(self.do(task), pick)

    def attempt(self, seat: Seat, play: Callable[[], None]) -> bool:
        """Play something whole. If it is faulty, undo all of it and note the fault."""
        state, told, played = self.state, len(self.log), len(self.played)
        try:
            play()
        except IllegalAction as error:
            self.state = state
            self.log[told:] = [self.fault(seat, error)]
            del self.played[played:]
            return False
        return True


def _set_up(table: _Table, record: Record) -> Agenda:
    numbers, agenda = table.state.edition.numbers, table.state.agenda
    for character in record.players:
        if character not in numbers.glossary.ids("character"):
            raise faults.stranger(record.edition.numbers.glossary.called("character", character))
    try:
        setup.cast(Node(record.players), numbers)
    except BadInput as error:
        raise IllegalAction(error.message, "setup.players") from None
    if [len(row) for row in record.treasure] != [numbers.columns] * numbers.rows:
        raise faults.wrong_board(numbers.columns, numbers.rows)
    due = Counter(task.column for task in agenda if isinstance(task, setup.PlaceMonster))
    written = Counter(lurk.place.column for lurk in record.monsters)
    monsters = iter(sorted(record.monsters, key=lambda lurk: lurk.place.column))

    def pick(question: Question[Any, Any], options: tuple[Action, ...]) -> Action:
        assert isinstance(question, setup.DealTreasure)
        return actions.Deal(record.treasure[question.place.row - 1][question.place.column - 1])

    table.work(deals := _leading(agenda, setup.DealTreasure), pick)
    for column in sorted(due | written):
        if due[column] != written[column]:
            raise faults.wrong_monsters(column, due[column], written[column])
    table.work(agenda[len(deals) : -1], lambda *_: next(monsters))
    return agenda[-1:]


def _play_round(table: _Table, written: Round) -> Agenda:
    if table.state.is_over:
        raise definition_of(table.state.game).refusal(table.state, actions.Flip(written.tide))
    agenda = table.answer(FlipTide(), actions.Flip(written.tide))
    _refill(table, refills := _leading(agenda, Refill), written.refill)
    agenda = agenda[len(refills) :]
    borrowers = set()
    lost = dict(written.lost)
    while agenda and not isinstance(task := agenda[0], FlipTide):
        if isinstance(task, LoseCard):
            losses = _leading(agenda, LoseCard)
            _wash(table, task.seat, losses, lost.pop(task.seat, None))
            agenda = agenda[len(losses) :]
            continue
        agenda = agenda[1:]
        if isinstance(task, CommitCard):
            if not _commit(table, task, written.plays[task.seat]):
                borrowers.add(task.seat)
        elif isinstance(task, Resolve):
            _resolve(table, task, written.plays[task.seat])
        elif not (isinstance(task, PutAway) and task.seat in borrowers):
            agenda = table.do(task) + agenda
    if unwashed := [(seat, cards) for seat, cards in sorted(lost.items()) if cards]:
        end = [type(event) for event in table.log].index(RoundEnded)
        table.log[end:end] = [
            table.fault(seat, faults.wrong_loss(seat, (), 0, len(cards)))
            for seat, cards in unwashed
        ]
    return agenda


def _leading(agenda: Agenda, kind: type) -> Agenda:
    """The tasks of one kind with which an agenda starts."""
    return tuple(takewhile(lambda task: isinstance(task, kind), agenda))


def _refill(table: _Table, refills: Agenda, written: tuple[int, ...] | None) -> None:
    """Play stops if a cell's card is unknown or impossible. Cards to spare do no harm."""
    reserve = table.state.reserve
    drawn = min(len(refills), len(reserve))
    if written is None:
        written = reserve[:drawn] if len(set(reserve)) == 1 else ()
    if len(written) < drawn:
        raise faults.wrong_refill(table.state, drawn, len(written))
    draws = map(actions.Draw, written)
    table.work(refills, lambda *_: next(draws))
    if len(written) > drawn:
        table.log.append(table.fault(None, faults.wrong_refill(table.state, drawn, len(written))))


def _commit(table: _Table, question: CommitCard, play: Play) -> bool:
    """Whether the player had the card. If not, it is lent to them, and must not be put away."""
    seat, hand = question.seat, table.state.players[question.seat].hand
    if play.card is None:
        if question.options(table.state):
            table.log.append(table.fault(seat, faults.needless_pass(table.state, seat)))
        table.state, _ = question.run(table.state, ignore if hand else table.log)
        return True
    commit = actions.Commit(play.card)
    try:
        table.answer(question, commit)
    except IllegalAction as error:
        table.log.append(table.fault(seat, error))
        table.state = with_player(table.state, seat, hand=plus(hand, play.card))
        table.answer(question, commit)
        return False
    return True


def _resolve(table: _Table, task: Resolve, play: Play) -> None:
    """Resolve a card with the details written for it, all of which it must ask for."""
    seat, told = task.seat, len(table.log)
    details, shares = list(play.details), list(play.shares)

    def pick(question: Question[Any, Any], options: tuple[Action, ...]) -> Action:
        if isinstance(question, ShareRest):
            for index, (taker, _) in enumerate(shares):
                if taker == question.seat:
                    return actions.Recover(shares.pop(index)[1])
            return actions.Decline()
        if details and isinstance(details[0], _kinds(question, options)):
            return details.pop(0)
        if len(needed := [o for o in options if not isinstance(o, actions.Keep)]) == 1:
            return needed[0]
        if details and not _comes_later(details[0], question):
            raise faults.unasked(table.state, seat, details[0], table.log[told:])
        raise faults.missing(question, play, options)

    def resolve() -> None:
        table.work((task,), pick)
        for detail in details:
            raise faults.unasked(table.state, seat, detail, table.log[told:])
        for taker, card in shares:
            wanted = sum(other == taker for other, _ in play.shares)
            raise faults.unshared(table.state, seat, taker, card, wanted)

    table.attempt(seat, resolve)


def _kinds(question: Question[Any, Any], options: tuple[Action, ...]) -> tuple[type, ...]:
    """The kinds of detail that are meant as answers to a question, right or wrong."""
    return (actions.Drop, actions.Keep) if isinstance(question, DropCard) else (type(options[0]),)


def _comes_later(detail: Action, question: Question[Any, Any]) -> bool:
    """Whether some answer to the question could lead to this detail."""
    theft = isinstance(question, PickTarget) and isinstance(detail, actions.Give)
    return theft or isinstance(question, RollDie)


def _wash(table: _Table, seat: Seat, losses: Agenda, written: tuple[Treasure, ...] | None) -> None:
    """After a fault the lowest cards go: what ends up in a boat makes no later move illegal."""
    carry, due = table.state.players[seat].carry, len(losses)

    def lose(cards: tuple[Treasure, ...]) -> None:
        if len(cards) != due:
            raise faults.wrong_loss(seat, carry, due, len(cards))
        picks = map(actions.Lose, cards)
        table.work(losses, lambda *_: next(picks))

    forced = written is None and (due == len(carry) or len(set(carry)) == 1)
    if forced or not table.attempt(seat, lambda: lose(written or ())):
        lose(carry[:due])
