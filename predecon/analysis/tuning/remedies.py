"""Advice that the engine has confirmed: a change of one parameter that reaches a goal."""

from typing import Literal, NamedTuple

import numpy as np

from predecon.analysis.comparison import RunCache
from predecon.analysis.metrics import compute_noise_share, drop_small_clusters
from predecon.analysis.tuning.ranges import list_useful_values
from predecon.core.loop import NOISE
from predecon.core.parameters import list_parameters
from predecon.core.run import Run
from predecon.core.runtime.jit import SLOWDOWN
from predecon.core.runtime.progress import iterate_with_progress
from predecon.core.search.spatial_index import SpatialIndex
from predecon.data.dataset import Dataset
from predecon.data.settings import Settings

type Goal = Literal["any_cluster", "split", "differ"]

_MAX_TRIALS = 120
_MAX_COST = 400_000 // SLOWDOWN  # trials times points
_MAX_COMPARISONS = 30_000_000  # above this, one trial takes too long
_VALUES_PER_PARAMETER = 25


class Remedy(NamedTuple):
    name: str
    value: float | None  # None switches the parameter off
    run: Run


def are_results_equal(first: Run, second: Run) -> bool:
    return np.array_equal(first.labels, second.labels) and np.array_equal(first.core, second.core)


def _list_candidates(dataset: Dataset, settings: Settings, algorithm: str) -> list[tuple[str, float | None]]:
    """Return changes of one parameter: the nearest values first, and values further out at growing strides."""
    ranked: list[tuple[float, str, float | None]] = []
    for parameter in list_parameters(algorithm):
        current = settings.get_value(parameter.name)
        if parameter.is_optional:
            if current is not None:
                ranked.append((0, parameter.name, None))
            continue
        values = list_useful_values(parameter.name, dataset, settings, _VALUES_PER_PARAMETER)
        below = [value for value in reversed(values) if value < current]
        above = [value for value in values if value > current]
        for side in below, above:
            for rank, value in enumerate(side, 1):
                is_power_of_two = rank.bit_count() == 1
                ranked.append((rank if dataset.is_small or is_power_of_two else 100 + rank, parameter.name, value))
    return [(name, value) for _, name, value in sorted(ranked, key=lambda entry: entry[0])]


def find_remedy(dataset: Dataset, settings: Settings, algorithm: str, goal: Goal) -> Remedy | None:
    """Return the first change tried that reaches the goal and leaves at most half of the points as noise.

    Failing that, return the one that reaches the goal with the least noise, if the goal is any cluster; else None.
    """
    if SpatialIndex(dataset.points, settings.get_value("eps"), settings.metric).comparison_count > _MAX_COMPARISONS:
        return None
    run_cache = RunCache(dataset.points)
    candidates = _list_candidates(dataset, settings, algorithm)[: min(_MAX_TRIALS, _MAX_COST // len(dataset))]
    fallback: Remedy | None = None
    for name, value in iterate_with_progress("Trying other parameters", candidates, len(candidates)):
        changed = settings.with_changes(**{name: value})
        run = run_cache.get_run(changed.to_parameters(algorithm))
        if goal == "split":
            is_reached = len(set(drop_small_clusters(run).tolist()) - {NOISE}) > 1
        elif goal == "differ":
            is_reached = not are_results_equal(run, run_cache.get_run(changed.to_parameters("dbscan")))
        else:
            is_reached = run.cluster_count > 0
        if is_reached and compute_noise_share(run) <= 0.5:
            return Remedy(name, value, run)
        is_least_noisy = fallback is None or compute_noise_share(run) < compute_noise_share(fallback.run)
        if is_reached and goal == "any_cluster" and is_least_noisy:
            fallback = Remedy(name, value, run)
    return fallback
