"""Placing names in a printed figure so that none overlaps another, or a marker. Lengths are in centimeters."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

LABEL_HEIGHT = 0.29
MARKER_RADIUS = 0.08  # of a square that stands for a marker
_RING_SPACING = 0.22


class Box(NamedTuple):
    """`x` and `y` are the center."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: Box) -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )


class Label(NamedTuple):
    text: str
    box: Box
    leader: tuple[float, float, float, float] | None  # a line from the marker, if the label could not stay beside it


def estimate_width(text: str) -> float:
    """An upper estimate for both templates' fonts. LaTeX prints a letter beyond Latin and Greek as its number."""
    widths = (
        1.3 if letter > "ω" else 0.31 if letter in "MWmw@%" else 0.25 if letter.isupper() else 0.2 for letter in text
    )
    return sum(widths) + 0.04


def _iterate_directions(ring: int) -> Iterator[tuple[float, float]]:
    """The upper right comes first."""
    direction_count = 8 * (1 + ring // 2)
    for index in range(direction_count):
        angle = math.pi / 4 + math.tau * index / direction_count
        yield math.cos(angle), math.sin(angle)


def _place_label(text: str, x: float, y: float, obstacles: Sequence[Box]) -> Label:
    width = estimate_width(text)
    for ring in count():
        for dx, dy in _iterate_directions(ring):
            reach = max(abs(dx), abs(dy))
            distance = (MARKER_RADIUS + 0.01) / reach + ring * _RING_SPACING
            end = round(x + dx * distance, 3), round(y + dy * distance, 3)
            center = round(end[0] + dx / reach * width / 2, 3), round(end[1] + dy / reach * LABEL_HEIGHT / 2, 3)
            box = Box(*center, width, LABEL_HEIGHT)
            if not any(map(box.overlaps, obstacles)):
                return Label(text, box, (x, y, *end) if ring else None)
    raise AssertionError("the plane is unbounded")


def place_labels(
    texts: Sequence[str], positions: Sequence[tuple[float, float]], obstacles: Sequence[Box]
) -> list[Label]:
    boxes = [*obstacles, *(Box(x, y, 2 * MARKER_RADIUS, 2 * MARKER_RADIUS) for x, y in positions)]
    labels = []
    for text, (x, y) in zip(texts, positions, strict=True):
        labels.append(_place_label(text, x, y, boxes))
        boxes.append(labels[-1].box)
    return labels
