"""Common mistakes. Each function returns what a student who makes it would get from one point's evidence."""

import numpy as np
from numpy.typing import NDArray

from predecon.core.definitions import compute_weights, find_preferred_axes
from predecon.core.run import Run
from predecon.core.ties import is_at_most
from predecon.data.dataset import Dataset

MISTAKES = {
    "itself": "The point did not count itself. It belongs to its own neighborhood.",
    "strict": "That is what < gives. The test is ≤, so a neighbor at exactly ε counts.",
    "strict delta": "That is what < gives. The test is ≤, so a variance of exactly δ gets the weight κ.",
    "mean": "That is the variance about the neighbors' mean. PreDeCon takes it about the point itself.",
    "swapped": "The weights are swapped. κ goes to the axis with the low variance.",
    "one way": "That is one direction only. Measure with both points' weights, and take the maximum.",
    "root": "The root is forgotten. The distance is the square root of the sum.",
    "reversed": "That holds in the other direction. Reachability is not symmetric: a chain must begin at a core point.",
    "not core": "Those are the points that are not core. One that a core point reaches is border, not noise.",
    "cores only": "Those are the core points alone. A border point belongs to the cluster that reaches it.",
    "shared": "Two clusters reach one border point. It stays with the first to reach it, in the visiting order.",
    "for now": "Those were marked as noise at first, but a core point reaches some of them later.",
}

# By kind of question, for an answer that no known mistake explains.
GENERAL_HINTS = {
    "core": "List the points that count as its neighbors, itself included, and compare their number with minpts.",
    "weights": "For each axis, average the squared gaps to all points within ε. A variance of at most δ gets κ.",
    "distance": "Start from the gap along each axis. For PreDeCon, find both points' weights first.",
    "reachable": "Look for a chain of neighbors in which every point but the last is core.",
    "noise": "Find the core points first. Noise is whatever none of them reaches.",
    "clusters": "Join the core points that are neighbors, and then add the points that they reach.",
}


def compute_mistaken_distances(run: Run, point: int, others: NDArray[np.intp]) -> dict[str, list[NDArray[np.float64]]]:
    """Return, by mistake, the distances to the others for each way in which it can be made."""
    measures = run.evidence.measure_pairs(point, others)
    by_mistake = {"root": [measures.weighted.value**2]} if run.parameters.metric == "euclidean" else {}
    if run.weighted:
        swapped = [np.where(run.preferred[owner], 1, run.parameters.kappa) for owner in (point, others)]
        directed = [np.sqrt((weights * measures.gaps**2).sum(axis=1)) for weights in swapped]
        by_mistake = {
            "one way": [measures.outward.value, measures.inward.value],
            **by_mistake,
            "swapped": [np.maximum(*directed)],
        }
    return by_mistake


def find_mistaken_neighborhoods(run: Run, point: int) -> dict[str, NDArray[np.intp]]:
    """Return, by mistake, the neighbors that would be counted for the core test."""
    neighbors = run.evidence.list_neighbors(point)
    measures = run.evidence.measure_pairs(point, neighbors)
    weighted = measures.weighted
    dimension = measures.gaps.shape[1]
    neighborhoods = {
        "itself": neighbors[weighted.within & (neighbors != point)],
        "strict": neighbors[weighted.within & ~weighted.tie],
    }
    return neighborhoods | {
        mistake: neighbors[is_at_most(distances[0], run.parameters.eps, dimension)]
        for mistake, distances in compute_mistaken_distances(run, point, neighbors).items()
    }


def compute_mistaken_variances(run: Run, dataset: Dataset, point: int) -> dict[str, NDArray[np.float64]]:
    neighbors = run.evidence.list_neighbors(point)
    measures = run.evidence.measure_pairs(point, neighbors)
    squares = measures.gaps**2
    return {
        "itself": squares.sum(axis=0) / max(len(neighbors) - 1, 1),
        "mean": dataset.points[neighbors].var(axis=0),
        "strict": squares[~measures.plain.tie].mean(axis=0),
    }


def compute_mistaken_weights(
    run: Run, point: int, mistaken_variances: dict[str, NDArray[np.float64]]
) -> dict[str, NDArray[np.float64]]:
    """A wrong variance can lead to a wrong weight too."""
    assert run.parameters.delta is not None
    preferred = run.preferred[point]
    kappa = run.parameters.kappa
    neighbor_count = run.evidence.statistics.neighbor_count[point]
    return {
        mistake: compute_weights(find_preferred_axes(variances, run.parameters.delta, neighbor_count), kappa)
        for mistake, variances in mistaken_variances.items()
    } | {
        "strict delta": np.where(preferred & ~run.on_delta[point], kappa, 1),
        "swapped": np.where(preferred, 1, kappa),
    }
