"""The runs of one scene, aligned by visit."""

from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.subspaces import ApparentNeighbors
from predecon.core.clustering import run_on_index
from predecon.core.history import NO_VISIT_INDEX
from predecon.core.parameters import Parameters
from predecon.core.run import Run
from predecon.core.search.spatial_index import SpatialIndex
from predecon.data.dataset import Dataset
from predecon.data.settings import Settings


class RunCache:
    """Runs many parameter values on the same points. Consecutive runs share their spatial index where they can."""

    def __init__(self, points: NDArray[np.float64]) -> None:
        get_index = lru_cache(maxsize=1)(partial(SpatialIndex, points))

        @lru_cache(maxsize=2)
        def get_run(parameters: Parameters) -> Run:
            return run_on_index(get_index(parameters.eps, parameters.metric), parameters)

        self.get_run = get_run


class Difference(NamedTuple):
    visit: int
    phase: str
    only_dbscan_adds: list[int]


class Comparison:
    """`dbscan` or `predecon` is None if the settings hide that algorithm. `runs` holds the others, DBSCAN first."""

    def __init__(self, dataset: Dataset, settings: Settings, run_cache: RunCache | None = None) -> None:
        self.dataset = dataset
        self.settings = settings
        run_cache = run_cache or RunCache(dataset.points)
        self.run_by_algorithm = {name: run_cache.get_run(settings.to_parameters(name)) for name in settings.algorithms}
        self.runs = list(self.run_by_algorithm.values())
        self.dbscan = self.run_by_algorithm.get("dbscan")
        self.predecon = self.run_by_algorithm.get("predecon")
        self.main_run = self.predecon or self.run_by_algorithm["dbscan"]  # the one that explanations focus on
        self.baseline_run = self.dbscan or self.main_run

    @property
    def key(self) -> str:
        return " ".join([self.dataset.key, *self.settings.to_texts().values()])

    @cached_property
    def apparent_neighbors(self) -> ApparentNeighbors:
        return ApparentNeighbors(self.dataset, self.baseline_run)

    @cached_property
    def first_difference(self) -> Difference | None:
        """The first step at which the core decisions differ, or the two algorithms add different points."""
        if not self.dbscan or not self.predecon:
            return None
        visit_count = len(self.dataset)
        dbscan_core, predecon_core = (run.core[run.history.examined] for run in self.runs)
        core_visit = int(np.flatnonzero(dbscan_core != predecon_core).min(initial=visit_count))
        joins = np.array([run.history.join_visit for run in self.runs])
        differing = joins[:, joins[0] != joins[1]]
        join_visit = int(differing[differing != NO_VISIT_INDEX].min(initial=visit_count))
        if min(core_visit, join_visit) == visit_count:
            return None
        if core_visit <= join_visit:
            return Difference(core_visit, "core", [])
        extra = np.setdiff1d(self.dbscan.history.get_joined(join_visit), self.predecon.history.get_joined(join_visit))
        return Difference(join_visit, "expand", extra.tolist())
