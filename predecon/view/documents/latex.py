"""Writing a document as LaTeX. All text is escaped."""

import re
import unicodedata
from collections.abc import Iterable

from predecon.view.documents.blocks import Block, Heading, Paragraph, TableBlock

_ESCAPES = (
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
    | {
        "<": "$<$",
        ">": "$>$",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "-": r"\mbox{-}",
        "\n": " ",
        "\u00a0": "~",
    }
    | {"≤": r"$\le$", "≥": r"$\ge$", "≈": r"$\approx$", "→": r"$\to$", "·": r"$\cdot$", "²": "$^2$", "√": r"$\surd$"}
    | {
        "−": r"\mbox{$-$}",
        "…": r"\dots{}",
        "“": "``",
        "”": "''",
        "’": "'",
        "–": "--",
        "—": "---",
        "€": r"\texteuro{}",
        "°": r"\textdegree{}",
    }
    | {"ε": r"$\varepsilon$", "ο": "o"}
)
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma "
    "sigma tau upsilon phi chi psi omega"
)
_ESCAPES = {chr(ord("α") + index): f"$\\{name}$" for index, name in enumerate(_GREEK.split())} | _ESCAPES
# A longer radicand keeps its brackets instead of a bar, under which no line can break.
_ROOT = re.compile(r"√(?:\(([\d.·²+/ ]{1,24})\)|(\d+(?:\.\d+)?))")
_TEXT_WIDTH = 112  # in characters of a table


def _escape_character(character: str) -> str:
    """A character that pdfLaTeX's fonts lack is printed as its code point. No line breaks after a minus sign."""
    if character in _ESCAPES:
        return _ESCAPES[character]
    is_latin = character <= "ž" and character not in "ĦħĸĿŀŉŦŧ" and unicodedata.name(character, "").startswith("LATIN")
    return character if is_latin or " " <= character <= "~" else f"{{[}}U+{ord(character):04X}{{]}}"


def escape_latex(text: str) -> str:
    parts = _ROOT.split(text)
    out = ["".join(map(_escape_character, parts[0]))]
    for bracketed, bare, rest in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        radicand = (bracketed or bare).replace("·", r"\cdot ").replace("²", "^{2}{}")
        out += [f"$\\sqrt{{{radicand}}}$", *map(_escape_character, rest)]
    return "".join(out).replace("$$", "${}$")


def _render_table(table: TableBlock) -> str:
    """Columns get width by their longest word, and what is left by their longest cell."""
    rows = table.list_text_rows()
    columns = list(zip(*rows, strict=True))
    min_widths = [max(len(word) for cell in column for word in [*cell.split(), ""]) + 2.5 for column in columns]
    natural_widths = [
        max(min_width, max(map(len, column[1:]), default=0) + 2.5, min(len(column[0]), 22))
        for min_width, column in zip(min_widths, columns, strict=True)
    ]
    stretch = min(max(_TEXT_WIDTH - sum(min_widths), 0) / max(sum(natural_widths) - sum(min_widths), 1), 1)
    widths = [
        min_width + stretch * (natural_width - min_width)
        for min_width, natural_width in zip(min_widths, natural_widths, strict=True)
    ]
    full = max(sum(widths), _TEXT_WIDTH)
    layout = "".join(
        rf">{{\raggedright\arraybackslash}}p{{\dimexpr{width / full:.3f}\linewidth-6pt}}" for width in widths
    )
    head, *body = (" & ".join(map(escape_latex, row)) + r" \\" for row in rows)
    lines = [
        r"{\footnotesize",
        rf"\begin{{longtable}}[l]{{{layout}}}",
        head,
        r"\hline\endhead",
        *body,
        r"\end{longtable}}",
    ]
    return "\n".join(lines)


def render_latex(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(text):
                parts.append(f"\\subsection*{{{escape_latex(text)}}}")
            case Paragraph(text, lead):
                bold = f"\\textbf{{{escape_latex(lead)}}} " if lead else ""
                parts.append(bold + escape_latex(text))
            case TableBlock():
                parts.append(_render_table(block))
    return "\n\n".join(parts)
