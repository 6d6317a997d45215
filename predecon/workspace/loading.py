"""A loaded table with its chosen columns, and the Load pane."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from predecon.analysis.tuning.suggestion import build_suggestion
from predecon.core.parameters import check_choice
from predecon.data.dataset import Dataset
from predecon.data.limits import MAX_SCREEN_ATTRIBUTES
from predecon.data.projection import format_positions, parse_positions
from predecon.data.readers.columns import ColumnSelection, infer_columns
from predecon.data.readers.points import build_dataset, describe_reading
from predecon.data.readers.table import Table
from predecon.data.settings import Settings
from predecon.view.documents.blocks import Block, Paragraph, SettingsButton
from predecon.view.formatting.phrases import format_settings
from predecon.view.payloads.panes import FormField, PanePayload, build_document, list_options

_COLUMN_LABELS = {"x": "x", "y": "y", "name": "Name", "true_class": "True class"}


@dataclass(frozen=True)
class TableSource:
    table: Table
    title: str
    selection: ColumnSelection
    is_standardized: bool = False

    @cached_property
    def raw_dataset(self) -> Dataset:
        return build_dataset(self.table, self.selection, self.title)

    @cached_property
    def dataset(self) -> Dataset:
        return self.raw_dataset.standardize() if self.is_standardized else self.raw_dataset

    @cached_property
    def is_wide(self) -> bool:
        """Whether the table has more than two coordinate columns, which are then chosen as a set, not as x and y."""
        try:
            return len(infer_columns(self.table).coordinates) > 2
        except ValueError:
            return False

    def to_texts(self) -> dict[str, str]:
        """Return the values of the Load pane's fields."""
        selection = self.selection
        columns = {"name": selection.name, "true_class": selection.true_class}
        if not self.is_wide:
            columns |= zip("xy", selection.coordinates, strict=True)
        texts = {name: "" if column is None else str(column) for name, column in columns.items()}
        standardize = "on" if self.is_standardized else ""
        return texts | {"coordinates": format_positions(selection.coordinates), "standardize": standardize}

    def with_changes(self, changes: Mapping[str, str]) -> TableSource:
        texts = self.to_texts() | dict(changes)
        indices = [str(column) for column in range(len(self.table.titles))]
        if self.is_wide:
            coordinates = parse_positions("Coordinates", texts["coordinates"], len(indices))
        else:
            coordinates = tuple(int(check_choice(name, texts[name], indices)) for name in ("x", "y"))
        name, true_class = (
            int(check_choice(key, texts[key], indices)) if texts[key] else None for key in ("name", "true_class")
        )
        selection = ColumnSelection(coordinates, name, true_class)
        return replace(self, selection=selection, is_standardized=bool(texts["standardize"]))

    def describe(self) -> list[str]:
        rows = self.raw_dataset.source_rows
        assert rows is not None
        return describe_reading(self.table, self.selection, rows, "To exclude it, untick it under Load.")


@dataclass
class LoadStatus:
    """The outcome of the last attempt to load something."""

    report: str = ""
    error: str = ""
    rejected_source: TableSource | None = None  # its columns gave an error, but others can still be chosen
    user_settings: Settings | None = None  # the last ones that the user chose before a suggestion replaced them
    suggested_settings: Settings | None = None


def suggest_settings(dataset: Dataset, show: str) -> Settings:
    keywords = build_suggestion(dataset.points, "predecon").parameters.to_keywords()
    if show == "dbscan":
        keywords |= build_suggestion(dataset.points, "dbscan").parameters.to_keywords()
    return Settings().with_changes(show=show, **keywords)


def _build_coordinates_field(source: TableSource) -> FormField:
    titles = source.table.titles
    text = source.to_texts()["coordinates"]
    if len(titles) > MAX_SCREEN_ATTRIBUTES:
        hint = f"Type the positions of up to {MAX_SCREEN_ATTRIBUTES} of the {len(titles):,} columns, such as 1-8, 12."
        is_valid = len(source.selection.coordinates) <= MAX_SCREEN_ATTRIBUTES
        return FormField("coordinates", "Coordinates", "text", text if is_valid else "", target="columns", hint=hint)
    options = list_options({str(position): title for position, title in enumerate(titles, 1)})
    return FormField("coordinates", "Coordinates", "multiple", text, options, "columns")


def _build_column_fields(source: TableSource, offers_standardizing: bool) -> list[FormField]:
    texts = source.to_texts()
    titles = {str(column): title for column, title in enumerate(source.table.titles)}
    form = [_build_coordinates_field(source)] if source.is_wide else []
    for name, label in _COLUMN_LABELS.items():
        if name in texts:
            options = list_options(titles if name in ("x", "y") else {"": "(none)"} | titles)
            form.append(FormField(name, label, "select", texts[name], options, "columns"))
    if offers_standardizing:
        label = "Standardize: the axes' scales differ widely, so the widest would decide every distance"
        form.append(FormField("standardize", label, "checkbox", texts["standardize"], target="columns"))
    return form


def build_load_pane(status: LoadStatus, source: TableSource | None, settings: Settings) -> PanePayload:
    if status.error:
        form = _build_column_fields(status.rejected_source, False) if status.rejected_source else []
        return PanePayload(
            [build_document(f"{status.error} The points on screen are unchanged.", css_class="incorrect")], form
        )
    blocks: list[Block] = []
    if status.report:
        blocks.append(Paragraph(" ".join(source.describe()) if source else "", status.report))
    if status.user_settings and status.user_settings != settings == status.suggested_settings:
        button = SettingsButton(f"Go back to {format_settings(status.user_settings)}", status.user_settings.to_texts())
        blocks.append(
            Paragraph(f"New points get suggested parameters. Now: {format_settings(settings)}.", button=button)
        )
    form = _build_column_fields(source, source.raw_dataset.has_unequal_scales()) if source else []
    return PanePayload([build_document(*blocks)], form)
