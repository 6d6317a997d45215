"""The catalog in datasets/."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache, cached_property

from predecon.data.dataset import DEFAULT_PLANE, Dataset
from predecon.data.readers.points import read_dataset
from predecon.data.readers.table import read_table
from predecon.data.scene import Scene
from predecon.data.settings import Settings
from predecon.paths import SITE_DIRECTORY

DEFAULT_PRESET_ID = "red-point"


@dataclass(frozen=True)
class Preset:
    id: str
    title: str
    lesson: str
    origin: str
    licence: str
    settings: Settings
    red: str = ""

    @cached_property
    def scene(self) -> Scene:
        table = read_table((SITE_DIRECTORY / "datasets" / f"{self.id}.csv").read_text("utf-8"))
        return Scene(replace(read_dataset(table, self.title), red_name=self.red), self.settings)


@cache
def load_presets() -> dict[str, Preset]:
    catalog = tomllib.loads((SITE_DIRECTORY / "datasets" / "catalog.toml").read_text("utf-8"))
    return {
        preset_id: Preset(preset_id, **entry | {"settings": Settings().with_changes(**entry["settings"])})
        for preset_id, entry in catalog.items()
    }


def find_preset(dataset: Dataset) -> Preset | None:
    """Return the preset that has exactly these points, or None."""
    named = (preset for preset in load_presets().values() if preset.title == dataset.title)
    if dataset.plane != DEFAULT_PLANE:
        dataset = replace(dataset, plane=DEFAULT_PLANE)
    return next((preset for preset in named if preset.scene.dataset == dataset), None)
