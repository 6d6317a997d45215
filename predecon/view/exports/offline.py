"""The player as one HTML file that needs no server and no network."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markupsafe import Markup

from predecon.analysis.comparison import Comparison
from predecon.data.steps import parse_step
from predecon.view.documents.templates import render_template
from predecon.view.exports.assets import PLOTLY_NAME, bundle_modules, list_scripts, read_styles
from predecon.view.figures.colors import ClusterColorAssigner, Coloring
from predecon.view.figures.panels import PointsPayload, build_points_payload
from predecon.view.payloads.codec import encode_payload
from predecon.view.payloads.result import (
    ExplanationPayload,
    ResultPayload,
    build_explanation,
    build_missing_explanation,
    build_result,
)
from predecon.view.payloads.trace import TracePayload, build_trace

_TEMPLATE = Path(__file__).with_name("offline.html.jinja")
_ENTRY_MODULE = "hosts/offline.js"
_MAX_EXPLANATION_BYTES = 600_000


@dataclass(frozen=True)
class Recording:
    """Everything that the player would request from a workspace."""

    tick: int
    step: str
    points: PointsPayload
    result: ResultPayload
    trace: TracePayload
    explanations: list[ExplanationPayload]  # by point; empty for a large set
    index_by_name: dict[str, int]
    missing_explanation: ExplanationPayload


@cache
def _build_import_map() -> dict[str, dict[str, str]]:
    modules = bundle_modules(_ENTRY_MODULE).items()
    prefix = "data:text/javascript;base64,"
    return {"imports": {name: prefix + base64.b64encode(source.encode()).decode() for name, source in modules}}


def record_comparison(comparison: Comparison, colorings: Mapping[str, Coloring], step: str) -> Recording:
    """A small set includes each point's “Why?”, unless that would exceed _MAX_EXPLANATION_BYTES."""
    dataset = comparison.dataset
    explanations = [build_explanation(comparison, point) for point in range(len(dataset))] if dataset.is_small else []
    if len(encode_payload(explanations)) > _MAX_EXPLANATION_BYTES:
        explanations = []
    spellings = {spelling for item in explanations for spelling in (item.name, item.name.lower(), item.name.upper())}
    return Recording(
        tick=parse_step(step),
        step=step,
        missing_explanation=build_missing_explanation(comparison, ""),
        points=build_points_payload(dataset, comparison.main_run.parameters.eps),
        result=build_result(comparison, colorings),
        trace=build_trace(comparison, colorings),
        explanations=explanations,
        index_by_name={name: index for name in sorted(spellings) if (index := dataset.find_point(name)) is not None},
    )


def write_offline_player(
    comparison: Comparison, step: str = "end", colorings: Mapping[str, Coloring] | None = None
) -> str:
    recording = record_comparison(comparison, colorings or ClusterColorAssigner().assign_colors(comparison), step)
    return render_template(
        _TEMPLATE,
        title=comparison.dataset.title,
        setting=recording.result.setting,
        styles=read_styles("theme", "document", "controls", "board", "player", "offline"),
        import_map=_build_import_map(),
        recording=base64.b64encode(encode_payload(recording)).decode(),
        plotly=Markup(list_scripts()[PLOTLY_NAME].read_text("utf-8")),
        entry_module=_ENTRY_MODULE,
    )
