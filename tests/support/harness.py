"""Starting the real app and a browser, for the benchmarks and the browser tests."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, Page, Playwright

LOOPBACK = "127.0.0.1"


def find_free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"{process.args!r} ended before it listened.")


class AppServer:
    """`predecon` on a port of its own."""

    def __init__(
        self, *flags: str, command: tuple[str, ...] = (sys.executable, "-m", "predecon"), **popen: Any
    ) -> None:
        self.port = find_free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self._command = [*command, "--port", str(self.port), "--no-browser", *flags]
        self._popen = popen
        self._directory = tempfile.TemporaryDirectory()
        self.log = Path(self._directory.name, "log")

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._popen)
        wait_for_port(self.port, self.process)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._directory.cleanup()


def launch_browser(playwright: Playwright) -> Browser:
    """The browser that $CHROMIUM names, or the one on the PATH, or Playwright's own."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=path)


def wait_until_drawn(page: Page, **attributes: object) -> None:
    """The attributes are those of the player's root, such as `drawn="6.core"` or `points=13`."""
    selector = "".join(f'[data-{name}="{value}"]' for name, value in attributes.items())
    page.wait_for_selector(f'[data-drawn]:not([data-drawn=""]){selector}')


def upload_file(page: Page, name: str, content: bytes) -> None:
    if not page.locator("input[type=file]").is_visible():
        page.get_by_role("button", name="Load", exact=True).click()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def decode_payload_json(data: bytes) -> Any:
    """Return the JSON part of an update, with its arrays left as references."""
    return json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])
