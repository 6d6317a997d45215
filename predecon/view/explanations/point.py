"""“Why?”: one point's whole calculation."""

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.analysis.reachability import find_reaching_clusters
from predecon.analysis.subspaces import find_largest_hidden_gaps
from predecon.core.evidence import NO_POINT_INDEX, IndexArray
from predecon.core.run import Run
from predecon.data.steps import compute_tick
from predecon.view.documents.blocks import Block, Heading, Paragraph, StepButton, TableBlock
from predecon.view.explanations.faq import build_faq_blocks
from predecon.view.figures.overlays import build_pair_overlays
from predecon.view.formatting.formulas import (
    explain_rejections,
    explain_separation,
    format_core_test,
    format_directed_distances,
    format_lambda_test,
    format_minpts_test,
    format_plain_distance,
    format_variance_test,
)
from predecon.view.formatting.numbers import format_count, format_rounded
from predecon.view.formatting.phrases import (
    SceneFormatter,
    format_list,
    get_comparison_sign,
    get_neighbor_noun,
)

_MAX_ROWS = 12


def _select_rows(formatter: SceneFormatter, neighbors: IndexArray, distances: NDArray[np.float64]) -> IndexArray:
    """Return all of a small set's neighbors. Otherwise return the nearest and the farthest, in that order."""
    if formatter.dataset.is_small:
        return neighbors
    ranked = neighbors[np.argsort(distances, kind="stable")]
    return ranked if len(ranked) <= _MAX_ROWS else np.r_[ranked[: _MAX_ROWS // 2], ranked[-_MAX_ROWS // 2 :]]


def _describe_omitted_rows(row_count: int, total: int, remark: str = " All of them count.") -> list[Block]:
    if row_count == total:
        return []
    return [
        Paragraph(f"These are the {row_count // 2} nearest and the {row_count // 2} farthest of {total:,}.{remark}")
    ]


def explain_neighborhood(formatter: SceneFormatter, run: Run, point: int) -> list[Block]:
    neighbors = run.evidence.list_neighbors(point)
    selected = _select_rows(formatter, neighbors, run.evidence.measure_pairs(point, neighbors).plain.value)
    pairs = run.evidence.measure_pairs(point, selected)
    rows = [
        [formatter.names[other], formatter.format_coordinates(other), format_plain_distance(formatter, gaps, distance)]
        for other, gaps, distance in zip(selected, pairs.gaps, pairs.plain.value, strict=True)
    ]
    overlays = [build_pair_overlays(formatter, run, point, other) for other in selected]
    return [
        Paragraph(
            f"Within {formatter.eps} of {formatter.names[point]}: {format_count(len(neighbors), 'point')}, "
            "itself included."
        ),
        TableBlock(["Neighbor", "At", "Distance"], rows, overlays),
        *_describe_omitted_rows(len(selected), len(neighbors)),
    ]


def explain_apparent_neighbors(formatter: SceneFormatter, run: Run, point: int, others: IndexArray) -> list[Block]:
    """`others` lie inside the point's ball on screen, but not in all attributes."""
    if not len(others):
        return []
    selected = _select_rows(formatter, others, run.evidence.measure_pairs(point, others).plain.value)
    pairs = run.evidence.measure_pairs(point, selected)
    axes = find_largest_hidden_gaps(formatter.dataset, pairs.gaps)
    rows = [
        [
            formatter.names[other],
            f"{formatter.axis_names[axis]}, by {format_rounded(gaps[axis])}",
            f"{format_plain_distance(formatter, gaps, distance)} > ε",
        ]
        for other, axis, gaps, distance in zip(selected, axes, pairs.gaps, pairs.plain.value, strict=True)
    ]
    overlays = [build_pair_overlays(formatter, run, point, other) for other in selected]
    return [
        Heading("Inside the ball only on screen"),
        Paragraph(f"An attribute that the panels do not show puts {format_count(len(others), 'point')} beyond ε."),
        TableBlock(["Point", "Differs most in", "Distance"], rows, overlays),
        *_describe_omitted_rows(len(selected), len(others), ""),
    ]


def explain_variances(formatter: SceneFormatter, run: Run, point: int) -> list[Block]:
    return [
        Paragraph(format_variance_test(formatter, run, point, axis), f"Along {name}:")
        for axis, name in enumerate(formatter.axis_names)
    ]


def describe_weights(formatter: SceneFormatter, run: Run, point: int) -> str:
    preferred = run.preferred[point]
    preference = formatter.format_preference(preferred)
    return f"{formatter.names[point]} prefers {preference}. Its weights are {formatter.format_weights(preferred)}."


def explain_weights(formatter: SceneFormatter, run: Run, point: int) -> list[Block]:
    return [*explain_variances(formatter, run, point), Paragraph(describe_weights(formatter, run, point))]


def build_weighted_table(formatter: SceneFormatter, run: Run, point: int, others: IndexArray) -> TableBlock:
    distances = run.evidence.measure_pairs(point, others).weighted
    rows = [
        [
            formatter.names[other],
            *format_directed_distances(formatter, run, point, other),
            f"{formatter.format_distance(distance)} {get_comparison_sign(is_within)} ε: {'in' if is_within else 'out'}",
        ]
        for other, distance, is_within in zip(others, distances.value, distances.within, strict=True)
    ]
    header = ["To", f"By {formatter.names[point]}'s weights", "By its own weights", "Maximum"]
    highlighted = [[False, False, False, not is_within] for is_within in distances.within]
    return TableBlock(
        header, rows, [build_pair_overlays(formatter, run, point, other) for other in others], highlighted
    )


def explain_weighted_neighborhood(formatter: SceneFormatter, run: Run, point: int) -> list[Block]:
    neighbors = run.evidence.list_neighbors(point)
    selected = _select_rows(formatter, neighbors, run.evidence.measure_pairs(point, neighbors).weighted.value)
    return [
        build_weighted_table(formatter, run, point, selected),
        *_describe_omitted_rows(len(selected), len(neighbors)),
    ]


def explain_core_decision(formatter: SceneFormatter, run: Run, point: int) -> Paragraph:
    test = format_minpts_test(formatter, run, point)
    if run.parameters.max_pdim:
        test += f", and {format_lambda_test(formatter, run, point)}"
    return Paragraph(
        f"{test}. So {formatter.names[point]} is {'core' if run.core[point] else 'not core'}.", f"{run.name}:"
    )


def _explain_noise(formatter: SceneFormatter, run: Run, point: int) -> str:
    if not run.within_lambda[point]:
        return "λ keeps it out of every cluster."
    neighbors = run.evidence.list_neighbors(point)
    cores = neighbors[run.core[neighbors]]
    if not len(cores):
        return f"No core point reaches it, because none of its {get_neighbor_noun(run)}s is core."
    separation = explain_separation(formatter, run, cores[0], point)
    return f"No core point reaches it. {formatter.names[cores[0]]} is core, but {separation}."


def explain_membership(formatter: SceneFormatter, run: Run, point: int) -> Paragraph:
    """Return the point's role, and which core point added it or why none did."""
    history = run.history
    cluster = run.labels[point]
    test = format_core_test(formatter, run, point)
    sentences = [f"{test[0].upper()}{test[1:]}."]
    if not run.core[point] and run.within_lambda[point]:
        sentences.append(explain_rejections(formatter, run, point))
    visit = history.visit[point]
    if cluster < 0:
        sentences.append(_explain_noise(formatter, run, point))
    elif history.started[point]:
        sentences.append(f"It starts cluster {cluster}.")
    else:
        visit = history.join_visit[point]
        after_noise = ", after it was first marked as noise" if history.was_noise[point] else ""
        sentences.append(
            f"Core point {formatter.names[history.examined[visit]]} brings it into cluster {cluster}{after_noise}."
        )
        if later_clusters := [other for other in find_reaching_clusters(run, point) if other != cluster]:
            sentences.append(f"It is also within reach of cluster {format_list(later_clusters)}, which comes too late.")
    button = StepButton("Go to that step", compute_tick(visit, "expand"))
    return Paragraph(" ".join(filter(None, sentences)), f"{run.name}: {run.roles[point]}.", button)


def explain_point(comparison: Comparison, point: int) -> list[Block]:
    formatter = SceneFormatter(comparison)
    blocks: list[Block] = [explain_membership(formatter, run, point) for run in comparison.runs]
    if not all(run.core[point] for run in comparison.runs):
        blocks += build_faq_blocks("not core")
    if any(run.history.was_noise[point] and run.labels[point] >= 0 for run in comparison.runs):
        blocks += build_faq_blocks("recolored")
    blocks += [Heading("Neighborhood"), *explain_neighborhood(formatter, comparison.main_run, point)]
    if comparison.dbscan:
        blocks.append(explain_core_decision(formatter, comparison.dbscan, point))
    apparent_neighbors = comparison.apparent_neighbors.list_for_point(point)
    blocks += explain_apparent_neighbors(formatter, comparison.main_run, point, apparent_neighbors)
    blocks += build_faq_blocks("itself")
    if comparison.main_run.evidence.statistics.neighbor_on_eps[point] != NO_POINT_INDEX:
        blocks += build_faq_blocks("on eps")
    if run := comparison.predecon:
        blocks += [Heading("Variances and weights"), *explain_weights(formatter, run, point)]
        blocks += build_faq_blocks("low variance", "numpy")
        blocks += [
            Heading(f"Weighted distances, against {formatter.eps}"),
            *explain_weighted_neighborhood(formatter, run, point),
        ]
        blocks += [explain_core_decision(formatter, run, point), *build_faq_blocks("whose weights", "root")]
    return blocks
