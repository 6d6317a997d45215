"""The scene as JSON, as docs/formats.md describes it."""

import json
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from predecon.data.dataset import DEFAULT_TITLE, Dataset, make_default_names
from predecon.data.limits import check_screen_limits
from predecon.data.scene import Scene, check_order
from predecon.data.serialization.packing import check_version, parse_json, prefix_errors
from predecon.data.serialization.schema import validate
from predecon.data.settings import Settings
from predecon.data.steps import check_step

_FORMAT_NAME = "predecon-scene"


def _check_length(name: str, values: list[str] | None, length: int) -> None:
    if values is not None and len(values) != length:
        raise ValueError(f"field '{name}' must be a list of {length} strings, got {len(values)}.")


def choose_format_version(dataset: Dataset) -> int:
    return 1 if dataset.dimension == 2 else 2


@dataclass(kw_only=True)
class DatasetRecord:
    """The field names are stored in links and files."""

    points: list[list[float]]
    title: str = DEFAULT_TITLE
    axes: list[str] | None = None
    red: str = ""
    names: list[str] | None = None
    classes: list[str] | None = None

    def to_dataset(self) -> Dataset:
        point_count = len(self.points)
        check_screen_limits(point_count=point_count)
        _check_length("names", self.names, point_count)
        dataset = Dataset.from_points(self.points or np.empty((0, len(self.axes or "xy"))), self.names)
        for name, length in {"axes": dataset.dimension, "classes": point_count}.items():
            _check_length(name, getattr(self, name), length)
        classes = None if self.classes is None else tuple(self.classes)
        axes = tuple(self.axes or dataset.axes)
        return replace(dataset, classes=classes, axes=axes, title=self.title, red_name=self.red)


@dataclass
class _Header:
    format: Literal["predecon-scene"]
    version: int


@dataclass(kw_only=True)
class _SceneRecord(DatasetRecord):
    settings: dict[str, Any]  # texts or numbers, which Settings checks
    order: str = "input"
    step: str = "end"
    attributes: str = ""
    plane: str = ""
    caption: str = ""


def serialize_dataset(dataset: Dataset) -> dict[str, Any]:
    """Return the fields of a DatasetRecord, without those that have their default."""
    record: dict[str, Any] = {}
    if dataset.title != DEFAULT_TITLE:
        record["title"] = dataset.title
    if dataset.axes != ("x", "y"):
        record["axes"] = dataset.axes
    if dataset.red_name:
        record["red"] = dataset.red_name
    if dataset.names != make_default_names(len(dataset)):
        record["names"] = dataset.names
    if dataset.classes:
        record["classes"] = dataset.classes
    points = dataset.points.astype(object)
    is_integer = (dataset.points % 1 == 0) & (np.abs(dataset.points) < 1e15)
    is_integer &= ~((dataset.points == 0) & np.signbit(dataset.points))  # -0.0 keeps its sign, which the key includes
    points[is_integer] = dataset.points[is_integer].astype(np.int64)
    return record | {"points": points.tolist()}


def write_scene(scene: Scene) -> str:
    version = choose_format_version(scene.dataset)
    record = {"format": _FORMAT_NAME, "version": version, "settings": scene.settings.to_texts()}
    record |= {"order": scene.order, "step": scene.step} | scene.format_extras() | serialize_dataset(scene.dataset)
    lines = (f' "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def is_scene_file(name: str, data: bytes) -> bool:
    return _FORMAT_NAME.encode() in data[:4096] or (name.lower().endswith(".json") and b"{" in data[:16])


def read_scene(data: bytes | str) -> Scene:
    check_screen_limits(byte_count=len(data))
    with prefix_errors("scene file"):
        content = parse_json(data)
        check_version(validate(content, _Header).version)
        record = validate(content, _SceneRecord)
        settings = Settings().with_changes(**record.settings)
        scene = Scene(record.to_dataset(), settings, check_order(record.order), check_step(record.step))
        for name, text in {"attributes": record.attributes, "plane": record.plane, "caption": record.caption}.items():
            if text:
                scene = scene.with_option(name, text)
        return scene
