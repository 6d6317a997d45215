"""Which columns hold coordinates, names and true classes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from predecon.data.readers.header import AXIS_TITLE, is_row_counter
from predecon.data.readers.numerals import is_number
from predecon.data.readers.table import Table

_NAME = re.compile(r"(point[ _]?)?name|point|punkt|nom|nombre", re.IGNORECASE)
_INDEX = re.compile(
    r"(?i:(.*[ _.-])?(id|idx|index)|id[ _].*|no\.?|nr\.?|number|#"
    r"|row.?(names?|no|num(ber)?|id)?|unnamed.*)|.*[a-z]I[Dd]"
)
_CLASS = re.compile(
    r"(.*[ _.-])?(class|label|cluster|group|category|species|target|truth|type|klasse)s?([ _.-]?(id|no|nr))?",
    re.IGNORECASE,
)
_RESULT = re.compile(r"(variance|weight)_.*|(dbscan|predecon)_(cluster|role)|role")  # our own downloads

_TIME = re.compile(r"(.*[ _.-])?(time|timestamp|date|datetime|epoch|ts|zeit)([ _.(\[-].*)?", re.IGNORECASE)
_COORDINATE_PAIRS = (
    ("x", "y"),
    ("lon", "lat"),
    ("lng", "lat"),
    ("long", "lat"),
    ("longitude", "latitude"),
    ("easting", "northing"),
)
_MAX_CLASS_COUNT = 50


@dataclass(frozen=True)
class ColumnSelection:
    coordinates: tuple[int, ...]
    name: int | None = None
    true_class: int | None = None


def _infer_role(table: Table, column: int) -> str:
    """Return coordinate, class, category, name, text, index or ignored."""
    title = table.header[column]
    declared = table.roles[column]
    cells = table.sample_column(column)
    is_numeric = bool(cells) and 4 * sum(map(is_number, cells)) >= len(cells)
    distinct_count = len(set(cells))
    is_unique = distinct_count == len(cells) > 0
    if declared in ("class", "ignored"):
        return declared
    if _RESULT.fullmatch(title) and {"dbscan_role", "predecon_role"} & set(table.header):
        return "ignored"
    if _CLASS.fullmatch(title):
        return "text" if is_unique and not is_numeric and title.lower() == "label" else "class"
    if _NAME.fullmatch(title):
        return "name"
    if _INDEX.fullmatch(title) and all(map(_is_integer_or_text, cells)):
        return "index"
    if declared:
        return declared
    if is_numeric or AXIS_TITLE.fullmatch(title):
        return "coordinate"
    if is_unique or (column == 0 and not title and 2 * distinct_count > len(cells)):  # a name may repeat by mistake
        return "text"
    if 1 < distinct_count <= _MAX_CLASS_COUNT:
        return "category"
    return "text" if 2 * distinct_count > len(cells) else "ignored"


def infer_columns(table: Table) -> ColumnSelection:
    """Return the default columns. An id, a row counter, a timestamp or a class is no coordinate."""
    by_role = defaultdict(list)
    for column in range(len(table.header)):
        by_role[_infer_role(table, column)].append(column)
    coordinates = by_role["coordinate"]
    if not coordinates:
        raise ValueError(f"None of the columns ({', '.join(table.titles[:12])}) holds coordinates.")
    pair = _find_coordinate_pair(table, coordinates) or ()
    for column in list(coordinates):
        is_time = bool(pair) and _is_timestamp(table, column)
        if len(coordinates) > 2 and column not in pair and (is_time or _is_row_index(table, column)):
            coordinates.remove(column)
            if not is_time:
                by_role["index"].append(column)

    classes = by_role["class"] + by_role["category"]
    if len(coordinates) > 2 and _is_untitled_class(table, coordinates):
        classes.append(coordinates.pop())
    names = by_role["name"] + by_role["text"]
    for column in classes[1:]:
        if table.roles[column] is None and 2 * len(set(table.columns[column])) > len(table):
            names.append(column)  # names, of which a few repeat
    names += [
        column for column in by_role["index"] if table.header[column] and not is_row_counter(table.columns[column])
    ]
    return ColumnSelection(tuple(coordinates), next(iter(names), None), next(iter(classes), None))


def _is_integer_or_text(cell: str) -> bool:

    return not is_number(cell) or bool(re.fullmatch(r"-?\d+([.,]0+(e\+00)?)?|\d\.0+e\+00", cell))


def _find_coordinate_pair(table: Table, coordinates: Sequence[int]) -> tuple[int, int] | None:
    """Return the columns that have a pair of titles such as x and y, or lon and lat."""
    by_title = {re.split(r"[\s_(\[]", table.header[column].lower())[0]: column for column in reversed(coordinates)}
    by_title |= {table.header[column].lower(): column for column in coordinates}
    for first, second in _COORDINATE_PAIRS:
        if first in by_title and second in by_title:
            return by_title[first], by_title[second]
    return None


def _is_timestamp(table: Table, column: int) -> bool:
    is_unix_time = all(re.fullmatch(r"1\d{9}(\d{3})*([.,]\d+)?", cell) for cell in table.sample_column(column))
    return is_unix_time or bool(_TIME.fullmatch(table.header[column]))


def _is_row_index(table: Table, column: int) -> bool:
    cells = table.columns[column]
    title = table.header[column]
    if column == 0 and not title and any(table.header):  # filtering or sorting a data frame leaves gaps in its index
        return all(cell.isdigit() for cell in cells) and len(set(cells)) == len(cells)
    is_axis = title.lower() == "z" or (
        AXIS_TITLE.fullmatch(title) and sum(map(bool, map(AXIS_TITLE.fullmatch, table.header))) > 1
    )
    return not is_axis and (column == 0 or len(cells) > 3) and is_row_counter(cells)


def _has_few_integers(table: Table, column: int) -> bool:
    values = set(table.columns[column])
    return len(values) <= min(_MAX_CLASS_COUNT, len(table) / 2) and all(map(_is_integer_or_text, values))


def _has_decimals(table: Table, column: int) -> bool:
    return not all(map(_is_integer_or_text, table.sample_column(column)))


def _is_untitled_class(table: Table, coordinates: list[int]) -> bool:
    """Return whether the last column is untitled and has a few integers, after columns of decimals."""
    *others, last = coordinates
    return (
        not table.header[last]
        and _has_few_integers(table, last)
        and all(_has_decimals(table, column) for column in others)
    )


def find_possible_classes(table: Table, selection: ColumnSelection) -> list[int]:
    """Return the first or last coordinate column if it has a few integers, while other columns have decimals."""
    coordinates = selection.coordinates
    if selection.true_class is not None or not any(_has_decimals(table, column) for column in coordinates):
        return []
    return [
        column
        for column in (coordinates[0], coordinates[-1])
        if len(coordinates) > 2 and _has_few_integers(table, column) and len(set(table.columns[column])) > 1
    ]


def find_row_counters(table: Table, selection: ColumnSelection) -> list[int]:
    """Return the unused titled columns that would be coordinates if they did not count the rows."""
    return [
        column
        for column, title in enumerate(table.header)
        if title
        and column not in selection.coordinates
        and _is_row_index(table, column)
        and _infer_role(table, column) == "coordinate"
    ]


def find_column(table: Table, reference: str) -> int:
    """Return the index of the column with that title, in any letter case, or that position from 1."""
    reference = reference.strip()
    for normalize in (str, str.casefold):
        if normalize(reference) in (titles := [normalize(title) for title in table.titles]):
            return titles.index(normalize(reference))
    if reference.isdecimal() and 1 <= int(reference) <= len(table.titles):
        return int(reference) - 1
    raise ValueError(f"There is no column “{reference}”. The columns are: {', '.join(table.titles)}.")


def infer_screen_columns(table: Table) -> ColumnSelection:
    """Return the default columns. Of two coordinates, one titled x comes first."""
    selection = infer_columns(table)
    if len(selection.coordinates) < 2:
        raise ValueError(
            f"The screen needs two columns of numbers, but only “{table.titles[selection.coordinates[0]]}” is one. "
            "If commas separate x from y, make the first line x,y."
        )
    if [table.header[column].lower() for column in selection.coordinates] == ["y", "x"]:
        return replace(selection, coordinates=selection.coordinates[::-1])
    return selection


def infer_plane(table: Table, selection: ColumnSelection) -> tuple[int, int]:
    """Return two indices into selection.coordinates: a pair such as x and y, or the first two that are no class."""
    coordinates = selection.coordinates
    if len(coordinates) == 2:
        return 0, 1
    possible_classes = find_possible_classes(table, selection)
    pair = _find_coordinate_pair(table, coordinates) or sorted(coordinates, key=possible_classes.__contains__)
    return coordinates.index(pair[0]), coordinates.index(pair[1])
