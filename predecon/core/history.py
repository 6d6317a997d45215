"""The event log, arranged by visit. A visit is the examination of one point and what follows from it."""

import numpy as np
from numpy.typing import NDArray

from predecon.core.event_log import CLUSTER_STARTED, MARKED_NOISE, NEIGHBORHOOD_FOUND, POINT_JOINED

NO_VISIT_INDEX = -1


class History:
    def __init__(self, points: NDArray[np.intp], kinds: NDArray[np.uint32]) -> None:
        visits = np.cumsum(kinds == NEIGHBORHOOD_FOUND) - 1
        self.examined = points[kinds == NEIGHBORHOOD_FOUND]  # by visit

        def find_visits(kind: int) -> NDArray[np.intp]:
            visit = np.full(len(self.examined), NO_VISIT_INDEX)
            visit[points[kinds == kind]] = visits[kinds == kind]
            return visit

        # Each of shape (n,), indexed by point.
        self.visit = find_visits(NEIGHBORHOOD_FOUND)
        self.join_visit = find_visits(POINT_JOINED)  # NO_VISIT_INDEX for noise and for a cluster's first point
        self.started = find_visits(CLUSTER_STARTED) != NO_VISIT_INDEX
        self.was_noise = find_visits(MARKED_NOISE) != NO_VISIT_INDEX

        # The points that joined in visit v are joined_points[joined_offsets[v]:joined_offsets[v + 1]].
        self.joined_points = points[kinds == POINT_JOINED]
        self.joined_offsets = np.searchsorted(visits[kinds == POINT_JOINED], np.arange(len(self.examined) + 1))

    def get_joined(self, visit: int) -> NDArray[np.intp]:
        return self.joined_points[self.joined_offsets[visit] : self.joined_offsets[visit + 1]]
