/** HTML from predecon/view/documents/html.py, which has escaped all text. */
import { readChoice, writeChoice } from "./choices.js";
import { createElement, findTarget } from "./dom.js";

export class DocumentView {
  root = createElement("div");
  #html = "";

  constructor() {
    this.root.addEventListener(
      "toggle",
      ({ target }) => {
        if (target instanceof HTMLDetailsElement) writeChoice(getDetailsName(target), target.open);
      },
      { capture: true },
    );
  }

  /**
   * Expanded sections stay expanded.
   * @param {{html: string}} payload
   */
  update({ html }) {
    if (html === this.#html) return;
    this.#html = html;
    this.root.innerHTML = html;
    for (const details of this.root.querySelectorAll("details"))
      details.open = readChoice(getDetailsName(details), false);
    for (const error of this.root.querySelectorAll(".incorrect")) error.role = "alert";
  }
}

/** @param {HTMLDetailsElement} details */
const getDetailsName = (details) => `details ${details.firstElementChild?.textContent?.split(":")[0]}`;

/**
 * Makes the documents' SettingsButton blocks work.
 * @param {HTMLElement} root
 * @param {import("../protocol/client.js").WorkspaceClient} client
 */
export function bindSettingsButtons(root, client) {
  root.addEventListener("click", (event) => {
    const settings = findTarget(event, "button[data-settings]")?.dataset.settings;
    if (settings) client.setSettings(JSON.parse(settings));
  });
}
