"""The geometry of a sheet's figure. The templates draw it in black and white, as SVG and as TikZ."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from predecon.analysis.tuning.ranges import compute_round_step
from predecon.core.run import Run
from predecon.data.dataset import Dataset
from predecon.exercises.printing.labels import Box, Label, estimate_width, place_labels

_MAX_SIDE_CENTIMETERS = 7.0


_MAX_NAME_WIDTH = 2.6


def _list_margins(width: float, height: float) -> list[Box]:
    """Return the areas of the two axes' labels, and of the title."""
    return [Box(-0.5, height / 2, 1, height), Box(width / 2, -0.25, width + 0.8, 0.5), Box(1, height + 0.3, 2, 0.6)]


class Tick(NamedTuple):
    position: float
    label: str


class Marker(NamedTuple):
    x: float
    y: float
    role: str
    label: Label
    cluster: str


@dataclass(frozen=True)
class PrintedFigure:
    """Positions are in centimeters from the lower left corner."""

    title: str
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    markers: list[Marker]
    footnotes: dict[str, str]  # the names that are too long for the figure, by what stands for them

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top, with the ticks' labels, the title and all names."""
        boxes = [*_list_margins(self.width, self.height), *(marker.label.box for marker in self.markers)]
        lower = [(box.x - box.width / 2, box.y - box.height / 2) for box in boxes]
        upper = [(box.x + box.width / 2, box.y + box.height / 2) for box in boxes]
        return *np.min(lower, axis=0).round(2).tolist(), *np.max(upper, axis=0).round(2).tolist()

    @property
    def width(self) -> float:
        return self.x_ticks[-1].position

    @property
    def height(self) -> float:
        return self.y_ticks[-1].position


def build_printed_figure(dataset: Dataset, run: Run | None = None) -> PrintedFigure:
    """Without a run, the figure shows no role and no cluster."""
    coordinates = dataset.plane_points
    step = compute_round_step(max((np.ptp(coordinates, axis=0).max() or 4) / 12, np.abs(coordinates).max() / 1e14))
    if (coordinates % 1 == 0).all():
        step = max(step, 1)
    first, last = np.floor(coordinates.min(axis=0) / step) - 1, np.ceil(coordinates.max(axis=0) / step) + 1
    cell_size = float(min(_MAX_SIDE_CENTIMETERS / (last - first).max(), 0.9))

    def list_ticks(axis: int) -> list[Tick]:
        labels = [f"{multiple * step + 0:.15g}" for multiple in np.arange(first[axis], last[axis] + 1)]
        stride = 1 + max(map(len, labels)) // 4
        return [
            Tick(round(index * cell_size, 3), "" if index % stride else label) for index, label in enumerate(labels)
        ]

    points_by_position = defaultdict(list)
    for point, (x, y) in enumerate(((coordinates / step - first) * cell_size).round(3).tolist()):
        points_by_position[x, y].append(point)
    roles = []
    clusters = []
    texts = []
    footnotes: dict[str, str] = {}
    for points in points_by_position.values():
        # Points that coincide only in a projection can differ. The marker shows the highest role, and names the others.
        shown = max(points, key=run.role_codes.__getitem__) if run else points[0]
        roles.append(str(run.roles[shown]) if run else "core")
        clusters.append(str(run.labels[shown]) if run and roles[-1] != "noise" else "")
        text = ", ".join(
            dataset.names[point] + (f" ({run.roles[point]})" if run and run.roles[point] != roles[-1] else "")
            for point in points
        )
        if estimate_width(text) > _MAX_NAME_WIDTH:
            footnotes[f"({len(footnotes) + 1})"] = text
            text = f"({len(footnotes)})"
        texts.append(text)
    x_ticks = list_ticks(0)
    y_ticks = list_ticks(1)
    positions = list(points_by_position)
    obstacles = _list_margins(x_ticks[-1].position, y_ticks[-1].position)
    obstacles += [
        Box(x + 0.2, y - 0.2, 0.2, 0.2) for (x, y), cluster in zip(positions, clusters, strict=True) if cluster
    ]
    labels = place_labels(texts, positions, obstacles)
    markers = [
        Marker(x, y, role, label, cluster)
        for (x, y), role, label, cluster in zip(positions, roles, labels, clusters, strict=True)
    ]
    return PrintedFigure(run.name if run else "", x_ticks, y_ticks, markers, footnotes)
