"""Record the README's animation from the real app: python -m docs.record_demo"""

import base64
import io
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.support.harness import AppServer, launch_browser, wait_until_drawn

OUTPUT_PATH = Path(__file__).with_name("demo.gif")
MIN_FRAME_SECONDS = 0.04


def _drag(page: Page, start: tuple[float, float], offsets: list[tuple[float, float]]) -> None:
    page.mouse.move(*start)
    page.mouse.down()
    for dx, dy in offsets:
        page.mouse.move(start[0] + dx, start[1] + dy)
        page.wait_for_timeout(45)
    page.mouse.up()
    page.mouse.move(0, 0)


def _perform_demo(page: Page) -> None:
    """Step through the red point's visit, show the result, and drag eps."""
    for _ in range(8):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(1000)
    page.keyboard.press("End")
    page.wait_for_timeout(1500)
    page.get_by_role("button", name="Data set").click()
    page.wait_for_timeout(900)
    page.get_by_role("button", name="Crossing lines in noise").click()
    page.wait_for_timeout(1500)
    slider = page.get_by_role("slider", name="ε (eps) slider")
    box = slider.bounding_box()
    assert box
    fraction = slider.evaluate("({ value, min, max }) => (value - min) / (max - min)")
    start = box["x"] + 8 + fraction * (box["width"] - 16), box["y"] + box["height"] / 2
    _drag(page, start, [(-dx, 0) for dx in (*range(16), *range(16, -1, -1))])
    page.wait_for_timeout(500)


def _record_frames(page: Page) -> list[tuple[float, Image.Image]]:
    """Return each painted frame with its time in seconds."""
    session = page.context.new_cdp_session(page)
    frames: list[tuple[float, Image.Image]] = []

    def receive_frame(event: dict[str, Any]) -> None:
        frames.append((event["metadata"]["timestamp"], Image.open(io.BytesIO(base64.b64decode(event["data"])))))
        session.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})

    session.on("Page.screencastFrame", receive_frame)
    session.send("Page.startScreencast", {"format": "png"})
    _perform_demo(page)
    session.send("Page.stopScreencast")
    return sorted(frames, key=lambda frame: frame[0])  # they can arrive out of order


def main() -> None:
    with sync_playwright() as playwright, AppServer() as server:
        page = launch_browser(playwright).new_page(viewport={"width": 1120, "height": 630})
        page.goto(f"{server.url}/?step=4.expand")
        wait_until_drawn(page)
        page.wait_for_timeout(1000)
        frames = _record_frames(page)
    frames_by_interval = {int(time / MIN_FRAME_SECONDS): image for time, image in frames}
    durations = [1000 * MIN_FRAME_SECONDS * (end - start) for start, end in pairwise(frames_by_interval)]
    first, *others = (image.convert("RGB") for image in frames_by_interval.values())
    samples = [first, *others[:: len(others) // 6]]
    mosaic = Image.new("RGB", (first.width, first.height * len(samples)))
    for index, sample in enumerate(samples):
        mosaic.paste(sample, (0, index * first.height))
    palette = mosaic.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *others = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in (first, *others))
    first.save(OUTPUT_PATH, save_all=True, append_images=others, duration=[*durations, 2000], loop=0)


if __name__ == "__main__":
    main()
