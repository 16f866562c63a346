"""Setting up: the ship, its tokens, and a mission for each player."""

from attrs import frozen

from mermaid_rules.core.document import Node
from mermaid_rules.core.events import Tell, ignore
from mermaid_rules.core.state import DONE, Lottery, each, proceed
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import FrozenDict, cached, evolve
from mermaid_rules.ship.actions import Deal
from mermaid_rules.ship.edition import Edition
from mermaid_rules.ship.events import Dealt, Launched, Seated, Shuffled, Stocked
from mermaid_rules.ship.numbers import Numbers
from mermaid_rules.ship.pieces import DICE, RATS
from mermaid_rules.ship.rules.turn import StartTurn
from mermaid_rules.ship.state import Outcome, State, unseen


@rule("setup.players")
def headcount(players: object, numbers: Numbers) -> int:
    """How many play. There are no characters, so a count is all that it takes."""
    node = players if isinstance(players, Node) else Node(players, path=("players",))
    return numbers.seating(node.integer(0, 999), node)


@cached
@rule("setup.ship", "setup.tokens")
def start(players: int, edition: Edition) -> State:
    """The table before the first mission is dealt."""
    numbers = edition.numbers
    state = State(
        edition=edition,
        players=players,
        turn=0,
        water=numbers.start_water,
        rats=FrozenDict(dict.fromkeys(RATS, numbers.start_floor)),
        deck=(),
        rescued=(),
        drowned=(),
        dice=DICE,
        aside=(),
        rolled=(),
        sinkings=numbers.sinkings,
        cheese_floors=numbers.cheese_floors,
        agenda=DONE,
        missions=(),
        cheese=((),) * players,
    )
    return proceed(state, (*[DealMission()] * players, StartTurn()), ignore)


@frozen
class DealMission(Lottery[State, Deal]):
    """Which mission does the next seat get? The rest go back in the box, unseen."""

    under = "setup.missions"

    def options(self, state: State) -> tuple[Deal, ...]:
        return each(Deal, unseen(state.edition.numbers.missions, state.missions))

    def tickets(self, state: State) -> tuple[Deal, ...]:
        return tuple(map(Deal, unseen(state.edition.numbers.missions, state.missions)))

    @rule("setup.players", "setup.ship", "setup.tokens", "setup.missions")
    def answer(self, state: State, action: Deal, tell: Tell) -> Outcome:
        if not state.missions:
            tell(Seated, "setup.players", None, state.players)
            tell(Launched, "setup.ship", None, state.water, state.edition.numbers.start_floor)
            tell(Shuffled, "setup.tokens", None, len(state.sinkings))
            tell(Stocked, "setup.tokens", None, state.cheese_floors)
        tell(Dealt, "setup.missions", len(state.missions), action.mission)
        return evolve(state, missions=(*state.missions, action.mission)), DONE
