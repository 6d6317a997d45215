"""Implementations as students write them. None shares code with the engine."""

import math
import random

import numpy as np
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import DBSCAN


def build_loop_solution(*mistakes, is_shuffled=False):
    """The paper's loop in plain Python. It also knows some mistakes that have no name."""

    def cluster_points(points, eps, minpts, delta=None, kappa=1):
        points = points.tolist()

        def is_close(p, q, weights=(1, 1)):
            total = sum(weight * (a - b) ** 2 for weight, a, b in zip(weights, points[p], points[q], strict=True))
            distance = total if "squared_distance" in mistakes else math.sqrt(total)
            if "manhattan" in mistakes:
                distance = sum(abs(a - b) for a, b in zip(points[p], points[q], strict=True))
            return distance < eps if "strict_eps" in mistakes else distance <= eps

        def get_weight(p, axis):
            values = [points[q][axis] for q in neighbors[p]] or [points[p][axis]]
            center = sum(values) / len(values) if "variance_about_mean" in mistakes else points[p][axis]
            variance = sum((value - center) ** 2 for value in values) / len(values)
            if "deviation" in mistakes:
                variance **= 0.5
            is_low = variance < delta if "strict_delta" in mistakes else variance <= delta
            return kappa if is_low != ("weights_swapped" in mistakes) else 1

        indices = list(range(len(points)))
        neighbors = [
            [q for q in indices if is_close(p, q) and (p != q or "self_not_counted" not in mistakes)] for p in indices
        ]
        if delta is not None and "no_weights" not in mistakes:
            weights = [[get_weight(p, axis) for axis in (0, 1)] for p in indices]
            neighbors = [
                [
                    q
                    for q in neighbors[p]
                    if is_close(p, q, weights[p]) and ("one_direction" in mistakes or is_close(p, q, weights[q]))
                ]
                for p in indices
            ]
        if is_shuffled:
            random.Random(len(points)).shuffle(indices)
        labels = [None] * len(points)
        for seed in indices:
            if labels[seed] is not None:
                continue
            labels[seed] = -1 if len(neighbors[seed]) < minpts else 100 + seed
            stack = [seed] if labels[seed] >= 0 else []
            while stack:
                for q in neighbors[stack.pop()]:
                    if labels[q] is None or (labels[q] == -1 and "border_left_as_noise" not in mistakes):
                        labels[q] = labels[seed]
                        if "no_expansion" not in mistakes and (
                            len(neighbors[q]) >= minpts or "expands_from_border" in mistakes
                        ):
                            stack.append(q)
        return labels

    return cluster_points


def compute_weighted_distances(points, eps, delta, kappa):
    gaps = points[:, None] - points[None]
    is_near = np.linalg.norm(gaps, axis=2) <= eps
    variances = (gaps**2 * (is_near / is_near.sum(axis=1, keepdims=True))[..., None]).sum(axis=1)
    directed = np.linalg.norm(gaps * np.sqrt(np.where(variances <= delta, kappa, 1))[:, None], axis=2)
    return np.maximum(directed, directed.T)


def cluster_by_components(points, eps, minpts, delta=0, kappa=1):
    """Connected components of the core points. A shared border point goes to the last cluster."""
    is_near = compute_weighted_distances(points, eps, delta, kappa) <= eps
    is_core = is_near.sum(axis=1) >= minpts
    components = connected_components(is_near & is_core & is_core[:, None])[1]
    return np.where(is_near & is_core, components, -1).max(axis=1)


def cluster_with_scikit_learn(points, eps, minpts, delta=None, kappa=None):
    if delta is None:
        return DBSCAN(eps, min_samples=minpts).fit_predict(points)
    distances = compute_weighted_distances(points, eps, delta, kappa)
    return DBSCAN(eps, min_samples=minpts, metric="precomputed").fit_predict(distances)
