"""How long the screen takes, from an input to the frame that shows its result."""

import math
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from predecon.data.dataset import MAX_SMALL_POINTS, Dataset
from predecon.data.readers.points import read_dataset
from predecon.data.readers.table import read_table
from predecon.data.scene import Scene
from predecon.data.serialization.scene_file import write_scene
from predecon.data.settings import Settings
from predecon.view.formatting.phrases import format_settings
from tests.support.harness import AppServer, launch_browser, upload_file, wait_until_drawn
from tests.support.inputs import make_strips

SIZES = (12, 300, 2000, 8000, 20_000)

# Starts the clock at the next input event, and stops it after the first frame in which `condition` holds.
_START_TIMER = """([eventType, condition]) => { window.timing = new Promise((resolve) => {
  const isDone = new Function("player", `return player.drawn && ${condition}`);
  const root = document.querySelector(".lab-player");
  window.addEventListener(eventType, ({ timeStamp }) => {
    const observer = new MutationObserver(() => {
      if (!isDone(root.dataset)) return;
      observer.disconnect();
      setTimeout(() => resolve(performance.now() - timeStamp));
    });
    observer.observe(root, { attributeFilter: ["data-drawn"] });
  }, { capture: true, once: true });
}); }"""
# Calls `action` on each display frame, and counts the new values of `attribute`, which is set once per drawing.
_COUNT_FRAMES = """async ([action, selector, attribute, milliseconds]) => {
  const act = new Function("time", action);
  const element = document.querySelector(selector);
  const start = await new Promise(requestAnimationFrame);
  let [count, last, time] = [0, "", 0];
  const observer = new MutationObserver(() => {
    const value = element.getAttribute(attribute);
    if (value && value !== last) count++;
    last = value || last;
  });
  observer.observe(element, { attributeFilter: [attribute] });
  while (time < milliseconds) {
    act(time);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    time = performance.now() - start;
  }
  observer.disconnect();
  return (1000 * count) / time;
}"""
_MOVE_SLIDER = """const slider = document.querySelector('[aria-label="ε (eps) slider"]');
if (!time) window.sliderStart = slider.valueAsNumber;
slider.value = sliderStart - 8 + (window.sliderStep = ((window.sliderStep ?? 0) + 1) % 17);
slider.dispatchEvent(new Event("input"));"""


def _time_input(page: Page, event_type: str, condition: str, act: Callable[[], object]) -> float:
    page.evaluate(_START_TIMER, [event_type, condition])
    act()
    milliseconds = float(page.evaluate("timing"))
    page.wait_for_timeout(150 + min(3 * milliseconds, 600))  # the slower views arrive meanwhile
    return milliseconds


def _open_app(browser: Browser, server: AppServer) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(server.url)
    wait_until_drawn(page)
    return page


def _click_button(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def _measure_play(page: Page) -> float:
    """Return the frames per second in the second half of the run, where most is drawn."""
    slider = page.get_by_role("slider", name="Step")
    slider.fill(str(int(slider.get_attribute("max") or 0) // 2))
    _click_button(page, "Play")
    rate = float(page.evaluate(_COUNT_FRAMES, ["", ".lab-player", "data-drawn", 3000]))
    _click_button(page, "End")
    return rate


def _measure_drag(page: Page) -> float:
    slider = page.get_by_role("slider", name="ε (eps) slider")
    slider.dispatch_event("mousedown")
    rate = float(page.evaluate(_COUNT_FRAMES, [_MOVE_SLIDER, ".lab-player", "data-setting", 3000]))
    slider.dispatch_event("mouseup")
    return rate


def _measure_scene(page: Page, size: int) -> dict[str, float]:
    generator = np.random.default_rng(size)
    slider = page.get_by_role("slider", name="Step")

    def time_jump(_: int) -> float:
        return _time_input(page, "input", "true", lambda: slider.fill(str(generator.integers(1, 4 * size))))

    def time_step(_: int) -> float:
        return _time_input(page, "keydown", "true", lambda: page.keyboard.press("PageDown"))

    def time_parameter(index: int) -> float:
        field = page.get_by_role("textbox", name="ε (eps)")
        field.fill(f"1.0{index + 1}")
        return _time_input(
            page, "keydown", f"player.setting.startsWith('ε = 1.0{index + 1},')", lambda: field.press("Enter")
        )

    def time_edit(index: int) -> float:
        condition = f"player.points == {size + index + 1}"
        return _time_input(page, "pointerup", condition, lambda: page.mouse.click(70, 220 + 30 * index))

    def time_explanation(index: int) -> float:
        field = page.get_by_label("Point", exact=True)
        field.fill(f"p{index + 2}")
        condition = f"document.querySelector('.lab-aside h2').textContent.startsWith('p{index + 2} ')"
        return _time_input(page, "keydown", condition, lambda: field.press("Enter"))

    def take_median(measure: Callable[[int], float]) -> float:
        return statistics.median(map(measure, range(7)))

    results = {"A jump to any step, ms": take_median(time_jump)}
    slider.fill(str(2 * size))
    results["A step's first frame, ms"] = take_median(time_step)
    page.keyboard.press("PageDown")
    results["A transition, frames per second"] = page.evaluate(_COUNT_FRAMES, ["", ".lab-board", "data-progress", 280])
    results["Fastest play, frames per second"] = _measure_play(page) if size > MAX_SMALL_POINTS else math.nan
    _click_button(page, "End")
    results["A typed parameter, ms"] = take_median(time_parameter)
    _click_button(page, "Edit")
    results["An edit, ms"] = take_median(time_edit)
    _click_button(page, "Why?")
    results["“Why?”, ms"] = take_median(time_explanation)
    _click_button(page, "Close")
    results["Dragging ε, results per second"] = _measure_drag(page)
    return results


def _open_strips(browser: Browser, server: AppServer, size: int) -> Page:
    points, setting = make_strips(size, seed=size)
    page = _open_app(browser, server)
    scene = Scene(Dataset.from_points(points.round(3)), Settings().with_changes(**setting))
    upload_file(page, "scene.json", write_scene(scene).encode())
    wait_until_drawn(page, setting=format_settings(scene.settings))
    page.keyboard.press("Escape")
    page.wait_for_timeout(800)
    return page


def _print_file_row(browser: Browser, server: AppServer, path: Path) -> None:
    page = _open_app(browser, server)
    point_count = len(read_dataset(read_table(path.read_bytes()), ""))
    started = time.perf_counter()
    upload_file(page, path.name, path.read_bytes())
    wait_until_drawn(page, points=point_count)
    seconds = time.perf_counter() - started
    page.keyboard.press("Escape")
    page.wait_for_timeout(800)
    print(f"| {path.name} | {point_count:,} | {seconds:.1f} | {_measure_play(page):.0f} | {_measure_drag(page):.0f} |")
    page.close()


def _time_first_picture(browser: Browser) -> float:
    started = time.perf_counter()
    with AppServer() as server:
        page = _open_app(browser, server)
        seconds = time.perf_counter() - started
        page.close()
    return seconds


def main(*files: str, sizes: Sequence[int] = SIZES) -> None:
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        with AppServer() as server:
            columns = []
            for size in sizes:
                with _open_strips(browser, server, size) as page:
                    columns.append(_measure_scene(page, size))
            print(f"| Points | {' | '.join(f'{size:,}' for size in sizes)} |\n{'|---' * (len(sizes) + 1)}|")
            for name in columns[0]:
                print(f"| {name} |", " | ".join(f"{column[name]:.0f}".replace("nan", "–") for column in columns), "|")
            print("\n| File | Points | Loading, s | Fastest play, frames per second | Dragging ε, results per second |")
            print("|---|---|---|---|---|")
            for name in files:
                _print_file_row(browser, server, Path(name))
        seconds = statistics.median(_time_first_picture(browser) for _ in range(3))
        print(f"\nFrom the command to the first picture: {seconds:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
