import re

import pytest
from hypothesis import given, settings

from predecon.analysis.comparison import Comparison
from predecon.view.explanations.diagnostics import (
    build_advice,
    build_headline,
    describe_notices,
    find_headline_notice,
    list_notices,
)
from tests.support.cases import compare_points, compare_preset, generate_tie_cases, render_text


def test_preset_headline_requires_preset_settings():
    assert build_headline(compare_preset("red-point", delta="1/4")).startswith("Watch the red point")
    assert build_headline(compare_preset("red-point", delta="1")).startswith("Everything is noise")
    assert "PreDeCon" not in build_headline(compare_preset("red-point", show="dbscan"))


def read_diagnostics(comparison):
    return f"{build_headline(comparison)} {render_text(describe_notices(comparison))}"


@pytest.mark.parametrize(
    ("preset_id", "changes", "expected"),
    [
        pytest.param(
            "red-point",
            {"eps": "0.5"},
            "Everything is noise for DBSCAN and PreDeCon. The fullest neighborhood has 1",
            id="small-eps",
        ),
        pytest.param(
            "red-point",
            {"delta": "2/3"},
            "Everything is noise for PreDeCon. Most points prefer both axes",
            id="large-delta",
        ),
        pytest.param("red-point", {"kappa": "1"}, "PreDeCon equals DBSCAN here. With κ = 1", id="kappa-1"),
        pytest.param("red-point", {}, "Exactly on δ. p7's variance along x", id="tie-on-delta"),
        pytest.param("red-point", {"delta": "0.3"}, "Everything is one cluster for DBSCAN.", id="one-cluster"),
        pytest.param("ladder", {}, "Exactly on ε, by κ.", id="weighted-tie"),
        pytest.param("shared-border", {}, "clusters 0 and 1 can each claim S", id="shared-border"),
        pytest.param("shared-border", {}, "cluster 1 has 3 points, although minpts = 4", id="small-cluster"),
    ],
)
def test_notice_appears_when_it_applies(preset_id, changes, expected):
    assert expected in read_diagnostics(compare_preset(preset_id, **changes))


def test_no_notice_appears_otherwise():
    assert describe_notices(compare_preset("red-point", eps="1.1", delta="0.3", show="predecon")) == []


def test_notices_do_not_repeat_the_headline():
    assert read_diagnostics(compare_preset("red-point", kappa=1)).count("equals DBSCAN") == 1


def assert_advice_holds(comparison):
    """Return the advice's labels."""
    labels = []
    for notice in filter(None, [find_headline_notice(comparison), *list_notices(comparison)]):
        assert not re.search(r"\b(Raise|Lower|higher|lower)\b", notice.text)
        if advice := build_advice(comparison, notice):
            followed = Comparison(comparison.dataset, comparison.settings.with_changes(**advice.settings))
            run = followed.run_by_algorithm[notice.algorithm]
            if notice.goal == "differ":
                assert (run.labels.tolist(), run.core.tolist()) != (
                    followed.dbscan.labels.tolist(),
                    followed.dbscan.core.tolist(),
                )
            else:
                assert f"finds {run.cluster_count} cluster" in advice.label
                assert run.cluster_count >= (2 if notice.goal == "split" else 1)
            labels.append(advice.label)
    return labels


@settings(max_examples=80)
@given(generate_tie_cases(dimensions=(2,)))
def test_following_advice_has_the_stated_effect(case):
    assert_advice_holds(compare_points(case[0], **case[1]))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        pytest.param({"eps": "0.99", "minpts": 1}, "With ε = 1, the results differ", id="isolated-points"),
        pytest.param({"minpts": 20}, "With minpts = 3, DBSCAN finds 1 cluster", id="large-minpts"),
        pytest.param({"kappa": 1}, "With κ = ", id="kappa-1"),
        pytest.param({"delta": 0}, "With δ = 0.25, the results differ", id="delta-0"),
    ],
)
def test_red_point_advice_changes_the_responsible_parameter(changes, expected):
    assert assert_advice_holds(compare_preset("red-point", **changes))[0].startswith(expected)


def test_no_advice_is_given_where_no_change_works():
    assert assert_advice_holds(compare_preset("red-point", show="dbscan")) == []
