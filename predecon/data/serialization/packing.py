"""What links and scene files share: the format version, and packing JSON into a URL."""

import base64
import binascii
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from predecon.data.limits import MAX_SCREEN_BYTES, check_screen_limits

FORMAT_VERSION = 2  # the newest. Format 2 has more than two attributes, and is written only where they occur
_TRUNCATED = "the data is damaged or was cut short."


@contextmanager
def prefix_errors(subject: str) -> Iterator[None]:
    """Prefix the message of a failed validation with what was being opened. Other exceptions pass through."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"Invalid {subject}: {error}") from None


def check_version(version: int) -> None:
    if version > FORMAT_VERSION:
        raise ValueError(f"format {version} is from a newer PreDeCon Lab. Update to open it.")
    if version < 1:
        raise ValueError(f"the format version must be 1 to {FORMAT_VERSION}, got {version}.")


def parse_json(text: bytes | str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError, UnicodeError, RecursionError:
        raise ValueError(_TRUNCATED) from None


def pack_json(record: object, version: int = 1) -> str:
    """Return the format version, a dot, and the JSON, deflated and in URL-safe Base64."""
    deflated = zlib.compress(json.dumps(record, separators=(",", ":")).encode(), 3)
    return f"{version}.{base64.urlsafe_b64encode(deflated).decode().rstrip('=')}"


def unpack_json(packed: str) -> object:
    version, _, body = packed.partition(".")
    if not re.fullmatch("[0-9]{1,8}", version):
        raise ValueError(_TRUNCATED)
    check_version(int(version))
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(body.encode() + b"=="), MAX_SCREEN_BYTES + 1)
    except zlib.error, binascii.Error, UnicodeError:
        raise ValueError(_TRUNCATED) from None
    check_screen_limits(byte_count=len(text))
    if not inflater.eof:
        raise ValueError(_TRUNCATED)
    return parse_json(text)
