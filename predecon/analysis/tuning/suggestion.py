"""Proposing parameters from the points alone.

DBSCAN gets the eps around which the clustering is most stable. PreDeCon gets the setting whose clusters
are best described as thin axis-parallel boxes in uniform noise; if there are no such, it follows DBSCAN.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from predecon.analysis.comparison import RunCache
from predecon.analysis.metrics import compute_adjusted_rand, drop_small_clusters
from predecon.analysis.tuning.line_search import Coordinates, sample_points, search_lines
from predecon.analysis.tuning.ranges import round_eps, round_significant
from predecon.core.parameters import ALGORITHMS, Parameters, check_choice
from predecon.core.search.k_distance import compute_k_distances
from predecon.core.validation import check_points


@dataclass(frozen=True)
class Suggestion:
    parameters: Parameters
    reasons: list[str]


def find_knee(distances: NDArray[np.float64]) -> int:
    """Return the index at which the sorted k-distances lie furthest below the line from their first to their last."""
    return int(np.argmax(np.linspace(distances[0], distances[-1], len(distances)) - distances))


def _score_candidates(points: Coordinates, minpts: int, metric: str) -> list[tuple[float, Suggestion]]:
    """Return a score for each eps that gives several clusters. The exponents were fitted to generated shapes."""
    distances = compute_k_distances(points, minpts, metric)
    if not (distances := distances[distances > 0]).size:
        return []
    low, high = np.quantile(distances, [0.25, 0.98]) * [1, 3]
    radii = [round_eps(eps) for eps in np.geomspace(low, high, min(int(math.log(high / low, 1.07)), 60))]
    run_cache = RunCache(points)
    scored = []
    labelings = [drop_small_clusters(run_cache.get_run(Parameters(eps, minpts, metric=metric))) for eps in radii]
    for index, (eps, labels) in enumerate(zip(radii, labelings, strict=True)):
        sizes = np.unique(labels[labels >= 0], return_counts=True)[1]
        if len(sizes) < 2:
            continue
        covered = sizes.sum() / len(points)
        shares = sizes / sizes.sum()
        nearby = labelings[max(index - 2, 0)], labelings[min(index + 1, len(radii) - 1)]
        stability = max(sum(compute_adjusted_rand(labels, other) for other in nearby) / 2, 0) * (
            0.5 if index < 2 else 1
        )
        entropy = float(-shares @ np.log(shares))
        # Gaps that are little wider than the spacing inside the clusters arise by chance.
        clearance = np.clip(math.log(eps / np.quantile(distances, covered / 2)) * minpts**0.5 / 2.4, 0.2, 1)
        score = stability**4 * covered**2 * clearance * min(entropy, 0.6) ** 0.5 * entropy**0.4
        reasons = [
            f"Around ε = {eps:g} the result is stable: "
            f"{len(sizes)} sizable clusters hold about {covered:.0%} of the points.",
            f"minpts = {minpts} gave the most stable result of those tried for {len(points):,} points.",
        ]
        scored.append((score, Suggestion(Parameters(eps, minpts, metric=metric), reasons)))
    return scored


def _suggest_most_stable(points: Coordinates, metric: str) -> Suggestion:
    min_minpts = 3 if len(points) <= 50 else min(2 * points.shape[1], 10) + 1
    if len(points) < min_minpts:
        reason = f"With fewer than minpts = {min_minpts} points, all are noise at any ε. Add more points."
        eps = round_eps(float(np.linalg.norm(np.ptp(points, axis=0))) or 1) if len(points) else 1
        return Suggestion(Parameters(eps, min_minpts, metric=metric), [reason])
    choices = sorted({max(min_minpts, round(len(points) ** 0.5 * share)) for share in (0, 1 / 3, 2 / 3)})
    scored = [entry for minpts in choices for entry in _score_candidates(points, minpts, metric) if entry[0] > 0.08]
    if scored:
        return max(scored, key=lambda entry: entry[0])[1]
    distances = compute_k_distances(points, min_minpts, metric)
    if not distances.any():
        gaps = compute_k_distances(np.unique(points, axis=0), 2, metric)
        eps = round_eps(gaps[0] / 2) if gaps.any() else 1
        reason = f"The points lie in stacks, and ε = {eps:g} makes each stack a cluster."
        return Suggestion(Parameters(eps, min_minpts, metric=metric), [reason])
    eps = round_eps((distances[find_knee(distances)] or distances[-1]) * 1.005)
    reason = f"No ε gives several stable clusters, so ε = {eps:g} is the knee of the {min_minpts}-distance plot."
    return Suggestion(Parameters(eps, min_minpts, metric=metric), [reason])


def _suggest_for_lines(points: Coordinates) -> Suggestion | None:
    if not (found := search_lines(points)):
        return None
    best, share_in_lines = found
    reasons = [
        "Of the settings tried, this one best describes the points as axis-parallel lines in noise: "
        f"about {share_in_lines:.0%} of them lie in thin clusters.",
        f"Along a line the variance is a good part of ε² ≈ {best.eps**2:.3g}, and across it far less. "
        f"δ = {best.delta:g} tells the two apart.",
        f"With κ = {best.kappa:g}, an ellipse reaches {best.eps:g} along a line "
        f"and about {best.eps / best.kappa**0.5:.2g} across it.",
    ]
    if points.shape[1] > 2:
        reasons = [
            "Of the settings tried, this one best describes the points as clusters that are thin in some attributes, "
            f"in noise: about {share_in_lines:.0%} of them lie in such clusters.",
            f"In an irrelevant attribute the variance is a good part of ε² ≈ {best.eps**2:.3g}, "
            f"and in a relevant one less. δ = {best.delta:g} tells the two apart.",
            f"With κ = {best.kappa:g}, a point reaches {best.eps:g} along an irrelevant attribute "
            f"and about {best.eps / best.kappa**0.5:.2g} along a preferred one.",
        ]
    return Suggestion(best, reasons)


def _scale_to_full_size(found: Suggestion, sample_size: int, total: int) -> Suggestion:
    if sample_size == total:
        return found
    minpts = round(found.parameters.minpts * total / sample_size)
    reason = f"The settings were tried on {sample_size:,} of the points. For all of them, minpts scales to {minpts}."
    return Suggestion(replace(found.parameters, minpts=minpts), [*found.reasons, reason])


def build_suggestion(points: Coordinates, algorithm: str, metric: str = "euclidean") -> Suggestion:
    """Return parameters with their reasons. The more dimensions, the smaller the sample that is searched."""
    size, dimensions = points.shape
    sample = sample_points(points, max(12_000 // dimensions**2, 1000))
    if algorithm == "predecon" and (lines := _suggest_for_lines(sample)):
        return _scale_to_full_size(lines, len(sample), size)
    sample = sample_points(points, max(40_000 // dimensions**2, 2000))
    plain = _scale_to_full_size(_suggest_most_stable(sample, metric), len(sample), size)
    if algorithm == "dbscan":
        return plain
    delta = round_significant(plain.parameters.eps**2 / 100)
    shapes = "axis-parallel lines" if dimensions == 2 else "subspace clusters"
    reason = f"No {shapes} stand out, so δ = {delta:g} is small and PreDeCon stays close to DBSCAN."
    return Suggestion(replace(plain.parameters, delta=delta), [reason, *plain.reasons])


def suggest(points: ArrayLike, algorithm: str = "predecon") -> dict[str, Any]:
    """Keyword arguments for `predecon` or `dbscan` that suit the points."""
    return build_suggestion(
        check_points(points), check_choice("algorithm", algorithm, ALGORITHMS)
    ).parameters.to_keywords()
