import subprocess
import sys

from predecon.core.runtime.compiler import hash_sources


def test_import_loads_no_heavy_library():
    check = (
        "from predecon import dbscan; import sys; dbscan([[0]], 1, 1); "
        "print({'streamlit', 'plotly', 'pandas', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_view_and_workspace_import_no_streamlit():
    code = (
        "import sys; from predecon import compare; import predecon.workspace.workspace; "
        "print('streamlit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_cache_key_covers_subpackages(tmp_path):
    (tmp_path / "search").mkdir()
    (tmp_path / "search" / "grid.py").write_text("a = 1")
    before = hash_sources(tmp_path)
    (tmp_path / "search" / "grid.py").write_text("a = 2")
    assert hash_sources(tmp_path) != before
