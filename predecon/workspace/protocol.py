"""The messages between a frontend and a workspace. `make types` turns them into frontend/protocol/types.d.ts."""

import operator
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any, Literal, TypeAliasType, get_args

from cattrs.strategies import configure_tagged_union

from predecon.data.limits import MAX_SCREEN_BYTES, SCREEN_LIMIT_MESSAGE
from predecon.data.serialization.packing import parse_json, prefix_errors
from predecon.data.serialization.schema import create_converter, to_camel_case, validate
from predecon.view.figures.panels import PointsPayload
from predecon.view.payloads.controls import Thumbnail
from predecon.workspace.commands import Command
from predecon.workspace.requests import ViewRequest


@dataclass(frozen=True, kw_only=True)
class NumberedCommand:
    sequence: int  # from 1. A command whose number was applied already is ignored
    command: Command


@dataclass(frozen=True, kw_only=True)
class Message:
    """The commands since the last message, and all current subscriptions by an id that the frontend chooses."""

    commands: list[NumberedCommand] = field(default_factory=list)
    views: dict[str, ViewRequest] = field(default_factory=dict)
    paused_views: list[str] = field(default_factory=list)  # those that wait for the end of a drag


@dataclass(frozen=True)
class StoredDataset:
    """What the browser keeps of a data set that is no preset."""

    key: str
    title: str
    point_count: int
    packed: str
    thumbnail: Thumbnail


@dataclass(frozen=True, kw_only=True)
class SceneUpdate:
    type: Literal["scene"] = "scene"
    sequence: int  # of the last command applied
    load_sequence: int  # of the last command that replaced the scene. The view is refitted, and goes to `tick`
    lineage_sequence: int  # of the last command after which the data set was no edit of the one before
    step: str
    tick: int
    query: dict[str, str]  # without the step, which the frontend tracks
    settings: dict[str, str]
    title: str
    dataset_key: str
    stored_dataset: StoredDataset | None  # only when the data set has changed
    dimension: int  # with the excluded attributes
    has_classes: bool
    lecture_length: int
    lecture_number: int | None  # from 1: the lecture's scene that was opened last
    can_undo: bool
    can_redo: bool
    errors: list[str]
    max_file_bytes: int = MAX_SCREEN_BYTES
    limit_message: str = SCREEN_LIMIT_MESSAGE


@dataclass(frozen=True, kw_only=True)
class PointsUpdate:
    """The points, in visiting order, that all later views refer to."""

    type: Literal["points"] = "points"
    points: PointsPayload


@dataclass(frozen=True, kw_only=True)
class ViewUpdate:
    type: Literal["view"] = "view"
    view_id: str
    payload: object = None
    error: str = ""


@dataclass(frozen=True, kw_only=True)
class ProgressUpdate:
    type: Literal["progress"] = "progress"
    task: str
    fraction: float


@dataclass(frozen=True, kw_only=True)
class IdleUpdate:
    """Every message so far has been answered."""

    type: Literal["idle"] = "idle"


type Update = SceneUpdate | PointsUpdate | ViewUpdate | ProgressUpdate | IdleUpdate


@dataclass(frozen=True)
class RecordedScene:
    """A workspace's answers for one scene, as a published site stores them."""

    scene: SceneUpdate
    points: PointsPayload
    payloads: dict[str, object]  # by a request's type, or a pane's name
    is_live: bool  # whether it is small enough for the site's engine


@dataclass(frozen=True)
class RecordingEntry:
    """A link opens this recording if it has all the names in `required`, and only values that are `allowed`."""

    required: dict[str, str]
    allowed: dict[str, str]
    file_name: str
    is_live: bool


@dataclass(frozen=True, kw_only=True)
class SiteManifest:
    engine_directory: str
    engine_bytes: int
    recording_directory: str
    recordings: list[RecordingEntry]
    lecture_length: int
    max_live_coordinates: int


def list_union_members(alias: Any) -> list[Any]:
    if not isinstance(alias, TypeAliasType):
        return [alias]
    return [member for argument in get_args(alias.__value__) for member in list_union_members(argument)]


@cache
def _create_message_converter() -> Any:
    converter = create_converter(to_camel_case)
    for alias in Command, ViewRequest:
        union = reduce(operator.or_, list_union_members(alias))
        configure_tagged_union(union, converter, tag_name="type", tag_generator=operator.attrgetter("type"))
        converter.register_structure_hook(alias, converter.get_structure_hook(union))
    return converter


def decode_message(text: str) -> Message:
    """Parse a frontend's JSON, or raise a ValueError that names the invalid field."""
    with prefix_errors("message"):
        return validate(parse_json(text), Message, _create_message_converter())
