"""What is in the box. The rulebook lists it, and the print-and-play kit prints it."""

from collections.abc import Iterable

from attrs import frozen

from mermaid_rules.core.text import Text


@frozen
class Kind:
    """The pieces of a component that are alike, such as the two fish cards of the tide deck."""

    id: str
    name: Text
    count: int


@frozen
class Component:
    """One line of the list of contents."""

    key: str
    name: Text
    count: int
    kinds: tuple[Kind, ...] = ()
    """How the count is made up, unless all the pieces are alike."""
    is_stand_in: bool = False
    """Whether we made up what its pieces show, because our source does not say."""


def assorted(key: str, name: Text, kinds: Iterable[Kind], is_stand_in: bool = False) -> Component:
    """A component of several kinds. A kind of which there are none is left out."""
    present = tuple(kind for kind in kinds if kind.count)
    return Component(key, name, sum(kind.count for kind in present), present, is_stand_in)
