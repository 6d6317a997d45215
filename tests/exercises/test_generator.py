from itertools import cycle

import numpy as np
import pytest

from predecon.exercises.exercise import unpack_exercise
from predecon.exercises.generator import ExerciseOptions, generate_exercise
from predecon.exercises.solutions import build_task
from tests.support.reference import Reference, to_fraction

ORDERS = [
    ("both", "euclidean", ["differ"]),
    ("both", "euclidean", ["differ", "rescued", "shared"]),
    ("predecon", "euclidean", ["shared"]),
    ("predecon", "euclidean", ["rescued", "differ"]),
    ("dbscan", "euclidean", []),
    ("dbscan", "manhattan", ["shared", "rescued"]),
    ("dbscan", "chebyshev", ["shared"]),
]


def build_reference(exercise, algorithm):
    settings = exercise.settings
    weights = (
        {"delta": to_fraction(settings.delta), "kappa": to_fraction(settings.kappa)} if algorithm == "predecon" else {}
    )
    return Reference(exercise.dataset.points, settings.eps, int(settings.minpts), metric=settings.metric, **weights)


def compute_exact_answers(exercise, question):
    reference = build_reference(exercise, question.algorithm)
    match question.kind, question.points:
        case "core", [p]:
            return [reference.core[p], len(reference.weighted[p])]
        case "weights", [p]:
            return [*map(float, reference.variances[p] + reference.weights[p])]
        case "distance", [p, q]:
            return [
                float(
                    reference.compute_weighted_squared(p, q)
                    if question.algorithm == "predecon"
                    else reference.compute_squared(p, q)
                )
                ** 0.5
            ]
        case "reachable", [p, q]:
            return [q in reference.find_reachable(p)]
        case "clusters", []:
            names = np.array(exercise.dataset.names)
            return [{frozenset(names[np.equal(reference.labels, cluster)]) for cluster in set(reference.labels) - {-1}}]
        case _:
            return [{name for name, label in zip(exercise.dataset.names, reference.labels, strict=True) if label < 0}]


def has_feature(feature, exercise):
    reference = build_reference(exercise, exercise.settings.algorithms[0])
    labels, borders = (
        reference.labels,
        [p for p, core in enumerate(reference.core) if not core and reference.labels[p] >= 0],
    )
    cores = [p for p, core in enumerate(reference.core) if core]
    if feature == "shared":
        return any(len({labels[p] for p in cores if q in reference.list_directly_reachable(p)}) > 1 for q in borders)
    if feature == "rescued":
        return any(q < min(p for p in cores if labels[p] == labels[q]) for q in borders)
    plain, weighted = (build_reference(exercise, algorithm) for algorithm in ("dbscan", "predecon"))
    return plain.core != weighted.core or [label < 0 for label in plain.labels] != [
        label < 0 for label in weighted.labels
    ]


def test_generated_exercises_match_reference():
    for seed, (show, metric, features) in zip(range(200), cycle(ORDERS)):
        exercise = generate_exercise(
            seed, ExerciseOptions(size=8 + seed % 13, show=show, metric=metric, features=features)
        )
        assert len(exercise.dataset) == 8 + seed % 13
        assert (exercise.dataset.points % 1 == 0).all()
        assert all(has_feature(feature, exercise) for feature in features)
        assert unpack_exercise(exercise.packed) == exercise
        for question in exercise.questions:
            for blank, expected in zip(
                build_task(exercise, question).answer_fields, compute_exact_answers(exercise, question), strict=True
            ):
                assert blank.expected == (pytest.approx(expected) if isinstance(expected, float) else expected)
