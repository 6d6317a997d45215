from itertools import pairwise

from playwright.sync_api import expect


def test_twenty_fast_clicks_give_twenty_points(visit, tmp_path):
    lab = visit()
    ranges = lab.get_ranges()
    lab.click("Edit", "Clear")
    lab.expect_text("Click to place points")
    coordinates = [[x, y] for x in range(1, 6) for y in range(2, 6)]
    for pixel in [lab.to_pixels(x + 0.2, y - 0.1) for x, y in coordinates]:
        lab.page.mouse.click(*pixel)
    lab.wait_until_drawn(points=20)
    assert lab.get_ranges() == ranges
    assert lab.export_scene(tmp_path).dataset.points.tolist() == coordinates


def test_each_tool_and_undo(visit, tmp_path):
    lab = visit()
    lab.select_tool("Move")
    lab.drag((1, 5), (1, 7))
    lab.select_tool("Erase")
    lab.click_at(7, 2)
    lab.select_tool("Line")
    lab.drag((2, 2), (5, 2))
    lab.wait_until_drawn(points=15)
    lab.select_tool("Spray")
    lab.drag((2, 3), (4, 3))
    expect(lab.page.locator(".lab-player")).not_to_have_attribute("data-points", "15")
    lab.click("Undo", "Undo")
    lab.wait_until_drawn(points=11)
    lab.click("Redo")
    lab.wait_until_drawn(points=15)
    points = lab.export_scene(tmp_path).dataset.points.tolist()
    assert (points[0], points[-5:]) == ([1, 7], [[7, 3], [2, 2], [3, 2], [4, 2], [5, 2]])


def test_meeting_lines_and_double_click_add_no_duplicates(visit, tmp_path):
    lab = visit()
    lab.select_tool("Line")
    lab.drag((1, 2), (3, 2))
    lab.drag((3, 2), (3, 4))
    lab.click("Add", "Snap")
    lab.page.mouse.dblclick(*lab.to_pixels(2.3, 7.1))
    assert len(lab.export_scene(tmp_path).dataset) == 12 + 5 + 1
    lab.open_page("Explore")
    lab.open_page("Compare")
    expect(lab.get_button("Snap")).to_have_attribute("aria-pressed", "false")


def test_table_edits_by_keyboard(visit, tmp_path):
    lab = visit()
    lab.open_tab("Points")
    lab.get_field("Row 1, name").fill("first")
    lab.press("Tab")
    lab.page.keyboard.type("-2.75\n")
    lab.expect_narration("DBSCAN", "11 points")
    lab.get_field("New x").fill("1/2")
    lab.enter_text("New y", "3")
    lab.wait_until_drawn(points=13)
    dataset = lab.export_scene(tmp_path).dataset
    assert (dataset.names[0], dataset.points[[0, -1]].tolist()) == ("first", [[-2.75, 5], [0.5, 3]])
    assert lab.get_ranges()[0][0] < -2.75


def test_crowded_names_do_not_overlap(visit):
    lab = visit()
    lab.upload("a.csv", "name,x,y\nA,0,0\nB,5,5\nC,5.03,5\nD,5.06,5\nE,10,10\n")
    lab.wait_until_drawn(points=5)
    names = lab.page.locator(".lab-names").first.locator(".textpoint")
    expect(names).to_have_text(["A", "B", "C", "D", "E"])
    boxes = [name.bounding_box() for name in names.all()[1:4]]
    assert all(abs(a["x"] - b["x"]) > 8 or abs(a["y"] - b["y"]) > 10 for a, b in pairwise(boxes))
    lab.press("Escape")
    lab.click(*["Zoom in"] * 8)
    expect(names).to_have_text(["B", "C", "D"])
