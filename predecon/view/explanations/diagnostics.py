"""Short remarks on a result, each shown only when it applies. They state facts; advice comes from the engine."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from predecon.analysis.comparison import Comparison
from predecon.analysis.metrics import compute_noise_share, count_cluster_sizes
from predecon.analysis.reachability import find_reaching_clusters, find_shared_borders
from predecon.analysis.tuning.remedies import Goal, are_results_equal, find_remedy
from predecon.core.evidence import NO_POINT_INDEX
from predecon.core.parameters import format_number
from predecon.core.run import Run
from predecon.data.presets import find_preset
from predecon.view.documents.blocks import Block, Details, Paragraph, SettingsButton
from predecon.view.explanations.faq import build_faq_blocks
from predecon.view.formatting.numbers import format_count
from predecon.view.formatting.phrases import SceneFormatter, format_list, format_parameter


@dataclass(frozen=True)
class Notice:
    lead: str
    text: str = ""
    topic: str = ""  # in faq.py
    goal: Goal | None = None  # what advice should reach,
    algorithm: str = ""  # and for which algorithm


def _explain_all_noise(run: Run) -> str:
    counts = run.evidence.statistics
    if counts.neighbor_count.max() < run.parameters.minpts:
        return f"The fullest neighborhood has {format_count(counts.neighbor_count.max(), 'point')}."
    if counts.weighted_count.max() >= run.parameters.minpts:
        return "Each dense point prefers more axes than λ allows."
    if 2 * run.preferred.all(axis=1).sum() > len(run.labels):
        axes = "both axes" if run.preferred.shape[1] == 2 else "all attributes"
        return f"Most points prefer {axes}, which shrinks their ellipses."
    return "No point has minpts weighted neighbors."


def _explain_equality(formatter: SceneFormatter, run: Run) -> str:
    counts = run.evidence.statistics
    if run.parameters.kappa == 1:
        return "With κ = 1 every weight is 1."
    if not run.preferred[counts.neighbor_count > 1].any():
        return f"No point with a neighbor has a variance of at most {formatter.delta}, so κ is never used."
    if (counts.rejected_neighbor == NO_POINT_INDEX).all():
        return "The weights push no neighbor beyond ε."
    return "The weights reject some neighbors, but none that a core point or a cluster depends on."


def _find_overall_notices(comparison: Comparison) -> Iterator[Notice]:
    if not len(comparison.dataset):
        return
    if empty := [run for run in comparison.runs if not run.cluster_count]:
        lead = f"Everything is noise for {format_list(run.name for run in empty)}."
        yield Notice(lead, _explain_all_noise(empty[0]), "all noise", "any_cluster", empty[0].parameters.algorithm)
    elif comparison.dbscan and comparison.predecon and are_results_equal(comparison.dbscan, comparison.predecon):
        cause = _explain_equality(SceneFormatter(comparison), comparison.predecon)
        yield Notice("PreDeCon equals DBSCAN here.", cause, "kappa", "differ", "predecon")
    if merged := [run for run in comparison.runs if run.cluster_count == 1 and compute_noise_share(run) <= 0.1]:
        subject = "Nearly everything" if any(map(compute_noise_share, merged)) else "Everything"
        lead = f"{subject} is one cluster for {format_list(run.name for run in merged)}."
        yield Notice(lead, goal="split", algorithm=merged[-1].parameters.algorithm)


def _find_shared_border(comparison: Comparison, formatter: SceneFormatter) -> Iterator[Notice]:
    for run in comparison.runs:
        if (shared := find_shared_borders(run)).size:
            point = shared[0]
            text = (
                f"In {run.name}, clusters {format_list(find_reaching_clusters(run, point))} can each claim "
                f"{formatter.names[point]}. "
                f"Cluster {run.labels[point]} came first and keeps it; another visiting order may not."
            )
            if len(shared) > 1:
                text += f" Also shared: {formatter.format_names(shared[1:], 4)}."
            yield Notice("A shared border point.", text)
            return


def _find_small_cluster(comparison: Comparison, formatter: SceneFormatter) -> Iterator[Notice]:
    for run in comparison.runs:
        sizes = count_cluster_sizes(run)
        if (small := np.flatnonzero(sizes < run.parameters.minpts)).size:
            cause = "belong to an earlier cluster"
            if not run.within_lambda.all():
                cause += " or are kept out by λ"
            text = (
                f"{run.name}'s cluster {small[0]} has {format_count(sizes[small[0]], 'point')}, "
                f"although {formatter.minpts}: "
                f"some neighbors of its core points {cause}."
            )
            yield Notice("A cluster smaller than minpts.", text, "small cluster")
            return


def _find_ties(comparison: Comparison, formatter: SceneFormatter) -> Iterator[Notice]:
    run = comparison.main_run
    names = formatter.names
    if run.weighted and run.parameters.delta and run.on_delta.any():
        point, axis = np.argwhere(run.on_delta)[0]
        text = (
            f"{names[point]}'s variance along {formatter.axis_names[axis]} equals {formatter.delta}, "
            f"so it prefers {formatter.axis_names[axis]}."
        )
        yield Notice("Exactly on δ.", f"{text} With any smaller δ it would not.")

    def name_first_pair(partners: NDArray[np.int32]) -> str:
        points = np.flatnonzero(partners != NO_POINT_INDEX)
        return formatter.format_names([points[0], partners[points[0]]]) if points.size else ""

    if pair := name_first_pair(run.evidence.statistics.neighbor_on_eps):
        text = f"{pair} are exactly {formatter.eps} apart, so they are neighbors. With any smaller ε they would not be."
        yield Notice("Exactly on ε.", text, "on eps")
    if pair := name_first_pair(run.evidence.statistics.weighted_neighbor_on_eps):
        text = (
            f"The weights put {pair} exactly {formatter.eps} apart, which is inside. With any larger κ it would not be."
        )
        yield Notice("Exactly on ε, by κ.", text)


def _find_preset_lesson(comparison: Comparison) -> str:
    """A preset's sentence holds only for the preset's own parameters."""
    preset = find_preset(comparison.dataset)
    if not preset:
        return ""
    parameters = [preset.settings.to_parameters(algorithm) for algorithm in preset.settings.algorithms]
    return preset.lesson if parameters == [run.parameters for run in comparison.runs] else ""


def find_headline_notice(comparison: Comparison) -> Notice | None:
    if _find_preset_lesson(comparison):
        return None
    notice = next(_find_overall_notices(comparison), None)
    # One cluster for DBSCAN beside several for PreDeCon is the intended contrast, not a problem.
    is_contrast = notice and notice.algorithm == "dbscan" and notice.goal == "split" and comparison.predecon
    return None if is_contrast else notice


def build_headline(comparison: Comparison) -> str:
    """Return the one sentence above the panels."""
    if notice := find_headline_notice(comparison):
        return f"{notice.lead} {notice.text}".strip()
    if not len(comparison.dataset):
        return ""
    return _find_preset_lesson(comparison) or "Press Play to watch the clusters grow, or click a point to ask why."


def build_advice(comparison: Comparison, notice: Notice) -> SettingsButton | None:
    """Return a change whose stated effect the engine has confirmed, or None."""
    remedy = notice.goal and find_remedy(comparison.dataset, comparison.settings, notice.algorithm, notice.goal)
    if not remedy:
        return None
    text = format_number(remedy.value)
    effect = f"{remedy.run.name} finds {format_count(remedy.run.cluster_count, 'cluster')}"
    if notice.goal == "differ":
        effect = "the results differ"
    return SettingsButton(f"With {format_parameter(remedy.name, text)}, {effect}", {remedy.name: text})


def list_notices(comparison: Comparison) -> list[Notice]:
    """Return the notices that the headline does not state already."""
    formatter = SceneFormatter(comparison)
    notices = [notice for notice in _find_overall_notices(comparison) if notice != find_headline_notice(comparison)]
    if _find_preset_lesson(comparison):
        notices = []
    for find_notices in _find_shared_border, _find_small_cluster, _find_ties:
        notices += find_notices(comparison, formatter)
    return notices


def describe_notices(comparison: Comparison) -> list[Block]:
    """Return one collapsed line, or [] if there is no notice."""
    notices = list_notices(comparison)
    blocks: list[Block] = []
    for notice in notices:
        blocks.append(Paragraph(notice.text, notice.lead, build_advice(comparison, notice)))
        if notice.topic:
            blocks += build_faq_blocks(notice.topic)
    return [Details(f"Notes: {' '.join(notice.lead for notice in notices)}", blocks)] if notices else []
