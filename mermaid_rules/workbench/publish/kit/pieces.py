"""What a game hands over to be printed. Drawings are SVG markup, in millimetres."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from attrs import frozen

from mermaid_rules.core.text import Text
from mermaid_rules.workbench.publish.components import Kind

BOARD: Final = "board"


class Size(NamedTuple):
    """A width and a height."""

    wide: float
    high: float


@frozen
class Design:
    """How a piece looks."""

    size: Size
    face: str
    back: str = ""
    """For a piece that lies face down: the back that its whole deck has."""
    step: Text | None = None
    """What the cover says of how to make or use it."""


@frozen
class Piece:
    """One thing to cut out."""

    component: str
    """Its key in the game's list of components."""
    kind: str
    design: Design


@frozen
class Board:
    """A grid of panels, which is divided between sheets only along the panels' edges."""

    widths: tuple[float, ...]
    heights: tuple[float, ...]
    panel: Callable[[int, int], str]
    """Draws the panel in a column and a row, counted from 0, with its corner at the origin."""


@frozen
class Kit:
    """How an edition's components look. The list of components says how many there are."""

    board: Board
    """The component whose key is `BOARD`."""
    designs: Mapping[str, Callable[[Kind, int], Design]]
    """For each other key: the design of a kind's first copy, its second, and so on from 0."""
