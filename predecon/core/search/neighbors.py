"""Applying the definitions to the points of adjacent cells.

Neighbor lists are never all stored, so memory is linear in the points at any eps.
"""

import numpy as np
from numpy.typing import NDArray

from predecon.core.definitions import (
    Space,
    compute_distance,
    compute_variance,
    is_core,
    is_weighted_neighbor,
    is_within_eps,
)
from predecon.core.runtime.jit import compiled, count_trailing_zeros, inlined, to_unsigned
from predecon.core.search.grid import Grid, SlotArray, get_row_slots


@inlined
def find_neighbors(space: Space, grid: Grid, p: int, found: SlotArray) -> int:
    """Write N(p) into `found`, and return its size."""
    count = 0
    for row in range(grid.rows.shape[1]):
        first, last = get_row_slots(grid, p, row)
        for start in range(np.int64(first), np.int64(last), 64):
            inside = 0  # a bit for each point: a loop that stores nothing runs far faster
            for bit in range(min(last - start, 64)):
                inside |= is_within_eps(space, compute_distance(space, p, to_unsigned(start + bit))) << bit
            while inside:
                found[to_unsigned(count)] = start + count_trailing_zeros(inside)
                count += 1
                inside &= inside - 1
    return count


@compiled
def find_variances(
    space: Space,
    grid: Grid,
    first: int,
    last: int,
    found: SlotArray,
    variances: NDArray[np.float64],
    neighbor_counts: SlotArray,
) -> None:
    for p in range(first, last):
        neighbor_counts[p] = find_neighbors(space, grid, p, found)
        for axis in range(len(space.axes)):
            variances[p, axis] = compute_variance(space, p, found[: neighbor_counts[p]], axis)


@inlined
def _count_up_to_minpts(space: Space, grid: Grid, p: int) -> int:
    count = 0
    for row in range(grid.rows.shape[1]):
        first, last = get_row_slots(grid, p, row)
        middle = p if row == 0 else first  # the points stored next to p are the likeliest neighbors
        for begin, end in ((np.int64(middle), np.int64(last)), (np.int64(first), np.int64(middle))):
            for q in range(begin, end):
                count += is_weighted_neighbor(space, p, to_unsigned(q))
                if count >= space.minpts:
                    return count
    return count


@compiled
def find_core_points(space: Space, grid: Grid, first: int, last: int, core: NDArray[np.bool_]) -> None:
    for p in range(first, last):
        core[p] = is_core(space, p, _count_up_to_minpts(space, grid, p))
