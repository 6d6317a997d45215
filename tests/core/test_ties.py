import numpy as np
import pandas
import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predecon import (
    dbscan,
    predecon,
)
from tests.support.cases import RED_POINTS, generate_tie_cases, run_algorithm
from tests.support.reference import Reference


@given(generate_tie_cases(), st.booleans())
def test_results_match_exact_arithmetic(case, unscalable):
    points, setting = case
    if unscalable:  # one long decimal sends all points down the other branch of the tie rule
        points = [*points, [-1234.5678901234567] * len(points[0])]
    run, reference = run_algorithm(points, setting), Reference(points, **setting)
    assert run.labels.tolist() == reference.labels
    assert run.core.tolist() == reference.core
    assert run.evidence.statistics.neighbor_count.tolist() == [len(near) for near in reference.neighbors]
    assert run.evidence.statistics.weighted_count.tolist() == [len(near) for near in reference.weighted]
    if run.weighted:
        assert run.weights.tolist() == reference.weights
        assert np.allclose(run.variances, np.array(reference.variances, float), rtol=1e-5, atol=0)
        assert ((run.variances <= setting["delta"]) == run.preferred).all()


@pytest.mark.parametrize("setting", [{}, {"delta": 0.0025, "kappa": 4}], ids=["dbscan", "predecon"])
def test_dense_ties_match_exact_arithmetic(setting):
    rng = np.random.default_rng(1)
    points = np.column_stack([rng.integers(0, 12, 330), rng.integers(0, 2, 330)])
    points = (points[points[:, 0] != 6] / 10).tolist()
    run = run_algorithm(points, {"eps": 0.1, "minpts": 30, **setting})
    assert run.labels.tolist() == Reference(points, 0.1, 30, **setting).labels


def test_timestamps_and_float32_keep_ties():
    stamps = 1_700_000_000_000_000_000 + np.array([[0], [1], [3]])
    assert dbscan(stamps, 1, 2).labels.tolist() == [0, 0, -1]
    assert dbscan([[int(stamp), 0.5] for [stamp] in stamps], 1, 2).labels.tolist() == [0, 0, -1]
    assert dbscan([[1.7e15, 0], [1.7e15 + 1, 1]], 1.2, 2).labels.tolist() == [-1, -1]
    mixed = pandas.DataFrame({"time": stamps[:, 0], "x": np.float32([0.2, 0.3, 0.3]), "y": 1.0})
    assert dbscan(mixed, 1.01**0.5, 2).labels.tolist() == [0, 0, -1]
    tenths = np.array(RED_POINTS, np.float32) / np.float32(10)
    assert predecon(tenths, np.float32(0.1), 3, 0.0025).labels.tolist() == [0] * 6 + [1] * 6


def test_floats_beyond_2_to_the_53_keep_their_gaps():
    points = [[1.7e18], [1.7e18 + 256]]
    assert [dbscan(points, eps, 2).cluster_count for eps in (1, 255, 256)] == [0, 0, 1]
    assert dbscan([[1e20], [1.00000000000001e20]], 1e6, 2).cluster_count == 1


@pytest.mark.parametrize("library", [pandas, polars], ids=["pandas", "polars"])
def test_data_frame_columns_keep_their_own_dtype(library):
    frame = library.DataFrame({"x": np.float32([0.3, 0.4, 0.5, 0.6, 0.7]), "y": [1] * 5})
    assert dbscan(frame, 0.1, 2).labels.tolist() == [0] * 5
