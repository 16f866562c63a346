"""Plays a record through and lists its faults.

The referee answers the engine's questions from the record, and the engine says what is illegal.
So that one run finds every fault, whatever was written is then done anyway, if it can be.
"""

from typing import Any

from attrs import define, field
from attrs import evolve as replace

from mermaid_rules.core.errors import IllegalAction
from mermaid_rules.core.events import Log, Tell, ignore
from mermaid_rules.core.games import definition_of
from mermaid_rules.core.state import Action, Agenda, Seat, letter, proceed
from mermaid_rules.core.text import Text
from mermaid_rules.core.values import evolve, plus
from mermaid_rules.core.wording import closed_up, either
from mermaid_rules.formats.records import Fault, Replay, Scene
from mermaid_rules.ship import captions
from mermaid_rules.ship.actions import Cheese, Deal, Move, Roll, Sink
from mermaid_rules.ship.pieces import WHITE, Die, Face, in_order
from mermaid_rules.ship.records.reading import Record, Turn, Use
from mermaid_rules.ship.rules import setup
from mermaid_rules.ship.rules.moving import TakeCheese
from mermaid_rules.ship.rules.sinking import FlipToken
from mermaid_rules.ship.rules.turn import END_TURN, SINKING
from mermaid_rules.ship.state import State

_OUT_OF_TURN = Text("it is {right}'s turn, not {who}'s", "现在轮到 {right}，而不是 {who}")
_NO_SINK = Text(
    "the ship must sink before this roll: write the token, as in sink = 6",
    "掷骰前须先沉船：请写出水位标志，如 沉船 = 6",
)
_NO_MOVE = Text("the game goes on, so {who} must move", "游戏还没有结束，{who} 必须移动")
_NO_CHEESE = Text(
    "a cheese token is taken: write its value, as in cheese = 2",
    "本回合拿到了起司：请写出分值，如 起司 = 2",
)
_STRAY_CHEESE = Text("no rat stops on cheese in this turn", "本回合没有老鼠停在起司上")
_TWO_FACES = Text("the {die} die shows {one}, not {other}", "{die}骰掷出的是 {one}，不是 {other}")
_UNCLEAR = Text("write the {die} die's marks: {faces}", "请写明{die}骰的记号：{faces}")


def referee_record(record: Record) -> Replay[State]:
    """Play a record. A scene at which play stops changes nothing."""
    start = setup.start(len(record.missions), record.edition)
    played: list[Action] = []
    scenes: list[Scene[State]] = []
    state = start
    for number, turn in enumerate((None, *record.turns)):
        table = _Table(state, number, played)
        try:
            table.play(turn) if turn else table.deal(record)
        except IllegalAction as error:
            table.blame(error)
            table.state = state
        scenes.append(Scene(tuple(table.log), table.state))
        if table.state is state:
            break
        state = table.state
    return Replay(start, tuple(played), tuple(scenes))


@define
class _Table:
    """One scene in progress. Its methods raise `IllegalAction` where play cannot go on."""

    state: State
    number: int
    played: list[Action]
    seat: Seat | None = None
    log: Any = field(factory=Log)
    """The events so far, with the faults in their places."""

    def blame(self, error: IllegalAction) -> None:
        self.log.append(Fault(self.number, self.seat, error.rule, closed_up(error.reason)))

    def refusal(self, action: Action | None) -> IllegalAction:
        return definition_of(self.state.game).refusal(self.state, action)

    def check(self, action: Action) -> bool:
        """Whether an action is legal. If it is not, that is a fault."""
        legal = action in self.state.legal_actions()
        if not legal:
            self.blame(self.refusal(action))
        return legal

    def do(self, action: Action, tell: Tell | None = None) -> None:
        """Answer the engine's question, without asking whether the answer is legal."""
        tell = self.log if tell is None else tell
        question: Any = self.state.agenda[0]
        state, tasks = question.answer(self.state, action, tell)
        self.state = proceed(state, tasks + self.state.agenda[1:], tell)
        self.played.append(action)

    def restart(self, agenda: Agenda, **changes: object) -> None:
        """Put the table as a faulty record takes it to be."""
        self.state = proceed(evolve(self.state, **changes), agenda, self.log)

    def asks(self, question: type) -> bool:
        return not self.state.is_over and isinstance(self.state.agenda[0], question)

    def deal(self, record: Record) -> None:
        for self.seat, mission in enumerate(record.missions):
            if Deal(mission) not in self.state.legal_actions():
                raise self.refusal(Deal(mission))
            self.do(Deal(mission))

    def play(self, turn: Turn) -> None:
        self.seat = turn.seat
        if not self.state.legal_actions():
            raise self.refusal(None)
        self.seat = self.state.turn if turn.seat is None else turn.seat
        if self.seat != self.state.turn:
            why = _OUT_OF_TURN.format(right=letter(self.state.turn), who=letter(self.seat))
            self.blame(IllegalAction(why, "turn.order"))
            self.restart(self.state.agenda, turn=self.seat)
        self.sink(turn.sink)
        if self.state.is_over:
            if turn.use or turn.roll:
                self.blame(self.refusal(None))
        elif turn.use:
            self.move(turn.use, self.faces(turn, turn.use))
        elif not self.state.rats:
            self.roll({die: self.face(die, face, None) for die, face in turn.roll.items()})
        else:
            raise IllegalAction(_NO_MOVE.format(who=letter(self.seat)), "turn.choose")
        self.take_cheese(turn.cheese)

    def sink(self, floors: int | None) -> None:
        if floors is None:
            if self.asks(FlipToken):
                if len(self.state.legal_actions()) > 1:
                    raise IllegalAction(_NO_SINK, "sink.when")
                self.do(self.state.legal_actions()[0])
            return
        if not self.check(Sink(floors)):
            pile = self.state.sinkings
            self.restart(SINKING, sinkings=pile if floors in (0, *pile) else plus(pile, floors))
        self.do(Sink(floors))

    def faces(self, turn: Turn, use: Use) -> dict[Die, Face]:
        """What each noted die shows, with its marks."""
        faces = {die: self.face(die, face, use) for die, face in turn.roll.items()}
        if use.face and use.die not in faces:
            faces[use.die] = self.face(use.die, use.face, use)
        elif use.face and not _fits(use.face, faces[use.die]):
            one, other = captions.face(faces[use.die]), captions.face(use.face)
            why = _TWO_FACES.format(
                die=captions.colour(self.state.edition, use.die), one=one, other=other
            )
            self.blame(IllegalAction(why, "turn.choose"))
        return faces

    def face(self, die: Die, written: Face, use: Use | None) -> Face:
        """The face that is meant. Marks may be left out where the die leaves no doubt."""
        fitting = [roll.face for roll in self.state.edition.rolls[die] if _fits(written, roll.face)]
        if use and die == use.die != use.rat:
            fitting = [face for face in fitting if face.circled] or fitting
        if not fitting or written in fitting:
            return replace(written, circled=True) if die == WHITE else written
        if len(fitting) > 1:
            faces = either([captions.face(face) for face in fitting])
            why = _UNCLEAR.format(die=captions.colour(self.state.edition, die), faces=faces)
            self.blame(IllegalAction(why, "turn.roll"))
        return fitting[0]

    def roll(self, faces: dict[Die, Face]) -> None:
        """Roll the dice. One that nobody noted shows its first face, and goes untold."""
        for die in self.state.dice:
            roll = Roll(die, faces[die]) if die in faces else self.state.edition.rolls[die][0]
            self.check(roll)
            self.do(roll, self.log if die in faces and len(faces) > 1 else ignore)

    def move(self, use: Use, faces: dict[Die, Face]) -> None:
        """Roll, and use the die."""
        for die in faces:
            if die not in self.state.dice:
                self.check(Roll(die, self.state.edition.rolls[die][0].face))
        if use.die in self.state.aside:
            aside = tuple(die for die in self.state.aside if die != use.die)
            self.restart(self.state.agenda, dice=in_order((*self.state.dice, use.die)), aside=aside)
        self.roll(faces)
        move = Move(use.die, use.rat)
        if self.state.is_stuck:
            self.blame(self.refusal(move))
            return
        if use.die in self.state.dice:
            self.check(move)
        if use.die in self.state.dice and use.rat in self.state.rats:
            self.do(move)
        else:
            self.restart(END_TURN, rolled=())

    def take_cheese(self, value: int | None) -> None:
        if not self.asks(TakeCheese):
            if value is not None:
                self.blame(IllegalAction(_STRAY_CHEESE, "cheese.take"))
        elif value is not None:
            self.check(Cheese(value))
            self.do(Cheese(value))
        else:
            if len(self.state.legal_actions()) > 1:
                self.blame(IllegalAction(_NO_CHEESE, "cheese.take"))
            self.do(self.state.legal_actions()[0])


def _fits(written: Face, face: Face) -> bool:
    """Whether `face` is what was written, but perhaps for marks that were left out."""
    same = (written.kind, written.floors) == (face.kind, face.floors)
    return same and face.circled >= written.circled and face.crossed >= written.crossed
