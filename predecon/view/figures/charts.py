"""Building blocks of Plotly figures. A color such as "@ink" or "@cluster2" names one of the theme's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

type PlotlyObject = dict[str, Any]

CHART_MARGIN = {"l": 66, "r": 12, "t": 10, "b": 48}
_LINES = {"DBSCAN": {"color": "@muted", "width": 4}, "PreDeCon": {"color": "@other", "width": 2}}


@dataclass(frozen=True)
class CellAxis:
    parameter: str
    texts: list[str]


@dataclass(frozen=True)
class ChartButton:
    """Stands at (x, y) in the chart, and adopts the settings."""

    label: str
    x: float
    y: float
    settings: dict[str, str]


@dataclass(frozen=True)
class ChartPayload:
    label: str  # for screen readers
    data: list[PlotlyObject]
    layout: PlotlyObject
    height: int = 400  # in pixels
    current: list[float] | None = None  # the coordinates of the current setting, where the keyboard starts
    picked_parameter: Literal["eps", "delta"] | None = None  # a click sets eps to y, or delta to min(x, y)
    cell_axes: list[CellAxis] | None = None  # a click adopts a cell's values
    cell_captions: list[list[str]] | None = None  # by row and column
    button: ChartButton | None = None
    type: Literal["chart"] = "chart"


def build_axis(title: str, limits: Sequence[float], **options: Any) -> PlotlyObject:
    styles = {"gridcolor": "@grid", "linecolor": "@muted", "showline": True, "zeroline": False, "tickangle": 0}
    return {
        "title": {"text": title, "standoff": 6},
        "range": list(limits),
        "tickfont": {"color": "@soft"},
        **styles,
        **options,
    }


def build_position_ticks(labels: Sequence[str], max_count: int = 8) -> PlotlyObject:
    """For an axis that counts positions."""
    positions = list(range(0, len(labels), -(-len(labels) // max_count)))
    return {"tickvals": positions, "ticktext": [labels[position] for position in positions], "showgrid": False}


def build_guide_line(x: Sequence[float], y: Sequence[float], **line: Any) -> PlotlyObject:
    return {
        "x": list(x),
        "y": list(y),
        "mode": "lines",
        "showlegend": False,
        "line": {"color": "@ink", "width": 1.5, "dash": "dash"} | line,
    }


def build_annotation(text: str, x: float, y: float, xanchor: str, yanchor: str, color: str = "@ink") -> PlotlyObject:
    return {
        "text": text,
        "x": x,
        "y": y,
        "xanchor": xanchor,
        "yanchor": yanchor,
        "showarrow": False,
        "font": {"color": color, "size": 14},
    }


def _choose_scale(title: str, max_value: float) -> tuple[Callable[[Any], Any], dict[float, str]]:
    """Many clusters go on a logarithmic scale, so that one and two stay apart."""
    if max_value > 8:
        return np.log1p, {count: f"{count:,}" for count in (0, 1, 10, 100, 1000, 10_000) if count <= max_value}
    ticks = np.linspace(0, 1, 3) if title != "clusters" else np.arange(0, max_value + 1, 1 + max_value // 5)
    return np.positive, {tick: f"{tick:.0%}" if title == "noise" else f"{tick:g}" for tick in ticks}


def _build_strip_ticks(labels: Sequence[str], change_indices: Sequence[int]) -> PlotlyObject:
    """Put ticks at the changes, where those are few and far apart."""
    positions = [0, *change_indices, len(labels) - 1]
    if not change_indices or np.diff(positions).min() < len(labels) / 10:
        return build_position_ticks(labels, 6)
    return {"tickvals": positions, "ticktext": [labels[position] for position in positions]}


def build_strip_chart(
    labels: Sequence[str], rows: dict[str, dict[str, list[float]]], change_indices: Sequence[int] = ()
) -> ChartPayload:
    """Under a sweep's slider: a row for each measure, with a line for each algorithm."""
    data: list[PlotlyObject] = []
    layout: PlotlyObject = {
        "margin": {"l": 66, "r": 24, "t": 22, "b": 22},
        "xaxis": build_axis(
            "", (0, max(len(labels) - 1, 1)), anchor=f"y{len(rows)}", **_build_strip_ticks(labels, change_indices)
        ),
        "showlegend": True,
        "legend": {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
    }
    for row, (title, series) in enumerate(rows.items(), 1):
        max_value = max(1, *(max(values) for values in series.values()))
        scale, ticks = _choose_scale(title, max_value)
        upper = scale(max_value)
        axis_reference = {"yaxis": f"y{row}"}
        domain = [1 - row / len(rows) + (0.08 if row < len(rows) else 0), 1 - (row - 1) / len(rows)]
        tick_options = {"tickvals": scale(np.array(list(ticks), float)), "ticktext": list(ticks.values())}
        layout[f"yaxis{row if row > 1 else ''}"] = build_axis(
            title, (-0.1 * upper, 1.08 * upper), domain=domain, **tick_options
        )
        for name, values in series.items():
            line = {"mode": "lines", "line": _LINES[name] | {"shape": "hv"}, "showlegend": row == 1}
            data.append({"y": scale(np.array(values, float)), "name": name, **line, **axis_reference})
    if change_indices:
        marker = {"symbol": "triangle-up", "size": 12 if len(change_indices) < 30 else 6, "color": "@cluster1"}
        data.append(
            {
                "x": list(change_indices),
                "y": [-0.07 * upper] * len(change_indices),
                "mode": "markers",
                "marker": marker,
                "name": "a change",
                "cliponaxis": False,
                **axis_reference,
            }
        )
    return ChartPayload(f"{' and '.join(rows)} at each position of the slider", data, layout, 210)
