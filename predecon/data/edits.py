"""Editing points. The pointer tools identify a point by its coordinates, which no visiting order changes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from predecon.core.parameters import check_choice, parse_number
from predecon.core.validation import check_points
from predecon.data.dataset import DEFAULT_TITLE, Dataset, compute_locations, make_default_axes
from predecon.data.limits import check_screen_limits


def _mark_as_edited(dataset: Dataset) -> Dataset:
    if dataset.title == DEFAULT_TITLE or dataset.title.endswith(" (edited)"):
        return dataset
    return replace(dataset, title=f"{dataset.title} (edited)")


def _check_dimension(dataset: Dataset, points: NDArray[np.float64]) -> None:
    if points.shape[1] != dataset.dimension:
        raise ValueError(f"The points have {dataset.dimension} attributes, got {points.shape[1]}. Edit the table.")


def _match_coordinates(dataset: Dataset, coordinates: ArrayLike) -> NDArray[np.bool_]:
    """Return a mask of shape (n,): whether each point lies at one of the coordinates."""
    points = check_points(coordinates)
    _check_dimension(dataset, points)
    return np.isin(compute_locations(dataset.points), compute_locations(points))


def share_most_points(first: Dataset, second: Dataset) -> bool:
    """Return whether more than half of the points of each data set also occur in the other."""
    pairs = (first, second), (second, first)
    if first.dimension != second.dimension:
        return False
    return all(2 * _match_coordinates(one, other.points).sum() > len(one) for one, other in pairs)


def _make_names(used_names: Sequence[str], count: int) -> tuple[str, ...]:
    """Return names such as p13, p14, ..., continuing from the highest number in use."""
    numbers = (int(name[1:]) for name in used_names if re.fullmatch(r"p[0-9]{1,9}", name))
    first = max([len(used_names), *numbers]) + 1
    return tuple(f"p{number}" for number in range(first, first + count))


def append_points(dataset: Dataset, coordinates: ArrayLike) -> Dataset:
    points = Dataset.from_points(coordinates).points
    check_screen_limits(point_count=len(dataset) + len(points))
    if not len(points):
        return dataset
    extended = replace(
        dataset,
        points=np.vstack([dataset.points, points]),
        names=dataset.names + _make_names(dataset.names, len(points)),
        classes=dataset.classes + ("",) * len(points) if dataset.classes else None,
        source_rows=None if dataset.source_rows is None else np.append(dataset.source_rows, [-1] * len(points)),
    )
    return _mark_as_edited(extended)


def add_points(dataset: Dataset, coordinates: ArrayLike) -> Dataset:
    """Append a point at each free location. A hidden duplicate would change the result."""
    candidates = Dataset.from_points(coordinates)
    _check_dimension(dataset, candidates.points)
    free_points = candidates.points[~_match_coordinates(candidates, dataset.points)]
    return append_points(dataset, list(dict.fromkeys(map(tuple, free_points.tolist()))))


def erase_points(dataset: Dataset, coordinates: ArrayLike) -> Dataset:
    is_erased = _match_coordinates(dataset, coordinates)
    return _mark_as_edited(dataset.take(np.flatnonzero(~is_erased))) if is_erased.any() else dataset


def move_point(dataset: Dataset, origin: Sequence[float], target: Sequence[float]) -> Dataset:
    """Move the last point at `origin` to `target`, unless a point is there already."""
    indices = np.flatnonzero(_match_coordinates(dataset, [origin]))
    if not len(indices) or _match_coordinates(dataset, [target]).any():
        return dataset
    points = dataset.points.copy()
    points[indices[-1]] = target
    return _mark_as_edited(replace(dataset, points=points))


def _check_index(dataset: Dataset, index: int) -> None:
    if not 0 <= index < len(dataset):
        raise ValueError(f"There is no row {index + 1} among {len(dataset):,} points.")


def append_row(dataset: Dataset, cells: Mapping[str, str]) -> Dataset:
    """`cells` holds typed text by column, as for set_cell. Every coordinate is required."""
    axes = make_default_axes(dataset.dimension)
    dataset = append_points(dataset, np.zeros((1, dataset.dimension)))
    for column, text in (dict.fromkeys(axes, "") | dict(cells)).items():
        if text.strip() or column in axes:
            dataset = set_cell(dataset, len(dataset) - 1, column, text)
    return dataset


def delete_row(dataset: Dataset, index: int) -> Dataset:
    _check_index(dataset, index)
    return _mark_as_edited(dataset.take(np.delete(np.arange(len(dataset)), index)))


def set_cell(dataset: Dataset, index: int, column: str, text: str) -> Dataset:
    """Set one point's `name`, `class` or coordinate from typed text. make_default_axes names the coordinates."""
    axes = make_default_axes(dataset.dimension)
    _check_index(dataset, index)
    check_choice("column", column, ("name", *axes, "class"))
    text = text.strip()
    if column == "name":
        names = list(dataset.names)
        names[index] = text or _make_names(names, 1)[0]
        edited = replace(dataset, names=tuple(names))
    elif column == "class":
        classes = list(dataset.classes or [""] * len(dataset))
        classes[index] = text
        edited = replace(dataset, classes=tuple(classes))
    else:
        points = dataset.points.copy()
        try:
            points[index, axes.index(column)] = parse_number(text)
        except ValueError as error:
            raise ValueError(f"Row {index + 1}, {dataset.axis_names[axes.index(column)]}: {error}") from None
        edited = replace(dataset, points=check_points(points))
    return dataset if edited == dataset else _mark_as_edited(edited)


def _find_source_indices(dataset: Dataset, source: Dataset) -> list[int | None]:
    """Return each point's index in the loaded data set `source`, or None for a point that was added."""
    if dataset.source_rows is None or source.source_rows is None:
        return [None] * len(dataset)
    index_by_row = {row: index for index, row in enumerate(source.source_rows.tolist())}
    return [index_by_row.get(row) for row in dataset.source_rows.tolist()]


def rescale_points(dataset: Dataset, old_source: Dataset, new_source: Dataset, digit_count: int) -> Dataset:
    """Convert the edited `dataset` from the units of `old_source` to those of `new_source`, which has the same rows.

    Added and moved points are rounded to `digit_count` significant digits of each axis's span.
    """
    old_spans, new_spans = (np.where(source.spans > 0, source.spans, 1) for source in (old_source, new_source))
    fractions = (dataset.points - old_source.points.min(axis=0)) / old_spans
    points = new_source.points.min(axis=0) + fractions * new_spans
    for axis, span in enumerate(new_spans):
        points[:, axis] = points[:, axis].round(digit_count - 1 - int(np.floor(np.log10(span))))
    for index, source_index in enumerate(_find_source_indices(dataset, old_source)):
        if source_index is not None and (dataset.points[index] == old_source.points[source_index]).all():
            points[index] = new_source.points[source_index]
    return replace(dataset, points=points, axes=new_source.axes)


def relabel_points(dataset: Dataset, old_source: Dataset, new_source: Dataset) -> Dataset:
    """Give `dataset` the names and classes of `new_source`, and keep the edits made since `old_source` was loaded.

    The two sources hold the same rows of one table, read with different name or class columns.
    """
    source_indices = _find_source_indices(dataset, old_source)

    def merge(current: Sequence[str] | None, old: Sequence[str] | None, new: Sequence[str] | None) -> tuple[str, ...]:
        merged = list(current or [""] * len(dataset))
        for index, source_index in enumerate(source_indices):
            if source_index is not None and merged[index] == (old[source_index] if old else ""):
                merged[index] = new[source_index] if new else ""
        return tuple(merged)

    names = list(merge(dataset.names, old_source.names, new_source.names))
    loaded_names = set(new_source.names)
    colliding = [index for index, name in enumerate(names) if source_indices[index] is None and name in loaded_names]
    for index, name in zip(colliding, _make_names(names, len(colliding)), strict=True):
        names[index] = name
    classes = merge(dataset.classes, old_source.classes, new_source.classes)
    return replace(dataset, names=tuple(names), classes=classes if any(classes) else None)
