"""Mermaid Island's house-rule files."""

import os

from mermaid_rules.core import house
from mermaid_rules.core.house import House
from mermaid_rules.island.edition import Edition, standard_edition

__all__ = ["House", "load_house"]


def load_house(path: str | os.PathLike[str], base: Edition | None = None) -> House[Edition]:
    """Read a house-rule file on top of `base`, or of the standard edition."""
    return house.load_house(path, base or standard_edition())
