"""Rest: take back tired cards, perhaps eat, and help the neighbours."""

from attrs import frozen

from mermaid_rules.core.events import Tell
from mermaid_rules.core.state import DONE, Agenda, Choice, Seat, each
from mermaid_rules.core.tags import rule
from mermaid_rules.core.values import minus, plus
from mermaid_rules.island.actions import Decline, Recover
from mermaid_rules.island.adjustments import total
from mermaid_rules.island.events import Applied, Ate, Recovered, Stowed
from mermaid_rules.island.pieces import DOCK
from mermaid_rules.island.rules.cards import allows, current, extra_worth
from mermaid_rules.island.state import Outcome, State, with_player


@rule("action.rest")
def rest(state: State, seat: Seat, tell: Tell) -> Outcome:
    """Take back the whole fatigue pile."""
    player = state.players[seat]
    tell(Recovered, "action.rest", seat, player.fatigue)
    hand = plus(player.hand, *player.fatigue)
    bento = player.bento + (earned := earns_bento(state, seat, tell))
    extra = player.bento_extra + (extra_worth(state, seat, "bento_points", tell) if earned else 0)
    rested = with_player(state, seat, hand=hand, fatigue=(), bento=bento, bento_extra=extra)
    return rested, neighbours(state, seat)


@rule("rest.bento", "tide.bento")
def earns_bento(state: State, seat: Seat, tell: Tell) -> bool:
    """A rest earns one bento at the dock, and one anywhere else under the bento tide."""
    if state.players[seat].place == DOCK:
        tell(Ate, "rest.bento", seat)
    elif state.tide == "bento":
        tell(Ate, "tide.bento", seat)
    else:
        return False
    return True


@rule("rest.shared")
def neighbours(state: State, seat: Seat) -> Agenda:
    """Every other player in the same cell is asked to share the rest."""
    place, sharing = state.players[seat].place, state.edition.rulings.shared_rest
    if sharing == "off" or (sharing == "island_only" and place == DOCK):
        return DONE
    return tuple(
        ShareRest(other, seat)
        for other, player in enumerate(state.players)
        if other != seat and player.place == place
    )


@rule("character.chiikawa")
def allowance(state: State, seat: Seat, rester: Seat) -> int:
    """How many cards a neighbour may take back, with their own character and under this tide."""
    every = state.edition.numbers.adjustments["shared_cards"]
    return total(_offered(state, seat, rester), every, state.players[seat].character, state.tide)


@rule("character.chiikawa")
def _offered(state: State, seat: Seat, rester: Seat) -> int:
    """Chiikawa receives, or gives, more than the usual cards."""
    whose = seat if state.edition.rulings.chiikawa == "receives" else rester
    numbers = state.edition.numbers
    chiikawa = state.players[whose].character == "chiikawa"
    return numbers.chiikawa_cards if chiikawa else numbers.shared_cards


@frozen
class ShareRest(Choice[State, Recover | Decline]):
    """Which fatigue card, if any, does this neighbour take back?"""

    under = "rest.shared"
    rester: Seat
    taken: int = 0

    @rule("rest.shared")
    def options(self, state: State) -> tuple[Recover | Decline, ...]:
        fatigue = state.players[self.seat].fatigue
        if not fatigue or self.taken >= allowance(state, self.seat, self.rester):
            return ()
        return (*each(Recover, fatigue), Decline())

    @rule("rest.shared", "character.chiikawa")
    def answer(self, state: State, action: Recover | Decline, tell: Tell) -> Outcome:
        if isinstance(action, Decline):
            return state, DONE
        self._credit(state, tell)
        if self.taken >= current(state, self.seat, "shared_cards"):
            tell(Applied, "character.chiikawa", self.seat)
        tell(Recovered, "rest.shared", self.seat, (action.card,))
        player = state.players[self.seat]
        hand, fatigue = plus(player.hand, action.card), minus(player.fatigue, action.card)
        state = with_player(state, self.seat, hand=hand, fatigue=fatigue)
        return state, (ShareRest(self.seat, self.rester, self.taken + 1),)

    def run(self, state: State, tell: Tell) -> Outcome:
        """The neighbour has no card left to take back, or may take no more."""
        if state.players[self.seat].fatigue:
            self._credit(state, tell)
        return state, DONE

    def _credit(self, state: State, tell: Tell) -> None:
        """Tell of any card that decides whether one more may be taken."""
        if state.edition.numbers.adjustments["shared_cards"]:
            offered = _offered(state, self.seat, self.rester)
            allows(state, self.seat, "shared_cards", offered, self.taken + 1, "", tell)


@rule("rest.card")
def put_rest_away(state: State, seat: Seat, tell: Tell) -> State:
    """The rest card itself leaves the game, returns to hand, or starts a new fatigue pile."""
    player = state.players[seat]
    match state.edition.rulings.rest_card:
        case "spent":
            tell(Stowed, "rest.card", seat, "rest", "spent")
            return with_player(state, seat, spent=plus(player.spent, "rest"))
        case "returns":
            tell(Stowed, "rest.card", seat, "rest", "hand")
            return with_player(state, seat, hand=plus(player.hand, "rest"))
        case "fatigued":
            tell(Stowed, "rest.card", seat, "rest", "fatigue")
            return with_player(state, seat, fatigue=plus(player.fatigue, "rest"))
