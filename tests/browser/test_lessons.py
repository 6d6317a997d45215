import re

from playwright.sync_api import expect


def test_lesson_asks_for_predictions(visit):
    lab = visit("/red-point")
    lab.click("Next", "Next", "2 clusters")
    lab.expect_text("Not quite: 1 cluster.")
    lab.press(*["PageDown"] * 5)
    lab.expect_text("What is p6 for PreDeCon?")
    lab.click("Border")
    lab.expect_text("Right.")
    lab.click("Back")
    lab.expect_text("√(100·1² + 1·0²) = 10")
    lab.page.wait_for_url(re.compile("slide=7"))


def test_last_slide_survives_reload_and_leads_to_compare(visit):
    lab = visit("/red-point?slide=10")
    lab.page.reload()
    lab.page.get_by_role("slider").fill("5")
    lab.expect_text("finds 1 cluster of 5 points")
    lab.click("Carry on in Compare")
    lab.wait_until_drawn(setting="ε = 1, minpts = 3, δ = 1/2, κ = 100")


def test_ball_to_ellipse_slide_can_be_scrubbed(visit):
    lab = visit("/red-point?slide=5")
    lab.get_slider("Ball to ellipse").fill("60")
    expect(lab.page.locator(".lab-board")).to_have_attribute("data-progress", "0.60")


def test_definition_follows_its_point_and_parameter(visit):
    lab = visit("/how-it-works")
    lab.expect_text("N(p3) holds p2, p3 and p4.")
    lab.hold_and_move(lab.to_pixels(3, 5), lab.to_pixels(6.5, 6))
    lab.expect_text("N(p3) holds p3 and p8.")
    lab.page.mouse.up()
    lab.page.get_by_role("slider").first.fill("0")
    lab.expect_text("N(p3) holds p3.")


def test_second_view_shows_shared_border(visit):
    lab = visit("/how-it-works?dataset=shared-border")
    lab.open_tab("The second view")
    lab.click("Slide 6: Where boundaries overlap")
    lab.expect_text("On more than one boundary: S.")
    lab.page.get_by_text("Leave the boundaries out").click()
    lab.expect_text("No boundaries: DBSCAN*")


def test_each_limitation_has_a_slider(visit):
    lab = visit("/how-it-works")
    lab.open_tab("The limits")
    lab.get_slider("Angle").fill("15")
    expect(lab.page.get_by_role("status").filter(has_text="45°")).to_contain_text("0.0")
    for limitation, text in ("Uneven density", "ε = 0.1"), ("Unscaled axes", "x × 1"):
        lab.page.get_by_text(limitation).click()
        lab.expect_text(text)
