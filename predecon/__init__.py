"""DBSCAN and PreDeCon, traced step by step."""

from predecon.core.events import (
    ClusterExpanded,
    ClusterStarted,
    CoreDecided,
    MarkedNoise,
    NeighborhoodFound,
    WeightsComputed,
)
lazy from predecon.analysis.tuning.suggestion import suggest
lazy from predecon.checking.checks import check_implementation, check_labels
lazy from predecon.core.clustering import dbscan, predecon
lazy from predecon.core.run import Run
lazy from predecon.estimator import PreDeCon
lazy from predecon.notebook import compare

__all__ = [
    "ClusterExpanded",
    "ClusterStarted",
    "CoreDecided",
    "MarkedNoise",
    "NeighborhoodFound",
    "PreDeCon",
    "Run",
    "WeightsComputed",
    "check_implementation",
    "check_labels",
    "compare",
    "dbscan",
    "predecon",
    "suggest",
]
