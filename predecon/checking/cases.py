"""Inputs for an implementation. Plain floating point decides each of their comparisons exactly."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.core.clustering import run_clustering
from predecon.core.parameters import Parameters
from predecon.core.run import Run
from predecon.exercises.generator import draw_grid_points

_SMALL_CASE_COUNT = 300


class Case(NamedTuple):
    points: NDArray[np.float64]
    parameters: Parameters

    def run_engine(self) -> Run:
        return run_clustering(self.points, self.parameters)


def is_exact_in_floats(run: Run) -> bool:
    """For whole-number points, a variance that ties with delta is exact only if it is divided by a power of two."""
    if not run.weighted:
        return True
    counts = run.evidence.statistics.neighbor_count[run.on_delta.any(axis=1)]
    return not (counts & (counts - 1)).any()


def _draw_parameters(random: Random, algorithm: str) -> Parameters:
    """Each value is a binary fraction, and kappa a square, so that a tie survives a square root."""
    eps = random.choice([1, 1, 1.5, 2, 2, 2.5, 3])
    minpts = random.choice([1, 2, 3, 3, 3, 4, 4, 5])
    if algorithm == "dbscan":
        return Parameters(eps, minpts)
    return Parameters(eps, minpts, random.choice([0.125, 0.25, 0.25, 0.5, 0.75, 1]), random.choice([4, 16, 100]))


def iterate_cases(algorithm: str) -> Iterator[Case]:
    """Yield the same cases each time: small ones first, and then some with duplicates, negative values and size."""
    random = Random(0)
    for index in range(_SMALL_CASE_COUNT):
        points = draw_grid_points(random, 5 + index // 15, [])
        random.shuffle(points)
        yield Case(np.array(points, float), _draw_parameters(random, algorithm))
    for size in 1, 2, 10, 20, 30, 60, 100, 150:
        side = round(size**0.5)
        coordinates = [[random.randint(-side, side) for _ in range(2)] for _ in range(size)]
        yield Case(np.array(coordinates + coordinates[: size // 5], float), _draw_parameters(random, algorithm))


def shrink_case[Failure](case: Case, failure: Failure, retry: Callable[[Case], Failure | None]) -> tuple[Case, Failure]:
    """Remove points for as long as `retry` still returns a failure."""
    chunk_size = max(len(case.points) // 2, 1)
    while True:
        size_before = len(case.points)
        start = 0
        while start < len(case.points) and chunk_size < len(case.points):
            smaller = case._replace(points=np.delete(case.points, np.s_[start : start + chunk_size], axis=0))
            if smaller_failure := retry(smaller):
                case = smaller
                failure = smaller_failure
            else:
                start += chunk_size
        if chunk_size == 1 and len(case.points) == size_before:
            return case, failure
        chunk_size = max(chunk_size // 2, 1)
