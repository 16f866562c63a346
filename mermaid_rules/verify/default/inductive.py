"""Decides a target by induction over the rounds of an author's game, however long it may be.

Induction needs facts about the states between rounds. They are guessed from play: the values that
each field can have (its *shape*), and the range of each number for each agenda and phase (its
*mode*). The author's invariants are added. Then all are proved, and so is that no rule raises an
error. Where the solver shows a state that they leave out, the guess is widened and tried again.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, Final, NamedTuple, cast

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.state import Action
from mermaid_rules.core.text import Text
from mermaid_rules.define import Definition
from mermaid_rules.define.mistakes import raise_after
from mermaid_rules.define.state import own_fields
from mermaid_rules.game import Game
from mermaid_rules.language.evaluate import CONCRETE, advance
from mermaid_rules.language.now import Now
from mermaid_rules.language.terms import Term
from mermaid_rules.language.vocabulary import Vocabulary
from mermaid_rules.verify.backend import NO_REPLAY, OUT_OF_BUDGET, TOO_LARGE, Search
from mermaid_rules.verify.default.guessing import MOST_OPTIONS, Shapeless, one_of, shape_of
from mermaid_rules.verify.default.rounds import AuthorsRound, raises
from mermaid_rules.verify.default.scouting import Scout
from mermaid_rules.verify.default.unrolled import MAY_RAISE, played_out, replayed
from mermaid_rules.verify.derive import calls, frames, positions
from mermaid_rules.verify.derive.algebra import algebra
from mermaid_rules.verify.derive.chains import Link, links, played_in
from mermaid_rules.verify.derive.cycles import Cycle, Layer, Layout, Leg, breached
from mermaid_rules.verify.derive.induction import BY_INDUCTION, NOT_IMPLIED, Induction
from mermaid_rules.verify.derive.operators import equal, is_number, number
from mermaid_rules.verify.derive.reading import read
from mermaid_rules.verify.derive.terms import Truth, all_, any_, at_least, not_
from mermaid_rules.verify.derive.unrolling import Engine, no_collection
from mermaid_rules.verify.derive.values import NotDerivable, Raised
from mermaid_rules.verify.logic.circuit import Bit, Run, TooLarge, all_of, any_of
from mermaid_rules.verify.logic.solver import Answer, solve
from mermaid_rules.verify.moments import Values
from mermaid_rules.verify.past import Past

SPANS: Final = (1, 3)
"""Over how many rounds the facts are assumed, to show that the last of them keeps them."""
MOST_GUESSES: Final = 16
DEPTHS: Final = (0, 1, 2, 4)
"""The values of k that are tried for a target."""
SHARE: Final = 1 / 5
"""Of the budget, what each question gets."""

_NO_SHAPE: Final = Text(
    "Induction found no bounds for the state's `{name}`.", "归纳法找不到状态里 `{name}` 的范围。"
)
_NO_FACTS: Final = Text(
    "Induction could not prove bounds for the state; an invariant may help it.",
    "归纳法证不出状态的范围；写一条不变量也许有帮助。",
)


class _Leg(Leg, AuthorsRound):
    """An author's round, with the bits of the state that it leaves."""


class _Chain(NamedTuple):
    """Some rounds in one circuit, and what the solver says of them."""

    links: Sequence[Link]
    answer: Answer


class Inductive:
    """The games of one edition and player count, as a first round and any later one."""

    def __init__(
        self,
        definition: Definition[Any],
        vocabulary: Vocabulary,
        samples: Sequence[Game[Any]],
        budget: float,
        past: Past | None = None,
    ) -> None:
        """With a `past`, which the samples continue, the facts are of the games that follow it."""
        self._past, self._played = past, past.game.actions if past else ()
        self._definition, self._vocabulary, self._budget = definition, vocabulary, budget * SHARE
        self._start, self.scout = samples[0].start, Scout(definition, samples, len(self._played))
        self._invariants = [each for each in definition.invariants if not each.is_of_steps]
        self._samples = samples
        self._scripts: tuple[str, ...] = ()

    @cached_property
    def _obstacle(self) -> Text | NotDerivable | None:
        """Why there are no proved facts, if there are none. Then nothing else can be proved."""
        try:
            return self._settle()
        except NotDerivable as error:
            return error
        except TooLarge:
            return TOO_LARGE

    def _trouble(self) -> Text | None:
        """As `_obstacle`, but it raises a refusal."""
        if isinstance(self._obstacle, NotDerivable):
            raise self._obstacle
        return self._obstacle

    def search(self, target: Term) -> Search:
        """A game that reaches the target, or a proof that none does, or none up to a depth."""
        if game := self._scouted(target):
            return Search(game)
        if trouble := self._trouble():
            return Search(remark=trouble)
        errors = self._never(lambda leg: self._name_errors(leg, target))
        if not errors.impossible:
            game = errors.game and self._replayed(errors.game.actions, target)
            return Search(game) if game else Search(remark=MAY_RAISE)
        induction, depth = Induction(self._cycle, target, {}), None
        for k in DEPTHS:
            if (base := induction.base(k, self._budget)).run:
                game = self._replayed(self._actions(induction.opening.links, base.run), target)
                return Search(game) if game else Search(remark=NO_REPLAY)
            if not base.impossible:
                return Search(depth=depth, remark=OUT_OF_BUDGET)
            if (step := induction.step(k, self._budget)).impossible:
                scripts = (*errors.obligations, base.script, step.script)
                return Search(None, True, None, scripts, BY_INDUCTION.format(k=k))
            depth = k + 1
            if not step.run:
                return Search(depth=depth, remark=OUT_OF_BUDGET)
        return Search(depth=depth, remark=NOT_IMPLIED)

    def breach(self, invariant: Invariant[...]) -> Search:
        """Whether an invariant holds at every position, or step, of every game."""
        if game := next((each for each in self._samples if _breaks(each, invariant)), None):
            return Search(game)
        if trouble := self._trouble():
            return Search(remark=trouble)
        found = self._never(lambda leg: any_(positions.broken(leg, invariant)))
        if found.game and not _breaks(found.game, invariant):
            return Search(remark=NO_REPLAY)
        return found

    def _scouted(self, target: Term) -> Game[Any] | None:
        """A game that was played while scouting, if its last round alone reaches the target."""
        for last in self.scout.records:
            if last.before:
                now = Now(last.number, last.before.state, last.state, last.events)
                frame = Values(self._vocabulary, now, len(last.state.scores())).frame
                try:
                    is_hit, _ = advance(target, frame, {}, CONCRETE)
                except BadInput as error:
                    raise_after(error, last.path())
                if is_hit and (game := self._replayed(last.path(), target)):
                    return game
        return None

    def _actions(self, opening: Sequence[Link], run: Run) -> Iterator[Action]:
        """Those of a whole game, from a run of the first rounds that are derived."""
        yield from self._played
        yield from played_in(opening, run)

    def _replayed(self, played: Iterable[Action], target: Term) -> Game[Any] | None:
        return replayed(self._start, played, target, self._vocabulary, self._definition.closing)

    def _name_errors(self, leg: Leg, target: Term) -> Truth:
        m, first = leg.machine, len(leg.machine.errors)
        past = self._past if leg is self._cycle.first else None
        values = frames.opening(self._vocabulary, leg, self._cycle.players, past, 1)
        advance(target, values.frame, {}, algebra(m))
        return raises(m.errors[first:])

    def _never(self, fault: Callable[[Leg], Truth]) -> Search:
        """Show that no round has a fault, or else give a short game in which one seems to."""
        faults = {leg: fault(leg) for leg in (self._cycle.first, self._cycle.later)}
        if all(each is False for each in faults.values()):
            return Search(impossible=True, obligations=self._scripts)
        opening, onward = self._induct(lambda link: link.bit(faults[link.leg]))
        if opening.answer.run:
            game = played_out(self._start, self._actions(opening.links, opening.answer.run))
            return Search(game) if game else Search(remark=NO_REPLAY)
        if not (opening.answer.impossible and onward.answer.impossible):
            return Search(remark=NOT_IMPLIED if onward.answer.run else OUT_OF_BUDGET)
        scripts = (*self._scripts, opening.answer.script, onward.answer.script)
        return Search(impossible=True, obligations=scripts)

    def _induct(self, fault: Callable[[Link], Bit]) -> tuple[_Chain, _Chain]:
        """The base and the step of an induction that no round has a fault.

        The step is about a round that ends a span of rounds which all start within the facts. The
        base covers the first round and as many after it as come before the first such span ends.
        """
        cycle, facts = self._cycle, all_(self._cycle.lemmas[0])
        for span in SPANS:
            with no_collection():
                *earlier, (last, live) = chain = list(islice(links(Link(cycle, cycle.later)), span))
                given = [link.bit(facts) for link, _ in chain]
                given += [~fault(link) for link, _ in earlier]
                onward = self._ask(chain, all_of([*given, live, fault(last)]))
            if not onward.answer.run:
                break
        with no_collection():
            chain = list(islice(links(Link(cycle, cycle.first)), span))
            return self._ask(chain, any_of([live & fault(link) for link, live in chain])), onward

    def _ask(self, chain: Sequence[tuple[Link, Bit]], goal: Bit) -> _Chain:
        found = [link for link, _ in chain]
        return _Chain(found, solve(goal, found[0].assuming({}), self._budget))

    def _settle(self) -> Text | None:
        """Guess the facts and prove them, with the absence of errors; or say why not."""
        for _ in range(MOST_GUESSES):
            if trouble := self._guess():
                return trouble
            chains = self._induct(self._strays)
            if all(chain.answer.impossible for chain in chains):
                self._scripts = tuple(chain.answer.script for chain in chains)
                return None
            if not any(chain.answer.run for chain in chains):
                return OUT_OF_BUDGET
            if run := chains[0].answer.run:  # It is a real game, so an error in it is raised.
                played_out(self._start, self._actions(chains[0].links, run))
            if not self._learn(next(chain for chain in chains if chain.answer.run)):
                return MAY_RAISE
        return _NO_FACTS

    def _strays(self, link: Link) -> Bit:
        """Whether a round raises an error, or leaves a state that is outside the facts."""
        leg = link.leg
        outside = link.bit(leg.goes_on) & ~link.following().bit(all_(self._cycle.lemmas[0]))
        return outside | link.bit(any_([raises(leg.errors), *leg.misfits.values()]))

    def _learn(self, chain: _Chain) -> bool:
        """Widen the guess to the state at which a run strays. False if it does so by an error."""
        run = chain.answer.run
        assert run
        link = next(link for link in chain.links if run[self._strays(link)])
        if (through := link.playthrough(run)).holds(raises(link.leg.errors)):
            return False
        state = read(through, cast(_Leg, link.leg).handed_on)
        self._invariants = [each for each in self._invariants if _keeps(each, state)]
        self.scout.widen(state)
        return True

    def _guess(self) -> Text | None:
        start, states, shapes = self._start, self.scout.states or [self._start], {}
        for name in ["agenda", *(each.name for each in own_fields(type(start)))]:
            try:
                guess = one_of if name == "agenda" else shape_of
                shapes[name] = guess([getattr(state, name) for state in states])
            except Shapeless:
                return _NO_SHAPE.format(name=name)
        engine = Engine(self._definition.start, self._definition.closing)
        about = self._vocabulary, Layout([Layer(shapes)]), len(start.scores()), start.edition
        with no_collection():
            self._cycle = cycle = Cycle(engine, *about, _Leg, open_=(), past=self._past)
            facts = [cast(_Leg, cycle.later).can_start]
            with suppress(NotDerivable, Raised):
                facts.append(self._within_ranges())
            for each in self._invariants:
                with suppress(NotDerivable):
                    facts.append(not_(breached(cycle.machine, each.breaches, cycle.later.before)))
        cycle.lemmas[0] = facts
        return None

    def _within_ranges(self) -> Truth:
        """Whether a later round starts from a state in a known mode, and within its ranges."""
        m, state, scout = self._cycle.machine, self._cycle.later.before, self.scout
        if len(scout.ranges) > MOST_OPTIONS:
            return True
        fields = [calls.attribute(m, state, name) for name in scout.mode_fields]
        numbers = [calls.call(m, each.of, [state]) for each in scout.quantities]
        ways = []
        for mode, ranges in scout.ranges.items():
            parts = [equal(m, field, value) for field, value in zip(fields, mode, strict=True)]
            for x, (least, most) in zip(numbers, ranges, strict=False):
                if is_number(x):  # A field that began as a number may have become anything.
                    parts += [at_least(number(x), least), not_(at_least(number(x), most + 1))]
            ways.append(all_(parts))
        return any_(ways)


def _breaks(game: Game[Any], invariant: Invariant[...]) -> bool:
    """Whether an invariant fails at some state, or step, of a game that the engine plays."""
    if not invariant.is_of_steps:
        return not all(_keeps(invariant, state) for state in game.states())
    steps = zip(game.states(), game.steps(), strict=False)
    return not all(_keeps(invariant, before, *step) for before, step in steps)


def _keeps(invariant: Invariant[...], *args: object) -> bool:
    try:
        return not list(invariant.breaches(*args))
    except Exception:  # An invariant that raises an error does not hold.
        return False
