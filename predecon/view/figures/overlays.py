"""What can be drawn over the points. An overlay names points; their shapes come from the panel's Geometry."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from predecon.core.run import Run
from predecon.view.formatting.phrases import SceneFormatter

type OverlayKind = Literal[
    "ball",
    "ellipse",
    "other_ellipse",  # of the other point of a pair, such as a rejected neighbor
    "spread",  # the standard deviation along each axis, against √delta
    "highlight",
    "outside",  # inside the ball on screen, but outside it in all attributes
    "cursor",
    "edge",
    "arrow",
    "broken_edge",
    "graph_edge",  # one of many thin lines under the points
    "label",
    "other_label",
]
MAX_HIGHLIGHTED_POINTS = 400


@dataclass(frozen=True)
class Overlay:
    kind: OverlayKind
    points: list[int]
    origins: list[int] = field(default_factory=list)  # edge i runs from origins[i] to points[i]
    text: str = ""


def build_overlay(kind: OverlayKind, points: ArrayLike, text: str = "") -> Overlay:
    return Overlay(kind, np.ravel(points).tolist(), text=text)


def build_edges(kind: OverlayKind, pairs: ArrayLike) -> Overlay:
    """`pairs` has shape (edge_count, 2)."""
    origins, targets = np.reshape(pairs, (-1, 2)).T.tolist()
    return Overlay(kind, targets, origins)


def build_chain(chain: Sequence[int]) -> Overlay:
    return build_edges("arrow", list(pairwise(chain)))


def format_weights_label(name: str, weights: str) -> str:
    return f"{name}'s weights\n{weights}"


def build_neighborhood_overlays(run: Run, point: int) -> list[Overlay]:
    """Return the point's ball, its ellipse, and the neighbors that count for the core test."""
    overlays = [build_overlay("ball", point), build_overlay("cursor", point)]
    if run.weighted:
        overlays.append(build_overlay("ellipse", point))
    neighbors = run.evidence.list_neighbors(point, weighted=True)
    if len(neighbors) <= MAX_HIGHLIGHTED_POINTS:
        overlays.append(build_overlay("highlight", neighbors))
    return overlays


def build_pair_overlays(formatter: SceneFormatter, run: Run, point: int, other: int) -> list[Overlay]:
    """Return both ellipses with their weights, and an edge that shows whether the two are neighbors."""
    are_neighbors = run.evidence.measure_pairs(point, other).weighted.within[0]
    overlays = [
        build_overlay("cursor", point),
        build_overlay("highlight", [point, other]),
        build_edges("edge" if are_neighbors else "broken_edge", [point, other]),
    ]
    if not run.weighted:
        return [*overlays, build_overlay("ball", point)]

    def format_label(owner: int) -> str:
        return format_weights_label(formatter.names[owner], formatter.format_weights(run.preferred[owner]))

    overlays += [build_overlay("ellipse", point), build_overlay("label", point, format_label(point))]
    if other != point:
        overlays += [build_overlay("other_ellipse", other), build_overlay("other_label", other, format_label(other))]
    return overlays
