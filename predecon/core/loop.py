"""The expansion loop of Ester, Kriegel, Sander and Xu (KDD 1996), which PreDeCon shares.

The two algorithms differ only in what "core" and "directly reachable" mean: see definitions.py.
"""

import numpy as np
from numpy.typing import NDArray

from predecon.core.definitions import Space
from predecon.core.event_log import (
    CLUSTER_EXPANDED,
    CLUSTER_STARTED,
    CORE_DECIDED,
    MARKED_NOISE,
    NEIGHBORHOOD_FOUND,
    POINT_JOINED,
    WEIGHTS_COMPUTED,
    EventLog,
    emit_event,
)
from predecon.core.runtime.jit import compiled, inlined
from predecon.core.search.unclaimed import Unclaimed, take_reachable

UNCLASSIFIED = -2  # every other label is a cluster's number
NOISE = -1


@inlined
def examine_point(space: Space, core: NDArray[np.bool_], p: int, log: EventLog) -> bool:
    """Return whether p is core. That does not depend on the visiting order, so a first pass has computed it."""
    emit_event(log, NEIGHBORHOOD_FOUND, p)
    if space.weighted:
        emit_event(log, WEIGHTS_COMPUTED, p)
    emit_event(log, CORE_DECIDED, p)
    return core[p]


@compiled
def find_clusters(
    space: Space,
    visiting_order: NDArray[np.uint32],
    core: NDArray[np.bool_],
    unclaimed: Unclaimed,
    queue: NDArray[np.uint32],
    labels: NDArray[np.int32],
    log: EventLog,
) -> None:
    """Fill `labels`, which must all be UNCLASSIFIED, and append each event to `log`."""
    cluster = 0
    for seed in visiting_order:
        if labels[seed] != UNCLASSIFIED:
            continue
        if not examine_point(space, core, seed, log):
            labels[seed] = NOISE  # for now
            emit_event(log, MARKED_NOISE, seed)
            continue

        labels[seed] = cluster
        emit_event(log, CLUSTER_STARTED, seed)
        queue[0] = seed
        head, tail = 0, 1
        while head < tail:
            p = queue[head]
            head += 1
            if p != seed and not examine_point(space, core, p, log):
                continue  # a border point: the cluster ends here

            emit_event(log, CLUSTER_EXPANDED, p)
            reachable_count = take_reachable(space, unclaimed, p)
            for q in unclaimed.taken[:reachable_count]:
                if labels[q] == UNCLASSIFIED:
                    queue[tail] = q
                    tail += 1
                if labels[q] in (UNCLASSIFIED, NOISE):
                    labels[q] = cluster
                    emit_event(log, POINT_JOINED, q)
        cluster += 1
