"""The two public checks."""

import io
import re
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from predecon.checking.cases import Case, is_exact_in_floats, iterate_cases, shrink_case
from predecon.checking.judge import Labels, WrongPoint, find_wrong_point, normalize_labels
from predecon.checking.probes import diagnose_mistakes
from predecon.checking.report import DEFAULT_APP_URL, Report, build_counterexample
from predecon.core.evidence import NO_POINT_INDEX
from predecon.core.parameters import ALGORITHMS, DEFAULT_KAPPA, Parameters, check_choice
from predecon.core.run import Run
from predecon.core.validation import check_points
from predecon.paths import PACKAGE_DIRECTORY

_SHRUNK_FAILURE_COUNT = 3
_JUST_BELOW = 1 - 1e-9


class _Failure(NamedTuple):
    labels: Labels | None
    cause: WrongPoint | str


def describe_exception(error: BaseException) -> str:
    """Name the last line outside the libraries, which is the student's own."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not re.search("site-packages|^<frozen", frame.filename)
        and not Path(frame.filename).is_relative_to(PACKAGE_DIRECTORY)
    ]
    location = f" at {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return f"It raised {type(error).__name__}{location}: {error}"


class _Implementation:
    def __init__(self, function: Callable[..., Any], noise_label: object) -> None:
        self._function = function
        self._noise_label = noise_label

    def call_function(self, case: Case) -> Labels | str:
        """Return the labels, or the text of an error. Whatever the function prints is dropped."""
        try:
            with redirect_stdout(io.StringIO()):
                result = self._function(case.points.copy(), *case.parameters.to_keywords().values())
        except (Exception, SystemExit) as error:
            return describe_exception(error)
        try:
            return normalize_labels(result, len(case.points), self._noise_label)
        except ValueError as error:
            return str(error)

    def get_labels(self, case: Case) -> Labels | None:
        labels = self.call_function(case)
        return None if isinstance(labels, str) else labels

    def find_failure(self, case: Case, run: Run) -> _Failure | None:
        labels = self.call_function(case)
        if isinstance(labels, str):
            return _Failure(None, labels)
        wrong_point = find_wrong_point(run, labels)
        return _Failure(labels, wrong_point) if wrong_point else None

    def shrink_failure(self, case: Case, failure: _Failure) -> tuple[Case, _Failure]:
        """A wrong label stays a wrong label, and an error stays the same kind of error."""

        def get_kind(cause: WrongPoint | str) -> str:
            return cause.partition(":")[0].partition("(")[0] if isinstance(cause, str) else ""

        def retry(smaller: Case) -> _Failure | None:
            run = smaller.run_engine()
            if not is_exact_in_floats(run):
                return None
            found = self.find_failure(smaller, run)
            return found if found and get_kind(found.cause) == get_kind(failure.cause) else None

        return shrink_case(case, failure, retry)


def check_implementation(
    function: Callable[..., Any],
    algorithm: str = "predecon",
    *,
    noise_label: object = -1,
    app_url: str = DEFAULT_APP_URL,
) -> Report:
    """Test function(points, eps, minpts, delta, kappa), or for DBSCAN function(points, eps, minpts).

    `points` is a float array of shape (n, 2), and the function returns a label for each row.
    """
    algorithm = check_choice("algorithm", str(algorithm).lower(), ALGORITHMS)
    if not callable(function):
        raise ValueError(f"function must be callable, got {type(function).__name__}.")
    implementation = _Implementation(function, noise_label)
    cases = [(case, run) for case in iterate_cases(algorithm) if is_exact_in_floats(run := case.run_engine())]
    failures = ((case, failure) for case, run in cases if (failure := implementation.find_failure(case, run)))
    shrunk = [implementation.shrink_failure(*pair) for pair in islice(failures, _SHRUNK_FAILURE_COUNT)]
    if not shrunk:
        return Report(f"Passed: a correct {ALGORITHMS[algorithm]} clustering on all {len(cases)} inputs.")
    case, failure = min(shrunk, key=lambda pair: len(pair[0].points))
    mistakes = () if failure.labels is None else diagnose_mistakes(implementation.get_labels, algorithm == "predecon")
    counterexample = build_counterexample(case, failure.labels, failure.cause, noise_label, app_url)
    return Report("Failed.", counterexample, mistakes)


def _explain_labels(case: Case, run: Run, labels: Labels) -> tuple[str, ...]:
    """Return the mistakes that alone give exactly these labels. One result can show only a few kinds."""
    parameters = case.parameters
    changes: dict[str, dict[str, Any]] = {
        "self_not_counted": {"minpts": parameters.minpts + 1},
        "strict_eps": {"eps": parameters.eps * _JUST_BELOW},
        "squared_distance": {"eps": parameters.eps**0.5} if parameters.metric == "euclidean" else {},
        "strict_delta": {"delta": parameters.delta * _JUST_BELOW} if parameters.delta else {},
    }
    mistakes = [
        name
        for name, change in changes.items()
        if change and not find_wrong_point(Case(case.points, replace(parameters, **change)).run_engine(), labels)
    ]
    corrected = list(labels)
    for point in np.flatnonzero((run.labels >= 0) & ~run.core):
        if labels[point] is None:
            corrected[point] = labels[run.history.examined[run.history.join_visit[point]]]
    if not find_wrong_point(run, corrected):
        mistakes.append("border_left_as_noise")
    # Many mistakes give nothing but noise, and here several causes are alternatives.
    return tuple(mistakes) if len(mistakes) == 1 and set(labels) != {None} else ()


def check_labels(
    points: ArrayLike,
    labels: ArrayLike,
    eps: float,
    minpts: int,
    delta: float | None = None,
    kappa: float = DEFAULT_KAPPA,
    max_pdim: int | None = None,
    *,
    metric: str = "euclidean",
    noise_label: object = -1,
    app_url: str = DEFAULT_APP_URL,
) -> Report:
    """Test one result: PreDeCon's if there is a delta, and otherwise DBSCAN's."""
    case = Case(check_points(points), Parameters(eps, minpts, delta, kappa, max_pdim, metric))
    normalized = normalize_labels(labels, len(case.points), noise_label)
    run = case.run_engine()
    wrong_point = find_wrong_point(run, normalized)
    if not wrong_point:
        return Report(f"Passed: a correct {run.name} clustering of {len(case.points):,} points.")
    has_ties = (run.evidence.statistics.neighbor_on_eps != NO_POINT_INDEX).any() or (
        run.weighted and run.on_delta.any()
    )
    summary = "Failed."
    mistakes = _explain_labels(case, run, normalized)
    if has_ties and (case.points * 1024 % 1).any():
        summary = "Failed, but these decimals have exact ties, which plain floating point may decide either way."
        mistakes = tuple(name for name in mistakes if not name.startswith("strict"))
    return Report(summary, build_counterexample(case, normalized, wrong_point, noise_label, app_url), mistakes)
