"""A comparison's result, and one point's explanation."""

from collections.abc import Mapping
from dataclasses import dataclass

from predecon.analysis.comparison import Comparison
from predecon.data.steps import END_TICK
from predecon.view.documents.blocks import Paragraph
from predecon.view.documents.html import render_html
from predecon.view.explanations.diagnostics import build_headline
from predecon.view.explanations.outcome import describe_outcome
from predecon.view.explanations.point import explain_point
from predecon.view.figures.colors import Coloring
from predecon.view.figures.overlays import MAX_HIGHLIGHTED_POINTS, Overlay, build_neighborhood_overlays, build_overlay
from predecon.view.figures.panels import PanelPayload, build_result_panel
from predecon.view.formatting.phrases import SceneFormatter, format_settings


@dataclass(frozen=True)
class ResultPayload:
    comparison_key: str
    setting: str
    headline: str
    end_tick: int
    panels: list[PanelPayload]


@dataclass(frozen=True)
class ExplanationPayload:
    comparison_key: str
    point: int | None  # None if no point has the requested name
    name: str
    title: str
    html: str
    overlays: list[list[Overlay]]  # by panel


def build_result(comparison: Comparison, colorings: Mapping[str, Coloring]) -> ResultPayload:
    panels = [
        build_result_panel(
            run, colorings[algorithm], describe_outcome(comparison.dataset, run), comparison.dataset.plane
        )
        for algorithm, run in comparison.run_by_algorithm.items()
    ]
    setting = format_settings(comparison.settings)
    if comparison.dataset.dimension > 2:
        setting += f", measured in {comparison.dataset.dimension} attributes"
    return ResultPayload(comparison.key, setting, build_headline(comparison), END_TICK, panels)


def build_explanation(comparison: Comparison, point: int) -> ExplanationPayload:
    name = comparison.dataset.unique_names[point]
    apparent_neighbors = comparison.apparent_neighbors.list_for_point(point)
    outside = build_overlay("outside", apparent_neighbors[:MAX_HIGHLIGHTED_POINTS])
    return ExplanationPayload(
        comparison_key=comparison.key,
        point=point,
        name=name,
        title=f"{name} at {SceneFormatter(comparison).format_coordinates(point)}",
        html=render_html(explain_point(comparison, point)),
        overlays=[[*build_neighborhood_overlays(run, point), outside] for run in comparison.runs],
    )


def build_missing_explanation(comparison: Comparison, name: str) -> ExplanationPayload:
    text = f"There is no point named “{name}”." if name else "There is no point with that name."
    return ExplanationPayload(comparison.key, None, name, "Why?", render_html([Paragraph(text)]), [])


def explain_named_point(comparison: Comparison, name: str) -> ExplanationPayload:
    point = comparison.dataset.find_point(name)
    return build_missing_explanation(comparison, name) if point is None else build_explanation(comparison, point)
