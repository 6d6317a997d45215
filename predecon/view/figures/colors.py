"""Assigning colors to clusters. In order of priority:

1. The first PreDeCon cluster inside a DBSCAN cluster has that cluster's color, since the two start together.
2. Adjacent clusters differ in color, and up to COLOR_COUNT clusters all do.
3. A cluster keeps the color that its points had before the last change.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.analysis.metrics import count_overlaps
from predecon.core.loop import NOISE
from predecon.core.run import Run
from predecon.data.dataset import compute_locations
from predecon.view.figures.styles import COLOR_COUNT, NO_COLOR, StyleCodes, encode_styles

_MAX_CELLS_PER_AXIS = 100  # clusters closer than one cell, which is at least eps wide, are adjacent


class Coloring(NamedTuple):
    labels: NDArray[np.intp]
    colors: NDArray[np.intp]  # by cluster, and last for noise

    @property
    def point_colors(self) -> NDArray[np.intp]:
        return self.colors[self.labels]

    def encode_result(self, run: Run) -> StyleCodes:
        return encode_styles(run.role_codes, self.point_colors)


def find_adjacent_clusters(points: NDArray[np.float64], run: Run) -> list[set[int]]:
    """Return, for each cluster, the clusters that have a core point in the same or a neighboring grid cell."""
    cell_size = max(run.parameters.eps, np.ptp(points, axis=0).max() / _MAX_CELLS_PER_AXIS)
    cells = ((points[run.core] - points.min(axis=0)) // cell_size).astype(np.intp)
    row_length = _MAX_CELLS_PER_AXIS + 3
    occupied = np.unique((cells @ [row_length, 1]) * run.cluster_count + run.labels[run.core])
    cell_keys, clusters = np.divmod(occupied, run.cluster_count)
    adjacent: list[set[int]] = [set() for _ in range(run.cluster_count)]
    for first_offset, last_offset in (0, 1), (row_length - 1, row_length + 1):
        starts = np.searchsorted(cell_keys, cell_keys + first_offset)
        counts = np.searchsorted(cell_keys, cell_keys + last_offset, "right") - starts
        for shift in range(min(int(counts.max()), 4 * COLOR_COUNT)):
            has_more = counts > shift
            pairs = np.unique(clusters[has_more] * run.cluster_count + clusters[starts[has_more] + shift])
            for first, second in zip(*(part.tolist() for part in np.divmod(pairs, run.cluster_count)), strict=True):
                if first != second:
                    adjacent[first].add(second)
                    adjacent[second].add(first)
    return adjacent


def _list_previous_colors(run: Run, previous: Coloring) -> list[tuple[int, int]]:
    """Return (cluster, color) for each overlap with a previous cluster, the highest Jaccard index first."""
    ours, theirs, shared = count_overlaps(run.labels, previous.labels)
    union = np.bincount(run.labels + 1)[ours + 1] + np.bincount(previous.labels + 1)[theirs + 1] - shared
    order = np.argsort(-shared / union, kind="stable")
    order = order[(ours[order] >= 0) & (theirs[order] >= 0)]
    return list(zip(ours[order].tolist(), previous.colors[theirs[order]].tolist(), strict=True))


def _inherit_colors(run: Run, dbscan_coloring: Coloring) -> dict[int, int]:
    """A PreDeCon core point is core for DBSCAN too, so each PreDeCon cluster starts inside one DBSCAN cluster."""
    first_core = np.unique(run.labels[run.core], return_index=True)[1]
    parents, clusters = np.unique(dbscan_coloring.labels[run.core][first_core], return_index=True)
    return dict(zip(clusters.tolist(), dbscan_coloring.colors[parents].tolist(), strict=True))


def _color_clusters(
    points: NDArray[np.float64], run: Run, previous: Coloring | None, dbscan_coloring: Coloring | None
) -> Coloring:
    if run.cluster_count <= COLOR_COUNT:
        adjacent = [set(range(run.cluster_count))] * run.cluster_count
    else:
        adjacent = find_adjacent_clusters(points, run)
    chosen = _inherit_colors(run, dbscan_coloring) if dbscan_coloring else {}
    use_counts = Counter(chosen.values())
    for cluster, color in _list_previous_colors(run, previous) if previous else []:
        # Without a quota, all pieces of one cluster would keep its color.
        has_quota = use_counts[color] <= run.cluster_count // COLOR_COUNT
        # A few clusters return to the palette's first colors, which are the most distinct.
        is_distinct = color <= run.cluster_count
        if cluster not in chosen and has_quota and is_distinct and color not in map(chosen.get, adjacent[cluster]):
            chosen[cluster] = color
            use_counts[color] += 1
    dbscan_colors = set(dbscan_coloring.colors.tolist()) if dbscan_coloring else set()
    for cluster in sorted(range(run.cluster_count), key=lambda cluster: -len(adjacent[cluster])):
        if cluster not in chosen:
            conflicts = list(map(chosen.get, adjacent[cluster]))
            ranks = [
                (conflicts.count(color), use_counts[color], color in dbscan_colors) for color in range(COLOR_COUNT)
            ]
            chosen[cluster] = ranks.index(min(ranks))
            use_counts[chosen[cluster]] += 1
    return Coloring(run.labels, np.array([*map(chosen.get, range(run.cluster_count)), NO_COLOR]))


class ClusterColorAssigner:
    """Remembers its last colorings, so that clusters keep their colors across changes."""

    def __init__(self) -> None:
        self._locations = np.empty(0, complex)
        self._colorings: dict[str, Coloring] = {}

    def _transfer_colorings(self, locations: NDArray[np.complex128]) -> dict[str, Coloring]:
        """Return the last colorings, indexed by the new points. A point that has moved counts as noise."""
        if np.array_equal(locations, self._locations):
            return self._colorings
        if not len(self._locations):
            return {}
        order = self._locations.argsort()
        old_indices = order[np.searchsorted(self._locations[order], locations).clip(max=len(order) - 1)]
        is_unmoved = self._locations[old_indices] == locations
        return {
            name: Coloring(np.where(is_unmoved, old.labels[old_indices], NOISE), old.colors)
            for name, old in self._colorings.items()
        }

    def assign_colors(
        self, comparison: Comparison, identities: NDArray[np.float64] | None = None
    ) -> dict[str, Coloring]:
        """Return a coloring for each algorithm. Points are recognized by their coordinates, or by `identities`."""
        points = comparison.dataset.plane_points
        locations = compute_locations(comparison.dataset.points if identities is None else identities)
        previous = self._transfer_colorings(locations)
        colorings: dict[str, Coloring] = {}
        for algorithm, run in comparison.run_by_algorithm.items():
            colorings[algorithm] = _color_clusters(points, run, previous.get(algorithm), colorings.get("dbscan"))
        self._locations = locations
        self._colorings = previous | colorings
        return colorings
