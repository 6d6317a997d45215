"""Named 2-D points, as the screen shows them."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from predecon.core.validation import check_points
from predecon.data.limits import check_screen_dimension

DEFAULT_TITLE = "Your points"
MAX_SMALL_POINTS = 50  # up to this size, names are drawn and values are printed exactly


type Plane = tuple[int, int]  # the attributes on the horizontal and the vertical axis
DEFAULT_PLANE: Plane = (0, 1)


def make_default_axes(dimension: int) -> tuple[str, ...]:
    if dimension <= 3:
        return ("x", "y", "z")[:dimension]
    return tuple(f"x{number}" for number in range(1, dimension + 1))


def compute_locations(points: NDArray[np.float64]) -> NDArray[np.complex128]:
    """Return one number per row, for sorting and matching. It is exact in 2-D, and otherwise a hash."""
    scaled = points * np.pi ** (np.arange(points.shape[1]) // 2 / 7)
    return scaled[:, ::2].sum(axis=1) + 1j * scaled[:, 1::2].sum(axis=1)


def make_default_names(count: int) -> tuple[str, ...]:
    return tuple(f"p{number}" for number in range(1, count + 1))


@dataclass(frozen=True, eq=False)
class Dataset:
    points: NDArray[np.float64]  # shape (n, d)
    names: tuple[str, ...]
    classes: tuple[str, ...] | None = None  # the true classes; "" where unknown
    axes: tuple[str, ...] = ("x", "y")  # the attributes' titles
    title: str = DEFAULT_TITLE
    red_name: str = ""  # the name of the point that is drawn in red

    source_rows: NDArray[np.intp] | None = None  # each point's row in the table that it was loaded from, or -1
    plane: Plane = DEFAULT_PLANE  # set by Projection.apply, and not stored
    has_excluded_axes: bool = False  # likewise

    @classmethod
    def from_points(cls, points: ArrayLike, names: list[str] | tuple[str, ...] | None = None) -> Dataset:
        checked = check_points(points)
        check_screen_dimension(checked.shape[1])
        if names is not None and len(names) != len(checked):
            raise ValueError(f"There are {len(names)} names for {len(checked)} points.")
        texts = make_default_names(len(checked)) if names is None else tuple(map(str, names))
        return cls(checked, texts, axes=make_default_axes(checked.shape[1]))

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def key(self) -> str:
        """A digest of the stored fields. Links contain it, so its value must never change."""
        metadata = json.dumps([self.names, self.classes, self.axes, self.title, self.red_name])
        if self.plane != DEFAULT_PLANE:
            metadata += str(self.plane)
        return hashlib.sha256(self.points.tobytes() + metadata.encode()).hexdigest()[:20]

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and self.key == other.key

    @property
    def is_small(self) -> bool:
        return len(self) <= MAX_SMALL_POINTS

    @property
    def dimension(self) -> int:
        return len(self.axes)

    @cached_property
    def axis_names(self) -> tuple[str, ...]:
        """What sentences call the attributes: their titles if those are distinct, but x and y in plain 2-D data."""
        is_ambiguous = self.axes[0] in ("y", "z") or self.axes[1] in ("x", "z")
        is_plain = self.dimension == 2 and not self.has_excluded_axes and not is_ambiguous
        if is_plain or len(set(self.axes)) < self.dimension:
            return make_default_axes(self.dimension)
        return self.axes

    @cached_property
    def plane_points(self) -> NDArray[np.float64]:
        """Shape (n, 2): the coordinates on screen."""
        return self.points.take(self.plane, axis=1)

    @cached_property
    def spans(self) -> NDArray[np.float64]:
        return np.ptp(self.points, axis=0) if len(self) else np.zeros(self.dimension)

    @cached_property
    def class_labels(self) -> NDArray[np.intp] | None:
        """The true classes as integers of shape (n,), or None unless every point has a class."""
        if not self.classes or not all(self.classes):
            return None
        return np.unique(self.classes, return_inverse=True)[1]

    @cached_property
    def is_true_noise(self) -> NDArray[np.bool_]:
        """Whether each point's class is one of the usual names for noise."""
        return np.array([name.lower() in ("noise", "outlier", "-1") for name in self.classes or ()], bool)

    @cached_property
    def unique_names(self) -> tuple[str, ...]:
        """The names, with " #2", " #3", ... appended to each repetition."""
        counts = Counter[str]()
        names = []
        for name in self.names:
            counts[name] += 1
            names.append(name if counts[name] == 1 else f"{name} #{counts[name]}")
        return tuple(names)

    def find_point(self, name: str) -> int | None:
        """Return the index of the point with that unique name, or else of the first that differs only in case."""
        for candidate in name, name.strip():
            if candidate in self.unique_names:
                return self.unique_names.index(candidate)
        folded_name = name.strip().casefold()
        return next((index for index, own in enumerate(self.unique_names) if own.casefold() == folded_name), None)

    @cached_property
    def red_index(self) -> int | None:
        return self.names.index(self.red_name) if self.red_name and self.red_name in self.names else None

    def take(self, indices: NDArray[np.intp]) -> Dataset:
        """Return the data set of the points at these indices, in that order."""
        positions = indices.tolist()
        return replace(
            self,
            points=self.points[indices],
            names=tuple(self.names[index] for index in positions),
            classes=tuple(self.classes[index] for index in positions) if self.classes and positions else None,
            source_rows=None if self.source_rows is None else self.source_rows[indices],
        )

    def has_unequal_scales(self) -> bool:
        deviations = self.points.std(axis=0)
        return bool(deviations.max() > 5 * deviations[deviations > 0].min(initial=np.inf))

    def standardize(self) -> Dataset:
        """Return a copy in which each axis has mean 0 and standard deviation 1."""
        deviations = self.points.std(axis=0)
        points = (self.points - self.points.mean(axis=0)) / np.where(deviations > 0, deviations, 1)
        return replace(self, points=points.round(6), axes=tuple(f"{title} (standardized)" for title in self.axes))
