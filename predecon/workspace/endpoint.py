"""A workspace behind a transport that carries text one way and bytes the other."""

import logging
from collections.abc import Iterator

from predecon.view.payloads.codec import encode_payload
from predecon.workspace.protocol import IdleUpdate, ViewUpdate, decode_message
from predecon.workspace.workspace import Workspace

_logger = logging.getLogger(__name__)


def report_failure() -> list[bytes]:
    """Log the exception being handled, and return the updates that tell the frontend.

    A programming error must not end a session, which holds the user's work.
    """
    _logger.exception("A message could not be answered.")
    error = ViewUpdate(view_id="", error="The engine could not answer. Its log has the details.")
    return [encode_payload(error), encode_payload(IdleUpdate())]


def answer_message(workspace: Workspace, text: str) -> Iterator[bytes]:
    """Yield the encoded updates. After the first, a host may stop early for a newer message."""
    try:
        workspace.receive(decode_message(text))
        yield from map(encode_payload, workspace.iterate_updates())
    except Exception:
        yield from report_failure()
