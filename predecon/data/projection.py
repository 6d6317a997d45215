"""Which attributes the distances are measured in, and which two of them the panels show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from predecon.data.dataset import DEFAULT_PLANE, Dataset, Plane

PROJECTION_OPTIONS = ("attributes", "plane", "across", "up")


def parse_positions(name: str, text: str, count: int) -> tuple[int, ...]:
    """Read positions from 1, such as "1-3, 7". Return distinct indices from 0, in the order given."""
    indices: dict[int, None] = {}
    for part in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text))):
        match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= count:
            raise ValueError(f"{name} must be positions from 1 to {count}, such as 1-2, got “{part[:40]}”.")
        indices |= dict.fromkeys(range(int(match[1]) - 1, int(match[2] or match[1])))
    return tuple(indices)


def format_positions(indices: Sequence[int]) -> str:
    return ",".join(str(index + 1) for index in indices)


@dataclass(frozen=True)
class Projection:
    """Indices refer to the scene's data set. The plane's attributes are never excluded."""

    excluded: frozenset[int] = frozenset()
    plane: Plane = DEFAULT_PLANE

    def list_included(self, dimension: int) -> list[int]:
        return [axis for axis in range(dimension) if axis not in self.excluded]

    def with_option(self, name: str, text: str, dimension: int) -> Projection:
        """`name` is one of PROJECTION_OPTIONS. Choosing one axis's attribute for the other swaps the two."""
        if dimension == 2:
            raise ValueError(f"{name} needs points with more than 2 attributes.")
        indices = parse_positions(name, text, dimension)
        if name == "attributes":
            if len(indices) < 2:
                raise ValueError("The panels need at least 2 attributes.")
            spare = iter(sorted(set(indices) - set(self.plane)))
            across, up = (axis if axis in indices else next(spare) for axis in self.plane)
            return Projection(frozenset(range(dimension)) - set(indices), (across, up))
        expected_count = 2 if name == "plane" else 1
        if len(indices) != expected_count or self.excluded & set(indices):
            raise ValueError(f"{name} must be {expected_count} of the included attributes, got “{text[:40]}”.")
        across, up = self.plane
        if name == "across":
            return replace(self, plane=(indices[0], across if indices[0] == up else up))
        if name == "up":
            return replace(self, plane=(up if indices[0] == across else across, indices[0]))
        return replace(self, plane=(indices[0], indices[1]))

    def to_texts(self, dimension: int) -> dict[str, str]:
        """Return the options that differ from the default, in the order in which they must be applied."""
        texts = {}
        if self.excluded:
            texts["attributes"] = format_positions(self.list_included(dimension))
        if self.plane != DEFAULT_PLANE:
            texts["plane"] = format_positions(self.plane)
        return texts

    def apply(self, dataset: Dataset) -> Dataset:
        """Return the data set of the included attributes. If there are two, they take the plane's order."""
        if self == Projection():
            return dataset
        included = self.list_included(dataset.dimension)
        if len(included) == 2:
            included = list(self.plane)
        across, up = map(included.index, self.plane)
        axes = tuple(dataset.axes[axis] for axis in included)
        points = dataset.points.take(included, axis=1)
        return replace(dataset, points=points, axes=axes, plane=(across, up), has_excluded_axes=bool(self.excluded))

    def transfer(self, old_columns: Sequence[int], new_columns: Sequence[int]) -> Projection:
        """Return the same choices for other coordinate columns of one table, as far as those still hold them."""
        dimension = len(new_columns)
        if dimension == 2:
            return Projection()
        excluded_columns = {old_columns[axis] for axis in self.excluded}
        included = [axis for axis, column in enumerate(new_columns) if column not in excluded_columns]
        if len(included) < 2:
            return Projection()
        kept = [new_columns.index(old_columns[axis]) for axis in self.plane if old_columns[axis] in new_columns]
        across, up, *_ = dict.fromkeys([*kept, *included])
        return Projection(frozenset(range(dimension)) - set(included), (across, up))
