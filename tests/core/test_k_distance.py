import numpy as np

from predecon.core.search.k_distance import compute_k_distances
from tests.support.cases import RED_POINTS


def test_k_distance_counts_point_itself():
    assert compute_k_distances(np.array(RED_POINTS, float), 3).tolist() == [1] * 9 + [2] * 3
