import os
import subprocess
from pathlib import Path

from predecon.analysis.comparison import Comparison
from predecon.data.scene import Scene
from predecon.view.exports.offline import record_comparison
from predecon.view.figures.colors import ClusterColorAssigner
from predecon.view.payloads.codec import encode_payload
from tests.support.cases import compare_preset


def test_node_unit_tests_pass_on_recorded_traces(tmp_path):
    scenes = {"both": {}, "dbscan": {"show": "dbscan"}, "reversed": {"minpts": 2}}
    for name, changes in scenes.items():
        comparison = compare_preset("red-point", **changes)
        if name == "reversed":
            comparison = Comparison(
                Scene(comparison.dataset, comparison.settings, "reversed").ordered_dataset, comparison.settings
            )
        recording = record_comparison(comparison, ClusterColorAssigner().assign_colors(comparison), "6.core")
        (tmp_path / name).write_bytes(encode_payload(recording))
    files = sorted(Path(__file__).parent.glob("*.test.js"))
    done = subprocess.run(
        ["node", "--test", *files], env=os.environ | {"RECORDINGS": str(tmp_path)}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
