"""Validating the caller's points, once."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy import narwhals

from predecon.core.ties import MAX_EXACT_INTEGER

MAX_COORDINATE = 1e100  # its square must fit in a float


def _convert_to_floats(points: Any, array: NDArray[Any]) -> NDArray[np.float64]:
    """`array` is np.asarray(points), which has lost digits if `points` mixes large integers with floats."""
    if array.dtype.kind == "f" and array.dtype.itemsize < 8:
        array = array.astype(str)  # the decimals that it prints
    if array.dtype.kind == "O" and any(isinstance(value, np.datetime64 | np.timedelta64) for value in array.flat):
        raise TypeError("found a date or a duration")
    floats = np.array(array, dtype=np.float64, order="C")
    if max(floats.max(initial=0), -floats.min(initial=0)) >= MAX_EXACT_INTEGER:
        for axis, column in enumerate(np.asarray(points, object).T):
            if all(isinstance(value, Integral) for value in column) and abs(column).max() > MAX_EXACT_INTEGER:
                floats[:, axis] = column - column.min()  # timestamps: only their differences fit in a float
    return floats


def _convert_array(points: Any, subject: str) -> NDArray[np.float64]:
    try:
        array = np.asarray(points)
    except ValueError:
        raise ValueError(f"{subject} must have shape (n, d): the rows differ in length.") from None
    if array.shape == (0,):
        array = array.reshape(0, 2)
    if array.ndim == 0:
        raise ValueError(f"{subject} must be an array of shape (n, d), got {type(points).__name__}.")
    if array.ndim != 2 or array.shape[1] == 0:
        raise ValueError(f"{subject} must have shape (n, d), one row per point, got {array.shape}.")
    if array.dtype.kind not in "biufO":
        raise ValueError(f"{subject} must be real numbers, got {array.dtype.name}.")
    try:
        return _convert_to_floats(points, array)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{subject} must be real numbers: {error}.") from None


def _convert_data_frame(frame: Any) -> NDArray[np.float64]:
    """Convert each column with its own dtype, because a common dtype would lose digits."""
    columns = []
    for column in frame.iter_columns():
        subject = f"points column {column.name!r}"
        if column.dtype.is_temporal():
            raise ValueError(f"{subject} has dtype {column.dtype}. Convert it to numbers, or drop it.")
        columns.append(_convert_array(column.to_numpy()[:, None], subject))
    if not columns:
        raise ValueError("points must have shape (n, d), got a data frame with no columns.")
    return np.hstack(columns)


def check_points(points: ArrayLike) -> NDArray[np.float64]:
    """Return a float64 copy of shape (n, d), or raise a ValueError that names the cause."""
    if hasattr(points, "toarray"):
        raise ValueError(f"points must be dense, got a sparse {type(points).__name__}. Pass points.toarray().")
    if np.ma.isMaskedArray(points) and np.ma.is_masked(points):
        raise ValueError("points must be finite, but some values are masked.")
    if hasattr(points, "columns") and narwhals.dependencies.is_into_dataframe(points):
        floats = _convert_data_frame(narwhals.from_native(points, eager_only=True))
    else:
        floats = _convert_array(points, "points")
    if not -MAX_COORDINATE <= floats.min(initial=0) <= floats.max(initial=0) <= MAX_COORDINATE:
        row, axis = np.argwhere(~(np.abs(floats) <= MAX_COORDINATE))[0]
        value = floats[row, axis]
        cause = "NaN" if np.isnan(value) else "infinity" if np.isinf(value) else f"{value:g}"
        raise ValueError(f"points must be finite and within ±1e100, but row {row} holds {cause}.")
    return floats
