"""What best play may forget of Mermaid Island, given what a question reads.

Between the flip and the commits, the last round shows what little still matters: a pawn that
gathers or subdues does so where it stands, and no card will be drawn or played again. The tests
compare the whole with a search that forgets nothing.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any, Final

from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Action, Seat
from mermaid_rules.core.values import cached, evolve, plus
from mermaid_rules.island import events
from mermaid_rules.island.numbers import Numbers
from mermaid_rules.island.pieces import DOCK, EMPTY, Card, Cell, Place, Player, Tide, Treasure
from mermaid_rules.island.rules.ending import Score, last_round
from mermaid_rules.island.rules.flood import LoseCard
from mermaid_rules.island.rules.gather import TakeCard
from mermaid_rules.island.rules.prank import HandOver
from mermaid_rules.island.rules.round import CommitCard, FlipTide, Resolve
from mermaid_rules.island.rules.subdue import RollDie
from mermaid_rules.island.scoring import score
from mermaid_rules.island.solo.search import Beyond, Search
from mermaid_rules.island.solo.tallies import Tallies, can_tally
from mermaid_rules.island.state import Board, State, with_player
from mermaid_rules.verify.best_play.aims import Aim, Target
from mermaid_rules.verify.best_play.forks import Number
from mermaid_rules.verify.best_play.limits import Allowance
from mermaid_rules.verify.best_play.shortcuts import GLIMPSE, Reads, Shortcuts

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
_FEW_COMMITS: Final = 8
"""With more cards than this still to be played, a search of several players seldom ends."""
_UNREAD: Final = {"gone": (), "monster_box": (), "certificates": 0}
_NO_EXTRAS: Final = {"bento_extra": 0, "certificate_extra": 0}
_LATE: Final = HandOver, RollDie, TakeCard, LoseCard
_WORK: Final = frozenset(["gather", "subdue"])
_BLANK, _ASHORE = Treasure(0), Place(1, 1)
"""Any card, and any place on the island."""
_OUT_OF_REACH: Final = Cell((_BLANK,))


def shortcuts_for(reads: Reads, players: int, numbers: Numbers) -> Shortcuts | None:
    """Those for a question about a game that replaces no rule."""
    if not KNOWN.issuperset([*reads.names, *reads.fields]):
        return None
    if not reads.rules.isdisjoint(numbers.new_rules):  # It may turn on any of a card's numbers.
        return _Island(reads)
    if players == 1 and can_tally(reads):
        return _Solo(reads)
    return _Forgetting(reads, players, numbers)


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

    def __init__(self, reads: Reads, players: int, numbers: Numbers) -> None:
        super().__init__(reads)
        rules, everyone = reads.rules, frozenset(range(players))
        self._scored = everyone if reads.is_ranked else reads.seats("score")
        is_itemised = any(rule.startswith("score.") for rule in rules)
        self._itemised = everyone if is_itemised else reads.seats("banked", "bento", "certificates")
        self._counted = self._scored | self._itemised
        is_shared = rules & {"rest.shared", "character.chiikawa"}
        self._holding = everyone if is_shared else reads.seats("hand", "fatigue")
        names = {*reads.names, *reads.fields}
        self._keeps_board = bool(names & _OF_THE_BOARD or rules & {"tide.shell", "tide.fish"})
        self._is_for_points = names <= _OF_POINTS and not rules and _steals_first(numbers)
        self._has_extras = self._is_for_points and self._counted != everyone

    def is_kept(self, state: Any) -> bool:
        return self._is_last_wash(state) or super().is_kept(state)

    def is_due(self, state: Any) -> bool:
        return self.is_kept(state) or self._is_closing(state)

    def forget(self, state: State) -> State:
        kind = type(state.agenda[0])
        if kind not in (FlipTide, CommitCard):
            state = self._gone_home(state) if self._is_closing(state) else state
            return self._only_loads(state) if self._is_last_wash(state) else state
        rounds = last_round(state) - state.round + (kind is CommitCard)
        players = tuple([self._player(state, s, p, rounds) for s, p in enumerate(state.players)])
        state = evolve(state, players=players, **_UNREAD)
        return state if rounds > 1 else self._last(state)

    def patience(self, state: State) -> int | None:
        rounds = last_round(state) - state.round + (state.tide is not None)
        players = len(state.players)
        return GLIMPSE if players > 1 and players * rounds > _FEW_COMMITS else None

    def odds(self, state: State) -> list[tuple[Action, int]] | None:
        """A roll fails or succeeds, and no name reads its pips."""
        if type(roll := state.agenda[0]) is not RollDie:
            return None
        cards, adjusted = (state.players[roll.seat].character, state.tide), state.edition.adjusted
        need = adjusted(f"ferocity.{roll.monster}", *cards) - adjusted("roll_bonus", *cards)
        rolls, fails = state.legal_actions(), max(need - 1, 0)
        return [(alike[0], len(alike)) for alike in (rolls[:fails], rolls[fails:]) if alike]

    def narrowed(self, state: State) -> tuple[Seat, Iterator[State]] | None:
        """The last commits. Once a card is known, far less of the table can still matter."""
        if type(state.agenda[0]) is not CommitCard or any(state.committed):
            return None
        if not self._is_for_points or state.round != last_round(state):
            return None
        for seat in (self._reads.seat, *range(len(state.players))):
            if len(cards := dict.fromkeys(state.players[seat].hand)) > 1:
                return seat, (self._last(with_player(state, seat, hand=(c,))) for c in cards)
        return None

    def _is_last_wash(self, state: State) -> bool:
        is_wash = type(state.agenda[0]) is LoseCard
        return is_wash and self._is_for_points and state.round == last_round(state)

    def _only_loads(self, state: State) -> State:
        """No card will be played or taken. At the very end, who is stranded is on the agenda."""
        is_ending, players = type(state.agenda[-1]) is Score, []
        for seat, player in enumerate(state.players):
            place = DOCK if is_ending else player.place
            safe = self._player(state, seat, player, 1)
            players.append(evolve(safe, hand=(), fatigue=(), place=place))
        board = _near(state.board, frozenset(), False)
        return evolve(
            state, players=tuple(players), board=board, reserve=(), tide_deck=(), **_UNREAD
        )

    def _is_closing(self, state: State) -> bool:
        """Whether the last round is moving treasure, and has players whose points do not count."""
        return (
            self._has_extras and type(state.agenda[0]) in _LATE and state.round == last_round(state)
        )

    def _gone_home(self, state: State) -> State:
        """Once no prank is to come, a player who has acted and does not count may as well leave."""
        question: Any = state.agenda[0]
        waiting = {task.seat: task.card for task in state.agenda if type(task) is Resolve}
        if "prank" in waiting.values():
            return state
        players, kind = list(state.players), type(question)
        for seat, player in enumerate(players):
            if seat in self._counted or seat in waiting:
                continue
            if seat != question.seat:
                players[seat] = evolve(player, place=DOCK, carry=())
            elif kind is HandOver:
                players[seat] = evolve(player, place=DOCK)
            elif kind is LoseCard:
                players[seat] = evolve(player, carry=(_BLANK,))
        state = evolve(state, players=tuple(players))
        return evolve(state, _options=question.options(state)) if kind is LoseCard else state

    def _player(self, state: State, seat: Seat, player: Player, rounds: int) -> Player:
        """Points that are safe become one number, or none."""
        changes: dict[str, object] = {"spent": ()}
        numbers = state.edition.numbers
        room = state.edition.adjusted("boat_size", player.character)
        may_overflow = len(player.boat) + len(player.carry) + rounds > room
        if seat not in self._itemised and not may_overflow:
            bare = Player(player.character, (), certificates=player.certificates)
            safe = score(player, numbers) - score(bare, numbers) if seat in self._scored else 0
            changes |= {"boat": (), "bento": 0, "bonus": safe, **_NO_EXTRAS}
        if rounds == 1 and seat not in self._holding:
            changes |= {"hand": tuple(dict.fromkeys(player.hand)), "fatigue": ()}
        return evolve(player, **changes)

    def _last(self, state: State) -> State:
        """Before the last flip, or after it."""
        if self._is_for_points and not any(state.committed):
            state = self._in_play(state)
        usable = frozenset(
            [p.place for p in state.players if p.place != DOCK and not _WORK.isdisjoint(p.hand)]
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
        players, reads, counted = list(state.players), self._reads, self._counted
        workers = [(s, p.place) for s, p in enumerate(players) if not _WORK.isdisjoint(p.hand)]
        worked = {place for seat, place in workers if seat in counted}
        may_steal = any("prank" in players[seat].hand for seat in counted)
        # A load matters if it counts, may be stolen by one who counts, or may fall where one works.
        watched = counted.union([seat for seat, place in workers if place in worked])
        is_loaded = any(p.carry for s, p in enumerate(players) if may_steal or s in watched)
        pranksters = {seat for seat, p in enumerate(players) if is_loaded and "prank" in p.hand}
        asked = len(state.committed) if state.tide else None
        for seat, player in enumerate(players):
            place, carry = player.place, player.carry
            is_placed = bool((carry and seat in counted) or pranksters - {seat})
            has_monster = state.cell(place).monster is not None
            matters = {
                "rest": seat in counted,
                "trek": is_placed,
                "prank": is_loaded,
                "subdue": place in worked and has_monster,
                "gather": place in worked and place != DOCK,
            }
            hand = tuple([card for card in player.hand if matters[card]])
            if not (hand or is_placed):
                place, carry = DOCK, ()
            elif hand and reads.at_random and seat != reads.seat:
                hand = player.hand
            elif len(hand) < len(player.hand) and (hand or seat == asked):
                idle = [card for card in player.hand if not matters[card]]
                spare: Card = idle[0] if has_monster else "subdue"
                hand = plus(hand, spare)
            if not (may_steal or seat in watched):
                # Such thieves ask only who is ashore, who carries, and whether they have room.
                carry = (_BLANK,) * len(carry if seat in pranksters else carry[: len(pranksters)])
                place = _ASHORE if place != DOCK and hand in ((), ("prank",)) else place
            if (hand, place, carry) != (player.hand, player.place, player.carry):
                players[seat] = evolve(player, hand=hand, place=place, carry=carry)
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


def _steals_first(numbers: Numbers) -> bool:
    """Whether pranks resolve before any card is picked up, and so find the loads as they were."""
    return _WORK.isdisjoint(numbers.resolution[: numbers.resolution.index("prank")])


def _may_matter(state: State, tide: Tide, is_fed: bool) -> bool:
    """Whether a tide's own event may change the last round."""
    players, edition = state.players, state.edition
    if tide in edition.numbers.new_tides:
        return bool(edition.numbers.tide_adjustments[tide])
    if tide in ("shell", "fish"):
        return is_fed
    if tide == "mischief":
        may_be_loaded = any(p.carry for p in players) or not _steals_first(edition.numbers)
        return may_be_loaded and any("prank" in p.hand for p in players)
    if tide == "bento":
        return any("rest" in p.hand and p.place != DOCK for p in players)
    if tide == "armor":
        return any("subdue" in p.hand and state.cell(p.place).monster for p in players)
    if tide == "moonlit":
        usual, own = edition.numbers.carry_limit, partial(edition.adjusted, "carry_limit")
        return any(len(p.carry) >= min(usual, own(p.character)) for p in players)
    if tide == "dawn":
        return any(p.place != DOCK and not _WORK.isdisjoint(p.hand) for p in players)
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
