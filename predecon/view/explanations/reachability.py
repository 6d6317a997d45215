"""The relation of two points, in words and as a chain."""

from collections.abc import Sequence
from itertools import pairwise

from predecon.analysis.comparison import Comparison
from predecon.analysis.reachability import find_exit_step, find_relation
from predecon.core.run import Run
from predecon.view.documents.blocks import Paragraph
from predecon.view.figures.overlays import Overlay, build_chain, build_edges, build_overlay
from predecon.view.formatting.formulas import explain_separation, format_core_test
from predecon.view.formatting.phrases import SceneFormatter, get_distance_noun


def _format_chain(formatter: SceneFormatter, chain: Sequence[int]) -> str:
    names = [formatter.names[point] for point in chain]
    return " → ".join(names if len(names) <= 12 else [*names[:5], f"… {len(names) - 10:,} more …", *names[-5:]])


def find_blocked_path(comparison: Comparison, run: Run, start: int, end: int) -> list[int]:
    """Return DBSCAN's path from start to end, up to the step at which it leaves PreDeCon's cluster, or []."""
    if not comparison.dbscan or not run.weighted:
        return []
    chains = find_relation(comparison.dbscan, start, end).chains
    if not chains:
        return []
    path = chains[0] if len(chains) == 1 else chains[0][:0:-1] + chains[1]
    step = find_exit_step(run, path)
    return path[: list(pairwise(path)).index(step) + 2] if step else []


def _explain_obstacle(formatter: SceneFormatter, run: Run, start: int, end: int) -> str:
    names = formatter.names
    if not run.core[start]:
        return f"No chain can begin at {names[start]}, which is not core: {format_core_test(formatter, run, start)}."
    if run.labels[end] < 0:
        return f"{names[end]} is noise: no core point reaches it."
    return (
        f"Chains from {names[start]} pass only through the core points of cluster {run.labels[start]}, "
        f"and none of those reaches {names[end]}."
    )


def describe_relation(comparison: Comparison, run: Run, start: int, end: int) -> Paragraph:
    formatter = SceneFormatter(comparison)
    relation = find_relation(run, start, end)
    origin, target = comparison.dataset.unique_names[start], comparison.dataset.unique_names[end]
    chains = [_format_chain(formatter, chain) for chain in relation.chains]
    if relation.kind == "directly reachable":
        distance = formatter.format_distance(run.evidence.measure_pairs(start, end).weighted.value[0])
        text = f"{origin} is core, and their {get_distance_noun(run)} is {distance} ≤ {formatter.eps}."
        return Paragraph(text, f"{target} is directly density-reachable from {origin}.")
    if relation.kind == "reachable":
        text = f"The chain is {chains[0]}. It is not direct: {explain_separation(formatter, run, start, end)}."
        return Paragraph(text, f"{target} is density-reachable from {origin}.")
    obstacle = _explain_obstacle(formatter, run, start, end)
    if relation.kind == "connected":
        text = f"{obstacle} But one point reaches both: {chains[0]} and {chains[1]}."
        return Paragraph(text, f"{target} is not density-reachable from {origin}, but they are density-connected.")
    text = f"{obstacle} No point reaches both."
    if path := find_blocked_path(comparison, run, start, end):
        text += (
            f" DBSCAN's chain breaks at {_format_chain(formatter, path[-2:])}: "
            f"{explain_separation(formatter, run, *path[-2:])}."
        )
    return Paragraph(text, f"{target} is not density-reachable from {origin}, and they are not density-connected.")


def build_relation_overlays(comparison: Comparison, run: Run, first: int, second: int) -> list[Overlay]:
    """Return the chains of the direction that has the stronger relation, or DBSCAN's path up to where it breaks."""
    relations = find_relation(run, first, second), find_relation(run, second, first)
    chains = min(relations, key=lambda relation: len(relation.chains) or 3).chains
    overlays = list(map(build_chain, chains))
    if not chains and (path := find_blocked_path(comparison, run, first, second)):
        overlays = [build_chain(path[:-1]), build_edges("broken_edge", path[-2:])]
        overlays.append(build_overlay("other_label", path[-1], "breaks here"))
    overlays.append(build_overlay("cursor", [first, second]))
    if not comparison.dataset.is_small:
        overlays += [build_overlay("label", point, comparison.dataset.unique_names[point]) for point in {first, second}]
    return overlays
