"""A sweep of one parameter: its positions, what changes at each, and a strip chart."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.analysis.metrics import compute_adjusted_rand, compute_noise_share
from predecon.analysis.tuning.sweep import SweepPositions, choose_sweep_positions, run_sweep
from predecon.core.parameters import ALGORITHMS, PARAMETERS, format_number
from predecon.core.run import ROLES, Run
from predecon.data.settings import Settings
from predecon.view.explanations.outcome import describe_new_preferences
from predecon.view.figures.charts import build_strip_chart
from predecon.view.formatting.numbers import format_count, format_critical_value, format_rounded
from predecon.view.formatting.phrases import SceneFormatter, format_parameter
from predecon.view.payloads.panes import SweepPayload, SweepStop, get_held_shape

_MAX_MARKED_CHANGES = 10


class _RunSummary(NamedTuple):
    """What a sweep keeps of a run."""

    name: str
    labels: NDArray[np.intp]
    role_codes: NDArray[np.uint8]
    preferred: NDArray[np.bool_] | None
    cluster_count: int
    noise_share: float


def _summarize_run(run: Run) -> _RunSummary:
    preferred = run.preferred if run.weighted else None
    return _RunSummary(run.name, run.labels, run.role_codes, preferred, run.cluster_count, compute_noise_share(run))


def _shorten_label(text: str) -> str:
    return format_rounded(float(text), ".5g") if len(text) >= 10 and text.replace(".", "").isdigit() else text


def _describe_change(formatter: SceneFormatter, before: _RunSummary, after: _RunSummary) -> str:
    parts = []
    if before.cluster_count != after.cluster_count:
        parts.append(f"from {before.cluster_count:,} to {format_count(after.cluster_count, 'cluster')}")
    for code, role in enumerate(ROLES):
        if (points := np.flatnonzero((after.role_codes == code) & (before.role_codes != code))).size:
            parts.append(f"{formatter.format_names(points, 4)} {'turns' if len(points) == 1 else 'turn'} {role}")
    if not parts and (moved := np.flatnonzero(before.labels != after.labels)).size:
        parts.append(f"the cluster changes for {formatter.format_names(moved, 4)}")
    return f"{after.name}: {'; '.join(parts)}." if parts else ""


def _describe_precision(positions: SweepPositions, algorithms: tuple[str, ...]) -> str:
    exact = [ALGORITHMS[algorithm] for algorithm in algorithms if algorithm in positions.exact_for]
    if len(exact) == len(algorithms):
        return "The marks are exact: the result changes there and nowhere else."
    sampled = f"sampled at {len(positions.values)} positions, so a change lies somewhere before its mark."
    return f"{exact[0]}'s marks are exact. PreDeCon's are {sampled}" if exact else f"The strip is {sampled}"


class Sweep:
    """The runs at all positions. It stays valid while only the swept parameter changes, to one of its values."""

    def __init__(self, name: str, comparison: Comparison) -> None:
        dataset = comparison.dataset
        settings = comparison.settings
        self._name = name
        self.positions = choose_sweep_positions(name, dataset, settings)
        values = self.positions.values
        self._summaries = [list(map(_summarize_run, runs)) for runs in run_sweep(name, values, dataset, settings)]
        texts = [
            format_critical_value(name, value) if value in self.positions.critical_values else format_number(value)
            for value in values
        ]
        if settings.get_value(name) not in self.positions.critical_values:
            texts[values.index(settings.get_value(name))] = getattr(settings, name)
        self._values = list(map(PARAMETERS[name].parse, texts))

        formatter = SceneFormatter(comparison)
        captions = [""]
        for before, after in pairwise(self._summaries):
            caption = " ".join(
                filter(None, (_describe_change(formatter, *pair) for pair in zip(before, after, strict=True)))
            )
            old_preferred = before[-1].preferred
            new_preferred = after[-1].preferred
            if (
                caption
                and name == "delta"
                and dataset.is_small
                and old_preferred is not None
                and new_preferred is not None
            ):
                caption = f"{describe_new_preferences(formatter, old_preferred, new_preferred)} {caption}"
            captions.append(caption)
        short_texts = list(map(_shorten_label, texts))
        self._stops = [
            SweepStop(format_parameter(name, short_text).replace("= ≈", "≈ "), caption, {name: text})
            for text, short_text, caption in zip(texts, short_texts, captions, strict=True)
        ]
        self._changes = [index for index, caption in enumerate(captions) if caption]
        series = list(zip(*self._summaries, strict=True))
        rows = {
            "clusters": {runs[0].name: [run.cluster_count for run in runs] for runs in series},
            "noise": {runs[0].name: [run.noise_share for run in runs] for runs in series},
        }
        self._chart = build_strip_chart(short_texts, rows, self._changes)

    def find_index(self, settings: Settings) -> int | None:
        """Return the position of the settings' value, or None if the sweep has none there."""
        value = settings.get_value(self._name)
        return next((index for index, own in enumerate(self._values) if math.isclose(own, value, rel_tol=1e-15)), None)

    def _compare_with_other_eps(self, comparison: Comparison) -> str:
        """Return whether DBSCAN gives PreDeCon's current result at any eps of the sweep."""
        run = comparison.predecon
        if self._name != "eps" or not comparison.dbscan or not run or not run.cluster_count:
            return ""
        scores = [compute_adjusted_rand(run.labels, summaries[0].labels) for summaries in self._summaries]
        best = int(np.argmax(scores))
        label = self._stops[best].label
        target = (
            f"the {format_count(run.cluster_count, 'cluster')} that PreDeCon finds at {SceneFormatter(comparison).eps}"
        )
        closest = f"The closest is {label}, with an adjusted Rand index of ≈{min(scores[best], 0.99):.2f}."
        if scores[best] == 1:
            answer = f"Yes: at {label} it finds {target}."
        elif scores[best] >= 0.9:
            answer = f"Nearly: it comes close to {target}. {closest}"
        else:
            sampled = "" if "dbscan" in self.positions.exact_for else "sampled "
            answer = f"No: at no {sampled}ε of this strip does it find {target}."
            if scores[best] >= 0.1:
                answer += f" {closest}"
        return f"Wouldn't DBSCAN do it with a smaller ε? {answer} "

    def build_payload(self, comparison: Comparison) -> SweepPayload:
        return SweepPayload(
            label=f"Sweep {PARAMETERS[self._name].label}",
            stops=self._stops,
            current_index=self.find_index(comparison.settings),
            marked_indices=self._changes if len(self._changes) <= _MAX_MARKED_CHANGES else [],
            chart=self._chart,
            shape=get_held_shape(self._name),
            note=self._compare_with_other_eps(comparison)
            + _describe_precision(self.positions, comparison.settings.algorithms),
        )
