"""Printing a run's numbers. A printed number is on the same side of its threshold as the exact one."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from predecon.core.parameters import format_number, parse_number
from predecon.core.ties import UNIT_ROUNDOFF


def _round_to_digits(values: NDArray[np.float64], digits: int) -> NDArray[np.float64]:
    """At least that many significant digits. Whole numbers below a million keep all of theirs."""
    exponents = np.floor(np.log10(np.where(values > 0, values, 1)))
    if (np.abs(exponents) > 5).any():
        return np.array([float(f"{value:.{digits}g}") for value in values.tolist()])
    scale = 10.0 ** np.maximum(digits - 1 - exponents, 0)
    return np.rint(values * scale) / scale


def round_against(values: ArrayLike, threshold: float) -> NDArray[np.float64]:
    """Round to three significant digits, or to as many more as keep each value on its side of the threshold.

    A value that is exact with six digits keeps them.
    """
    exact = np.array(values, np.float64, ndmin=1)
    rounded = exact.copy()
    unsettled = np.flatnonzero(exact != threshold)
    six_digits = _round_to_digits(exact, 6)
    is_short = ~find_rounded(exact, six_digits)
    for digits in range(3, 16):
        candidates = np.where(
            is_short[unsettled] & (digits < 6), six_digits[unsettled], _round_to_digits(exact[unsettled], digits)
        )
        agrees = np.sign(candidates - threshold) == np.sign(exact[unsettled] - threshold)
        rounded[unsettled[agrees]] = candidates[agrees]
        unsettled = unsettled[~agrees]
        if not unsettled.size:
            break
    return rounded


def find_rounded(exact: Any, printed: Any) -> Any:
    """Return whether the two differ by more than floating-point error. Both are numbers, or arrays."""
    return abs(exact - printed) > 1e-13 * abs(exact)


def format_rounded(value: float, format_spec: str = ".3g") -> str:
    """Format the value, with "≈" in front if that loses digits."""
    text = format(value, format_spec)
    return f"≈{text}" if find_rounded(value, float(text)) else text


def _find_small_fraction(value: float) -> Fraction | None:
    fraction = Fraction(value).limit_denominator(400)
    return fraction if fraction.numerator < 100_000 and not find_rounded(value, float(fraction)) else None


def format_fraction(value: float) -> str:
    """Return text such as 2/3 or 1/4, or "" where a decimal is clearer."""
    fraction = _find_small_fraction(value)
    return "" if not fraction or fraction.denominator in (1, 10) or _has_short_decimal(fraction) else str(fraction)


def _has_short_decimal(fraction: Fraction) -> bool:
    return fraction.denominator > 16 and 10_000 % fraction.denominator == 0


def format_root(value: float) -> str:
    """Return text such as √2, √1.25 or √(1/3), or "" if the value is rational or its square is not simple."""
    square = _find_small_fraction(value * value)
    if not square or _find_small_fraction(value):
        return ""
    return f"√{format_number(float(square))}" if 10_000 % square.denominator == 0 else f"√({square})"


def format_against(exact_form: str, value: float, threshold: float, threshold_text: str) -> str:
    """Format a value that is compared with a threshold: "2/3 ≈ 0.667", "0.5" or "≈0.123".

    `exact_form` is a fraction or a root, or "" if the value has none.
    """
    if value == threshold and not exact_form:
        return threshold_text
    decimal = float(round_against(value, math.inf if value == threshold else threshold)[0])
    is_rounded = find_rounded(value, decimal)
    if not exact_form or (value != threshold and not find_rounded(value, threshold)):
        return f"≈{format_number(decimal)}" if is_rounded else format_number(decimal)
    return f"{exact_form} {'≈' if is_rounded else '='} {format_number(decimal)}"


def format_critical_value(name: str, value: float) -> str:
    """Return text for eps or delta that ties with the value: 0.2, √2 or 2/3."""
    exact_form = format_root(value) if name == "eps" else format_fraction(value)
    for text in exact_form, format_number(float(f"{value:.15g}")):
        if text and math.isclose(parse_number(text), value, rel_tol=3 * UNIT_ROUNDOFF):
            return text
    return format_number(value)


def format_count(count: int | np.integer, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
