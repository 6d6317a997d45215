"""The second view: clusters built in stages, as the connected components of a graph."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.analysis.components import Components, find_components
from predecon.analysis.reachability import find_reaching_clusters
from predecon.core.loop import NOISE
from predecon.core.run import Run
from predecon.data.dataset import Dataset, Plane
from predecon.view.figures.colors import Coloring
from predecon.view.figures.overlays import Overlay, build_edges, build_overlay
from predecon.view.figures.panels import build_plain_panel
from predecon.view.figures.styles import STATES, StyleCodes, encode_core_only, encode_styles
from predecon.view.formatting.numbers import format_count
from predecon.view.formatting.phrases import SceneFormatter, format_list, get_neighbor_noun
from predecon.view.payloads.panes import (
    FormField,
    PanePayload,
    Slide,
    SlidesPayload,
    build_choice_field,
    build_document,
    build_slide_content,
)

_MAX_DRAWN_EDGES = 6000
_MAX_CIRCLED_POINTS = 50


def _build_graph(pairs: NDArray[np.intp]) -> tuple[Overlay, str]:
    """Return the edges, and a sentence that says if only some are drawn."""
    stride = len(pairs) // _MAX_DRAWN_EDGES + 1
    return build_edges("graph_edge", pairs[::stride]), f" One edge in {stride} is drawn." if stride > 1 else ""


def _build_density_overlays(dataset: Dataset, run: Run) -> list[Overlay]:
    """Label every point of a small set. Otherwise show the lowest, the median and the highest density."""
    counts = run.evidence.statistics.weighted_count
    if dataset.is_small:
        return [build_overlay("label", point, str(count)) for point, count in enumerate(counts)]
    examples = np.argsort(counts)[[0, len(counts) // 2, -1]]
    labels = [build_overlay("label", point, f"density {counts[point]}") for point in examples]
    return [build_overlay("ellipse" if run.weighted else "ball", examples), *labels]


def _build_slide(
    title: str, run: Run, overlays: list[Overlay], codes: StyleCodes | None, text: str, plane: Plane
) -> Slide:
    return Slide(title, build_slide_content(build_plain_panel(run, overlays, codes, plane=plane), text))


def _build_boundary_slides(
    formatter: SceneFormatter, run: Run, components: Components, coloring: Coloring, graph: Overlay
) -> list[Slide]:
    is_reached = components.labels >= 0
    undecided = components.labels.copy()
    undecided[components.shared] = NOISE
    states = np.where(is_reached, run.role_codes, STATES.index("unclassified"))
    codes = encode_styles(states, coloring.colors[undecided])
    boundary, boundary_note = _build_graph(components.boundary)
    circles = build_overlay("cursor", components.shared[:_MAX_CIRCLED_POINTS])
    overlap = "No point lies on two boundaries here. The preset “A shared border point” has one that does."
    choice = "Nothing needs settling here."
    if len(components.shared):
        first = components.shared[0]
        overlap = (
            f"On more than one boundary: {formatter.format_names(components.shared)}. "
            "The definitions do not say where such a point belongs."
        )
        choice = (
            "The visiting order chooses: the cluster that starts first keeps the point. So of clusters "
            f"{format_list(find_reaching_clusters(run, first))}, "
            f"{formatter.names[first]} goes to {components.labels[first]}."
        )
    growth = (
        "Each component gains its boundary: the other points that its core points reach. "
        f"Here that is {format_count((is_reached & ~run.core).sum(), 'point')}.{boundary_note}"
    )
    final_codes = encode_styles(run.role_codes, coloring.colors[components.labels])
    choice += f" The rest is noise. This is exactly the result that {run.name}'s expansion gives."
    build_slide = partial(_build_slide, plane=formatter.dataset.plane)
    return [
        build_slide("Their boundaries", run, [graph, boundary], codes, growth),
        build_slide("Where boundaries overlap", run, [graph, boundary, circles], codes, overlap),
        build_slide("The choice", run, [circles], final_codes, choice),
    ]


def build_component_slides(
    comparison: Comparison, run: Run, coloring: Coloring, with_boundaries: bool
) -> SlidesPayload:
    formatter = SceneFormatter(comparison)
    components = find_components(run)
    noun = get_neighbor_noun(run)
    graph, graph_note = _build_graph(components.edges)
    lambda_clause = f", and prefer no more axes than {formatter.max_pdim}" if run.parameters.max_pdim else ""
    core_colors = coloring.colors[components.cores]
    build_slide = partial(_build_slide, plane=comparison.dataset.plane)
    slides = [
        build_slide(
            "Density",
            run,
            _build_density_overlays(comparison.dataset, run),
            None,
            f"A point's density is its number of {noun}s within {formatter.eps}, itself included.",
        ),
        build_slide(
            "Core points",
            run,
            [],
            encode_core_only(run),
            f"Keep the points that have a density of at least {formatter.minpts}{lambda_clause}. "
            f"Here that is {run.core.sum():,} of {len(run.core):,}.",
        ),
        build_slide(
            "The graph",
            run,
            [graph],
            encode_core_only(run),
            f"Join every two core points that are {noun}s. "
            f"That makes {format_count(len(components.edges), 'edge')}.{graph_note}",
        ),
        build_slide(
            "Its components",
            run,
            [graph],
            encode_core_only(run, core_colors),
            f"The graph has {format_count(components.cores.max(initial=-1) + 1, 'connected component')}. These are "
            "the clusters' dense cores. They never overlap, and no visiting order can change them.",
        ),
    ]
    if with_boundaries:
        return SlidesPayload(slides + _build_boundary_slides(formatter, run, components, coloring, graph))
    codes = encode_styles(np.where(run.core, STATES.index("core"), STATES.index("noise")), core_colors)
    text = (
        f"The components are the clusters, and every other point is noise: {format_count((~run.core).sum(), 'point')}. "
        "No choice is left to make, so the order of the points does not matter."
    )
    return SlidesPayload([*slides, build_slide(f"No boundaries: {run.name}*", run, [], codes, text)])


def build_components_pane(
    comparison: Comparison, colorings: Mapping[str, Coloring], choices: Mapping[str, str]
) -> PanePayload:
    if not len(comparison.dataset):
        return PanePayload([build_document("There are no points. Choose a data set, or place some in Compare.")])
    names = {algorithm: run.name for algorithm, run in comparison.run_by_algorithm.items()}
    algorithm = build_choice_field(choices, "algorithm", "Algorithm", names, kind="radio")
    star = FormField("star", "Leave the boundaries out (DBSCAN*)", "checkbox", choices.get("star", ""))
    run = comparison.run_by_algorithm[algorithm.value]
    return PanePayload(
        [build_component_slides(comparison, run, colorings[algorithm.value], not star.value)], [algorithm, star]
    )
