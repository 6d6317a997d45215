"""The differences between the two results, and what the clusters are."""

from itertools import islice

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.analysis.differences import find_changed_roles, find_split_step, find_splits
from predecon.analysis.metrics import compute_class_agreement
from predecon.analysis.reachability import list_edges_into
from predecon.core.run import Run
from predecon.data.dataset import Dataset
from predecon.data.steps import compute_tick
from predecon.view.documents.blocks import Block, Button, Heading, Paragraph, SettingsButton, StepButton, TableBlock
from predecon.view.formatting.formulas import (
    explain_rejections,
    explain_separation,
    format_core_test,
    format_lambda_test,
)
from predecon.view.formatting.numbers import format_count, format_rounded
from predecon.view.formatting.phrases import SceneFormatter, format_list, name_cluster_preferences

_MAX_ROWS = 30
_MAX_SPLITS = 5
CLASS_AGREEMENT_NOTE = (
    "1 is a perfect match with the true classes, and 0 is chance. Each point lost to noise is a group of its own."
)


def format_class_agreement(comparison: Comparison) -> str:
    return format_list(
        f"{format_rounded(compute_class_agreement(comparison.dataset, run), '.2f')} for {run.name}"
        for run in comparison.runs
    )


def _build_step_button(run: Run, point: int) -> StepButton:
    return StepButton("Go to step", compute_tick(run.history.visit[point], "core"))


def _explain_role(formatter: SceneFormatter, dbscan_run: Run, run: Run, point: int) -> tuple[str, int]:
    """Return why the point has a lower role in PreDeCon, and the point whose core test shows it."""
    if not run.within_lambda[point]:
        return f"For PreDeCon {format_lambda_test(formatter, run, point)}.", point
    if dbscan_run.core[point]:
        return (
            f"{explain_rejections(formatter, run, point)} That leaves {format_core_test(formatter, run, point)}.",
            point,
        )
    core_point = int(list_edges_into(dbscan_run, point)[0][0])
    separation = explain_separation(formatter, run, core_point, point)
    return f"DBSCAN reaches it from {formatter.names[core_point]}, but {separation}.", core_point


def _describe_roles(formatter: SceneFormatter, dbscan_run: Run, run: Run) -> list[Block]:
    changed = find_changed_roles(dbscan_run, run)
    if not len(changed):
        return [Paragraph("Every point has the same role in both.")]
    rows: list[list[str | Button]] = []
    for point in changed[:_MAX_ROWS]:
        cause, tested_point = _explain_role(formatter, dbscan_run, run, point)
        rows.append(
            [
                formatter.names[point],
                dbscan_run.roles[point],
                run.roles[point],
                cause,
                _build_step_button(run, tested_point),
            ]
        )
    summary = f"The role differs for {format_count(len(changed), 'point')}."
    if len(changed) > _MAX_ROWS:
        summary += f" The first {_MAX_ROWS} are listed."
    return [Paragraph(summary), TableBlock(["Point", "DBSCAN", "PreDeCon", "Cause", "Step"], rows)]


def _describe_splits(formatter: SceneFormatter, dbscan_run: Run, run: Run) -> list[Block]:
    splits = find_splits(dbscan_run, run)
    blocks: list[Block] = []
    for split in islice(splits, _MAX_SPLITS):
        point, other = find_split_step(dbscan_run, run, split)
        lead = f"DBSCAN's cluster {split.cluster} splits into {format_list(sorted(split.pieces))}."
        text = (
            f"DBSCAN steps from {formatter.names[point]} to {formatter.names[other]}. "
            f"For PreDeCon, {explain_separation(formatter, run, point, other)}."
        )
        blocks.append(Paragraph(text, lead, _build_step_button(run, point)))
    if unlisted_count := sum(1 for _ in splits):
        blocks.append(Paragraph(f"Not listed: {format_count(unlisted_count, 'more split')}."))
    if (lost := np.setdiff1d(np.arange(dbscan_run.cluster_count), dbscan_run.labels[run.core])).size:
        blocks.append(Paragraph(f"No core point is left of DBSCAN's cluster {format_list(lost)}."))
    return blocks or [Paragraph("No cluster splits.")]


def _describe_clusters(dataset: Dataset, run: Run) -> list[Block]:
    """A preference depends on delta and says nothing certain about shape, so the table gives the measured extent."""
    rows = []
    for cluster, preference in enumerate(name_cluster_preferences(dataset, run)[:_MAX_ROWS]):
        points = dataset.points[run.labels == cluster]
        rows.append(
            [str(cluster), f"{len(points):,}", preference, " × ".join(map(format_rounded, np.ptp(points, axis=0)))]
        )
    extent_title = "Width × height" if dataset.dimension == 2 else "Extent by attribute"
    blocks: list[Block] = [
        Heading("PreDeCon's clusters"),
        TableBlock(["Cluster", "Points", "Its core points mostly prefer", extent_title], rows),
    ]
    if run.cluster_count > _MAX_ROWS:
        blocks.append(Paragraph(f"These are the first {_MAX_ROWS} of {run.cluster_count:,}."))
    return blocks


def describe_differences(comparison: Comparison) -> list[Block]:
    formatter = SceneFormatter(comparison)
    dbscan_run = comparison.dbscan
    run = comparison.predecon
    blocks: list[Block] = []
    if comparison.dataset.class_labels is not None:
        blocks.append(
            Paragraph(f"{format_class_agreement(comparison)}. {CLASS_AGREEMENT_NOTE}", "Adjusted Rand index:")
        )
    if dbscan_run and run:
        blocks += [Heading("Clusters that split"), *_describe_splits(formatter, dbscan_run, run)]
    if run and run.cluster_count:
        blocks += _describe_clusters(comparison.dataset, run)
    if dbscan_run and run:
        blocks += [Heading("Roles that differ"), *_describe_roles(formatter, dbscan_run, run)]
    else:
        text = "Differences need both algorithms."
        if comparison.settings.metric != "euclidean":
            text += " PreDeCon is Euclidean."
        blocks.append(Paragraph(text, button=SettingsButton("Show both", {"show": "both", "metric": "euclidean"})))
    return blocks
