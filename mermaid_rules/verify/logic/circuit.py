"""Boolean circuits with choices: the form in which a game is handed to z3.

A circuit has three kinds of node. A gate is the conjunction of earlier bits. A multiplexer is one
of two earlier bits, as a third says. A pick has a bit for each of its options, and is true at
exactly one of those that are available, or at none if none is. Nothing else constrains a circuit,
which gives two guarantees by construction:

- It is total. However the earlier picks fell, each later one can be made, so no run is lost.
- A question needs only the nodes that it depends on. The rest can always be filled in.

Terms are built here, not with z3's Python API, since constants fold away as the circuit grows
and building is many times faster.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, NamedTuple, NoReturn, TypeVar

K = TypeVar("K")
MOST_NODES: Final = 1_500_000


class TooLarge(Exception):
    """A circuit outgrew its limit."""


class Bit:
    """A truth value in a circuit. Its `code` is twice its node's number, plus 1 if negated."""

    __slots__ = ("circuit", "code", "negation")
    circuit: "Circuit"
    code: int
    negation: "Bit"

    def __invert__(self) -> "Bit":
        return self.negation

    def __and__(self, other: "Bit") -> "Bit":
        if self is TRUE or other is FALSE or self is other:
            return other
        if other is TRUE or self is FALSE:
            return self
        if self is other.negation:
            return FALSE
        a, b = self.code, other.code
        return self.circuit.gate((a, b) if a < b else (b, a))

    def __or__(self, other: "Bit") -> "Bit":
        return (self.negation & other.negation).negation

    def __bool__(self) -> NoReturn:
        # Python's `and`, `or` and `if` would otherwise drop an operand without a word.
        raise TypeError("a Bit has no truth value until it is solved: use &, | and ~")

    def choose(self, yes: "Bit", no: "Bit") -> "Bit":
        """`yes` if this bit is true, else `no`."""
        if self is TRUE or yes is no:
            return yes
        if self.code & 1:
            return self.negation.choose(no, yes)
        if yes is TRUE or yes is self:
            return self | no
        if yes is FALSE or yes is self.negation:
            return self.negation & no
        if no is TRUE or no is self.negation:
            return self.negation | yes
        if no is FALSE or no is self:
            return self & yes
        if yes.code & 1:
            return self.circuit.mux(self.code, yes.code ^ 1, no.code ^ 1).negation
        return self.circuit.mux(self.code, yes.code, no.code)


def _pair(node: int) -> Bit:
    bit, negation = Bit(), Bit()
    bit.code, bit.negation = 2 * node, negation
    negation.code, negation.negation = 2 * node + 1, bit
    return bit


TRUE: Final = _pair(0)
FALSE: Final = ~TRUE


def constant(value: object) -> Bit:
    """A Python truth value as a bit."""
    return TRUE if value else FALSE


def all_of(bits: Iterable[Bit]) -> Bit:
    """Whether every bit is true."""
    codes: set[int] = set()
    last = TRUE
    for bit in bits:
        if bit is FALSE or bit.code ^ 1 in codes:
            return FALSE
        if bit is not TRUE:
            codes.add(bit.code)
            last = bit
    return last.circuit.gate(tuple(sorted(codes))) if len(codes) > 1 else last


def any_of(bits: Iterable[Bit]) -> Bit:
    """Whether some bit is true."""
    return all_of([bit.negation for bit in bits]).negation


class Mux(NamedTuple):
    """A multiplexer, by the codes of its bits: `yes` if the `test` is true, else `no`."""

    test: int
    yes: int
    no: int


class Pick:
    """One choice, whose options are the nodes from `first` on.

    `available` has the code of each option's condition, and `some` that of any being met.
    """

    __slots__ = ("available", "first", "some")

    def __init__(self, first: int, available: tuple[int, ...], some: int) -> None:
        self.first = first
        self.available = available
        self.some = some

    @property
    def nodes(self) -> range:
        return range(self.first, self.first + len(self.available))


class Circuit:
    """The nodes, each after those that it depends on. Node 0 is the constant true."""

    def __init__(self, most_nodes: int | None = None) -> None:
        self._most = min(most_nodes or MOST_NODES, MOST_NODES)
        self.nodes: list[tuple[int, ...] | Pick] = [()]
        self._gates: dict[tuple[int, ...], Bit] = {}
        self._muxes: dict[tuple[int, int, int], Bit] = {}

    def gate(self, codes: tuple[int, ...]) -> Bit:
        """The conjunction of bits with these sorted codes. Equal gates are one node."""
        bit = self._gates.get(codes)
        if bit is None:
            bit = self._gates[codes] = self._add(codes)
        return bit

    def mux(self, test: int, yes: int, no: int) -> Bit:
        """The multiplexer of bits with these codes. Equal ones are one node."""
        bit = self._muxes.get((test, yes, no))
        if bit is None:
            node = Mux(test, yes, no)
            bit = self._muxes[node] = self._add(node)
        return bit

    def pick(self, available: Mapping[K, Bit], when: Bit = TRUE) -> dict[K, Bit]:
        """A free choice of one available option, made only `when`. Gives each option's bit."""
        allowed = {key: when & bit for key, bit in available.items()}
        open_ = [key for key, bit in allowed.items() if bit is not FALSE]
        if len(open_) > 1:
            some = when & any_of(available.values())
            pick = Pick(len(self.nodes), tuple(allowed[key].code for key in open_), some.code)
            allowed.update((key, self._add(pick)) for key in open_)
        return allowed

    def free(self) -> Bit:
        """A bit that may be either true or false."""
        return self.pick({True: TRUE, False: TRUE})[True]

    def _add(self, node: tuple[int, ...] | Pick) -> Bit:
        if len(self.nodes) >= self._most:
            raise TooLarge
        bit = _pair(len(self.nodes))
        bit.circuit = bit.negation.circuit = self
        self.nodes.append(node)
        return bit


class Run:
    """One way in which a circuit's picks can fall. A bit's value is worked out when asked for.

    Each pick takes an available option that is among the `wanted` nodes, or else, if it
    must take `some`, its first.
    """

    def __init__(self, circuit: Circuit, wanted: Iterable[int] = ()) -> None:
        self.wanted = set(wanted)
        self._nodes = circuit.nodes
        self._truth = bytearray((1, 0))  # By code.

    def __getitem__(self, bit: Bit) -> bool:
        truth = self._truth
        while len(truth) <= bit.code:
            node = self._nodes[len(truth) >> 1]
            if isinstance(node, Pick):
                for value in self._fall(node):
                    truth += b"\1\0" if value else b"\0\1"
                continue
            if isinstance(node, Mux):
                node = (node.yes if truth[node.test] else node.no,)
            for code in node:
                if not truth[code]:
                    truth += b"\0\1"
                    break
            else:
                truth += b"\1\0"
        return bool(truth[bit.code])

    def want(self, bit: Bit) -> None:
        """Prefer this option of a pick that has not been worked out yet."""
        self.wanted.add(bit.code >> 1)

    def which(self, options: Mapping[K, Bit]) -> K:
        """The one key whose bit is true."""
        (key,) = (key for key, bit in options.items() if self[bit])
        return key

    def _fall(self, pick: Pick) -> Iterator[bool]:
        open_: Sequence[int] = [
            n for n, code in zip(pick.nodes, pick.available, strict=True) if self._truth[code]
        ]
        first = open_[0] if self._truth[pick.some] else None
        taken = next((n for n in open_ if n in self.wanted), first)
        return (node == taken for node in pick.nodes)
