"""Runs the solvers in processes of their own.

z3's settings belong to a whole process, so in the caller's a host program could change a verdict.
A process can also be stopped at once, and can crash or run out of memory without harming others.
"""

import atexit
import os
import pickle
import subprocess
import sys
from contextlib import AbstractContextManager, suppress
from io import BufferedReader, BufferedWriter
from pathlib import Path
from typing import Any, cast
from weakref import WeakSet

from mermaid_rules.core.text import Text
from mermaid_rules.runtime.lending import Lender
from mermaid_rules.runtime.workers import WorkerLost

_PROGRAM = Path(__file__).with_name("solver_program.py")
_NO_START = Text("The solver could not be started: {why}.", "无法启动求解器：{why}。")
_NO_MEMORY = Text("The solver ran out of memory.", "求解器内存不足。")
_FAILED = Text("The solver failed: {why}.", "求解器出错：{why}。")
_DIED = Text(
    "The solver's process died (exit status {status}); memory may have run out.",
    "求解器进程意外终止（退出状态 {status}）；可能是内存不足。",
)


def _python() -> str:
    """Our interpreter. Where Python is embedded, `sys.executable` is the host program, or unset."""
    if Path(sys.executable or "").name.lower().startswith(("python", "pypy")):
        return sys.executable
    name = "python.exe" if sys.platform == "win32" else "bin/python{}.{}".format(*sys.version_info)
    return str(Path(sys.base_exec_prefix, name))


class SolverLost(WorkerLost):
    """A solver gave no answer, for a cause that is not its budget."""


class SolverProcess:
    """One run of `solver_program`, for one thread at a time. It ends when this process does."""

    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [
                    _python(),
                    "-S",
                    "-P",
                    str(_PROGRAM),
                ],  # -S: no start-up hook may print, or set z3.
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # What Ctrl-C means is for the caller to say.
            )
        except OSError as error:
            raise SolverLost(_NO_START.format(why=error.strerror)) from None
        self._requests = cast(BufferedWriter, self._process.stdin)
        self._replies = cast(BufferedReader, self._process.stdout)
        _RUNNING.add(self)
        self._requests.write(pickle.dumps([str(folder) for folder in sys.path]))

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def call(self, method: str, *arguments: object) -> Any:
        """The result of a method of `solver_program.Solvers`."""
        try:
            pickle.dump((method, *arguments), self._requests)
            self._requests.flush()
            outcome, result = pickle.load(self._replies)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            self.close()
            raise SolverLost(_DIED.format(status=self._process.returncode)) from None
        if outcome != "done":
            raise SolverLost(_NO_MEMORY if outcome == "memory" else _FAILED.format(why=result))
        return result

    def close(self) -> None:
        """Stop it, whatever it is doing."""
        self._process.kill()
        self._process.wait()
        self._hang_up()

    def _hang_up(self) -> None:
        """Close our ends of the pipes, with nothing more sent down them."""
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.raw.close()


_RUNNING: WeakSet[SolverProcess] = WeakSet()
_LENDER: Lender[SolverProcess] = Lender(2, SolverProcess.close, lambda each: each.is_running)
atexit.register(_LENDER.clear)


def solver_process() -> AbstractContextManager[SolverProcess]:
    """A process for this thread alone. An exception inside, such as Ctrl-C, kills it."""
    return _LENDER.lend(None, SolverProcess)


def _disown() -> None:
    """After a fork: the solvers are the parent's, and only it may talk to them, or stop them."""
    for solver in list(_RUNNING):
        solver._process.returncode = 0
        solver._hang_up()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
