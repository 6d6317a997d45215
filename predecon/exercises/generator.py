"""New exercises from a seed. Candidates are drawn until the engine confirms that one has what was asked for."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from random import Random
from string import ascii_uppercase

from predecon.analysis.comparison import Comparison
from predecon.core.parameters import check_choice
from predecon.data.dataset import Dataset
from predecon.data.settings import Settings
from predecon.exercises.exercise import QUESTION_KINDS, Exercise
from predecon.exercises.questions import FEATURES, choose_questions, find_feature_points

MIN_EXERCISE_POINTS = 8
MAX_EXERCISE_POINTS = 20
_GRID_SIDE = 10
_MAX_NEIGHBORS = 7
_MAX_ATTEMPTS = 4000
type GridPoint = tuple[int, int]


def _make_shared_border_pattern(random: Random) -> tuple[list[GridPoint], str]:
    """Return two groups with a shared border point at minpts 4, and the eps that they need."""
    if random.random() < 0.5:
        return [(x, 0) for x in (0, 1, 2, 4, 6, 7, 8)], "2"
    return [(x, y) for x in (0, 2) for y in (0, 1, 2)] + [(1, 1)], "1"


def draw_grid_points(random: Random, size: int, start: list[GridPoint]) -> list[GridPoint]:
    """Return `start` plus short rows and columns, which often begin beside an earlier point, and single points."""
    left, bottom = random.randint(1, 2), random.randint(1, _GRID_SIDE - 3)
    is_transposed = random.random() < 0.5
    points = {(bottom + y, left + x) if is_transposed else (left + x, bottom + y) for x, y in start}
    while len(points) < size:
        x, y = random.randint(1, _GRID_SIDE), random.randint(1, _GRID_SIDE)
        if points and random.random() < 0.55:
            x, y = (coordinate + random.randint(-1, 1) for coordinate in random.choice(sorted(points)))
        dx, dy = random.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        for along in range(random.choice([1, 1, 3, 4, 5])):
            point = x + along * dx, y + along * dy
            if len(points) < size and all(1 <= coordinate <= _GRID_SIDE for coordinate in point):
                points.add(point)
    return sorted(points)


def _draw_candidate(random: Random, size: int, base: Settings, needs_shared_border: bool) -> Comparison:
    start: list[GridPoint] = []
    eps = random.choice(["1", "1", "1.5", "2"] if base.metric == "euclidean" else ["1", "2"])
    minpts = random.choice([3, 3, 4])
    if needs_shared_border:
        start, eps = _make_shared_border_pattern(random)
        minpts = 4
    dataset = replace(
        Dataset.from_points(draw_grid_points(random, size, start), list(ascii_uppercase[:size])), title="Exercise"
    )
    delta = random.choice(["1/4", "1/3", "1/2"])
    kappa = random.choice(["4", "9", "100"])
    return Comparison(dataset, replace(base, eps=eps, minpts=str(minpts), delta=delta, kappa=kappa))


def _is_solvable_by_hand(comparison: Comparison) -> bool:
    runs = comparison.runs
    if not all(1 <= run.cluster_count <= 4 and 2 * (run.labels < 0).sum() <= len(run.labels) for run in runs):
        return False
    if any(run.core.all() for run in runs):  # every question about it would have the answer Yes
        return False
    statistics = comparison.main_run.evidence.statistics
    mostly_prefers_one_axis = not comparison.main_run.weighted or 2 * (comparison.main_run.pdim == 1).sum() > len(
        statistics.neighbor_count
    )
    return bool(mostly_prefers_one_axis and statistics.neighbor_count.max() <= _MAX_NEIGHBORS)


@dataclass(frozen=True, kw_only=True)
class ExerciseOptions:
    size: int = 12
    show: str = "both"
    metric: str = "euclidean"
    kinds: Collection[str] = tuple(QUESTION_KINDS)
    features: Collection[str] = ()

    def __post_init__(self) -> None:
        for name, values, choices in ("A question", self.kinds, QUESTION_KINDS), ("A feature", self.features, FEATURES):
            for value in values:
                check_choice(name, value, choices)
        if not MIN_EXERCISE_POINTS <= self.size <= MAX_EXERCISE_POINTS:
            limits = f"{MIN_EXERCISE_POINTS} to {MAX_EXERCISE_POINTS}"
            raise ValueError(f"An exercise is generated with {limits} points, got {self.size}.")
        if self.metric != "euclidean" and self.show != "dbscan":
            raise ValueError("PreDeCon is Euclidean. For another metric, choose DBSCAN alone.")
        if "differ" in self.features and self.show == "dbscan":
            raise ValueError("The algorithms can differ only in an exercise that has PreDeCon.")


def parse_seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text.strip()):
        raise ValueError(f"The seed must be a whole number of up to 9 digits, got “{text[:40]}”.")
    return int(text)


def measure_effort(comparison: Comparison) -> int:
    """Return the total size of all neighborhoods, which a student must list, and for PreDeCon measure."""
    return int(comparison.main_run.evidence.statistics.neighbor_count.sum())


def generate_exercise(
    seed: int, options: ExerciseOptions, is_acceptable: Callable[[Comparison], bool] = lambda _: True
) -> Exercise:
    base = Settings().with_changes(show=options.show, metric=options.metric)
    random = Random(seed)
    for _ in range(_MAX_ATTEMPTS):
        comparison = _draw_candidate(random, options.size, base, "shared" in options.features)
        if (
            _is_solvable_by_hand(comparison)
            and all(find_feature_points(feature, comparison) for feature in options.features)
            and is_acceptable(comparison)
        ):
            return choose_questions(comparison, options.kinds, seed, options.features)
    raise ValueError(
        f"No exercise with features={list(options.features)} and size={options.size} was found in {_MAX_ATTEMPTS} "
        f"attempts (seed={seed}). Increase size or change seed."
    )
