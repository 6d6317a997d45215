import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from predecon.analysis.metrics import compute_adjusted_rand


def test_adjusted_rand_matches_scikit_learn():
    first, second = np.random.default_rng(0).integers(-1, 4, (2, 60))
    assert compute_adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))
