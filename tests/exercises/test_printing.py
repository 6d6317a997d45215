import re
import subprocess

import pytest

from predecon.exercises.exercise import QUESTION_KINDS
from predecon.exercises.generator import ExerciseOptions, generate_exercise
from predecon.exercises.printing.sheets import build_sheet, build_solution
from predecon.exercises.questions import choose_questions
from predecon.view.documents.latex import escape_latex
from tests.support.cases import RED_POINTS, compare_points, extract_text

AWKWARD_NAMES = ["a_1 & 5%", r"\input{x}", "$#^~", "[1]", "<b>", "Äß", "α√2", "中", "--", '"q"', "*", "|"]


def test_sheet_contains_no_answers():
    exercise = generate_exercise(3, ExerciseOptions())
    for printed in build_sheet(exercise).render_html(), build_sheet(exercise).render_latex():
        assert not re.search("Answer|exercise=|href|border,", printed)
    assert "Answer:" in extract_text(build_solution(exercise).render_html())


def test_names_are_escaped_in_html():
    html = build_solution(choose_questions(compare_points(RED_POINTS, AWKWARD_NAMES), QUESTION_KINDS, 0)).render_html()
    assert "<b>" not in html
    assert "a_1 & 5%" in extract_text(html)


@pytest.mark.system
@pytest.mark.parametrize("build_printout", [build_sheet, build_solution])
def test_latex_compiles_with_escaped_names(build_printout, tmp_path):
    (tmp_path / "a.tex").write_text(
        build_printout(choose_questions(compare_points(RED_POINTS, AWKWARD_NAMES), QUESTION_KINDS, 0)).render_latex(),
        "utf-8",
    )
    log = subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, errors="replace")
    assert log.returncode == 0, log.stdout[-1500:]
    text = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    assert all(name in text for name in ("a_1 & 5%", r"\input{x}", "Äß", "[1]"))


def test_latex_cannot_break_after_minus_sign():
    assert escape_latex("(-3, −2)") == r"(\mbox{-}3, \mbox{$-$}2)"
