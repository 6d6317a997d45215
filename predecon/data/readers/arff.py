"""Weka's ARFF: declared attributes, single or double quotes with backslash escapes, and % comments."""

import re
from collections.abc import Iterator

from predecon.data.readers.rows import ColumnRole, DeclaredColumn, Row, RowSource

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S*)", re.IGNORECASE)
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|,|[^\s,%]+""")


def is_arff(lines: list[str]) -> bool:
    """Return whether the first line that is no comment is a declaration."""
    first = next((line for line in map(str.lstrip, lines) if line and line[0] not in "%#"), "")
    return first.lower().startswith(("@relation", "@attribute"))


def _unquote(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", token[1:-1])
    return token


def _split_values(line: str) -> list[str]:
    tokens = [token for token in _TOKEN.findall(line) if not token.startswith("%")]
    if "," not in tokens:
        return list(map(_unquote, tokens))
    values = [""]
    for token in tokens:
        if token == ",":
            values.append("")
        else:
            values[-1] = f"{values[-1]} {_unquote(token)}".strip()
    return values


def _get_role(type_name: str) -> ColumnRole:
    if type_name.startswith("{"):
        return "category"
    if type_name.lower().startswith(("numeric", "real", "integer")):
        return "coordinate"
    return "text" if type_name.lower() == "string" else "ignored"


def read_arff(lines: list[str]) -> RowSource:
    start = next((number for number, line in enumerate(lines, 1) if line.lstrip().lower().startswith("@data")), 0)
    attributes = filter(None, (_ATTRIBUTE.match(line.strip()) for line in lines[:start]))
    columns = [DeclaredColumn(_unquote(match[1]), _get_role(match[2])) for match in attributes]
    if not columns:
        raise ValueError("This ARFF file needs @attribute lines, and then a @data line.")

    def iterate_rows() -> Iterator[Row]:
        for number, line in enumerate(lines[start:], start + 1):
            if line.lstrip().startswith("{"):
                raise ValueError(f"Row {number} is in sparse ARFF. Save the file with every value written out.")
            yield Row(number, _split_values(line))

    return RowSource(iterate_rows(), columns=columns)
