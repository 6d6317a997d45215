import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.support.cases import write_lecture

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site_directory(tmp_path_factory):
    """A site with the test lecture, under a sub-path. The first run fetches Pyodide and NumPy."""
    root = tmp_path_factory.mktemp("host")
    command = [sys.executable, "-m", "predecon", "publish", root / "course" / "lab", *write_lecture(root)]
    subprocess.run(command, check=True)
    return root / "course" / "lab"
