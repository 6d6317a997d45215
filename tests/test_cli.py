import csv
import io
import signal
import subprocess
import sys

import numpy as np
import pytest

from predecon.cli import main
from predecon.paths import SITE_DIRECTORY
from tests.support.cases import FILE_CASES, FIXTURES

RED_POINT_FILE = str(SITE_DIRECTORY / "datasets" / "red-point.csv")


@pytest.fixture
def run_cluster(monkeypatch, capfd):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["predecon", "cluster", *arguments])
        monkeypatch.setattr("gc.disable", lambda: None)
        monkeypatch.setattr("signal.signal", lambda *_: None)
        main()
        return capfd.readouterr().out.splitlines()

    return run


def test_delta_selects_predecon(run_cluster):
    assert run_cluster(RED_POINT_FILE, "--eps", "1", "--minpts", "3")[6] == "p6,6,5,0,core"
    lines = run_cluster(RED_POINT_FILE, "--eps", "sqrt(1)", "--minpts", "3", "--delta", "1/4")
    assert (lines[0], lines[6], lines[7]) == ("name,x,y,cluster,role", "p6,6,5,0,border", "p7,7,5,1,core")


def test_columns_option_selects_coordinates(run_cluster):
    assert run_cluster(RED_POINT_FILE, "--eps", "0.5", "--minpts", "7", "--columns", "Y")[1] == "p1,1,5,0,core"


def test_names_are_escaped_in_output(run_cluster, tmp_path):
    (tmp_path / "a.csv").write_text("name,x,y\n=1+1,-1,2\nb,1,2\n")
    assert run_cluster(str(tmp_path / "a.csv"), "--eps", "1", "--minpts", "2")[1] == "'=1+1,-1,2,-1,noise"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.csv", "--eps", "1"], "missing.csv"),
        ([RED_POINT_FILE, "--eps", "0"], "eps must be greater than 0"),
        ([RED_POINT_FILE, "--eps", "__import__('os')"], "not a number"),
        ([RED_POINT_FILE, "--eps", "1", "--kappa", "4"], "needs --delta"),
        ([RED_POINT_FILE, "--eps", "1", "--delta", "1", "--metric", "manhattan"], "Euclidean"),
        ([RED_POINT_FILE, "--eps", "1", "--columns", "z"], "no column “z”"),
    ],
    ids=["missing-file", "zero-eps", "code-as-eps", "kappa-without-delta", "metric", "unknown-column"],
)
def test_error_exits_with_message(run_cluster, arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        run_cluster(*arguments, "--minpts", "3")


def test_standard_input_is_read():
    command = [sys.executable, "-m", "predecon", "cluster", "-", "--eps", "1", "--minpts", "2"]
    done = subprocess.run(command, input=b"x;y\n0,5;0\n1,5;0\n", capture_output=True, check=True)
    assert done.stdout.decode().split() == ["x,y,cluster,role", "0.5,0,0,core", "1.5,0,0,core"]


@pytest.mark.parametrize("name", FILE_CASES["files"])
def test_example_file_gives_expected_clusters_or_a_warning(name, monkeypatch, capfd):
    monkeypatch.setattr(sys, "argv", ["predecon", "cluster", str(FIXTURES / "files" / name), "--eps=0.5", "--minpts=2"])
    monkeypatch.setattr("gc.disable", lambda: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    main()
    output, messages = capfd.readouterr()
    rows = [(row["cluster"], row["role"]) for row in csv.DictReader(io.StringIO(output))]
    assert messages.startswith("Coordinates: ")
    if FILE_CASES["files"][name].startswith("Ambiguous"):
        assert "may be a class. To exclude it, list the others with --columns" in messages
    else:
        assert [int(cluster) for cluster, _ in rows[:6]] == FILE_CASES["clusters"]
        assert rows[6:] == ([("", "missing")] if name == "missing-rows.csv" else [])


def test_interrupt_ends_the_command_without_traceback(tmp_path):
    np.savetxt(tmp_path / "a.csv", np.random.default_rng(0).random((150_000, 2)), "%.5f", ",")
    command = [sys.executable, "-m", "predecon", "cluster", tmp_path / "a.csv", "--eps=9", "--minpts=2", "--delta=1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline().startswith("Coordinates")
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == -signal.SIGINT
