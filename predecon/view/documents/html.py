"""Writing a document as HTML. All text is escaped."""

import json
from collections.abc import Iterable
from itertools import starmap

from markupsafe import Markup, escape

from predecon.view.documents.blocks import (
    Block,
    Button,
    CodeBlock,
    Details,
    Heading,
    Legend,
    Paragraph,
    SettingsButton,
    StepButton,
    TableBlock,
)

_join = Markup().join


def _render_swatch(text: str, color: int | None) -> Markup:
    variable = "muted" if color is None else f"cluster{color}"
    return Markup('<span class="lab-swatch" style="--color: var(--{})">{}</span>').format(variable, text)


def _render_inline(content: str | Button | None) -> str:
    match content:
        case StepButton(label, tick):
            return Markup('<button type="button" data-tick="{}">{}</button>').format(tick, label)
        case SettingsButton(label, settings, color):
            text = label if color is None else _render_swatch(label, color)
            return Markup('<button type="button" data-settings="{}">{}</button>').format(json.dumps(settings), text)
        case _:
            return content or ""


def _render_row(table: TableBlock, index: int) -> Markup:
    name, *cells = table.rows[index]
    highlighted = table.highlighted[index][1:] if table.highlighted else [False] * len(cells)
    attributes = ""
    if table.overlays:
        attributes = f' tabindex="0" data-overlays="{escape(json.dumps(table.overlays[index], default=vars))}"'
    body = "".join(  # Markup.format is slow, and there are many cells
        ('<td class="highlighted">' if is_highlighted else "<td>") + f"{escape(_render_inline(cell))}</td>"
        for cell, is_highlighted in zip(cells, highlighted, strict=True)
    )
    return Markup(f'<tr{attributes}><th scope="row">{escape(_render_inline(name))}</th>{body}</tr>')


def _render_block(block: Block) -> Markup:
    match block:
        case Heading(text):
            return Markup("<h3>{}</h3>").format(text)
        case Paragraph(text, lead, button):
            bold = lead and Markup("<strong>{}</strong> ").format(lead)
            return Markup("<p>{}{} {}</p>").format(bold, text, _render_inline(button))
        case TableBlock(header, rows):
            head = _join(Markup('<th scope="col">{}</th>').format(title) for title in header)
            body = _join(_render_row(block, index) for index in range(len(rows)))
            frame = (
                '<div class="scrollable" tabindex="0"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>'
            )
            return Markup(frame).format(head, body)
        case Legend(colors):
            return Markup('<p class="lab-legend">{}</p>').format(_join(starmap(_render_swatch, colors.items())))
        case CodeBlock(text):
            return Markup('<pre class="scrollable" tabindex="0">{}</pre>').format(text)
        case Details(summary, blocks):
            return Markup("<details><summary>{}</summary>{}</details>").format(
                summary, _join(map(_render_block, blocks))
            )


def render_html(blocks: Iterable[Block], css_class: str = "") -> Markup:
    """`css_class` is a class of document.css."""
    return Markup('<div class="lab-document {}">{}</div>').format(css_class, _join(map(_render_block, blocks)))
