"""A scene is what the screen shows: points, their visiting order, the settings and the step."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from predecon.data.dataset import Dataset
from predecon.data.projection import PROJECTION_OPTIONS, Projection
from predecon.data.settings import Settings

_MAX_CAPTION_LENGTH = 200


def check_order(order: str, dataset: Dataset | None = None) -> str:
    """If a data set is given, the point that `from:NAME` names must exist in it."""
    if not re.fullmatch(r"input|reversed|shuffle:[0-9]{1,9}|from:[^\ud800-\udfff]+", order):
        raise ValueError(f"order must be input, reversed, shuffle:SEED or from:NAME, got “{order[:40]}”.")
    if dataset and order.startswith("from:") and dataset.find_point(name := order.removeprefix("from:")) is None:
        raise ValueError(f"order starts at “{name[:40]}”, but there is no such point.")
    return order


@dataclass(frozen=True)
class Scene:
    dataset: Dataset
    settings: Settings
    order: str = "input"
    step: str = "end"
    projection: Projection = Projection()  # noqa: RUF009 (immutable)
    caption: str = ""

    def with_option(self, name: str, text: str) -> Scene:
        """Return a copy with one setting, the order, the caption, or one of PROJECTION_OPTIONS changed."""
        if name == "order":
            return replace(self, order=check_order(text, self.dataset))
        if name == "caption":
            if len(text) > _MAX_CAPTION_LENGTH:
                raise ValueError(f"caption must have at most {_MAX_CAPTION_LENGTH} characters, got {len(text):,}.")
            return replace(self, caption=" ".join(text.encode(errors="replace").decode().split()))
        if name in PROJECTION_OPTIONS:
            return replace(self, projection=self.projection.with_option(name, text, self.dataset.dimension))
        return replace(self, settings=self.settings.with_changes(**{name: text}))

    def format_extras(self) -> dict[str, str]:
        """Return the projection's options and the caption, where they differ from the default."""
        texts = self.projection.to_texts(self.dataset.dimension)
        return texts | {"caption": self.caption} if self.caption else texts

    def with_dataset(self, dataset: Dataset) -> Scene:
        """Return a copy with these points. `from:NAME` follows a rename, and becomes `input` if its point is gone."""
        order = self.order
        if order.startswith("from:"):
            name = order.removeprefix("from:")
            index = self.dataset.find_point(name)
            if index is not None and np.array_equal(dataset.points, self.dataset.points):
                order = f"from:{dataset.unique_names[index]}"
            elif dataset.find_point(name) is None:
                order = "input"
        projection = self.projection if dataset.dimension == self.dataset.dimension else Projection()
        return replace(self, dataset=dataset, order=order, projection=projection)

    @cached_property
    def ordered_dataset(self) -> Dataset:
        """The points in visiting order, with the included attributes."""
        dataset = self.projection.apply(self.dataset)
        kind, _, detail = self.order.partition(":")
        indices = np.arange(len(dataset))
        match kind:
            case "reversed":
                return dataset.take(indices[::-1])
            case "shuffle":  # RandomState never changes its stream, so links keep their order
                return dataset.take(np.random.RandomState(int(detail)).permutation(indices))
            case "from":
                return dataset.take(np.roll(indices, -(dataset.find_point(detail) or 0)))
            case _:
                return dataset
