"""Writing a document as plain text, for a terminal. Buttons and collapsed sections are left out."""

from collections.abc import Iterable

from predecon.view.documents.blocks import Block, Heading, Paragraph, TableBlock


def _render_table(table: TableBlock) -> str:
    rows = table.list_text_rows()
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)


def render_text(blocks: Iterable[Block]) -> str:
    lines = []
    for block in blocks:
        match block:
            case Heading(text):
                lines.append(f"\n{text}")
            case Paragraph(text, lead):
                lines.append(f"{lead} {text}".strip())
            case TableBlock():
                lines.append(_render_table(block))
    return "\n".join(lines)
