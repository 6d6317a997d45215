"""What a workspace holds, and what it derives from that. Views read it; only Workspace changes it."""

from copy import copy
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison, RunCache
from predecon.analysis.tuning.k_distance import MAX_K, measure_k_distances
from predecon.data.dataset import Dataset
from predecon.data.presets import DEFAULT_PRESET_ID, find_preset, load_presets
from predecon.data.scene import Scene
from predecon.data.serialization.link import pack_dataset
from predecon.data.settings import Settings
from predecon.view.exports.gif import GifBuilder
from predecon.view.figures.colors import ClusterColorAssigner, Coloring
from predecon.workspace.cache import LatestValueCache
from predecon.workspace.history import Revision
from predecon.workspace.loading import LoadStatus


class WorkspaceState:
    def __init__(self) -> None:
        self.revision = Revision(load_presets()[DEFAULT_PRESET_ID].scene)
        self.dragged_dataset: Dataset | None = None  # shown in place of the scene's while a point is dragged
        self.load_status = LoadStatus()
        self.gif_builder = GifBuilder()
        self.cache = LatestValueCache()
        self._color_assigner = ClusterColorAssigner()

    @property
    def scene(self) -> Scene:
        return self.revision.scene

    def get_ordered_dataset(self) -> Dataset:
        """Return the points on screen, in visiting order."""
        scene = replace(self.scene, dataset=self.dragged_dataset or self.scene.dataset)
        key = scene.dataset, scene.order, scene.projection
        return self.cache.get_or_compute("ordered", key, lambda: scene.ordered_dataset)

    def compare(self, settings: Settings) -> Comparison:
        dataset = self.get_ordered_dataset()
        return Comparison(
            dataset, settings, self.cache.get_or_compute("runs", dataset, lambda: RunCache(dataset.points))
        )

    def get_comparison(self) -> Comparison:
        settings = self.scene.settings
        return self.cache.get_or_compute(
            "comparison", (self.get_ordered_dataset(), settings), lambda: self.compare(settings)
        )

    def get_colorings(self) -> dict[str, Coloring]:
        comparison = self.get_comparison()
        return self.cache.get_or_compute(
            "colorings", comparison, lambda: self._color_assigner.assign_colors(comparison)
        )

    def preview_colorings(self, comparison: Comparison) -> dict[str, Coloring]:
        """Return colors that match the scene's, without affecting them."""
        return copy(self._color_assigner).assign_colors(comparison)

    def get_k_distances(self) -> NDArray[np.float64]:
        dataset = self.get_ordered_dataset()
        settings = self.scene.settings
        arguments = dataset, min(settings.get_value("minpts"), MAX_K), settings.metric
        return self.cache.get_or_compute("k-distances", arguments, lambda: measure_k_distances(*arguments))

    def get_packed_points(self) -> str:
        dataset = self.scene.dataset
        return self.cache.get_or_compute(
            "packed", dataset, lambda: "" if find_preset(dataset) else pack_dataset(dataset)
        )
