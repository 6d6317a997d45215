"""Naming an implementation's mistakes from its answers to a few inputs.

A mistake counts only if a control input shows that the code is otherwise correct there. The inputs are tight groups of
points at eps 1, where a forgotten root and an uncounted point change nothing, so one mistake seldom hides another.
"""

from collections.abc import Callable

import numpy as np

from predecon.checking.cases import Case
from predecon.checking.judge import Labels
from predecon.core.parameters import Parameters

MISTAKE_TEXTS = {
    "self_not_counted": "A point does not count itself as a neighbor, or the core test has > for ≥.",
    "strict_eps": "A distance of exactly eps is outside. The test is ≤.",
    "strict_delta": "A variance of exactly delta does not get the weight kappa. The test is ≤.",
    "variance_about_mean": "The variance is taken about the neighbors' mean. PreDeCon takes it about the point itself.",
    "weights_swapped": "Kappa goes to the axes with a high variance. It belongs to those with a low one.",
    "one_direction": "Only one point's weights count. Measure with each point's, and take the maximum.",
    "squared_distance": "A squared distance is compared with eps. Take the root, or square eps.",
    "border_left_as_noise": "A point stays noise although a core point reaches it.",
    "expands_from_border": "The cluster grows from a border point. Only core points add their neighbors.",
}

_STEP = 1 / 64
_TINY = 2.0**-20

type Points = list[tuple[float, float]]


def _make_group(count: int, x: float = 0, y: float = 0) -> Points:
    return [(x + index * _STEP, y) for index in range(count)]


class _Prober:
    def __init__(self, call: Callable[[Case], Labels | None], is_weighted: bool) -> None:
        self._call = call
        self._is_weighted = is_weighted

    def get_labels(self, points: Points, eps: float = 1, minpts: int = 2, delta: float | None = None) -> Labels:
        """Without a delta the weights are all 1. A failed call gives []."""
        parameters = Parameters(eps, minpts)
        if self._is_weighted:
            parameters = Parameters(eps, minpts, 0.25, 1) if delta is None else Parameters(eps, minpts, delta, 100)
        return self._call(Case(np.array(points, float), parameters)) or []

    def count_clusters(self, points: Points, eps: float = 1, delta: float | None = None) -> int:
        """Return 0 if any point is noise."""
        labels = self.get_labels(points, eps, delta=delta)
        return 0 if None in labels else len(set(labels))

    def count_across_gap(self, gap: float, eps: float = 1) -> int:
        return self.count_clusters(_make_group(3, -2 * _STEP) + _make_group(3, gap), eps)

    def test_neighborhoods(self) -> dict[str, bool]:
        return {
            "self_not_counted": self.get_labels(_make_group(3), minpts=3) == [None] * 3
            and len(set(self.get_labels(_make_group(4), minpts=3)) - {None}) == 1,
            "strict_eps": (self.count_across_gap(1), self.count_across_gap(1 - _TINY)) == (2, 1),
            "squared_distance": (self.count_across_gap(2.5, eps=4), self.count_across_gap(1.5, eps=4)) == (2, 1)
            and self.count_across_gap(0.375, eps=0.25) == 1,
        }

    def test_expansion(self) -> dict[str, bool]:
        """The core points at ±0.75 reach the border points at ±1.5. The point at 2.25 is noise."""
        cores = [*_make_group(6), (0.75, 0), (-0.75, 0)]
        with_borders = self.get_labels([(1.5, 0), *cores, (-1.5, 0)], minpts=4)
        with_noise = self.get_labels([*cores, (1.5, 0), (2.25, 0), (9, 0)], minpts=4)
        if not with_borders or not with_noise or len(set(with_borders[1:-1])) != 1 or with_borders[1] is None:
            return {}
        return {
            "border_left_as_noise": None in (with_borders[0], with_borders[-1]),
            "expands_from_border": with_noise[-2] == with_noise[0] is not None and with_noise[-1] is None,
        }

    def test_weights(self) -> dict[str, bool]:
        """Two rows 0.5 apart are two clusters exactly if y has the weight kappa.

        Along y their variance is 1/8 about a point, and 1/16 about the mean.
        """
        rows = _make_group(4) + _make_group(4, y=0.5)
        extremes = self.count_clusters(rows, delta=0.02), self.count_clusters(rows, delta=0.2)
        if set(extremes) != {1, 2}:
            return {}

        def prefers_y(delta: float) -> bool:
            return self.count_clusters(rows, delta=delta) == extremes[1]

        is_about_mean = prefers_y(0.075) and not prefers_y(0.06)
        is_about_point = prefers_y(0.15) and not prefers_y(0.11)
        threshold = 1 / 16 if is_about_mean else 1 / 8
        # Only the longer row has a variance below delta.
        uneven = _make_group(12) + _make_group(4, y=0.5)
        return {
            "weights_swapped": extremes == (2, 1),
            "variance_about_mean": is_about_mean,
            "strict_delta": prefers_y(threshold + _TINY) and not prefers_y(threshold),
            "one_direction": is_about_point
            and 1 in (self.count_clusters(points, delta=0.125) for points in (uneven, uneven[::-1])),
        }


def diagnose_mistakes(call: Callable[[Case], Labels | None], is_weighted: bool) -> tuple[str, ...]:
    """`call` returns the implementation's labels, or None if it fails."""
    prober = _Prober(call, is_weighted)
    chain = [point for index in range(5) for point in _make_group(3, 0.875 * index)]
    if (prober.count_clusters(chain), prober.count_across_gap(1.25)) != (1, 2):
        return ()
    findings = prober.test_neighborhoods() | prober.test_expansion()
    if is_weighted:
        findings |= prober.test_weights()
    return tuple(name for name in MISTAKE_TEXTS if findings.get(name))
