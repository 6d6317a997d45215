"""Each kind of question: its words, its answer, the answers that mistakes lead to, and its worked solution."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import compress
from typing import Any, Literal, NamedTuple

import numpy as np

from predecon.analysis.reachability import find_chain, find_reaching_clusters, find_shared_borders
from predecon.core.evidence import IndexArray
from predecon.core.run import Run
from predecon.exercises.answers import Groups
from predecon.exercises.exercise import Exercise, Question
from predecon.exercises.mistakes import (
    GENERAL_HINTS,
    compute_mistaken_distances,
    compute_mistaken_variances,
    compute_mistaken_weights,
    find_mistaken_neighborhoods,
)
from predecon.view.documents.blocks import Block, Paragraph
from predecon.view.explanations.point import (
    build_weighted_table,
    explain_core_decision,
    explain_membership,
    explain_neighborhood,
    explain_weighted_neighborhood,
    explain_weights,
)
from predecon.view.explanations.reachability import describe_relation
from predecon.view.formatting.formulas import format_plain_distance
from predecon.view.formatting.phrases import SceneFormatter, format_list, get_distance_noun, get_neighbor_noun

type AnswerKind = Literal["yes_no", "number", "names", "groups"]


class AnswerField(NamedTuple):
    label: str
    kind: AnswerKind
    expected: bool | float | frozenset[str] | Groups
    mistaken_answers: list[tuple[str, Any]]  # a mistake, and the answer that it leads to
    optional: bool = False


@dataclass(frozen=True)
class Task:
    prompt: str
    answer_fields: list[AnswerField]
    answer: str
    solution: list[Block]
    hint: str = ""
    names: Sequence[str] = ()  # the points that an answer may name
    symbols: Mapping[str, float] = field(default_factory=dict)  # the parameters that a calculation may use


def _find_mistaken_reach(run: Run, point: int) -> dict[str, IndexArray]:
    """Return, by mistake, the points that this one would reach: none if it would not be core."""
    return {
        mistake: neighbors if len(neighbors) >= run.parameters.minpts and run.within_lambda[point] else neighbors[:0]
        for mistake, neighbors in find_mistaken_neighborhoods(run, point).items()
    }


def _build_core_task(exercise: Exercise, formatter: SceneFormatter, run: Run, point: int) -> Task:
    counts = [(mistake, len(neighbors)) for mistake, neighbors in find_mistaken_neighborhoods(run, point).items()]
    verdicts = [(mistake, len(reached) > 0) for mistake, reached in _find_mistaken_reach(run, point).items()]
    answer_fields = [
        AnswerField("Core?", "yes_no", bool(run.core[point]), verdicts),
        AnswerField(
            f"How many {get_neighbor_noun(run)}s? (optional)",
            "number",
            float(run.evidence.statistics.weighted_count[point]),
            counts,
            optional=True,
        ),
    ]
    steps = explain_neighborhood(formatter, run, point)
    if run.weighted:
        steps = [*explain_weights(formatter, run, point), *explain_weighted_neighborhood(formatter, run, point)]
    prompt = f"Is {formatter.names[point]} a core point for {run.name}?"
    return Task(
        prompt,
        answer_fields,
        "Yes." if run.core[point] else "No.",
        [*steps, explain_core_decision(formatter, run, point)],
    )


def _build_weights_task(exercise: Exercise, formatter: SceneFormatter, run: Run, point: int) -> Task:
    mistaken_variances = compute_mistaken_variances(run, exercise.dataset, point)
    parts = (
        ("Variance", run.variances[point], mistaken_variances),
        ("Weight", run.weights[point], compute_mistaken_weights(run, point, mistaken_variances)),
    )
    answer_fields = [
        AnswerField(
            f"{title} {axis}",
            "number",
            float(expected[index]),
            [(mistake, float(values[index])) for mistake, values in mistaken_answers.items()],
        )
        for title, expected, mistaken_answers in parts
        for index, axis in enumerate(formatter.axis_names)
    ]
    variances = format_list(map(formatter.format_variance, run.variances[point]), exercise.dataset.dimension)
    return Task(
        f"What are the variances and the weights of {formatter.names[point]}?",
        answer_fields,
        f"Variances {variances}; weights {formatter.format_weights(run.preferred[point])}.",
        [*explain_neighborhood(formatter, run, point), *explain_weights(formatter, run, point)],
    )


def _build_distance_task(exercise: Exercise, formatter: SceneFormatter, run: Run, point: int, other: int) -> Task:
    others = np.array([other])
    measures = run.evidence.measure_pairs(point, other)
    distance = float(measures.weighted.value[0])
    mistaken_answers = [
        (mistake, float(way[0]))
        for mistake, ways in compute_mistaken_distances(run, point, others).items()
        for way in ways
    ]
    steps: list[Block] = [Paragraph(f"{format_plain_distance(formatter, measures.gaps[0], distance)}.")]
    if run.weighted:
        both = " ".join(
            f"{formatter.names[end]} has weights {formatter.format_weights(run.preferred[end])}."
            for end in (point, other)
        )
        steps = [Paragraph(both), build_weighted_table(formatter, run, point, others)]
    prompt = f"What is the {get_distance_noun(run)} between {formatter.format_names([point, other])}?"
    return Task(
        prompt,
        [AnswerField("Distance", "number", distance, mistaken_answers)],
        f"{formatter.format_distance(distance)}.",
        steps,
    )


def _build_reachable_task(exercise: Exercise, formatter: SceneFormatter, run: Run, start: int, end: int) -> Task:
    reachable = bool(find_chain(run, start, end))
    mistaken_answers = [("reversed", bool(find_chain(run, end, start)))]
    mistaken_answers += [
        (mistake, bool(end in reached or (reachable and len(reached))))
        for mistake, reached in _find_mistaken_reach(run, start).items()
    ]
    return Task(
        f"For {run.name}, is {formatter.names[end]} density-reachable from {formatter.names[start]}?",
        [AnswerField("Reachable?", "yes_no", reachable, mistaken_answers)],
        "Yes." if reachable else "No.",
        [describe_relation(exercise.comparison, run, start, end)],
    )


def _build_noise_task(exercise: Exercise, formatter: SceneFormatter, run: Run) -> Task:
    def select_names(mask: np.ndarray) -> frozenset[str]:
        return frozenset(formatter.names[point] for point in np.flatnonzero(mask))

    mistaken_answers = [("not core", select_names(~run.core)), ("for now", select_names(run.history.was_noise))]
    reaches = [_find_mistaken_reach(run, point) for point in range(len(formatter.names))]
    for mistake in reaches[0]:
        unreached = np.ones(len(reaches), bool)
        for point, reach in enumerate(reaches):
            unreached[reach[mistake]] = False
            unreached[point] &= not len(reach[mistake])
        mistaken_answers.append((mistake, select_names(unreached)))
    noise = np.flatnonzero(run.labels < 0).tolist()
    point_count = len(formatter.names)
    groups = [
        Paragraph(
            f"{formatter.format_names(np.flatnonzero(run.roles == role), point_count) or 'none'}.",
            f"{role.capitalize()} points:",
        )
        for role in ("core", "border")
    ]
    reasons = [
        Paragraph(explain_membership(formatter, run, point).text, f"{formatter.names[point]}:") for point in noise
    ]
    return Task(
        f"Which points are noise for {run.name}?",
        [AnswerField("Noise points", "names", select_names(run.labels < 0), mistaken_answers)],
        f"{formatter.format_names(noise, point_count) or 'None'}.",
        [*groups, *reasons],
    )


def _build_clusters_task(exercise: Exercise, formatter: SceneFormatter, run: Run) -> Task:
    def group_names(labels: np.ndarray) -> list[list[str]]:
        return [list(compress(formatter.names, labels == cluster)) for cluster in range(run.cluster_count)]

    def to_groups(labels: np.ndarray) -> Groups:
        return frozenset(map(frozenset, group_names(labels)))

    mistaken_answers = [("cores only", to_groups(np.where(run.core, run.labels, -1)))]
    for point in find_shared_borders(run):
        for cluster in find_reaching_clusters(run, point):
            mistaken_answers.append(
                ("shared", to_groups(np.where(np.arange(len(run.labels)) == point, cluster, run.labels)))
            )
    steps: list[Block] = []
    for cluster in range(run.cluster_count):
        members = run.history.examined[run.labels[run.history.examined] == cluster]
        cores = members[run.core[members]]
        borders = np.flatnonzero((run.labels == cluster) & ~run.core)
        text = f"It starts at {formatter.names[cores[0]]}. Core: {formatter.format_names(cores, len(cores))}."
        steps.append(
            Paragraph(
                f"{text} Border: {formatter.format_names(borders, len(borders)) or 'none'}.", f"Cluster {cluster}:"
            )
        )
    answer = "; ".join(f"{{{', '.join(group)}}}" for group in group_names(run.labels))
    return Task(
        f"Which clusters does {run.name} find?",
        [AnswerField("Clusters", "groups", to_groups(run.labels), mistaken_answers)],
        f"{answer or 'None'}.",
        steps or [Paragraph("No point is core.")],
    )


_TASK_BUILDERS: dict[str, Callable[..., Task]] = {
    "core": _build_core_task,
    "weights": _build_weights_task,
    "distance": _build_distance_task,
    "reachable": _build_reachable_task,
    "noise": _build_noise_task,
    "clusters": _build_clusters_task,
}


def build_task(exercise: Exercise, question: Question) -> Task:
    task = _TASK_BUILDERS[question.kind](
        exercise,
        SceneFormatter(exercise.comparison),
        exercise.comparison.run_by_algorithm[question.algorithm],
        *question.points,
    )
    symbols = {name: exercise.settings.get_value(name) for name in ("eps", "delta", "kappa")}
    return replace(task, hint=GENERAL_HINTS[question.kind], names=exercise.dataset.names, symbols=symbols)


@lru_cache(maxsize=1)  # the sheet, the solution and the key ask in turn
def build_tasks(exercise: Exercise) -> dict[str, Task]:
    """Return each question's task by its number, from "1"."""
    return {str(number): build_task(exercise, question) for number, question in enumerate(exercise.questions, 1)}
