"""Reuses things that are costly to make and unsafe to share, such as a circuit or a solver."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from mermaid_rules.core.locks import lasting_lock

T = TypeVar("T")


class Lender(Generic[T]):
    """Lends each thing to one borrower at a time, and makes another if none is free.

    It keeps the `spare` latest things, and one more for each that is out on loan. A thing that
    `is_fit` no longer is not lent again.
    """

    def __init__(
        self,
        spare: int,
        discard: Callable[[T], None] = lambda _: None,
        is_fit: Callable[[T], bool] = lambda _: True,
    ) -> None:
        self._spare, self._discard, self._is_fit = spare, discard, is_fit
        self._lock = lasting_lock()
        self._free: list[tuple[Hashable, T]] = []
        self._lent = 0

    @contextmanager
    def lend(self, key: Hashable, make: Callable[[], T]) -> Iterator[T]:
        """A thing that was made for this key. An error inside may spoil it, so it is discarded."""
        with self._lock:
            found = [index for index, (known, _) in enumerate(self._free) if known in {key}]
            taken = [self._free.pop(found[-1])[1]] if found else []
            self._lent += 1
        returned = []
        try:
            if taken and not self._is_fit(taken[0]):
                self._discard(taken.pop())
            taken = taken or [make()]
            yield taken[0]
            returned, taken = [(key, taken[0])], []
        finally:
            with self._lock:
                self._lent -= 1
                self._free += returned
                while len(self._free) > self._spare + self._lent:
                    taken.append(self._free.pop(0)[1])
            for thing in taken:
                self._discard(thing)

    def clear(self) -> None:
        """Discard every thing that is free."""
        with self._lock:
            free, self._free = self._free, []
        for _, thing in free:
            self._discard(thing)
