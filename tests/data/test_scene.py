from dataclasses import replace

from predecon.data.edits import add_points, erase_points, move_point
from predecon.data.presets import load_presets

RED_SCENE = load_presets()["red-point"].scene


def test_visiting_orders():
    assert replace(RED_SCENE, order="reversed").ordered_dataset.names[:2] == ("p12", "p11")
    assert replace(RED_SCENE, order="from:P11").ordered_dataset.names[:3] == ("p11", "p12", "p1")


def test_edits_keep_other_names():
    erased = erase_points(RED_SCENE.dataset, [[2, 5]])
    moved = move_point(add_points(erased, [[0, 0]]), [1, 5], [9, 9])
    assert (moved.names[:2], moved.names[-1]) == (("p1", "p3"), "p13")
    assert moved.points[[0, -1]].tolist() == [[9, 9], [0, 0]]


def test_tools_never_put_two_points_at_one_location():
    added = add_points(RED_SCENE.dataset, [[1, 5], [0, 0], [0, 0]])
    assert added.points[12:].tolist() == [[0, 0]]
    assert move_point(added, [0, 0], [2, 5]) == added
