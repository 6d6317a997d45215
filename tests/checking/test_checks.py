import subprocess
import sys
from itertools import combinations
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from predecon import check_implementation, check_labels, dbscan
from predecon.checking.probes import MISTAKE_TEXTS
from predecon.data.serialization.link import decode_query
from tests.checking import students
from tests.checking.students import build_loop_solution, cluster_by_components, cluster_with_scikit_learn
from tests.support.cases import RED_PARAMETERS, RED_POINTS, compare_preset

WEIGHT_MISTAKES = {"strict_delta", "variance_about_mean", "weights_swapped", "one_direction"}
CORRECT_SOLUTIONS = {
    "loop": build_loop_solution(),
    "shuffled": build_loop_solution(is_shuffled=True),
    "components": cluster_by_components,
    "scikit-learn": cluster_with_scikit_learn,
}


@pytest.mark.parametrize("algorithm", ["dbscan", "predecon"])
@pytest.mark.parametrize("function", CORRECT_SOLUTIONS.values(), ids=CORRECT_SOLUTIONS)
def test_correct_implementation_passes(function, algorithm):
    report = check_implementation(function, algorithm)
    assert (report.passed, report.mistake, report.counterexample) == (True, None, None)


def test_noise_label_can_be_chosen():
    def label_from_one(*arguments):
        return cluster_by_components(*arguments) + 1

    assert check_implementation(label_from_one, "dbscan", noise_label=0).passed
    assert not check_implementation(label_from_one, "dbscan").passed


@pytest.mark.parametrize(
    ("mistake", "algorithm"),
    [(mistake, "predecon") for mistake in MISTAKE_TEXTS]
    + [(mistake, "dbscan") for mistake in MISTAKE_TEXTS if mistake not in WEIGHT_MISTAKES],
)
def test_single_mistake_is_named_with_a_small_counterexample(mistake, algorithm):
    function = build_loop_solution(mistake)
    report = check_implementation(function, algorithm)
    example = report.counterexample
    assert report.mistake == mistake
    assert len(example.points) <= 12
    assert (example.points % 1 == 0).all()
    assert not check_labels(example.points, function(example.points, **example.parameters), **example.parameters).passed
    scene, errors = decode_query(dict(parse_qsl(urlsplit(example.link).query)))
    assert (scene.dataset.points.tolist(), scene.step.endswith(".core"), errors) == (example.points.tolist(), True, [])
    assert f"Within ε = {example.parameters['eps']:g} of p{example.point + 1}" in repr(report)


def test_two_mistakes_are_never_misnamed():
    complete_count = 0
    for pair in combinations(MISTAKE_TEXTS, 2):
        report = check_implementation(build_loop_solution(*pair))
        assert not report.passed
        assert set(report.mistakes) <= set(pair), pair
        if len(report.mistakes) == 2:
            complete_count += 1
            assert report.mistake is None
    assert complete_count >= 30  # of 36


UNKNOWN_FAULTS = {
    **{name: build_loop_solution(name) for name in ("manhattan", "deviation", "no_weights", "no_expansion")},
    "all-noise": lambda points, *_: [-1] * len(points),
    "one-cluster": lambda points, *_: [0] * len(points),
}


@pytest.mark.parametrize("function", UNKNOWN_FAULTS.values(), ids=UNKNOWN_FAULTS)
def test_unknown_fault_fails_without_a_name(function):
    report = check_implementation(function)
    assert (report.passed, report.mistakes) == (False, ())


@pytest.mark.parametrize(
    ("function", "problem"),
    [
        (lambda points, *_: points[len(points)], "It raised IndexError at test_checks.py, line"),
        (lambda points, *_: points, "must have shape (1,), one for each point, got shape (1, 2)"),
        (lambda *_: None, "got NoneType"),
    ],
    ids=["exception", "shape", "none"],
)
def test_error_is_reported_with_its_input(function, problem):
    text = repr(check_implementation(function))
    assert problem in text
    assert "points = [[" in text


def test_labels_pass_with_either_owner_of_a_shared_border():
    points = compare_preset("shared-border").dataset.points
    assert check_labels(points, dbscan(points[::-1], 1, 4).labels[::-1], eps=1, minpts=4).passed


@pytest.mark.parametrize(
    ("labels", "problem", "mistake"),
    [
        ([0] * 12, "p7 and p2 are in different clusters, but got one label.", "strict_delta"),
        ([-1] + [0] * 5 + [1] * 6, "p1 is a border point, but was labelled as noise.", "border_left_as_noise"),
        ([0] * 5 + [1] * 7, "p6 is a border point, but no core point with its label reaches it.", None),
    ],
    ids=["merged", "border-as-noise", "wrong-owner"],
)
def test_wrong_labels_name_the_first_wrong_point(labels, problem, mistake):
    report = check_labels(RED_POINTS, labels, **RED_PARAMETERS)
    assert (report.counterexample.problem, report.mistake) == (problem, mistake)


def test_decimal_ties_are_not_blamed_on_a_strict_test():
    report = check_labels([[0.3], [0.4], [5], [5.05]], [-1, -1, 0, 0], eps=0.1, minpts=2)
    assert ("floating point may decide" in repr(report), report.mistake) == (True, None)


def test_calculation_agrees_with_the_verdict_in_one_dimension_with_lambda():
    example = check_labels([[0], [0.1], [0.2]], [-1, 0, 0], 1, 2, 0.25, 4, 1).counterexample
    assert (example.expected, example.calculation.startswith("PreDeCon: core.")) == ([0, 0, 0], True)


def run_check(*arguments):
    result = subprocess.run([sys.executable, "-m", "predecon", "check", *arguments], capture_output=True, text=True)
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout + result.stderr


def test_command_checks_a_function():
    assert run_check(f"{students.__file__}:cluster_by_components") == (
        0,
        f"{check_implementation(cluster_by_components)}\n",
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def solve(points, eps, minpts):\n    while True: pass", "Timeout after 1 s, on this input:\n\npoints = [["),
        ("def solve(points, eps, minpts):\n    exit(0)", "SystemExit at a.py, line 2"),
        ("def solve(:", "could not be loaded. It raised SyntaxError"),
        ("", "has no function “solve”"),
    ],
    ids=["endless", "exit", "syntax", "missing"],
)
def test_command_fails_with_the_cause(source, message, tmp_path):
    (tmp_path / "a.py").write_text(source)
    status, output = run_check(f"{tmp_path / 'a.py'}:solve", "--timeout=1" if "while" in source else "--timeout=30")
    assert status == 1
    assert message in output


def test_command_checks_a_file_of_labels(tmp_path):
    np.savetxt(tmp_path / "a.csv", np.c_[RED_POINTS, [7] * 12], delimiter=";", header="x;y;mine", comments="")
    arguments = tmp_path / "a.csv", "--labels=mine", "--eps=1", "--minpts=3"
    assert run_check(*arguments)[0] == 0
    status, output = run_check(*arguments, "--delta=1/4")
    assert (status, "different clusters" in output) == (1, True)
