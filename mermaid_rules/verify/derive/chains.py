"""Rounds of a `Cycle`, one after the other in one circuit, with a claim's names read after each."""

import sys
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from mermaid_rules.core.state import Action
from mermaid_rules.game import Game
from mermaid_rules.language.now import round_number
from mermaid_rules.language.vocabulary import NUMBER, TRUTH, Frame, Name
from mermaid_rules.verify.derive import piles, terms
from mermaid_rules.verify.derive.cycles import Cycle, Leg, picks_of
from mermaid_rules.verify.derive.lowering import Lowering, Playthrough
from mermaid_rules.verify.derive.operators import is_number, number, truth
from mermaid_rules.verify.derive.tally import Tally
from mermaid_rules.verify.derive.terms import Int, Pick
from mermaid_rules.verify.derive.unrolling import actions
from mermaid_rules.verify.derive.values import NotDerivable, Value, describe
from mermaid_rules.verify.logic import circuit
from mermaid_rules.verify.logic.circuit import TRUE, Bit, Circuit, Run, any_of
from mermaid_rules.verify.logic.number import Number
from mermaid_rules.verify.logic.smtlib import Assumptions


class Link(Lowering):
    """One copy of a round. With none before it, a later round starts from any state."""

    def __init__(
        self, cycle: Cycle, leg: Leg, before: "Link | None" = None, loose: Container[Int] = ()
    ) -> None:
        super().__init__(loose=loose)
        self.cycle, self.leg, self._before = cycle, leg, before
        self._inherited = cycle.handed_on[before.leg] if before else {}
        self.circuit: Circuit = before.circuit if before else self.circuit
        self._constants: dict[Pick, list[Bit] | None] = (
            before._constants if before else dict.fromkeys(cycle.constants)
        )
        self._options = {
            (name, option): self.bit(taken)
            for name, (pick, options) in cycle.choices.rulings.items()
            for option, taken in zip(options, pick.options, strict=True)
        }

    def _pick(self, pick: Pick, available: Sequence[Bit], when: Bit) -> list[Bit]:
        if self._before and pick in self._inherited:
            # Rounds nest deeper than Python's stack, so what is not yet built is built first.
            bit = self._before._cond(self._inherited[pick], sys.maxsize)
            return [~bit, bit]
        bits = self._constants.get(pick) or super()._pick(pick, available, when)
        if pick in self._constants:
            self._constants[pick] = bits
        return bits

    def following(self) -> "Link":
        """The next round."""
        return Link(self.cycle, self.cycle.later, self)

    def assuming(self, rulings: Mapping[str, str]) -> Assumptions:
        """Fix these rulings, and leave the others free."""
        return Assumptions(self.circuit, [self._options[pair] for pair in rulings.items()])

    def lemmas_for(self, goal: Bit) -> Bit:
        """The lemmas of the first layer, and of each other one on whose fields a goal depends."""
        cone, found = _cone(self.circuit, goal), list[Bit]()
        for layer, lemmas in zip(self.cycle.layers, self.cycle.lemmas, strict=True):
            picks = [pick for name in layer.shapes for pick in picks_of(self.cycle.fields[name])]
            if not found or any(b.code >> 1 in cone for p in picks for b in self.picks.get(p, ())):
                found.append(self.bit(terms.all_(lemmas)))
        return circuit.all_of(found)

    def frame(self, rounds: Tally) -> Frame:
        """The vocabulary's values at the end of this round, which is the last of so many."""
        vocabulary, values = self.cycle.vocabulary, self.cycle.frames[self.leg]

        def name(name: str) -> object:
            entry = vocabulary.names[name]
            return rounds if entry.read is round_number else self._as(entry, values.name(name))

        return Frame(
            cache(name),
            cache(lambda seat, name: self._as(vocabulary.fields[name], values.field(seat, name))),
            lambda rule, seat: self.bit(truth(values.fired(rule, seat))),
            values.players,
        )

    def _as(self, entry: Name, value: Value) -> object:
        if entry.start is not None:
            raise NotDerivable("a name that recalls earlier rounds, in a game of any length")
        if entry.type is TRUTH:
            return self.bit(truth(value))
        if entry.type is not NUMBER:
            cases = piles.listed(value)
            words = dict.fromkeys(word for _, word in cases)
            return {w: any_of([self.bit(c) for c, word in cases if word == w]) for w in words}
        if not is_number(value):
            raise NotDerivable(f"a {describe(value)} as the value of a name")
        low, high = terms.least(whole := number(value)), terms.most(whole)
        return Tally(Number((n, self.at_least(whole, n)) for n in terms.one_by_one(low, high)))

    def playthrough(self, run: Run) -> Playthrough:
        """This round as it goes in a run of the circuit."""
        for pick in self._inherited:
            self.bit(pick.options[1])
        picks = {pick: bits for pick, bits in self._constants.items() if bits} | self.picks
        return Playthrough(
            {p: [n for n, b in enumerate(bits) if run[b]] for p, bits in picks.items()}
        )


def links(first: Link) -> Iterator[tuple[Link, Bit]]:
    """A round and all that follow it, each with whether the game lasts to its start."""
    link, live = first, TRUE
    while True:
        yield link, live
        link, live = link.following(), live & link.bit(link.leg.goes_on)


def game_of(chain: Sequence[Link], run: Run) -> Game[Any]:
    """A run from the start, played by the engine. Raises `IllegalAction` if the two disagree."""
    played = list(played_in(chain, run))
    opening = chain[0].cycle.choices.game(chain[0].playthrough(run), ())
    return Game(opening.start, (*opening.actions, *played))


def played_in(chain: Sequence[Link], run: Run) -> Iterator[Action]:
    """The actions that a run takes in these rounds."""
    # To read a round adds to the circuit of those before it, so the last is read first.
    throughs = [link.playthrough(run) for link in reversed(chain)]
    for link, through in zip(chain, reversed(throughs), strict=True):
        yield from actions(through, link.leg.decisions)
        if not through.holds(link.leg.goes_on):
            break


def _cone(whole: Circuit, goal: Bit) -> set[int]:
    """The nodes that a bit depends on."""
    found, waiting = set[int](), [goal.code]
    while waiting:
        if (index := waiting.pop() >> 1) not in found:
            found.add(index)
            node = whole.nodes[index]
            waiting += (*node.available, node.some) if isinstance(node, circuit.Pick) else node
    return found
