"""What best play may forget of Mermaid Island, given what a question reads.

Between the flip and the commits, the last round shows what little still matters: a pawn that
gathers or subdues does so where it stands, and no card will be drawn or played again. The tests
compare the whole with a search that forgets nothing.
"""

from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Seat
from mermaid_rules.core.values import cached, evolve, plus
from mermaid_rules.island import events
from mermaid_rules.island.pieces import DOCK, EMPTY, Card, Cell, Place, Player, Tide, Treasure
from mermaid_rules.island.rules.ending import last_round
from mermaid_rules.island.rules.round import CommitCard, FlipTide
from mermaid_rules.island.scoring import score
from mermaid_rules.island.solo.search import Beyond, Search
from mermaid_rules.island.solo.tallies import Tallies, can_tally
from mermaid_rules.island.state import Board, State, with_player
from mermaid_rules.verify.best_play.aims import Aim, Target
from mermaid_rules.verify.best_play.forks import Number
from mermaid_rules.verify.best_play.limits import Allowance
from mermaid_rules.verify.best_play.shortcuts import Reads, Shortcuts

_OF_THE_BOARD: Final = frozenset(["monsters", "treasure", "underfoot", "blocked"])
_BY_EVENTS: Final[dict[str, tuple[type[Event], ...]]] = {
    "tide": (events.Flipped,),
    "rise": (events.Flipped,),
    "played": (events.Revealed,),
    "action_column": (events.Moved,),
    "reached": (events.Moved,),
    "gained": (events.Took, events.Stole),
    "best_unloaded": (events.Unloaded,),
}
_BY_RULES: Final = {"washed": "flood.wash", "ripped": "tide.rip", "jumped": "action.prank"}
KNOWN: Final = frozenset([
    *_OF_THE_BOARD, *_BY_EVENTS, *_BY_RULES, "round", "over", "flooded", "dry", "temple", "seat",
    "score", "wins", "character", "column", "row", "hand", "fatigue", "carried", "carried_points",
    "banked", "certificates", "bento",
])  # fmt: skip
"""The names of which it is known here what they read. With any other, nothing is forgotten."""
_OF_POINTS: Final = frozenset([
    "round", "over", "flooded", "dry", "rise", "tide", "temple", "seat", "character", "score",
    "wins", "banked", "certificates", "bento",
])  # fmt: skip
"""The names that tell nothing of a pawn's place, its load or its cards."""
_PLAIN: Final = ("calm", "normal", "spring")
"""The tides that only flood."""
_OUT_OF_REACH: Final = Cell((Treasure(0),))


def shortcuts_for(reads: Reads, players: int) -> Shortcuts | None:
    """Those for a question about a game that has the book's rules."""
    if not KNOWN.issuperset([*reads.names, *reads.fields]):
        return None
    return _Solo(reads) if players == 1 and can_tally(reads) else _Forgetting(reads, players)


class _Island(Shortcuts):
    """Hears only what is read, and keeps only the states before and after a flip."""

    def __init__(self, reads: Reads) -> None:
        self._reads = reads
        self._kinds = tuple(kind for name in reads.names for kind in _BY_EVENTS.get(name, ()))
        self._own: dict[Seat | None, tuple[type[Event], ...]] = {}
        self._own_rules: set[tuple[str, Seat | None]] = set()
        for name, seats in reads.fields.items():
            for seat in seats:
                self._own[seat] = self._own.get(seat, ()) + _BY_EVENTS.get(name, ())
                self._own_rules.add((_BY_RULES.get(name, ""), seat))

    def is_told(self, event: Event) -> bool:
        return (
            isinstance(event, self._own.get(event.seat, self._kinds))
            or event.rule in self._reads.rules
            or (event.rule, event.seat) in self._own_rules
        )

    def is_open(self, state: Any) -> bool:
        question = state.agenda[0]
        return type(question) is not CommitCard or question.seat > self._reads.seat

    def is_kept(self, state: Any) -> bool:
        kind = type(state.agenda[0])
        return kind is FlipTide or (kind is CommitCard and not any(state.committed))


class _Solo(_Island):
    """Hands each state between rounds to the solo search."""

    _search: Search | None = None

    def solves(self, state: Any) -> bool:
        return type(state.agenda[0]) is FlipTide

    def value(self, state: State, history: Any, aim: Aim, allowance: Allowance) -> Number | None:
        character = state.players[0].character
        if self._search is None or self._search.character != character:
            if self._search:
                self._search.forget()
            tallies = Tallies(aim, self._reads, state) if isinstance(aim, Target) else None
            self._search = Search(state.edition, character, allowance, tallies)
        try:
            return self._search.between_rounds(state, history)
        except Beyond:
            return None

    def release(self) -> None:
        if self._search:
            self._search.forget()


class _Forgetting(_Island):
    """Drops what has left the game, and what the last round cannot touch."""

    def __init__(self, reads: Reads, players: int) -> None:
        super().__init__(reads)
        rules, everyone = reads.rules, frozenset(range(players))
        is_ranked = reads.seats("wins") or "end.winner" in rules
        self._scored = everyone if is_ranked else reads.seats("score")
        is_itemised = any(rule.startswith("score.") for rule in rules)
        self._itemised = everyone if is_itemised else reads.seats("banked", "bento", "certificates")
        is_shared = rules & {"rest.shared", "character.chiikawa"}
        self._holding = everyone if is_shared else reads.seats("hand", "fatigue")
        names = {*reads.names, *reads.fields}
        self._keeps_board = bool(names & _OF_THE_BOARD or rules & {"tide.shell", "tide.fish"})
        self._is_for_points = names <= _OF_POINTS and not rules

    def is_due(self, state: Any) -> bool:
        return self.is_kept(state)

    def forget(self, state: State) -> State:
        kind = type(state.agenda[0])
        if kind not in (FlipTide, CommitCard):
            return state
        rounds = last_round(state) - state.round + (kind is CommitCard)
        players = tuple([self._player(state, s, p, rounds) for s, p in enumerate(state.players)])
        state = evolve(state, players=players, gone=(), monster_box=(), certificates=0)
        return state if rounds > 1 else self._last(state)

    def _player(self, state: State, seat: Seat, player: Player, rounds: int) -> Player:
        """Points that are safe become one number, or none."""
        changes: dict[str, object] = {"spent": ()}
        numbers = state.edition.numbers
        may_overflow = len(player.boat) + len(player.carry) + rounds > state.edition.boat_size
        if seat not in self._itemised and not may_overflow:
            bare = Player(player.character, (), certificates=player.certificates)
            safe = score(player, numbers) - score(bare, numbers) if seat in self._scored else 0
            changes |= {"boat": (), "bento": 0, "bonus": safe}
        if rounds == 1 and seat not in self._holding:
            changes |= {"hand": tuple(dict.fromkeys(player.hand)), "fatigue": ()}
        return evolve(player, **changes)

    def _last(self, state: State) -> State:
        """Before the last flip, or after it."""
        if self._is_for_points and not any(state.committed):
            state = self._in_play(state)
        usable = frozenset(
            p.place for p in state.players if p.place != DOCK and {"gather", "subdue"} & {*p.hand}
        )
        is_fed = state.tide is None and bool(state.reserve)
        if not self._keeps_board:
            bare = [place.column for place in usable if not state.cell(place).treasure]
            is_fed = is_fed and (1 in bare or state.shore in bare)
            state = evolve(state, board=_near(state.board, usable, is_fed))
        reserve = state.reserve if is_fed else ()
        tides = state.tide_deck if state.tide is None else (state.tide,)
        alike = {tide: self._plain(state, tide, is_fed) for tide in set(tides)}
        if state.tide:
            return evolve(state, tide=alike[state.tide], tide_deck=(), reserve=reserve)
        state = evolve(state, tide_deck=plus((), *[alike[tide] for tide in tides]), reserve=reserve)
        return evolve(state, _options=FlipTide().options(state))

    def _in_play(self, state: State) -> State:
        """Of the cards that can no longer change a score, each player needs only one, or none."""
        players, reads = list(state.players), self._reads
        is_loaded = any(player.carry for player in players)
        pranksters = {seat for seat, p in enumerate(players) if is_loaded and "prank" in p.hand}
        counted = self._scored | self._itemised
        worked = {players[s].place for s in counted if {"gather", "subdue"} & {*players[s].hand}}
        for seat, player in enumerate(players):
            is_placed = bool((player.carry and seat in counted) or pranksters - {seat})
            has_monster = state.cell(player.place).monster is not None
            matters = {
                "rest": seat in counted,
                "trek": is_placed,
                "prank": is_loaded,
                "subdue": player.place in worked and has_monster,
                "gather": player.place in worked and player.place != DOCK,
            }
            hand = [card for card in player.hand if matters[card]]
            if not (hand or is_placed):
                players[seat] = evolve(player, hand=(), place=DOCK)
            elif len(hand) < len(player.hand) and (seat == reads.seat or not reads.at_random):
                idle = [card for card in player.hand if not matters[card]]
                spare: Card = idle[0] if has_monster else "subdue"
                players[seat] = evolve(player, hand=plus((), *hand, spare))
        state = evolve(state, players=tuple(players))
        if state.tide is None:
            return state
        if not players[len(state.committed)].hand:  # Whoever is being asked must have an answer.
            seat = len(state.committed)
            state = with_player(state, seat, hand=("subdue",))
        return evolve(state, _options=CommitCard(len(state.committed)).options(state))

    def _plain(self, state: State, tide: Tide, is_fed: bool) -> Tide:
        """A tide that only floods, and as far, if this one would do no more in this round."""
        if "tide" in self._reads.names or _may_matter(state, tide, is_fed):
            return tide
        floods = state.edition.numbers.tide_columns
        return next((plain for plain in _PLAIN if floods[plain] == floods[tide]), tide)


def _may_matter(state: State, tide: Tide, is_fed: bool) -> bool:
    """Whether a tide's own event may change the last round."""
    players = state.players
    if tide in ("shell", "fish"):
        return is_fed
    if tide == "mischief":
        return any(p.carry for p in players) and any("prank" in p.hand for p in players)
    if tide == "bento":
        return any("rest" in p.hand and p.place != DOCK for p in players)
    if tide == "armor":
        return any("subdue" in p.hand and state.cell(p.place).monster for p in players)
    if tide == "moonlit":
        return any(len(p.carry) >= state.edition.numbers.carry_limit for p in players)
    if tide == "dawn":
        return any(p.place != DOCK and {"gather", "subdue"} & {*p.hand} for p in players)
    return tide not in _PLAIN


@cached
def _near(board: Board, usable: frozenset[Place], is_fed: bool) -> Board:
    """Only these cells. While a refill matters, so does which others are bare."""
    return tuple(
        tuple(
            cell if (c, r) in usable else _OUT_OF_REACH if is_fed and cell.treasure else EMPTY
            for r, cell in enumerate(column, 1)
        )
        for c, column in enumerate(board, 1)
    )
