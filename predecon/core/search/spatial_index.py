"""Everything that depends only on the points, eps and the metric. Runs that differ in other parameters share it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from predecon.core.definitions import Space
from predecon.core.parameters import METRICS
from predecon.core.runtime.parallel import run_in_chunks
from predecon.core.runtime.progress import announce_task
from predecon.core.search.grid import SlotArray, build_grid
from predecon.core.search.neighbors import find_variances
from predecon.core.ties import UNIT_ROUNDOFF, find_exact_scale, shift_to_origin

_unrolled_axis_counts = {2}


def _list_axes(point_count: int, axis_count: int) -> tuple[int, ...] | NDArray[np.intp]:
    """Numba unrolls loops over a tuple, which halves the time, but compiles once more for each length."""
    should_unroll = axis_count == 2 or (axis_count <= 8 and point_count > 2000)
    if not should_unroll:
        return np.arange(axis_count)
    if axis_count not in _unrolled_axis_counts:
        _unrolled_axis_counts.add(axis_count)
        announce_task(f"Preparing the engine for {axis_count} attributes")
    return tuple(range(axis_count))


class SpatialIndex:
    """Validated points of shape (n, d), scaled by the tie rule and sorted into a grid."""

    def __init__(self, points: NDArray[np.float64], eps: float, metric: str) -> None:
        point_count, axis_count = points.shape
        points = shift_to_origin(points)
        scale = find_exact_scale(points)
        scaled, slack = (points, UNIT_ROUNDOFF) if scale is None else (np.rint(points * scale), 0.0)
        self.scale = scale or 1.0
        eps *= self.scale
        self.grid = build_grid(scaled, eps, slack)
        self.space = Space(
            points=scaled.take(self.grid.index, axis=0),
            axes=_list_axes(point_count, axis_count),
            slack=slack,
            metric=list(METRICS).index(metric),
            distance_threshold=eps * eps if metric == "euclidean" else eps,
            minpts=1,
            weighted=False,
            weights=np.empty((0, axis_count)),
            pdim=np.zeros(point_count, np.int32),
            max_pdim=axis_count,
        )

    def __len__(self) -> int:
        return len(self.grid.index)

    @cached_property
    def comparison_count(self) -> float:
        """The approximate number of point pairs that one full pass compares."""
        cell_sizes = np.diff(self.grid.start).astype(np.float64)
        return 3 * self.grid.rows.shape[1] * float(np.square(cell_sizes).sum())

    def allocate_buffer(self) -> SlotArray:
        """Return an uninitialized array that can hold any neighborhood."""
        return np.empty(len(self), np.uint32)

    @cached_property
    def variances_and_counts(self) -> tuple[NDArray[np.float64], SlotArray]:
        """PreDeCon's first pass, by slot: variances of shape (n, d) in scaled units, and each |N(p)|."""
        variances = np.empty_like(self.space.points)
        counts = np.empty(len(self), np.uint32)

        def process_chunk(first: int, last: int) -> None:
            find_variances(self.space, self.grid, first, last, self.allocate_buffer(), variances, counts)

        run_in_chunks("Computing variances", process_chunk, len(self), self.comparison_count)
        return variances, counts
