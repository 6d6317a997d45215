"""Choosing the questions for given points."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations, product
from random import Random

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.analysis.differences import find_changed_roles
from predecon.analysis.reachability import find_reaching_clusters, find_shared_borders
from predecon.core.evidence import NO_POINT_INDEX
from predecon.core.run import Run
from predecon.exercises.exercise import Exercise, Question

FEATURES = {
    "differ": "A point where the algorithms differ",
    "rescued": "Noise that turns into border",
    "shared": "A shared border point",
}


def find_feature_points(feature: str, comparison: Comparison) -> list[int]:
    """Return the points at which the feature occurs. With both algorithms, "rescued" and "shared" are DBSCAN's."""
    run = comparison.baseline_run
    if feature == "rescued":
        return np.flatnonzero(run.history.was_noise & (run.labels >= 0)).tolist()
    if feature == "shared":
        return find_shared_borders(run).tolist()
    if not comparison.dbscan or not comparison.predecon:
        comparison = Comparison(comparison.dataset, comparison.settings.with_changes(show="both"))
    return find_changed_roles(comparison.baseline_run, comparison.main_run).tolist()


def _draw_answers(seed: int) -> tuple[bool, ...]:
    """Return the answers that four yes-or-no questions should have. Each block of 16 seeds has every combination."""
    combinations = list(product((True, False), repeat=4))
    block, position = divmod(seed, len(combinations))
    Random(block).shuffle(combinations)
    return combinations[position]


def _choose_first_match[Item](random: Random, items: Sequence[Item], *conditions: Callable[[Item], object]) -> Item:
    """Return a random item that meets the first condition which any item meets."""
    candidates = (list(filter(condition, items)) for condition in conditions)
    return random.choice(next(filter(None, candidates), items))


def _choose_core_point(comparison: Comparison, run: Run, answer: bool, random: Random) -> tuple[int, ...]:
    """Prefer a point that the weights decide, or one within one neighbor of minpts."""
    counts = run.evidence.statistics
    marginal_count = run.parameters.minpts if answer else run.parameters.minpts - 1
    point = _choose_first_match(
        random,
        range(len(run.labels)),
        lambda index: run.core[index] == answer != comparison.baseline_run.core[index],
        lambda index: run.core[index] == answer and counts.weighted_count[index] == marginal_count,
        lambda index: run.core[index] == answer,
    )
    return (point,)


def _choose_pair(comparison: Comparison, run: Run, answer: bool, random: Random) -> tuple[int, ...]:
    """Prefer two points of one DBSCAN cluster, one of them core, so that their distance does not decide the answer."""
    labels = comparison.baseline_run.labels
    pairs = list(permutations(range(len(labels)), 2))
    reaching = [set(find_reaching_clusters(run, point)) for point in range(len(labels))]

    def has_answer(pair: tuple[int, ...]) -> bool:
        return answer == (run.core[pair[0]] and run.labels[pair[0]] in reaching[pair[1]])

    def is_preferred_pair(pair: tuple[int, ...]) -> bool:
        return has_answer(pair) and labels[pair[0]] == labels[pair[1]] >= 0 and bool(run.core[list(pair)].any())

    return _choose_first_match(random, pairs, is_preferred_pair, has_answer)


def choose_questions(
    comparison: Comparison, kinds: Collection[str], seed: int, features: Collection[str] = ()
) -> Exercise:
    """Return an exercise with questions about the most instructive points."""
    exercise = Exercise(comparison.dataset, comparison.settings, ())
    random = Random(seed)
    points = range(len(comparison.dataset))
    run = comparison.main_run
    counts = run.evidence.statistics

    choose_point = partial(_choose_first_match, random, points)
    occurrences = (find_feature_points(feature, comparison) for feature in FEATURES if feature in features)
    featured = next(filter(None, occurrences), [])
    changed = find_changed_roles(comparison.baseline_run, run).tolist()
    point = choose_point(
        lambda index: index in featured and counts.rejected_neighbor[index] != NO_POINT_INDEX,
        lambda index: index in featured,
        lambda index: index in changed,
        lambda index: counts.weighted_count[index] == run.parameters.minpts,
    )
    other = int(counts.rejected_neighbor[point])
    if other == NO_POINT_INDEX:
        neighbors = run.evidence.list_neighbors(point)
        other = choose_point(lambda index: index != point and index in neighbors, lambda index: index != point)

    algorithms = comparison.settings.algorithms
    questions = [Question("weights", "predecon", (index,)) for index in (point, other)] if run.weighted else []
    questions.append(Question("distance", run.parameters.algorithm, (point, other)))
    answers = iter(_draw_answers(seed))
    for kind, choose_points in {"core": _choose_core_point, "reachable": _choose_pair}.items():
        for algorithm, own_run in comparison.run_by_algorithm.items():
            questions.append(Question(kind, algorithm, choose_points(comparison, own_run, next(answers), random)))
    questions += [Question(kind, algorithm) for kind in ("noise", "clusters") for algorithm in algorithms]
    chosen = tuple(question for question in questions if question.kind in kinds)
    if not chosen:
        raise ValueError("Choose at least one question. Only PreDeCon has variances and weights.")
    return replace(exercise, questions=chosen)
