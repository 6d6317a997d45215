"""A whole homework sheet in one table."""

from functools import cache

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.data.dataset import MAX_SMALL_POINTS
from predecon.view.documents.blocks import Block, Details, Paragraph, TableBlock
from predecon.view.formatting.phrases import SceneFormatter, format_settings

_MAX_VARIANCE_COLUMNS = 3  # more would not fit on paper


def build_worksheet_table(comparison: Comparison) -> TableBlock:
    formatter = SceneFormatter(comparison)
    main_run = comparison.main_run
    header = ["Point", "At", "N(p)", "Size"]
    has_variance_columns = comparison.dataset.dimension <= _MAX_VARIANCE_COLUMNS
    if main_run.weighted:
        header += [f"Variance {name}" for name in formatter.axis_names] if has_variance_columns else ["Variances"]
        header += ["Weights", "Weighted N(p)", "Size"]
    header += [run.name for run in comparison.runs]

    def format_neighbors(point: int, weighted: bool) -> list[str]:
        neighbors = main_run.evidence.list_neighbors(point, weighted=weighted)
        return [", ".join(formatter.names[other] for other in neighbors), str(len(neighbors))]

    rows = []
    highlighted = []
    for point, name in enumerate(formatter.names):
        row = [name, formatter.format_coordinates(point), *format_neighbors(point, weighted=False)]
        is_highlighted = [False] * len(row)
        if main_run.weighted:
            variances = list(map(formatter.format_variance, main_run.variances[point]))
            row += variances if has_variance_columns else ["; ".join(variances)]
            is_highlighted += list(main_run.preferred[point]) if has_variance_columns else [False]
            row += [formatter.format_weights(main_run.preferred[point]), *format_neighbors(point, weighted=True)]
            is_highlighted += [False] * 3
        for run in comparison.runs:
            row.append("noise" if run.labels[point] < 0 else f"{run.roles[point]}, cluster {run.labels[point]}")
            is_highlighted.append(comparison.baseline_run.roles[point] != main_run.roles[point])
        rows.append(row)
        highlighted.append(is_highlighted)
    return TableBlock(header, rows, highlighted=highlighted)


def build_distance_matrix(comparison: Comparison, weighted: bool) -> TableBlock:
    formatter = SceneFormatter(comparison)
    format_distance = cache(formatter.format_distance)
    rows = []
    highlighted = []
    for point, name in enumerate(formatter.names):
        pairs = comparison.main_run.evidence.measure_pairs(point, np.arange(len(comparison.dataset)))
        distances = pairs.weighted if weighted else pairs.plain
        rows.append([name, *map(format_distance, distances.value)])
        highlighted.append([False, *distances.within])
    return TableBlock(["From", *formatter.names], rows, highlighted=highlighted)


def build_worksheet(comparison: Comparison) -> list[Block]:
    if not comparison.dataset.is_small:
        limit = f"The worksheet takes up to {MAX_SMALL_POINTS} points, and here are {len(comparison.dataset):,}."
        return [Paragraph(f"{limit} Ask “Why?” about one.")]
    introduction = f"{format_settings(comparison.settings)}."
    matrices = {"Distance matrix": False}
    if comparison.predecon:
        variances = "variances of at most δ, and " if comparison.dataset.dimension <= _MAX_VARIANCE_COLUMNS else ""
        introduction += f" Marked: {variances}roles that differ."
        matrices["Weighted distance matrix"] = True
    blocks: list[Block] = [Paragraph(introduction), build_worksheet_table(comparison)]
    for title, weighted in matrices.items():
        blocks.append(Details(title, [Paragraph("Marked: at most ε."), build_distance_matrix(comparison, weighted)]))
    return blocks
