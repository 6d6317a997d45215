"""Phrases for one scene's points, parameters and numbers."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.analysis.differences import compute_cluster_preferences, find_mixed_clusters
from predecon.core.parameters import METRICS, PARAMETERS, format_number, list_parameters
from predecon.core.run import Run
from predecon.data.dataset import Dataset
from predecon.data.settings import Settings
from predecon.view.formatting.numbers import format_against, format_fraction, format_root

_MAX_LISTED_WEIGHTS = 4


def format_preference(axis_names: Sequence[str], preferred: NDArray[np.bool_]) -> str:
    """`preferred` has shape (d,). Return a phrase such as "x", "a and c" or "neither axis"."""
    is_plane = len(axis_names) == 2
    if not preferred.any():
        return "neither axis" if is_plane else "no attribute"
    if preferred.all():
        return "both axes" if is_plane else f"all {len(axis_names)} attributes"
    return format_list(compress(axis_names, preferred), 5)


def name_cluster_preferences(dataset: Dataset, run: Run) -> list[str]:
    names = [format_preference(dataset.axis_names, preferred) for preferred in compute_cluster_preferences(run)]
    if dataset.dimension == 2:
        for cluster in np.flatnonzero(find_mixed_clusters(run)):
            names[cluster] = " in parts and ".join(dataset.axis_names) + " in others"
    return names


def format_list(items: Iterable[object], max_count: int = 6, total: int = 0) -> str:
    """Return "a, b and c". Pass `total` if the items are only the first of many."""
    texts = [str(item) for item in items]
    total = total or len(texts)
    if total > max_count:
        texts = [*texts[: max_count - 1], f"{total - max_count + 1:,} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def get_comparison_sign(is_at_most: bool | np.bool_) -> str:
    return "≤" if is_at_most else ">"


def get_neighbor_noun(run: Run) -> str:
    return "weighted neighbor" if run.weighted else "neighbor"


def get_distance_noun(run: Run) -> str:
    return "weighted distance" if run.weighted else "distance"


def format_parameter(name: str, text: str) -> str:
    symbol = PARAMETERS[name].symbol
    return f"{symbol} = {text}" if text else f"{symbol} off"


def format_settings(settings: Settings) -> str:
    """Return the parameters that affect the algorithms on screen."""
    texts = {parameter.name: getattr(settings, parameter.name) for parameter in list_parameters(*settings.algorithms)}
    parts = [format_parameter(name, text) for name, text in texts.items() if text]
    if settings.metric != "euclidean":
        parts.append(f"{METRICS[settings.metric]} distance")
    return ", ".join(parts)


class SceneFormatter:
    """`eps`, `minpts`, `delta` and `max_pdim` are phrases such as "ε = 1"."""

    def __init__(self, comparison: Comparison) -> None:
        self.dataset = comparison.dataset
        self.settings = comparison.settings
        self.names = self.dataset.names
        self.axis_names = self.dataset.axis_names
        self.eps, self.minpts, self.delta, self.max_pdim = (
            format_parameter(name, getattr(self.settings, name)) for name in ("eps", "minpts", "delta", "max_pdim")
        )

    def format_names(self, points: Sequence[int] | NDArray[np.intp], max_count: int = 6) -> str:
        return format_list((self.names[point] for point in points[:max_count]), max_count, len(points))

    def format_coordinates(self, point: int) -> str:
        return f"({', '.join(map(format_number, self.dataset.points[point]))})"

    def format_distance(self, value: float) -> str:
        has_roots = self.dataset.is_small and self.settings.metric == "euclidean"
        exact_form = format_root(value) if has_roots else ""
        return format_against(exact_form, value, self.settings.get_value("eps"), self.settings.eps)

    def format_variance(self, value: float) -> str:
        exact_form = format_fraction(value) if self.dataset.is_small else ""
        return format_against(exact_form, value, self.settings.get_value("delta"), self.settings.delta)

    def format_weight(self, is_preferred: bool | np.bool_) -> str:
        return self.settings.kappa if is_preferred else "1"

    def format_preference(self, preferred: NDArray[np.bool_]) -> str:
        return format_preference(self.axis_names, preferred)

    def format_weights(self, preferred: NDArray[np.bool_]) -> str:
        if len(preferred) <= _MAX_LISTED_WEIGHTS:
            return f"({', '.join(map(self.format_weight, preferred))})"
        if preferred.all() or not preferred.any():
            return f"(all {self.format_weight(preferred[0])})"
        return f"({self.settings.kappa} on {self.format_preference(preferred)})"
