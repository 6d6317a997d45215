from typing import get_args

import numpy as np
import pytest

from predecon.view.lessons.definitions import DEFINITIONS, build_definition_pane
from predecon.view.payloads.codec import encode_payload
from predecon.workspace.commands import (
    AddPoints,
    ClearPoints,
    DeleteRow,
    MovePoint,
    OpenLink,
    Redo,
    SetCell,
    SetColumns,
    SetSettings,
    Undo,
)
from predecon.workspace.protocol import Message, NumberedCommand, ViewUpdate
from predecon.workspace.requests import GalleryRequest, PaneName, PaneRequest, ResultRequest, TraceRequest
from predecon.workspace.workspace import Workspace
from tests.support.client import Client

ADD_ORIGIN = AddPoints(coordinates=[[0, 0]])


def test_undoing_an_edit_keeps_parameters():
    client = Client()
    client.send(ADD_ORIGIN, SetSettings(settings={"eps": "2"}))
    update = client.send(Undo())[0]
    assert (len(client.scene.dataset), client.scene.settings.eps, update.can_undo, update.can_redo) == (
        12,
        "2",
        False,
        True,
    )
    client.send(Redo(), Redo())
    assert len(client.scene.dataset) == 13


def test_undoing_a_load_restores_parameters_and_refits():
    client = Client(eps="2")
    update = client.send(OpenLink(query={"dataset": "moons"}), Undo())[0]
    assert (len(client.scene.dataset), client.scene.settings.eps, update.load_sequence) == (12, "2", 3)


def test_new_edit_discards_redo():
    assert not Client().send(ADD_ORIGIN, Undo(), ClearPoints())[0].can_redo


def test_repeated_and_late_commands_are_ignored():
    client = Client()
    client.send(SetSettings(settings={"eps": "2"}), DeleteRow(index=0), SetSettings(settings={"eps": "3"}))
    client.sequence = 1
    client.send(SetSettings(settings={"eps": "2"}), DeleteRow(index=0))
    assert (len(client.scene.dataset), client.scene.settings.eps, client.workspace.sequence) == (11, "3", 4)


def test_drag_is_one_undo_step():
    client = Client()
    updates = client.send(MovePoint(origin=[6, 5], target=[6, 6], is_final=False), result=ResultRequest())
    assert (updates[1].points.y[5], client.scene.dataset.points[5, 1]) == (6, 5)
    client.send(
        MovePoint(origin=[6, 5], target=[6, 7], is_final=False), MovePoint(origin=[6, 5], target=[6, 7], is_final=True)
    )
    assert client.scene.dataset.points[5].tolist() == [6, 7]
    assert not client.send(Undo())[0].can_undo


def test_new_workspace_restores_scene_from_last_update():
    client = Client(order="reversed", delta="1/3")
    update = client.send(AddPoints(coordinates=np.random.default_rng(0).random((2000, 2)).tolist()))[0]
    restored = Workspace()
    restore = OpenLink(query=update.query, packed_points=update.stored_dataset.packed)
    restored.receive(Message(commands=[NumberedCommand(sequence=update.sequence, command=restore)]))
    assert "kept" in update.query
    assert (restored.state.scene, restored.sequence) == (client.scene, client.workspace.sequence)


def test_invalid_command_reports_error_and_changes_nothing():
    client = Client()
    scene = client.scene
    errors = client.send(SetSettings(settings={"minpts": "2.5"}), SetCell(index=0, column="x", text="a"))[0].errors
    assert ["whole number" in errors[0], errors[1].startswith("Row 1, x")] == [True, True]
    assert client.scene == scene
    assert client.send(Undo())[0].errors == []


def test_unchanged_and_paused_views_are_not_sent():
    client = Client()
    views = {"trace": TraceRequest(), "gallery": GalleryRequest(), "result": ResultRequest()}

    def list_view_ids(updates):
        return [update.view_id for update in updates if isinstance(update, ViewUpdate)]

    assert list_view_ids(client.send(**views)) == ["result", "trace", "gallery"]
    assert list_view_ids(client.send(**views)) == []
    client.workspace.receive(
        Message(commands=[NumberedCommand(sequence=2, command=ADD_ORIGIN)], views=views, paused_views=["trace"])
    )
    assert list_view_ids(client.workspace.iterate_updates()) == ["result"]


def test_changing_name_column_keeps_edits():
    client = Client()
    client.load("name,x,y,code\nA,1,1,k\nB,2,1,l\nC,3,1,m\nD,4,2,n\n")
    client.send(
        DeleteRow(index=0),
        MovePoint(origin=[2, 1], target=[2, 5], is_final=True),
        SetCell(index=1, column="name", text="mine"),
        ADD_ORIGIN,
    )
    client.send(SetColumns(columns={"name": "3"}))
    assert client.scene.dataset.names == ("l", "mine", "n", "p4")
    assert client.scene.dataset.points.tolist() == [[2, 5], [3, 1], [4, 2], [0, 0]]


def test_go_back_offers_the_users_parameters_after_two_loads():
    client = Client(eps="sqrt(10)")
    client.load("1,1\n2,1\n3,1\n")
    client.load("100,1\n200,1\n300,1\n")
    [view, _] = client.send(load=PaneRequest(name="load", choices={}))
    assert "Go back to ε = sqrt(10)," in view.payload.parts[0].html


@pytest.mark.parametrize("name", get_args(PaneName.__value__))
@pytest.mark.parametrize(
    "query",
    [
        {},
        {"metric": "manhattan"},
        {"show": "predecon", "dataset": "line-and-blob"},
        {"kept": "x"},
        {"dataset": "pencil-3d", "plane": "3,1"},
        {"dataset": "iris", "attributes": "2,4"},
    ],
    ids=["default", "manhattan", "predecon", "empty", "3-D", "two-of-four"],
)
def test_every_pane_is_built_and_encoded(name, query):
    [view, _] = Client(**query).send(pane=PaneRequest(name=name, choices={"definition": "core"}))
    assert view.error == ""
    assert encode_payload(view)


@pytest.mark.parametrize("definition", DEFINITIONS)
def test_definition_figure_follows_dragged_point(definition):
    [figure] = build_definition_pane({"definition": definition, "x": "5.5", "y": "4.5"}).parts
    assert (figure.points.x[figure.draggable_point], figure.points.y[figure.draggable_point]) == (5.5, 4.5)
    assert figure.panels[0].caption


def test_noise_definition_shows_a_noise_point():
    assert build_definition_pane({"definition": "roles"}).parts[0].panels[0].caption.startswith("p13 is noise")


TABLE = "name,x,y,id\nA,1,100,1\nB,2,300,2\nC,3,200,3\nD,4,900,4\nE,6,700,6\n"


def test_standardizing_keeps_edits_in_both_directions():
    client = Client()
    client.load(TABLE)
    client.send(DeleteRow(index=0), AddPoints(coordinates=[[2, 900]]), SetCell(index=0, column="name", text="mine"))
    edited = client.scene.dataset
    client.send(SetColumns(columns={"standardize": "on"}))
    points = client.scene.dataset.points
    assert client.scene.dataset.names == edited.names
    assert points[-1].tolist() == pytest.approx([points[0, 0], points[2, 1]], abs=1e-5)
    client.send(SetColumns(columns={"standardize": ""}))
    assert client.scene.dataset == edited


def test_other_coordinate_column_reports_discarded_edits():
    client = Client()
    client.load(TABLE)
    client.send(ADD_ORIGIN, SetColumns(columns={"x": "3"}))
    assert client.scene.dataset.axes == ("id", "y")
    assert "Undo restores them" in client.workspace.state.load_status.report
    client.send(Undo())
    assert client.scene.dataset.points[-1].tolist() == [0, 0]


def test_removing_name_column_gives_no_duplicate_names():
    client = Client()
    client.load(TABLE)
    client.send(DeleteRow(index=0), ADD_ORIGIN, SetColumns(columns={"name": ""}))
    assert client.scene.dataset.names == ("p2", "p3", "p4", "p5", "p6")


def test_undo_clears_column_error():
    client = Client()
    client.load(TABLE)
    client.send(SetColumns(columns={"x": "0"}))
    assert client.workspace.state.load_status.error
    client.send(Undo())
    assert not client.workspace.state.load_status.error


def test_start_point_follows_rename_and_resets_on_deletion():
    client = Client(order="from:p6")
    client.send(SetCell(index=5, column="name", text="R"))
    assert client.scene.order == "from:R"
    client.send(Undo())
    assert client.scene.order == "from:p6"
    client.send(DeleteRow(index=5))
    assert client.scene.order == "input"


def test_corrected_file_keeps_visiting_order():
    client = Client()
    client.load(TABLE)
    client.send(SetSettings(settings={"order": "reversed"}))
    client.load(TABLE.replace("900", "800"))
    assert client.scene.order == "reversed"


def test_link_without_points_keeps_parameters_for_a_renamed_file():
    client = Client(kept="0" * 20, eps="0.77")
    client.load(TABLE)
    assert (len(client.scene.dataset), client.scene.settings.eps) == (5, "0.77")


def test_negative_zero_keeps_dataset_key_in_link():
    client = Client()
    client.load("x,y\n-0.00,1.5\n2,3\n")
    assert Client(**client.send(SetSettings(settings={}))[0].query).scene.dataset == client.scene.dataset
