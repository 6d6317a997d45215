"""The result as a small PNG, for a notebook that is read without a kernel or a browser's scripts."""

import io
import re

import numpy as np
lazy from PIL import Image, ImageDraw, ImageFont

from predecon.analysis.comparison import Comparison
from predecon.view.exports.assets import read_styles
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.figures.styles import COLOR_COUNT
from predecon.view.formatting.numbers import format_count

_SIDE = 380  # of a panel, in pixels
_MARGIN = 20
_OVERSAMPLING = 2


def render_still(comparison: Comparison) -> bytes:
    """Core points are dots, border points are rings, and noise is crosses."""
    theme = dict(re.findall(r"--(\w+): light-dark\((#\w+)", read_styles("theme")))
    palette = [*(theme[f"cluster{index}"] for index in range(COLOR_COUNT)), theme["muted"]]
    side = _SIDE * _OVERSAMPLING
    margin = _MARGIN * _OVERSAMPLING
    points = comparison.dataset.plane_points
    if len(points):
        center = (points.min(axis=0) + points.max(axis=0)) / 2
        points = (points - center) / (np.ptp(points, axis=0).max() or 1) * [1, -1] * (side - 4 * margin) + side / 2
    radius = np.clip(70 / np.sqrt(len(points) + 1), 1.5, 10)
    image = Image.new("RGB", (side * len(comparison.runs), side), theme["paper"])
    canvas = ImageDraw.Draw(image)
    colorings = ClusterColorAssigner().assign_colors(comparison)
    for panel, (algorithm, run) in enumerate(comparison.run_by_algorithm.items()):
        left = panel * side
        title = f"{run.name}: {format_count(run.cluster_count, 'cluster')}"
        canvas.text((left + margin, 4), title, theme["ink"], ImageFont.load_default(0.75 * margin))
        canvas.rectangle((left + margin, margin, left + side - margin, side - margin), outline=theme["rule"], width=2)
        colors = colorings[algorithm].point_colors
        for (x, y), role, color in zip((points + np.array([left, 0])).tolist(), run.roles, colors, strict=True):
            if role == "noise":
                for slope in 0.7 * radius, -0.7 * radius:
                    canvas.line((x - 0.7 * radius, y - slope, x + 0.7 * radius, y + slope), palette[color], 2)
            else:
                canvas.circle((x, y), radius, palette[color] if role == "core" else None, palette[color], 3)
    output = io.BytesIO()
    image.reduce(_OVERSAMPLING).quantize(64).save(output, "PNG")
    return output.getvalue()
