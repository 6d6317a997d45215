"""Fetching the pinned Pyodide and NumPy once, through the user's own npm and pip."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_dir

_TIMEOUT_SECONDS = 600


class Download(NamedTuple):
    file_name: str
    sha256: str
    command: list[str]  # saves the file in the working directory


PYODIDE = Download(
    "pyodide-315.0.0-alpha.2.tgz",
    "b4a12d58491af4e3fa4e4f19e79ba22aba972b55ecccf25a37903e1141c57dec",
    ["npm", "pack", "pyodide@315.0.0-alpha.2", "--ignore-scripts", "--fetch-retries=1"],
)
NUMPY = Download(
    "numpy-2.6.0-cp315-cp315-pyemscripten_2026_5_wasm32.whl",
    "dd1fc9f29e3d170e3b291e3d73cdf77093d1cf31ed91fa3d227df0c2ad9abd5b",
    [
        *(sys.executable, "-m", "pip", "download", "numpy==2.6.0", "--no-deps", "--only-binary=:all:", "--retries=1"),
        *("--platform=pyemscripten_2026_5_wasm32", "--python-version=3.15"),
    ],
)


def _has_digest(path: Path, sha256: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256


def fetch_download(download: Download, cache_directory: Path | None = None) -> Path:
    """Return the verified file in the cache, or raise a ValueError that says why it cannot be fetched."""
    path = (cache_directory or Path(user_cache_dir("predecon"), "downloads")) / download.file_name
    if _has_digest(path, download.sha256):
        return path
    program, *arguments = download.command
    executable = shutil.which(program)
    if not executable:
        raise ValueError(f"{program} is needed once, to fetch {download.file_name}. Install Node.js, which has it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    print(f"Fetching {download.file_name}. This happens once.", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=path.parent) as directory:
        try:
            subprocess.run(
                [executable, *arguments], cwd=directory, capture_output=True, check=True, timeout=_TIMEOUT_SECONDS
            )
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            details = (error.stderr or b"").decode(errors="replace").strip()[-400:]
            raise ValueError(f"{download.file_name} could not be fetched. Is there a network?\n{details}") from None
        fetched = Path(directory, download.file_name)
        if not _has_digest(fetched, download.sha256):
            raise ValueError(f"{download.file_name} was fetched, but its SHA-256 is not {download.sha256}.")
        return fetched.replace(path)
