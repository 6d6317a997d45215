/** Tabs. Only the open one exists, and the choice is remembered. */
import { readChoice, writeChoice } from "../common/choices.js";
import { createButton, createElement } from "../common/dom.js";

export class Tabs {
  #panel = createElement("div", { class: "lab-tab-panel", role: "tabpanel" });
  #abortController = new AbortController();
  #storageName;
  #contents;
  #signal;
  #tabs;

  /**
   * @param {string} name
   * @param {Record<string, (signal: AbortSignal) => HTMLElement>} contents By title.
   * @param {AbortSignal} signal
   */
  constructor(name, contents, signal) {
    this.#storageName = `tab ${name}`;
    this.#contents = contents;
    this.#signal = signal;
    this.#tabs = Object.keys(contents).map((title) => this.#createTab(title));
    const list = createElement("div", { role: "tablist", "aria-label": name }, ...this.#tabs);
    this.root = createElement("div", { class: "lab lab-tabs" }, list, this.#panel);
    this.open((this.#tabs[readChoice(this.#storageName, 0)] ?? this.#tabs[0]).textContent);
  }

  /** @param {string} title */
  #createTab(title) {
    const tab = createButton(title, () => this.open(title));
    tab.role = "tab";
    tab.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const visible = this.#tabs.filter(({ hidden }) => !hidden);
      const next = visible[(visible.indexOf(tab) + visible.length + (key === "ArrowLeft" ? -1 : 1)) % visible.length];
      this.open(next.textContent);
      next.focus();
    });
    return tab;
  }

  /** @param {string} title */
  open(title) {
    this.#abortController.abort();
    this.#abortController = new AbortController();
    writeChoice(this.#storageName, Object.keys(this.#contents).indexOf(title));
    for (const tab of this.#tabs) {
      tab.ariaSelected = String(tab.textContent === title);
      tab.tabIndex = tab.textContent === title ? 0 : -1;
    }
    this.#panel.ariaLabel = title;
    this.#panel.replaceChildren(this.#contents[title](AbortSignal.any([this.#signal, this.#abortController.signal])));
  }

  /** @param {Record<string, boolean>} isVisible By title. Hiding the open tab opens the first. */
  setVisibility(isVisible) {
    for (const tab of this.#tabs) {
      tab.hidden = isVisible[tab.textContent] === false;
      if (tab.hidden && tab.ariaSelected === "true") this.open(this.#tabs[0].textContent);
    }
  }
}
