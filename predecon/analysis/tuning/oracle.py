"""The setting that matches the true classes best. It shows what an algorithm can do at most, and is never suggested."""

from typing import NamedTuple

import numpy as np

from predecon.analysis.comparison import RunCache
from predecon.analysis.metrics import compute_class_agreement
from predecon.analysis.tuning.ranges import round_significant
from predecon.core.parameters import Parameters
from predecon.core.run import Run
from predecon.data.dataset import Dataset

_EPS_SHARES = np.geomspace(0.01, 1, 40)  # of the diagonal of the points' bounding box
_MINPTS_VALUES = (4, 8, 16)
_DELTA_SHARES = (0.03, 0.045, 0.06, 0.08)  # of eps squared


class BestRun(NamedTuple):
    score: float
    run: Run


def find_best_run(dataset: Dataset, algorithm: str) -> BestRun:
    """Search a grid. DBSCAN varies eps and minpts. PreDeCon varies eps and delta, at one minpts."""
    run_cache = RunCache(dataset.points)
    best = None
    for share in _EPS_SHARES:
        eps = round_significant(share * float(np.linalg.norm(dataset.spans)))
        if algorithm == "dbscan":
            candidates = [Parameters(eps, minpts) for minpts in _MINPTS_VALUES]
        else:
            candidates = [Parameters(eps, 8, round_significant(factor * eps**2)) for factor in _DELTA_SHARES]
        for run in map(run_cache.get_run, candidates):
            score = compute_class_agreement(dataset, run)
            if best is None or score > best.score:
                best = BestRun(score, run)
    assert best
    return best
