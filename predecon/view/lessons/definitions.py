"""The definitions in words and formulas. Each has a figure in which one point and one parameter can be dragged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from predecon.analysis.comparison import Comparison
from predecon.analysis.reachability import find_relation
from predecon.core.parameters import PARAMETERS, check_choice, format_number, parse_number
from predecon.data.edits import append_points, move_point
from predecon.data.presets import DEFAULT_PRESET_ID, load_presets
from predecon.view.explanations.point import describe_weights, explain_core_decision
from predecon.view.explanations.reachability import describe_relation
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.figures.overlays import (
    Overlay,
    build_chain,
    build_edges,
    build_neighborhood_overlays,
    build_overlay,
    build_pair_overlays,
)
from predecon.view.figures.panels import FigurePayload, build_plain_panel, build_points_payload
from predecon.view.formatting.formulas import explain_separation, format_core_test, format_directed_distances
from predecon.view.formatting.phrases import SceneFormatter
from predecon.view.payloads.panes import PanePayload, build_choice_field

SOURCES = {
    "dbscan": "M. Ester, H.-P. Kriegel, J. Sander and X. Xu, “A Density-Based Algorithm for Discovering Clusters in "
    "Large Spatial Databases with Noise”, KDD 1996.",
    "predecon": "C. Böhm, K. Kailing, H.-P. Kriegel and P. Kröger, “Density Connected Clustering with Local Subspace "
    "Preferences”, ICDM 2004. The definitions' numbers are that paper's.",
}
_P1, _P3, _P5, _P6, _P7, _P9, _P13 = 0, 2, 4, 5, 6, 8, 12
_NOISE_POINT = [3.5, 3]
_BOUNDS = [-0.4, 9.4, 1.4, 7.7]
_SLIDER_TEXTS = {
    "eps": [format_number(step / 10) for step in range(3, 26)],
    "minpts": [str(count) for count in range(1, 7)],
    "delta": [format_number(step / 20) for step in range(21)],
    "kappa": ["1", "1.5", "2", "3", "4", "6", "9", "16", "25", "50", "100"],
}


class _Illustration(NamedTuple):
    overlays: list[Overlay]
    caption: str
    shows_result: bool = False


def _illustrate_neighborhood(comparison: Comparison, point: int) -> _Illustration:
    run = comparison.main_run
    names = SceneFormatter(comparison).format_names(run.evidence.list_neighbors(point))
    return _Illustration(
        build_neighborhood_overlays(run, point), f"N({comparison.dataset.names[point]}) holds {names}."
    )


def _illustrate_roles(comparison: Comparison, point: int) -> _Illustration:
    run = comparison.main_run
    labels = [build_overlay("label", other, run.roles[other]) for other in (_P1, _P5, point)]
    caption = (
        f"{comparison.dataset.names[point]} is {run.roles[point]}: "
        f"{format_core_test(SceneFormatter(comparison), run, point)}."
    )
    return _Illustration([build_overlay("ball", point), build_overlay("cursor", point), *labels], caption, True)


def _illustrate_relation(start: int, end: int, comparison: Comparison, _: int) -> _Illustration:
    run = comparison.main_run
    overlays = [*map(build_chain, find_relation(run, start, end).chains), build_overlay("cursor", [start, end])]
    return _Illustration(overlays, describe_relation(comparison, run, start, end).lead, True)


def _illustrate_variance(comparison: Comparison, point: int) -> _Illustration:
    run = comparison.main_run
    overlays = [build_overlay(kind, point) for kind in ("ball", "cursor", "spread")]
    overlays.append(build_overlay("highlight", run.evidence.list_neighbors(point)))
    x, y = map(SceneFormatter(comparison).format_variance, run.variances[point])
    return _Illustration(
        overlays, f"The variance about {comparison.dataset.names[point]} is {x} along x, and {y} along y."
    )


def _illustrate_weights(comparison: Comparison, point: int) -> _Illustration:
    run = comparison.main_run
    overlays = [build_overlay(kind, point) for kind in ("ball", "cursor", "spread", "ellipse")]
    return _Illustration(overlays, describe_weights(SceneFormatter(comparison), run, point))


def _illustrate_distance(comparison: Comparison, point: int) -> _Illustration:
    run = comparison.main_run
    formatter = SceneFormatter(comparison)
    outward, inward = format_directed_distances(formatter, run, point, _P7)
    caption = f"From {formatter.names[point]}: {outward}. From {formatter.names[_P7]}: {inward}."
    return _Illustration(build_pair_overlays(formatter, run, point, _P7), caption)


def _illustrate_core(comparison: Comparison, point: int) -> _Illustration:
    run = comparison.main_run
    caption = explain_core_decision(SceneFormatter(comparison), run, point).text
    return _Illustration(build_neighborhood_overlays(run, point), caption, True)


def _illustrate_direct_step(comparison: Comparison, point: int) -> _Illustration:
    run = comparison.main_run
    is_direct = find_relation(run, _P5, point).kind == "directly reachable"
    overlays = [
        build_overlay("ellipse", _P5),
        build_overlay("other_ellipse", point),
        build_overlay("cursor", point),
        build_edges("arrow" if is_direct else "broken_edge", [_P5, point]),
    ]
    caption = describe_relation(comparison, run, _P5, point).lead
    if not is_direct:
        caption = f"No direct step: {explain_separation(SceneFormatter(comparison), run, _P5, point)}."
    return _Illustration(overlays, caption, True)


@dataclass(frozen=True)
class Definition:
    algorithm: str
    title: str
    text: str
    formula: str  # LaTeX
    illustrate: Callable[[Comparison, int], _Illustration]
    point: int  # the point that can be dragged
    parameter: str  # the parameter that has a slider
    topics: tuple[str, ...] = ()  # in faq.py


DEFINITIONS = {
    "neighborhood": Definition(
        "dbscan",
        "Neighborhood",
        "All points within ε of p, p itself included. Their number is p's density.",
        r"N(p) = \{\, q : \operatorname{dist}(p, q) \le \varepsilon \,\}",
        _illustrate_neighborhood,
        _P3,
        "eps",
        ("itself", "on eps"),
    ),
    "roles": Definition(
        "dbscan",
        "Core, border and noise",
        "A core point has at least minpts neighbors. A border point is not core, but is a core point's neighbor. "
        "Any other point is noise.",
        r"p \text{ is core} \iff |N(p)| \ge \mathit{minpts}",
        _illustrate_roles,
        _P13,
        "minpts",
        ("not core", "recolored"),
    ),
    "reachable": Definition(
        "dbscan",
        "Density-reachable",
        "q is directly density-reachable from p if p is core and q is its neighbor. It is density-reachable if a "
        "chain of such steps leads there. A chain can end at a border point, but cannot begin at one.",
        r"p \to q \iff p \text{ is core and } q \in N(p)",
        partial(_illustrate_relation, _P3, _P9),
        _P9,
        "eps",
    ),
    "connected": Definition(
        "dbscan",
        "Density-connected, and clusters",
        "Two points are density-connected if both are density-reachable from one point. A cluster holds everything "
        "that is density-reachable from one core point.",
        r"p \sim q \iff o \to \dots \to p \text{ and } o \to \dots \to q",
        partial(_illustrate_relation, _P1, _P9),
        _P1,
        "minpts",
        ("small cluster",),
    ),
    "variance": Definition(
        "predecon",
        "Variance along an axis (Definition 1)",
        "The mean squared gap between p and its neighbors along axis i. It is taken about p.",
        r"\operatorname{Var}_i(p) = \frac{1}{|N(p)|} \sum_{q \in N(p)} (q_i - p_i)^2",
        _illustrate_variance,
        _P7,
        "eps",
        ("numpy",),
    ),
    "weights": Definition(
        "predecon",
        "Preferences and weights (Definitions 2 and 3)",
        "p prefers the axes whose variance is at most δ, and PDim(p) counts them. They get the weight κ, which "
        "shrinks p's ball to ε/√κ along them.",
        r"w_i(p) = \begin{cases} \kappa & \operatorname{Var}_i(p) \le \delta \\ 1 & \text{otherwise} \end{cases}",
        _illustrate_weights,
        _P7,
        "delta",
        ("low variance", "kappa"),
    ),
    "distance": Definition(
        "predecon",
        "Weighted distance (Definitions 3 and 4)",
        "Each point measures with its own weights, and the larger result counts.",
        r"\begin{aligned} \operatorname{dist}_p(p, q) &= \textstyle\sqrt{\sum_i w_i(p)\,(p_i - q_i)^2} \\ "
        r"\operatorname{dist}_w(p, q) &= \max\bigl(\operatorname{dist}_p(p, q), "
        r"\operatorname{dist}_q(q, p)\bigr) \end{aligned}",
        _illustrate_distance,
        _P6,
        "kappa",
        ("whose weights", "root"),
    ),
    "core": Definition(
        "predecon",
        "Weighted neighborhood and core (Definitions 5 and 6)",
        "Two points are weighted neighbors when each lies in the other's ellipse. A core point has minpts of "
        "them, and prefers at most λ axes. Here λ is off unless you set it.",
        r"\begin{gathered} N_w(p) = \{\, q : \operatorname{dist}_w(p, q) \le \varepsilon \,\} \\ "
        r"|N_w(p)| \ge \mathit{minpts} \text{ and } \operatorname{PDim}(p) \le \lambda \end{gathered}",
        _illustrate_core,
        _P6,
        "delta",
        ("all noise",),
    ),
    "direct": Definition(
        "predecon",
        "Directly density-reachable (Definition 7)",
        "As in DBSCAN, but the point that is reached must also respect λ. Chains and clusters follow as before.",
        r"p \text{ is core},\; q \in N_w(p),\; \operatorname{PDim}(q) \le \lambda",
        _illustrate_direct_step,
        _P6,
        "delta",
        ("diagonal",),
    ),
}


def build_definition_pane(choices: Mapping[str, str]) -> PanePayload:
    """The choices are `definition`, the value of its parameter, and the dragged point's `x` and `y`."""
    definition = DEFINITIONS[check_choice("definition", choices.get("definition"), DEFINITIONS)]
    scene = load_presets()[DEFAULT_PRESET_ID].scene
    dataset = replace(append_points(scene.dataset, [_NOISE_POINT]), red_name="")
    if "x" in choices and "y" in choices:
        dataset = move_point(
            dataset, dataset.points[definition.point].tolist(), [parse_number(choices[axis]) for axis in "xy"]
        )
    name = definition.parameter
    texts = {text: text for text in _SLIDER_TEXTS[name]}
    slider = build_choice_field(choices, name, PARAMETERS[name].label, texts, getattr(scene.settings, name), "slider")
    comparison = Comparison(dataset, scene.settings.with_changes(show=definition.algorithm, **{name: slider.value}))
    run = comparison.main_run
    overlays, caption, shows_result = definition.illustrate(comparison, definition.point)
    codes = (
        ClusterColorAssigner().assign_colors(comparison)[definition.algorithm].encode_result(run)
        if shows_result
        else None
    )
    figure = FigurePayload(
        [replace(build_plain_panel(run, overlays, codes), caption=caption)],
        build_points_payload(dataset, run.parameters.eps, _BOUNDS),
        height=330,
        draggable_point=definition.point,
    )
    return PanePayload([figure], [replace(slider, hint=f"Drag {dataset.names[definition.point]}, too.")])
