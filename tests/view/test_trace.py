import numpy as np
from hypothesis import given

from predecon import ClusterExpanded, ClusterStarted, CoreDecided, MarkedNoise, NeighborhoodFound
from predecon.data.steps import END_TICK, compute_tick
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.figures.styles import POINT_STYLES, encode_styles
from predecon.view.payloads.trace import build_trace
from tests.support.cases import compare_points, generate_tie_cases


def get_list(lists, index):
    return tuple(lists.points[lists.offsets[index] : lists.offsets[index + 1]].tolist())


def list_states(track, tick):
    codes = np.select(
        [track.final.ticks <= tick, track.interim.ticks <= tick],
        [track.final.codes, track.interim.codes],
        encode_styles("unclassified"),
    )
    return [POINT_STYLES[code].state for code in codes]


@given(generate_tie_cases(dimensions=(2,)))
def test_trace_matches_events(case):
    comparison = compare_points(case[0], **case[1])
    trace = build_trace(comparison, ClusterColorAssigner().assign_colors(comparison))
    for track, run in zip(trace.tracks, comparison.runs, strict=True):
        states = ["unclassified"] * len(case[0])
        visit = -1
        for event in run.events():
            match event:
                case NeighborhoodFound(point, neighbors):
                    visit += 1
                    assert (track.examined[visit], get_list(trace.neighbors, point)) == (point, neighbors)
                    assert list_states(track, compute_tick(visit, "neighborhood")) == states
                case CoreDecided(point, is_core, _, neighbors):
                    assert get_list(track.weighted_neighbors or trace.neighbors, point) == neighbors
                    if states[point] == "queued":
                        states[point] = "core" if is_core else "border"
                    assert list_states(track, compute_tick(visit, "core")) == states
                case MarkedNoise(point):
                    states[point] = "noise"
                case ClusterStarted(point, cluster):
                    states[point] = "core"
                    assert track.cluster_start_ticks[cluster] == compute_tick(visit, "expand")
                case ClusterExpanded(_, _, joined, queued):
                    assert get_list(track.joined, visit) == joined
                    for point in joined:
                        states[point] = "queued" if point in queued else "border"
        assert list_states(track, END_TICK) == states == run.roles.tolist()
