"""Where the algorithms fail, each as a slider over real runs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.analysis.metrics import compute_class_agreement
from predecon.analysis.tuning.ranges import round_significant
from predecon.data.presets import load_presets
from predecon.view.explanations.differences import CLASS_AGREEMENT_NOTE, format_class_agreement
from predecon.view.explanations.faq import build_faq_blocks
from predecon.view.figures.charts import build_strip_chart
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.figures.panels import FigurePayload, build_points_payload, build_result_panels
from predecon.view.payloads.panes import PanePayload, SweepPayload, SweepStop, build_choice_field, build_document

type Cases = Iterator[tuple[str, Comparison]]


def _rotate_lines() -> Cases:
    scene = load_presets()["crossing-lines"].scene
    for degrees in range(0, 91, 3):
        rotated = (scene.dataset.points - 5) @ [1, 1j] * np.exp(1j * np.radians(degrees))
        points = np.column_stack([rotated.real, rotated.imag]).round(4) + 5
        yield f"{degrees}°", Comparison(replace(scene.dataset, points=points), scene.settings)


def _vary_eps() -> Cases:
    scene = load_presets()["uneven-density"].scene
    for eps in range(2, 31):
        yield f"ε = {eps / 20:g}", Comparison(scene.dataset, scene.settings.with_changes(eps=eps / 20, show="dbscan"))


def _stretch_x() -> Cases:
    scene = load_presets()["moons"].scene
    for factor in 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30:
        dataset = replace(scene.dataset, points=(scene.dataset.points * [factor, 1]).round(4))
        settings = (
            scene.settings.with_changes(eps=round_significant(eps), show="dbscan")
            for eps in np.geomspace(0.3, factor, 30)
        )
        candidates = (Comparison(dataset, setting) for setting in settings)
        yield (
            f"x × {factor}",
            max(candidates, key=lambda comparison: compute_class_agreement(comparison.dataset, comparison.main_run)),
        )


class _Limitation(NamedTuple):
    slider_label: str
    generate_cases: Callable[[], Cases]
    text: str
    topics: tuple[str, ...] = ()
    fixed_bounds: list[float] | None = None  # the bounds, where the points' own would make the view jump


_LIMITATIONS = {
    "Diagonal lines": _Limitation(
        "Angle",
        _rotate_lines,
        "Turn the lines. PreDeCon can prefer only x or y, so its advantage goes as they leave the axes.",
        ("diagonal",),
        [-1, 11, -1, 11],
    ),
    "Uneven density": _Limitation(
        "ε",
        _vary_eps,
        "One ε is one density. Raise it, and the two dense groups merge before the sparse one is found. "
        "PreDeCon has one ε too.",
    ),
    "Unscaled axes": _Limitation(
        "Stretch",
        _stretch_x,
        "Measure x in smaller units, and x decides every distance. Each position shows the best of 30 values of ε. "
        "Standardizing, which Load offers, is the cure.",
    ),
}


@cache
def _build_limitation_sweep(title: str) -> SweepPayload:
    limitation = _LIMITATIONS[title]
    color_assigner = ClusterColorAssigner()
    scores: dict[str, list[float]] = defaultdict(list)
    stops = []
    first_dataset = None
    for label, comparison in limitation.generate_cases():
        for run in comparison.runs:
            scores[run.name].append(compute_class_agreement(comparison.dataset, run))
        first_dataset = first_dataset or comparison.dataset
        colorings = color_assigner.assign_colors(comparison, first_dataset.points)
        points = build_points_payload(comparison.dataset, comparison.main_run.parameters.eps, limitation.fixed_bounds)
        caption = f"At ε = {comparison.settings.eps}, the adjusted Rand index is {format_class_agreement(comparison)}."
        stops.append(
            SweepStop(label, caption, figure=FigurePayload(build_result_panels(comparison, colorings), points))
        )
    chart = build_strip_chart([stop.label for stop in stops], {"match": scores})
    return SweepPayload(limitation.slider_label, stops, None, [], chart, CLASS_AGREEMENT_NOTE)


def build_limitations_pane(choices: Mapping[str, str]) -> PanePayload:
    title = build_choice_field(choices, "limitation", "Limit", {title: title for title in _LIMITATIONS}, kind="radio")
    limitation = _LIMITATIONS[title.value]
    introduction = build_document(limitation.text, *build_faq_blocks(*limitation.topics))
    return PanePayload([introduction, _build_limitation_sweep(title.value)], [title])
