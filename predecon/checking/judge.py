"""Whether labels are a correct clustering, under any numbering and any visiting order."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from predecon.analysis.reachability import find_reaching_clusters
from predecon.core.run import Run

type Labels = list[Hashable]  # None is noise


class WrongPoint(NamedTuple):
    point: int
    problem: str  # a sentence, with {0} for the point's name and {1} for the other's
    other: int = 0


def normalize_labels(result: Any, point_count: int, noise_label: object) -> Labels:
    """Raise a ValueError unless the result has one label for each point."""
    try:
        array = np.asarray(result, object)
    except ValueError:
        array = np.empty(())
    if array.shape != (point_count,) or not all(isinstance(label, Hashable) for label in array):
        found = f"shape {array.shape}" if array.ndim else type(result).__name__
        raise ValueError(f"The labels must have shape ({point_count},), one for each point, got {found}.")
    # A label that differs from itself is NaN.
    return [None if label is None or label == noise_label or label != label else label for label in array.tolist()]


def find_wrong_point(run: Run, labels: Sequence[Hashable]) -> WrongPoint | None:
    """Return the first point, in the run's visiting order, whose label no correct implementation gives."""
    order = run.history.examined.tolist()
    first_by_cluster: dict[int, int] = {}
    first_by_label: dict[Hashable, int] = {}
    for point in order:
        if run.core[point] and labels[point] is not None:
            first_by_cluster.setdefault(int(run.labels[point]), point)
            first_by_label.setdefault(labels[point], point)
    label_by_cluster = {cluster: labels[point] for cluster, point in first_by_cluster.items()}
    for point in order:
        cluster = int(run.labels[point])
        if cluster < 0:
            if labels[point] is not None:
                return WrongPoint(point, "{0} is noise, but was put into a cluster.")
        elif labels[point] is None:
            return WrongPoint(point, f"{{0}} is a {run.roles[point]} point, but was labelled as noise.")
        elif run.core[point]:
            if labels[point] != label_by_cluster[cluster]:
                return WrongPoint(
                    point, "{0} and {1} are in one cluster, but got two labels.", first_by_cluster[cluster]
                )
            if run.labels[other := first_by_label[labels[point]]] != cluster:
                return WrongPoint(point, "{0} and {1} are in different clusters, but got one label.", other)
        elif labels[point] != label_by_cluster.get(cluster, labels[point]) and labels[point] not in map(
            label_by_cluster.get, find_reaching_clusters(run, point)
        ):
            return WrongPoint(point, "{0} is a border point, but no core point with its label reaches it.")
    return None
