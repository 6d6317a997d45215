"""A lock that expires. Python runs one thread at a time, so users' computations that overlap all finish late."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class LeaseLock:
    def __init__(self, lease_seconds: float) -> None:
        """The lock is released after lease_seconds even if its holder continues, so long work blocks nobody."""
        self._lease_seconds = lease_seconds
        self._released = threading.Condition()
        self._expiry = 0.0

    @contextmanager
    def acquire(self) -> Iterator[None]:
        with self._released:
            while (remaining := self._expiry - time.monotonic()) > 0:
                self._released.wait(remaining)
            own_expiry = self._expiry = time.monotonic() + self._lease_seconds
        try:
            yield
        finally:
            with self._released:
                if self._expiry == own_expiry:
                    self._expiry = 0.0
                    self._released.notify()
