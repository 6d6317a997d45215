"""The cells of an xlsx workbook, as text."""

import io
import unicodedata
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.worksheet._reader import WorkSheetParser

from predecon.data.readers.numerals import is_number
from predecon.data.readers.rows import Row, RowSource

_SAMPLE_ROW_COUNT = 200
_MAX_EMPTY_CELLS = 20_000_000


def _iterate_cells(sheet: Any, *, data_only: bool) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    """Yield each row's number and its stored cells. The public iter_rows pads a row to its last column."""
    book = sheet.parent
    with sheet._get_source() as source:
        formats = {
            "epoch": book.epoch,
            "date_formats": book._date_formats,
            "timedelta_formats": book._timedelta_formats,
        }
        yield from WorkSheetParser(source, sheet._shared_strings, data_only=data_only, **formats).parse()


def _format_value(value: object) -> str:
    """A spreadsheet shows 15 digits, so its 0.1 + 0.2 is 0.3."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else unicodedata.normalize("NFC", str(value)).strip()


def _has_numbers(sheet: Any) -> bool:
    rows = islice(_iterate_cells(sheet, data_only=True), _SAMPLE_ROW_COUNT)
    return sum(is_number(str(cell["value"])) for _, cells in rows for cell in cells) >= 2


def _was_calculated(archive: zipfile.ZipFile) -> bool:
    """A script leaves the formulas to the next spreadsheet that opens the file."""
    settings = archive.read("xl/workbook.xml")
    return b"calcPr" in settings and b'fullCalcOnLoad="1"' not in settings


def _check_formula_results(sheet: Any) -> None:
    """In place of a formula's result a script writes nothing or 0, which must not pass for a value."""
    rows = zip(_iterate_cells(sheet, data_only=True), _iterate_cells(sheet, data_only=False), strict=True)
    for (number, results), (_, sources) in rows:
        for result, source in zip(results, sources, strict=True):
            if source["data_type"] == "f" and result["data_type"] == "n" and not result["value"]:
                raise ValueError(f"row {number} has a formula that was never calculated")


def _read_sheet(sheet: Any) -> list[Row]:
    """Return the rows without the columns that are empty throughout."""
    sparse_rows = {
        number: {cell["column"]: text for cell in cells if (text := _format_value(cell["value"]))}
        for number, cells in _iterate_cells(sheet, data_only=True)
    }
    sparse_rows = {number: cells for number, cells in sparse_rows.items() if cells}
    columns = sorted({column for cells in sparse_rows.values() for column in cells})
    if len(columns) * len(sparse_rows) - sum(map(len, sparse_rows.values())) > _MAX_EMPTY_CELLS:
        raise ValueError(f"its cells are scattered over {len(columns):,} columns")
    return [Row(number, [cells.get(column, "") for column in columns]) for number, cells in sparse_rows.items()]


def read_workbook(data: bytes, max_unpacked_bytes: int) -> RowSource:
    """Read the active sheet or, if that has no numbers, the first visible sheet that has."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > max_unpacked_bytes:
            raise ValueError(f"it unpacks to more than {max_unpacked_bytes // 10**6} MB")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
        for sheet in sheets:
            if sheet.sheet_state == "visible" and _has_numbers(sheet):
                if not _was_calculated(archive):
                    _check_formula_results(sheet)
                return RowSource(iter(_read_sheet(sheet)))
    except Exception as error:  # openpyxl raises whatever its XML and zip readers do
        raise ValueError(
            f"This workbook cannot be read: {error}. Open it in a spreadsheet, and save it as .xlsx or CSV."
        ) from None
    return RowSource(iter([]))
