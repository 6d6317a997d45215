"""The scenes whose answers a site holds ready, so that they play before the engine has loaded, or without it."""

import gzip
from collections.abc import Iterator, Sequence
from dataclasses import replace

from predecon.data.presets import DEFAULT_PRESET_ID, load_presets
from predecon.data.scene import Scene
from predecon.view.lessons.subspaces import build_subspace_lesson
from predecon.view.payloads.codec import encode_payload
from predecon.view.payloads.controls import ControlsPayload
from predecon.view.payloads.panes import build_document
from predecon.view.payloads.result import ExplanationPayload
from predecon.workspace.commands import OpenLink
from predecon.workspace.protocol import (
    Message,
    NumberedCommand,
    PointsUpdate,
    RecordedScene,
    RecordingEntry,
    SceneUpdate,
    ViewUpdate,
)
from predecon.workspace.requests import (
    ControlsRequest,
    GalleryRequest,
    PaneName,
    PaneRequest,
    PointTableRequest,
    ResultRequest,
    TraceRequest,
    ViewRequest,
)
from predecon.workspace.workspace import Workspace

MAX_LIVE_COORDINATES = 600  # 300 points in 2-D

_NO_EXPLANATION = (
    f"This scene has more than {MAX_LIVE_COORDINATES} coordinates, so the site only plays its recording. "
    "Step through the run for each point's numbers, or ask why in the app."
)
_SCENE_PANES: tuple[PaneName, ...] = (
    *("plane", "attributes", "more", "notices"),
    *("differences", "worksheet", "subspaces", "classes"),
)
# By name: a request's type, or a pane's name.
_SCENE_VIEWS: dict[str, ViewRequest] = {
    "result": ResultRequest(),
    "controls": ControlsRequest(),
    "trace": TraceRequest(),
    "point_table": PointTableRequest(page=0),
    **{name: PaneRequest(name=name, choices={}) for name in _SCENE_PANES},
}
_STATIC_VIEWS: dict[str, ViewRequest] = {
    "gallery": GalleryRequest(),
    "lesson": PaneRequest(name="lesson", choices={}),
    "subspace_lesson": PaneRequest(name="subspace_lesson", choices={}),
}


def _record(query: dict[str, str], views: dict[str, ViewRequest], lecture: Sequence[Scene]) -> RecordedScene:
    workspace = Workspace(lecture)
    workspace.receive(Message(commands=[NumberedCommand(sequence=1, command=OpenLink(query=query))], views=views))
    scene, points, *updates = workspace.iterate_updates()
    assert isinstance(scene, SceneUpdate)
    assert isinstance(points, PointsUpdate)
    payloads = {update.view_id: update.payload for update in updates if isinstance(update, ViewUpdate)}
    is_live = workspace.state.scene.dataset.points.size <= MAX_LIVE_COORDINATES
    if not is_live and isinstance(controls := payloads.get("controls"), ControlsPayload):
        payloads["controls"] = ControlsPayload([replace(control, is_enabled=False) for control in controls.controls])
        note = build_document(_NO_EXPLANATION).html
        payloads["explanation"] = ExplanationPayload(workspace.state.get_comparison().key, None, "", "Why?", note, [])
        if "scene" in query:  # the engine cannot open these points, so only the number makes a link
            scene = replace(scene, query=query, stored_dataset=None)
    return RecordedScene(scene, points.points, payloads, is_live)


def _list_queries(lecture: Sequence[Scene]) -> Iterator[dict[str, str]]:
    """The lecture, the presets, and the scenes to which the lesson on subspaces leads."""
    yield from ({"scene": str(number)} for number in range(1, len(lecture) + 1))
    yield from ({"dataset": preset_id} for preset_id in load_presets())
    for slide in build_subspace_lesson().slides:
        yield from (stop.query for stop in (slide.dial.stops if slide.dial else ()))


def _compress(payload: object) -> bytes:
    return gzip.compress(encode_payload(payload), mtime=0)


def build_recordings(lecture: Sequence[Scene]) -> tuple[list[RecordingEntry], dict[str, bytes]]:
    """Return the entries in the order in which they are matched, and each file by its name."""
    files = {f"{name}.bin": _compress(payload) for name, payload in _record({}, _STATIC_VIEWS, ()).payloads.items()}
    entries: list[RecordingEntry] = []
    for query in _list_queries(lecture):
        if any(entry.required == query for entry in entries):
            continue
        recording = _record(query, _SCENE_VIEWS, lecture)
        file_name = f"scene-{len(files)}.bin"
        files[file_name] = _compress(recording)
        own_query = recording.scene.query
        allowed = recording.scene.settings | {"order": "input"} | own_query
        aliases = [query, own_query]
        if query == ({"scene": "1"} if lecture else {"dataset": DEFAULT_PRESET_ID}):
            entries.append(RecordingEntry({}, {} if lecture else allowed, file_name, recording.is_live))
        entries += [RecordingEntry(alias, allowed | query, file_name, recording.is_live) for alias in aliases]
    return entries, files
