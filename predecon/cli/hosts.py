"""Starting the app, and `predecon publish`."""

import argparse
import shlex
from pathlib import Path

lazy from streamlit.web.cli import main as run_streamlit

from predecon.data.scene import Scene
from predecon.data.serialization.scene_file import read_scene
from predecon.paths import SITE_DIRECTORY
lazy from predecon.publishing.site import build_site, write_site
lazy from predecon.ui import sessions


def _read_lecture(paths: list[str]) -> list[Scene]:
    scenes = []
    for path in paths:
        try:
            scenes.append(read_scene(Path(path).read_bytes()))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return scenes


def publish_site(arguments: argparse.Namespace) -> None:
    directory = arguments.output_directory
    files = build_site(_read_lecture(arguments.scene_files))
    write_site(directory, files)
    print(f"Wrote {sum(map(len, files.values())) / 1e6:.1f} MB to {directory}. Copy it to any file host.")
    print(f"To try it here: python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(directory))}")


def serve_app(arguments: argparse.Namespace) -> None:
    if arguments.port is not None and not 0 < arguments.port < 2**16:
        raise ValueError(f"--port must be between 1 and 65535, got {arguments.port}.")
    sessions.lecture[:] = _read_lecture(arguments.scenes)
    options = {"port": arguments.port, "address": arguments.address, "baseUrlPath": arguments.base_path}
    flags = [f"--server.{name}={value}" for name, value in options.items() if value]
    flags.append(f"--server.headless={arguments.no_browser}")
    run_streamlit(["run", str(SITE_DIRECTORY / "app.py"), *flags], prog_name="streamlit")
