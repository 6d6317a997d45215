import base64
import json
import zlib
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predecon.data.dataset import Dataset
from predecon.data.presets import load_presets
from predecon.data.projection import Projection
from predecon.data.scene import Scene
from predecon.data.serialization.link import decode_query, encode_query, pack_dataset
from predecon.data.serialization.scene_file import DatasetRecord, read_scene, write_scene
from predecon.data.settings import Settings
from predecon.exercises.attempts import Attempt, unpack_attempts
from predecon.exercises.exercise import Question, unpack_exercise
from predecon.exercises.solutions import build_tasks
from tests.support.cases import FIXTURES

STORED = Scene(
    Dataset(
        np.array([[0.1, -2], [1e6, 3], [4, 4.5]]), ("Ä", "b & c", "<i>"), ("u", "v", "u"), ("age", "pay"), "Mine", "Ä"
    ),
    Settings("sqrt(10)", "2", "2/3", "9", "1", "euclidean", "predecon"),
    "shuffle:7",
    "2.core",
)


RED = load_presets()["red-point"].scene


def build_query(scene):
    return encode_query(scene, pack_dataset(scene.dataset))


def pack_text(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text)).decode()


STORED_4D = Scene(
    Dataset(np.array([[0.1, -2, 3, 1], [5, 3, 0, 2], [4, 4.5, 7, 3]]), ("A", "B", "C"), axes=("a", "b", "c", "d")),
    Settings("7", "2", "2/3", "9", "2"),
    "reversed",
    "2.core",
    Projection(frozenset({1}), (3, 0)),
)


def test_format_2_fixtures_open_unchanged():
    assert read_scene((FIXTURES / "scene-2.json").read_bytes()) == STORED_4D
    assert decode_query(dict(parse_qsl((FIXTURES / "link-2.txt").read_text().strip()))) == (STORED_4D, [])
    assert STORED_4D.ordered_dataset.plane_points.tolist() == [[3, 4], [2, 5], [1, 0.1]]
    exercise = unpack_exercise((FIXTURES / "practice-link-2.txt").read_text().strip())
    assert (exercise.dataset, exercise.questions) == (STORED_4D.dataset, (Question("weights", "predecon", (1,)),))


@pytest.mark.parametrize(("scene", "version"), [(STORED, 1), (STORED_4D, 2)], ids=["2-D", "4-D"])
def test_scene_is_written_in_the_oldest_format_that_holds_it(scene, version):
    assert json.loads(write_scene(scene))["version"] == version
    assert build_query(scene)["points"].startswith(f"{version}.")
    assert read_scene(write_scene(scene)) == decode_query(build_query(scene))[0] == scene


def test_format_1_fixtures_open_unchanged():
    assert read_scene((FIXTURES / "scene-1.json").read_bytes()) == STORED
    assert decode_query(dict(parse_qsl((FIXTURES / "link-1.txt").read_text().strip()))) == (STORED, [])
    assert STORED.ordered_dataset.names == ("<i>", "b & c", "Ä")
    exercise = unpack_exercise((FIXTURES / "practice-link-1.txt").read_text().strip())
    assert (exercise.dataset, exercise.settings) == (STORED.dataset, STORED.settings)
    assert exercise.questions == (Question("distance", "predecon", (0, 2)), Question("noise", "predecon"))
    tasks = build_tasks(exercise)
    answers = (FIXTURES / "answers-1.txt").read_text().strip()
    assert unpack_attempts(answers, tasks, exercise.dataset.names) == {
        "1": Attempt(["2/3"], True),
        "2": Attempt([["Ä"]], False),
    }


@given(st.lists(st.tuples(st.floats(-1e99, 1e99), st.floats(-1e3, 1e3), st.text(max_size=5)), max_size=8))
def test_points_survive_link_and_file_round_trip(rows):
    scene = replace(
        STORED, dataset=Dataset.from_points([(x + 0.0, y + 0.0) for x, y, _ in rows], [name for *_, name in rows])
    )
    assert read_scene(write_scene(scene)) == scene
    assert decode_query(build_query(scene)) == (scene, [])


def test_invalid_link_parameter_keeps_default():
    scene, errors = decode_query({"eps": "-1", "minpts": "4", "step": "soon", "show": "DBSCAN", "utm": "x"})
    assert scene == replace(RED, settings=replace(RED.settings, minpts="4", show="dbscan"))
    assert ["eps must be" in errors[0], "step must be" in errors[1]] == [True, True]


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        (build_query(STORED)["points"][:-9], "cut short"),
        ("3.abc", "newer"),
        ("abc", "damaged"),
        (pack_text(b'{"points": 3}'), "field 'points' must be a list, got int"),
        (pack_text(b'{"points": [[1, NaN]]}'), "NaN"),
        (pack_text(b"[" * 100_000), "damaged"),
        (pack_text(b" " * 30_000_000), "20 MB"),
    ],
    ids=["truncated", "newer-version", "no-version", "wrong-type", "nan", "deep-nesting", "too-large"],
)
def test_invalid_link_error_names_cause(points, cause):
    scene, [error] = decode_query({"points": points})
    assert scene == RED
    assert cause in error


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer"),
        ({"names": ["a"]}, "field 'names' must be a list of 3 strings, got 1"),
        ({"names": [1, 2, 3]}, r"field 'names\[0\]' must be a string, got int"),
        ({"settings": {"eps": "0"}}, "eps"),
        ({"settings": {"x": "1"}}, "name must be one of"),
    ],
    ids=["newer-version", "name-count", "name-type", "eps", "unknown-setting"],
)
def test_invalid_scene_file_error_names_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        read_scene(json.dumps(json.loads(write_scene(STORED)) | change))


def test_large_dataset_is_replaced_by_key():
    scene = replace(STORED, dataset=Dataset.from_points(np.random.default_rng(0).random((2000, 2))))
    assert "points" not in build_query(scene)
    assert build_query(scene)["kept"] == scene.dataset.key


def test_html_escaped_link_opens_with_its_parameters():
    scene, errors = decode_query(dict(parse_qsl("dataset=moons&amp;eps=2&amp;amp;minpts=7")))
    assert (scene.settings.eps, scene.settings.minpts, errors) == ("2", "7", [])


def test_programming_error_is_not_reported_as_invalid_link(monkeypatch):
    monkeypatch.setattr(DatasetRecord, "to_dataset", lambda record: {}["bug"])
    with pytest.raises(KeyError):
        decode_query(build_query(STORED))
