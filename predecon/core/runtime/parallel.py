"""Sharing work among ordinary threads. Numba's parallel layer can abort the process when two users call it at once."""

import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from predecon.core.runtime.progress import iterate_with_progress

_THREAD_COUNT = min(os.cpu_count() or 1, 8)
_MIN_PARALLEL_COST = 1_000_000  # costs are counted in comparisons of two points
_CHUNK_COST = 10_000_000


def map_parallel[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], cost: float, task: str
) -> list[Result]:
    """Return list(map(function, items)), computed on several threads if the cost exceeds that of starting them."""
    if cost < _MIN_PARALLEL_COST or sys.platform == "emscripten":  # a browser's Python has no threads
        return [function(item) for item in items]
    pool = ThreadPoolExecutor(_THREAD_COUNT)  # not shared, so that one user's long run blocks no other user
    try:
        futures = [pool.submit(function, item) for item in items]
        return [future.result() for future in iterate_with_progress(task, futures, len(futures))]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def run_in_chunks(task: str, function: Callable[[int, int], None], size: int, cost: float) -> None:
    """Call function(first, last) on ranges that together cover range(size)."""
    chunk_count = 1 if cost < _MIN_PARALLEL_COST else max(_THREAD_COUNT, int(cost / _CHUNK_COST))
    edges = [size * chunk // chunk_count for chunk in range(chunk_count + 1)]
    map_parallel(lambda chunk: function(*chunk), pairwise(edges), cost, task)
