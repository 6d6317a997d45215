"""Writing CSV whose text stays text in a spreadsheet."""

import csv
import re
from collections.abc import Container, Iterable, Sequence
from typing import TextIO

from predecon.data.readers.numerals import is_number

# Where a cell begins, also for a spreadsheet that splits at semicolons. # and % would make a row a comment.
_FORMULA_START = r"(^|[;\t])%s(?=\s*[-=+@#%%])"
_UNESCAPED = re.compile(_FORMULA_START % "")
_ESCAPED = re.compile(_FORMULA_START % "'")


def escape_formula(cell: object) -> object:
    """Prefix an apostrophe where a spreadsheet would run the text as a formula."""
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\r", "\n")  # the csv module would not quote it
    return _UNESCAPED.sub(r"\1'", text) if _UNESCAPED.search(text) and not is_number(text) else text


def unescape_formula(cell: str) -> str:
    """Remove the apostrophes that `escape_formula` added."""
    return _ESCAPED.sub(r"\1", cell) if "'" in cell else cell


def write_csv(
    output: TextIO, titles: Sequence[str], columns: Iterable[Sequence[object]], numeric_columns: Container[int] = ()
) -> None:
    """`numeric_columns` lists the columns that hold no user text, and so need no escaping."""
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(map(escape_formula, titles))
    safe = (column if index in numeric_columns else map(escape_formula, column) for index, column in enumerate(columns))
    writer.writerows(zip(*safe, strict=True))
