"""A published site on a plain file server, and lectures on both hosts."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.cases import write_lecture
from tests.support.harness import LOOPBACK, AppServer, find_free_port, wait_for_port


@pytest.fixture(scope="module")
def site_url(site_directory):
    port = find_free_port()
    command = [sys.executable, "-m", "http.server", str(port), "--bind", LOOPBACK]
    with subprocess.Popen(command, cwd=site_directory.parents[1], stderr=subprocess.DEVNULL) as server:
        wait_for_port(port, server)
        yield f"http://{LOOPBACK}:{port}/course/lab/"
        server.kill()


def wait_for_engine(lab):
    lab.page.wait_for_selector("[data-engine=ready]", state="attached", timeout=120_000)


def open_with_route(visit, url, handler):
    """Open the site with a handler for the request of the engine's Python code."""
    lab = visit("about:blank", wait=False, may_disconnect=True)
    lab.page.context.route("**/packages.zip", handler)
    lab.page.goto(url)
    lab.wait_until_drawn()
    return lab


def check_lecture(lab):
    lab.expect_text("Is <b>p6</b> core?")
    lab.expect_narration("PreDeCon", "p6 is not core")
    lab.press("ArrowRight")
    lab.wait_until_drawn(drawn="6.expand")
    lab.press("PageDown")
    lab.wait_until_drawn(points=4, drawn="end")
    lab.expect_text("Your turn")
    lab.press("PageDown")
    lab.wait_until_drawn(points=1500)
    lab.expect_text("Scene 3 of 3")
    lab.press("PageUp", "PageUp")
    lab.wait_until_drawn(points=12, drawn="6.core")


def test_lecture_in_the_app(visit, servers, tmp_path):
    lab = visit(servers.enter_context(AppServer("--scenes", *write_lecture(tmp_path))).url)
    check_lecture(lab)
    lab.click("More")
    lab.enter_text("Caption", "New words")
    lab.press("Escape")
    assert lab.export_scene(tmp_path).caption == "New words"


@pytest.mark.system
def test_lecture_plays_before_and_after_the_engine_loads(visit, site_url):
    held_routes = []
    lab = open_with_route(visit, site_url, lambda route: held_routes.append(route))
    expect(lab.page.get_by_role("progressbar", name="Loading the engine")).to_be_visible()
    check_lecture(lab)
    lab.enter_text("minpts", "2")
    held_routes[0].continue_()
    wait_for_engine(lab)
    lab.expect_narration("PreDeCon", "p6 is core")
    lab.click("Scene 1 of 3")
    check_lecture(lab)


@pytest.mark.system
def test_site_edits_explains_exports_and_links(visit, site_url, app, tmp_path):
    lab = visit(f"{site_url}?dataset=red-point&order=shuffle:3&delta=1/3")
    lab.select_tool("Add")
    lab.click_at(3, 7)
    lab.wait_until_drawn(points=13)
    lab.click("Edit")
    lab.click_at(6, 5)
    lab.expect_text("p6 at (6, 5)")
    lab.click("Export")
    assert "PreDeCon" in lab.download("This step as SVG", tmp_path).read_text("utf-8")
    lab.press("Escape")
    for tab, text in {"Worksheet": "Distance matrix", "Relation": "density-reachable"}.items():
        lab.open_tab(tab)
        lab.expect_text(text)
    in_app = visit(f"{app.url}/?{lab.copy_link().partition('?')[2]}")
    in_app.expect_narration("PreDeCon", lab.get_narration("PreDeCon").inner_text())
    lab.choose_dataset("Street grid")
    lab.expect_text("A recorded run")
    expect(lab.get_field("minpts")).to_be_disabled()
    lab.choose_dataset("Pencil exercise in 3-D")
    lab.select_option("Up", "z")
    expect(lab.plot.locator(".ytitle")).to_have_text("z")


@pytest.mark.system
def test_site_plays_and_teaches_when_the_engine_fails(visit, site_url):
    url = f"{site_url}?dataset=pencil&step=4.core"
    lab = open_with_route(visit, url, lambda route: route.fulfill(status=404))
    lab.expect_text("packages.zip gave status 404")
    lab.expect_narration("PreDeCon", "D is not core")
    lab.enter_text("minpts", "2")
    lab.expect_alert("only recorded scenes play")
    lab.open_page("The red point")
    lab.expect_text("Two lines meet")
    lab.open_page("Why subspaces?")
    lab.click("Slide 4: Each cluster has its own subspace", "Carry on in Compare")
    lab.expect_narration("PreDeCon", "finds 3 clusters")


@pytest.mark.system
def test_points_added_while_loading_survive_a_change_of_data_set(visit, site_url):
    held_routes = []
    lab = open_with_route(visit, f"{site_url}?dataset=red-point", lambda route: held_routes.append(route))
    lab.select_tool("Add")
    lab.click_at(3, 7)
    lab.choose_dataset("Street grid")
    held_routes[0].continue_()
    lab.wait_until_drawn(points=760)
    lab.choose_dataset("13 points")
    lab.wait_until_drawn(points=13)


@pytest.mark.system
def test_recorded_scene_refuses_changes_and_keeps_its_controls_true(visit, site_url):
    lab = visit(f"{site_url}?dataset=irrelevant-attributes&eps=2")
    lab.expect_alert("Irrelevant attributes is shown with its own settings")
    lab.select_option("Up", "x5")
    expect(lab.page.get_by_role("combobox", name="Up")).to_have_value("2")
    lab.click_at(3, 3)
    lab.expect_text("only plays its recording")
    assert visit(f"{site_url}?scene=3").copy_link().endswith("?scene=3")


@pytest.mark.system
def test_back_returns_to_the_lesson_and_slides_stay_apart(visit, site_url):
    lab = visit(f"{site_url}?slide=4#subspaces")
    lab.click("Carry on in Compare")
    lab.page.wait_for_url("**three-subspaces**")
    lab.page.go_back()
    lab.expect_text("Each cluster has its own subspace")
    lab.open_page("The red point")
    lab.expect_text("Two lines meet")
