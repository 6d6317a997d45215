"""Directly reachable, reachable and connected, with the chain that proves it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from predecon.core.evidence import IndexArray
from predecon.core.run import ROLES, Run

_BATCH_SIZE = 128  # points whose neighbor lists are held at once


def list_edges_from(run: Run, points: ArrayLike) -> tuple[IndexArray, IndexArray]:
    """Return all pairs (p, q) where p is one of the points and q is directly reachable from it."""
    starts = np.asarray(points, np.intp).ravel()
    ps, qs = run.evidence.list_pairs(starts[run.core[starts]], weighted=True)
    allowed = run.within_lambda[qs]
    return ps[allowed], qs[allowed]


def list_edges_into(run: Run, points: ArrayLike) -> tuple[IndexArray, IndexArray]:
    """Return all pairs (p, q) where q is one of the points and is directly reachable from p."""
    ends = np.asarray(points, np.intp).ravel()
    qs, ps = run.evidence.list_pairs(ends[run.within_lambda[ends]], weighted=True)
    return ps[run.core[ps]], qs[run.core[ps]]


def find_reaching_clusters(run: Run, point: int) -> list[int]:
    """Return the labels of the clusters that can reach the point."""
    return np.unique(run.labels[list_edges_into(run, point)[0]]).tolist()


def find_shared_borders(run: Run) -> IndexArray:
    """Return the border points that more than one cluster can reach."""
    shared = [np.empty(0, np.intp)]
    if run.cluster_count > 1:
        borders = np.flatnonzero(run.role_codes == ROLES.index("border"))
        batch_size = max(_BATCH_SIZE, 100_000 // run.parameters.minpts)  # a border point has fewer than minpts edges
        for start in range(0, len(borders), batch_size):
            cores, reached = list_edges_into(run, borders[start : start + batch_size])
            shared.append(reached[run.labels[cores] != run.labels[reached]])
    return np.unique(np.concatenate(shared))


def find_chain(run: Run, start: int, end: int) -> list[int]:
    """Return a shortest chain of direct steps from start to end, or [] if end is not reachable."""
    if not run.core[start] or run.labels[start] not in find_reaching_clusters(run, end):
        return []
    last_steps = set(list_edges_into(run, end)[0].tolist())
    predecessors = np.full(len(run.labels), -1)
    predecessors[start] = start
    level = [start]
    while not (arrived := sorted(last_steps.intersection(level))):
        batches = [level[offset : offset + _BATCH_SIZE] for offset in range(0, len(level), _BATCH_SIZE)]
        level = []
        for batch in batches:
            ps, qs = list_edges_from(run, batch)
            new = predecessors[qs] < 0
            found, first = np.unique(qs[new], return_index=True)
            predecessors[found] = ps[new][first]
            level += found.tolist()
    chain = [end, arrived[0]]
    while chain[-1] != start:
        chain.append(int(predecessors[chain[-1]]))
    return chain[::-1]


def find_expansion_path(run: Run, start: int, end: int) -> list[int]:
    """Return a path between two core points of one cluster, along the steps of its expansion."""
    history = run.history
    backward_path = [start]
    forward_path = [end]
    while backward_path[-1] != forward_path[-1]:
        later = max(backward_path, forward_path, key=lambda chain: history.visit[chain[-1]])
        later.append(int(history.examined[history.join_visit[later[-1]]]))
    return backward_path + forward_path[-2::-1]


def find_exit_step(run: Run, path: list[int]) -> tuple[int, int] | None:
    """Return the step at which another run's path leaves, for good, what this run's cluster of path[0] reaches.

    If path[0] is noise, that is the first step. Return None if the cluster reaches the path's end.
    """
    cores, reached = list_edges_into(run, path)
    is_inside = np.isin(path, reached[run.labels[cores] == run.labels[path[0]]])
    last_inside = int(np.flatnonzero(is_inside).max(initial=0))
    return None if last_inside == len(path) - 1 else (path[last_inside], path[last_inside + 1])


@dataclass(frozen=True)
class Relation:
    kind: str  # "directly reachable", "reachable", "connected" or "none"
    chains: list[list[int]]  # one from start to end; if only connected, one to each from a common point


def find_relation(run: Run, start: int, end: int) -> Relation:
    """Return the strongest relation of `end` to `start`."""
    if chain := find_chain(run, start, end):
        return Relation("directly reachable" if len(chain) == 2 else "reachable", [chain])
    shared = find_reaching_clusters(run, end)
    for origin in list_edges_into(run, start)[0].tolist():
        if run.labels[origin] in shared:
            return Relation("connected", [find_chain(run, origin, start), find_chain(run, origin, end)])
    return Relation("none", [])
