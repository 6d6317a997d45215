import csv
import io
import subprocess
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from openpyxl import Workbook

from predecon.data.dataset import Dataset
from predecon.exercises.generator import ExerciseOptions, measure_effort
from predecon.exercises.homework import generate_variants, read_roster
from predecon.exercises.options import create_exercise
from predecon.exercises.printing.figure import build_printed_figure
from predecon.exercises.solutions import build_tasks
from tests.support.cases import compare_preset


def test_variants_differ_are_equally_hard_and_cannot_be_guessed():
    variants = generate_variants(ExerciseOptions(kinds=["core", "reachable"], features=["differ"]), 1, 100)
    efforts = [measure_effort(variant.comparison) for variant in variants]
    assert len({variant.dataset for variant in variants}) == 100
    assert max(efforts) <= 1.28 * min(efforts)
    yes_counts = Counter(
        number for variant in variants for number, task in build_tasks(variant).items() if task.answer == "Yes."
    )
    assert [48 <= yes_counts[number] <= 52 for number in "1234"] == [True] * 4


@pytest.mark.parametrize(
    "content",
    [
        b"Ann Lee\n\nJ\xfcrgen Roe\n",
        "Name\r\nAnn Lee\r\nJürgen Roe".encode("utf-8-sig"),
        "Course 1\nid;First name;Last name;Username\n1;Ann;Lee;al\n;;;\n2;Jürgen;Roe;jr\n".encode(),
    ],
    ids=["lines", "header", "table"],
)
def test_roster_is_read(content):
    assert read_roster(content) == ["Ann Lee", "Jürgen Roe"]


def test_roster_keeps_a_student_whose_name_ends_in_name():
    assert read_roster(b"Tom Noname\nAnn Lee\n") == ["Tom Noname", "Ann Lee"]


def test_workbook_is_refused_as_a_roster():
    Workbook().save(content := io.BytesIO())
    with pytest.raises(ValueError, match="must be a text or CSV file"):
        read_roster(content.getvalue())


def test_command_writes_sheets_solutions_and_key_and_overwrites_nothing(tmp_path):
    (tmp_path / "class.txt").write_text("<b>Ann</b>\n=Roe_%\n")
    command = [sys.executable, "-m", "predecon", "exercises", "--roster=class.txt", "--output-directory=out"]
    subprocess.run([*command, "--algorithm=dbscan", "--questions=core,clusters"], cwd=tmp_path, check=True)
    header, *rows = csv.reader((tmp_path / "out" / "key.csv").read_text().splitlines())
    assert header == ["variant", "question", "kind", "algorithm", "answer", "name"]
    assert rows[3][:4] + rows[3][5:] == ["2", "2", "clusters", "dbscan", "'=Roe_%"]
    sheet = (tmp_path / "out" / "sheets" / "sheet-1.html").read_text()
    assert ("Name: &lt;b&gt;Ann" in sheet, "variant 1" in sheet, "Answer:" in sheet) == (True, True, False)
    assert r"Name: =Roe\_\%" in (tmp_path / "out" / "sheets" / "sheet-2.tex").read_text()
    assert rows[1][4] in (tmp_path / "out" / "solutions" / "solution-1.html").read_text()
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, "exists already" in result.stderr) == (1, True)


def test_current_scene_obeys_the_choices():
    comparison = compare_preset("pencil")
    choices = {"show": "dbscan", "metric": "chebyshev", "kinds": "noise"}
    exercise = create_exercise(comparison.settings, choices, comparison.dataset)
    assert (exercise.settings.metric, exercise.questions) == ("chebyshev", (("noise", "dbscan", ()),))
    with pytest.raises(ValueError, match="lacks “A shared border point”"):
        create_exercise(comparison.settings, {"features": "shared"}, comparison.dataset)


def test_printed_names_neither_overlap_nor_leave_the_figure():
    points = np.vstack([np.random.default_rng(0).normal(size=(48, 2)), [[30, 30], [30, 29]]])
    names = [*(f"point{number}" for number in range(49)), "a very long name, at the right edge"]
    figure = build_printed_figure(Dataset.from_points(points, names))
    boxes = [marker.label.box for marker in figure.markers]
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert max(box.x + box.width / 2 for box in boxes) <= figure.bounds[2] + 0.01
    assert figure.footnotes == {"(1)": names[-1]}
