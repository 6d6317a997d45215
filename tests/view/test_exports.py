import csv
import io
from dataclasses import replace

import pytest

from predecon.analysis.comparison import Comparison
from predecon.data.readers.points import read_dataset
from predecon.data.readers.table import read_table
from predecon.view.exports.gif import GifBuilder
from predecon.view.exports.offline import write_offline_player
from predecon.view.exports.snippet import write_snippet
from predecon.view.exports.tables import write_result_csv, write_steps_csv
from tests.support.cases import compare_points, compare_preset


def parse_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_result_csv_has_both_algorithms_and_reloads():
    comparison = compare_preset("red-point")
    data = write_result_csv(comparison)
    assert list(parse_rows(data)[6].values()) == [
        "p7",
        "7",
        "5",
        "0",
        "core",
        "1",
        "core",
        "0.25",
        "0.5",
        "100.0",
        "1.0",
    ]
    assert read_dataset(read_table(data), "The red point") == replace(comparison.dataset, red_name="")


def test_csv_escapes_formulas():
    plain = compare_points([[0, 0], [-1, 0]], ["=cmd()", "@a"], minpts=2)
    comparison = Comparison(replace(plain.dataset, axes=("+x", "y")), plain.settings)
    cells = [
        cell
        for make in (write_result_csv, write_steps_csv)
        for row in parse_rows(make(comparison))
        for pair in row.items()
        for cell in pair
    ]
    assert "'=cmd()" in cells
    assert [cell for cell in cells if cell.startswith(("=", "@", "+"))] == []


def test_unusual_names_survive_csv_round_trip():
    names = ("-b", "# a", "a;=1+1", "b\n=1+1")
    data = write_result_csv(
        compare_points([[0, 0], [1, 0], [2, 0], [3, 0]], [name.replace("\n", "\r") for name in names])
    )
    assert b";=" not in data
    assert read_dataset(read_table(data), "").names == names


def test_steps_csv_has_one_row_per_event():
    comparison = compare_preset("red-point")
    rows = parse_rows(write_steps_csv(comparison))
    assert len(rows) == sum(len(list(run.events())) for run in comparison.runs)
    assert [(row["core"], row["points"]) for row in rows if row["step"] == "6.core"] == [
        ("yes", "p5; p6; p7"),
        ("no", "p5; p6"),
    ]


@pytest.mark.parametrize(
    "changes",
    [{"eps": "sqrt(2)", "delta": "1/3", "max_pdim": 1}, {"metric": "manhattan"}],
    ids=["predecon", "manhattan"],
)
def test_snippet_reproduces_result(changes, capsys):
    comparison = compare_preset("crossing-lines", **changes)
    exec(write_snippet(comparison), {})
    assert capsys.readouterr().out.splitlines() == [f"{run} {run.labels.tolist()}" for run in comparison.runs]


def test_exports_omit_hidden_algorithm():
    comparison = compare_preset("red-point", show="dbscan")
    assert b"predecon" not in (write_result_csv(comparison) + write_steps_csv(comparison)).lower()
    assert "predecon(" not in write_snippet(comparison)


@pytest.mark.parametrize("eps", [1, 100])
def test_offline_player_is_at_most_6_mb(eps):
    assert len(write_offline_player(compare_preset("crossing-lines", eps=eps)).encode()) <= 6_000_000


def test_damaged_gif_frame_raises_error():
    with pytest.raises(ValueError, match="damaged"):
        GifBuilder().add_frame(b"no image", 100)
