"""Other implementations, each as a function from points and a setting to its time in seconds."""

import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import dbscan
import numpy as np
import sklearn.cluster
from numpy.typing import NDArray

type Timer = Callable[[NDArray[np.float64], dict[str, Any]], float]


def make_timer(cluster: Callable[[NDArray[np.float64], dict[str, Any]], object]) -> Timer:
    def measure_seconds(points: NDArray[np.float64], setting: dict[str, Any]) -> float:
        started = time.perf_counter()
        cluster(points, setting)
        return time.perf_counter() - started

    return measure_seconds


@make_timer
def time_scikit_learn(points: NDArray[np.float64], setting: dict[str, Any]) -> object:
    return sklearn.cluster.DBSCAN(setting["eps"], min_samples=setting["minpts"]).fit(points)


@make_timer
def time_parallel_cpp(points: NDArray[np.float64], setting: dict[str, Any]) -> object:
    return dbscan.DBSCAN(points, eps=setting["eps"], min_samples=setting["minpts"])


@cache
def find_elki_jar() -> str | None:
    """From Debian's package `elki`."""
    return next((str(path) for path in Path("/usr/share/java").glob("elki.jar")), None)


def time_elki(points: NDArray[np.float64], setting: dict[str, Any]) -> float:
    """PreDeCon with a k-d tree: the algorithm's time as ELKI reports it, without reading or indexing."""
    with tempfile.TemporaryDirectory() as directory:
        np.savetxt(Path(directory, "points.txt"), points, "%.6f")
        options = (
            "de.lmu.ifi.dbs.elki.application.KDDCLIApplication -dbc.in points.txt -time "
            "-db.index tree.spatial.kd.SmallMemoryKDTree -algorithm clustering.subspace.PreDeCon "
            "-dbscan.epsilon {eps} -dbscan.minpts {minpts} -predecon.delta {delta} -predecon.kappa {kappa} "
            "-resulthandler DiscardResultHandler -evaluator NoAutomaticEvaluation"
        )
        command = ["java", "-cp", str(find_elki_jar()), *options.format(**setting).split()]
        report = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=True).stdout
    return int(re.findall(r"PreDeCon\.runtime: (\d+) ms", report)[0]) / 1000
