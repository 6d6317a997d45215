"""What each format's reader returns: numbered rows of cells, and whatever the format declares about them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

type ColumnRole = Literal["coordinate", "class", "category", "text", "ignored"]


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet counts
    cells: list[str]
    is_quoted: bool = False  # whether the first cell was in quotation marks


class DeclaredColumn(NamedTuple):
    title: str
    role: ColumnRole


class RowSource(NamedTuple):
    rows: Iterator[Row]
    separator: str = ""
    columns: Sequence[DeclaredColumn] = ()  # if the format declares them, `rows` holds only data
