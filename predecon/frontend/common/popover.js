/** A button that opens a panel beside it. */
import { createButton, createElement } from "./dom.js";

const WINDOW_MARGIN = 8;

export class Popover {
  /**
   * @param {string} label
   * @param {(panel: HTMLElement, signal: AbortSignal) => void} fill Called on each opening. The signal aborts on
   * closing.
   * @param {Parameters<typeof createButton>[2]} [options]
   */
  constructor(label, fill, options) {
    this.button = createButton(label, () => {}, options);
    this.panel = createElement("div", {
      class: "lab lab-popover",
      popover: "auto",
      role: "dialog",
      "aria-label": label,
    });
    this.button.popoverTargetElement = this.panel;
    this.root = createElement("span", { class: "lab-popover-anchor" }, this.button, this.panel);
    let abortController = new AbortController();
    this.panel.addEventListener("beforetoggle", (event) => {
      abortController.abort();
      if (event.newState !== "open") return;
      abortController = new AbortController();
      this.panel.replaceChildren();
      fill(this.panel, abortController.signal);
      this.#updatePosition();
    });
  }

  #updatePosition() {
    const { left, right, top, bottom } = this.button.getBoundingClientRect();
    const opensUpward = top > innerHeight / 2;
    const isNarrow = innerWidth <= 700;
    const opensLeftward = left + right > innerWidth;
    const side = opensLeftward ? innerWidth - right : left;
    const offset = isNarrow ? WINDOW_MARGIN : side;
    Object.assign(this.panel.style, {
      top: opensUpward ? "auto" : `${bottom + 4}px`,
      bottom: opensUpward ? `${innerHeight - top + 4}px` : "auto",
      left: opensLeftward ? "auto" : `${offset}px`,
      right: opensLeftward ? `${offset}px` : "auto",
      maxHeight: `${(opensUpward ? top : innerHeight - bottom) - 2 * WINDOW_MARGIN}px`,
      maxWidth: `${innerWidth - offset - WINDOW_MARGIN}px`,
    });
  }

  /** The focus leaves the button, so that Space and the arrow keys reach the player again. */
  close() {
    this.panel.hidePopover();
    this.button.blur();
  }
}
