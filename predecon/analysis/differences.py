"""Where PreDeCon's result departs from DBSCAN's, and what its clusters prefer."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.metrics import count_overlaps
from predecon.analysis.reachability import find_exit_step, find_expansion_path
from predecon.core.run import Run


def find_changed_roles(dbscan_run: Run, predecon_run: Run) -> NDArray[np.intp]:
    return np.flatnonzero(dbscan_run.role_codes != predecon_run.role_codes)


def _compute_core_shares(run: Run, mask: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return shape (cluster_count, d): the share of each cluster's core points for which the mask is true."""
    labels = run.labels[run.core]
    votes = [np.bincount(labels, column, run.cluster_count) for column in mask[run.core].T]
    return np.array(votes).T / np.bincount(labels, minlength=run.cluster_count)[:, None]


def compute_preference_shares(run: Run) -> NDArray[np.float64]:
    """Return shape (cluster_count, d): the share of a cluster's core points that prefer the axis."""
    return _compute_core_shares(run, run.preferred)


def compute_cluster_preferences(run: Run) -> NDArray[np.bool_]:
    """Return shape (cluster_count, d): whether most of a cluster's core points prefer the axis."""
    return compute_preference_shares(run) > 1 / 2


def find_mixed_clusters(run: Run) -> NDArray[np.bool_]:
    """Return whether each 2-D cluster has many core points that prefer only x, and many that prefer only y."""
    return _compute_core_shares(run, run.preferred & (run.pdim[:, None] == 1)).min(axis=1) >= 1 / 5


@dataclass(frozen=True)
class Split:
    cluster: int  # DBSCAN's
    pieces: list[int]  # PreDeCon's, the largest first


def find_splits(dbscan_run: Run, predecon_run: Run) -> Iterator[Split]:
    clusters, pieces, sizes = count_overlaps(
        dbscan_run.labels[predecon_run.core], predecon_run.labels[predecon_run.core]
    )
    for cluster in np.flatnonzero(np.bincount(clusters) > 1).tolist():
        is_piece = clusters == cluster
        yield Split(cluster, pieces[is_piece][np.argsort(-sizes[is_piece], kind="stable")].tolist())


def find_split_step(dbscan_run: Run, predecon_run: Run, split: Split) -> tuple[int, int]:
    """Return the step at which DBSCAN's path from the largest piece to the second largest leaves the first."""
    start, end = (int(np.argmax(predecon_run.core & (predecon_run.labels == piece))) for piece in split.pieces[:2])
    step = find_exit_step(predecon_run, find_expansion_path(dbscan_run, start, end))
    assert step, "a cluster that reached the other's core point would contain it"
    return step
