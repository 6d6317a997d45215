import re
from itertools import product

import pytest
from playwright.sync_api import expect

from predecon.data.steps import PHASES


def test_steps_show_the_same_forward_and_backward(visit):
    lab = visit(reduced_motion="reduce")
    lab.expect_narration("PreDeCon", "finds 2 clusters of 6 and 6 points")
    lab.expect_text("Watch the red point")

    def describe_screen():
        shape_count = lab.page.locator(".lab-layer:not([hidden]) .shapelayer path").count()
        return f"{lab.page.locator('.lab-board').inner_text()} and {shape_count} shapes"

    lab.click("Start")
    screens = {}
    for visit_number, phase in product(range(1, 13), PHASES):
        lab.press("ArrowRight")
        lab.wait_until_drawn(drawn=f"{visit_number}.{phase}")
        screens[f"{visit_number}.{phase}"] = describe_screen()
    assert "p1 is marked as noise, for now" in screens["1.expand"]
    assert "p2 starts cluster 0 and adds p1 and p3. From noise to border: p1." in screens["2.expand"]
    assert "The variance about p7 is 1/4 = 0.25 ≤ δ = 0.25 along x" in screens["7.weights"]
    lab.click("End")
    for step, screen in reversed(screens.items()):
        lab.click("Previous step")
        lab.wait_until_drawn(drawn=step)
        assert describe_screen() == screen


def test_first_screen_has_at_most_32_controls(visit):
    lab = visit()
    for name in "Start", "Play", "End", "First difference", "Load", "Copy link":
        expect(lab.get_button(name)).to_be_in_viewport(ratio=1)
    expect(lab.get_slider("κ (kappa) slider")).to_be_visible()
    boxes = [
        control.bounding_box() for control in lab.page.locator(":is(a, button, input, select, summary):visible").all()
    ]
    assert 20 < sum(0 <= box["y"] < 768 for box in boxes) <= 32  # the skip link lies above the window


def test_first_difference(visit):
    lab = visit()
    lab.click("First difference")
    lab.expect_narration("DBSCAN", "p6 is core")
    lab.expect_narration("PreDeCon", "p7 is out: with its weights (100, 1), it sees p6 at distance 10 > ε = 1")
    lab.enter_text("minpts", "2")
    lab.expect_narration("PreDeCon", "p6 is core")
    lab.click("First difference")
    lab.expect_narration("DBSCAN", "Only DBSCAN adds p7")
    lab.enter_text("κ (kappa)", "1")
    expect(lab.get_button("First difference: none")).to_be_disabled()


def test_menu_skips_and_shows_pseudocode(visit):
    lab = visit("/?step=start")
    lab.click("Playback options")
    for control, step in ("Next cluster", "2.expand"), ("Next point", "3.neighborhood"), ("Next cluster", "7.expand"):
        lab.click(control)
        lab.wait_until_drawn(drawn=step)
    lab.click("Pseudo-code")
    lab.press("PageUp")
    lab.wait_until_drawn(drawn="7.core")
    expect(lab.page.locator("li[aria-current]")).to_have_text(["if q is core:", "if p is not core:"])


def test_play_restarts_and_stops_at_the_end(visit):
    lab = visit()
    lab.press("Space")
    expect(lab.get_button("Pause")).to_be_visible()
    lab.wait_until_drawn(drawn="1.neighborhood")
    lab.click("Playback options")
    lab.select_option("Speed", "Fastest")
    lab.wait_until_drawn(drawn="end")
    expect(lab.get_button("Play")).to_be_visible()


_RECORD_ELLIPSE_HEIGHTS = """() => {
  window.heights = new Set();
  const layer = document.querySelectorAll(".lab-plot > .lab-stack > .lab-overlays")[1];
  new MutationObserver(() => {
    const ellipse = [...layer.querySelectorAll("path")].find((path) => path.style.fill === "rgb(245, 184, 0)");
    if (ellipse) heights.add(Math.round(ellipse.getBBox().height));
  }).observe(layer, { childList: true, subtree: true });
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_ball_squeezes_into_ellipse_unless_motion_is_reduced(visit, motion):
    lab = visit("/?step=3.neighborhood", reduced_motion=motion)
    lab.page.evaluate(_RECORD_ELLIPSE_HEIGHTS)
    lab.press("ArrowRight")
    lab.wait_until_drawn(drawn="3.weights")
    expect(lab.page.locator(".lab-board")).to_have_attribute("data-progress", "1.00")
    heights = lab.page.evaluate("[...heights]")
    assert heights == sorted(heights, reverse=True)
    assert heights[0] / heights[-1] == pytest.approx(1 if motion == "reduce" else 10, rel=0.15)


def test_parameter_change_keeps_zoom_and_point(visit):
    lab = visit("/?step=8.weights")
    fitted = lab.get_ranges()
    lab.click("Zoom in")
    zoomed = lab.get_ranges()
    lab.enter_text("ε (eps)", "sqrt(5)")
    lab.wait_until_drawn(setting="ε = sqrt(5), minpts = 3, δ = 0.25, κ = 100")
    lab.expect_narration("DBSCAN", "p8 keeps")
    assert lab.get_ranges() == zoomed != fitted
    lab.get_slider("minpts slider").press("ArrowRight")
    expect(lab.get_field("minpts")).to_have_value("4")


def test_invalid_values_get_a_message(visit):
    lab = visit("/?eps=wide&delta=2/3&show=predecon")
    lab.expect_alert("“wide” is not a number")
    expect(lab.get_field("δ (delta)")).to_have_value("2/3")
    expect(lab.get_narration("DBSCAN")).to_have_count(0)
    lab.enter_text("minpts", "2.5")
    lab.expect_alert("whole number")
    expect(lab.get_field("minpts")).to_have_value("3")


def test_advice_can_be_adopted(visit):
    lab = visit("/?minpts=20")
    lab.click("With minpts = 3, DBSCAN finds 1 cluster")
    lab.expect_narration("DBSCAN", "finds 1 cluster")


def test_other_metric_shows_dbscan_alone(visit):
    lab = visit()
    lab.click("More")
    lab.page.get_by_text("Manhattan").click()
    lab.wait_until_drawn(setting="ε = 1, minpts = 3, Manhattan distance")
    expect(lab.get_narration("PreDeCon")).to_have_count(0)
    lab.select_option("Visiting order", "Reversed")
    lab.press("Escape")
    lab.click("Start")
    lab.expect_narration("DBSCAN", "begins with p12")


def test_why_explains_a_clicked_or_named_point(visit):
    lab = visit()
    lab.click_at(6, 5)
    lab.expect_text("p6 at (6, 5)")
    lab.page.locator("tr[data-overlays]").last.hover()
    lab.expect_text(re.compile(r"^p7's weights\(100, 1\)$"))
    lab.click("Go to that step")
    lab.wait_until_drawn(drawn="5.expand")
    lab.enter_text("δ (delta)", "0.2")
    lab.expect_text("PreDeCon: core.")
    lab.page.get_by_label("Point", exact=True).fill("P12")
    lab.press("Enter")
    lab.expect_text("p12 at (7, 2)")


def test_inquiry_tabs_keep_their_choices(visit):
    lab = visit()
    lab.click("Go to step")
    lab.wait_until_drawn(drawn="6.core")
    lab.open_tab("Worksheet")
    lab.expect_text("p6, p7, p8, p10")
    lab.page.get_by_text("Distance matrix", exact=True).click()
    lab.open_tab("Relation")
    lab.select_option("First point", "p3")
    lab.expect_text("p12 is density-reachable from p3.")
    lab.expect_text("DBSCAN's chain breaks at p6 → p7")
    lab.enter_text("minpts", "2")
    lab.open_tab("Worksheet")
    lab.expect_text("Marked: at most ε.")
    lab.open_tab("Relation")
    lab.expect_text("p12 is density-reachable from p3.")


def test_presenting_keeps_the_keys_working(visit):
    lab = visit()
    lab.get_button("Present").press("Enter")
    expect(lab.get_button("Export")).to_be_hidden()
    lab.press("Space")
    expect(lab.get_button("Pause")).to_be_in_viewport(ratio=1)
    lab.choose_dataset("Pencil exercise")
    lab.wait_until_drawn(points=10)
    lab.press("Home", "ArrowRight")
    lab.expect_narration("DBSCAN", "A is the next")
    lab.enter_text("minpts", "2")
    lab.press("PageDown")
    lab.wait_until_drawn(drawn="1.weights")
    assert lab.get_narration("DBSCAN").evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)") > 20
    lab.press("Escape")
    expect(lab.get_button("Export")).to_be_visible()


def test_large_preset_steps_and_explains(visit):
    lab = visit("/?dataset=large&step=9000.core")
    expect(lab.page.locator(".lab-magnifier:visible")).to_have_count(2)
    lab.click("Why?")
    lab.expect_text("Variances and weights")
    lab.click("End")
    lab.expect_narration("PreDeCon", "finds 12 clusters")
