"""The numbers behind a run's decisions, computed on demand with the same definitions."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from predecon.core.definitions import (
    EUCLIDEAN,
    Space,
    compute_axis_gap,
    compute_directed_distance,
    compute_distance,
    compute_weighted_distance,
    is_weighted_neighbor,
    is_within_eps,
)
from predecon.core.runtime.jit import compiled, inlined, to_unsigned
from predecon.core.runtime.parallel import run_in_chunks
from predecon.core.search.grid import Grid, SlotArray
from predecon.core.search.neighbors import find_neighbors
from predecon.core.search.spatial_index import SpatialIndex
from predecon.core.ties import is_tie

type IndexArray = NDArray[np.intp]
NO_POINT_INDEX = -1


class Distances(NamedTuple):
    """One kind of distance. Each array has shape (pair_count,)."""

    value: NDArray[np.float64]
    within: NDArray[np.bool_]  # at most eps
    tie: NDArray[np.bool_]  # exactly eps


@dataclass(frozen=True)
class PairDistances:
    """The gaps and distances of pairs (p, q). For DBSCAN the four distances are equal."""

    gaps: NDArray[np.float64]  # shape (pair_count, d)
    plain: Distances
    outward: Distances  # by p's weights
    inward: Distances  # by q's weights
    weighted: Distances


class NeighborhoodStatistics(NamedTuple):
    """Arrays of shape (n,), indexed by point. A neighbor is NO_POINT_INDEX where there is none."""

    neighbor_count: NDArray[np.int32]  # |N(p)|
    weighted_count: NDArray[np.int32]
    rejected_neighbor: NDArray[np.int32]  # the nearest that is no weighted neighbor, with other weights if any has
    neighbor_on_eps: NDArray[np.int32]  # a neighbor at exactly eps
    weighted_neighbor_on_eps: NDArray[np.int32]  # a neighbor that only the weights put at exactly eps


@compiled
def _measure_pairs(space: Space, ps: SlotArray, qs: SlotArray, gaps: NDArray[np.float64], distances: Distances) -> None:
    for pair in range(len(ps)):
        p, q = ps[pair], qs[pair]
        for axis in range(len(space.axes)):
            gaps[pair, axis] = compute_axis_gap(space, p, q, axis)
        outward, inward = compute_directed_distance(space, p, q), compute_directed_distance(space, q, p)
        for kind, distance in enumerate(
            (compute_distance(space, p, q), outward, inward, compute_weighted_distance(space, p, q))
        ):
            distances.value[kind, pair] = distance
            distances.within[kind, pair] = is_within_eps(space, distance)
            distances.tie[kind, pair] = is_tie(distance, space.distance_threshold, len(space.axes))


@compiled
def _list_pairs(space: Space, grid: Grid, ps: SlotArray, weighted: bool, buffer: SlotArray, pairs: SlotArray) -> int:
    """Write as many (point, neighbor) pairs as fit into `pairs`, and return the total number of pairs."""
    count = 0
    for p in ps:
        for q in buffer[: find_neighbors(space, grid, p, buffer)]:
            if not weighted or is_weighted_neighbor(space, p, q):
                if count < len(pairs):
                    pairs[count, 0], pairs[count, 1] = grid.index[p], grid.index[q]
                count += 1
    return count


@inlined
def _have_equal_weights(space: Space, p: int, q: int) -> bool:
    is_equal = True
    for axis in range(len(space.axes)):
        is_equal &= space.weights[p, axis] == space.weights[q, axis]
    return is_equal


@compiled
def _collect_statistics(
    space: Space, grid: Grid, first: int, last: int, buffer: SlotArray, statistics: NeighborhoodStatistics
) -> None:
    for slot in range(first, last):
        p = to_unsigned(slot)
        point = grid.index[slot]
        neighbor_count = find_neighbors(space, grid, p, buffer)
        weighted_count = 0
        min_distance = min_distance_other_weights = np.inf
        for q in buffer[:neighbor_count]:
            distance = compute_weighted_distance(space, p, q)
            if is_within_eps(space, distance):
                weighted_count += 1
            elif distance < min_distance_other_weights and not _have_equal_weights(space, p, q):
                min_distance_other_weights = distance
                statistics.rejected_neighbor[point] = grid.index[q]
            elif distance < min_distance and min_distance_other_weights == np.inf:
                min_distance = distance
                statistics.rejected_neighbor[point] = grid.index[q]
            if is_tie(compute_distance(space, p, q), space.distance_threshold, len(space.axes)):
                statistics.neighbor_on_eps[point] = grid.index[q]
            elif is_tie(distance, space.distance_threshold, len(space.axes)):
                statistics.weighted_neighbor_on_eps[point] = grid.index[q]
        statistics.neighbor_count[point] = neighbor_count
        statistics.weighted_count[point] = weighted_count


class Evidence:
    """Takes and returns points as input indices, and distances in the input's units."""

    def __init__(self, index: SpatialIndex, space: Space, eps: float) -> None:
        self._index = index
        self._space = space
        self._eps = eps

    def _to_slots(self, points: ArrayLike) -> SlotArray:
        return self._index.grid.slot[np.asarray(points, np.intp).ravel()]

    def list_pairs(self, points: ArrayLike, *, weighted: bool) -> tuple[IndexArray, IndexArray]:
        """Return two sorted arrays that pair each of the points with each of its neighbors, itself included."""
        index = self._index
        slots = self._to_slots(points)
        pair_count = min(len(index), 1024) + 16 * len(slots)
        pairs = np.empty((0, 2), np.uint32)
        while pair_count > len(pairs):
            pairs = np.empty((pair_count, 2), np.uint32)
            pair_count = _list_pairs(self._space, index.grid, slots, weighted, index.allocate_buffer(), pairs)
        keys = pairs[:pair_count, 0].astype(np.intp) * len(index) + pairs[:pair_count, 1]
        return np.divmod(np.sort(keys), max(len(index), 1))

    def list_neighbors(self, point: int, *, weighted: bool = False) -> IndexArray:
        return self.list_pairs(point, weighted=weighted)[1]

    def measure_pairs(self, ps: ArrayLike, qs: ArrayLike) -> PairDistances:
        """Return the distances from ps[i] to qs[i]. Either argument may be a single point."""
        starts, ends = (self._to_slots(points) for points in np.broadcast_arrays(ps, qs))
        shape = (4, len(starts))
        gaps = np.empty((len(starts), len(self._space.axes)))
        scaled = Distances(np.empty(shape), np.empty(shape, bool), np.empty(shape, bool))
        _measure_pairs(self._space, starts, ends, gaps, scaled)
        values = (np.sqrt(scaled.value) if self._space.metric == EUCLIDEAN else scaled.value) / self._index.scale
        values = clamp_to_threshold_side(values, self._eps, scaled.within, scaled.tie)
        return PairDistances(gaps / self._index.scale, *map(Distances, values, scaled.within, scaled.tie, strict=True))

    @cached_property
    def statistics(self) -> NeighborhoodStatistics:
        index = self._index
        statistics = NeighborhoodStatistics(
            *np.full((len(NeighborhoodStatistics._fields), len(index)), NO_POINT_INDEX, np.int32)
        )

        def process_chunk(first: int, last: int) -> None:
            _collect_statistics(self._space, index.grid, first, last, index.allocate_buffer(), statistics)

        run_in_chunks("Counting neighbors", process_chunk, len(index), index.comparison_count)
        return statistics


def clamp_to_threshold_side(
    values: NDArray[np.float64], threshold: float, within: NDArray[np.bool_], tie: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Return the values to report: rounding never puts one on the wrong side of the threshold."""
    beyond = np.maximum(values, np.nextafter(threshold, np.inf))
    return np.where(tie, threshold, np.where(within, np.minimum(values, threshold), beyond))
