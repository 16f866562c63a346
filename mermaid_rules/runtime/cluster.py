"""A Dask cluster as an executor: checked before any work, and watched while it works."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import Any

from mermaid_rules.core.errors import BadInput
from mermaid_rules.core.names import quoted
from mermaid_rules.core.text import COMMA, GAP, Text
from mermaid_rules.runtime.digests import package_digest
from mermaid_rules.runtime.errors import WorkerLost
from mermaid_rules.runtime.parcels import OTHER_COPY

_PATIENCE_SECONDS = 10.0
"""How long a cluster may go without a worker: one that has died may be restarting."""

_INSTALL = "pip install 'mermaid-rules[dask]'"
_NO_DASK = Text(f"needs Dask: {_INSTALL}", f"需要 Dask：{_INSTALL}")
_MALFORMED = Text("write an address such as tcp://HOST:PORT", "地址应写成 tcp://主机:端口")
_SILENT = Text("no Dask scheduler answers there", "该地址没有响应")
_EMPTY = Text("the cluster has no workers", "集群中没有工作进程")
_LACKING = Text(
    "install this same version of mermaid-rules on its workers",
    "请在其工作进程上安装同一版本的 mermaid-rules",
)
_DESERTED = Text("its last worker is gone", "它的最后一个工作进程已退出")
_LOST = Text("the cluster lost a task, or shut down", "集群丢失了任务，或已关闭")


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """The cluster whose scheduler is at this address, if its workers have our code and data."""

    def about(what: Text) -> Text:
        line = Text("scheduler {at}: {what}", "调度器 {at}：{what}")
        return line.format(at=quoted(address), what=what)

    try:
        import distributed
    except ImportError:
        raise BadInput(about(_NO_DASK)) from None
    dask: Any = distributed
    try:
        if not 0 < dask.comm.get_address_host_port(address.strip())[1] < 2**16:
            raise ValueError(address)
        client = dask.Client(address.strip(), timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (ValueError, TypeError, NotImplementedError):
        raise BadInput(about(_MALFORMED)) from None
    except OSError:
        raise BadInput(about(_SILENT)) from None
    deserted = threading.Event()
    try:
        if cause := _unfitness(dask, client):
            raise BadInput(about(cause))
        with _watched(client, deserted):
            yield client.get_executor(pure=False)
    except Exception as error:
        if deserted.is_set() or isinstance(error, dask.KilledWorker | CancelledError):
            raise WorkerLost(about(_DESERTED if deserted.is_set() else _LOST)) from error
        raise
    finally:
        client.close()


def _unfitness(dask: Any, client: Any) -> Text | None:
    """Why the cluster cannot do our work. A worker that joins later is checked by `sweep`."""
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
    except (TimeoutError, dask.TimeoutError):
        return _EMPTY
    try:
        theirs = client.run(package_digest)  # Unpickling it imports this package.
    except (ImportError, AttributeError):
        return _LACKING
    others = sorted(worker for worker, digest in theirs.items() if digest != package_digest())
    return GAP.join([OTHER_COPY, f"({COMMA.join(others)})"]) if others else None


@contextmanager
def _watched(client: Any, deserted: threading.Event) -> Iterator[None]:
    """Hang up once no worker is left, which fails all work. Dask would wait for one for ever."""
    left = threading.Event()

    def watch() -> None:
        seen = time.monotonic()
        while not left.wait(_PATIENCE_SECONDS / 10):
            with suppress(Exception):  # If the scheduler has gone, Dask cancels the work itself.
                if client.nthreads():
                    seen = time.monotonic()
                elif time.monotonic() - seen > _PATIENCE_SECONDS:
                    deserted.set()
                    client.close()
                    return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        left.set()
