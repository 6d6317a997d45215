"""The k-distance, a guide to choosing eps. No clustering depends on it."""

import numpy as np
from numpy.typing import NDArray
lazy from scipy.spatial import KDTree

_MINKOWSKI_ORDERS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}


def find_kth_neighbors(
    points: NDArray[np.float64], k: int, metric: str
) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Return each point's distance to its k-th neighbor, and that neighbor's index. A point is its own first."""
    if not len(points):
        return np.empty(0), np.empty(0, np.intp)
    distances, neighbors = KDTree(points).query(points, [min(k, len(points))], p=_MINKOWSKI_ORDERS[metric])
    return distances[:, 0], neighbors[:, 0]


def compute_k_distances(points: NDArray[np.float64], k: int, metric: str = "euclidean") -> NDArray[np.float64]:
    """Return the sorted k-distances in plain floating point. They do not obey the tie rule."""
    return np.sort(find_kth_neighbors(points, k, metric)[0])
