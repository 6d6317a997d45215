"""An exercise as the frontend shows it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from predecon.data.projection import Projection
from predecon.data.scene import Scene
from predecon.data.serialization.link import encode_query, pack_dataset
from predecon.exercises.answers import parse_groups
from predecon.exercises.attempts import Attempt, pack_attempts
from predecon.exercises.exercise import Exercise, Question
from predecon.exercises.options import list_exercise_choices
from predecon.exercises.printing.sheets import describe_givens
from predecon.exercises.progress import Progress, assess_attempt
from predecon.exercises.solutions import AnswerKind, Task
from predecon.view.documents.blocks import Paragraph
from predecon.view.documents.html import render_html
from predecon.view.explanations.reachability import build_relation_overlays
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.figures.overlays import build_neighborhood_overlays, build_pair_overlays
from predecon.view.figures.panels import FigurePayload, PanelPayload, build_plain_panel, build_points_payload
from predecon.view.figures.styles import COLOR_COUNT, encode_styles, encode_unclassified
from predecon.view.formatting.phrases import SceneFormatter


@dataclass(frozen=True)
class AnswerInput:
    label: str
    kind: AnswerKind


@dataclass(frozen=True)
class QuestionPayload:
    number: str
    prompt: str
    inputs: list[AnswerInput]
    feedback_html: str
    panel: PanelPayload | None  # for the figure: the solution, or the points chosen so far


@dataclass(frozen=True)
class ExercisePayload:
    packed: str
    figure: FigurePayload
    givens_html: str
    questions: list[QuestionPayload]
    attempts: dict[str, Attempt]
    packed_attempts: str
    scene_query: dict[str, str]  # opens the exercise's points in Compare
    score: str
    choices: dict[str, str]  # the fields of “Set an exercise” that give another of this kind
    errors: list[str]


def _render_feedback(task: Task, progress: Progress) -> str:
    html = ""
    if grade := progress.grade:
        html += str(render_html([Paragraph(grade.text)], "correct" if grade.is_correct else "incorrect"))
    if progress.is_revealed:
        html += str(render_html([Paragraph(task.answer, "Answer:"), *task.solution]))
    return html


def _build_solution_panel(exercise: Exercise, question: Question) -> PanelPayload:
    comparison = exercise.comparison
    run = comparison.run_by_algorithm[question.algorithm]
    plane = exercise.dataset.plane
    match question.kind:
        case "core" | "weights":
            overlays = build_neighborhood_overlays(run, *question.points)
        case "distance":
            overlays = build_pair_overlays(SceneFormatter(comparison), run, *question.points)
        case "reachable":
            overlays = build_relation_overlays(comparison, run, *question.points)
            return build_plain_panel(run, overlays, encode_styles(run.role_codes), plane=plane)
        case _:
            coloring = ClusterColorAssigner().assign_colors(comparison)[question.algorithm]
            return build_plain_panel(run, [], coloring.encode_result(run), has_regions=True, plane=plane)
    return build_plain_panel(run, overlays, plane=plane)


def _build_selection_panel(exercise: Exercise, task: Task, attempt: Attempt | None) -> PanelPayload | None:
    """Return the points that the answer names so far: as noise, or in a color for each group."""
    kind = task.answer_fields[0].kind
    if not attempt or kind not in ("names", "groups"):
        return None
    [answer] = attempt.answers
    codes = encode_unclassified(len(exercise.dataset))
    with suppress(ValueError):  # it is being typed
        for index, group in enumerate(parse_groups(answer, task.names)):
            points = list(map(task.names.index, group))
            codes[points] = encode_styles("noise") if kind == "names" else encode_styles("core", index % COLOR_COUNT)
    return build_plain_panel(exercise.comparison.baseline_run, [], codes, plane=exercise.dataset.plane)


def _describe_score(progress: Sequence[Progress]) -> str:
    open_count = sum(not each.is_revealed for each in progress)
    score = f"Score: {sum(each.is_solved for each in progress)} of {len(progress)}"
    return f"{score}, with {open_count} to go." if open_count else f"{score}."


def build_exercise_payload(
    exercise: Exercise, tasks: Mapping[str, Task], attempts: dict[str, Attempt], errors: list[str]
) -> ExercisePayload:
    run = exercise.comparison.baseline_run
    progress = {number: assess_attempt(task, attempts.get(number)) for number, task in tasks.items()}
    questions = []
    for question, (number, task) in zip(exercise.questions, tasks.items(), strict=True):
        if progress[number].is_revealed:
            panel: PanelPayload | None = _build_solution_panel(exercise, question)
        else:
            panel = _build_selection_panel(exercise, task, attempts.get(number))
        inputs = [AnswerInput(answer_field.label, answer_field.kind) for answer_field in task.answer_fields]
        questions.append(QuestionPayload(number, task.prompt, inputs, _render_feedback(task, progress[number]), panel))
    return ExercisePayload(
        packed=exercise.packed,
        figure=FigurePayload(
            [build_plain_panel(run, [], plane=exercise.dataset.plane)],
            build_points_payload(exercise.dataset, run.parameters.eps),
            440,
        ),
        givens_html=render_html(describe_givens(exercise)),
        questions=questions,
        attempts=attempts,
        packed_attempts=pack_attempts(attempts) if attempts else "",
        scene_query=encode_query(
            Scene(
                exercise.dataset, exercise.settings, step="start", projection=Projection(plane=exercise.dataset.plane)
            ),
            pack_dataset(exercise.dataset),
        ),
        score=_describe_score(list(progress.values())),
        choices=list_exercise_choices(exercise),
        errors=errors,
    )
