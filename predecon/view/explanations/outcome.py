"""A finished run in a few sentences."""

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.metrics import count_cluster_sizes
from predecon.core.run import Run
from predecon.data.dataset import Dataset
from predecon.view.formatting.numbers import format_count
from predecon.view.formatting.phrases import SceneFormatter, format_list, name_cluster_preferences


def describe_outcome(dataset: Dataset, run: Run) -> str:
    if not len(dataset):
        return ""
    sizes = count_cluster_sizes(run)
    if not len(sizes):
        return f"{run.name} finds no cluster: no point is core."
    text = f"{run.name} finds {format_count(len(sizes), 'cluster')}"
    if len(sizes) > 6:
        text += f". The largest has {format_count(sizes.max(), 'point')}."
    else:
        text += f" of {format_list([*(f'{size:,}' for size in sizes[:-1]), format_count(sizes[-1], 'point')])}."
    if run.weighted and len(sizes) <= 3:
        preferences = name_cluster_preferences(dataset, run)
        if len(preferences) > 1 and len(set(preferences)) == 1:
            text += f" Each prefers {preferences[0]}."
        else:
            clauses = (f"cluster {label} prefers {axes}" for label, axes in enumerate(preferences))
            sentence = format_list(clauses) if dataset.dimension == 2 else "; ".join(clauses)
            text += f" {sentence[0].upper()}{sentence[1:]}."
    if dataset.red_index is not None:
        text += f" The red point, {dataset.red_name}, is {run.roles[dataset.red_index]}."
    return text


def describe_new_preferences(formatter: SceneFormatter, before: NDArray[np.bool_], after: NDArray[np.bool_]) -> str:
    """Return which points prefer an axis in `after` but not in `before`. Both have shape (n, d)."""
    sentences = []
    for axis_name, is_new in zip(formatter.axis_names, (after & ~before).T, strict=True):
        if (points := np.flatnonzero(is_new)).size:
            sentences.append(
                f"{formatter.format_names(points)} now {'prefers' if len(points) == 1 else 'prefer'} {axis_name}."
            )
    return " ".join(sentences)
