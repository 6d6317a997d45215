import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from predecon import dbscan, predecon
from predecon.analysis.metrics import compute_class_agreement
from predecon.analysis.tuning.sweep import choose_grid_axes, choose_sweep_positions, evaluate_grid, run_sweep
from tests.support.cases import compare_preset


@pytest.mark.parametrize("name", ["eps", "minpts", "delta", "kappa"])
def test_sweep_matches_direct_runs(name):
    comparison = compare_preset("crossing-lines")
    values = choose_sweep_positions(name, comparison.dataset, comparison.settings).values
    assert len(values) <= 200
    assert comparison.settings.get_value(name) in values
    for value, runs in list(zip(values, run_sweep(name, values, comparison.dataset, comparison.settings), strict=True))[
        ::7
    ]:
        direct = compare_preset("crossing-lines", **{name: value}).runs
        assert [run.labels.tolist() for run in runs] == [run.labels.tolist() for run in direct]


@pytest.mark.parametrize(("across", "up"), [("eps", "delta"), ("kappa", "minpts")])
def test_grid_cells_match_direct_runs(across, up):
    comparison = compare_preset("crossing-lines")
    dataset, setting = comparison.dataset, comparison.predecon.parameters.to_keywords()
    axes = choose_grid_axes(across, up, dataset, comparison.settings)
    measures = evaluate_grid(axes, "predecon", dataset, comparison.settings).measures
    for row, column in list(np.ndindex(measures["noise"].shape))[::23]:
        own = setting | {across: axes[0][1][column], up: axes[1][1][row]}
        run, plain = predecon(dataset.points, **own), dbscan(dataset.points, own["eps"], own["minpts"])
        expected = [
            run.cluster_count,
            np.mean(run.labels < 0),
            adjusted_rand_score(plain.labels, run.labels),
            compute_class_agreement(dataset, run),
        ]
        assert [measure[row, column] for measure in measures.values()] == pytest.approx(expected)
