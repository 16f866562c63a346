"""Abandon Ship's JSON form. The names on the left are the format's: they never change."""

from typing import Final

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.core.ties import TieBreak
from mermaid_rules.formats.shapes import Defined, Names, Spelled, Whole
from mermaid_rules.formats.wire import Wire
from mermaid_rules.ship import actions, events
from mermaid_rules.ship.notation import parse_face, words
from mermaid_rules.ship.numbers import MOST_PLAYERS
from mermaid_rules.ship.pieces import DICE, GAME, RATS, Face
from mermaid_rules.ship.rules import ending, moving, setup, sinking, turn
from mermaid_rules.ship.state import State, View

_FACE = Spelled(
    r"[1-9][0-9]?x?|(arrow|anchor)( x)?|\(([1-9][0-9]?|arrow|anchor)\)x?",
    lambda text: parse_face(words(text)),
    Text('a face such as "3", "(11)x" or "anchor x"', '骰面（如 "3"、"(11)x" 或 "anchor x"）'),
)
_RAT = Defined("rat", Names(RATS))


def _rank(item: str | int | None) -> int:
    """Colours have their fixed order. A hidden token has no value to be sorted by."""
    return DICE.index(item) if isinstance(item, str) else item or 0


WIRE: Final = Wire(
    standard=definition_of(GAME).standard(),
    state=State,
    view=View,
    actions={
        "mission": actions.Deal,
        "sink": actions.Sink,
        "roll": actions.Roll,
        "use": actions.Move,
        "cheese": actions.Cheese,
    },
    events={
        "seated": events.Seated,
        "launched": events.Launched,
        "shuffled": events.Shuffled,
        "stocked": events.Stocked,
        "dealt": events.Dealt,
        "flipped": events.Flipped,
        "rose": events.Rose,
        "halted": events.Halted,
        "floated": events.Floated,
        "drowned": events.Drowned,
        "recalled": events.Recalled,
        "rolled": events.Rolled,
        "chose": events.Chose,
        "aimed": events.Aimed,
        "moved": events.Moved,
        "set_aside": events.SetAside,
        "kept": events.Kept,
        "boxed": events.Boxed,
        "took": events.Took,
        "boarded": events.Boarded,
        "turn_ended": events.TurnEnded,
        "stuck": events.Stuck,
        "ended": events.Ended,
        "revealed": events.Revealed,
        "ate": events.Ate,
        "tie_break": TieBreak,
        "won": events.Won,
    },
    tasks={
        "deal_mission": setup.DealMission,
        "start_turn": turn.StartTurn,
        "flip_token": sinking.FlipToken,
        "after_sinking": turn.AfterSinking,
        "roll_die": turn.RollDie,
        "choose_die": turn.ChooseDie,
        "take_cheese": moving.TakeCheese,
        "end_turn": turn.EndTurn,
        "rescue": ending.Rescue,
        "score": ending.Score,
        "no_die": turn.NoDie,
        "no_rat": turn.NoRat,
    },
    types={Face: Defined("face", _FACE)},
    leaves={
        "seat turn": Defined("seat", Whole(0, MOST_PLAYERS - 1)),
        "players": Whole(1, MOST_PLAYERS),
        "rat rats deck rescued drowned mission missions": _RAT,
        "die dice aside": Defined("die", Names(DICE)),
    },
    piles="mission missions rescued drowned dice aside sinkings cheese cheese_floors",
    rank=_rank,
    secrets={"missions": "setup.missions", "cheese": "cheese.take"},
    rare_houses=(
        {"sinkings": [8]},
        {"start_floor": 3, "deck_floor": 12, "cheese_floors": [5, 6, 8, 10, 12], "sinkings": [2]},
    ),
)
