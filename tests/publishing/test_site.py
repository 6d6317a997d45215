import hashlib
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from predecon.publishing.downloads import Download, fetch_download
from predecon.publishing.site import INVENTORY_NAME, write_site
from tests.support.cases import WORKED, generate_tie_cases
from tests.support.reference import Reference


def test_republishing_replaces_only_its_own_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write_site(tmp_path, {"index.html": b"1", "old/a/b.js": b"1"})
    write_site(tmp_path, {"index.html": b"2"})
    assert {path.name: path.read_text() for path in tmp_path.iterdir() if path.name != INVENTORY_NAME} == {
        "notes.txt": "mine",
        "index.html": "2",
    }


@pytest.mark.parametrize("was_published", [False, True], ids=["foreign", "edited"])
def test_foreign_file_stops_publishing(tmp_path, was_published):
    if was_published:
        write_site(tmp_path, {"index.html": b"1"})
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match=r"index.html was not written by predecon publish"):
        write_site(tmp_path, {"new.js": b"2", "index.html": b"2"})
    assert ((tmp_path / "index.html").read_text(), (tmp_path / "new.js").exists()) == ("mine", False)


def build_download(code):
    return Download("a.bin", hashlib.sha256(b"expected").hexdigest(), [sys.executable, "-c", code])


def test_download_is_fetched_once(tmp_path):
    assert fetch_download(build_download("open('a.bin', 'w').write('expected')"), tmp_path).read_text() == "expected"
    assert fetch_download(build_download("exit(1)"), tmp_path).read_text() == "expected"


@pytest.mark.parametrize(
    ("download", "message"),
    [
        (build_download("open('a.bin', 'w').write('other')"), "its SHA-256 is not"),
        (build_download("exit('no route')"), "Is there a network\\?\nno route"),
        (Download("a.bin", "", ["missing-npm"]), "missing-npm is needed once"),
    ],
    ids=["wrong-digest", "no-network", "no-npm"],
)
def test_failed_download_names_its_cause(download, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        fetch_download(download, tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.system
def test_site_is_at_most_25_megabytes(site_directory):
    assert sum(path.stat().st_size for path in site_directory.rglob("*")) <= 25e6


def list_exact_cases():
    """Return points and settings: the worked cases, ties on both branches of the tie rule, and dense ties."""
    cases = [(case["points"], run["parameters"]) for case in WORKED.values() for run in case["runs"]]

    @given(generate_tie_cases())
    def collect_case(case):
        points, setting = case
        cases.extend([case, ([*points, [-1234.5678901234567] * len(points[0])], setting)])

    collect_case()
    dense = (np.random.default_rng(1).integers(0, [12, 2], (260, 2)) / 10).tolist()
    cases += [(dense, {"eps": 0.1, "minpts": 45, **weights}) for weights in ({}, {"delta": 0.0025, "kappa": 4})]
    return cases


@pytest.mark.system
def test_engine_in_pyodide_matches_exact_arithmetic(site_directory):
    cases = list_exact_cases()
    [engine_directory] = site_directory.glob("engine-*")
    command = ["node", Path(__file__).with_name("run-engine.js"), engine_directory]
    results = json.loads(subprocess.check_output(command, input=json.dumps(cases), text=True))
    references = [Reference(points, **setting) for points, setting in cases]
    assert len(cases) > 300
    assert results == [[each.labels, each.core, list(map(len, each.weighted))] for each in references]
