"""Numbers with no upper limit, such as a `count`, in a circuit that has only finitely many bits."""

from attrs import frozen

from mermaid_rules.language.evaluate import Algebra
from mermaid_rules.verify.logic.algebra import SYMBOLIC
from mermaid_rules.verify.logic.circuit import FALSE, TRUE, Bit, Circuit
from mermaid_rules.verify.logic.number import Number


def maybe(circuit: Circuit, when: Bit = TRUE) -> Bit:
    """A bit that may be either `when`, and is false otherwise."""
    return circuit.pick({False: TRUE, True: when})[True]


def between(circuit: Circuit, least: int, most: int) -> Number:
    """A number that may be any from `least` to `most`."""
    steps = [(least, TRUE)]
    for value in range(least + 1, most + 1):
        steps.append((value, maybe(circuit, steps[-1][1])))
    return Number(steps)


@frozen(eq=False)
class Tally:
    """A whole number: `near` exactly, unless the bits say that it may be `more`, or `less`."""

    near: Number
    more: Bit = FALSE
    less: Bit = FALSE

    @staticmethod
    def any_count(circuit: Circuit, horizon: int) -> "Tally":
        """Any number from 0 up. Those from `horizon` on are not told apart."""
        near = between(circuit, 0, horizon)
        return Tally(near, near.at_least(horizon))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.near + other.near, self.more | other.more, self.less | other.less)

    def __neg__(self) -> "Tally":
        return Tally(-self.near, self.less, self.more)

    def max(self, other: "Tally") -> "Tally":
        return Tally(self.near.max(other.near), self.more | other.more, self.less | other.less)

    def unless(self, bit: Bit, other: "Tally") -> "Tally":
        """This number, or the other if the bit is true."""
        more, less = bit.choose(other.more, self.more), bit.choose(other.less, self.less)
        return Tally(self.near.unless(bit, other.near), more, less)


def exact(value: object) -> object:
    """A symbolic value as `algebra` takes it."""
    return Tally(value) if isinstance(value, Number) else value


def algebra(circuit: Circuit) -> Algebra:
    """`SYMBOLIC`, on tallies. A comparison that their bounds leave open may come out either way."""

    def at_least(a: Tally, b: Tally) -> Bit:
        seems = a.near.reaches(b.near)
        doubt = seems.choose(a.less | b.more, a.more | b.less)
        return (seems & ~doubt) | maybe(circuit, doubt)

    return SYMBOLIC._replace(
        constant=lambda value: exact(SYMBOLIC.constant(value)),
        number=lambda bit: Tally(Number.of(bit)),
        at_least=at_least,
        max=Tally.max,
    )
