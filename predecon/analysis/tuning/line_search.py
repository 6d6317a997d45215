"""Searching for the PreDeCon setting that best describes the points as axis-parallel lines in noise."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import RunCache
from predecon.analysis.metrics import count_cluster_sizes
from predecon.analysis.tuning.ranges import round_eps, round_significant
from predecon.core.parameters import Parameters
from predecon.core.search.k_distance import compute_k_distances

type Coordinates = NDArray[np.float64]
_COARSE_SAMPLE_SIZE = 600  # the coarse search looks at this many points
_STRIDES = np.array([1.17, 1.1, 1.6, 1.5])  # for eps, delta over eps squared, kappa and minpts
_TRIALS_PER_ROUND = 9  # around each of the best candidates
_CLUSTER_PENALTY = 10  # on top of a box's own parameters, or a line cut into pieces would fit better than a whole one
_MIN_ASPECT_RATIO = 6  # a line is this many times longer than wide


class Fit(NamedTuple):
    gain: float  # in log-likelihood over pure noise, minus a penalty for each cluster
    share_in_lines: float


class _Search:
    def __init__(self, points: Coordinates, resolution: float) -> None:
        self.points = points
        self.resolution = resolution
        self.run_cache = RunCache(points)
        self.spans = np.maximum(np.ptp(points, axis=0), resolution)
        self.fits: dict[Parameters, Fit] = {}
        self.rng = np.random.default_rng(0)

    def _compute_fit(self, parameters: Parameters) -> Fit:
        """Model each cluster as a uniformly filled box, and the noise as uniform over the bounding box."""
        run = self.run_cache.get_run(parameters)
        size = len(self.points)
        sizes = count_cluster_sizes(run)
        if not len(sizes):
            return Fit(0, 0)
        noise = size - int(sizes.sum())
        starts = np.cumsum(sizes) - sizes
        grouped = self.points[np.argsort(run.labels, kind="stable")[noise:]]
        means = np.add.reduceat(grouped, starts) / sizes[:, None]
        spreads = np.add.reduceat((grouped - np.repeat(means, sizes, axis=0)) ** 2, starts) / sizes[:, None]
        sides = np.minimum(np.sqrt(12 * spreads + self.resolution**2), self.spans)
        log_densities = np.log(sizes / size) + np.log(self.spans / sides).sum(axis=1)
        extra_penalty = _CLUSTER_PENALTY * min(size / 300, 1)  # the likelihood of few points could not outweigh it
        penalty = len(sizes) * (2 * len(self.spans) + 1 + extra_penalty) * math.log(size) / 2
        gain = sizes @ log_densities + noise * math.log(max(noise, 1) / size) - penalty
        return Fit(float(gain), float(sizes[sides.max(axis=1) > _MIN_ASPECT_RATIO * sides.min(axis=1)].sum() / size))

    def evaluate_candidate(self, eps: float, share: float, kappa: float, minpts: float) -> None:
        eps = round_eps(eps)
        parameters = Parameters(
            eps, max(round(minpts), 3), round_significant(share * eps**2, 3), max(round_significant(kappa), 1)
        )
        if parameters not in self.fits:
            self.fits[parameters] = self._compute_fit(parameters)

    def list_best(self, count: int) -> list[Parameters]:
        return sorted(self.fits, key=self.fits.__getitem__, reverse=True)[:count]

    def search_around(self, start: Parameters, stride: float) -> None:
        """Step in random directions, because a better setting often needs two parameters to change together."""
        center = np.array([start.eps, (start.delta or 0) / start.eps**2, start.kappa, start.minpts])
        for factors in _STRIDES ** (stride * self.rng.normal(size=(_TRIALS_PER_ROUND, 4))):
            self.evaluate_candidate(*center * factors)


def sample_points(points: Coordinates, max_count: int) -> Coordinates:
    return np.random.default_rng(0).permutation(points)[:max_count] if len(points) > max_count else points


def _estimate_resolution(points: Coordinates) -> float:
    """Return the smallest gap on any axis. Rounded measurements form rows that are not lines."""
    return float(min(np.diff(np.unique(column)).min(initial=np.inf) for column in points.T))


def search_lines(points: Coordinates) -> tuple[Parameters, float] | None:
    """Return the best parameters and the share of points in thin clusters, or None if that is below 40%."""
    coarse_points = sample_points(points, _COARSE_SAMPLE_SIZE)
    spacings = compute_k_distances(coarse_points, 3)
    if len(points) < 4 or not spacings.any():
        return None
    extent = float(np.ptp(np.quantile(points, [0.01, 0.99], axis=0), axis=0).max())
    spacing = float(np.median(spacings[spacings > 0]))
    if not extent:
        return None

    resolution = max(spacing / 20, _estimate_resolution(points) if len(points) > 50 else 0)
    search = _Search(coarse_points, resolution)
    for eps in np.geomspace(min(spacing * (1.01 if len(coarse_points) <= 50 else 2), extent / 4), extent / 4, 9):
        neighbor_count = len(coarse_points) * eps / extent / 4  # about the neighbors of a point on one of a few lines
        for share, kappa, minpts in product(
            (0.06, 0.12, 0.17, 0.22), (25, 70, 250), (neighbor_count / 12, neighbor_count / 4, neighbor_count / 1.5)
        ):
            search.evaluate_candidate(eps, share, kappa, minpts)
    for stride in 1.5, 1, 1, 0.5, 0.5:
        for candidate in search.list_best(5):
            search.search_around(candidate, stride)

    if len(coarse_points) < len(points):
        coarse_best = search.list_best(8)
        search = _Search(points, resolution)
        for candidate in coarse_best:
            share = (candidate.delta or 0) / candidate.eps**2
            search.evaluate_candidate(
                candidate.eps, share, candidate.kappa, candidate.minpts * len(points) / len(coarse_points)
            )
        for stride in 1.5, 1, 0.5:
            for candidate in search.list_best(2):
                search.search_around(candidate, stride)
    [best] = search.list_best(1)
    return (best, search.fits[best].share_in_lines) if search.fits[best].share_in_lines >= 0.4 else None
