"""Compilation with Numba. This is the only module that imports Numba, and so its internals."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba.extending
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from platformdirs import user_cache_dir

# Compiled code allocates nothing, so it needs no reference counting (_nrt), which is slow.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

SLOWDOWN = 1

# An unsigned index spares compiled code the check for negative values. To the type checker it is an int.
to_unsigned: Callable[[Any], int] = np.uint32  # type: ignore[assignment]
count_trailing_zeros: Callable[[Any], int] = trailing_zeros


def hash_sources(directory: Path) -> str:
    """Return a digest of every Python file in the directory and its subdirectories."""
    source = b"".join(path.read_bytes() for path in sorted(directory.rglob("*.py")))
    return hashlib.sha1(source).hexdigest()[:12]


# One directory per version of predecon/core: Numba detects a change to a function's file, but not to its callees'.
_CACHE_DIRECTORY = Path(numba.config.CACHE_DIR or user_cache_dir("predecon"), hash_sources(Path(__file__).parents[1]))
with suppress(OSError):
    _CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It runs without the GIL, so threads can share the work."""
    previous_directory = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_CACHE_DIRECTORY)
    try:
        return numba.njit(cache=os.access(_CACHE_DIRECTORY, os.W_OK), nogil=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = previous_directory


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function into its compiled callers. From Python it stays a plain function."""
    return numba.extending.register_jitable(forceinline=True, **_OPTIONS)(function)


def needs_compilation() -> bool:
    """Return whether the cache holds no machine code for this version of the engine."""
    return not any(path.is_file() for path in _CACHE_DIRECTORY.rglob("*"))
