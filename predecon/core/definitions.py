"""The definitions, numbered as in Böhm, Kailing, Kriegel and Kröger (ICDM 2004).

Euclidean distances stay squared here, and so does the threshold that they are compared with.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.core.runtime.jit import inlined
from predecon.core.ties import compute_gap, is_at_most

EUCLIDEAN, MANHATTAN, CHEBYSHEV = range(3)


class Space(NamedTuple):
    """The points and the parameters. A point is a row index."""

    points: NDArray[np.float64]  # shape (n, d)
    axes: Any  # 0, 1, ..., d - 1
    slack: float  # see ties.py
    metric: int
    distance_threshold: float  # eps in scaled units, squared if the metric is Euclidean
    minpts: int
    weighted: bool  # PreDeCon, not DBSCAN
    weights: NDArray[np.float64]  # shape (n, d)
    pdim: NDArray[np.int32]
    max_pdim: int  # lambda


@inlined
def compute_axis_gap(space: Space, p: int, q: int, axis: int) -> float:
    return compute_gap(space.points[p, axis], space.points[q, axis], space.slack)


@inlined
def compute_distance(space: Space, p: int, q: int) -> float:
    """The plain distance, which decides the eps-neighborhood N(p)."""
    total = 0.0
    if space.metric == EUCLIDEAN:
        for axis in range(len(space.axes)):
            total += compute_axis_gap(space, p, q, axis) ** 2
    else:
        for axis in range(len(space.axes)):
            gap = compute_axis_gap(space, p, q, axis)
            total = total + gap if space.metric == MANHATTAN else max(total, gap)
    return total


@inlined
def is_within_eps(space: Space, distance: float) -> bool:
    """Exactly eps is inside."""
    return is_at_most(distance, space.distance_threshold, len(space.axes))


@inlined
def compute_variance(space: Space, p: int, neighbors: NDArray[np.uint32], axis: int) -> float:
    """Definition 1. It is taken about p, not about the neighbors' mean."""
    total = 0.0
    for q in neighbors:
        total += compute_axis_gap(space, p, q, axis) ** 2
    return total / len(neighbors)


def find_preferred_axes(variances: Any, delta: float, neighbor_counts: Any) -> Any:
    """Definition 2, for all points at once. PDim(p) is the number of axes that p prefers."""
    return is_at_most(variances, delta, neighbor_counts)


def compute_weights(preferred: NDArray[np.bool_], kappa: float) -> NDArray[np.float64]:
    """Definition 3: kappa on a preferred axis, 1 on the others."""
    return np.where(preferred, kappa, 1.0)


@inlined
def compute_directed_distance(space: Space, p: int, q: int) -> float:
    """Definition 3: how far q is from p, by p's weights. DBSCAN has no weights."""
    if not space.weighted:
        return compute_distance(space, p, q)
    total = 0.0
    for axis in range(len(space.axes)):
        total += space.weights[p, axis] * compute_axis_gap(space, p, q, axis) ** 2
    return total


@inlined
def compute_weighted_distance(space: Space, p: int, q: int) -> float:
    """Definition 4: the larger of the two directed distances."""
    if not space.weighted:
        return compute_distance(space, p, q)
    return max(compute_directed_distance(space, p, q), compute_directed_distance(space, q, p))


@inlined
def is_weighted_neighbor(space: Space, p: int, q: int) -> bool:
    """Definition 5: each lies in the other's ellipse."""
    return is_within_eps(space, compute_weighted_distance(space, p, q))


@inlined
def is_within_lambda(space: Space, p: Any) -> Any:
    return not space.weighted or space.pdim[p] <= space.max_pdim


@inlined
def is_core(space: Space, p: int, weighted_neighbor_count: int) -> bool:
    """Definition 6. The count includes p itself."""
    return weighted_neighbor_count >= space.minpts and is_within_lambda(space, p)


@inlined
def is_directly_reachable(space: Space, core_point: int, q: int) -> bool:
    """Definition 7, given that the first point is core."""
    return is_weighted_neighbor(space, core_point, q) & is_within_lambda(space, q)
