"""A pane: form fields above a list of parts. The frontend's Pane renders any of them the same way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from predecon.core.parameters import PARAMETERS
from predecon.view.documents.blocks import Block, Paragraph
from predecon.view.documents.html import render_html
from predecon.view.figures.charts import ChartPayload
from predecon.view.figures.panels import FigurePayload, PanelPayload, PointsPayload

type HeldShape = Literal["ball", "ellipse"]  # what is drawn while a parameter's slider is held


def get_held_shape(name: str) -> HeldShape:
    return "ball" if "dbscan" in PARAMETERS[name].algorithms else "ellipse"


@dataclass(frozen=True)
class Option:
    value: str
    label: str


@dataclass(frozen=True)
class FormField:
    """Its value is text. A checkbox has "on" or "", and a multiple choice joins its values with commas."""

    name: str
    label: str
    kind: Literal["select", "radio", "multiple", "checkbox", "slider", "text"]
    value: str
    options: Sequence[Option] = ()
    # A choice stays in the browser and returns with each request. The other two are sent as commands.
    target: Literal["choices", "settings", "columns"] = "choices"
    prefix: str = ""  # put before the typed text
    hint: str = ""


@dataclass(frozen=True)
class DocumentPayload:
    html: str
    type: Literal["document"] = "document"


@dataclass(frozen=True)
class SweepStop:
    label: str
    caption: str
    settings: dict[str, str] | None = None  # adopted when the slider reaches it
    figure: FigurePayload | None = None


@dataclass(frozen=True)
class SweepPayload:
    label: str
    stops: list[SweepStop]
    current_index: int | None  # None leaves the slider where it is
    marked_indices: list[int]
    chart: ChartPayload
    note: str
    shape: HeldShape | None = None
    type: Literal["sweep"] = "sweep"


@dataclass(frozen=True)
class SlideContent:
    html: str
    panels: list[PanelPayload]
    points: PointsPayload | None = None  # None stands for the slides' own


@dataclass(frozen=True)
class Prediction:
    options: list[str]
    correct_index: int
    solution: SlideContent


@dataclass(frozen=True)
class DialStop:
    label: str
    content: SlideContent
    query: dict[str, str]  # the scene to continue with


@dataclass(frozen=True)
class Dial:
    label: str
    stops: list[DialStop]
    first_index: int
    storage_name: str = "dial"  # under which the browser remembers the position


@dataclass(frozen=True)
class Slide:
    title: str
    content: SlideContent
    bounds: list[float] | None = None
    prediction: Prediction | None = None
    dial: Dial | None = None
    scrubber_label: str = ""  # with it, a slider scrubs the slide's transition


@dataclass(frozen=True)
class SlidesPayload:
    slides: list[Slide]
    points: PointsPayload | None = None  # None stands for the scene's points
    type: Literal["slides"] = "slides"


type PanePart = DocumentPayload | FigurePayload | ChartPayload | SweepPayload | SlidesPayload


@dataclass(frozen=True)
class PanePayload:
    parts: Sequence[PanePart]
    fields: Sequence[FormField] = ()


def _to_blocks(content: Iterable[str | Block]) -> list[Block]:
    return [Paragraph(part) if isinstance(part, str) else part for part in content]


def build_document(*content: str | Block, css_class: str = "") -> DocumentPayload:
    return DocumentPayload(render_html(_to_blocks(content), css_class))


def build_slide_content(panel: PanelPayload, *content: str | Block) -> SlideContent:
    return SlideContent(render_html(_to_blocks(content)), [panel])


def list_options(labels: Mapping[str, str]) -> list[Option]:
    return [Option(value, label) for value, label in labels.items()]


def build_choice_field(
    choices: Mapping[str, str],
    name: str,
    label: str,
    labels: Mapping[str, str],
    default: str = "",
    kind: Literal["select", "radio", "slider"] = "select",
) -> FormField:
    """The field's value is the user's choice if that is among `labels`, else the default, else the first option."""
    value = next(candidate for candidate in (choices.get(name), default, *labels) if candidate in labels)
    return FormField(name, label, kind, value or "", list_options(labels))
