"""A pool of processes that can be killed at any moment, and that dies with its parent.

`ProcessPoolExecutor` offers neither: it waits for running tasks, and its shared queues can hang
when a worker is killed. A busy worker of `loky` (3.7) or `pebble` (5.2) outlives a parent that is
killed. Here each worker has a pipe of its own, and a thread that waits on it.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeAlias, TypeVar

from mermaid_rules.core.text import Text
from mermaid_rules.runtime.errors import WorkerLost

P = ParamSpec("P")
R = TypeVar("R")
_Worker: TypeAlias = tuple[BaseProcess, Connection]

_PR_SET_PDEATHSIG = 1
_DIED = Text(
    "a worker process died (exit status {status}); if memory ran out, try fewer workers",
    "工作进程意外终止（退出状态 {status}）；若是内存不足，请减少工作进程数",
)


class Pool(ThreadPoolExecutor):
    """Runs each task in one of `size` processes, between `start` and `kill`."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._size = size
        self._workers: list[_Worker] = []
        self._idle: SimpleQueue[_Worker] = SimpleQueue()

    def start(self) -> None:
        """Start the workers. The calling thread must outlive them."""
        method = _start_method()
        context: Any = multiprocessing.get_context(method)
        with _deaf(method):
            for _ in range(self._size):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                self._workers.append((process, ours))
                self._idle.put((process, ours))

    def kill(self) -> None:
        """Stop every worker, whatever it is doing, and drop the tasks that wait."""
        self.shutdown(wait=False, cancel_futures=True)
        for process, _ in self._workers:
            process.kill()
        self.shutdown()
        for process, pipe in self._workers:
            process.join()
            pipe.close()

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        def turn() -> R:
            with self._worker() as worker:
                return _call(worker, partial(fn, *args, **kwargs))

        return super().submit(turn)

    def map_grouped(self, calls: Sequence[tuple[Hashable, Callable[[], R]]]) -> Iterator[R]:
        """The results, in order. A worker ends its group, then joins the least crowded one."""
        futures = [Future[R]() for _ in calls]
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, (group, _) in enumerate(calls):
            waiting[group].append(index)
        groups: dict[_Worker, Hashable] = {}
        choosing = threading.Lock()

        def next_for(worker: _Worker) -> int:
            with choosing:
                if worker not in groups or not waiting[groups[worker]]:
                    crowd = Counter(groups.values())
                    groups[worker] = min(filter(waiting.get, waiting), key=crowd.__getitem__)
                return waiting[groups[worker]].popleft()

        def turn() -> None:
            with self._worker() as worker:
                future = futures[index := next_for(worker)]
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(_call(worker, calls[index][1]))
                    except BaseException as error:
                        future.set_exception(error)

        def cancel(turn: Future[None] | None = None) -> None:
            for future in futures if turn is None or turn.cancelled() else ():
                future.cancel()

        try:
            for _ in calls:
                super().submit(turn).add_done_callback(cancel)
            yield from (future.result() for future in futures)
        finally:
            cancel()

    @contextmanager
    def _worker(self) -> Iterator[_Worker]:
        worker = self._idle.get()
        try:
            yield worker
        finally:
            self._idle.put(worker)


def _call(worker: _Worker, task: Callable[[], R]) -> R:
    message, (process, pipe) = pickle.dumps(task), worker
    try:
        pipe.send_bytes(message)
        reply = pipe.recv_bytes()
    except (EOFError, OSError):
        process.join(1)
        raise WorkerLost(_DIED.format(status=process.exitcode)) from None
    result: R
    result, error, trace = pickle.loads(reply)
    if error is not None:
        raise error from RuntimeError(f"in a worker process:\n{trace}")
    return result


def _start_method() -> str:
    """The program's choice if it made one; else forking, which is far quicker, where it is safe."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    if chosen not in (None, "fork"):
        return str(chosen)
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


@contextmanager
def _deaf(method: str) -> Iterator[None]:
    """Processes started inside never hear Ctrl-C: it is for their parent to stop them."""
    if sys.platform == "win32":
        yield
        return
    if method != "fork":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it later would undo the mask.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_outcome(pipe.recv_bytes()))


def _outcome(task: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(task)(), None, ""))
    except Exception as error:
        trace = traceback.format_exc()
        try:
            pickle.loads(reply := pickle.dumps((None, error, trace)))
        except Exception:
            return pickle.dumps((None, RuntimeError(repr(error)), trace))
        return reply


def _follow_parent() -> None:
    """Exit when the parent does. This works inside any C call that lets go of the GIL."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
