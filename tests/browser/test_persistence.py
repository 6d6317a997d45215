"""Links, reloads and the browser's storage."""

import json

from playwright.sync_api import expect

from predecon.data.dataset import Dataset
from predecon.data.readers.points import read_dataset
from predecon.data.readers.table import read_table
from predecon.data.scene import Scene
from predecon.data.serialization.link import pack_dataset
from predecon.data.serialization.scene_file import write_scene
from predecon.data.settings import Settings
from tests.support.cases import MANY_POINTS_CSV
from tests.support.driver import Driver


def test_edits_survive_page_switch_reload_and_undone_preset(visit):
    lab = visit()
    lab.select_tool("Add")
    lab.click_at(3, 7)
    lab.wait_until_drawn(points=13)
    lab.open_page("Explore")
    lab.expect_text("The marks are exact")
    lab.open_page("Compare")
    lab.wait_until_drawn(points=13)
    lab.page.reload()
    lab.wait_until_drawn(points=13)
    lab.choose_dataset("Two moons")
    lab.wait_until_drawn(points=300)
    lab.click("Undo")
    lab.wait_until_drawn(points=13, setting="ε = 1, minpts = 3, δ = 0.25, κ = 100")


def test_placed_points_are_listed_in_a_new_tab_until_removed(visit, app):
    lab = visit("/?minpts=2")
    lab.select_tool("Add")
    for x in 2, 3, 4:
        lab.click_at(x, 7)
    lab.wait_until_drawn(points=15)
    lab.choose_dataset("Two moons")
    lab.wait_until_drawn(points=300)
    other = Driver(lab.page.context.new_page())
    other.page.goto(app.url)
    other.choose_dataset("15 points")
    other.wait_until_drawn(points=15, setting="ε = 1, minpts = 2, δ = 0.25, κ = 100")
    other.dataset_button.click()
    expect(other.page.locator(".lab-own-card")).to_have_count(1)
    other.click("Remove The red point (edited)", "Remove for good")
    expect(other.page.locator(".lab-own-card")).to_have_count(0)


def test_full_storage_is_announced_and_drops_nothing(visit):
    lab = visit()
    for count in range(1, 62):
        scene = Scene(Dataset.from_points([[index, count] for index in range(count)]), Settings())
        lab.upload("scene.json", write_scene(scene))
        lab.wait_until_drawn(points=count)
    lab.expect_alert("these points are not being kept")
    lab.press("Escape")
    lab.dataset_button.click()
    expect(lab.page.locator(".lab-own-card")).to_have_count(60)


def test_link_restores_everything_in_another_browser(visit, tmp_path):
    lab = visit("/?order=shuffle:3&delta=1/3")
    lab.select_tool("Add")
    lab.click_at(3, 7)
    lab.wait_until_drawn(points=13)
    lab.press("Home", "c")
    lab.expect_narration("DBSCAN", "starts cluster")
    other = visit(lab.copy_link())
    expect(other.get_narration("PreDeCon")).to_have_text(lab.get_narration("PreDeCon").inner_text())
    scene = lab.export_scene(tmp_path)
    assert other.export_scene(tmp_path) == scene
    assert scene.step.endswith(".expand")


def test_points_too_many_for_a_link_survive_a_reload(visit, tmp_path):
    lab = visit()
    lab.upload("many.csv", MANY_POINTS_CSV)
    lab.wait_until_drawn(points=1500)
    lab.press("Escape")
    lab.enter_text("minpts", "17")
    lab.click("Copy link")
    lab.expect_text("too many for a link")
    assert len(json.loads(lab.download("Scene file", tmp_path).read_text())["points"]) == 1500
    lab.page.reload()
    lab.wait_until_drawn(points=1500)

    other = visit(lab.page.url)
    other.expect_alert("Load their file again")
    other.upload("many.csv", MANY_POINTS_CSV)
    other.wait_until_drawn(points=1500)
    expect(other.get_field("minpts")).to_have_value("17")


def test_session_storage_of_release_1_opens(visit, app):
    dataset = read_dataset(read_table(MANY_POINTS_CSV), "many.csv")
    stored = {
        "predecon-points": json.dumps({"key": dataset.key, "packed": pack_dataset(dataset)}),
        "predecon-scene Two lines meet": "3",
    }
    lab = visit()
    lab.page.evaluate("(stored) => Object.assign(sessionStorage, stored)", stored)
    lab.page.goto(f"{app.url}/?kept={dataset.key}")
    lab.wait_until_drawn(points=1500)
    lab.open_page("The red point")
    lab.expect_text("The variance along each axis")


def test_dragged_parameter_is_stored_with_the_points(visit):
    lab = visit()
    lab.select_tool("Add")
    lab.click_at(3, 7)
    lab.wait_until_drawn(points=13)
    lab.hold_and_move(lab.locate_on_slider("minpts slider", 0.5), lab.locate_on_slider("minpts slider", 0))
    setting = "ε = 1, minpts = 1, δ = 0.25, κ = 100"
    lab.wait_until_drawn(setting=setting)
    lab.page.mouse.up()
    lab.choose_dataset("Two moons")
    lab.wait_until_drawn(points=300)
    lab.choose_dataset("13 points")
    lab.wait_until_drawn(points=13, setting=setting)
