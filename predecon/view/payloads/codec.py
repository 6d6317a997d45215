"""The binary format of everything that the frontend receives. frontend/protocol/codec.js decodes it.

It is the length of a JSON text as four little-endian bytes, the text, and then the arrays that the text refers to.
A dataclass becomes an object with camelCase keys.
"""

import json
from dataclasses import fields
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from predecon.data.serialization.schema import to_camel_case


def _narrow_dtype(array: NDArray[Any]) -> NDArray[Any]:
    """Return integers in the smallest dtype that holds them."""
    if array.dtype == bool:
        return array.view(np.uint8)
    if array.dtype.kind == "f" or array.dtype == np.uint8:
        return array
    minimum, maximum = int(array.min(initial=0)), int(array.max(initial=0))
    if 0 <= minimum <= maximum < 2**8:
        return array.astype(np.uint8)
    return array.astype(np.int16 if max(-minimum, maximum) < 2**15 else np.int32)


@cache
def _list_keys(record_type: type) -> list[tuple[str, str]]:
    return [(item.name, to_camel_case(item.name)) for item in fields(record_type)]


def encode_payload(payload: object) -> bytes:
    """An array that occurs twice is sent once. Bytes arrive as a Uint8Array."""
    chunks: list[bytes] = []
    references: dict[int, dict[str, Any]] = {}

    def encode_value(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray | bytes):
            return {key: getattr(value, name) for name, key in _list_keys(value.__class__)}
        if id(value) not in references:
            array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else _narrow_dtype(value)
            references[id(value)] = {"$array": array.dtype.name, "offset": sum(map(len, chunks)), "bytes": array.nbytes}
            chunks.append(array.tobytes())
        return references[id(value)]

    text = json.dumps(payload, default=encode_value, separators=(",", ":"), allow_nan=False).encode()
    return b"".join([len(text).to_bytes(4, "little"), text, *chunks])
