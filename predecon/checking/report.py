"""The outcome of a check, as an object and as text."""

from dataclasses import dataclass
from urllib.parse import urlencode

import numpy as np
from numpy.typing import NDArray
lazy from IPython.display import display

from predecon.analysis.comparison import Comparison
from predecon.checking.cases import Case
from predecon.checking.judge import Labels, WrongPoint
from predecon.checking.probes import MISTAKE_TEXTS
from predecon.core.parameters import format_number
from predecon.data.dataset import MAX_SMALL_POINTS, Dataset, make_default_axes, make_default_names
from predecon.data.limits import MAX_SCREEN_ATTRIBUTES, MAX_SCREEN_POINTS
from predecon.data.scene import Scene
from predecon.data.serialization.link import encode_query, pack_dataset
from predecon.data.settings import Settings
from predecon.data.steps import format_step
from predecon.view.documents.text import render_text
from predecon.view.explanations.point import explain_point
from predecon.view.exports.snippet import format_keywords
lazy from predecon.notebook import Player

DEFAULT_APP_URL = "http://localhost:8501/"


@dataclass(frozen=True, eq=False)
class Counterexample:
    points: NDArray[np.float64]
    parameters: dict[str, float]  # as keywords for `dbscan` or `predecon`
    expected: list[int]  # one correct labelling
    labels: list[object] | None  # the labels under test; None after an exception or a wrong shape
    point: int | None  # the index of the first wrong point
    problem: str
    calculation: str  # that point's “Why?”
    link: str  # empty if the points do not fit in one
    scene: Scene | None  # None if the points do not fit on screen


def format_input(points: NDArray[np.float64], parameters: dict[str, float]) -> str:
    arguments = format_keywords(parameters)
    if len(points) > 4 * MAX_SMALL_POINTS:
        return f"{len(points):,} points, {arguments}"
    rows = ", ".join(f"[{', '.join(map(format_number, row))}]" for row in points.tolist())
    return f"points = [{rows}]\n{arguments}"


def build_counterexample(
    case: Case, labels: Labels | None, failure: WrongPoint | str, noise_label: object, app_url: str
) -> Counterexample:
    """`failure` is the wrong point, or the text of an error."""
    point_count, dimension = case.points.shape
    keywords = case.parameters.to_keywords()
    settings = Settings().with_changes(show=case.parameters.algorithm, **keywords)
    points = case.points
    if dimension == 1:
        points = np.column_stack([points, np.zeros(point_count)])  # the explanations need two axes
        if case.parameters.max_pdim:  # every point prefers the added axis
            settings = settings.with_changes(max_pdim=case.parameters.max_pdim + 1)
    dataset = Dataset(points, make_default_names(point_count), axes=make_default_axes(points.shape[1]))
    comparison = Comparison(dataset, settings)
    run = comparison.main_run
    step = "end"
    calculation = ""
    if isinstance(failure, WrongPoint):
        problem = failure.problem.format(dataset.names[failure.point], dataset.names[failure.other])
        step = format_step(run.history.visit[failure.point], "core")
        calculation = render_text(explain_point(comparison, failure.point))
    else:
        problem = failure
    scene = None
    link = ""
    if point_count <= MAX_SCREEN_POINTS and dimension <= MAX_SCREEN_ATTRIBUTES:
        scene = Scene(dataset, settings, step=step)
        query = encode_query(scene, pack_dataset(dataset))
        link = "" if "kept" in query else f"{app_url}?{urlencode(query)}"
    return Counterexample(
        points=case.points,
        parameters=keywords,
        expected=run.labels.tolist(),
        labels=labels and [noise_label if label is None else label for label in labels],
        point=failure.point if isinstance(failure, WrongPoint) else None,
        problem=problem,
        calculation=calculation,
        link=link,
        scene=scene,
    )


@dataclass(frozen=True, repr=False)
class Report:
    summary: str
    counterexample: Counterexample | None = None
    mistakes: tuple[str, ...] = ()  # all for which there is evidence

    @property
    def passed(self) -> bool:
        return self.counterexample is None

    @property
    def mistake(self) -> str | None:
        """The cause, if the evidence singles one out."""
        return self.mistakes[0] if len(self.mistakes) == 1 else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        example = self.counterexample
        if example is None:
            return self.summary
        sections = [f"{self.summary} {example.problem}"]
        sections += [f"Likely mistake ({name}): {MISTAKE_TEXTS[name]}" for name in self.mistakes]
        sections.append(format_input(example.points, example.parameters))
        if example.labels and len(example.points) <= MAX_SMALL_POINTS:
            sections.append(f"Your labels:    {example.labels}\nCorrect labels: {example.expected}")
        if example.point is not None:
            sections += [f"p{example.point + 1} is points[{example.point}].", example.calculation]
        if example.link:
            sections.append(f"Start the app with `predecon`, and step through it:\n{example.link}")
        return "\n\n".join(sections)

    def _ipython_display_(self) -> None:
        print(self)
        if self.counterexample and self.counterexample.scene:
            display(Player(self.counterexample.scene))
