"""The true classes: the points in their colors, and a confusion table for each algorithm."""

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.analysis.metrics import compute_class_agreement, count_cluster_sizes
from predecon.core.run import Run
from predecon.view.documents.blocks import Block, Heading, Legend, Paragraph, TableBlock
from predecon.view.explanations.differences import CLASS_AGREEMENT_NOTE
from predecon.view.figures.panels import FigurePayload, build_plain_panel
from predecon.view.figures.styles import COLOR_COUNT, NO_COLOR, encode_styles
from predecon.view.formatting.numbers import format_rounded
from predecon.view.payloads.panes import PanePayload, build_document

_MAX_CLASSES = 30
_MAX_CLUSTERS = 12


def build_confusion_table(names: list[str], class_labels: NDArray[np.intp], run: Run) -> TableBlock:
    """Return a row for each class in `names`, and a column for each of the largest clusters, the others, and noise."""
    largest = np.sort(np.argsort(-count_cluster_sizes(run), kind="stable")[:_MAX_CLUSTERS])
    titles = [f"Cluster {cluster}" for cluster in largest]
    column_by_cluster = np.full(run.cluster_count + 1, len(titles))
    column_by_cluster[largest] = np.arange(len(largest))
    if run.cluster_count > _MAX_CLUSTERS:
        titles.append(f"{run.cluster_count - _MAX_CLUSTERS:,} more")
    column_by_cluster[-1] = len(titles)
    titles.append("Noise")
    columns = column_by_cluster[run.labels]
    counts = [np.bincount(columns[class_labels == label], minlength=len(titles)) for label in range(len(names))]
    rows = [[name, *(f"{count:,}" for count in row)] for name, row in zip(names, counts, strict=True)]
    return TableBlock(["True class", *titles], rows, highlighted=[[False, *(row == row.max())] for row in counts])


def build_classes_pane(comparison: Comparison) -> PanePayload:
    dataset = comparison.dataset
    labels = dataset.class_labels
    if labels is None or dataset.classes is None:
        return PanePayload([build_document("Not every point has a true class.")])
    examples = np.unique(labels, return_index=True)[1]
    is_noise = dataset.is_true_noise[examples]
    colors = np.where(is_noise, NO_COLOR, (np.cumsum(~is_noise) - 1) % COLOR_COUNT)
    codes = np.where(dataset.is_true_noise, encode_styles("noise"), encode_styles("core", colors[labels]))
    names = [dataset.classes[point] for point in examples[:_MAX_CLASSES]]
    legend = {name: None if is_noise[label] else int(colors[label]) for label, name in enumerate(names)}
    blocks: list[Block] = [Legend(legend)]
    if len(examples) > _MAX_CLASSES:
        blocks.append(Paragraph(f"These are the first {_MAX_CLASSES} of {len(examples):,} classes."))
    for run in comparison.runs:
        score = format_rounded(compute_class_agreement(dataset, run), ".2f")
        blocks += [Heading(f"{run.name}: adjusted Rand index {score}"), build_confusion_table(names, labels, run)]
    blocks.append(Paragraph(f"Marked: where most of a class goes. {CLASS_AGREEMENT_NOTE}"))
    panel = build_plain_panel(comparison.baseline_run, [], codes, plane=dataset.plane)
    return PanePayload([FigurePayload([panel]), build_document(*blocks)])
