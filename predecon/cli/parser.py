"""The `predecon` command."""

import argparse
import os
import signal
import sys
from pathlib import Path

from predecon.core.parameters import ALGORITHMS, METRICS, PARAMETERS
lazy from predecon.cli.check import run_check
lazy from predecon.cli.cluster import cluster_file
lazy from predecon.cli.homework import write_exercises
lazy from predecon.cli.hosts import publish_site, serve_app


def _add_clustering_options(command: argparse.ArgumentParser, is_required: bool) -> None:
    for name, parameter in PARAMETERS.items():
        flag = f"--{name.replace('_', '-')}"
        command.add_argument(flag, required=is_required and name in ("eps", "minpts"), help=parameter.help)
    command.add_argument("--metric", choices=METRICS, type=str.lower, default="euclidean", help="for DBSCAN")
    command.add_argument("--columns", metavar="A,B", help="the coordinates, by title or by position from 1")


def _add_check_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE.py:FUNCTION | DATA")
    command.add_argument("--algorithm", choices=ALGORITHMS, type=str.lower, help="default: by the function's signature")
    command.add_argument("--timeout", type=float, default=30, metavar="SECONDS", help="for a function; default: 30")
    command.add_argument("--noise-label", default="-1", metavar="LABEL", help="default: -1")
    command.add_argument("--labels", metavar="COLUMN", help="the column of DATA that holds the result")
    _add_clustering_options(command, is_required=False)


def _add_exercise_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--output-directory", required=True, type=Path, metavar="DIR")
    size = command.add_mutually_exclusive_group(required=True)
    size.add_argument("--count", type=int, help="the number of variants")
    size.add_argument("--roster", type=Path, metavar="FILE", help="a name on each line; each gets a variant")
    command.add_argument("--seed", default="1", help="default: 1")
    command.add_argument("--algorithm", choices=["both", *ALGORITHMS], type=str.lower, default="both")
    command.add_argument("--metric", choices=METRICS, type=str.lower, default="euclidean", help="for DBSCAN alone")
    command.add_argument("--points", type=int, default=12, help="8 to 20; default: 12")
    command.add_argument("--questions", metavar="A,B", help="of core, weights, distance, reachable, noise, clusters")
    command.add_argument("--features", metavar="A,B", help="what must occur: differ, rescued, shared")


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("predecon", description="Without a command, start PreDeCon Lab.")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--address", help="default: this machine only. 0.0.0.0 serves the local network")
    parser.add_argument("--base-path", help="the sub-path behind a proxy, such as lab")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--scenes", nargs="+", default=[], metavar="SCENE.json", help="show these as a lecture")
    subparsers = parser.add_subparsers(dest="command")
    command = subparsers.add_parser(
        "publish", help="write a static site", description="Write a site that any plain file host can serve."
    )
    command.add_argument("output_directory", metavar="OUTPUT_DIRECTORY", type=Path)
    command.add_argument("scene_files", nargs="*", metavar="SCENE.json", help="a lecture, in this order")
    command = subparsers.add_parser(
        "cluster",
        help="cluster a file and print CSV",
        description="Print the file's rows with their cluster and role. Runs PreDeCon if --delta is given, "
        "else DBSCAN. Values such as 2/3 and 'sqrt(10)' are understood.",
    )
    command.add_argument(
        "file", metavar="FILE", help="CSV, TSV, text, ARFF or xlsx, gzipped or not; - for standard input"
    )
    _add_clustering_options(command, is_required=True)
    _add_check_options(subparsers.add_parser("check", help="check an implementation, or a file of its labels"))
    _add_exercise_options(subparsers.add_parser("exercises", help="write sheets, solutions and a key for a class"))
    return parser


def main() -> None:
    arguments = _build_parser().parse_args()
    if arguments.command:
        # Python's own handler waits for compiled code to return, and then prints a traceback.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        match arguments.command:
            case "cluster":
                cluster_file(arguments)
            case "check":
                run_check(arguments)
            case "exercises":
                write_exercises(arguments)
            case "publish":
                publish_site(arguments)
            case _:
                serve_app(arguments)
    except BrokenPipeError:  # `| head` has read enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"predecon: {error.filename or 'error'}: {error.strerror}.")
    except ValueError as error:
        sys.exit(f"predecon: {error}")
