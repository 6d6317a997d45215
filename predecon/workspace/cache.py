"""A cache of one value per name, so that a user's memory stays bounded."""

from collections.abc import Callable
from typing import Any


class LatestValueCache:
    def __init__(self) -> None:
        self._entries: dict[str, tuple[object, Any]] = {}

    def get_or_compute[Value](self, name: str, key: object, compute: Callable[[], Value]) -> Value:
        entry = self._entries.get(name)
        if entry is None or entry[0] != key:
            entry = self._entries[name] = key, compute()
        return entry[1]

    def discard(self, name: str) -> None:
        self._entries.pop(name, None)
