"""Text whose cells are separated by commas, semicolons, tabs, bars or spaces, with RFC 4180's quoting."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from predecon.data.readers.numerals import is_number
from predecon.data.readers.rows import ColumnRole, DeclaredColumn, Row, RowSource

_SEPARATORS = "\t;|, "
_ORANGE_TYPES: dict[str, ColumnRole] = {
    **dict.fromkeys(("c", "continuous"), "coordinate"),
    **dict.fromkeys(("d", "discrete"), "category"),
    **dict.fromkeys(("s", "string", "text"), "text"),
    **dict.fromkeys(("t", "time"), "ignored"),
}
_ORANGE_FLAGS = re.compile(r"(\s*(class|c|meta|m|ignore|i|weight|w|\S+=\S+)\b)*")


def _has_unclosed_quote(lines: list[str], cells: list[str], separator: str) -> bool:
    """Return whether a record of several lines breaks RFC 4180, or has whole rows of numbers inside one cell."""
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    inner_rows = (line.split(separator) for cell in cells for line in cell.splitlines()[1:])
    return any(len(row) == len(cells) and sum(map(is_number, row)) >= 2 for row in inner_rows)


def _split_lines(lines: list[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = [re.sub(r"\s#\s.*", "", line.strip()).replace("\t", " ") + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1 and _has_unclosed_quote(lines[start : reader.line_num], cells, separator):
                raise csv.Error("a quotation mark is not closed")
            yield Row(number, list(map(str.strip, cells)), lines[start].startswith('"'))
            number += 1
            start = reader.line_num
    except csv.Error as error:
        raise ValueError(f"Row {number} cannot be split into cells: {error}.") from None


def _detect_separator(sample: list[str]) -> str:
    """Return the separator that splits no number. csv.Sniffer cannot tell a decimal comma from a separator."""

    def count_numbers_per_row(separator: str) -> list[int]:
        rows = [next(_split_lines([line.strip("\r\n")], separator)).cells for line in sample]
        return [sum(map(is_number, row)) for row in rows if len(row) > 1]

    counts = {separator: count_numbers_per_row(separator) for separator in _SEPARATORS}
    for separator in "\t;|":
        if 3 * sum(count >= 2 for count in counts[separator]) > len(sample):
            return separator
    usable = [separator for separator in counts if 3 * sum(map(bool, counts[separator])) > len(sample)]
    return max(usable, key=lambda separator: sum(counts[separator]), default=",")


def _is_one_column_with_decimal_commas(lines: list[str]) -> bool:
    """Return whether a one-word column title stands above numbers such as 1,5. "Points" is a heading instead."""
    title, *cells = [line.strip() for line in lines[:500] if line.strip()] or [""]
    is_title = re.fullmatch(r"[^\W\d][\w.]*", title) and not re.match("point|punkt|dat|[ck]oord", title, re.IGNORECASE)
    return bool(is_title and cells) and all(re.fullmatch(r"-?\d+(,\d+)?", cell) for cell in cells)


def _parse_orange_header(rows: list[Row]) -> list[DeclaredColumn]:
    """Return the columns of Orange's header, which has a row each of titles, types and flags, or else []."""
    if len(rows) < 3:
        return []
    titles, types, flags = (row.cells + [""] * (len(rows[0].cells) - len(row.cells)) for row in rows)
    is_header = (
        len(titles) == len(types) == len(flags)
        and sum(kind in _ORANGE_TYPES for kind in types) >= 2
        and all(kind in _ORANGE_TYPES or " " in kind or not kind for kind in types)
        and all(map(_ORANGE_FLAGS.fullmatch, flags))
    )
    if not is_header:
        return []
    columns = []
    for title, kind, flag in zip(titles, types, flags, strict=True):
        role = _ORANGE_TYPES.get(kind, "category")  # a list of values
        formatter = {word[0] for word in flag.split() if "=" not in word}
        if "c" in formatter:
            role = "class"
        elif formatter & {"i", "w"} or ("m" in formatter and role == "coordinate"):
            role = "ignored"
        columns.append(DeclaredColumn(title, role))
    return columns


def read_delimited(lines: list[str], sample: list[str]) -> RowSource:
    """`sample` holds some of the lines that have digits."""
    separator = ";" if _is_one_column_with_decimal_commas(lines) else _detect_separator(sample)
    columns = _parse_orange_header(list(islice(_split_lines(lines[:50], separator), 3)))
    return RowSource(islice(_split_lines(lines, separator), 3 if columns else 0, None), separator, columns)
