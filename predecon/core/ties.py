"""The tie rule: every `<=` comes out as it does on paper, for the decimals that were typed.

In floating point 0.4 - 0.3 > 0.1. So decimals are scaled to integers, whose differences are exact.
Where no power of ten does that, each gap is shrunk by the rounding error of its two ends. What remains
is the rounding of a sum, which `is_at_most` allows for.
"""

from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from predecon.core.runtime.jit import inlined

UNIT_ROUNDOFF = 2.0**-53  # the largest relative error of one operation
MAX_EXACT_INTEGER = 2**53  # float64 represents every integer up to this one


def shift_to_origin(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Subtract the minimum from each axis of large integers, such as timestamps. No gap changes."""
    if max(points.max(initial=0), -points.min(initial=0)) < 2**20:
        return points
    shifted = points.copy()
    for axis, column in enumerate(points.T):
        if np.ptp(column) >= MAX_EXACT_INTEGER:
            continue
        magnitude = np.abs(column).max()
        if magnitude >= 2**50 and all(float(f"{value:.15g}") == value for value in column):
            # Typed decimals, such as 1.1e30, whose binary values are not the numbers that they stand for.
            minimum = Decimal(f"{column.min():.15g}")
            shifted[:, axis] = [float(Decimal(f"{value:.15g}") - minimum) for value in column]
        elif magnitude >= 2**50 or (column == np.rint(column)).all():
            shifted[:, axis] -= column.min()
    return shifted


def find_exact_scale(points: NDArray[np.float64]) -> float | None:
    """Return the smallest power of ten that makes all coordinates integers below 2^50, or None."""
    largest = max(points.max(initial=0), -points.min(initial=0))
    sample = points[:: len(points) // 16 + 1]
    for digits in range(23):
        scale = float(10**digits)
        if largest * scale >= 2**50:
            break
        if all((np.rint(part * scale) / scale == part).all() for part in (sample, points)):
            return scale
    return None


@inlined
def compute_gap(a: float, b: float, slack: float) -> float:
    """Return |a - b|. `slack` is 0 for scaled coordinates, and UNIT_ROUNDOFF for the others."""
    if slack == 0:
        return abs(a - b)
    return max(abs(a - b) - slack * (abs(a) + abs(b)), 0.0)


@inlined
def is_at_most(total: Any, threshold: Any, term_count: Any) -> Any:
    """Return total <= threshold, where total is a sum of term_count terms. From Python it also takes arrays."""
    return total <= threshold * (1 + (term_count + 8) * UNIT_ROUNDOFF)


@inlined
def is_tie(total: Any, threshold: Any, term_count: Any) -> Any:
    """Return total == threshold, within the same rounding as `is_at_most`."""
    return is_at_most(total, threshold, term_count) & is_at_most(threshold, total, term_count)
