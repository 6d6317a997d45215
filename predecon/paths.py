"""Where app.py, pages/ and datasets/ are: beside the package in a clone, inside it when installed."""

from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).parent
SITE_DIRECTORY = PACKAGE_DIRECTORY / "site" if (PACKAGE_DIRECTORY / "site").is_dir() else PACKAGE_DIRECTORY.parent
