"""How well the suggested parameters recover the true classes of newly generated data."""

import sys
from pathlib import Path

import numpy as np

from predecon import dbscan, predecon, suggest
from predecon.analysis.metrics import compute_adjusted_rand
from predecon.data.readers.columns import infer_columns
from predecon.data.readers.points import read_points
from predecon.data.readers.table import read_table
from tests.support.labelled import make_labelled_blobs, make_labelled_lines, make_labelled_moons, score_suggestion

FIRST_SEED = 7000  # the suggestions were tuned on seeds below 300
SET_COUNT = 400


def _score_file(path: Path) -> None:
    table = read_table(path.read_bytes())
    layout = infer_columns(table)
    if layout.true_class is None:
        return
    points = read_points(table, layout.coordinates)[0]
    truth = np.unique(table.columns[layout.true_class], return_inverse=True)[1]
    runs = dbscan(points, **suggest(points, "dbscan")), predecon(points, **suggest(points))
    print(f"| {path.name} |", " | ".join(f"{compute_adjusted_rand(truth, run.labels):.2f}" for run in runs), "|")


def main(*files: str) -> None:
    print("| Data | Lowest | 10th percentile | Median | At 0.8 or more | Slowest |\n|---|---|---|---|---|---|")
    suggest(np.eye(5)[:, :2])  # loads the engine
    for make in make_labelled_lines, make_labelled_moons, make_labelled_blobs:
        scores, seconds = np.array([score_suggestion(make, FIRST_SEED + seed) for seed in range(SET_COUNT)]).T
        spread = " | ".join(f"{value:.2f}" for value in np.quantile(scores, [0, 0.1, 0.5]))
        print(
            f"| {make.__name__.removeprefix('make_labelled_')} | {spread} | {(scores >= 0.8).sum()} of "
            f"{SET_COUNT} | {seconds.max():.2f} s |"
        )
    if files:
        print("\n| File | DBSCAN | PreDeCon |\n|---|---|---|")
    for name in files:
        _score_file(Path(name))


if __name__ == "__main__":
    main(*sys.argv[1:])
