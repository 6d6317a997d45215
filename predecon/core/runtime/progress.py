"""Progress reports from long computations. A listener cancels a computation by raising an exception."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

type ProgressListener = Callable[[str, float], None]

_REPORT_INTERVAL_SECONDS = 0.1
_listener: ContextVar[ProgressListener | None] = ContextVar("listener", default=None)


@contextmanager
def set_progress_listener(listener: ProgressListener) -> Iterator[None]:
    """Within the block, long computations call listener(task, fraction_done)."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def announce_task(task: str) -> None:
    """Report the start of work that cannot report its progress."""
    if listener := _listener.get():
        listener(task, 0)


def iterate_with_progress[Item](task: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    """Yield the items, and report to the listener at most once per interval."""
    listener = _listener.get()
    next_report = time.monotonic() + _REPORT_INTERVAL_SECONDS
    for done_count, item in enumerate(items):
        if listener and time.monotonic() > next_report:
            listener(task, done_count / total)
            next_report = time.monotonic() + _REPORT_INTERVAL_SECONDS
        yield item
