"""A comparison as Python code."""

import textwrap
from collections.abc import Mapping
from typing import Any

from predecon.analysis.comparison import Comparison
from predecon.core.parameters import format_number


def format_keywords(keywords: Mapping[str, Any]) -> str:
    """Return the arguments as they are written in a call."""
    return ", ".join(
        f"{name}={repr(value) if name == 'metric' else format_number(value)}" for name, value in keywords.items()
    )


def write_snippet(comparison: Comparison) -> str:
    """Return Python that reproduces the result. The points are in visiting order."""
    rows = ", ".join(f"({','.join(map(format_number, row))})" for row in comparison.dataset.points.tolist())
    points = textwrap.fill(
        rows, 64, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False, break_long_words=False
    )
    lines = [f"from predecon import {', '.join(comparison.settings.algorithms)}", "", "points = [", points, "]"]
    for algorithm, run in comparison.run_by_algorithm.items():
        arguments = format_keywords(run.parameters.to_keywords())
        lines += [f"run = {algorithm}(points, {arguments})", "print(run, run.labels.tolist())"]
    return "\n".join(lines) + "\n"
