"""The screen follows the hand before it is released."""

import pytest
from playwright.sync_api import expect

_DELAY_MESSAGES = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (this.url.includes("lab-socket")) window.labSocket = this;
    setTimeout((copy) => this.readyState === 1 && send.call(this, copy), 400, data.slice());
  };
}"""


@pytest.mark.parametrize("path", ["/", "/?step=6.core", "/explore"], ids=["result", "mid-run", "explore"])
def test_clusterings_follow_a_held_slider(visit, path):
    lab = visit(path)
    lab.hold_and_move(lab.locate_on_slider("δ (delta) slider", 0.25), lab.locate_on_slider("δ (delta) slider", 1))
    lab.wait_until_drawn(setting="ε = 1, minpts = 3, δ = 1, κ = 100")
    expect(lab.page.locator(".lab-panel").last).to_contain_text("0 clusters")
    expect(lab.page.locator(".lab-panel").last.locator(".lab-overlays path").first).to_be_visible()


def test_clusterings_follow_a_dragged_point_and_one_undo_restores_it(visit):
    lab = visit()
    lab.hold_and_move(lab.to_pixels(6, 5), lab.to_pixels(5.5, 3))
    lab.expect_narration("DBSCAN", "finds 2 clusters")
    lab.page.mouse.up()
    lab.expect_text("The red point (edited)")
    lab.press("Control+z")
    lab.expect_text("Watch the red point")


def test_pointing_shows_ball_and_ellipse(visit):
    lab = visit()
    lab.page.mouse.move(*lab.to_pixels(3, 5))
    # DBSCAN's ball, and PreDeCon's ball and ellipse.
    expect(lab.page.locator(".lab-overlays .shapelayer path")).to_have_count(3)


def test_slow_network_loses_no_edit_and_no_parameter(visit):
    lab = visit("/?eps=2")
    lab.select_tool("Add")
    pixels = [lab.to_pixels(x, y) for x in range(1, 6) for y in (3, 7)]
    lab.page.evaluate(_DELAY_MESSAGES)
    lab.choose_dataset("Two moons")
    for pixel in pixels:
        lab.page.mouse.click(*pixel)
    lab.wait_until_drawn(points=310, setting="ε = 0.5, minpts = 5, δ = 0.04, κ = 100")


def test_dropped_connection_loses_no_change_and_keeps_undo(visit):
    lab = visit()
    lab.page.evaluate(_DELAY_MESSAGES)
    lab.select_tool("Add")
    lab.click_at(3, 7)
    lab.wait_until_drawn(points=13)
    lab.enter_text("minpts", "2")
    lab.page.evaluate("labSocket.close()")
    lab.click("Undo")
    lab.wait_until_drawn(points=12, setting="ε = 1, minpts = 2, δ = 0.25, κ = 100")
