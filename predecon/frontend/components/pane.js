/** A pane that Python describes: form fields, and then documents, figures, charts, sweeps or slides. */
import { readChoice, writeChoice } from "../common/choices.js";
import { DocumentView } from "../common/document.js";
import { createElement } from "../common/dom.js";
import { Chart } from "./chart.js";
import { createField } from "./fields.js";
import { Figure } from "./figure.js";
import { Slides } from "./slides.js";
import { Sweep } from "./sweep.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

/**
 * @typedef {object} PartOptions
 * @property {WorkspaceClient} client
 * @property {AbortSignal} signal
 * @property {(choices: Record<string, string>) => void} [choose]
 * @property {(settings: Record<string, string>, caption?: string) => void} [preview] Empty settings end the preview.
 * @property {() => void} [openCompare]
 * @property {number} [firstSlide]
 * @property {(index: number) => void} [onSlide]
 */

/** @typedef {{root: HTMLElement, update: (payload: any, points: Protocol.PointsPayload) => void}} PartView */

/** @type {Record<Protocol.PanePart["type"], (options: PartOptions) => PartView>} */
const PART_FACTORIES = {
  document: () => new DocumentView(),
  figure: (options) => new Figure(options),
  chart: (options) => new Chart(options),
  sweep: (options) => new Sweep(options),
  slides: (options) => new Slides(options),
};

export class Pane {
  #form = createElement("div", { class: "lab-form", hidden: "" });
  #body = createElement("div", { class: "lab-parts" });
  /** @type {Map<string, import("./fields.js").FieldView>} By the field's description without its value. */
  #fields = new Map();
  /** @type {{type: string, view: PartView, abortController: AbortController}[]} */
  #parts = [];
  /** @type {PartOptions} */
  #options;
  #storageName;
  #subscribe;

  /**
   * @param {WorkspaceClient} client
   * @param {Protocol.PaneName} name
   * @param {AbortSignal} signal
   * @param {{isLive?: () => boolean, fixedChoices?: Record<string, string>} & Omit<PartOptions, "client" | "signal">}
   * [options]
   */
  constructor(client, name, signal, { isLive, fixedChoices = {}, ...partOptions } = {}) {
    this.root = createElement("div", { class: `lab lab-pane lab-pane-${name}` }, this.#form, this.#body);
    this.#storageName = ["pane", name, ...Object.values(fixedChoices)].join(" ");
    this.#options = { client, signal, choose: (choices) => this.#choose(choices), ...partOptions };
    /** @param {string} message */
    const onError = (message) =>
      this.#showParts([{ type: "document", html: createElement("p", { class: "incorrect" }, message).outerHTML }]);
    const buildRequest = () =>
      /** @type {const} */ ({ type: "pane", name, choices: { ...this.choices, ...fixedChoices } });
    const replaceRequest = client.subscribe(
      buildRequest(),
      ({ fields, parts }, points) => {
        this.#showFields(fields);
        this.#showParts(parts, points);
      },
      { signal, isLive, onError },
    );
    this.#subscribe = () => replaceRequest(buildRequest());
  }

  /**
   * @param {Protocol.PaneName} name
   * @returns {Record<string, string>}
   */
  static readChoices(name) {
    return readChoice(`pane ${name}`, {});
  }

  /** @returns {Record<string, string>} */
  get choices() {
    return readChoice(this.#storageName, {});
  }

  /** @param {Record<string, string>} choices */
  #choose(choices) {
    writeChoice(this.#storageName, { ...this.choices, ...choices });
    this.#subscribe();
  }

  /**
   * @param {Protocol.FormField} field
   * @param {string} value
   */
  #changeField({ name, target }, value) {
    const { client } = this.#options;
    if (target === "settings") client.setSettings({ [name]: value });
    else if (target === "columns") client.sendCommand({ type: "set_columns", columns: { [name]: value } });
    else this.#choose({ [name]: value });
  }

  /**
   * A field keeps its element, and so the focus, while only its value changes.
   * @param {Protocol.FormField[]} fields
   */
  #showFields(fields) {
    const { client } = this.#options;
    const previous = this.#fields;
    this.#fields = new Map();
    for (const field of fields) {
      const key = JSON.stringify({ ...field, value: "" });
      const view = previous.get(key) ?? createField(field, (value) => this.#changeField(field, value), client);
      this.#fields.set(key, view);
      // The answer may be older than the last input.
      const choice = this.choices[field.name];
      if (field.target === "choices")
        view.setValue(field.options.some(({ value }) => value === choice) ? choice : field.value);
      else if (!client.pendingCommands.length || !previous.has(key)) view.setValue(field.value);
    }
    for (const [key, view] of previous) if (!this.#fields.has(key)) view.root.remove();
    for (const [index, { root }] of [...this.#fields.values()].entries()) {
      if (this.#form.children[index] !== root) this.#form.insertBefore(root, this.#form.children[index] ?? null);
    }
    this.#form.hidden = !fields.length;
  }

  /**
   * @param {Protocol.PanePart[]} parts
   * @param {Protocol.PointsPayload} [points]
   */
  #showParts(parts, points) {
    const firstChanged = this.#parts.findIndex(({ type }, index) => type !== parts[index]?.type);
    for (const { view, abortController } of firstChanged < 0 ? [] : this.#parts.splice(firstChanged)) {
      abortController.abort();
      view.root.remove();
    }
    for (const [index, part] of parts.entries()) {
      if (!this.#parts[index]) {
        const abortController = new AbortController();
        const view = PART_FACTORIES[part.type]({
          ...this.#options,
          signal: AbortSignal.any([this.#options.signal, abortController.signal]),
        });
        this.#parts.push({ type: part.type, view, abortController });
        this.#body.append(view.root);
      }
      this.#parts[index].view.update(part, /** @type {Protocol.PointsPayload} */ (points));
    }
  }
}
