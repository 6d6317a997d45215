"""The manual's examples."""

import doctest
import re
import shlex
import subprocess
import sys

import pytest

from predecon.data.presets import load_presets
from predecon.data.serialization.scene_file import read_scene
from predecon.paths import SITE_DIRECTORY
from tests.support.cases import read_manual_blocks

PAGES = [SITE_DIRECTORY / "README.md", *sorted((SITE_DIRECTORY / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```pycon" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_command_line_example():
    [block] = read_manual_blocks("python.md", "console")
    command, _, output = block.partition("\n")
    assert (
        subprocess.check_output([sys.executable, "-m", *shlex.split(command)[1:]], cwd=SITE_DIRECTORY, text=True)
        == output
    )


def test_scene_file_example():
    [block] = read_manual_blocks("formats.md", "json")
    assert read_scene(block).dataset.names == ("A", "B", "C")


def test_links_resolve_and_presets_are_listed():
    targets = [
        page.parent / target for page in PAGES for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
    ]
    assert [target for target in targets if not target.exists()] == []
    assert [
        preset_id
        for preset_id in load_presets()
        if f"`{preset_id}`" not in (SITE_DIRECTORY / "docs" / "teaching.md").read_text("utf-8")
    ] == []
