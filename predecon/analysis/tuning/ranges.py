"""The values worth trying for each parameter, at the data's scale."""

import math
from functools import lru_cache

import numpy as np

from predecon.core.parameters import PARAMETERS
from predecon.data.dataset import Dataset, compute_locations
from predecon.data.settings import Settings

SLIDER_PARAMETERS = tuple(name for name, parameter in PARAMETERS.items() if not parameter.is_optional)
_SPACING_PROBE_COUNT = 50


def round_significant(value: float, digits: int = 2) -> float:
    return float(f"{value:.{digits}g}")


def round_eps(eps: float) -> float:
    """Return eps with three significant digits, within the parameter's limits."""
    return min(max(round_significant(eps, 3), PARAMETERS["eps"].minimum), PARAMETERS["eps"].maximum)


def compute_round_step(min_step: float) -> float:
    """Return the smallest number of the form 1, 2 or 5 times a power of ten that is at least min_step."""
    power = 10.0 ** math.floor(math.log10(min_step))
    return round_significant(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= min_step * 0.999))


@lru_cache(maxsize=32)
def _estimate_max_eps(dataset: Dataset) -> float:
    distinct = np.unique(compute_locations(dataset.points), return_index=True)[1]
    if len(distinct) < 3:
        return 0
    points = dataset.points[distinct]
    probes = points[:: len(points) // _SPACING_PROBE_COUNT + 1]
    rank = min(4, len(points) - 1)
    spacing = np.median([np.partition(np.square(points - probe).sum(axis=1), rank)[rank] for probe in probes]) ** 0.5
    return float(min(20 * spacing, 0.6 * np.linalg.norm(dataset.spans)))


def _list_linear_values(upper: float, count: int) -> list[float]:
    step = compute_round_step(upper / count)
    return [round_significant(step * multiple, 6) for multiple in range(1, min(math.ceil(upper / step), count) + 1)]


@lru_cache(maxsize=64)
def _list_geometric_values(lower: float, upper: float, count: int) -> list[float]:
    return sorted({round_significant(value) for value in np.geomspace(lower, upper, count)})


def list_useful_values(name: str, dataset: Dataset, settings: Settings, count: int) -> list[float]:
    """Return up to `count` round values, ascending. They stay the same while the parameter moves among them."""
    current = settings.get_value(name)

    def extend_to_current(upper: float) -> float:
        return upper * 2.0 ** max(math.ceil(math.log2(current / upper) - 0.1), 0) if current else upper

    match name:
        case "eps":
            values = _list_linear_values(extend_to_current(_estimate_max_eps(dataset) or 4.0), count)
        case "minpts":
            upper = int(extend_to_current(12 if dataset.is_small else 30 if len(dataset) <= 1000 else 60))
            values = list(range(1, upper + 1, math.ceil(upper / count)))
        case "delta":  # a variance is never above eps squared
            upper = settings.get_value("eps") ** 2
            values = [
                0,
                *(
                    _list_linear_values(upper, count - 1)
                    if dataset.is_small
                    else _list_geometric_values(upper / 1000, upper, count - 1)
                ),
            ]
        case _:
            values = _list_geometric_values(1, extend_to_current(1000), count - (count - 1) % 3)  # through 10 and 100
    return [value for value in values if PARAMETERS[name].minimum <= value <= PARAMETERS[name].maximum]
