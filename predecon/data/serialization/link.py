"""A scene as query parameters."""

import re
from collections.abc import Mapping
from dataclasses import replace

from predecon.data.dataset import Dataset
from predecon.data.presets import DEFAULT_PRESET_ID, find_preset, load_presets
from predecon.data.scene import Scene
from predecon.data.serialization.packing import pack_json, prefix_errors, unpack_json
from predecon.data.serialization.scene_file import DatasetRecord, choose_format_version, serialize_dataset
from predecon.data.serialization.schema import validate
from predecon.data.settings import Settings
from predecon.data.steps import check_step

MAX_LINK_CHARACTERS = 6000  # common proxies refuse a request line of 8 kB


def pack_dataset(dataset: Dataset) -> str:
    return pack_json(serialize_dataset(dataset), choose_format_version(dataset))


def encode_query(scene: Scene, packed_points: str) -> dict[str, str]:
    """Return the scene's query. `packed_points` is pack_dataset(scene.dataset), and is not used for a preset.

    Points that exceed the limit of a link are replaced by `kept`, their key in the browser's storage.
    """
    if preset := find_preset(scene.dataset):
        query = {"dataset": preset.id}
    elif len(packed_points) <= MAX_LINK_CHARACTERS:
        query = {"points": packed_points}
    else:
        query = {"kept": scene.dataset.key}
    query |= scene.settings.to_texts() | {"order": scene.order, "step": scene.step} | scene.format_extras()
    base = preset.settings if preset else Settings()
    omitted = {"max_pdim": base.max_pdim, "metric": base.metric, "show": base.show, "order": "input", "step": "end"}
    return {name: value for name, value in query.items() if value != omitted.get(name)}


def _decode_points(query: Mapping[str, str]) -> Scene:
    if "points" in query:
        with prefix_errors("link"):
            return Scene(validate(unpack_json(query["points"]), DatasetRecord).to_dataset(), Settings())
    if "kept" in query:
        return Scene(Dataset.from_points([]), Settings())
    presets = load_presets()
    preset_id = query.get("dataset", DEFAULT_PRESET_ID).strip().lower()
    if preset_id not in presets:
        raise ValueError(f"There is no dataset “{preset_id[:40]}”. The presets are: {', '.join(presets)}.")
    return presets[preset_id].scene


def decode_query(query: Mapping[str, str]) -> tuple[Scene, list[str]]:
    """Return the scene, and an error message for each invalid parameter, which keeps its default."""
    # A link that has passed through HTML has "&amp;" for "&", once or repeatedly.
    query = {re.sub("^(amp;)+", "", name.lower()): text for name, text in query.items()}
    try:
        scene = _decode_points(query)
    except ValueError as error:
        return load_presets()[DEFAULT_PRESET_ID].scene, [f"{error} Showing the red-point example."]
    errors = []
    options = [*scene.settings.to_texts(), "order", "caption"]
    if len(scene.dataset):  # the points of a `kept` link may be missing
        options += ["attributes", "plane"]
    for name, text in query.items():
        try:
            if name in options:
                scene = scene.with_option(name, text)
            elif name == "step":
                scene = replace(scene, step=check_step(text))
        except ValueError as error:
            errors.append(f"In the link, {error} The default is used.")
    return scene, errors
