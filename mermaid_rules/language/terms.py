"""A checked expression, reduced to a few operations."""

from collections.abc import Iterator
from typing import Literal

from attrs import field, frozen

Operation = Literal[
    "constant",  # `label` is an integer, a truth value or a word
    "name",  # `label` is the name
    "player",  # `label` is the variable
    "field",  # `label` is the field; of (player,)
    "fired",  # `label` is the rule; of () or (player,)
    "pending",  # `label` may name a new card, or its rule or figure. It has no value
    "not",
    "and",
    "or",
    "number",  # a truth value as 0 or 1
    "negate",
    "add",
    "at_least",
    "same_word",
    "same_player",
    "ever",
    "count",
    "any",  # `label` is the variable; of (condition, body)
    "sum",
    "max",
]


@frozen(eq=False)
class Term:
    """An operation on other terms."""

    operation: Operation
    parts: tuple["Term", ...] = ()
    label: str | int = ""
    size: int = field(init=False, repr=False)
    """How many operations it has, counting a shared part each time that it is used."""

    @size.default
    def _count(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    def __invert__(self) -> "Term":
        return Term("not", (self,))

    def __and__(self, other: "Term") -> "Term":
        return Term("and", (self, other))

    def __or__(self, other: "Term") -> "Term":
        return Term("or", (self, other))

    def __neg__(self) -> "Term":
        return Term("negate", (self,))

    def at_least(self, other: "Term | int") -> "Term":
        return Term("at_least", (self, other if isinstance(other, Term) else constant(other)))

    def mentions(self, variable: str) -> bool:
        """Whether the variable is free here."""
        if self.operation in ("player", "any", "sum", "max") and self.label == variable:
            return self.operation == "player"
        return any(part.mentions(variable) for part in self.parts)

    def constants(self) -> set[str | int]:
        """Every constant that is written in the term."""
        own = {self.label} if self.operation == "constant" else set()
        return own.union(*(part.constants() for part in self.parts))

    def names(self) -> set[str]:
        """Every name that is written in the term, but for those of players' fields."""
        own = {str(self.label)} if self.operation == "name" else set()
        return own.union(*(part.names() for part in self.parts))

    def walk(self) -> Iterator["Term"]:
        """This term and all that it is made of, outermost first."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def is_pending(self) -> bool:
        """Whether some name in it has yet to be looked up in an edition."""
        return any(part.operation == "pending" for part in self.walk())

    def conjuncts(self) -> list["Term"]:
        """The terms that its outermost `and`s join; or itself alone."""
        if self.operation != "and":
            return [self]
        return [each for part in self.parts for each in part.conjuncts()]

    def for_some(self, variable: str) -> "Term":
        """Whether this holds with some player as the variable."""
        return Term("any", (ALWAYS, self), variable) if self.mentions(variable) else self


def constant(value: str | int) -> Term:
    return Term("constant", label=value)


ALWAYS = constant(True)
