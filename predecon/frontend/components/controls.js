/** The row that chooses the data set and the parameters. */
import { createElement } from "../common/dom.js";
import { Popover } from "../common/popover.js";
import { trackSliderDrag } from "../common/slider.js";
import { createGallery } from "./gallery.js";
import { Pane } from "./pane.js";

/** @import { DatasetStore } from "../hosts/dataset-store.js" */
/** @import { WorkspaceClient } from "../protocol/client.js" */

class ParameterControl {
  /** @type {string[]} */
  #stops = [];
  /** @type {"ball" | "ellipse"} */
  #shape = "ball";

  /**
   * @param {WorkspaceClient} client
   * @param {Protocol.ParameterControl} control
   */
  constructor(client, { name, label, help }) {
    this.client = client;
    this.name = name;
    const onchange = () => client.setSettings({ [name]: this.field.value });
    this.field = createElement("input", {
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      onchange,
    });
    const oninput = () => client.setSettings({ [name]: this.#stops[this.slider.valueAsNumber] });
    this.slider = createElement("input", { type: "range", min: 0, "aria-label": `${label} slider`, oninput });
    trackSliderDrag(this.slider, client, () => this.#shape);
    this.field.ariaLabel = label;
    const [symbol, ...rest] = label.split(" ");
    const caption = createElement(
      "span",
      { class: "lab-parameter-name" },
      createElement("b", {}, symbol),
      " ",
      createElement("span", {}, rest.join(" ")),
    );
    this.root = createElement(
      "div",
      { class: "lab-parameter", title: help },
      createElement("label", {}, caption, this.field),
      this.slider,
    );
  }

  /** @param {Protocol.ParameterControl} control */
  configure({ stops, isEnabled, shape }) {
    if (!this.client.drag) this.#stops = stops;
    this.#shape = shape;
    this.field.placeholder = stops.includes("") ? "off" : "";
    this.slider.max = String(this.#stops.length - 1);
    this.field.disabled = this.slider.disabled = !isEnabled;
    this.showValue();
  }

  /** Text that is being typed stays until the value itself changes. */
  showValue() {
    const text = this.client.settings[this.name] ?? "";
    if (text !== this.slider.ariaValueText || document.activeElement !== this.field) this.field.value = text;
    this.slider.ariaValueText = text;
    if (this.#stops.includes(text)) this.slider.value = String(this.#stops.indexOf(text));
  }
}

/**
 * @param {WorkspaceClient} client
 * @param {DatasetStore | null} store Without it there is no gallery.
 * @param {AbortSignal} signal
 * @param {HTMLElement[]} [attributeButtons] They are shown for more than two attributes.
 * @returns {HTMLElement}
 */
export function createControls(client, store, signal, attributeButtons = []) {
  /** @type {Map<string, ParameterControl>} */
  const parameters = new Map();
  const row = createElement("div", { class: "lab-parameters" });
  client.subscribe(
    { type: "controls" },
    ({ controls }) => {
      for (const [name, { root }] of parameters) root.hidden = !controls.some((control) => control.name === name);
      for (const control of controls) {
        if (!parameters.has(control.name)) {
          const parameter = new ParameterControl(client, control);
          parameters.set(control.name, parameter);
          row.append(parameter.root);
        }
        parameters.get(control.name)?.configure(control);
      }
    },
    { signal },
  );
  const showValues = () => {
    for (const parameter of parameters.values()) parameter.showValue();
  };
  client.addListener("scene", showValues, signal);
  client.addListener("pending", showValues, signal);
  const more = new Popover("More", (panel, popoverSignal) =>
    panel.append(new Pane(client, "more", popoverSignal).root),
  );
  return createElement(
    "div",
    { class: "lab lab-controls" },
    store ? createGallery(client, store, signal) : "",
    row,
    more.root,
    createAttributeBar(client, signal, attributeButtons),
  );
}

/**
 * @param {WorkspaceClient} client
 * @param {AbortSignal} signal
 * @param {HTMLElement[]} buttons
 * @returns {HTMLElement} It is shown for more than two attributes.
 */
function createAttributeBar(client, signal, buttons) {
  const menu = new Popover("Attributes", (panel, popoverSignal) =>
    panel.append(new Pane(client, "attributes", popoverSignal).root),
  );
  const plane = new Pane(client, "plane", signal);
  const root = createElement("div", { class: "lab-attribute-bar" }, menu.root, plane.root, ...buttons);
  const updateVisibility = () => {
    root.hidden = (client.scene?.dimension ?? 2) === 2;
  };
  client.addListener("scene", updateVisibility, signal);
  updateVisibility();
  return root;
}
