"""Thirty users on one server, all dragging a slider at once. They speak the frontend's protocol."""

import asyncio
import json
import random
import secrets
import sys
import time
from itertools import cycle, islice
from typing import Any

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect

from predecon.analysis.tuning.ranges import SLIDER_PARAMETERS
from predecon.core.parameters import PARAMETERS
from predecon.data.presets import Preset, load_presets
from tests.support.harness import AppServer, decode_payload_json

USER_COUNT = 30
FRAME_SECONDS = 1 / 60  # a browser sends at most one value per display frame
DRAG_SECONDS = 3
_VIEWS = {name: {"type": name} for name in ("result", "controls", "trace", "advice")}
_VIEWS |= {name: {"type": "pane", "name": name, "choices": {}} for name in ("notices", "differences")}  # type: ignore[dict-item]


class User:
    def __init__(self, socket: ClientConnection, preset: Preset) -> None:
        self.socket = socket
        self.preset = preset
        self.sequence = 0

    async def send_command(self, command: dict[str, Any], is_dragging: bool) -> float:
        """Return the seconds until the result has arrived. Wait until the server is idle."""
        self.sequence += 1
        paused = list(_VIEWS)[1:] if is_dragging else []
        started = time.perf_counter()
        commands = [{"sequence": self.sequence, "command": command}]
        await self.socket.send(json.dumps({"commands": commands, "views": _VIEWS, "pausedViews": paused}))
        while (update := decode_payload_json(await self.socket.recv(decode=False)))["type"] != "idle":
            if update.get("errors") or update.get("error"):
                raise RuntimeError(update)
            if update.get("viewId") == "result":
                elapsed = time.perf_counter() - started
                if not update["payload"]["comparisonKey"].startswith(self.preset.scene.dataset.key):
                    raise RuntimeError("A user received another's result.")
        return elapsed


async def _simulate_user(
    server: AppServer, number: int, preset: Preset, seconds: float, latencies: list[float]
) -> None:
    generator = random.Random(number)
    url = f"{server.url.replace('http', 'ws')}/lab-socket?session={secrets.token_hex(16)}"
    await asyncio.sleep(generator.uniform(0, DRAG_SECONDS))
    async with connect(url, max_size=None, proxy=None) as socket:
        user = User(socket, preset)
        await user.send_command({"type": "open_link", "query": {"dataset": preset.id}}, False)
        end = time.perf_counter() + seconds
        while (drag_start := time.perf_counter()) < end:
            name = generator.choice(SLIDER_PARAMETERS)
            is_dragging = True
            while is_dragging:
                is_dragging = time.perf_counter() < drag_start + DRAG_SECONDS
                value = max(preset.settings.get_value(name) * generator.uniform(0.6, 1.5), PARAMETERS[name].minimum)
                text = str(round(value, None if PARAMETERS[name].is_integer else 5))
                latencies.append(
                    await user.send_command({"type": "set_settings", "settings": {name: text}}, is_dragging)
                )
                await asyncio.sleep(max(FRAME_SECONDS - latencies[-1], 0))


async def _simulate_class(server: AppServer, seconds: float) -> None:
    latencies: list[float] = []
    presets = islice(cycle(load_presets().values()), USER_COUNT)
    users = asyncio.gather(
        *(_simulate_user(server, number, preset, seconds, latencies) for number, preset in enumerate(presets))
    )
    megabytes = []
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        megabytes.append(psutil.Process(server.process.pid).memory_info().rss >> 20)
    await users
    median, percentile_95, slowest = np.quantile(latencies, [0.5, 0.95, 1]) * 1000
    print(
        f"{len(latencies):,} results: median {median:.0f} ms, 95th percentile {percentile_95:.0f} ms, "
        f"slowest {slowest:.0f} ms"
    )
    print(f"The server's memory after each fifth of {seconds:.0f} s: {', '.join(map(str, megabytes))} MB")


def main(seconds: float = 60) -> None:
    with AppServer() as server:
        time.sleep(5)  # a class arrives at a server that has warmed up
        asyncio.run(_simulate_class(server, seconds))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
