"""An exercise, and its practice link."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from predecon.analysis.comparison import Comparison
from predecon.core.parameters import check_choice
from predecon.data.dataset import MAX_SMALL_POINTS, Dataset
from predecon.data.projection import Projection
from predecon.data.serialization.packing import pack_json, prefix_errors, unpack_json
from predecon.data.serialization.scene_file import DatasetRecord, choose_format_version, serialize_dataset
from predecon.data.serialization.schema import validate
from predecon.data.settings import Settings

QUESTION_KINDS = {
    "core": "Is this point core?",
    "weights": "Variances and weights",
    "distance": "A (weighted) distance",
    "reachable": "Is q reachable from p?",
    "noise": "Which points are noise?",
    "clusters": "Which clusters result?",
}
_POINT_COUNTS = {"core": 1, "weights": 1, "distance": 2, "reachable": 2, "noise": 0, "clusters": 0}
_MAX_QUESTIONS = 40


class Question(NamedTuple):
    kind: str
    algorithm: str
    points: tuple[int, ...] = ()


@dataclass(frozen=True)
class Exercise:
    dataset: Dataset
    settings: Settings
    questions: tuple[Question, ...]

    def __post_init__(self) -> None:
        if not 2 <= len(self.dataset) <= MAX_SMALL_POINTS:
            raise ValueError(f"An exercise takes 2 to {MAX_SMALL_POINTS} points, got {len(self.dataset):,}.")
        if len(set(self.dataset.names)) < len(self.dataset):
            raise ValueError("An exercise needs a different name for each point.")

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.dataset, self.settings)

    @cached_property
    def packed(self) -> str:
        """It holds no seed, so the generator is free to change."""
        record = serialize_dataset(self.dataset) | {"settings": self.settings.to_texts(), "questions": self.questions}
        record |= Projection(plane=self.dataset.plane).to_texts(self.dataset.dimension)
        return pack_json(record, choose_format_version(self.dataset))


@dataclass(kw_only=True)
class _ExerciseRecord(DatasetRecord):
    settings: dict[str, Any]
    questions: list[tuple[str, str, list[int]]]
    plane: str = ""


def unpack_exercise(packed: str) -> Exercise:
    with prefix_errors("practice link"):
        record = validate(unpack_json(packed), _ExerciseRecord)
        dataset = record.to_dataset()
        if record.plane:
            dataset = Projection().with_option("plane", record.plane, dataset.dimension).apply(dataset)
        settings = Settings().with_changes(**record.settings)
        if not 0 < len(record.questions) <= _MAX_QUESTIONS:
            raise ValueError(f"field 'questions' must have 1 to {_MAX_QUESTIONS} entries, got {len(record.questions)}.")
        for index, (kind, algorithm, points) in enumerate(record.questions):
            subject = f"field 'questions[{index}]'"
            check_choice(f"the kind in {subject}", kind, QUESTION_KINDS)
            algorithms = [name for name in settings.algorithms if kind != "weights" or name == "predecon"]
            check_choice(f"the algorithm in {subject}", algorithm, algorithms)
            if len(points) != _POINT_COUNTS[kind] or not all(0 <= point < len(dataset) for point in points):
                raise ValueError(f"{subject} must have {_POINT_COUNTS[kind]} point indices below {len(dataset)}.")
        questions = tuple(Question(kind, algorithm, tuple(points)) for kind, algorithm, points in record.questions)
        return Exercise(dataset, settings, questions)
