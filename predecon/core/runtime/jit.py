"""How the engine's source runs: compiled by Numba, or as it is in a browser's Pyodide, which has no Numba."""

import sys

if sys.platform == "emscripten":
    from predecon.core.runtime.interpreter import SLOWDOWN, compiled, count_trailing_zeros, inlined, to_unsigned
else:
    from predecon.core.runtime.compiler import SLOWDOWN, compiled, count_trailing_zeros, inlined, to_unsigned

__all__ = ["SLOWDOWN", "compiled", "count_trailing_zeros", "inlined", "to_unsigned"]
