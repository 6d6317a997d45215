"""The tabs below the player that have fields of their own: Relation, and the table of points."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from predecon.analysis.comparison import Comparison
from predecon.core.parameters import format_number
from predecon.data.dataset import Dataset, make_default_axes
from predecon.view.documents.blocks import Block, Heading
from predecon.view.explanations.reachability import build_relation_overlays, describe_relation
from predecon.view.figures.colors import Coloring
from predecon.view.figures.panels import FigurePayload, build_result_panels
from predecon.view.payloads.panes import FormField, PanePayload, build_choice_field, build_document

_MAX_LISTED_NAMES = 500
_ROWS_PER_PAGE = 25


@dataclass(frozen=True)
class TableRow:
    index: int
    cells: list[str]


@dataclass(frozen=True)
class PointTablePayload:
    columns: list[str]  # as the edit commands name them
    titles: list[str]
    rows: list[TableRow]
    page: int
    page_count: int
    note: str


def build_point_table(dataset: Dataset, page: int) -> PointTablePayload:
    page_count = max(math.ceil(len(dataset) / _ROWS_PER_PAGE), 1)
    page = min(max(page, 0), page_count - 1)
    rows = []
    for index in range(len(dataset))[page * _ROWS_PER_PAGE : (page + 1) * _ROWS_PER_PAGE]:
        cells = [dataset.names[index], *map(format_number, dataset.points[index])]
        rows.append(TableRow(index, [*cells, dataset.classes[index]] if dataset.classes else cells))
    note = ""
    if repeated := next((name for name, count in Counter(dataset.names).items() if count > 1), None):
        note = f"Several points are named “{repeated}”. To choose the second by name, type “{repeated} #2”."
    columns, titles = (
        ["name", *axes, "class"] if dataset.classes else ["name", *axes]
        for axes in (make_default_axes(dataset.dimension), dataset.axis_names)
    )
    return PointTablePayload(columns, titles, rows, page, page_count, note)


def _build_point_field(dataset: Dataset, choices: Mapping[str, str], name: str, label: str, default: int) -> FormField:
    names = dataset.unique_names
    if len(names) <= _MAX_LISTED_NAMES:
        return build_choice_field(choices, name, label, {own: own for own in names}, names[default])
    return FormField(name, label, "text", choices.get(name) or names[default])


def build_relation_pane(
    comparison: Comparison, colorings: Mapping[str, Coloring], choices: Mapping[str, str]
) -> PanePayload:
    dataset = comparison.dataset
    if len(dataset) < 2:
        return PanePayload([build_document("A relation needs two points.")])
    form = [
        _build_point_field(dataset, choices, "first", "First point", 0),
        _build_point_field(dataset, choices, "second", "Second point", -1),
    ]
    first, second = (dataset.find_point(item.value) for item in form)
    if first is None or second is None:
        return PanePayload([build_document(f"There is no point named “{form[first is not None].value}”.")], form)
    panels = []
    blocks: list[Block] = []
    for run, panel in zip(comparison.runs, build_result_panels(comparison, colorings), strict=True):
        panels.append(
            replace(panel, overlays=build_relation_overlays(comparison, run, first, second), has_regions=False)
        )
        blocks += [
            Heading(run.name),
            describe_relation(comparison, run, first, second),
            describe_relation(comparison, run, second, first),
        ]
    return PanePayload([FigurePayload(panels, is_zoomable=True), build_document(*blocks)], form)
