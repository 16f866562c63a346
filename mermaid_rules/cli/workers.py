"""The options of the commands that sweep, and the executor that they ask for."""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from mermaid_rules.cli.failures import Unfinished

if TYPE_CHECKING:
    from concurrent.futures import Executor

WorkersOption = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", help="How many processes. By default, one a core."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
]

_INTERRUPTED = 130
_GRACE_SECONDS = 0.5
_SHOW_CURSOR = b"\x1b[?25h\n"


@contextmanager
def open_executor(
    workers: int | None, scheduler: str | None, tasks: int | None = None
) -> Iterator["Executor"]:
    """What `--workers` and `--scheduler` ask for. By default, a single task needs no worker.

    Open it before any progress bar: workers start far sooner while there is only one thread.
    """
    from mermaid_rules.core import workers as core

    if tasks == 1 and workers is None and scheduler is None:
        workers = 1
    try:
        with (
            core.workers(workers, scheduler) as executor,
            _interruptible() if isinstance(executor, core.InProcess) else nullcontext(),
        ):
            yield executor
    except core.WorkerLost as error:
        raise Unfinished(error.message) from None
    except KeyboardInterrupt:
        raise typer.Exit(_INTERRUPTED) from None


@contextmanager
def _interruptible() -> Iterator[None]:
    """Make Ctrl-C work even inside z3, which would swallow it and answer `unknown`."""
    main = threading.current_thread() is threading.main_thread()
    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if sys.platform == "win32" or not main or not usual:
        yield
        return
    heard, left = threading.Event(), threading.Event()

    def listen() -> None:
        signal.sigwait({signal.SIGINT})
        heard.set()
        if not left.is_set():
            _thread.interrupt_main()
        if not left.wait(_GRACE_SECONDS):
            if os.isatty(2):
                os.write(2, _SHOW_CURSOR)
            os._exit(_INTERRUPTED)

    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    try:
        yield
    finally:
        left.set()
        if not heard.is_set() and listener.ident:
            signal.pthread_kill(listener.ident, signal.SIGINT)
        listener.join()
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
