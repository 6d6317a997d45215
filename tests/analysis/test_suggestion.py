import numpy as np
import pytest

from predecon import dbscan, predecon, suggest
from predecon.analysis.tuning.suggestion import build_suggestion
from tests.support.cases import compare_preset
from tests.support.labelled import make_labelled_blobs, make_labelled_lines, make_labelled_moons, score_suggestion


@pytest.mark.parametrize("make", [make_labelled_lines, make_labelled_moons, make_labelled_blobs])
def test_suggestions_recover_generated_classes(make):
    assert np.median([score_suggestion(make, seed)[0] for seed in range(900, 905)]) >= 0.8


@pytest.mark.parametrize(
    "points",
    [[], [[1, 1]], [[2, 2]] * 9, [[0, 0]] * 60 + [[1e9, 1]], np.eye(5)],
    ids=["empty", "single", "duplicates", "outlier", "identity"],
)
def test_degenerate_points_get_valid_suggestion(points):
    assert len(predecon(points, **suggest(points)).labels) == len(points)
    assert suggest(points, "dbscan").keys() == {"eps", "minpts"}


@pytest.mark.parametrize("preset_id", ["red-point", "ladder", "pencil"])
def test_suggestion_finds_two_lines_of_small_preset(preset_id):
    points = compare_preset(preset_id).dataset.points
    assert predecon(points, **suggest(points)).cluster_count == 2


@pytest.mark.parametrize("points", [[[3, 3]], [[3, 3], [4, 3]]], ids=["one", "two"])
def test_too_few_points_are_named_as_the_reason(points):
    suggestion = build_suggestion(np.array(points, float), "dbscan")
    assert "all are noise" in suggestion.reasons[0]
    assert dbscan(points, **suggestion.parameters.to_keywords()).cluster_count == 0
