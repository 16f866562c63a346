"""A lock that a module may keep."""

import os
import threading


def lasting_lock() -> "threading.Lock":
    """A lock for the life of the process. A fork waits for it, or the child would find it held."""
    lock = threading.Lock()
    if hasattr(os, "register_at_fork"):
        release = lock.release
        os.register_at_fork(before=lock.acquire, after_in_parent=release, after_in_child=release)
    return lock
