"""The Workspace: it applies commands in order, and yields what the frontend does not have yet."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from predecon.core.clustering import run_clustering
from predecon.core.parameters import check_choice
from predecon.data.dataset import Dataset
from predecon.data.edits import (
    add_points,
    append_row,
    delete_row,
    erase_points,
    move_point,
    relabel_points,
    rescale_points,
    set_cell,
    share_most_points,
)
from predecon.data.limits import check_screen_limits
from predecon.data.projection import Projection
from predecon.data.readers.columns import ColumnSelection, infer_plane, infer_screen_columns
from predecon.data.readers.table import read_table
from predecon.data.scene import Scene
from predecon.data.serialization.link import decode_query, encode_query
from predecon.data.serialization.scene_file import is_scene_file, read_scene
from predecon.data.steps import parse_step
from predecon.view.exports.gif import GifBuilder
from predecon.view.figures.panels import build_points_payload
from predecon.view.formatting.numbers import format_count
from predecon.view.payloads.controls import build_thumbnail
from predecon.view.payloads.parameter_charts import format_picked_value
from predecon.workspace.commands import (
    AddGifFrame,
    AddPoints,
    AppendRow,
    ClearPoints,
    Command,
    DeleteRow,
    EditCommand,
    ErasePoints,
    LoadFile,
    MovePoint,
    OpenLink,
    PickValue,
    Redo,
    SetCell,
    SetColumns,
    SetSettings,
    Undo,
)
from predecon.workspace.history import Revision, UndoHistory
from predecon.workspace.loading import LoadStatus, TableSource, suggest_settings
from predecon.workspace.protocol import (
    IdleUpdate,
    Message,
    PointsUpdate,
    SceneUpdate,
    StoredDataset,
    Update,
    ViewUpdate,
    list_union_members,
)
from predecon.workspace.requests import ControlsRequest, PaneRequest, ViewRequest
from predecon.workspace.state import WorkspaceState
from predecon.workspace.views import HANDLERS, depends_on_scene

_DISCARDED_EDITS_MESSAGE = " Your edits belong to the previous columns. Undo restores them."
_MISSING_POINTS_MESSAGE = (
    "These points were too many to travel in the link. Load their file again: the parameters are kept."
)
_VIEW_ORDER = list_union_members(ViewRequest)


def _rank_request(request: ViewRequest) -> int:
    """Return the request's position in the order of computation. Forms are as quick as the controls."""
    is_form = isinstance(request, PaneRequest) and request.name in ("plane", "attributes", "more", "load")
    return _VIEW_ORDER.index(ControlsRequest if is_form else type(request))


def _decode_base64(text: str) -> bytes:
    check_screen_limits(byte_count=len(text) * 3 // 4 - 2)
    return base64.b64decode(text)


def _apply_edit(dataset: Dataset, command: EditCommand) -> Dataset:
    match command:
        case AddPoints():
            return add_points(dataset, command.coordinates)
        case ErasePoints():
            return erase_points(dataset, command.coordinates)
        case MovePoint():
            return move_point(dataset, command.origin, command.target)
        case SetCell():
            return set_cell(dataset, command.index, command.column, command.text)
        case DeleteRow():
            return delete_row(dataset, command.index)
        case AppendRow():
            return append_row(dataset, command.cells)


class Workspace:
    """Not thread-safe. A host calls `receive` for each message, and then sends each item of `iterate_updates`."""

    def __init__(self, lecture: Sequence[Scene] = (), max_coordinates: int | None = None) -> None:
        """A link opens the lecture's scene N with `scene=N`, and an empty link opens its first."""
        self._lecture = lecture
        self._lecture_number: int | None = None  # of the lecture's scene that was opened last
        self._max_coordinates = max_coordinates
        self.state = WorkspaceState()
        self.sequence = 0
        self._history = UndoHistory()
        self._load_sequence = 0
        self._lineage_sequence = 0
        self._pending_query: dict[str, str] = {}  # of a link whose points this browser does not have
        self._errors: list[str] = []
        self._message = Message()
        self._change_count = 0
        self._sent: dict[str, object] = {}  # what each update that the frontend has was built from

    def receive(self, message: Message) -> None:
        """Apply the commands that have not been applied before, and replace the subscriptions."""
        self._message = replace(message, commands=[])
        for numbered in message.commands:
            if numbered.sequence <= self.sequence:
                continue
            if self._sent.get("scene") == self.sequence:  # the errors so far have been delivered
                self._errors = []
            self.sequence = numbered.sequence
            if not isinstance(numbered.command, AddGifFrame):
                self._change_count += 1
            try:
                self._apply_command(numbered.command)
            except ValueError as error:
                self._errors.append(str(error))

    def reset_delivery(self) -> None:
        """Send everything again, as after a reconnection."""
        self._sent = {}

    def iterate_updates(self) -> Iterator[Update]:
        """A host may stop early, or cancel through a progress listener. The next call yields the rest."""
        if self._sent.get("scene") != self.sequence:
            update = self._build_scene_update()
            self._sent |= {"scene": self.sequence, "dataset": update.dataset_key}
            yield update
        dataset = self.state.get_ordered_dataset()
        if self._sent.get("points") != (dataset.key, self._load_sequence):
            self._sent["points"] = dataset.key, self._load_sequence
            yield PointsUpdate(points=build_points_payload(dataset, self.state.scene.settings.get_value("eps")))

        views = self._message.views
        self._sent = {name: key for name, key in self._sent.items() if not name.startswith("#") or name[1:] in views}
        for view_id, request in sorted(views.items(), key=lambda item: _rank_request(item[1])):
            key = request, self._change_count if depends_on_scene(request) else None
            if view_id in self._message.paused_views or self._sent.get(f"#{view_id}") == key:
                continue
            try:
                view = ViewUpdate(view_id=view_id, payload=HANDLERS[type(request)](self.state, request))
            except ValueError as error:
                view = ViewUpdate(view_id=view_id, error=str(error))
            self._sent[f"#{view_id}"] = key
            yield view
        yield IdleUpdate()

    def _build_scene_update(self) -> SceneUpdate:
        scene = self.state.scene
        dataset = scene.dataset
        packed = self.state.get_packed_points()
        query = encode_query(replace(scene, step="end"), packed)
        if self._pending_query:
            query = self._pending_query | {name: text for name, text in query.items() if name != "points"}
        stored = None
        if packed and len(dataset) and self._sent.get("dataset") != dataset.key:
            stored = StoredDataset(dataset.key, dataset.title, len(dataset), packed, build_thumbnail(dataset))
        return SceneUpdate(
            sequence=self.sequence,
            load_sequence=self._load_sequence,
            lineage_sequence=self._lineage_sequence,
            step=scene.step,
            tick=parse_step(scene.step),
            query=query,
            settings=scene.settings.to_texts(),
            title=dataset.title,
            dataset_key=dataset.key,
            stored_dataset=stored,
            dimension=dataset.dimension,
            has_classes=dataset.class_labels is not None,
            lecture_length=len(self._lecture),
            lecture_number=self._lecture_number,
            can_undo=bool(self._history.past),
            can_redo=bool(self._history.future),
            errors=list(dict.fromkeys(self._errors)),
        )

    def _apply_command(self, command: Command) -> None:
        state = self.state
        state.dragged_dataset = None
        match command:
            case OpenLink():
                self._open_link(command)
            case SetSettings():
                self._set_settings(command.settings)
            case PickValue():
                self._pick_value(command)
            case LoadFile() | SetColumns():
                self._load_table(command)
            case MovePoint(is_final=False):
                state.dragged_dataset = _apply_edit(state.scene.dataset, command)
            case ClearPoints():
                self._edit_points(Dataset.from_points([]), lineage_sequence=self.sequence, source=None)
            case Undo():
                self._switch_revision(self._history.undo(state.revision))
            case Redo():
                self._switch_revision(self._history.redo(state.revision))
            case AddGifFrame():
                if command.is_first:
                    state.gif_builder = GifBuilder()
                state.gif_builder.add_frame(_decode_base64(command.base64), command.milliseconds)
            case _:
                self._edit_points(_apply_edit(state.scene.dataset, command))

    def _switch_revision(self, revision: Revision) -> None:
        if revision is self.state.revision:
            return
        if revision.load_sequence != self.state.revision.load_sequence:
            self._load_sequence = self.sequence
            status = self.state.load_status
            status.report = ""
            status.error = ""
            status.rejected_source = None
        if revision.lineage_sequence != self.state.revision.lineage_sequence:
            self._lineage_sequence = self.sequence
        self.state.revision = revision
        self._pending_query = {}

    def _check_size(self, dataset: Dataset) -> None:
        if self._max_coordinates and dataset.points.size > self._max_coordinates:
            limit = self._max_coordinates // dataset.dimension
            raise ValueError(f"This site computes up to {limit:,} points, got {len(dataset):,}. The app takes more.")

    def _load_scene(self, scene: Scene, source: TableSource | None = None) -> None:
        self._check_size(scene.dataset)
        if self._load_sequence:  # the first scene has no predecessor
            self._history.record(self.state.revision)
        self._switch_revision(Revision(scene, self.sequence, self.sequence, source))

    def _edit_points(self, dataset: Dataset, **changes: Any) -> None:
        self._check_size(dataset)
        current = self.state.revision
        revision = replace(current, scene=current.scene.with_dataset(dataset), **changes)
        if dataset != current.scene.dataset:
            self._history.record(current)
        self._switch_revision(revision)

    def _open_link(self, command: OpenLink) -> None:
        if self._lecture and ("scene" in command.query or not command.query):
            numbers = [str(number) for number in range(1, len(self._lecture) + 1)]
            self._lecture_number = int(check_choice("scene", command.query.get("scene", "1"), numbers))
            self._load_scene(self._lecture[self._lecture_number - 1])
            self.state.load_status = LoadStatus()
            return
        query = command.query | ({"points": command.packed_points} if command.packed_points else {})
        scene, errors = decode_query(query)
        self._load_scene(scene)
        self.state.load_status = LoadStatus()
        self._errors += errors
        if "kept" in query and "points" not in query:
            self._pending_query = {name: query[name] for name in ("kept", "attributes", "plane") if name in query}
            self._errors.append(_MISSING_POINTS_MESSAGE)

    def _set_settings(self, texts: Mapping[str, str]) -> None:
        scene = self.state.scene
        for name, text in texts.items():
            scene = scene.with_option(name, text)
        self.state.revision = replace(self.state.revision, scene=scene)

    def _pick_value(self, command: PickValue) -> None:
        scene = self.state.scene
        if command.parameter == "eps":
            candidates = self.state.get_k_distances()
        else:
            candidates = run_clustering(
                self.state.get_ordered_dataset().points, scene.settings.to_parameters("predecon")
            ).variances.ravel()
        self._set_settings(
            {command.parameter: format_picked_value(command.parameter, command.value, candidates, scene.dataset)}
        )

    def _load_table(self, command: LoadFile | SetColumns) -> None:
        """Errors go to the Load pane, which keeps offering the table's columns."""
        status = self.state.load_status
        source = status.rejected_source or self.state.revision.source
        status.error = ""
        status.rejected_source = None
        try:
            if isinstance(command, SetColumns):
                if source:
                    self._use_source(source.with_changes(command.columns))
                return
            content = _decode_base64(command.base64)
            if is_scene_file(command.name, content):
                self._load_scene(read_scene(content))
                status.report = "Scene loaded."
                return
            table = read_table(content, for_screen=True)
            if len(table.titles) > 1:
                status.rejected_source = TableSource(table, command.name, ColumnSelection((0, 1)))
            self._use_source(TableSource(table, command.name, infer_screen_columns(table)))
        except ValueError as error:
            status.error = str(error)

    def _use_source(self, source: TableSource) -> None:
        """New points get suggested parameters. A corrected version of the points on screen keeps theirs."""
        status = self.state.load_status
        status.rejected_source = source
        dataset = source.dataset
        status.rejected_source = None
        scene = self.state.scene
        previous = self.state.revision.source
        warning = ""
        projection = Projection(plane=infer_plane(source.table, source.selection))
        if previous and previous.table is source.table:
            projection = scene.projection.transfer(previous.selection.coordinates, source.selection.coordinates)
            if previous.selection.coordinates != source.selection.coordinates:
                warning = _DISCARDED_EDITS_MESSAGE if scene.dataset != previous.dataset else ""
            elif previous.is_standardized != source.is_standardized:
                digit_count = 7 if source.is_standardized else 5  # fewer on the way back, to drop the rounding error
                dataset = rescale_points(scene.dataset, previous.dataset, dataset, digit_count)
            else:
                self._edit_points(relabel_points(scene.dataset, previous.dataset, dataset), source=source)
                return
        if self._pending_query:
            scene = scene.with_dataset(dataset)
            for name in "attributes", "plane":
                with suppress(KeyError, ValueError):  # another file may have fewer attributes
                    scene = scene.with_option(name, self._pending_query[name])
            self._load_scene(scene, source)
        elif share_most_points(dataset, scene.dataset):
            self._load_scene(replace(scene.with_dataset(dataset), step="end"), source)
        else:
            if scene.settings != status.suggested_settings:
                status.user_settings = scene.settings
            status.suggested_settings = suggest_settings(projection.apply(dataset), scene.settings.show)
            self._load_scene(Scene(dataset, status.suggested_settings, projection=projection), source)
        status.report = f"{format_count(len(dataset), 'point')} loaded.{warning}"
