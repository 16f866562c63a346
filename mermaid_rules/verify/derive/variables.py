"""A running function's variables, and how those of two branches become one set."""

from collections.abc import Callable
from typing import Any, TypeAlias

from mermaid_rules.verify.derive import merging, terms
from mermaid_rules.verify.derive.machine import NOTHING, Machine
from mermaid_rules.verify.derive.terms import Cond, Truth
from mermaid_rules.verify.derive.values import Raised, Value

Variables: TypeAlias = dict[str, Value]
Code: TypeAlias = Callable[[Machine, Variables], Any]
"""A piece of a function, ready to run."""


class Perhaps:
    """A variable that has been given its value only if `is_set`."""

    __slots__ = ("is_set", "value")

    def __init__(self, is_set: Truth, value: Value) -> None:
        self.is_set, self.value = is_set, value


def join(cond: Truth, yes: Variables, no: Variables) -> None:
    """Give `no` the values of `yes` where the condition holds."""
    for name in yes | no:
        one, other = yes.get(name, NOTHING), no.get(name, NOTHING)
        if one is not other:
            (has, one), (had, other) = _parts(one), _parts(other)
            if has is False or had is False:
                value = other if has is False else one
            else:
                value = merging.merge(cond, one, other)
            is_set = terms.either(cond, has, had)
            no[name] = value if is_set is True else Perhaps(is_set, value)


def _parts(value: Value) -> tuple[Truth, Value]:
    if type(value) is Perhaps:
        return value.is_set, value.value
    return value is not NOTHING, value


def fork(m: Machine, cond: Cond, names: Variables, yes: Code, no: Code) -> tuple[Any, Any]:
    """Run both branches, and leave the variables as either would. Gives the two results."""
    ours = dict(names)
    one, other = m.under(cond, yes, m, ours), m.under(cond.negation, no, m, names)
    if _is_done(other):
        if one is NOTHING and other is NOTHING:
            raise Raised
        names.clear()
        names.update(ours)
    elif not _is_done(one):
        join(cond, ours, names)
    return one, other


class Jump:
    """The ways in which some statements are left early, each with its condition."""

    __slots__ = ("breaks", "continues", "returns", "value")

    def __init__(
        self,
        returns: Truth = False,
        value: Value = NOTHING,
        breaks: Truth = False,
        continues: Truth = False,
    ) -> None:
        self.returns, self.value, self.breaks, self.continues = returns, value, breaks, continues

    @property
    def leaves(self) -> Truth:
        return terms.any_([self.returns, self.breaks, self.continues])


def _is_done(result: object) -> bool:
    """Whether a branch with this result has no more use for its variables."""
    return result is NOTHING or (type(result) is Jump and result.returns is True)
