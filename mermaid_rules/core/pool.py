"""A pool of processes that can be killed at any moment, and that dies with its parent.

`ProcessPoolExecutor` offers neither: it waits for running tasks, and its shared queues can hang
when a worker is killed. Here each worker has a pipe of its own, and a thread that waits on it.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from mermaid_rules.core.text import Text
from mermaid_rules.core.workers import WorkerLost

P = ParamSpec("P")
R = TypeVar("R")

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
        self._workers: list[tuple[BaseProcess, Connection]] = []
        self._idle: SimpleQueue[tuple[BaseProcess, Connection]] = SimpleQueue()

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
        return super().submit(self._call, partial(fn, *args, **kwargs))

    def _call(self, task: Callable[[], R]) -> R:
        message = pickle.dumps(task)
        process, pipe = worker = self._idle.get()
        try:
            pipe.send_bytes(message)
            reply = pipe.recv_bytes()
        except (EOFError, OSError):
            process.join(1)
            raise WorkerLost(_DIED.format(status=process.exitcode)) from None
        finally:
            self._idle.put(worker)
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
