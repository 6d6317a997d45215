"""Jinja2 environments that escape every value which is not Markup."""

from functools import cache
from pathlib import Path
from typing import Any

lazy from jinja2 import Environment, FileSystemLoader, StrictUndefined

from predecon.view.documents.latex import escape_latex


@cache
def _create_environment(directory: Path, is_latex: bool) -> Environment:
    options: dict[str, Any] = {
        "loader": FileSystemLoader(directory),
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "keep_trailing_newline": True,
    }
    if not is_latex:
        return Environment(autoescape=True, **options)
    return Environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        finalize=lambda value: escape_latex(value) if type(value) is str else value,
        **options,
    )


def render_template(path: Path, **context: Any) -> str:
    """A template named *.tex.jinja is LaTeX, with <<value>> and <% statement %>. Any other is HTML or SVG."""
    return _create_environment(path.parent, ".tex" in path.suffixes).get_template(path.name).render(context)
