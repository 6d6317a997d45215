import re
import tomllib

import pytest
from hypothesis import given
from scipy.spatial import KDTree

from predecon.paths import SITE_DIRECTORY
from predecon.view.exports.assets import read_styles
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.figures.styles import COLOR_COUNT
from tests.support.cases import WORKED, compare_points, compare_preset, generate_tie_cases


def test_clusters_keep_their_colors():
    points = WORKED["eight-point-exercise"]["points"]
    assigner = ClusterColorAssigner()

    def assign_point_colors(points, eps):
        colorings = assigner.assign_colors(compare_points(points, eps=eps, minpts=2, kappa=1))
        return [coloring.point_colors.tolist() for coloring in colorings.values()]

    before = assign_point_colors(points, 2)
    after = assign_point_colors(points, 3.2)
    backward = assign_point_colors(points[::-1], 3.2)
    assert after[0] == after[1] == backward[0][::-1]
    assert after[0][2:6] == before[0][2:6]
    assert len(set(after[0])) == 3


@given(generate_tie_cases(dimensions=(2,)))
def test_clusters_with_one_seed_share_a_color(case):
    assigner = ClusterColorAssigner()
    assigner.assign_colors(compare_points(case[0], eps=case[1]["eps"] / 2))
    comparison = compare_points(case[0], **case[1] | {"metric": "euclidean"})
    left, right = (coloring.point_colors for coloring in assigner.assign_colors(comparison).values())
    is_shared_seed = comparison.dbscan.history.started & comparison.predecon.history.started
    assert left[is_shared_seed].tolist() == right[is_shared_seed].tolist()


@pytest.mark.parametrize(
    ("preset_id", "changes"),
    [("moons", {}), ("large", {}), ("street-grid", {"eps": 0.2, "minpts": 2, "delta": 0.004})],
    ids=["moons", "large", "fragments"],
)
def test_adjacent_clusters_differ_in_color(preset_id, changes):
    comparison = compare_preset(preset_id, **changes)
    run = comparison.predecon
    colors = ClusterColorAssigner().assign_colors(comparison)["predecon"].colors
    pairs = run.labels[run.core][
        KDTree(comparison.dataset.points[run.core]).query_pairs(run.parameters.eps, output_type="ndarray")
    ]
    first, second = pairs[pairs[:, 0] != pairs[:, 1]].T
    assert run.cluster_count > COLOR_COUNT
    assert len(first)
    assert (colors[first] != colors[second]).all()


def test_style_sheet_defines_each_cluster_color_and_matches_streamlit_theme():
    styles = read_styles("theme")
    assert len(re.findall(r"--cluster\d+:", styles)) == COLOR_COUNT
    themes = tomllib.loads((SITE_DIRECTORY / ".streamlit" / "config.toml").read_text("utf-8"))["theme"]
    for name, option in {"ink": "textColor", "paper": "backgroundColor", "accent": "primaryColor"}.items():
        assert f"--{name}: light-dark({themes['light'][option]}, {themes['dark'][option]})" in styles


def test_two_clusters_get_distinct_colors_after_many_fragments():
    assigner = ClusterColorAssigner()
    for eps in 0.6, 0.65, 0.7, 0.8, 0.9, 1:
        colors = assigner.assign_colors(compare_preset("crossing-lines", eps=eps))["predecon"].colors
    assert sorted(colors[:-1]) in ([0, 1], [0, 2])
