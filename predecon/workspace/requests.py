"""The views that the frontend can subscribe to. views.py answers each with a payload."""

from dataclasses import dataclass, field
from typing import Literal

from predecon.exercises.attempts import Attempt

type PaneName = Literal[
    "more",
    "load",
    "snippet",
    "notices",
    "differences",
    "worksheet",
    "relation",
    "sweep",
    "map",
    "k_distances",
    "variances",
    "suggestions",
    "lesson",
    "subspace_lesson",
    "attributes",
    "plane",
    "subspaces",
    "classes",
    "definition",
    "components",
    "limitations",
    "exercise_options",
]
type ExportFormat = Literal["offline_player", "result_csv", "steps_csv", "snippet", "scene", "gif"]


@dataclass(frozen=True, kw_only=True)
class ResultRequest:
    type: Literal["result"] = "result"
    preview: dict[str, str] = field(default_factory=dict)  # settings to show without adopting them


@dataclass(frozen=True, kw_only=True)
class ControlsRequest:
    type: Literal["controls"] = "controls"


@dataclass(frozen=True, kw_only=True)
class TraceRequest:
    type: Literal["trace"] = "trace"


@dataclass(frozen=True, kw_only=True)
class ExplanationRequest:
    type: Literal["explanation"] = "explanation"
    name: str = ""
    point: int | None = None  # from a click; it takes precedence over the name


@dataclass(frozen=True, kw_only=True)
class AdviceRequest:
    type: Literal["advice"] = "advice"


@dataclass(frozen=True, kw_only=True)
class GalleryRequest:
    type: Literal["gallery"] = "gallery"


@dataclass(frozen=True, kw_only=True)
class PointTableRequest:
    type: Literal["point_table"] = "point_table"
    page: int


@dataclass(frozen=True, kw_only=True)
class ExerciseRequest:
    type: Literal["exercise"] = "exercise"
    packed: str  # empty for the default exercise
    attempts: dict[str, Attempt] | None = None
    packed_attempts: str = ""  # from the address; used if there are no attempts


@dataclass(frozen=True, kw_only=True)
class NewExerciseRequest:
    type: Literal["new_exercise"] = "new_exercise"
    choices: dict[str, str]
    uses_scene: bool


@dataclass(frozen=True, kw_only=True)
class PaneRequest:
    type: Literal["pane"] = "pane"
    name: PaneName
    choices: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class ExportRequest:
    type: Literal["export"] = "export"
    format: ExportFormat
    step: str = "end"
    frame_count: int = 0  # of a GIF


@dataclass(frozen=True, kw_only=True)
class PrintoutRequest:
    type: Literal["printout"] = "printout"
    packed: str
    document: Literal["sheet", "solution"]
    format: Literal["html", "tex"]


@dataclass(frozen=True, kw_only=True)
class HomeworkRequest:
    type: Literal["homework"] = "homework"
    choices: dict[str, str]
    count: int


# Views are computed in this order, so that the result is painted before anything slower starts.
type ViewRequest = (
    ResultRequest
    | ControlsRequest
    | ExplanationRequest
    | TraceRequest
    | GalleryRequest
    | PointTableRequest
    | ExerciseRequest
    | NewExerciseRequest
    | ExportRequest
    | PrintoutRequest
    | HomeworkRequest
    | AdviceRequest
    | PaneRequest
)
