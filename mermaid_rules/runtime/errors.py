"""The error of a worker that has gone."""

from concurrent.futures import BrokenExecutor

from mermaid_rules.core.text import Text


class WorkerLost(BrokenExecutor):
    """A worker, or a cluster, went away before its work was done."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message
