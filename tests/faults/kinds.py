"""What a fault is, and who is to catch it."""

from typing import NamedTuple


class Fault(NamedTuple):
    """A slip in one file. Its name is the id of the rule that it breaks, if there is one."""

    name: str
    file: str
    """The path from the project's root."""
    right: str
    """Text that stands once in the file. Any run of spaces or line breaks matches any other."""
    wrong: str


class Judge(NamedTuple):
    """Some tests, as the arguments that make pytest run them."""

    name: str
    arguments: tuple[str, ...]
    seconds: float = 60
    """When to give up, since a fault can make a game endless."""


class Group(NamedTuple):
    """Faults with the same judges, which are asked in order until one objects."""

    name: str
    faults: tuple[Fault, ...]
    judges: tuple[Judge, ...]
