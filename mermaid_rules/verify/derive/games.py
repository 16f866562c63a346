"""Every game of an edition and a count, or from one position, derived to the end of the longest."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from random import Random
from typing import Any, Final, NamedTuple, TypeVar, cast

from attrs import evolve

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.games import definition_under
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import Bindings, evaluate
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Frame, Vocabulary
from mermaid_rules.runtime import cache
from mermaid_rules.runtime.lending import Lender
from mermaid_rules.verify.derive import frames, terms
from mermaid_rules.verify.derive.algebra import algebra
from mermaid_rules.verify.derive.bounds import Bounds, guess, settle
from mermaid_rules.verify.derive.digests import Digests
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.merging import fields_so_far
from mermaid_rules.verify.derive.rows import Row
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Symbolic, Truth
from mermaid_rules.verify.derive.unrolling import Choices, Engine, Unrolling, follow, no_collection
from mermaid_rules.verify.derive.values import Bag, Items, Record, Union, Value
from mermaid_rules.verify.logic.circuit import TooLarge
from mermaid_rules.verify.logic.smtlib import Assumptions
from mermaid_rules.verify.logic.solver import installed_z3, solve
from mermaid_rules.verify.origin import Origin
from mermaid_rules.verify.past import Past

T = TypeVar("T")

MOST_ROUNDS: Final = 64
_SAMPLES: Final = 16
"""The steered games from which bounds are first guessed."""
_GLANCE: Final = 5.0
"""The budget for proving that no game lasts another round. If that fails, one more is derived."""


class _Derived(NamedTuple):
    """All that the rules themselves give. It is what the cache keeps."""

    choices: Choices
    unrolling: Unrolling
    lemmas: tuple[str, ...]
    watched: list[int]
    """How many integers are watched by the end of each round, from round 0."""
    scenery: set[Cond | Int]


def _derive(
    engine: Engine,
    players: int,
    edition: Edition[Any, Any],
    open_: Sequence[str],
    opening: Game[Any] | None,
    horizon: int | None,
) -> _Derived:
    m = Machine()
    choices = Choices(m, engine, players, edition, open_, opening)
    unrolling, watched = Unrolling(m, engine, *choices.start(m)), [0]
    more: tuple[bool, tuple[str, ...]] = True, ()
    while len(unrolling.rounds) != horizon and (more := may_hold(unrolling.goes_on))[0]:
        if len(unrolling.rounds) == MOST_ROUNDS:
            raise TooLarge
        unrolling.play()
        watched.append(len(m.graph.watched))
    derived = _Derived(choices, unrolling, more[1], watched, scenery(unrolling))
    m.forget_work()
    for now in unrolling.rounds:
        now.forget_work()
    return derived


class AllGames:
    """The rulings that are `open_` are variables. The others are as in the edition.

    With an `origin`, the rounds are those that are left, and its own are for the caller to read.
    With a `horizon`, there are no more rounds than that, so nothing is proved of longer games.
    """

    def __init__(
        self,
        engine: Engine,
        vocabulary: Vocabulary,
        players: int,
        edition: Edition[Any, Any],
        open_: Sequence[str] = (),
        origin: Origin | None = None,
        horizon: int | None = None,
    ) -> None:
        opening = origin.game if origin else None
        self._key = (engine.start.__module__, players, edition, tuple(open_), opening, horizon)
        self.past = Past(vocabulary, engine.closing, opening) if opening else None
        with no_collection():
            about = engine, players, edition, open_, opening, horizon
            derived = self._kept("games", lambda: _derive(*about))
        self.players, self.edition, self.machine = players, edition, derived.unrolling.machine
        self.choices, self.unrolling = derived.choices, derived.unrolling
        self._watched, self.scenery = derived.watched, derived.scenery
        self.lemmas = derived.lemmas
        """The script, if one was needed, whose being `unsat` shows that no game is longer."""
        self._bounds: dict[tuple[int, float], Bounds] = {}
        self.digests = Digests()
        self._values = frames.in_turn(vocabulary, self.unrolling.rounds, players, self.past)
        self.ends = self.unrolling.live
        """For each round, whether it is played."""
        self._size = len(self.machine.graph.known)

    def _kept(self, what: object, make: Callable[[], T]) -> T:
        """The cache knows only this package's files, so it keeps nothing that an author wrote."""
        is_ours = self._key[0].startswith("mermaid_rules.")
        is_ours = is_ours and definition_under(self._key[2]).is_shipped
        return cache.kept((*self._key, installed_z3(), what), make) if is_ours else make()

    @property
    def graph(self) -> Graph:
        return self.machine.graph

    @cached_property
    def guessed(self) -> Bounds:
        runs = map(self.run_of, self._samples())
        return self._kept("guessed", lambda: guess(self.graph, runs))

    def settled(self, count: int, budget: float) -> Bounds:
        count = min(end for end in self._watched if end >= count)  # Whole rounds share a proof.
        if (count, budget) not in self._bounds:
            self._bounds[count, budget] = self._kept(
                (count, budget),
                lambda: settle(self.graph, self.guessed, count, budget),
            )
        return self._bounds[count, budget]

    def _samples(self) -> Iterator[Game[Any]]:
        rng, sample = Random(0), self.choices.engine.sample
        for seed in range(_SAMPLES):
            reading = {name: rng.choice(each) for name, (_, each) in self.choices.rulings.items()}
            if sample:
                yield sample(
                    self.players, self.edition.changed(reading), seed, self.choices.opening
                )

    @property
    def frames(self) -> list[Frame]:
        """The vocabulary's values at each round's end."""
        return [values.frame for values in self._values]

    def values(self, term: Term, bindings: Bindings = ()) -> list[Any]:
        """A term's value at each round's end. It means something only where the round `ends`."""
        memory = self.past.memory(term, bindings) if self.past else {}
        with no_collection():
            return list(evaluate(term, self.frames, algebra(self.machine), bindings, memory))

    def hit(self, target: Term) -> Truth:
        """Whether a target is true at the end of some round."""
        return terms.any_(self.hits(target))

    def hits(self, target: Term) -> list[Truth]:
        """For each round, whether it is played and a target is true at its end."""
        return list(map(terms.and_, self.ends, self.values(target)))

    def game(self, run: Playthrough) -> Game[Any]:
        """A run, played by the engine. Raises `IllegalAction` if the two disagree."""
        return self.choices.game(run, self.unrolling.decisions(run))

    def run_of(self, game: Game[Any]) -> Playthrough:
        """A run that begins as a game does."""
        engine, reading = self.choices.engine, game.start.edition.rulings.as_dict()
        run = Playthrough(self.choices.wanted(reading, engine.cast_of(game.start)))
        played = len(self.past.game.actions) if self.past else 0
        follow(run, self.unrolling.decisions(), game.actions[played:])
        return run

    @property
    def is_trim(self) -> bool:
        """Whether the terms that questions have added are still few enough to keep."""
        return len(self.machine.graph.known) < 3 * self._size + 300_000


def may_hold(cond: Truth, most_nodes: int | None = None) -> tuple[bool, tuple[str, ...]]:
    """False only if a condition holds in no game. Also gives the script, if any, that shows it."""
    if isinstance(cond, bool):
        return cond, ()
    lowering = Lowering(any_cards=True, most_nodes=most_nodes)
    try:
        answer = solve(lowering.bit(cond), Assumptions(lowering.circuit), _GLANCE)
    except TooLarge:
        return True, ()
    return (False, (answer.script,)) if answer.impossible else (True, ())


def scenery(unrolling: Unrolling) -> set[Cond | Int]:
    """The terms that the engine's `scenery` is made of at any time, so far as rules read it."""
    states = [s for now in unrolling.rounds for s in now.states if isinstance(s, Record)]
    waiting = [fields_so_far(s).get(name) for s in states for name in unrolling.engine.scenery]
    seen: dict[int, Value] = {}
    while waiting:
        if isinstance(value := waiting.pop(), Symbolic) and id(value) not in seen:
            seen[id(value)] = value
            waiting += _parts(value)
    leaves = (each for each in seen.values() if isinstance(each, Cond | Int))
    plain = (
        each.negation if isinstance(each, Cond) and each.op == "not" else each for each in leaves
    )
    return {each for each in plain if each.op not in ("option", "at_least")}


def _parts(value: Value) -> Iterable[Value]:
    if isinstance(value, Record):
        return fields_so_far(value).values()
    if isinstance(value, Items | Union):
        pairs = value.entries if isinstance(value, Items) else value.options
        return [part for pair in pairs for part in pair]
    if isinstance(value, Bag):
        return [value.size, *value.counts.values()]
    return [value.size] if isinstance(value, Row) else ()


MODELS: Final[Lender[AllGames]] = Lender(3, is_fit=lambda games: games.is_trim)
_OPENINGS: Final[Lender[AllGames]] = Lender(2, is_fit=lambda games: games.is_trim)


def all_games(
    engine: Engine,
    vocabulary: Vocabulary,
    players: int,
    edition: Edition[Any, Any],
    open_: Sequence[str] = (),
    origin: Origin | None = None,
    horizon: int | None = None,
) -> AbstractContextManager[AllGames]:
    """The games, for this thread alone: a question adds terms. The latest few are kept."""
    defaults = {name: edition.numbers.spec.rulings[name].default for name in open_}
    edition = evolve(edition, rulings=evolve(edition.rulings, **defaults))
    key = engine, vocabulary, players, edition, tuple(open_), origin, horizon
    return (_OPENINGS if horizon else MODELS).lend(cast(Hashable, key), lambda: AllGames(*key))
