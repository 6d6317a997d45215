from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN

from predecon import (
    dbscan,
    predecon,
)
from tests.support.cases import WORKED, generate_tie_cases, run_algorithm
from tests.support.inputs import make_clustered_6d, make_dense_blobs, make_strips, make_uniform, make_uniform_6d
from tests.support.reference import Reference


@pytest.mark.parametrize(
    ("points", "expected"),
    [pytest.param(case["points"], run, id=name) for name, case in WORKED.items() for run in case["runs"]],
)
def test_worked_cases_match_expected_labels(points, expected):
    run = run_algorithm(points, expected["parameters"])
    assert run.labels.tolist() == expected["labels"]
    assert np.flatnonzero(run.core).tolist() == expected["core"]


@given(generate_tie_cases())
def test_kappa_1_equals_dbscan(case):
    points, setting = case
    eps, minpts = setting["eps"], setting["minpts"]
    weighted = predecon(points, eps, minpts, delta=setting.get("delta", 1), kappa=1)
    assert weighted.labels.tolist() == dbscan(points, eps, minpts).labels.tolist()


@given(generate_tie_cases(), st.randoms())
def test_order_affects_only_shared_border_points(case, random):
    points, setting = case
    order = random.sample(range(len(points)), len(points))
    run, shuffled = run_algorithm(points, setting), run_algorithm([points[index] for index in order], setting)
    back = np.argsort(order)
    assert shuffled.core[back].tolist() == run.core.tolist()
    renamed = dict(zip(shuffled.labels[back][run.core], run.labels[run.core], strict=True)) | {-1: -1}
    assert len(renamed) == len(set(renamed.values())) == run.cluster_count + 1
    reference = Reference(points, **setting)
    for point, label in enumerate(shuffled.labels[back]):
        if renamed[label] != run.labels[point]:
            assert len({run.labels[q] for q in reference.weighted[point] if run.core[q]}) > 1


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("make", [make_strips, make_dense_blobs, make_uniform, make_clustered_6d, make_uniform_6d])
def test_dbscan_matches_scikit_learn(make, metric):
    points = make(10_000 if make is make_uniform_6d else 6000, seed=3)[0] * np.pi  # this many unrolls the axes
    run, peer = dbscan(points, 3.1, 8, metric), DBSCAN(eps=3.1, min_samples=8, metric=metric).fit(points)
    assert run.labels.tolist() == peer.labels_.tolist()
    assert np.flatnonzero(run.core).tolist() == peer.core_sample_indices_.tolist()


def test_concurrent_runs_agree():
    points, setting = make_dense_blobs(10_000)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: predecon(points, **setting).labels.tolist(), range(4)))
    assert results == [predecon(points, **setting).labels.tolist()] * 4


@pytest.mark.parametrize(
    ("points", "labels"),
    [([], []), (np.empty((0, 5)), []), ([[1, 2]], [-1]), ([[3.5, 1]] * 200, [0] * 200)],
    ids=["empty", "empty-5d", "single", "duplicates"],
)
def test_degenerate_inputs_are_clustered(points, labels):
    for run in dbscan(points, 1, 2), predecon(points, 1, 2, 0):
        assert run.labels.tolist() == labels
        assert {event.point for event in run.events()} == set(range(len(labels)))
