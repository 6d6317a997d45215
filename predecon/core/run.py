"""The result of a clustering."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from predecon.core import event_log, events
from predecon.core.definitions import Space, is_within_lambda
from predecon.core.event_log import EventLog
from predecon.core.events import Event
from predecon.core.evidence import Evidence, clamp_to_threshold_side
from predecon.core.history import History
from predecon.core.loop import NOISE
from predecon.core.parameters import ALGORITHMS, Parameters
from predecon.core.search.spatial_index import SpatialIndex
from predecon.core.ties import is_tie

ROLES = ("noise", "border", "core")


class Run:
    """A finished clustering. Arrays have one row per point, in input order."""

    def __init__(
        self,
        parameters: Parameters,
        index: SpatialIndex,
        space: Space,
        preferred: NDArray[np.bool_],
        core: NDArray[np.bool_],
        labels: NDArray[np.int32],
        log: EventLog,
    ) -> None:
        """The array arguments are indexed by slot, as the engine computed them."""
        self.parameters = parameters
        self._index = index
        self._space = space
        self._preferred = preferred
        self._log = log
        self.labels: NDArray[np.intp] = self._to_input_order(labels).astype(np.intp)  # -1 is noise
        self.core: NDArray[np.bool_] = self._to_input_order(core)
        self.evidence = Evidence(index, space, parameters.eps)

    def _to_input_order(self, by_slot: NDArray[Any]) -> NDArray[Any]:
        return by_slot.take(self._index.grid.slot, axis=0)

    @property
    def name(self) -> str:
        return ALGORITHMS[self.parameters.algorithm]

    @property
    def weighted(self) -> bool:
        return self.parameters.weighted

    @cached_property
    def cluster_count(self) -> int:
        return int(self.labels.max(initial=NOISE)) + 1

    @cached_property
    def role_codes(self) -> NDArray[np.uint8]:
        """Indices into ROLES."""
        return (self.labels != NOISE).astype(np.uint8) + self.core

    @cached_property
    def roles(self) -> NDArray[np.str_]:
        """Each point's role: core, border or noise."""
        return np.array(ROLES)[self.role_codes]

    def _require_delta(self) -> float:
        if self.parameters.delta is None:
            raise AttributeError("A DBSCAN run has no variances or weights.")
        return self.parameters.delta

    @cached_property
    def preferred(self) -> NDArray[np.bool_]:
        """Shape (n, d): whether the variance along each axis is at most delta."""
        self._require_delta()
        return self._to_input_order(self._preferred)

    @cached_property
    def on_delta(self) -> NDArray[np.bool_]:
        """Shape (n, d): whether the variance along each axis equals delta."""
        threshold = self._require_delta() * self._index.scale**2
        variances, counts = self._index.variances_and_counts
        return self._to_input_order(is_tie(variances, threshold, counts[:, None]))

    @cached_property
    def variances(self) -> NDArray[np.float64]:
        """Shape (n, d), in the input's units squared."""
        delta = self._require_delta()
        variances = self._to_input_order(self._index.variances_and_counts[0]) / self._index.scale**2
        return clamp_to_threshold_side(variances, delta, self.preferred, self.on_delta)

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        self._require_delta()
        return self._to_input_order(self._space.weights)

    @cached_property
    def pdim(self) -> NDArray[np.int32]:
        return self._to_input_order(self._space.pdim)

    @cached_property
    def within_lambda(self) -> NDArray[np.bool_]:
        """Shape (n,): whether PDim(p) <= max_pdim, without which a point cannot join a cluster."""
        return np.broadcast_to(is_within_lambda(self._space, self._index.grid.slot), self.core.shape)

    def _decode_log(self) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
        slots, kinds = event_log.decode_log(self._log)
        return self._index.grid.index[slots].astype(np.intp), kinds

    @cached_property
    def history(self) -> History:
        return History(*self._decode_log())

    def list_logged_events(self) -> list[tuple[int, int]]:
        """Return (point, kind) for each event, with the kinds of event_log.py."""
        points, kinds = self._decode_log()
        own = kinds != event_log.POINT_JOINED
        return list(zip(points[own].tolist(), kinds[own].tolist(), strict=True))

    def events(self) -> Iterator[Event]:
        """Yield the loop's events in order, each with its evidence."""
        return (self._build_event(point, kind) for point, kind in self.list_logged_events())

    def _build_event(self, point: int, kind: int) -> Event:
        match kind:
            case event_log.NEIGHBORHOOD_FOUND:
                return events.NeighborhoodFound(point, tuple(self.evidence.list_neighbors(point).tolist()))
            case event_log.WEIGHTS_COMPUTED:
                variances = self.variances[point].tolist()
                weights = self.weights[point].tolist()
                return events.WeightsComputed(point, tuple(variances), tuple(weights), int(self.pdim[point]))
            case event_log.CORE_DECIDED:
                format_count = tuple(self.evidence.list_neighbors(point, weighted=True).tolist())
                return events.CoreDecided(point, bool(self.core[point]), len(format_count), format_count)
            case event_log.CLUSTER_STARTED:
                return events.ClusterStarted(point, int(self.labels[point]))
            case event_log.CLUSTER_EXPANDED:
                joined = self.history.get_joined(self.history.visit[point])
                queued = joined[~self.history.was_noise[joined]]
                cluster = int(self.labels[point])
                return events.ClusterExpanded(point, cluster, tuple(joined.tolist()), tuple(queued.tolist()))
            case _:
                return events.MarkedNoise(point)

    def __repr__(self) -> str:
        noise, border, core = np.bincount(self.role_codes, minlength=3)
        setting = ", ".join(f"{name}={value}" for name, value in self.parameters.to_keywords().items())
        found = f"{self.cluster_count} cluster{'' if self.cluster_count == 1 else 's'}"
        return f"<{self.name}({setting}): {found}; {core} core, {border} border, {noise} noise>"
