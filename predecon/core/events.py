"""What the loop did, as facts in the paper's words. Points are input indices."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NeighborhoodFound:
    point: int
    neighbors: tuple[int, ...]  # N(point), the point included


@dataclass(frozen=True)
class WeightsComputed:
    point: int
    variances: tuple[float, ...]
    weights: tuple[float, ...]
    pdim: int


@dataclass(frozen=True)
class CoreDecided:
    point: int
    is_core: bool
    count: int
    neighbors: tuple[int, ...]  # those that were counted: for PreDeCon, the weighted neighborhood


@dataclass(frozen=True)
class ClusterStarted:
    point: int
    cluster: int


@dataclass(frozen=True)
class ClusterExpanded:
    point: int
    cluster: int
    joined: tuple[int, ...]
    queued: tuple[int, ...]  # those of the joined that were unclassified; the others were noise


@dataclass(frozen=True)
class MarkedNoise:
    point: int


Event = NeighborhoodFound | WeightsComputed | CoreDecided | ClusterStarted | ClusterExpanded | MarkedNoise
