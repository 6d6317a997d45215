"""Answering each kind of request. A handler's annotations also give the frontend its payload's type."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from predecon.data.serialization.scene_file import write_scene
from predecon.data.steps import check_step
from predecon.exercises.attempts import check_attempts, unpack_attempts
from predecon.exercises.exercise import unpack_exercise
from predecon.exercises.homework import generate_variants, pack_homework, write_homework
from predecon.exercises.options import build_option_fields, create_exercise, parse_options
from predecon.exercises.payloads import ExercisePayload, build_exercise_payload
from predecon.exercises.printing.sheets import build_sheet, build_solution
from predecon.exercises.solutions import build_tasks
from predecon.view.documents.blocks import CodeBlock, Details, Paragraph, SettingsButton
from predecon.view.explanations.diagnostics import build_advice, describe_notices, find_headline_notice
from predecon.view.explanations.differences import describe_differences
from predecon.view.explanations.worksheet import build_worksheet
from predecon.view.exports.gif import GifBuilder
from predecon.view.exports.offline import write_offline_player
from predecon.view.exports.snippet import write_snippet
from predecon.view.exports.tables import write_result_csv, write_steps_csv
from predecon.view.lessons.components import build_components_pane
from predecon.view.lessons.definitions import build_definition_pane
from predecon.view.lessons.limitations import build_limitations_pane
from predecon.view.lessons.red_point import build_red_point_lesson
from predecon.view.lessons.subspaces import build_subspace_lesson
from predecon.view.payloads.classes import build_classes_pane
from predecon.view.payloads.controls import (
    ControlsPayload,
    GalleryPayload,
    build_controls,
    build_gallery,
    build_more_pane,
)
from predecon.view.payloads.inquiries import PointTablePayload, build_point_table, build_relation_pane
from predecon.view.payloads.panes import PanePayload, build_document
from predecon.view.payloads.result import (
    ExplanationPayload,
    ResultPayload,
    build_explanation,
    build_result,
    explain_named_point,
)
from predecon.view.payloads.subspaces import build_attributes_pane, build_plane_pane, build_subspaces_pane
from predecon.view.payloads.trace import TracePayload, build_trace
from predecon.workspace.explore import EXPLORE_PANES
from predecon.workspace.loading import build_load_pane
from predecon.workspace.requests import (
    AdviceRequest,
    ControlsRequest,
    ExerciseRequest,
    ExplanationRequest,
    ExportRequest,
    GalleryRequest,
    HomeworkRequest,
    NewExerciseRequest,
    PaneRequest,
    PointTableRequest,
    PrintoutRequest,
    ResultRequest,
    TraceRequest,
    ViewRequest,
)
from predecon.workspace.state import WorkspaceState

_MAX_SHOWN_SNIPPET_POINTS = 60
_STATIC_PANES = ("lesson", "subspace_lesson", "definition", "limitations")


@dataclass(frozen=True)
class FilePayload:
    name: str
    content: bytes


@dataclass(frozen=True)
class AdvicePayload:
    comparison_key: str
    button: SettingsButton | None


@dataclass(frozen=True)
class NewExercisePayload:
    packed: str


def _answer_result(state: WorkspaceState, request: ResultRequest) -> ResultPayload:
    if request.preview:
        comparison = state.compare(state.scene.settings.with_changes(**request.preview))
        return build_result(comparison, state.preview_colorings(comparison))
    result = build_result(state.get_comparison(), state.get_colorings())
    return replace(result, headline=state.scene.caption or result.headline)


def _answer_controls(state: WorkspaceState, request: ControlsRequest) -> ControlsPayload:
    return build_controls(state.get_ordered_dataset(), state.scene.settings, state.scene.dataset.dimension > 2)


def _answer_trace(state: WorkspaceState, request: TraceRequest) -> TracePayload:
    return build_trace(state.get_comparison(), state.get_colorings())


def _answer_explanation(state: WorkspaceState, request: ExplanationRequest) -> ExplanationPayload:
    comparison = state.get_comparison()
    if request.point is not None and 0 <= request.point < len(comparison.dataset):
        return build_explanation(comparison, request.point)
    return explain_named_point(comparison, request.name)


def _answer_advice(state: WorkspaceState, request: AdviceRequest) -> AdvicePayload:
    comparison = state.get_comparison()
    notice = None if state.scene.caption else find_headline_notice(comparison)
    return AdvicePayload(comparison.key, build_advice(comparison, notice) if notice else None)


def _answer_gallery(state: WorkspaceState, request: GalleryRequest) -> GalleryPayload:
    return build_gallery()


def _answer_point_table(state: WorkspaceState, request: PointTableRequest) -> PointTablePayload:
    return build_point_table(state.scene.dataset, request.page)


def _answer_exercise(state: WorkspaceState, request: ExerciseRequest) -> ExercisePayload:
    errors = []
    exercise = None
    if request.packed:
        try:
            exercise = state.cache.get_or_compute("exercise", request.packed, lambda: unpack_exercise(request.packed))
        except ValueError as error:
            errors.append(f"{error} Here is another exercise.")
    if exercise is None:
        exercise = create_exercise(state.scene.settings, {})
        return build_exercise_payload(exercise, build_tasks(exercise), {}, errors)
    tasks = state.cache.get_or_compute("tasks", exercise, partial(build_tasks, exercise))
    attempts = {}
    try:
        if request.attempts is not None:
            check_attempts(request.attempts, tasks, exercise.dataset.names)
            attempts = request.attempts
        elif request.packed_attempts:
            attempts = unpack_attempts(request.packed_attempts, tasks, exercise.dataset.names)
    except ValueError as error:
        errors.append(str(error))
    return build_exercise_payload(exercise, tasks, attempts, errors)


def _answer_new_exercise(state: WorkspaceState, request: NewExerciseRequest) -> NewExercisePayload:
    dataset = state.get_ordered_dataset() if request.uses_scene else None
    return NewExercisePayload(create_exercise(state.scene.settings, request.choices, dataset).packed)


def _answer_homework(state: WorkspaceState, request: HomeworkRequest) -> FilePayload:
    options, seed = parse_options(state.scene.settings, request.choices)
    return FilePayload("homework.zip", pack_homework(write_homework(generate_variants(options, seed, request.count))))


def _answer_printout(state: WorkspaceState, request: PrintoutRequest) -> FilePayload:
    exercise = unpack_exercise(request.packed)
    printout = build_sheet(exercise) if request.document == "sheet" else build_solution(exercise)
    text = printout.render_html() if request.format == "html" else printout.render_latex()
    return FilePayload(f"{request.document}.{request.format}", text.encode())


def _answer_export(state: WorkspaceState, request: ExportRequest) -> FilePayload:
    step = check_step(request.step)
    match request.format:
        case "scene":
            return FilePayload("scene.json", write_scene(replace(state.scene, step=step)).encode())
        case "offline_player":
            html = write_offline_player(state.get_comparison(), step, state.get_colorings())
            return FilePayload("predecon-player.html", html.encode())
        case "result_csv":
            return FilePayload("result.csv", write_result_csv(state.get_comparison()))
        case "steps_csv":
            return FilePayload("steps.csv", write_steps_csv(state.get_comparison()))
        case "snippet":
            return FilePayload("reproduce.py", write_snippet(state.get_comparison()).encode())
        case "gif":
            content = state.gif_builder.encode_gif(request.frame_count)
            state.gif_builder = GifBuilder()
            return FilePayload("predecon-run.gif", content)


def _answer_pane(state: WorkspaceState, request: PaneRequest) -> PanePayload:
    scene = state.scene
    match request.name:
        case "more":
            return build_more_pane(scene)
        case "load":
            return build_load_pane(state.load_status, state.revision.source, scene.settings)
        case "snippet":
            if len(scene.dataset) > _MAX_SHOWN_SNIPPET_POINTS:
                return PanePayload([])
            return PanePayload(
                [build_document(Details("Show the snippet", [CodeBlock(write_snippet(state.get_comparison()))]))]
            )
        case "notices":
            source = state.revision.source
            reading = [Paragraph(" ".join(source.describe()))] if source else []
            return PanePayload([build_document(*reading, *describe_notices(state.get_comparison()))])
        case "differences":
            return PanePayload([build_document(*describe_differences(state.get_comparison()))])
        case "worksheet":
            return PanePayload([build_document(*build_worksheet(state.get_comparison()))])
        case "relation":
            return build_relation_pane(state.get_comparison(), state.get_colorings(), request.choices)
        case "lesson":
            return PanePayload([build_red_point_lesson()])
        case "subspace_lesson":
            return PanePayload([build_subspace_lesson()])
        case "attributes":
            return build_attributes_pane(scene)
        case "plane":
            return build_plane_pane(scene)
        case "subspaces":
            return build_subspaces_pane(scene, state.get_comparison(), state.get_colorings(), request.choices)
        case "classes":
            return build_classes_pane(state.get_comparison())
        case "definition":
            return build_definition_pane(request.choices)
        case "components":
            return build_components_pane(state.get_comparison(), state.get_colorings(), request.choices)
        case "limitations":
            return build_limitations_pane(request.choices)
        case "exercise_options":
            return PanePayload([], build_option_fields(scene.settings, request.choices))
    if not len(scene.dataset):
        return PanePayload(
            [build_document("There are no points to explore. Choose a data set, or place some in Compare.")]
        )
    return EXPLORE_PANES[request.name](state, request.choices)


HANDLERS: dict[type, Callable[[WorkspaceState, Any], object]] = {
    handler.__annotations__["request"]: handler
    for handler in (
        _answer_result,
        _answer_controls,
        _answer_trace,
        _answer_explanation,
        _answer_advice,
        _answer_gallery,
        _answer_point_table,
        _answer_exercise,
        _answer_new_exercise,
        _answer_printout,
        _answer_homework,
        _answer_export,
        _answer_pane,
    )
}


def depends_on_scene(request: ViewRequest) -> bool:
    """Return whether the request must be answered again after a command."""
    if isinstance(request, PaneRequest):
        return request.name not in _STATIC_PANES
    return not isinstance(
        request,
        GalleryRequest | ExerciseRequest | NewExerciseRequest | PrintoutRequest | HomeworkRequest | ExportRequest,
    )
