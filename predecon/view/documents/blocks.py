"""Explanations as plain text in a few kinds of block. html.py and latex.py write them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class StepButton:
    """Takes the player to a step. It is left out on paper."""

    label: str
    tick: int


@dataclass(frozen=True)
class SettingsButton:
    """Adopts these settings. It is left out on paper."""

    label: str
    settings: dict[str, str]
    color: int | None = None  # of a cluster that it stands for


type Button = StepButton | SettingsButton


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""  # in bold, before the text
    button: Button | None = None


@dataclass(frozen=True)
class TableBlock:
    """The first cell of a row is its header."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | Button]]
    overlays: Sequence[Sequence[Any]] = ()  # by row: Overlay objects, drawn while the pointer is on the row
    highlighted: Sequence[Sequence[bool]] = ()  # by row and cell

    def list_text_rows(self) -> list[list[str]]:
        """Return the header and the rows, with "" for each button."""
        return [[cell if isinstance(cell, str) else "" for cell in row] for row in (self.header, *self.rows)]


@dataclass(frozen=True)
class Details:
    """Collapsed on screen, and left out on paper."""

    summary: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class CodeBlock:
    """Left out on paper."""

    text: str


@dataclass(frozen=True)
class Legend:
    """Texts with their cluster colors, or None for noise. Left out on paper."""

    colors: dict[str, int | None]


type Block = Legend | Heading | Paragraph | TableBlock | Details | CodeBlock
