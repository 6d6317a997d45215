import json
import threading
import webbrowser

import pytest
import streamlit as st
from streamlit.web.server.server_util import is_url_from_allowed_origins
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from predecon.paths import SITE_DIRECTORY
from predecon.ui.server import announce_app
from predecon.ui.streamlit_internals import disable_address_lookups
from tests.support.harness import LOOPBACK, AppServer, decode_payload_json


@pytest.fixture(scope="module")
def server():
    with AppServer() as running:
        yield running


def open_socket(server, session, **options):
    return connect(f"ws://{LOOPBACK}:{server.port}/lab-socket?session={session * 32}", proxy=None, **options)


def send_command(socket, sequence, command):
    """Return the scene update that answers the command."""
    socket.send(json.dumps({"commands": [{"sequence": sequence, "command": command}]}))
    return next(update for update in map(decode_payload_json, socket) if update["type"] == "scene")


def test_foreign_origin_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, "a", origin="http://other.example")


def test_sessions_are_separate_and_survive_a_reconnection(server):
    with open_socket(server, "b") as first, open_socket(server, "c") as second:
        send_command(first, 1, {"type": "add_points", "coordinates": [[0, 0]]})
        assert send_command(second, 1, {"type": "undo"})["query"]["dataset"] == "red-point"
    with open_socket(server, "b") as reconnected:
        assert send_command(reconnected, 1, {"type": "clear_points"})["storedDataset"]["pointCount"] == 13


def test_oversized_message_closes_the_socket(server):
    with open_socket(server, "d") as socket, pytest.raises(ConnectionClosedError):
        send_command(socket, 1, {"type": "load_file", "name": "a", "base64": "A" * 29 * 2**20})


def test_console_shows_only_the_url(server):
    assert f"PreDeCon Lab is at {server.url}/" in server.log.read_text()
    assert "streamlit" not in server.log.read_text().lower()


@pytest.mark.parametrize("is_headless", [False, True], ids=["browser", "no-browser"])
def test_announcement_opens_browser_unless_headless(is_headless, monkeypatch):
    options = {
        "server.address": "0.0.0.0",
        "server.port": 8501,
        "server.baseUrlPath": "lab",
        "server.headless": is_headless,
    }
    opened = []
    monkeypatch.setattr(st, "get_option", options.get)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    threads = set(threading.enumerate())
    announce_app()
    for thread in set(threading.enumerate()) - threads:
        thread.join()
    assert opened == ([] if is_headless else ["http://localhost:8501/lab"])


def test_no_outside_host_is_asked_for_the_address(monkeypatch):
    lookups = []
    for name in "get_external_ip", "get_internal_ip":
        monkeypatch.setattr(f"streamlit.net_util.{name}", lambda: lookups.append(True))
    disable_address_lookups()
    assert not is_url_from_allowed_origins("http://other.example")
    assert lookups == []
    assert "hideWelcomeMessage = true" in (SITE_DIRECTORY / ".streamlit" / "config.toml").read_text("utf-8")
