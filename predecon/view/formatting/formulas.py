"""A run's calculations, written out as a student would write them."""

from collections.abc import Iterable, Sequence

import numpy as np

from predecon.core.run import Run
from predecon.view.formatting.numbers import find_rounded, format_count
from predecon.view.formatting.phrases import SceneFormatter, get_comparison_sign, get_neighbor_noun

_MAX_TERMS = 12


def _format_gap(value: float) -> str:
    return f"{value:.9g}"


def _format_equation(formula: str, gaps: Iterable[float], result: str) -> str:
    """`result` is text from format_against."""
    if result.startswith(f"{formula} "):
        return result
    if result.startswith("≈") or any(find_rounded(gap, float(_format_gap(gap))) for gap in gaps):
        return f"{formula} ≈ {result.removeprefix('≈')}"
    return f"{formula} = {result}"


def format_plain_distance(formatter: SceneFormatter, gaps: Sequence[float], value: float) -> str:
    terms = list(map(_format_gap, gaps))
    formulas = {
        "euclidean": f"√({'² + '.join(terms)}²)",
        "manhattan": " + ".join(terms),
        "chebyshev": f"max({', '.join(terms)})",
    }
    return _format_equation(formulas[formatter.settings.metric], gaps, formatter.format_distance(value))


def format_directed_distances(formatter: SceneFormatter, run: Run, point: int, other: int) -> list[str]:
    """Return two equations: the distance by point's weights, and by other's."""
    pair = run.evidence.measure_pairs(point, other)
    equations = []
    for owner, distances in (point, pair.outward), (other, pair.inward):
        terms = (
            f"{formatter.format_weight(is_preferred)}·{_format_gap(gap)}²"
            for is_preferred, gap in zip(run.preferred[owner], pair.gaps[0], strict=True)
        )
        equations.append(
            _format_equation(f"√({' + '.join(terms)})", pair.gaps[0], formatter.format_distance(distances.value[0]))
        )
    return equations


def format_variance_sum(formatter: SceneFormatter, run: Run, point: int, axis: int) -> str:
    gaps = run.evidence.measure_pairs(point, run.evidence.list_neighbors(point)).gaps[:, axis]
    listed_gaps = gaps if formatter.dataset.is_small else gaps[:_MAX_TERMS]
    terms = [f"{_format_gap(gap)}²" for gap in listed_gaps]
    if len(terms) < len(gaps):
        terms.append(f"… {len(gaps) - len(terms):,} more")
    formula = f"({' + '.join(terms)}) / {len(gaps)}"
    return _format_equation(formula, listed_gaps, formatter.format_variance(run.variances[point, axis]))


def format_variance_test(formatter: SceneFormatter, run: Run, point: int, axis: int) -> str:
    is_preferred = run.preferred[point, axis]
    return (
        f"{format_variance_sum(formatter, run, point, axis)} {get_comparison_sign(is_preferred)} {formatter.delta}, "
        f"so {formatter.axis_names[axis]} gets weight {formatter.format_weight(is_preferred)}."
    )


def format_minpts_test(formatter: SceneFormatter, run: Run, point: int) -> str:
    """Return only the count if lambda rules the point out, because the count then decides nothing."""
    count = format_count(run.evidence.statistics.weighted_count[point], get_neighbor_noun(run))
    if not run.within_lambda[point]:
        return count
    return f"{count} {'≥' if run.core[point] else '<'} {formatter.minpts}"


def format_lambda_test(formatter: SceneFormatter, run: Run, point: int) -> str:
    axes = "1 axis" if run.pdim[point] == 1 else f"{run.pdim[point]} axes"
    return f"it prefers {axes} {get_comparison_sign(run.within_lambda[point])} {formatter.max_pdim}"


def format_core_test(formatter: SceneFormatter, run: Run, point: int) -> str:
    """Return the part of the core test that decides."""
    if run.within_lambda[point]:
        return format_minpts_test(formatter, run, point)
    return format_lambda_test(formatter, run, point)


def explain_separation(formatter: SceneFormatter, run: Run, point: int, other: int) -> str:
    """Return why `other` is not directly reachable from `point`."""
    names = formatter.names
    pair = run.evidence.measure_pairs(point, other)
    if not pair.plain.within[0]:
        distance = formatter.format_distance(pair.plain.value[0])
        return f"{names[point]} and {names[other]} are {distance} > {formatter.eps} apart"
    if not pair.weighted.within[0]:
        owner, target = (point, other) if pair.inward.within[0] else (other, point)
        distance = formatter.format_distance((pair.outward if owner == point else pair.inward).value[0])
        weights = formatter.format_weights(run.preferred[owner])
        return f"{names[owner]} has weights {weights} and sees {names[target]} at {distance} > {formatter.eps}"
    if not run.core[point]:
        return f"{names[point]} is not core: {format_core_test(formatter, run, point)}"
    return f"{names[other]} may not join: {format_lambda_test(formatter, run, other)}"


def explain_rejections(formatter: SceneFormatter, run: Run, point: int) -> str:
    """Return sentences that account for every neighbor outside the point's weighted neighborhood, or ""."""
    neighbors = run.evidence.list_neighbors(point)
    distances = run.evidence.measure_pairs(point, neighbors).weighted
    rejected = neighbors[~distances.within][np.argsort(distances.value[~distances.within], kind="stable")]
    explained_count = 3 if formatter.dataset.is_small else 1
    sentences = [
        f"{formatter.names[other]} is out: {explain_separation(formatter, run, point, other)}."
        for other in rejected[:explained_count]
    ]
    if len(rejected) > explained_count:
        sentences.append(f"Also out: {formatter.format_names(rejected[explained_count:], 4)}.")
    return " ".join(sentences)
