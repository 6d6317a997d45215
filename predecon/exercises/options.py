"""The form “Set an exercise”, and what its choices create."""

from collections.abc import Iterable, Mapping

from predecon.core.parameters import ALGORITHMS, METRICS
from predecon.data.dataset import Dataset
from predecon.data.serialization.link import MAX_LINK_CHARACTERS
from predecon.data.settings import Settings
from predecon.exercises.exercise import QUESTION_KINDS, Exercise
from predecon.exercises.generator import (
    MAX_EXERCISE_POINTS,
    MIN_EXERCISE_POINTS,
    ExerciseOptions,
    generate_exercise,
    parse_seed,
)
from predecon.exercises.questions import FEATURES, choose_questions, find_feature_points
from predecon.view.payloads.panes import FormField, build_choice_field, list_options


def _build_multiple_field(
    choices: Mapping[str, str], name: str, label: str, labels: Mapping[str, str], default: Iterable[str]
) -> FormField:
    chosen = choices[name].split(",") if name in choices else list(default)
    return FormField(
        name, label, "multiple", ",".join(value for value in labels if value in chosen), list_options(labels)
    )


def _get_shown_algorithms(settings: Settings) -> str:
    """Return "both", or the one algorithm on screen, which the metric may have decided."""
    return "both" if len(settings.algorithms) == 2 else settings.algorithms[0]


def build_option_fields(settings: Settings, choices: Mapping[str, str]) -> list[FormField]:
    """Return the fields of “Set an exercise”. While the scene shows only one algorithm, so does the default."""
    default_show = _get_shown_algorithms(settings)
    show = build_choice_field(choices, "show", "Algorithm", {"both": "Both", **ALGORITHMS}, default_show, "radio")
    form = [show]
    features = dict(FEATURES)
    if show.value == "dbscan":
        del features["differ"]
        form.append(build_choice_field(choices, "metric", "Metric", METRICS, settings.metric, "radio"))
    sizes = {str(size): str(size) for size in range(MIN_EXERCISE_POINTS, MAX_EXERCISE_POINTS + 1)}
    return [
        *form,
        _build_multiple_field(choices, "kinds", "Questions", QUESTION_KINDS, QUESTION_KINDS),
        _build_multiple_field(choices, "features", "What must occur", features, [next(iter(features))]),
        build_choice_field(choices, "size", "Points", sizes, "12"),
        FormField("seed", "Seed", "text", choices.get("seed", "1")),
    ]


def list_exercise_choices(exercise: Exercise) -> dict[str, str]:
    choices = {
        "show": _get_shown_algorithms(exercise.settings),
        "metric": exercise.settings.metric,
        "kinds": ",".join(dict.fromkeys(question.kind for question in exercise.questions)),
    }
    if MIN_EXERCISE_POINTS <= len(exercise.dataset) <= MAX_EXERCISE_POINTS:
        choices["size"] = str(len(exercise.dataset))
    return choices


def parse_options(settings: Settings, choices: Mapping[str, str]) -> tuple[ExerciseOptions, int]:
    """Return the options and the seed that the form shows."""
    values = {item.name: item.value for item in build_option_fields(settings, choices)}
    kinds, features = (tuple(filter(None, values[name].split(","))) for name in ("kinds", "features"))
    metric = values.get("metric", "euclidean")
    options = ExerciseOptions(
        size=int(values["size"]), show=values["show"], metric=metric, kinds=kinds, features=features
    )
    return options, parse_seed(values["seed"])


def create_exercise(settings: Settings, choices: Mapping[str, str], dataset: Dataset | None = None) -> Exercise:
    """Generate an exercise or, if a data set is given, ask about its points. Only a ticked feature is required."""
    options, seed = parse_options(settings, choices)
    if dataset is None:
        return generate_exercise(seed, options)
    comparison = Exercise(dataset, settings.with_changes(show=options.show, metric=options.metric), ()).comparison
    for feature in options.features if "features" in choices else ():
        if not find_feature_points(feature, comparison):
            raise ValueError(f"The current scene lacks “{FEATURES[feature]}”. Untick it, or change the scene.")
    exercise = choose_questions(comparison, options.kinds, seed, options.features)
    if len(exercise.packed) > MAX_LINK_CHARACTERS:
        raise ValueError("These points' names are too long for a practice link. Shorten them.")
    return exercise
