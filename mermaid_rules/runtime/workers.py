"""Executors for sweeps: this process, every local core, or a Dask cluster.

A library function takes any `concurrent.futures.Executor`, or `None` for this process, and hands
it to `sweep`. Only the outermost caller opens one, with `workers`.
"""

import operator
import os
import signal
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, Final, ParamSpec, TypeAlias, TypeVar

from mermaid_rules.core.document import Node
from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.text import Text
from mermaid_rules.define.mistakes import call_blaming
from mermaid_rules.runtime.errors import WorkerLost as WorkerLost
from mermaid_rules.runtime.parcels import packed

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

Progress: TypeAlias = Callable[[int, int], None]
"""Takes the work done so far, and the work in all."""

MOST_WORKERS: Final = 256


class InProcess(Executor):
    """Does each task in the calling thread: `submit` at once, `map` as its results are read."""

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        future: Future[R] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future

    def map(self, fn: Callable[..., R], *iterables: Iterable[Any], **_: Any) -> Iterator[R]:
        return (fn(*arguments) for arguments in zip(*iterables, strict=False))


def usable_cores() -> int:
    """How many cores this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def sweep(
    function: Callable[[T], R],
    items: Iterable[T],
    executor: Executor | None = None,
    progress: Progress | None = None,
    group: Callable[[T], Hashable] | None = None,
) -> Iterator[R]:
    """`function` of each item, in order. The function, items and results must be picklable.

    Items of one `group` share some costly preparation, so a local pool gives them to few workers.
    A worker loads the authors' games that the work is about. If its code or data is not ours, it
    refuses the work with `BadInput`. An error in an author's code comes back as `BadInput` too.
    """
    items = list(items)
    # Each call is one object, or Dask would take tuples and tables among the arguments apart.
    # Only the process in which an error is raised has its traceback, and can tell the place.
    calls: list[Callable[[], R]] = [partial(call_blaming, function, item) for item in items]
    if not isinstance(executor, InProcess | ThreadPoolExecutor | None):
        calls = [packed(call) for call in calls]
    if progress:
        progress(0, len(calls))
    results: Iterator[R]
    if group and executor and hasattr(executor, "map_grouped"):
        results = executor.map_grouped(list(zip(map(group, items), calls, strict=True)))
    else:
        results = (executor or InProcess()).map(operator.call, calls)
    for done, result in enumerate(results, 1):
        if progress:
            progress(done, len(calls))
        yield result


@contextmanager
def workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Executor]:
    """An executor of `count` processes, by default one a core; or the Dask cluster at `scheduler`.

    One worker means this process. Leaving the block, for whatever reason, drops all unfinished
    work and kills the local workers. A task whose worker dies raises `WorkerLost`.
    """
    if scheduler is not None:
        if count is not None:
            both = Text(
                "give a number of workers or a scheduler, not both",
                "工作进程数与调度器只能指定其一",
            )
            raise BadInput(both)
        from mermaid_rules.runtime.cluster import cluster

        with _unwinding(), cluster(scheduler) as executor:
            yield executor
        return
    if count is None:
        count = min(usable_cores(), MOST_WORKERS)
    if Node(count, path=("workers",)).integer(1, MOST_WORKERS) == 1:
        yield InProcess()
        return
    from mermaid_rules.runtime.pool import Pool

    pool = Pool(count)
    with _unwinding():
        try:
            pool.start()
            yield pool
        finally:
            pool.kill()


@contextmanager
def _unwinding() -> Iterator[None]:
    """Let SIGTERM run the `finally` clauses, unless the program has its own plan for it."""

    def stop(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    main = threading.current_thread() is threading.main_thread()
    if not main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
