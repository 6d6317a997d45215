"""Recognizing a file's format, and handing it to that format's reader."""

import gzip
import io
import re
import unicodedata
import zlib
from itertools import islice

lazy from bs4 import UnicodeDammit

from predecon.data.readers.arff import is_arff, read_arff
from predecon.data.readers.delimited import read_delimited
from predecon.data.readers.printed import read_printed_points
from predecon.data.readers.rows import RowSource
lazy from predecon.data.readers.workbook import read_workbook

_MAX_UNPACKED_BYTES = 300_000_000
_SAMPLE_LINE_COUNT = 200


def decompress_gzip(data: bytes) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"This gzip file cannot be read: {error}.") from None
    if len(content) > _MAX_UNPACKED_BYTES:
        raise ValueError(f"This gzip file unpacks to more than {_MAX_UNPACKED_BYTES // 10**6} MB. Unpack it first.")
    return content


def decode_text(data: bytes) -> str:
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_rows(source: bytes | str) -> RowSource:
    if isinstance(source, bytes):
        if source.startswith(b"PK\x03\x04"):
            return read_workbook(source, _MAX_UNPACKED_BYTES)
        source = decode_text(source)
    if "\0" in source:
        raise ValueError("This is not a text file or an .xlsx workbook. Save it as CSV (UTF-8) or .xlsx.")
    lines = unicodedata.normalize("NFC", source).lstrip("\ufeff").splitlines(keepends=True)
    if is_arff(lines):
        return read_arff(lines)
    with_digits = (line[:10_000] for line in lines if re.search(r"\d", line))
    sample = list(
        islice((line for line in with_digits if not line.lstrip().startswith(("#", "%"))), _SAMPLE_LINE_COUNT)
    )
    return read_printed_points(lines, sample) or read_delimited(lines, sample)
