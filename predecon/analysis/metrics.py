"""Measures of a clustering, and of the agreement between two."""

import numpy as np
from numpy.typing import NDArray

from predecon.core.run import Run
from predecon.data.dataset import Dataset

type Labels = NDArray[np.intp]


def count_overlaps(first: Labels, second: Labels) -> tuple[Labels, Labels, Labels]:
    """Return three arrays: each pair of labels that occurs, and its number of points."""
    width = int(second.max(initial=0)) + 2
    pairs, counts = np.unique((first + 1) * width + second + 1, return_counts=True)
    return pairs // width - 1, pairs % width - 1, counts


def compute_adjusted_rand(first: Labels, second: Labels) -> float:
    """Return Hubert and Arabie's index: 1 for equal groupings, about 0 for chance. Noise is one group."""

    def count_pairs(sizes: Labels) -> int:
        return int(sizes @ (sizes - 1)) // 2

    in_both = count_pairs(count_overlaps(first, second)[2])
    in_first, in_second = (count_pairs(np.bincount(labels + 1)) for labels in (first, second))
    if in_both == in_first == in_second:
        return 1.0
    by_chance = in_first * in_second / (len(first) * (len(first) - 1) / 2)
    return (in_both - by_chance) / ((in_first + in_second) / 2 - by_chance)


def count_cluster_sizes(run: Run) -> NDArray[np.intp]:
    return np.bincount(run.labels + 1, minlength=1)[1:]


def compute_noise_share(run: Run) -> float:
    return float(np.count_nonzero(run.labels < 0) / max(len(run.labels), 1))


def drop_small_clusters(run: Run) -> Labels:
    """Return run.labels with -1 for clusters smaller than max(2, 2% of the point count)."""
    is_kept = np.append(count_cluster_sizes(run) >= max(0.02 * len(run.labels), 2), False)
    return np.where(is_kept[run.labels], run.labels, -1)


def compute_class_agreement(dataset: Dataset, run: Run) -> float:
    """Return the adjusted Rand index against the true classes, which the data set must have.

    Each noise point is a group of its own unless its true class is noise, so a class lost to noise lowers the score.
    """
    assert dataset.class_labels is not None
    is_lost = (run.labels < 0) & ~dataset.is_true_noise
    labels = np.where(is_lost, run.cluster_count + np.arange(len(is_lost)), run.labels)
    return compute_adjusted_rand(dataset.class_labels, labels)
