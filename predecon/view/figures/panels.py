"""Points and panels, as the frontend's Board draws them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.core.definitions import compute_weights
from predecon.core.run import Run
from predecon.data.dataset import DEFAULT_PLANE, Dataset, Plane
from predecon.view.figures.colors import Coloring
from predecon.view.figures.overlays import Overlay
from predecon.view.figures.styles import POINT_STYLES, PointStyle, StyleCodes, encode_unclassified

_EMPTY_BOUNDS = [0.0, 10.0, 0.0, 10.0]
PREFERRED_AXES_BY_CODE = np.array([[False, False], [True, False], [False, True], [True, True]])


def encode_plane_preferences(run: Run, plane: Plane) -> NDArray[np.uint8]:
    """Return, by point, the index into PREFERRED_AXES_BY_CODE of its preferences on the plane's two axes."""
    return run.preferred[:, plane[0]] + np.uint8(2) * run.preferred[:, plane[1]]


@dataclass(frozen=True)
class PointsPayload:
    key: str
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    names: Sequence[str]
    axis_titles: Sequence[str]
    red_index: int | None
    is_small: bool
    is_projection: bool  # whether the points have further attributes
    is_integer_grid: bool
    bounds: list[float]  # left, right, bottom, top
    styles: list[PointStyle]  # by style code


@dataclass(frozen=True)
class Ellipse:
    half_axes: list[float]
    is_preferred: list[bool]


@dataclass(frozen=True)
class Spreads:
    """The square roots of the variances and of delta, as fractions of eps."""

    x: NDArray[np.float32]
    y: NDArray[np.float32]
    threshold: float


@dataclass(frozen=True)
class Geometry:
    """The shape of each point's neighborhood: a ball, or for PreDeCon ellipses[ellipse_indices[point]]."""

    eps: float
    metric: str
    ellipses: list[Ellipse]
    ellipse_indices: NDArray[np.uint8] | None
    spreads: Spreads | None


@dataclass(frozen=True)
class PanelPayload:
    title: str
    style_codes: StyleCodes
    geometry: Geometry
    overlays: Sequence[Overlay] = ()
    caption: str = ""
    has_regions: bool = False  # whether each colored core point's neighborhood is filled
    cluster_colors: NDArray[np.intp] | None = None  # by cluster; with it, the panel shows its counts


@dataclass(frozen=True)
class FigurePayload:
    panels: list[PanelPayload]
    points: PointsPayload | None = None  # None stands for the scene's points
    height: int = 400  # in pixels
    is_zoomable: bool = False
    draggable_point: int | None = None
    type: Literal["figure"] = "figure"


def _compute_bounds(dataset: Dataset, eps: float) -> list[float]:
    """A small set gets a margin that holds its balls."""
    if not len(dataset):
        return _EMPTY_BOUNDS
    span = float(dataset.spans.take(dataset.plane).max()) or 4 * eps
    margin = np.clip(1.15 * eps, 0.08 * span, 0.2 * span) if dataset.is_small else 0.04 * span
    if len(dataset) <= 2:  # room to add points
        margin = span
    left, bottom = dataset.plane_points.min(axis=0) - margin
    right, top = dataset.plane_points.max(axis=0) + margin
    return [left, right, bottom, top]


def build_points_payload(dataset: Dataset, eps: float, bounds: list[float] | None = None) -> PointsPayload:
    return PointsPayload(
        key=dataset.key,
        x=dataset.plane_points[:, 0],
        y=dataset.plane_points[:, 1],
        names=dataset.names,
        axis_titles=[dataset.axes[axis] for axis in dataset.plane],
        is_projection=dataset.dimension > 2,
        red_index=dataset.red_index,
        is_small=dataset.is_small,
        is_integer_grid=dataset.is_small and bool((dataset.points % 1 == 0).all() and dataset.spans.max() <= 40),
        bounds=bounds or _compute_bounds(dataset, eps),
        styles=POINT_STYLES,
    )


def build_geometry(run: Run, plane: Plane, *, with_spreads: bool = False) -> Geometry:
    parameters = run.parameters
    if parameters.delta is None:
        return Geometry(parameters.eps, parameters.metric, [], None, None)
    half_axes = parameters.eps / np.sqrt(compute_weights(PREFERRED_AXES_BY_CODE, parameters.kappa))
    ellipses = list(map(Ellipse, half_axes.tolist(), PREFERRED_AXES_BY_CODE.tolist(), strict=True))
    spreads = None
    if with_spreads:
        x, y = (np.sqrt(run.variances.T.take(plane, axis=0)) / parameters.eps).astype(np.float32)
        spreads = Spreads(x, y, math.sqrt(parameters.delta) / parameters.eps)
    return Geometry(parameters.eps, parameters.metric, ellipses, encode_plane_preferences(run, plane), spreads)


def build_result_panel(run: Run, coloring: Coloring, caption: str = "", plane: Plane = DEFAULT_PLANE) -> PanelPayload:
    return PanelPayload(
        run.name,
        coloring.encode_result(run),
        build_geometry(run, plane),
        caption=caption,
        has_regions=True,
        cluster_colors=coloring.colors[:-1],
    )


def build_result_panels(comparison: Comparison, colorings: Mapping[str, Coloring]) -> list[PanelPayload]:
    plane = comparison.dataset.plane
    return [
        build_result_panel(run, colorings[algorithm], plane=plane)
        for algorithm, run in comparison.run_by_algorithm.items()
    ]


def build_plain_panel(
    run: Run,
    overlays: Sequence[Overlay],
    style_codes: StyleCodes | None = None,
    *,
    has_regions: bool = False,
    plane: Plane = DEFAULT_PLANE,
) -> PanelPayload:
    """Return a panel with no title and no counts. By default all points are unclassified."""
    codes = encode_unclassified(len(run.labels)) if style_codes is None else style_codes
    has_spreads = any(overlay.kind == "spread" for overlay in overlays)
    return PanelPayload(
        "", codes, build_geometry(run, plane, with_spreads=has_spreads), overlays, has_regions=has_regions
    )
