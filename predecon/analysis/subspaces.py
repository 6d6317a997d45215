"""What a projection onto two attributes hides, and which two attributes show a cluster best."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from predecon.core.clustering import run_on_index
from predecon.core.parameters import Parameters
from predecon.core.run import Run
from predecon.core.search.spatial_index import SpatialIndex
from predecon.data.dataset import Dataset, Plane

type IndexArray = NDArray[np.intp]

_MAX_COMPARISONS = 1_000_000  # for all points at once


class ApparentNeighbors:
    """The points that lie within eps of a point in the plane on screen, but not in all attributes."""

    def __init__(self, dataset: Dataset, run: Run) -> None:
        self._run = run
        self._dataset = dataset

    @cached_property
    def _index(self) -> SpatialIndex:
        return SpatialIndex(self._dataset.plane_points, self._run.parameters.eps, self._run.parameters.metric)

    @cached_property
    def _plane_run(self) -> Run:
        return run_on_index(self._index, Parameters(self._run.parameters.eps, 1, metric=self._run.parameters.metric))

    def list_pairs(self, points: IndexArray) -> tuple[IndexArray, IndexArray]:
        """Return two arrays of equal length: a point, in the order given, and one of its apparent neighbors."""
        if self._dataset.dimension == 2:
            return points[:0], points[:0]
        origins, others = self._plane_run.evidence.list_pairs(points, weighted=False)
        is_outside = ~self._run.evidence.measure_pairs(origins, others).plain.within
        return origins[is_outside], others[is_outside]

    def list_for_point(self, point: int) -> IndexArray:
        return self.list_pairs(np.array([point]))[1]

    @cached_property
    def all_pairs(self) -> tuple[IndexArray, IndexArray] | None:
        """None in 2-D, and if there are too many."""
        if self._dataset.dimension == 2 or self._index.comparison_count > _MAX_COMPARISONS:
            return None
        return self.list_pairs(np.arange(len(self._run.labels)))


def find_largest_hidden_gaps(dataset: Dataset, gaps: NDArray[np.float64]) -> IndexArray:
    """`gaps` has shape (pair_count, d). Return, by pair, the attribute off the plane in which it differs most."""
    hidden_gaps = gaps.copy()
    hidden_gaps[:, dataset.plane] = -1
    return hidden_gaps.argmax(axis=1)


def find_best_plane(dataset: Dataset, run: Run, cluster: int) -> Plane:
    """Return the two attributes in which the cluster is tightest, relative to all points."""
    overall = dataset.points.std(axis=0)
    own = dataset.points[run.labels == cluster].std(axis=0)
    ratios = np.divide(own, overall, out=np.full(dataset.dimension, np.inf), where=overall > 0)
    across, up = sorted(np.argsort(ratios, kind="stable")[:2].tolist())
    return across, up
