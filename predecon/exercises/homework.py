"""A set of variants for a whole class: sheets, solutions and a key."""

import csv
import io
import re
import statistics
import zipfile
from collections.abc import Sequence
from dataclasses import replace

from predecon.core.runtime.progress import iterate_with_progress
from predecon.data.csv_writer import write_csv
from predecon.data.readers.formats import decode_text
from predecon.exercises.exercise import Exercise
from predecon.exercises.generator import ExerciseOptions, generate_exercise, measure_effort
from predecon.exercises.printing.sheets import build_sheet, build_solution
from predecon.exercises.solutions import build_tasks

MAX_VARIANT_COUNT = 500
_SEEDS_PER_SET = 512
_EFFORT_SAMPLE_SIZE = 9
_EFFORT_TOLERANCE = 0.12


def read_roster(content: bytes) -> list[str]:
    """Read one name per line, or a table whose header has one or more columns with "name" in their title."""
    text = decode_text(content)
    if "\0" in text:
        raise ValueError("The roster must be a text or CSV file. Save a workbook as CSV.")
    lines = [line for line in text.splitlines() if line.strip(" \t,;")]
    for index, line in enumerate(lines[:3]):  # a title may come first
        separator = max("\t;,", key=line.count)
        header, *rows = csv.reader(lines[index:], delimiter=separator, skipinitialspace=True)
        columns = [
            column
            for column, title in enumerate(header)
            if re.fullmatch(
                r"(?i)(?!user)(.{0,12}[ _-]|first|last|full|fore|sur|vor|nach|student)?names?|students?", title.strip()
            )
        ]
        if columns:
            lines = [" ".join(row[column] for column in columns if column < len(row)) for row in rows]
            break
    return [" ".join(line.strip('"').split()) for line in lines if line.strip()]


def generate_variants(options: ExerciseOptions, seed: int, count: int) -> list[Exercise]:
    """Return exercises with different points. Each one's effort is within 12% of a typical one's."""
    if not 1 <= count <= MAX_VARIANT_COUNT:
        raise ValueError(f"The number of variants must be 1 to {MAX_VARIANT_COUNT}, got {count}.")
    samples = (generate_exercise(sample_seed, options) for sample_seed in range(_EFFORT_SAMPLE_SIZE))
    typical_effort = statistics.median(measure_effort(sample.comparison) for sample in samples)
    variants: list[Exercise] = []
    for index in iterate_with_progress("Generating variants", range(count), count):
        variants.append(
            generate_exercise(
                seed * _SEEDS_PER_SET + index,
                options,
                lambda comparison: (
                    abs(measure_effort(comparison) / typical_effort - 1) <= _EFFORT_TOLERANCE
                    and all(comparison.dataset != variant.dataset for variant in variants)
                ),
            )
        )
    return variants


def write_homework(variants: Sequence[Exercise], names: Sequence[str] = ()) -> dict[str, bytes]:
    """Return each file by its path. Sheets and solutions are in separate directories, so that one can be handed out."""
    files: dict[str, bytes] = {}
    key_rows = []
    for number, exercise in enumerate(iterate_with_progress("Writing sheets", variants, len(variants)), 1):
        name = names[number - 1] if names else ""
        for kind, printout in {"sheet": build_sheet(exercise), "solution": build_solution(exercise)}.items():
            numbered = replace(printout, title=f"{printout.title}, variant {number}", student_name=name)
            path = f"{kind}s/{kind}-{number:0{len(str(len(variants)))}}"
            files |= {f"{path}.html": numbered.render_html().encode(), f"{path}.tex": numbered.render_latex().encode()}
        for question, (position, task) in zip(exercise.questions, build_tasks(exercise).items(), strict=True):
            key_rows.append([number, position, question.kind, question.algorithm, task.answer.removesuffix("."), name])
    titles = ["variant", "question", "kind", "algorithm", "answer", *(["name"] if names else [])]
    key = io.StringIO()
    write_csv(key, titles, list(zip(*key_rows, strict=True))[: len(titles)])
    return files | {"key.csv": key.getvalue().encode()}


def pack_homework(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return content.getvalue()
