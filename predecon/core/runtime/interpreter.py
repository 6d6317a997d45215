"""The counterparts of compiler.py for plain Python."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

import numpy as np

SLOWDOWN = 1000  # roughly, against compiled code

to_unsigned: Callable[[Any], int] = int


def count_trailing_zeros(mask: Any) -> int:
    return (int(mask) & -int(mask)).bit_length() - 1


def _to_memory_views(value: Any) -> Any:
    """A memoryview is indexed like an array, but yields Python's numbers, which are several times faster."""
    if isinstance(value, np.ndarray):
        return value.data
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return type(value)(*map(_to_memory_views, value))
    return value


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    @wraps(function)
    def call(*arguments: Any) -> Any:
        with np.errstate(over="ignore"):  # the bit masks wrap around
            return function(*map(_to_memory_views, arguments))

    return cast(Function, call)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    return function
