"""Mermaid Island's JSON form. The names on the left are the format's: they never change."""

from typing import Final

from mermaid_rules.core.games import definition_of
from mermaid_rules.core.text import Text
from mermaid_rules.core.ties import TieBreak
from mermaid_rules.formats.shapes import (
    Defined,
    Either,
    Fields,
    Keyed,
    Shape,
    Spelled,
    String,
    Whole,
)
from mermaid_rules.formats.wire import Wire, ids
from mermaid_rules.island import actions, events
from mermaid_rules.island.adjustments import ADJUSTABLE
from mermaid_rules.island.new_cards import DECKS, ID, Deck
from mermaid_rules.island.notation import parse_place, parse_treasure
from mermaid_rules.island.numbers import MOST_PLAYERS
from mermaid_rules.island.pieces import SPEC, Place, Player, Treasure
from mermaid_rules.island.rules import (
    ending,
    flood,
    gather,
    prank,
    rest,
    round,
    setup,
    subdue,
    tides,
    trek,
)
from mermaid_rules.island.state import State, View

_PLACE = Spelled(
    "dock|[1-9]-[1-9]",
    parse_place,
    Text('a place such as "2-1" or "dock"', '位置（如 "2-1" 或 "dock"）'),
)
_TREASURE = Spelled(
    r"[1-9][0-9]?(\+[1-9][0-9]{0,2})?",
    parse_treasure,
    Text('a card such as "2" or "2+1"', '宝物（如 "2" 或 "2+1"）'),
)
_SIGNED = Whole(-999, 999)


def _new_cards(deck: Deck) -> Shape:
    """Ranges and names are for the reader of house rules."""
    table = Keyed(_SIGNED)
    adjust: dict[str, Shape] = {k: table if a.entries else _SIGNED for k, a in ADJUSTABLE.items()}
    adjust["ferocity"] = Either((_SIGNED, table), Text("a number or an object", "数字或对象"))
    keys: dict[str, Shape] = {"name": Fields(dict, {"en": String(), "zh": String()})}
    keys |= dict.fromkeys(deck.figures, _SIGNED)
    if deck.adjusts:
        keys["adjust"] = Fields(dict, adjust, optional=True)
    return Keyed(Fields(dict, keys, optional=True))


WIRE: Final = Wire(
    standard=definition_of(SPEC.game).standard(),
    state=State,
    view=View,
    actions={
        "deal": actions.Deal,
        "monster": actions.Lurk,
        "tide": actions.Flip,
        "refill": actions.Draw,
        "roll": actions.Roll,
        "commit": actions.Commit,
        "recover": actions.Recover,
        "decline": actions.Decline,
        "move": actions.Move,
        "jump": actions.Jump,
        "give": actions.Give,
        "take": actions.Take,
        "drop": actions.Drop,
        "keep": actions.Keep,
        "lose": actions.Lose,
    },
    events={
        "applied": events.Applied,
        "idled": events.Idled,
        "laid": events.Laid,
        "dealt": events.Dealt,
        "lurked": events.Lurked,
        "seated": events.Seated,
        "armed": events.Armed,
        "flipped": events.Flipped,
        "committed": events.Committed,
        "passed": events.Passed,
        "revealed": events.Revealed,
        "stowed": events.Stowed,
        "recovered": events.Recovered,
        "ate": events.Ate,
        "moved": events.Moved,
        "jumped": events.Jumped,
        "stole": events.Stole,
        "took": events.Took,
        "marked": events.Marked,
        "rolled": events.Rolled,
        "subdued": events.Subdued,
        "failed": events.Failed,
        "dropped": events.Dropped,
        "unloaded": events.Unloaded,
        "lost": events.Lost,
        "flooded": events.Flooded,
        "round_ended": events.RoundEnded,
        "ended": events.Ended,
        "scored": events.Scored,
        "tie_break": TieBreak,
        "won": events.Won,
    },
    tasks={
        "deal_treasure": setup.DealTreasure,
        "place_monster": setup.PlaceMonster,
        "take_seats": setup.TakeSeats,
        "flip_tide": round.FlipTide,
        "refill": tides.Refill,
        "commit_card": round.CommitCard,
        "reveal": round.Reveal,
        "resolve": round.Resolve,
        "put_away": round.PutAway,
        "share_rest": rest.ShareRest,
        "walk": trek.Walk,
        "step": prank.Step,
        "pick_target": prank.PickTarget,
        "hand_over": prank.HandOver,
        "roll_die": subdue.RollDie,
        "drop_card": subdue.DropCard,
        "take_card": gather.TakeCard,
        "drift": tides.Drift,
        "flood": flood.Flood,
        "wash": flood.Wash,
        "lose_card": flood.LoseCard,
        "land": flood.Land,
        "end_round": round.EndRound,
        "settle_carry": ending.SettleCarry,
        "score": ending.Score,
    },
    types={Place: Defined("place", _PLACE), Treasure: Defined("treasure", _TREASURE)},
    leaves={
        "seat target victim thief rester": Defined("seat", Whole(0, MOST_PLAYERS - 1)),
        "card cards hand fatigue spent committed": ids(SPEC, "card"),
        "tide tide_deck": ids(SPEC, "tide", ID),
        "monster monster_box": ids(SPEC, "monster", ID),
        "character": ids(SPEC, "character", ID),
        "total bento_extra certificate_extra": Whole(-(2**31), 2**31 - 1),
    },
    new_rules=rf"(tide|character)\.{ID}",
    implied={Player: {"bento_extra": 0, "certificate_extra": 0}},
    house={key: _new_cards(deck) for key, deck in DECKS.items()},
    piles="hand fatigue spent carry boat treasure tide_deck undealt reserve gone monster_box",
    secrets={"committed": "round.commit"},
    rare_houses=(
        {"hand": {"gather": 0, "subdue": 0, "rest": 0}},
        {"boat_size": 1, "small_boat_size": 0, "carry_limit": 1, "certificate_tiers": {"1": 3}},
        {
            "monster_columns": {"4": [1, 1, 2, 2], "6": [1, 1, 2, 2, 3, 3]},
            "hand": {"subdue": 2, "trek": 2},
            "certificate_tiers": {"1": 1, "2": 3},
        },
    ),
)
