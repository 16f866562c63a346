"""Random play that goes looking for trouble, for tests and for finding witnesses.

Uniform play rarely leaves the first two columns. Here every legal action keeps some chance, but
the eventful ones get more. The odds are not the game's: never measure anything with them.
"""

from random import Random
from typing import Any

from mermaid_rules.core.state import Action, Seat
from mermaid_rules.island.actions import Commit, Decline, Flip, Give, Jump, Move, Recover, Roll
from mermaid_rules.island.adjustments import ADJUSTABLE
from mermaid_rules.island.numbers import MOST_PLAYERS, MOST_TIDES
from mermaid_rules.island.pieces import DOCK, SPEC, Card, Place, Tide
from mermaid_rules.island.state import State

_IDLE = 0.25
"""The weight of a card that will probably do nothing. An ordinary pick weighs 1."""


def steer(state: State, rng: Random) -> Action:
    """A random legal action, at any step of a game that is not over."""
    actions = state.legal_actions()
    if len(actions) == 1:
        return actions[0]
    actor = state.actor
    seat = actor if isinstance(actor, int) else 0
    return rng.choices(actions, [_weight(state, seat, action) for action in actions])[0]


def _weight(state: State, seat: Seat, action: Action) -> float:
    match action:
        case Commit():
            return _card_weight(state, seat, action.card)
        case Move():
            return _place_weight(state, seat, action.place) + 2 * action.via_dock
        case Flip():
            return _tide_weight(state, action.tide)
        case Jump():
            target = state.players[action.target]
            return 1 + 2 * bool(target.carry) + 6 * bool(state.cell(target.place).monster)
        case Give():
            return 1 + 4 * action.card.marks
        case Recover():
            return 4 if action.card == "trek" else 1
        case Decline():
            return 0.5
        case Roll():
            return 4 if action.pips == 1 else 1
    return 1


def _tide_weight(state: State, tide: Tide) -> float:
    """The water starts slowly, so that pawns get far, and then comes for them."""
    if tide == "mischief":
        return 8 if any(card.marks for p in state.players for card in p.carry) else 1
    if tide == "armor" and any(state.cell(p.place).monster for p in state.players):
        return 5
    if state.edition.numbers.tide_columns[tide] == 0:
        return 1 if state.flooded else 7 if state.round else 3
    return 1


def _card_weight(state: State, seat: Seat, card: Card) -> float:
    player = state.players[seat]
    cell = state.cell(player.place)
    match card:
        case "gather" if cell.monster:
            return 1
        case "gather" if cell.treasure:
            return 10 if state.tide in ("dawn", "moonlit") else 6
        case "subdue" if cell.monster:
            return 16 if player.carry else 6
        case "trek":
            return 8 if player.place == DOCK else 4
        case "prank" if any(p.carry for p in state.players if p is not player):
            return 10 if state.tide == "mischief" else 4
        case "prank":
            return 5 if player.place == DOCK else 2
        case "rest" if player.place != DOCK and "trek" in player.fatigue:
            return 4
        case "rest":
            return 0.6
    return _IDLE


def _place_weight(state: State, seat: Seat, place: Place) -> float:
    player, cell = state.players[seat], state.cell(place)
    if place == DOCK:
        return 1 + 3 * len(player.carry)
    company = any(p.place == place for p in state.players if p is not player)
    onward = max(place.column - player.place.column, 0)
    return 0.5 + 2 * onward**2 + 2 * company + 8 * bool(cell.monster) + bool(cell.treasure)


def random_house(rng: Random) -> dict[str, Any]:
    """As `random_numbers`; half of the time with cards, an order and a tie-break of its own."""
    house = random_numbers(rng)
    own = Random(repr(house))  # The caller's later draws stay where they were.
    return house | _new_cards(own, house) if own.random() < 0.5 else house


def _new_cards(rng: Random, house: dict[str, Any]) -> dict[str, Any]:
    """Tides take the places of some of the house's, so that the deck keeps its size."""
    monsters = {
        name: {"copies": rng.randint(0, 4), "ferocity": rng.randint(1, 7)}
        for name in _some(rng, "eel", "sea_snake")
    }
    entries = {
        "monster": [*SPEC.ids("monster"), *monsters],
        "card": list(SPEC.ids("card")),
        "count": list(house["certificate_tiers"]),
    }
    deck, tides = dict(house["tides"]), {}
    for name in _some(rng, "fog", "gale", "red_tide"):
        copies = 0
        for old in rng.sample(SPEC.ids("tide"), 3):
            copies, deck[old] = copies + deck[old], 0
        adjust = _adjust(rng, [key for key, it in ADJUSTABLE.items() if it.by_tide], entries)
        tides[name] = {"copies": copies, "floods": rng.choice((0, 0, 0, 1, 2)), "adjust": adjust}
    characters = {}
    for name in _some(rng, "crane", "heron", "old_turtle"):
        adjust = _adjust(rng, list(ADJUSTABLE), entries)
        adjust.get("hand", {}).pop(max(house["hand"], key=house["hand"].get), None)  # One is left.
        characters[name] = {"adjust": adjust}
    return {
        "tides": deck,
        "resolution": rng.sample(SPEC.ids("card"), len(SPEC.ids("card"))),
        "tie_break": _some(rng, "p.certificates", "-p.banked"),
        "new_monsters": monsters,
        "new_tides": tides,
        "new_characters": characters,
    }


def _some(rng: Random, *names: str) -> list[str]:
    return [name for name in names if rng.random() < 0.7]


def _adjust(rng: Random, numbers: list[str], entries: dict[str, list[str]]) -> dict[str, Any]:
    def amount() -> int:
        return rng.choice((-3, -1, -1, 1, 1, 2))

    return {
        number: {entry: amount() for entry in _some(rng, *entries[kind])}
        if (kind := ADJUSTABLE[number].entries)
        else amount()
        for number in rng.sample(numbers, rng.choice((0, 1, 2, 4, 8)))
    }


def random_numbers(rng: Random) -> dict[str, Any]:
    """A valid `[house]` table that sets every number, under which either variant can be played.

    Its `players` lists the counts that may play.
    """
    columns, rows = rng.choice((1, 2, 3, 3, 4, 5, 6, 7)), rng.choice((1, 1, 2, 2, 3, 4))
    tides = _pile_of("tide", rng, rng.choice((2, 5, 9, 12, 16, MOST_TIDES)))
    hand = {card: rng.choice((0, 1, 1, 1, 2, 2, 4)) for card in SPEC.ids("card")}
    hand[rng.choice(SPEC.ids("card"))] += 1
    extra_rounds = rng.randint(0, min(2, sum(tides.values()) - 1))
    most_rounds = sum(tides.values()) - extra_rounds
    cells = [column for column in range(1, columns + 1) for _ in range(rows)]
    lairs = {
        count: sorted(rng.sample(cells, rng.randint(0, min(len(cells), 8))))
        for count in (rng.randint(1, 3), 4, MOST_PLAYERS)
    }
    most_lairs = max(map(len, lairs.values()))
    slow = rng.random() < 0.5
    return {
        "players": sorted(rng.sample(range(1, MOST_PLAYERS + 1), rng.randint(1, MOST_PLAYERS))),
        "rounds": max(rng.randint(1, most_rounds), rng.randint(1, most_rounds)),
        "columns": columns,
        "rows": rows,
        "hand": hand,
        "trek_steps": rng.choice((1, 2, 2, 3, 5)),
        "shared_cards": rng.randint(0, 3),
        "carry_limit": rng.choice((0, 1, 1, 2, 3, 6)),
        "boat_size": rng.choice((0, 1, 2, 3, 12)),
        "tides": tides,
        "tide_columns": {
            t: rng.choice((0, 0, 0, 0, 1) if slow else (0, 0, 1, 1, 3)) for t in tides
        },
        "dawn_value": rng.randint(1, 4),
        "moonlit_carry": rng.randint(0, 2),
        "armor_tide_roll": rng.randint(0, 3),
        "refill": {"shell": rng.randint(0, 4), "fish": rng.randint(0, 4)},
        "treasure": _groups(rng, columns, rows),
        "reserve": _cards(rng, rng.choice((0, 1, 3, 10))),
        "monsters": _pile_of("monster", rng, most_lairs + rng.randint(0, 3)),
        "ferocity": {monster: rng.randint(1, 7) for monster in SPEC.ids("monster")},
        "die": rng.choice((1, 2, 4, 6, 8)),
        "monster_columns": {str(count): lair for count, lair in lairs.items()},
        "certificates": {str(n): most_lairs + rng.randint(0, 3) for n in (3, 4, MOST_PLAYERS)},
        "certificate_points": rng.randint(0, 4),
        "certificate_tiers": {
            str(count): rng.randint(1, 6) for count in rng.sample(range(1, 5), rng.randint(0, 3))
        },
        "bento_points": rng.randint(0, 3),
        "chiikawa_cards": rng.randint(0, 4),
        "hachiware_keeps": rng.randint(0, 2),
        "usagi_points": rng.randint(0, 3),
        "armor_roll": rng.randint(0, 3),
        "momonga_carry": rng.randint(0, 2),
        "momonga_loss": rng.randint(0, 2),
        "small_boat_size": rng.randint(0, 3),
        "prank_fest_cards": rng.randint(0, 3),
        "prank_fest_rounds": extra_rounds,
    }


def _pile_of(kind: str, rng: Random, size: int) -> dict[str, int]:
    drawn = rng.choices(SPEC.ids(kind), k=size)
    return {name: drawn.count(name) for name in SPEC.ids(kind)}


def _cards(rng: Random, count: int) -> list[int]:
    return sorted(rng.choices((1, 1, 2, 2, 3, 4, 5, 7), k=count))


def _groups(rng: Random, columns: int, rows: int) -> list[dict[str, list[int]]]:
    groups: dict[int, list[int]] = {}
    for column in range(1, columns + 1):
        groups.setdefault(rng.randrange(3), []).append(column)
    return [{"columns": g, "cards": _cards(rng, len(g) * rows)} for g in groups.values()]
