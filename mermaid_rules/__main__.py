"""`python -m mermaid_rules`, and the `mermaid-rules` command."""

import gc
import sys

from mermaid_rules.cli import main
from mermaid_rules.games import SHIPPED
from mermaid_rules.runtime import cache


def _run() -> None:
    """As `main`, in a process that is ours alone."""
    gc.set_threshold(50_000)  # To search a circuit for cycles is slow, so do it seldom.
    # Whoever has loaded a game before us may have replaced its rules.
    cache.use(sys.modules.keys().isdisjoint(SHIPPED.values()))
    main()


if __name__ == "__main__":
    _run()
