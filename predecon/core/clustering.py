"""Running either algorithm: the first passes, and then the loop."""

import numpy as np
from numpy.typing import ArrayLike

from predecon.core.definitions import compute_weights, find_preferred_axes
from predecon.core.event_log import create_log
from predecon.core.loop import UNCLASSIFIED, find_clusters
from predecon.core.parameters import DEFAULT_KAPPA, PARAMETERS, Parameters
from predecon.core.run import Run
from predecon.core.runtime.parallel import run_in_chunks
from predecon.core.search.neighbors import find_core_points
from predecon.core.search.spatial_index import SpatialIndex
from predecon.core.search.unclaimed import create_unclaimed
from predecon.core.validation import check_points


def run_on_index(index: SpatialIndex, parameters: Parameters) -> Run:
    """Cluster the points of an index that was built for parameters.eps and parameters.metric."""
    point_count = len(index)
    space = index.space._replace(minpts=parameters.minpts)
    preferred = np.empty((0, len(space.axes)), bool)
    cost = min(index.comparison_count, 9 * point_count * parameters.minpts)
    if parameters.delta is not None:
        variances, neighbor_counts = index.variances_and_counts
        preferred = find_preferred_axes(variances, parameters.delta * index.scale**2, neighbor_counts[:, None])
        space = space._replace(
            weighted=True,
            weights=compute_weights(preferred, parameters.kappa),
            pdim=np.einsum("ij->i", preferred, dtype=np.int32),
            max_pdim=parameters.max_pdim or space.max_pdim,
        )
        cost = index.comparison_count

    core = np.empty(point_count, bool)
    run_in_chunks(
        "Finding core points",
        lambda first, last: find_core_points(space, index.grid, first, last, core),
        point_count,
        cost,
    )
    labels = np.full(point_count, UNCLASSIFIED, np.int32)
    log = create_log(point_count)
    unclaimed = create_unclaimed(index.grid, len(space.axes))
    find_clusters(space, index.grid.slot, core, unclaimed, index.allocate_buffer(), labels, log)
    return Run(parameters, index, space, preferred, core, labels, log)


def run_clustering(points: ArrayLike, parameters: Parameters) -> Run:
    return run_on_index(SpatialIndex(check_points(points), parameters.eps, parameters.metric), parameters)


def dbscan(points: ArrayLike, eps: float, minpts: int, metric: str = "euclidean") -> Run:
    """Cluster points of shape (n, d) with DBSCAN. The metric may also be "manhattan" or "chebyshev"."""
    return run_clustering(points, Parameters(eps, minpts, metric=metric))


def predecon(
    points: ArrayLike,
    eps: float,
    minpts: int,
    delta: float,
    kappa: float = DEFAULT_KAPPA,
    max_pdim: int | None = None,
) -> Run:
    """Cluster points of shape (n, d) with PreDeCon. `max_pdim` is the paper's lambda."""
    return run_clustering(points, Parameters(eps, minpts, PARAMETERS["delta"].check(delta), kappa, max_pdim))
