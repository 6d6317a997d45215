"""Numbers as files spell them: 1.5, 1,5, 1.234,5, 1 234.5, −2e-3."""

import re
import unicodedata
from collections.abc import Iterable

_PLAIN_NUMBER = re.compile(r"-?\d++(?:\.\d++)?+(?:[eE][-+]?\d++)?+", re.ASCII)
_PLAIN_NUMBERS = re.compile(rf"(?:{_PLAIN_NUMBER.pattern}\0)*+", re.ASCII)
_GROUPING = " '’"


def _compile_number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    integer_part = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{grouping}{_GROUPING}]\d{{3}})+)"
    return re.compile(rf"[-+]?(?:{integer_part}(?:[{decimal}]\d+|\.)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


_NUMBER_PATTERNS = {".": _compile_number_pattern(".", ","), ",": _compile_number_pattern(",", ".")}
_MISSING = re.compile(r"|[-?.–—]|n/?a|null|none|[-+]?nan|#[a-z]+[/!?][a0]?!?", re.IGNORECASE)


def _normalize_characters(cell: str) -> str:
    if cell.isascii() or re.search("[¹²³⁰-₉]", cell):  # 10² is not 102
        return cell
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")


def list_decimal_separators(cell: str) -> list[str]:
    """Return the decimal separators under which the cell is a number."""
    return [
        separator for separator, pattern in _NUMBER_PATTERNS.items() if pattern.fullmatch(_normalize_characters(cell))
    ]


def is_number(cell: str) -> bool:
    return bool(_PLAIN_NUMBER.fullmatch(cell) or list_decimal_separators(cell))


def are_plain_numbers(cells: list[str]) -> bool:
    """Return whether all cells are in Python's syntax. One match per column is far faster than one per cell."""
    return bool(_PLAIN_NUMBERS.fullmatch("\0".join([*cells, ""])))


def is_missing(cell: str) -> bool:
    """Return whether the cell is empty, NaN, n/a, or a spreadsheet's error such as #DIV/0!."""
    return bool(_MISSING.fullmatch(cell))


def has_dot_grouping(column: list[str]) -> bool:
    """Return whether the column looks like 950, 1.200, 1.234.567."""
    if not all(re.fullmatch(r"-?(0|[1-9]\d{0,2}(\.\d{3})*)", cell) for cell in column):
        return False
    dots = {cell.count(".") for cell in column if len(cell.lstrip("-")) >= 3}
    return len(dots) > 1


def find_decimal_separators(cells: Iterable[str]) -> set[str]:
    """Return the decimal separators that at least one cell uses unambiguously."""
    return {separators[0] for separators in map(list_decimal_separators, cells) if len(separators) == 1}


def normalize_number(cell: str, file_separators: set[str]) -> str:
    """Return the cell in Python's syntax. `file_separators` decides what 1,234 means."""
    separators = list_decimal_separators(cell)
    text = _normalize_characters(cell)
    if not separators:
        raise ValueError(f"“{cell[:40]}” is not a number")
    if len(separators) == 2 and ("," in text or "." in text):
        if "," in text and len(file_separators) == 1:
            separators = list(file_separators)
        elif "," in text or ("," in file_separators and not text.endswith(".")):
            raise ValueError(
                f"in “{cell}” the separator could stand for decimals or for thousands. "
                "Save the numbers with decimal points and no thousands separators"
            )
    return re.sub(f"[{_GROUPING}{'.' if separators[0] == ',' else ','}]", "", text).replace(",", ".")
