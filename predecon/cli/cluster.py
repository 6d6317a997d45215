"""`predecon cluster`."""

import argparse
import gc
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from predecon.core.clustering import run_clustering
from predecon.core.parameters import PARAMETERS, Parameters
from predecon.core.runtime.compiler import needs_compilation
from predecon.data.csv_writer import write_csv
from predecon.data.readers.columns import ColumnSelection, find_column, infer_columns
from predecon.data.readers.points import describe_reading, read_points
from predecon.data.readers.table import Table, read_table


def parse_parameters(arguments: argparse.Namespace) -> Parameters:
    texts = {name: text for name in PARAMETERS if (text := getattr(arguments, name)) is not None}
    if "delta" not in texts and any("dbscan" not in PARAMETERS[name].algorithms for name in texts):
        raise ValueError("--kappa and --max-pdim belong to PreDeCon, which needs --delta.")
    return Parameters(**{name: PARAMETERS[name].parse(text) for name, text in texts.items()}, metric=arguments.metric)


def read_input_table(path: str) -> Table:
    return read_table(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes())


def select_columns(table: Table, titles: str | None) -> ColumnSelection:
    if not titles:
        return infer_columns(table)
    return ColumnSelection(tuple(dict.fromkeys(find_column(table, title) for title in titles.split(","))))


def read_reported_points(table: Table, selection: ColumnSelection) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Return the points and their row indices, and say on stderr which columns and rows they come from."""
    points, rows = read_points(table, selection.coordinates)
    for sentence in describe_reading(table, selection, rows, "To exclude it, list the others with --columns."):
        print(sentence, file=sys.stderr)
    return points, rows


def cluster_file(arguments: argparse.Namespace) -> None:
    gc.disable()  # a million rows are a million lists, and none is garbage
    parameters = parse_parameters(arguments)
    table = read_input_table(arguments.file)
    selection = select_columns(table, arguments.columns)
    points, rows = read_reported_points(table, selection)
    if needs_compilation():
        print("Compiling the clustering engine. This happens once.", file=sys.stderr)
    run = run_clustering(points, parameters)

    labels = np.full(len(table), "", object)
    labels[rows] = run.labels
    roles = np.full(len(table), "missing", object)
    roles[rows] = run.roles
    cells = list(table.columns)
    for column in selection.coordinates:
        cells[column] = table.normalize_column(column)
    titles = [f"input_{title}" if title in ("cluster", "role") else title for title in table.titles]
    numeric_columns = (*selection.coordinates, len(cells), len(cells) + 1)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    write_csv(sys.stdout, [*titles, "cluster", "role"], [*cells, labels.tolist(), roles.tolist()], numeric_columns)
    sys.stdout.flush()
