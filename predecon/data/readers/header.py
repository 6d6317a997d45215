"""Finding the header and the data among rows whose format declares neither."""

import re
import statistics
from collections import Counter

from predecon.data.readers.numerals import is_missing, is_number
from predecon.data.readers.rows import Row

AXIS_TITLE = re.compile(r"[xyz]\d*(?:[\s_(\[].*)?", re.IGNORECASE)
_UNIT = re.compile(r"|[(\[].*[)\]]|[kcmµn]?[msg]|%|°.?|units?|text|px|deg", re.IGNORECASE)
_SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average|mittelwert)( ?\(.*\))?:?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")
SAMPLE_SIZE = 500


def _transpose_if_row_oriented(rows: list[Row]) -> list[Row]:
    """Sheets often print a row of x above a row of y, with a column for each point."""
    titles = [row.cells[0] for row in rows[-2:] if AXIS_TITLE.fullmatch(row.cells[0]) and len(row.cells) > 3]
    if len(rows) > 4 or not re.fullmatch(r"x.*\ny.*|x1\b.*\nx2\b.*", "\n".join(titles), re.IGNORECASE):
        return rows
    width = max(len(row.cells) for row in rows[-2:])
    for number, cells, _ in rows[-2:]:
        if len(cells) < width:
            raise ValueError(f"Row {number} has {len(cells) - 1} values, but the other axis has {width - 1}.")
    names = [["name", *row.cells[1 - width :]] for row in rows[-3:-2] if len(row.cells) in (width - 1, width)]
    columns = zip(*names, *(row.cells for row in rows[-2:]), strict=True)
    return [Row(number, list(cells)) for number, cells in enumerate(columns, 1)]


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith(("#", "%", "//", "```")) and not row.is_quoted and not is_missing(row.cells[0])


def _strip_comment_prefix(comment: Row, separator: str) -> Row:
    """Return the titles of `# x y`, as NumPy writes a header."""
    first, *rest = comment.cells
    if title := first.lstrip("#% "):
        return Row(comment.number, [title, *rest])
    return Row(comment.number, rest) if separator == " " else comment


def _join_label_cells(row: Row) -> Row:
    """In `1.5 2.5 Cluster 1`, the last number belongs to the label."""
    end = next((index for index, cell in enumerate(row.cells) if not is_number(cell) and not is_missing(cell)), 0)
    if end < 2:
        return row
    cells = row.cells[: end + 1]
    for cell in row.cells[end + 1 :]:
        cells.append(f"{cells.pop()} {cell}" if is_number(cell) else cell)
    return Row(row.number, cells)


def _find_numeric_columns(rows: list[Row]) -> list[int]:
    """Return the indices of the columns in which most rows of numbers have a number."""
    sample = rows[:: len(rows) // SAMPLE_SIZE + 1]
    counts = Counter(index for row in sample for index, cell in enumerate(row.cells) if is_number(cell))
    max_count = max(counts.values(), default=0)
    return sorted(index for index, count in counts.items() if 2 * count >= max_count)


def _is_complete(row: Row, numeric: list[int]) -> bool:
    return len(row.cells) > numeric[-1] and all(is_number(row.cells[index]) for index in numeric)


def _find_first_data_row(rows: list[Row], numeric: list[int]) -> int:
    """Return the index of the first complete row, or of an incomplete one just above, which is no header."""

    def is_incomplete(row: Row) -> bool:
        cells = [row.cells[index] for index in numeric if index < len(row.cells) and row.cells[index]]
        return any(map(is_number, cells)) or (bool(cells) and all(map(is_missing, cells)))

    first = next((index for index, row in enumerate(rows) if _is_complete(row, numeric)), len(rows))
    while first and (first == len(rows) or is_incomplete(rows[first - 1])):
        first -= 1
    is_topmost = not any(len(row.cells) > 1 for row in rows[:first])
    return first + (is_topmost and _are_numeric_titles(rows[first].cells, rows[first + 1 : first + SAMPLE_SIZE]))


def _are_numeric_titles(top: list[str], below: list[Row]) -> bool:
    """Return whether `top` is pandas' 0, 1, ..., or years above values that are no years."""
    if len(top) < 2 or not below:
        return False
    positions = [str(index) for index in range(len(top))]
    cells = [cell for row in below for cell in row.cells]
    if top == positions:
        return all("." in cell for cell in cells)
    if top == ["", *positions[:-1]]:
        return all(row.cells[0].isdigit() for row in below)
    years = list(filter(is_number, top))
    return (
        len(years) > 1
        and all(map(_YEAR.fullmatch, years))
        and 4 * sum(1 for _ in filter(_YEAR.fullmatch, cells)) < len(below)
    )


def _find_header(above: list[Row], data: list[Row], numeric: list[int], separator: str, is_comment: bool) -> list[str]:
    """Return the column titles among the rows above the data, or []. The other rows there are headings."""
    width = statistics.mode(len(row.cells) for row in data[:SAMPLE_SIZE] if len(row.cells) > numeric[0])
    is_heading = bool(above) and len(above[-1].cells) == 1 < width
    if not above or is_heading or (is_comment and len(above[-1].cells) != width):
        return []
    number, cells, _ = above[-1]
    if len(above) > 1 and above[-2].number == number - 1 and not any(map(AXIS_TITLE.fullmatch, cells)):
        upper = above[-2].cells
        if len(upper) >= max(width, 2) and all(upper[index] for index in numeric if index < len(upper)):
            if not all(_UNIT.fullmatch(cell) for index, cell in enumerate(cells) if index in numeric):
                raise ValueError(f"Row {number} holds neither numbers nor the column titles. Correct or remove it.")
            cells = upper
    is_r_table = separator in " \t" and len(cells) == width - 1 and {len(row.cells) for row in data} == {width}
    is_r_table = is_r_table and above[-1].is_quoted and all(row.is_quoted for row in data[:SAMPLE_SIZE])
    if len(cells) > numeric[-1] and (separator != " " or len(cells) <= width) and not is_r_table:
        return cells
    first_cells = [row.cells[0] for row in data[:SAMPLE_SIZE]]
    has_row_names = 0 not in numeric or is_row_counter(first_cells) or all(row.is_quoted for row in data[:SAMPLE_SIZE])
    if len(cells) == width - 1 and has_row_names:
        return ["", *cells]  # R gives its row names no title
    if separator == " ":
        return []
    raise ValueError(
        f"Row {number} has {len(cells)} titles, but the rows below have {width} cells. "
        "If commas mark the decimals, separate the columns with semicolons."
    )


def is_row_counter(cells: list[str]) -> bool:
    return len(cells) > 1 and any(
        all(cell.removesuffix(".0") == str(index) for index, cell in enumerate(cells, start)) for start in (0, 1)
    )


def _collapse_tab_runs(data: list[Row]) -> list[Row]:
    """Treat a run of tabs as one separator, if that gives all rows the same length."""
    collapsed = [row._replace(cells=list(filter(None, row.cells))) for row in data]
    return collapsed if len({len(row.cells) for row in collapsed}) == 1 else data


def split_header(all_rows: list[Row], separator: str) -> tuple[list[str], list[Row]]:
    """Return the column titles, which may be [], and the data rows. No row in `all_rows` is empty."""
    comments = [row for row in all_rows if _is_comment(row)]
    rows = _transpose_if_row_oriented([row for row in all_rows if not _is_comment(row)] if comments else all_rows)
    possible_data = [row for row in comments if re.match(r"[#%]\w", row.cells[0])]
    numeric = _find_numeric_columns(rows) or _find_numeric_columns(possible_data)
    if not numeric:
        return [], []
    if 0 not in numeric:  # the first column holds names, and "#1" is one
        named = [row for row in possible_data if _is_complete(row, numeric)]
        rows = sorted(rows + named, key=lambda row: row.number)

    first = _find_first_data_row(rows, numeric)
    wide_rows = [index for index, row in enumerate(rows[:first]) if len(row.cells) > max(numeric[-1], 1)]
    if wide_rows and 0 not in numeric and separator != " " and len(rows[first - 1].cells) == 1:
        first = wide_rows[-1] + 1  # the rows between are points that have only a name
    above = rows[:first]
    if not above:
        above = [_strip_comment_prefix(row, separator) for row in comments if row.number == rows[0].number - 1]
    header = _find_header(above, rows[first:], numeric, separator, is_comment=not first)
    data = [row for row in rows[first:] if row.cells != header]
    for number, cells, _ in data[2:][-4:]:
        if _SUMMARY.fullmatch(word := next(filter(None, cells))):
            raise ValueError(f"Row {number} (“{word}”) sums up the other rows and is no point. Remove it.")
    if separator == " " and not header:
        data = list(map(_join_label_cells, data))
    if separator == "\t" and not header:
        data = _collapse_tab_runs(data)
    return header, data
