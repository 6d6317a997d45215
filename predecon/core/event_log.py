"""The event log as the loop writes it: one integer per event."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.core.runtime.jit import inlined

(
    NEIGHBORHOOD_FOUND,
    WEIGHTS_COMPUTED,
    CORE_DECIDED,
    CLUSTER_STARTED,
    CLUSTER_EXPANDED,
    POINT_JOINED,  # belongs to the CLUSTER_EXPANDED before it
    MARKED_NOISE,
) = range(7)
_KIND_COUNT = 8
_MAX_EVENTS_PER_POINT = 5  # three when examined; then expanded or marked noise; and started or joined


class EventLog(NamedTuple):
    entries: NDArray[np.uint32]
    length: NDArray[np.int64]  # shape (1,), so that compiled code can change it


def create_log(point_count: int) -> EventLog:
    return EventLog(np.empty(_MAX_EVENTS_PER_POINT * point_count, np.uint32), np.zeros(1, np.int64))


@inlined
def emit_event(log: EventLog, kind: int, point: int) -> None:
    log.entries[log.length[0]] = point * _KIND_COUNT + kind
    log.length[0] += 1


def decode_log(log: EventLog) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Return the point and the kind of each event, as two arrays of equal length."""
    return np.divmod(log.entries[: log.length[0]], _KIND_COUNT)
