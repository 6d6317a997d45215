"""The command line, and the work that Python does ahead for Explore and the exports."""

import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from predecon.analysis.comparison import Comparison
from predecon.analysis.tuning.sweep import choose_grid_axes, evaluate_grid
from predecon.data.dataset import Dataset
from predecon.data.settings import Settings
from predecon.view.exports.offline import write_offline_player
from predecon.view.payloads.sweep import Sweep
from tests.support.inputs import make_strips


def _print_time(title: str, work: Callable[[], object]) -> None:
    print(f"| {title} | {np.median(timeit.repeat(work, number=1, repeat=3)):.2f} s |", flush=True)


def _build_comparison(size: int) -> Comparison:
    points, setting = make_strips(size, seed=size)
    return Comparison(Dataset.from_points(points), Settings().with_changes(**setting))


def main() -> None:
    print("| Task | Median of 3 |\n|---|---|")
    with tempfile.TemporaryDirectory() as directory:
        for size in 100, 100_000, 1_000_000:
            path = Path(directory, "points.csv")
            np.savetxt(path, make_strips(size, seed=size)[0], "%.6f", ",", header="x,y", comments="")
            command = [sys.executable, "-m", "predecon", "cluster", str(path), "--eps=1", "--minpts=8", "--delta=0.05"]
            _print_time(
                f"`predecon cluster`, {size:,} rows",
                partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True),
            )
    thousand = _build_comparison(1000)
    for across, up in ("eps", "delta"), ("minpts", "delta"):
        axes = choose_grid_axes(across, up, thousand.dataset, thousand.settings)
        title = f"A map of {across} and {up}, {len(axes[0][1])} × {len(axes[1][1])} cells, 1,000 points"
        _print_time(title, partial(evaluate_grid, axes, "predecon", thousand.dataset, thousand.settings))
    for size in 300, 2000, 20_000:
        _print_time(f"Working out the eps sweep, {size:,} points", partial(Sweep, "eps", _build_comparison(size)))
    print(
        f"\nThe offline player of 300 points: {len(write_offline_player(_build_comparison(300)).encode()) / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    main()
