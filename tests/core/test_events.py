from collections import deque

from hypothesis import given

from predecon import (
    ClusterExpanded,
    ClusterStarted,
    CoreDecided,
    MarkedNoise,
    NeighborhoodFound,
    WeightsComputed,
    predecon,
)
from tests.support.cases import generate_tie_cases, run_algorithm
from tests.support.reference import Reference


def test_events_match_golden_trace():
    run = predecon([[0, 0], [1, 0], [2, 0]], eps=1, minpts=3, delta=0.25)
    assert list(run.events()) == [
        NeighborhoodFound(0, (0, 1)),
        WeightsComputed(0, (1 / 2, 0), (1, 100), pdim=1),
        CoreDecided(0, False, 2, (0, 1)),
        MarkedNoise(0),
        NeighborhoodFound(1, (0, 1, 2)),
        WeightsComputed(1, (2 / 3, 0), (1, 100), pdim=1),
        CoreDecided(1, True, 3, (0, 1, 2)),
        ClusterStarted(1, cluster=0),
        ClusterExpanded(1, cluster=0, joined=(0, 2), queued=(2,)),
        NeighborhoodFound(2, (1, 2)),
        WeightsComputed(2, (1 / 2, 0), (1, 100), pdim=1),
        CoreDecided(2, False, 2, (1, 2)),
    ]


@given(generate_tie_cases())
def test_replayed_events_reproduce_labels(case):
    run = run_algorithm(*case)
    reference = Reference(case[0], **case[1])
    labels, examined, queue = {}, [], deque()
    for event in run.events():
        match event:
            case NeighborhoodFound(point, neighbors):
                assert point == (queue.popleft() if queue else min(set(range(len(case[0]))) - set(labels)))
                assert list(neighbors) == reference.neighbors[point]
                examined.append(point)
            case CoreDecided(point, is_core, _, neighbors):
                assert (is_core, list(neighbors)) == (reference.core[point], reference.weighted[point])
            case MarkedNoise(point):
                labels[point] = -1
            case ClusterStarted(point, cluster):
                labels[point] = cluster
            case ClusterExpanded(point, cluster, joined, queued):
                assert list(joined) == [q for q in reference.list_directly_reachable(point) if labels.get(q, -1) == -1]
                queue.extend(queued)
                labels.update(dict.fromkeys(joined, cluster))
    assert sorted(examined) == list(range(len(case[0])))
    assert [labels[point] for point in sorted(labels)] == run.labels.tolist()
