"""The WebSocket transport: one Workspace per browser tab, each served by its own thread."""

import asyncio
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from urllib.parse import urlsplit

from starlette.websockets import WebSocket, WebSocketDisconnect

from predecon.core.runtime.progress import set_progress_listener
from predecon.data.limits import MAX_SCREEN_BYTES
from predecon.data.scene import Scene
from predecon.ui.lease_lock import LeaseLock
from predecon.view.payloads.codec import encode_payload
from predecon.workspace.endpoint import report_failure
from predecon.workspace.protocol import IdleUpdate, ProgressUpdate, decode_message
from predecon.workspace.workspace import Workspace

_MAX_MESSAGE_CHARACTERS = MAX_SCREEN_BYTES * 4 // 3 + 2**20  # one file in Base64
_MAX_QUEUED_MESSAGES = 200
_MAX_DETACHED_SESSIONS = 100
_DETACHED_SECONDS = 120  # a tab that reconnects within this time keeps its undo history
_POLICY_VIOLATION = 1008

_compute_lock = LeaseLock(lease_seconds=0.05)
lecture: list[Scene] = []  # from `predecon --scenes`
engine_ready = threading.Event()
COMPILING_MESSAGE = "Compiling the clustering engine. This happens once"


class _Superseded(Exception):
    """A newer message has arrived, so the view in progress is obsolete."""


class _Session:
    def __init__(self) -> None:
        self.workspace = Workspace(lecture)
        self.lock = threading.Lock()  # held by the connection that is being served
        self.connection: _Connection | None = None


class _Connection:
    def __init__(self, session: _Session, send: Callable[[bytes], None]) -> None:
        self.inbox: SimpleQueue[str | None] = SimpleQueue()  # None ends the connection
        self._session = session
        self._send = send

    def _report_progress(self, task: str, fraction: float) -> None:
        self._send(encode_payload(ProgressUpdate(task=task, fraction=fraction)))

    def _report_or_cancel(self, task: str, fraction: float) -> None:
        if not self.inbox.empty():
            raise _Superseded
        self._report_progress(task, fraction)

    def _send_updates(self) -> None:
        updates = self._session.workspace.iterate_updates()
        with set_progress_listener(self._report_or_cancel), suppress(_Superseded):
            while self.inbox.empty():
                with _compute_lock.acquire():
                    update = next(updates)
                    data = encode_payload(update)
                self._send(data)
                if isinstance(update, IdleUpdate):
                    return

    def serve(self) -> None:
        workspace = self._session.workspace
        if not engine_ready.is_set():
            self._report_progress(COMPILING_MESSAGE, 0)
            engine_ready.wait()
        with self._session.lock:
            workspace.reset_delivery()
            while (text := self.inbox.get()) is not None:
                try:
                    with set_progress_listener(self._report_progress):
                        workspace.receive(decode_message(text))
                    self._send_updates()
                except Exception:
                    for data in report_failure():
                        self._send(data)


_sessions: dict[str, _Session] = {}


def _discard_if_detached(session_id: str, session: _Session) -> None:
    if _sessions.get(session_id) is session and session.connection is None:
        del _sessions[session_id]


def _is_allowed(socket: WebSocket) -> bool:
    """Only this app's own pages may connect. Browsers always send Origin."""
    origin = socket.headers.get("origin")
    is_same_origin = origin is None or urlsplit(origin).netloc == socket.headers.get("host")
    return is_same_origin and bool(re.fullmatch("[0-9a-f]{32}", socket.query_params.get("session", "")))


async def serve_socket(socket: WebSocket) -> None:
    """The query parameter `session` is a random id that only the tab knows."""
    if not _is_allowed(socket):
        await socket.close(_POLICY_VIOLATION)
        return
    await socket.accept()
    loop = asyncio.get_running_loop()

    def send(data: bytes) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the tab or the server is gone; the reader below notices
            asyncio.run_coroutine_threadsafe(socket.send_bytes(data), loop).result()

    session_id = socket.query_params["session"]
    session = _sessions.setdefault(session_id, _Session())
    if session.connection:
        session.connection.inbox.put(None)  # its socket is dead, but has not timed out yet
    connection = session.connection = _Connection(session, send)
    threading.Thread(target=connection.serve, daemon=True).start()
    try:
        while (event := await socket.receive())["type"] == "websocket.receive":
            text = event.get("text")
            if text is None or len(text) > _MAX_MESSAGE_CHARACTERS or connection.inbox.qsize() > _MAX_QUEUED_MESSAGES:
                await socket.close(_POLICY_VIOLATION)
                break
            connection.inbox.put(text)
    finally:
        connection.inbox.put(None)
        if session.connection is connection:
            session.connection = None
            detached_count = sum(other.connection is None for other in _sessions.values())
            delay = _DETACHED_SECONDS if detached_count <= _MAX_DETACHED_SESSIONS else 0
            loop.call_later(delay, _discard_if_detached, session_id, session)
