import numpy as np
from hypothesis import given, settings

from predecon import dbscan
from predecon.analysis.comparison import Comparison
from predecon.analysis.tuning.k_distance import measure_k_distances
from predecon.core.parameters import parse_number
from predecon.data.dataset import Dataset
from predecon.data.settings import Settings
from predecon.view.payloads.parameter_charts import build_k_distance_chart, format_picked_value
from predecon.view.payloads.sweep import Sweep
from tests.support.cases import compare_points, compare_preset, generate_tie_cases

KNEE_POINTS = [
    [5.4, 3.1],
    [5.6, 3.1],
    [5.4, 3.3],
    [5.6, 3.3],
    [6.4, 3.1],
    [6.6, 3.1],
    [6.4, 3.3],
    [6.6, 3.3],
    [6.0, 4.2],
]


def build_sweep_payload(name):
    comparison = compare_preset("red-point")
    return Sweep(name, comparison).build_payload(comparison)


def test_delta_sweep_marks_exact_changes():
    sweep = build_sweep_payload("delta")
    marked = [sweep.stops[index] for index in sweep.marked_indices]
    assert [stop.settings["delta"] for stop in marked] == ["1/4", "1/2", "2/3"]
    assert marked[0].caption == "p7 now prefers x. PreDeCon: from 1 to 2 clusters; p6 turns border."
    assert "exact" in sweep.note


def test_eps_sweep_says_that_dbscan_cannot_match():
    assert "No: at no ε of this strip" in build_sweep_payload("eps").note


def test_knee_obeys_tie_rule():
    dataset = Dataset.from_points(KNEE_POINTS)
    button = build_k_distance_chart(measure_k_distances(dataset, 3, "euclidean"), Settings()).button
    run = compare_points(KNEE_POINTS, **button.settings).dbscan
    assert (button.label, button.settings, run.cluster_count, run.core.sum()) == ("knee: 0.2", {"eps": "0.2"}, 2, 8)


@settings(max_examples=60)
@given(generate_tie_cases(dimensions=(2,)))
def test_picked_values_give_the_result_that_the_chart_shows(case):
    comparison = compare_points(case[0], **case[1])
    dataset, scene_settings = comparison.dataset, comparison.settings
    minpts = min(case[1]["minpts"], len(dataset))
    distances = measure_k_distances(dataset, minpts, scene_settings.metric)
    for distance in np.unique(distances[distances > 0]):
        eps = parse_number(format_picked_value("eps", distance, distances, dataset))
        assert (
            dbscan(dataset.points, eps, minpts, scene_settings.metric).core.sum()
            == (distances <= distance * (1 + 1e-12)).sum()
        )
    variances = comparison.predecon.variances.ravel() if comparison.predecon else np.empty(0)
    for variance in np.unique(variances)[:4]:
        delta = format_picked_value("delta", variance, variances, dataset)
        run = Comparison(dataset, scene_settings.with_changes(delta=delta)).predecon
        assert run.preferred.sum() == (variances <= variance * (1 + 1e-12)).sum()
