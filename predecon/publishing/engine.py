"""The files that the web worker loads: Pyodide, and one archive of all Python code."""

import io
import re
import tarfile
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution

from predecon.paths import PACKAGE_DIRECTORY, SITE_DIRECTORY
from predecon.publishing.downloads import NUMPY, PYODIDE, fetch_download

# Some file hosts do not serve .mjs as JavaScript.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")},
}
_PURE_DEPENDENCIES = ("attrs", "cattrs", "markupsafe", "typing_extensions")
_UNUSED_IN_NUMPY = re.compile(r"/(tests|f2py|include|_examples|testing)/|_tests\.|\.(pyi|pxd|a|h|c)$")


def _list_python_files() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(fetch_download(NUMPY)) as wheel:
        for name in wheel.namelist():
            if not name.endswith("/") and ("/licenses/" in name or not _UNUSED_IN_NUMPY.search(name)):
                yield name, wheel.read(name)
    for dependency in _PURE_DEPENDENCIES:
        for file in distribution(dependency).files or []:
            if file.suffix == ".py" or "licenses" in file.parts:
                yield file.as_posix(), file.read_binary()
    for path in sorted(PACKAGE_DIRECTORY.rglob("*.py")):
        yield path.relative_to(PACKAGE_DIRECTORY.parent).as_posix(), path.read_bytes()
    for path in sorted((SITE_DIRECTORY / "datasets").iterdir()):
        if path.suffix in (".csv", ".toml"):
            yield f"predecon/site/datasets/{path.name}", path.read_bytes()


def build_engine_files() -> dict[str, bytes]:
    """Return each file by its name. The archive holds the libraries' licences."""
    files = {}
    with tarfile.open(fetch_download(PYODIDE)) as package:
        for source_name, name in _PYODIDE_FILES.items():
            member = package.extractfile(f"package/{source_name}")
            assert member, "the digest has been verified"
            files[name] = member.read()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in _list_python_files():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return files | {"packages.zip": content.getvalue()}
