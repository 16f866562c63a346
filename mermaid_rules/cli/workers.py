"""The options of the commands that sweep, and the executor that they ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from mermaid_rules.cli.failures import Unfinished
from mermaid_rules.cli.help import Option
from mermaid_rules.core.text import Text

if TYPE_CHECKING:
    from concurrent.futures import Executor

WorkersOption = Annotated[
    int | None,
    Option(
        "--workers",
        Text("How many processes. By default, one a core.", "用几个进程。默认每个处理器核心一个。"),
        "N",
    ),
]
SchedulerOption = Annotated[
    str | None,
    Option(
        "--scheduler",
        Text("Run on the Dask cluster at this address.", "在此地址的 Dask 集群上运行。"),
        "ADDRESS",
    ),
]

_INTERRUPTED = 130


@contextmanager
def open_executor(
    workers: int | None, scheduler: str | None, tasks: int | None = None
) -> Iterator["Executor"]:
    """What `--workers` and `--scheduler` ask for. By default, a single task needs no worker.

    Open it before any progress bar: workers start far sooner while there is only one thread.
    """
    from mermaid_rules.runtime import workers as core

    if tasks == 1 and workers is None and scheduler is None:
        workers = 1
    try:
        with core.workers(workers, scheduler) as executor:
            yield executor
    except core.WorkerLost as error:
        raise Unfinished(error.message) from None
    except KeyboardInterrupt:
        raise typer.Exit(_INTERRUPTED) from None
