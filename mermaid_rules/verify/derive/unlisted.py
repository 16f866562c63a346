"""A collection that may be any within bounds, such as the faces of a die that nobody has listed."""

from collections.abc import Sequence
from typing import Final, NoReturn

from mermaid_rules.core import state
from mermaid_rules.verify.derive import calls, helpers, merging  # noqa: F401
from mermaid_rules.verify.derive.library import stands_for
from mermaid_rules.verify.derive.machine import Machine
from mermaid_rules.verify.derive.shapes import Shape
from mermaid_rules.verify.derive.values import Function, NotDerivable, Value, fixed, options_of

_LISTED: Final = calls.LIBRARY[state.each]
"""What `helpers` has for any other pile."""


class Unlisted(Function):
    """A tuple with some members, of which only the shape is known.

    It may be passed around, given to `each`, and offered by a question. Like a function, it is
    true, and cannot be counted, compared or looked into.
    """

    __slots__ = ("shape", "then")

    def __init__(self, shape: Shape, then: Sequence[Value] = ()) -> None:
        """A member is a value of that shape, with the functions in `then` applied one by one."""
        super().__init__(_refuse)
        self.shape, self.then = shape, then


def _refuse(*_: object, **__: object) -> NoReturn:
    raise NotDerivable("a call of an unlisted collection")


@stands_for(state.each)
def _each(m: Machine, action: Value, pile: Value) -> Value:
    if isinstance(pile, Unlisted):
        return Unlisted(pile.shape, (*pile.then, action))
    return _LISTED(m, action, pile)


def offered(m: Machine, options: Value) -> Value:
    """A question's options. If they are unlisted, one that may be any of them stands for all."""
    found = options_of(options)
    if not all(isinstance(each, Unlisted) for _, each in found):
        return options
    drawn = {s: s.arbitrary(m.graph).value for s in dict.fromkeys(each.shape for _, each in found)}
    members = []
    for cond, each in found:
        member = drawn[each.shape]
        for function in each.then:
            member = calls.call(m, function, [member])
        members.append((cond, member))
    return fixed(tuple, [merging.select(members)])
