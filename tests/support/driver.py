"""A user's actions on a page, by mouse, keyboard or touch."""

from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from predecon.data.serialization.scene_file import read_scene
from tests.support.harness import upload_file, wait_until_drawn

_TO_PIXELS = """(plot, [x, y]) => {
  const { xaxis, yaxis, margin } = plot.layout, box = plot.getBoundingClientRect();
  const unit = (xaxis.range[1] - xaxis.range[0]) / (box.width - margin.l - margin.r);
  const unitUp = (yaxis.range[1] - yaxis.range[0]) / (box.height - margin.t - margin.b);
  return [box.left + margin.l + (x - xaxis.range[0]) / unit, box.top + margin.t + (yaxis.range[1] - y) / unitUp];
}"""


class Driver:
    def __init__(self, page):
        self.page = page
        self.plot = page.locator(".js-plotly-plot").first
        self.dataset_button = page.get_by_role("button", name="Data set").first

    def wait_until_drawn(self, **attributes):
        wait_until_drawn(self.page, **attributes)

    def wait_for_frames(self):
        self.page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def get_field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def get_slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def get_narration(self, algorithm):
        return self.page.get_by_role("status", name=f"{algorithm} step")

    def click(self, *names):
        for name in names:
            self.get_button(name).first.click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter_text(self, label, text):
        self.get_field(label).fill(text)
        self.get_field(label).press("Enter")

    def select_option(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)

    def choose_dataset(self, title):
        self.dataset_button.click()
        self.page.locator(".lab-card", has_text=title).first.click()

    def select_tool(self, tool):
        if not self.get_button(tool).is_visible():
            self.click("Edit")
        self.click(tool)

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def open_page(self, title):
        self.page.get_by_role("link", name=title).click()

    def expect_narration(self, algorithm, text):
        expect(self.get_narration(algorithm)).to_contain_text(text)

    def expect_text(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def expect_alert(self, text):
        expect(self.page.get_by_role("alert")).to_contain_text(text)

    def to_pixels(self, x, y, plot=None):
        """Return where the plot, by default the first, shows these coordinates."""
        self.wait_for_frames()
        return (plot or self.plot).evaluate(_TO_PIXELS, [x, y])

    def click_at(self, x, y):
        self.page.mouse.click(*self.to_pixels(x, y))

    def hold_and_move(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)

    def drag(self, start, end):
        self.hold_and_move(self.to_pixels(*start), self.to_pixels(*end))
        self.page.mouse.up()

    def locate_on_slider(self, name, fraction):
        box = self.get_slider(name).bounding_box()
        return box["x"] + 8 + fraction * (box["width"] - 16), box["y"] + box["height"] / 2

    @contextmanager
    def hold_touch(self, starts, ends):
        """Move one finger from each start to its end, in pixels, and lift them after the block."""
        session = self.page.context.new_cdp_session(self.page)
        for fraction in np.linspace(0, 1, 9):
            pixels = np.array(starts) + fraction * (np.array(ends) - starts)
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(pixels.tolist())]
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if fraction else "touchStart", "touchPoints": touches}
            )
            self.wait_for_frames()
        yield
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def get_ranges(self):
        self.wait_for_frames()
        return self.plot.evaluate("({ layout }) => [layout.xaxis.range, layout.yaxis.range]")

    def upload(self, name, content):
        upload_file(self.page, name, content.encode() if isinstance(content, str) else content)

    def download(self, name, directory):
        with self.page.expect_download(timeout=120_000) as started:
            self.click(name)
        path = Path(directory, started.value.suggested_filename)
        started.value.save_as(path)
        return path

    def export_scene(self, directory):
        self.click("Export")
        scene = read_scene(self.download("Scene file", directory).read_bytes())
        self.press("Escape")
        return scene

    def copy_link(self, opener="Copy link"):
        self.click(opener)
        link = self.get_field("Link").input_value()
        self.press("Escape")
        return link
