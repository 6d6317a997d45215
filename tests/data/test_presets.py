"""Each preset's sentence, checked against its result."""

import json

import numpy as np
import pytest

from predecon import dbscan
from predecon.analysis.differences import compute_cluster_preferences
from predecon.analysis.metrics import compute_adjusted_rand
from predecon.analysis.reachability import find_reaching_clusters
from predecon.data.presets import load_presets
from tests.support.cases import FIXTURES, compare_preset

RELEASED = json.loads((FIXTURES / "presets.json").read_text())


def count_clusters(preset_id, **changes):
    return [run.cluster_count for run in compare_preset(preset_id, **changes).runs]


def find_majority_labels(preset_id, algorithm, **changes):
    """For each true class, the label that most of its points have."""
    comparison = compare_preset(preset_id, show=algorithm, **changes)
    classes, labels = np.array(comparison.dataset.classes), comparison.runs[0].labels
    return {
        name: np.bincount(labels[classes == name] + 1).argmax() - 1
        for name in dict.fromkeys(comparison.dataset.classes)
    }


def finds_each_class(preset_id, algorithm):
    found = [label for name, label in find_majority_labels(preset_id, algorithm).items() if name != "noise"]
    return sorted(found) == list(range(compare_preset(preset_id, show=algorithm).runs[0].cluster_count))


def is_inseparable_by_dbscan(preset_id, minpts):
    dataset = load_presets()[preset_id].scene.dataset
    for eps in np.arange(0.02, 3, 0.02):
        labels = dbscan(dataset.points, eps, minpts).labels
        if (
            labels.max() == 2
            and np.mean(labels < 0) < 0.1
            and compute_adjusted_rand(dataset.class_labels, labels) > 0.8
        ):
            return False
    return True


def check_red_point():
    return count_clusters("red-point") == [1, 2] and [run.roles[5] for run in compare_preset("red-point").runs] == [
        "core",
        "border",
    ]


def check_crossing_lines():
    preferences = compute_cluster_preferences(compare_preset("crossing-lines").runs[1]).tolist()
    return (
        count_clusters("crossing-lines") == [1, 2]
        and finds_each_class("crossing-lines", "predecon")
        and preferences == [[False, True], [True, False]]
    )


def check_street_grid():
    return count_clusters("street-grid") == [1, 6] and finds_each_class("street-grid", "predecon")


def check_parallel_lines():
    return finds_each_class("parallel-lines", "predecon") and is_inseparable_by_dbscan("parallel-lines", 3)


def check_ladder():
    rung = compare_preset("ladder").runs[1].evidence.measure_pairs(1, 7).weighted
    return rung.tie[0] and count_clusters("ladder") == [1, 1] and count_clusters("ladder", kappa="4.01") == [1, 2]


def check_line_and_blob():
    with_lambda, without = (
        find_majority_labels("line-and-blob", "predecon"),
        find_majority_labels("line-and-blob", "predecon", max_pdim=""),
    )
    return (with_lambda, without, count_clusters("line-and-blob")) == (
        {"line": 0, "blob": -1},
        {"line": 0, "blob": 1},
        [2, 1],
    )


def check_diagonal_lines():
    return set(find_majority_labels("diagonal-lines", "predecon").values()) == {-1}


def check_moons():
    return finds_each_class("moons", "dbscan") and count_clusters("moons")[1] > 5


def check_uneven_density():
    tight, loose = (list(find_majority_labels("uneven-density", "dbscan", eps=eps).values()) for eps in ("0.3", "0.9"))
    return (tight, loose) == ([0, 1, -1], [0, 0, 1]) and is_inseparable_by_dbscan("uneven-density", 5)


def check_shared_border():
    comparison = compare_preset("shared-border")
    points, shared, left = (
        comparison.dataset.points,
        comparison.dataset.find_point("S"),
        comparison.dataset.find_point("A"),
    )
    forward, backward = comparison.runs[0].labels, dbscan(points[::-1], 1, 4).labels[::-1]
    sides = forward[shared] == forward[left], backward[shared] == backward[left]
    return sides == (True, False) and all(find_reaching_clusters(run, shared) == [0, 1] for run in comparison.runs)


def check_pencil():
    return [run.roles[3] for run in compare_preset("pencil").runs] == ["core", "noise"]


def check_iris_petals():
    return all(
        list(find_majority_labels("iris-petals", algorithm).values()) == [0, 1, 1]
        for algorithm in ("dbscan", "predecon")
    )


def check_large():
    return (
        len(compare_preset("large").dataset) == 20_000
        and count_clusters("large") == [1, 12]
        and finds_each_class("large", "predecon")
    )


def list_preferred_axes(preset_id):
    return [np.flatnonzero(row).tolist() for row in compute_cluster_preferences(compare_preset(preset_id).predecon)]


def check_irrelevant_attributes():
    return (
        count_clusters("irrelevant-attributes") == [1, 3]
        and finds_each_class("irrelevant-attributes", "predecon")
        and list_preferred_axes("irrelevant-attributes") == [[0, 1]] * 3
    )


def check_three_subspaces():
    return finds_each_class("three-subspaces", "predecon") and list_preferred_axes("three-subspaces") == [
        [0, 1],
        [2, 3],
        [1, 4, 5],
    ]


def check_pencil_3d():
    comparison = compare_preset("pencil-3d")
    spots = np.unique(comparison.dataset.plane_points[3:7], axis=0)
    return len(spots) == 1 and [run.roles[3] for run in comparison.runs] == ["core", "noise"]


def check_iris():
    labels = [list(find_majority_labels("iris", algorithm).values()) for algorithm in ("dbscan", "predecon")]
    return labels == [[0, 1, 1]] * 2 and list_preferred_axes("iris")[0] == [2, 3]


DESCRIPTION_CHECKS = {
    "irrelevant-attributes": check_irrelevant_attributes,
    "three-subspaces": check_three_subspaces,
    "pencil-3d": check_pencil_3d,
    "iris": check_iris,
    "red-point": check_red_point,
    "crossing-lines": check_crossing_lines,
    "street-grid": check_street_grid,
    "parallel-lines": check_parallel_lines,
    "ladder": check_ladder,
    "line-and-blob": check_line_and_blob,
    "diagonal-lines": check_diagonal_lines,
    "moons": check_moons,
    "uneven-density": check_uneven_density,
    "shared-border": check_shared_border,
    "pencil": check_pencil,
    "iris-petals": check_iris_petals,
    "large": check_large,
}


@pytest.mark.parametrize("preset_id", load_presets())
def test_preset_description_matches_clustering(preset_id):
    assert DESCRIPTION_CHECKS[preset_id]()


@pytest.mark.parametrize(("preset_id", "released"), RELEASED.items(), ids=RELEASED)
def test_released_presets_are_unchanged(preset_id, released):
    scene = load_presets()[preset_id].scene
    assert [scene.dataset.key, *scene.settings.to_texts().values()] == released
