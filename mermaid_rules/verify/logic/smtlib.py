"""Writes a question about a circuit as SMT-LIB. Every solver is given this very text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from mermaid_rules.verify.logic.circuit import Bit, Circuit, Mux, Pick

_GROUP = 4


class Assumptions:
    """Options of unconditional picks that are taken as chosen, and all that follows at once.

    `true[code]` is 1 if that bit is true in every run that has these options.
    """

    def __init__(self, circuit: Circuit, options: Iterable[Bit] = ()) -> None:
        self.circuit = circuit
        self.nodes = frozenset(bit.code >> 1 for bit in options if bit.code > 1)
        self._settled = self._extend(bytearray((1, 0)))

    def known(self) -> bytearray:
        """What is known of the circuit as it stands now, with the nodes added since."""
        return self._extend(bytearray(self._settled))

    def _extend(self, true: bytearray) -> bytearray:
        nodes = self.circuit.nodes
        if not self.nodes:  # Constants have been folded away as the circuit grew.
            return true + bytes(2 * len(nodes) - len(true))
        for number in range(len(true) >> 1, len(nodes)):
            node = nodes[number]
            if isinstance(node, Pick):
                available = node.available[number - node.first]
                if number in self.nodes and not true[available]:
                    raise ValueError("only an option that is always available can be assumed")
                passed_over = true[available ^ 1] or not self.nodes.isdisjoint(node.nodes)
                true += b"\1\0" if number in self.nodes else b"\0\1" if passed_over else b"\0\0"
                continue
            if isinstance(node, Mux):
                ways = [way for way, test in _ways(node) if not true[test ^ 1]]
                true += bytes(all(true[way ^ side] for way in ways) for side in (0, 1))
                continue
            value = b"\1\0"
            for code in node:
                if true[code ^ 1]:
                    value = b"\0\1"
                    break
                if not true[code]:
                    value = b"\0\0"
            true += value
        return true


def _ways(node: Mux) -> tuple[tuple[int, int], tuple[int, int]]:
    """Each bit that a multiplexer may pass on, with the condition on which it does."""
    return (node.yes, node.test), (node.no, node.test ^ 1)


def script(goal: Bit, assumptions: Assumptions) -> str:
    """A script that is `sat` exactly if some run with the assumed options makes `goal` true.

    Each option of a pick is a constant named `x`, and each other shared node one named `g`,
    followed by the node's number. In a wide pick, a `g` with an option's number says that this or
    an earlier option is taken.
    """
    nodes, true = assumptions.circuit.nodes, assumptions.known()
    uses = _uses(nodes, true, goal)
    terms: dict[int, str] = {}

    def term(code: int) -> str:
        return "true" if true[code] else "false" if true[code ^ 1] else terms[code]

    declarations, facts = [], []
    for number in sorted(uses):
        node = nodes[number]
        if isinstance(node, Pick):
            declarations.append(f"(declare-const x{number} Bool)")
            terms[2 * number], terms[2 * number + 1] = f"x{number}", f"(not x{number})"
            if number == max(n for n in node.nodes if n in uses):
                options = {
                    2 * n: code
                    for n, code in zip(node.nodes, node.available, strict=True)
                    if n in uses
                }
                facts += [f"(or {term(a ^ 1)} {term(b)})" for a, b in options.items()]
                facts += _at_most_one([code >> 1 for code in options], declarations)
                facts.append(f"(or {' '.join(map(term, [node.some ^ 1, *options]))})")
            continue
        # A node is written as its negation. A gate's is a disjunction, which z3 reads best.
        if not isinstance(node, Mux):
            parts = [terms[code ^ 1] for code in node if not true[code]]
            negation = parts[0] if len(parts) == 1 else f"(or {' '.join(parts)})"
        elif true[node.test] or true[node.test ^ 1]:
            negation = terms[(node.yes if true[node.test] else node.no) ^ 1]
        else:
            negation = f"(ite {terms[node.test]} {term(node.yes ^ 1)} {term(node.no ^ 1)})"
        if uses[number] > 1 or len(negation) > 200:
            # Not an equation, which cvc5 would substitute everywhere until it blew up.
            declarations.append(f"(declare-const g{number} Bool)")
            facts.append(f"(xor g{number} {negation})")
            terms[2 * number], terms[2 * number + 1] = f"g{number}", f"(not g{number})"
        else:
            terms[2 * number], terms[2 * number + 1] = f"(not {negation})", negation
    assertions = [f"(assert {fact})" for fact in (*facts, term(goal.code))]
    return "\n".join(["(set-logic QF_UF)", *declarations, *assertions, "(check-sat)", ""])


def _at_most_one(options: list[int], declarations: list[str]) -> Iterator[str]:
    """Clauses that no two options are taken. Beyond a few, they are taken in groups."""
    names = [f"x{number}" for number in options]
    done = _GROUP
    while len(names) > _GROUP + 1:
        group, so_far = names[:_GROUP], f"g{options[done - 1]}"
        declarations.append(f"(declare-const {so_far} Bool)")
        yield from (f"(or (not {name}) {so_far})" for name in group)
        yield from (f"(or (not {a}) (not {b}))" for a, b in combinations(group, 2))
        names, done = [so_far, *names[_GROUP:]], done + _GROUP - 1
    yield from (f"(or (not {a}) (not {b}))" for a, b in combinations(names, 2))


def _uses(nodes: Sequence[tuple[int, ...] | Pick], true: bytearray, goal: Bit) -> Counter[int]:
    """The undecided nodes that the goal depends on, and how often each is used."""
    uses: Counter[int] = Counter()
    waiting, met = [goal.code], set[Pick]()
    while waiting:
        code = waiting.pop()
        if true[code] or true[code ^ 1]:
            continue
        number = code >> 1
        if number in uses:
            uses[number] += 1
            continue
        uses[number] = 1
        node = nodes[number]
        if isinstance(node, Pick):
            others = (2 * n for n in node.nodes) if node not in met else ()
            waiting += (node.available[number - node.first], *others, node.some)
            met.add(node)
        elif isinstance(node, Mux) and (true[node.test] or true[node.test ^ 1]):
            waiting.append(node.yes if true[node.test] else node.no)
        else:
            waiting += node
    return uses
