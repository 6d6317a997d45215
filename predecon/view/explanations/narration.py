"""What each step says and draws. The frontend only fills in the placeholders.

A placeholder such as {size} names a column, which has a value for each point.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.core.evidence import NO_POINT_INDEX
from predecon.core.history import NO_VISIT_INDEX
from predecon.core.run import Run
from predecon.view.explanations.pseudocode import LINE_NUMBERS
from predecon.view.figures.overlays import OverlayKind, format_weights_label
from predecon.view.formatting.numbers import find_rounded, round_against
from predecon.view.formatting.phrases import (
    SceneFormatter,
    format_list,
    get_neighbor_noun,
)

type Clause = tuple[Any, str]  # a mask of shape (n,) or one bool, and the text for those points
type OverlayTarget = Literal[
    "point", "rejected_neighbor", "neighbors", "apparent_neighbors", "weighted_neighbors", "joined"
]

_MAX_LISTED_VARIANCES = 4
MAX_LISTED_PAIRS = 200_000  # neighbor lists are sent to the frontend up to this size


@dataclass(frozen=True)
class Script:
    """A point's text is templates[choices[point]]."""

    templates: list[str]
    choices: NDArray[np.intp]


@dataclass(frozen=True)
class NumberColumn:
    values: NDArray[np.float64] | NDArray[np.intp] | NDArray[np.int32]
    is_rounded: NDArray[np.bool_] | None = None
    type: Literal["numbers"] = "numbers"


@dataclass(frozen=True)
class TextColumn:
    """A point's value is texts[indices[point]], or texts[point] if there are no indices."""

    texts: Sequence[str] | None  # None stands for the points' names
    indices: NDArray[np.intp] | NDArray[np.int32] | None = None
    type: Literal["texts"] = "texts"


@dataclass(frozen=True)
class OverlayTemplate:
    """An overlay on the examined point's targets. Edges start at the examined point."""

    kind: OverlayKind
    target: OverlayTarget
    is_shown: NDArray[np.bool_] | None = None  # by point; None means always
    text: Script | None = None


@dataclass(frozen=True)
class PhaseScript:
    sentence: Script
    code_lines: NDArray[np.intp]  # by point
    overlays: list[OverlayTemplate]
    readout: Script | None = None  # beside the panel's title


def _choose_rejected_neighbors(comparison: Comparison, run: Run) -> NDArray[np.int32]:
    """Return, by point, the neighbor that its steps show as rejected, or NO_POINT_INDEX.

    That is the statistics' rejected neighbor, or else one that lambda bars. At the first difference it is the point
    that only DBSCAN adds.
    """
    counts = run.evidence.statistics
    rejected = counts.rejected_neighbor.copy()
    barred = np.flatnonzero(~run.within_lambda)
    barred = barred[np.cumsum(counts.neighbor_count[barred]) <= MAX_LISTED_PAIRS]
    barred_points, neighbors = run.evidence.list_pairs(barred, weighted=True)
    has_none = (rejected[neighbors] == NO_POINT_INDEX) & run.core[neighbors]
    rejected[neighbors[has_none]] = barred_points[has_none]
    if (difference := comparison.first_difference) and difference.only_dbscan_adds:
        rejected[run.history.examined[difference.visit]] = difference.only_dbscan_adds[0]
    return rejected


class Narration:
    def __init__(self, comparison: Comparison, run: Run) -> None:
        history = run.history
        self._comparison = comparison
        self._run = run
        self._formatter = SceneFormatter(comparison)
        self._counts = run.evidence.statistics
        self._point_count = len(run.labels)
        self._is_small = comparison.dataset.is_small
        self._is_seed = history.started | history.was_noise
        self._added_count = np.diff(history.joined_offsets)[history.visit]
        reclassifying_visits = history.join_visit[history.was_noise & (history.join_visit != NO_VISIT_INDEX)]
        self._reclassified_count = np.bincount(reclassifying_visits, minlength=self._point_count)[history.visit]
        self._apparent_count = np.zeros(self._point_count, np.intp)
        if apparent_pairs := comparison.apparent_neighbors.all_pairs:
            self._apparent_count = np.bincount(apparent_pairs[0], minlength=self._point_count)
        self.columns: dict[str, NumberColumn | TextColumn] = {
            "p": TextColumn(None),
            "size": NumberColumn(self._counts.neighbor_count),
            "apparent": NumberColumn(self._apparent_count),
            "count": NumberColumn(self._counts.weighted_count),
            "cluster": NumberColumn(run.labels),
            "added": NumberColumn(self._added_count),
            "reclassified": NumberColumn(self._reclassified_count),
        }
        self.rejected_neighbors = np.full(self._point_count, NO_POINT_INDEX, np.int32)
        if self._is_small:
            self._add_name_columns()
        if run.weighted:
            self.rejected_neighbors = _choose_rejected_neighbors(comparison, run)
            self._add_weight_columns()

    def _add_name_columns(self) -> None:
        """A small set's sentences name the points that they count."""
        history = self._run.history
        joined = [history.get_joined(visit) for visit in history.visit]
        point_lists = {
            "neighbors": map(self._run.evidence.list_neighbors, range(self._point_count)),
            "added": joined,
            "reclassified": [points[history.was_noise[points]] for points in joined],
        }
        if apparent_pairs := self._comparison.apparent_neighbors.all_pairs:
            point_lists["apparent"] = np.split(apparent_pairs[1], np.cumsum(self._apparent_count)[:-1])
        for name, lists in point_lists.items():
            self.columns[name] = TextColumn(list(map(self._formatter.format_names, lists)))

    def _build_value_column(self, values: NDArray[np.float64], threshold_name: str) -> NumberColumn | TextColumn:
        if self._is_small:
            format_value = (
                self._formatter.format_distance if threshold_name == "eps" else self._formatter.format_variance
            )
            return TextColumn(list(map(cache(format_value), values.tolist())))
        rounded = round_against(values, self._comparison.settings.get_value(threshold_name))
        return NumberColumn(rounded, find_rounded(values, rounded))

    def _add_weight_columns(self) -> None:
        run = self._run
        points = np.arange(self._point_count)
        others = np.where(self.rejected_neighbors == NO_POINT_INDEX, points, self.rejected_neighbors)
        self._rejected_pairs = run.evidence.measure_pairs(points, others)
        dataset = self._comparison.dataset
        bit_masks = run.preferred @ (1 << np.arange(dataset.dimension))
        _, examples, codes = np.unique(bit_masks, return_index=True, return_inverse=True)
        weights = list(map(self._formatter.format_weights, run.preferred[examples]))
        for axis in range(dataset.dimension) if dataset.dimension <= _MAX_LISTED_VARIANCES else dataset.plane:
            self.columns[f"variance{axis}"] = self._build_value_column(run.variances[:, axis], "delta")
            # A title is the user's text, so it is never part of a template.
            self.columns[f"axis{axis}"] = TextColumn([dataset.axis_names[axis]], np.zeros_like(codes))
        self.columns |= {
            "prefers": TextColumn(list(map(self._formatter.format_preference, run.preferred[examples])), codes),
            "pdim": NumberColumn(run.pdim.astype(np.intp)),
            "otherPdim": NumberColumn(run.pdim[others].astype(np.intp)),
            "weights": TextColumn(weights, codes),
            "other": TextColumn(None, self.rejected_neighbors),
            "otherWeights": TextColumn(weights, codes[others]),
            "rejectedCount": NumberColumn(self._counts.neighbor_count - self._counts.weighted_count),
            "outward": self._build_value_column(self._rejected_pairs.outward.value, "eps"),
            "inward": self._build_value_column(self._rejected_pairs.inward.value, "eps"),
        }

    def _compile_script(self, *clauses: Clause) -> Script:
        """Return one template for each combination of clauses that occurs."""
        combinations = np.zeros(self._point_count, np.int32)
        for bit, (applies, _) in enumerate(clauses):
            combinations |= np.asarray(applies, np.int32) << bit
        occurring = np.flatnonzero(np.bincount(combinations))
        templates = ["".join(text for bit, (_, text) in enumerate(clauses) if mask >> bit & 1) for mask in occurring]
        return Script(templates, np.searchsorted(occurring, combinations))

    def _build_cursor(self, *label: Clause) -> list[OverlayTemplate]:
        """A small set's points show their names already."""
        text = self._compile_script((not self._is_small, "{p} "), *label)
        return [OverlayTemplate("cursor", "point"), OverlayTemplate("label", "point", text=text)]

    def _select_lines(self, name: str) -> NDArray[np.intp]:
        return np.where(self._is_seed, LINE_NUMBERS[f"seed {name}"], LINE_NUMBERS[f"queued {name}"])

    def _describe_neighborhood(self) -> PhaseScript:
        eps = self._formatter.eps
        is_alone = self._counts.neighbor_count == 1
        names = ": {neighbors}" if self._is_small else ""
        sentence = self._compile_script(
            (self._is_seed, "{p} is the next unclassified point. "),
            (~self._is_seed, "{p} is next in the queue. "),
            (is_alone, f"No other point lies within {eps}, so it counts only itself."),
            (~is_alone, f"Within {eps} it has {{size}} points, itself included{names}."),
            (self._counts.neighbor_on_eps != NO_POINT_INDEX, " Exactly ε is inside."),
            (self._apparent_count > 0, " Inside only on screen: {apparent}."),
        )
        overlays = [OverlayTemplate("ball", "point"), OverlayTemplate("highlight", "neighbors"), *self._build_cursor()]
        overlays.append(OverlayTemplate("outside", "apparent_neighbors"))
        return PhaseScript(sentence, self._select_lines("neighborhood"), overlays)

    @cached_property
    def _variance_readout(self) -> Script | None:
        if not self._run.weighted:
            return None
        across, up = self._comparison.dataset.plane
        return self._compile_script(
            (True, f"variance {{axis{across}}}: "),
            *self._compare_variance(across),
            (True, f" δ · {{axis{up}}}: "),
            *self._compare_variance(up),
            (True, " δ"),
        )

    def _compare_variance(self, axis: int) -> list[Clause]:
        is_preferred = self._run.preferred[:, axis]
        return [(is_preferred, f"{{variance{axis}}} ≤"), (~is_preferred, f"{{variance{axis}}} >")]

    def _describe_variances(self) -> list[Clause]:
        dimension = self._comparison.dataset.dimension
        delta = self._formatter.delta
        if dimension == 2:
            return [
                (True, "The variance about {p} is "),
                *self._compare_variance(0),
                (True, f" {delta} along {{axis0}}, and "),
                *self._compare_variance(1),
                (True, " δ along {axis1}. So it prefers {prefers}"),
            ]
        if dimension <= _MAX_LISTED_VARIANCES:
            values = format_list(f"{{variance{axis}}}" for axis in range(dimension))
            return [(True, f"The variances about {{p}} are {values}. At {delta} it prefers {{prefers}}")]
        counted = f"{{pdim}} of {dimension} attributes"
        return [(True, f"The variance about {{p}} is at most {delta} in {counted}. So it prefers {{prefers}}")]

    def _describe_weights(self) -> PhaseScript:
        if not self._run.weighted:
            sentence = self._compile_script(
                (True, "DBSCAN has no weights: {p} keeps its round ball, with {size} inside.")
            )
            return replace(self._describe_neighborhood(), sentence=sentence)
        sentence = self._compile_script(*self._describe_variances(), (True, ", and its weights are {weights}."))
        overlays = [OverlayTemplate(kind, "point") for kind in ("ball", "spread", "ellipse")]
        overlays.append(OverlayTemplate("outside", "apparent_neighbors"))
        overlays += [OverlayTemplate("highlight", "neighbors"), *self._build_cursor((True, "weights\n{weights}"))]
        return PhaseScript(sentence, self._select_lines("weights"), overlays, self._variance_readout)

    def _explain_rejection(self, is_shown: Any) -> list[Clause]:
        if not self._run.weighted:
            return []
        eps = self._formatter.eps
        pairs = self._rejected_pairs
        by_its_weights = is_shown & ~pairs.inward.within
        by_own_weights = is_shown & ~pairs.outward.within & ~by_its_weights
        by_lambda = is_shown & (self.rejected_neighbors != NO_POINT_INDEX) & pairs.weighted.within
        has_several = is_shown & (self._counts.neighbor_count - self._counts.weighted_count > 1)
        return [
            (
                by_its_weights,
                f" {{other}} is out: with its weights {{otherWeights}}, it sees {{p}} at distance {{inward}} > {eps}.",
            ),
            (
                by_own_weights,
                f" {{other}} is out: with weights {{weights}}, {{p}} sees it at distance {{outward}} > {eps}.",
            ),
            (has_several, " In all, {rejectedCount} are out."),
            (
                by_lambda,
                f" {{other}} may not join: it prefers {{otherPdim}} axes, more than {self._formatter.max_pdim}.",
            ),
        ]

    def _build_test_overlays(self, is_shown: NDArray[np.bool_] | None) -> list[OverlayTemplate]:
        """Return the point's ball and ellipse, and the rejected neighbor's ellipse."""
        ball = OverlayTemplate("ball", "point", is_shown)
        if not self._run.weighted:
            return [ball]
        label = self._compile_script((True, format_weights_label("{other}", "{otherWeights}")))
        return [
            ball,
            OverlayTemplate("ellipse", "point", is_shown),
            OverlayTemplate("other_ellipse", "rejected_neighbor", is_shown),
            OverlayTemplate("broken_edge", "rejected_neighbor", is_shown),
            OverlayTemplate("other_label", "rejected_neighbor", is_shown, label),
        ]

    def _describe_core(self) -> PhaseScript:
        run = self._run
        minpts = self._formatter.minpts
        sentence = self._compile_script(
            (run.core, "{p} is core: "),
            (~run.core, "{p} is not core: "),
            (run.within_lambda, f"{{count}} {get_neighbor_noun(run)}"),
            (run.within_lambda & (self._counts.weighted_count != 1), "s"),
            (run.core, f" ≥ {minpts}."),
            (run.within_lambda & ~run.core, f" < {minpts}."),
            (~run.within_lambda, f"it prefers {{pdim}} axes, more than {self._formatter.max_pdim}."),
            *self._explain_rejection(True),
        )
        overlays = [
            *self._build_test_overlays(None),
            OverlayTemplate("highlight", "weighted_neighbors"),
            OverlayTemplate("outside", "apparent_neighbors"),
            *self._build_cursor((run.core, "core"), (~run.core, "not core")),
        ]
        return PhaseScript(sentence, self._select_lines("core"), overlays, self._variance_readout)

    def _mark_first_difference(self) -> NDArray[np.bool_]:
        """Return a mask of the point whose expansion adds more in DBSCAN, and add the column that names the extra."""
        mask = np.zeros(self._point_count, bool)
        difference = self._comparison.first_difference
        if difference and difference.only_dbscan_adds and not self._run.weighted:
            mask[self._run.history.examined[difference.visit]] = True
            names = self._formatter.format_names(difference.only_dbscan_adds)
            self.columns["extra"] = TextColumn(["", names], mask.astype(np.intp))
        return mask

    def _describe_expansion(self) -> PhaseScript:
        run = self._run
        history = run.history
        adds_points = self._added_count > 0
        is_border = ~run.core & ~self._is_seed
        queue_growth = (self._added_count - self._reclassified_count - ~self._is_seed)[history.examined]
        completes_cluster = (np.cumsum(queue_growth)[history.visit] == 0) & ~history.was_noise
        is_barred = history.was_noise & ~run.within_lambda
        is_isolated = history.was_noise & run.within_lambda & (self._counts.weighted_count == 1)
        is_provisional = history.was_noise & ~is_barred & ~is_isolated
        sentence = self._compile_script(
            (is_provisional, "{p} is marked as noise, for now. A core point may still reach it."),
            (is_barred, "{p} is marked as noise. λ keeps it out of every cluster."),
            (is_isolated, f"{{p}} is marked as noise. It has no other {get_neighbor_noun(run)} that could reach it."),
            (is_border, "{p} stays in cluster {cluster} as a border point. It is not noise, but it adds nobody."),
            (history.started, "{p} starts cluster {cluster} and adds "),
            (run.core & ~self._is_seed, "{p} expands cluster {cluster} and adds "),
            (adds_points, "{added}." if self._is_small else "{added} of its neighbors."),
            (run.core & ~adds_points, "nobody new."),
            (self._mark_first_difference(), " Only DBSCAN adds {extra}."),
            (self._reclassified_count > 0, " From noise to border: {reclassified}."),
            *self._explain_rejection(run.core & self._is_small),
            (completes_cluster, " The queue is empty, so the cluster is complete."),
        )
        overlays = [
            *self._build_test_overlays(run.core)[: None if self._is_small else 2],
            OverlayTemplate("arrow", "joined"),
            *self._build_cursor((history.was_noise, "noise"), (is_provisional, ", for now"), (is_border, "border")),
        ]
        lines = np.select(
            [history.was_noise, history.started, is_border],
            [LINE_NUMBERS["noise"], LINE_NUMBERS["start"], LINE_NUMBERS["border"]],
            LINE_NUMBERS["expand"],
        )
        return PhaseScript(sentence, lines, overlays)

    def describe_phase(self, phase: str) -> PhaseScript:
        return {
            "neighborhood": self._describe_neighborhood,
            "weights": self._describe_weights,
            "core": self._describe_core,
            "expand": self._describe_expansion,
        }[phase]()

    def describe_start(self) -> str:
        if not self._point_count:
            return "There are no points yet."
        first_pass = " A first pass has given each point its weights." if self._run.weighted else ""
        return f"All points are unclassified.{first_pass} {self._run.name} begins with {self._formatter.names[0]}."
