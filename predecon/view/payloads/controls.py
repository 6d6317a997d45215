"""The parameter controls, and the gallery of data sets."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.tuning.ranges import SLIDER_PARAMETERS, list_useful_values
from predecon.core.parameters import ALGORITHMS, METRICS, PARAMETERS, format_number, list_parameters
from predecon.data.dataset import Dataset
from predecon.data.presets import find_preset, load_presets
from predecon.data.scene import Scene
from predecon.data.settings import Settings
from predecon.view.documents.blocks import Block, Paragraph
from predecon.view.payloads.panes import (
    FormField,
    HeldShape,
    Option,
    PanePayload,
    build_document,
    get_held_shape,
    list_options,
)

_SLIDER_STOP_COUNT = 100
_THUMBNAIL_SIDE = 60
_ORDER_NAMES = {"input": "As listed", "reversed": "Reversed", "shuffle": "Shuffled", "from": "From a chosen point"}


@dataclass(frozen=True)
class ParameterControl:
    name: str
    label: str
    help: str
    stops: list[str]  # the slider's values, which include the current one
    is_enabled: bool
    shape: HeldShape


@dataclass(frozen=True)
class ControlsPayload:
    controls: list[ParameterControl]


@dataclass(frozen=True)
class Thumbnail:
    """Distinct pixels of a square of that side, with y upward."""

    side: int
    x: NDArray[np.intp]
    y: NDArray[np.intp]


@dataclass(frozen=True)
class GalleryEntry:
    preset_id: str
    title: str
    description: str
    thumbnail: Thumbnail


@dataclass(frozen=True)
class GalleryPayload:
    entries: list[GalleryEntry]


def _list_stops(name: str, dataset: Dataset, settings: Settings) -> list[str]:
    """Lambda's last stop is off, which is the same as no limit."""
    if name == "max_pdim":
        stops = {value: str(value) for value in range(1, dataset.dimension)} | {math.inf: ""}
    else:
        values = list_useful_values(name, dataset, settings, _SLIDER_STOP_COUNT)
        stops = {value: format_number(value) for value in values}
    if getattr(settings, name):
        stops[settings.get_value(name)] = getattr(settings, name)
    return [stops[value] for value in sorted(stops)]


def build_controls(dataset: Dataset, settings: Settings, has_lambda: bool) -> ControlsPayload:
    controls = []
    for name in PARAMETERS if has_lambda else SLIDER_PARAMETERS:
        parameter = PARAMETERS[name]
        texts = _list_stops(name, dataset, settings)
        is_enabled = parameter in list_parameters(*settings.algorithms)

        controls.append(
            ParameterControl(name, parameter.label, parameter.help, texts, is_enabled, get_held_shape(name))
        )
    return ControlsPayload(controls)


def _build_order_fields(scene: Scene) -> list[FormField]:
    kind, _, detail = scene.order.partition(":")
    orders = {"input": "input", "reversed": "reversed", "shuffle": "shuffle:1"}
    if len(scene.dataset):
        orders["from"] = f"from:{scene.dataset.names[0]}"
    orders[kind] = scene.order
    options = [Option(order, _ORDER_NAMES[name]) for name, order in orders.items()]
    form = [FormField("order", "Visiting order", "select", scene.order, options, "settings")]
    if detail:
        label = "Seed" if kind == "shuffle" else "First point"
        form.append(FormField("order", label, "text", detail, target="settings", prefix=f"{kind}:"))
    return form


def build_more_pane(scene: Scene) -> PanePayload:
    settings = scene.settings
    form = []
    notes: list[str | Block] = []
    if settings.metric == "euclidean":
        views = {"both": "Both", **{algorithm: f"{name} alone" for algorithm, name in ALGORITHMS.items()}}
        form.append(FormField("show", "Show", "radio", settings.show, list_options(views), "settings"))
    else:
        notes.append("PreDeCon is Euclidean, so DBSCAN is shown alone.")
    form.append(FormField("metric", "Metric", "radio", settings.metric, list_options(METRICS), "settings"))
    for parameter in list_parameters(*settings.algorithms):
        if parameter.is_optional and scene.dataset.dimension == 2:  # otherwise it has a slider
            text = getattr(settings, parameter.name)
            form.append(
                FormField(
                    parameter.name,
                    parameter.label,
                    "text",
                    text,
                    target="settings",
                    hint=f"Empty is off. {parameter.help}",
                )
            )
    if preset := find_preset(scene.dataset):
        notes.append(Paragraph(f"{preset.origin}. Licence: {preset.licence}.", "This data set:"))
    hint = "Shown above the panels, and kept in links and scene files."
    caption = FormField("caption", "Caption", "text", scene.caption, target="settings", hint=hint)
    return PanePayload([build_document(*notes)], [*form, *_build_order_fields(scene), caption])


def build_thumbnail(dataset: Dataset) -> Thumbnail:
    points = dataset.plane_points[:: len(dataset) // 3000 + 1]
    center = (points.min(axis=0) + points.max(axis=0)) / 2
    pixels = np.rint(((points - center) / (np.ptp(points, axis=0).max() or 1) + 0.5) * _THUMBNAIL_SIDE).astype(np.intp)
    x, y = np.divmod(np.unique(pixels @ [_THUMBNAIL_SIDE + 1, 1]), _THUMBNAIL_SIDE + 1)
    return Thumbnail(_THUMBNAIL_SIDE, x, y)


@cache
def build_gallery() -> GalleryPayload:
    return GalleryPayload(
        [
            GalleryEntry(preset.id, preset.title, preset.lesson, build_thumbnail(preset.scene.dataset))
            for preset in load_presets().values()
        ]
    )
