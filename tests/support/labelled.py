"""Seeded data sets with true classes, for judging suggestions."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import make_blobs, make_moons

from predecon import dbscan, predecon, suggest
from predecon.analysis.metrics import compute_adjusted_rand

type Labelled = tuple[NDArray[np.float64], NDArray[np.intp]]


def make_labelled_lines(size: int, rng: np.random.Generator) -> Labelled:
    """Two to four lines, horizontal and vertical in turn and often crossing, in 5 to 20% noise."""
    count, noise = rng.integers(2, 5), int(size * rng.uniform(0.05, 0.2))
    labels = np.arange(size - noise) % count
    offsets = np.column_stack([rng.permutation([2.0, 4, 6, 8]) for _ in range(2)]).ravel() + rng.uniform(-0.5, 0.5, 8)
    along = rng.uniform(rng.uniform(0, 3, count)[labels], rng.uniform(7, 10, count)[labels])
    points = np.column_stack([along, rng.normal(offsets[labels], rng.uniform(0.02, 0.1))])
    points[labels % 2 == 1] = points[labels % 2 == 1, ::-1]
    return np.vstack([points, rng.uniform(0, 10, (noise, 2))]), np.append(labels, [-1] * noise)


def make_labelled_moons(size: int, rng: np.random.Generator) -> Labelled:
    return make_moons(size, noise=rng.uniform(0.03, 0.09), random_state=rng.integers(2**31))


def make_labelled_blobs(size: int, rng: np.random.Generator) -> Labelled:
    """Two to six blobs whose centers are at least five standard deviations apart."""
    while True:
        centers = rng.uniform(-10, 10, (rng.integers(2, 7), 2))
        if (np.hypot(*(centers[:, None] - centers).T) + 99 * np.eye(len(centers))).min() > 5:
            spreads = rng.uniform(0.6, 1, len(centers))
            return make_blobs(size, centers=centers, cluster_std=spreads, random_state=rng.integers(2**31))


def score_suggestion(make: Callable[[int, np.random.Generator], Labelled], seed: int) -> tuple[float, float]:
    """The adjusted Rand index and the seconds taken, at a size and scale that the seed picks."""
    rng = np.random.default_rng(seed)
    points, truth = make(int(rng.choice([300, 600, 1000, 2000])), rng)
    points = points * 10 ** rng.uniform(-3, 4)
    started = time.perf_counter()
    setting = suggest(points, "predecon" if make is make_labelled_lines else "dbscan")
    seconds = time.perf_counter() - started
    run = predecon(points, **setting) if make is make_labelled_lines else dbscan(points, **setting)
    return compute_adjusted_rand(truth, run.labels), seconds
