"""For more than two attributes: choosing them, and which cluster lives in which."""

from collections.abc import Mapping

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.analysis.differences import compute_cluster_preferences, compute_preference_shares
from predecon.analysis.metrics import count_cluster_sizes
from predecon.analysis.subspaces import find_best_plane
from predecon.core.run import Run
from predecon.data.dataset import Dataset
from predecon.data.projection import format_positions
from predecon.data.scene import Scene
from predecon.view.documents.blocks import Block, Button, Paragraph, SettingsButton, TableBlock
from predecon.view.figures.charts import ChartPayload, PlotlyObject, build_annotation, build_axis
from predecon.view.figures.colors import Coloring
from predecon.view.figures.styles import NO_COLOR
from predecon.view.formatting.numbers import format_rounded
from predecon.view.formatting.phrases import format_list
from predecon.view.payloads.panes import FormField, PanePayload, build_choice_field, build_document, list_options

_MAX_SEGMENTS = 5000
_MAX_LABELLED_AXES = 10
_MAX_ROWS = 12


def build_attributes_pane(scene: Scene) -> PanePayload:
    dataset = scene.dataset
    options = list_options({str(position): title for position, title in enumerate(dataset.axes, 1)})
    included = format_positions(scene.projection.list_included(dataset.dimension))
    return PanePayload([], [FormField("attributes", "Measure distances in", "multiple", included, options, "settings")])


def build_plane_pane(scene: Scene) -> PanePayload:
    """Return the line that names the included attributes, and the menus of the two on screen."""
    dataset = scene.dataset
    if dataset.dimension == 2:
        return PanePayload([])
    titles = {str(axis + 1): dataset.axes[axis] for axis in scene.projection.list_included(dataset.dimension)}
    form = [
        FormField(name, name.capitalize(), "select", str(axis + 1), list_options(titles), "settings")
        for name, axis in zip(("across", "up"), scene.projection.plane, strict=True)
    ]
    share = f"{len(titles)} of" if scene.projection.excluded else "all"
    text = f"Distances use {share} {dataset.dimension} attributes: {format_list(titles.values(), 10)}."
    return PanePayload([build_document(text)], form)


def build_parallel_coordinates(dataset: Dataset, coloring: Coloring) -> ChartPayload:
    """Each attribute is scaled to its own range. Of a large set, evenly spaced points are drawn."""
    dimension = dataset.dimension
    stride = len(dataset) * dimension // _MAX_SEGMENTS + 1
    minima = dataset.points.min(axis=0)
    heights = (dataset.points[::stride] - minima) / np.where(dataset.spans > 0, dataset.spans, 1)
    colors = coloring.point_colors[::stride]
    data: list[PlotlyObject] = []
    for color in np.unique(colors)[::-1].tolist():  # noise first
        lines = np.pad(heights[colors == color], ((0, 0), (0, 1)), constant_values=np.nan)  # NaN separates two points
        is_noise = color == NO_COLOR
        data.append(
            {
                "x": np.tile(np.arange(dimension + 1.0), len(lines)),
                "y": lines.ravel(),
                "mode": "lines",
                "opacity": 0.3 if is_noise else 0.6,
                "line": {
                    "color": "@muted" if is_noise else f"@cluster{color}",
                    "width": 2 if dataset.is_small else 0.5,
                },
            }
        )
    annotations = []
    if dimension <= _MAX_LABELLED_AXES:
        for axis, (minimum, maximum) in enumerate(zip(minima, dataset.points.max(axis=0), strict=True)):
            annotations.append(build_annotation(format_rounded(minimum), axis, 0, "center", "top", "@soft"))
            annotations.append(build_annotation(format_rounded(maximum), axis, 1, "center", "bottom", "@soft"))
    ticks = {"tickvals": list(range(dimension)), "ticktext": list(dataset.axes), "tickangle": "auto"}
    layout = {
        "xaxis": build_axis("", (-0.4, dimension - 0.6), gridcolor="@soft", showline=False, automargin=True, **ticks),
        "yaxis": build_axis("", (-0.09, 1.09), visible=False),
        "margin": {"l": 8, "r": 8 if dimension <= _MAX_LABELLED_AXES else 70, "t": 4, "b": 60},
        "annotations": [annotation | {"bgcolor": "@paper"} for annotation in annotations],
    }
    return ChartPayload("Parallel coordinates: a line for each point, in its cluster's color", data, layout, 330)


def _build_preference_matrix(scene: Scene, dataset: Dataset, run: Run, coloring: Coloring) -> TableBlock:
    sizes = count_cluster_sizes(run)
    included = scene.projection.list_included(scene.dataset.dimension)
    rows: list[list[str | Button]] = []
    highlighted = []
    for cluster in np.sort(np.argsort(-sizes, kind="stable")[:_MAX_ROWS]).tolist():
        plane = format_positions([included[axis] for axis in find_best_plane(dataset, run, cluster)])
        button = SettingsButton(f"Cluster {cluster}", {"plane": plane}, int(coloring.colors[cluster]))
        rows.append([button, f"{sizes[cluster]:,}"])
        highlighted.append([False, False])
        if run.weighted:
            rows[-1] += [f"{format_rounded(100 * share, '.0f')}%" for share in compute_preference_shares(run)[cluster]]
            highlighted[-1] += list(compute_cluster_preferences(run)[cluster])
    return TableBlock(["Cluster", "Points", *(dataset.axes if run.weighted else ())], rows, highlighted=highlighted)


def build_subspaces_pane(
    scene: Scene, comparison: Comparison, colorings: Mapping[str, Coloring], choices: Mapping[str, str]
) -> PanePayload:
    dataset = comparison.dataset
    if dataset.dimension == 2 or not len(dataset):
        return PanePayload([build_document("This view needs points with more than two included attributes.")])
    names = {algorithm: run.name for algorithm, run in comparison.run_by_algorithm.items()}
    algorithm = build_choice_field(choices, "algorithm", "Clusters of", names, "predecon", "radio")
    run = comparison.run_by_algorithm[algorithm.value]
    coloring = colorings[algorithm.value]
    text = "Each line is a point. A cluster's lines bunch together on the attributes that it lives in. "
    if not run.cluster_count:
        text += f"{run.name} finds no cluster here."
    elif run.weighted:
        text += "The table gives the share of its core points that prefer each attribute."
    else:
        text += "DBSCAN prefers no attribute."
    blocks: list[Block] = [Paragraph(text)]
    if run.cluster_count:
        note = "Click a cluster to turn the panels to the two attributes in which it is tightest."
        if run.cluster_count > _MAX_ROWS:
            note += f" These are the {_MAX_ROWS} largest of {run.cluster_count:,}."
        blocks += [_build_preference_matrix(scene, dataset, run, coloring), Paragraph(note)]
    return PanePayload([build_parallel_coordinates(dataset, coloring), build_document(*blocks)], [algorithm])
