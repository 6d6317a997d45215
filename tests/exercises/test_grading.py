import pytest

from predecon.data.serialization.packing import pack_json
from predecon.exercises.answers import parse_groups
from predecon.exercises.attempts import Attempt, pack_attempts, unpack_attempts
from predecon.exercises.exercise import Exercise, Question
from predecon.exercises.grading import grade_answers
from predecon.exercises.progress import assess_attempt
from predecon.exercises.questions import choose_questions
from predecon.exercises.solutions import build_task, build_tasks
from tests.support.cases import compare_preset


def build_red_point_task(kind, algorithm, *points):
    comparison, question = compare_preset("red-point"), Question(kind, algorithm, points)
    return build_task(Exercise(comparison.dataset, comparison.settings, (question,)), question)


@pytest.mark.parametrize(
    ("question", "answers", "mistake"),
    [
        (("core", "dbscan", 2), [False, "2"], "itself"),
        (("core", "dbscan", 2), [False, "1"], "strict"),
        (("core", "predecon", 5), [True, ""], "one way"),
        (("weights", "predecon", 6), ["1/4", "1/2", "1", "1"], "strict delta"),
        (("weights", "predecon", 6), ["3/16", "0.5", "100", "1"], "mean"),
        (("weights", "predecon", 2), ["1", "0", "1", "100"], "itself"),
        (("weights", "predecon", 2), ["0.67", "0", "100", "1"], "swapped"),
        (("distance", "predecon", 5, 6), ["1"], "one way"),
        (("distance", "predecon", 5, 6), ["100"], "root"),
        (("reachable", "dbscan", 0, 1), [True], "reversed"),
        (("noise", "predecon"), [["p1", "p6", "p9", "p12"]], "not core"),
    ],
    ids=lambda value: value if isinstance(value, str) else str(value[0]),
)
def test_known_mistake_is_named(question, answers, mistake):
    verdict = grade_answers(build_red_point_task(*question), answers)
    assert (verdict.is_correct, verdict.mistakes) == (False, (mistake,))


@pytest.mark.parametrize(("text", "expected"), [("√2", True), ("sqrt(2)", True), ("1,41", True), ("1.42", False)])
def test_answer_may_be_root_or_rounded(text, expected):
    assert grade_answers(build_red_point_task("distance", "dbscan", 5, 7), [text]).is_correct == expected


def test_missing_answer_raises_error():
    with pytest.raises(ValueError, match="Please answer"):
        grade_answers(build_red_point_task("core", "dbscan", 2), [None, "3"])


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        pytest.param([], "must be an object", id="list"),
        pytest.param({"2": [[True, ""], True]}, "number must be one of 1", id="unknown-question"),
        pytest.param({"1": [[True], True]}, "must have 2 answers", id="too-few-answers"),
        pytest.param({"1": [["yes", ""], True]}, "wrong type for “Core", id="text-for-boolean"),
        pytest.param({"1": [[True, 3], True]}, "wrong type for “How many", id="number-for-text"),
        pytest.param({"1": 5}, "field '", id="not-a-pair"),
    ],
)
def test_invalid_packed_answers_raise_error(record, cause):
    exercise = choose_questions(compare_preset("red-point"), ["core"], 0)
    tasks = {"1": build_tasks(exercise)["1"]}
    assert unpack_attempts(pack_json({"1": [[True, "3"], True]}), tasks, ()) == {"1": Attempt([True, "3"], True)}
    with pytest.raises(ValueError, match=f"Invalid answers in the link: .*{cause}"):
        unpack_attempts(pack_json(record), tasks, ())


@pytest.mark.parametrize(
    "answers",
    [
        ["≈0.67", "0", "1", "κ"],
        ["2/3 ≈ 0.667", "0", "1", "kappa = 100"],
        ["(1² + 0² + 1²) / 3", "0", "sqrt(1*1+0)", "10^2"],
    ],
    ids=["symbols", "equations", "calculations"],
)
def test_answers_are_accepted_as_the_solutions_print_them(answers):
    assert grade_answers(build_red_point_task("weights", "predecon", 2), answers).is_correct


@pytest.mark.parametrize(
    "text", ["__import__('os')", "9**9**9", "sqrt(-1)", "(" * 300, "1/0", "=", "x"], ids=lambda text: text[:12]
)
def test_unreadable_number_raises_error(text):
    with pytest.raises(ValueError, match="is not a number"):
        grade_answers(build_red_point_task("distance", "predecon", 5, 6), [text])


def test_one_decimal_is_called_too_coarse():
    with pytest.raises(ValueError, match=r"0\.7 is close, but too coarse"):
        grade_answers(build_red_point_task("weights", "predecon", 2), ["0.7", "0", "1", "100"])


def test_mistake_that_explains_variances_and_weights_is_named_alone():
    # Without itself, p7's variance along x is 1/3, so x loses its weight, as it does under a strict test.
    grade = grade_answers(build_red_point_task("weights", "predecon", 6), ["1/3", "2/3", "1", "1"])
    assert grade.mistakes == ("itself",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p7, p8, p9, p10, p11, p12; P1 p2 p3 p4 p5 and p6", (True, ())),
        ("Cluster 1: {p1,p2,p3,p4,p5,p6}, Cluster 2: {p7,p8,p9,p10,p11,p12}.", (True, ())),
        ("p2 p3 p4 p5; p7 p8 p10 p11;", (False, ("cores only",))),
        ("none", (False, ())),
    ],
    ids=["any-order", "braces", "cores-only", "none"],
)
def test_clusters_are_graded(text, expected):
    grade = grade_answers(build_red_point_task("clusters", "predecon"), [text])
    assert (grade.is_correct, grade.mistakes) == expected


def test_letters_may_run_together():
    assert parse_groups("ABD and n; C", tuple("ABCDN")) == [["A", "B", "D", "N"], ["C"]]
    with pytest.raises(ValueError, match="no point's name at “Z”"):
        parse_groups("A, Z", tuple("ABCDN"))


@pytest.mark.parametrize(
    ("checks", "expected"),
    [
        ([["1"]], (False, False)),
        ([["1"], ["1"], ["what"]], (False, False)),
        ([["1"], ["10"]], (True, True)),
        ([["1"], ["2"]], (True, False)),
        ([["1"], ["2"], ["10"]], (True, False)),
        ([None, ["10"]], (True, False)),
    ],
    ids=["first-try", "repeated-or-unreadable", "second-try", "two-wrong", "third-try", "solution-first"],
)
def test_solution_is_revealed_after_two_tries(checks, expected):
    task = build_red_point_task("distance", "predecon", 5, 6)
    attempt = Attempt(checks[-1], True, checks[:-1])
    assert unpack_attempts(pack_attempts({"1": attempt}), {"1": task}, ()) == {"1": attempt}
    assert assess_attempt(task, attempt)[1:] == expected
