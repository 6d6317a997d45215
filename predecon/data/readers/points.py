"""Turning a table's chosen columns into points, and saying which columns and rows were used."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from predecon.data.csv_writer import unescape_formula
from predecon.data.dataset import Dataset, make_default_axes, make_default_names
from predecon.data.limits import check_screen_dimension
from predecon.data.readers.columns import (
    ColumnSelection,
    find_possible_classes,
    find_row_counters,
    infer_screen_columns,
)
from predecon.data.readers.table import Table


def read_points(table: Table, columns: Sequence[int]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Return the points, of shape (n, len(columns)), and their row indices. Rows with a missing value are left out."""
    values = np.column_stack([table.parse_column(column) for column in columns])
    rows = np.flatnonzero(~np.isnan(values).any(axis=1))
    if not len(rows):
        raise ValueError(f"No row has a value in each of: {', '.join(table.titles[column] for column in columns)}.")
    return values[rows] if len(rows) < len(values) else values, rows


def describe_reading(table: Table, selection: ColumnSelection, rows: NDArray[np.intp], remedy: str) -> list[str]:
    """Return sentences on the columns used and the rows left out. `remedy` says how to exclude a column."""
    sentences = [f"Coordinates: {', '.join(table.titles[column] for column in selection.coordinates)}."]
    for column in find_row_counters(table, selection):
        sentences.append(f"“{table.titles[column]}” counts the rows, so it is not used.")
    for column in find_possible_classes(table, selection):
        sentences.append(f"“{table.titles[column]}” has only a few whole numbers, so it may be a class. {remedy}")
    if len(rows) < len(table):
        missing = np.delete(np.arange(len(table)), rows).tolist()
        sentences.append(f"Left out, because a coordinate is missing: {table.format_rows(missing)}.")
    return sentences


def build_dataset(table: Table, selection: ColumnSelection, title: str) -> Dataset:
    check_screen_dimension(len(selection.coordinates))
    points, rows = read_points(table, selection.coordinates)

    def read_texts(column: int) -> tuple[str, ...]:
        return tuple(unescape_formula(table.columns[column][row]) for row in rows.tolist())

    names = make_default_names(len(rows))
    if selection.name is not None:
        names = tuple(given or default for given, default in zip(read_texts(selection.name), names, strict=True))
    classes = None if selection.true_class is None else read_texts(selection.true_class)
    defaults = zip(selection.coordinates, make_default_axes(len(selection.coordinates)), strict=True)
    axes = tuple(unescape_formula(table.header[column]) or default for column, default in defaults)
    return Dataset(points, names, classes, axes, title, source_rows=rows)


def read_dataset(table: Table, title: str) -> Dataset:
    """Build the data set from the default columns."""
    return build_dataset(table, infer_screen_columns(table), title)
