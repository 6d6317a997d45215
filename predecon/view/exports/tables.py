"""A comparison as CSV: the result, and the steps."""

import io
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.core import event_log
from predecon.core.parameters import format_number
from predecon.core.run import Run
from predecon.data.csv_writer import write_csv
from predecon.data.dataset import Dataset
from predecon.data.steps import format_step

_MAX_NAMED_POINTS = 50
_EVENTS = {
    event_log.NEIGHBORHOOD_FOUND: ("neighborhood", "neighborhood found"),
    event_log.WEIGHTS_COMPUTED: ("weights", "weights computed"),
    event_log.CORE_DECIDED: ("core", "core decided"),
    event_log.CLUSTER_STARTED: ("expand", "cluster started"),
    event_log.CLUSTER_EXPANDED: ("expand", "cluster expanded"),
    event_log.MARKED_NOISE: ("expand", "marked noise"),
}


def _list_weight_titles(dataset: Dataset) -> list[str]:
    return [f"{quantity}_{name}" for quantity in ("variance", "weight") for name in dataset.axis_names]


def _encode_csv(titles: Sequence[str], columns: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which spreadsheets misread names."""
    output = io.StringIO()
    write_csv(output, titles, columns)
    return output.getvalue().encode("utf-8-sig")


def write_result_csv(comparison: Comparison) -> bytes:
    dataset = comparison.dataset
    coordinates = [list(map(format_number, column)) for column in dataset.points.T.tolist()]
    columns: list[tuple[str, Sequence[object]]] = [
        ("name", dataset.names),
        *zip(dataset.axes, coordinates, strict=True),
    ]
    if dataset.classes:
        columns.append(("class", dataset.classes))
    for run in comparison.runs:
        algorithm = run.parameters.algorithm
        columns += [(f"{algorithm}_cluster", run.labels.tolist()), (f"{algorithm}_role", run.roles.tolist())]
        if run.weighted:
            columns += zip(
                _list_weight_titles(dataset), np.hstack([run.variances, run.weights]).T.tolist(), strict=True
            )
    return _encode_csv([title for title, _ in columns], [column for _, column in columns])


def _list_step_rows(run: Run, dataset: Dataset) -> Iterator[dict[str, object]]:
    """A list of more than 50 points is given by its count alone."""
    statistics = run.evidence.statistics
    history = run.history
    names = dataset.names
    weight_titles = _list_weight_titles(dataset)

    def describe_neighbors(point: int, count: int, weighted: bool) -> dict[str, object]:
        neighbors: Iterable[int] = (
            run.evidence.list_neighbors(point, weighted=weighted)
            if statistics.neighbor_count[point] <= _MAX_NAMED_POINTS
            else []
        )
        return {"count": count, "points": "; ".join(names[other] for other in neighbors)}

    for point, kind in run.list_logged_events():
        phase, event = _EVENTS[kind]
        visit = history.visit[point]
        row: dict[str, object] = {
            "algorithm": run.name,
            "step": format_step(visit, phase),
            "point": names[point],
            "event": event,
        }
        match kind:
            case event_log.NEIGHBORHOOD_FOUND:
                row |= describe_neighbors(point, statistics.neighbor_count[point], weighted=False)
            case event_log.WEIGHTS_COMPUTED:
                row |= zip(weight_titles, [*run.variances[point].tolist(), *run.weights[point].tolist()], strict=True)
            case event_log.CORE_DECIDED:
                row |= describe_neighbors(point, statistics.weighted_count[point], weighted=True) | {
                    "core": "yes" if run.core[point] else "no"
                }
            case event_log.CLUSTER_STARTED:
                row["cluster"] = run.labels[point]
            case event_log.CLUSTER_EXPANDED:
                joined = history.get_joined(visit)
                named = "; ".join(names[other] for other in joined) if len(joined) <= _MAX_NAMED_POINTS else ""
                row |= {"count": len(joined), "points": named, "cluster": run.labels[point]}
        yield row


def write_steps_csv(comparison: Comparison) -> bytes:
    rows = [row for run in comparison.runs for row in _list_step_rows(run, comparison.dataset)]
    weight_titles = _list_weight_titles(comparison.dataset)
    titles = ["algorithm", "step", "point", "event", "count", "points", *weight_titles, "core", "cluster"]
    return _encode_csv(titles, ([row.get(title, "") for row in rows] for title in titles))
