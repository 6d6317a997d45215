"""The panes of Explore."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from predecon.analysis.tuning.k_distance import MAX_K
from predecon.analysis.tuning.ranges import SLIDER_PARAMETERS
from predecon.analysis.tuning.suggestion import build_suggestion
from predecon.analysis.tuning.sweep import choose_grid_axes, evaluate_grid
from predecon.core.parameters import ALGORITHMS, format_number, list_parameters
from predecon.data.settings import Settings
from predecon.view.documents.blocks import Block, Heading, Paragraph, SettingsButton
from predecon.view.formatting.phrases import format_settings
from predecon.view.payloads.panes import PanePayload, build_choice_field, build_document
from predecon.view.payloads.parameter_charts import (
    MEASURE_NAMES,
    build_heat_map,
    build_k_distance_chart,
    build_preference_figure,
    build_variance_chart,
)
from predecon.view.payloads.sweep import Sweep
from predecon.workspace.state import WorkspaceState


def _label_parameters(settings: Settings) -> dict[str, str]:
    parameters = list_parameters(*settings.algorithms)
    return {parameter.name: parameter.label for parameter in parameters if parameter.name in SLIDER_PARAMETERS}


def _clear_settings(settings: Settings, *names: str) -> Settings:
    """Return a cache key: the value of a swept parameter does not affect the sweep."""
    return replace(settings, **dict.fromkeys(names, ""))


def build_sweep_pane(state: WorkspaceState, choices: Mapping[str, str]) -> PanePayload:
    comparison = state.get_comparison()
    swept = build_choice_field(choices, "swept", "Sweep", _label_parameters(comparison.settings), "delta", "radio")
    key = comparison.dataset, swept.value, _clear_settings(comparison.settings, swept.value)
    compute = partial(Sweep, swept.value, comparison)
    if state.cache.get_or_compute("sweep", key, compute).find_index(comparison.settings) is None:
        state.cache.discard("sweep")
    return PanePayload([state.cache.get_or_compute("sweep", key, compute).build_payload(comparison)], [swept])


def build_map_pane(state: WorkspaceState, choices: Mapping[str, str]) -> PanePayload:
    dataset = state.get_ordered_dataset()
    settings = state.scene.settings
    labels = _label_parameters(settings)
    across = build_choice_field(choices, "across", "Across", labels)
    del labels[across.value]
    up = build_choice_field(choices, "up", "Up", labels, "delta")
    is_available = {"agreement": len(settings.algorithms) == 2, "truth": dataset.class_labels is not None}
    measures = {name: label for name, label in MEASURE_NAMES.items() if is_available.get(name, True)}
    measure = build_choice_field(choices, "measure", "Color", measures)
    algorithm = build_choice_field(
        choices, "algorithm", "Of", {name: ALGORITHMS[name] for name in settings.algorithms}, "predecon"
    )
    axes = choose_grid_axes(across.value, up.value, dataset, settings)
    key = dataset, axes, algorithm.value, _clear_settings(settings, across.value, up.value)
    grid = state.cache.get_or_compute("map", key, lambda: evaluate_grid(axes, algorithm.value, dataset, settings))
    form = [across, up, measure] if measure.value == "agreement" else [across, up, measure, algorithm]
    note = build_document("The ring is the current setting. Hover over a cell to preview it, and click to adopt it.")
    return PanePayload([build_heat_map(grid, measure.value, settings), note], form)


def build_k_distance_pane(state: WorkspaceState, _: Mapping[str, str]) -> PanePayload:
    minpts = state.scene.settings.get_value("minpts")
    max_minpts = min(len(state.scene.dataset), MAX_K)
    if minpts > max_minpts:
        return PanePayload([build_document(f"The plot needs a minpts of at most {max_minpts:,} here.")])
    note = build_document(
        f"A point's {minpts}-distance is the smallest ε that gives it {minpts} neighbors, itself included. "
        "Points on or under the dashed line are core for DBSCAN. Click the chart to set ε to that height."
    )
    return PanePayload([build_k_distance_chart(state.get_k_distances(), state.scene.settings), note])


def build_variance_pane(state: WorkspaceState, _: Mapping[str, str]) -> PanePayload:
    run = state.get_comparison().predecon
    if not run:
        button = SettingsButton("Show both algorithms", {"show": "both", "metric": "euclidean"})
        return PanePayload([build_document(Paragraph("Only PreDeCon has δ.", button=button))])
    note = build_document(
        "Each dot is a point's variances along the panels' two axes. "
        "Click the chart to set δ to the smaller of the two coordinates there. "
        "Below, the points have the same colors."
    )
    dataset = state.get_ordered_dataset()
    chart = build_variance_chart(dataset, run, state.scene.settings)
    return PanePayload([chart, note, build_preference_figure(run, dataset.plane)])


def build_suggestion_pane(state: WorkspaceState, _: Mapping[str, str]) -> PanePayload:
    dataset = state.get_ordered_dataset()
    settings = state.scene.settings
    blocks: list[str | Block] = ["Hover over a suggestion to preview it, and click to adopt it."]
    for algorithm in settings.algorithms:
        compute = partial(build_suggestion, dataset.points, algorithm, settings.metric)
        suggestion = state.cache.get_or_compute(f"suggestion {algorithm}", (dataset, settings.metric), compute)
        texts = {
            parameter.name: format_number(getattr(suggestion.parameters, parameter.name))
            for parameter in list_parameters(algorithm)
        }
        label = f"Use for {ALGORITHMS[algorithm]}: {format_settings(settings.with_changes(show=algorithm, **texts))}"
        blocks += [
            Heading(ALGORITHMS[algorithm]),
            Paragraph("", button=SettingsButton(label, texts)),
            *suggestion.reasons,
        ]
    return PanePayload([build_document(*blocks)])


EXPLORE_PANES: dict[str, Callable[[WorkspaceState, Mapping[str, str]], PanePayload]] = {
    "sweep": build_sweep_pane,
    "map": build_map_pane,
    "k_distances": build_k_distance_pane,
    "variances": build_variance_pane,
    "suggestions": build_suggestion_pane,
}
