"""The one reader for uploads, pasted text and the command line: a source as columns of text."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from predecon.core.ties import MAX_EXACT_INTEGER
from predecon.core.validation import MAX_COORDINATE, check_points
from predecon.data.limits import check_screen_limits
from predecon.data.readers.formats import decompress_gzip, read_rows
from predecon.data.readers.header import SAMPLE_SIZE, split_header
from predecon.data.readers.numerals import (
    are_plain_numbers,
    find_decimal_separators,
    has_dot_grouping,
    is_missing,
    is_number,
    normalize_number,
)
from predecon.data.readers.rows import ColumnRole, Row, RowSource

_MAX_LISTED_ROWS = 6


def _format_numbers(noun: str, numbers: Sequence[int]) -> str:
    """Return "row 4" or "rows 4, 7, 9", with only the count of the rest if there are many."""
    text = ", ".join(map(str, numbers[:_MAX_LISTED_ROWS]))
    if len(numbers) > _MAX_LISTED_ROWS:
        text += f" and {len(numbers) - _MAX_LISTED_ROWS:,} more"
    return f"{noun} {text}" if len(numbers) == 1 else f"{noun}s {text}"


@dataclass(frozen=True, eq=False)
class Table:
    header: list[str]  # "" where the file gives no title
    columns: list[list[str]]
    row_numbers: list[int]
    separator: str
    roles: list[ColumnRole | None]  # by column, where the format declares one

    def __len__(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def titles(self) -> list[str]:
        """A distinct title for each column."""
        titles = [title or f"column {position}" for position, title in enumerate(self.header, 1)]
        counts = Counter(titles)
        return [title if counts[title] == 1 else f"{title} ({position})" for position, title in enumerate(titles, 1)]

    def sample_column(self, column: int) -> list[str]:
        """Return evenly spaced cells of the column, without the missing values."""
        return [cell for cell in self.columns[column][:: len(self) // SAMPLE_SIZE + 1] if not is_missing(cell)]

    @cached_property
    def _decimal_separators(self) -> set[str]:
        with_commas = [column for column in self.columns if "," in "".join(column)]
        is_dot_grouped = self.separator in (";", "\t") and any(map(has_dot_grouping, self.columns))
        has_commas = any("," in cell and is_number(cell) for column in with_commas for cell in column)
        if not is_dot_grouped and not has_commas:
            return {"."}
        separators = find_decimal_separators(cell for column in self.columns for cell in column)
        return separators or ({","} if self.separator == ";" or is_dot_grouped else set())

    def normalize_column(self, column: int) -> list[str]:
        """Return the numbers in Python's syntax, with "" where one is missing. Other text raises a ValueError."""
        if self._decimal_separators == {"."} and are_plain_numbers(self.columns[column]):
            return self.columns[column]
        cells = []
        errors = {}
        for row, cell in enumerate(self.columns[column]):
            try:
                cells.append("" if is_missing(cell) else normalize_number(cell, self._decimal_separators))
            except ValueError as error:
                errors[row] = error
        if errors:
            first, *others = errors
            message = f"{self._describe_cell(first, column)}: {errors[first]}."
            if others:
                message += f" Also see {self.format_rows(others)}."
            raise ValueError(message)
        return cells

    def parse_column(self, column: int) -> NDArray[np.float64]:
        """Return shape (n,), with NaN where a value is missing. Integers beyond 2^53 are shifted by their minimum."""
        cells = self.normalize_column(column)
        values = np.array([cell or "nan" for cell in cells] if "" in cells else cells, np.float64)
        magnitudes = np.nan_to_num(np.abs(values))
        if magnitudes.max() > MAX_COORDINATE:
            row = int(np.argmax(magnitudes > MAX_COORDINATE))
            raise ValueError(f"{self._describe_cell(row, column)}: “{cells[row][:40]}” is beyond ±1e100.")
        if magnitudes.max() >= MAX_EXACT_INTEGER and all(cell.lstrip("-+").isdigit() for cell in cells if cell):
            values[~np.isnan(values)] = check_points(np.array([[int(cell)] for cell in cells if cell], object))[:, 0]
        return values

    def format_rows(self, rows: Sequence[int]) -> str:
        """Name these row indices by their line numbers, or count the points if several share a line."""
        if len(set(self.row_numbers)) < len(self):
            return _format_numbers("point", [row + 1 for row in rows])
        return _format_numbers("row", [self.row_numbers[row] for row in rows])

    def _describe_cell(self, row: int, column: int) -> str:
        return f"{self.format_rows([row]).capitalize()}, “{self.titles[column]}”"


def _check_row_lengths(data: list[Row], width: int, separator: str) -> None:
    """Extra text after a row is a note, but extra numbers mean that its cells may have shifted."""
    for number, cells, _ in data:
        if len(cells) > width and any(map(is_number, cells[width:])):
            if separator != " " or is_number(cells[width - 1]):
                raise ValueError(f"Row {number} has {len(cells)} cells, but the other rows have {width}.")
            cells[width - 1 :] = [" ".join(cells[width - 1 :])]  # a label with spaces


def _build_table(header: list[str], data: list[Row], source: RowSource) -> Table:
    width = max(len(header), statistics.mode(len(row.cells) for row in data))
    _check_row_lengths(data, width, source.separator)
    extra = {index for row in data if len(row.cells) > width for index, cell in enumerate(row.cells) if cell}
    titles = dict(enumerate(header))
    roles = dict(enumerate(column.role for column in source.columns))
    columns = {}
    for index in sorted({*range(width), *extra}):
        cells = [row.cells[index] if index < len(row.cells) else "" for row in data]
        if titles.get(index) or any(cells):
            columns[index] = cells
    return Table(
        header=[titles.get(index, "") for index in columns],
        columns=list(columns.values()),
        row_numbers=[row.number for row in data],
        separator=source.separator,
        roles=[roles.get(index) for index in columns],
    )


def read_table(content: bytes | str, *, for_screen: bool = False) -> Table:
    """Read CSV, TSV, whitespace-separated text, ARFF, xlsx, or points as a sheet prints them, gzipped or not."""
    if isinstance(content, bytes) and content.startswith(b"\x1f\x8b"):
        content = decompress_gzip(content)
    if for_screen:
        check_screen_limits(byte_count=len(content))
    source = read_rows(content)
    rows = []
    for row in source.rows:
        while row.cells and not row.cells[-1]:
            row.cells.pop()
        if row.cells:
            rows.append(row)
        if for_screen:
            check_screen_limits(point_count=len(rows) - SAMPLE_SIZE)  # some rows may be headings
    if source.columns:
        header = [column.title for column in source.columns]
        data = rows
    else:
        header, data = split_header(rows, source.separator)
    if not data:
        raise ValueError("No points were found. Each point needs a row of numbers, such as 1.5, 2.")
    if for_screen:
        check_screen_limits(point_count=len(data))
    return _build_table(header, data, source)
