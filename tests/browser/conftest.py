"""The real app in a real browser. A console error, a traceback or an outside request fails the test."""

import os
import re
from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.driver import Driver
from tests.support.harness import LOOPBACK, AppServer, launch_browser

TIMEOUT = int(os.environ.get("BROWSER_TIMEOUT_MS", 40_000))
expect.set_options(timeout=TIMEOUT)
LOCAL_URL = re.compile(rf"(https?|ws)://{re.escape(LOOPBACK)}[:/]|(data|blob|file|about):")
# On a deep link, Streamlit looks for its server under the page's path before it looks above it.
STREAMLIT_PROBE = re.compile(r"/(red-point|subspaces|explore|exercises|how-it-works)/_stcore/(health|host-config)$")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@pytest.fixture(scope="session")
def app():
    with AppServer() as running:
        yield running


@pytest.fixture
def servers():
    """Holds the servers that a test starts for itself."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def visit(browser, app, servers):
    """Opens a path or a URL, each time in a browser that has never seen the app.

    It depends on `servers` so that they stop after the pages close: a page may still be loading its fonts.
    """
    contexts = []
    errors = []
    log_length = len(app.log.read_text())

    def block_request(route):
        errors.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(address="/", *, width=1366, height=768, may_disconnect=False, wait=True, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        contexts[-1].route(lambda url: not LOCAL_URL.match(url), block_request)
        page = contexts[-1].new_page()
        page.set_default_timeout(TIMEOUT)

        def record_console_error(message):
            if message.type == "error" and not (may_disconnect or STREAMLIT_PROBE.search(message.location["url"])):
                errors.append(f"{message.text} at {message.location['url']}")

        page.on("console", record_console_error)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(app.url + address if address.startswith("/") else address)
        driver = Driver(page)
        if wait:
            driver.wait_until_drawn()
        return driver

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
    assert "Traceback" not in app.log.read_text()[log_length:], app.log.read_text()[log_length:]


@pytest.fixture
def visit_on_phone(visit):
    return partial(visit, width=390, height=720, has_touch=True, is_mobile=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
