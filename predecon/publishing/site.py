"""Assembling the site, and writing it without touching anyone else's files."""

import gzip
import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from predecon.data.scene import Scene
from predecon.data.serialization.packing import parse_json, prefix_errors
from predecon.data.serialization.schema import validate
from predecon.publishing.engine import build_engine_files
from predecon.publishing.recordings import MAX_LIVE_COORDINATES, build_recordings
from predecon.view.documents.templates import render_template
from predecon.view.exports.assets import PAGE_STYLES, PLOTLY_NAME, list_scripts, read_styles
from predecon.view.payloads.codec import encode_payload
from predecon.workspace.protocol import SiteManifest

INVENTORY_NAME = ".predecon-site.json"  # the digest of each file that was written, by its path


def _hash_content(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _move_to_directory(prefix: str, files: Mapping[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """The directory's name changes with its content, so that a browser's cache never mixes two versions."""
    directory = f"{prefix}-{_hash_content(b''.join(files.values()))[:10]}"
    return directory, {f"{directory}/{name}": content for name, content in files.items()}


def build_site(lecture: Sequence[Scene]) -> dict[str, bytes]:
    """Return each file by its path."""
    engine_directory, engine_files = _move_to_directory("engine", build_engine_files())
    entries, recordings = build_recordings(lecture)
    recording_directory, recording_files = _move_to_directory("recordings", recordings)
    scripts = {name: path.read_bytes() for name, path in list_scripts().items()}
    scripts["plotly.bin"] = gzip.compress(scripts.pop(PLOTLY_NAME), mtime=0)
    script_directory, script_files = _move_to_directory("scripts", scripts)
    manifest = SiteManifest(
        engine_directory=engine_directory,
        engine_bytes=sum(len(content) for name, content in engine_files.items() if not name.endswith(".js")),
        recording_directory=recording_directory,
        recordings=entries,
        lecture_length=len(lecture),
        max_live_coordinates=MAX_LIVE_COORDINATES,
    )
    page = render_template(
        Path(__file__).with_name("index.html.jinja"),
        styles=read_styles(*PAGE_STYLES, "site"),
        manifest=json.loads(encode_payload(manifest)[4:]),
        script_directory=script_directory,
    )
    return engine_files | recording_files | script_files | {"index.html": page.encode()}


def _list_own_files(directory: Path) -> set[str]:
    """Return the paths that an earlier run wrote, and that nobody has changed since."""
    inventory_path = directory / INVENTORY_NAME
    if not inventory_path.exists():
        return set()
    with prefix_errors(str(inventory_path)):
        inventory = validate(parse_json(inventory_path.read_bytes()), dict[str, str])
    return {
        name
        for name, digest in inventory.items()
        if (path := directory / name).is_file()
        and path.resolve().is_relative_to(directory.resolve())
        and _hash_content(path.read_bytes()) == digest
    }


def write_site(directory: Path, files: Mapping[str, bytes]) -> None:
    """Replace an earlier site. If a file in the way is not that site's, raise a ValueError and write nothing."""
    own_names = _list_own_files(directory)
    for name, content in files.items():
        path = directory / name
        is_identical = path.is_file() and path.read_bytes() == content  # as after an interrupted run
        if path.exists(follow_symlinks=False) and name not in own_names and not is_identical:
            raise ValueError(f"{path} was not written by predecon publish, or has been changed. Nothing was written.")
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content)
    inventory = {name: _hash_content(content) for name, content in files.items()}
    (directory / INVENTORY_NAME).write_text(json.dumps(inventory, indent=1), "utf-8")
    for name in own_names - files.keys():
        (directory / name).unlink()
        with suppress(OSError):  # it is not empty
            for parent in Path(name).parents[:-1]:
                (directory / parent).rmdir()
