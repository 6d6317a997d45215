"""Running a scene through the range of one parameter, or a grid of two."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import RunCache
from predecon.analysis.metrics import compute_adjusted_rand, compute_class_agreement, compute_noise_share
from predecon.analysis.tuning.ranges import SLIDER_PARAMETERS, list_useful_values, round_significant
from predecon.core.run import Run
from predecon.core.runtime.progress import iterate_with_progress
from predecon.data.dataset import Dataset
from predecon.data.settings import Settings

type GridAxis = tuple[str, list[float]]  # a parameter and its values
_MAX_POSITIONS = 200
_GRID_SIDE = 30
_MAX_CRITICAL_VALUES = 150
_MAX_SWEEP_COST = 1_200_000  # positions times points


@dataclass(frozen=True)
class SweepPositions:
    values: list[float]
    critical_values: frozenset[float]  # those that are a point's variance or a pair's distance
    exact_for: tuple[str, ...]  # the algorithms for which no change can hide between two positions


def find_critical_values(name: str, dataset: Dataset, settings: Settings) -> tuple[list[float], tuple[str, ...]]:
    """Return the only values at which a comparison can flip, and the algorithms for which that holds."""
    if name == "delta":
        values = RunCache(dataset.points).get_run(settings.to_parameters("predecon")).variances.ravel()
    elif name == "eps" and dataset.is_small:
        run = RunCache(dataset.points).get_run(settings.to_parameters("dbscan"))
        values = run.evidence.measure_pairs(*np.triu_indices(len(dataset), 1)).plain.value
    else:
        return [], ()
    distinct = sorted({round_significant(value, 13): value for value in np.sort(values).tolist() if value}.values())
    return distinct, ("dbscan",) if name == "eps" else ("dbscan", "predecon")


def choose_sweep_positions(name: str, dataset: Dataset, settings: Settings) -> SweepPositions:
    """Return the values to sweep, which include the current one."""
    count = min(_MAX_POSITIONS - 1, max(_MAX_SWEEP_COST // max(len(dataset), 1), 20))
    values = list_useful_values(name, dataset, settings, count)
    critical_values, exact_for = find_critical_values(name, dataset, settings)
    critical_values = [value for value in critical_values if value <= values[-1]]
    if exact_for and len(critical_values) <= min(_MAX_CRITICAL_VALUES, count - 20):
        values = list_useful_values(name, dataset, settings, min(count - len(critical_values), 101))
    else:
        critical_values = []
        exact_for = ("dbscan", "predecon") if name == "minpts" and values[1:2] == [2] else ()
    merged = {round_significant(value, 13): value for value in [*critical_values, *values, settings.get_value(name)]}
    return SweepPositions(
        sorted(merged.values()), frozenset(merged[round_significant(value, 13)] for value in critical_values), exact_for
    )


def run_sweep(name: str, values: list[float], dataset: Dataset, settings: Settings) -> Iterator[list[Run]]:
    """Yield the runs of settings.algorithms at each value."""
    run_cache = RunCache(dataset.points)
    bases = [settings.to_parameters(algorithm) for algorithm in settings.algorithms]
    for value in iterate_with_progress("Sweeping", values, len(values)):
        yield [run_cache.get_run(base.with_changes({name: value})) for base in bases]


@dataclass(frozen=True)
class ParameterGridResult:
    axes: list[GridAxis]  # across, and up
    measures: dict[str, NDArray[np.float64]]  # by row and column


def choose_grid_axes(across: str, up: str, dataset: Dataset, settings: Settings) -> list[GridAxis]:
    """Return both axes' values. They stay the same when one of their cells is adopted."""
    values = {name: list_useful_values(name, dataset, settings, _GRID_SIDE) for name in (across, up)}
    if "eps" in values and not dataset.is_small:
        values["eps"] = [round_significant(eps, 3) for eps in np.linspace(0, values["eps"][-1], _GRID_SIDE + 1)[1:]]
    if values.keys() == {"eps", "delta"}:
        values["delta"] = [
            round_significant(delta) for delta in np.geomspace(1 / 3000, 1 / 2, _GRID_SIDE) * values["eps"][-1] ** 2
        ]
    return list(values.items())


def evaluate_grid(axes: list[GridAxis], algorithm: str, dataset: Dataset, settings: Settings) -> ParameterGridResult:
    (across, columns), (up, rows) = axes
    run_cache = RunCache(dataset.points)
    bases = [settings.to_parameters(name) for name in settings.algorithms]
    cells = list(np.ndindex(len(rows), len(columns)))
    if SLIDER_PARAMETERS.index(across) < SLIDER_PARAMETERS.index(up):  # the costlier parameter changes least often
        cells.sort(key=lambda cell: cell[1])
    measures: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros((len(rows), len(columns))))
    for cell in iterate_with_progress("Mapping", cells, len(cells)):
        runs = [run_cache.get_run(base.with_changes({up: rows[cell[0]], across: columns[cell[1]]})) for base in bases]
        run = runs[settings.algorithms.index(algorithm)]
        measures["clusters"][cell] = run.cluster_count
        measures["noise"][cell] = compute_noise_share(run)
        if len(runs) == 2:
            measures["agreement"][cell] = compute_adjusted_rand(*(each.labels for each in runs))
        if dataset.class_labels is not None:
            measures["truth"][cell] = compute_class_agreement(dataset, run)
    return ParameterGridResult(axes, dict(measures))
