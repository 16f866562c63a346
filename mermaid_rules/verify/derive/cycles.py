"""A game of any length as two rounds: its first, and one from any state of a given shape.

Each ends in the bits of the state from which the next round starts. So a game's rounds are the
first one and then copies of the other, provided that no state misfits.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple

from mermaid_rules.core.edition import Edition
from mermaid_rules.core.events import Event
from mermaid_rules.core.state import Choice
from mermaid_rules.language.vocabulary import Vocabulary
from mermaid_rules.verify.derive import calls, frames, helpers, sequences, terms, unlisted
from mermaid_rules.verify.derive.agenda import Decision, Due, Round, Step, due_on, with_agenda
from mermaid_rules.verify.derive.machine import NOTHING, Machine, Path
from mermaid_rules.verify.derive.shapes import Coded, Just, Shape
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Pick, Truth, and_, any_
from mermaid_rules.verify.derive.unrolling import Choices, Engine
from mermaid_rules.verify.derive.values import (
    Dict,
    Knows,
    NotDerivable,
    Opaque,
    Value,
    fields_of,
    kind_of,
    record,
)
from mermaid_rules.verify.past import Past

_NUMBER: Final = Opaque("the round's number, which only `round_number` may read")


class Layer(NamedTuple):
    """Some fields of the state between two rounds, and lemmas about them and earlier layers."""

    shapes: Mapping[str, Shape]
    lemmas: Sequence[Callable[[Any], Iterable[str]]] = ()
    """Each yields its breaches, as an invariant does. One outside the subset is left out."""


class Layout(NamedTuple):
    """What induction is told of a game's states. None of it is assumed: all is to be proved."""

    layers: Sequence[Layer]
    """They have every field but `edition`. A question need not bring in any layer but the first."""
    tidied: Sequence[str] = ()
    """The fields that have their shape after every task, and are kept small by being fitted."""
    midway: Sequence[Callable[[Any], Iterable[str]]] = ()
    """Lemmas about those fields that are true whenever a player chooses."""
    recast: Sequence[str] = ()
    """The fields that have their shape at every round's end, and are fitted for names to read."""
    components: Callable[[Graph], Mapping[str, Coded]] | None = None
    """Stand-ins for those of the edition's numbers that are left open."""


class Leg(Round):
    """A round, and the state that it leaves for the next."""

    def __init__(
        self,
        m: Machine,
        state: Value,
        closing: tuple[type[Event], ...],
        shapes: Mapping[str, Shape],
        tidied: Sequence[str],
    ) -> None:
        waiting = list(due_on(m, Path(), calls.attribute(m, state, "agenda")))
        super().__init__(m, state, waiting, closing)
        self._shapes, self._tidied, self._first_event = shapes, tidied, 0
        self.misfits: dict[str, Truth] = dict.fromkeys(shapes, False)
        """For each field, whether it ever lacks its shape."""
        self.told: list[int] = []
        """For each step, how many of the round's events come before it."""
        self.bits: dict[str, Sequence[Truth]] = {}
        """Those of each field at the round's end, in the runs in which the game goes on."""
        self.goes_on: Truth = False

    def finish(self, known: Mapping[str, Coded], recast: Sequence[str]) -> None:
        """Play the round. A field that is still one of the `known` values keeps its bits."""
        self._first_event = len(self.machine.events)
        self.play()
        self.goes_on, state, _ = self.onward()
        last = fields_of(self.state)
        changes = {
            name: self._fit(name, self._shapes[name], last[name], True).value for name in recast
        }
        self.state = helpers.evolve(self.machine, self.state, **changes)
        for name, shape in self._shapes.items():
            if state is None:
                self.bits[name] = [False] * len(known[name].bits)
            elif (value := fields_of(state)[name]) is known[name].value and known[name].bits:
                self.bits[name] = known[name].bits
            else:
                self.bits[name] = self._fit(name, shape, value, self.goes_on).bits

    def do(self, due: Due, state: Value) -> list[Value]:
        new, tasks = super().do(due, state)
        old, fields = fields_of(state), fields_of(new)
        changes = {
            name: self._fit(name, self._shapes[name], fields[name], due.path.whole).value
            for name in self._tidied
            if fields[name] is not old[name]
        }
        return [helpers.evolve(self.machine, new, **changes) if changes else new, tasks]

    def options(self, question: Value, state: Value) -> Value:
        return unlisted.offered(self.machine, super().options(question, state))

    def decide(self, question: Decision, available: Sequence[Truth]) -> Decision:
        self.told.append(len(self.machine.events) - self._first_event)
        return super().decide(question, available)

    def choices(self) -> list[Step]:
        """The steps at which a player chooses."""
        return [step for step in self.steps if issubclass(kind_of(step.waiting[0].task), Choice)]

    def position(self, step: Step) -> Value:
        """The state at a step, with its agenda."""
        first, *others = step.waiting
        behind = [due for due in others if not first.path.excludes(due.path)]
        return with_agenda(self.machine, step.state, [Due(Path(), first.task), *behind])

    def _fit(self, name: str, shape: Shape, value: Value, when: Truth) -> Coded:
        fitted = shape.fit(self.machine, value)
        self.misfits[name] = terms.or_(self.misfits[name], and_(when, fitted.misfit))
        return fitted


class Cycle:
    """Every game for one player count, under every reading."""

    def __init__(
        self,
        engine: Engine,
        vocabulary: Vocabulary,
        layout: Layout,
        players: int,
        edition: Edition[Any, Any],
        leg_class: type[Leg] = Leg,
        open_: Sequence[str] | None = None,
        past: Past | None = None,
    ) -> None:
        """The rulings that are `open_`, by default all, are variables.

        With a `past`, the first round starts from its position, and no ruling may be open.
        """
        self.past = past
        open_ = list(edition.numbers.spec.rulings) if open_ is None else open_
        self.machine = m = Machine(watches=False)
        self.vocabulary, self.layers, self.players = vocabulary, layout.layers, players
        self.choices = Choices(m, engine, players, edition, open_, past.game if past else None)
        self.constants = [pick for pick, _ in self.choices.rulings.values()] + self.choices.cast
        """The picks that are made once for a whole game."""
        self.components = parts = layout.components(m.graph) if layout.components else {}
        """Those that are left open. If there are any, a run need not be a game."""
        self.constants += [pick for part in parts.values() for pick in picks_of(part)]
        numbers = helpers.evolve(m, edition.numbers, **{n: p.value for n, p in parts.items()})
        self.choices.edition = helpers.evolve(m, self.choices.edition, numbers=numbers)
        start, _ = self.choices.start(m)
        self.layers = [*self.layers, Layer({"edition": Just(self.choices.edition)})]
        shapes = {name: shape for layer in self.layers for name, shape in layer.shapes.items()}
        if missing := sorted(fields_of(start).keys() ^ shapes.keys()):
            raise NotDerivable(f"a state whose shape does not match it in `{missing[0]}`")
        self.fields = {name: shape.arbitrary(m.graph) for name, shape in shapes.items()}
        """The state from which `later` starts."""
        state = record(kind_of(start), {n: self.fields[n].value for n in fields_of(start)})
        self.first, self.later = legs = [
            leg_class(m, each, engine.closing, shapes, layout.tidied) for each in (start, state)
        ]
        for leg in legs:
            leg.finish(self.fields, layout.recast)
        self.handed_on = {
            leg: {
                pick: bit
                for name, field in self.fields.items()
                for pick, bit in zip(picks_of(field), leg.bits[name], strict=True)
            }
            for leg in legs
        }
        """For each pick behind that state, the bit that a round leaves for it."""
        self.frames = {
            self.first: frames.opening(vocabulary, self.first, players, past, _NUMBER).frame,
            self.later: frames.values(vocabulary, self.later, _NUMBER, players).frame,
        }
        self.lemmas = [self._lemmas(layer.lemmas, state) for layer in self.layers]
        """For each layer, whether each of its lemmas is true of that state."""
        self.midway: list[Truth] = []
        """Whether each of those lemmas is true at each choice that is made in `later`."""
        self.midway_numbers: set[Int] = set()
        """The integers in the tidied fields there."""
        for step in self.later.choices():
            position = self.later.position(step)
            found = m.under(step.when, self._lemmas, layout.midway, position)
            self.midway += [terms.or_(terms.not_(step.when), lemma) for lemma in found]
            self.midway_numbers.update(*[_integers(fields_of(position)[n]) for n in layout.tidied])

    def _lemmas(self, lemmas: Sequence[Callable[..., Iterable[str]]], state: Value) -> list[Truth]:
        found = []
        for lemma in lemmas:
            with suppress(NotDerivable):
                found.append(terms.not_(breached(self.machine, lemma, state)))
        return found


def _integers(value: Value) -> list[Int]:
    parts = [item for _, _, item in value.entries] if isinstance(value, Dict) else [value]
    return [part for part in parts if isinstance(part, Int)]


def picks_of(arbitrary: Coded) -> list[Pick]:
    """The pick behind each bit of an arbitrary value. Its second option is the bit."""
    return [bit.args[0] for bit in arbitrary.bits if isinstance(bit, Cond)]


def breached(m: Machine, breaches: Callable[..., Iterable[str]], *args: Value) -> Truth:
    """Whether an invariant yields a breach, or raises an error."""
    errors = len(m.errors)
    found = m.under(True, lambda: sequences.items(m, calls.call(m, breaches, args), Knows.MEMBERS))
    raised = [and_(path.whole, cond) for path, cond in m.errors[errors:]]
    return found is NOTHING or any_([*raised, *[cond for cond, _ in found.entries]])
