"""Touch, at 390 x 720."""

import pytest
from playwright.sync_api import expect


def test_first_screen_has_both_panels_a_narration_and_play(visit_on_phone):
    lab = visit_on_phone()
    for element in *lab.page.locator(".lab-plot").all(), lab.get_narration("PreDeCon"), lab.get_button("Play"):
        expect(element).to_be_in_viewport(ratio=1)
    start, end = (lab.locate_on_slider("δ (delta) slider", fraction) for fraction in (0.25, 1))
    with lab.hold_touch([start], [end]):
        lab.expect_narration("PreDeCon", "finds no cluster")


@pytest.mark.parametrize("tool", [None, "Add", "Erase"])
def test_swipe_over_a_point_only_scrolls(visit_on_phone, tool):
    lab = visit_on_phone()
    if tool:
        lab.select_tool(tool)
    ranges = lab.get_ranges()
    x, y = lab.to_pixels(3, 5)
    with lab.hold_touch([(x, y)], [(x + 10, y - 150)]):
        pass
    expect(lab.dataset_button).not_to_be_in_viewport(ratio=1)
    assert lab.get_ranges() == ranges
    assert "dataset=red-point" in lab.copy_link()


def test_tap_adds_a_point(visit_on_phone):
    lab = visit_on_phone()
    lab.get_button("Edit").tap()
    lab.page.touchscreen.tap(*lab.to_pixels(3, 6))
    lab.wait_until_drawn(points=13)
    lab.expect_narration("DBSCAN", "13 points")


def test_point_cannot_be_dragged_out_of_view(visit_on_phone, tmp_path):
    lab = visit_on_phone()
    lab.select_tool("Move")
    [_, (bottom, _)] = lab.get_ranges()
    x, y = lab.to_pixels(3, 5)
    with lab.hold_touch([(x, y)], [(x, y + 300)]):
        lab.expect_narration("DBSCAN", "1 cluster of 9 points")
    assert bottom < lab.export_scene(tmp_path).dataset.points[2, 1] < 2


def test_two_fingers_zoom(visit_on_phone):
    lab = visit_on_phone()
    [(left, right), _] = lab.get_ranges()
    x, y = lab.to_pixels(4, 5)
    with lab.hold_touch([(x - 20, y), (x + 20, y)], [(x - 60, y), (x + 60, y)]):
        [(new_left, new_right), _] = lab.get_ranges()
    assert (right - left) / (new_right - new_left) > 2


def test_why_and_slides_open_in_view(visit_on_phone):
    lab = visit_on_phone()
    lab.page.touchscreen.tap(*lab.to_pixels(6, 5))
    expect(lab.page.get_by_text("p6 at (6, 5)")).to_be_in_viewport(ratio=1)
    lesson = visit_on_phone("/red-point?slide=6")
    lesson.page.get_by_text("Whose weights").scroll_into_view_if_needed()
    lesson.get_button("Next").tap()
    expect(lesson.page.get_by_text("p6 and p7 disagree")).to_be_in_viewport(ratio=1)
    expect(lesson.page.locator(".lab-plot")).to_be_in_viewport(ratio=1)
