"""The neighbor search of the expansion, which tests only points that no cluster has claimed.

Each point has one bit, so 64 claimed points are skipped in one comparison. In dense regions each 64-bit word also
keeps the bounding box of its unclaimed points, and is skipped when that box is beyond eps.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.core.definitions import EUCLIDEAN, Space, is_directly_reachable, is_within_eps
from predecon.core.runtime.jit import count_trailing_zeros, inlined, to_unsigned
from predecon.core.search.grid import Grid, SlotArray, get_row_slots
from predecon.core.ties import compute_gap


class Unclaimed(NamedTuple):
    grid: Grid
    bits: NDArray[np.int64]
    boxes: NDArray[np.float64]  # by word and axis: the lowest and the highest coordinate
    taken: SlotArray  # what `take_reachable` took last


def create_unclaimed(grid: Grid, axis_count: int) -> Unclaimed:
    size = len(grid.index)
    boxes = np.empty((size // 64 + 1, axis_count, 2))
    boxes[:] = -np.inf, np.inf
    bits = np.full(len(boxes), -1, np.int64)
    bits[-1] = (1 << (size % 64)) - 1
    return Unclaimed(grid, bits, boxes, np.empty(size, np.uint32))


@inlined
def _is_box_within_eps(space: Space, unclaimed: Unclaimed, word: int, p: int) -> bool:
    total = 0.0
    for axis in range(len(space.axes)):
        coordinate = space.points[p, axis]
        nearest = min(max(coordinate, unclaimed.boxes[word, axis, 0]), unclaimed.boxes[word, axis, 1])
        total += compute_gap(coordinate, nearest, 2 * space.slack) ** 2
    return is_within_eps(space, total * (1 - 1e-9))


@inlined
def _shrink_box(space: Space, unclaimed: Unclaimed, word: int) -> None:
    for axis in range(len(space.axes)):
        minimum, maximum = np.inf, -np.inf
        remaining = np.int64(unclaimed.bits[word])  # as a Python int, a negative mask would never end
        while remaining:
            coordinate = space.points[to_unsigned(word * 64 + count_trailing_zeros(remaining)), axis]
            minimum, maximum = min(minimum, coordinate), max(maximum, coordinate)
            remaining &= remaining - 1
        unclaimed.boxes[word, axis, 0], unclaimed.boxes[word, axis, 1] = minimum, maximum


@inlined
def _sort_into_input_order(slots: SlotArray, count: int, index: SlotArray) -> None:
    """Shell sort, in place: fast for the usual few slots, and adequate for thousands."""
    stride = 1
    while stride < count // 9:
        stride = 3 * stride + 1
    while stride:
        for unsorted in range(stride, count):
            moved = slots[unsorted]
            position = unsorted
            while position >= stride and index[slots[position - stride]] > index[moved]:
                slots[position] = slots[position - stride]
                position -= stride
            slots[position] = moved
        stride //= 3


@inlined
def take_reachable(space: Space, unclaimed: Unclaimed, p: int) -> int:
    """Move the points directly reachable from core point p to `taken`, in input order, and count them."""
    count = 0
    for row in range(unclaimed.grid.rows.shape[1]):
        first, last = get_row_slots(unclaimed.grid, p, row)
        is_dense = last - first > 64 and space.metric == EUCLIDEAN
        for word in range(first // 64, last // 64 + 1):
            word = to_unsigned(word)
            reached = np.int64(0)
            untested = np.int64(unclaimed.bits[word])
            untested &= -1 << (first % 64) if word == first // 64 else -1
            untested &= ~(-1 << (last % 64)) if word == last // 64 else -1
            if is_dense and untested and not _is_box_within_eps(space, unclaimed, word, p):
                continue
            while untested:
                bit = count_trailing_zeros(untested)
                untested &= untested - 1
                reached |= np.int64(is_directly_reachable(space, p, to_unsigned(word * 64 + bit))) << bit
            unclaimed.bits[word] ^= reached
            if is_dense and reached:
                _shrink_box(space, unclaimed, word)
            while reached:
                unclaimed.taken[to_unsigned(count)] = word * 64 + count_trailing_zeros(reached)
                count += 1
                reached &= reached - 1
    _sort_into_input_order(unclaimed.taken, count, unclaimed.grid.index)
    return count
