"""A comparison's steps: enough for the frontend to draw and narrate any tick on its own.

A point changes at most twice: to an interim state (queued, or noise for now), and to its final one.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.core.history import NO_VISIT_INDEX
from predecon.core.run import Run
from predecon.data.steps import END_TICK, PHASES, STEP_NAME_TEMPLATE, compute_tick
from predecon.view.explanations.narration import MAX_LISTED_PAIRS, Narration, NumberColumn, PhaseScript, TextColumn
from predecon.view.explanations.pseudocode import LINE_NUMBERS, CodeLine, list_pseudocode
from predecon.view.figures.colors import Coloring
from predecon.view.figures.panels import Geometry, build_geometry
from predecon.view.figures.styles import StyleCodes, encode_styles


@dataclass(frozen=True)
class IndexLists:
    """List i is points[offsets[i]:offsets[i + 1]]."""

    offsets: NDArray[np.intp]
    points: NDArray[np.intp]


@dataclass(frozen=True)
class StyleChange:
    """By point: the style code that it takes, and the tick at which it does."""

    codes: StyleCodes
    ticks: NDArray[np.intp]


@dataclass(frozen=True)
class Track:
    """One algorithm's part of the trace."""

    title: str
    geometry: Geometry
    examined: NDArray[np.intp]  # by visit
    joined: IndexLists  # by visit
    weighted_neighbors: IndexLists | None  # by point; None for DBSCAN, and past MAX_LISTED_PAIRS
    rejected_neighbors: NDArray[np.int32]  # by point; -1 for none
    interim: StyleChange
    final: StyleChange
    cluster_colors: NDArray[np.intp]
    cluster_start_ticks: NDArray[np.intp]
    phases: list[PhaseScript]  # as in TracePayload.phases
    columns: dict[str, NumberColumn | TextColumn]
    start_caption: str
    code: list[CodeLine]
    start_line: int


@dataclass(frozen=True)
class Phase:
    name: str
    first_tick: int  # in visit 0
    step_name_template: str  # {visit} stands for the visit's number, from 1


@dataclass(frozen=True)
class TracePayload:
    comparison_key: str
    phases: list[Phase]  # DBSCAN alone has no weights phase
    ticks_per_visit: int
    end_tick: int
    first_difference_tick: int | None
    initial_code: int
    neighbors: IndexLists | None  # by point; None past MAX_LISTED_PAIRS
    apparent_neighbors: IndexLists | None  # by point; None in 2-D, and if there are too many
    tracks: list[Track]


def _build_style_changes(run: Run, coloring: Coloring) -> tuple[StyleChange, StyleChange]:
    history = run.history
    has_joined = history.join_visit != NO_VISIT_INDEX
    was_queued = has_joined & ~history.was_noise
    own_ticks = compute_tick(history.visit, "expand")
    join_ticks = compute_tick(history.join_visit, "expand")
    interim = StyleChange(
        np.where(was_queued, encode_styles("queued", coloring.point_colors), encode_styles("noise")),
        np.where(was_queued, join_ticks, own_ticks),
    )
    final_ticks = np.select([was_queued, has_joined], [compute_tick(history.visit, "core"), join_ticks], own_ticks)
    return interim, StyleChange(coloring.encode_result(run), final_ticks)


def _group_pairs(point_count: int, points: NDArray[np.intp], others: NDArray[np.intp]) -> IndexLists:
    """`points` must be sorted."""
    return IndexLists(np.searchsorted(points, np.arange(point_count + 1)), others)


def _list_neighbors(run: Run, weighted: bool) -> IndexLists | None:
    if run.evidence.statistics.neighbor_count.sum() > MAX_LISTED_PAIRS:
        return None
    return _group_pairs(len(run.labels), *run.evidence.list_pairs(np.arange(len(run.labels)), weighted=weighted))


def _build_track(comparison: Comparison, run: Run, coloring: Coloring, phases: list[str]) -> Track:
    narration = Narration(comparison, run)
    history = run.history
    interim, final = _build_style_changes(run, coloring)
    return Track(
        title=run.name,
        geometry=build_geometry(run, comparison.dataset.plane, with_spreads=True),
        examined=history.examined,
        joined=IndexLists(history.joined_offsets, history.joined_points),
        weighted_neighbors=_list_neighbors(run, weighted=True) if run.weighted else None,
        rejected_neighbors=narration.rejected_neighbors,
        interim=interim,
        final=final,
        cluster_colors=coloring.colors[:-1],
        cluster_start_ticks=np.sort(compute_tick(history.visit[history.started], "expand")),
        phases=list(map(narration.describe_phase, phases)),
        columns=narration.columns,
        start_caption=narration.describe_start(),
        code=list_pseudocode(run.weighted),
        start_line=LINE_NUMBERS["first pass" if run.weighted else "next seed"],
    )


def build_trace(comparison: Comparison, colorings: Mapping[str, Coloring]) -> TracePayload:
    phases = [phase for phase in PHASES if phase != "weights" or comparison.predecon]
    difference = comparison.first_difference
    apparent_pairs = comparison.apparent_neighbors.all_pairs
    return TracePayload(
        comparison_key=comparison.key,
        phases=[
            Phase(phase, compute_tick(0, phase), STEP_NAME_TEMPLATE.format(visit="{visit}", phase=phase))
            for phase in phases
        ],
        ticks_per_visit=len(PHASES),
        end_tick=END_TICK,
        first_difference_tick=compute_tick(difference.visit, difference.phase) if difference else None,
        initial_code=int(encode_styles("unclassified")),
        neighbors=_list_neighbors(comparison.baseline_run, weighted=False),
        apparent_neighbors=_group_pairs(len(comparison.dataset), *apparent_pairs) if apparent_pairs else None,
        tracks=[
            _build_track(comparison, run, colorings[name], phases) for name, run in comparison.run_by_algorithm.items()
        ],
    )
