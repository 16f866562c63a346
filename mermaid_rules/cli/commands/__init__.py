"""One module for each subcommand, with its function `command`."""

from collections.abc import Callable
from typing import Final, Literal, assert_never, get_args

Name = Literal[
    "check",
    "dead",
    "diff",
    "init",
    "matrix",
    "odds",
    "play",
    "publish",
    "repair",
    "replay",
    "report",
    "rulings",
    "simulate",
    "solve",
    "vectors",
]
NAMES: Final[tuple[Name, ...]] = get_args(Name)


def load(name: Name) -> Callable[..., None]:
    """A subcommand. Each is imported only when it is wanted, as some are slow to load."""
    command: Callable[..., None]
    match name:
        case "check":
            from mermaid_rules.cli.commands.check import command
        case "dead":
            from mermaid_rules.cli.commands.dead import command
        case "diff":
            from mermaid_rules.cli.commands.diff import command
        case "init":
            from mermaid_rules.cli.commands.init import command
        case "matrix":
            from mermaid_rules.cli.commands.matrix import command
        case "odds":
            from mermaid_rules.cli.commands.odds import command
        case "play":
            from mermaid_rules.cli.commands.play import command
        case "publish":
            from mermaid_rules.cli.commands.publish import command
        case "repair":
            from mermaid_rules.cli.commands.repair import command
        case "replay":
            from mermaid_rules.cli.commands.replay import command
        case "report":
            from mermaid_rules.cli.commands.report import command
        case "rulings":
            from mermaid_rules.cli.commands.rulings import command
        case "simulate":
            from mermaid_rules.cli.commands.simulate import command
        case "solve":
            from mermaid_rules.cli.commands.solve import command
        case "vectors":
            from mermaid_rules.cli.commands.vectors import command
        case _:
            assert_never(name)
    return command
