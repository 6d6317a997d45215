"""The engine against its peers, as ratios in one run. Files named on the command line are timed too."""

import sys
import tracemalloc
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.peers import Timer, find_elki_jar, make_timer, time_elki, time_parallel_cpp, time_scikit_learn
from predecon import dbscan, predecon, suggest
from predecon.data.readers.columns import infer_columns
from predecon.data.readers.points import read_points
from predecon.data.readers.table import read_table
from tests.support.inputs import Case, make_clustered_6d, make_dense_blobs, make_strips, make_uniform, make_uniform_6d

SEED = 2027  # not one that the engine was tuned on
time_dbscan = make_timer(lambda points, setting: dbscan(points, setting["eps"], setting["minpts"]))
time_predecon = make_timer(lambda points, setting: predecon(points, **setting))


def _measure_best_times(case: Case, timers: list[Timer]) -> list[float]:
    """Run the timers in rotation, so that a slow period of the machine affects all equally."""
    best = [np.inf] * len(timers)
    spent = [0.0] * len(timers)
    for _ in range(15):
        for index, seconds in enumerate(timers):
            if spent[index] < 4:
                elapsed = seconds(*case)
                best[index] = min(best[index], elapsed)
                spent[index] += elapsed + (1 if seconds is time_elki else 0)  # plus Java's start
    return best


def _print_row(title: str, case: Case) -> None:
    peers = {"cpp": time_parallel_cpp}
    if len(case[0]) <= 100_000:  # on a million points in blobs, scikit-learn needs many gigabytes
        peers["sklearn"] = time_scikit_learn
        if find_elki_jar():
            peers["elki"] = time_elki
    plain, weighted, *peer_times = _measure_best_times(case, [time_dbscan, time_predecon, *peers.values()])
    ratios = defaultdict(
        lambda: "–",
        {
            name: f"{seconds / (weighted if name == 'elki' else plain):.1f}"
            for name, seconds in zip(peers, peer_times, strict=True)
        },
    )
    cells = [
        title,
        f"{len(case[0]):,}",
        f"{plain * 1000:.1f}",
        ratios["sklearn"],
        ratios["cpp"],
        f"{weighted * 1000:.1f}",
        ratios["elki"],
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def _measure_peak_megabytes(seconds: Timer, points: NDArray[np.float64], setting: dict[str, Any]) -> float:
    """The compiled code allocates nothing, so tracemalloc sees it all."""
    tracemalloc.start()
    seconds(points, setting)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _print_scaling() -> None:
    print(
        "\n| From 100,000 to 1,000,000 points | DBSCAN time | memory | PreDeCon time | memory |\n|---|---|---|---|---|"
    )
    for make in make_strips, make_dense_blobs, make_uniform:
        small, large = (
            [
                figure
                for ours in (time_dbscan, time_predecon)
                for figure in (_measure_best_times(case, [ours])[0], _measure_peak_megabytes(ours, *case))
            ]
            for case in (make(100_000, SEED), make(1_000_000, SEED))
        )
        print(
            f"| {make.__name__.removeprefix('make_')} |",
            " | ".join(f"{b / a:.1f} ×" for a, b in zip(small, large, strict=True)),
            "|",
        )
    points, setting = make_uniform(20_000, SEED)
    dense_case = points, setting | {"eps": 1000}
    for name, ours in ("DBSCAN", time_dbscan), ("PreDeCon", time_predecon):
        milliseconds = 1000 * _measure_best_times(dense_case, [ours])[0]
        megabytes = _measure_peak_megabytes(ours, *dense_case)
        print(f"\n20,000 points that are all neighbors, {name}: {milliseconds:.0f} ms, {megabytes:.1f} MB", end="")
    print()


def main(*files: str) -> None:
    print(
        "| Data | Points | DBSCAN, ms | × scikit-learn | × `dbscan` | PreDeCon, "
        "ms | × ELKI |\n|---|---|---|---|---|---|---|"
    )
    for make in make_strips, make_dense_blobs, make_uniform:
        for size in 1000, 10_000, 100_000, 1_000_000:
            _print_row(make.__name__.removeprefix("make_"), make(size, SEED))
    for make in make_clustered_6d, make_uniform_6d:
        _print_row(make.__name__.removeprefix("make_").replace("_6d", ", 6-D"), make(20_000, SEED))
    for path in map(Path, files):
        table = read_table(path.read_bytes())
        points = read_points(table, infer_columns(table).coordinates)[0]
        _print_row(path.name, (points, suggest(points)))
    _print_scaling()


if __name__ == "__main__":
    main(*sys.argv[1:])
