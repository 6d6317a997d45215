import base64
import re

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

from predecon import compare
from predecon.paths import SITE_DIRECTORY
from tests.support.cases import RED_PARAMETERS, RED_POINTS


def test_compare_validates_input():
    assert [run.cluster_count for run in compare(RED_POINTS, **RED_PARAMETERS).runs] == [1, 2]
    assert [run.name for run in compare(RED_POINTS, 1, 3).runs] == ["DBSCAN"]
    with pytest.raises(ValueError, match="2 to 32 attributes, got 33"):
        compare([[1] * 33], **RED_PARAMETERS)


def test_compare_takes_a_data_frame_with_its_column_names(tmp_path):
    frame = pd.DataFrame({"age": [1, 2, 3], "pay": [5, 5, 5], "shoe": [0, 0, 9]})
    player = compare(frame, 1, 2, 0.25, plane=(2, 0))
    assert player.runs[1].labels.tolist() == [0, 0, -1]
    player.save(tmp_path / "a.html")
    blobs = re.findall(r"[A-Za-z0-9+/]{2000,}=*", (tmp_path / "a.html").read_text("utf-8"))
    assert any(b'"axisTitles":["shoe","age"]' in base64.b64decode(blob[:2000]) for blob in blobs)
    with pytest.raises(ValueError, match="plane must be 2 different indices below 3"):
        compare(frame, 1, 2, plane=(1, 1))


def test_example_notebook_runs_and_stays_small():
    notebook = nbformat.read(SITE_DIRECTORY / "examples" / "red_point.ipynb", 4)
    notebook.cells += [nbformat.v4.new_code_cell("compare(points, 1, 3, 0.25)") for _ in range(10)]
    NotebookClient(notebook, timeout=300).execute()
    still, widget = notebook.cells[-1].outputs
    assert base64.b64decode(still.data["image/png"]).startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in widget.data
    assert len(nbformat.writes(notebook)) < 500_000  # with all widgets' state
