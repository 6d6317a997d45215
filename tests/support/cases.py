"""Inputs that several test files share."""

import json
import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import numpy as np
from bs4 import BeautifulSoup
from hypothesis import strategies as st

from predecon import dbscan, predecon
from predecon.analysis.comparison import Comparison
from predecon.data.dataset import Dataset
from predecon.data.presets import load_presets
from predecon.data.scene import Scene
from predecon.data.serialization.scene_file import write_scene
from predecon.data.settings import Settings
from predecon.paths import SITE_DIRECTORY
from predecon.view.documents.html import render_html

FIXTURES = Path(__file__).parents[1] / "fixtures"
WORKED = {case["name"]: case for case in json.loads((FIXTURES / "worked.json").read_text())}

FILE_CASES = json.loads((FIXTURES / "files" / "expected.json").read_text())

MANY_POINTS_CSV = "x,y\n" + "\n".join(f"{x:.6f},{y:.6f}" for x, y in np.random.default_rng(0).normal(size=(1500, 2)))
RED_POINTS = WORKED["red-point"]["points"]
RED_PARAMETERS = {"eps": 1, "minpts": 3, "delta": 0.25, "kappa": 100}


def run_algorithm(points, setting):
    return (predecon if "delta" in setting else dbscan)(points, **setting)


@st.composite
def generate_tie_cases(draw, dimensions=(1, 2, 2, 2, 3, 5)):
    """Points on a decimal grid, with a setting for either algorithm that sits on ties."""
    unit = Decimal(draw(st.sampled_from(["1", "0.1", "0.03", "0.007", "250"])))
    origin = Decimal(draw(st.sampled_from(["0", "-0.3", "5400000.1"])))
    axes = draw(st.sampled_from(dimensions))
    cell = st.lists(st.integers(0, 6 if axes < 3 else 2), min_size=axes, max_size=axes)
    size = draw(st.integers(1, 30))
    points = [
        [float(origin + unit * step) for step in point] for point in draw(st.lists(cell, min_size=size, max_size=size))
    ]
    setting = {"eps": float(unit * draw(st.sampled_from([1, 2, 3, 5]))), "minpts": draw(st.integers(1, 6))}
    if draw(st.booleans()):
        setting["delta"] = float(unit**2 * Decimal(draw(st.sampled_from(["0", "0.2", "0.25", "0.5", "1", "2"]))))
        setting["kappa"] = draw(st.sampled_from([1, 2.25, 4, 9, 100]))
        setting["max_pdim"] = draw(st.sampled_from([None, None, 1, 2]))
    else:
        setting["metric"] = draw(st.sampled_from(["euclidean", "manhattan", "chebyshev"]))
    return points, setting


def compare_points(points, names=None, **settings):
    return Comparison(Dataset.from_points(points, names), Settings().with_changes(**settings))


def compare_preset(preset_id, **changes):
    scene = load_presets()[preset_id].scene
    return Comparison(scene.dataset, scene.settings.with_changes(**changes))


def extract_text(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


def read_manual_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (SITE_DIRECTORY / "docs" / page).read_text("utf-8"), re.DOTALL)


def render_text(blocks):
    return extract_text(render_html(blocks))


def write_lecture(directory):
    """Return the paths of three scene files: a preset in mid-run, own points, and points too many for a site."""
    red = load_presets()["red-point"].scene
    own = Scene(Dataset.from_points([[0, 0], [1, 0], [2, 0], [5, 5]]), Settings())
    many = Scene(Dataset.from_points(np.random.default_rng(0).normal(size=(1500, 2))), Settings(eps="0.2"))
    scenes = [replace(red, step="6.core", caption="Is <b>p6</b> core?"), replace(own, caption="Your turn"), many]
    paths = [directory / f"{number}.json" for number in range(len(scenes))]
    for path, scene in zip(paths, scenes, strict=True):
        path.write_text(write_scene(scene), "utf-8")
    return paths
