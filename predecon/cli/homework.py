"""`predecon exercises`."""

import argparse

from predecon.exercises.exercise import QUESTION_KINDS
from predecon.exercises.generator import ExerciseOptions, parse_seed
from predecon.exercises.homework import generate_variants, read_roster, write_homework


def _split_list(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


def write_exercises(arguments: argparse.Namespace) -> None:
    default_features = "" if arguments.algorithm == "dbscan" else "differ"
    options = ExerciseOptions(
        size=arguments.points,
        show=arguments.algorithm,
        metric=arguments.metric,
        kinds=tuple(QUESTION_KINDS) if arguments.questions is None else _split_list(arguments.questions),
        features=_split_list(default_features if arguments.features is None else arguments.features),
    )
    names = read_roster(arguments.roster.read_bytes()) if arguments.roster else []
    count = len(names) if arguments.roster else arguments.count
    files = write_homework(generate_variants(options, parse_seed(arguments.seed), count), names)
    directory = arguments.output_directory
    for name, content in files.items():
        if (directory / name).exists() and (directory / name).read_bytes() != content:
            raise ValueError(f"{directory / name} exists already. Choose another --output-directory.")
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content)
    print(f"Wrote {count} variants to {directory}: sheets/, solutions/ and key.csv.")
