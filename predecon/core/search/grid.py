"""A sparse grid of eps-cells, so that a point is compared with nearby points only.

Each axis is cut into strips by sweeping its sorted coordinates: only occupied strips exist, and neighbors
are never two strips apart. Points are stored cell by cell, which makes adjacent cells of one row a single
span of points.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.core.runtime.jit import compiled, inlined
from predecon.core.runtime.parallel import map_parallel
from predecon.core.ties import compute_gap

type SlotArray = NDArray[np.uint32]
_MAX_GRID_AXES = 4


class Grid(NamedTuple):
    """A point's slot is its position in the grid's order, and its index is its position in the input."""

    index: SlotArray  # type: ignore[assignment]  # by slot
    slot: SlotArray  # by index
    cell: SlotArray  # by slot
    start: SlotArray  # by cell: its first slot
    rows: SlotArray  # by cell and adjacent row, its own row first: the first cell, and one past the last


@inlined
def get_row_slots(grid: Grid, p: int, row: int) -> tuple[int, int]:
    """Return the half-open range of slots of one row of the cells around p."""
    cell = grid.cell[p]
    return grid.start[grid.rows[cell, row, 0]], grid.start[grid.rows[cell, row, 1]]


@compiled
def _assign_strips(values: NDArray[np.float64], order: SlotArray, eps: float, slack: float, strip: SlotArray) -> int:
    """Write each point's strip number into `strip`, and return the number of strips."""
    count = 0
    edge = -np.inf
    for index in order:
        if count == 0 or compute_gap(values[index], edge, 2 * slack) > eps * (1 + 1e-9):
            count = count + 1
            edge = values[index]
        strip[index] = count
    return count + 2  # an empty strip at either end


@compiled
def _sort_by_strip(order: SlotArray, strip: SlotArray, offsets: SlotArray, result: SlotArray) -> None:
    """Write `order` into `result`, sorted by strip with a stable counting sort."""
    for number in strip:
        offsets[number + 1] += 1
    for number in range(1, len(offsets)):
        offsets[number] += offsets[number - 1]
    for index in order:
        result[offsets[strip[index]]] = index
        offsets[strip[index]] += 1


@compiled
def _number_cells(keys: NDArray[np.int64], grid: Grid, cell_keys: NDArray[np.int64]) -> int:
    cell_count = 0
    for slot, index in enumerate(grid.index):
        if cell_count == 0 or keys[index] != cell_keys[cell_count - 1]:
            cell_keys[cell_count] = keys[index]
            grid.start[cell_count] = slot
            cell_count += 1
        grid.cell[slot] = cell_count - 1
        grid.slot[index] = slot
    grid.start[cell_count] = len(keys)
    return cell_count


@compiled
def _find_rows(cell_keys: NDArray[np.int64], shifts: NDArray[np.int64], rows: SlotArray) -> None:
    for row, shift in enumerate(shifts):
        first = last = 0
        for cell, key in enumerate(cell_keys):
            while first < len(cell_keys) and cell_keys[first] < key + shift - 1:
                first += 1
            while last < len(cell_keys) and cell_keys[last] <= key + shift + 1:
                last += 1
            rows[cell, row, 0], rows[cell, row, 1] = first, last


class _AxisPartition(NamedTuple):
    strip_count: int
    strip: SlotArray  # by index
    order: SlotArray  # along the axis


def _partition_axes(points: NDArray[np.float64], eps: float, slack: float) -> list[_AxisPartition]:
    """Return the partitions of the few axes that have the most strips."""

    def partition_axis(axis: int) -> _AxisPartition:
        values = np.ascontiguousarray(points[:, axis])
        strip = np.empty(len(points), np.uint32)
        order = values.argsort().astype(np.uint32)
        return _AxisPartition(_assign_strips(values, order, eps, slack, strip), strip, order)

    partitions = sorted(
        map_parallel(partition_axis, range(points.shape[1]), 10 * points.size, "Sorting the points"),
        key=lambda partition: -partition.strip_count,
    )
    chosen = partitions[:2]
    cell_count = 1
    for axis_count, (count, _, _) in enumerate(partitions[:_MAX_GRID_AXES]):
        if axis_count >= 2 and (count <= 5 or cell_count > len(points) * (50 if axis_count == 2 else 1)):
            break
        chosen = partitions[: axis_count + 1]
        cell_count = cell_count * count
    return chosen


def build_grid(points: NDArray[np.float64], eps: float, slack: float) -> Grid:
    size = len(points)
    first, *others = _partition_axes(points, eps, slack)
    order = first.order
    keys = first.strip.astype(np.int64)
    strides = [1, first.strip_count]
    for count, strip, _ in others:
        unsorted = order
        order = np.empty_like(order)
        _sort_by_strip(unsorted, strip, np.zeros(count + 1, np.uint32), order)
        keys += strip * np.int64(strides[-1])
        strides.append(strides[-1] * count)
    row_strides = strides[1:-1]
    shifts = np.array([sum(steps) for steps in product(*((0, -stride, stride) for stride in row_strides))], np.int64)
    no_rows = np.empty((0, 0, 2), np.uint32)
    grid = Grid(order, np.empty_like(order), np.empty_like(order), np.empty(size + 1, np.uint32), no_rows)
    cell_keys = np.empty(size, np.int64)
    cell_count = _number_cells(keys, grid, cell_keys)
    rows = np.empty((cell_count, len(shifts), 2), np.uint32)
    _find_rows(cell_keys[:cell_count], shifts, rows)
    return grid._replace(start=grid.start[: cell_count + 1], rows=rows)
