"""The second view: clusters as the connected components of the core points, with their boundaries."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import coo_array
lazy from scipy.sparse.csgraph import connected_components

from predecon.analysis.reachability import list_edges_from
from predecon.core.loop import NOISE
from predecon.core.run import Run

_MAX_EDGE_COUNT = 3_000_000


@dataclass(frozen=True)
class Components:
    edges: NDArray[np.intp]  # pairs of core points
    boundary: NDArray[np.intp]  # pairs of a core point and a point on its component's boundary
    cores: NDArray[np.intp]  # labels with the boundaries left out: DBSCAN*
    shared: NDArray[np.intp]  # the points on more than one boundary
    labels: NDArray[np.intp]


def find_components(run: Run) -> Components:
    """Uses the run's core points and neighborhoods, but not its labels."""
    size = len(run.core)
    core = np.flatnonzero(run.core)
    if run.evidence.statistics.weighted_count[core].sum() > _MAX_EDGE_COUNT:
        raise ValueError(f"This graph has more than {_MAX_EDGE_COUNT:,} edges. Choose a smaller ε or fewer points.")
    pairs = np.column_stack(list_edges_from(run, core))
    is_core_pair = run.core[pairs[:, 1]]
    edges = pairs[is_core_pair & (pairs[:, 0] < pairs[:, 1])]
    boundary = pairs[~is_core_pair]
    graph = coo_array((np.ones(len(edges)), edges.T), shape=(size, size))
    _, first, member = np.unique(connected_components(graph, False)[1][core], return_index=True, return_inverse=True)
    cores = np.full(size, NOISE)
    cores[core] = np.argsort(np.argsort(first))[member]  # numbered by their first point

    earliest = np.full(size, size)
    latest = np.full(size, NOISE)
    np.minimum.at(earliest, boundary[:, 1], cores[boundary[:, 0]])
    np.maximum.at(latest, boundary[:, 1], cores[boundary[:, 0]])
    labels = np.where(latest == NOISE, cores, earliest)
    return Components(edges, boundary, cores, np.flatnonzero(earliest < latest), labels)
