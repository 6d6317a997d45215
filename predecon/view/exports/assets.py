"""The frontend's files, and the plotly.js that comes with the Plotly package."""

import hashlib
import posixpath
import re
from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path

from markupsafe import Markup

from predecon.paths import PACKAGE_DIRECTORY

FRONTEND_DIRECTORY = PACKAGE_DIRECTORY / "frontend"
PLOTLY_NAME = "plotly.min.js"
PAGE_STYLES = ("theme", "document", "controls", "board", "player", "panes", "pages")
_IMPORT = re.compile(r'from "(\.[^"]*\.js)";')


@cache
def list_scripts() -> dict[str, Path]:
    """Return each script by its path relative to the frontend, such as "plot/board.js"."""
    scripts = {
        path.relative_to(FRONTEND_DIRECTORY).as_posix(): path for path in sorted(FRONTEND_DIRECTORY.rglob("*.js"))
    }
    return scripts | {PLOTLY_NAME: Path(str(distribution("plotly").locate_file(f"plotly/package_data/{PLOTLY_NAME}")))}


def bundle_modules(entry_name: str) -> dict[str, str]:
    """Return the source of the module and of all that it imports, each after its imports.

    Names and imports have the form "lab/plot/board.js", because a data or blob URL cannot resolve a relative one.
    """
    modules: dict[str, str] = {}

    def add_module(name: str) -> str:
        def resolve_import(match: re.Match[str]) -> str:
            return f'from "{add_module(posixpath.normpath(posixpath.join(posixpath.dirname(name), match[1])))}";'

        if f"lab/{name}" not in modules:
            modules[f"lab/{name}"] = _IMPORT.sub(resolve_import, list_scripts()[name].read_text("utf-8"))
        return f"lab/{name}"

    add_module(entry_name)
    return modules


@cache
def hash_scripts() -> str:
    """Return a digest that changes whenever a script does, so that browsers may cache them indefinitely."""
    source = b"".join(path.read_bytes() for name, path in list_scripts().items() if name != PLOTLY_NAME)
    return hashlib.sha1(source + version("plotly").encode()).hexdigest()[:10]


@cache
def read_styles(*names: str) -> Markup:
    return Markup("\n".join((FRONTEND_DIRECTORY / "styles" / f"{name}.css").read_text("utf-8") for name in names))
