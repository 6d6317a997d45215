"""The widget in a real JupyterLab."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from predecon.paths import SITE_DIRECTORY
from tests.support.harness import LOOPBACK, find_free_port, wait_for_port


@pytest.fixture
def notebook_url(tmp_path):
    shutil.copy(SITE_DIRECTORY / "examples" / "red_point.ipynb", tmp_path)
    port = find_free_port()
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--ip={LOOPBACK}", f"--port={port}"),
        *("--IdentityProvider.token=test", "--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    environment = os.environ | {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME")}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL) as server:
        wait_for_port(port, server)
        yield f"http://{LOOPBACK}:{port}/doc/tree/red_point.ipynb?token=test"
        server.terminate()


@pytest.mark.system
def test_widget_is_live_in_jupyterlab(notebook_url, visit):
    lab = visit(notebook_url, wait=False, height=1100, may_disconnect=True)
    lab.expect_text("Python 3 (ipykernel) | Idle")
    editors = lab.page.locator(".jp-CodeCell .cm-content")
    editors.first.click()
    lab.press("Control+Enter")
    lab.expect_narration("PreDeCon", "finds 2 clusters")
    expect(lab.page.locator("img[class^=lab-still]")).to_be_hidden()
    lab.click("First difference")
    lab.press("ArrowRight")
    lab.wait_until_drawn(drawn="6.expand")
    lab.click("End")
    lab.enter_text("κ (kappa)", "1")
    lab.expect_narration("PreDeCon", "finds 1 cluster")
    lab.select_tool("Add")
    lab.click_at(3, 7)
    lab.wait_until_drawn(points=13)
    lab.click("Edit")
    lab.click_at(6, 5)
    lab.expect_text("Variances and weights")

    editors.nth(1).click()
    lab.press("Control+Home", "ArrowRight", "Control+Enter")
    lab.expect_text("kappa=1.0): 1 cluster; 9 core, 3 border, 1 noise")
    lab.wait_until_drawn(drawn="end")
    editors.nth(2).click()
    lab.press("Control+Enter")
    lab.wait_until_drawn(points=150)
