/** The form fields of a pane, from predecon/view/payloads/panes.py. */
import { createElement, setText } from "../common/dom.js";
import { trackSliderDrag } from "../common/slider.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

/** @typedef {{root: HTMLElement, setValue: (value: string) => void}} FieldView */

/**
 * @param {Protocol.FormField} field
 * @param {(value: string) => void} onChange
 * @returns {FieldView}
 */
function createOptionGroup({ label, kind, options }, onChange) {
  const name = `lab-${Math.random()}`;
  const onchange = () =>
    onChange(
      inputs
        .filter(({ checked }) => checked)
        .map(({ value }) => value)
        .join(),
    );
  const inputs = options.map(({ value }) =>
    createElement("input", { type: kind === "radio" ? "radio" : "checkbox", name, value, onchange }),
  );
  const labels = options.map((option, index) => createElement("label", {}, inputs[index], option.label));
  return {
    root: createElement(
      "fieldset",
      { class: "lab-field" },
      createElement("legend", {}, label),
      createElement("div", { class: "lab-options" }, ...labels),
    ),
    setValue(value) {
      for (const input of inputs)
        input.checked = kind === "radio" ? input.value === value : value.split(",").includes(input.value);
    },
  };
}

/**
 * @param {Protocol.FormField} field
 * @param {(value: string) => void} onChange
 * @param {WorkspaceClient} client
 * @returns {FieldView}
 */
function createSliderField({ label, options, hint }, onChange, client) {
  const oninput = () => onChange(options[slider.valueAsNumber].value);
  const slider = createElement("input", {
    type: "range",
    min: 0,
    max: options.length - 1,
    "aria-label": label,
    oninput,
  });
  trackSliderDrag(slider, client);
  const readout = createElement("strong");
  return {
    root: createElement(
      "div",
      { class: "lab-field lab-slider-field" },
      readout,
      slider,
      createElement("small", {}, hint),
    ),
    setValue(value) {
      slider.value = String(options.findIndex((option) => option.value === value));
      slider.ariaValueText = value;
      setText(readout, `${label} = ${value}`);
    },
  };
}

/**
 * @param {Protocol.FormField} field
 * @param {(value: string) => void} onChange
 * @param {WorkspaceClient} client
 * @returns {FieldView}
 */
export function createField(field, onChange, client) {
  const { kind, label, options, prefix, hint } = field;
  if (kind === "radio" || kind === "multiple") return createOptionGroup(field, onChange);
  if (kind === "slider") return createSliderField(field, onChange, client);
  if (kind === "checkbox") {
    const checkbox = createElement("input", {
      type: "checkbox",
      onchange: () => onChange(checkbox.checked ? "on" : ""),
    });
    const setValue = (/** @type {string} */ value) => {
      checkbox.checked = Boolean(value);
    };
    return { root: createElement("label", { class: "lab-checkbox" }, checkbox, label), setValue };
  }
  const attributes = { "aria-label": label, onchange: () => onChange(prefix + input.value) };
  const input =
    kind === "select"
      ? createElement(
          "select",
          attributes,
          ...options.map((option) => createElement("option", { value: option.value }, option.label)),
        )
      : createElement("input", { ...attributes, type: "text", autocomplete: "off" });
  /** @type {string | undefined} */
  let shownValue;
  return {
    root: createElement(
      "label",
      { class: "lab-field" },
      createElement("span", {}, label),
      input,
      createElement("small", {}, hint),
    ),
    setValue(value) {
      if (value !== shownValue || document.activeElement !== input) input.value = value;
      shownValue = value;
    },
  };
}
