"""What the server does besides running pages: its routes, warming up the engine, and announcing its address."""

import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route, WebSocketRoute

from predecon.core.runtime.compiler import needs_compilation
from predecon.data.presets import DEFAULT_PRESET_ID
from predecon.ui.sessions import COMPILING_MESSAGE, engine_ready, serve_socket
from predecon.ui.streamlit_internals import disable_address_lookups
from predecon.view.exports.assets import list_scripts
from predecon.workspace.commands import OpenLink
from predecon.workspace.protocol import Message, NumberedCommand, decode_message
from predecon.workspace.workspace import Workspace


def _serve_script(request: Request) -> Response:
    path = list_scripts().get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type="text/javascript", headers={"Cache-Control": "max-age=31536000, immutable"})


# Routes ignore server.baseUrlPath, so these take any prefix.
ROUTES = [
    Route("/{prefix:path}lab-assets/{version}/{name:path}", _serve_script),
    WebSocketRoute("/{prefix:path}lab-socket", serve_socket),
]


def _run_preset(preset_id: str) -> None:
    workspace = Workspace()
    command = NumberedCommand(sequence=1, command=OpenLink(query={"dataset": preset_id}))
    views = decode_message('{"views": {"trace": {"type": "trace"}, "controls": {"type": "controls"}}}').views
    workspace.receive(Message(commands=[command], views=views))
    list(workspace.iterate_updates())


def _warm_up() -> None:
    """Compile or load the engine, and import what a first page needs. The code for more attributes comes last."""
    try:
        _run_preset(DEFAULT_PRESET_ID)
    finally:
        engine_ready.set()
    gc.freeze()  # what is loaded by now stays, so collections need not scan it
    _run_preset("pencil-3d")


def announce_app() -> None:
    """Print the app's URL, and open it unless the server is headless. Under st.App, Streamlit opens no browser."""
    address = st.get_option("server.address") or "0.0.0.0"
    is_wildcard = address in ("0.0.0.0", "::")
    host = "localhost" if is_wildcard else f"[{address}]" if ":" in address else address
    port = st.get_option("server.port")
    url = f"http://{host}:{port}/{st.get_option('server.baseUrlPath').strip('/')}"
    print(f"PreDeCon Lab is at {url}", flush=True)
    if is_wildcard:
        print(f"Others on the network reach it at this machine's address, port {port}.", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


@asynccontextmanager
async def manage_lifespan(app: object) -> AsyncIterator[None]:
    disable_address_lookups()
    announce_app()
    if needs_compilation():
        print(f"{COMPILING_MESSAGE}.", flush=True)
    else:
        engine_ready.set()
    threading.Thread(target=_warm_up, daemon=True).start()
    yield
