"""More than two attributes, on screen."""

from playwright.sync_api import expect


def expect_axis_titles(lab, across, up):
    expect(lab.plot.locator(".xtitle")).to_have_text(across)
    expect(lab.plot.locator(".ytitle")).to_have_text(up)


def test_two_dimensional_scene_has_no_attribute_controls(visit):
    lab = visit()
    for control in (
        lab.get_button("Attributes"),
        lab.get_field("λ (lambda)"),
        lab.page.get_by_role("tab", name="Subspaces"),
    ):
        expect(control).to_be_hidden()


def test_axes_turn_with_an_animation_and_survive_a_reload(visit):
    lab = visit("/?dataset=pencil-3d&step=2.neighborhood")
    lab.expect_narration("DBSCAN", "Inside only on screen: H.")
    lab.page.evaluate(
        """() => new MutationObserver(() => { window.hasRotated = true; })
          .observe(document.querySelector(".lab-board"), { attributeFilter: ["data-rotating"] })"""
    )
    lab.select_option("Up", "z")
    expect_axis_titles(lab, "x", "z")
    lab.page.wait_for_function("window.hasRotated && !document.querySelector('[data-rotating]')")
    lab.wait_until_drawn(drawn="2.neighborhood")
    lab.page.reload()
    expect_axis_titles(lab, "x", "z")


def test_result_follows_an_attribute_checkbox_and_lambda(visit):
    lab = visit("/?dataset=pencil-3d")
    lab.expect_narration("PreDeCon", "2 clusters of 3 and 3 points")
    lab.get_slider("λ (lambda) slider").fill("0")
    lab.expect_narration("PreDeCon", "no cluster")
    lab.click("Attributes")
    lab.page.get_by_role("checkbox", name="z").uncheck()
    lab.expect_narration("DBSCAN", "1 cluster of 9 points")
    lab.expect_text("Distances use 2 of 3 attributes: x and y.")


def test_click_on_a_cluster_turns_the_panels(visit):
    lab = visit("/?dataset=three-subspaces")
    lab.click("Subspaces", "Cluster 1")
    expect_axis_titles(lab, "x3", "x4")
    expect(lab.plot).to_be_in_viewport(ratio=0.9)


def test_titles_stay_text_and_columns_can_be_chosen(visit):
    lab = visit()
    lab.upload("a.csv", "<b>a</b>,@ink,c,d\n1.5,2,3,9\n2,7.5,4,1\n9,1,3.5,4.5\n")
    lab.wait_until_drawn(points=3)
    lab.page.get_by_role("checkbox", name="d", exact=True).uncheck()
    lab.expect_text("Coordinates: <b>a</b>, @ink, c.")
    lab.press("Escape")
    lab.click("Subspaces")
    expect(lab.page.locator(".lab-chart .xtick")).to_have_text(["<b>a</b>", "@ink", "c"])


def test_subspace_lesson_leads_to_compare(visit):
    lab = visit("/subspaces")
    lab.click("This view cannot tell")
    expect_axis_titles(lab, "x1", "x2")
    lab.click("Next", "Next")
    lab.get_slider("Irrelevant attributes").fill("5")
    lab.click("Carry on in Compare")
    lab.expect_text("Distances use 7 of 10 attributes")
    lab.expect_narration("PreDeCon", "finds 3 clusters")
