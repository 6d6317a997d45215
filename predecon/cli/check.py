"""`predecon check`. It exits with 1 unless the check passes."""

import argparse
import inspect
import os
import runpy
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from predecon.checking.checks import check_implementation, check_labels, describe_exception
from predecon.checking.report import Report, format_input
from predecon.cli.cluster import parse_parameters, read_input_table, read_reported_points, select_columns
from predecon.core.clustering import predecon
from predecon.core.parameters import PARAMETERS, parse_number
from predecon.data.readers.columns import find_column


def _parse_label(text: str) -> object:
    """-1 and -1.0 are one label, and so are Noise and noise."""
    with suppress(ValueError):
        number = parse_number(text)
        return int(number) if number.is_integer() else number
    return text.strip().casefold()


def _load_function(path: Path, name: str) -> Callable[..., Any]:
    path.read_bytes()  # a missing file gets the usual message
    sys.path.insert(0, str(path.parent))  # for the student's other modules
    sys.argv = [str(path)]
    try:
        with redirect_stdout(sys.stderr):
            namespace = runpy.run_path(str(path), run_name=path.stem)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{path} could not be loaded. {describe_exception(error)}") from None
    if not callable(function := namespace.get(name)):
        raise ValueError(f"{path} has no function “{name}”.")
    return function


def _infer_algorithm(function: Callable[..., Any], name: str) -> str:
    """By the name if it tells, and otherwise by whether the function takes five arguments."""
    if "dbscan" in name.lower() and "predecon" not in name.lower():
        return "dbscan"
    try:
        inspect.signature(function).bind(*range(5))
    except TypeError:
        return "dbscan"
    return "predecon"


def _check_function(arguments: argparse.Namespace) -> Report:
    path, _, name = arguments.file.rpartition(":")
    if not path or not name.isidentifier():
        raise ValueError("Give FILE.py:FUNCTION, or a data file with --labels, --eps and --minpts.")
    if not 0 < arguments.timeout <= 86_400:
        raise ValueError(f"--timeout must be above 0 and at most 86400 seconds, got {arguments.timeout:g}.")
    predecon([[0, 0]], 1, 1, 1).evidence.statistics  # noqa: B018 (compiling the engine is not the student's time)
    activity = "while the file was being loaded."
    output = sys.stdout
    function: Callable[..., Any]

    def stop_process() -> None:
        print(f"Failed. Timeout after {arguments.timeout:g} s, {activity}", file=output, flush=True)
        os._exit(1)  # the student's code may never return

    def call_function(points: Any, *values: float) -> Any:
        nonlocal activity
        activity = f"on this input:\n\n{format_input(points, dict(zip(PARAMETERS, values, strict=False)))}"
        return function(points, *values)

    watchdog = threading.Timer(arguments.timeout, stop_process)
    watchdog.start()
    try:
        function = _load_function(Path(path), name)
        noise_label = _parse_label(arguments.noise_label)
        if isinstance(noise_label, str):
            noise_label = arguments.noise_label
        algorithm = arguments.algorithm or _infer_algorithm(function, name)
        return check_implementation(call_function, algorithm, noise_label=noise_label)
    finally:
        watchdog.cancel()


def _check_file(arguments: argparse.Namespace) -> Report:
    if arguments.eps is None or arguments.minpts is None:
        raise ValueError("--labels needs --eps and --minpts.")
    parameters = parse_parameters(arguments)
    if arguments.algorithm not in (None, parameters.algorithm):
        raise ValueError("With --labels, --delta decides the algorithm: give it for PreDeCon, and omit it for DBSCAN.")
    table = read_input_table(arguments.file)
    label_column = find_column(table, arguments.labels)
    roles = ["class" if column == label_column else role for column, role in enumerate(table.roles)]
    table = replace(table, roles=roles)
    points, rows = read_reported_points(table, select_columns(table, arguments.columns))
    labels = [_parse_label(table.columns[label_column][row]) for row in rows]
    return check_labels(points, labels, **vars(parameters), noise_label=_parse_label(arguments.noise_label))  # type: ignore[arg-type]


def run_check(arguments: argparse.Namespace) -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    report = _check_file(arguments) if arguments.labels else _check_function(arguments)
    print(report)
    if not report.passed:
        sys.exit(1)
