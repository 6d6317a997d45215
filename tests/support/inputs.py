"""Seeded inputs for tests and benchmarks. Each kind keeps its density as it grows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Case = tuple[NDArray[np.float64], dict[str, Any]]


def _finish_case(points: NDArray[np.float64], rng: np.random.Generator) -> Case:
    return rng.permutation(points).round(6), {"eps": 1, "minpts": 8, "delta": 0.05, "kappa": 100}


def make_strips(size: int, seed: int = 0) -> Case:
    """Axis-parallel strips of 500 points and length 50, in 10% noise."""
    rng = np.random.default_rng(seed)
    side = 1.5 * np.sqrt(size) + 20
    on_strips = size * 9 // 10
    strip = np.arange(on_strips) // 500
    offsets = np.column_stack([rng.uniform(-25, 25, on_strips), rng.normal(0, 0.05, on_strips)])
    offsets[strip % 2 == 1] = offsets[strip % 2 == 1, ::-1]
    points = rng.uniform(0, side, (strip.max() + 1, 2))[strip] + offsets
    return _finish_case(np.vstack([points, rng.uniform(0, side, (size - on_strips, 2))]), rng)


def make_dense_blobs(size: int, seed: int = 0) -> Case:
    """Gaussian blobs of 5,000 points, with about 400 neighbors each."""
    rng = np.random.default_rng(seed)
    count = max(size // 5000, 1)
    centers = rng.uniform(0, 30 * np.sqrt(count), (count, 2))
    return _finish_case(centers[np.arange(size) % count] + rng.normal(0, 1.75, (size, 2)), rng)


def make_uniform(size: int, seed: int = 0) -> Case:
    """Uniform noise with about 7 neighbors each."""
    rng = np.random.default_rng(seed)
    return _finish_case(rng.uniform(0, np.sqrt(size / 2), (size, 2)), rng)


def make_clustered_6d(size: int, seed: int = 0) -> Case:
    rng = np.random.default_rng(seed)
    return _finish_case(rng.uniform(0, 20, (20, 6))[np.arange(size) % 20] + rng.normal(0, 0.5, (size, 6)), rng)


def make_uniform_6d(size: int, seed: int = 0) -> Case:
    rng = np.random.default_rng(seed)
    return _finish_case(rng.uniform(0, size ** (1 / 6), (size, 6)), rng)
