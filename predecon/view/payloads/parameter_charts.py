"""The charts that help to choose parameters: the map, the k-distances, and the variances."""

import math
from decimal import ROUND_CEILING, Context

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.tuning.ranges import round_significant
from predecon.analysis.tuning.suggestion import find_knee
from predecon.analysis.tuning.sweep import ParameterGridResult
from predecon.core.parameters import PARAMETERS, format_number
from predecon.core.run import Run
from predecon.data.dataset import MAX_SMALL_POINTS, Dataset, Plane
from predecon.data.settings import Settings
from predecon.view.figures.charts import (
    CHART_MARGIN,
    CellAxis,
    ChartButton,
    ChartPayload,
    PlotlyObject,
    build_annotation,
    build_axis,
    build_guide_line,
    build_position_ticks,
)
from predecon.view.figures.panels import (
    PREFERRED_AXES_BY_CODE,
    FigurePayload,
    build_plain_panel,
    encode_plane_preferences,
)
from predecon.view.figures.styles import NO_COLOR, encode_styles
from predecon.view.formatting.numbers import format_critical_value, format_rounded
from predecon.view.formatting.phrases import format_parameter, format_preference

MEASURE_NAMES = {
    "clusters": "Number of clusters",
    "noise": "Share of noise",
    "agreement": "Agreement of the two algorithms",
    "truth": "Adjusted Rand index, true classes",
}
_PREFERENCE_COLORS = (NO_COLOR, 1, 0, 2)  # by preference code


def build_heat_map(grid: ParameterGridResult, measure: str, settings: Settings) -> ChartPayload:
    values = grid.measures[measure]
    color_bar: PlotlyObject = {"thickness": 12, "outlinewidth": 0, "xpad": 6}
    upper = 1
    if measure == "clusters":  # a few cells with hundreds would leave all others in one color
        upper = int(np.clip(values.max(), 2, max(8, np.quantile(values, 0.9))))
        color_bar |= {
            "dtick": math.ceil(upper / 8),
            "ticksuffix": "+" if values.max() > upper else "",
            "showticksuffix": "last",
        }
    cells = {
        "type": "heatmap",
        "z": values.tolist(),
        "zmin": 0,
        "zmax": upper,
        "colorscale": "Viridis",
        "colorbar": color_bar,
    }
    current = [float(np.interp(settings.get_value(name), steps, range(len(steps)))) for name, steps in grid.axes]
    rings = [
        {
            "x": current[:1],
            "y": current[1:],
            "mode": "markers",
            "cliponaxis": False,
            "marker": {"symbol": "circle-open", "size": 17, "color": color, "line": {"width": width}},
        }
        for color, width in (("#000", 6), ("#fff", 3))
    ]
    cell_axes = [CellAxis(name, list(map(format_number, steps))) for name, steps in grid.axes]
    x_axis, y_axis = (
        build_axis(
            PARAMETERS[axis.parameter].label, (-0.5, len(axis.texts) - 0.5), **build_position_ticks(axis.texts, 6)
        )
        for axis in cell_axes
    )
    return ChartPayload(
        f"Heat map: {MEASURE_NAMES[measure]}",
        [cells, *rings],
        {"xaxis": x_axis, "yaxis": y_axis, "margin": {"l": 72, "r": 62, "t": 10, "b": 48}},
        current=current,
        cell_axes=cell_axes,
        cell_captions=[
            [f"{MEASURE_NAMES[measure]}: {format_rounded(value)}." for value in row] for row in values.tolist()
        ],
    )


def format_picked_value(name: str, value: float, candidates: NDArray[np.float64], dataset: Dataset) -> str:
    """Return a clicked value as text. On a small set, a click near a candidate means exactly that candidate."""
    if dataset.is_small and len(candidates):
        nearest = float(candidates[np.abs(candidates - value).argmin()])
        if abs(nearest - value) < 0.03 * candidates.max() and nearest >= PARAMETERS[name].minimum:
            return format_critical_value(name, nearest)
    return format_number(max(round_significant(value, 3), PARAMETERS[name].minimum))


def _format_knee(distance: float) -> str:
    """Return the distance exactly if that is short, and otherwise rounded up, so that the knee's point is core."""
    text = format_critical_value("eps", distance)
    if len(text) <= 8:
        return text
    return format_number(float(Context(prec=3, rounding=ROUND_CEILING).create_decimal(distance)))


def build_k_distance_chart(distances: NDArray[np.float64], settings: Settings) -> ChartPayload:
    point_count = len(distances)
    eps = settings.get_value("eps")
    knee = find_knee(distances)
    upper = 1.08 * max(eps, min(distances[-1], 4 * max(distances[knee], eps)))
    drawn = np.unique(np.linspace(0, point_count - 1, 1000).astype(int))
    curve = {
        "x": drawn + 1,
        "y": distances[drawn],
        "mode": "lines+markers" if point_count <= MAX_SMALL_POINTS else "lines",
        "line": {"color": "@cluster0", "width": 3},
    }
    knee_marker = {
        "x": [knee + 1],
        "y": [distances[knee]],
        "mode": "markers",
        "marker": {"color": "@cluster1", "size": 13},
    }
    layout = {
        "xaxis": build_axis("The points, sorted", (0, point_count + 1)),
        "yaxis": build_axis(f"{settings.minpts}-distance", (0, upper)),
        "margin": CHART_MARGIN,
        "annotations": [build_annotation(f" {format_parameter('eps', settings.eps)}", 0, eps, "left", "bottom")],
    }
    button = None
    if distances[knee] >= PARAMETERS["eps"].minimum:
        text = _format_knee(distances[knee])
        button = ChartButton(f"knee: {text}", knee + 1, distances[knee], {"eps": text})
    data = [build_guide_line((0, point_count + 1), (eps, eps)), curve, knee_marker]
    label = "Sorted k-distances, with the knee and the current eps"
    return ChartPayload(label, data, layout, current=[knee + 1, eps], picked_parameter="eps", button=button)


def build_variance_chart(dataset: Dataset, run: Run, settings: Settings) -> ChartPayload:
    """Of the points that fall on one pixel, only one is drawn."""
    delta = settings.get_value("delta")
    variances = run.variances.take(dataset.plane, axis=1)
    across, up = (dataset.axis_names[axis] for axis in dataset.plane)
    upper = 1.12 * max(variances.max(initial=0), 1.5 * delta) or 1.0
    lower = -0.03 * upper
    codes = encode_plane_preferences(run, dataset.plane)
    pixels = np.rint(variances / upper * (300 if len(variances) < 1000 else 60))
    drawn = np.unique(pixels @ [1, 1j], return_index=True)[1]
    data = [build_guide_line((lower, upper), (delta, delta)), build_guide_line((delta, delta), (lower, upper))]
    annotations = [build_annotation(format_parameter("delta", settings.delta), upper, delta, "right", "bottom")]
    corners = (
        (upper, upper, "right", "top"),
        (lower, upper, "left", "top"),
        (upper, 3 * lower, "right", "bottom"),
        (lower, 3 * lower, "left", "bottom"),
    )
    for code, (color, corner) in enumerate(zip(_PREFERENCE_COLORS, corners, strict=True)):
        color_name = "@muted" if color == NO_COLOR else f"@cluster{color}"
        x, y = variances[drawn[codes[drawn] == code]].T
        marker = {"color": color_name, "size": 13 if len(variances) <= MAX_SMALL_POINTS else 6}
        data.append({"x": x, "y": y, "mode": "markers", "marker": marker})
        preference = format_preference((across, up), PREFERRED_AXES_BY_CODE[code])
        text = f"prefers {preference} ({np.count_nonzero(codes == code):,})"
        annotations.append(build_annotation(text, *corner) | {"bgcolor": "@paper", "opacity": 0.85})
    layout = {
        "xaxis": build_axis(f"Variance along {across}", (lower, upper)),
        "yaxis": build_axis(f"Variance along {up}", (3 * lower, upper)),
        "margin": CHART_MARGIN,
        "annotations": annotations,
    }
    label = "Each point's two variances, divided by delta"
    return ChartPayload(label, data, layout, 330, current=[delta, delta], picked_parameter="delta")


def build_preference_figure(run: Run, plane: Plane) -> FigurePayload:
    """Return each point with its ellipse, in the colors of the variance chart."""
    codes = encode_styles("core", np.array(_PREFERENCE_COLORS)[encode_plane_preferences(run, plane)])
    return FigurePayload([build_plain_panel(run, [], codes, has_regions=True, plane=plane)], height=210)
