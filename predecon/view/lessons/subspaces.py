"""The lesson “Why subspaces?”. Every number in it is computed by the engine."""

from dataclasses import replace
from functools import cache

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.analysis.differences import compute_cluster_preferences
from predecon.analysis.metrics import count_cluster_sizes
from predecon.analysis.subspaces import find_best_plane
from predecon.analysis.tuning.oracle import BestRun, find_best_run
from predecon.core.parameters import ALGORITHMS
from predecon.core.run import Run
from predecon.core.runtime.progress import iterate_with_progress
from predecon.core.search.k_distance import find_kth_neighbors
from predecon.data.dataset import Dataset
from predecon.data.presets import load_presets
from predecon.data.projection import Projection
from predecon.data.scene import Scene
from predecon.data.serialization.link import encode_query
from predecon.view.documents.blocks import Block, Paragraph
from predecon.view.explanations.differences import CLASS_AGREEMENT_NOTE
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.figures.overlays import build_edges
from predecon.view.figures.panels import PanelPayload, build_plain_panel, build_points_payload, build_result_panel
from predecon.view.formatting.numbers import format_count, format_rounded
from predecon.view.formatting.phrases import format_list, format_parameter, format_preference
from predecon.view.payloads.panes import Dial, DialStop, Prediction, Slide, SlideContent, SlidesPayload, build_document

_RELEVANT_COUNT = 2  # the first attributes of the preset irrelevant-attributes
_AROUND_CLUSTERS = [2.5, 7.5, 2.5, 6.5]
_EDGE_STRIDE = 6
_SPREAD_FACTOR = 0.9


def _build_content(dataset: Dataset, panels: list[PanelPayload], *text: str | Block) -> SlideContent:
    return SlideContent(build_document(*text).html, panels, build_points_payload(dataset, 1))


def _compare_scene(scene: Scene) -> Comparison:
    return Comparison(scene.ordered_dataset, scene.settings)


def _build_panel(scene: Scene, algorithm: str) -> PanelPayload:
    comparison = _compare_scene(replace(scene, settings=scene.settings.with_changes(show=algorithm)))
    coloring = ClusterColorAssigner().assign_colors(comparison)[algorithm]
    return build_result_panel(comparison.main_run, coloring, plane=comparison.dataset.plane)


def _adopt_run(scene: Scene, run: Run) -> Scene:
    return replace(scene, settings=scene.settings.with_changes(**run.parameters.to_keywords()))


def _keep_irrelevant(scene: Scene, count: int) -> Scene:
    return replace(scene, projection=Projection(frozenset(range(_RELEVANT_COUNT + count, scene.dataset.dimension))))


@cache
def _find_best_runs(dataset: Dataset) -> dict[str, BestRun]:
    return {algorithm: find_best_run(dataset, algorithm) for algorithm in ALGORITHMS}


def _show_best_runs(scene: Scene) -> SlideContent:
    """Return each algorithm's result at its own best setting, with both scores."""
    dataset = scene.ordered_dataset
    panels = []
    paragraphs = []
    for algorithm, (score, run) in _find_best_runs(dataset).items():
        panels.append(_build_panel(_adopt_run(scene, run), algorithm))
        lost_count = np.count_nonzero((run.labels < 0) & ~dataset.is_true_noise)
        text = (
            f"at ε = {run.parameters.eps:g}. It finds {format_count(run.cluster_count, 'cluster')}, "
            f"and loses {format_count(lost_count, 'clustered point')} to noise."
        )
        paragraphs.append(Paragraph(text, f"{run.name} scores {format_rounded(score, '.2f')}"))
    return _build_content(dataset, panels, *paragraphs)


def _build_projection_slide(scene: Scene) -> Slide:
    dataset = scene.dataset
    panels = [build_plain_panel(_compare_scene(scene).baseline_run, [])]
    hidden = Projection(plane=(_RELEVANT_COUNT, _RELEVANT_COUNT + 1)).apply(dataset)
    across, up = (dataset.axes[axis] for axis in hidden.plane)
    question = _build_content(
        hidden,
        panels,
        f"Each of these {len(dataset)} points has {dataset.dimension} attributes. A screen shows two at a time: "
        f"here {across} and {up}.",
        Paragraph("Are there clusters in this data?", "Predict:"),
    )
    cluster_count = len(set(np.array(dataset.classes)[~dataset.is_true_noise]))
    solution = _build_content(
        dataset,
        panels,
        f"The same points, seen along {format_list(dataset.axes[:_RELEVANT_COUNT])}, form {cluster_count} tight "
        "clusters. The attributes in which a cluster is tight are its subspace. The others are irrelevant to it.",
    )
    prediction = Prediction(["Yes", "No", "This view cannot tell"], 2, solution)
    return Slide("A projection can hide clusters", question, prediction=prediction)


def _build_nearest_neighbor_slide(scene: Scene, irrelevant_count: int) -> Slide:
    dataset = scene.dataset
    labels = dataset.class_labels
    assert labels is not None
    run = _compare_scene(scene).baseline_run
    clustered = np.flatnonzero(~dataset.is_true_noise)
    drawn = clustered[::_EDGE_STRIDE]
    stops = []
    for count in range(irrelevant_count + 1):
        reduced = _keep_irrelevant(scene, count)
        distances, nearest = find_kth_neighbors(reduced.ordered_dataset.points, 2, "euclidean")
        typical_distance = format_rounded(np.median(distances[clustered]), ".2g")
        stray_count = np.count_nonzero(labels[nearest[clustered]] != labels[clustered])
        content = _build_content(
            dataset,
            [build_plain_panel(run, [build_edges("edge", np.column_stack([drawn, nearest[drawn]]))])],
            f"A clustered point's nearest neighbor is typically {typical_distance} away. "
            f"For {stray_count} of {len(clustered)} it is not in the same cluster.",
        )
        stops.append(DialStop(format_count(count, "irrelevant attribute"), content, encode_query(reduced, "")))
    introduction = replace(
        stops[0].content,
        html=build_document(
            "A distance adds up the gaps in all attributes, relevant or not. Lines join some points to their nearest "
            "neighbors. Add irrelevant attributes, and watch the lines leave the clusters."
        ).html,
    )
    return Slide(
        "Every attribute adds to the distance", introduction, dial=Dial("Irrelevant attributes", stops, 0, "nearest")
    )


def _build_collapse_slide(scene: Scene, irrelevant_count: int) -> Slide:
    stops = []
    for count in iterate_with_progress(
        "Searching the best settings", range(irrelevant_count + 1), irrelevant_count + 1
    ):
        reduced = _keep_irrelevant(scene, count)
        adopted = _adopt_run(reduced, _find_best_runs(reduced.ordered_dataset)["predecon"].run)
        label = format_count(count, "irrelevant attribute")
        stops.append(DialStop(label, _show_best_runs(reduced), encode_query(adopted, "")))
    text = build_document(
        "PreDeCon notices in which attributes a neighborhood has a low variance, and weights those. "
        "Here each algorithm gets the best setting on a grid, chosen with the true classes.",
        f"The score is the adjusted Rand index. {CLASS_AGREEMENT_NOTE}",
    )
    dial = Dial("Irrelevant attributes", stops, 0, "irrelevant")
    return Slide(
        "DBSCAN collapses, PreDeCon holds", replace(stops[0].content, html=text.html), _AROUND_CLUSTERS, dial=dial
    )


def _build_own_subspace_slide(scene: Scene) -> Slide:
    run = _compare_scene(scene).main_run
    stops = []
    for cluster, preferred in enumerate(compute_cluster_preferences(run)):
        turned = replace(scene, projection=Projection(plane=find_best_plane(scene.dataset, run, cluster)))
        size = format_count(count_cluster_sizes(run)[cluster], "point")
        text = f"It has {size}, and prefers {format_preference(scene.dataset.axes, preferred)}."
        content = _build_content(turned.ordered_dataset, [_build_panel(turned, "predecon")], text)
        stops.append(DialStop(f"Cluster {cluster}", content, encode_query(turned, "")))
    introduction = build_document(
        "Why not drop the irrelevant attributes first? Because what is irrelevant to one cluster can define another. "
        f"These points have {scene.dataset.dimension} attributes, and each cluster is tight in different ones.",
        "PreDeCon chooses the weights for each point, so each cluster keeps its own subspace.",
    )
    dial = Dial("Cluster", stops, 0, "cluster")
    return Slide("Each cluster has its own subspace", replace(stops[0].content, html=introduction.html), dial=dial)


def _build_lambda_slide(scene: Scene) -> Slide:
    unlimited = _compare_scene(scene).main_run
    preference_counts = compute_cluster_preferences(unlimited).sum(axis=1)
    widest = int(preference_counts.argmax())
    turned = replace(scene, projection=Projection(plane=find_best_plane(scene.dataset, unlimited, widest)))
    stops = []
    for text in *map(str, range(1, preference_counts[widest] + 1)), "":
        limited = turned.with_option("max_pdim", text)
        run = _compare_scene(limited).main_run
        kept = np.bincount(
            unlimited.labels[(run.labels >= 0) & (unlimited.labels >= 0)], minlength=unlimited.cluster_count
        )
        paragraphs = [
            f"The cluster that prefers {format_preference(scene.dataset.axes, preferred)} "
            f"keeps {count} of {size} points."
            for preferred, count, size in zip(
                compute_cluster_preferences(unlimited), kept, count_cluster_sizes(unlimited), strict=True
            )
        ]
        content = _build_content(limited.ordered_dataset, [_build_panel(limited, "predecon")], *paragraphs)
        stops.append(DialStop(format_parameter("max_pdim", text), content, encode_query(limited, "")))
    introduction = build_document(
        "λ is the most attributes that a cluster's point may prefer. A point that prefers more becomes noise. "
        "So λ says what kind of cluster you are looking for. Lower it."
    )
    dial = Dial("λ (lambda)", stops, len(stops) - 1, "lambda")
    return Slide("What λ does", replace(stops[-1].content, html=introduction.html), dial=dial)


def _build_limit_slide(scene: Scene) -> Slide:
    dataset = scene.dataset
    points = dataset.points.copy()
    clustered = points[~dataset.is_true_noise, :_RELEVANT_COUNT]
    centers = clustered.round()
    points[~dataset.is_true_noise, :_RELEVANT_COUNT] += _SPREAD_FACTOR * (centers - centers.mean(axis=0))
    content = _show_best_runs(replace(scene, dataset=replace(dataset, points=points.round(2))))
    text = build_document(
        "Variances are measured inside the plain ε-ball, and with many attributes that ball takes in the other "
        "clusters too. Here the first slide's clusters are moved apart. Now the relevant attributes vary about as "
        "much as the irrelevant ones, and PreDeCon cannot tell them apart."
    )
    return Slide("Where the advantage ends", replace(content, html=text.html + content.html))


def _build_outlook_slide(scene: Scene) -> Slide:
    content = _build_content(
        scene.dataset,
        [_build_panel(scene, "predecon")],
        Paragraph("orders the points by reachability, so that one run shows clusters of every density.", "OPTICS"),
        Paragraph("runs DBSCAN in subspaces, from the bottom up, so a point can be in several clusters.", "SUBCLU"),
        Paragraph("uses local principal components for the axes, and so finds clusters that are diagonal.", "4C"),
    )
    return Slide("Where to go next", content)


@cache
def build_subspace_lesson() -> SlidesPayload:
    irrelevant = load_presets()["irrelevant-attributes"].scene
    subspaces = load_presets()["three-subspaces"].scene
    irrelevant_count = irrelevant.dataset.dimension - _RELEVANT_COUNT
    slides = [
        _build_projection_slide(irrelevant),
        _build_nearest_neighbor_slide(irrelevant, irrelevant_count),
        _build_collapse_slide(irrelevant, irrelevant_count),
        _build_own_subspace_slide(subspaces),
        _build_lambda_slide(subspaces),
        _build_limit_slide(irrelevant),
        _build_outlook_slide(subspaces),
    ]
    return SlidesPayload(slides, build_points_payload(irrelevant.dataset, 1))
