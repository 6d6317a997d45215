import os
import re
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from predecon.data.dataset import Dataset
from predecon.data.scene import Scene
from predecon.data.serialization.scene_file import write_scene
from predecon.data.settings import Settings
from predecon.paths import SITE_DIRECTORY
from predecon.view.exports.assets import FRONTEND_DIRECTORY, read_styles
from tests.support.cases import MANY_POINTS_CSV, read_manual_blocks
from tests.support.harness import LOOPBACK, AppServer, find_free_port, wait_for_port

NGINX = """daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server { listen %s:%d; %s }
}"""


def test_slow_computation_shows_progress_is_cancelled_and_blocks_nobody(visit):
    heavy, other = visit(), visit()
    points = np.random.default_rng(0).uniform(0, 1000, (50_000, 2))
    heavy.upload("scene.json", write_scene(Scene(Dataset.from_points(points), Settings())))
    heavy.wait_until_drawn(points=50_000)
    heavy.page.keyboard.press("Escape")
    heavy.enter_text("ε (eps)", "5000")
    expect(heavy.page.get_by_role("progressbar")).to_be_visible()
    other.enter_text("minpts", "2")
    other.wait_until_drawn(points=12, setting="ε = 1, minpts = 2, δ = 0.25, κ = 100")
    expect(heavy.page.get_by_role("progressbar")).to_be_visible()
    heavy.enter_text("ε (eps)", "2")
    heavy.wait_until_drawn(setting="ε = 2, minpts = 3, δ = 0.25, κ = 100")
    expect(heavy.page.get_by_role("progressbar")).to_have_count(0)


@pytest.mark.system
def test_app_works_behind_documented_proxy(visit, servers, tmp_path):
    server = servers.enter_context(AppServer("--base-path", "lab"))
    [location] = read_manual_blocks("hosting.md", "nginx")
    port = find_free_port()
    (tmp_path / "nginx.conf").write_text(NGINX % (LOOPBACK, port, location.replace("8501", str(server.port))))
    proxy = servers.enter_context(subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]))
    servers.callback(proxy.kill)
    wait_for_port(port, proxy)

    lab = visit(f"http://{LOOPBACK}:{port}/lab/explore?dataset=moons")
    lab.open_page("Compare")
    lab.wait_until_drawn(points=300)
    lab.upload("a.csv", "1,1\n2,1\n3,1\n")
    lab.wait_until_drawn(points=3)
    lab.page.keyboard.press("Escape")
    link = lab.copy_link()
    lab.click("Export")
    assert lab.download("Scene file", tmp_path).stat().st_size > 0
    assert link.startswith(f"http://{LOOPBACK}:{port}/lab")
    visit(link).wait_until_drawn(points=3)


@pytest.mark.system
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_read_only_install_runs_from_any_directory(source, visit, servers, tmp_path):
    requirement = f"git+{SITE_DIRECTORY.as_uri()}"
    home = tmp_path / "environment"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, SITE_DIRECTORY], check=True)
        [requirement] = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([home / "bin" / "pip", "install", "--quiet", requirement], check=True)
    [package] = home.glob("lib/*/site-packages/predecon")
    files = set(package.rglob("*"))
    for path in package, *files:
        path.chmod(path.stat().st_mode & ~0o222)

    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": ""}
    server = servers.enter_context(AppServer(command=(str(home / "bin" / "predecon"),), cwd=tmp_path, env=environment))
    lab = visit(f"{server.url}/?dataset=moons")
    lab.expect_narration("DBSCAN", "finds 2 clusters")
    expect(lab.get_button("Deploy")).to_have_count(0)
    lab.open_page("How it works")
    lab.open_tab("The source")
    lab.expect_text("def find_clusters(")
    assert "Compiling the clustering engine" in server.log.read_text()
    assert set(package.rglob("*")) == files


def test_pages_recover_after_server_restart(visit, servers):
    server = servers.enter_context(AppServer())
    lab, other = visit(server.url, may_disconnect=True), visit(server.url, may_disconnect=True)
    other.upload("many.csv", MANY_POINTS_CSV)
    other.wait_until_drawn(points=1500)
    lab.select_tool("Add")
    lab.click_at(3, 7)
    lab.enter_text("δ (delta)", "1/3")
    lab.click("First difference")
    lab.wait_until_drawn(points=13, drawn="6.core", setting="ε = 1, minpts = 3, δ = 1/3, κ = 100")
    server.stop()
    lab.enter_text("minpts", "2")
    lab.expect_text("The server cannot be reached")
    server.start()
    lab.wait_until_drawn(points=13, setting="ε = 1, minpts = 2, δ = 1/3, κ = 100", drawn="6.core")
    other.press("Escape")
    other.enter_text("minpts", "2")
    expect(other.page.locator(".lab-player[data-points='1500'][data-setting*='minpts = 2,']")).to_be_visible()


def test_script_that_fails_to_load_gets_a_message(visit):
    lab = visit(may_disconnect=True)
    lab.page.route("**/plot/board.js", lambda route: route.abort())
    lab.page.reload()
    lab.expect_alert("scripts could not be loaded")


def test_each_streamlit_selector_matches(visit):
    lab = visit("/how-it-works")
    lab.open_tab("The source")
    lab.expect_text("def find_clusters(")
    sources = read_styles("streamlit") + (FRONTEND_DIRECTORY / "hosts" / "streamlit-dom.js").read_text("utf-8")
    selectors = set(re.findall(r"\[data-[^\]]*\]|\.st[A-Z]\w*|\.token", sources))
    for selector in selectors:
        expect(lab.page.locator(selector).first).to_be_attached()
