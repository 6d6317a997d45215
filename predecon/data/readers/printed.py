"""Points as a problem sheet prints them: A(3,1), [[1,5],[2,5]], [1 5; 2 5] or A: 3, 1."""

import re
from collections.abc import Iterator

from predecon.data.readers.numerals import is_missing, is_number
from predecon.data.readers.rows import Row, RowSource

_FREE_NUMBER = re.compile(r"(?<![\w.])\d[\d.]*")
_TUPLE = re.compile(r"[(\[{]([^()\[\]{}\n]*+)(?:[)\]}]|$)")
_MATRIX = re.compile(r"^[^\[]*\[(?:\s*+[-\d.]++[, ]++[-\d.]++\s*+[;\]]){2,}[^\[]*$")  # [1 5; 2 5]
_NAME_BEFORE = re.compile(r"""(?<![\w'])([^\W\d][\w']*(?: \d+(?=\s*[:=(]))?)["']?\s*[:=]?\s*$""")
_NAME_AND_COLON = re.compile(r"(\s*[^\W\d][\w' ]*:\s*)([-+−]?[\d.][-+−\d.,;eE\s]*?)\s*")
_OPEN_TUPLE = re.compile(r"[(\[{][^()\[\]{}]*[,;|]\s*$")


def _split_tuple(inside: str) -> list[str]:
    separator = next((candidate for candidate in (";", "|") if candidate in inside), None)
    if separator is None:
        separator = ", " if re.fullmatch(r"\s*\S*\d,\d+, \S+\s*|\s*\S+, \S*\d,\d+\s*", inside) else ","
    cells = inside.split(separator) if separator in inside else inside.split()
    return [cell.strip() for cell in cells]


def _has_mostly_tuples(sample: list[str]) -> bool:
    """Return whether most numbers are inside brackets."""
    text = "\n".join(line.strip() for line in sample)
    outside_cells = [re.split(r"[,;\t]", line) for line in _TUPLE.sub("()", text).splitlines()]
    if 2 * sum(sum(is_number(cell.strip()) for cell in cells) >= 2 for cells in outside_cells) > len(sample):
        return False  # a table, with brackets in one of its columns
    tuples = [inside for inside in _TUPLE.findall(text) if len(_split_tuple(inside)) > 1]
    return 2 * len(_FREE_NUMBER.findall(" ".join(tuples))) > len(_FREE_NUMBER.findall(text))


def _is_point_candidate(cells: list[str], is_named: bool) -> bool:
    """An invalid point must be reported, but a remark in brackets is no point."""
    values = [is_missing(cell) or bool(_FREE_NUMBER.search(cell) and "=" not in cell) for cell in cells]
    return (any(map(is_number, cells)) or (bool(cells) and all(values))) and (len(cells) > 1 or is_named)


def _create_stray_number_error(row: int, text: str) -> ValueError:
    quoted = text.strip(" ,;\r\n")[:40]
    return ValueError(f"Row {row} has a number outside the brackets: “{quoted}”. Is a bracket missing?")


def _join_wrapped_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yield (line number, text), with a tuple that wraps after its separator rejoined."""
    pending = ""
    for number, line in enumerate(lines, 1):
        text = pending + line
        pending = ""
        if number < len(lines) and _OPEN_TUPLE.search(text[-200:]):
            start = max(map(text.rfind, ")]}")) + 1
            text, pending = text[:start], text[start:].rstrip()
        yield number, text


def _read_tuples(lines: list[str]) -> Iterator[Row]:
    rows: list[Row] = []
    detached_name_rows = []
    for number, line in _join_wrapped_lines(lines):
        if line.lstrip().startswith("#"):
            continue
        if re.search(r"^\s*(\.\.\.|…),?\s*$|,\s*(\.\.\.|…)\s*,", line):
            raise ValueError(f"Row {number} has “...” in place of some points. Write them all out.")
        end = 0
        for match in _TUPLE.finditer(line):
            cells = _split_tuple(match[1])
            prefix = line[end : match.start()]
            name = _NAME_BEFORE.search(prefix[-80:])
            is_attached = bool(name and name.end(1) == len(name.string))
            if _is_point_candidate(cells, is_attached):
                unexplained = re.sub(r"^\s*\d+[.):]", "", prefix.removesuffix(name[0]) if name else prefix)
                if end and _FREE_NUMBER.search(unexplained):
                    raise _create_stray_number_error(number, prefix)
                rows.append(Row(number, [name[1] if name else "", *cells]))
                if not is_attached:
                    detached_name_rows.append(rows[-1])
            end = match.end()
        if re.search(r"\d\s*[,;|]\s*[-−]?\d", line[end:]):
            raise _create_stray_number_error(number, line[end:])
    if 2 * sum(bool(row.cells[0]) for row in rows) <= len(rows):  # the words are prose, such as "and"
        for row in detached_name_rows:
            row.cells[0] = ""
    return iter(rows)


def read_printed_points(lines: list[str], sample: list[str]) -> RowSource | None:
    """Return the points, or None if the text is a table. `sample` holds some of the lines that have digits."""
    if len(sample) == 1 and _MATRIX.search(sample[0]):
        lines = [line[max(line.find("["), 0) :].replace(";", "][") for line in lines]
    elif 2 * sum(bool(_NAME_AND_COLON.fullmatch(line[:200])) for line in sample) > len(sample):
        matches = (_NAME_AND_COLON.fullmatch(line[:200]) if len(line) <= 200 else None for line in lines)
        lines = [
            f"{match[1].rstrip(': ')}({match[2]})" if match else line
            for match, line in zip(matches, lines, strict=True)
        ]
    elif not _has_mostly_tuples(sample):
        return None
    return RowSource(_read_tuples(lines))
