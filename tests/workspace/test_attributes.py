"""Scenes with more than two attributes."""

import csv
import io
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings

from predecon import predecon
from predecon.view.lessons.subspaces import build_subspace_lesson
from predecon.view.payloads.codec import encode_payload
from predecon.workspace.commands import AddPoints, AppendRow, DeleteRow, SetCell, SetColumns
from predecon.workspace.requests import (
    ControlsRequest,
    ExerciseRequest,
    ExplanationRequest,
    ExportFormat,
    ExportRequest,
    NewExerciseRequest,
    PaneRequest,
    PrintoutRequest,
    ResultRequest,
    TraceRequest,
)
from tests.support.cases import compare_points, extract_text, generate_tie_cases
from tests.support.client import Client


def get_labels(client):
    return client.workspace.state.get_comparison().predecon.labels.tolist()


def read_pane(client, name):
    return extract_text(client.request_payload(PaneRequest(name=name, choices={})).parts[-1].html)


def test_pasted_points_keep_their_third_coordinate():
    client = Client()
    client.load("A(1,1,1), B(2,1,1), C(3,1,9)")
    client.set_settings(eps="1", minpts="2", kappa="1")
    assert (client.scene.dataset.axes, get_labels(client)) == (("x", "y", "z"), [0, 0, -1])
    assert read_pane(client, "plane") == "Distances use all 3 attributes: x, y and z."
    client.set_settings(attributes="1,2")
    assert get_labels(client) == [0, 0, 0]


def test_result_uses_included_attributes_in_any_plane():
    client = Client(dataset="three-subspaces", attributes="1-2,4,6", plane="6,2")
    expected = predecon(client.scene.dataset.points[:, [0, 1, 3, 5]], 7, 6, 3.9)
    assert get_labels(client) == expected.labels.tolist()
    geometry = client.request_payload(ResultRequest()).panels[1].geometry
    assert [geometry.ellipses[index].is_preferred for index in geometry.ellipse_indices] == expected.preferred[
        :, [3, 1]
    ].tolist()


def test_plane_swaps_and_leaves_an_excluded_attribute():
    client = Client(dataset="iris")
    client.set_settings(up="1")
    assert client.scene.projection.plane == (1, 0)
    client.set_settings(attributes="1,3,4")
    assert client.scene.projection.plane == (2, 0)
    assert client.set_settings(attributes="3") == ["The panels need at least 2 attributes."]
    assert "included attributes" in client.set_settings(across="2")[0]
    assert "positions from 1 to 4" in client.set_settings(plane="1,5")[0]


def test_more_than_32_columns_must_be_chosen():
    client = Client()
    client.load("\n".join(",".join(map(str, row)) for row in np.random.default_rng(0).random((5, 40)).round(2)))
    pane = client.request_payload(PaneRequest(name="load", choices={}))
    assert ("2 to 32 attributes, got 40" in pane.parts[0].html, pane.fields[0].kind) == (True, "text")
    client.send(SetColumns(columns={"coordinates": "3-5, 40"}))
    assert client.scene.dataset.points.shape == (5, 4)


def test_points_are_edited_in_the_table_only():
    client = Client(dataset="pencil-3d", plane="1,3")
    assert "Edit the table" in client.send(AddPoints(coordinates=[[0, 0]]))[0].errors[0]
    client.send(SetCell(index=0, column="z", text="7"), AppendRow(cells={"x": "1", "y": "2", "z": "3"}))
    assert client.scene.dataset.points[[0, -1]].tolist() == [[1, 2, 7], [1, 2, 3]]
    assert client.scene.projection.plane == (0, 2)
    update = client.send(*[DeleteRow(index=0)] * 11)[0]
    assert Client(**update.query).scene.dataset.points.shape == (0, 3)


def test_lambda_has_a_slider_only_above_two_attributes():
    assert list_controls(Client())[-1].name == "kappa"
    assert list_controls(Client(dataset="iris"))[-1].stops == ["1", "2", "3", ""]


def list_controls(client):
    return client.request_payload(ControlsRequest()).controls


def test_explanation_names_the_attribute_that_puts_a_point_out():
    explanation = Client(dataset="pencil-3d").request_payload(ExplanationRequest(name="B"))
    assert "H z, by 3 √(0² + 1² + 3²) = √10" in extract_text(explanation.html)
    assert [overlay.points for overlay in explanation.overlays[0] if overlay.kind == "outside"] == [[7]]


@settings(max_examples=30)
@given(generate_tie_cases(dimensions=(3, 5)))
def test_apparent_neighbors_are_those_of_the_plane_alone(case):
    points, setting = case
    full = compare_points(points, **setting)
    flat = compare_points([point[:2] for point in points], **setting)
    on_screen, actual = (set(each.baseline_run.evidence.list_neighbors(0)) for each in (flat, full))
    assert set(full.apparent_neighbors.list_for_point(0)) == on_screen - actual


def test_titles_are_never_part_of_a_template():
    client = Client()
    client.load("{p},{size},c\n1,5,1\n2.5,1,1\n7,1,2.5\n")
    track = client.request_payload(TraceRequest()).tracks[1]
    assert track.columns["axis1"].texts == ["{size}"]
    assert "{size}" not in "".join(track.phases[1].readout.templates)


def test_subspace_matrix_turns_to_each_clusters_attributes():
    pane = Client(dataset="three-subspaces").request_payload(PaneRequest(name="subspaces", choices={}))
    assert "3,4&#34;}" in pane.parts[1].html
    assert "Cluster 2 100 0% 100% 0% 0% 99% 100%" in extract_text(pane.parts[1].html)


def test_confusion_table_counts_each_class():
    assert "Noise setosa 50 0 0 versicolor 0 50 0 virginica 0 50 0" in read_pane(Client(dataset="iris"), "classes")


@pytest.mark.parametrize("export_format", sorted(set(get_args(ExportFormat.__value__)) - {"gif"}))
def test_export_holds_every_attribute(export_format):
    client = Client(dataset="pencil-3d", plane="3,1")
    text = client.request_payload(ExportRequest(format=export_format)).content.decode("utf-8-sig")
    if export_format.endswith("csv"):
        assert {"variance_z", "weight_z"} <= set(next(csv.reader(io.StringIO(text))))
    else:
        assert {"snippet": "(2,3,4)", "scene": "[2, 3, 4]", "offline_player": "measured in 3 attributes"}[
            export_format
        ] in text


def test_exercise_from_the_scene_asks_for_every_variance():
    client = Client(dataset="pencil-3d")
    packed = client.request_payload(NewExerciseRequest(choices={}, uses_scene=True)).packed
    exercise = client.request_payload(ExerciseRequest(packed=packed))
    assert [field.label for field in exercise.questions[0].inputs][:3] == ["Variance x", "Variance y", "Variance z"]
    solution = client.request_payload(PrintoutRequest(packed=packed, document="solution", format="html"))
    assert "The figure shows only x (across) and y (up)" in solution.content.decode()


def test_lesson_claims_hold():
    lesson = build_subspace_lesson()
    assert encode_payload(lesson)

    def read_scores(content):
        return [float(part.split()[0].lstrip("≈")) for part in extract_text(content.html).split(" scores ")[1:]]

    stops = lesson.slides[2].dial.stops
    assert read_scores(stops[0].content) == [1, 1]
    assert read_scores(stops[-1].content)[0] < 0.1
    assert min(read_scores(stop.content)[1] for stop in stops) > 0.85
    assert read_scores(lesson.slides[5].content)[1] < 0.5
    assert "x2, x5 and x6 keeps 1 of 100" in lesson.slides[4].dial.stops[1].content.html
    assert Client(**stops[4].query).workspace.state.get_comparison().predecon.cluster_count == 3


@pytest.mark.parametrize(
    ("preset_id", "expected"),
    [("pencil-3d", ("y", "z")), ("iris", ("sepal width", "petal length"))],
    ids=["letters", "words"],
)
def test_two_included_attributes_keep_their_names(preset_id, expected):
    client = Client(dataset=preset_id, attributes="2,3", plane="2,3")
    columns = client.request_payload(TraceRequest()).tracks[1].columns
    assert (*columns["axis0"].texts, *columns["axis1"].texts) == expected


def test_projection_survives_standardizing_and_a_removed_column():
    client = Client()
    client.load("a,b,c,d,e\n1.5,2,300,4,1.5\n2,7,100,1,9.5\n9,1,900,3.5,2\n")
    client.set_settings(attributes="2-5", plane="5,3")
    client.send(SetColumns(columns={"standardize": "on"}))
    assert client.scene.format_extras() == {"attributes": "2,3,4,5", "plane": "5,3"}
    client.send(SetColumns(columns={"coordinates": "1,2,3,5"}))
    assert client.scene.format_extras() == {"attributes": "2,3,4", "plane": "4,3"}


def test_exercise_keeps_the_plane():
    client = Client(dataset="pencil-3d", plane="1,3")
    packed = client.request_payload(NewExerciseRequest(choices={}, uses_scene=True)).packed
    exercise = client.request_payload(ExerciseRequest(packed=packed))
    assert (exercise.figure.points.axis_titles, exercise.scene_query["plane"]) == (["x", "z"], "1,3")
