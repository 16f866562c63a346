"""The sources of small games that are as unlike the examples as can be, for the adapters' tests."""

HEAD = """
from enum import Enum
from typing import Annotated, Literal, NamedTuple

from attrs import evolve, frozen

from mermaid_rules import define
from mermaid_rules.define import Action, Choice, Deadlock, Lottery, Task, put
"""

NIM = f'''{HEAD}
Side = Enum("Side", "LEFT RIGHT")

@frozen(slots=False)
class Table(define.State):
    """No chance and no secret. Sticks are points, but whoever takes the last one loses."""
    heaps: tuple[int, int] = (3, 4)
    taken: tuple[int, ...] = (0, 0)
    last: int | None = None
    def scores(self): return self.taken
    def winners(self): return (1 - self.last,) if self.is_over else ()

@frozen
class Take(Action):
    side: Side
    count: int

@frozen
class Turn(Choice[Table, Take]):
    def options(self, state):
        # From a set, whose order differs among processes.
        return tuple({{Take(s, n + 1) for s in Side for n in range(state.heaps[s.value - 1])}})
    def answer(self, state, action, tell):
        at, seat = action.side.value - 1, self.seat
        heaps = put(state.heaps, at, state.heaps[at] - action.count)
        taken = put(state.taken, seat, state.taken[seat] + action.count)
        return evolve(state, heaps=heaps, taken=taken, last=seat), (Turn(1 - seat),) * any(heaps)

class Nim(define.Definition[Table]):
    name = "NAME"
    def setup(self, players, edition): return Table(edition), (Turn(0),)
'''

DEBT = f'''{HEAD}
@frozen
class Rulings(define.Rulings):
    start: Literal["1", "true", "never"] = define.ruling(
        "What comes of a third loan?", {{"1": "The end.", "true": "A deadlock.", "never": "More."}}
    )

@frozen(slots=False)
class Table(define.State):
    """One player makes every decision, among 300 options, and can only lose points."""
    cash: int = 0
    loans: int = 0
    def scores(self): return (self.cash,)

@frozen
class Borrow(Action):
    amount: int

@frozen
class Loan(Choice[Table, Borrow]):
    def options(self, state): return LOANS
    def answer(self, state, action, tell):
        state = evolve(state, cash=state.cash - action.amount, loans=state.loans + 1)
        after = {{"1": (), "true": (Deadlock(0),), "never": (Loan(0),)}}
        return state, after[state.edition.rulings.start if state.loans == 3 else "never"]

LOANS = tuple(map(Borrow, range(1, 301)))

class Debt(define.Definition[Table]):
    name = "NAME"
    players, rulings = 1, Rulings
    def setup(self, players, edition): return Table(edition), (Loan(0),)
'''

PEEK = f'''{HEAD}
class Card(NamedTuple):
    suit: str
    rank: int

@frozen(slots=False)
class Table(define.State):
    """Each is dealt a card unseen. A may peek at B's for one step, and no event tells it."""
    cards: tuple[Card, ...] = define.hidden(())
    known: tuple[Card | None, ...] = define.private((None, None))
    called: frozenset[Card] = frozenset()
    points: tuple[int, ...] = (0, 0)
    def scores(self): return self.points

@frozen
class Pick(Action):
    """Both chance and the players pick one of these."""
    card: Card

@frozen
class Look(Action):
    peeks: bool

PICKS = tuple(Pick(Card(suit, rank)) for suit in ("sun", "moon") for rank in (1, 2))

@frozen
class Deal(Lottery[Table, Pick]):
    secret = True
    def options(self, state): return tuple(p for p in PICKS if p.card not in state.cards)
    def answer(self, state, action, tell):
        return evolve(state, cards=(*state.cards, action.card)), ()

@frozen
class Peek(Choice[Table, Look]):
    def options(self, state): return Look(False), Look(True)
    def answer(self, state, action, tell):
        return evolve(state, known=(state.cards[1] if action.peeks else None, None)), ()

@frozen
class Call(Choice[Table, Pick]):
    def options(self, state): return PICKS
    def answer(self, state, action, tell):
        return evolve(state, known=(None, None), called=state.called | {{action.card}}), ()

@frozen
class Score(Task[Table]):
    def run(self, state, tell):
        return evolve(state, points=tuple(int(card in state.called) for card in state.cards)), ()

class Peeking(define.Definition[Table]):
    name = "NAME"
    def setup(self, players, edition):
        return Table(edition), (Deal(), Deal(), Peek(0), Call(1), Call(0), Score())
'''

VAULT = f'''{HEAD}
@frozen(slots=False)
class Table(define.State):
    """No sampled game finds the combination, and so none sees what is inside."""
    dialled: int = 0
    door: DOOR = "shut"
    gems: GEMS = ()
    gold: int = 0
    lamp: str = "off"
    code: CODE = 0
    def scores(self) -> SCORES: return (self.gold,)

@frozen
class Dial(Action):
    digit: int

@frozen
class Loot(Action):
    gold: GOLD

@frozen
class Lock(Choice[Table, Dial]):
    def options(self, state): return tuple(map(Dial, range(10)))
    def answer(self, state, action, tell):
        if action.digit != int("31415926"[state.dialled]):
            return state, ()
        if state.dialled < 7:
            return evolve(state, dialled=state.dialled + 1), (Lock(0),)
        state = evolve(state, door="shut".upper(), gems=(1,) * 30, lamp="on", code=-(2**40))
        return state, (Inside(0),)

@frozen
class Inside(Choice[Table, Loot]):
    def options(self, state): return (Loot(5000),)
    def answer(self, state, action, tell): return evolve(state, gold=action.gold), ()

class Vault(define.Definition[Table]):
    name = "NAME"
    players = 1
    def setup(self, players, edition): return Table(edition), (Lock(0),)
'''
VAULT_HINTS = {
    "GOLD": ("int", "Annotated[int, range(0, 5001, 1000)]"),
    "DOOR": ("str", 'Literal["shut", "SHUT"]'),
    "GEMS": ("tuple[int, ...]", "Annotated[tuple[int, ...], range(31)]"),
    "CODE": ("int", "Annotated[int, range(-(2**64), 1)]"),
    "SCORES": ("tuple[int, ...]", "tuple[Annotated[int, range(5001)], ...]"),
}
"""For each blank in `VAULT`, an annotation that says too little, and one that says enough."""

PICNIC = f'''{HEAD}
from mermaid_rules import island
from mermaid_rules.island.rules.flood import Land
from mermaid_rules.island.state import with_player

@frozen
class Eat(Action):
    portions: int

@frozen
class Picnic(Choice):
    """A new action, by which a player can have more bento than in the book, or less than none."""
    secret = False
    def options(self, state): return Eat(-3), Eat(40)
    def answer(self, state, action, tell):
        return with_player(state, self.seat, bento=action.portions), ()

def land(usual, task, state, tell):
    state, tasks = usual(task, state, tell)
    return state, (*tasks, Picnic(task.seat))

class Game(island.MermaidIsland):
    name = "NAME"
    replaces = {{Land.run: land}}
'''

WAVING = f'''{HEAD}
from mermaid_rules import ship
from mermaid_rules.ship.rules.moving import use_die

@frozen
class Wave(Action):
    is_friendly: bool

@frozen
class Greet(Choice):
    """After a move the next player waves, before the mover takes any cheese."""
    def options(self, state): return Wave(False), Wave(True)
    def answer(self, state, action, tell): return state, ()

def use_and_greet(usual, state, die, face, rat, tell):
    state, tasks = usual(state, die, face, rat, tell)
    return state, (Greet((state.turn + 1) % state.players), *tasks)

class Game(ship.AbandonShip):
    name = "NAME"
    replaces = {{use_die: use_and_greet}}
'''
