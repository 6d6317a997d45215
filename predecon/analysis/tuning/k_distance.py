"""K-distances that obey the tie rule, so that each can be adopted as eps."""

import numpy as np
from numpy.typing import NDArray

from predecon.core.clustering import dbscan
from predecon.core.parameters import PARAMETERS
from predecon.core.search.k_distance import find_kth_neighbors
from predecon.data.dataset import Dataset

MAX_K = 1000


def measure_k_distances(dataset: Dataset, k: int, metric: str) -> NDArray[np.float64]:
    """Return shape (n,), sorted: for each point, the smallest eps that gives it k neighbors, itself included."""
    neighbors = find_kth_neighbors(dataset.points, k, metric)[1]
    run = dbscan(dataset.points, PARAMETERS["eps"].minimum, 1, metric)
    return np.sort(run.evidence.measure_pairs(np.arange(len(dataset)), neighbors).plain.value)
