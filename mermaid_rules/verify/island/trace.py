"""The claim language's values in one game, read from the engine's states and events."""

from collections.abc import Iterator, Sequence

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat, letter
from mermaid_rules.game import Game
from mermaid_rules.island.events import Flipped, Moved, Revealed, RoundEnded, Stole, Took, Unloaded
from mermaid_rules.island.state import State

EVER_FIRED = {"washed": "flood.wash", "ripped": "tide.rip", "jumped": "action.prank"}
from mermaid_rules.verify.language.vocabulary import Frame
from mermaid_rules.verify.theory import Moment


def moments(game: Game[State]) -> Iterator[Moment]:
    """The end of each round. Set-up counts as part of round 1."""
    history: list[Event] = []
    start = 0
    for actions, (_, state, events) in enumerate(game.steps(), 1):
        history += events
        if any(isinstance(event, RoundEnded) for event in events):
            yield Moment(actions, _frame(state, history, history[start:]))
            start = len(history)


def _frame(state: State, history: Sequence[Event], latest: Sequence[Event]) -> Frame:
    cells = [cell for column in state.board for cell in column]
    numbers = state.edition.numbers
    tide = next(event.tide for event in latest if isinstance(event, Flipped))
    names = {
        "round": state.round,
        "over": state.is_over,
        "flooded": state.flooded,
        "dry": numbers.columns - state.flooded,
        "temple": numbers.columns,
        "rise": numbers.tide_columns[tide],
        "tide": tide,
        "monsters": sum(cell.monster is not None for cell in cells),
        "treasure": sum(len(cell.treasure) for cell in cells),
    }
    players = [
        _fields(
            state, seat, *([e for e in events if e.seat == seat] for events in (history, latest))
        )
        for seat in range(len(state.players))
    ]
    fired = {(event.rule, seat) for event in latest for seat in (event.seat, None)}
    return Frame(
        names.__getitem__,
        lambda seat, field: players[seat][field],
        lambda rule, seat: (rule, seat) in fired,
        len(players),
    )


def _fields(
    state: State, seat: Seat, history: list[Event], latest: list[Event]
) -> dict[str, object]:
    player, ever = state.players[seat], {event.rule for event in history}
    by_water = (e for e in latest if isinstance(e, Moved) and e.rule in ("tide.rip", "flood.wash"))
    unloaded = [card for event in history if isinstance(event, Unloaded) for card in event.cards]
    return {
        "seat": letter(seat),
        "character": player.character,
        "played": next((e.card for e in latest if isinstance(e, Revealed)), "pass"),
        "column": player.place.column,
        "row": player.place.row,
        "action_column": next((e.origin for e in by_water), player.place).column,
        "reached": max((e.place.column for e in history if isinstance(e, Moved)), default=0),
        "hand": len(player.hand),
        "fatigue": len(player.fatigue),
        "carried": len(player.carry),
        "carried_points": sum(card.points for card in player.carry),
        "gained": next((e.card.value for e in latest if isinstance(e, Took | Stole)), 0),
        "banked": len(player.boat),
        "best_unloaded": max((card.value for card in unloaded), default=0),
        "score": state.scores()[seat],
        "certificates": player.certificates,
        "bento": player.bento,
        **{field: rule in ever for field, rule in EVER_FIRED.items()},
    }
