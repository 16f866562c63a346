"""The state of a derivation: the path that it is on, and the errors and events met so far."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from inspect import Signature
from typing import Any, Final, TypeVar, cast

from mermaid_rules.verify.derive import merging, terms
from mermaid_rules.verify.derive.terms import Cond, Graph, Int, Num, Symbolic, Truth, and_, not_
from mermaid_rules.verify.derive.values import Entry, NotDerivable, Raised, Union, Value

T = TypeVar("T")
NOTHING: Final[Any] = object()
"""The result of a branch in which Python raises an error."""


class Path:
    """The conditions under which some code runs, and what plainly follows from them."""

    __slots__ = ("_whole", "cond", "known", "no", "parent", "ranges", "yes")

    def __init__(self, parent: "Path | None" = None, cond: Truth = True) -> None:
        self.parent, self.cond = parent, cond
        self.known: set[Cond] = set(parent.known) if parent else set()
        self.ranges: dict[Int, tuple[int, int]] = parent.ranges if parent else {}
        self.yes: int = parent.yes if parent else 0
        self.no: int = parent.no if parent else 0
        self._whole: Truth | None = None if parent else cond
        if isinstance(cond, Cond):
            self.yes, self.no = self.yes | cond.yes, self.no | cond.no
            self._learn(cond)

    def _learn(self, cond: Cond) -> None:
        waiting = [cond]
        while waiting:
            if (cond := waiting.pop()) in self.known:
                continue
            self.known.add(cond)
            if cond.op == "and":
                waiting += cond.args
            elif test := terms.threshold(cond):
                number, bound = test
                low, high = self.range(number)
                new = (max(low, bound), high) if cond.op != "not" else (low, min(high, bound - 1))
                self.ranges = self.ranges | {number: new}

    @property
    def whole(self) -> Truth:
        """Whether a run takes this path."""
        if self._whole is None:
            assert self.parent
            self._whole = and_(self.parent.whole, self.cond)
        return self._whole

    def since(self, ancestor: "Path") -> Truth:
        """Whether a run that takes an earlier part of this path takes the rest."""
        path, conds = self, []
        while path is not ancestor and path.parent:
            conds.append(path.cond)
            path = path.parent
        return terms.all_(conds[::-1])

    def then(self, cond: Truth) -> "Path":
        return self if cond is True else Path(self, cond)

    def range(self, number: Num) -> tuple[int, int]:
        """The least and the most that an integer can be here."""
        if not isinstance(number, Int):
            return number, number
        base, offset = terms.split(number)
        low, high = self.ranges.get(base, (base.least, base.most))
        return low + offset, high + offset

    def decide(self, cond: Truth) -> Truth:
        """A condition; or its value, if that plainly follows from the path."""
        if not isinstance(cond, Cond):
            return cond
        other = cond.negation
        if cond in self.known or other.yes & self.no or other.no & self.yes:
            return True
        if other in self.known or cond.yes & self.no or cond.no & self.yes:
            return False
        if self.ranges and (test := terms.threshold(cond)):
            low, high = self.range(test[0])
            if low >= test[1] or high < test[1]:
                return (low >= test[1]) == (cond.op != "not")
        return cond

    def excludes(self, other: "Path") -> bool:
        """Whether it is plain that no run takes both."""
        if self.yes & other.no or self.no & other.yes:
            return True
        return any(cond.negation in other.known for cond in self.known)

    def implies(self, other: "Path") -> bool:
        """Whether it is plain that each run that takes this path takes the other."""
        return other.known <= self.known


def _holds_symbolic(value: Value) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, tuple | list):
        return any(map(_holds_symbolic, value))
    return isinstance(value, Symbolic)


class Machine:
    """Runs code in all games at once, one branch after the other."""

    def __init__(self, graph: Graph | None = None, watches: bool = True) -> None:
        self.graph = graph or Graph()
        self.watches = watches
        """Whether to mark the sizes and cards of growing piles as `terms.watched`."""
        self.path = Path()
        self.errors: list[tuple[Path, Truth]] = []
        """Where Python may raise an error. No game goes on from there, though a run does."""
        self.events: list[tuple[Path, Value]] = []
        self.site = ""
        """The file and line of the call that is being made."""
        self.live: Truth = True
        """Whether the game has lasted to the round that is being worked out."""
        self.depth = 0
        """How many calls are under way."""
        self.stops = 0
        """How many calls of `next` so far may have raised `StopIteration`."""
        self.tables: dict[Hashable, dict[tuple[int, ...], tuple[int, Value]]] = {}
        """The results of cached functions so far, as `tables` keeps them."""
        self._selected: dict[Hashable, tuple[Value, Sequence[Entry]]] = {}
        self._numbers: dict[Hashable, int] = {}
        self._numbered: dict[int, tuple[int, Value]] = {}

    def forget_work(self) -> None:
        """Drop the errors and events, and all that knows values by their addresses."""
        self.errors, self.events = [], []
        self.tables, self._selected, self._numbers, self._numbered = {}, {}, {}, {}

    def number_of(self, value: Value) -> int:
        """A number that two values share only if nothing can tell them apart."""
        if id(value) not in self._numbered:
            number = self._numbers.setdefault(merging.key(value), len(self._numbers))
            self._numbered[id(value)] = number, value
        return self._numbered[id(value)][0]

    @property
    def raises(self) -> Truth:
        """A condition that holds in each run in which Python raises an error."""
        return terms.any_([and_(path.whole, cond) for path, cond in self.errors])

    def narrowed(self, union: Union) -> Value:
        """A union, without the options that the path rules out."""
        kept = [each for each in union.options if self.path.decide(each[0]) is not False]
        if len(kept) in (0, len(union.options)):
            return union
        return Union(kept) if len(kept) > 1 else kept[0][1]

    def fail(self, cond: Truth = True) -> None:
        """Note that Python raises an error here if the condition holds."""
        if (cond := self.path.decide(cond)) is not False:
            self.errors.append((self.path, cond))
        if cond is True:
            raise Raised

    def native(self, function: Callable[..., Value], /, *args: Any, **kwargs: Any) -> Value:
        """Let Python itself do something with plain values. An error there is the engine's own."""
        try:
            return function(*args, **kwargs)
        except (RecursionError, MemoryError, NotDerivable):
            raise
        except Exception as error:
            # `map` would take a `StopIteration` for its own end.
            if isinstance(error, StopIteration) or _holds_symbolic([function, args, kwargs]):
                raise NotDerivable(f"code that raises `{error!r}` here") from error
            self.fail()

    def bind(
        self, signature: Signature, args: Sequence[Value], kwargs: Mapping[str, Value]
    ) -> dict[str, Value]:
        """The value of each parameter in a call."""
        try:
            bound = signature.bind(*args, **kwargs)
        except TypeError:
            self.fail()
        bound.apply_defaults()
        return dict(bound.arguments)

    def under(self, cond: Truth, work: Callable[..., T], *args: Any) -> T:
        """Do some work in the runs in which a condition holds. Gives `NOTHING` if all raise."""
        before = self.path
        self.path = before.then(cond)
        try:
            return work(*args)
        except Raised:
            return cast(T, NOTHING)
        finally:
            self.path = before

    def branch(self, cond: Truth, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """The value of one piece of work if the condition holds, and else of the other."""
        if not isinstance(cond := self.path.decide(cond), Cond):
            return yes() if cond else no()
        results = [(c, self.under(c, work)) for c, work in ((cond, yes), (not_(cond), no))]
        return self.join(results)

    def spread(self, options: Iterable[Entry], work: Callable[[Any], T]) -> T:
        """The value of some work on whichever option is the case."""
        results = []
        for cond, option in options:
            if (cond := self.path.decide(cond)) is True:
                return work(option)
            if cond is not False:
                results.append((cond, self.under(cond, work, option)))
        return cast(T, self.join(results))

    def selected(self, options: Sequence[Entry]) -> Value:
        """As `merging.select`. The same options give the same object."""
        known = tuple([(cond, id(value)) for cond, value in options if cond is not False])
        if known not in self._selected:
            self._selected[known] = merging.select(options), options
        return self._selected[known][0]

    def join(self, results: Sequence[Entry]) -> Value:
        return merging.select([result for result in results if result[1] is not NOTHING])
