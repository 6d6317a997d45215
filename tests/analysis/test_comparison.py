from hypothesis import given

from predecon import ClusterExpanded, CoreDecided
from tests.support.cases import compare_points, compare_preset, generate_tie_cases


@given(generate_tie_cases(dimensions=(2,)))
def test_first_difference_matches_events(case):
    setting = {name: value for name, value in case[1].items() if name != "metric"}
    comparison = compare_points(case[0], **setting)

    def group_by_visit(run):
        visits = []
        for event in run.events():
            if isinstance(event, CoreDecided):
                visits.append({"core": event.is_core, "expand": ()})
            elif isinstance(event, ClusterExpanded):
                visits[-1]["expand"] = event.joined
        return visits

    pairs = enumerate(zip(*map(group_by_visit, comparison.runs), strict=True))
    expected = next(((visit, phase) for visit, (a, b) in pairs for phase in a if a[phase] != b[phase]), None)
    assert (comparison.first_difference and comparison.first_difference[:2]) == expected


def test_red_point_first_differences():
    assert compare_preset("red-point").first_difference == (5, "core", [])
    assert compare_preset("red-point", minpts=2).first_difference == (5, "expand", [6])
